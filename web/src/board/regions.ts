// Regions of the plane: a card for each, with its boundaries on it as islands.

import { type Child, svg } from "../dom";
import type { Regions } from "../protocol";
import { at, text } from "./pieces";
import { type Sketch, type Style, spot } from "./sketch";

const SPACING = 52;
const MARGIN = 44;
const GAP = 12;

const radiusOf = (spots: number) => (spots < 2 ? 0 : SPACING / 2 / Math.sin(Math.PI / spots));

/** Sets boxes in lines, as words are set. Gives the corner of each, and the size of the whole. */
function inLines(sizes: [number, number][], most: number, gap: number) {
  let [left, top, width, height] = [0, 0, 0, 0];
  const corners = sizes.map(([across, down]) => {
    if (left > 0 && left + across > most) [left, top] = [0, height + gap];
    const corner = at(left, top);
    [width, height] = [Math.max(width, left + across), Math.max(height, top + down)];
    left += across + gap;
    return corner;
  });
  return { corners, size: [width, height] as [number, number] };
}

function island(spots: Regions["regions"][number][number]): Child {
  const radius = radiusOf(spots.length);
  const dots = spots.map(({ spot: id, name, note }, index) => {
    const angle = (2 * Math.PI * index) / spots.length;
    const [across, down] = [Math.sin(angle), -Math.cos(angle)];
    const shapes = [svg("circle", { r: 21, class: "halo" }), svg("circle", { r: 15, class: "vertex" })];
    const words = [text(name, 0, 0, "count"), text(note, 30 * across, 30 * down, "note")];
    return spot(id, `spot ${name} (${note})`, at(radius * across, radius * down), shapes, words);
  });
  return svg(
    "g",
    { transform: at(radius + MARGIN, radius + MARGIN) },
    svg("circle", { r: radius, class: "island" }),
    dots,
  );
}

export function regions({ regions }: Regions, { isNarrow }: Style): Sketch {
  const most = isNarrow ? 360 : 640;
  const extent = (spots: unknown[]): [number, number] => {
    const side = 2 * (radiusOf(spots.length) + MARGIN);
    return [side, side];
  };
  const cards = regions.map((region) => inLines(region.map(extent), most, 0));
  const { corners, size } = inLines(
    cards.map((card) => card.size),
    most,
    GAP,
  );
  const shapes = cards.map(({ corners: places, size: [width, height] }, index) =>
    svg(
      "g",
      { transform: corners[index] },
      svg("rect", { width, height, rx: 12, class: "cell" }),
      regions[index]!.map((spots, boundary) => svg("g", { transform: places[boundary] }, island(spots))),
    ),
  );
  const said = regions.map((region) =>
    region.map((spots) => spots.map(({ name, note }) => `${name} ${note}`).join(", ")).join("; "),
  );
  return {
    box: [-2, -2, size[0] + 4, size[1] + 4],
    target: 42,
    shapes,
    description: said.map((text) => `A region with ${text}`).join(". "),
  };
}
