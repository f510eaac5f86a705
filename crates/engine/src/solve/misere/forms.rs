//! Misère canonical forms of impartial games, each stored once, with their genus and tameness.

use base::error::{Error, ErrorKind, Result};
use base::words::join;
use foldhash::fast::FixedState;
use indexmap::IndexMap;
use smallvec::{SmallVec, smallvec};

use super::effort::{Effort, deeper};
use super::followers::{Followers, Map, Sum};
use super::genus::Genus;
use super::shortcut::may_use_theory;
use super::tame::{Tame, mex};
use super::tame_parts::quickly_tame;
use crate::rules::{Flow, Lab, Ruleset};
use crate::solve::pool::Pool;

/// A form's number is larger than those of its options.
pub(super) type FormId = u32;
const ZERO: FormId = 0;
/// The longest form that is written out, in bytes.
const MAX_TEXT: usize = 1 << 20;

/// What misère theory says of a position.
pub struct Character {
    pub genus: Genus,
    pub is_tame: bool,
    /// The Nim position that is proved to stand for it among tame games.
    pub plays_as: Option<Tame>,
}

pub fn character<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Character> {
    with_forms(rules, lab, |known, effort| {
        let parts = crate::solve::parts(rules, states)?;
        // Tame parts add as Nim heaps do, which spares the form of their sum.
        let mut total = may_use_theory(rules, &parts, lab).then_some(Tame::ZERO);
        for part in &parts {
            let Some(so_far) = total else { break };
            let tame = match quickly_tame(rules, part, lab)? {
                Some(tame) => Some(tame),
                None => {
                    let form = known.form(rules, std::slice::from_ref(part), lab, effort)?;
                    known.forms.plays_as(form)
                }
            };
            total = tame.map(|tame| so_far.plus(&tame));
        }
        if let Some(tame) = total {
            return Ok(Character { genus: Genus::of_tame(&tame), is_tame: true, plays_as: Some(tame) });
        }
        let form = known.form(rules, states, lab, effort)?;
        let Traits { grundy, exponents, is_tame, .. } = known.forms.traits(form);
        let genus = Genus { grundy: (*grundy).into(), exponents: exponents.iter().map(|&n| n.into()).collect() };
        Ok(Character { genus, is_tame: *is_tame, plays_as: known.forms.plays_as(form) })
    })
}

/// Hoey's classes of canonical forms, which CGSuite uses.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Class {
    /// It and all its followers have the numbers of Nim positions.
    HereditarilyTame,
    /// Its generally tame options alone give it such numbers, and every other option can be answered by a move to a
    /// generally tame game with its Grundy number, and by one with its misère Grundy number.
    GenerallyTame,
    /// Its options are hereditarily tame, and only its Grundy number is below 2.
    Restive,
    /// Its options are generally tame, and only its misère Grundy number is below 2.
    Restless,
    Other,
}

pub fn class<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Class> {
    with_forms(rules, lab, |known, effort| {
        known.form(rules, states, lab, effort).map(|form| known.forms.traits(form).class)
    })
}

/// The canonical form, written with a Nim heap as `*n` and any other game as its options in braces.
/// With `of_mate` it is that of the mate, in which each end of the canonical form has become `*`.
pub fn canonical_text<R: Ruleset>(rules: &R, states: &[R::State], of_mate: bool, lab: &Lab) -> Result<String> {
    with_forms(rules, lab, |known, effort| {
        let mut form = known.form(rules, states, lab, effort)?;
        if of_mate {
            form = known.forms.mate(form, &mut Map::default(), effort)?;
        }
        let mut room = MAX_TEXT;
        known.forms.text(form, &mut room, effort)
    })
}

struct KnownForms<R: Ruleset> {
    followers: Followers<R>,
    forms: Forms,
}

impl<R: Ruleset> Default for KnownForms<R> {
    fn default() -> Self {
        Self { followers: Followers::default(), forms: Forms::default() }
    }
}

impl<R: Ruleset> KnownForms<R> {
    fn form(&mut self, rules: &R, states: &[R::State], lab: &Lab, effort: &Effort) -> Flow<FormId> {
        let parts = self.followers.sum(rules, states, lab, effort, |options| self.forms.of_sums(&options, effort))?;
        self.forms.total(&parts, effort)
    }
}

fn with_forms<R: Ruleset, T>(
    rules: &R,
    lab: &Lab,
    work: impl FnOnce(&mut KnownForms<R>, &Effort) -> Flow<T>,
) -> Result<T> {
    let pool: &Pool<KnownForms<R>> = lab.table(rules)?;
    pool.with(|known| Effort::unbounded(lab.limits, |effort| work(known, effort)))
}

struct Traits {
    grundy: u32,
    /// As in [`Genus`].
    exponents: SmallVec<[u32; 4]>,
    is_nim_heap: bool,
    is_tame: bool,
    /// Tame, with its tame options alone giving it its numbers. The rule for sums is proved for these.
    is_replaceable: bool,
    class: Class,
}

