// Each game has its own pieces and its own fields, and can be played with a finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IN_ONE_BROWSER, PHONE, clickSomeMove, follow, playOut, played, press, sees, visit } from "./browser.js";

/** @typedef {import("./browser.js").Page} Page */

/** @param {Page} page @param {string} name */
const place = (page, name) => page.locator(`.board [data-name^="${name}"]`);

/** @param {Page} page @param {string} selector */
const names = (page, selector = "") =>
  page.locator(`.board [data-name]${selector}`).evaluateAll((all) => all.map((each) => each.dataset.name));

/** Clicks the places of one move. @param {Page} page @param {string[]} places */
async function move(page, ...places) {
  const before = await played(page);
  for (const name of places) await place(page, name).click();
  await page.locator(".history li").nth(before).waitFor();
}

/** The least width or height of what can be clicked on the board. @param {Page} page */
const smallestTarget = (page) =>
  page.locator(".board .live").evaluateAll((all) => {
    const boxes = all.map((each) => each.getBoundingClientRect());
    return Math.min(...boxes.flatMap(({ width, height }) => [width, height]));
  });

/** Whether the middle of it is on the screen, and in no part that is scrolled away. @param {Page} page @param {string} selector */
const isInView = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return document.elementsFromPoint(x + width / 2, y + Math.min(height / 2, 20)).some((hit) => element.contains(hit));
  });

test("every game is resized by fields, keeps its words, and has targets for a finger at any size", IN_ONE_BROWSER, () =>
  visit(
    "tab=games",
    async (page) => {
      const games = await page.locator("[data-game]").evaluateAll((cards) => cards.map((card) => card.dataset.game));
      for (const game of games.filter((game) => game !== "own")) {
        await follow(page, `game=${game}&opponent=human`);
        assert.equal(await page.locator(".setup textarea").count(), 0, game);
        const words = async () => (await page.locator(".stage .rules").innerText()).split(" ").slice(0, 2).join(" ");
        const before = await words();
        // A race cannot start at its goal.
        const largest = await page
          .locator(".setup [type=number]:not(#set-from)")
          .evaluateAll((fields) => fields.map((field) => `&${field.id.slice(4)}=${field.getAttribute("max")}`));
        for (const size of new Set(["", largest.join("")])) {
          if (size) await follow(page, `game=${game}&opponent=human${size}`);
          assert.deepEqual(
            await page.locator(".stage > :is(.fault, .notice):not(:empty)").allTextContents(),
            [],
            game + size,
          );
          assert.equal(await page.locator(".board .notation").count(), 0, game + size);
          assert.equal(await words(), before, game + size);
          assert((await smallestTarget(page)) >= 32, game + size);
          assert.equal(
            await page.evaluate(() => document.documentElement.scrollWidth),
            PHONE.viewport.width,
            game + size,
          );
        }
      }
    },
    PHONE,
  ),
);

test("a position can still be written, by hand or in a link", () =>
  visit("game=amazons&rows=2&columns=3&opponent=human", async (page) => {
    await press(page, "Write a position");
    assert.equal(await page.getByLabel("Position", { exact: true }).inputValue(), 'amazons("x..|..o")');
    await sees(page, "like a chess queen");
    await press(page, "Back to the sizes");
    await page.getByLabel("Rows", { exact: true }).waitFor();
    await follow(page, "game=toads_and_frogs&board=tf.f&opponent=human");
    assert.deepEqual(await names(page), ["1 Left’s toad", "2 Right’s frog", "3 empty", "4 Right’s frog"]);
    const fills = await page
      .locator(".board .piece path")
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).fill));
    assert(fills[0] !== fills[1] && fills[1] === fills[2]);
    await follow(page, "game=moore&program=moore(3)(1,2)&opponent=human");
    await sees(page, "1 to k heaps");
  }));

test("Treblecross is a strip of crosses", () =>
  visit("game=treblecross&size=9&opponent=human", async (page) => {
    await move(page, "square 7 ");
    await move(page, "square 1 ");
    assert.deepEqual(await names(page, ":has(.treble)"), ["square 1 crossed", "square 7 crossed"]);
    assert.deepEqual(await names(page, ".live"), ["square 4 safe"]);
    await page.getByLabel("Type a move").fill("cross square 4");
    await page.keyboard.press("Enter");
    await sees(page, "Player 1 wins.");
    await sees(page, "cross square 7", ".history");
    // After a cross on 3, those on 7 and on 8 leave nothing, and that on 6 leaves the last square.
    await follow(page, "game=treblecross&size=9&opponent=human&last=wins");
    for (const square of [3, 6, 9]) await move(page, `square ${square} `);
    await press(page, "Review the game");
    await sees(page, /with “cross square 6”. “cross square [78]” would have won/);
  }));

