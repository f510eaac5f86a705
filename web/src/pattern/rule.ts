// A pupil's rule: how it was read, and whether it is right.

import { type Child, button, form, html } from "../dom";
import { type Engine, Errand } from "../engine";
import type { Family } from "../games/game";
import type { Reading } from "../protocol";
import type { App } from "../section";
import type { Settings } from "../settings";
import { listed } from "../words";
import { type Numbers, losses, namesOf, positions, reach, readings } from "./family";
import type { Notes } from "./notes";
import { Answer, blame, casesOf, challenge, objection, praise } from "./verdict";

/** A proof takes a while, and does not hold up the other questions. */
const errand = new Errand();

const isAscending = (numbers: Numbers) => numbers.every((number, index) => number >= (numbers[index - 1] ?? 0));

export function ruleCard(app: App, settings: Settings, family: Family, notes: Notes): Child {
  const [names, verdict, caseOf] = [namesOf(family), new Answer(errand), casesOf(app, settings, family)];
  const tested = positions(family, family.tested);
  const wordsOf = ({ words, heaps }: Reading) => words + (heaps < names.length ? ", with only two heaps" : "");

  const judge = async (reading: Reading, engine: Engine, meanwhile: (child: Child) => void): Promise<Child> => {
    const read = html("p", { class: "reading" }, "I read: lost when ", html("b", {}, wordsOf(reading)), ".");
    const covered = tested.filter((_, index) => reading.says[index] !== null);
    const [said, lost] = [
      reading.says.filter((says) => says !== null),
      await losses(engine, settings, family, covered),
    ];
    const cases = covered.map((numbers, index) => caseOf(numbers, said[index]!, lost[index]!));
    const wrong = objection(cases);
    if (wrong) {
      const isRightInOrder = covered.every(
        (numbers, index) => !isAscending(numbers.slice(0, reading.heaps)) || said[index] === lost[index],
      );
      const order = `It holds whenever ${names.slice(0, reading.heaps).join(" ≤ ")}, but the heaps can come in any order.`;
      return [read, wrong, isRightInOrder && html("p", {}, order)];
    }
    const soFar = `Your rule is right for all ${cases.length} positions up to ${family.tested}.`;
    const isForTwo = reading.heaps < names.length;
    meanwhile([read, praise(soFar), html("p", { class: "muted" }, "Looking for a proof for every size…")]);
    const beyond = await reach(engine, settings, family, reading);
    const why = isForTwo ? "That settles two heaps. What about three?" : "Can you say why it always works?";
    if (beyond === "proved")
      return [read, praise(`Your rule is right for every size: the computer has proved it. ${why}`)];
    if (beyond === "all")
      return [read, praise(`Your rule is right for all ${cases.length} positions of this game. ${why}`)];
    if (beyond === "open")
      return [read, praise(soFar), html("p", {}, "The computer found no proof for larger ones. Can you?")];
    const { numbers, isLost } = beyond;
    return [
      read,
      blame(`Not yet: it holds up to ${family.tested}, but not for ever.`),
      challenge(caseOf(numbers, !isLost, isLost)),
    ];
  };

  const choice = (reading: Reading) =>
    button(`Lost when ${wordsOf(reading)}`, () => {
      input.focus({ preventScroll: true });
      void verdict.work((engine, meanwhile) => judge(reading, engine, meanwhile));
    });
  const check = () =>
    verdict.work(async (engine, meanwhile) => {
      const all = await readings(engine, input.value, family);
      if (all.length === 1) return judge(all[0]!, engine, meanwhile);
      const question = `That can be read in ${all.length === 2 ? "two" : all.length} ways. Which do you mean?`;
      return [html("p", {}, question), html("div", { class: "readings" }, all.map(choice))];
    });
  const edit = () => {
    verdict.show();
    notes.set({ rule: input.value });
  };
  const input: HTMLInputElement = html("input", {
    id: "rule",
    value: notes.all.rule,
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: edit,
  });

  const examples =
    names.length === 1
      ? ["n is odd", "a multiple of 5", "n mod 6 is 1 or 3", "3, 13, 23, …"]
      : ["a = b + 1", `${names.join(" + ")} = 9`, "a is odd and b is even"];
  const meanings = listed(names.map((name, index) => `${name} for the ${family.meanings[index]}`));
  return html(
    "section",
    { class: "card" },
    html("h2", {}, "Or write a rule"),
    html(
      "p",
      { class: "muted" },
      `Write ${meanings}. For example: `,
      examples.map((text, index) => [index > 0 && "; ", html("code", {}, text)]),
    ),
    form(
      check,
      { class: "inline" },
      html("label", { for: input.id }, "A position is lost when"),
      input,
      html("button", { class: "primary" }, "Test my rule"),
    ),
    verdict.element,
  );
}
