//! `bouton draw`: a picture of what a program ends with.

use std::path::Path;

use bouton::{Error, Result, Session};

use crate::destination::Destination;

pub fn run(program: &str, out: &Path, session: &mut Session) -> Result<()> {
    let out = destination(out)?;
    let answer = session.eval(program)?.ok_or_else(|| Error::input("there is no expression here to draw"))?;
    out.save(answer.svg(session.limits())?)
}

/// Where a picture is to go.
pub fn destination(out: &Path) -> Result<Destination> {
    if out.extension().is_some_and(|extension| ["png", "pdf", "jpg"].iter().any(|e| extension.eq_ignore_ascii_case(e)))
    {
        return Err(Error::input(format!("pictures are SVG, and {} names another format", out.display())));
    }
    Destination::new(out)
}
