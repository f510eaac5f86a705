// A worksheet on one page, and its answer key on the next.

import { type Child, html } from "./dom";
import type { Engine } from "./engine";
import { answerChart } from "./pattern/chart";
import { losses, positions } from "./pattern/family";
import { isOfStarts, lawOf, reasonOf } from "./pattern/law";
import { sampleFigure, samples } from "./pattern/samples";
import type { Scene } from "./protocol";
import { type Settings, headingOf, rulesOf, valuesOf } from "./settings";

const POSITIONS = 6;

const blank = (label: string) => html("p", { class: "blank" }, label);
const task = (question: string, ...space: Child[]) => html("li", {}, html("p", {}, question), space);

function answer({ hints, moves, standing }: Scene): string {
  const advice = hints.at(-1)?.advice;
  const move = moves.find(({ name }) => name === advice)?.label ?? advice;
  return { won: `Yes. One way: ${move}.`, drawn: `No, but ${move} keeps a draw.`, lost: "No." }[standing!];
}

export async function worksheet(engine: Engine, settings: Settings, seed: number): Promise<HTMLElement[]> {
  const scenes = await samples(engine, settings, POSITIONS, seed);
  const family = settings.game.family?.(valuesOf(settings));
  const all = family ? positions(family, family.shown) : [];
  const isLost = family ? await losses(engine, settings, family, all) : [];
  const law = family && (await lawOf(engine, settings, family));
  const crossOut = isOfStarts(settings)
    ? "Cross out the starting heaps with which the first player loses."
    : "Cross out the positions that are lost for the player whose turn it is.";
  const key = law
    ? [law.text, reasonOf(settings)]
    : [
        family ? "The computer finds no simple rule, so answers will vary." : "Answers will vary.",
        "Test each by playing it against the computer.",
      ];
  const about =
    family?.meanings.length === 1
      ? `Each square gives the ${family.meanings[0]}.`
      : family?.meanings[2]
        ? "Here there are only two heaps."
        : "";

  const page = (isKey: boolean) => {
    const item = (scene: Scene) =>
      html(
        "li",
        {},
        sampleFigure(scene, settings),
        isKey ? html("p", { class: "answer" }, answer(scene)) : blank("yes / no"),
      );
    const tasks = [
      scenes.length > 0 &&
        task(
          "It is your turn. Can you be sure to win? If so, give a winning move.",
          html("ol", { class: "samples" }, scenes.map(item)),
        ),
      family &&
        task(
          `${crossOut} ${isOfStarts(settings) ? "" : about}`,
          answerChart(
            family,
            0,
            all.filter((_, index) => isKey && isLost[index]),
          ),
        ),
      task(
        family
          ? "What is the pattern? Why does it work?"
          : "What advice would you give to a friend who has not played this game?",
        isKey ? key.map((text) => html("p", { class: "answer" }, text)) : [blank(""), blank(""), blank("")],
      ),
    ];
    return html(
      "article",
      { class: "sheet", "data-theme": "light" },
      html("header", {}, html("h2", {}, headingOf(settings), isKey && ": answer key"), !isKey && blank("Name")),
      html("p", {}, rulesOf(settings).join(" ")),
      html("ol", { class: "tasks" }, tasks),
    );
  };
  return [page(false), page(true)];
}

/** The room on a page in rem, which is 11 points in print: the width of A4, and the height of Letter less a line. */
const [WIDTH, HEIGHT] = [46.5, 63];

/** Has a sheet that is on the screen shrink in print, if it is too long for one page. */
export function fitToPaper(sheet: HTMLElement) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  sheet.style.cssText = `display: block; width: ${WIDTH}rem; padding: 0; border: 0`;
  const shrink = Math.min(1, (HEIGHT * rem) / sheet.offsetHeight);
  sheet.style.cssText = `--paper: ${WIDTH}rem; --shrink: ${shrink}`;
}
