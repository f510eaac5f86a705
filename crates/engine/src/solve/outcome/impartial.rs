//! Impartial games in normal play. A node is one part.

use std::slice;

use base::number::Count;
use smallvec::SmallVec;
use values::Player;

use super::{Options, Table, Tree};
use crate::rules::{
    Ending, Flow, Lab, Method, Name, Ruleset, Stop, Theorems, Verdict, Visit, by_theorem, stopped_early,
};
use crate::solve::grundy::{GrundySearch, grundy, known_grundy};
use crate::solve::journal::{Spelling, Worth};
use crate::solve::{each_part, flat, keys, parts};

/// Twins in a question are looked for beyond this hardness. Below it they show how their numbers are known.
const HARD: u32 = 24;

/// Whether a sum of impartial states has the Grundy number `star`. That of its hardest part need not be found.
pub fn has_grundy<R: Ruleset>(rules: &R, states: &[R::State], star: &Count, lab: &Lab) -> Flow<Verdict<bool>> {
    let mut others = parts(rules, states)?;
    if let [part] = &others[..] {
        return part_has_grundy(rules, part, star, lab);
    }
    if others.iter().any(|part| rules.hardness(part) > Some(HARD))
        && others.iter().all(|part| rules.ending(part) == Ending::Sure)
    {
        others = without_twins(others);
    }
    let hardest = (0..others.len()).filter_map(|index| Some((rules.hardness(&others[index])?, index))).max();
    let hardest = hardest.map(|(_, index)| others.remove(index));
    let (beside, method) = grundy(rules, &others, lab)?;
    let Some(hardest) = hardest else { return Ok((beside == *star, method)) };
    let (answer, how) = part_has_grundy(rules, &hardest, &(&beside ^ star), lab)?;
    Ok((answer, method.and(how)))
}

/// The second player wins two equal parts by the mirror strategy.
#[inline]
fn without_twins<S: Ord>(mut parts: SmallVec<[S; 3]>) -> SmallVec<[S; 3]> {
    if parts.len() < 2 {
        return parts;
    }
    crate::rules::sort(&mut parts);
    parts.into_iter().fold(SmallVec::new(), |mut single, part| {
        if single.last() == Some(&part) {
            drop(single.pop())
        } else {
            single.push(part)
        }
        single
    })
}

pub fn part_has_grundy<R: Ruleset>(rules: &R, part: &R::State, star: &Count, lab: &Lab) -> Flow<Verdict<bool>> {
    if let Some(verdict) = without_search(rules, part, star, lab)? {
        return Ok(verdict);
    }
    if !star.is_zero() && rules.hardness(part).is_none() {
        return grundy(rules, slice::from_ref(part), lab).map(|(value, method)| (value == *star, method));
    }
    if star.is_zero()
        && let Some(is_lost) = flat::loses(rules, part, None, false, lab)?
    {
        return Ok((is_lost, Method::Search));
    }
    if let Some(verdict) =
        rules.slot(part).filter(|_| star.is_zero()).and_then(|slot| is_lost_in_slot(rules, slot, lab))
    {
        return Ok((verdict, Method::Search));
    }
    let mut root = Vec::new();
    keys::pack::<R>(part, &mut root, lab)?;
    let tree = Parts { rules, is_by_hardness: rules.hardness(part).is_some() && rules.work_to_refute(part).is_none() };
    Ok((super::has_grundy(&tree, lab.table(rules)?, &root, star, lab)?, Method::Search))
}

fn is_lost_in_slot<R: Ruleset>(rules: &R, slot: usize, lab: &Lab) -> Option<bool> {
    lab.table::<R, Table>(rules).ok()?.is_lost_in_slot(slot)
}

fn without_search<R: Ruleset>(rules: &R, part: &R::State, star: &Count, lab: &Lab) -> Flow<Option<Verdict<bool>>> {
    if let Some(inner) = rules.inner(part) {
        return inner.ask(|game| game.has_grundy(star, lab)).map(Some);
    }
    let loss = if star.is_zero() { by_theorem(rules, lab, |game| game.known_loss(part, lab))? } else { None };
    match loss
        .map_or_else(|| by_theorem(rules, lab, |game| game.known_to_have_grundy(part, star, lab)), |v| Ok(Some(v)))?
    {
        None => Ok(known_grundy(rules, part, lab)?.map(|(value, method)| (value == *star, method))),
        verdict => Ok(verdict),
    }
}

struct Parts<'a, R> {
    rules: &'a R,
    is_by_hardness: bool,
}

