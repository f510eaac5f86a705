// The package gives its source as its types, which does not pass our stricter checks. tsconfig.json points here.

import type Delaunator from "delaunator";

export default class Constrainautor {
  constructor(triangulation: Delaunator<number[]>, edges: [number, number][]);
  isConstrained(halfEdge: number): boolean;
}
