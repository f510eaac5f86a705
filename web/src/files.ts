// Opening a file of text, and handing out a link.

import { button, html } from "./dom";

const MOST_BYTES = 4 << 20;

/** A button that opens a file, such as a "saved game", and gives its text or the reason why there is none. */
export function opener(noun: string, accept: string, open: (text: string) => unknown, refuse: (fault: string) => void) {
  const read = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const bytes = file.size <= MOST_BYTES ? await file.arrayBuffer() : null;
    input.value = "";
    if (bytes === null) return refuse(`This file is too large to be a ${noun}.`);
    let text: string;
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      text = "\0";
    }
    if (text.includes("\0")) refuse(`This file is not UTF-8 text. If you edited a ${noun}, save it as UTF-8.`);
    else open(text);
  };
  const input: HTMLInputElement = html("input", { type: "file", accept, hidden: true, onchange: read });
  return [button(`Open a ${noun}`, () => input.click(), { class: "quiet" }), input];
}

/** A link to this page, ready to be copied. */
export class LinkBox {
  private readonly input: HTMLInputElement;
  private readonly copied = html("p", { class: "muted", role: "status" });
  readonly element: HTMLElement;

  constructor(id: string, label: string) {
    this.input = html("input", { id, readonly: true, onfocus: () => this.input.select() });
    const copy = button("Copy", () => this.copy(), { class: "primary" });
    this.element = html(
      "div",
      { class: "link-box" },
      html("div", { class: "inline" }, html("label", { for: id }, label), this.input, copy),
      this.copied,
      location.protocol === "file:" &&
        html(
          "p",
          { class: "muted" },
          "This link names a file on this computer. For a class, put the file on a shared drive or a website, open it from there, and copy the link again.",
        ),
    );
  }

  show(fragment: string) {
    this.input.value = `${location.href.split("#")[0]}#${fragment}`;
    this.copied.textContent = "";
  }

  async copy() {
    this.input.select();
    try {
      await navigator.clipboard.writeText(this.input.value);
      this.copied.textContent = "Copied.";
    } catch {
      this.copied.textContent = "The link is selected. Copy it with Ctrl+C.";
    }
  }
}
