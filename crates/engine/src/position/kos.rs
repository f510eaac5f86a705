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
use crate::rules::Lab;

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

/// The followers of a position that have a cycle ahead.
pub struct Kos {
    rows: Vec<KoRow>,
    sums: Vec<Sum>,
    /// The whole points beside the first.
    gain: RBig,
    /// The moves of the first, if it is one part.
    first_moves: Option<Rc<Moves>>,
}

impl Kos {
    /// With the name of each player's best move, if the position is one part.
    pub fn thermograph(
        &self,
        komaster: Option<Player>,
        floor: Floor,
        lab: &Lab,
    ) -> Result<(Thermograph<RBig>, [Option<String>; 2])> {
        let found = lab.arena().ko_thermograph(&self.rows, komaster, floor)?.map_err(|tangle| self.beyond(&tangle))?;
        let name = |side: usize| Some(self.first_moves.as_ref()?[side].get(found.best[side]?)?.0.clone());
        Ok((found.graph.converted(RBig::clone, &self.gain), [0, 1].map(name)))
    }

    fn beyond(&self, Tangle(rows): &Tangle) -> Error {
        let cycle =
            rows.iter().chain(&rows[..1]).map(|&row| shortened(&join(&self.sums[row as usize].loopy, " + "), 300));
        Error::input(format!("this loop is no simple ko, and the thermograph depends on it: {}", join(cycle, " → ")))
            .with_hint("only a move that undoes the last one is banned, so it is not known who gains by another loop")
    }
}

impl Position {
    /// That of a sum is the sum of its parts' means.
    pub fn mean(&self, komaster: Option<Player>, lab: &Lab) -> Result<RBig> {
        self.require_normal_play()?;
        let Parts { finite, loopy, .. } = Parts::of(self, lab)?;
        let finite = finite.iter().map(|part| Ok(lab.arena().thermograph(part.value(lab)?.0)?.mean.to_rational()));
        let loopy = loopy.iter().map(|part| Ok(part.kos(lab)?.thermograph(komaster, Floor::Zero, lab)?.0.mean));
        finite.chain(loopy).try_fold(RBig::ZERO, |total, mean: Result<RBig>| Ok(total + mean?))
    }

    /// For a position that has no finite value.
    pub fn kos(&self, lab: &Lab) -> Result<Kos> {
        self.require_normal_play()?;
        let mut walk = Walk { lab, explorer: Explorer::default(), moves: HashMap::default() };
        let root = sum_of(self, lab)?;
        let first_moves = if let [only] = &root.loopy[..] { Some(walk.moves_of(only)?) } else { None };
        let mut kos = Kos { rows: Vec::new(), sums: Vec::new(), gain: walk.arrow(root)?.gain.into(), first_moves };
        while let Some(sum) = walk.explorer.next() {
            if walk.explorer.len() > MAX_POSITIONS {
                let (game, most) = (shortened(self, 200), grouped(MAX_POSITIONS));
                return Err(Error::input(format!("{game} has more than {most} positions with kos ahead")));
            }
            kos.rows.push(walk.row(&sum)?);
            kos.sums.push(sum);
        }
        Ok(kos)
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
        let which = if part.known_worth(lab)?.is_some() { Which::ToTry } else { Which::All };
        let moves = Player::try_both(|player| {
            let moves = part.list_moves(which(player), lab, |name, to| Ok((name(), sum_of(&to, lab)?)))?;
            without_dominated(moves, player, lab)
        })?;
        Ok(self.moves.entry(part.clone()).or_insert(Rc::new(moves)).clone())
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
