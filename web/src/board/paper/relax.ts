// Smooths the ink and spreads it out. No point moves by more than a third of its distance from any other segment, so
// nothing ever crosses: that is Bertault's rule.

import { ARM, NEW, type Paper, type Point, type Stroke, TURN } from "./geometry";
import { ahead, along, between, distance, gap, heading, lengthOf, neighbours, segments } from "./geometry";

/** The usual length of a segment. */
const PIECE = 13;
/** Ink pushes other ink away from this far, and a spot other spots. */
const REACH = 44;
const ELBOW_ROOM = 84;
const BORDER = 34;
/** No stroke wants to be shorter, and no ink to be nearer. */
const SHORTEST = 72;
const HAIR = 9;
const ROUNDS_IN_A_SPELL = 10;
/** What is out of reach as a spell begins cannot be met before it ends. */
const LONGEST_STEP = (REACH - 1) / 2 / ROUNDS_IN_A_SPELL;

interface Body {
  point: Point;
  /** The force on it, and the longest step that it may take. */
  x: number;
  y: number;
  limit: number;
}

/** A new line will be two strokes, and a loop needs more to be round. */
const shortest = ({ points, of }: Stroke) => SHORTEST * (of !== NEW ? 1 : points[0] === points.at(-1) ? 3 : 1.5);

const side = (a: Point, b: Point, c: Point) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));

/** Halves long segments, and drops a point between short ones where that sweeps over nothing. */
function resample(paper: Paper, isFree: (point: Point) => boolean, added: (point: Point) => void) {
  const all = new Set(neighbours(paper).keys());
  for (const stroke of paper.strokes) {
    const { points, of } = stroke;
    if (typeof of === "string" || !points.slice(1, -1).some(isFree)) continue;
    // A stroke that has yet to grow gets its points in advance.
    const piece = PIECE * Math.min(1, lengthOf(points) / shortest(stroke));
    for (let at = 1; at < points.length; at++) {
      const [a, b, c] = [points[at - 1]!, points[at]!, points[at + 1]];
      const isInTheWay = (point: Point) =>
        point !== a &&
        point !== b &&
        point !== c &&
        distance(point, b) < 3 * PIECE &&
        (gap(point, a, c!) < 2 || Math.abs(side(a, b, point) + side(b, c!, point) + side(c!, a, point)) === 3);
      if (distance(a, b) > 1.5 * piece) {
        points.splice(at--, 0, between(a, b));
        all.add(points[at + 1]!);
        added(points[at + 1]!);
      } else if (c && distance(a, c) < 1.3 * piece && ![...all].some(isInTheWay)) {
        points.splice(at--, 1);
        all.delete(b);
      }
    }
  }
}

function push(body: Body, x: number, y: number, strength: number) {
  body.x += x * strength;
  body.y += y * strength;
}

const pull = (body: Body, { x, y }: Point, strength: number) =>
  push(body, x - body.point.x, y - body.point.y, strength);

/** A point and a segment that are near push each other apart, and hold back each other's steps. */
function repel(body: Body, a: Body, b: Body, strength: number) {
  const share = along(body.point, a.point, b.point);
  const x = body.point.x - a.point.x - share * (b.point.x - a.point.x);
  const y = body.point.y - a.point.y - share * (b.point.y - a.point.y);
  const apart = Math.sqrt(x * x + y * y);
  body.limit = Math.min(body.limit, apart / 3);
  a.limit = Math.min(a.limit, apart / 3);
  b.limit = Math.min(b.limit, apart / 3);
  if (apart >= REACH) return;
  const force = (strength * (1 - apart / REACH) * (1 - apart / REACH) + 0.4 * Math.max(0, HAIR - apart)) / apart;
  push(body, x, y, force);
  push(a, x, y, -force * (1 - share));
  push(b, x, y, -force * share);
}

/** The strokes that meet at a spot leave it at equal angles. */
function spread(spot: Body, next: Body[], arms: Set<Point>) {
  const angles = next.map((body) => [body, heading(spot.point, body.point)] as const).sort((a, b) => a[1] - b[1]);
  const first = angles.reduce((sum, [, angle], at) => sum + angle - (at * TURN) / next.length, 0) / next.length;
  angles.forEach(([body], at) => {
    const length = arms.has(body.point) ? ARM : distance(spot.point, body.point);
    const { x, y } = ahead(spot.point, first + (at * TURN) / next.length, length);
    push(body, x - body.point.x, y - body.point.y, 0.5);
    push(spot, x - body.point.x, y - body.point.y, -0.15);
  });
}

