# Written from the catalogue by python/tests/test_stub.py.

from typing import Any

from bouton._budget import budget as budget
from bouton._budget import forget as forget
from bouton._check import check as check
from bouton._errors import BudgetError as BudgetError
from bouton._errors import Error as Error
from bouton._errors import InputError as InputError
from bouton._errors import OutOfMemory as OutOfMemory
from bouton._errors import OutOfTime as OutOfTime
from bouton._errors import Refuted as Refuted
from bouton._errors import WorkerError as WorkerError
from bouton._evaluate import eval as eval
from bouton._native import Game as Game
from bouton._objects import Function as Function
from bouton._objects import Graph as Graph
from bouton._objects import Ruleset as Ruleset
from bouton._pictures import Picture as Picture
from bouton._pictures import draw as draw
from bouton._record import Record as Record
from bouton._sequence import Sequence as Sequence
from bouton._set import Set as Set
from bouton._sweep import sweep as sweep
from bouton._symbols import Outcome as Outcome
from bouton._symbols import Player as Player

__version__: str
__all__ = [
    "BudgetError",
    "Error",
    "Function",
    "Game",
    "Graph",
    "InputError",
    "OutOfMemory",
    "OutOfTime",
    "Outcome",
    "Picture",
    "Player",
    "Record",
    "Refuted",
    "Ruleset",
    "Sequence",
    "Set",
    "WorkerError",
    "budget",
    "check",
    "draw",
    "forget",
    "sweep",
    "nim",
    "subtraction",
    "octal",
    "kayles",
    "dawson",
    "dawsons_kayles",
    "officers",
    "treblecross",
    "hexadecimal",
    "all_but",
    "grundys_game",
    "lasker",
    "race",
    "moore",
    "slow_moore",
    "wythoff",
    "euclid",
    "welter",
    "dynamic_nim",
    "identity_nim",
    "fibonacci_nim",
    "tripling_nim",
    "turning_turtles",
    "mock_turtles",
    "ruler",
    "moidores",
    "turnips",
    "sym",
    "turning_corners",
    "end_nim",
    "poker_nim",
    "loopy_poker_nim",
    "domineering",
    "cram",
    "chomp",
    "clobber",
    "col",
    "snort",
    "amazons",
    "konane",
    "nogo",
    "toads_and_frogs",
    "toppling_dominoes",
    "go",
    "go_record",
    "hackenbush",
    "childish_hackenbush",
    "geography",
    "node_kayles",
    "token",
    "sprouts",
    "brussels_sprouts",
    "partizan_subtraction",
    "partizan_euclid",
    "r_wythoff",
    "mem",
    "take_and_break",
    "cutcake",
    "maundy_cake",
    "eatcake",
    "elephants_and_rhinos",
    "long_jump_toads_and_frogs",
    "backsliding_toads_and_frogs",
    "general_toads_and_frogs",
    "cannibal_clobber",
    "diagonal_clobber",
    "kings",
    "rooks",
    "queens",
    "anti_clobber",
    "fission",
    "fox_and_geese",
    "ceylonese_fox_and_geese",
    "king_dirt",
    "battle_sheep",
    "arc_kayles",
    "partizan_arc_kayles",
    "with_pass",
    "impartial",
    "partizan",
    "board_game",
    "graph_game",
    "impartial_variant",
    "maker_breaker",
    "solve",
    "outcome",
    "winner",
    "value",
    "grundy",
    "options",
    "moves",
    "winning_moves",
    "heaps",
    "misere",
    "search",
    "game",
    "tiny",
    "miny",
    "incentives",
    "atomic_weight",
    "uptimal",
    "reduced",
    "companion",
    "stop_count",
    "temper",
    "birthday",
    "born_by",
    "is_number",
    "is_integer",
    "is_nimber",
    "is_infinitesimal",
    "is_all_small",
    "is_atomic",
    "left_stop",
    "right_stop",
    "mean",
    "temperature",
    "thermograph",
    "whole_thermograph",
    "cool",
    "chill",
    "freeze",
    "heat",
    "overheat",
    "ordinal_sum",
    "subordinate",
    "ordinal_product",
    "conjunctive_sum",
    "selective_sum",
    "conway_product",
    "norton_product",
    "up_sum",
    "up_power",
    "omega",
    "simplest_between",
    "sign_expansion",
    "normal_form",
    "is_ordinal",
    "first_quotient_terms",
    "first_power_terms",
    "graph",
    "read_graph",
    "read_graphs",
    "vertices",
    "edges",
    "neighbours",
    "components",
    "without_vertices",
    "without_edges",
    "complement",
    "cartesian_product",
    "path",
    "cycle",
    "complete",
    "grid",
    "complete_bipartite",
    "hypercube",
    "followers",
    "summands",
    "census",
    "strategy",
    "beats",
    "three_player",
    "table",
    "game_graph",
    "game_tree",
    "sequence",
    "period",
    "misere_grundy",
    "genus",
    "is_tame",
    "is_restive",
    "is_restless",
    "misere_game",
    "mate",
    "misere_form",
    "genus_table",
    "misere_classes",
    "misere_quotient",
    "tame_nim",
    "smith",
    "onside",
    "offside",
    "degree",
    "variety",
    "termination",
    "lowers",
    "on",
    "off",
    "dud",
    "over",
    "under",
    "upon",
    "LD",
    "DL",
    "RD",
    "DR",
    "retrograde",
    "nash",
    "one_equilibrium",
    "minimax",
    "lemke_howson",
    "pure_equilibria",
    "check_equilibrium",
    "dominance",
    "best_responses",
    "iterated",
    "tournament",
    "cooperator",
    "defector",
    "tit_for_tat",
    "grudger",
    "alternator",
    "win_stay_lose_shift",
    "multisets",
    "subsets",
    "tuples",
    "parts",
    "orientations",
    "scoring",
    "score",
    "with_split",
    "with_symmetry",
    "nim_product",
    "nim_inverse",
    "numeration_base",
    "representation",
    "discover",
    "prove",
    "product",
    "sort",
    "reverse",
    "unique",
    "replace",
    "count",
    "index",
    "union",
    "intersection",
    "difference",
    "get",
    "keys",
    "values",
    "items",
    "gcd",
    "binomial",
    "digits",
    "divisors",
    "is_prime",
    "bit_and",
    "bit_or",
    "bit_count",
    "bit_length",
    "valuation",
    "floor",
    "ceil",
    "isqrt",
    "mex",
    "xor",
    "text",
    "join",
    "split",
    "N",
    "P",
    "L",
    "R",
    "D",
    "left",
    "right",
    "nobody",
    "none"
]

