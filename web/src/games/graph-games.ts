// The other games of lines: on graphs, and on paper.

import { range } from "../words";
import { type Game, laidOut, number } from "./game";
import { SHUFFLE, bush, bushFields, dice, graphFields, graphOf, mixed } from "./starts";

const onGraph = (id: string, title: string, rules: string, call = `${id}(…)`, rows = 3, columns = 4): Game => ({
  id,
  title,
  fields: graphFields(rows, columns),
  program: (value) => call.replace("…", graphOf(value)),
  rules: () => rules,
});

/** Enough circles for the edges, which are given as text. */
const graph = (circles: number, edges: string[]) => `graph("${[...range(0, circles - 1), ...edges].join(", ")}")`;

export const GRAPH_GAMES: Game[] = [
  {
    id: "sprouts",
    title: "Sprouts",
    fields: [number("size", "Spots", 3, 1, 8)],
    program: (value) => `sprouts(${value("size")})`,
    rules: () =>
      "Join two spots, or a spot to itself, and a new spot goes on the line. Lines never cross, and no spot has more than three.",
    last: () => "draws the last line",
  },
  {
    id: "brussels_sprouts",
    title: "Brussels Sprouts",
    fields: [number("size", "Crosses", 2, 1, 4)],
    program: (value) => `brussels_sprouts(${value("size")})`,
    rules: () =>
      "Join two free arms without crossing a line. A bar goes across the new line, and makes two more arms. Does it matter how you play?",
    last: () => "draws the last line",
  },
  onGraph(
    "geography",
    "Geography",
    "Move the gold counter along a line to a circle that it has not visited.",
    "geography(…, 0)",
  ),
  onGraph("node_kayles", "Node Kayles", "Remove a circle, together with all those that are joined to it."),
  onGraph("arc_kayles", "Arc Kayles", "Remove two circles that are joined by a line."),
  {
    id: "partizan_arc_kayles",
    title: "Arc Kayles in two colours",
    fields: [number("size", "Circles in a row", 4, 2, 7), SHUFFLE],
    program: (value) => {
      const count = Number(value("size"));
      const along = range(1, 2 * count - 1).flatMap((at) => (at === count ? [] : [`${at - 1}-${at}`]));
      const edges = [...along, ...range(0, count - 1).map((at) => `${at}-${at + count}`)];
      const owners = mixed("LR", edges.length, value);
      const of = (owner: string) => edges.filter((_, at) => owners[at] === owner);
      return `partizan_arc_kayles(${graph(2 * count, of("L"))}, ${graph(2 * count, of("R"))})`;
    },
    rules: () =>
      "Remove two circles that are joined by a line of yours. Left’s are solid blue, and Right’s dashed red.",
  },
  onGraph(
    "snort",
    "Snort",
    "Place a stone on an empty circle that is not joined to a stone of your opponent’s.",
    "snort(…)",
    3,
    3,
  ),
  onGraph(
    "graph_game",
    "Odd circles",
    "Remove a circle at which an odd number of lines meet, together with those lines.",
    "graph_game(g -> [without_vertices(g, [v]) for v in vertices(g) if len(neighbours(g, v)) % 2 == 1])(…)",
    3,
    3,
  ),
  {
    id: "token",
    title: "A token that may never stop",
    fields: [number("size", "Circles", 8, 5, 14), SHUFFLE],
    program: (value) => {
      const [last, roll] = [Number(value("size")) - 1, dice(value)];
      // Each circle leads on, and many also skip one or lead back. The last is the way out.
      const turn = (at: number) => (at >= 2 && roll(2) === 0 ? at - 2 : at + 2);
      const others = range(0, last - 2).flatMap((at) => (at % 3 === 1 ? [] : [`${at}->${turn(at)}`]));
      const arrows = [...range(1, last).map((at) => `${at - 1}->${at}`), ...others];
      return `token(${graph(last + 1, arrows)}, 0)`;
    },
    rules: () => "Move the gold counter along an arrow. A game that goes round and round is a draw.",
  },
  {
    id: "childish_hackenbush",
    title: "Childish Hackenbush",
    fields: bushFields(8),
    program: laidOut("childish_hackenbush", bush),
    rules: () =>
      "Left cuts a solid blue edge, and Right a dashed red one, but only if nothing else falls. Either may cut a dotted green edge, and whatever it held falls.",
    last: () => "makes the last cut",
  },
];
