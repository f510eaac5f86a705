//! The rules of a board game as shifts and masks, for one board.
//!
//! Each kind of cell has a number, and a board is a set of cells for each bit of that. Kind 0 matches nothing, and is
//! what a part has outside itself.

use std::array::from_fn;

use engine::rules::Flow;
use engine::rules::board::{Cells, Layout};
use itertools::Itertools;
use smallvec::SmallVec;

use super::analysis::Analysis;
use super::picture::{Rule, Square};

pub(super) struct Compiled<C, const N: usize> {
    /// The letter of each kind.
    pub kinds: Vec<char>,
    pub sides: Vec<Vec<Placement<C, N>>>,
    /// The ways in which a move, now or later, can join cells.
    links: Vec<Link<C>>,
    pub first_column: C,
    pub stride: usize,
}

/// A rule, by the index of its top left corner.
pub(super) struct Placement<C, const N: usize> {
    /// The corners at which it lies wholly on the board.
    corners: C,
    /// How far each cell lies from the corner, and the kind that it has to be.
    needs: SmallVec<[(usize, usize); 4]>,
    /// The bits that a move changes.
    flips: [C; N],
    /// The cells that name a move, with those that a piece leaves first, and what tells it from another on them.
    pub named: Vec<usize>,
    pub suffix: String,
}

/// The same without its kinds: each cell comes with a bit for each kind that could become the one needed.
#[derive(PartialEq)]
struct Link<C> {
    corners: C,
    cells: SmallVec<[(usize, u16); 4]>,
}

/// The cells of each kind. That of kind 0 is not used.
pub(super) type ByKind<C> = SmallVec<[C; 4]>;

impl<C: Cells, const N: usize> Compiled<C, N> {
    pub fn new<L: Layout<Cells = C>>(analysis: &Analysis, kinds: Vec<char>, layout: &L) -> Self {
        let indexes = layout.rows();
        let (rows, columns) = (indexes.len(), indexes.first().map_or(0, Vec::len));
        let kind = |letter| kinds.iter().position(|&known| known == letter).expect("each letter has a kind");
        let offset = |at: Square| indexes[at.row][at.column];
        let corners = |rule: &Rule| {
            let (height, width) = rule.size();
            C::from_indexes(indexes[..=rows - height].iter().flat_map(|row| &row[..=columns - width]).copied())
        };
        let fits = |rule: &&Rule| rule.size().0 <= rows && rule.size().1 <= columns;
        let place = |rule: &Rule| {
            let flipped =
                |bit: usize| rule.squares().filter(move |at| (kind(at.before) ^ kind(at.after)) >> bit & 1 == 1);
            let is_pass = rule.squares().all(|at| at.before == at.after);
            let named =
                rule.squares().filter(|at| is_pass || at.before != at.after).sorted_by_key(|at| at.after != '.');
            Placement {
                corners: corners(rule),
                needs: rule.squares().map(|at| (offset(at), kind(at.before))).collect(),
                flips: from_fn(|bit| C::from_indexes(flipped(bit).map(offset))),
                named: named.map(offset).collect(),
                suffix: String::new(),
            }
        };
        let side = |rules: &Vec<Rule>| {
            let (numbers, mut placed): (Vec<usize>, Vec<_>) =
                (1..).zip(rules).filter(|(_, rule)| fits(rule)).map(|(number, rule)| (number, place(rule))).unzip();
            let names = placed.iter().map(Placement::name_shape).collect_vec();
            let counts = names.iter().counts();
            for ((placement, name), number) in placed.iter_mut().zip(&names).zip(numbers) {
                placement.suffix.extend((counts[name] > 1).then(|| format!(" by rule {number}")));
            }
            placed
        };
        let mut links = Vec::new();
        for rule in analysis.sides.iter().flatten().filter(fits) {
            let sources = |at: Square| analysis.sources[&at.before].iter().map(|&letter| 1 << kind(letter)).sum();
            let link =
                Link { corners: corners(rule), cells: rule.squares().map(|at| (offset(at), sources(at))).collect() };
            links.extend((!links.contains(&link)).then_some(link));
        }
        let (first_column, stride) =
            (C::from_indexes(indexes.iter().map(|row| row[0])), indexes.get(1).map_or(0, |row| row[0]));
        Self { sides: analysis.sides.iter().map(side).collect(), links, first_column, stride, kinds }
    }