nim: Ruleset
"""Take any number of counters from one heap."""

def subtraction(*takes: Any) -> Ruleset:
    """Take from one heap any of the numbers listed."""

def octal(code: Any) -> Ruleset:
    """Digit k of the code says what a take of k may leave: 1 nothing, 2 one heap, 4 two heaps, or a sum of these. A code may be hexadecimal, as 0.3F is, or repeat, as 0.[3] does."""

kayles: Ruleset
"""Knock down one pin of a row, or two neighbours (0.77)."""

dawson: Ruleset
"""Dawson's chess: take a counter from a row, with its neighbours (0.137)."""

dawsons_kayles: Ruleset
"""Knock down two neighbouring pins of a row (0.07)."""

officers: Ruleset
"""Take one counter from a heap, and leave the rest in one or two heaps (0.6)."""

treblecross: Ruleset
"""Take three neighbouring counters from a row (0.007)."""

def hexadecimal(code: Any) -> Ruleset:
    """As octal, and 8 in a digit lets a take leave three heaps. Digits in brackets repeat for ever."""

def all_but(*takes: Any) -> Ruleset:
    """Take from one heap any number except those listed."""

grundys_game: Ruleset
"""Split a heap into two heaps of different sizes."""

lasker: Ruleset
"""Lasker's Nim: take any number of counters from one heap, or split a heap in two."""

def race(goal: Any, most: Any) -> Ruleset:
    """Add from 1 up to `most` to the total; whoever reaches the goal wins."""

def moore(k: Any) -> Ruleset:
    """Moore's Nim: take any number of counters from each of 1 to k heaps."""

def slow_moore(k: Any) -> Ruleset:
    """Slow Moore's Nim: take exactly one counter from each of 1 to k heaps."""

wythoff: Ruleset
"""Take any number of counters from one of two heaps, or the same number from both."""

euclid: Ruleset
"""Take a multiple of the smaller heap from the larger, and leave at least one counter in it."""

welter: Ruleset
"""Coins lie on different squares, numbered from 0. Move one to any lower empty square."""

def dynamic_nim(f: Any) -> Ruleset:
    """One heap; after a take of k the next is at most f(k). The first is at most the limit, or without one, anything but the whole heap."""

identity_nim: Ruleset
"""Take at most as many as were just taken, and at first not the whole heap."""

fibonacci_nim: Ruleset
"""Take at most twice as many as were just taken, and at first not the whole heap."""

tripling_nim: Ruleset
"""Take at most three times as many as were just taken, and at first not the whole heap."""

turning_turtles: Ruleset
"""Turn one or two coins of a row; the rightmost goes from heads to tails."""

mock_turtles: Ruleset
"""Turn one, two or three coins of a row; the rightmost goes from heads to tails."""

ruler: Ruleset
"""Turn a run of neighbouring coins; the rightmost goes from heads to tails."""

moidores: Ruleset
"""Turn from one to nine coins of a row; the rightmost goes from heads to tails."""

turnips: Ruleset
"""Turn three equally spaced coins of a row; the rightmost goes from heads to tails."""

sym: Ruleset
"""Turn any set of coins that is its own mirror image; the rightmost goes from heads to tails."""

turning_corners: Ruleset
"""Turn the four coins at the corners of a rectangle; the lower right one goes from heads to tails."""

end_nim: Ruleset
"""Left takes any number of counters from the leftmost heap, Right from the rightmost."""

def poker_nim(left: Any, right: Any) -> Ruleset:
    """Nim, or put counters on a heap from your reserve. The two numbers are Left's reserve and Right's."""

def loopy_poker_nim(left: Any, right: Any) -> Ruleset:
    """The same, and what you take joins your reserve, so that play can go round."""

domineering: Ruleset
"""Left lays a domino vertically, Right horizontally. It also takes a grid of . and #."""

cram: Ruleset
"""Lay a domino on two empty cells, either way. It also takes a grid of . and #."""

