// The blank part of a sheet as triangles. A way from one to the next never crosses ink.

import Constrainautor from "@kninnug/constrainautor";
import Delaunator from "delaunator";
import { type Paper, type Point, between, clearance, distance, segments } from "./geometry";

/** How many points across the sheet are added, so that a way can keep to the middle of a wide space. */
const ACROSS = 24;
/** A way that is this close to ink costs double. */
const COMFORT = 22;

/** Whether a way may begin or end at a point, on the side towards another. */
export type Gate = (point: Point, towards: Point) => boolean;

/** Points round the sheet. It bulges a little, so that no three are in line. */
export function frame(side: number): Point[] {
  return Array.from({ length: ACROSS }, (_, step) => step / ACROSS).flatMap((share) => {
    const [near, out] = [share * side, -4 * share * (1 - share)];
    return [
      { x: near, y: out },
      { x: side - out, y: near },
      { x: side - near, y: side - out },
      { x: out, y: side - near },
    ];
  });
}

function triangulate(paper: Paper, rim: Point[]) {
  const [ink, pitch] = [segments(paper), paper.side / ACROSS];
  const lattice = Array.from({ length: (ACROSS - 1) ** 2 }, (_, index) => {
    const [row, column] = [Math.floor(index / (ACROSS - 1)) + 1, (index % (ACROSS - 1)) + 1];
    return { x: (column + (row % 2) / 2 - 0.25) * pitch, y: row * pitch };
  });
  const free = lattice.filter((point) => clearance(point, ink, paper.side) > pitch / 2);
  const points = [...new Set([...ink.flatMap(({ a, b }) => [a, b]), ...rim, ...free])];
  const indexes = new Map(points.map((point, index) => [point, index]));
  const mesh = new Delaunator(points.flatMap(({ x, y }) => [x, y]));
  const walls = ink.flatMap(({ a, b }): [number, number][] => (a === b ? [] : [[indexes.get(a)!, indexes.get(b)!]]));
  const constraints = new Constrainautor(mesh, walls);
  return {
    count: mesh.triangles.length / 3,
    corners: (triangle: number) => [0, 1, 2].map((at) => points[mesh.triangles[3 * triangle + at]!]!),
    /** The triangle beyond the edge from a corner to the next, or −1. */
    beyond: (triangle: number, at: number) =>
      constraints.isConstrained(3 * triangle + at) ? -1 : Math.floor(mesh.halfedges[3 * triangle + at]! / 3),
    weight: (point: Point) => 1 + (COMFORT / Math.max(clearance(point, ink, paper.side), 0.1)) ** 2,
  };
}

const centre = (corners: Point[]): Point => ({
  x: corners.reduce((sum, { x }) => sum + x, 0) / 3,
  y: corners.reduce((sum, { y }) => sum + y, 0) / 3,
});

/** A short and roomy way between two gates, with both its ends, if there is one. It is Dijkstra's search. */
export function way(paper: Paper, rim: Point[], starts: Gate, ends: Gate): Point[] | undefined {
  const { count, corners, beyond, weight } = triangulate(paper, rim);
  const gate = (triangle: number, opens: Gate) => {
    const own = corners(triangle);
    return own.find((corner) => opens(corner, centre(own)));
  };
  const [waiting, done] = [new Map<number, { cost: number; trail: Point[] }>(), new Set<number>()];
  for (let triangle = 0; triangle < count; triangle++) {
    const start = gate(triangle, starts);
    if (start) waiting.set(triangle, { cost: 0, trail: [start, centre(corners(triangle))] });
  }
  while (waiting.size > 0) {
    const [triangle, { cost, trail }] = [...waiting].reduce((a, b) => (b[1].cost < a[1].cost ? b : a));
    waiting.delete(triangle);
    done.add(triangle);
    const [own, end] = [corners(triangle), gate(triangle, ends)];
    if (end) return trail.length > 2 ? [...trail, centre(own), end] : [...trail, end];
    own.forEach((corner, at) => {
      const next = beyond(triangle, at);
      if (next < 0 || done.has(next)) return;
      const door = between(corner, own[(at + 1) % 3]!);
      const total = cost + distance(trail.at(-1)!, door) * weight(door);
      if (total < (waiting.get(next)?.cost ?? Infinity)) waiting.set(next, { cost: total, trail: [...trail, door] });
    });
  }
  return undefined;
}
