// Puts the script, the styles and the engine into one HTML file: node bundle.js ENGINE.wasm

import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { compress, init } from "@bokuweb/zstd-wasm";
import { build } from "esbuild";

const MAX_BYTES = 5_000_000;

/** @param {string} entry @param {Record<string, string>} define */
async function bundle(entry, define = {}) {
  const target = ["chrome100", "firefox113", "safari16.4"];
  const built = await build({ entryPoints: [entry], bundle: true, minify: true, write: false, target, define });
  return built.outputFiles.map((file) => file.text).join("");
}

const script = await bundle("src/main.ts", { WORKER_SOURCE: JSON.stringify(await bundle("src/worker.ts")) });
const hash = createHash("sha256").update(script).digest("base64");
await init();
// The solvers stand in the engine once for each game, too far apart for gzip to see that they are alike.
const engine = Buffer.from(compress(await readFile(process.argv[2] ?? ""), 19));
const policy =
  `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; ` +
  "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** @type {Record<string, string>} */
const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  styles: `<style>${await bundle("src/styles/index.css")}</style>`,
  scripts: `<script id="engine" type="application/zstd">${engine.toString("base64")}</script><script>${script}</script>`,
};
const template = await readFile("src/index.html", "utf8");
const page = template.replace(/<!-- (\w+) -->/g, (_, /** @type {string} */ name) => parts[name] ?? "");
const bytes = Buffer.byteLength(page);
if (bytes > MAX_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MAX_BYTES}`);
await mkdir("dist", { recursive: true });
await writeFile("dist/bouton.html", page);
console.log(`web/dist/bouton.html: ${(bytes / 1e6).toFixed(2)} MB`);
