//! What a node of a strategy claims, and the claims that each kind of step leaves to show.

use std::hash::Hash;

use base::error::Result;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// All that the verifier is told of a game.
pub trait Rules {
    type Part: Clone + Ord + Hash;

    /// The independent parts that each move leaves, in the order of the rules.
    fn options(&self, part: &Self::Part, mover: Side) -> Result<Vec<Vec<Self::Part>>>;
    /// One chosen part among those that a symmetry makes alike.
    fn normal_form(&self, part: &Self::Part) -> Self::Part;
    fn is_partizan(&self, part: &Self::Part) -> bool;
    fn is_misere(&self) -> bool;
    /// The winner by the game's own theorems, and their names.
    fn by_theorem(&self, claim: &Claim<Self::Part>, forms: &[Form]) -> Result<Option<(Side, Vec<String>)>>;
}

/// A game that the certificate gives itself, by the numbers of Left's options and of Right's among the earlier ones.
pub type Form = [Vec<u32>; 2];

/// That `winner` wins a sum when `mover` starts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Claim<P> {
    pub parts: Vec<P>,
    /// The number of each, and whether it is negated. They are in order.
    pub forms: Vec<(u32, bool)>,
    /// The size of a Nim heap.
    pub heap: u32,
    pub mover: Side,
    pub winner: Side,
}

/// Some terms of a sum, by their places, and a game that is no better for the winner than they are.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replacement {
    pub parts: Vec<usize>,
    pub forms: Vec<usize>,
    pub by: Substitute,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Substitute {
    Form(u32),
    Heap(u32),
}

impl<P: Clone + Ord + Hash> Claim<P> {
    /// The same for all claims that symmetry and the order of the terms make alike.
    pub fn identity(&self, rules: &impl Rules<Part = P>) -> Self {
        let mut parts: Vec<_> = self.parts.iter().map(|part| rules.normal_form(part)).collect();
        parts.sort_unstable();
        let is_impartial = self.forms.is_empty() && !parts.iter().any(|part| rules.is_partizan(part));
        let [mover, winner] = [self.mover, self.winner]
            .map(|side| if is_impartial && self.mover == Side::Right { side.other() } else { side });
        Self { parts, forms: self.forms.clone(), heap: self.heap, mover, winner }
    }

    /// The claim after each move: those in the parts, then in the forms, and then in the heap.
    pub fn after_moves(&self, rules: &impl Rules<Part = P>, forms: &[Form]) -> Result<Vec<Self>> {
        let (turned, mut claims) = (Self { mover: self.mover.other(), ..self.clone() }, Vec::new());
        for (at, part) in self.parts.iter().enumerate() {
            for left in rules.options(part, self.mover)? {
                let parts = [&self.parts[..at], &left, &self.parts[at + 1..]].concat();
                claims.push(Self { parts, forms: self.forms.clone(), ..turned });
            }
        }
        for (at, &(form, is_negated)) in self.forms.iter().enumerate() {
            for &option in &forms[form as usize][usize::from((self.mover == Side::Right) != is_negated)] {
                let mut claim = turned.clone();
                claim.forms.remove(at);
                claim.add_form(option, is_negated, forms);
                claims.push(claim);
            }
        }
        claims.extend((0..self.heap).map(|heap| Self { heap, ..turned.clone() }));
        Ok(claims)
    }

    /// In normal play the winner wins X + A by winning A − B as the second player, and X + B. These are those two
    /// claims, if the replacement names terms that are there.
    pub fn after_replacing(&self, replacement: &Replacement, forms: &[Form]) -> Option<[Self; 2]> {
        fn parted<T: Clone>(terms: &[T], places: &[usize]) -> Option<[Vec<T>; 2]> {
            let with = |is_named| terms.iter().enumerate().filter(move |(at, _)| places.contains(at) == is_named);
            let [named, others] =
                [true, false].map(|is_named| Vec::from_iter(with(is_named).map(|(_, term)| term.clone())));
            (named.len() == places.len()).then_some([named, others])
        }
        let ([parts, other_parts], [named, others]) =
            (parted(&self.parts, &replacement.parts)?, parted(&self.forms, &replacement.forms)?);
        let mut difference = Self { parts, forms: named, heap: 0, mover: self.winner.other(), winner: self.winner };
        let mut rest = Self { parts: other_parts, forms: others, ..*self };
        match replacement.by {
            Substitute::Heap(size) => (difference.heap, rest.heap) = (size, rest.heap ^ size),
            Substitute::Form(form) => {
                forms.get(form as usize)?;
                difference.add_form(form, true, forms);
                rest.add_form(form, false, forms);
            }
        }
        Some([difference, rest])
    }

    /// A form with no moves is left out, and so is one beside its negative.
    fn add_form(&mut self, form: u32, is_negated: bool, forms: &[Form]) {
        match self.forms.binary_search(&(form, !is_negated)) {
            Ok(twin) => drop(self.forms.remove(twin)),
            Err(_) if forms[form as usize].iter().all(Vec::is_empty) => {}
            Err(_) => {
                self.forms.insert(self.forms.partition_point(|&other| other < (form, is_negated)), (form, is_negated))
            }
        }
    }
}
