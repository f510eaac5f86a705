//! Games in strategic form, and the repeated prisoner's dilemma.

mod players;

use base::error::{Error, Result};
use base::limits::Limits;
use base::words::plural;
use dashu_ratio::RBig;
use data::{Datum, Definition, Function, Meaning, optional};
use engine::rules::Lab;
use matrix::dominance::{self, Kind};
use matrix::repeated::Classic;
use matrix::{self, Game, Mix, Names};
use reports::study::dilemma;
use reports::study::dilemma::ClassicStrategy;
use reports::study::matrix_game::NamedGame;
use reports::view::records::table::cell_text;
use reports::view::records::{matrix_game as records, numbers};

use players::Given;

macro_rules! classic {
    ($name:literal, $classic:ident, $summary:literal, $against:literal) => {
        Definition {
            usage: concat!($name, "(mine, theirs)"),
            summary: $summary,
            example: concat!("iterated(", $name, ", ", $against, ", 10)"),
            meaning: Meaning::Constant(|| Datum::Function(Function::new(ClassicStrategy(Classic::$classic)))),
        }
    };
}

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "nash(a, b, digits, degree)",
        summary: "Every extreme equilibrium of the game in which a pays the row player and b the column player, or -a \
                  if b is left out. Each has the probabilities .row and .column, the two .payoffs and the number of \
                  its connected .component. For any number of players, a is a nested list with a list of payoffs for \
                  each profile, or a function of the profile with the numbers of strategies in b. Then the answer has \
                  the .equilibria and whether they are proved .complete, with irrational numbers rounded to the digits \
                  and their minimal polynomials up to the degree.",
        example: "nash([[3, 0], [5, 1]], [[3, 5], [0, 1]])",
        meaning: Meaning::Function(1..=4, |arguments, lab| {
            // Nested work has the threads already.
            let limits = lab.limits.clone().with_threads(if lab.is_nested { 1 } else { lab.limits.threads() });
            if let Some(given) = Given::of(arguments, 2, lab)? {
                let found = matrix::players::equilibria(&given.game, given.detail()?, &limits)?;
                return records::players::equilibria(&given.game, &found, lab.limits);
            }
            records::equilibrium_list(&matrix::equilibria(&exact_game(arguments, lab)?, &limits)?, lab.limits)
        }),
    },
    Definition {
        usage: "one_equilibrium(a, b, digits, degree)",
        summary: "One equilibrium of a game that is given as for nash, and may be far larger. For a nested list or a \
                  function it has .strategies and .payoffs. It is proved unless its .kind is \"approximate\", and then \
                  nobody gains more than its .regret by deviating.",
        example: "one_equilibrium((a, b, c) -> [(a + b) % 2, (b + c) % 2, (c + a) % 2], [2, 2, 2]).strategies",
        meaning: Meaning::Function(1..=4, |arguments, lab| {
            if let Some(given) = Given::of(arguments, 2, lab)? {
                let found = matrix::players::one_equilibrium(&given.game, given.detail()?, lab.limits)?;
                return records::players::first_equilibrium(&given.game, &found, lab.limits);
            }
            records::first_equilibrium(&matrix::one_equilibrium(&exact_game(arguments, lab)?, lab.limits)?, lab.limits)
        }),
    },
    Definition {
        usage: "minimax(a)",
        summary: "The .value of a zero-sum game, and optimal probabilities for the .row player, who maximises, and \
                  the .column player.",
        example: "minimax([[2, -1], [-1, 1]])",
        meaning: Meaning::Function(1..=1, |arguments, lab| {
            records::optimal_strategies(&matrix::minimax(&game(arguments, lab)?, lab.limits)?, lab.limits)
        }),
    },
    Definition {
        usage: "lemke_howson(a, b, start)",
        summary: "One equilibrium, for a game too large for nash. The optional start is the strategy whose path is \
                  followed, counting the rows from 0 and then the columns.",
        example: "lemke_howson([[3, 0], [0, 2]], [[2, 0], [0, 3]], 1)",
        meaning: Meaning::Function(2..=3, |arguments, lab| {
            let game = game(arguments, lab)?;
            let count = game.size().iter().sum::<usize>();
            let start = arguments.get(2).map(|start| {
                let label = start.size("").ok().filter(|&label| label < count);
                label.ok_or_else(|| start.mismatch("the start", &format!("a whole number from 0 to {}", count - 1)))
            });
            records::first_equilibrium(&matrix::lemke_howson(&game, start.transpose()?, lab.limits)?, lab.limits)
        }),
    },
    Definition {
        usage: "pure_equilibria(a, b)",
        summary: "Each [row, column], counting from 0, where both play a best response. For a nested list or a function, as in nash, each such profile.",
        example: "pure_equilibria([[3, 0], [0, 2]], [[2, 0], [0, 3]])",
        meaning: Meaning::Function(1..=2, |arguments, lab| {
            if let Some(given) = Given::of(arguments, 0, lab)? {
                return records::players::pure_equilibria(&given.game, lab.limits);
            }
            records::pure_equilibria(game(arguments, lab)?.pure_equilibria(lab.limits)?, lab.limits)
        }),
    },
    Definition {
        usage: "check_equilibrium(a, b, row, column)",
        summary: "Whether two lists of probabilities are an equilibrium (.holds), their .payoffs, and the .deviations \
                  that pay, each with its .player, .strategy and .gain. After a nested list or a function, as in nash, \
                  one list has each player's probabilities or pure strategy.",
        example: "check_equilibrium([[3, 0], [5, 1]], [[3, 5], [0, 1]], [1, 0], [0, 1]).deviations",
        meaning: Meaning::Function(2..=4, |arguments, lab| {
            if let Some(given) = Given::of(arguments, 1, lab)? {
                return records::players::verdict(given.game.examine(&given.profile(lab)?, lab.limits)?, lab.limits);
            } else if arguments.len() < 4 {
                let message = format!("for two matrices check_equilibrium takes 4 arguments, not {}", arguments.len());
                return Err(Error::input(message).with_hint("write check_equilibrium(a, b, row, column)"));
            }
            let game = game(arguments, lab)?;
            let mix = |player: usize| mix(&arguments[2 + player], player, &game, lab.limits);
            records::verdict(game.examine(&[mix(0)?, mix(1)?], lab.limits)?, lab.limits)
        }),
    },
    Definition {
        usage: "dominance(a, b, kind)",
        summary: "The .rows and .columns that survive the iterated removal of dominated strategies, and those \
                  .removed, each with its .round, .player, .strategy and what it is dominated .by. The kind is \
                  \"strict\" if left out, \"weak\", or \"mixed\" for strict dominance by mixtures too. For a nested list or a \
                  function, as in nash, .strategies has those that survive for each player.",
        example: "dominance([[3, 0], [5, 1]], [[3, 5], [0, 1]]).rows",
        meaning: Meaning::Function(1..=3, |arguments, lab| {
            if let Some(given) = Given::of(arguments, 1, lab)? {
                let reduction = given.game.dominance(kind(given.next())?, lab.limits)?;
                return records::players::reduction(&reduction, lab.limits);
            }
            let kind = kind(optional(arguments, 2))?;
            records::reduction(&dominance::remove(&game(arguments, lab)?, kind, lab.limits)?, lab.limits)
        }),
    },
    Definition {
        usage: "best_responses(a, b, row_names, column_names)",
        summary: "The payoff table with best responses marked; the names are optional. .row lists the best rows \
                  against each column, and .column the reverse. It can be drawn if a player has two strategies. \
                  For a nested list or a function, as in nash, .best has each player's by the others' strategies.",
        example: "best_responses([[3, 0], [0, 2]], [[2, 0], [0, 3]])",
        meaning: Meaning::Function(1..=4, |arguments, lab| {
            if let Some(given) = Given::of(arguments, 1, lab)? {
                return records::players::best_responses(&given.game, given.names(lab)?, lab.limits);
            }
            let game = game(arguments, lab)?;
            let names = |player: usize| -> Result<Vec<_>> {
                let Some(given) = arguments.get(2 + player) else { return Ok(Vec::new()) };
                one_each(given, "name", player, &game)?.iter().map(|name| cell_text(&name, lab.limits)).collect()
            };
            let names = Names::new(String::new(), &[], &[names(0)?, names(1)?], &game.size());
            NamedGame { game, names }.record(lab.limits)
        }),
    },
    Definition {
        usage: "iterated(first, second, rounds, payoffs, noise, seed)",
        summary: "The two total scores in the repeated prisoner's dilemma. A strategy is (mine, theirs) -> \"C\" or \
                  \"D\", over the histories. The rest is optional: the payoffs, [5, 3, 1, 0]; the chance that a move \
                  comes out wrong, 0; and its seed, 0.",
        example: "iterated(tit_for_tat, defector, 200)",
        meaning: Meaning::Function(3..=6, |arguments, lab| numbers(dilemma::iterated(arguments, lab)?, lab.limits)),
    },
    Definition {
        usage: "tournament(strategies, rounds, payoffs, noise, seed, self_play)",
        summary: "One match between every two. The .ranking has each one's .rank, .name, .score and .wins, and \
                  .scores what each got against each. An entrant may be [\"name\", strategy]. With self_play true, \
                  which may follow any of the others, each also meets its twin and scores the mean of the two.",
        example: "tournament([tit_for_tat, defector, grudger], 200)",
        meaning: Meaning::Function(2..=6, |arguments, lab| dilemma::tournament(arguments, lab)?.record(lab.limits)),
    },
    classic!("cooperator", Cooperator, "Always plays C.", "defector"),
    classic!("defector", Defector, "Always plays D.", "defector"),
    classic!("tit_for_tat", TitForTat, "Plays C, and then the other's last move.", "alternator"),
    classic!("grudger", Grudger, "Plays C until the other has played D.", "alternator"),
    classic!("alternator", Alternator, "Plays C, and then the opposite of its own last move.", "cooperator"),
    classic!("win_stay_lose_shift", WinStayLoseShift, "Plays C, and changes its move after the other's D.", "defector"),
];