chomp: Ruleset
"""Bite off a square of chocolate, with all below it and to its right. The square a1 is poisoned, and is never taken. A bitten bar is the list of its row lengths, as in chomp([4, 2])."""

hex: Ruleset
"""Place a stone on a board of hexagons; whoever joins their two sides has moved last. Left has the top and the bottom, and b1 touches a2. It also takes one number for equal sides, or a grid of x, o and . for a game under way."""

clobber: Ruleset
"""Move a stone onto a neighbouring stone of the opponent's, which is removed. It also takes a grid of x, o and ."""

col: Ruleset
"""Place a stone next to none of your own. It also takes a grid, or a graph and optionally a letter for each vertex; l and r are cells kept for one player."""

snort: Ruleset
"""Place a stone next to none of the opponent's. Its boards are those of col."""

amazons: Ruleset
"""Move an amazon like a queen, then shoot an arrow like a queen; the arrow blocks its square."""

konane: Ruleset
"""Jump over a neighbouring stone of the opponent's and capture it; a stone may jump on in a straight line."""

nogo: Ruleset
"""Place a stone so that every group on the board keeps a liberty. It also takes a grid."""

toads_and_frogs: Ruleset
"""Left's toads (t) step right or hop over one frog, into an empty place; Right's frogs (f) go left."""

toppling_dominoes: Ruleset
"""Topple one of your dominoes (l or r; e is either's) to the left or right, with all on that side."""

go: Ruleset
"""A Go endgame, as text or as the name of an SGF file. Left is Black: x and o are stones, and b and w are stones that cannot be captured. Komi, and Black's prisoners less White's, may be left out."""

def go_record(file: Any, moves: Any) -> Game:
    """The Go position after so many moves of an SGF record."""

hackenbush: Ruleset
"""Left cuts blue edges, Right red, either green; what loses the ground, vertex 0, falls. A picture is a stalk such as \"BRG\", a list of edges between numbers or names, or a graph, which is all green."""

childish_hackenbush: Ruleset
"""As Hackenbush, but a blue or red edge may be cut only if no other edge falls. It takes the same text, or a graph."""

geography: Ruleset
"""Move a token along an edge or an arrow to a vertex that it has not visited. A third argument lists the vertices that it visited earlier."""

node_kayles: Ruleset
"""Remove a vertex with its neighbours. A second argument lists the vertices that are still there."""

def token(graph: Any, start: Any) -> Game:
    """Move the token along an edge or an arrow, to any next vertex. Play that never ends is a draw."""

sprouts: Ruleset
"""Join two spots, or a spot to itself, and put a new spot on the line. Lines never cross, and a spot takes three. Text such as \"0*3.AB|0.AB\" is a game under way."""

brussels_sprouts: Ruleset
"""Join two free arms of crosses without crossing a line, and put a bar across the line, which makes two more. Text such as \"4*2.8|3\" is a game under way."""

def partizan_subtraction(left_takes: Any, right_takes: Any) -> Ruleset:
    """Take from one heap any of the numbers in your own list."""

partizan_euclid: Ruleset
"""Unless q divides p, Left goes to (q, p % q) and Right to (q, q - p % q)."""

def r_wythoff(r: Any) -> Ruleset:
    """Take any number of counters from one of two heaps, or from both amounts that differ by less than r."""

mem: Ruleset
"""Take at least as many counters as were last taken. With no last take, the first may be any."""

def take_and_break(code: Any) -> Ruleset:
    """As hexadecimal, with more digits: * lets a take leave any number of heaps, and {0,2,5+} none, two, or five and more. After a digit, ! asks for heaps of different sizes and = for equal ones."""

cutcake: Ruleset
"""Left cuts a cake in two between columns, and Right between rows."""

maundy_cake: Ruleset
"""Left cuts a cake between columns into any number of equal pieces, and Right between rows."""

eatcake: Ruleset
"""Left eats a whole column of a cake, and Right a whole row, which may leave two cakes."""

elephants_and_rhinos: Ruleset
"""Left's pieces (t) step right and Right's (f) left, into an empty place: Toads and Frogs with no hops."""

long_jump_toads_and_frogs: Ruleset
"""As Toads and Frogs, but a hop may clear one or two of the other kind."""

backsliding_toads_and_frogs: Ruleset
"""As Toads and Frogs, but a piece may also step one place backwards, so that play can go round."""

def general_toads_and_frogs(slide: Any, jump: Any, over_own: Any) -> Ruleset:
    """A piece slides forward by up to `slide` empty places, or hops over up to `jump` pieces. They have to be of the other kind, unless `over_own` is true."""

cannibal_clobber: Ruleset
"""As Clobber, but a stone may also take one of its own colour. It also takes a grid of x, o and ."""

diagonal_clobber: Ruleset
"""As Clobber, but a stone takes only diagonally."""

kings: Ruleset
"""As Clobber, but a stone takes like a king in chess. It also takes a grid of x, o and ."""

rooks: Ruleset
"""As Clobber, but a stone takes like a rook, across any empty squares. It also takes a grid of x, o and ."""

queens: Ruleset
"""As Clobber, but a stone takes like a queen, across any empty squares. It also takes a grid of x, o and ."""

anti_clobber: Ruleset
"""Move a stone to an empty neighbouring square, and leave one of the opponent's where it stood."""

fission: Ruleset
"""Replace a stone (x) by two on the empty squares beside it: Left above and below, Right to its left and right."""

