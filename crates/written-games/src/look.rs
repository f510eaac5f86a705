//! How the positions of a written game are shown.

use base::limits::Limits;
use data::Datum;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Lab, Store};
use values::Player;

#[derive(Clone, Copy)]
pub(crate) enum Look {
    /// As the ruleset that the program makes has it.
    Own,
    /// That of `board_game`, with toads and frogs in their players' colours.
    Board,
    /// A picture made from the arguments, none of which is a heap.
    Drawn(fn(&[Datum]) -> Option<Drawing>),
}

impl Look {
    /// `board_game` writes an empty board as its rows and columns, which here mean a full board or nothing.
    pub fn arguments(self, own: String) -> String {
        let size = || own.split_once(", ").and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
        match self {
            Self::Board if let Some((rows, columns)) = size() => {
                format!("\"{}\"", vec![".".repeat(columns); rows].join("|"))
            }
            _ => own,
        }
    }

    pub fn drawing(self, arguments: &str, own: Option<Drawing>) -> Option<Drawing> {
        match self {
            Self::Own => own,
            Self::Board => {
                let owned = |&cell| match cell {
                    Cell::Letter('t') => Cell::Piece(Player::Left, 'T'),
                    Cell::Letter('f') => Cell::Piece(Player::Right, 'F'),
                    _ => cell,
                };
                Some(Drawing::Grid(own?.rows().iter().map(|row| row.iter().map(owned).collect()).collect()))
            }
            // A state is the ruleset's secret, but its arguments read back.
            Self::Drawn(draw) => {
                let (limits, store) = (Limits::default(), Store::default());
                let list = language::value_of(&format!("[{arguments}]"), &[], &Lab::new(&limits, &store, true)).ok()?;
                draw(&list.as_list()?.to_vec(&limits).ok()?)
            }
        }
    }
}
