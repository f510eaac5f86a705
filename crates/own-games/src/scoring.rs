//! Games that are won on points. They have no last-move winner, so the solvers of those are not asked.

use std::sync::Arc;

use base::error::{Error, Result};
use base::memo::Memo;
use base::words::join;
use dashu_ratio::RBig;
use data::{Datum, Definition, Function, function};
use engine::position::Position;
use engine::rules::{Flow, Hints, Lab, Packed, Presentation, Rules, Theorems, Visit};
use engine::solve::descent::Descent;
use values::Player;

use crate::declarations::Declarations;
use crate::spot_check::{TakeMove, Undeclared, spot_check};
use crate::user_state::UserState;

pub const DEFINITIONS: [Definition; 2] = [
    Definition {
        usage: "scoring((state, player) -> moves)(state)",
        summary: "Your own rules for a game of points. Each move is [points, option], and the mover gains the points.",
        example: "scoring((n, p) -> [[k, n - k] for k in [2, 3] if k <= n])(7)",
        meaning: function!(|[rule], _| {
            Ok(ruleset(Rule { function: rule.function("a rule")?.clone(), declared: Declarations::default() }))
        }),
    },
    Definition {
        usage: "score(game, player)",
        summary: "Left's points less Right's under best play, when that player starts. Play ends when the mover has no \
                  move in any part.",
        example: "score(scoring((n, p) -> [[k, n - k] for k in [2, 3] if k <= n])(7), left)",
        meaning: function!(|[game, player], lab| score(&game.game()?, player.player()?, lab)),
    },
];

fn ruleset(rule: Rule) -> Datum {
    Datum::ruleset(Scoring(Some(Arc::new(rule))), |rules, arguments, lab| {
        let (rule, states) = (rules.0.as_ref().expect("it was made with its rule"), UserState::start(arguments, lab)?);
        spot_check(&**rule, &rule.declared, &states, lab)?;
        let part = |state| Part { rule: rule.clone(), state, is_negated: false };
        Ok(Position::new(Scoring(None), states.into_iter().map(part)))
    })
}

/// The same rules with more declared of them, if they are those of a scoring game.
pub(crate) fn declare(rules: &data::Rules, add: &dyn Fn(&mut Declarations) -> Result<()>) -> Option<Result<Datum>> {
    let mut rule = Rule::clone(rules.of::<Scoring>()?.0.as_ref()?);
    Some(add(&mut rule.declared).map(|()| ruleset(rule)))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Rule {
    function: Function,
    declared: Declarations,
}

impl Rule {
    fn name(&self) -> String {
        self.declared.around(format!("scoring({})", self.function.text()))
    }

    fn nesting(&self) -> usize {
        self.function.nesting().max(self.declared.nesting())
    }
}

impl Undeclared for Rule {
    fn function(&self) -> &Function {
        &self.function
    }

    fn players(&self) -> &'static [Player] {
        &Player::BOTH
    }

    fn each_move(&self, from: &UserState, player: Player, lab: &Lab, visit: &mut TakeMove) -> Flow {
        from.each_item(&self.function, Some(Datum::Player(Some(player))), lab, &mut |scored| {
            let (points, option) = points_and_option(&scored).map_err(|error| from.blame(&self.function, error))?;
            visit(points, &UserState::of_option(option))
        })
    }
}

/// It has its rule until it is called. In a position each part has its own, so that sums of different rules are alike.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Scoring(Option<Arc<Rule>>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Part {
    rule: Arc<Rule>,
    state: UserState,
    is_negated: bool,
}

impl Packed for Part {}

impl Part {
    /// Adds some states of its rule to a sum, as the declarations reduce them.
    fn add_to(&self, sum: &mut Vec<Self>, states: &[UserState], lab: &Lab) -> Result<()> {
        let mut reduced = Vec::new();
        states.iter().try_for_each(|state| self.rule.declared.add_reduced(state, &mut reduced, lab))?;
        sum.extend(reduced.into_iter().map(|state| Self {
            rule: self.rule.clone(),
            state,
            is_negated: self.is_negated,
        }));
        Ok(())
    }
}

/// The parts in order, and who is to move.
type Turn = (Vec<Part>, Player);

