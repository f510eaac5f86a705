//! An error as it is shown, with its place underlined.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::error::Error;

impl Error {
    /// The message, the line of the program that caused it, and any hint; with terminal colours if `coloured`.
    pub fn render(&self, coloured: bool) -> String {
        let message = self.to_string();
        let mut group = Group::with_title(Level::ERROR.primary_title(&message));
        if let Some(place) = self.place() {
            let snippet =
                Snippet::source(&place.source.text).path(Some(&place.source.name).filter(|name| !name.is_empty()));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(place.span.clone())));
        }
        if let Some(hint) = self.hint() {
            group = group.element(Level::HELP.message(hint));
        }
        if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}
