//! The races of Pacioli and Bachet: add to a running total, and win by reaching the goal.

use base::error::{Error, Result};
use base::number::Count;
use dashu_int::UBig;
use data::{Datum, Definition, Meaning, counts};
use engine::position::Position;
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "race(goal, most)(total)",
    summary: "Add from 1 up to `most` to the total; whoever reaches the goal wins.",
    example: "race(30, 6)(20)",
    meaning: Meaning::Function(2..=2, |arguments, _| {
        let race = Race { goal: arguments[0].count("the goal")?, most: arguments[1].positive("the largest step")? };
        Ok(Datum::ruleset(race, Race::start))
    }),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Race {
    goal: Count,
    most: Count,
}

impl Race {
    fn start(&self, arguments: &[Datum], lab: &Lab) -> Result<Position> {
        let totals = counts(arguments, "the total", lab)?;
        match totals.iter().find(|&total| *total > self.goal) {
            Some(total) => Err(Error::input(format!("the total {total} is past the goal of {}", self.goal))),
            None if totals.is_empty() => Ok(Position::new(self.clone(), [Count::ZERO])),
            None => Ok(Position::new(self.clone(), totals)),
        }
    }

    /// A move and its answer can always come to this much together.
    fn round(&self) -> UBig {
        self.most.big() + 1u8
    }

    fn value(&self, total: &Count) -> UBig {
        self.goal.distance(total).big() % self.round()
    }
}

impl Rules for Race {
    type State = Count;

    fn moves(&self, total: &Count, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let most = self.goal.distance(total).min(self.most.clone()).listable()?;
        (1..=most).try_for_each(|step| visit(None, &[total + &step.into()]))
    }

    fn slot(&self, total: &Count) -> Option<usize> {
        self.goal.distance(total).index()
    }
}

impl Presentation for Race {
    fn name(&self) -> String {
        format!("race({}, {})", self.goal, self.most)
    }

    fn arguments(&self, total: &Count) -> String {
        total.to_string()
    }

    fn move_name(&self, total: &Count, to: &[Count]) -> String {
        format!("add {}", to[0].distance(total))
    }

    fn heaps(&self, total: &Count) -> Option<Vec<Count>> {
        Some(vec![total.clone()])
    }
}

impl Hints for Race {}

impl Theorems for Race {
    fn known_grundy(&self, total: &Count, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some((
            self.value(total).into(),
            Method::Theorem("the distance to the goal, modulo the largest step plus 1"),
        )))
    }

    fn candidate_moves(&self, total: &Count, target: &Count, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        if *target > self.most {
            return Ok(());
        }
        let next = total + &((self.value(total) + self.round() - target.big()) % self.round()).into();
        if *total < next && next <= self.goal { visit(None, &[next]) } else { Ok(()) }
    }

    fn explain(&self, totals: &[Count], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let ([total], false) = (totals, misere) else { return Ok(Vec::new()) };
        Ok(vec![Block::Paragraph(format!(
            "Any step can be answered so that the two come to {round}, so the mover loses exactly when the distance \
             to the goal is a multiple of {round}. Here it is {distance}, which leaves {over} over.",
            round = self.round(),
            distance = self.goal.distance(total),
            over = self.value(total),
        ))])
    }
}
