// Some games look otherwise than the engine's drawings of them. Their scenes get clicks and words to match.

import { cutSpot, slab } from "../board/cake";
import { type Board, type Hint, type Move, type Panel, type Scene, type Setup, type Way, seatOf } from "../protocol";
import { range } from "../words";
import { byPlaces } from "./by-places";
import { lookOf, rulesetOf } from "./looks";
import { click } from "./way";

const programOf = (scene: Scene) => (JSON.parse(scene.record) as Setup).game;

/** The engine numbers the dominoes that stand from 1. They keep their places on the table. */
function dominoes(scene: Scene, panel: Board, part: string): Board {
  const pushed = new RegExp(`^${part}(\\d+) to the left`);
  const counts = scene.history.slice(0, scene.played).map((name) => Number(pushed.exec(name)?.[1] ?? 0));
  const cells = panel.rows[0] ?? [];
  const standing = cells.filter(({ holds }) => holds !== "gone").map((cell) => ({ ...cell, ply: null }));
  const before = counts.reduce((sum, count) => sum + count, 0);
  const fallen = (count: number, side: string) =>
    range(1, count).map(() => ({ spot: "", holds: `fallen ${side}`, ply: null }));
  const row = [...fallen(before, "left"), ...standing, ...fallen(cells.length - before - standing.length, "right")];
  const above = row.map(({ spot }, place) => (spot ? String(place - before + 1) : ""));
  return { ...panel, rows: [row], above };
}

function cakes(scene: Scene, panels: Board[]): Partial<Scene> {
  const isLeft = scene.players[scene.turn].side === "Left";
  const waysOf = ({ name }: Move): Way[] => {
    const part = Number(/^part (\d+):/.exec(name)?.[1] ?? 1) - 1;
    const squares = slab(panels[part]!).map((cells) => cells.map(({ spot }) => spot));
    const lines = isLeft ? squares[0]!.map((_, column) => squares.map((spots) => spots[column]!)) : squares;
    const sizes = [...name.matchAll(/\((\d+), (\d+)\)/g)].map((found) => Number(found[isLeft ? 2 : 1]));
    const cut = (count: number) => cutSpot(part, isLeft, count);
    switch (rulesetOf(panels[part]!)) {
      case "cutcake":
        return [...new Set(sizes)].map((size) => click(cut(size)));
      case "maundy_cake": {
        const cuts = range(1, sizes.length - 1).map((count) => cut(count * sizes[0]!));
        return [click(cuts[0]!, cuts)];
      }
      default:
        return [...new Set([...sizes, 0, 0].slice(0, 2))].flatMap((at) =>
          lines[at]!.map((spot) => click(spot, lines[at])),
        );
    }
  };
  const worded = (name: string) => name.replace(/to 0$/, "leave nothing");
  return {
    moves: scene.moves.map((move) => ({ ...move, label: worded(move.label), ways: waysOf(move) })),
    history: scene.history.map(worded),
  };
}

const boardOf = (kind: Board["kind"], caption: string, holds: string[][], above: string[]): Board => ({
  kind,
  caption,
  rows: holds.map((cells, row) => cells.map((holds, column) => ({ spot: `0c${row}.${column}`, holds, ply: null }))),
  above,
  beside: holds.map((_, row) => (kind === "grid" ? "" : String(row + 1))),
  chain: [],
});

/** The engine has no picture of the herds, and names a move by those that it leaves. */
function sheep(scene: Scene, caption: string): Partial<Scene> {
  const herds = (text: string) => [...text.matchAll(/\[([-\d, ]+)\]/g)].map(([, row]) => row!.split(",").map(Number));
  const [now, letters] = [herds(scene.position), [..."abcdefghijklmnopqrstuvwxyz"]];
  if (scene.position.endsWith("…") || now[0]!.length > letters.length) return {};
  const slide = (before: number[][], name: string) => {
    const cells = herds(name).flatMap((row, down) =>
      row.map((herd, at) => ({
        spot: `0c${down}.${at}`,
        name: `${letters[at]}${down + 1}`,
        gain: Math.abs(herd) - Math.abs(before[down]?.[at] ?? NaN),
      })),
    );
    const [from, to] = [cells.find(({ gain }) => gain < 0), cells.find(({ gain }) => gain > 0)];
    return from && to && { clicks: [from.spot, to.spot], label: `${to.gain} sheep from ${from.name} to ${to.name}` };
  };
  const moves = scene.moves.map((move) => {
    const { clicks, label } = slide(now, move.name)!;
    return { ...move, label, ways: [{ clicks, ordered: true, covers: clicks }] };
  });
  const slides = scene.history.map((name, ply) => slide(herds(scene.history[ply - 1] ?? programOf(scene)), name));
  const holds = now.map((row) =>
    row.map((herd) => (herd ? `${herd > 0 ? "Left" : "Right"} ${Math.abs(herd)}` : "empty")),
  );
  const panel = boardOf("hexagons", caption, holds, letters.slice(0, now[0]!.length));
  for (const cell of panel.rows.flat())
    if (slides[scene.played - 1]?.clicks.includes(cell.spot)) cell.ply = scene.played - 1;
  return { moves, history: scene.history.map((name, ply) => slides[ply]?.label ?? name), panels: [panel] };
}

