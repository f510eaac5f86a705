//! Whether a part is tame, if a fixed amount of work shows it.
//!
//! The moves that one question has walked are kept for the next, but each part is charged for all of its followers,
//! so that the answer does not depend on what was asked before.

use std::slice;

use base::error::Result;
use base::memo::Memo;

use super::effort::Effort;
use super::followers::{Followers, Map, STEPS_PER_PART, Sum};
use super::forms::{FormId, Forms};
use super::tame::Tame;
use crate::rules::{Flow, Lab, Rules, Ruleset, Stop};
use crate::solve::pool::Pool;

pub(super) const QUICK_STEPS: u64 = 50_000;
/// A part with wild followers can still be tame. Its canonical form tells, and is tried for if it is this small.
const WILD_PART_STEPS: u64 = 2_000;
const FORM_STEPS: u64 = 30_000;

type Answers<R> = Memo<<R as Rules>::State, Option<Tame>>;

pub(super) fn quickly_tame<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Result<Option<Tame>> {
    tame_within(QUICK_STEPS, rules, part, lab)
}

pub(super) fn tame_within<R: Ruleset>(steps: u64, rules: &R, part: &R::State, lab: &Lab) -> Result<Option<Tame>> {
    if let Some(size) = rules.nim_heap(part) {
        return Ok(Some(Tame::nim_heap(size)));
    }
    let (answers, graphs): &(Answers<R>, Pool<Graph<R>>) = lab.table(&(rules.clone(), steps))?;
    if let Some(answer) = answers.get(part) {
        return Ok(answer.clone());
    }
    let answer = Effort::of(steps, lab.limits).attempt(|effort| {
        graphs.with(|graph| {
            let sum = graph.walk(rules, part, lab, effort)?;
            sum.first().map_or(Ok(Some(Tame::ZERO)), |&root| graph.tame(root, steps, lab))
        })
    })?;
    Ok(answers.insert(part.clone(), answer.flatten(), lab.limits)?.clone())
}

struct Graph<R: Ruleset> {
    followers: Followers<R>,
    nodes: Vec<Node>,
    tours: u64,
}

impl<R: Ruleset> Default for Graph<R> {
    fn default() -> Self {
        Self { followers: Followers::default(), nodes: Vec::new(), tours: 0 }
    }
}

struct Node {
    options: Vec<Sum>,
    /// Set if it and all its followers are tame.
    wholly_tame: Option<Tame>,
    too_large: bool,
    last_tour: u64,
}

impl<R: Ruleset> Graph<R> {
    fn walk(&mut self, rules: &R, part: &R::State, lab: &Lab, effort: &Effort) -> Flow<Sum> {
        let nodes = &mut self.nodes;
        self.followers.sum(rules, slice::from_ref(part), lab, effort, |options| {
            let add = |total: Tame, &part: &u32| Some(total.plus(nodes[part as usize].wholly_tame.as_ref()?));
            let tame: Option<Vec<_>> = options.iter().map(|option| option.iter().try_fold(Tame::ZERO, add)).collect();
            let wholly_tame = tame.and_then(|options| Tame::with_options(&options));
            lab.limits.push(nodes, Node { options, wholly_tame, too_large: false, last_tour: 0 })?;
            Ok(nodes.len() as u32 - 1)
        })
    }

    fn tame(&mut self, root: u32, steps: u64, lab: &Lab) -> Flow<Option<Tame>> {
        if let Some(tame) = self.nodes[root as usize].wholly_tame.clone() {
            let tour = self.tour(root, &Effort::of(steps, lab.limits));
            self.nodes[root as usize].too_large = matches!(tour, Err(Stop::Spent));
            return tour.map(|_| Some(tame));
        }
        let parts = self.tour(root, &Effort::of(WILD_PART_STEPS, lab.limits))?;
        let (mut forms, mut form_of) = (Forms::default(), Map::<u32, FormId>::default());
        let effort = Effort::of(FORM_STEPS, lab.limits);
        for part in parts {
            let in_forms = |option: &Sum| option.iter().map(|part| form_of[part]).collect();
            let options: Vec<Sum> = self.nodes[part as usize].options.iter().map(in_forms).collect();
            form_of.insert(part, forms.of_sums(&options, &effort)?);
        }
        Ok(forms.plays_as(form_of[&root]))
    }

    /// The followers of `root`, each after its options, at the price of a first walk.
    fn tour(&mut self, root: u32, effort: &Effort) -> Flow<Vec<u32>> {
        self.tours += 1;
        let mut finished = Vec::new();
        let mut pending = vec![(root, false)];
        while let Some((part, options_done)) = pending.pop() {
            let node = &mut self.nodes[part as usize];
            if options_done {
                finished.push(part);
            } else if node.too_large {
                return Err(Stop::Spent);
            } else if node.last_tour != self.tours {
                node.last_tour = self.tours;
                effort.spend(STEPS_PER_PART + node.options.len())?;
                pending.push((part, true));
                pending.extend(node.options.iter().flatten().map(|&follower| (follower, false)));
            }
        }
        Ok(finished)
    }
}
