// Finds a course for a new line that crosses nothing, and has the right figures on each side.
//
// Each figure in the region is first tied to the side on which it belongs. That leaves only one way through.

import type { Line } from "../../protocol";
import {
  type Paper,
  type Point,
  TURN,
  ahead,
  clearance,
  figure,
  heading,
  neighbours,
  segments,
  sweep,
} from "./geometry";
import { type Gate, frame, way } from "./mesh";

type Links = Map<Point, Point[]>;
/** The space at a point, clockwise after the segment to a neighbour. */
type Corner = [point: Point, after: Point | undefined];

export const spotOf = (corner: string) => parseInt(corner);

function cornerOf(paper: Paper, links: Links, name: string): Corner {
  const spot = paper.spots[spotOf(name) - 1]!;
  if (paper.hasCrosses) return [paper.strokes.find(({ of }) => of === name)!.points[1]!, spot];
  return [spot, links.get(spot)![name.endsWith("b") ? 1 : 0]];
}

/** The neighbour at which a corner ends, and how wide the corner is. */
function opening([point, after]: Corner, links: Links): [Point | undefined, number] {
  const angles = links.get(point)!.map((next) => [next, sweep(heading(point, after!), heading(point, next))] as const);
  const [next, width] = angles.sort((a, b) => a[1] - b[1])[0] ?? [undefined, TURN];
  return [next, width];
}

function gateOf(corners: Corner[], links: Links): Gate {
  const byPoint = new Map<Point, Corner[]>();
  for (const corner of corners) byPoint.set(corner[0], [...(byPoint.get(corner[0]) ?? []), corner]);
  return (point, towards) =>
    (byPoint.get(point) ?? []).some(
      (corner) => !corner[1] || sweep(heading(point, corner[1]), heading(point, towards)) < opening(corner, links)[1],
    );
}

/** The corners met on a walk from one loose end to another, with the ink on the right. */
function walk(from: Point, to: Point, links: Links): Corner[] {
  const corners: Corner[] = [];
  for (let corner: Corner = [links.get(from)![0]!, from]; corner[0] !== to;) {
    corners.push(corner);
    corner = [opening(corner, links)[0]!, corner[0]];
  }
  return corners;
}

/** The beginning and the end of a line from a figure to itself, as short strokes into their corners. */
function stubs(paper: Paper, links: Links, [from, to]: [Corner, Corner], enclosed: Point[], isRoundItself: boolean) {
  const stub = (corner: Corner, share: number) => {
    const [point, after] = corner;
    const length = Math.min(10, clearance(point, segments(paper), paper.side) / 3);
    // A loop at an untouched spot opens towards what it encloses, or else away from the others.
    const open = enclosed[0] ? heading(point, enclosed[0]) + Math.PI : heading(point, centreOf(paper)) + 0.1;
    return ahead(point, (after ? heading(point, after) : open) + share * opening(corner, links)[1], length);
  };
  const [first, second] = from[0] !== to[0] ? [0.5, 0.5] : isRoundItself ? [2 / 3, 1 / 3] : [1 / 3, 2 / 3];
  return [stub(from, first), stub(to, second)] as const;
}

const centreOf = ({ side }: Paper): Point => ({ x: side / 2, y: side / 2 });

/** The points of the line, from one end to the other. The paper is left as it is. */
export function route(paper: Paper, line: Line): Point[] {
  const [links, rim] = [neighbours(paper), frame(paper.side)];
  const [from, to] = [cornerOf(paper, links, line.from), cornerOf(paper, links, line.to)];
  const own = figure(from[0], links);
  if (!own.has(to[0])) return way(paper, rim, gateOf([from], links), gateOf([to], links))!;

  const enclosed = line.around.map((spot) => paper.spots[spot - 1]!);
  const islands = enclosed.filter((spot) => !own.has(spot));
  const [start, end] = stubs(paper, links, [from, to], islands, islands.length < enclosed.length);
  const rough = { ...paper, strokes: [...paper.strokes] };
  const add = (...points: Point[]) => rough.strokes.push({ points, of: "" });
  add(from[0], start);
  add(to[0], end);

  const tie = (first: Point, last: Point, belongs: (point: Point) => boolean) => {
    for (;;) {
      const links = neighbours(rough);
      const tied = figure(first, links);
      const isLoose = (point: Point) => belongs(point) && !tied.has(point);
      const isEdgeLoose = !rim.some((point) => tied.has(point));
      const ends = new Set([...links.keys(), ...(isEdgeLoose ? rim : [])].filter(isLoose));
      const tether = ends.size > 0 && way(rough, rim, gateOf(walk(first, last, links), links), (at) => ends.has(at));
      if (!tether) return;
      add(...tether);
    }
  };
  const inside = new Set(islands.flatMap((spot) => [...figure(spot, links)]));
  tie(start, end, (point) => inside.has(point));
  tie(end, start, () => true);
  const isAt = (tip: Point) => (point: Point) => point === tip;
  return [from[0], ...way(rough, rim, isAt(start), isAt(end))!, to[0]];
}
