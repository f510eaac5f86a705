//! Who wins a field. Each answer comes with the cells that the winner needs, so that one refuted move refutes all
//! the moves outside them (Hayward, Björnsson, Johanson, Kan, Po and van Rijswijck).

use base::error::Result;
use base::limits::Limits;
use foldhash::HashMap;

use super::connections::{Connections, Threat};
use super::field::{Cells, Field, each};
use super::flow::flow;

/// The table starts afresh when it has this many entries.
const MOST_REMEMBERED: usize = 7 << 19;

#[derive(Clone, Copy)]
struct Proof {
    winner: usize,
    /// The winner still wins if all other empty cells are the loser's.
    cells: Cells,
}

/// A field after its fill-in, and what is known of it before any move is tried.
struct Node<'a> {
    field: Field<'a>,
    mover: usize,
    /// What the fill-in gave each player.
    captured: [Cells; 2],
    /// The carriers of the opponent's threats, or else the answer.
    threats: std::result::Result<Vec<Cells>, Proof>,
}

pub(super) struct Prover<'a> {
    connections: Connections,
    /// By the first player's stones, the empty cells and the mover.
    known: HashMap<(Cells, Cells, usize), Proof>,
    limits: &'a Limits,
}

impl<'a> Prover<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { connections: Connections::default(), known: HashMap::default(), limits }
    }

    pub fn winner(&mut self, field: Field, mover: usize) -> Result<usize> {
        let node = self.node(field, mover);
        Ok(self.prove(&node)?.winner)
    }

    fn node<'f>(&mut self, mut field: Field<'f>, mover: usize) -> Node<'f> {
        let before = field.stones;
        field.fill_in();
        let captured = [0, 1].map(|player| field.stones[player] & !before[player]);
        let threats = match (field.winner, self.known.get(&(field.stones[0], field.empty, mover))) {
            (Some(winner), _) => Err(Proof { winner, cells: 0 }),
            (_, Some(&proof)) => Err(proof),
            _ => match self.connections.between_sides(&field, 1 - mover) {
                Threat::Full(cells) => Err(Proof { winner: 1 - mover, cells }),
                Threat::Semi(carriers) => Ok(carriers),
            },
        };
        Node { field, mover, captured, threats }
    }

    fn prove(&mut self, node: &Node) -> Result<Proof> {
        self.limits.check()?;
        let proof = match &node.threats {
            Ok(threats) => self.search(&node.field, node.mover, threats)?,
            Err(proof) => *proof,
        };
        if self.known.len() == self.known.capacity() {
            let has_room = self.limits.ensure_room::<[u64; 12]>(self.known.len()).is_ok();
            if self.known.len() >= MOST_REMEMBERED || !has_room {
                self.known.clear();
            }
        }
        self.known.insert((node.field.stones[0], node.field.empty, node.mover), proof);
        Ok(Proof { cells: proof.cells | node.captured[proof.winner], ..proof })
    }

    fn search(&mut self, field: &Field, mover: usize, threats: &[Cells]) -> Result<Proof> {
        let own = match self.connections.between_sides(field, mover) {
            Threat::Full(cells) => Some(cells),
            Threat::Semi(carriers) => carriers.into_iter().min_by_key(|carrier| carrier.count_ones()),
        };
        if let Some(cells) = own {
            return Ok(Proof { winner: mover, cells });
        }
        let mut defence = Defence { must_play: field.empty, needed: 0 };
        threats.iter().for_each(|&carrier| defence.meet(carrier));
        // If any move wins, one does that no reply makes dead.
        let vulnerable = field.vulnerable(defence.must_play, 1 - mover);
        let sound = vulnerable.iter().fold(defence.must_play, |cells, (cell, _)| cells & !(1 << cell));

        let mut cells: Vec<_> = each(sound).collect();
        let flow = flow(field);
        cells.sort_by(|&a, &b| flow[b].total_cmp(&flow[a]));
        let mut options = Vec::with_capacity(cells.len());
        for cell in cells {
            if defence.must_play >> cell & 1 == 0 {
                continue;
            }
            let mut after = field.clone();
            after.play(cell, mover);
            let option = self.node(after, 1 - mover);
            match &option.threats {
                Ok(threats) => {
                    let replies = threats.iter().fold(option.field.empty, |cells, carrier| cells & carrier);
                    options.push((replies.count_ones(), cell, option));
                }
                Err(_) if let Some(win) = self.try_move(cell, &option, &mut defence)? => return Ok(win),
                Err(_) => {}
            }
        }
        // The most forcing moves first.
        options.sort_by_key(|&(replies, ..)| replies);
        for (_, cell, option) in options {
            if defence.must_play >> cell & 1 == 1
                && let Some(win) = self.try_move(cell, &option, &mut defence)?
            {
                return Ok(win);
            }
        }
        let killers = vulnerable.iter().filter(|(cell, _)| defence.must_play >> cell & 1 == 1);
        Ok(Proof {
            winner: 1 - mover,
            cells: killers.fold(defence.needed, |cells, (cell, killer)| cells | 1 << cell | 1 << killer),
        })
    }

    /// The proof if the move to `option` wins. If it loses, its refutation narrows the defence.
    fn try_move(&mut self, cell: usize, option: &Node, defence: &mut Defence) -> Result<Option<Proof>> {
        let proof = self.prove(option)?;
        if proof.winner != option.mover {
            return Ok(Some(Proof { cells: proof.cells | 1 << cell, ..proof }));
        }
        defence.meet(proof.cells);
        Ok(None)
    }
}

/// What the opponent's ways to win leave to the mover.
struct Defence {
    /// The cells that lie in all of them.
    must_play: Cells,
    /// The cells of those that narrowed it.
    needed: Cells,
}

impl Defence {
    fn meet(&mut self, carrier: Cells) {
        if self.must_play & !carrier != 0 {
            self.must_play &= carrier;
            self.needed |= carrier;
        }
    }
}
