// The outlines of the pieces that belong to a player. Each faces right, and fits a square of side 48.

import type { Look } from "../games/game";
import type { Side } from "../protocol";

interface Figure {
  name: string;
  outline: string;
  /** It is the player's initial, unless it is given. */
  letter?: string;
  letterAt: [number, number];
  eyes?: [number, number][];
}

export const DOMINO = "M-8 -22h16q2 0 2 2v40q0 2 -2 2h-16q-2 0 -2 -2v-40q0 -2 2 -2z";
export const PAWN =
  "M0 -19a7.500 7.500 0 0 1 4.500 13.500l3 3h-4c0 6 2 11 8 15v6h-23v-6c6 -4 8 -9 8 -15h-4l3 -3a7.500 7.500 0 0 1 4.500 -13.500z";

const TOAD =
  "M-21 12c-2 -13 8 -22 22 -23c1 -9 13 -9 13 0c5 1 8 4 8 7c0 4 -5 6 -9 9l1 8l6 2v2h-12l-2 -6l-5 1l3 3v2h-19q-6 0 -6 -5z";
const ELEPHANT = "M-21 18v-20c0 -12 10 -14 22 -12c8 -6 19 -2 19 9v12q0 4 3 4v4c-7 0 -8 -4 -8 -12l-5 2v13h-8v-8h-14v8z";
const RHINO = "M-21 17v-17c0 -12 14 -13 25 -10l2 -6l4 8l5 4l7 -11v16q0 6 -7 6l-7 1v9h-8v-7h-13v7z";
const GOOSE =
  "M-21 -3l9 4c5 -3 13 -3 17 -1c-2 -7 -4 -19 5 -19q5 0 6 4l6 3l-9 1c0 7 5 10 5 17c0 10 -8 13 -18 13s-19 -8 -21 -22z";
const FOX = "M-18 -20l12 9h12l12 -9l1 17l3 6l-22 18l-22 -18l3 -6z";
const KING = "M-2 -22h4v4h4v4h-4v4c10 -6 22 2 15 12l-6 9v9h-22v-9l-6 -9c-7 -10 5 -18 15 -12v-4h-4v-4h4z";
const QUEEN = "M-20 -12l10 10l-1 -16l7 13l4 -17l4 17l7 -13l-1 16l10 -10l-8 24l2 8h-28l2 -8z";
const ROOK = "M-15 -19h7v5h4v-5h8v5h4v-5h7v11l-4 3v17l5 3v5h-32v-5l5 -3v-17l-4 -3z";

const both = (figure: Figure) => ({ Left: figure, Right: figure });
const toad: Figure = { name: "toad", outline: TOAD, letter: "T", letterAt: [-4, 2], eyes: [[8, -11]] };

export const FIGURES: Partial<Record<Look, Record<Side, Figure>>> = {
  domino: both({ name: "domino", outline: DOMINO, letterAt: [0, 0] }),
  king: both({ name: "king", outline: KING, letterAt: [0, 4] }),
  queen: both({ name: "queen", outline: QUEEN, letterAt: [0, 8] }),
  rook: both({ name: "rook", outline: ROOK, letterAt: [0, 3] }),
  toad: { Left: toad, Right: { ...toad, name: "frog", letter: "F" } },
  elephant: {
    Left: { name: "elephant", outline: ELEPHANT, letter: "E", letterAt: [-6, -1], eyes: [[13, -7]] },
    Right: { name: "rhino", outline: RHINO, letter: "R", letterAt: [-6, 0], eyes: [[11, -1]] },
  },
  fox: {
    Left: { name: "goose", outline: GOOSE, letterAt: [0, 9], eyes: [[11, -15]] },
    Right: {
      name: "fox",
      outline: FOX,
      letterAt: [0, 7],
      eyes: [
        [-9, -3],
        [9, -3],
      ],
    },
  },
};
