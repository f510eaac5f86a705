// Words for pupils, and a position worth playing, for games of the catalogue that have no settings of their own.

export const WORDING: Record<string, { title: string; rules: string; position?: string; showsNotation?: true }> = {
  dawson: {
    title: "Dawson’s chess",
    rules: "Take a counter together with its neighbours on both sides, if it has any.",
    position: "dawson(11)",
  },
  dawsons_kayles: { title: "Dawson’s Kayles", rules: "Take two counters that lie side by side." },
  officers: { title: "Officers", rules: "Take any one counter, unless it stands alone." },
  treblecross: { title: "Treblecross", rules: "Take three counters that lie side by side." },
  lasker: { title: "Lasker’s Nim", rules: "Take any number of counters from one heap, or split a heap in two." },
  moore: { title: "Moore’s Nim", rules: "Take any number of counters from each of one or two heaps." },
  slow_moore: { title: "Slow Moore’s Nim", rules: "Take exactly one counter from each of one or two heaps." },
  all_but: { title: "All but", rules: "Take any number of counters from one heap, except 2 or 4." },
  with_pass: {
    title: "Nim with a pass",
    rules: "Take any number of counters from one heap. Once in the game, one of the players may pass.",
  },
  dynamic_nim: {
    title: "Two more",
    rules: "First take any number of counters, but not all. After that, take at most two more than were just taken.",
  },
  end_nim: {
    title: "End-Nim",
    rules: "Left takes any number of counters from the first heap, and Right from the last.",
    position: "end_nim(3, 5, 2, 4)",
  },
  ruler: {
    title: "The ruler game",
    rules: "Turn over a run of neighbouring coins. The rightmost must go from heads (H) to tails (T).",
  },
  geography: {
    title: "Geography",
    rules: "Move the gold counter along a line to a circle that it has not visited.",
    position: "geography(grid(3, 4), 0)",
  },
  node_kayles: { title: "Node Kayles", rules: "Remove a circle, together with all those that are joined to it." },
  token: {
    title: "A token that may never stop",
    rules:
      "Move the gold counter along a line. An arrow goes one way only. A game that goes round and round is a draw.",
  },
  poker_nim: {
    title: "Poker Nim",
    rules:
      "Take counters from one heap, or put some on it from your reserve. The first two numbers are Left’s reserve and Right’s.",
    position: "poker_nim(3, 3)(2, 3, 4)",
    showsNotation: true,
  },
  loopy_poker_nim: {
    title: "Endless Poker Nim",
    rules:
      "Take counters from one heap into your reserve, or put some back. The first two numbers are Left’s reserve and Right’s.",
    showsNotation: true,
  },
  sprouts: {
    title: "Sprouts",
    rules:
      "Join two spots, or a spot to itself; a new spot goes on the line. Lines never cross, and a spot takes three. After each move the picture is redrawn as its regions: beside a spot is the number of its lines, or a letter if it shows twice.",
  },
  brussels_sprouts: {
    title: "Brussels Sprouts",
    rules:
      "Join two free arms, and put a bar across the line, which makes two more. Each circle is a figure with so many free arms. Does it matter how you play?",
  },
  turning_corners: {
    title: "Turning Corners",
    rules:
      "Turn over the four coins at the corners of a rectangle. The lower right one must go from heads (H) to tails (T).",
    position: 'turning_corners("TTTTT|THTHT|TTHTH|THTHH")',
  },
  snort: {
    title: "Snort",
    rules: "Place a stone on an empty circle that is not joined to a stone of your opponent’s.",
    position: 'snort(graph("a-b, b-c, c-d, d-e, e-f, f-a, b-g, d-h, f-i"))',
  },
  amazons: {
    title: "Amazons",
    rules: "Move your stone like a chess queen. From there, shoot an arrow in the same way to block a square.",
    position: 'amazons("x...|.##.|...o")',
  },
  konane: {
    title: "Kōnane",
    rules: "Jump over a neighbouring stone of your opponent’s and capture it. You may jump on in a straight line.",
    position: 'konane("xoxo|o..x|xoxo|oxox")',
  },
  nogo: {
    title: "NoGo",
    rules: "Place a stone. Every connected group of one colour must still touch an empty square.",
    position: "nogo(3, 3)",
  },
  toppling_dominoes: {
    title: "Toppling dominoes",
    rules: "Push one of your pieces, or a gold one, to the left or right. It falls with all the pieces on that side.",
    position: 'toppling_dominoes("lrrelrlerl")',
  },
  elephants_and_rhinos: {
    title: "Elephants and Rhinos",
    rules:
      "Left moves an elephant (T) one step to the right, and Right a rhino (F) one step to the left. Nobody jumps.",
    position: 'elephants_and_rhinos("t.t..f..t.f..f")',
  },
  fox_and_geese: {
    title: "Fox and Geese",
    rules: "Left moves a goose one step diagonally upwards. Right moves the fox one step diagonally, up or down.",
    position: 'fox_and_geese("o.......|........|........|.x.x.x.x|........")',
  },
  arc_kayles: {
    title: "Arc Kayles",
    rules: "Remove two circles that are joined by a line.",
    position: "arc_kayles(grid(3, 4))",
  },
  octal: {
    title: "An octal game",
    rules: "Take one counter from the end of a row, or two that lie side by side from anywhere.",
    position: 'octal("0.37")(10)',
  },
  hexadecimal: {
    title: "A hexadecimal game",
    rules: "Take one counter from the end of a row, or take two and leave the rest in up to three rows.",
  },
  impartial: {
    title: "Subtract a square",
    rules: "Take 1, 4, 9, 16 or another square number of counters.",
    position: "impartial(n -> [n - k * k for k in 1..n if k * k <= n])(29)",
  },
  partizan: {
    title: "Different takes",
    rules: "Left takes 1 or 3 counters, and Right takes 2 or 3.",
    position: "partizan((n, p) -> [n - k for k in (if p == left then [1, 3] else [2, 3]) if k <= n])(12)",
  },
};
