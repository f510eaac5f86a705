//! A game that was written with labels, as in `a{{1 | a} | 0}`. Its value does not tell where its kos are.

use std::collections::BTreeSet;
use std::sync::Arc;

use base::error::Result;
use base::stack::with_stack;
use values::{Arena, LoopyGame, Player, Row, Style, To};

/// One of its positions.
#[derive(Clone)]
pub(super) struct Labelled {
    rows: Arc<[Row<LoopyGame>]>,
    values: Arc<[LoopyGame]>,
    row: u32,
}

base::compare_by_key!(Labelled, |game| (game.row, &game.rows));

impl Labelled {
    pub fn first_of(rows: Vec<Row<LoopyGame>>, arena: &Arc<Arena>) -> Result<Self> {
        Ok(Self { values: LoopyGame::of_each_row(arena, &rows, rows.len())?.into(), rows: rows.into(), row: 0 })
    }

    /// With whether its options are few enough to play out.
    pub fn value(&self) -> Result<(LoopyGame, bool)> {
        let small = self.rows.iter().flatten().flatten().try_fold(true, |small, to| match to {
            To::Known(game) => game.can_be_played_out().map(|own| small && own),
            To::Open(_) => Ok(small),
        })?;
        Ok((self.values[self.row as usize].clone(), small))
    }

    pub fn is_partizan(&self) -> bool {
        let is_partizan = |to: &To<LoopyGame>| matches!(to, To::Known(game) if !game.is_dud() && !game.is_nimber());
        self.rows.iter().any(|[left, right]| {
            BTreeSet::from_iter(left) != BTreeSet::from_iter(right) || left.iter().any(is_partizan)
        })
    }

    /// Each is a value, or another of its positions.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Result<Self, &LoopyGame>> {
        self.rows[self.row as usize][player as usize].iter().map(|to| match to {
            To::Known(game) => Err(game),
            To::Open(row) => Ok(Self { row: *row, ..self.clone() }),
        })
    }

    /// It is cut short after about so many letters.
    pub fn notation(&self, most: usize) -> String {
        let mut text = String::from("game(\"");
        self.write(self.row, &mut Vec::new(), &mut text, most);
        if text.len() > most { text + "…" } else { text + "\")" }
    }

    fn write(&self, row: u32, open: &mut Vec<u32>, out: &mut String, most: usize) {
        let known = open.iter().position(|&outer| outer == row);
        *out += &format!("a{}", known.unwrap_or(open.len()));
        if known.is_some() || out.len() > most {
            return;
        }
        open.push(row);
        for (side, before) in self.rows[row as usize].iter().zip(["{", "|"]) {
            *out += before;
            for (place, to) in side.iter().enumerate() {
                *out += if place == 0 { "" } else { ", " };
                match to {
                    To::Known(game) => *out += &base::shorten::shortened(&game.styled(Style::Plain), most),
                    To::Open(row) => with_stack(|| self.write(*row, open, out, most)),
                }
            }
        }
        open.pop();
        *out += "}";
    }
}
