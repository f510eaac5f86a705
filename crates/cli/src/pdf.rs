//! A picture as a PDF file. It is made here, since the library reads no fonts and the page must stay small.

use bouton::{Error, Result};
use svg2pdf::usvg::{Group, Node, Options, Tree, fontdb};
use svg2pdf::{ConversionOptions, PageOptions};

/// What stands in for Helvetica and Arial, which a picture asks for. Those with the same widths come first.
const SANS_SERIF: [&str; 6] = ["Liberation Sans", "Nimbus Sans", "Arimo", "FreeSans", "Noto Sans", "DejaVu Sans"];
/// As in CSS.
const PIXELS_PER_INCH: f32 = 96.0;

/// One page of the size of the picture. Its text stays text, and the letters that it uses are embedded.
pub fn pdf(svg: &str) -> Result<Vec<u8>> {
    let mut options = Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_system_fonts();
    let family = sans_serif(fonts).ok_or_else(|| {
        Error::input("a PDF needs a font for its text, and this system has none")
            .with_hint("install one, such as Liberation Sans, or write TikZ or SVG")
    })?;
    fonts.set_sans_serif_family(family);
    let failed = |cause: &dyn std::fmt::Display| Error::input(format!("cannot make a PDF of this picture: {cause}"));
    let tree = Tree::from_str(svg, &options).map_err(|error| failed(&error))?;
    if let Some(letter) = missing_letter(tree.root()) {
        return Err(
            failed(&format!("no font of this system has {letter:?}")).with_hint("install one that has, or write SVG")
        );
    }
    let page = PageOptions { dpi: PIXELS_PER_INCH };
    svg2pdf::to_pdf(&tree, ConversionOptions::default(), page).map_err(|error| failed(&error))
}

fn sans_serif(fonts: &fontdb::Database) -> Option<String> {
    let families = fonts.faces().flat_map(|face| &face.families).map(|(family, _)| family);
    let rank = |family: &&String| SANS_SERIF.iter().position(|name| name == family).unwrap_or(SANS_SERIF.len());
    families.min_by_key(rank).cloned()
}

/// A letter that would be shown as an empty box.
fn missing_letter(group: &Group) -> Option<&str> {
    group.children().iter().find_map(|node| match node {
        Node::Group(inner) => missing_letter(inner),
        Node::Text(text) => {
            let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            glyphs.find(|glyph| glyph.id.0 == 0).map(|glyph| &*glyph.text)
        }
        _ => None,
    })
}
