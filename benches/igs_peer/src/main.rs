//! `igs-peer MODEL WIDTH HEIGHT METHOD ORDER TABLE BITS` prints the Grundy number of an empty board.
//!
//! | | |
//! |---|---|
//! | MODEL | `cram`, `chomp`, or `skyline`, which is igs's other model of Chomp |
//! | METHOD | `def`, `lvb`, `br` or `aspset` |
//! | ORDER | of the moves: `none`; `smaller` or `less-moves` for Cram; `fewer-bars` for `chomp` |
//! | TABLE | `succinct`, `map`, or `mixed-map`, which is the same map with a quicker hash |
//! | BITS | the table starts with room for 2^BITS positions |

mod mixed_map;

use std::collections::HashMap;

use igs::games::chomp::FewerBarsFirst;
use igs::games::cram::{LessMovesFirst, SmallerComponentsFirst};
use igs::games::{Chomp, ChompSkyline, Cram};
use igs::solver::Solver;
use igs::transposition_table::{TTSuccinct64, bit_mixer::stafford13, cluster_policy::Fifo};
use mixed_map::MixedMap;

struct Setting<'a> {
    method: &'a str,
    order: &'a str,
    table: &'a str,
    bits: u8,
}

/// The same calls serve games that fall apart and games that do not, through different traits.
macro_rules! solve {
    ($game:expr, $sorter:expr, $table:expr, $setting:expr) => {{
        let mut solver = Solver::new(&$game, $table, (), $sorter, ());
        match $setting.method {
            "def" => solver.nimber_of_initial_def(),
            "lvb" => solver.nimber_of_initial_lvb(),
            "br" => solver.nimber_of_initial_br(),
            "aspset" => solver.nimber_of_initial_br_aspset(),
            method => panic!("no method is called {method}"),
        }
    }};
}

/// Each table is a type of its own. The succinct one keeps a nimber in so many bits.
macro_rules! with_table {
    ($game:expr, $sorter:expr, $nimber_bits:expr, $setting:expr) => {{
        let room = 1 << $setting.bits;
        match $setting.table {
            "succinct" => {
                let table = TTSuccinct64::new($setting.bits, 2, $nimber_bits, stafford13, Fifo);
                solve!($game, $sorter, table, $setting)
            }
            "map" => solve!($game, $sorter, HashMap::<u64, u8>::with_capacity(room), $setting),
            "mixed-map" => solve!($game, $sorter, MixedMap::with_capacity(room), $setting),
            table => panic!("no table is called {table}"),
        }
    }};
}

fn cram(game: Cram, setting: &Setting) -> u8 {
    use igs::solver::br::BRDecomposableGameSolver;
    use igs::solver::def::DefDecomposableGameSolver;
    use igs::solver::lvb::LVBDecomposableGameSolver;
    match setting.order {
        "none" => with_table!(game, (), 4, setting),
        "smaller" => with_table!(game, SmallerComponentsFirst, 4, setting),
        "less-moves" => with_table!(game, LessMovesFirst, 4, setting),
        order => panic!("Cram has no order called {order}"),
    }
}

fn chomp(model: &str, width: u8, height: u8, setting: &Setting) -> u8 {
    use igs::solver::br::BRSimpleGameSolver;
    use igs::solver::def::DefSimpleGameSolver;
    use igs::solver::lvb::LVBSimpleGameSolver;
    let (bars, skyline) = (Chomp::new(width, height), ChompSkyline::new(width, height));
    match (model, setting.order) {
        ("chomp", "none") => with_table!(bars, (), 7, setting),
        ("chomp", "fewer-bars") => with_table!(bars, FewerBarsFirst, 7, setting),
        ("skyline", "none") => with_table!(skyline, (), 7, setting),
        (model, order) => panic!("there is no model {model} with an order called {order}"),
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, width, height, method, order, table, bits] = &arguments[..] else {
        panic!("seven arguments are needed")
    };
    let [width, height, bits] = [width, height, bits].map(|number| number.parse().expect("a small number"));
    let setting = Setting { method, order, table, bits };
    let nimber = match model.as_str() {
        "cram" => cram(Cram::new(width, height), &setting),
        model => chomp(model, width, height, &setting),
    };
    println!("{nimber}");
}