fox_and_geese: Ruleset
"""Left's geese (x) step diagonally towards row 1, and Right's fox (o) in any diagonal direction. With an empty row behind the geese, a fox that has passed them is worth off."""

ceylonese_fox_and_geese: Ruleset
"""As Fox and Geese, but the fox may also go two steps in a line."""

king_dirt: Ruleset
"""Place a king (x or o) from your reserve, or move one a step and block the square that it left. If `must_place` is true, no king moves while its owner has a reserve. The grid alone means no reserves."""

battle_sheep: Ruleset
"""Slide part of a herd as far as it goes in a line, and leave at least one sheep behind. Left's herds are positive numbers, Right's negative, and 0 is empty. The cells are hexagons, as in Hex."""

arc_kayles: Ruleset
"""Remove an edge with both its ends."""

partizan_arc_kayles: Ruleset
"""Left removes an edge of the blue graph with both its ends, and Right one of the red graph. Vertices of the same name are the same."""

def with_pass(game: Any) -> Game:
    """Either player may pass, once in all, but not when the game has no move left."""

def impartial(rule: Any, *arguments: Any) -> Ruleset:
    """Your own rules: a function from a state to the list of its options, which may be parts(a, b), a value or another game's position."""

def partizan(rule: Any, *arguments: Any) -> Ruleset:
    """Your own rules, where the options depend on the player."""

def board_game(rules: Any, *arguments: Any) -> Ruleset:
    """Your own game on a board, where a move replaces one picture by another. With two lists of rules, Left has the first and Right the second. It also takes rows and columns, for an empty board."""

def graph_game(rule: Any) -> Ruleset:
    """Your own rules on a graph: a function from a graph, and the player if it has two parameters, to the list of its options. It has to treat isomorphic graphs alike, and change one component in a move."""

def impartial_variant(game: Any) -> Game:
    """Either player may make any move of either."""

def maker_breaker(sets: Any, *arguments: Any) -> Game:
    """Claim items in turn. Left wins by owning a whole set, and Right by owning an item of each. Two more lists give the items that Left and Right have."""

def solve(game: Any) -> Any:
    """The report of `bouton solve`: who wins, the value, the winning moves and the reason."""

def outcome(game: Any, *, client: Any = None) -> Outcome:
    """Who wins with best play: N the next player, P the previous one, L Left, R Right or D a draw."""

def winner(game: Any, player: Any) -> Player:
    """Who wins when that player starts."""

def value(game: Any) -> Any:
    """The simplest game that equals it."""

def grundy(game: Any) -> Any:
    """The Grundy number: the size of the Nim heap that equals it."""

def options(game: Any, player: Any = None) -> Any:
    """The positions that one move can leave. Here and below, an impartial game needs no player."""

def moves(game: Any, player: Any = None) -> Any:
    """Every move, with its .name and the position that it leads .to."""

def winning_moves(game: Any, player: Any = None) -> Any:
    """The moves that win, each with its .name and the position that it leads .to. In a loopy game the first makes progress."""

def heaps(game: Any) -> Any:
    """The heap sizes of a position, in the order given."""

def misere(game: Any) -> Any:
    """The same game where the player who cannot move wins."""

def search(game: Any) -> Any:
    """The same game, to be answered from its moves with no closed form."""

def game(text: Any) -> Any:
    """A value as CGSuite or a book prints it, where 3*2 is 3 plus *2."""

def tiny(game: Any) -> Any:
    """{0 || 0 | -game}."""

def miny(game: Any) -> Any:
    """The negative of tiny(game)."""

def incentives(game: Any, player: Any = None) -> Any:
    """The greatest gains that a move offers that player, or with no player either of them."""

def atomic_weight(game: Any) -> Any:
    """How many ups the game is, to within a remote star; an error if it is no such multiple."""

def uptimal(game: Any) -> Any:
    """The game as a .number, a nimber .star and the .digits by which it holds the powers of up; none if it is no such sum."""

def reduced(game: Any) -> Any:
    """The reduced canonical form: the simplest game that differs from it by an infinitesimal."""

def companion(game: Any) -> Any:
    """Its image under the one symmetry of the order of the games born by a day, which swaps 0 and *."""

def stop_count(game: Any) -> Any:
    """The leaves of the tree of its canonical form, where numbers are leaves."""

def temper(game: Any) -> Any:
    """\"even\" or \"odd\" if every play of its canonical form takes such a number of moves to reach a number, and else \"neither\"."""

def birthday(game: Any) -> Any:
    """The height of the tree of its canonical form. For any number it is an ordinal."""

def born_by(day: Any) -> Any:
    """Every value born by that day, up to day 3."""

def is_number(game: Any) -> bool:
    """Whether its value is a number."""

def is_integer(game: Any) -> bool:
    """Whether it is a whole number, or has one as its value."""

def is_nimber(game: Any) -> bool:
    """Whether its value is that of a Nim heap."""

def is_infinitesimal(game: Any) -> bool:
    """Whether it lies between every positive fraction and its negative."""

def is_all_small(game: Any) -> bool:
    """Whether, throughout its canonical form, both players can move or neither can."""

def is_atomic(game: Any) -> bool:
    """Whether it has an atomic weight."""

def left_stop(game: Any) -> Any:
    """The number at which play stops when Left starts. For a stopper it may be on, off, or a number plus over or under."""

