// Runs the engine off the page's thread. The first message is its wasm, and each later one a request.

import type { Reply } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  serve(): void;
}

let engine: Promise<Exports> | undefined;

const reply = (message: Reply) => postMessage(message);

async function instantiate(wasm: WebAssembly.Module): Promise<Exports> {
  const send = (start: number, length: number) =>
    reply(JSON.parse(new TextDecoder().decode(new Uint8Array(exports.memory.buffer, start, length))) as Reply);
  const page = { send, now: () => performance.now() };
  const exports = (await WebAssembly.instantiate(wasm, { page })).exports as unknown as Exports;
  return exports;
}

async function serve(request: string) {
  try {
    const exports = await engine!;
    const bytes = new TextEncoder().encode(request);
    const start = exports.reserve(bytes.length);
    new Uint8Array(exports.memory.buffer, start, bytes.length).set(bytes);
    exports.serve();
  } catch (error) {
    // The browser's own stack is of a fixed size. Browsers name its overflow differently.
    reply({ trap: /call stack|recursion/i.test(String(error)) ? "stack" : "other" });
  }
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data === "string") void serve(data);
  else engine = instantiate(data);
};