impl Traits {
    fn exponent(&self, twos: usize) -> u32 {
        let cycle = self.exponents.len() - 2;
        self.exponents[if twos < cycle { twos } else { cycle + (twos - cycle) % 2 }]
    }

    fn numbers(&self) -> (u32, u32) {
        (self.grundy, self.exponents[0])
    }
}

pub(super) struct Forms {
    /// Keyed by the options, ascending.
    forms: IndexMap<Box<[FormId]>, Traits, FixedState>,
    sums: Map<(FormId, FormId), FormId>,
}

impl Default for Forms {
    fn default() -> Self {
        let zero = Traits {
            grundy: 0,
            exponents: smallvec![1, 2, 0],
            is_nim_heap: true,
            is_tame: true,
            is_replaceable: true,
            class: Class::HereditarilyTame,
        };
        Self { forms: [(Box::default(), zero)].into_iter().collect(), sums: Map::default() }
    }
}

impl Forms {
    /// The form of the game whose options are these sums of forms.
    pub fn of_sums(&mut self, options: &[Sum], effort: &Effort) -> Flow<FormId> {
        let options = options.iter().map(|option| self.total(option, effort)).collect::<Flow<_>>()?;
        self.simplified(options, effort)
    }

    pub fn plays_as(&self, form: FormId) -> Option<Tame> {
        let traits = self.traits(form);
        Tame::with_numbers(traits.grundy.into(), traits.exponents[0].into()).filter(|_| traits.is_replaceable)
    }

    fn options(&self, form: FormId) -> &[FormId] {
        self.forms.get_index(form as usize).expect("a form is numbered by its place").0
    }

    fn traits(&self, form: FormId) -> &Traits {
        &self.forms[form as usize]
    }

    fn total(&mut self, terms: &[FormId], effort: &Effort) -> Flow<FormId> {
        terms.iter().try_fold(ZERO, |total, &term| self.sum(total, term, effort))
    }

    fn sum(&mut self, a: FormId, b: FormId, effort: &Effort) -> Flow<FormId> {
        let (a, b) = (a.min(b), a.max(b));
        if a == ZERO {
            return Ok(b);
        }
        if let Some(&known) = self.sums.get(&(a, b)) {
            return Ok(known);
        }
        let mut options = Vec::with_capacity(self.options(a).len() + self.options(b).len());
        for (moved, other) in [(a, b), (b, a)] {
            for index in 0..self.options(moved).len() {
                options.push(deeper(|| self.sum(self.options(moved)[index], other, effort))?);
            }
        }
        let sum = self.simplified(options, effort)?;
        effort.before_insert::<[FormId; 3]>(self.sums.len(), self.sums.capacity())?;
        self.sums.insert((a, b), sum);
        Ok(sum)
    }

    fn simplified(&mut self, mut options: Vec<FormId>, effort: &Effort) -> Flow<FormId> {
        effort.spend(options.len())?;
        options.sort_unstable();
        options.dedup();
        if let Some(known) = self.forms.get_index_of(&options[..]) {
            return Ok(known as FormId);
        }
        if let Some(simpler) = self.simpler(&options) {
            return Ok(simpler);
        }
        let traits = self.traits_from(&options, effort)?;
        effort.before_insert::<(Box<[FormId]>, Traits)>(self.forms.len(), self.forms.capacity())?;
        let form = FormId::try_from(self.forms.len());
        let form = form.map_err(|_| Error::new(ErrorKind::OutOfMemory, "the table of forms is full"))?;
        self.forms.insert(options.into(), traits);
        Ok(form)
    }

    /// Conway's rule: a game equals h if it has the options of h, and all its others have a move back to h; with the
    /// proviso, if h is 0, that the mover wins it.
    fn simpler(&self, options: &[FormId]) -> Option<FormId> {
        self.options(*options.last()?).iter().copied().find(|&simpler| {
            let reversible = |&other: &FormId| self.options(other).binary_search(&simpler).is_ok();
            options.strip_prefix(self.options(simpler)).is_some_and(|others| others.iter().all(reversible))
                && (simpler != ZERO || options.iter().any(|&option| self.traits(option).exponents[0] == 0))
        })
    }

