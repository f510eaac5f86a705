// An engine in a worker. Stopping it, or a trap, throws the worker away, and the next request gets a new one.

import { decompress } from "fzstd";
import { retold } from "./games/retold";
import type { Action, Part, Reply, Request, Scene } from "./protocol";
import { capital } from "./words";

declare const WORKER_SOURCE: string;

const TRAPS = {
  stack: "this recursion goes deeper than a browser allows",
  other: "this needs more memory than the page has, or has met a fault in the engine",
};

/** The engine's answer was no. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly hint: string | null = null,
    readonly report = `error: ${message}${hint ? `\n  = help: ${hint}` : ""}`,
    /** The stretch of the program that is at fault. */
    readonly span: [number, number] | null = null,
  ) {
    super(message);
  }
}

export class Stopped extends Error {}

/** It is compiled once, for all workers. */
let wasm: Promise<WebAssembly.Module> | undefined;
let workerAddress: string | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const letters = atob(document.getElementById("engine")?.textContent ?? "");
  const packed = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) packed[index] = letters.charCodeAt(index);
  return WebAssembly.compile(decompress(packed) as Uint8Array<ArrayBuffer>);
}

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
  onPart?: (part: Part) => void;
}

export class Engine {
  private worker?: Promise<Worker>;
  /** The worker answers in order. */
  private waiting: Waiting[] = [];

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  /** Whether it has lost what earlier requests left in it. */
  get isFresh(): boolean {
    return !this.worker;
  }

  ask<T>(request: Request, onPart?: (part: Part) => void): Promise<T> {
    const worker = (this.worker ??= this.start());
    worker.then(
      (worker) => worker.postMessage(JSON.stringify(request)),
      () => this.stop(new Refusal("this browser is too old for the page", "use one from 2023 or later")),
    );
    return new Promise<T>((resolve, reject) => this.waiting.push({ resolve, reject, onPart }));
  }

  eval<T>(program: string): Promise<T> {
    return this.ask({ op: "eval", program });
  }

  play(action: Action, hints = 0, review = false): Promise<Scene> {
    return this.ask<Scene>({ op: "play", action, hints, review }).then(retold);
  }

  stop(reason: Error = new Stopped()) {
    this.worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    this.worker = undefined;
    for (const waiting of this.waiting.splice(0)) waiting.reject(reason);
  }

  private start(): Promise<Worker> {
    const started = (wasm ??= compile()).then((compiled) => {
      const worker = new Worker((workerAddress ??= URL.createObjectURL(new Blob([WORKER_SOURCE]))));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => this.worker === started && this.receive(data);
      worker.onerror = () => this.worker === started && this.receive({ trap: "other" });
      worker.postMessage(compiled);
      return worker;
    });
    return started;
  }

  private receive(reply: Reply) {
    if ("part" in reply) this.waiting[0]?.onPart?.(reply.part);
    else if ("done" in reply) this.waiting.shift()?.resolve(reply.done);
    else if ("trap" in reply) this.stop(new Refusal(TRAPS[reply.trap], "the bouton command has more room"));
    else {
      const refusal = new Refusal(reply.error.message, reply.error.hint, reply.error.report, reply.error.span);
      // The memory of a wasm instance never shrinks.
      if (reply.error.out_of_memory) this.stop(refusal);
      else this.waiting.shift()?.reject(refusal);
    }
  }
}

/** Runs jobs that nobody can stop by hand. A new job, or a long wait, ends the one before. */
export class Errand {
  private engine = new Engine();

  async run<T>(job: (engine: Engine) => Promise<T>, seconds = 30): Promise<T> {
    if (this.engine.isBusy) this.engine.stop();
    const timer = setTimeout(() => this.engine.stop(new Refusal("this takes too long to work out")), seconds * 1000);
    try {
      return await job(this.engine);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A failure as a sentence or two. One that is no answer of the engine's is a fault in the page, and is thrown on. */
export function explain(error: unknown): string {
  if (error instanceof Stopped) return "";
  if (!(error instanceof Refusal)) throw error;
  const sentence = (text: string) => capital(text) + (/[.?…]$/.test(text) ? "" : ".");
  return [error.message, error.hint ?? []].flat().map(sentence).join(" ");
}

/** The same without the engine's words, which may hold any value that the program has worked out. */
export function explainWithoutValues(error: unknown, program: string): string {
  if (!(error instanceof Refusal)) return explain(error);
  const place =
    error.span &&
    program
      .slice(...error.span)
      .trim()
      .slice(0, 80);
  const fault = place ? `There is a mistake at “${place}”.` : "This is not a position that can be played.";
  return `${fault} With hints off, the page says no more. Write a position, such as nim(3, 4, 5).`;
}
