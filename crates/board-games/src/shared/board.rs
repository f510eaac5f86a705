//! A game on a board gives its letters and its moves on sets of cells; this makes a ruleset of them, for any layout.

use std::borrow::Cow;
use std::hash::Hash;

use base::error::{Error, Result};
use base::number::Count;
use data::{Datum, Start};
use engine::position::Position;
use engine::rules::board::{Cells, Layout, Letters, MediumGrid, SmallGrid, WideGrid};
use engine::rules::drawing::Drawing;
use engine::rules::{Block, Extent, Floors, Flow, Hints, Lab, Name, Presentation, Rules, Theorems, Verdict, Visit};
use values::{Player, Value};

/// A board of `N` sets of cells.
pub(crate) type Sets<L, const N: usize> = [<L as Layout>::Cells; N];

/// How a game is written.
pub(crate) trait Pieces<const N: usize>: Copy + Default + Ord + Hash + Send + Sync + 'static {
    const NAME: &str;
    /// Each letter, and which of the sets hold a cell that has it. Where two agree, the first is printed.
    const LETTERS: &[(char, [u8; N])];
    /// The letters of a board that is given by its size, on the dark squares and the light; `None` if it cannot be.
    const START: Option<[char; 2]>;
    /// Whether a quarter turn of the board keeps the game.
    const TURNS: bool = true;
    const PARTIZAN: bool = true;
}

/// The letters of a board whose sets are the empty cells, Left's stones and Right's.
pub(crate) const STONES: &[(char, [u8; 3])] = &[('.', [1, 0, 0]), ('#', [0, 0, 0]), ('x', [0, 1, 0]), ('o', [0, 0, 1])];

pub(crate) fn stones_swapped<C: Clone>([empty, left, right]: &[C; 3]) -> [C; 3] {
    [empty, right, left].map(Clone::clone)
}

/// How it is played.
pub(crate) trait BoardGame<L: Layout, const N: usize>: Pieces<N> {
    fn moves(layout: &L, board: &Sets<L, N>, player: Player, visit: &mut impl FnMut(Name, Sets<L, N>) -> Flow) -> Flow;

    fn split(_layout: &L, board: &Sets<L, N>, visit: &mut impl FnMut(&Sets<L, N>) -> Flow) -> Flow {
        visit(board)
    }

    /// A part on fewer cells that has the same game tree.
    #[inline(always)]
    fn condensed(_layout: &L, part: &Sets<L, N>) -> Sets<L, N> {
        part.clone()
    }

    /// The board with the players' roles swapped.
    fn swapped(layout: &L, board: &Sets<L, N>) -> Option<Sets<L, N>>;

    // These are the hints and theorems that have the same names.

    const SPARES_FOLLOWERS: bool = true;

    #[inline]
    fn hardness(_layout: &L, part: &Sets<L, N>) -> u32 {
        Cells::union(part).len()
    }

    /// By default, how many more moves Left has than Right.
    #[inline]
    fn left_lead(layout: &L, board: &Sets<L, N>) -> i32 {
        let mut lead = 0;
        for player in Player::BOTH {
            let walk = Self::moves(layout, board, player, &mut |_, _| {
                lead += i32::from(player.sign());
                Ok(())
            });
            assert!(walk.is_ok(), "only its visitor stops a walk");
        }
        lead
    }

    #[inline]
    fn floors<'a>(_layout: &L, _lab: &Lab<'a>) -> Result<Option<&'a dyn Floors<Sets<L, N>>>> {
        Ok(None)
    }

    /// The value of a part, if it is a whole number for a plain reason.
    #[inline]
    fn known_integer(_layout: &L, _part: &Sets<L, N>) -> Option<Verdict<i64>> {
        None
    }

    fn known_grundy(_layout: &L, _part: &Sets<L, N>, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(None)
    }

    fn known_loss(_layout: &L, _part: &Sets<L, N>) -> Option<Verdict<bool>> {
        None
    }

    fn known_to_have_grundy(
        _layout: &L,
        _part: &Sets<L, N>,
        _star: &Count,
        _lab: &Lab,
    ) -> Result<Option<Verdict<bool>>> {
        Ok(None)
    }

    fn affordable(_layout: &L, _part: &Sets<L, N>) -> Option<Extent> {
        None
    }

    /// The reason for the outcome of a board that is played alone, in normal play.
    fn explain(_layout: &L, _board: &Sets<L, N>) -> Option<String> {
        None
    }

    /// Fails for a board on which play could not have arrived.
    fn check(_layout: &L, _board: &Sets<L, N>) -> Result<()> {
        Ok(())
    }
}

