//! Which solver answers which question, by the kind of game and the rule for its end.
//!
//! | | impartial | partizan |
//! |---|---|---|
//! | worth | the mex of the options, or the outcome search for each number in turn | the canonical form |
//! | outcome | a theorem, or the outcome search | the outcome search, in turns with the canonical form |
//! | misère outcome | a theorem, a quotient, tameness, or the outcome search | the outcome search |
//!
//! A search of one state that is a few numbers goes by `solve::flat`. These need play to end, and stop with `Stop::Cycle` where it need not. `judge`, `smith` and `sides` then go on to the
//! graph of the game.

use base::error::{Error, Result};
use base::number::Count;
use base::shorten::shortened;
use values::{LoopyGame, Outcome, Player, Value};

use super::loopy::{Parts, Smith};
use super::{Mixed, Position};
use crate::rules::{Block, Ending, Flow, Lab, Method, Stop, Technique, Verdict};
use crate::solve::keys;
use crate::solve::misere::shortcut;
use crate::solve::outcome::partizan_parts::{EASY, Split};
use crate::solve::outcome::{misere, partizan};

impl Position {
    /// Who wins, whether or not the game has to end.
    pub fn judge(&self, lab: &Lab) -> Result<Verdict<Outcome>> {
        if let Some(verdict) = self.unless_loopy(lab, || self.verdict(lab))? {
            return Ok(verdict);
        }
        Parts::of(self, lab)?.judge(self, lab)
    }

    /// Who wins when `starter` begins, unless it is a draw. That is less work than the outcome.
    pub fn winner(&self, starter: Player, lab: &Lab) -> Result<Option<Player>> {
        match self.unless_loopy(lab, || self.wins(starter, lab))? {
            Some((wins, _)) => Ok(Some(if wins { starter } else { starter.opponent() })),
            None => Ok(self.outcome(lab)?.winner(starter)),
        }
    }

    pub fn smith(&self, lab: &Lab) -> Result<Smith> {
        if self.is_partizan() || self.mode().misere {
            return Ok(Smith::Finite(self.grundy(lab)?.0));
        }
        match self.unless_loopy(lab, || self.grundy(lab))? {
            Some((value, _)) => Ok(Smith::Finite(value)),
            None => Parts::of(self, lab)?.smith(lab),
        }
    }

    /// Its value, unless that takes the solvers for loopy games.
    pub fn plain_value(&self, lab: &Lab) -> Result<Option<Value>> {
        if !self.mode().misere && self.ending_in(lab) == Ending::Loopy && self.is_loopy(lab)? {
            return Ok(None);
        }
        Ok(unless_cycle(self.value(lab))?.map(|(value, _)| value))
    }

    /// Its onside and offside.
    pub fn sides(&self, lab: &Lab) -> Result<LoopyGame> {
        if let Some(value) = self.plain_value(lab)? {
            return Ok(lab.game(value).into());
        }
        let parts = Parts::of(self, lab)?;
        parts.loopy_sides(lab)?.plus(&lab.game(parts.finite_value(lab)?).into(), lab.arena())
    }

    /// The answer of a solver for games that end, unless it meets a cycle or is likely to.
    pub fn unless_loopy<T>(&self, lab: &Lab, finite: impl FnOnce() -> Flow<T>) -> Result<Option<T>> {
        if self.ending_in(lab) == Ending::Loopy { Ok(None) } else { unless_cycle(finite()) }
    }

    pub fn grundy(&self, lab: &Lab) -> Flow<Verdict<Count>> {
        self.require_normal_play()?;
        if self.is_partizan() {
            return Err(self.partizan_error("it has no Grundy number").with_hint("ask for its value").into());
        }
        self.solve_grundy(lab)
    }

    /// Whether an impartial game in normal play has this Grundy number.
    pub fn has_grundy(&self, star: &Count, lab: &Lab) -> Flow<Verdict<bool>> {
        if self.is_partizan() || self.mode().misere {
            return self.grundy(lab).map(|(value, method)| (value == *star, method));
        }
        self.solve_has_grundy(star, lab)
    }

    pub fn value(&self, lab: &Lab) -> Flow<Verdict<Value>> {
        self.require_normal_play()?;
        if self.is_partizan() {
            return self.solve_value(lab);
        }
        let (star, method) = self.solve_grundy(lab)?;
        Ok((lab.arena().nimber(star)?, method))
    }

    pub fn verdict(&self, lab: &Lab) -> Flow<Verdict<Outcome>> {
        if !self.is_partizan() {
            return self.impartial_loss(lab).map(|(lost, method)| (Outcome::impartial(lost), method));
        }
        let (left_wins, method) = self.wins(Player::Left, lab)?;
        let (right_wins, how) =
            if self.is_own_negative(lab) { (left_wins, method) } else { self.wins(Player::Right, lab)? };
        // A theorem that settles only one start has not settled the outcome.
        Ok((Outcome::partizan(!left_wins, !right_wins), if method == how { method } else { Method::Search }))
    }

