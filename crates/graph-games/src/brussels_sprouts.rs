//! Brussels Sprouts: Sprouts with crosses, whose length is settled before the first move.
//!
//! A free arm points into one region, so the regions are independent, and all that matters of a boundary is how many
//! free arms it has.

use std::collections::BTreeMap;

use base::error::{Error, Result};
use base::number::Count;
use base::shorten::shortened;
use base::words::{join, plural};
use dashu_int::UBig;
use data::{Datum, Definition, Meaning, exactly};
use engine::position::Position;
use engine::rules::drawing::{Drawing, Sheet, Spot};
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use smallvec::SmallVec;
use values::Player;

use crate::sprouts::paper;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "brussels_sprouts(crosses)",
    summary: "Join two free arms of crosses without crossing a line, and put a bar across the line, which makes two \
              more. Text such as \"4*2.8|3\" is a game under way.",
    example: "brussels_sprouts(2)",
    meaning: Meaning::Constant(|| Datum::ruleset(BrusselsSprouts, BrusselsSprouts::start)),
}];

const THEOREM: Method = Method::Theorem("every play has the same length");
const CROSS: Count = Count::Small(4);
const MOST_DRAWN: usize = 200;

/// Numbers of free arms, ascending, each with how many boundaries have that number.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Region(SmallVec<[(Count, Count); 2]>);

engine::packed_by_fields!(Region: 0);

impl Region {
    fn with(&self, arms: Count) -> Self {
        let mut after = self.clone();
        match self.0.binary_search_by_key(&&arms, |(arms, _)| arms) {
            Ok(kind) => after.0[kind].1 = &self.0[kind].1 + &Count::ONE,
            Err(kind) => after.0.insert(kind, (arms, Count::ONE)),
        }
        after
    }

    fn without(&self, arms: &Count) -> Self {
        self.less(self.0.iter().map(|(other, _)| if other == arms { &Count::ONE } else { &Count::ZERO }))
    }

