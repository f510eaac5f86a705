// Find the pattern: a pupil is never misjudged. The grammar itself is tested in crates/wasm/tests/rules.rs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { follow, playOut, press, sees, settled, visit } from "./browser.js";

/** @param {import("./browser.js").Page} page @param {string} rule */
async function submit(page, rule) {
  await page.getByLabel("A position is lost when").fill(rule);
  await page.keyboard.press("Enter");
}

test("wrong marks bring a counterexample that the computer wins", () =>
  visit("tab=pattern", async (page) => {
    assert.equal(await page.locator(".mark.lost").count(), 0);
    for (const mark of ["4", "5", "8"]) await press(page, mark);
    await press(page, "Check my marks");
    await sees(page, "You say that 5 is lost");
    await press(page, "Play this position");
    await settled(page);
    assert.equal(await playOut(page, () => press(page, "Take 1")), "Computer wins.");
    await press(page, "Find the pattern");
    for (const mark of ["5", "12", "16", "20", "24"]) await press(page, mark);
    await press(page, "Check my marks");
    await sees(page, "Every mark is right");
    await page.getByText("Show the table of positions").click();
    await page.locator(".mark.lost").nth(5).waitFor();
  }));

test("rules are read as pupils write them, and proved where they can be", () =>
  visit("", async (page) => {
    const rules = [
      ["flags", "n = 0 mod 4", "n is a multiple of 4.", "right for every size"],
      ["flags", "4, 8, 12, …", "going up by 4 each time", "right for every size"],
      ["flags", "n is even", "n is even", "You say that 2"],
      ["flags", "4, 8, 12, 16, 20 and 24", "20 or 24", "You say that 28 is not lost"],
      ["flags", "n is a multiple of 4 and below 1000", "less than 1000", "You say that 1000 is not lost, but it is"],
      ["flags", "n + 1", "true or false"],
      ["flags", "the blue ones", "could not read"],
      ["flags&takes=1,3,4", "n mod 7 is 0 or 2", "right for every size"],
      [
        "race100",
        "100 - n is a multiple of 11",
        "100 − n is a multiple of 11",
        "right for all 100 positions of this game",
      ],
      ["dr_nim", "1 more than a multiple of 4", "right for every size"],
      ["tripling", "2, 3, 4, 6, 8, 11, 15, 21, …", "4 places back", "right for all 99 positions up to 100"],
      ["nim", "a = b or a is not a power of 2", "with only two heaps", "Not yet"],
      ["nim", "a xor b = c and c >= b", "Not yet"],
      ["nim", "the nim-sum is zero", "a xor b xor c is 0", "right for every size"],
      ["marienbad", "nim-sum = 0", "Not yet"],
    ];
    let shown = "";
    for (const [game = "", rule = "", ...verdicts] of rules) {
      if (game !== shown) await follow(page, `game=${(shown = game)}&tab=pattern`);
      await submit(page, rule);
      for (const verdict of verdicts) await sees(page, verdict, ".verdict");
    }
  }));

test("a rule with two readings is asked about, and a verdict goes when its rule is edited", () =>
  visit("game=nim&tab=pattern", async (page) => {
    await submit(page, "two equal heaps");
    await sees(page, "can be read in two ways");
    assert.equal(await page.locator(".right, .wrong").count(), 0);
    await press(page, "Lost when a is equal to b, with only two heaps");
    await sees(page, "That settles two heaps");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "or b is equal to c" }).click();
    await sees(page, "Not yet");
    await page.keyboard.type("!");
    assert.deepEqual(await page.locator(".verdict").allInnerTexts(), ["", ""]);

    // An answer that comes after the edit is dropped too. The next question is answered after it.
    await page.getByLabel("A position is lost when").evaluate((/** @type {HTMLInputElement} */ input) => {
      input.value = "a = 1";
      input.form?.requestSubmit();
      input.dispatchEvent(new Event("input"));
    });
    await press(page, "Check my marks");
    await sees(page, "Not yet");
    assert.equal(await page.locator(".verdict").last().innerText(), "");
  }));

test("a game without a family has pictures to mark", () =>
  visit("game=cram&rows=3&columns=4&tab=pattern", async (page) => {
    await press(page, "Check my marks");
    await press(page, "Play this position");
    await sees(page, "is not lost", ".notice");
    await press(page, "Hint: can I win?");
    await sees(page, "You cannot win");
  }));