def right_stop(game: Any) -> Any:
    """The same when Right starts."""

def mean(game: Any, komaster: Any = None) -> Any:
    """What each of many copies of the game is worth. Here and below, left or right may be named as the komaster, who wins the kos."""

def temperature(game: Any, komaster: Any = None) -> Any:
    """The tax on moves at which the game becomes its mean; -1/d for a number with denominator d."""

def thermograph(*games: Any) -> Any:
    """The .mean, the .temperature, and the points [temperature, stop] of the .left and .right walls from temperature 0. Several games give a list, which draws as one plot. A komaster may come last."""

def whole_thermograph(*games: Any) -> Any:
    """The same from temperature -1, where the integers freeze."""

def cool(game: Any, t: Any) -> Any:
    """The game with a tax of t on each move, for t > -1."""

def chill(game: Any) -> Any:
    """The game cooled by 1, which turns a one-point Go endgame into an infinitesimal."""

def freeze(game: Any) -> Any:
    """A hot game cooled by its own temperature."""

def heat(game: Any, t: Any) -> Any:
    """The game with a bonus of t, which may be any game, for each move that is not in a number."""

def overheat(game: Any, s: Any, t: Any) -> Any:
    """Overheating from s to t: an integer n becomes n copies of s, and every other move gains t."""

def ordinal_sum(base: Any, top: Any) -> Any:
    """Play in either; a move in the base wipes out the top. It sees the base as it was written."""

def subordinate(game: Any, base: Any) -> Any:
    """The top whose ordinal sum with that base is the game."""

def ordinal_product(g: Any, h: Any) -> Any:
    """Each blue edge of the stalk h becomes g, and each red one its negative."""

def conjunctive_sum(g: Any, h: Any) -> Any:
    """The value of the game in which a move is one in each of the two, as they were written."""

def selective_sum(g: Any, h: Any) -> Any:
    """The same, where a move is in either or in both."""

def conway_product(g: Any, h: Any) -> Any:
    """Conway's product of the two canonical forms."""

def norton_product(game: Any, unit: Any) -> Any:
    """Norton's product: that many copies of the unit."""

def up_sum(x: Any, base: Any = None) -> Any:
    """The sum of the powers of up as far as the x-th, for a number or a stopper x from 0. Another base may be given."""

def up_power(x: Any, base: Any = None) -> Any:
    """The x-th power of up, for x from 1, or that of another base {0 | h}: {0 | h - up_sum(x - 1)}."""

omega: Game

def simplest_between(low: Any, high: Any) -> Any:
    """The number strictly between the two that is born first."""

def sign_expansion(x: Any) -> Any:
    """The turns on the way from 0 to a number, as text: +^3 is three pluses, and (- +)^omega repeats for ever."""

def normal_form(x: Any) -> Any:
    """The terms of Conway's normal form, each as [coefficient, exponent of omega]."""

def is_ordinal(x: Any) -> bool:
    """Whether a number is an ordinal: a whole number from 0, or a sum of ordinal powers of omega."""

def first_quotient_terms(x: Any, y: Any, count: Any) -> Any:
    """The sum of the first terms of x / y, which may have no last one."""

def first_power_terms(x: Any, exponent: Any, count: Any) -> Any:
    """The same for x**exponent, such as a root."""

def graph(text: Any) -> Graph:
    """A graph from its edges (a-b), arrows (a->b) and lone vertices; or from a list of pairs, in which a list of one is a lone vertex."""

def read_graph(file: Any, *arguments: Any) -> Graph:
    """The graph in a file. Further arguments, in any order, are a format (\"edges\", \"notation\", \"adjlist\", \"matrix\", \"dimacs\", \"dot\" or \"graph6\"), the two columns of the ends as a list, \"header\" or \"no header\", a separator, and \"directed\"."""

def read_graphs(file: Any, *arguments: Any) -> Any:
    """The list of all the graphs in a file, such as nauty's geng writes."""

def vertices(graph: Any) -> Any:
    """The names of its vertices. One that is a whole number is given as that number."""

def edges(graph: Any) -> Any:
    """Its edges and arrows, each as the pair of its ends."""

def neighbours(graph: Any, vertex: Any) -> Any:
    """The vertices that one step along an edge or an arrow leads to."""

def components(graph: Any) -> Any:
    """Its connected pieces. An arrow joins its ends."""

def without_vertices(graph: Any, vertices: Any) -> Graph:
    """The graph without these vertices and their edges. The others keep their names."""

def without_edges(graph: Any, edges: Any) -> Graph:
    """The graph with one edge or arrow less for each pair."""

def complement(graph: Any) -> Graph:
    """The same vertices, joined just where they were not."""

def cartesian_product(g: Any, h: Any) -> Graph:
    """A copy of h for each vertex of g, joined as in g. The vertices are numbered from 0, copy by copy."""

def path(n: Any) -> Graph:
    """The vertices 0 to n - 1 in a line."""

def cycle(n: Any) -> Graph:
    """The same in a ring."""

def complete(n: Any) -> Graph:
    """The same with every two joined."""

def grid(rows: Any, columns: Any) -> Graph:
    """A lattice, with its vertices numbered from 0 row by row."""

def complete_bipartite(a: Any, b: Any) -> Graph:
    """Each of the first a vertices joined to each of the next b. With a = 1 it is a star."""

