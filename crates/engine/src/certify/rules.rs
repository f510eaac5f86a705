//! What the verifier is given of a position: its moves, its parts and symmetries, and its theorems. None of it searches.

use std::cell::RefCell;
use std::collections::BTreeSet;

use base::error::Result;
use base::number::Count;
use values::{Options, Player, Value};
use verify::strategy::{Certificate, Claim, Form, Rules, Side};

use crate::position::{Position, Which};
use crate::rules::{Ending, Lab, Method, Technique, Verdict};
use crate::solve::outcome::floors;

const ARITHMETIC: Method = Method::Theorem("the arithmetic of values");

/// The theorems that the certificate of this position has to trust.
pub fn verify(certificate: &Certificate, game: &Position, lab: &Lab) -> Result<BTreeSet<String>> {
    certificate.verify(&game.summands(), &PlainRules::of(game, lab), lab.limits)
}

pub(super) fn player(side: Side) -> Player {
    if side == Side::Left { Player::Left } else { Player::Right }
}

pub(super) struct PlainRules<'a> {
    lab: &'a Lab<'a>,
    is_misere: bool,
    /// Of the certificate's first forms.
    values: RefCell<Vec<Value>>,
}

/// Some hooks search when they have no theorem.
fn proved<T>(verdict: Option<Verdict<T>>) -> Option<Verdict<T>> {
    verdict.filter(|(_, method)| matches!(method, Method::Theorem(_) | Method::Period { .. }))
}

impl<'a> PlainRules<'a> {
    pub fn of(game: &Position, lab: &'a Lab<'a>) -> Self {
        Self { lab, is_misere: game.mode().misere, values: RefCell::default() }
    }

    pub fn value_of(&self, (form, is_negated): (u32, bool), forms: &[Form]) -> Result<Value> {
        let (arena, mut values) = (self.lab.arena(), self.values.borrow_mut());
        while let Some(sides) = forms[..=form as usize].get(values.len()) {
            let value =
                arena.make(&mut sides.each_ref().map(|side| side.iter().map(|&it| values[it as usize]).collect()))?;
            values.push(value);
        }
        if is_negated { arena.negative(values[form as usize]) } else { Ok(values[form as usize]) }
    }

    /// Whether two parts are each other's negatives, and end.
    pub fn are_twins(&self, a: &Position, b: &Position) -> bool {
        let negative = if a.is_partizan() { a.swapped() } else { Some(a.clone()) };
        self.lab.shortcuts
            && !a.mode().search
            && a.ending() == Ending::Sure
            && negative.is_some_and(|negative| self.normal_form(&negative) == self.normal_form(b))
    }

    /// Whether the mover wins, and by which theorems.
    fn mover_wins(&self, claim: &Claim<Position>, forms: &[Form]) -> Result<Option<(bool, Vec<Method>)>> {
        let (lab, mover) = (self.lab, player(claim.mover));
        let by_one = |(is_lost, method): Verdict<bool>| (!is_lost, vec![method]);
        if self.is_misere {
            let game = Position::sum(&claim.parts)?.misere();
            return Ok(
                proved(if game.is_partizan() { None } else { game.known_misere_loss(&game.setting(lab))? }).map(by_one)
            );
        }
        let parts: Vec<_> = claim.parts.iter().map(|part| self.normal_form(part)).collect();
        let is_lost = match &parts[..] {
            _ if !claim.forms.is_empty() || claim.heap > 0 => None,
            [only] if only.is_partizan() => only.known_win(mover, lab)?.map(|(wins, method)| (!wins, method)),
            [only] => only.known_loss(lab)?,
            [a, b] if self.are_twins(a, b) => Some((true, Method::MIRROR)),
            _ => None,
        };
        if let Some(verdict) = proved(is_lost) {
            return Ok(Some(by_one(verdict)));
        }
        let (mut star, mut terms, mut open, mut methods) =
            (Count::from(claim.heap), Options::new(), Vec::new(), Vec::new());
        for part in &parts {
            let method = if part.is_partizan() {
                proved(part.known_value(lab)?).inspect(|&(value, _)| terms.push(value)).map(|(_, method)| method)
            } else {
                proved(part.known_grundy(lab)?).inspect(|(number, _)| star = &star ^ number).map(|(_, method)| method)
            };
            open.extend(method.is_none().then_some(part));
            methods.extend(method);
        }
        if open.is_empty() && terms.is_empty() && claim.forms.is_empty() {
            return Ok(Some((!star.is_zero(), methods)));
        }
        claim.forms.iter().try_for_each(|&form| self.value_of(form, forms).map(|value| terms.push(value)))?;
        terms.push(lab.arena().nimber(star)?);
        methods.push(ARITHMETIC);
        if open.is_empty() {
            return Ok(Some((lab.arena().wins(&terms, mover)?, methods)));
        }
        let lab = &lab.without(Technique::Database);
        for player in Player::BOTH {
            if open.iter().map(|part| part.mean_of_floor(player, lab)).sum::<Result<Option<f32>>>()?.is_some() {
                let mut terms = terms.clone();
                open.iter().try_for_each(|part| part.add_floor(player, lab, &mut terms))?;
                if floors::wins(&terms, mover, lab.arena())? == Some(player == mover) {
                    methods.push(floors::METHOD);
                    return Ok(Some((player == mover, methods)));
                }
            }
        }
        Ok(None)
    }
}

impl Rules for PlainRules<'_> {
    type Part = Position;

    fn options(&self, part: &Position, mover: Side) -> Result<Vec<Vec<Position>>> {
        part.list_moves(Which::All(player(mover)), self.lab, |_, to| Ok(to.summands()))
    }

    fn normal_form(&self, part: &Position) -> Position {
        <[_; 1]>::try_from(part.parts_in_normal_form()).map_or_else(|_| part.clone(), |[only]| only)
    }

    fn is_partizan(&self, part: &Position) -> bool {
        part.is_partizan()
    }

    fn is_misere(&self) -> bool {
        self.is_misere
    }

    fn by_theorem(&self, claim: &Claim<Position>, forms: &[Form]) -> Result<Option<(Side, Vec<String>)>> {
        // What the certificate gives itself is played out.
        if claim.parts.is_empty() || !self.lab.shortcuts {
            return Ok(None);
        }
        let name = |method| if let Method::Theorem(name) = method { name.into() } else { method.to_string() };
        let verdict = |(wins, methods): (bool, Vec<_>)| {
            (if wins { claim.mover } else { claim.mover.other() }, methods.into_iter().map(name).collect())
        };
        Ok(self.mover_wins(claim, forms)?.map(verdict))
    }
}
