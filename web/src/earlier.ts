// The games or the programs that others have replaced.

import { button, fill, html } from "./dom";
import type { Item } from "./store";

/** A list that is made when it is opened, since it reads all that is stored. */
export class Earlier<T extends Item> {
  private readonly list = html("ul");
  readonly element: HTMLDetailsElement;

  constructor(
    summary: string,
    private readonly items: () => T[],
    private readonly name: (item: T) => string,
    private readonly choose: (item: T) => void,
  ) {
    const attributes = { class: "earlier", ontoggle: () => this.refresh() };
    this.element = html("details", attributes, html("summary", {}, summary), this.list);
  }

  refresh() {
    if (!this.element.open) return fill(this.list);
    const entry = (item: T) => {
      const when = new Date(item.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const choose = () => {
        this.element.open = false;
        this.element.querySelector("summary")?.focus({ preventScroll: true });
        this.choose(item);
      };
      return html("li", {}, button([html("span", {}, this.name(item)), html("small", {}, when)], choose));
    };
    const entries = this.items().map(entry);
    fill(this.list, entries.length > 0 ? entries : html("li", { class: "muted" }, "None yet."));
  }
}
