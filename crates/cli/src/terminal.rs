//! What the terminal needs when the line editor has taken it over.

#[cfg(not(unix))]
pub use elsewhere::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io::{self, Write};
    use std::sync::{Mutex, MutexGuard, PoisonError};

    use rustix::process::{Signal, getpgrp, kill_current_process_group};
    use rustix::termios::{OptionalActions, Termios, tcgetattr, tcgetpgrp, tcsetattr};

    const END_BRACKETED_PASTE: &str = "\x1b[?2004l";

    /// The usual settings, while a line is being edited.
    static USUAL: Mutex<Option<Termios>> = Mutex::new(None);

    fn usual() -> MutexGuard<'static, Option<Termios>> {
        USUAL.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn while_editing<T>(edit: impl FnOnce() -> T) -> T {
        *usual() = tcgetattr(io::stdin()).ok();
        let line = edit();
        *usual() = None;
        line
    }

    /// Puts the terminal back as it was, if a signal has come in the middle of a line.
    pub fn restore() {
        if let Some(usual) = usual().take() {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, &usual);
            if rustix::termios::isatty(io::stdout()) {
                let _ = writeln!(io::stdout(), "{END_BRACKETED_PASTE}");
            }
        }
    }

    /// The editor reads Ctrl-C as a key. This signals the job as the terminal would have, so a script stops too.
    pub fn pass_on_ctrl_c() {
        if tcgetpgrp(io::stdin()) == Ok(getpgrp()) {
            let _ = kill_current_process_group(Signal::INT);
        }
    }
}

#[cfg(not(unix))]
mod elsewhere {
    pub fn while_editing<T>(edit: impl FnOnce() -> T) -> T {
        edit()
    }

    pub fn restore() {}

    pub fn pass_on_ctrl_c() {}
}
