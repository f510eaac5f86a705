//! For embedding the library in another language, as the Python package does: values that cross over as they are,
//! functions of the host as rules and claims, and one session for all its threads. It may change in any release.
//!
//! ```
//! use bouton::Limits;
//! use bouton::host::{Kind, Object, SharedSession};
//!
//! let (session, limits) = (SharedSession::default(), Limits::default());
//! let game = session.eval("kayles(n) + nim(3)", &[("n".into(), Object::from(5))], &limits)?;
//! let grundy = bouton::host::catalogue().find(|entry| entry.name == "grundy").unwrap().object;
//! assert!(matches!(session.call(&grundy, vec![game], &limits)?.kind(), Kind::Integer(7)));
//! # Ok::<(), bouton::Error>(())
//! ```

mod catalogue;
mod dialogue;
mod function;
pub mod laboratory;
mod list;
mod object;
mod session;

pub use catalogue::{Entry, catalogue};
pub use dialogue::Dialogue;
pub use function::Function;
pub use object::{Kind, Object};
pub use session::SharedSession;
