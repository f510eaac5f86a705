// Runs tests in Firefox. They share one process, since that browser takes seconds to start.

import { readdir } from "node:fs/promises";

process.env.BOUTON_BROWSER = "firefox";
// These use what differs most between browsers: input, the editor, workers, storage and downloads.
const USUAL = ["lab.test.js", "play.test.js", "work.test.js"];
const all = (await readdir(new URL(".", import.meta.url))).filter((file) => file.endsWith(".test.js"));
await Promise.all((process.env.BOUTON_EFFORT ? all : USUAL).map((file) => import(`./${file}`)));
