//! Monte Carlo tree search. A move is judged by the trial games that began with it and, while those are few, by all in
//! which its player made it later on (Gelly and Silver's RAVE).

use base::error::Result;
use engine::rules::{Lab, Stop, stopped_early};
use fastrand::Rng;
use foldhash::HashSet;
use itertools::Itertools;
use values::Player;

use super::playout::{MoveKey, Trial, gain, key_of};
use crate::play::turn::{MOST_LISTED, Move, Turn};

/// After so many trial games, a move's own count as much as those in which it came later.
const EQUAL_TRUST: f32 = 300.0;
const EXPLORATION: f32 = 0.15;
/// What the game's own guess takes off for a move that gains far less than the best, until it has been tried.
const WEIGHT_OF_GAIN: f32 = 0.3;
/// Fewer games than these tell a person nothing.
const TELLING: f32 = 20.0;
/// The moves of a position are listed at this visit.
const VISITS_TO_GROW: f32 = 4.0;
/// The tree stops growing at some tens of megabytes, and the trial games go on.
const MOST_BRANCHES: usize = 1 << 19;

#[derive(Clone, Copy, Default)]
struct Tally {
    games: f32,
    wins: f32,
}

impl Tally {
    fn add(&mut self, score: f32) {
        self.games += 1.0;
        self.wins += score;
    }

    /// As if there had also been one even game.
    fn share(self) -> f32 {
        (self.wins + 0.5) / (self.games + 1.0)
    }
}

struct Branch {
    /// Its place among the moves of its position.
    number: usize,
    key: MoveKey,
    /// From 0 to 1, how much less it seems to gain than the best move.
    shortfall: f32,
    first: Tally,
    later: Tally,
    node: Option<usize>,
}

impl Branch {
    fn promise(&self, log_of_visits: f32) -> f32 {
        let games = self.first.games;
        let trust = (EQUAL_TRUST / (3.0 * games + EQUAL_TRUST)).sqrt();
        trust * (self.later.share() - WEIGHT_OF_GAIN * self.shortfall)
            + (1.0 - trust) * self.first.share()
            + EXPLORATION * (log_of_visits / (games + 1.0)).sqrt()
    }
}

struct Node {
    trial: Trial,
    branches: Vec<Branch>,
}

pub struct Tree<'a> {
    mover: Player,
    moves: &'a [Move],
    /// One for each of `moves`.
    root: Vec<Branch>,
    nodes: Vec<Node>,
    branches: usize,
    chance: &'a mut Rng,
    /// The moves of Left and of Right in the trial game under way.
    played: [HashSet<MoveKey>; 2],
}

impl<'a> Tree<'a> {
    pub fn new(turn: &Turn, moves: &'a [Move], chance: &'a mut Rng) -> Self {
        let root = moves.iter().map(|option| (key_of(&option.name), gain(&turn.position, &option.to, turn.mover)));
        let root = branches(root.collect(), chance);
        Self { mover: turn.mover, moves, root, nodes: Vec::new(), branches: 0, chance, played: Default::default() }
    }

    /// Plays trial games until the limits end it.
    pub fn grow(&mut self, lab: &Lab) -> Result<()> {
        loop {
            lab.limits.check()?;
            self.try_once(lab)?;
        }
    }

    /// The indexes of the moves, best first, each with the share of its games that the mover won, if they are enough.
    pub fn ranked(&self) -> Vec<(usize, Option<f32>)> {
        // With few games the moves are tried about alike, so their promise has a say too.
        let merit = |branch: &Branch| branch.promise(0.0) + 0.03 * branch.first.games.ln_1p();
        let share = |branch: &Branch| [branch.first, branch.later].into_iter().find(|tally| tally.games >= TELLING);
        let in_order = self.root.iter().sorted_by(|a, b| merit(b).total_cmp(&merit(a)));
        in_order.map(|branch| (branch.number, share(branch).map(Tally::share))).collect()
    }

    fn try_once(&mut self, lab: &Lab) -> Result<()> {
        let (mut path, mut at) = (Vec::new(), None);
        self.played.iter_mut().for_each(HashSet::clear);
        let score = loop {
            let branches = self.branches_of(at);
            let log_of_visits = branches.iter().map(|branch| branch.first.games).sum::<f32>().ln_1p();
            let promises = branches.iter().map(|branch| branch.promise(log_of_visits));
            let Some(chosen) = promises.position_max_by(f32::total_cmp) else {
                break self.nodes[at.expect("the turn has a move")].trial.score_at_the_end();
            };
            path.push((at, chosen));
            let Branch { number, first, node, .. } = branches[chosen];
            if node.is_some() {
                at = node;
                continue;
            }
            let trial = match at {
                None => Trial::of(&self.moves[number].to, self.mover.opponent(), lab)?,
                Some(at) => match self.nodes[at].trial.numbered(number, lab)? {
                    Ok((_, trial)) => trial,
                    // A rule that gives other moves each time that it is asked.
                    Err(_) => break 0.5,
                },
            };
            if first.games + 1.0 >= VISITS_TO_GROW && self.branches < MOST_BRANCHES && trial.settled(lab)?.is_none() {
                self.branches_of(at)[chosen].node = Some(self.add_node(trial.clone(), lab)?);
            }
            let played = &mut self.played;
            break trial.play_out(self.chance, lab, |player, key| _ = played[player as usize].insert(key))?;
        };
        path.into_iter().rev().for_each(|(at, chosen)| self.learn(at, chosen, score));
        Ok(())
    }

    fn learn(&mut self, at: Option<usize>, chosen: usize, left_score: f32) {
        let (mover, branches) = match at {
            None => (self.mover, &mut self.root),
            Some(at) => {
                let node = &mut self.nodes[at];
                (node.trial.mover, &mut node.branches)
            }
        };
        let score = if mover == Player::Left { left_score } else { 1.0 - left_score };
        let played = &mut self.played[mover as usize];
        branches[chosen].first.add(score);
        played.insert(branches[chosen].key);
        branches.iter_mut().filter(|branch| played.contains(&branch.key)).for_each(|branch| branch.later.add(score));
    }

    fn branches_of(&mut self, at: Option<usize>) -> &mut [Branch] {
        at.map_or(&mut self.root, |at| &mut self.nodes[at].branches)
    }

    fn add_node(&mut self, trial: Trial, lab: &Lab) -> Result<usize> {
        let mut steps = Vec::new();
        stopped_early(trial.each_step(lab, &mut |step| {
            steps.push((step.key(), trial.gain(&step)));
            if steps.len() < MOST_LISTED { Ok(()) } else { Err(Stop::Enough) }
        }))?;
        self.branches += steps.len() + 1;
        self.nodes.push(Node { trial, branches: branches(steps, self.chance) });
        Ok(self.nodes.len() - 1)
    }
}

/// From each move's key and gain. They are shuffled, so that chance decides between equals.
fn branches(moves: Vec<(MoveKey, i32)>, chance: &mut Rng) -> Vec<Branch> {
    let best = moves.iter().map(|&(_, gain)| gain).max().unwrap_or(0);
    let branch = |(number, (key, gain)): (usize, (MoveKey, i32))| {
        let shortfall = (best.abs_diff(gain) as f32 / 4.0).tanh();
        Branch { number, key, shortfall, first: Tally::default(), later: Tally::default(), node: None }
    };
    moves.into_iter().enumerate().map(branch).sorted_by_cached_key(|_| chance.u64(..)).collect()
}
