// Opens the built page from file:// in a browser, and fails a test on any console error or network request.
// The browser is Chromium, or with BOUTON_BROWSER=firefox a Firefox as Mozilla ships it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const ADDRESS = new URL("../dist/bouton.html", import.meta.url).href;
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const IS_FIREFOX = process.env.BOUTON_BROWSER === "firefox";
/** The options of a long test whose subject is the same in every browser. */
export const IN_ONE_BROWSER = { skip: IS_FIREFOX && "it runs in Chromium" };

/** @param {string} variable @param {string[]} names */
function pathOf(variable, names) {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find((path) => existsSync(path));
  assert(path, `Install ${names[0]} (apt install ${names[0]}), or set ${variable} to a browser's path.`);
  return path;
}

const downloadsPath = await mkdtemp(join(tmpdir(), "bouton-downloads-"));
// Playwright drives this Firefox by WebDriver BiDi. From 1.65 on it sends a command that the ESR does not know.
const browser = await (IS_FIREFOX
  ? firefox.launch({
      downloadsPath,
      channel: "moz-firefox",
      executablePath: pathOf("FIREFOX", ["firefox-esr", "firefox"]),
      firefoxUserPrefs: {
        "ui.prefersReducedMotion": 1,
        "ui.useOverlayScrollbars": 1,
        // That compiler would go over the whole engine for each page, which lasts only a second or two.
        "javascript.options.wasm_optimizingjit": false,
      },
    })
  : chromium.launch({
      executablePath: pathOf("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
      downloadsPath,
      args: ["--disable-gpu", "--disable-quic"],
    }));
after(() => browser.close().then(() => rm(downloadsPath, { recursive: true, force: true })));

/**
 * In this Firefox, Playwright's tap does nothing, and its fill is a script's, after which no change is fired.
 * @param {Page} page
 */
function useKeysAndMouse(page) {
  const locators = /** @type {import("playwright-core").Locator} */ (Reflect.getPrototypeOf(page.locator("html")));
  locators.tap = function (options) {
    return this.click(options);
  };
  locators.fill = async function (text) {
    await this.press("ControlOrMeta+a");
    await this.page().keyboard.press("Delete");
    await this.page().keyboard.type(text);
  };
}

/**
 * @param {string} link what follows the `#`
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function visit(link, use, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  // The page seeds its opponents at random, and a test has to see the same game each time.
  await context.addInitScript(() => {
    let seed = 1901;
    Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  });
  // A test clicks faster than a hand. So that the page sees no double taps, it is told that the clicks are far apart.
  await context.addInitScript(() => {
    const slow = (/** @type {Event} */ event) =>
      event.isTrusted && Object.defineProperty(event, "timeStamp", { value: event.timeStamp * 1000 });
    addEventListener("click", slow, { capture: true });
  });
  /** @type {string[]} */
  const faults = [];
  context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("dialog", (dialog) => faults.push(dialog.message()));
  context.on("request", (request) => {
    if (!request.url().startsWith(ADDRESS) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    await page.goto(`${ADDRESS}#${link}`);
    if (IS_FIREFOX) useKeysAndMouse(page);
    await settled(page);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Waits until the game that was last asked for has begun, or has been refused. @param {Page} page */
export const settled = (page) => page.locator(".play:not(.starting), .play.broken").waitFor({ state: "attached" });

/** Goes to a link without loading the page again, and to the start of its game. @param {Page} page @param {string} link */
export async function follow(page, link) {
  const isKept = await page.evaluate(async (link) => {
    const place = JSON.stringify(history.state);
    location.hash = link;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    return place === JSON.stringify(history.state);
  }, link);
  await settled(page);
  const again = page.getByRole("button", { name: "New game" });
  if (isKept && (await played(page)) > 0 && (await again.isVisible())) await again.click().then(() => settled(page));
}

/** @param {Page} page */
export const reload = (page) => page.reload().then(() => settled(page));

/** What the address bar says. In Firefox, `page.url()` lags behind it. @param {Page} page */
export const address = (page) => page.evaluate(() => location.href);

/** The file that a button saves. Playwright hears of no download in Firefox. @param {Page} page @param {string} name */
export async function saved(page, name) {
  const before = await readdir(downloadsPath);
  await press(page, name);
  for (let tries = 0; tries < 400; tries++) {
    const file = (await readdir(downloadsPath)).find(
      (file) => !before.includes(file) && !/\.(part|crdownload)$/.test(file),
    );
    const contents = file && (await readFile(join(downloadsPath, file)).catch(() => undefined));
    if (contents && contents.length > 0) return contents;
    await page.waitForTimeout(50);
  }
  assert.fail(`${name} saved nothing`);
}

/** @param {Page} page @param {string} name */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Waits until something in view shows the text. @param {Page} page @param {string | RegExp} text */
export const sees = (page, text, within = "main") =>
  page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();

/** @param {Page} page */
export const played = (page) => page.locator(".history li:not(.undone)").count();

/**
 * Has `move` make each of the human's moves, and gives the last line of status.
 * @param {Page} page @param {() => Promise<unknown>} move
 */
export async function playOut(page, move) {
  for (;;) {
    await page.locator(".status.over, .board .live, .choices button:enabled").first().waitFor({ state: "attached" });
    if (await page.locator(".status.over").count()) return page.locator(".status").innerText();
    const before = await played(page);
    await move();
    await page.locator(".history li:not(.undone)").nth(before).waitFor();
  }
}

/** Makes some move by clicks on the picture alone, or by a button where there is nothing to click. @param {Page} page */
export async function clickSomeMove(page) {
  const confirm = page.locator(".choices button.primary:enabled").first();
  const before = await played(page);
  while ((await played(page)) === before) {
    const next = page.locator(".board .next").last();
    const isChoosing = (await page.locator(".board.choosing").count()) > 0;
    if ((isChoosing && (await confirm.count())) || !(await next.count())) return confirm.click();
    await next.dispatchEvent("click");
    if (!(await page.locator(".board.choosing").count())) return;
  }
}
