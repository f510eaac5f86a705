//! Games on grids and strips. A game is one file, which defines `ENTRIES`, and one line here.

mod shared;

data::games! {
    domineering,
    cram,
    chomp,
    hex,
    clobber,
    colouring,
    amazons,
    konane,
    nogo,
    toads_and_frogs,
    toppling_dominoes,
}
