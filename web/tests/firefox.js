// Runs all the tests in Firefox. They share one process, since that browser takes seconds to start.

import { readdir } from "node:fs/promises";

process.env.BOUTON_BROWSER = "firefox";
const files = (await readdir(new URL(".", import.meta.url))).filter((file) => file.endsWith(".test.js"));
await Promise.all(files.map((file) => import(`./${file}`)));
