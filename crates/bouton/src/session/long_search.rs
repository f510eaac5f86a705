//! What a long search leaves behind: a certificate of who wins, and the positions that it has solved.

use std::sync::Arc;

use base::error::{ErrorKind, Result};
use base::shorten::shortened;
use base::words::{grouped, join};
use data::{Datum, ListBuilder, Record};
use engine::certify;
use engine::rules::Block;
use engine::solve::journal::{self, Journal};
use verify::strategy::Certificate;

use super::{Answer, Session};

/// The bytes of a file that keeps solved positions from one run to the next.
///
/// ```
/// let mut file = bouton::Checkpoint::EMPTY.to_vec();
/// for _ in 0..2 {
///     let mut session = bouton::Session::default();
///     let checkpoint = session.checkpoint(&file)?;
///     session.eval("outcome(clobber(4, 4))")?;
///     file.truncate(checkpoint.resumed_bytes());
///     file.extend(checkpoint.take_new_bytes());
/// }
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct Checkpoint {
    journal: Arc<Journal>,
    resumed_bytes: usize,
}

impl Checkpoint {
    /// A file with no positions yet.
    pub const EMPTY: &[u8] = journal::START;

    /// How much of the file counts. What follows was cut short by a crash, and has to go before anything is added.
    pub fn resumed_bytes(&self) -> usize {
        self.resumed_bytes
    }

    /// What to add to the file for the work since the last call. Another thread may call it during a search.
    pub fn take_new_bytes(&self) -> Vec<u8> {
        self.journal.take_unsaved()
    }

    /// Whether a file that begins with these bytes is such a checkpoint, of any version.
    #[doc(hidden)]
    pub fn begins(start: &[u8]) -> bool {
        start.starts_with(journal::MAGIC)
    }
}

impl Session {
    /// From now on, searches use the positions in `saved`, and add those that they solve to the checkpoint.
    pub fn checkpoint(&mut self, saved: &[u8]) -> Result<Checkpoint> {
        let (journal, resumed_bytes) = Journal::read(saved, &self.limits)?;
        Ok(Checkpoint { journal: self.store.journal.insert(Arc::new(journal)).clone(), resumed_bytes })
    }

    /// As [`Session::solve`], but first it hands `save` the winner's strategy for [`Session::verify`]. A draw has none.
    ///
    /// ```
    /// let (mut session, mut file) = (bouton::Session::default(), None);
    /// session.solve_with_certificate("clobber(3, 4)", false, |certificate| Ok(file = certificate))?;
    /// assert!(session.verify(&file.unwrap())?.to_string().contains("outcome P"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn solve_with_certificate(
        &mut self,
        program: &str,
        misere: bool,
        save: impl FnOnce(Option<String>) -> Result<()>,
    ) -> Result<Answer> {
        let (mut game, mut text) = (self.subject(program, misere)?, program.to_string());
        // The verifier has no files and no earlier names. The position as it prints may do without them.
        if self.afresh().subject(program, misere).is_err() {
            text = game.to_string();
            self.afresh().subject(&text, misere).map_err(|error| match error.kind() {
                ErrorKind::Input => error.with_hint(
                    "a certificate holds the position as text, so its rules can use no file and no earlier name",
                ),
                _ => error,
            })?;
            game = self.subject(&text, misere)?;
        }
        let certificate = certify::certificate(&game, &text, &self.lab());
        save(self.recover(certificate)?.map(|certificate| certificate.write()))?;
        self.report(&game.into())
    }

    pub(super) fn verify_strategy(&self, certificate: &Certificate) -> Result<Answer> {
        let mut session = self.afresh();
        let game = session.subject(&certificate.position, certificate.misere)?;
        let trusted = certify::verify(certificate, &game, &session.lab())?;
        let (outcome, nodes) = (&certificate.outcome, certificate.nodes.len());
        let basis = "It rests on the moves of the game, on how it falls into parts and on its symmetries";
        let shown = [
            format!(
                "The certificate holds: {} has outcome {outcome}, by a strategy of {} nodes.",
                shortened(&game, 700),
                grouped(nodes)
            ),
            if trusted.is_empty() {
                format!("{basis}, and on no theorem.")
            } else {
                format!("{basis}. It also trusts: {}.", join(&trusted, "; "))
            },
        ];
        let trusted = ListBuilder::collect(trusted.into_iter().map(Datum::from), &self.limits)?;
        let fields = [
            ("game", game.to_string().into()),
            ("outcome", outcome.as_str().into()),
            ("nodes", nodes.into()),
            ("trusted", trusted),
        ];
        Record::shown_as(fields, shown.map(Block::Paragraph).into()).map(Answer::from)
    }
}
