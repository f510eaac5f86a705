//! `bouton nash`: the equilibria of a game in a file.

use std::path::PathBuf;

use bouton::{CsvHints, Error, ErrorKind, Format, Result, Session};
use clap::{Args, ValueEnum};

use crate::output::Output;
use crate::{draw, files};

/// The longest file, in bytes.
const MAX_FILE: usize = 128 << 20;

#[derive(Args)]
pub struct Request {
    /// A Gambit .nfg file, or CSV with a number (zero-sum) or a pair in each cell, or a row for each profile; - is standard input
    file: PathBuf,
    /// Find just one equilibrium, for a game too large to enumerate
    #[arg(long)]
    one: bool,
    /// The decimal places of irrational numbers, which need three players or more [default: 15]
    #[arg(long, value_name = "N")]
    digits: Option<usize>,
    /// Seek their minimal polynomials up to this degree [default: 8]
    #[arg(long, value_name = "N")]
    degree: Option<usize>,
    /// Draw the best responses, if a player has two strategies
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// The decimal mark, where a CSV file leaves it open
    #[arg(long, value_name = "MARK")]
    decimal: Option<Mark>,
    /// Which strategies have names, where a CSV file leaves it open
    #[arg(long, value_name = "WHICH")]
    labels: Option<Labels>,
    /// Read each row of a CSV file as a profile: every player's strategy, then every player's payoff
    #[arg(long, conflicts_with = "labels")]
    profiles: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, ValueEnum)]
enum Labels {
    Both,
    Rows,
    Columns,
    None,
}

pub fn run(request: &Request, session: &Session, output: &Output) -> Result<()> {
    if output.format() == Format::Csv {
        return Err(Error::input("the report on a game is no table for CSV").with_hint("--json gives the equilibria"));
    }
    let plot = request.plot.as_deref().map(draw::destination).transpose()?;
    let mut hints = CsvHints::default();
    hints.decimal_comma = request.decimal.map(|mark| mark == Mark::Comma);
    hints.row_labels = request.labels.map(|labels| matches!(labels, Labels::Both | Labels::Rows));
    hints.column_labels = request.labels.map(|labels| matches!(labels, Labels::Both | Labels::Columns));
    hints.profiles = request.profiles;
    let game = session.matrix_game(&files::name(&request.file), &files::read_text(&request.file, MAX_FILE)?, hints)?;
    let game = game.with_precision(request.digits, request.degree)?;
    let output = output.beside(&plot);
    if let Some(plot) = plot {
        plot.save(game.svg()?)?;
    }
    let advise = |error: Error| match error.kind() {
        ErrorKind::Input => error,
        _ => error.with_hint("--one finds a single equilibrium, in far larger games"),
    };
    output.show(&if request.one { game.one_equilibrium() } else { game.equilibria().map_err(advise) }?)
}
