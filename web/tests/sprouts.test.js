// Sprouts and Brussels Sprouts, judged by the curves that are on the page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONE, follow, playOut, played, press, sees, visit } from "./browser.js";

/** @typedef {import("./browser.js").Page} Page */
/** @typedef {{x: number, y: number}} Point */

/** Points along each path. @param {Page} page */
const traces = (page, selector = ".board .ink") =>
  page.locator(selector).evaluateAll((paths) =>
    /** @type {SVGPathElement[]} */ (paths).map((path) =>
      Array.from({ length: 41 }, (_, step) => {
        const { x, y } = path.getPointAtLength((path.getTotalLength() * step) / 40);
        return { x, y };
      }),
    ),
  );

/** @param {Point} a @param {Point} b @param {Point} c */
const turn = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
/** @param {Point[]} trace */
const steps = (trace) => trace.slice(1).map((to, at) => ({ from: trace[at] ?? to, to }));

/** @param {ReturnType<typeof steps>} some @param {ReturnType<typeof steps>} others */
const crossings = (some, others) =>
  some.flatMap((a) =>
    others.filter(
      (b) =>
        turn(a.from, a.to, b.from) * turn(a.from, a.to, b.to) < 0 &&
        turn(b.from, b.to, a.from) * turn(b.from, b.to, a.to) < 0,
    ),
  ).length;

/** Strokes share their ends, so those are left out. @param {Page} page */
async function assertNoCrossing(page) {
  const all = (await traces(page)).flatMap((trace) => steps([...trace.slice(1, -1)]));
  assert.equal(crossings(all, all), 0);
}

/** @param {Page} page @param {number} number */
const spot = (page, number) => page.locator(`.board [data-name^="spot ${number} "]`);

/** @param {Page} page @param {number} number @returns {Promise<Point>} */
async function placeOf(page, number) {
  const [x = NaN, y = NaN] = (await spot(page, number).getAttribute("transform"))?.match(/[\d.]+/g)?.map(Number) ?? [];
  return { x, y };
}

let seed = 1967;
const below = (/** @type {number} */ bound) => (seed = (seed * 48271) % 2147483647) % bound;

/** Any two ends, anything to go around, and any of the ways. @param {Page} page */
async function drawAtRandom(page) {
  const next = page.locator(".board .next");
  const pick = async () => next.nth(below(await next.count())).dispatchEvent("click");
  await pick();
  await pick();
  if (!(await page.locator(".board.choosing").count())) return;
  while (below(2) && (await next.count())) await pick();
  if (below(2) && (await page.getByRole("button", { name: "Another way" }).count())) await press(page, "Another way");
  await press(page, "Draw it");
}

test("whole games are drawn with curves that never cross", () =>
  visit("", async (page) => {
    for (const size of [2, 3, 5]) {
      await follow(page, `game=sprouts&size=${size}&opponent=human`);
      await playOut(page, () => assertNoCrossing(page).then(() => drawAtRandom(page)));
      await assertNoCrossing(page);
      const lines = await played(page);
      assert(2 * size <= lines && lines < 3 * size);
      assert.equal((await traces(page)).length, 2 * lines);
      const numbers = await page.locator(".board .number").allTextContents();
      assert.deepEqual(
        numbers.map(Number),
        Array.from({ length: size + lines }, (_, at) => at + 1),
      );
    }
  }));

test("Brussels Sprouts keeps its eight free arms, and ends after eight lines", () =>
  visit("game=brussels_sprouts&size=2&opponent=human", async (page) => {
    await playOut(page, async () => {
      await assertNoCrossing(page);
      assert.equal(await page.locator(".board .arm").count(), 8);
      await drawAtRandom(page);
    });
    await assertNoCrossing(page);
    assert.equal(await played(page), 8);
  }));

test("a loop goes around just the spots that are tapped, which stay near their places", () =>
  visit(
    "game=sprouts&size=5&opponent=human",
    async (page) => {
      const numbers = [1, 2, 3, 4, 5];
      const before = await Promise.all(numbers.map((number) => placeOf(page, number)));
      for (const number of [4, 4, 2, 1, 5, 1]) await spot(page, number).tap();
      await press(page, "Draw it");
      await sees(page, "loop from 4 around 2, 5", ".history");
      const loop = (await traces(page)).flatMap(steps);
      const after = await Promise.all(numbers.map((number) => placeOf(page, number)));
      const isInside = (/** @type {Point} */ from) => crossings([{ from, to: { x: -7, y: -999 } }], loop) % 2 === 1;
      assert.deepEqual(after.toSpliced(3, 1).map(isInside), [false, true, false, true]);
      after.forEach(({ x, y }, at) => assert(Math.hypot(x - (before[at]?.x ?? 0), y - (before[at]?.y ?? 0)) < 60));

      await page.getByLabel("Type a move").fill("join 1 and 2");
      await page.keyboard.press("Enter");
      await sees(page, "would have to cross another");
      await page.getByLabel("Type a move").fill("3-1");
      await page.keyboard.press("Enter");
      await sees(page, "join 3 to 1", ".history");
    },
    PHONE,
  ));

test("a hint shows its line, and following the hints beats the computer", () =>
  visit("game=sprouts&size=3&opponent=perfect", async (page) => {
    const result = await playOut(page, async () => {
      for (const step of ["can I win?", "where to look", "the move"]) await press(page, `Hint: ${step}`);
      await page.locator(".board .pencil[d]").waitFor({ state: "attached" });
      const ends = await page.locator(".board .hinted").all();
      for (const end of [ends[0], ends.at(-1)]) await end?.click();
      if (await page.locator(".board.choosing").count()) await press(page, "Draw it");
    });
    assert.equal(result, "You win!");
  }));

test("a record with the old numbers opens with its curves", () =>
  visit("", async (page) => {
    const records = await readFile(
      new URL("../../crates/bouton/tests/fixtures/sprouts.v1.play.jsonl", import.meta.url),
    );
    const buffer = Buffer.from(String(records).split("\n")[1] ?? "");
    await page.locator(".play [type=file]").setInputFiles({ name: "game.json", mimeType: "", buffer });
    await sees(page, "Player 1 wins.");
    assert.equal((await traces(page)).length, 14);
    await assertNoCrossing(page);
  }));
