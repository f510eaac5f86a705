//! The mean and the thermograph of a position that may have kos.

use std::rc::Rc;

use base::digraph::Explorer;
use base::error::{Error, Result};
use base::number::Dyadic;
use base::shorten::shortened;
use base::words::{grouped, join};
use dashu_ratio::RBig;
use foldhash::HashMap;
use values::{Floor, KoMove, KoRow, Options, Player, Tangle, Thermograph, To, Value};

use super::loopy::Parts;
use super::written::Term;
use super::{Position, Which};
use crate::rules::{Lab, Stop};

/// The most positions that have a cycle ahead of them, in the game for one thermograph.
const MAX_POSITIONS: usize = 20_000;

/// The parts that have cycles, and the value of the others. Equal parts keep their places, since a ban is on one ko.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sum {
    loopy: Vec<Position>,
    finite: Value,
}

/// Each move by its name, with what it leaves.
type Moves = [Vec<(String, Sum)>; 2];

pub struct KoStudy {
    pub graph: Thermograph<RBig>,
    /// The name of each player's best move, if the position is one part.
    pub best: [Option<String>; 2],
}

impl Position {
    /// That of a sum is the sum of its parts' means.
    pub fn mean(&self, komaster: Option<Player>, lab: &Lab) -> Result<RBig> {
        self.require_normal_play()?;
        let Parts { finite, loopy, .. } = Parts::of(self, lab)?;
        let finite = finite.iter().map(|part| Ok(lab.arena().thermograph(part.value(lab)?.0)?.mean.to_rational()));
        let loopy = loopy.iter().map(|part| Ok(part.with_kos(komaster, Floor::Zero, lab)?.graph.mean));
        finite.chain(loopy).try_fold(RBig::ZERO, |total, mean: Result<RBig>| Ok(total + mean?))
    }

    /// The thermograph of a position that has no finite value.
    pub fn with_kos(&self, komaster: Option<Player>, floor: Floor, lab: &Lab) -> Result<KoStudy> {
        self.require_normal_play()?;
        let mut walk = Walk { lab, sums: Vec::new(), explorer: Explorer::default(), moves: HashMap::default() };
        let root = sum_of(self, lab)?;
        let is_one_part = root.loopy.len() == 1;
        let KoMove { gain, .. } = walk.arrow(root)?;
        let mut rows = Vec::new();
        while let Some(sum) = walk.explorer.next() {
            if walk.explorer.len() > MAX_POSITIONS {
                let (game, most) = (shortened(self, 200), grouped(MAX_POSITIONS));
                return Err(Error::input(format!("{game} has more than {most} positions with kos ahead")));
            }
            rows.push(walk.row(&sum)?);
            walk.sums.push(sum);
        }
        let found = lab.arena().ko_thermograph(&rows, komaster, floor)?.map_err(|tangle| walk.beyond(&tangle))?;
        let moves = walk.moves_of(&walk.sums[0].loopy[0].clone())?;
        let name = |side: usize| Some(moves[side].get(found.best[side].filter(|_| is_one_part)?)?.0.clone());
        Ok(KoStudy { graph: found.graph.converted(RBig::clone, &gain.into()), best: [0, 1].map(name) })
    }
}

fn sum_of(game: &Position, lab: &Lab) -> Result<Sum> {
    let parts = Parts::of(game, lab)?;
    let mut sum = Sum { finite: parts.finite_value(lab)?, loopy: Vec::new() };
    for part in parts.loopy {
        match part.term() {
            Some(Term::Loopy(value)) if !value.is_stopper() => {
                return Err(Error::input(format!(
                    "the value {} does not tell where its kos are",
                    shortened(value, 60)
                ))
                .with_hint("ask about the position that has this value"));
            }
            _ => sum.loopy.push(part),
        }
    }
    Ok(sum)
}

struct Walk<'a> {
    lab: &'a Lab<'a>,
    explorer: Explorer<Sum>,
    sums: Vec<Sum>,
    moves: HashMap<Position, Rc<Moves>>,
}

impl Walk<'_> {
    /// Whole points are kept apart, so that a ko comes back to the same position with other prisoners.
    fn arrow(&mut self, Sum { loopy, finite }: Sum) -> Result<KoMove> {
        let arena = self.lab.arena();
        if loopy.is_empty() {
            return Ok(KoMove { to: To::Known(finite), gain: 0.into() });
        }
        let gain = arena.stop(finite, Player::Left).floor_at(0);
        let finite = arena.add(finite, arena.number(Dyadic::from(-&gain))?)?;
        Ok(KoMove { to: To::Open(self.explorer.meet(Sum { loopy, finite }, None, self.lab.limits)?), gain })
    }

    fn row(&mut self, from: &Sum) -> Result<KoRow> {
        let (arena, mut row) = (self.lab.arena(), KoRow::default());
        for (player, side) in Player::BOTH.into_iter().zip(&mut row) {
            for (place, part) in from.loopy.iter().enumerate() {
                for (_, to) in &self.moves_of(part)?[player as usize] {
                    let loopy = [&from.loopy[..place], &to.loopy, &from.loopy[place + 1..]].concat();
                    side.push(self.arrow(Sum { loopy, finite: arena.add(from.finite, to.finite)? })?);
                }
            }
            for &finite in arena.options(from.finite, player)? {
                side.push(self.arrow(Sum { finite, ..from.clone() })?);
            }
        }
        Ok(row)
    }

    fn moves_of(&mut self, part: &Position) -> Result<Rc<Moves>> {
        if let Some(moves) = self.moves.get(part) {
            return Ok(moves.clone());
        }
        let lab = self.lab;
        let moves = Player::try_both(|player| {
            let moves = part.list_moves(Which::All(player), lab, |name, to| Ok((name(), sum_of(&to, lab)?)))?;
            without_dominated(moves, player, lab)
        })?;
        Ok(self.moves.entry(part.clone()).or_insert(Rc::new(moves)).clone())
    }

    fn beyond(&self, Tangle(rows): &Tangle) -> Error {
        let mut cycle = rows.iter().map(|&row| join(&self.sums[row as usize].loopy, " + "));
        let cycle = Error::from(Stop::cycle(&mut cycle)).to_string();
        Error::input(format!("this loop is no simple ko, and the thermograph depends on it: {cycle}"))
            .with_hint("only a move that could be undone at once is banned, so who gains by a longer loop is not known")
    }
}

/// Leaves out each move into a ko that is at best as good as a move that ends all kos.
fn without_dominated(moves: Vec<(String, Sum)>, player: Player, lab: &Lab) -> Result<Vec<(String, Sum)>> {
    let arena = lab.arena();
    let sure: Options = moves.iter().filter(|(_, to)| to.loopy.is_empty()).map(|(_, to)| to.finite).collect();
    let mut kept = Vec::new();
    for (name, to) in moves {
        let hopes = to
            .loopy
            .iter()
            .map(|part| Ok(part.known_worth(lab)?.map(|worth| worth.floors[player.opponent() as usize])));
        let mut is_dominated = false;
        if let Some(hopes) = hopes.collect::<Result<Option<Options>>>()?.filter(|hopes| !hopes.is_empty()) {
            let hope = arena.add(to.finite, arena.sum(hopes)?)?;
            for &other in &sure {
                is_dominated = is_dominated || arena.prefers(player, other, hope)?;
            }
        }
        kept.extend((!is_dominated).then_some((name, to)));
    }
    Ok(kept)
}
