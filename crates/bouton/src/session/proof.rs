//! Proofs of laws for heaps of every size, and their certificates.

use base::error::{Error, ErrorKind, Result};
use base::limits::Limits;
use base::shorten::shortened;
use base::words::plural;
use data::{Datum, Record};
use engine::rules::Block;
use language::prove::{Question, Unproved};
use logic::{MOST_HEAPS, Obligation, Walnut};
use reports::study::theorem::Theorem;
use verify::law::Certificate;

use super::{Answer, Session};

/// A certificate holds no automaton with more arrows.
const MOST_ARROWS: usize = 1 << 22;

/// What [`Session::prove`] came to.
///
/// ```
/// let mut session = bouton::Session::default();
/// let proof = session.prove("subtraction(1, 2, 3)", 1, None, None)?;
/// assert!(proof.answer().to_string().contains("n % 4 == 0"));
/// session.verify(&proof.certificate()?.unwrap())?;
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct Proof {
    answer: Answer,
    theorem: Theorem,
    rules: String,
    claim: Option<String>,
    measure: Option<String>,
    limits: Limits,
}

impl Proof {
    /// The theorem, the counterexample, or the reason why the question is open.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Whether there is a theorem.
    pub fn is_proved(&self) -> bool {
        matches!(self.theorem, Theorem::Proved(_))
    }

    /// Whether the claim is false.
    pub fn is_refuted(&self) -> bool {
        matches!(self.theorem, Theorem::Refuted { .. })
    }

    /// The proof for [`Session::verify`], if there is one.
    pub fn certificate(&self) -> Result<Option<String>> {
        Ok(self.on_its_own()?.map(|(certificate, ..)| certificate.write()))
    }

    /// The proof for the program Walnut, if there is one: a command file, and the automaton `law` that it uses.
    pub fn walnut(&self) -> Result<Option<[String; 2]>> {
        let Some((certificate, obligations, heaps)) = self.on_its_own()? else { return Ok(None) };
        let Walnut { commands, law } =
            Walnut::of(&obligations, certificate.numeration, heaps, &certificate.law).map_err(Error::input)?;
        Ok(Some([commands, law]))
    }

    fn on_its_own(&self) -> Result<Option<(Certificate, Vec<Obligation>, usize)>> {
        let Theorem::Proved(proof) = &self.theorem else { return Ok(None) };
        let certificate = Certificate {
            rules: self.rules.clone(),
            heaps: proof.lost.heaps(),
            claim: self.claim.clone(),
            measure: self.measure.clone().unwrap_or_else(|| proof.measure.clone()),
            formula: proof.formula_as_function(),
            numeration: proof.law.numeration(),
            law: proof.law.rows(MOST_ARROWS).ok_or_else(|| Error::input("this law is too large to be written down"))?,
        };
        let (obligations, heaps) =
            Session::new(self.limits.clone()).obligations(&certificate).map_err(|error| match error.kind() {
                ErrorKind::Input | ErrorKind::Refuted => error
                    .with_hint("a certificate holds the rules as text, so they can use no file and no earlier name"),
                _ => error,
            })?;
        Ok(Some((certificate, obligations, heaps)))
    }
}

impl Session {
    /// Proves a law for the lost positions on so many heaps of every size: the claim if there is one, and otherwise the
    /// one that it finds. `rules` is as for [`Session::discover`]; the claim and the measure are functions.
    pub fn prove(&mut self, rules: &str, heaps: usize, claim: Option<&str>, measure: Option<&str>) -> Result<Proof> {
        let game = self.ruleset(rules)?;
        let (says, falls) = (self.function(claim, "a claim")?, self.function(measure, "a measure")?);
        let theorem =
            Question { rules: &game, heaps, claim: says.as_ref(), measure: falls.as_ref() }.prove(&self.lab());
        let theorem = self.recover(theorem)?;
        let (answer, [claim, measure]) =
            (theorem.record(&self.limits)?.into(), [claim, measure].map(|text| text.map(String::from)));
        Ok(Proof { answer, theorem, rules: rules.into(), claim, measure, limits: self.limits.clone() })
    }

    fn function(&mut self, program: Option<&str>, what: &str) -> Result<Option<data::Function>> {
        program.map(|program| self.value(program)?.function(what).cloned()).transpose()
    }

    /// All that has to be shown of a certificate, and the number of heaps in its law. The session is new.
    fn obligations(&mut self, certificate: &Certificate) -> Result<(Vec<Obligation>, usize)> {
        let refuted = |reason: &str| Error::new(ErrorKind::Refuted, format!("the certificate does not hold: {reason}"));
        if !(1..=MOST_HEAPS).contains(&certificate.heaps)
            || certificate.claim.is_some() && certificate.formula.is_some()
        {
            return Err(refuted(&format!("it has to have from 1 to {MOST_HEAPS} heaps, and one claim at most")));
        }
        let formula = self.function(certificate.formula.as_deref(), "a formula")?;
        let rules = self.ruleset(&certificate.rules)?;
        let claim = self.function(certificate.claim.as_deref(), "a claim")?.or(formula);
        let measure = self.function(Some(&certificate.measure), "a measure")?;
        match (Question { rules: &rules, heaps: certificate.heaps, claim: claim.as_ref(), measure: measure.as_ref() })
            .read(&self.lab())
        {
            Ok(formulas) => Ok((formulas.obligations(), formulas.subject.game.heaps)),
            Err(Unproved::Failed(error)) => Err(error),
            Err(Unproved::Open(reason)) => Err(refuted(&reason)),
            Err(Unproved::Spent) => Err(refuted("its rules are too long to read")),
        }
    }

    pub(super) fn verify_law(&self, certificate: &Certificate) -> Result<Answer> {
        let (obligations, heaps) = self.afresh().obligations(certificate)?;
        certificate.verify(&obligations, heaps, &self.limits)?;
        let claim = certificate.claim.as_ref().or(certificate.formula.as_ref());
        let law = claim.map_or(format!("its automaton of {}", plural(certificate.law.len(), "state")), |claim| {
            shortened(claim, 700)
        });
        let (rules, heaps) = (shortened(&certificate.rules, 700), plural(certificate.heaps, "heap"));
        let verdict = format!(
            "The certificate holds: on {heaps} of any size, play in {rules} ends, and the lost positions are those of {law}."
        );
        let fields = [
            ("game", certificate.rules.as_str().into()),
            ("heaps", certificate.heaps.into()),
            ("claim", Datum::from(claim.cloned())),
        ];
        Record::shown_as(fields, vec![Block::Paragraph(verdict)]).map(Answer::from)
    }
}