pub(crate) trait OnEveryGrid<const N: usize>:
    BoardGame<SmallGrid, N> + BoardGame<MediumGrid, N> + BoardGame<WideGrid, N>
{
}
impl<G: BoardGame<SmallGrid, N> + BoardGame<MediumGrid, N> + BoardGame<WideGrid, N>, const N: usize> OnEveryGrid<N>
    for G
{
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board<G, L, const N: usize> {
    game: G,
    layout: L,
}

/// The ruleset of a game that is called with a grid, or with its size.
pub(crate) fn grid_game<G: OnEveryGrid<N>, const N: usize>() -> Datum {
    board_game::<G, N>(|_, arguments, _| on_grid::<G, N>(arguments))
}

pub(crate) fn board_game<G: BoardGame<SmallGrid, N>, const N: usize>(start: Start<Board<G, SmallGrid, N>>) -> Datum {
    Datum::ruleset(Board::on(SmallGrid::EMPTY), start)
}

pub(crate) fn on_grid<G: OnEveryGrid<N>, const N: usize>(arguments: &[Datum]) -> Result<Position> {
    let size = if let [list] = arguments {
        list.as_list().filter(|list| list.len() == 2).map(|list| list.iter().collect())
    } else {
        None
    };
    let letters = match (&size.unwrap_or_else(|| arguments.to_vec())[..], G::START) {
        ([Datum::Text(text)], _) => read::<G, N>(text)?,
        ([rows, columns], Some(start)) => {
            chequered(rows.size("the number of rows")?, columns.size("the number of columns")?, start)?
        }
        (_, start) => {
            let size = if start.is_some() { ", or its rows and columns" } else { "" };
            return Err(Error::input(format!("{} takes a grid in quotes{size}", G::NAME))
                .with_hint(format!("see help({})", G::NAME)));
        }
    };
    let (rows, columns) = letters.size();
    match (SmallGrid::new(rows, columns), MediumGrid::new(rows, columns)) {
        (Some(grid), _) => on_layout::<G, _, N>(grid, &letters),
        (_, Some(grid)) => on_layout::<G, _, N>(grid, &letters),
        _ => on_layout::<G, _, N>(WideGrid::new(rows, columns), &letters),
    }
}

pub(crate) fn read<G: Pieces<N>, const N: usize>(text: &str) -> Result<Letters> {
    Letters::parse(text, &G::LETTERS.iter().map(|(letter, _)| letter).collect::<String>())
}

pub(crate) fn on_layout<G: BoardGame<L, N>, L: Layout, const N: usize>(
    layout: L,
    letters: &Letters,
) -> Result<Position> {
    let indexes = layout.rows().concat();
    let board = std::array::from_fn(|set| {
        let in_set = |letter: char| G::LETTERS.iter().any(|(known, sets)| *known == letter && sets[set] == 1);
        let cells = indexes.iter().zip(letters.0.iter().flatten());
        L::Cells::from_indexes(cells.filter(|(_, letter)| in_set(**letter)).map(|(index, _)| *index))
    });
    G::check(&layout, &board)?;
    Ok(Position::new(Board::<G, L, N>::on(layout), [board]))
}

fn chequered(rows: usize, columns: usize, start: [char; 2]) -> Result<Letters> {
    Letters::filled(rows, columns, |row, column| start[(row + column) % 2])
}

impl<G: BoardGame<L, N>, L: Layout, const N: usize> Board<G, L, N> {
    pub fn on(layout: L) -> Self {
        Self { game: G::default(), layout }
    }

    fn letters(&self, board: &Sets<L, N>) -> Letters {
        let letter = |index: usize| {
            let sets = board.each_ref().map(|cells| u8::from(cells.has(index)));
            G::LETTERS.iter().find(|(_, known)| *known == sets).expect("play leaves every cell with a letter").0
        };
        Letters(self.layout.rows().into_iter().map(|row| row.into_iter().map(letter).collect()).collect())
    }
}

impl<G: BoardGame<L, N>, L: Layout, const N: usize> Rules for Board<G, L, N> {
    type State = Sets<L, N>;

    const HAS_IMPARTIAL: bool = !G::PARTIZAN;
    const HAS_PARTIZAN: bool = G::PARTIZAN;

    #[inline]
    fn moves(&self, from: &Self::State, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let steps = 1 + u64::from(Cells::union(from).len()) / 4;
        G::moves(&self.layout, from, player, &mut |name: Name, to| {
            lab.limits.spend(steps)?;
            visit(name, &[to])
        })
    }

    #[inline(always)]
    fn split(&self, board: &Self::State, visit: &mut impl FnMut(&Self::State) -> Flow) -> Flow {
        G::split(&self.layout, board, visit)
    }

    fn normal_form<'a>(&self, board: &'a Self::State) -> Cow<'a, Self::State> {
        Cow::Owned(self.layout.least_image(board, false, G::TURNS))
    }

    #[inline(always)]
    fn part_form<'a>(&self, part: &'a Self::State) -> Cow<'a, Self::State> {
        Cow::Owned(self.layout.least_image(&G::condensed(&self.layout, part), true, G::TURNS))
    }

    #[inline]
    fn swapped(&self, part: &Self::State) -> Option<Self::State> {
        G::swapped(&self.layout, part)
    }
}

