// Marking the lost positions: in the chart of a family, or else among pictures.

import { type Child, button, fill, html } from "../dom";
import type { Errand } from "../engine";
import type { Family } from "../games/game";
import type { Scene, Setup } from "../protocol";
import type { App } from "../section";
import { type Settings, settingsOf } from "../settings";
import { listed } from "../words";
import { chart, thirdHeap } from "./chart";
import { type Numbers, losses, positions } from "./family";
import type { Notes } from "./notes";
import { isLost, sampleFigure, samples } from "./samples";
import { Answer, type Case, casesOf, objection, praise } from "./verdict";

const SAMPLES = 8;
const ALL_RIGHT = "Every mark is right, and none is missing.";

const card = (...children: Child[]) =>
  html("section", { class: "card" }, html("h2", {}, "Mark the lost positions"), children);

export function chartCard(app: App, errand: Errand, settings: Settings, family: Family, notes: Notes): Child {
  const [verdict, holder, caseOf] = [new Answer(errand), html("div"), casesOf(app, settings, family)];
  const keyOf = (numbers: Numbers) => [...numbers].sort((a, b) => a - b).join();
  let [third, marks, cells] = [0, [] as string[], [] as [Numbers, HTMLElement][]];
  const refresh = () => {
    ({ marks } = notes.all);
    verdict.show();
    for (const [numbers, cell] of cells) cell.setAttribute("aria-pressed", String(marks.includes(keyOf(numbers))));
  };
  const cell = (numbers: Numbers) => {
    const toggle = () => {
      notes.toggle(keyOf(numbers));
      refresh();
    };
    const attributes = { class: "mark", "aria-label": listed(numbers) };
    const element = button(numbers.length === 1 && String(numbers[0]), toggle, attributes);
    cells.push([numbers, element]);
    return element;
  };
  const draw = (size: number) => {
    [third, cells] = [size, []];
    fill(holder, chart(family, third, cell));
    refresh();
  };
  draw(notes.all.third);
  const check = () =>
    verdict.work(async (engine) => {
      const inView = positions(family, family.shown).filter((numbers) => (numbers[2] ?? third) === third);
      const lost = await losses(engine, settings, family, inView);
      const cases = inView.map((numbers, index) => caseOf(numbers, marks.includes(keyOf(numbers)), lost[index]!));
      return objection(cases) ?? praise(`${ALL_RIGHT} Can you say the pattern as a rule?`);
    });
  return card(
    family.meanings.length === 1 && html("p", { class: "muted" }, `Each square gives the ${family.meanings[0]}.`),
    thirdHeap(family, "marks", third, (size) => {
      notes.set({ third: size });
      draw(size);
    }),
    holder,
    html("div", { class: "tools" }, button("Check my marks", check, { class: "primary" })),
    verdict.element,
  );
}

export function picturesCard(app: App, errand: Errand, settings: Settings, notes: Notes): Child {
  const [holder, verdict] = [new Answer(errand, "pictures"), new Answer(errand)];
  const deal = (seed: number): Promise<void> => {
    notes.set({ seed });
    verdict.show();
    return holder.work(async (engine) => {
      const scenes = await samples(engine, settings, SAMPLES, seed);
      if (scenes.length === 0) return html("p", {}, "This game is too short to have a pattern. Make it larger.");
      const box = (scene: Scene) => {
        const mark = `${scene.position} ${scene.players[scene.turn].side}`;
        const onchange = () => {
          notes.toggle(mark);
          verdict.show();
        };
        return html("input", { type: "checkbox", checked: notes.all.marks.includes(mark), onchange });
      };
      const boxes = scenes.map(box);
      const cases = () =>
        scenes.map((scene, index): Case => {
          const play: Case["play"] = (youStart, notice) => playFrom(app, settings, scene, youStart, notice);
          return { name: `position ${index + 1}`, saidLost: boxes[index]!.checked, isLost: isLost(scene), play };
        });
      const item = (scene: Scene, index: number) =>
        html(
          "li",
          {},
          sampleFigure(scene, settings),
          html("label", { class: "tick" }, boxes[index], `Position ${index + 1} is lost`),
        );
      const check = () => verdict.show(objection(cases()) ?? praise(`${ALL_RIGHT} What do the lost positions share?`));
      const lost = cases().flatMap(({ name, isLost }) => (isLost ? [name] : []));
      const tools = [
        button("Check my marks", check, { class: "primary" }),
        button("Other positions", () => deal(seed + 1)),
        seed > 0 && button("The positions before", () => deal(seed - 1)),
        settings.hints &&
          button("Show the answers", () => verdict.show(html("p", {}, `Lost: ${listed(lost) || "none"}.`))),
      ];
      return [html("ul", { class: "samples" }, scenes.map(item)), html("div", { class: "tools" }, tools)];
    });
  };
  void deal(notes.all.seed);
  return card(holder.element, verdict.element);
}

function playFrom(app: App, settings: Settings, scene: Scene, youMove: boolean, notice: string) {
  const youAreFirst = youMove === (scene.turn === "first");
  const setup: Setup = {
    ...(JSON.parse(scene.record) as Setup),
    first: youAreFirst ? "human" : "perfect",
    second: youAreFirst ? "perfect" : "human",
  };
  app.begin(settingsOf(setup, settings), { record: JSON.stringify(setup), notice, isTrial: true });
}
