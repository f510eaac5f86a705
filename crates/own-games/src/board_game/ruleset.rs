//! A game of pictures on one board, for the solvers.

use std::array::from_fn;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use base::words::join;
use engine::position::Position;
use engine::rules::board::{Cells, Grid, Letters};
use engine::rules::drawing::Drawing;
use engine::rules::{Ending, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use foldhash::fast::FixedState;
use values::Player;

use super::analysis::{Analysis, Negation};
use super::compiled::{Compiled, Placement};

/// A smaller part is solved sooner than the look for a mirror pays.
const FEWEST_MIRRORED: u32 = 20;

#[derive(Clone)]
pub(super) struct Pictures<L: Grid, const N: usize>(Arc<OnBoard<L, N>>);

struct OnBoard<L: Grid, const N: usize> {
    analysis: Arc<Analysis>,
    layout: L,
    compiled: Compiled<L::Cells, N>,
    fingerprint: u64,
}

impl<L: Grid, const N: usize> Pictures<L, N> {
    pub fn new(analysis: Arc<Analysis>, kinds: Vec<char>, layout: L) -> Self {
        let fingerprint = FixedState::default().hash_one((&analysis.name, &kinds, &layout));
        Self(Arc::new(OnBoard { compiled: Compiled::new(&analysis, kinds, &layout), analysis, layout, fingerprint }))
    }

    pub fn analysis(&self) -> &Arc<Analysis> {
        &self.0.analysis
    }

    pub fn position(self, letters: &Letters) -> Position {
        let cells = || self.0.layout.rows().concat().into_iter().zip(letters.0.concat());
        let board = from_fn(|bit| {
            L::Cells::from_indexes(
                cells().filter(|&(_, letter)| self.kind(letter) >> bit & 1 == 1).map(|(index, _)| index),
            )
        });
        Position::new(self, [board])
    }

    fn kind(&self, letter: char) -> usize {
        self.0.compiled.kinds.iter().position(|&known| known == letter).unwrap_or(0)
    }

    fn letters(&self, board: &[L::Cells; N]) -> Letters {
        let letter =
            |index| self.0.compiled.kinds[(0..N).map(|bit| usize::from(board[bit].has(index)) << bit).sum::<usize>()];
        Letters(self.0.layout.rows().into_iter().map(|row| row.into_iter().map(letter).collect()).collect())
    }

    #[inline(always)]
    fn rules_of(&self, player: Player) -> &[Placement<L::Cells, N>] {
        let sides = &self.0.compiled.sides;
        &sides[(player as usize).min(sides.len() - 1)]
    }

    /// A part in the top left corner.
    fn in_corner(&self, part: &[L::Cells; N]) -> [L::Cells; N] {
        let Compiled { first_column, stride, .. } = &self.0.compiled;
        let used = L::Cells::union(part);
        let Some(first) = used.indexes().next() else { return part.clone() };
        let column = (0..).find(|&column| used.lowered(column).meets(first_column)).unwrap_or(0);
        let by = first - first.checked_rem(*stride).unwrap_or(first) + column;
        from_fn(|bit| part[bit].lowered(by))
    }
}

impl<L: Grid, const N: usize> Rules for Pictures<L, N> {
    type State = [L::Cells; N];

    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    #[inline]
    fn moves(&self, from: &Self::State, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let (cells, steps) = (self.0.compiled.by_kind(from), 1 + u64::from(Cells::union(from).len()) / 4);
        for rule in self.rules_of(player) {
            for corner in rule.matches(&cells).indexes() {
                lab.limits.spend(steps)?;
                let name = || {
                    join(rule.named.iter().map(|offset| self.0.layout.cell_name(corner + offset)), "-") + &rule.suffix
                };
                visit(Some(&name), &[rule.played(from, corner)])?;
            }
        }
        Ok(())
    }

    fn is_partizan(&self, _board: &Self::State) -> bool {
        self.0.analysis.sides.len() == 2
    }

    fn ending(&self, _board: &Self::State) -> Ending {
        if self.0.analysis.ends { Ending::Sure } else { Ending::Unknown }
    }

    #[inline]
    fn split(&self, board: &Self::State, visit: &mut impl FnMut(&Self::State) -> Flow) -> Flow {
        self.0.compiled.split(board, &mut |part| visit(&from_fn(|bit| board[bit].and(&part))))
    }

    fn normal_form<'a>(&self, board: &'a Self::State) -> Cow<'a, Self::State> {
        let OnBoard { analysis, layout, .. } = &*self.0;
        if analysis.reflects {
            Cow::Owned(layout.least_image(board, false, analysis.turns))
        } else {
            Cow::Borrowed(board)
        }
    }

    #[inline(never)]
    fn part_form<'a>(&self, part: &'a Self::State) -> Cow<'a, Self::State> {
        let OnBoard { analysis, layout, .. } = &*self.0;
        match (analysis.is_movable, analysis.reflects) {
            (true, true) => Cow::Owned(layout.least_image(part, true, analysis.turns)),
            (true, false) => Cow::Owned(self.in_corner(part)),
            (false, _) => self.normal_form(part),
        }
    }

    fn swapped(&self, part: &Self::State) -> Option<Self::State> {
        match self.0.analysis.negation? {
            Negation::Exchange(pair) => {
                let [a, b] = pair.map(|letter| self.kind(letter));
                let cells = (a > 0 && b > 0).then(|| self.0.compiled.by_kind(part))?;
                let both = cells[a].or(&cells[b]);
                let flipped = |set: &L::Cells| set.or(&both).without(&set.and(&both));
                Some(from_fn(|bit| if (a ^ b) >> bit & 1 == 1 { flipped(&part[bit]) } else { part[bit].clone() }))
            }
            // A layout turns one set at a time, each into its own corner.
            Negation::Transpose => {
                let all = Cells::union(part);
                let is_of_one_kind = self.0.analysis.is_movable && part.iter().all(|set| set.is_empty() || *set == all);
                let turned = is_of_one_kind.then(|| self.0.layout.transposed(&all))??;
                Some(from_fn(|bit| if part[bit].is_empty() { L::Cells::default() } else { turned.clone() }))
            }
        }
    }
}

