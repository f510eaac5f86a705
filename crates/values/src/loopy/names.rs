//! Loopy values as they print: by name, in braces, or with `pass`, labels and `&` inside `game("…")`.

use std::fmt::{self, Display, Formatter};

use base::number::{Count, Dyadic};
use base::stack::with_stack;

use super::LoopyGame;
use super::pool::Link;
use super::side::Side;
use crate::{Game, Player, Style, Value};

impl Display for LoopyGame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let book = self.styled(Style::Plain);
        if self.is_in_the_language() { book.fmt(f) } else { write!(f, "game(\"{book}\")") }
    }
}

impl LoopyGame {
    /// In the books' notation.
    pub fn styled(&self, style: Style) -> impl Display {
        fmt::from_fn(move |f| {
            if self.is_dud() {
                return f.write_str(&word("dud", style));
            }
            let sides = if self.sides[0] == self.sides[1] { &self.sides[..1] } else { &self.sides[..] };
            for (side, before) in sides.iter().zip(["", style.pick(" & ", " \\mathbin{\\&} ")]) {
                f.write_str(before)?;
                Printer { game: self, side, style }.link(side.root, &mut Vec::new(), f)?;
            }
            Ok(())
        })
    }

    /// Whether names and braces are enough to write it.
    fn is_in_the_language(&self) -> bool {
        let printer = Printer { game: self, side: &self.sides[0], style: Style::Plain };
        let is_plain = |node| printer.name(node).is_some() || !printer.returns(node, &[], true);
        self.is_dud() || self.is_stopper() && (0..printer.side.nodes.len() as u32).all(is_plain)
    }
}

fn word(name: &str, style: Style) -> String {
    if style == Style::Plain { name.into() } else { format!("\\mathbf{{{name}}}") }
}

struct Printer<'a> {
    game: &'a LoopyGame,
    side: &'a Side,
    style: Style,
}

/// The nodes whose braces are open, each with its label if it has one.
type Open = Vec<(u32, Option<String>)>;

impl Printer<'_> {
    fn finite(&self, value: Value, f: &mut Formatter) -> fmt::Result {
        Game { arena: self.game.arena.clone(), value }.styled(self.style).fmt(f)
    }

    fn link(&self, link: Link, open: &mut Open, f: &mut Formatter) -> fmt::Result {
        let node = match link {
            Link::Finite(value) => return self.finite(value, f),
            Link::Node(node) => node,
        };
        if let Some((number, name)) = self.name(node) {
            if !number.is_zero() {
                self.finite(self.game.arena.number(number).map_err(|_| fmt::Error)?, f)?;
                f.write_str(if name.starts_with('-') { "" } else { "+" })?;
            }
            return f.write_str(&name);
        }
        match open.iter().position(|(outer, _)| *outer == node) {
            Some(index) if index + 1 == open.len() => return f.write_str(&word("pass", self.style)),
            Some(index) => return f.write_str(open[index].1.as_deref().unwrap_or_default()),
            None => {}
        }
        let labels = open.iter().filter(|(_, label)| label.is_some()).count();
        let label = self.returns(node, open, false).then(|| match labels {
            0..20 => char::from(b'a' + labels as u8).to_string(),
            _ => format!("a{labels}"),
        });
        f.write_str(label.as_deref().unwrap_or_default())?;
        open.push((node, label));
        let before = [self.style.pick("{", "\\{"), self.style.pick("|", " \\mid ")];
        for (options, before) in self.side.nodes[node as usize].iter().zip(before) {
            f.write_str(before)?;
            for (index, &option) in options.iter().enumerate() {
                f.write_str(if index == 0 { "" } else { ", " })?;
                with_stack(|| self.link(option, open, f))?;
            }
        }
        open.pop();
        f.write_str(self.style.pick("}", "\\}"))
    }

    /// Whether play can come back to `node` without passing an open one; with `by_pass`, also in a single move.
    fn returns(&self, node: u32, open: &[(u32, Option<String>)], by_pass: bool) -> bool {
        let mut seen = vec![false; self.side.nodes.len()];
        open.iter().for_each(|(outer, _)| seen[*outer as usize] = true);
        let mut waiting = vec![node];
        while let Some(from) = waiting.pop() {
            for &link in self.side.nodes[from as usize].iter().flatten() {
                match link {
                    Link::Node(to) if to == node && (by_pass || from != node) => return true,
                    Link::Node(to) if to != node && !std::mem::replace(&mut seen[to as usize], true) => {
                        waiting.push(to)
                    }
                    _ => {}
                }
            }
        }
        false
    }

    /// The node as a number plus a game that has a name.
    fn name(&self, node: u32) -> Option<(Dyadic, String)> {
        Player::BOTH.into_iter().find_map(|player| self.name_in_favour_of(player, node))
    }

    fn name_in_favour_of(&self, player: Player, node: u32) -> Option<(Dyadic, String)> {
        let arena = &self.game.arena;
        let options = |node: u32, own: bool| {
            &self.side.nodes[node as usize][if own { player } else { player.opponent() } as usize][..]
        };
        let pick = |for_left, for_right| word(if player == Player::Left { for_left } else { for_right }, self.style);
        let number = |link: &Link| arena.as_number(link.finite()?).cloned();
        let upon = format!("{}{}", if player == Player::Left { "" } else { "-" }, word("upon", self.style));
        let pass = Link::Node(node);
        match (options(node, true), options(node, false)) {
            ([own], []) if *own == pass => Some((Dyadic::ZERO, pick("on", "off"))),
            ([own], [other]) if *other == pass => Some((number(own)?, pick("over", "under"))),
            ([own], [Link::Finite(other)]) if *own == pass => {
                let star = arena.as_simple(*other).filter(|star| star.ups.is_zero() && star.star == Count::ONE)?;
                Some((star.number.clone(), upon))
            }
            ([base, own], [other]) if *own == pass && base == other => {
                Some((number(base)?, upon + self.style.pick("*", "{\\ast}")))
            }
            ([base], [Link::Node(threat)]) if options(*threat, true) == [*base] => {
                let (base, [Link::Node(end)]) = (number(base)?, options(*threat, false)) else { return None };
                let size = match (options(*end, true), options(*end, false)) {
                    ([], [other]) if *other == Link::Node(*end) => "on",
                    ([own], [other]) if *own == Link::Node(*end) && number(other)? == base => "over",
                    _ => return None,
                };
                Some(match self.style {
                    Style::Plain => (base, format!("{}({size})", pick("tiny", "miny"))),
                    Style::Latex => (base, format!("{{{}}}_{{{}}}", pick("+", "-"), word(size, self.style))),
                })
            }
            _ => None,
        }
    }
}
