// The positions of a family as a chart: a strip of numbers, or a table over two of them.

import { type Child, html, scroller } from "../dom";
import type { Family } from "../games/game";
import { range } from "../words";
import type { Numbers } from "./family";

/** `third` is the size of the third heap, in a family that has one. */
export function chart(family: Family, third: number, cell: (numbers: Numbers) => Child): HTMLElement {
  const sizes = range(family.least, family.shown);
  if (family.meanings.length === 1)
    return html(
      "div",
      { class: "strip" },
      sizes.map((size) => cell([size])),
    );
  const numbers = (a: number, b: number) => [a, b, third].slice(0, family.meanings.length);
  const row = (a: number) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, String(a)),
      sizes.map((b) => html("td", {}, numbers(a, b).some(Boolean) && cell(numbers(a, b)))),
    );
  const caption = html("caption", {}, `Down: the ${family.meanings[0]}, a. Across: the ${family.meanings[1]}, b.`);
  const header = html(
    "tr",
    {},
    html("td"),
    sizes.map((b) => html("th", { scope: "col" }, String(b))),
  );
  return scroller(
    "Positions",
    html("table", { class: "chart" }, caption, html("thead", {}, header), html("tbody", {}, sizes.map(row))),
  );
}

/** The chart with the lost positions crossed. */
export function answerChart(family: Family, third: number, lost: Numbers[]): HTMLElement {
  const keys = new Set(lost.map(String));
  return chart(family, third, (numbers) => {
    const isLost = keys.has(String(numbers));
    const label = isLost && html("span", { class: "unseen" }, " lost");
    return html("span", { class: isLost ? "mark lost" : "mark" }, numbers.length === 1 && String(numbers[0]), label);
  });
}

/** The choice of the third heap's size, in a family that has one. */
export function thirdHeap(family: Family, id: string, chosen: number, draw: (size: number) => void): Child {
  const options = range(0, family.shown).map((size) =>
    html("option", { value: size, selected: size === chosen }, size ? String(size) : "0 (only two heaps)"),
  );
  const select: HTMLSelectElement = html(
    "select",
    { id: `third-${id}`, onchange: () => draw(Number(select.value)) },
    options,
  );
  return (
    family.meanings[2] &&
    html("p", { class: "inline" }, html("label", { for: select.id }, `The ${family.meanings[2]}, c`), select)
  );
}
