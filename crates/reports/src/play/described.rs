//! Words for a move whose name is only the notation of what it leaves.

use base::words::{in_words, join};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use itertools::Itertools;

use super::gesture::{self, Place};
use super::panel::{Panel, panels};
use super::turn::Move;

fn is_notation(name: &str) -> bool {
    gesture::without_part(name).strip_prefix("to ").is_some_and(|rest| rest.contains('('))
}

/// What the move does to the picture, if that can be said.
pub(super) fn described(from: &Position, option: &Move) -> Option<String> {
    let part = option.name.strip_suffix(gesture::without_part(&option.name)).filter(|_| is_notation(&option.name))?;
    let (before, after) = (panels(from), panels(&option.to));
    let heaps = |panels: &[Panel]| {
        let own =
            |panel: &Panel| if let Some(Drawing::Heaps(heaps)) = &panel.drawing { Some(heaps.clone()) } else { None };
        Some(panels.iter().map(own).collect::<Option<Vec<_>>>()?.concat())
    };
    if let Some((before, after)) = heaps(&before).zip(heaps(&after)) {
        return match (&before[..], &after[..]) {
            _ if before == after => None,
            ([heap], []) => Some(format!("take {heap}")),
            ([heap], [rest]) if rest < heap => Some(format!("take {}", heap.distance(rest))),
            (_, []) => None,
            _ => Some(format!("leave {}", in_words(&after))),
        };
    }
    if before.iter().all(|panel| slab(panel).is_some()) {
        let first = part.trim_matches(|letter: char| !letter.is_ascii_digit()).parse().unwrap_or(1) - 1;
        let pieces = after.get(first..(first + 1 + after.len()).checked_sub(before.len())?)?;
        let sizes = pieces.iter().map(slab).collect::<Option<Vec<_>>>()?;
        return Some(format!("{part}leave {}", if sizes.is_empty() { "nothing".into() } else { in_words(&sizes) }));
    }
    let way = gesture::of(from, option, &[]).into_iter().next()?;
    let words = match before[way.panel].drawing.as_ref()? {
        Drawing::Graph { vertices, .. } => {
            let Some(Drawing::Graph { vertices: left, .. }) = &after[way.panel].drawing else { return None };
            let gone = vertices.iter().map(|vertex| &vertex.name).filter(|&name| left.iter().all(|v| v.name != *name));
            format!("remove {}", in_words(Some(&gone.collect_vec()).filter(|gone| !gone.is_empty())?))
        }
        board => {
            let cell =
                |place: &Place| if let Place::Cell { row, column } = *place { Some((row, column)) } else { None };
            // A piece goes from where something stood.
            let cells =
                way.clicks.iter().filter_map(cell).sorted_by_key(|&(row, at)| board.rows()[row][at] == Cell::Empty);
            join(cells.map(|(row, column)| board.cell_name(row, column)).collect::<Option<Vec<_>>>()?, "-")
        }
    };
    (!words.is_empty()).then(|| format!("{part}{words}"))
}

/// The size of a grid that is full of counters, as a cake is.
fn slab(panel: &Panel) -> Option<String> {
    let Some(Drawing::Grid(rows)) = &panel.drawing else { return None };
    let columns = rows.iter().map(Vec::len).all_equal_value().ok()?;
    rows.iter().flatten().all(|&cell| cell == Cell::Counter).then(|| format!("{}×{columns}", rows.len()))
}

impl super::Match {
    /// The same for a move that is open or has been made, by its name.
    pub(super) fn described(&self, from: &Position, name: &str) -> Option<String> {
        if !is_notation(name) {
            return None;
        }
        let open = self.turn.moves.iter().map(|option| (&self.turn.position, &option.name, &option.to));
        let made = self.plies.iter().enumerate().map(|(index, ply)| (self.position(index), &ply.name, &ply.to));
        let (.., to) = open.chain(made).find(|&(start, own, _)| own == name && start == from)?;
        described(from, &Move { name: name.into(), to: to.clone() })
    }
}