/** Taut and stiff, like a wire, and with a least length. */
function tighten(stroke: Body[], least: number) {
  for (let at = 1; at + 1 < stroke.length; at++) {
    const [a, b, c] = [stroke[at - 1]!, stroke[at]!, stroke[at + 1]!];
    const [x, y] = [(a.point.x + c.point.x) / 2 - b.point.x, (a.point.y + c.point.y) / 2 - b.point.y];
    push(b, x, y, 0.5);
    push(a, x, y, -0.15);
    push(c, x, y, -0.15);
  }
  if (stroke.length < 3) return;
  pull(stroke[0]!, stroke[1]!.point, 0.03);
  pull(stroke.at(-1)!, stroke.at(-2)!.point, 0.03);
  const rest = least / (stroke.length - 1);
  for (let at = 1; at < stroke.length; at++) {
    const [a, b] = [stroke[at - 1]!, stroke[at]!];
    const squeeze = 0.3 * Math.min(0, 1 - rest / distance(a.point, b.point));
    pull(a, b.point, squeeze);
    pull(b, a.point, squeeze);
  }
}

/** Some rounds in which the points stay the same, and so do those that are near each other. */
function spell(paper: Paper, isFree: (point: Point) => boolean, homes: Map<Point, Point>) {
  const links = neighbours(paper);
  const bodies = new Map([...links.keys()].map((point) => [point, { point, x: 0, y: 0, limit: 0 }]));
  const bodyOf = (point: Point) => bodies.get(point)!;
  const arms = new Set(paper.strokes.flatMap(({ points, of }) => (typeof of === "string" ? [points[1]!] : [])));
  const strokes = paper.strokes.map(({ points }) => points.map(bodyOf));
  const targets = [...paper.spots, ...arms].map(bodyOf);
  const ink = segments(paper).map(({ a, b }) => ({ a: bodyOf(a), b: bodyOf(b), isFree: isFree(a) || isFree(b) }));
  const freeInk = ink.filter((segment) => segment.isFree);
  const near: { body: Body; a: Body; b: Body; strength: number }[] = [];
  for (const [point, body] of bodies) {
    const beside = links.get(point)!.flatMap((next) => links.get(next)!.concat(next));
    for (const { a, b } of isFree(point) ? ink : freeInk) {
      if (Math.abs(point.x - a.point.x) > 2 * REACH || Math.abs(point.y - a.point.y) > 2 * REACH) continue;
      if (a === body || b === body || gap(point, a.point, b.point) > REACH) continue;
      const strength = beside.includes(a.point) || beside.includes(b.point) ? 0 : a === b || arms.has(point) ? 3 : 0.8;
      near.push({ body, a, b, strength });
    }
  }
  for (let round = 0; round < ROUNDS_IN_A_SPELL; round++) {
    for (const body of bodies.values()) {
      body.x = body.y = 0;
      body.limit = LONGEST_STEP;
    }
    for (const { body, a, b, strength } of near) repel(body, a, b, strength);
    strokes.forEach((stroke, at) => tighten(stroke, shortest(paper.strokes[at]!)));
    for (const spot of paper.spots) spread(bodyOf(spot), links.get(spot)!.map(bodyOf), arms);
    for (const body of targets) {
      for (const { point } of targets) {
        const apart = distance(body.point, point);
        if (point === body.point || apart > ELBOW_ROOM || links.get(point)!.includes(body.point)) continue;
        pull(body, point, (-(paper.hasCrosses ? 3 : 7) * (1 - apart / ELBOW_ROOM) ** 2) / apart);
      }
    }
    for (const [spot, home] of homes) pull(bodyOf(spot), home, 0.04);
    for (const [point, body] of bodies) {
      if (!isFree(point)) continue;
      const within = (place: number) => Math.max(BORDER, Math.min(paper.side - BORDER, place));
      pull(body, { x: within(point.x), y: within(point.y) }, 0.2);
      const limit = Math.min(body.limit, Math.min(point.x, point.y, paper.side - point.x, paper.side - point.y) / 3);
      const share = Math.min(0.8, limit / Math.sqrt(body.x ** 2 + body.y ** 2));
      point.x += share * body.x;
      point.y += share * body.y;
    }
  }
}

/** Moves all the ink, or only some points. The spots that are `held` stay near where they are. */
export function relax(paper: Paper, spells: number, only?: Set<Point>, held: Point[] = []) {
  const isFree = (point: Point) => !only || only.has(point);
  const homes = new Map(held.map((spot) => [spot, { ...spot }]));
  for (let count = 0; count < spells; count++) {
    resample(paper, isFree, (point) => only?.add(point));
    spell(paper, isFree, homes);
  }
}
