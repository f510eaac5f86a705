//! The commands and their options.

use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::time::Duration;

use bouton::Format;
use clap::{Args, Parser, Subcommand};

/// A laboratory for combinatorial games. With no command, it opens a prompt.
#[derive(Parser)]
#[command(name = "bouton", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

const EXAMPLES: &str = "Examples:
  bouton solve 3 4 5
  bouton solve 'kayles(12) + dawson(7)'
  bouton sequence 0.16
  bouton sweep '0.??' --heaps 10000
  bouton discover 'subtraction(1, 3, 4)'
  bouton prove wythoff --heaps 2
  bouton eval '[n for n in 1..30 if outcome(dawson(n)) == P]'

Exit status: 0 done, 1 an assertion, a claim or a certificate failed, 2 bad input, 3 a budget ran out, 130 interrupted.";

// The arguments of the other commands would take a tenth of the time of a small question to set up.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Say who wins a position, by which moves and why
    Solve(crate::solve::Request),
    /// Print the value of a program's last expression
    Eval {
        /// Statements parted by `;`
        #[arg(allow_hyphen_values = true)]
        program: String,
        #[command(flatten)]
        kept: crate::solve::Kept,
    },
    /// Run a script and print the value of each bare expression
    Run {
        /// The script, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        kept: crate::solve::Kept,
    },
    /// Compute the Grundy sequence of a heap game until its period is proved
    Sequence(Sequence),
    /// Run `sequence` over a family of codes, a row each
    Sweep(crate::sweep::Request),
    /// Conjecture laws for the lost positions of a game, and test them
    Discover(crate::discover::Request),
    /// Prove a law for the lost positions, for heaps of every size
    Prove(crate::prove::Request),
    /// Compute the misère quotient of a heap game until its period is proved
    Quotient(Quotient),
    /// Find the equilibria of a game in a .nfg or CSV file
    Nash(crate::nash::Request),
    /// Check the certificate of a period, a law or a strategy
    Verify {
        /// A file written with --certificate by `sequence`, `prove` or `solve`
        file: PathBuf,
    },
    /// Play a game against the computer or a friend
    Play(crate::play::Request),
    /// Draw a position, a graph, a table, numbers, pairs or a game tree, as SVG, PDF or TikZ
    Draw(crate::draw::Request),
    /// List the catalogue of games, or describe one
    Rules {
        /// A game of the catalogue
        name: Option<String>,
    },
    /// Print a script that completes commands and options in a shell
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man {
        /// Write it, and a page for each command, into this folder
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Position {
    /// A position such as 'kayles(7) + nim(3)', an .sgf file of Go, or the first of some Nim heaps
    #[arg(allow_hyphen_values = true)]
    position: String,
    /// More Nim heaps
    #[arg(allow_negative_numbers = true)]
    heaps: Vec<String>,
    /// The player who cannot move wins
    #[arg(long)]
    pub misere: bool,
}

impl Position {
    pub fn program(&self) -> String {
        program_of([&self.position].into_iter().chain(&self.heaps))
    }
}

/// Bare numbers are Nim heaps, the name of an SGF file is its game of Go, and anything else is a program.
pub fn program_of<'a>(arguments: impl Iterator<Item = &'a String>) -> String {
    let text = arguments.map(String::as_str).collect::<Vec<_>>().join(" ");
    if text.to_lowercase().ends_with(".sgf") {
        return format!("go({text:?})");
    }
    let words: Vec<_> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &&str| {
        let digits = |end: Option<char>| end.is_some_and(|end| end.is_ascii_digit());
        let word = word.strip_prefix('-').unwrap_or(word);
        // `3+*2` and `1*+2` are game values.
        !word.contains("+*")
            && !word.contains("*+")
            && digits(word.chars().next())
            && digits(word.chars().last())
            && word.chars().all(|letter| "0123456789_./*+-".contains(letter))
    };
    if !words.is_empty() && words.iter().all(is_number) { format!("nim({})", words.join(", ")) } else { text }
}

#[derive(Args)]
pub struct Quotient {
    /// An octal code such as 0.77, or a ruleset such as nim or 'subtraction(1,3,4)'
    pub rules: String,
    /// Cover the heaps of at most N counters
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub size: Option<u64>,
}

#[derive(Args)]
pub struct Sequence {
    /// An octal code such as 0.137, or a ruleset such as grundys_game or 'subtraction(1,3,4)'
    pub rules: String,
    /// Cover heaps 0 to N - 1 and no more
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub heaps: Option<u64>,
    /// Write the values as an OEIS b-file: `n value` on each line
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Draw the values
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Write a proof of the period for `bouton verify`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    /// Save the work here as it goes, and resume from here
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Print results as JSON, one to a line
    #[arg(long, global = true, conflicts_with = "latex")]
    json: bool,
    /// Print results as LaTeX
    #[arg(long, global = true)]
    latex: bool,
    /// Print a table or a list of lists as CSV
    #[arg(long, global = true, conflicts_with_all = ["json", "latex"])]
    csv: bool,
    /// Use at most N threads [default: all cores]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub threads: Option<NonZeroU16>,
    /// Stop after this long, with status 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Stop at this much memory, with status 3 [default: half of the machine's]
    #[arg(long, global = true, value_name = "MIB", allow_negative_numbers = true)]
    pub memory_limit: Option<NonZeroU32>,
    /// Answer from the moves alone, with no closed form
    #[arg(long, global = true)]
    pub no_shortcuts: bool,
}

impl Options {
    pub fn format(&self) -> Format {
        match (self.json, self.latex) {
            (true, _) => Format::Json,
            (_, true) => Format::Latex,
            _ if self.csv => Format::Csv,
            _ => Format::Text,
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 10 or 0.5")
}