def hypercube(n: Any) -> Graph:
    """The numbers below 2**n, joined where they differ in one bit."""

def followers(game: Any) -> Any:
    """Every position that play can reach, nearest first, beginning with the game itself."""

def summands(game: Any) -> Any:
    """The independent parts of a position. Empty heaps are left out."""

def census(game: Any) -> Any:
    """How many .positions play can reach, and how many .up_to_symmetry; the .nodes, .plays and .depth of the game tree."""

def strategy(game: Any) -> Any:
    """The size of a winning strategy as a tree: its .nodes when the winner takes the first winning move listed, and its .least_nodes."""

def beats(game: Any, policy: Any, player: Any = None) -> bool:
    """Whether the mover can win when the opponent always goes to policy(position). Only a partizan game needs the player who moves first."""

def three_player(game: Any) -> Any:
    """Which of three players moves last, the mover being 1: when those who cannot win .prefer_next or .prefer_previous, and who has a .forced win against the other two, or 0."""

def table(f: Any, rows: Any, columns: Any, question: Any = None) -> Any:
    """The .cells f(row, column) of a ruleset or a function, over two lists. A position is shown by its Grundy number, in misère play by its outcome, or by the optional question, such as outcome."""

def game_graph(game: Any) -> Any:
    """A small game's .positions up to symmetry, their .outcomes, and the .moves between them."""

def game_tree(game: Any) -> Any:
    """The same for the game tree, where a position stands once for each way to reach it."""

def sequence(ruleset: Any, n: Any) -> Any:
    """The Grundy numbers of heaps 0 to n - 1."""

def period(ruleset: Any, heaps: Any = None) -> Any:
    """From .preperiod on, g(n + .period) = g(n) + .saltus; the .exceptions are the heaps that differ from that part continued backwards. The .status is \"proved\", or where no theorem applies, \"observed\" in the first .heaps. It is none if the heaps looked at show no period; that bound is optional. Of a list, or of a partizan ruleset's outcomes, the period is observed."""

def misere_grundy(game: Any) -> Any:
    """The misère Grundy number: the one Nim heap beside which the mover loses it in misère play."""

def genus(game: Any) -> Any:
    """The Grundy number, then the misère Grundy numbers of g, g + *2, g + *2 + *2, … up to the two that alternate for ever."""

def is_tame(game: Any, definition: Any = None) -> bool:
    """Whether its Grundy and misère Grundy numbers are those of a Nim position, and each wild option has a move to a tame game with the same two. That is \"reversible\"; \"hereditary\" allows no wild follower, and \"general\" is CGSuite's IsGenerallyTame."""

def is_restive(game: Any) -> bool:
    """Whether its options are hereditarily tame, its Grundy number is 0 or 1, and its misère one is more."""

def is_restless(game: Any) -> bool:
    """Whether its options are generally tame, its misère Grundy number is 0 or 1, and its Grundy number is more."""

def misere_game(text: Any) -> Any:
    """An impartial game by its options, as misere_form or CGSuite writes it. 2# has the one option *2, and 2_1 is *2 + *."""

def mate(game: Any) -> Any:
    """Its misère canonical form with each end replaced by *. The mover loses the misère sum of the two."""

def misere_form(game: Any) -> Any:
    """The misère canonical form, as text. Two games have the same one exactly when no misère sum tells them apart."""

def genus_table(ruleset: Any, size: Any) -> Any:
    """The .genus of each heap from 0 to size, and the heaps that are .wild."""

def misere_classes(ruleset: Any, size: Any, count: Any) -> Any:
    """Among the .positions of at most count heaps of at most size, the .count of classes that no one of them, added, tells apart; .tests that part all classes, and .members, one of each. It proves nothing about larger positions."""

def misere_quotient(ruleset: Any, size: Any) -> Any:
    """The verified quotient for any number of heaps of at most size: its .order, .elements, .losing elements, .generators and .relations, the elements of the .heaps, and their .period if it is proved."""

def tame_nim(game: Any) -> Any:
    """The Nim position that can replace a tame game in any misère sum of tame games."""

def smith(game: Any) -> Any:
    """Smith's value of an impartial game: its .grundy number if it has one, or else none and its .exits, the Grundy numbers that a move can leave."""

def onside(game: Any) -> Any:
    """The stopper that equals the game when Left wins all endless play."""

def offside(game: Any) -> Any:
    """The same when Right does."""

def degree(game: Any) -> Any:
    """How loopy a stopper is: the onside of the game less itself."""

def variety(game: Any) -> Any:
    """For a stable stopper, what its upsum and downsum varieties at its degree both are."""

def termination(game: Any) -> Any:
    """Whether every play .ends, whoever moves at each step; then the .longest, and otherwise a .cycle."""

def lowers(measure: Any, game: Any) -> Any:
    """Checks that measure(position), a number or a list, falls with every move of every follower. The .first move that fails has its .from, .to, .before and .after."""

on: Game

off: Game

dud: Game

over: Game

under: Game

upon: Game

LD: Outcome

DL: Outcome

RD: Outcome

DR: Outcome

def retrograde(game: Any) -> Any:
    """The followers of a game, or the vertices of a graph, labelled backwards from the ends: their .positions, .outcomes and .rounds, which are none for a draw."""

