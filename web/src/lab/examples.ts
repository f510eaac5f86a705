// Programs to start from.

export const EXAMPLES: Record<string, string> = {
  "Solve Nim": `nim(3, 4, 5)
solve(nim(3, 4, 5))`,
  "Change a rule": `# Take 1, 3 or 4. Which heaps are lost?
rules = subtraction(1, 3, 4)
[n for n in 0..30 if outcome(rules(n)) == P]
discover(rules, 0..200)[0]`,
  "Your own game": `# Take away a square number.
squares = impartial(n -> [n - k * k for k in 1..n if k * k <= n])
squares(29)
[n for n in 0..100 if outcome(squares(n)) == P]
sequence(squares, 400)`,
  "Invent a board game": `# A rule is two pictures, before and after. A dot is an empty square.
# Left jumps an x over an o and takes it, or steps to an empty square on the right.
# Right does the same with an o, and steps to the left.
left_moves = orientations("xo. -> ..x") + ["x. -> .x"]
right_moves = orientations("ox. -> ..o") + [".o -> o."]
leapfrog = board_game(left_moves, right_moves)

start = leapfrog("x..o|x..o|.xo.")
start
outcome(start)
[move.name for move in winning_moves(start, left)]`,
  "Prove a law": `# Take from one heap, or the same number from both.
queen = impartial((a, b) -> [[a - k, b] for k in 1..a]
  + [[a, b - k] for k in 1..b]
  + [[a - k, b - k] for k in 1..min(a, b)])

# The proof is for heaps of every size. Its automaton reads their digits.
law = prove(queen, 2)
law
law.rule([1000000, 1618034])`,
  "Wythoff’s lines": "table(wythoff, 0..40, 0..40, outcome)",
  "A game graph": "game_graph(nim(1, 2, 2))",
  Values: `value(hackenbush("BRRB"))
value(domineering(3, 4))
thermograph(domineering(3, 4))`,
  Help: "help()",
};