fn kind(given: Option<&Datum>) -> Result<Kind> {
    given.map_or(Ok(Kind::Strict), |kind| match kind.text("") {
        Ok("strict") => Ok(Kind::Strict),
        Ok("weak") => Ok(Kind::Weak),
        Ok("mixed") => Ok(Kind::Mixed),
        _ => Err(kind.mismatch("the kind of dominance", "\"strict\", \"weak\" or \"mixed\"")),
    })
}

/// [`game`], where no argument may follow.
fn exact_game(arguments: &[Datum], lab: &Lab) -> Result<Game> {
    if arguments.len() > 2 {
        return Err(Error::input("the equilibria of two matrices are exact, and take no digits or degree"));
    }
    game(arguments, lab)
}

/// The game of the first two arguments, or the zero-sum game of the only one.
fn game(arguments: &[Datum], lab: &Lab) -> Result<Game> {
    let name = if arguments.len() == 1 { "the matrix" } else { "the first matrix" };
    let (size, first) = cells(&arguments[0], name, lab.limits)?;
    let Some(second) = arguments.get(1) else { return Game::zero_sum(size[1], &first, lab.limits) };
    match cells(second, "the second matrix", lab.limits)? {
        (same, second) if same == size => Game::new(size[1], [&first, &second], lab.limits),
        ([rows, columns], _) => Err(Error::input(format!(
            "the first matrix is {} × {}, and the second {rows} × {columns}",
            size[0], size[1]
        ))
        .with_hint("both have a row for each of the row player's strategies")),
    }
}