impl<L: Grid, const N: usize> Presentation for Pictures<L, N> {
    fn name(&self) -> String {
        self.0.analysis.name.clone()
    }

    fn portable_name(&self, _boards: &[Self::State]) -> Option<String> {
        let (rows, columns) = self.letters(&from_fn(|_| L::Cells::default())).size();
        Some(format!("{}({rows}, {columns}, {})", self.name(), String::from_iter(&self.0.compiled.kinds)))
    }

    fn arguments(&self, board: &Self::State) -> String {
        let letters = self.letters(board);
        let (rows, columns) = letters.size();
        if letters.0.iter().flatten().all(|&letter| letter == '.') {
            format!("{rows}, {columns}")
        } else {
            letters.to_string()
        }
    }

    fn drawing(&self, board: &Self::State) -> Option<Drawing> {
        let shown = |letter| if letter == super::picture::ANY { '#' } else { letter };
        let rows = self.letters(board).0.into_iter().map(|row| row.into_iter().map(shown).collect());
        Some(self.0.layout.drawing(&Letters(rows.collect())))
    }
}

impl<L: Grid, const N: usize> Hints for Pictures<L, N> {
    #[inline]
    fn hardness(&self, part: &Self::State) -> Option<u32> {
        self.0.analysis.ends.then(|| Cells::union(part).len())
    }

    /// How many more moves Left has than Right.
    fn left_lead(&self, board: &Self::State) -> i32 {
        let cells = self.0.compiled.by_kind(board);
        let [left, right] =
            Player::BOTH.map(|player| self.rules_of(player).iter().map(|rule| rule.matches(&cells).len()).sum::<u32>());
        left as i32 - right as i32
    }

    /// Where both players always have as many moves, `left_lead` tells nothing.
    fn spares_followers(&self) -> bool {
        !self.0.analysis.is_all_small
    }

    #[inline]
    fn patterns(&self, part: &Self::State, visit: impl FnMut(u64)) {
        self.0.layout.patterns(part, visit);
    }
}

impl<L: Grid, const N: usize> Theorems for Pictures<L, N> {
    fn known_grundy(&self, part: &Self::State, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        let OnBoard { analysis, compiled, .. } = &*self.0;
        let applies = analysis.ends && analysis.reflects && analysis.is_movable && analysis.sides.len() == 1;
        let is_lost = applies && Cells::union(part).len() >= FEWEST_MIRRORED && compiled.has_mirror(part);
        Ok(is_lost.then_some((Count::ZERO, Method::MIRROR)))
    }
}

impl<L: Grid, const N: usize> Ord for Pictures<L, N> {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) {
            return Ordering::Equal;
        }
        let [own, others] =
            [self, other].map(|rules| (&rules.0.layout, &rules.0.compiled.kinds, &rules.0.analysis.name));
        own.cmp(&others)
    }
}

impl<L: Grid, const N: usize> PartialOrd for Pictures<L, N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<L: Grid, const N: usize> PartialEq for Pictures<L, N> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<L: Grid, const N: usize> Eq for Pictures<L, N> {}

impl<L: Grid, const N: usize> Hash for Pictures<L, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.fingerprint);
    }
}