test("in Dawson’s chess a pawn is pushed, and its neighbours are traded off", () =>
  visit("game=dawson&size=7&opponent=human", async (page) => {
    assert.equal(await page.locator(".board :is(.ebony, .ivory)").count(), 14);
    await move(page, "file 4 ");
    await move(page, "file 7 ");
    const files = ["two pawns", "two pawns", "empty", "blocked", "empty", "empty", "blocked"];
    assert.deepEqual(
      await names(page),
      files.map((state, at) => `file ${at + 1} ${state}`),
    );
  }));

test("dominoes fall where they stand, and Kayles has pins in any sum", () =>
  visit("game=toppling_dominoes&program=toppling_dominoes(%22rlre%22)&opponent=human", async (page) => {
    const last = await place(page, "4 domino").boundingBox();
    await place(page, "2 Left’s domino").click();
    await press(page, "2 to the left");
    await place(page, "1 Right’s domino").waitFor();
    await page.locator(".history li").waitFor();
    assert.equal(await place(page, "fallen left").count(), 2);
    assert.equal((await place(page, "2 domino").boundingBox())?.x, last?.x);
    await follow(page, "game=own&program=nim(2)%2Bdawsons_kayles(4)&opponent=human");
    assert.deepEqual(await names(page), ["counter 1", "counter 2", "pin 1", "pin 2", "pin 3", "pin 4"]);
  }));

test("Poker Nim shows both reserves", () =>
  visit("game=poker_nim&heaps=1,2&lefts=3&rights=2&opponent=human", async (page) => {
    await move(page, "heap 1, counter 3");
    assert.deepEqual(await page.locator(".reserves li").allTextContents(), ["Left’s reserve: 1", "Right’s reserve: 2"]);
    assert.equal(await page.locator(".reserves i").count(), 3);
  }));

test("Hex shows the chain that wins, and only that", () =>
  visit("game=hex&size=3&opponent=human", async (page) => {
    for (const cell of ["b1", "a1", "c1", "b2", "a2", "c2"]) await move(page, cell);
    assert.equal(await page.locator(".board .chain").count(), 0);
    await move(page, "a3");
    await page.getByRole("group", { name: "The winning chain is a3, a2, b1" }).waitFor();
    assert.equal(await page.locator(".board .linked").count(), 3);
  }));

test("a cake is cut along its lines, and sheep slide on their field", () =>
  visit("game=cutcake&rows=2&columns=3&opponent=human", async (page) => {
    await move(page, "the line after column 1");
    await sees(page, "leave 2×1 and 2×2", ".history");
    await follow(page, "game=battle_sheep&rows=2&columns=3&sheep=3&opponent=human");
    for (const cell of ["a1", "c1"]) await place(page, cell).click();
    await press(page, "2 sheep from a1 to c1");
    await place(page, "c1 Left’s 2 sheep").waitFor();
  }));

test("a grid is drawn as a grid", () =>
  visit("game=node_kayles&rows=4&columns=5", async (page) => {
    const boxes = await Promise.all((await place(page, "vertex").all()).map((vertex) => vertex.boundingBox()));
    const [xs, ys] = [boxes.map((box) => Math.round(box?.x ?? 0)), boxes.map((box) => Math.round(box?.y ?? 0))];
    assert.deepEqual([new Set(xs).size, new Set(ys).size], [5, 4]);
  }));

test("a Go board has its stones on named points, and a click plays one", () =>
  visit("game=own&program=go(%22bbbbbbbbbb|bbbbbbbo.w|bbbbbbbbbb%22)&opponent=human", async (page) => {
    await place(page, "J2 empty").waitFor();
    const points = await names(page);
    assert.deepEqual(
      [points[0], points[17], points[19]],
      ["A3 safe black stone", "H2 white stone", "K2 safe white stone"],
    );
    await move(page, "J2 empty");
    assert.deepEqual((await names(page)).slice(17, 19), ["H2 empty", "J2 safe black stone"]);
  }));

test("each hint is in view together with what it marks, on a board that has to slide", () =>
  visit(
    `game=own&program=domineering(%22${"%23".repeat(13)}.|${"%23".repeat(13)}.%22)&opponent=human`,
    async (page) => {
      for (const [count, step] of ["can I win?", "where to look", "the move"].entries()) {
        await press(page, `Hint: ${step}`);
        await page.locator(".hint").nth(count).waitFor();
        assert(await isInView(page, ".hint >> nth=-1"), step);
      }
      assert(await isInView(page, ".board .hinted >> nth=0"));
      await press(page, "Slide the board, or show all of it");
      assert((await isInView(page, '[data-name^="a1"]')) && (await isInView(page, '[data-name^="n1"]')));
    },
    { ...PHONE, viewport: { width: 360, height: 600 } },
  ));

test("a review is in view together with the move that it marks", () =>
  visit(
    "game=flags&size=30&opponent=perfect",
    async (page) => {
      await playOut(page, () => clickSomeMove(page));
      await press(page, "Review the game");
      await page.locator(".decisive").waitFor();
      assert((await isInView(page, ".hint")) && (await isInView(page, ".decisive")));
    },
    PHONE,
  ));
