// Whole games, by clicks, by touch and by keys.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  IN_ONE_BROWSER,
  PHONE,
  address,
  clickSomeMove,
  follow,
  playOut,
  played,
  press,
  saved,
  sees,
  visit,
} from "./browser.js";

/** @param {import("./browser.js").Page} page */
const flagsLeft = async (page) => Number(/(\d+) \w+ left/.exec(await page.locator(".recent-move").innerText())?.[1]);

test("the page opens on 21 flags, which clicks can win", () =>
  visit("", async (page) => {
    const take = async () => page.getByRole("button", { name: `: take ${(await flagsLeft(page)) % 4}` }).click();
    assert.equal(await playOut(page, take), "You win!");
    assert.equal(await played(page), 11);
  }));

test("Nim can be won by the keyboard alone", () =>
  visit("game=nim&heaps=3,4,5", async (page) => {
    const focused = () => page.evaluate(() => document.activeElement?.getAttribute("aria-label") ?? "");
    while (!(await focused()).startsWith("heap")) await page.keyboard.press("Tab");
    const result = await playOut(page, async () => {
      const heaps = (await page.locator(".board .size").allTextContents()).map(Number);
      const sum = heaps.reduce((sum, heap) => sum ^ heap);
      const heap = heaps.findIndex((size) => (size ^ sum) < size);
      const wanted = `heap ${heap + 1}, counter ${((heaps[heap] ?? 0) ^ sum) + 1}:`;
      while (!(await focused()).startsWith(wanted)) await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Enter");
    });
    assert.equal(result, "You win!");
  }));

test("Domineering is played by touch, two taps to a domino", () =>
  visit(
    "game=domineering&rows=3&columns=3",
    async (page) => {
      await page.getByRole("button", { name: "b1 empty" }).tap();
      await page.getByRole("button", { name: "b2 empty" }).tap();
      await sees(page, "Computer", ".history");
      assert.equal(await playOut(page, () => clickSomeMove(page)), "You win!");
    },
    PHONE,
  ));

test("every game of the gallery is drawn, fits a phone and takes a move by clicks", IN_ONE_BROWSER, () =>
  visit(
    "tab=games",
    async (page) => {
      const games = await page.locator("[data-game]").evaluateAll((cards) => cards.map((card) => card.dataset.game));
      assert.deepEqual(games.slice(0, 3), ["flags", "nim", "marienbad"]);
      assert(games.length > 40 && games.includes("euclid"));
      for (const game of games) {
        await follow(page, `game=${game}&opponent=human`);
        assert.deepEqual(await page.locator(".stage > .fault").allTextContents(), [""], game);
        await clickSomeMove(page);
        await page.locator(".history li").waitFor();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, game);
      }
    },
    PHONE,
  ),
);

test("hints come one at a time, and the review marks the losing move", () =>
  visit("game=flags&size=6", async (page) => {
    assert.equal(await page.locator(".hint").count(), 0);
    await press(page, "Hint: can I win?");
    await press(page, "Hint: where to look");
    await press(page, "Hint: the move");
    await sees(page, "A good move is “take 2”");
    assert.equal(await page.locator(".board .hinted").count(), 1);
    await page.getByLabel("Type a move").fill("5");
    await page.keyboard.press("Enter");
    await sees(page, '"5" is not a move here');
    assert.equal(await playOut(page, () => press(page, "Take 1")), "Computer wins.");
    await press(page, "Review the game");
    assert.match(await page.locator(".decisive").innerText(), /^1\.[^]*lost here[^]*take 2/);
    await press(page, "Go back to that move");
    await sees(page, "6 flags left");
    await press(page, "Redo");
    await sees(page, "4 flags left");
    await press(page, "Undo");
    await sees(page, "6 flags left");
  }));

test("the pupil changes the size, the rule and who starts", () =>
  visit("", async (page) => {
    await page.getByLabel("Flags", { exact: true }).fill("10");
    await page.getByRole("checkbox", { name: "2" }).uncheck();
    await page.getByRole("checkbox", { name: "4" }).check();
    await page.getByRole("radio", { name: "loses" }).check();
    await sees(page, "take 1, 3 or 4 flags. Whoever takes the last flag loses.");
    await page.getByRole("radio", { name: "Opponent" }).check();
    await sees(page, "Computer", ".history");
    assert(
      (await address(page)).endsWith("#game=flags&size=10&takes=1,3,4&last=loses&opponent=perfect&starts=opponent"),
    );
  }));

test("Dr. Nim shows its flip-flops, and loses after its equalizer", () =>
  visit("game=dr_nim&starts=opponent&equalizer=on", async (page) => {
    await sees(page, "sent astray by the equalizer");
    await page.getByRole("img", { name: "A off, B off, C on. Equalizer off" }).waitFor();
    assert.equal(await playOut(page, async () => press(page, `Take ${((await flagsLeft(page)) - 1) % 4}`)), "You win!");
  }));

test("a game is saved and opened, and so is a record of the command", () =>
  visit("game=kayles&opponent=human", async (page) => {
    await clickSomeMove(page);
    await page.locator(".history li").waitFor();
    const record = await saved(page, "Save the game");
    /** @param {Buffer} buffer */
    const open = (buffer) => page.locator("[type=file]").setInputFiles({ name: "game.json", mimeType: "", buffer });
    await open(await readFile(new URL("../../crates/bouton/tests/fixtures/marienbad.v1.play.json", import.meta.url)));
    await sees(page, "Computer wins.");
    await open(Buffer.from("take 1"));
    await sees(page, "not the record of a game");
    await open(record);
    await sees(page, "Kayles", "h1");
    await sees(page, "Player 2 to move.");
  }));

test("an opponent that thinks too long can be stopped, and the game is still there", () =>
  visit("", async (page) => {
    // Only a record can bring the perfect opponent, which has no limit on its time.
    const record = { format: "bouton play", version: 1, game: "hex(9)", first: "human", second: "perfect", moves: [] };
    const buffer = Buffer.from(JSON.stringify(record));
    await page.locator("[type=file]").setInputFiles({ name: "game.json", mimeType: "", buffer });
    await sees(page, "Your move (Left)");
    await clickSomeMove(page);
    await press(page, "Stop");
    await sees(page, "Stopped.");
    await press(page, "Undo");
    await sees(page, "Your move");
    assert.equal(await page.locator(".history .undone").count(), 1);
  }));
