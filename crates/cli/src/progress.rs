//! The progress bar of a long computation, on a terminal only.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use bouton::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

/// Shorter work is not worth a flicker.
const QUIET: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(60);

#[derive(Default)]
pub struct Display {
    pub latest: Option<Progress>,
    /// The total to show in place of the solver's, which knows only its present slice of the work.
    pub whole: Option<Option<u64>>,
    bar: Option<ProgressBar>,
    drawn: Option<Instant>,
}

impl Display {
    pub fn draw(&mut self, elapsed: Duration) {
        let Some(progress) = self.latest.filter(|_| elapsed > QUIET) else { return };
        if self.drawn.is_some_and(|drawn| drawn.elapsed() < FRAME) {
            return;
        }
        self.drawn = Some(Instant::now());
        let total = self.whole.unwrap_or(progress.total);
        let moved_on = |bar: &ProgressBar| {
            bar.length() != total || bar.message() != progress.unit || bar.position() > progress.done
        };
        if let Some(old) = self.bar.take_if(|bar| moved_on(bar)) {
            old.finish_and_clear();
        }
        let bar = self.bar.get_or_insert_with(|| bar(progress, total, elapsed));
        bar.set_prefix(
            progress.share.map_or(String::new(), |share| format!("about {}% proved, ", (share * 99.9) as u8)),
        );
        bar.set_position(progress.done);
        self.return_cursor();
    }

    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        let Some(bar) = &self.bar else { return print() };
        let printed = bar.suspend(print);
        self.return_cursor();
        printed
    }

    /// The bar fills its line. An echoed `^C` after it would move the cursor down, and the bar would not be cleared.
    fn return_cursor(&self) {
        if self.bar.as_ref().is_some_and(|bar| !bar.is_hidden()) {
            let _ = io::stderr().write_all(b"\r");
        }
    }

    pub fn clear(&mut self) {
        self.latest = None;
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

fn bar(progress: Progress, total: Option<u64>, elapsed: Duration) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{wide_bar} {human_pos} of {human_len} {msg}, {rate} a second, {eta} left")
        }
        None => {
            (ProgressBar::no_length(), "{spinner} {prefix}{human_pos} {msg}, {rate} a second, {elapsed}; Ctrl-C stops")
        }
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        write!(out, "{}", HumanCount(state.per_sec() as u64)).unwrap_or_default()
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed").with_key("rate", rate);
    let bar = bar.with_style(style).with_message(progress.unit).with_position(progress.done).with_elapsed(elapsed);
    // Work done before the bar appeared, or in an earlier run, is no part of the rate.
    bar.tick();
    bar.reset_eta();
    bar
}
