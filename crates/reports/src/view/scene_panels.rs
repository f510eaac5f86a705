//! The panels of a scene. Each keeps the outline that it had at the start, so that nothing jumps as pieces go.

use std::collections::HashMap;

use base::error::Result;
use base::number::Count;
use base::shorten::shortened;
use base::words::grouped;
use engine::position::Which;
use engine::rules::drawing::{self, Cell, Corner, Drawing, Edge, Sheet, Vertex};
use engine::rules::{Lab, Stop, stopped_early};
use itertools::Itertools;

use super::protocol::{self, BoardCells, BoundarySpot, Heap, HeapRow, Picture, Piece, SheetCorner, Side, Slot};
use super::{hexagons, network};
use crate::play::gesture::{self, Place, Spot};
use crate::play::heap_rows::{self, Rows, sizes_in};
use crate::play::panel::{self, MOST_COUNTERS, Panel};
use crate::play::{Match, Move, Seat};

/// So many moves back, a picture remembers where things were.
const PLIES_SHOWN: usize = 500;

pub(super) fn panels(game: &Match, lab: &Lab) -> Result<Vec<protocol::Panel>> {
    let now = panel::panels(&game.turn.position);
    let first = game.played.saturating_sub(PLIES_SHOWN);
    let earlier = (first..=game.played).map(|plies| panel::panels(game.position(plies))).collect_vec();
    let mut shown = Vec::new();
    for (index, Panel { term, drawing }) in now.iter().enumerate() {
        // The drawings of this panel, the latest last, as far back as the panels were the same.
        let same = earlier.iter().rev().map_while(|panels| (panels.len() == now.len()).then(|| &panels[index]));
        let mut past = same.map_while(|panel| panel.drawing.as_ref()).collect_vec();
        past.reverse();
        let picture = match drawing {
            Some(Drawing::Heaps(sizes)) => heaps(game, index, sizes, past.len() - 1, lab)?,
            Some(Drawing::Graph { vertices, edges, ground }) => graph(game, index, (vertices, edges), *ground, past[0]),
            Some(Drawing::Regions(all)) => regions(index, all),
            Some(Drawing::Sheet(drawn)) => sheet(index, drawn),
            None => Picture::Text,
            Some(drawing) => board(game, index, drawing, &past),
        };
        shown.push(protocol::Panel { picture, caption: shortened(&term.notation(), 200) });
    }
    Ok(shown)
}

fn heaps(game: &Match, panel: usize, heaps: &[Count], plies_back: usize, lab: &Lab) -> Result<Picture> {
    let Some(sizes) = panel::sizes(heaps) else {
        let sizes = heaps.iter().map(|heap| shortened(&grouped(heap), 60));
        return Ok(Picture::Numbers { sizes: sizes.collect() });
    };
    let (mut rows, mut before) = (Rows::of(&sizes), None::<Vec<usize>>);
    let in_runs = game.in_runs.get(panel) == Some(&true);
    let mut changed_at = HashMap::new();
    for plies in game.played - plies_back..=game.played {
        let after = sizes_in(game.position(plies), panel);
        match (&before, &after) {
            (Some(before), Some(after)) if before == after => rows.last.clear(),
            (Some(before), Some(after)) => {
                let ply = &game.plies[plies - 1];
                let changes = heap_rows::changes(before, after, &ply.name, in_runs);
                rows.follow(changes.get(ply.way).or(changes.first()), after);
                changed_at.extend(rows.last.iter().map(|&slot| (slot, plies - 1)));
            }
            (None, Some(after)) => rows = Rows::of(after),
            (_, None) => {}
        }
        before = after;
    }
    for after in game.turn.moves.iter().filter_map(|option| sizes_in(&option.to, panel)) {
        let grown = (0..sizes.len()).filter(|&heap| after.len() == sizes.len() && after[heap] > sizes[heap]);
        for heap in grown {
            let (row, first) = rows.places[heap];
            rows.lengths[row] = rows.lengths[row].max(first + after[heap]);
        }
    }
    let goal = if sizes.len() == 1 && rows.lengths.len() == 1 { goal(game, panel, lab)? } else { None };
    rows.lengths.iter_mut().for_each(|length| *length = goal.unwrap_or(0).max(*length));

    let row = |(row, &length): (usize, &usize)| {
        let own = (0..sizes.len()).filter(|&heap| rows.places[heap].0 == row).sorted_by_key(|&heap| rows.places[heap]);
        let own = own.collect_vec();
        let slot = |place: usize| {
            let heap = own.iter().copied().rfind(|&heap| rows.places[heap].1 <= place);
            let counter = heap.map(|heap| (heap, place - rows.places[heap].1));
            Slot {
                spot: counter.map(|(heap, counter)| Spot(panel, Place::Counter { heap, counter }).to_string()),
                full: counter.is_some_and(|(heap, counter)| counter < sizes[heap]),
                ply: changed_at.get(&(row, place)).copied(),
                last: rows.last.contains(&(row, place)),
            }
        };
        let heaps = own.iter().map(|&heap| Heap { number: heap + 1, size: sizes[heap], first: rows.places[heap].1 });
        HeapRow { heaps: heaps.collect(), slots: (0..length).map(slot).collect() }
    };
    Ok(Picture::Heaps { rows: rows.lengths.iter().enumerate().map(row).collect(), in_runs, is_track: goal.is_some() })
}