/** The numbers to claim, in a row, if the program is only their sets. */
function claims(scene: Scene, caption: string): Partial<Scene> {
  const sets = /^maker_breaker\(\[(\[[\d, ]+\][, ]*)+\]\)$/.exec(programOf(scene))?.[0];
  if (!sets) return {};
  const items = [...new Set(sets.match(/\d+/g)!.map(Number))].sort((a, b) => a - b).map(String);
  const plies = items.map((item) => scene.history.slice(0, scene.played).indexOf(`claim ${item}`));
  const holds = plies.map((ply, at) => (ply < 0 ? "empty" : `${scene.players[seatOf(ply)].side} ${items[at]}`));
  const panel = boardOf("grid", caption, [holds], items);
  panel.rows[0]!.forEach((cell, at) => (cell.ply = plies[at]! < 0 ? null : plies[at]!));
  const waysOf = ({ name }: Move) => [click(`0c0.${items.indexOf(name.replace("claim ", ""))}`)];
  return { panels: [panel], moves: scene.moves.map((move) => ({ ...move, ways: waysOf(move) })) };
}

/** A name without what the picture does not show: the sides of a spot, and the number of a catalogue game's rule. */
export function inWords(name: string, panel: Panel): string {
  if (panel.kind === "sheet") return panel.has_crosses ? name : name.replace(/(?<=\d)[ab]\b/g, "");
  return rulesetOf(panel) === "board_game" ? name : name.replace(/ by rule \d+$/, "");
}

function plainly(scene: Scene, panel: Panel): Partial<Scene> {
  return {
    moves: scene.moves.map((move) => ({ ...move, label: inWords(move.label, panel) })),
    history: scene.history.map((name) => inWords(name, panel)),
  };
}

function changes(scene: Scene): Partial<Scene> {
  const [panel, ...others] = scene.panels;
  const look = panel && lookOf(panel);
  const boards = scene.panels.filter((each) => each.kind === "grid" && lookOf(each) === look) as Board[];
  // Only in a plain sum does the number of a part name a panel.
  const isPlain = [...scene.moves.map(({ name }) => name), ...scene.history].every(
    (name) => !/^part \d+: part/.test(name),
  );
  if (boards.length > others.length && isPlain) {
    const part = (index: number) => (others.length > 0 ? `part ${index + 1}: ` : "");
    if (look === "cake") return cakes(scene, boards);
    if (look === "domino") return { panels: boards.map((board, index) => dominoes(scene, board, part(index))) };
  }
  if (!panel || others.length > 0) return {};
  if (panel.kind === "heaps" && look === "pawn") return byPlaces(scene, panel, (file) => `push pawn ${file + 1}`);
  if (panel.kind === "heaps" && look === "cross") return byPlaces(scene, panel, (square) => `cross square ${square}`);
  return look === "sheep"
    ? sheep(scene, panel.caption)
    : look === "claim"
      ? claims(scene, panel.caption)
      : plainly(scene, panel);
}

export function retold(scene: Scene): Scene {
  const next = { ...scene, ...changes(scene) };
  const told = (name?: string | null) => next.moves.find((move) => move.name === name);
  const open = (words: string) => told(scene.moves.find(({ name, label }) => [name, label].includes(words))?.name);
  // A hint has its moves in quotes, or in a list after a colon.
  const text = (text: string) =>
    text.replace(/(?<=“)[^”]*|(?<=moves: |; )[^;]*(?=;|\.$)/g, (words) => open(words)?.label ?? words);
  const hint = (hint: Hint): Hint => ({
    ...hint,
    spots: told(hint.advice)?.ways[0]?.clicks ?? hint.spots,
    blocks: hint.blocks.map((block) => (block.kind === "paragraph" ? { ...block, text: text(block.text) } : block)),
  });
  return { ...next, hints: next.hints.map(hint) };
}