impl<R: Ruleset> Tree for Parts<'_, R> {
    fn list_options(&self, node: &[u64], options: &mut Options, lab: &Lab) -> Flow {
        let (rules, part) = (self.rules, &keys::unpack::<R>(node, lab));
        if rules.hardness(part).is_some() && rules.inner(part).is_none() {
            let visit: &mut dyn Visit<R> = &mut |_: Name, to: &[R::State]| {
                let option = options.add(&[0]);
                for part in &without_twins(parts(rules, to)?) {
                    let known = by_theorem(rules, lab, |game| game.known_grundy(part, lab))?;
                    match known.and_then(|(number, _)| u16::try_from(number.small()?).ok()) {
                        Some(number) => options.add_heap(option, number.into()),
                        None => options.add_part(option, 0, |words| Ok(keys::pack::<R>(part, words, lab)?))?,
                    }
                }
                options.look()
            };
            rules.moves(part, Player::EITHER, lab, &mut &mut *visit)?;
            if self.is_by_hardness {
                options.weigh(|key| rules.hardness(&keys::unpack::<R>(key, lab)).unwrap_or(0));
            }
            return Ok(());
        }
        // With no hardness the search asks only who wins, and an option that falls apart is left to the mex.
        if let Some((is_lost, _)) = without_search(rules, part, &Count::ZERO, lab)? {
            return options.settle(is_lost);
        }
        rules.moves(
            part,
            Player::EITHER,
            lab,
            &mut std::convert::identity(
                #[inline(always)]
                |_: Name, to: &[R::State]| match to {
                    _ if options.skips_move() => Ok(()),
                    [only] => match rules.slot(only).and_then(|slot| options.is_lost_in_slot(slot)) {
                        Some(true) => options.settle(false),
                        Some(false) => Ok(()),
                        None => self.add_single(only.clone(), options, lab),
                    },
                    _ => self.add_sum(to, options, lab),
                },
            ),
        )
    }

    fn name(&self, node: &[u64], lab: &Lab) -> String {
        self.rules.notation(&[keys::unpack::<R>(node, lab)])
    }

    fn slot(&self, node: &[u64], lab: &Lab) -> Option<usize> {
        self.rules.slot(&keys::unpack::<R>(node, lab)).filter(|_| !self.is_by_hardness)
    }

    fn work_to_refute(&self, node: &[u64], lab: &Lab) -> Option<u32> {
        self.rules.work_to_refute(&keys::unpack::<R>(node, lab))
    }

    fn has_hardness(&self) -> bool {
        self.is_by_hardness
    }

    fn portable_name(&self) -> Option<String> {
        Worth::Grundy.name(self.rules)
    }

    fn spell(&self, node: &[u64], spelling: &mut Spelling, lab: &Lab) -> Option<()> {
        keys::spell(self.rules, node, spelling, lab)
    }
}

impl<R: Ruleset> Parts<'_, R> {
    // The state comes by value so that, where its slot tells enough, the caller never has to put it in memory.
    #[inline(never)]
    fn add_single(&self, state: R::State, options: &mut Options, lab: &Lab) -> Flow {
        let mut is_whole = false;
        // In most games the one part of a state is that very state, and this compiles to nothing.
        stopped_early(self.rules.split(&state, &mut |part| {
            is_whole = std::ptr::eq(part, &state);
            Err(Stop::Enough)
        }))?;
        if is_whole {
            return options.add_node(|words| Ok(keys::pack::<R>(&self.rules.part_form(&state), words, lab)?));
        }
        self.add_sum(slice::from_ref(&state), options, lab)
    }

    #[inline(never)]
    fn add_sum(&self, states: &[R::State], options: &mut Options, lab: &Lab) -> Flow {
        let (mut first, mut others) = (None, None);
        each_part(self.rules, states, |part| {
            match first {
                None => first = Some(part.clone()),
                Some(_) => others = Some(others.unwrap_or(0) ^ self.grundy(part, lab)?),
            }
            Ok(())
        })?;
        match (first, others) {
            (Some(only), None) => options.add_node(|words| Ok(keys::pack::<R>(&only, words, lab)?)),
            (Some(first), Some(others)) if self.grundy(&first, lab)? != others => Ok(()),
            _ => options.settle(false),
        }
    }

    #[inline(never)]
    fn grundy(&self, part: &R::State, lab: &Lab) -> Flow<u32> {
        GrundySearch::new(self.rules, lab)?.solve(part)
    }
}
