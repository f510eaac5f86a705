//! Certificates of who wins, and their verifier. It replays the winner's strategy against every move that the rules give.
//!
//! A node holds no position. It is about the one by which it is first reached, and whatever reaches it later has to be
//! the same up to symmetry. A node that is not finished cannot be reached again, so every play ends.

mod claim;

use std::collections::BTreeSet;

use base::error::{Error, ErrorKind, Result};
use base::header::Header;
use base::limits::Limits;
use serde::{Deserialize, Serialize};

pub use claim::{Claim, Form, Replacement, Rules, Side, Substitute};

pub const HEADER: Header = Header { format: "bouton strategy certificate", version: 1, what: "a certificate" };

/// No search finds a larger Grundy number.
pub const LARGEST_HEAP: u32 = 1 << 16;
const SUMS: &str = "the theory of sums, by which a term may be replaced with one that is no better";

#[derive(Serialize, Deserialize)]
pub struct Certificate {
    /// A program that ends with the position.
    pub position: String,
    pub misere: bool,
    /// N, P, L or R.
    pub outcome: String,
    /// The node for when Left starts, and in a partizan game that for Right.
    pub starts: Vec<usize>,
    pub forms: Vec<Form>,
    /// In the order in which a walk from the starts first reaches them.
    pub nodes: Vec<Node>,
}

/// Why a claim holds, with the nodes of the claims that this leaves.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Node {
    /// The winner makes the move of this number.
    Move(usize, usize),
    /// The loser may make any move. Where there is none, play has ended.
    Replies(Vec<usize>),
    Replace(Replacement, [usize; 2]),
    Theorem,
}

impl Certificate {
    pub fn write(&self) -> String {
        HEADER.write(self) + "\n"
    }

    /// The theorems that had to be trusted. The error is `Refuted` if the strategy does not give the outcome.
    pub fn verify<R: Rules>(&self, parts: &[R::Part], rules: &R, limits: &Limits) -> Result<BTreeSet<String>> {
        let starters = if parts.iter().any(|part| rules.is_partizan(part)) {
            &[Side::Left, Side::Right][..]
        } else {
            &[Side::Left]
        };
        let winner = |starter: Side| match &self.outcome[..] {
            "N" => Some(starter),
            "P" => Some(starter.other()),
            "L" if starters.len() == 2 => Some(Side::Left),
            "R" if starters.len() == 2 => Some(Side::Right),
            _ => None,
        };
        if self.starts.len() != starters.len() || winner(Side::Left).is_none() {
            return Err(refuted("its outcome or its starts are not those of such a game"));
        }
        if (0..).zip(&self.forms).any(|(number, form)| form.iter().flatten().any(|&option| option >= number)) {
            return Err(refuted("a form has an option that does not come before it"));
        }
        let claim =
            |mover| Some(Claim { parts: parts.to_vec(), forms: Vec::new(), heap: 0, mover, winner: winner(mover)? });
        let starts = starters.iter().copied().filter_map(claim).zip(self.starts.iter().copied());

        let (mut reached, mut trusted) = (Vec::<(Claim<R::Part>, bool)>::new(), BTreeSet::new());
        let mut path = vec![(None::<usize>, Vec::from_iter(starts).into_iter())];
        while let Some((node, waiting)) = path.last_mut() {
            limits.check()?;
            let Some((claim, next)) = waiting.next() else {
                node.inspect(|&node| reached[node].1 = true);
                path.pop();
                continue;
            };
            let identity = claim.identity(rules);
            if next != reached.len() {
                if !reached.get(next).is_some_and(|(known, is_finished)| *is_finished && *known == identity) {
                    let from = node.map_or("a start".into(), |node| format!("node {node}"));
                    return Err(refuted(&format!("{from} does not lead to the position of node {next}")));
                }
                continue;
            }
            limits.push(&mut reached, (identity, false))?;
            if next % (1 << 12) == 0 {
                limits.report("nodes", next as u64, Some(self.nodes.len() as u64));
            }
            let left = self.step(next, &claim, rules, &mut trusted)?;
            limits.push(&mut path, (Some(next), left.into_iter()))?;
        }
        if reached.len() < self.nodes.len() { Err(refuted("it has nodes that no play reaches")) } else { Ok(trusted) }
    }

    /// The claims that a node leaves, each with its own node.
    fn step<R: Rules>(
        &self,
        number: usize,
        claim: &Claim<R::Part>,
        rules: &R,
        trusted: &mut BTreeSet<String>,
    ) -> Result<Vec<(Claim<R::Part>, usize)>> {
        let fault = |fault: &str| refuted(&format!("at node {number}, {fault}"));
        let is_winners_turn = claim.mover == claim.winner;
        match self.nodes.get(number).ok_or_else(|| fault("the strategy has ended and play has not"))? {
            &Node::Move(chosen, next) => {
                let after = claim.after_moves(rules, &self.forms)?.into_iter().nth(chosen).filter(|_| is_winners_turn);
                Ok(vec![(after.ok_or_else(|| fault("the winner has no such move"))?, next)])
            }
            Node::Replies(nodes) => {
                let after = claim.after_moves(rules, &self.forms)?;
                if after.len() != nodes.len() {
                    return Err(fault(&format!(
                        "the rules give {} moves, and it answers {}",
                        after.len(),
                        nodes.len()
                    )));
                } else if is_winners_turn != (after.is_empty() && rules.is_misere()) {
                    return Err(fault("it is the other player who wins, or who has to choose"));
                }
                Ok(after.into_iter().zip(nodes.iter().copied()).collect())
            }
            Node::Replace(replacement, nodes) => {
                let is_sound = !rules.is_misere() && !matches!(replacement.by, Substitute::Heap(LARGEST_HEAP..));
                let after = claim.after_replacing(replacement, &self.forms).filter(|_| is_sound);
                trusted.insert(SUMS.into());
                Ok(after.ok_or_else(|| fault("no such terms can be replaced"))?.into_iter().zip(*nodes).collect())
            }
            Node::Theorem => {
                let verdict = rules.by_theorem(claim, &self.forms)?.filter(|(winner, _)| *winner == claim.winner);
                trusted.extend(verdict.ok_or_else(|| fault("no theorem says that this player wins"))?.1);
                Ok(Vec::new())
            }
        }
    }
}

fn refuted(reason: &str) -> Error {
    Error::new(ErrorKind::Refuted, format!("the certificate does not hold: {reason}"))
}
