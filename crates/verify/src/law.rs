//! Certificates of a law, and their verifier.
//!
//! It is given the rules as formulas, and decides them with automata of its own. It shares no code with the learner or
//! with the prover's automata.

use base::error::{Error, ErrorKind, Result};
use base::header::Header;
use base::limits::Limits;
use base::words::join;
use logic::{Numeration, Obligation, State};
use serde::{Deserialize, Serialize};

use crate::plain_automaton::{Plain, Setting};

pub const HEADER: Header = Header { format: "bouton law certificate", version: 1, what: "a certificate" };

#[derive(Serialize, Deserialize)]
pub struct Certificate {
    /// A program that ends with a ruleset, or with a function from an element to a position.
    pub rules: String,
    pub heaps: usize,
    /// Functions, which may use the names of that program.
    pub claim: Option<String>,
    pub measure: String,
    /// The claim that the prover made itself. It uses only built-in names.
    pub formula: Option<String>,
    pub numeration: Numeration,
    /// For each state, whether it is lost, and the state that each column of digits leads to. It starts in the first.
    pub law: Vec<State>,
}

impl Certificate {
    pub fn write(&self) -> String {
        HEADER.write(self) + "\n"
    }

    /// The error is `Refuted` if an obligation fails. The law is on so many heaps.
    pub fn verify(&self, obligations: &[Obligation], heaps: usize, limits: &Limits) -> Result<()> {
        let refuted = |reason: &str| Error::new(ErrorKind::Refuted, format!("the certificate does not hold: {reason}"));
        let setting = Setting { numeration: self.numeration, limits };
        let law = Plain::of_table(&self.law, heaps, setting)?
            .ok_or_else(|| refuted("its law is no automaton on these heaps"))?;
        for Obligation { never, failure, .. } in obligations {
            if never.numerations().iter().any(|&needed| needed != self.numeration) {
                return Err(refuted("its rules need another numeration"));
            }
            if let Some(example) = Plain::of(&never.planned(), &law, setting)?.example(setting)? {
                let place = if example.is_empty() { String::new() } else { format!(", where {}", join(example, ", ")) };
                return Err(refuted(&format!("{failure}{place}")));
            }
        }
        Ok(())
    }
}
