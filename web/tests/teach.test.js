// Links, the worksheet, and what a screen reader is given.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { IN_ONE_BROWSER, follow, press, sees, settled, visit } from "./browser.js";

test("a teacher's link holds the game, and can switch the hints off", () =>
  visit("game=flags&size=17&takes=1,2&last=loses&opponent=random&tab=teacher", async (page) => {
    await page.getByLabel("Allow hints").uncheck();
    await page.goto(await page.getByLabel("Link", { exact: true }).inputValue());
    await page.reload();
    await settled(page);
    await sees(page, "take 1 or 2 flags. Whoever takes the last flag loses.");
    await sees(page, "17 flags left");
    assert.equal(await page.locator("#set-opponent").inputValue(), "random");
    await press(page, "Games");
    await press(page, "Nim");
    await settled(page);
    assert.equal(await page.getByRole("button", { name: /Hint|Laboratory|teachers/ }).count(), 0);
    await press(page, "Find the pattern");
    assert.equal(await page.getByText("Show the").filter({ visible: true }).count(), 0);
  }));

test("without hints, the errors of your own game give no answers", () =>
  visit("game=own&hints=off", async (page) => {
    const faults = {
      "winning_moves(nim(3, 4, 5))": "not a position",
      "assert grundy(nim(3, 4, 8)) == 0": "mistake at “grundy(nim(3, 4, 8)) == 0”",
      "nim(3) + nimm(4)": "mistake at “nimm”",
    };
    for (const [program, fault] of Object.entries(faults)) {
      await page.getByLabel("Position", { exact: true }).fill(program);
      await page.keyboard.press("Tab");
      await sees(page, fault, ".stage");
      assert.doesNotMatch(await page.locator(".stage").innerText(), /take 2|1, 4, 5|15/);
    }
  }));

test("text from a link stays text", () => {
  const markup = '<img src="x" onerror="alert(1)">';
  const program = `impartial(s -> if s == 0 then [] else [0])([${JSON.stringify(markup)}])`;
  return visit(new URLSearchParams({ game: "own", program, opponent: markup }).toString(), async (page) => {
    await sees(page, `opponent=${markup}`, ".notice");
    await sees(page, "<img src=", ".board");
    assert.equal(await page.locator("main img").count(), 0);
  });
});

test("a link to a game that cannot be played says why", () =>
  visit("game=nim&opponent=dr_nim", async (page) => {
    await sees(page, "Dr. Nim plays only one heap");
    await page.locator("#set-opponent").selectOption("perfect");
    await sees(page, "Your move.");
  }));

test("the worksheet has no answers, and its key has the right ones", () =>
  visit("tab=teacher", async (page) => {
    const key = page.locator(".sheet").nth(1);
    await key.waitFor();
    assert.equal(await page.locator(".sheet").first().locator(".answer, .lost").count(), 0);
    const answers = await key.locator(".samples > li").allInnerTexts();
    assert.equal(answers.length, 6);
    for (const answer of answers) {
      const over = Number(/(\d+) flags left/.exec(answer)?.[1]) % 4;
      assert(answer.endsWith(over === 0 ? "No." : `take ${over}.`), answer);
    }
  }));

test("sheets name the game that was set, have a teacher's key, and fit Letter and A4", IN_ONE_BROWSER, () =>
  visit("", async (page) => {
    const sheets = [
      [
        "flags&size=17&takes=1,3,4",
        "17 flags (a move may take 1, 3 or 4)",
        "leaves a remainder of 0 or 2 when divided by 7. That gives 2, 7, 9,",
      ],
      [
        "doubling",
        "Doubling Nim",
        "The first player loses exactly when the starting heap is a Fibonacci number. That gives 2, 3, 5,",
      ],
      ["race100&goal=120", "The race to 120", "10, 21, 32, 43, 54, 65, 76, 87, 98 and 109."],
      ["marienbad", "Marienbad", "when no heap is larger than 1"],
      ["wythoff&a=40&b=40", "Wythoff’s game (first heap 40; second heap 40)", "1 and 2, 3 and 5"],
      ["cram&rows=3&last=loses", "Cram (3 rows; the last move loses)", "Answers will vary"],
    ];
    for (const [game, heading = "", key = ""] of sheets) {
      await follow(page, `game=${game}&tab=teacher`);
      await sees(page, `${heading}: answer key`, ".sheet");
      await sees(page, key, ".sheet");
      assert.doesNotMatch(await page.locator(".sheets").innerText(), /Theorem|Conjecture|not yet a proof/);
      for (const format of ["Letter", "A4"]) {
        assert.equal(
          (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)?.length,
          2,
          `${game} ${format}`,
        );
      }
    }
  }),
);

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no fault of labels or contrast in ${colorScheme} colours`, IN_ONE_BROWSER, () =>
    visit("game=dr_nim", async (page) => {
      if (colorScheme === "dark") await press(page, "Dark colours");
      await press(page, "Hint: can I win?");
      await page.evaluate(axe.source);
      for (const tab of colorScheme === "light" ? ["play", "pattern", "teacher", "lab"] : ["play", "lab"]) {
        await page.locator(`[data-tab=${tab}]`).click();
        /** @type {import("axe-core").AxeResults} */
        const { violations } = await page.evaluate("axe.run({ preload: false })");
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${tab}: ${id} at ${nodes[0]?.html}`),
          [],
        );
      }
    }),
  );
}