fn score(game: &Position, player: Player, lab: &Lab) -> Result<Datum> {
    if game.mode().misere {
        return Err(Error::input("a scoring game has no misère form").with_hint("negate its points"));
    }
    let (mut written, mut parts) = (Vec::new(), Vec::new());
    gather(game, false, &mut written)?;
    written.iter().try_for_each(|part| part.add_to(&mut parts, std::slice::from_ref(&part.state), lab))?;
    parts.sort_unstable();
    let search = ScoreSearch { lab, table: lab.table(&Scoring(None))?, descent: Descent::new(lab.limits) };
    let gain =
        search.descent.run(&(parts, player), |turn| search.gain(turn), |(parts, _)| Scoring(None).notation(parts))?;
    Datum::number(gain * RBig::from(player.sign()))
}

fn gather(game: &Position, is_negated: bool, parts: &mut Vec<Part>) -> Result<()> {
    if let Some(own) = game.states_of::<Scoring>() {
        parts.extend(own.iter().map(|part| Part { is_negated, ..part.clone() }));
        return Ok(());
    }
    game.pieces().iter().try_for_each(|piece| match piece.inner() {
        Some(inner) => gather(inner.game, is_negated != inner.is_negated, parts),
        None => Err(Datum::from(piece.clone()).mismatch("each part of what is scored", "a position of scoring(…)")),
    })
}

struct ScoreSearch<'a> {
    lab: &'a Lab<'a>,
    table: &'a Memo<Turn, RBig>,
    descent: Descent<'a, Turn>,
}

impl ScoreSearch<'_> {
    /// The mover's points less the opponent's.
    fn gain(&self, turn: &Turn) -> Flow<RBig> {
        if let Some(gain) = self.table.get(turn) {
            return Ok(gain.clone());
        }
        self.descent.step(turn, || {
            let ((parts, mover), mut best) = (turn, None);
            for (at, part) in parts.iter().enumerate().filter(|&(at, part)| at == 0 || parts[at - 1] != *part) {
                let player = if part.is_negated { mover.opponent() } else { *mover };
                part.rule.each_move(&part.state, player, self.lab, &mut |points, left| {
                    let points = points.to_rational().unwrap_or_default();
                    let mut after: Vec<_> = parts[..at].iter().chain(&parts[at + 1..]).cloned().collect();
                    part.add_to(&mut after, left, self.lab)?;
                    after.sort_unstable();
                    best = best.take().max(Some(points - self.gain(&(after, mover.opponent()))?));
                    Ok(())
                })?;
            }
            Ok(self.table.insert(turn.clone(), best.unwrap_or_default(), self.lab.limits)?.clone())
        })
    }
}

fn points_and_option(scored: &Datum) -> Result<(Datum, Datum)> {
    let pair = scored.as_list().filter(|list| list.len() == 2);
    let pair = pair.and_then(|list| list.get(0).filter(|points| points.to_rational().is_some()).zip(list.get(1)));
    pair.ok_or_else(|| scored.mismatch("a move of a scoring game", "[points, option]"))
}

impl Rules for Scoring {
    type State = Part;

    const HAS_IMPARTIAL: bool = false;
    const HAS_PARTIZAN: bool = true;

    fn moves(&self, _from: &Part, _player: Player, _lab: &Lab, _visit: &mut impl Visit<Self>) -> Flow {
        Err(Error::input("a scoring game is won on points, and not by the last move")
            .with_hint("ask for score(game, left)")
            .into())
    }

    fn nesting(&self, part: &Part) -> usize {
        part.state.nesting().max(part.rule.nesting())
    }

    fn own_nesting(&self) -> usize {
        self.0.as_ref().map_or(0, |rule| rule.nesting())
    }
}

impl Presentation for Scoring {
    fn name(&self) -> String {
        self.0.as_ref().map_or("scoring".into(), |rule| rule.name())
    }

    fn portable_name(&self, _parts: &[Part]) -> Option<String> {
        None
    }

    fn arguments(&self, part: &Part) -> String {
        part.state.arguments()
    }

    fn notation(&self, parts: &[Part]) -> String {
        let written = parts.iter().map(|part| format!("{}({})", part.rule.name(), self.arguments(part)));
        if parts.is_empty() { "0".into() } else { join(written, " + ") }
    }
}

impl Hints for Scoring {}

impl Theorems for Scoring {}
