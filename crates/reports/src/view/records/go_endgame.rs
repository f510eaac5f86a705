//! A Go endgame in a Go player's words.

use base::error::Result;
use base::words::{join, plural};
use dashu_base::Abs;
use dashu_ratio::RBig;
use data::{Datum, ListBuilder, Record};
use engine::position::Position;
use engine::rules::{Block, Lab, Table};
use values::Player;

use super::{list, numbers};
use crate::study::go_endgame::{Endgame, Finish, Kind, Region};

const COLOURS: [&str; 2] = ["Black", "White"];

impl Kind {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Settled => "settled",
            Self::Neutral => "neutral",
            Self::Gote => "gote",
            Self::Sente(Player::Left) => "Black's sente",
            Self::Sente(Player::Right) => "White's sente",
            Self::Ko => "ko",
        }
    }
}

/// As Go players write it: `-2 1/8`.
pub(crate) fn points(number: &RBig) -> String {
    let (sign, size) = (if *number < RBig::ZERO { "-" } else { "" }, number.clone().abs());
    match (size.trunc(), size.fract()) {
        (whole, part) if part.is_zero() => format!("{sign}{whole}"),
        (whole, part) if whole.is_zero() => format!("{sign}{part}"),
        (whole, part) => format!("{sign}{whole} {part}"),
    }
}

fn lead(margin: &RBig, verb: &str) -> String {
    format!("{} {verb} by {}", COLOURS[usize::from(*margin < RBig::ZERO)], points(&margin.clone().abs()))
}

impl Finish {
    pub(crate) fn result(&self) -> String {
        let result = |margin: &RBig| if margin.is_zero() { "it is a tie".into() } else { lead(margin, "wins") };
        match &self.margin {
            [least, most] if least == most => result(least),
            [least, most] if *least > RBig::ZERO => format!("{} to {}, as the kos go", result(least), points(most)),
            [least, most] if *most < RBig::ZERO => format!("{} to {}, as the kos go", result(most), points(&-least)),
            [least, most] => format!("{} or {}, or between, as the kos go", result(most), result(least)),
        }
    }
}

impl Endgame {
    /// A region is called by Black's move in it, or else by its first point.
    pub(crate) fn name(&self, region: &Region) -> String {
        self.board.name(region.moves.into_iter().flatten().next().unwrap_or(region.points[0]))
    }

    pub(super) fn record(&self, game: &Position, lab: &Lab) -> Result<Datum> {
        let regions = self.regions.iter().map(|region| self.region_record(region, lab));
        let [black, white] = self.finishes.each_ref().map(|finish| {
            let [least, most] = &finish.margin;
            Record::of([
                ("margin", (least == most).then(|| Datum::number(least.clone())).transpose()?.into()),
                ("range", numbers(finish.margin.clone(), lab.limits)?),
                ("move", finish.line.first().map(|&point| self.board.name(point)).into()),
                ("line", list(finish.line.iter().map(|&point| self.board.name(point)), lab.limits)?),
                ("last_point", finish.last_point.map(|player| Datum::Player(Some(player))).into()),
            ])
        });
        let fields = [
            ("position", game.clone().into()),
            ("outcome", self.outcome()?.map(Datum::Outcome).into()),
            ("value", self.value.clone().map(Datum::game_value).into()),
            ("count", Datum::number(self.count())?),
            ("komi", Datum::number(self.komi.clone())?),
            ("prisoners", Datum::Int(self.board.prisoners)),
            ("black_first", black?),
            ("white_first", white?),
            ("regions", ListBuilder::try_collect(regions, lab.limits)?),
        ];
        Record::shown_as(fields, self.blocks())
    }

    fn region_record(&self, region: &Region, lab: &Lab) -> Result<Datum> {
        let [value, chilled] =
            [0, 1].map(|which| region.values.as_ref().map(|values| Datum::game_value(values[which].clone())));
        let [black, white] = region.moves.map(|point| point.map(|point| self.board.name(point)));
        Record::of([
            ("points", list(region.points.iter().map(|&point| self.board.name(point)), lab.limits)?),
            ("position", Position::new(go::Go, [self.board.cut_out(&region.points)]).into()),
            ("kind", region.kind.words().into()),
            ("count", Datum::number(region.count.clone())?),
            ("gain", Datum::number(region.gain.clone())?),
            ("black", black.into()),
            ("white", white.into()),
            ("value", value.into()),
            ("chilled", chilled.into()),
            ("by_komaster", region.by_komaster.clone().map(|counts| numbers(counts, lab.limits)).transpose()?.into()),
        ])
    }

    fn blocks(&self) -> Vec<Block> {
        let (board, count) = (&self.board, self.count());
        let standing = if count.is_zero() { "The count is even".into() } else { lead(&count, "leads the count") };
        let komi = (!self.komi.is_zero()).then(|| format!("a komi of {}", points(&self.komi)));
        let held = plural(board.prisoners.unsigned_abs(), "more prisoner");
        let held = (board.prisoners != 0).then(|| format!("{held} for {}", COLOURS[usize::from(board.prisoners < 0)]));
        let with = Some(join(komi.into_iter().chain(held), " and ")).filter(|with| !with.is_empty());
        let with = with.map_or(String::new(), |with| format!(", with {with}"));
        let mut blocks =
            vec![Block::Paragraph(format!("Go on {}×{}. {standing}{with}.", board.width(), board.height()))];
        for (finish, colour) in self.finishes.iter().zip(COLOURS) {
            let mut lines = Vec::new();
            match (finish.line.first(), finish.margin[0] != finish.margin[1]) {
                (None, _) => lines.push("no move gains anything".into()),
                (Some(&point), false) => lines.push(format!("best move: {}", board.name(point))),
                (Some(&point), true) => lines.push(format!("likely best move: {}", board.name(point))),
            }
            lines.extend(finish.last_point.map(|player| format!("{} gets the last point", COLOURS[player as usize])));
            let line = join(finish.line.iter().map(|&point| board.name(point)), " ");
            lines.extend((finish.line.len() > 1).then(|| format!("perfect play: {line}")));
            blocks.push(Block::List(format!("If {colour} starts: {}.", finish.result()), lines));
        }
        blocks.extend((!self.regions.is_empty()).then(|| Block::Table(self.table())));
        for region in &self.regions {
            blocks.extend(region.by_komaster.as_ref().map(|counts| {
                let (name, [black, white]) = (self.name(region), counts.each_ref().map(points));
                Block::Paragraph(format!(
                    "The ko at {name} counts {black} if Black has the threats to win it, and {white} if White has."
                ))
            }));
        }
        let key = "Counts are for Black. A move gains so much on the count; a gote swings the score by twice that.";
        blocks.push(Block::Paragraph(key.into()));
        blocks
    }

    fn table(&self) -> Table {
        let row = |region: &Region| {
            let [black, white] = region.moves.map(|point| point.map_or(String::new(), |point| self.board.name(point)));
            let chilled = region.values.as_ref().map_or(String::new(), |[_, chilled]| chilled.shortened(24));
            let (size, gain) = (region.points.len().to_string(), points(&region.gain));
            [self.name(region), size, points(&region.count), gain, region.kind.words().into(), black, white, chilled]
        };
        Table::new(
            ["region", "points", "count", "a move gains", "kind", "Black", "White", "chilled"],
            self.regions.iter().map(row),
        )
    }
}
