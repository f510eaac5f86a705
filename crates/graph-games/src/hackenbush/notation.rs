//! Hackenbush pictures as they are written.

use base::error::{Error, Result};
use base::shorten::shortened;
use base::words::{join, quoted};
use data::{Datum, exactly};
use engine::rules::Presentation;
use graphs::Graph;
use graphs::notation::{SEPARATORS, name, take_name};
use indexmap::IndexSet;
use values::Player;

use super::spanning_tree::SpanningTree;
use super::{Edge, Hackenbush, Picture};

/// The last two are CGSuite's letters, for bLue and grEen.
const COLOURS: [(char, Option<Player>); 5] =
    [('B', Some(Player::Left)), ('R', Some(Player::Right)), ('G', None), ('L', Some(Player::Left)), ('E', None)];

pub(super) fn read(mut rules: Hackenbush, arguments: &[Datum]) -> Result<(Hackenbush, Picture)> {
    let edges: Picture = match exactly(arguments, &rules.name())? {
        [Datum::Graph(graph)] => green(graph)?,
        [Datum::Text(text)] if text.contains(|letter: char| letter.is_ascii_digit() || letter == '-') => {
            listed(text, &mut rules)?
        }
        [Datum::Text(stalk)] => {
            let colours = stalk.chars().filter(|letter| !letter.is_whitespace());
            (0..)
                .zip(colours)
                .map(|(foot, letter)| Ok(Edge { ends: [foot, foot + 1], owner: colour(letter)? }))
                .collect::<Result<_>>()?
        }
        [other] => return Err(other.mismatch("a picture", "text in quotes, or a graph")),
    };
    let tree = SpanningTree::of(&edges);
    match (0..edges.len()).find(|&edge| !tree.holds_up(edge)).map(|edge| ends(&rules, &edges[edge])) {
        Some(edge) => Err(Error::input(format!("the edge {edge} does not reach the ground, which is vertex 0"))),
        None => Ok((rules, edges)),
    }
}

fn colour(letter: char) -> Result<Option<Player>> {
    let found = COLOURS.iter().find(|(known, _)| *known == letter.to_ascii_uppercase());
    found
        .map(|(_, owner)| *owner)
        .ok_or_else(|| Error::input(format!("{letter:?} is no colour")).with_hint("the colours are B, R and G"))
}

/// Edges such as `0-a:B`. Unless all vertices are numbers, `rules` gets their names.
fn listed(text: &str, rules: &mut Hackenbush) -> Result<Picture> {
    let (mut names, mut edges, mut rest) = (IndexSet::from(["0".to_string()]), Vec::new(), text);
    loop {
        let item = rest.trim_start_matches(|letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter));
        if item.is_empty() {
            break;
        }
        let bad = || {
            let item = item.split(SEPARATORS).next().unwrap_or(item).trim_end();
            Error::input(format!("{:?} is no edge", shortened(&item, 60))).with_hint(
                "an edge is two vertices and a colour, as in 0-a:B; a name that is not one word goes in single quotes",
            )
        };
        rest = item;
        let mut vertex_before = |sign| {
            let name = take_name(&mut rest)?;
            rest = rest.strip_prefix(sign)?;
            Some(names.insert_full(name.parse::<u32>().map_or(name, |number| number.to_string())).0 as u32)
        };
        let ends = [vertex_before('-').ok_or_else(bad)?, vertex_before(':').ok_or_else(bad)?];
        let letter;
        (letter, rest) = rest.split_once(SEPARATORS).unwrap_or((rest, ""));
        edges.push(Edge { ends, owner: colour(letter.trim().parse().map_err(|_| bad())?)? });
    }
    match names.iter().map(|name| name.parse()).collect::<Result<Vec<u32>, _>>() {
        Ok(numbers) => edges.iter_mut().for_each(|edge| edge.ends = edge.ends.map(|end| numbers[end as usize])),
        Err(_) => rules.names = Some(names.into_iter().collect()),
    }
    Ok(edges.into())
}

/// Vertices keep their names where all are numbers. Otherwise they are numbered as they come, after the ground.
fn green(graph: &Graph) -> Result<Picture> {
    graph.require_undirected("hackenbush")?;
    let names = || (0..graph.vertices).map(|vertex| graph.vertex_name(vertex));
    let numeral = |name: String| name.parse::<u32>().ok().filter(|number| number.to_string() == name);
    let ground = names().position(|name| name == "0");
    if ground.is_none() && !graph.edges.is_empty() {
        return Err(Error::input("the graph needs a vertex called 0, for the ground"));
    }
    let afresh =
        || (0..graph.vertices).map(|vertex| if Some(vertex) == ground { 0 } else { vertex as u32 + 1 }).collect();
    let numbers: Vec<u32> = names().map(numeral).collect::<Option<_>>().unwrap_or_else(afresh);
    Ok(graph
        .edges
        .iter()
        .map(|edge| Edge { ends: [edge.from, edge.to].map(|end| numbers[end as usize]), owner: None })
        .collect())
}

pub(super) fn ends(rules: &Hackenbush, edge: &Edge) -> String {
    join(edge.ends.map(|end| name(&rules.vertex_name(end))), "-")
}

pub(super) fn write(rules: &Hackenbush, picture: &[Edge]) -> String {
    let letter =
        |edge: &Edge| COLOURS.iter().find(|(_, owner)| *owner == edge.owner).map_or('G', |(letter, _)| *letter);
    if rules.names.is_none() && (0..).zip(picture).all(|(foot, edge)| edge.ends == [foot, foot + 1]) {
        return format!("\"{}\"", picture.iter().map(letter).collect::<String>());
    }
    quoted(&join(picture.iter().map(|edge| format!("{}:{}", ends(rules, edge), letter(edge))), ", ")).to_string()
}