    #[inline(always)]
    pub fn by_kind(&self, board: &[C; N]) -> ByKind<C> {
        let all = C::union(board);
        let of_kind = |kind: usize| {
            (0..N).fold(all.clone(), |cells, bit| {
                if kind >> bit & 1 == 1 { cells.and(&board[bit]) } else { cells.without(&board[bit]) }
            })
        };
        if N == 2 { SmallVec::from_buf(from_fn(of_kind)) } else { (0..self.kinds.len()).map(of_kind).collect() }
    }

    /// Visits the sets of cells that can never affect one another, without those in which nobody can move.
    #[inline]
    pub fn split(&self, board: &[C; N], visit: &mut dyn FnMut(C) -> Flow) -> Flow {
        let cells = self.by_kind(board);
        let first_cells = |rule: &Placement<C, N>| rule.matches(&cells).raised(rule.needs[0].0);
        let mut in_play = self.sides.iter().flatten().fold(C::default(), |all, rule| all.or(&first_cells(rule)));
        let corners: SmallVec<[C; 8]> =
            self.links.iter().filter(|_| !in_play.is_empty()).map(|link| link.possible(&cells)).collect();
        while !in_play.is_empty() {
            let (mut part, mut before) = (in_play.first(), C::default());
            while part != before {
                before = part.clone();
                for (link, corners) in self.links.iter().zip(&corners) {
                    let near =
                        link.cells.iter().fold(C::default(), |near, &(offset, _)| near.or(&part.lowered(offset)));
                    let touched = near.and(corners);
                    part = link.cells.iter().fold(part, |part, &(offset, _)| part.or(&touched.raised(offset)));
                }
            }
            in_play = in_play.without(&part);
            visit(part)?;
        }
        Ok(())
    }

    /// Whether a half turn leaves a part as it is, and no move, now or later, can touch a cell of its own image. If the
    /// rules turn too, the image of a move is then always a reply.
    pub fn has_mirror(&self, part: &[C; N]) -> bool {
        let used = C::union(part);
        let Some((first, last)) = used.indexes().next().zip(used.indexes().last()) else { return false };
        // Cells are numbered row by row, so a cell and its image have the same sum, as have their columns.
        let column = |index: usize| index.checked_rem(self.stride).unwrap_or(index);
        let image = |index: usize| first + last - index;
        let is_kept = |set: &C, index| {
            set.has(image(index)) && column(index) + column(image(index)) == column(first) + column(last)
        };
        if !part.iter().all(|set| set.indexes().all(|index| is_kept(set, index))) {
            return false;
        }
        let kinds = self.by_kind(part);
        self.links.iter().all(|link| {
            let cells = |corner: usize| link.cells.iter().map(move |&(offset, _)| corner + offset);
            link.possible(&kinds)
                .indexes()
                .all(|corner| cells(corner).all(|cell| !cells(corner).contains(&image(cell))))
        })
    }
}

impl<C: Cells> Link<C> {
    /// The corners at which it can ever be played.
    #[inline(always)]
    fn possible(&self, cells: &[C]) -> C {
        let may_become = |mut sources: u16| {
            let mut all = C::default();
            while sources != 0 {
                all = all.or(&cells[sources.trailing_zeros() as usize]);
                sources &= sources - 1;
            }
            all
        };
        let narrowed =
            |corners: C, &(offset, sources): &(usize, u16)| corners.and(&may_become(sources).lowered(offset));
        self.cells.iter().fold(self.corners.clone(), narrowed)
    }
}

impl<C: Cells, const N: usize> Placement<C, N> {
    /// The corners at which it can be played.
    #[inline(always)]
    pub fn matches(&self, cells: &[C]) -> C {
        self.needs
            .iter()
            .fold(self.corners.clone(), |corners, &(offset, kind)| corners.and(&cells[kind].lowered(offset)))
    }

    #[inline(always)]
    pub fn played(&self, board: &[C; N], corner: usize) -> [C; N] {
        from_fn(|bit| {
            let flips = self.flips[bit].raised(corner);
            board[bit].or(&flips).without(&board[bit].and(&flips))
        })
    }

    /// Two rules can give moves of one name only if this is the same.
    fn name_shape(&self) -> Vec<isize> {
        self.named.iter().map(|&offset| offset as isize - self.named[0] as isize).collect()
    }
}
