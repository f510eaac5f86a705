// Ink on a sheet of paper, and measurements on it. The y axis points down, so angles grow clockwise.

export interface Point {
  x: number;
  y: number;
}

export interface Segment {
  a: Point;
  b: Point;
}

/** Half a line, from one spot to the next, or a free arm of a cross. Strokes share the points at which they meet. */
export interface Stroke {
  points: Point[];
  /** The index of its line, or the name of its arm. */
  of: number | string;
}

export interface Paper {
  /** The sheet is a square. */
  side: number;
  hasCrosses: boolean;
  /** Spot n is at index n − 1. */
  spots: Point[];
  strokes: Stroke[];
}

export const TURN = 2 * Math.PI;
/** What the stroke of a line is of, until it has its spot. */
export const NEW = -1;
/** The length of a free arm. */
export const ARM = 22;

export const distance = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const heading = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
export const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export const ahead = ({ x, y }: Point, angle: number, length: number): Point => ({
  x: x + length * Math.cos(angle),
  y: y + length * Math.sin(angle),
});

/** How far clockwise one angle is from another: more than nothing, and at most a whole turn. */
export const sweep = (from: number, to: number) => (((to - from) % TURN) + TURN) % TURN || TURN;

/** How far along a segment its nearest place to a point is, from 0 to 1. */
export function along(point: Point, a: Point, b: Point): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return Math.max(0, Math.min(1, ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy) || 0));
}

export function gap(point: Point, a: Point, b: Point): number {
  const share = along(point, a, b);
  const x = a.x + share * (b.x - a.x) - point.x;
  const y = a.y + share * (b.y - a.y) - point.y;
  return Math.sqrt(x * x + y * y);
}

export const pairs = <T>(items: T[]) => items.slice(1).map((item, index): [T, T] => [items[index]!, item]);

/** Every piece of ink. A spot counts as a segment of no length. */
export const segments = ({ spots, strokes }: Paper): Segment[] => [
  ...strokes.flatMap(({ points }) => pairs(points).map(([a, b]) => ({ a, b }))),
  ...spots.map((spot) => ({ a: spot, b: spot })),
];

export const lengthOf = (points: Point[]) => pairs(points).reduce((sum, [a, b]) => sum + distance(a, b), 0);

/** How far a point is from the edge of the sheet, and from the ink that does not end at it. */
export function clearance(point: Point, ink: Segment[], side: number): number {
  let least = Math.min(point.x, point.y, side - point.x, side - point.y);
  for (const { a, b } of ink) if (a !== point && b !== point) least = Math.min(least, gap(point, a, b));
  return least;
}

/** The points next to each, in the order in which their strokes were drawn. */
export function neighbours({ spots, strokes }: Paper): Map<Point, Point[]> {
  const all = new Map(spots.map((spot) => [spot, [] as Point[]]));
  const add = (point: Point, other: Point) => all.set(point, [...(all.get(point) ?? []), other]);
  for (const [a, b] of strokes.flatMap(({ points }) => pairs(points))) {
    add(a, b);
    add(b, a);
  }
  return all;
}

/** All the points that ink connects to one. */
export function figure(start: Point, links: Map<Point, Point[]>): Set<Point> {
  const found = new Set([start]);
  for (const point of found) for (const next of links.get(point) ?? []) found.add(next);
  return found;
}
