//! The signals that ask the process to stop, and its death by one once its work is saved.

use std::ffi::c_int;
use std::process;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use signal_hook::consts::SIGINT;
use signal_hook::consts::SIGTERM;

pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn catch() -> Self {
        let arrived = Arc::<AtomicUsize>::default();
        let mut caught = vec![SIGINT, SIGTERM];
        // Under `nohup` a run has to outlast its terminal.
        #[cfg(unix)]
        caught.extend(Some(signal_hook::consts::SIGHUP).filter(|&signal| !is_ignored(signal)));
        for signal in caught {
            // Without a handler, the signal still ends the process.
            let _ = signal_hook::flag::register_usize(signal, arrived.clone(), signal as usize);
        }
        Self(arrived)
    }

    /// The last signal since the last call.
    pub fn take(&self) -> Option<c_int> {
        Some(self.0.swap(0, Ordering::SeqCst) as c_int).filter(|&signal| signal != 0)
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe binding reads a signal's action without setting one")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// A shell leaves its loop only if the command died by the signal, and not if it exited with that signal's status.
pub fn die_by(signal: c_int) -> ! {
    // The first process of a container cannot be ended by a signal of its own.
    if cfg!(unix) && process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal)
}
