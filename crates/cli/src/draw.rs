//! `bouton draw`: a picture of what a program ends with.

use std::path::{Path, PathBuf};

use bouton::{Captions, Error, Result, Session};
use clap::Args;

use crate::destination::Destination;
use crate::pdf::pdf;

#[derive(Args)]
pub struct Request {
    /// Such as 'nim(3, 4, 5)', 'table(nim, 0..15, 0..15)' or 'game_graph(kayles(4))'
    #[arg(allow_hyphen_values = true)]
    program: String,
    /// Where to write the picture: FILE.svg, FILE.pdf, or FILE.tex for TikZ
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The heading; '' for none
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The name of the axis that runs across
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    x_label: Option<String>,
    /// The name of the axis that runs up
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    y_label: Option<String>,
    /// The name of an entry of the legend; give it once for each, in order
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    legend: Vec<String>,
    /// Leave out the legend
    #[arg(long, conflicts_with = "legend")]
    no_legend: bool,
    /// Leave out the title, the axis names and the legend, except those that are given
    #[arg(long)]
    bare: bool,
}

/// The kinds of file that a picture can be.
#[derive(Clone, Copy, PartialEq)]
pub enum PictureFormat {
    Svg,
    Tikz,
    Pdf,
}

impl PictureFormat {
    /// By the ending of a file's name. One that names no format, as a device has, stands for SVG.
    pub fn of(file: &Path) -> Result<Self> {
        match &*file.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "tex" | "tikz" => Ok(Self::Tikz),
            "pdf" => Ok(Self::Pdf),
            "png" | "jpg" | "jpeg" | "gif" | "eps" => {
                Err(Error::input(format!("pictures are SVG, PDF or TikZ, and {} names another format", file.display()))
                    .with_hint("end the name in .svg, .pdf or .tex"))
            }
            _ => Ok(Self::Svg),
        }
    }
}

impl Request {
    fn captions(&self) -> Captions {
        let mut captions = Captions::default();
        (captions.title, captions.bare) = (self.title.clone(), self.bare);
        (captions.x_label, captions.y_label) = (self.x_label.clone(), self.y_label.clone());
        captions.legend = (self.no_legend || !self.legend.is_empty()).then(|| self.legend.clone());
        captions
    }
}

pub fn run(request: &Request, session: &mut Session) -> Result<()> {
    let (format, out) = (PictureFormat::of(&request.out)?, Destination::new(&request.out)?);
    let answer = session.eval(&request.program)?.ok_or_else(|| Error::input("there is no expression here to draw"))?;
    let figure = answer.figure(session.limits())?.with(&request.captions())?;
    match format {
        PictureFormat::Svg => out.save(figure.svg()),
        PictureFormat::Tikz => out.save(figure.tikz()?),
        PictureFormat::Pdf => out.save(pdf(&figure.svg())?),
    }
}

/// Where the SVG of another command's `--plot` is to go.
pub fn destination(out: &Path) -> Result<Destination> {
    if PictureFormat::of(out).ok() != Some(PictureFormat::Svg) {
        return Err(Error::input(format!("these pictures are SVG, and {} names another format", out.display()))
            .with_hint("`bouton draw` also writes PDF and TikZ"));
    }
    Destination::new(out)
}
