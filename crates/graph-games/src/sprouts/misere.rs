//! Misère Sprouts for the proof-number search, which knows only normal play.
//!
//! Lands do not add as nimbers here, so a state is the whole position. One more move at the very end turns the loser
//! into the winner.

use base::error::Result;
use base::number::Count;
use engine::rules::{Flow, Hints, Lab, Name, Presentation, Rules, Theorems, Verdict, Visit};
use engine::solve::outcome::proof_number;
use smallvec::SmallVec;
use values::Player;

use super::Sprouts;
use super::land::{Land, ONE, REGION_END};

/// The lands in order.
type Whole = SmallVec<[Land; 1]>;

pub(super) fn loses(lands: &[Land], lab: &Lab) -> Result<Verdict<bool>> {
    let guess = |lands: &Whole| lands.iter().map(Land::work_to_refute).fold(0, u32::saturating_add);
    proof_number::has_grundy(&WithLastMove, guess, &whole(lands), &Count::ZERO, lab)
}

/// A land with two lives is a single move, and two of those cancel even in misère play.
fn whole<'a>(lands: impl IntoIterator<Item = &'a Land>) -> Whole {
    let (mut whole, mut has_single_move) = (Whole::new(), false);
    for land in lands {
        if land.lives() == 2 { has_single_move ^= true } else { whole.push(land.clone()) }
    }
    whole.extend(has_single_move.then(|| Land([0, ONE, REGION_END][..].into())));
    whole.sort_unstable();
    whole
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct WithLastMove;

impl Rules for WithLastMove {
    type State = Whole;

    fn moves(&self, lands: &Whole, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        if lands.is_empty() {
            return visit(None, &[]);
        }
        (0..lands.len()).filter(|&at| at == 0 || lands[at - 1] != lands[at]).try_for_each(|at| {
            Sprouts.moves(&lands[at], player, lab, &mut |_: Name, to: &[Land]| {
                visit(None, &[whole(lands[..at].iter().chain(to).chain(&lands[at + 1..]))])
            })
        })
    }
}

impl Presentation for WithLastMove {
    fn name(&self) -> String {
        "misere".into()
    }

    fn arguments(&self, lands: &Whole) -> String {
        Sprouts.notation(lands)
    }
}

impl Hints for WithLastMove {}

impl Theorems for WithLastMove {}
