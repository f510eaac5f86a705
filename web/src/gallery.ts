// The Games section: a card for each game, with its first position as the engine draws it.

import { drawScene } from "./board/index";
import { button, fill, html } from "./dom";
import { Engine, explain } from "./engine";
import type { Game } from "./games/game";
import { lookOf } from "./games/looks";
import type { Scene } from "./protocol";
import type { App, Section } from "./section";
import { type Settings, defaults, rulesOf, setupOf } from "./settings";

/** An empty board says little about its game, so a few moves are made on it. */
async function portrait(engine: Engine, settings: Settings): Promise<Scene> {
  let scene = await engine.play({ start: { ...setupOf(settings, 3), first: "random", second: "random" } });
  const [panel] = scene.panels;
  const isEmpty =
    panel?.kind === "sheet" ||
    (panel?.kind === "heaps"
      ? panel.is_track || lookOf(panel) === "cross"
      : (panel?.kind === "grid" || panel?.kind === "hexagons") &&
        panel.rows.flat().every(({ holds }) => holds === "empty"));
  while (isEmpty && scene.played < (panel?.kind === "heaps" && !panel.is_track ? 1 : 4) && !scene.winner)
    scene = await engine.play("respond");
  return scene;
}

export class GallerySection implements Section {
  readonly element = html("div", { class: "gallery" });

  constructor(private readonly app: App) {}

  open() {
    if (this.element.hasChildNodes()) return;
    const engine = new Engine();
    let drawn = Promise.resolve();
    const card = (game: Game) => {
      const settings = defaults(game);
      const thumbnail = html("div", { class: "thumbnail still", "aria-hidden": true });
      drawn = drawn
        .then(() => portrait(engine, settings))
        .then(
          (scene) => fill(thumbnail, drawScene(scene, game.look, true).element),
          (error) => fill(thumbnail, explain(error)),
        );
      const play = () => this.app.play(defaults(game, this.app.settings.hints));
      const title = html("h3", {}, button(game.title, play, { "data-game": game.id }));
      return html(
        "li",
        { class: "card" },
        thumbnail,
        title,
        html(
          "p",
          {},
          rulesOf(settings)
            .slice(0, game.misere ? 2 : 1)
            .join(" "),
        ),
      );
    };
    const shelves = this.app.shelves.map(({ title, games }) => [
      html("h2", {}, title),
      html("ul", {}, games.map(card)),
    ]);
    fill(this.element, html("h1", { tabindex: -1 }, "Games"), shelves);
    void drawn.then(() => engine.stop());
  }
}