/// Where one heap ends up if moves only add to it, as in a race.
fn goal(game: &Match, panel: usize, lab: &Lab) -> Result<Option<usize>> {
    let (mut position, mut mover) = (game.start.clone(), game.side(Seat::First));
    let total = |sizes: Option<Vec<usize>>| sizes?.into_iter().exactly_one().ok();
    let Some(start) = total(sizes_in(&position, panel)) else { return Ok(None) };
    let mut reached = start;
    for _ in 0..=MOST_COUNTERS {
        let mut next = None;
        stopped_early(position.each_move(Which::All(mover), lab, &mut |_, to| {
            next = Some(to);
            Err(Stop::Enough)
        }))?;
        let Some(next) = next else { break };
        match total(sizes_in(&next, panel)) {
            Some(size) if size > reached => (position, mover, reached) = (next, mover.opponent(), size),
            _ => return Ok(None),
        }
    }
    Ok((reached > start).then_some(reached))
}

fn regions(panel: usize, regions: &[Vec<Vec<drawing::Spot>>]) -> Picture {
    let mut indexes = 0..;
    let mut spot = |(drawing::Spot { name, note }, index): (&drawing::Spot, usize)| BoundarySpot {
        spot: Spot(panel, Place::Vertex(index)).to_string(),
        name: name.clone(),
        note: note.clone(),
    };
    let mut boundary = |spots: &Vec<_>| spots.iter().zip(&mut indexes).map(&mut spot).collect();
    Picture::Regions { regions: regions.iter().map(|region| region.iter().map(&mut boundary).collect()).collect() }
}

fn sheet(panel: usize, sheet: &Sheet) -> Picture {
    let corner = |&corner: &Corner| SheetCorner {
        spot: Spot(panel, gesture::target(sheet, corner)).to_string(),
        name: corner.to_string(),
    };
    let line = |line: &drawing::Line| protocol::Line {
        from: line.from.to_string(),
        to: line.to.to_string(),
        around: line.around.clone(),
    };
    let region = |boundaries: &Vec<Vec<_>>| boundaries.iter().map(|walk| walk.iter().map(corner).collect()).collect();
    Picture::Sheet {
        has_crosses: sheet.has_crosses,
        spots: sheet.spots,
        lines: sheet.lines.iter().map(line).collect(),
        regions: sheet.regions.iter().map(region).collect(),
    }
}

/// `None` is a place that the position no longer has.
fn piece(cell: Option<Cell>) -> Piece {
    Piece(match cell {
        None => "gone".into(),
        Some(Cell::Empty) => "empty".into(),
        Some(Cell::Blocked) => "blocked".into(),
        Some(Cell::Counter) => "counter".into(),
        Some(Cell::Heads) => "heads".into(),
        Some(Cell::Tails) => "tails".into(),
        Some(Cell::Stone(player)) => player.to_string(),
        Some(Cell::Letter(letter)) => letter.into(),
        Some(Cell::Piece(player, letter)) => format!("{player} {letter}"),
    })
}

