//! A laboratory for combinatorial games: who wins, by what move, what it is worth, and what the pattern is.
//!
//! Everything goes through a [`Session`], in the language that the `bouton` command speaks. The library prints
//! nothing, opens no file and has no clock. What these pages show keeps working in later releases; the items that they
//! hide serve bouton's own front ends, and may change.
//!
//! ```
//! let mut session = bouton::Session::default();
//! let lost = session.eval("[n for n in 1..20 if outcome(dawson(n)) == P]")?.unwrap();
//! assert_eq!(lost.to_string(), "[4, 8, 14, 20]");
//! # Ok::<(), bouton::Error>(())
//! ```

#![warn(missing_docs)]

#[doc(hidden)]
pub mod catalogue;
#[doc(hidden)]
pub mod host;
mod session;

/// ```
/// use bouton::{Error, ErrorKind, Session};
///
/// let error = Session::default().eval("grundi(*)").unwrap_err();
/// assert_eq!((error.kind(), error.hint()), (ErrorKind::Input, Some("did you mean `grundy`?")));
/// assert!(error.render(false).contains("^^^^^^"));
///
/// let own = Error::input("no such file").with_hint("look again");
/// assert_eq!(own.to_string(), Error::new(ErrorKind::Input, "no such file").to_string());
/// # Ok::<(), bouton::Error>(())
/// ```
pub use base::error::Error;
pub use base::error::{ErrorKind, Result};
/// ```
/// use bouton::{ErrorKind, Limits, Session};
///
/// let limits = Limits::default().with_threads(2).with_memory(1 << 30, || 0);
/// let (mut session, timer) = (Session::new(limits.clone()), limits.clone());
/// std::thread::spawn(move || {
///     std::thread::sleep(std::time::Duration::from_millis(10));
///     timer.audit_memory();
///     timer.time_out();
/// });
/// assert_eq!(session.eval("period(officers)").unwrap_err().kind(), ErrorKind::OutOfTime);
///
/// limits.resume();
/// limits.interrupt();
/// assert_eq!(limits.check().unwrap_err().kind(), ErrorKind::Interrupted);
/// ```
pub use base::limits::Limits;
/// ```
/// let limits = bouton::Limits::default().with_progress(|now| eprintln!("{} {} of {:?}", now.done, now.unit, now.total));
/// bouton::Session::new(limits).eval("period(kayles)")?;
/// # Ok::<(), bouton::Error>(())
/// ```
pub use base::limits::Progress;
/// ```
/// assert_eq!(bouton::nim_product(2, 2), 3);
/// assert_eq!(bouton::nim_product(1 << 32, 1 << 32), 3 << 31);
/// ```
pub use base::number::nimber_word::nim_product;
#[doc(hidden)]
pub use base::{header::Header, table};
/// ```
/// let mut hints = bouton::CsvHints::default();
/// hints.decimal_comma = Some(true);
/// let session = bouton::Session::default();
/// let game = session.matrix_game("game.csv", "1,5;2,5", hints)?;
/// assert!(game.equilibria()?.to_string().contains("3/2"));
/// # Ok::<(), bouton::Error>(())
/// ```
pub use matrix::read::CsvHints;
/// ```
/// assert_eq!("dr_nim".parse::<bouton::Contestant>()?, bouton::Contestant::DrNim);
/// # Ok::<(), bouton::Error>(())
/// ```
pub use reports::play::Contestant;
/// ```
/// let mut setup = bouton::Setup::new("nim(1, 3, 5, 7)");
/// (setup.misere, setup.first, setup.seed) = (true, bouton::Contestant::Random, 7);
/// bouton::Session::default().play(setup)?.respond()?;
/// # Ok::<(), bouton::Error>(())
/// ```
pub use reports::play::Setup;
#[doc(hidden)]
pub use reports::play::record::HEADER as RECORD_HEADER;
pub use reports::view::figure::{Captions, Figure};
pub use session::{
    Answer, Checkpoint, Format, MatrixGame, Play, Proof, QuotientRun, QuotientStage, SequenceRun, Session, Sweep,
};
