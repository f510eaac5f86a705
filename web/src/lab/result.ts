// One value of a program, with its picture and a way to play each position in it.

import { block } from "../blocks";
import { button, download, html } from "../dom";
import type { Part } from "../protocol";

/** A report with a picture is folded away if it has more rows than this. */
const MOST_ROWS_OPEN = 12;
const MOST_ROWS = 500;

export function result({ text, blocks, svg, plays }: Part, play: (program: string) => void): HTMLElement {
  const rows = blocks.flatMap((block) => (block.kind === "table" ? block.rows : [])).length;
  const cells = blocks.flatMap((block) => (block.kind === "table" ? block.rows.flat() : [])).length;
  const isReport = blocks.length > 0 && rows <= MOST_ROWS && cells <= 10 * MOST_ROWS;
  const printed = isReport
    ? html("div", { class: "report" }, blocks.map(block))
    : html("pre", { class: blocks.length > 0 ? "columns" : null, tabindex: 0 }, text.slice(0, 200_000));
  const tools = plays.map(({ label, program }) =>
    button(label ? ["Play ", html("code", {}, label)] : "Play this position", () => play(program)),
  );
  const isShortList = text.startsWith("[") && text.length < 120;
  if (!svg || isShortList) return html("div", { class: "card" }, printed, html("div", { class: "tools" }, tools));
  // As an image, a picture can run nothing.
  const picture = html("img", {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    alt: `A picture of ${text.slice(0, 120)}`,
  });
  const save = button("Save the picture", () => download("picture.svg", "image/svg+xml", svg), { class: "quiet" });
  const asText = html("details", { open: isReport && rows <= MOST_ROWS_OPEN }, html("summary", {}, "As text"), printed);
  return html("div", { class: "card" }, picture, asText, html("div", { class: "tools" }, tools, save));
}
