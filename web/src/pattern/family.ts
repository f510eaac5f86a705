// Questions to the engine about the positions of a family.

import { type Engine, Refusal } from "../engine";
import type { Family } from "../games/game";
import type { Reading } from "../protocol";
import { type Settings, programOf, withValues } from "../settings";
import { range } from "../words";

export type Numbers = number[];

export const namesOf = ({ meanings }: Family) =>
  meanings.length === 1 ? ["n"] : ["a", "b", "c"].slice(0, meanings.length);

/** An empty third heap is left out. */
export const describe = (numbers: (number | string)[]) =>
  numbers.length === 1
    ? String(numbers[0])
    : `(${numbers.filter((number, index) => index < 2 || Number(number) > 0).join(", ")})`;

/** Every position up to a size, the smallest first. That with nothing in it is left out. */
export function positions(family: Family, most: number): Numbers[] {
  const total = (numbers: Numbers) => numbers.reduce((sum, number) => sum + number, 0);
  const longer = (lists: Numbers[]) =>
    lists.flatMap((list) => range(family.least, most).map((next) => [...list, next]));
  const all = family.meanings.reduce(longer, [[]]).sort((a, b) => total(a) - total(b));
  return all.filter((numbers) => numbers.length === 1 || total(numbers) > 0);
}

/** Defines `game` as a function of the family's numbers. */
export function definition(settings: Settings, family: Family): string {
  const names = namesOf(family);
  const position = programOf(withValues(settings, family.settings(names)));
  return `game(${names.join()}) = ${settings.misere ? `misere(${position})` : position}\n`;
}

export function losses(engine: Engine, settings: Settings, family: Family, cases: Numbers[]): Promise<boolean[]> {
  const [names, elements] = [namesOf(family).join(), family.meanings.length === 1 ? cases.flat() : cases];
  return engine.eval(
    `${definition(settings, family)}[outcome(game(${names})) == P for ${names} in ${JSON.stringify(elements)}]`,
  );
}

/** The ways to read a rule, each with what it says of the positions that are tested. */
export const readings = (engine: Engine, text: string, family: Family) =>
  engine.ask<Reading[]>({ op: "rule", text, meanings: family.meanings, positions: positions(family, family.tested) });

/** Whether the game is over just beyond the tested positions, as a race is, so that there are no others. */
export const hasEnd = async (engine: Engine, settings: Settings, family: Family) =>
  family.meanings.length === 1 &&
  engine.eval<boolean>(`${definition(settings, family)}options(game(${family.tested + 1})) == []`);

/** How far a rule holds that passed the tests. The numbers of a counterexample may be of any size. */
type Reach = "all" | "proved" | "open" | { numbers: string[]; isLost: boolean };

export async function reach(engine: Engine, settings: Settings, family: Family, reading: Reading): Promise<Reach> {
  if (await hasEnd(engine, settings, family)) return "all";
  const all = namesOf(family);
  const names = all.slice(0, reading.heaps);
  // A proof is about all numbers from 0, and a rule need not speak of the position with nothing in it.
  const numbers = all.map((name) => (names.includes(name) ? `${name} + ${family.least}` : "0")).join();
  const [of, isEmpty] = [`(${names.join()})`, all.length > 1 ? `${names.join(" + ")} == 0` : "false"];
  const program = `${definition(settings, family)}${reading.program}
    empty_is_lost = outcome(game(${all.map(() => family.least).join()})) == P
    proof = prove(${of} -> game(${numbers}), ${names.length}, ${of} -> if ${isEmpty} then empty_is_lost else rule(${numbers}))
    refutation = ${of} -> [[text(size) for size in [${numbers}]], not rule(${numbers})]
    [proof.status] + (if proof.status == "refuted" then refutation(proof.counterexample) else [])`;
  try {
    const [status, numbers, isLost] = await engine.eval<["proved" | "open" | "refuted", string[], boolean]>(program);
    return status === "refuted" ? { numbers, isLost } : status;
  } catch (error) {
    // A proof that takes too long, or cannot be begun, says nothing against the rule.
    if (error instanceof Refusal) return "open";
    throw error;
  }
}
