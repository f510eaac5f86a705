// Brings into view what a hint or a review has marked.

const MARGIN = 8;
/** So much of a long hint is enough to show that it has come. */
const FIRST_LINES = 110;

type Span = [start: number, end: number];

/** The least scroll that shows all the spans, or else the first of them. */
function shift(spans: Span[], [start, end]: Span): number {
  const all: Span = [Math.min(...spans.map(([first]) => first)), Math.max(...spans.map(([, last]) => last))];
  const [first, last] = all[1] - all[0] + 2 * MARGIN <= end - start ? all : spans[0]!;
  return Math.min(first - MARGIN - start, Math.max(0, last + MARGIN - end));
}

function down(element: Element, most = Infinity): Span {
  const { top, height } = element.getBoundingClientRect();
  return [top, top + Math.min(height, most)];
}

function across(element: Element): Span {
  const { left, right } = element.getBoundingClientRect();
  return [left, right];
}

/** Scrolls a picture that is wider than the screen to its hint, or else to its last move. */
export function revealOnBoard(figure: Element) {
  const marks = [".hinted", ".latest, .recent, .newest, .taken"].map((kind) => [...figure.querySelectorAll(kind)]);
  const marked = marks.find((found) => found.length > 0);
  if (marked) figure.scrollLeft += shift(marked.map(across), across(figure));
}

/** Scrolls to the newest hint or to the review, together with the move that it marks. */
export function revealAdvice(play: Element) {
  const advice = [...play.querySelectorAll(".hint")].at(-1);
  const [list, decisive] = [play.querySelector(".moves"), play.querySelector(".decisive")];
  if (list && decisive) list.scrollTop += shift([down(decisive)], down(list));
  const hinted = [...play.querySelectorAll(".board .hinted")];
  const marked = hinted.length > 0 ? hinted : decisive ? [decisive] : [];
  if (advice) scrollBy(0, shift([down(advice, FIRST_LINES), ...marked.map((each) => down(each))], [0, innerHeight]));
}