    fn traits_from(&self, options: &[FormId], effort: &Effort) -> Flow<Traits> {
        let of_options = || options.iter().map(|&option| self.traits(option));
        let grundy = mex(of_options().map(|option| option.grundy as usize)) as u32;
        let exponents = self.exponents_from(options, effort)?;
        let numbers = (grundy, exponents[0]);
        let as_nim = Tame::with_numbers(grundy.into(), exponents[0].into());
        let wild_moves_revert = |tame: fn(&Traits) -> bool| {
            let reverts = |&reply: &FormId| tame(self.traits(reply)) && self.traits(reply).numbers() == numbers;
            options.iter().all(|&option| tame(self.traits(option)) || self.options(option).iter().any(reverts))
        };
        let is_tame = as_nim.is_some() && wild_moves_revert(|traits| traits.is_tame);
        let is_replaceable = is_tame && wild_moves_revert(|traits| traits.is_replaceable) && {
            let tame_options: Vec<_> = options.iter().filter_map(|&option| self.plays_as(option)).collect();
            !tame_options.is_empty() && Tame::with_options(&tame_options) == as_nim
        };
        let is_nim_heap = grundy as usize == options.len() && of_options().all(|option| option.is_nim_heap);
        Ok(Traits { grundy, exponents, is_nim_heap, is_tame, is_replaceable, class: self.class_from(options, numbers) })
    }

    fn class_from(&self, options: &[FormId], (grundy, misere): (u32, u32)) -> Class {
        let is_tame = |option: &&FormId| self.traits(**option).class <= Class::GenerallyTame;
        let wildest = |class| options.iter().all(|&option| self.traits(option).class <= class);
        if Tame::with_numbers(grundy.into(), misere.into()).is_none() {
            return match () {
                _ if grundy < 2 && wildest(Class::HereditarilyTame) => Class::Restive,
                _ if misere < 2 && wildest(Class::GenerallyTame) => Class::Restless,
                _ => Class::Other,
            };
        }
        let numbers = |options: &[FormId]| -> Vec<_> {
            options.iter().filter(is_tame).map(|&it| self.traits(it).numbers()).collect()
        };
        let reverts = |&option: &FormId| {
            let replies = numbers(self.options(option));
            replies.iter().any(|reply| reply.0 == grundy) && replies.iter().any(|reply| reply.1 == misere)
        };
        let tame = numbers(options);
        let by_tame = [mex(tame.iter().map(|it| it.0 as usize)), mex(tame.iter().map(|it| it.1 as usize))];
        match () {
            _ if wildest(Class::HereditarilyTame) => Class::HereditarilyTame,
            _ if by_tame == [grundy as usize, misere as usize]
                && options.iter().all(|it| is_tame(&it) || reverts(it)) =>
            {
                Class::GenerallyTame
            }
            _ => Class::Other,
        }
    }

    fn mate(&mut self, form: FormId, known: &mut Map<FormId, FormId>, effort: &Effort) -> Flow<FormId> {
        if let Some(&mate) = known.get(&form) {
            return Ok(mate);
        }
        let mut options = if form == ZERO { vec![ZERO] } else { Vec::new() };
        for option in self.options(form).to_vec() {
            options.push(deeper(|| self.mate(option, known, effort))?);
        }
        Ok(*known.entry(form).or_insert(self.simplified(options, effort)?))
    }

    /// A move in one of the *2s leaves a *2 fewer, with or without a single counter, which changes the last bit.
    fn exponents_from(&self, options: &[FormId], effort: &Effort) -> Flow<SmallVec<[u32; 4]>> {
        let of_options = || options.iter().map(|&option| self.traits(option));
        let longest = of_options().map(|option| option.exponents.len()).max().unwrap_or(2);
        let mut exponents = SmallVec::<[u32; 8]>::new();
        let repeats = |exponents: &[u32]| matches!(exponents, [.., a, _, b] if a == b);
        while exponents.len() <= longest || !repeats(&exponents) {
            effort.limits.check()?;
            let in_twos = exponents.last().into_iter().flat_map(|&fewer| [fewer, fewer ^ 1]);
            let reached = of_options().map(|option| option.exponent(exponents.len())).chain(in_twos);
            let exponent = mex(reached.map(|number| number as usize));
            exponents.push(exponent as u32);
        }
        while repeats(&exponents) {
            exponents.pop();
        }
        Ok(SmallVec::from_slice(&exponents))
    }

    /// Options are written in an order that depends on nothing but themselves.
    fn text(&self, form: FormId, room: &mut usize, effort: &Effort) -> Flow<String> {
        effort.spend(1)?;
        *room = room.checked_sub(4).ok_or_else(|| Error::input("this canonical form is too long to write out"))?;
        Ok(match self.traits(form) {
            Traits { is_nim_heap: true, grundy: 0, .. } => "0".into(),
            Traits { is_nim_heap: true, grundy: 1, .. } => "*".into(),
            Traits { is_nim_heap: true, grundy, .. } => format!("*{grundy}"),
            _ => {
                let mut options = Vec::new();
                for &option in self.options(form) {
                    let Traits { is_nim_heap, grundy, .. } = self.traits(option);
                    options.push((!is_nim_heap, *grundy, deeper(|| self.text(option, room, effort))?));
                }
                options.sort_unstable();
                format!("{{{}}}", join(options.iter().map(|(_, _, text)| text), ", "))
            }
        })
    }
}