def nash(a: Any, b: Any = None, digits: Any = None, degree: Any = None) -> Any:
    """Every extreme equilibrium of the game in which a pays the row player and b the column player, or -a if b is left out. Each has the probabilities .row and .column, the two .payoffs and the number of its connected .component. For any number of players, a is a nested list with a list of payoffs for each profile, or a function of the profile with the numbers of strategies in b. Then the answer has the .equilibria and whether they are proved .complete, with irrational numbers rounded to the digits and their minimal polynomials up to the degree."""

def one_equilibrium(a: Any, b: Any = None, digits: Any = None, degree: Any = None) -> Any:
    """One equilibrium of a game that is given as for nash, and may be far larger. For a nested list or a function it has .strategies and .payoffs. It is proved unless its .kind is \"approximate\", and then nobody gains more than its .regret by deviating."""

def minimax(a: Any) -> Any:
    """The .value of a zero-sum game, and optimal probabilities for the .row player, who maximises, and the .column player."""

def lemke_howson(a: Any, b: Any, start: Any = None) -> Any:
    """One equilibrium, for a game too large for nash. The optional start is the strategy whose path is followed, counting the rows from 0 and then the columns."""

def pure_equilibria(a: Any, b: Any = None) -> Any:
    """Each [row, column], counting from 0, where both play a best response. For a nested list or a function, as in nash, each such profile."""

def check_equilibrium(a: Any, b: Any, row: Any = None, column: Any = None) -> Any:
    """Whether two lists of probabilities are an equilibrium (.holds), their .payoffs, and the .deviations that pay, each with its .player, .strategy and .gain. After a nested list or a function, as in nash, one list has each player's probabilities or pure strategy."""

def dominance(a: Any, b: Any = None, kind: Any = None) -> Any:
    """The .rows and .columns that survive the iterated removal of dominated strategies, and those .removed, each with its .round, .player, .strategy and what it is dominated .by. The kind is \"strict\" if left out, \"weak\", or \"mixed\" for strict dominance by mixtures too. For a nested list or a function, as in nash, .strategies has those that survive for each player."""

def best_responses(a: Any, b: Any = None, row_names: Any = None, column_names: Any = None) -> Any:
    """The payoff table with best responses marked; the names are optional. .row lists the best rows against each column, and .column the reverse. It can be drawn if a player has two strategies. For a nested list or a function, as in nash, .best has each player's by the others' strategies."""

def iterated(first: Any, second: Any, rounds: Any, payoffs: Any = None, noise: Any = None, seed: Any = None) -> Any:
    """The two total scores in the repeated prisoner's dilemma. A strategy is (mine, theirs) -> \"C\" or \"D\", over the histories. The rest is optional: the payoffs, [5, 3, 1, 0]; the chance that a move comes out wrong, 0; and its seed, 0."""

def tournament(strategies: Any, rounds: Any, payoffs: Any = None, noise: Any = None, seed: Any = None, self_play: Any = None) -> Any:
    """One match between every two. The .ranking has each one's .rank, .name, .score and .wins, and .scores what each got against each. An entrant may be [\"name\", strategy]. With self_play true, which may follow any of the others, each also meets its twin and scores the mean of the two."""

cooperator: Function
"""Always plays C."""

defector: Function
"""Always plays D."""

tit_for_tat: Function
"""Plays C, and then the other's last move."""

grudger: Function
"""Plays C until the other has played D."""

alternator: Function
"""Plays C, and then the opposite of its own last move."""

win_stay_lose_shift: Function
"""Plays C, and changes its move after the other's D."""

def multisets(k: Any, numbers: Any) -> Any:
    """The ascending lists of k of the numbers, repeats allowed, by total and then lexicographically."""

def subsets(k: Any, numbers: Any) -> Any:
    """The ascending lists of k different numbers, in the same order."""

def tuples(k: Any, numbers: Any) -> Any:
    """All lists of k of the numbers, in the same order."""

def parts(*states: Any) -> Any:
    """In a rule of your own, an option that is the sum of these states. One state that is a list is parts([[a, b]])."""

def orientations(rule: Any) -> Any:
    """The different turns and reflections of a rule of board_game, or of each rule in a list."""

def scoring(rule: Any) -> Ruleset:
    """Your own rules for a game of points. Each move is [points, option], and the mover gains the points."""

def score(game: Any, player: Any) -> Any:
    """Left's points less Right's under best play, when that player starts. Play ends when the mover has no move in any part."""

def with_split(rules: Any, split: Any) -> Ruleset:
    """Your own rules, with a function from a state to the list of its independent parts, which are then solved apart. It is spot-checked."""

def with_symmetry(rules: Any, symmetries: Any) -> Ruleset:
    """Your own rules, with a function from a state to an alike state, or a list of such functions. Alike states are then solved once. They are spot-checked."""

def nim_product(a: Any, b: Any) -> Any:
    """The product in the field of nimbers, where xor is the sum, of whole numbers or of ordinals below omega**omega**omega."""

def nim_inverse(a: Any) -> Any:
    """The number whose nim-product with a is 1."""

def numeration_base(f: Any, n: Any) -> Any:
    """The base of dynamic_nim(f), up to n: 1, and then the last term plus the least term h with f(h) at least the last term."""

def representation(f: Any, n: Any) -> Any:
    """The summands of n in the base of dynamic_nim(f), each the largest term that fits in what is left."""

