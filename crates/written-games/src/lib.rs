//! Games of the catalogue whose rules are programs in the language. Games that are set up alike share a file, which
//! defines `ENTRIES`, and one line here.

mod look;
mod read;
mod written;

data::games! {
    heaps,
    take_and_break,
    cakes,
    toads,
    clobbers,
    boards,
    arc_kayles,
}
