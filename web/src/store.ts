// Work that outlasts the page, in the browser's own storage. docs/formats.md has the keys.

const PREFIX = "bouton.v1.";
/** A drawer holds so many items that somebody worked on, and so many others. */
const [MOST_OWN, MOST_OTHERS] = [100, 30];

/** What the browser would not take. It lasts as long as the page. */
const unsaved = new Map<string, string>();

export const storage = {
  /** Called whenever the browser refuses to keep something. */
  onRefusal: () => {},
};

/** A browser may be set to refuse even a look at its storage. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const keys = () =>
  [...new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()])]
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));

/** What was remembered. Each field that is missing or of the wrong type is as in `blank`. */
export function recall<T extends object>(key: string, blank: T): T {
  const text = unsaved.get(PREFIX + key) ?? attempt(() => localStorage.getItem(PREFIX + key));
  const stored = Object(attempt((): unknown => JSON.parse(text ?? ""))) as Record<string, unknown>;
  const typeOf = (value: unknown) => Object.prototype.toString.call(value);
  const field = ([name, value]: [string, unknown]) => [
    name,
    typeOf(stored[name]) === typeOf(value) ? stored[name] : value,
  ];
  return Object.fromEntries(Object.entries(blank).map(field)) as T;
}

export function remember(key: string, value: object) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(PREFIX + key);
  } catch {
    unsaved.set(PREFIX + key, text);
    storage.onRefusal();
  }
}

function forget(key: string) {
  unsaved.delete(PREFIX + key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export const forgetAll = () => keys().forEach(forget);

export interface Item {
  id: string;
  /** When it last changed, in milliseconds. */
  time: number;
  /** Whether somebody has worked on it. */
  isOwn: boolean;
}

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Games or programs. Each has a key of its own, so that two windows do not undo each other's work. */
export class Drawer<Contents extends object> {
  constructor(
    private readonly name: string,
    private readonly blank: Contents,
  ) {}

  get(id: string): (Contents & Item) | undefined {
    const item = recall(`${this.name}.${id}`, { ...this.blank, time: 0, isOwn: false });
    return item.time > 0 ? { ...item, id } : undefined;
  }

  /** The latest first. */
  all(): (Contents & Item)[] {
    const ids = keys().flatMap((key) => (key.startsWith(`${this.name}.`) ? [key.slice(this.name.length + 1)] : []));
    return ids.flatMap((id) => this.get(id) ?? []).sort((a, b) => b.time - a.time);
  }

  add(contents: Partial<Contents & Item>): Contents & Item {
    const all = this.all();
    const old = [
      ...all.filter(({ isOwn }) => isOwn).slice(MOST_OWN - 1),
      ...all.filter(({ isOwn }) => !isOwn).slice(MOST_OTHERS - 1),
    ];
    for (const { id } of old) forget(`${this.name}.${id}`);
    return this.write({ ...this.blank, isOwn: false, ...contents, id: newId(), time: all[0]?.time ?? 0 });
  }

  /** If another window has changed the item meanwhile, this one goes on with a copy, which has a new id. */
  change(item: Contents & Item, changes: Partial<Contents & Item>): Contents & Item {
    const changed = { ...item, ...changes };
    if (JSON.stringify(changed) === JSON.stringify(item)) return item;
    return this.get(item.id)?.time === item.time ? this.write(changed) : this.add(changed);
  }

  private write(item: Contents & Item): Contents & Item {
    const written = { ...item, time: Math.max(Date.now(), item.time + 1) };
    remember(`${this.name}.${item.id}`, { ...written, id: undefined });
    return written;
  }
}
