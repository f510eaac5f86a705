// Clicks that the page makes up for a move.

import type { Way } from "../protocol";

/** `index` is that of the engine's way which it stands for. */
export type RetoldWay = Way & { index?: number };

export const click = (spot: string, covers = [spot], index = 0): RetoldWay => ({
  clicks: [spot],
  ordered: false,
  covers,
  index,
});
