// One tap, one move.

/** A second tap so soon after one that made a move, and so near it, is the same tap. */
export const DOUBLE_TAP = 400;
const NEAR = 24;

/** Drops the second half of a double tap, wherever it lands, and the repeats of a key that is held down. */
export class Taps {
  private latest?: MouseEvent;
  private moved?: MouseEvent;

  constructor(element: HTMLElement) {
    const drop = (event: Event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    const click = (event: MouseEvent) => {
      const { moved } = this;
      // A click that a key made has no place, and no count.
      this.latest = event.detail > 0 ? event : undefined;
      if (!moved || !this.latest || event.timeStamp - moved.timeStamp > DOUBLE_TAP) return;
      if (Math.hypot(event.clientX - moved.clientX, event.clientY - moved.clientY) <= NEAR) drop(event);
    };
    const press = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
      if (event.repeat && !isTyping && ["Enter", " "].includes(event.key)) drop(event);
    };
    element.addEventListener("click", click, { capture: true });
    element.addEventListener("keydown", press, { capture: true });
  }

  /** Says that a move is being made, perhaps by the latest tap. */
  makeMove() {
    this.moved = this.latest;
  }
}
