//! What rules of one's own are written with: sets and maps, imports, declarations, and options in other games.

mod declarations;
mod imports;
mod other_games;
mod sets;

use bouton::Session;

fn eval(session: &mut Session, program: &str) -> String {
    let answer = session.eval(program).unwrap_or_else(|error| panic!("{program}: {}", error.render(false)));
    answer.map(|answer| answer.to_string()).unwrap_or_default()
}

/// Defines `about(g)`: all that is asked of a game in normal and in misère play, but for the names of its moves.
const ABOUT: &str = "
    play(g) = [outcome(g), [len(winning_moves(g, p)) for p in [left, right]]]
    about(g) = [play(g), play(misere(g)), outcome(g + *), outcome(misere(g + nim(2)))]
";
