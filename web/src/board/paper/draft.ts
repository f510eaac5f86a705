// A line whose ends are picked. What is left to choose is what it goes around, and which way.

import type { Line, Scene, SheetCorner } from "../../protocol";
import type { Sheet } from "../sketch";
import { figure, lengthOf, neighbours } from "./geometry";
import { curve } from "./index";
import { paperOf, pencilled } from "./ink";
import { spotOf } from "./route";

/** A way to join the ends, and the boundaries that it could go around. */
interface Course {
  line: Line;
  islands: SheetCorner[][];
}

const NAME = /^(.*?)(?:join (\w+) to|loop from) (\w+)(?: around (.*))?$/;

/** The line of a move by its name, if it is one. */
export function lineOf(name: string): Line | undefined {
  const [, , from, to, around] = NAME.exec(name) ?? [];
  return to === undefined ? undefined : { from: from ?? to, to, around: around?.split(",").map(Number) ?? [] };
}

export const sheetOf = (scene: Scene, spot: string) => {
  const panel = scene.panels[parseInt(spot)];
  return panel?.kind === "sheet" ? panel : undefined;
};

const pointsOf = (sheet: Sheet, line: Line) => pencilled(paperOf(sheet), line).strokes.at(-1)!.points;
export const pathOf = (sheet: Sheet, line: Line) => curve(pointsOf(sheet, line));

export class Draft {
  private readonly courses: Course[] = [];
  /** The numbers that stand for the figures to go around. */
  private around: number[] = [];
  /** The lines that go around them, the shortest first, and which of those is shown. */
  private lines: { line: Line; path: string }[] = [];
  private turn = 0;

  /** `listed` is the name of some move with these ends. It begins as the `hinted` line, if that has them too. */
  constructor(
    readonly sheet: Sheet,
    ends: string[],
    private readonly listed: string,
    hinted?: Line,
  ) {
    for (const region of sheet.regions) {
      const [starts, stops] = ends.map((end) => region.flat().filter(({ spot }) => spot === end));
      for (const from of starts!) for (const to of stops!) this.courses.push(...this.between(from, to, region));
    }
    const isHinted = (line: Line) => line.from === hinted?.from && line.to === hinted.to;
    if (hinted && this.courses.some(({ line }) => isHinted(line)))
      this.around = hinted.around.filter((spot) => this.figure(spot)[0] !== this.figure(spotOf(hinted.from))[0]);
    this.sort();
    this.turn = Math.max(
      0,
      this.lines.findIndex(({ line }) => isHinted(line) && line.around.length === hinted?.around.length),
    );
  }

  /** The numbers of the spots that lines connect to one, from the lowest. */
  private figure(spot: number): number[] {
    const paper = paperOf(this.sheet);
    const points = figure(paper.spots[spot - 1]!, neighbours(paper));
    return paper.spots.flatMap((point, index) => (points.has(point) ? [index + 1] : []));
  }

  private keyOf = (island: SheetCorner[]) => this.figure(spotOf(island[0]!.name))[0]!;

  private between(from: SheetCorner, to: SheetCorner, region: SheetCorner[][]): Course[] {
    const line: Line = { from: from.name, to: to.name, around: [] };
    const own = region.findIndex((boundary) => boundary.includes(from));
    if (!region[own]!.includes(to)) return [{ line, islands: [] }];
    const islands = region.filter((_, index) => index > 0 && index !== own);
    const rest = this.figure(spotOf(from.name)).find((spot) => spot !== spotOf(from.name));
    const others =
      from === to
        ? rest && own > 0 && { ...line, around: [rest] }
        : (own > 0 || islands.length > 0) && { ...line, from: line.to, to: line.from };
    return [line, others || []].flat().map((line) => ({ line, islands }));
  }

  private open = () =>
    this.courses.filter(({ islands }) => this.around.every((key) => islands.map(this.keyOf).includes(key)));

  private sort() {
    const drawn = this.open().map((course) => {
      const line = { ...course.line, around: [...course.line.around, ...this.around].sort((a, b) => a - b) };
      const points = pointsOf(this.sheet, line);
      return { line, path: curve(points), length: lengthOf(points) };
    });
    [this.lines, this.turn] = [drawn.sort((a, b) => a.length - b.length), 0];
  }

  private spotsOf(isEnclosed: boolean): string[] {
    const islands = this.open().flatMap((course) => course.islands);
    const fitting = islands.filter((island) => this.around.includes(this.keyOf(island)) === isEnclosed);
    return fitting.flat().map(({ spot }) => spot);
  }

  /** The spots that it goes around, and those that it could. */
  enclosed = () => this.spotsOf(true);
  free = () => this.spotsOf(false);

  /** Goes around the figure of a spot, or no longer. */
  toggle(spot: string) {
    const islands = this.open().flatMap((course) => course.islands);
    const key = this.keyOf(islands.find((island) => island.some((corner) => corner.spot === spot))!);
    this.around = this.around.includes(key) ? this.around.filter((other) => other !== key) : [...this.around, key];
    this.sort();
  }

  next() {
    this.turn = (this.turn + 1) % this.lines.length;
  }

  get hasOtherWays(): boolean {
    return this.lines.length > 1;
  }

  get path(): string {
    return this.lines[this.turn]!.path;
  }

  get name(): string {
    const { from, to, around } = this.lines[this.turn]!.line;
    const ends = from === to ? `loop from ${from}` : `join ${from} to ${to}`;
    return `${NAME.exec(this.listed)![1]}${ends}${around.length > 0 ? ` around ${around.join(", ")}` : ""}`;
  }
}