impl<G: BoardGame<L, N>, L: Layout, const N: usize> Presentation for Board<G, L, N> {
    fn name(&self) -> String {
        G::NAME.into()
    }

    // The same bits are other cells on another board.
    fn portable_name(&self, _boards: &[Self::State]) -> Option<String> {
        let blank = self.layout.rows().iter().map(|row| vec!['.'; row.len()]).collect();
        Some(format!("{}({})", G::NAME, self.layout.arguments(&Letters(blank))))
    }

    fn arguments(&self, board: &Self::State) -> String {
        let letters = self.letters(board);
        let (rows, columns) = letters.size();
        let is_start = |start| chequered(rows, columns, start).is_ok_and(|start| start == letters);
        if L::IS_GRID && G::START.is_some_and(is_start) {
            format!("{rows}, {columns}")
        } else {
            self.layout.arguments(&letters)
        }
    }

    fn drawing(&self, board: &Self::State) -> Option<Drawing> {
        Some(self.layout.drawing(&self.letters(board)))
    }
}

impl<G: BoardGame<L, N>, L: Layout, const N: usize> Hints for Board<G, L, N> {
    #[inline]
    fn hardness(&self, part: &Self::State) -> Option<u32> {
        Some(G::hardness(&self.layout, part))
    }

    #[inline(never)]
    fn left_lead(&self, board: &Self::State) -> i32 {
        // On a huge board no order of moves would help, and counting the moves of every option would outlast the budget.
        if G::PARTIZAN && Cells::union(board).len() <= 256 { G::left_lead(&self.layout, board) } else { 0 }
    }

    #[inline]
    fn spares_followers(&self) -> bool {
        G::SPARES_FOLLOWERS
    }

    #[inline]
    fn patterns(&self, part: &Self::State, visit: impl FnMut(u64)) {
        self.layout.patterns(part, visit);
    }
}

impl<G: BoardGame<L, N>, L: Layout, const N: usize> Theorems for Board<G, L, N> {
    #[inline]
    fn floors<'a>(&'a self, lab: &Lab<'a>) -> Result<Option<&'a dyn Floors<Self::State>>> {
        G::floors(&self.layout, lab)
    }

    #[inline]
    fn known_value(&self, part: &Self::State, lab: &Lab) -> Result<Option<Verdict<Value>>> {
        G::known_integer(&self.layout, part)
            .map(|(value, method)| Ok((lab.arena().integer(value)?, method)))
            .transpose()
    }

    fn known_grundy(&self, part: &Self::State, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        G::known_grundy(&self.layout, part, lab)
    }

    fn known_to_have_grundy(&self, part: &Self::State, star: &Count, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        G::known_to_have_grundy(&self.layout, part, star, lab)
    }

    fn known_loss(&self, part: &Self::State, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(G::known_loss(&self.layout, part))
    }

    fn affordable(&self, part: &Self::State, _lab: &Lab) -> Result<Option<Extent>> {
        Ok(G::affordable(&self.layout, part))
    }

    fn explain(&self, boards: &[Self::State], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let ([board], false) = (boards, misere) else { return Ok(Vec::new()) };
        Ok(G::explain(&self.layout, board).map(Block::Paragraph).into_iter().collect())
    }
}

/// The mover's stones and the opponent's, from Left's and Right's; and the other way round.
#[inline(always)]
pub(crate) fn for_mover<T>(player: Player, left: T, right: T) -> (T, T) {
    if player == Player::Left { (left, right) } else { (right, left) }
}

/// The name of the one cell in a set.
pub(crate) fn name_of<L: Layout>(layout: &L, cell: &L::Cells) -> String {
    cell.indexes().map(|index| layout.cell_name(index)).collect()
}
