// Where the spots and lines of a game on paper lie. The same moves always give the same picture.

import type { Line } from "../../protocol";
import { range } from "../../words";
import type { Sheet } from "../sketch";
import { ARM, NEW, type Paper, type Point, TURN, ahead, clearance, heading, segments, sweep } from "./geometry";
import { relax } from "./relax";
import { route } from "./route";

const MOST_REMEMBERED = 200;
const remembered = new Map<string, Paper>();

const arm = (spot: Point, name: string, angle: number, length = ARM) => ({
  points: [spot, ahead(spot, angle, length)],
  of: name,
});

/** The spots stand in a ring, on a sheet with room for all that a game can add. */
function blank({ spots: count, has_crosses: hasCrosses }: Sheet): Paper {
  const side = Math.max(380, hasCrosses ? 120 * Math.sqrt(6 * count - 2) : 98 * Math.sqrt(4 * count - 1));
  const radius = count === 1 ? 0 : side * (count === 2 ? 0.22 : count < 6 ? 0.28 : 0.31);
  const first = count === 2 ? Math.PI : -Math.PI / 2;
  const spots = range(0, count - 1).map((at) =>
    ahead({ x: side / 2, y: side / 2 }, first + (at * TURN) / count, radius),
  );
  const arms = (spot: Point, at: number) =>
    [..."abcd"].map((name, turns) => arm(spot, `${at + 1}${name}`, ((turns - 1) * TURN) / 4));
  return { side, hasCrosses, spots, strokes: hasCrosses ? spots.flatMap(arms) : [] };
}

/** A copy of the paper with the line as its last stroke. Nothing else has moved. */
export function pencilled(before: Paper, line: Line): Paper {
  const paper = structuredClone(before);
  const course = route(paper, line);
  const [start, end] = [line.from, line.to].map((name) => paper.strokes.find(({ of }) => of === name));
  const points = [start?.points[0] ?? [], course, end?.points[0] ?? []].flat();
  paper.strokes = [...paper.strokes.filter((stroke) => stroke !== start && stroke !== end), { points, of: NEW }];
  relax(paper, 6, new Set(points.slice(1, -1)));
  return paper;
}

/** The new spot goes near the middle of the line, where there is room. Then everything makes way. */
function inked(before: Paper, line: Line, index: number): Paper {
  const paper = pencilled(before, line);
  const { points } = paper.strokes.pop()!;
  const ink = segments(paper);
  const merit = (at: number) =>
    Math.min(clearance(points[at]!, ink, paper.side), 50) * Math.sin((Math.PI * at) / (points.length - 1)) ** 2;
  const middle = range(2, points.length - 3).reduce((best, at) => (merit(at) > merit(best) ? at : best), 2);
  const [spot, held] = [points[middle]!, [...paper.spots]];
  paper.spots.push(spot);
  paper.strokes.push({ points: points.slice(0, middle + 1), of: index }, { points: points.slice(middle), of: index });
  if (paper.hasCrosses) {
    const [back, on] = [heading(spot, points[middle - 1]!), heading(spot, points[middle + 1]!)];
    const left = back + sweep(back, on) / 2;
    const length = clearance(spot, segments(paper), paper.side) / 2;
    const number = paper.spots.length;
    paper.strokes.push(arm(spot, `${number}a`, left, length), arm(spot, `${number}b`, left + Math.PI, length));
  }
  relax(paper, 12, undefined, held);
  return paper;
}

export function paperOf(sheet: Sheet, count = sheet.lines.length): Paper {
  const key = JSON.stringify([sheet.spots, sheet.has_crosses, sheet.lines.slice(0, count)]);
  const paper =
    remembered.get(key) ??
    (count === 0 ? blank(sheet) : inked(paperOf(sheet, count - 1), sheet.lines[count - 1]!, count - 1));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, paper);
  return paper;
}
