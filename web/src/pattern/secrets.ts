// What stays hidden until a pupil who is stuck asks for it.

import { type Child, fill, html } from "../dom";
import { type Engine, Errand } from "../engine";
import type { Family } from "../games/game";
import type { Settings } from "../settings";
import { range } from "../words";
import { answerChart, thirdHeap } from "./chart";
import { columnsOf } from "./columns";
import { losses, positions, reach } from "./family";
import { lawOf } from "./law";
import { Answer } from "./verdict";

/** Each has its own, so that opening one does not stop another. */
const errands = { table: new Errand(), columns: new Errand(), rule: new Errand() };

export function secretsCard(settings: Settings, family: Family): Child {
  const secret = (summary: string, errand: Errand, job: Parameters<Answer["work"]>[0]) => {
    const answer = new Answer(errand, "secret");
    const details: HTMLDetailsElement = html(
      "details",
      { ontoggle: () => details.open && answer.work(job) },
      html("summary", {}, summary),
      answer.element,
    );
    return details;
  };
  const shown = positions(family, family.shown);
  const lostOnes = async (engine: Engine) => {
    const lost = await losses(engine, settings, family, shown);
    return shown.filter((_, index) => lost[index]);
  };
  const table = async (engine: Engine) => {
    const [lost, holder] = [await lostOnes(engine), html("div")];
    const draw = (third: number) => fill(holder, answerChart(family, third, lost));
    draw(0);
    return [html("p", { class: "muted" }, "✗ marks the lost positions."), thirdHeap(family, "table", 0, draw), holder];
  };
  const { columns } = settings.game;
  const inColumns = async (engine: Engine) => {
    const ascending = (await lostOnes(engine)).filter(([a = 0, b = 0, c = 0]) => 0 < a && a < b && b < c);
    const tables = await columnsOf(columns!, columns?.adds ? ascending : [range(1, 20).reverse()]);
    return [
      columns?.adds && html("p", {}, "These positions are lost. What do they share?"),
      html("div", { class: "side-by-side" }, tables),
    ];
  };
  const found = async (engine: Engine, meanwhile: (child: Child) => void) => {
    const law = await lawOf(engine, settings, family);
    if (!law) return html("p", {}, "The computer finds no simple rule for this game.");
    const told = (evidence: string) => [html("p", {}, law.text), html("p", { class: "muted" }, evidence)];
    const checked = `That is checked up to ${family.tested}.`;
    meanwhile(told(checked));
    const beyond = law.reading && (await reach(engine, settings, family, law.reading));
    return told(beyond === "proved" ? "That is proved for every size." : checked);
  };
  return html(
    "section",
    { class: "card" },
    html("h2", {}, "Stuck?"),
    secret("Show the table of positions", errands.table, table),
    columns && secret(`Show the ${columns.name} columns`, errands.columns, inColumns),
    secret("Show the rule that the computer finds", errands.rule, found),
  );
}
