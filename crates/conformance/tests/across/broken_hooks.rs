//! The test of the test: a game with one hook broken on purpose has to fail it.

use std::borrow::Cow;
use std::panic::catch_unwind;

use base::error::Result;
use base::number::Count;
use bouton_conformance::{conforms, in_lab};
use engine::position::Position;
use engine::rules::{
    Floors, Flow, Hints, Lab, Method, Name, Presentation, Rules, Theorems, Verdict, Visit, VisitInSum,
};
use values::{Options, Player, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Hook {
    Split,
    NormalForm,
    Slot,
    Swapped,
    Grundy,
    Loss,
    MisereLoss,
    Candidates,
    MisereCandidates,
    Value,
    Floor,
    Win,
    MovesToTry,
}

/// Take one or two counters. In the partizan game Right takes one or three.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Toy {
    partizan: bool,
    broken: Option<Hook>,
}

impl Toy {
    /// A wrong answer for the one heap on which this hook is broken.
    fn wrong<T>(&self, hook: Hook, heap: u8, answer: T) -> Option<T> {
        (self.broken == Some(hook) && heap == 4).then_some(answer)
    }

    fn claim<T>(&self, hook: Hook, heap: u8, answer: T) -> Result<Option<Verdict<T>>> {
        Ok(self.wrong(hook, heap, (answer, Method::Theorem("a mistake"))))
    }
}

impl Rules for Toy {
    type State = u8;

    const HAS_PARTIZAN: bool = true;

    fn moves(&self, from: &u8, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let takes = if self.partizan && player == Player::Right { [1, 3] } else { [1, 2] };
        takes.into_iter().filter_map(|take| from.checked_sub(take)).try_for_each(|to| visit(None, &[to]))
    }

    fn is_partizan(&self, _heap: &u8) -> bool {
        self.partizan
    }

    fn split(&self, &heap: &u8, visit: &mut impl FnMut(&u8) -> Flow) -> Flow {
        self.wrong(Hook::Split, heap, vec![3, 1]).unwrap_or(vec![heap]).iter().try_for_each(visit)
    }

    // The two heaps have the same Grundy number, and different trees.
    fn normal_form<'a>(&self, &heap: &'a u8) -> Cow<'a, u8> {
        Cow::Owned(self.wrong(Hook::NormalForm, heap, 1).unwrap_or(heap))
    }

    fn slot(&self, &heap: &u8) -> Option<usize> {
        Some(self.wrong(Hook::Slot, heap, 3).unwrap_or(heap).into())
    }

    fn swapped(&self, &heap: &u8) -> Option<u8> {
        self.wrong(Hook::Swapped, heap, heap)
    }
}

impl Presentation for Toy {
    fn name(&self) -> String {
        "toy".into()
    }

    fn arguments(&self, heap: &u8) -> String {
        heap.to_string()
    }
}

impl Hints for Toy {}

impl Theorems for Toy {
    fn known_grundy(&self, &heap: &u8, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        self.claim(Hook::Grundy, heap, 2u64.into())
    }

    fn known_loss(&self, &heap: &u8, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        self.claim(Hook::Loss, heap, true)
    }

    fn known_misere_loss(&self, heaps: &[u8], _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        self.claim(Hook::MisereLoss, heaps.iter().sum(), false)
    }

    fn candidate_moves(&self, &heap: &u8, _target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.wrong(Hook::Candidates, heap, Ok(())).unwrap_or_else(|| self.moves(&heap, Player::EITHER, lab, visit))
    }

    // Heap 4 is lost in misère play, so the move that is left out is the one to it.
    fn candidate_misere_moves(&self, heaps: &[u8], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        self.moves_in_sum(heaps, Player::EITHER, lab, &mut |index, name: Name, to: &[u8]| {
            self.wrong(Hook::MisereCandidates, to[0], Ok(())).unwrap_or_else(|| visit(index, name, to))
        })
    }

    fn known_value(&self, &heap: &u8, _lab: &Lab) -> Result<Option<Verdict<Value>>> {
        self.claim(Hook::Value, heap, Value::ZERO)
    }

    fn floors<'a>(&'a self, _lab: &Lab<'a>) -> Result<Option<&'a dyn Floors<u8>>> {
        Ok(Some(self))
    }

    fn known_win(&self, &heap: &u8, _mover: Player, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        self.claim(Hook::Win, heap, true)
    }

    fn moves_to_try(&self, heap: &u8, mover: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        if self.broken == Some(Hook::MovesToTry) { Ok(()) } else { self.moves(heap, mover, lab, visit) }
    }
}

impl Floors<u8> for Toy {
    fn mean(&self, &heap: &u8, player: Player, _lab: &Lab) -> Result<Option<f32>> {
        Ok(self.wrong(Hook::Floor, heap, 1.0).filter(|_| player == Player::Left))
    }

    fn add_floor(&self, _heap: &u8, _player: Player, lab: &Lab, terms: &mut Options) -> Result<()> {
        lab.arena().integer(1).map(|one| terms.push(one))
    }
}

fn passes(partizan: bool, broken: Option<Hook>) -> bool {
    let game = || Position::new(Toy { partizan, broken }, [9]);
    catch_unwind(|| in_lab(|lab| conforms(&game(), &Position::clone, lab))).is_ok()
}

#[test]
fn each_broken_hook_is_caught() {
    use Hook::*;
    assert!(passes(false, None) && passes(true, None));
    for hook in [Split, NormalForm, Slot, Grundy, Loss, MisereLoss, Candidates, MisereCandidates] {
        assert!(!passes(false, Some(hook)), "{hook:?} in an impartial game");
    }
    for hook in [Split, NormalForm, Slot, Swapped, Value, Floor, Win, MovesToTry] {
        assert!(!passes(true, Some(hook)), "{hook:?} in a partizan game");
    }
}
