//! `bouton prove`.

use std::fs;
use std::num::NonZeroU16;
use std::path::PathBuf;

use bouton::{Error, ErrorKind, Result, Session};
use clap::Args;

use crate::destination::Destination;
use crate::output::{Output, first_failure, note};

/// Where Walnut looks for the commands and for the law.
const WALNUT_FILES: [(&str, &str); 2] = [("Command Files", "proof.txt"), ("Automata Library", "law.txt")];
const WALNUT_FOLDERS: [&str; 4] = ["Command Files", "Automata Library", "Custom Bases", "Result"];

#[derive(Args)]
pub struct Request {
    /// An octal code, a ruleset, or a function from an element to a position such as 'h -> misere(nim(h))'
    rules: String,
    /// How many heaps a position has
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    heaps: NonZeroU16,
    /// A function that is true where an element is lost [default: the law is found]
    #[arg(long, value_name = "FUNCTION")]
    claim: Option<String>,
    /// A number or a list of numbers that every move lowers [default: it is found]
    #[arg(long, value_name = "FUNCTION")]
    measure: Option<String>,
    /// Write the proof for `bouton verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Draw the law's automaton
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write the proof for Walnut, which runs it in this folder as proof.txt
    #[arg(long, value_name = "FOLDER")]
    walnut: Option<PathBuf>,
}

pub fn run(request: &Request, session: &mut Session, output: &Output) -> Result<()> {
    let [certificate, plot] =
        [&request.certificate, &request.plot].map(|path| path.as_deref().map(Destination::new).transpose());
    let (certificate, plot, mut walnut) = (certificate?, plot?, Vec::new());
    if let Some(home) = &request.walnut {
        let made = WALNUT_FOLDERS.iter().try_for_each(|folder| fs::create_dir_all(home.join(folder)));
        made.map_err(|error| Error::input(format!("cannot write in {}: {error}", home.display())))?;
        for (folder, name) in WALNUT_FILES {
            walnut.push(Destination::new(&home.join(folder).join(name))?);
        }
    }
    let files = || certificate.iter().chain(&plot).chain(&walnut);
    Destination::keep_apart(files())?;

    let proof = session.prove(
        &request.rules,
        request.heaps.get().into(),
        request.claim.as_deref(),
        request.measure.as_deref(),
    )?;
    let mut steps = vec![output.beside(files()).show(proof.answer())];
    if proof.is_proved() {
        steps.extend(certificate.iter().map(|file| file.save(proof.certificate()?.unwrap_or_default())));
        steps.extend(plot.iter().map(|file| file.save(proof.answer().svg(session.limits())?)));
        steps.extend(request.walnut.iter().map(|_| {
            walnut.iter().zip(proof.walnut()?.into_iter().flatten()).try_for_each(|(file, text)| file.save(text))
        }));
    } else if files().next().is_some() {
        note("Nothing is proved, so no file was written.");
    }
    steps.extend(proof.is_refuted().then(|| Err(Error::new(ErrorKind::Refuted, "the claim is false"))));
    first_failure(steps)
}
