// The foot of the page: where work is kept, and how to erase it from a shared computer.

import { button, fill, html } from "./dom";
import { forgetAll, storage } from "./store";

export function tellOfStorage(footer: HTMLElement) {
  const erase = () => {
    forgetAll();
    history.replaceState(null, "");
    location.reload();
  };
  const offer = () =>
    fill(
      footer,
      "Your work is kept in this browser, and goes nowhere else.",
      button("Erase it…", ask, { class: "quiet" }),
    );
  const ask = () => {
    const keep = button("Keep it", offer);
    fill(footer, "Erase every game, mark, rule and program for good?", keep, button("Erase everything", erase));
    keep.focus();
  };
  offer();
  const warning = html(
    "p",
    { class: "fault", role: "alert" },
    "This browser will not keep your work. Save a game or a program before you leave the page.",
  );
  storage.onRefusal = () => warning.isConnected || fill(footer, warning);
}
