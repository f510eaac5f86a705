//! Toppling Dominoes: push one of your dominoes left or right, and it takes with it all on that side.

use std::borrow::Cow;

use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Flow, Hints, Lab, Presentation, Rules, Theorems, Visit};
use values::Player;

use super::shared::strip::{self, Strip};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "toppling_dominoes(row)",
    summary: "Topple one of your dominoes (l or r; e is either's) to the left or right, with all on that side.",
    example: "toppling_dominoes(\"lrrelr\")",
    meaning: Meaning::Constant(|| {
        Datum::ruleset(TopplingDominoes, |rules, arguments, _| {
            Ok(Position::new(TopplingDominoes, [strip::read(arguments, &rules.name(), "lre")?]))
        })
    }),
}];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct TopplingDominoes;

fn topple(row: &Strip, spared: Option<u8>, visit: &mut impl Visit<TopplingDominoes>) -> Flow {
    (0..row.len()).filter(|&place| Some(row[place]) != spared).try_for_each(|place| {
        visit(Some(&|| format!("{} to the left", place + 1)), &[Strip::from_slice(&row[place + 1..])])?;
        visit(Some(&|| format!("{} to the right", place + 1)), &[Strip::from_slice(&row[..place])])
    })
}

impl Rules for TopplingDominoes {
    type State = Strip;

    const HAS_PARTIZAN: bool = true;

    fn moves(&self, row: &Strip, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        topple(row, Some(if player == Player::Left { b'r' } else { b'l' }), visit)
    }

    fn moves_of_either(&self, row: &Strip, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        topple(row, None, visit)
    }

    fn is_partizan(&self, row: &Strip) -> bool {
        row.iter().any(|&domino| domino != b'e')
    }

    fn normal_form<'a>(&self, row: &'a Strip) -> Cow<'a, Strip> {
        if row.iter().le(row.iter().rev()) {
            Cow::Borrowed(row)
        } else {
            Cow::Owned(row.iter().rev().copied().collect())
        }
    }

    fn swapped(&self, row: &Strip) -> Option<Strip> {
        Some(row.iter().map(|&letter| strip::exchanged(letter, *b"lr")).collect())
    }
}

impl Presentation for TopplingDominoes {
    fn name(&self) -> String {
        "toppling_dominoes".into()
    }

    fn arguments(&self, row: &Strip) -> String {
        strip::quoted(row)
    }

    fn drawing(&self, row: &Strip) -> Option<Drawing> {
        strip::drawing(row, |letter| match letter {
            b'l' => Cell::Stone(Player::Left),
            b'r' => Cell::Stone(Player::Right),
            _ => Cell::Counter,
        })
    }
}

impl Hints for TopplingDominoes {}

impl Theorems for TopplingDominoes {}
