// Links that were handed out keep working, and a damaged one does no harm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IN_ONE_BROWSER, follow, sees, visit } from "./browser.js";
// Each link, and something that its page shows.
import LINKS from "./fixtures/links.v1.json" with { type: "json" };

const PIECES = ["", "%", "&", "=", "-1", "0", "1e999", "999999999999", "__proto__", "%00", "%F0%9D", "<b>", ",,"];

test("links of version 1 open whole", () =>
  visit("", async (page) => {
    for (const [link, shown] of Object.entries(LINKS)) {
      await follow(page, link);
      await sees(page, shown);
      assert.equal(await page.locator(".notice").filter({ visible: true }).count(), 0, link);
    }
  }));

test("a link with random damage still opens a game, or says why not", IN_ONE_BROWSER, () =>
  visit("", async (page) => {
    let seed = 1901;
    const below = (/** @type {number} */ bound) => (seed = (seed * 48271) % 2147483647) % bound;
    for (let round = 0; round < 100; round++) {
      const link = Object.keys(LINKS)[round % 5] ?? "";
      const at = below(link.length);
      const damaged = `${link.slice(0, at)}${PIECES[below(PIECES.length)]}${link.slice(at + below(6))}&n=${round}`;
      await follow(page, damaged);
      assert(await page.locator(".status, .stage > .fault:not(:empty)").count(), damaged);
    }
  }),
);
