//! Records of games that release 0.1.0 set up otherwise than their programs say.
//!
//! It played `1 + *` as `1*`, simplified a sum inside `search` and `with_pass`, took the list in `parts([a, b])` for one
//! state, and ran a rule on each option that was a game. Such a record is given a program for the game that was played,
//! which its moves then have to fit.

use engine::position::Position;
use itertools::Itertools;
use reports::play::Match;
use reports::play::record::Saved;

use super::Session;

impl Session {
    pub(super) fn replay_as_it_was_played(&mut self, saved: &Saved) -> Option<Match> {
        if let Some(simplified) = self.replay_simplified(saved) {
            return Some(self.put_on_paper(&simplified).unwrap_or(simplified));
        }
        let program = &saved.setup.game;
        let with_one_part =
            program.contains("parts(").then(|| format!("several = parts; parts(state) = several([state])\n{program}"));
        let with_games_as_states = program.contains("impartial") || program.contains("partizan");
        let with_games_as_states = with_games_as_states.then(|| {
            let bind = |kind| format!("any_{kind} = {kind}; {kind}(rule) = any_{kind}(rule, \"games are states\")");
            format!("{}\n{}\n{program}", bind("impartial"), bind("partizan"))
        });
        self.with_canonical_form(program).into_iter().chain(with_one_part).chain(with_games_as_states).find_map(
            |program| {
                let mut setup = saved.setup.clone();
                setup.game = program;
                let mut game = self.begin(setup).ok()?;
                (saved.replay(&mut game, &self.lab()).is_ok() && saved.names_the_moves_of(&game)).then_some(game)
            },
        )
    }

    /// Sprouts used to be played as the solvers see it, with its spots numbered afresh after each move.
    fn replay_simplified(&mut self, saved: &Saved) -> Option<Match> {
        let start = self.start(&saved.setup).ok()?;
        let mut game = Match::begin(saved.setup.clone(), start, &self.lab()).ok()?;
        (saved.replay(&mut game, &self.lab()).is_ok() && saved.names_the_moves_of(&game)).then_some(game)
    }

    /// The game with lines that lead through the same positions.
    fn put_on_paper(&mut self, simplified: &Match) -> Option<Match> {
        let parts = |game: &Position| game.parts_in_normal_form().iter().map(|part| part.notation()).counts();
        let mut game = self.begin(simplified.setup.clone()).ok()?;
        for ply in &simplified.plies {
            let wanted = parts(&ply.to);
            let fitting = game.turn.moves.iter().filter(|option| parts(&option.to) == wanted);
            let name = fitting.min_by_key(|option| option.name != ply.name)?.name.clone();
            game.enter(&name, ply.way, &self.lab()).ok()?;
        }
        Some(game)
    }

    /// The program with `value(…)` around the written value that it ends with, inside any wrappers.
    fn with_canonical_form(&mut self, program: &str) -> Option<String> {
        let program = program.trim_end();
        let (mut start, mut end) = (program.rfind([';', '\n']).map_or(0, |at| at + 1), program.len());
        while let Some((name, _)) = program[start..end].split_once('(')
            && ["misere", "search", "with_pass"].contains(&name.trim())
            && program[..end].ends_with(')')
        {
            (start, end) = (start + name.len() + 1, end - 1);
        }
        let written = &program[start..end];
        self.game(written).ok()?.written()?;
        Some(format!("{}value({written}){}", &program[..start], &program[end..]))
    }
}
