// The computer, hints and the review, in games that are too large to solve.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickSomeMove, playOut, played, press, sees, visit } from "./browser.js";

test("in Hex 9 the computer and the hints answer, and say that they are not sure", () =>
  visit("game=hex&size=9&starts=opponent", async (page) => {
    await sees(page, "The computer is not sure.", ".status");
    assert.equal(await played(page), 1);
    for (const words of ["not sure who wins", "but would look", "but would play"]) {
      await page.getByRole("button", { name: /hint/i }).click();
      await sees(page, words);
    }
  }));

test("the computer answers in Domineering 8 by 8", () =>
  visit("game=domineering&rows=8&columns=8&opponent=strong", async (page) => {
    await clickSomeMove(page);
    await sees(page, "Computer", ".history");
    assert.equal(await played(page), 2);
  }));

test("a game that is too large to solve is reviewed as far back as it can be", () =>
  visit("game=domineering&rows=8&columns=8&last=loses&opponent=human", async (page) => {
    await playOut(page, () => clickSomeMove(page));
    await press(page, "Review the game");
    await sees(page, /The computer is not sure of moves 1 to \d+/);
  }));

test("in a small game the computer has no doubt", () =>
  visit("game=nim&heaps=3,4,5&starts=opponent", async (page) => {
    await sees(page, "heap 1: take 2", ".history");
    assert.equal(await page.locator(".status").innerText(), "Your move.");
  }));
