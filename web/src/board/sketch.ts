// What the drawing of a panel is given, and what it gives back.

import { type Child, svg } from "../dom";
import type { Look } from "../games/game";
import type { Panel, Scene } from "../protocol";

export type Sheet = Extract<Panel, { kind: "sheet" }>;

/** Nothing that is clicked is smaller than this, in pixels, with a little for rounding. */
export const FINGER = 32.1;

export interface Style {
  scene: Scene;
  look: Look;
  isNarrow: boolean;
  /** The width that there is for the picture, in pixels. */
  room: number;
}

export interface Sketch {
  /** Left, top, width and height. */
  box: [number, number, number, number];
  /** The width of the smallest thing to click. */
  target: number;
  shapes: Child[];
  /** The position in words. */
  description: string;
}

/** Something that may be clicked. Its child of class `halo` shows its state. */
export const spot = (id: string | null, name: string, transform: string | null, ...children: Child[]) =>
  svg("g", { "data-spot": id, "data-name": name, transform }, ...children);

/** How many targets of a width fit in a line, beside a margin. */
export const fitting = ({ room }: Style, width: number, margin: number) =>
  Math.max(3, Math.floor(room / (FINGER + 0.2) - margin / width));

/** How many go in each line, if a row is broken into lines of equal length. */
export const evenly = (count: number, most: number) => Math.ceil(count / Math.ceil(count / most)) || 1;
