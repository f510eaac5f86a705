// The laboratory: whatever a program does, the page goes on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, clickSomeMove, press, reload, saved, sees, settled, visit } from "./browser.js";

/** @typedef {import("./browser.js").Page} Page */

/** @param {Page} page */
const written = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

/** @param {Page} page @param {string} program */
async function write(page, program) {
  await page.getByLabel("Program").click();
  await page.keyboard.press("ControlOrMeta+a");
  // An editor takes a long text as people give it one.
  await page.getByLabel("Program").evaluate((editor, program) => {
    const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true });
    paste.clipboardData?.setData("text/plain", program);
    editor.dispatchEvent(paste);
  }, program);
}

/** @param {Page} page @param {string} program */
async function run(page, program) {
  await write(page, program);
  await press(page, "Run");
}

test("every example runs and fits a phone, some draw, and one proves a law", () =>
  visit(
    "tab=lab",
    async (page) => {
      let [pictures, theorems] = [0, 0];
      for (const example of await page.getByRole("group", { name: "Examples" }).getByRole("button").all()) {
        await example.click();
        await sees(page, "Done.");
        pictures += await page.locator(".results img").count();
        theorems += await page.locator(".results .card:has(img)", { hasText: /Theorem.*automaton/s }).count();
        const overflows = (/** @type {Element[]} */ all) => all.some((each) => each.scrollWidth > each.clientWidth);
        assert(
          !(await page.locator("html, .results pre:not(.columns)").evaluateAll(overflows)),
          await example.innerText(),
        );
      }
      assert(pictures >= 7 && theorems === 1);
    },
    PHONE,
  ));

test("the editor colours, completes, and marks a mistake where it stands", () =>
  visit("tab=lab", async (page) => {
    await write(page, "# why\nheaps = if true then 3 else 4\n");
    assert.deepEqual(await page.locator(".tok-keyword").allInnerTexts(), ["if", "true", "then", "else"]);
    await page.keyboard.type("wyth");
    await page.getByRole("option", { name: /^wythoff/ }).click();
    await page.keyboard.type("(1, hea");
    await page.getByRole("option", { name: "heaps", exact: true }).click();
    assert.match(await written(page), /\nwythoff\(1, heaps\)$/);
    await write(page, "'é' + then\n1");
    await sees(page, /^then$/, ".cm-lintRange-error");
    await run(page, "'é'\n1 + nimm(3)");
    await sees(page, /^nimm$/, ".cm-lintRange-error");
    await sees(page, "Line 2: Unknown name", ".editor");
    await run(page, "1 + 3");
    await sees(page, "Done.");
    assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
  }));

test("a position is played, whether it is a value or lies in one", () =>
  visit("tab=lab", async (page) => {
    await press(page, "Invent a board game");
    await press(page, "Play this position");
    await settled(page);
    await clickSomeMove(page);
    await sees(page, "Computer", ".history");
    await press(page, "Laboratory");
    await run(page, "k = 4\nwinning_moves(nim(3, k, 5))\nk = 9");
    await press(page, "Play nim(1, 4, 5)");
    await press(page, "Hint: can I win?");
    await sees(page, "You cannot win");
  }));

test("a program outlasts a reload, an example and a link, and can be saved, opened and sent", () =>
  visit("tab=lab", async (page) => {
    const mine = "# é & 100%\ngrundy(kayles(11)) + 1";
    await write(page, mine);
    await reload(page);
    assert.equal(await written(page), mine);
    await press(page, "A game graph");
    await press(page, "Help");
    await press(page, "Back to your program");
    assert.equal(await written(page), mine);
    await page.evaluate(() => history.back());
    await sees(page, "help", ".cm-content");
    await page.getByText("Earlier programs").click();
    await page.getByRole("button", { name: "# é & 100%" }).click();

    assert.equal(String(await saved(page, "Save the program")), mine);
    await press(page, "Send as a link");
    const link = await page.getByLabel("Link to send").inputValue();
    /** @param {Buffer} buffer */
    const open = (buffer) => page.locator(".lab [type=file]").setInputFiles({ name: "a.bouton", mimeType: "", buffer });
    await open(Buffer.from("1 + 1", "utf16le"));
    await sees(page, "not UTF-8");
    await open(Buffer.from("\ufeffx = 6\r\nx * 7\r\n"));
    await sees(page, "x * 7", ".cm-content");
    await press(page, "Run");
    await sees(page, "42", ".results");
    await page.evaluate((link) => location.assign(link), link);
    await sees(page, "kayles", ".cm-content");
    assert.equal(await written(page), mine);
    await press(page, "Back to your program");
    assert.equal(await written(page), "x = 6\nx * 7\n");
  }));

test("the solvers that use threads or a deep stack elsewhere run here", () =>
  visit("tab=lab", async (page) => {
    const questions = [
      "check(n -> (outcome(kayles(n)) == P) == (n == 0), 0..300).failed",
      'period(octal("0.356")).period',
      'max(sequence(octal("0.6"), 30000)) > 100',
      "outcome(domineering(5, 5))",
      "misere_quotient(kayles, 8).order > 6",
      "grundy(nim(2**70, 1))",
      "outcome(impartial(n -> [n - k for k in 1..2 if k <= n])(3000))",
      "outcome(search(misere(with_pass(subtraction(1)(500)))))",
      "outcome(partizan((n, p) -> if n > 0 then [n - 1] else [])(1001))",
    ];
    await run(page, `[${questions.join(", ")}]`);
    await page.locator(".results pre").waitFor();
    assert.equal(
      await page.locator(".results pre").innerText(),
      "[0, 142, true, P, true, 1180591620717411303425, P, P, N]",
    );
  }));

test("a runaway program is stopped, and the next one runs", () =>
  visit("tab=lab", async (page) => {
    await run(page, '"begun"\ncheck(n -> n * n >= 0, 1..10**15)');
    await sees(page, '"begun"', ".results");
    await press(page, "Play");
    await press(page, "Take 1");
    await sees(page, "Computer", ".history");
    await press(page, "Laboratory");
    await press(page, "Stop");
    await sees(page, "Stopped.");
    await run(page, "6 * 7");
    await sees(page, "42", ".results");
  }));

test("endless recursion, a hunger for memory and a slip give errors", () =>
  visit("tab=lab", async (page) => {
    const faults = [
      ["f(n) = 1 + f(n + 1)\nf(0)", "deeper than a browser allows"],
      ["len(sort([n * n for n in 1..10**9]))", "memory"],
      ["1 + nimm(3)", "Did you mean"],
    ];
    for (const [program = "", message = ""] of faults) {
      await run(page, program);
      await sees(page, new RegExp(message, "i"), ".results");
    }
    await run(page, '"<b>bold</b>"');
    await sees(page, '"<b>bold</b>"', ".results");
  }));
