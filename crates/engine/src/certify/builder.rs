//! Writes down the winner's strategy. The solvers only advise it, so nothing that they get wrong can pass the verifier.

use std::vec;

use base::error::{Error, ErrorKind, Result};
use base::stack::with_stack;
use foldhash::HashMap;
use itertools::Itertools;
use values::{Outcome, Player, Value};
use verify::strategy::{self, Certificate, Form, LARGEST_HEAP, Node, Replacement, Rules, Side, Substitute};

use super::rules::{PlainRules, player};
use crate::position::{Position, Which};
use crate::rules::{Ending, Flow, Lab, Stop};
use crate::solve::outcome::partizan_parts::EASY;

type Claim = strategy::Claim<Position>;

/// A larger value takes more nodes to prove than it saves. The same goes for the product of two that are added.
const LARGEST_VALUE: u64 = 1000;
/// What is spent on the value of a small part that the search has not needed.
const POSITIONS_FOR_A_VALUE: u64 = 256;

/// The certificate of the position that `text` gives, unless it is a draw.
pub fn certificate(game: &Position, text: &str, lab: &Lab) -> Result<Option<Certificate>> {
    let outcome = game.outcome(lab)?;
    if !matches!(outcome, Outcome::Next | Outcome::Previous | Outcome::Left | Outcome::Right) {
        return Ok(None);
    }
    let parts = game.summands();
    let build = |may_loop| {
        let (forms, numbers, nodes, reached) = Default::default();
        let mut builder = Builder { rules: PlainRules::of(game, lab), lab, may_loop, forms, numbers, nodes, reached };
        let mut starts = Vec::new();
        for mover in
            [Side::Left, Side::Right].into_iter().take(1 + usize::from(parts.iter().any(|part| part.is_partizan())))
        {
            let winner = if outcome.winner(player(mover)) == Some(Player::Left) { Side::Left } else { Side::Right };
            starts.push(builder.prove(Claim { parts: parts.clone(), forms: Vec::new(), heap: 0, mover, winner })?);
        }
        let (position, misere, outcome) = (text.into(), game.mode().misere, outcome.to_string());
        Ok(Certificate { position, misere, outcome, starts, forms: builder.forms, nodes: builder.nodes })
    };
    Ok(Some(game.unless_loopy(lab, || build(false))?.map_or_else(|| build(true), Ok)?))
}

struct Builder<'a> {
    rules: PlainRules<'a>,
    lab: &'a Lab<'a>,
    /// Then the winner has to make progress, and no term is replaced.
    may_loop: bool,
    forms: Vec<Form>,
    numbers: HashMap<Value, u32>,
    nodes: Vec<Node>,
    /// By the identity of its claim, each node and whether it is finished.
    reached: HashMap<Claim, (usize, bool)>,
}

struct Frame {
    node: usize,
    identity: Claim,
    waiting: vec::IntoIter<Claim>,
    done: Vec<usize>,
}

