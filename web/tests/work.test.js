// Nothing that somebody has done is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADDRESS, PHONE, address, played, press, reload, sees, settled, visit } from "./browser.js";
// The browser's storage, as version 1 left it.
import STORED from "./fixtures/work.v1.json" with { type: "json" };

/** @typedef {import("./browser.js").Page} Page */

/** @param {Page} page */
const back = (page) => page.evaluate(() => history.back());

/** Another window of the same browser. @param {Page} page @param {string} link */
async function another(page, link) {
  const other = await page.context().newPage();
  await other.goto(`${ADDRESS}#${link}`);
  await settled(other);
  return other;
}

test("a reload keeps the game with its picture and its undone moves, the marks, the rule and the theme", () =>
  visit("game=kayles&opponent=human", async (page) => {
    const places = () => page.locator(".board .live").evaluateAll((spots) => spots.map((spot) => spot.dataset.name));
    // Taking the last pin but one is the same move as taking the second, and looks different.
    await page.locator(".board .live").nth(9).click();
    await page.locator(".choices .primary").click();
    await sees(page, "Player 2 to move.");
    const standing = await places();
    await page.locator(".board .live").first().click();
    await page.locator(".choices .primary").click();
    await sees(page, "Player 1 to move.");
    await press(page, "Undo");
    await sees(page, "Player 2 to move.");
    await press(page, "Dark colours");
    await press(page, "Find the pattern");
    await press(page, "1 and 4");
    await page.getByLabel("A position is lost when").fill("a = ");

    await reload(page);
    assert.equal(await page.locator(".mark[aria-pressed=true]").count(), 2);
    assert.equal(await page.getByLabel("A position is lost when").inputValue(), "a = ");
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    await back(page);
    await sees(page, "Player 2 to move.");
    assert.deepEqual(await places(), standing);
    await press(page, "Redo");
    await sees(page, "Player 1 to move.");
    assert.equal(await played(page), 2);
  }));

test("a game outlasts a new opponent, its own card and an Enter too many, and comes back when it was replaced", () =>
  visit("game=flags&size=17&opponent=human", async (page) => {
    await press(page, "Take 2");
    await sees(page, "15 flags left");
    await page.locator("#set-opponent").selectOption("perfect");
    await sees(page, "12 flags left");
    await press(page, "Games");
    await page.locator("[data-game=flags]").click();
    await sees(page, "12 flags left");

    for (const [name, times] of Object.entries({ Hint: 4, Undo: 1 })) {
      await page.getByRole("button", { name }).focus();
      for (let time = 0; time < times + 2; time++) await page.keyboard.press("Enter", { delay: 150 });
      assert.equal(await page.locator(".history li").count(), 2, name);
    }
    await press(page, "Redo");
    await sees(page, "12 flags left");

    await press(page, "New game");
    await sees(page, "17 flags left");
    await press(page, "New game");
    await press(page, "Back to 17 flags");
    await sees(page, "12 flags left");
    await page.getByRole("radio", { name: "loses" }).check();
    await sees(page, "17 flags left");
    await back(page);
    await sees(page, "12 flags left");
    await press(page, "Games");
    await press(page, "The race to 30");
    await press(page, "Add 2");
    await page.getByText("Earlier games").click();
    await page.getByRole("button", { name: /^17 flags, after 2 moves/ }).click();
    await sees(page, "12 flags left");
  }));

test("the teacher's game comes back after a counterexample", () =>
  visit("game=flags&size=17&opponent=random&hints=off&tab=pattern", async (page) => {
    await press(page, "5");
    for (const leave of ["Back to the pattern", "Back to 17 flags"]) {
      await press(page, "Check my marks");
      await press(page, "Play this position");
      await sees(page, "4 flags left");
      await reload(page);
      await press(page, leave);
      await sees(page, "17 flags", "h1");
      assert.match(await address(page), /size=17.*opponent=random.*hints=off/);
      await press(page, "Find the pattern");
    }
  }));

test("a double tap plays one move", () =>
  visit(
    "opponent=human",
    async (page) => {
      const take = page.getByRole("button", { name: "Take 2", exact: true });
      // The second tap comes when the first has been answered. The events bear the time, however slow this machine is.
      await take.evaluate(async (button) => {
        const { x, y } = button.getBoundingClientRect();
        const tap = () => new MouseEvent("click", { bubbles: true, detail: 1, clientX: x + 9, clientY: y + 9 });
        const [first, second] = [tap(), tap()];
        button.dispatchEvent(first);
        while (button.isConnected) await new Promise((resolve) => setTimeout(resolve, 10));
        document.querySelector(".choices button:nth-child(2)")?.dispatchEvent(second);
        await new Promise((resolve) => setTimeout(resolve, 300));
      });
      await take.tap();
      await sees(page, "Player 1 to move.");
      await page.getByRole("button", { name: "Take 1", exact: true }).tap();
      await sees(page, "16 flags left");
      assert.equal(await played(page), 3);
    },
    PHONE,
  ));

test("two windows keep a game each, and all can be erased", () =>
  visit("opponent=human", async (page) => {
    await press(page, "Take 1");
    await sees(page, "20 flags left");
    const other = await another(page, "opponent=human");
    await press(other, "Take 2");
    await sees(other, "18 flags left");
    await page.bringToFront();
    await press(page, "Take 3");
    await sees(page, "17 flags left");
    await reload(other);
    await sees(other, "18 flags left");
    await other.close();
    await reload(page);
    await sees(page, "17 flags left");
    await press(page, "Erase it…");
    await press(page, "Erase everything");
    await sees(page, "21 flags left");
  }));

test("work of version 1 opens, damaged work does no harm, and a full store is told of", () =>
  visit("tab=lab", async (page) => {
    await page.evaluate((stored) => {
      for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
      localStorage.setItem("bouton.v1.game.3", '{"time": 5, "isOwn": true, "link": 7, "ways": "none"}');
      localStorage.setItem("bouton.v1.program.4", "{");
    }, STORED);
    const other = await another(page, "");
    await sees(other, "11 flags left");
    await other.getByText("Earlier games").click();
    await sees(other, "21 flags", ".earlier");
    await press(other, "Find the pattern");
    assert.deepEqual(await other.locator(".mark[aria-pressed=true]").allInnerTexts(), ["4", "8"]);
    await press(other, "Laboratory");
    await sees(other, "kayles", ".cm-content");
    await other.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await press(other, "Light colours");
    await sees(other, "will not keep your work", "footer");
    assert.equal(await other.locator("html").getAttribute("data-theme"), "light");
  }));
