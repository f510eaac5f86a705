// What a pupil has marked and written about one game.

import { recall, remember } from "../store";

const BLANK = {
  /** The numbers of each marked position, ascending, or the place of a marked picture. */
  marks: [] as string[],
  /** The third heap of the chart. */
  third: 0,
  rule: "",
  /** Which pictures are shown. */
  seed: 0,
};

export class Notes {
  constructor(private readonly link: string) {}

  get all(): typeof BLANK {
    return recall(`pattern.${this.link}`, BLANK);
  }

  set(changes: Partial<typeof BLANK>) {
    remember(`pattern.${this.link}`, { ...this.all, ...changes });
  }

  toggle(mark: string) {
    const { marks } = this.all;
    this.set({ marks: marks.includes(mark) ? marks.filter((other) => other !== mark) : [...marks, mark] });
  }
}