def discover(ruleset: Any, domain: Any, target: Any = None) -> Any:
    """Laws for which ruleset(element) have outcome P, best first; any function from an element to a position, or to true or false, will do for the ruleset. The target may be another outcome, or \"grundy\". Each law has its .kind and .text, its .status, which is \"theorem\" or \"conjecture\", how many positions of the domain it was .fitted on and .tested on, on how many it held .beyond the domain, whether it is .partial, and its .rule, a function from an element of any size to true where the outcome is P."""

def prove(rules: Any, heaps: Any, claim: Any = None, measure: Any = None) -> Any:
    """A theorem about the lost positions on so many heaps of every size. It proves or refutes the claim, a function that is true where an element is lost; with none it finds the law. The result has .status, which is \"proved\", \"refuted\" or \"open\", .text, .rule, .counterexample, .formula, .measure and .automaton."""

def len(list: Any) -> Any:
    """The number of items in a list or a set, of keys in a map, or of letters in text."""

def sum(list: Any) -> Any:
    """The sum of a list of numbers, of games or of lists; 0 if it is empty."""

def product(list: Any) -> Any:
    """The product of a list of numbers; 1 if it is empty."""

def min(*items: Any) -> Any:
    """The least of the arguments, or of a list."""

def max(*items: Any) -> Any:
    """The greatest of the arguments, or of a list."""

def sort(list: Any, key: Any = None) -> Any:
    """The list in ascending order, of its items or of what the function key makes of them. Lists go lexicographically."""

def reverse(list: Any) -> Any:
    """The list from its last item to its first."""

def unique(list: Any) -> Any:
    """The list without its repeats. Positions are told apart by form, and values by value."""

def replace(list: Any, index: Any, item: Any) -> Any:
    """The list, or the text, with another item at one index; or the map with a value for one key."""

def zip(*lists: Any) -> Any:
    """The first items of the lists, then their second items, and so on until the shortest ends."""

def count(list: Any, item: Any) -> Any:
    """How often the item is in the list."""

def index(list: Any, item: Any) -> Any:
    """The first place of the item in the list, from 0; none if it is not there."""

def all(list: Any) -> bool:
    """Whether every item is true."""

def any(list: Any) -> bool:
    """Whether some item is true."""

def set(list: Any = None) -> Any:
    """The items of a list, without order or repeats. They are told apart as by unique."""

def union(*sets: Any) -> Any:
    """The set of what is in any of the sets or lists. a + b is the union of two sets."""

def intersection(*sets: Any) -> Any:
    """The set of what is in all of the sets or lists."""

def difference(whole: Any, items: Any) -> Any:
    """A set without some items, or a map without some keys. So is whole - set(items)."""

def dict(pairs: Any = None) -> Any:
    """The map with these pairs of a key and its value, which m[key] looks up. Of equal keys the last counts."""

def get(map: Any, key: Any, default: Any = None) -> Any:
    """The value of a key, or else the default, which is none if it is left out."""

def keys(map: Any) -> Any:
    """The list of the keys of a map, in the order in which it prints."""

def values(map: Any) -> Any:
    """The list of its values, in the same order."""

def items(map: Any) -> Any:
    """The list of its pairs of a key and its value, in the same order."""

def gcd(*numbers: Any) -> Any:
    """The greatest common divisor of the arguments or of a list."""

def binomial(n: Any, k: Any) -> Any:
    """The number of ways to choose k things among n."""

def digits(n: Any, base: Any = None) -> Any:
    """The digits of n in the order in which they are written. The base is 10 unless it is given."""

def divisors(n: Any) -> Any:
    """The divisors of n in ascending order, for n from 1 and below 2**64."""

def is_prime(n: Any) -> bool:
    """Whether n is a prime, for n below 2**64."""

def bit_and(a: Any, b: Any) -> Any:
    """The number with the binary digits that both have."""

def bit_or(a: Any, b: Any) -> Any:
    """The number with the binary digits that either has."""

def bit_count(n: Any) -> Any:
    """How many of the binary digits of n are 1."""

def bit_length(n: Any) -> Any:
    """How many binary digits n has. It is 0 for 0."""

def valuation(n: Any, p: Any) -> Any:
    """How often p divides n, which is not 0."""

def abs(x: Any) -> Any:
    """A number without its sign."""

def floor(x: Any) -> Any:
    """The largest whole number that is at most x."""

def ceil(x: Any) -> Any:
    """The least whole number that is at least x."""

def isqrt(n: Any) -> Any:
    """The whole part of the square root."""

def mex(*numbers: Any) -> Any:
    """The least whole number, from 0, that is missing from the arguments or from a list."""

def xor(*numbers: Any) -> Any:
    """The nim-sum of the arguments or of a list: their binary sum without carries. They may be ordinals."""

def text(x: Any) -> Any:
    """x as it prints."""

def join(list: Any, separator: Any = None) -> Any:
    """The items as one text, with the separator between them if one is given. Text among them has no quotes."""

def split(text: Any, separator: Any) -> Any:
    """The pieces of the text between the separators. With \"\" they are its letters."""

N: Outcome

P: Outcome

L: Outcome

R: Outcome

D: Outcome

left: Player

right: Player

nobody: Player

none: None

def help(name: Any = None) -> Any:
    """What a built-in name does; with no argument, all the names."""
