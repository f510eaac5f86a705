//! Games on heaps and rows of coins. A game is one file, which defines `ENTRIES`, and one line here.

#[macro_use]
mod shared;

data::games! {
    nim,
    subtraction,
    octal,
    take_and_break,
    grundys_game,
    lasker,
    race,
    moore,
    slow_moore,
    wythoff,
    euclid,
    welter,
    dynamic_nim,
    turning_turtles,
    mock_turtles,
    ruler,
    turning_sets,
    turning_corners,
    end_nim,
    poker_nim,
}