/// A matrix's size, and its numbers row by row.
fn cells(matrix: &Datum, name: &str, limits: &Limits) -> Result<([usize; 2], Vec<RBig>)> {
    let rows = matrix.as_list().ok_or_else(|| matrix.mismatch(name, "a list of rows, such as [[1, -1], [-1, 1]]"))?;
    let width = rows.get(0).map_or(0, |first| first.as_list().map_or(1, |first| first.len()));
    matrix::check_size(rows.len(), width)?;
    limits.ensure_room::<RBig>((rows.len() * width) as usize)?;
    let mut cells = Vec::with_capacity((rows.len() * width) as usize);
    for (at, row) in rows.checked(limits).enumerate() {
        let row = row?;
        let row = row.as_list().ok_or_else(|| row.mismatch(&format!("row {at} of {name}"), "a list of numbers"))?;
        if row.len() != width {
            let length = plural(row.len(), "payoff");
            return Err(Error::input(format!("{name} is ragged: row {at} has {length}, and row 0 has {width}")));
        }
        for (column, cell) in row.checked(limits).enumerate() {
            let cell = cell?;
            let place = || format!("the payoff in row {at} and column {column} of {name}");
            cells.push(cell.to_rational().ok_or_else(|| cell.mismatch(&place(), "a number"))?);
        }
    }
    Ok(([rows.len() as usize, width as usize], cells))
}

/// A list with an item for each of a player's strategies.
fn one_each<'a>(given: &'a Datum, item: &str, player: usize, game: &Game) -> Result<data::List<'a>> {
    let (count, side) = (game.size()[player], ["row", "column"][player]);
    let list = given.as_list().filter(|list| list.len() == count as u64);
    list.ok_or_else(|| given.mismatch("this", &format!("a list with a {item} for each of the {}", plural(count, side))))
}

fn mix(given: &Datum, player: usize, game: &Game, limits: &Limits) -> Result<Mix> {
    let shares: Option<Vec<_>> =
        one_each(given, "probability", player, game)?.iter().map(|share| share.to_rational()).collect();
    let mix = shares.map(|shares| Mix::of_probabilities(&shares, limits)).transpose()?.flatten();
    mix.ok_or_else(|| given.mismatch("the probabilities", "numbers of 0 or more that add up to 1"))
}