    /// Whether it is hard, and the same for both players.
    fn is_own_negative(&self, lab: &Lab) -> bool {
        let parts = |game: &Self| itertools::sorted(game.parts_in_normal_form()).collect::<Vec<_>>();
        let is_worth_a_look = self.hardness() > Some(EASY) && lab.uses(Technique::Twins);
        is_worth_a_look && self.swapped().is_some_and(|negative| parts(&negative) == parts(self))
    }

    /// Whether the mover loses an impartial game.
    pub fn loses(&self, lab: &Lab) -> Flow<Verdict<bool>> {
        if self.is_partizan() {
            return Err(self.partizan_error("who wins depends on who starts").into());
        }
        self.impartial_loss(lab)
    }

    fn impartial_loss(&self, lab: &Lab) -> Flow<Verdict<bool>> {
        if !self.mode().misere {
            return self.solve_has_grundy(&Count::ZERO, lab);
        }
        let lab = &self.setting(lab);
        if let Some(inner) = self.inner() {
            return inner.ask(|game| game.misere().loses(lab));
        }
        if let Some(verdict) = self.known_misere_loss(lab)? {
            return Ok(verdict);
        }
        let (rules, parts, may_use_theory) = self.numbered(lab)?;
        if may_use_theory && let Some(shortcut) = shortcut::find_for_parts(rules, &parts, lab)? {
            return Ok(shortcut.verdict());
        }
        let is_lost = self.solve_flat(None, lab)?.map_or_else(|| misere::loses(rules, &parts, None, lab), Ok)?;
        Ok((is_lost, Method::Search))
    }

    /// Whether `mover` wins, moving first.
    pub(crate) fn wins(&self, mover: Player, lab: &Lab) -> Flow<Verdict<bool>> {
        if !self.is_partizan() {
            return self.impartial_loss(lab).map(|(lost, method)| (!lost, method));
        }
        if let Some(is_lost) = self.solve_flat(Some(mover), lab)? {
            return Ok((!is_lost, Method::Search));
        }
        if !self.mode().misere {
            return self.wins_beside(Vec::new(), None, mover, lab);
        }
        let lab = &self.setting(lab);
        let (rules, parts, _) = self.numbered(lab)?;
        Ok((!misere::loses(rules, &parts, Some(mover), lab)?, Method::Search))
    }

    /// The same for a partizan game in normal play, with games of these values beside it.
    fn wins_beside(
        &self,
        mut values: Vec<Value>,
        method: Option<Method>,
        mover: Player,
        lab: &Lab,
    ) -> Flow<Verdict<bool>> {
        let (lab, mut verdict) = (&self.setting(lab), None);
        self.with_split(lab, &mut |parts, mut split: Split| {
            split.easy.append(&mut values);
            split.method = split.method.or(method);
            // Hard terms of one ruleset are searched as its own states, and not as positions.
            if let Some(sum) = self.as_typed::<Mixed>().filter(|_| !split.hard.is_empty()) {
                let hard: Vec<_> = keys::split(&split.hard, None).map(|key| keys::unpack::<Mixed>(key, lab)).collect();
                if let Some(inner) = hard[0].merged(&hard) {
                    let inside = |value| if sum.rules.negated { lab.arena().negative(value) } else { Ok(value) };
                    let values = split.easy.into_iter().map(inside).collect::<Result<_>>()?;
                    let mover = if sum.rules.negated { mover.opponent() } else { mover };
                    return inner.wins_beside(values, split.method, mover, lab).map(|found| verdict = Some(found));
                }
            }
            partizan::wins(parts, split, mover, lab).map(|found| verdict = Some(found))
        })?;
        Ok(verdict.expect("a split is always solved"))
    }

    /// The reason for the outcome, in the terms of a theorem, a quotient or tameness. Empty if none of them gave it.
    pub fn explain(&self, lab: &Lab) -> Result<Vec<Block>> {
        let lab = &self.setting(lab);
        let own = self.explain_by_theorem(lab)?;
        let is_impartial_misere = self.mode().misere && !self.is_partizan();
        if !own.is_empty() || !is_impartial_misere || self.inner().is_some() || self.known_misere_loss(lab)?.is_some() {
            return Ok(own);
        }
        let (rules, parts, may_use_theory) = self.numbered(lab)?;
        if may_use_theory { shortcut::explain(rules, &parts, lab) } else { Ok(own) }
    }

    /// `lab`, without shortcuts if this position is under `search`.
    pub(crate) fn setting<'a>(&self, lab: &Lab<'a>) -> Lab<'a> {
        if self.mode().search { lab.without_shortcuts() } else { *lab }
    }

    pub(super) fn require_normal_play(&self) -> Result<()> {
        if self.mode().misere {
            return Err(Error::input("a misère game has no value, temperature or Grundy number: games that are equal in normal play differ in misère sums")
                .with_hint("ask for its outcome or its winning_moves"));
        }
        Ok(())
    }

    pub(super) fn partizan_error(&self, consequence: &str) -> Error {
        Error::input(format!("{} is partizan, so {consequence}", shortened(&self.notation(), 60)))
    }
}

pub(super) fn unless_cycle<T>(answer: Flow<T>) -> Result<Option<T>> {
    match answer {
        Err(Stop::Cycle(_)) => Ok(None),
        answer => Ok(Some(answer?)),
    }
}