impl Builder<'_> {
    fn prove(&mut self, claim: Claim) -> Flow<usize> {
        let mut path = Vec::new();
        let mut finished = self.begin(claim, &mut path)?;
        while let Some(frame) = path.last_mut() {
            frame.done.extend(finished);
            finished = match frame.waiting.next() {
                Some(claim) => self.begin(claim, &mut path)?,
                None => path.pop().map(|frame| self.finish(frame)),
            };
        }
        Ok(finished.expect("the first claim is finished last"))
    }

    /// The node of a claim if it is finished. Otherwise that goes on the path.
    fn begin(&mut self, claim: Claim, path: &mut Vec<Frame>) -> Flow<Option<usize>> {
        self.lab.limits.check()?;
        let (identity, node) = (claim.identity(&self.rules), self.nodes.len());
        let may_replace = match self.reached.get(&identity) {
            Some(&(node, true)) => return Ok(Some(node)),
            // A replacement can lead back to its own claim, which is then played out.
            Some(_) if !claim.forms.is_empty() && claim.parts.iter().all(|part| part.ending() == Ending::Sure) => false,
            Some(_) => return Err(Stop::Cycle(Error::input("no strategy was found that ends every play"))),
            None => !self.may_loop && !self.rules.is_misere(),
        };
        if self.reached.len() == self.reached.capacity() {
            self.lab.limits.ensure_room::<[Claim; 3]>(self.reached.len())?;
        }
        if node % (1 << 10) == 0 {
            self.lab.limits.report("nodes of the certificate", node as u64, None);
        }
        self.reached.insert(identity.clone(), (node, false));
        let (step, waiting) = self.step(&claim, may_replace)?;
        self.lab.limits.push(&mut self.nodes, step)?;
        self.lab.limits.push(path, Frame { node, identity, waiting: waiting.into_iter(), done: Vec::new() })?;
        Ok(None)
    }

    fn finish(&mut self, Frame { node, identity, done, .. }: Frame) -> usize {
        match &mut self.nodes[node] {
            Node::Move(_, next) => *next = done[0],
            Node::Replies(nodes) => *nodes = done,
            Node::Replace(_, nodes) => *nodes = [done[0], done[1]],
            Node::Theorem => {}
        }
        self.reached.insert(identity, (node, true));
        node
    }

    fn step(&mut self, claim: &Claim, may_replace: bool) -> Flow<(Node, Vec<Claim>)> {
        if self.is_theorem(claim)? {
            return Ok((Node::Theorem, Vec::new()));
        }
        if let Some(replacement) = may_replace.then(|| self.replacement(claim)).transpose()?.flatten()
            && let Some(after) = claim.after_replacing(&replacement, &self.forms)
            && after.iter().all(|claim| self.is_finished(claim) != Some(false))
        {
            return Ok((Node::Replace(replacement, [0; 2]), after.into()));
        }
        let mut after = claim.after_moves(&self.rules, &self.forms)?;
        if claim.mover != claim.winner || after.is_empty() {
            return Ok((Node::Replies(Vec::new()), after));
        }
        let chosen = if self.may_loop { self.quickest_win(claim, &after) } else { self.cheapest_win(&after) }?;
        let chosen = chosen.ok_or_else(|| Error::input("no winning move was found where one should be"))?;
        Ok((Node::Move(chosen, 0), vec![after.swap_remove(chosen)]))
    }

    fn is_theorem(&self, claim: &Claim) -> Result<bool> {
        Ok(self.rules.by_theorem(claim, &self.forms)?.is_some_and(|(winner, _)| winner == claim.winner))
    }

    fn is_finished(&self, claim: &Claim) -> Option<bool> {
        self.reached.get(&claim.identity(&self.rules)).map(|&(_, is_finished)| is_finished)
    }

    /// A move to what is written down already, or else the one that the search can show to win with the least work.
    fn cheapest_win(&self, after: &[Claim]) -> Flow<Option<usize>> {
        if let found @ Some(_) = after.iter().position(|claim| self.is_finished(claim) == Some(true)) {
            return Ok(found);
        }
        let mut open = Vec::new();
        for (number, claim) in after.iter().enumerate() {
            match self.rules.by_theorem(claim, &self.forms)? {
                Some((winner, _)) if winner == claim.winner => return Ok(Some(number)),
                Some(_) => {}
                None => open.push((number, self.position(claim)?)),
            }
        }
        let mut positions = 1u64;
        while !open.is_empty() {
            for (number, game) in std::mem::take(&mut open) {
                match game.wins(player(after[number].mover), &self.lab.searching_at_most(positions)) {
                    Ok((false, _)) => return Ok(Some(number)),
                    Ok((true, _)) => {}
                    Err(Stop::Failed(error)) if error.kind() == ErrorKind::OutOfTime => {
                        self.lab.limits.check()?;
                        open.push((number, game));
                    }
                    Err(stop) => return Err(stop),
                }
            }
            positions = positions.saturating_mul(4);
        }
        Ok(None)
    }

    /// The first winning move is one that leads to the end.
    fn quickest_win(&self, claim: &Claim, after: &[Claim]) -> Flow<Option<usize>> {
        let winning =
            self.position(claim)?.list_moves(Which::WinningFor(player(claim.mover)), self.lab, |_, to| Ok(to))?;
        let first = winning.first().map(|to| Claim { parts: to.summands(), ..after[0].clone() }.identity(&self.rules));
        Ok(after.iter().position(|claim| Some(claim.identity(&self.rules)) == first))
    }

    fn position(&self, claim: &Claim) -> Result<Position> {
        let mut values: Vec<_> =
            claim.forms.iter().map(|&form| self.rules.value_of(form, &self.forms)).try_collect()?;
        values.extend((claim.heap > 0).then(|| self.lab.arena().nimber(claim.heap.into())).transpose()?);
        let values = values.into_iter().map(|value| Position::canonical(self.lab.game(value)));
        let terms = claim.parts.iter().cloned().chain(values).collect_vec();
        let game = if let [only] = &terms[..] { only.clone() } else { Position::sum(&terms)? };
        Ok(if self.rules.is_misere() { game.misere() } else { game })
    }

    /// What the search does too: twins cancel, easy parts become their values, and small values are added.
    fn replacement(&mut self, claim: &Claim) -> Flow<Option<Replacement>> {
        let (Claim { parts, forms, .. }, arena) = (claim, self.lab.arena());
        let (terms, of_parts) =
            (parts.len() + forms.len(), |parts, by| Some(Replacement { parts, forms: Vec::new(), by }));
        if terms < 2 {
            return Ok(None);
        }
        let mut pairs = (0..parts.len()).array_combinations().filter(|_| terms > 2 || claim.heap > 0);
        if let Some(twins) = pairs.find(|&[a, b]| self.rules.are_twins(&parts[a], &parts[b])) {
            return Ok(of_parts(twins.into(), Substitute::Heap(0)));
        }
        if let Some(at) = (0..parts.len()).filter(|&at| !parts[at].is_partizan()).min_by_key(|&at| parts[at].hardness())
            && let Some(size) = parts[at].grundy(self.lab)?.0.small().filter(|&size| size < LARGEST_HEAP.into())
        {
            return Ok(of_parts(vec![at], Substitute::Heap(size as u32)));
        }
        // One part beside one form is how a value is proved.
        for (at, part) in parts.iter().enumerate().filter(|_| parts.len() > 1 || terms > 2) {
            let positions = if part.hardness() <= Some(EASY) { POSITIONS_FOR_A_VALUE } else { 0 };
            match part.value(&self.lab.nested().within_positions(positions)) {
                Ok((value, _)) if self.is_small(value) => {
                    return Ok(of_parts(vec![at], Substitute::Form(self.number(value)?)));
                }
                Ok(_) | Err(Stop::Spent) => {}
                Err(stop) => return Err(stop),
            }
        }
        let values: Vec<_> = forms.iter().map(|&form| self.rules.value_of(form, &self.forms)).try_collect()?;
        let size = |at: usize| u64::from(arena.size(values[at]));
        if let [a, b, ..] = (0..forms.len()).sorted_by_key(|&at| size(at)).collect_vec()[..]
            && terms > 2
            && size(a) * size(b) <= LARGEST_VALUE
            && let both = arena.add(values[a], values[b])?
            && self.is_small(both)
        {
            return Ok(Some(Replacement {
                parts: Vec::new(),
                forms: vec![a, b],
                by: Substitute::Form(self.number(both)?),
            }));
        }
        Ok(None)
    }

    fn is_small(&self, value: Value) -> bool {
        let arena = self.lab.arena();
        u64::from(arena.size(value)) <= LARGEST_VALUE
            && Player::BOTH.iter().all(|&it| arena.rough_stop(value, it).abs() < 1e3)
    }

    /// The number of a value's form, which is added if it is new.
    fn number(&mut self, value: Value) -> Result<u32> {
        if let Some(&number) = self.numbers.get(&value) {
            return Ok(number);
        }
        let side = |player| {
            self.lab
                .arena()
                .ordered_options(value, player)?
                .into_iter()
                .map(|it| with_stack(|| self.number(it)))
                .collect()
        };
        let form = Player::try_both::<_, Error>(side)?;
        self.numbers.insert(value, self.forms.len() as u32);
        self.forms.push(form);
        Ok(self.forms.len() as u32 - 1)
    }
}
