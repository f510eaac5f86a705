//! Reading arguments. `what` names the argument in the message when it is of the wrong kind.

use std::borrow::Cow;
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use base::shorten::shortened;
use base::words::{in_words, plural};
use dashu_int::UBig;
use engine::rules::Lab;
use graphs::Graph;
use smallvec::SmallVec;
use values::Player;

use super::vertex_name::vertex_name;
use super::{Datum, Function, List, Rules};

impl Datum {
    #[cold]
    pub fn mismatch(&self, what: &str, expected: &str) -> Error {
        let error = Error::input(format!("{what} must be {expected}, not {}", self.brief()));
        match self {
            Self::Rules(rules) if expected == "a game" => {
                error.with_hint(format!("a ruleset gives a position when it is called, as in {}(5)", rules.name()))
            }
            _ => error,
        }
    }

    #[inline]
    pub fn count(&self, what: &str) -> Result<Count> {
        match self {
            Self::Int(n @ 0..) => Ok(Count::Small(*n as u64)),
            _ => match self.to_integer().and_then(|n| UBig::try_from(n).ok()) {
                Some(n) => Ok(n.into()),
                None => Err(self.mismatch(what, "a whole number, 0 or more")),
            },
        }
    }

    /// A count of things that have to fit in memory.
    pub fn size(&self, what: &str) -> Result<usize> {
        self.count(what)?.index().ok_or_else(|| Error::input(format!("{what} is too large: {}", self.brief())))
    }

    pub fn positive(&self, what: &str) -> Result<Count> {
        self.count(what).ok().filter(|n| !n.is_zero()).ok_or_else(|| self.mismatch(what, "a whole number, 1 or more"))
    }

    #[inline]
    pub fn truth(&self, what: &str) -> Result<bool> {
        match self {
            Self::Bool(truth) => Ok(*truth),
            _ => Err(self.mismatch(what, "true or false")),
        }
    }

    /// What a loop goes through: a list, the items of a set, or the keys of a map.
    #[inline]
    pub fn list(&self, what: &str) -> Result<List<'_>> {
        self.as_list().map_or_else(|| self.keys_as_list(what), Ok)
    }

    #[inline(never)]
    fn keys_as_list(&self, what: &str) -> Result<List<'_>> {
        self.as_keyed().map(|keyed| List::Items(keyed.keys())).ok_or_else(|| self.mismatch(what, "a list"))
    }

    /// A list whose items are reached by their places, which those of a set or a map are not.
    #[inline]
    pub fn indexed(&self, what: &str) -> Result<List<'_>> {
        self.as_list().ok_or_else(|| match (self, self.mismatch(what, "a list")) {
            (Self::Set(_), error) => error.with_hint("`x in s` looks into a set, and sort(s) is the list of its items"),
            (_, error) => error,
        })
    }

    pub fn text(&self, what: &str) -> Result<&str> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(self.mismatch(what, "text in quotes")),
        }
    }

    pub fn function(&self, what: &str) -> Result<&Function> {
        match self {
            Self::Function(function) => Ok(function),
            _ => Err(self.mismatch(what, "a function")),
        }
    }

    pub fn rules(&self) -> Result<&Rules> {
        match self {
            Self::Rules(rules) => Ok(rules),
            _ => Err(self.mismatch("this", "a ruleset, such as kayles or subtraction(1, 3, 4)")),
        }
    }

    pub fn graph(&self) -> Result<&Arc<Graph>> {
        match self {
            Self::Graph(graph) => Ok(graph),
            _ => Err(self.mismatch("the board", "a graph, such as graph(\"a-b, b->c\") or path(5)")),
        }
    }

    /// The name of the vertex that it stands for.
    pub fn vertex_name(&self) -> Result<String> {
        vertex_name(self).ok_or_else(|| self.mismatch("a vertex", "a whole number, or a name in quotes"))
    }

    /// A vertex of `graph`, given by its name or by the number or the list that the name spells.
    pub fn vertex(&self, graph: &Graph) -> Result<u32> {
        if let Self::Int(number @ 0..) = *self
            && let Some(vertex) = graph.vertex_numbered(number as u64)
        {
            return Ok(vertex);
        }
        let name = self.vertex_name()?;
        graph.vertex_named(&name).ok_or_else(|| {
            let argument = |vertex| shortened(&graph.vertex_argument(vertex as u32), 30);
            let hint = match graph.vertices {
                0 => "it has no vertices".into(),
                count @ ..=8 => format!("it has {}", in_words(&(0..count).map(argument).collect::<Vec<_>>())),
                count => format!("it has {}, {}, … and {}", argument(0), argument(1), argument(count - 1)),
            };
            Error::input(format!("{} has no vertex {}", shortened(graph, 60), self.brief())).with_hint(hint)
        })
    }

    /// A list of vertices of `graph`. They come ascending, and each once.
    pub fn vertices(&self, graph: &Graph, what: &str, lab: &Lab) -> Result<Vec<u32>> {
        let vertices = self.list(what)?.checked(lab.limits).map(|item| item?.vertex(graph));
        let mut vertices = vertices.collect::<Result<Vec<_>>>()?;
        vertices.sort_unstable();
        vertices.dedup();
        Ok(vertices)
    }

    pub fn player(&self) -> Result<Player> {
        match self {
            Self::Player(Some(player)) => Ok(*player),
            _ => Err(self.mismatch("the player", "left or right")),
        }
    }
}

/// Several arguments, or the items of a single list or set.
pub fn spread<'a>(arguments: &'a [Datum], lab: &Lab) -> Result<Cow<'a, [Datum]>> {
    Ok(match arguments {
        [Datum::Items(_, items)] => Cow::Borrowed(items),
        [only] if let Some(list) = only.as_items() => Cow::Owned(list.to_vec(lab.limits)?),
        _ => Cow::Borrowed(arguments),
    })
}

/// Natural numbers, given as arguments or as one list.
pub fn counts(arguments: &[Datum], what: &str, lab: &Lab) -> Result<SmallVec<[Count; 8]>> {
    if let [only] = arguments
        && let Some(List::Short(list)) = only.as_list()
    {
        return Ok(list.iter().map(|n| Count::Small(n.into())).collect());
    }
    spread(arguments, lab)?.iter().map(|argument| argument.count(what)).collect()
}

/// The items, if there are as many as `usage` shows.
pub fn exactly<'a, T, const N: usize>(items: &'a [T], usage: &str) -> Result<&'a [T; N]> {
    items.try_into().map_err(|_| Error::input(format!("{usage} takes {}, not {}", plural(N, "argument"), items.len())))
}

/// An optional argument. Python gives nothing for one that is passed over.
pub fn optional(arguments: &[Datum], at: usize) -> Option<&Datum> {
    arguments.get(at).filter(|given| !matches!(given, Datum::Nothing))
}
