// Light or dark: as the system has it, until the button says otherwise.

import { fill, html } from "./dom";
import { recall, remember } from "./store";

export function offerThemes(toggle: HTMLButtonElement) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const set = (isDark: boolean) => {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    fill(toggle, html("span", { "aria-hidden": true }, "◐ "), isDark ? "Light" : "Dark");
    toggle.setAttribute("aria-label", `${isDark ? "Light" : "Dark"} colours`);
  };
  const follow = () => set({ light: false, dark: true }[recall("theme", { name: "" }).name] ?? system.matches);
  follow();
  system.addEventListener("change", follow);
  toggle.addEventListener("click", () => {
    remember("theme", { name: document.documentElement.dataset.theme === "dark" ? "light" : "dark" });
    follow();
  });
}