    /// What is left when so many of each kind of boundary are taken.
    fn less<'a>(&self, taken: impl IntoIterator<Item = &'a Count>) -> Self {
        Self::of(self.0.iter().zip(taken).map(|((arms, count), taken)| (arms.clone(), count.distance(taken))))
    }

    fn of(kinds: impl IntoIterator<Item = (Count, Count)>) -> Self {
        Self(kinds.into_iter().filter(|(_, count)| !count.is_zero()).collect())
    }

    fn has_moves(&self) -> bool {
        !matches!(self.0[..], [] | [(Count::ONE, Count::ONE)])
    }

    /// A move keeps the number of arms. It merges two boundaries or cuts off a region, until each arm has its own.
    fn length(&self) -> UBig {
        self.0.iter().map(|(arms, count)| (arms.big() + 1u8) * count.big()).sum::<UBig>() - 2u8
    }

    fn text(&self) -> String {
        let of_kind = |(arms, count): &(Count, Count)| match *count {
            Count::ONE => arms.to_string(),
            _ => format!("{arms}*{count}"),
        };
        join(self.0.iter().map(of_kind), ".")
    }

    fn read(text: &str) -> Result<Self> {
        let mut kinds = BTreeMap::<Count, Count>::new();
        for boundary in text.split('.') {
            let (arms, count) = boundary.split_once('*').unwrap_or((boundary, "1"));
            let number = |digits: &str| digits.trim().parse::<UBig>().ok().map(Count::from).filter(|n| !n.is_zero());
            let Some((arms, count)) = number(arms).zip(number(count)) else {
                return Err(Error::input(format!("{:?} is no boundary of Brussels Sprouts", shortened(&boundary, 40))).with_hint(
                    "give the free arms of each boundary, 1 or more, with . between boundaries and | between regions; \
                     \"4*2.8\" is two crosses and a boundary with 8 arms",
                ));
            };
            let total = kinds.entry(arms).or_insert(Count::ZERO);
            *total = &*total + &count;
        }
        Ok(Self::of(kinds))
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct BrusselsSprouts;

impl BrusselsSprouts {
    fn start(&self, arguments: &[Datum], _lab: &Lab) -> Result<Position> {
        let regions = match exactly(arguments, "brussels_sprouts(crosses)")? {
            [Datum::Text(text)] => text.split('|').map(Region::read).collect::<Result<_>>()?,
            [crosses] => vec![Region::of([(CROSS, crosses.count("the number of crosses")?)])],
        };
        Ok(Position::new(Self, regions.into_iter().filter(Region::has_moves)))
    }
}

/// The regions of a game on paper.
pub(crate) fn simplified(sheet: &Sheet) -> Position {
    let regions = sheet.regions.iter().map(|boundaries| {
        let arms = boundaries.iter().map(Vec::len).filter(|&arms| arms > 0);
        arms.fold(Region::default(), |region, arms| region.with(arms.into()))
    });
    Position::new(BrusselsSprouts, regions.filter(Region::has_moves))
}

fn length(regions: &[Region]) -> Count {
    regions.iter().map(Region::length).sum::<UBig>().into()
}

/// Lines from a boundary to itself. They share out its arms, and the other boundaries.
fn cuts(arms: &Count, others: &Region, lab: &Lab, visit: &mut impl Visit<BrusselsSprouts>) -> Flow {
    let mut near = Count::ONE;
    while let Some(far) = arms.minus(&near).filter(|far| *far >= near) {
        let mut taken = vec![Count::ZERO; others.0.len()];
        loop {
            lab.limits.check()?;
            let inside =
                Region::of(others.0.iter().zip(&taken).map(|((arms, _), taken)| (arms.clone(), taken.clone())));
            let outside = others.less(&taken);
            // Equal halves may change places.
            if near < far || inside <= outside {
                let name = || match inside.text() {
                    enclosed if enclosed.is_empty() => format!("cut {near} from {arms}"),
                    enclosed => format!("cut {near} from {arms} around {enclosed}"),
                };
                let sides = [inside.with(near.clone()), outside.with(far.clone())];
                visit(Some(&name), &sides.into_iter().filter(Region::has_moves).collect::<SmallVec<[_; 2]>>())?;
            }
            let Some(next) = taken.iter().zip(&others.0).position(|(taken, (_, count))| taken < count) else { break };
            taken[..next].fill(Count::ZERO);
            taken[next] = &taken[next] + &Count::ONE;
        }
        near = &near + &Count::ONE;
    }
    Ok(())
}

impl Rules for BrusselsSprouts {
    type State = Region;

    fn moves(&self, region: &Region, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        for (arms, _) in &region.0 {
            let others = region.without(arms);
            for (more, _) in others.0.iter().filter(|(more, _)| more >= arms) {
                visit(Some(&|| format!("join {arms} and {more}")), &[others.without(more).with(arms + more)])?;
            }
            cuts(arms, &others, lab, visit)?;
        }
        Ok(())
    }
}

impl Presentation for BrusselsSprouts {
    fn name(&self) -> String {
        "brussels_sprouts".into()
    }

    fn arguments(&self, region: &Region) -> String {
        match &region.0[..] {
            [(CROSS, crosses)] => crosses.to_string(),
            _ => format!("\"{}\"", region.text()),
        }
    }

    fn drawing(&self, region: &Region) -> Option<Drawing> {
        let mut boundaries = Vec::new();
        for (arms, count) in &region.0 {
            let count = count.index().filter(|&count| count <= MOST_DRAWN - boundaries.len())?;
            boundaries.extend(vec![vec![Spot { name: arms.to_string(), note: "arms".into() }]; count]);
        }
        Some(Drawing::Regions(vec![boundaries]))
    }

    fn for_play(&self, regions: &[Region]) -> Option<Position> {
        let untouched = |region: &Region| if let [(CROSS, count)] = &region.0[..] { count.index() } else { None };
        paper::blank(regions.iter().map(untouched), true)
    }
}

impl Hints for BrusselsSprouts {}

impl Theorems for BrusselsSprouts {
    fn known_grundy(&self, region: &Region, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some(((region.length() % 2u64).into(), THEOREM)))
    }

    fn known_length(&self, region: &Region, _lab: &Lab) -> Option<Count> {
        Some(region.length().into())
    }

    fn known_misere_loss(&self, regions: &[Region], _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(Some((length(regions).bit(0), THEOREM)))
    }

    fn candidate_moves(&self, region: &Region, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let of_options = Count::from((region.length() + 1u8) % 2u64);
        if *target == of_options { self.moves(region, Player::EITHER, lab, visit) } else { Ok(()) }
    }

    fn explain(&self, regions: &[Region], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let length = length(regions);
        let end = match (length.bit(0), misere) {
            (true, false) => "odd, so the mover makes the last move and wins",
            (true, true) => "odd, so the mover makes the last move and loses",
            (false, false) => "even, so it is the mover who is left without a move, and loses",
            (false, true) => "even, so it is the mover who is left without a move, and wins",
        };
        Ok(vec![Block::Paragraph(format!(
            "A move keeps the number of free arms, and either merges two boundaries or cuts a region in two. Play ends \
             when each arm has a region to itself, so a game from n crosses lasts 5n − 2 moves, however it is played. \
             This one has {} left. That is {end}.",
            plural(length, "move")
        ))])
    }
}
