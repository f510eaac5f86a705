// The page: its sections, the game that they are about, and the browser's history of both.

import { button, fill, html } from "./dom";
import { Engine, explain } from "./engine";
import { tellOfStorage } from "./footer";
import { GallerySection } from "./gallery";
import { type Shelf, shelves } from "./games/index";
import { LabSection } from "./lab/index";
import { PatternSection } from "./pattern/index";
import { PlaySection } from "./play/index";
import { type Sitting, linkOf, movesOf, sittings, wayBack } from "./play/sitting";
import type { Entry } from "./protocol";
import type { App, Opening, Section } from "./section";
import { type Settings, fromLink, titleOf, toLink } from "./settings";
import { recall, remember } from "./store";
import { TeacherSection } from "./teacher";
import { offerThemes } from "./theme";

interface Tab {
  id: string;
  label: string;
  shortLabel: string;
  section: Section;
  /** A link without hints leaves it out. */
  givesAnswers?: boolean;
}

/** An entry of the browser's history holds the ids of its game and its program. Its address has the rest. */
const NO_PLACE = { game: "", program: "" };
/** A link with only these keys leaves the game as it is. */
const NOT_OF_A_GAME = ["tab", "lab", "hints", "version"];

const main = document.querySelector("main")!;
const nav = document.querySelector("nav")!;

class Page implements App {
  sitting!: Sitting;
  settings!: Settings;
  private readonly last = recall("last", NO_PLACE);
  private readonly board = new PlaySection(this);
  private readonly lab = new LabSection(this, this.place().program || this.last.program);
  private readonly tabs: Tab[] = [
    { id: "play", label: "Play", shortLabel: "Play", section: this.board },
    { id: "games", label: "Games", shortLabel: "Games", section: new GallerySection(this) },
    { id: "pattern", label: "Find the pattern", shortLabel: "Pattern", section: new PatternSection(this) },
    {
      id: "teacher",
      label: "For teachers",
      shortLabel: "Teach",
      section: new TeacherSection(this),
      givesAnswers: true,
    },
    { id: "lab", label: "Laboratory", shortLabel: "Lab", section: this.lab, givesAnswers: true },
  ];
  private readonly buttons = this.tabs.map((tab) => {
    const label = [html("span", { class: "long" }, tab.label), html("span", { class: "short" }, tab.shortLabel)];
    return button(label, () => this.go(tab.id), { "data-tab": tab.id });
  });
  private current = "";

  constructor(readonly shelves: Shelf[]) {
    fill(nav, this.buttons);
    fill(
      main,
      this.tabs.map(({ section }) => section.element),
    );
    addEventListener("popstate", () => this.follow(false));
    this.follow(true);
  }

  read(fragment: string): Settings {
    return fromLink(fragment, this.games()).settings;
  }

  play(settings: Settings) {
    if (settings.game.id === this.settings.game.id) this.go("play");
    else this.begin(settings);
  }

  begin(settings: Settings, opening: Opening = {}) {
    this.take(this.newSitting(settings, opening), settings, opening.notice);
    this.go("play");
  }

  resume(sitting: Sitting) {
    const isSame = sitting.id === this.sitting.id;
    this.take(sitting, this.settingsIn(sitting));
    this.show("play");
    this.mark(isSame ? "in place" : "step");
  }

  keep(changes: Partial<Sitting>) {
    const { id } = this.sitting;
    this.sitting = sittings.change(this.sitting, changes);
    if (this.sitting.id !== id) this.mark("in place");
  }

  go(tab: string) {
    this.show(tab);
    this.mark("step");
  }

  mark(how: "step" | "in place") {
    const place = { game: this.sitting.id, program: this.lab.draft.id };
    const address = `#${toLink(this.settings)}${this.current === "play" ? "" : `&tab=${this.current}`}`;
    const isThere = address === location.hash && JSON.stringify(place) === JSON.stringify(this.place());
    if (!isThere) history[how === "step" ? "pushState" : "replaceState"](place, "", address);
    remember("last", place);
    document.title = `${titleOf(this.settings)} · bouton`;
  }

  private games = () => this.shelves.flatMap((shelf) => shelf.games);

  private place(): typeof NO_PLACE {
    return { ...NO_PLACE, ...(history.state as object | null) };
  }

  private settingsIn({ link }: Sitting, hints = this.settings.hints): Settings {
    return { ...this.read(link), hints };
  }

  private newSitting(settings: Settings, { record = "", isTrial = false }: Opening): Sitting {
    const before = this.sitting ? wayBack(this.sitting, this.settings, settings, isTrial) : "";
    const played = movesOf(record).length;
    return sittings.add({ link: linkOf(settings), record, played, before, isTrial, isOwn: played > 0 && !isTrial });
  }

  private take(sitting: Sitting, settings: Settings, notice?: string) {
    [this.sitting, this.settings] = [sitting, settings];
    void this.board.begin(notice);
  }

  /** Shows what the address and the history say. A link to a game that was left goes on with it. */
  private follow(isFirst: boolean) {
    const [link, place] = [new URLSearchParams(location.hash.slice(1)), this.place()];
    const { settings, faults } = fromLink(location.hash.slice(1), this.games());
    const near = isFirst ? sittings.all().filter(({ isTrial }) => !isTrial) : [this.sitting];
    const linked = [...link.keys()].every((key) => NOT_OF_A_GAME.includes(key))
      ? (this.sitting ?? sittings.get(this.last.game))
      : near.find((sitting) => sitting.link === linkOf(settings));
    const sitting =
      (place.game === this.sitting?.id ? this.sitting : sittings.get(place.game)) ??
      linked ??
      this.newSitting(settings, {});
    const notice =
      faults.length > 0 ? `This part of the link was not understood, and is left out: ${faults.join(", ")}` : "";
    if (sitting !== this.sitting || settings.hints !== this.settings.hints || notice) {
      this.take(sitting, this.settingsIn(sitting, settings.hints), notice);
    }
    const tab = link.get("tab") ?? "play";
    if (tab === "lab") this.lab.follow(link.get("lab"), place.program);
    this.show(tab);
    this.mark("in place");
  }

  private show(id: string) {
    const isOffered = (tab: Tab) => this.settings.hints || !tab.givesAnswers;
    const chosen = this.tabs.find((tab) => tab.id === id && isOffered(tab)) ?? this.tabs[0]!;
    // A counterexample is only played. The other sections are about the game that it stands in for.
    const before = this.sitting.isTrial && chosen.id !== "play" && sittings.get(this.sitting.before);
    if (before) this.take(before, this.settingsIn(before));
    const isLeft = main.contains(document.activeElement) && chosen.id !== this.current;
    this.tabs.forEach((tab, index) => {
      tab.section.element.hidden = tab !== chosen;
      this.buttons[index]!.hidden = !isOffered(tab);
      this.buttons[index]!.setAttribute("aria-current", tab === chosen ? "page" : "false");
    });
    chosen.section.open?.();
    if (chosen.id !== this.current) scrollTo(0, 0);
    if (isLeft) chosen.section.element.querySelector("h1")?.focus({ preventScroll: true });
    this.current = chosen.id;
  }
}

async function start() {
  offerThemes(document.querySelector("#theme")!);
  tellOfStorage(document.querySelector("footer")!);
  const engine = new Engine();
  try {
    new Page(shelves(await engine.ask<Entry[]>({ op: "catalogue" })));
  } catch (error) {
    fill(main, html("p", { class: "fault", role: "alert" }, explain(error)));
  } finally {
    engine.stop();
  }
}

void start();