fn board(game: &Match, panel: usize, now: &Drawing, past: &[&Drawing]) -> Picture {
    let holds = |drawing: &Drawing, row: usize, column: usize| drawing.rows().get(row)?.get(column).copied();
    let height = past.iter().map(|drawing| drawing.rows().len()).max().unwrap_or(0);
    let length = |row| past.iter().filter_map(|drawing| drawing.rows().get(row)).map(Vec::len).max().unwrap_or(0);
    let cell = |row, column| {
        let differs = |pair: &[&Drawing]| holds(pair[0], row, column) != holds(pair[1], row, column);
        let ply = past.windows(2).rposition(differs).map(|step| game.played + 1 + step - past.len());
        let spot = Spot(panel, Place::Cell { row, column }).to_string();
        protocol::Cell { spot, holds: piece(holds(now, row, column)), ply }
    };
    let columns = (0..height).map(length).max().unwrap_or(0);
    // A grid that has shrunk to one row may be drawn as a strip, and keeps its headings.
    let headed = past.iter().find(|drawing| drawing.rows().len() == height).unwrap_or(&now);
    let board = BoardCells {
        rows: (0..height).map(|row| (0..length(row)).map(|column| cell(row, column)).collect()).collect(),
        above: (0..columns).map(|column| headed.headings(0, column).0).collect(),
        beside: (0..height).map(|row| headed.headings(row, 0).1).collect(),
        chain: if let Drawing::Hexagons(rows) = now { hexagons::chain(rows) } else { Vec::new() },
    };
    if let Drawing::Hexagons(_) = now { Picture::Hexagons(board) } else { Picture::Grid(board) }
}

fn graph(game: &Match, panel: usize, now: (&[Vertex], &[Edge]), ground: Option<usize>, first: &Drawing) -> Picture {
    let find = |vertices: &[Vertex], name: &str| vertices.iter().position(|vertex| vertex.name == name);
    // The first drawing is the outline, if this one is what is left of it.
    let (outline, ground) = match first {
        Drawing::Graph { vertices, edges, ground }
            if vertices.iter().map(|vertex| &vertex.name).all_unique()
                && now.0.iter().all(|vertex| find(vertices, &vertex.name).is_some())
                && gesture::lost_edges((vertices, edges), now).len() + now.1.len() == edges.len() =>
        {
            ((&vertices[..], &edges[..]), *ground)
        }
        _ => (now, ground),
    };
    let last_move = game.played.checked_sub(1).and_then(|ply| {
        let (from, played) = (game.position(ply), &game.plies[ply]);
        let way = gesture::of(from, &Move { name: played.name.clone(), to: played.to.clone() }, &[]).pop()?;
        let before = panel::panels(from).into_iter().nth(panel).filter(|_| way.panel == panel)?.drawing?;
        Some((before, way.clicks))
    });
    let (mut last_vertices, mut last_edges) = (Vec::new(), Vec::new());
    if let Some((Drawing::Graph { vertices, edges, .. }, clicks)) = &last_move {
        for click in clicks {
            match *click {
                Place::Vertex(vertex) => last_vertices.push(&vertices[vertex].name),
                Place::Edge(edge) => last_edges.push(gesture::edge_key(vertices, &edges[edge])),
                _ => {}
            }
        }
    }

    let places = network::places(outline.0.len(), outline.1, ground).0;
    let vertices = outline.0.iter().zip(places).map(|(vertex, (x, y))| {
        let index = find(now.0, &vertex.name);
        protocol::Vertex {
            spot: index.map(|index| Spot(panel, Place::Vertex(index)).to_string()),
            name: vertex.name.clone(),
            holds: piece(index.map(|index| now.0[index].holds)),
            last: last_vertices.contains(&&vertex.name),
            x,
            y,
        }
    });
    let (lost, mut standing) = (gesture::lost_edges(outline, now), 0..);
    let edges = outline.1.iter().enumerate().map(|(index, edge)| {
        let spot = (!lost.contains(&index)).then(|| standing.next()).flatten();
        protocol::Edge {
            spot: spot.map(|index| Spot(panel, Place::Edge(index)).to_string()),
            from: edge.from,
            to: edge.to,
            owner: edge.owner.map(Side::from),
            directed: edge.directed,
            last: spot.is_none() && last_edges.contains(&gesture::edge_key(outline.0, edge)),
        }
    });
    Picture::Graph { vertices: vertices.collect(), edges: edges.collect(), ground }
}
