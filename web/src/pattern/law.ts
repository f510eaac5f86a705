// The pattern of a family's lost positions, as a teacher would write it.

import { type Engine, Refusal } from "../engine";
import type { Family } from "../games/game";
import type { Reading } from "../protocol";
import type { Settings } from "../settings";
import { capital, listed, range } from "../words";
import { definition, hasEnd, losses, positions, readings } from "./family";

const LISTED = 8;
const MOST_EXCEPTIONS = 5;

export interface Law {
  text: string;
  /** It has none if it is only a list, or is in the engine's own words. */
  reading?: Reading;
}

/** Words for a teacher, and the same as a pupil's rule, by which they are checked. */
type Candidate = [words: (reading: Reading) => string, rule: string];

const COLUMNS = "every binary column has an even number of ones";
const GOLDEN = "min(a, b) = (abs(a - b) + isqrt(5 * (a - b) * (a - b))) // 2";

const OF_HEAPS: Candidate[] = [
  [
    () =>
      `${COLUMNS}, once the heaps are written in binary one above the other. With two heaps, that is when they are equal`,
    COLUMNS,
  ],
  [
    () =>
      `${COLUMNS}, as in Nim: with two heaps, when they are equal. The exception is when no heap is larger than 1: then an odd number of heaps is lost`,
    "if the largest heap is at most 1 then the total is odd, otherwise the nim-sum is 0",
  ],
  [
    () =>
      "its heaps are 1 and 2, 3 and 5, 4 and 7, 6 and 10, and so on. The gap grows by 1 each time, and each pair begins with the smallest number not yet used",
    GOLDEN,
  ],
  [
    () => "its heaps are 0 and 1, or 2 and 2, or as in the usual game from 3 and 5 on: 4 and 7, 6 and 10, and so on",
    `if max(a, b) > 2 then ${GOLDEN} else a + b = 1 or a + b = 4`,
  ],
];

/** Whether a family has only first positions, since later ones also depend on the last move. */
export const isOfStarts = ({ game }: Settings) => game.columns !== undefined && !game.columns.adds;

/** The rule by remainders, with the few small numbers that depart from it. */
function periodic(subject: string, lost: number[], sizes: number[]): Candidate[] {
  const large = sizes.slice(Math.floor(sizes.length / 4));
  const repeats = (period: number) => large.slice(period).every((n) => lost.includes(n) === lost.includes(n - period));
  const period = range(2, Math.floor(large.length / 3)).find(repeats);
  const left = range(0, (period ?? 0) - 1).filter((r) => large.some((n) => n % period! === r && lost.includes(n)));
  const odd = sizes.filter((n) => left.includes(n % period!) !== lost.includes(n));
  if (!period || left.length === 0 || odd.length > MOST_EXCEPTIONS) return [];
  const byRemainder = `leaves a remainder of ${listed(left, "or")} when divided by ${period}`;
  const byMultiple = left.join() === "0" ? `is a multiple of ${period}` : byRemainder;
  const words = period === 2 ? `is ${left[0] ? "odd" : "even"}` : byMultiple;
  const exceptions = listed(odd.map((n) => `${n} is ${lost.includes(n) ? "lost" : "not lost"}`));
  const rule = `(n % ${period} in [${left.join()}]) != (n in [${odd.join()}])`;
  return [[() => `${subject} ${words}${exceptions && `, except that ${exceptions}`}`, rule]];
}

function ofOneHeap(subject: string, lost: number[], sizes: number[], ends: boolean): Candidate[] {
  const start = `${lost.slice(0, LISTED).join(", ")}, …`;
  const list = !ends ? start : lost.length > 2 * LISTED ? `${start}, ${lost.at(-1)}` : listed(lost);
  const named = ["is a power of 2", "is a Fibonacci number"].map((kind): Candidate => [
    () => `${subject} ${kind}`,
    `n ${kind}`,
  ]);
  return [
    ...[...periodic(subject, lost, sizes), ...named].map(([words, rule]): Candidate => [
      (reading) => `${words(reading)}. That gives ${list}`,
      rule,
    ]),
    [({ words }) => subject + words.slice("n".length), start],
  ];
}

export async function lawOf(engine: Engine, settings: Settings, family: Family): Promise<Law | undefined> {
  const tested = positions(family, family.tested);
  const isLost = await losses(engine, settings, family, tested);
  const [sizes, isOne] = [tested.map(([size]) => size!), family.meanings.length === 1];
  const lost = sizes.filter((_, index) => isLost[index]);
  const [when, subject] = isOfStarts(settings)
    ? ["The first player loses", "the starting heap"]
    : ["A position is lost", `the ${family.meanings[0]}`];
  if (lost.length === 0)
    return {
      text: isOfStarts(settings) ? "The first player can win from every starting heap." : "No position is lost.",
    };
  const ends = await hasEnd(engine, settings, family);
  for (const [words, rule] of isOne ? ofOneHeap(subject, lost, sizes, ends) : OF_HEAPS) {
    const all = await readings(engine, rule, family).catch((error: unknown) => {
      if (error instanceof Refusal) return [];
      throw error;
    });
    const reading = all.find(({ says }) => says.every((said, index) => said === isLost[index]));
    if (!reading) continue;
    const text = words(reading);
    return { text: `${when} exactly when ${text}${text.endsWith("…") ? "" : "."}`, reading };
  }
  if (ends) return { text: `${when} exactly when ${subject} is ${listed(lost, "or")}.` };
  return discovered(engine, settings, family);
}

/** For a pattern that has no usual name. */
async function discovered(engine: Engine, settings: Settings, family: Family): Promise<Law | undefined> {
  const [count, sizes] = [family.meanings.length, `${family.least}..${family.tested}`];
  const domain = count === 1 ? sizes : `multisets(${count}, ${sizes})`;
  const [law] = await engine.eval<string[]>(
    `${definition(settings, family)}[law.text for law in discover(game, ${domain}) if not law.partial]`,
  );
  const statement = law && /^\w+: (?:from heap [12] on, )?(.*?\.) (Fitted on|That is proved)/.exec(law)?.[1];
  return statement
    ? { text: capital(isOfStarts(settings) ? statement.replace("heap", "starting heap") : statement) }
    : undefined;
}

/** Why the law holds, or how play goes on from it. */
export function reasonOf(settings: Settings): string {
  const { misere } = settings;
  if (!isOfStarts(settings)) {
    const other = misere ? "from every other position, unless the game is over," : "from every other position";
    return `To show why, check two things: no move leads from a lost position to another, and ${other} some move leads to a lost one.`;
  }
  const later = "That is about starting heaps only: later in the game, it also matters how many counters may be taken.";
  const strategy =
    "Write the heap as a sum of those numbers and 1, always choosing the largest that fits. You can win if you may take the smallest of them, and that is the move.";
  return misere ? later : `${later} ${strategy}`;
}
