//! The arguments that give a game of any number of players: a nested list, or a function and the numbers of strategies.

use base::error::{Error, Result};
use base::words::plural;
use dashu_ratio::RBig;
use data::{Datum, ListBuilder, optional};
use engine::rules::Lab;
use itertools::Itertools;
use matrix::Mix;
use matrix::players::{Detail, Game, check_players, check_size, profiles};
use reports::view::records::table::cell_text;

/// A game, and the arguments after it.
pub(super) struct Given<'a> {
    pub game: Game,
    rest: &'a [Datum],
}

impl<'a> Given<'a> {
    /// `None` if the first argument is no deeper than a matrix. At most `more` arguments may follow the game.
    pub fn of(arguments: &'a [Datum], more: usize, lab: &Lab) -> Result<Option<Self>> {
        let firsts = std::iter::successors(Some(arguments[0].clone()), |list| list.as_list()?.get(0));
        let shape = firsts.map_while(|list| Some(list.as_list()?.len())).collect_vec();
        let (game, used) = match (&arguments[0], optional(arguments, 1)) {
            (Datum::Function(_), Some(sizes)) => (of_function(&arguments[0], sizes, lab)?, 2),
            (Datum::Function(_), None) => {
                let error = Error::input("a function of the profile needs each player's number of strategies");
                return Err(error.with_hint("give them after it, as in [2, 2, 2]"));
            }
            _ if shape.len() < 3 => return Ok(None),
            (nested, next) => (of_lists(nested, &shape, lab)?, if next.is_some() { 1 } else { 2 }),
        };
        let rest = arguments.get(used..).unwrap_or_default();
        match rest.get(more) {
            Some(extra) => Err(Error::input(format!("{} is one argument too many", extra.brief()))
                .with_hint("a nested list, or a function with its sizes, has the payoffs of all players")),
            None => Ok(Some(Self { game, rest })),
        }
    }

    pub fn next(&self) -> Option<&'a Datum> {
        optional(self.rest, 0)
    }

    pub fn detail(&self) -> Result<Detail> {
        let size = |at, what| optional(self.rest, at).map(|given| given.size(what)).transpose();
        Detail::new(size(0, "the number of digits")?, size(1, "the degree")?)
    }

    /// The next argument, which has an item for each player.
    fn for_each_player<T>(&self, what: &str, item: impl Fn(&Datum, usize) -> Result<T>) -> Result<Vec<T>> {
        let (given, sizes) = (self.next().unwrap_or(&Datum::Nothing), self.game.sizes());
        let list = given.as_list().filter(|list| list.size() == sizes.len());
        let expected = || format!("a list with an item for each of the {}", plural(sizes.len(), "player"));
        let list = list.ok_or_else(|| given.mismatch(what, &expected()))?;
        list.iter().zip(sizes).map(|(each, &size)| item(&each, size)).collect()
    }

    /// For each player a list of probabilities, or the number of a strategy.
    pub fn profile(&self, lab: &Lab) -> Result<Vec<Mix>> {
        self.for_each_player("the profile", |given, size| {
            let shares: Option<Vec<_>> = match given.as_list() {
                Some(list) if list.size() == size => list.iter().map(|share| share.to_rational()).collect(),
                Some(_) => None,
                None => given.size("").ok().map(|pure| (0..size).map(|at| u8::from(at == pure).into()).collect()),
            };
            let mix = shares.map(|shares| Mix::of_probabilities(&shares, lab.limits)).transpose()?.flatten();
            let expected = || format!("a whole number below {size}, or {size} numbers of 0 or more that add up to 1");
            mix.ok_or_else(|| given.mismatch("a player's strategy", &expected()))
        })
    }

    pub fn names(&self, lab: &Lab) -> Result<Option<Vec<Vec<String>>>> {
        let names = |given: &Datum, size| match given.as_list().filter(|list| list.size() == size) {
            Some(list) => list.iter().map(|name| cell_text(&name, lab.limits)).collect(),
            None => Err(given.mismatch("a player's names", &format!("a list of {size}"))),
        };
        self.next().map(|_| self.for_each_player("the names", names)).transpose()
    }
}

fn of_function(function: &Datum, sizes: &Datum, lab: &Lab) -> Result<Game> {
    let (function, list) = (function.function("the payoffs")?, sizes.list("the numbers of strategies")?);
    check_players(list.len())?;
    let sizes: Vec<_> = list.iter().map(|size| size.size("a number of strategies")).try_collect()?;
    let mut cells = room(&sizes, lab)?;
    for profile in profiles(&sizes) {
        let given = ListBuilder::collect(profile.iter().map(|&at| at.into()), lab.limits)?;
        let answer = function.call(&function.arguments_for(given, 0), lab);
        let added = answer.and_then(|answer| add_payoffs(&answer, &profile, &mut cells, lab));
        added.map_err(|error| function.blame(error, format!("at the profile {profile:?}")))?;
    }
    Game::new(sizes, &cells, lab.limits)
}

/// `shape` has the lengths of the first list at each depth.
fn of_lists(nested: &Datum, shape: &[u64], lab: &Lab) -> Result<Game> {
    let sizes = shape[..shape.len() - 1].iter().map(|&size| usize::try_from(size).unwrap_or(usize::MAX)).collect_vec();
    let mut cells = room(&sizes, lab)?;
    add_lists(nested, &sizes, &mut Vec::new(), &mut cells, lab)?;
    Game::new(sizes, &cells, lab.limits)
}

fn room(sizes: &[usize], lab: &Lab) -> Result<Vec<RBig>> {
    let count = check_size(&sizes.iter().map(|&size| size as u64).collect_vec())? * sizes.len();
    lab.limits.ensure_room::<RBig>(count).map(|()| Vec::with_capacity(count))
}

fn add_lists(nested: &Datum, sizes: &[usize], place: &mut Vec<usize>, cells: &mut Vec<RBig>, lab: &Lab) -> Result<()> {
    let Some(&size) = sizes.get(place.len()) else {
        let hint = "game[a][b][c] lists the payoffs when three players choose a, b and c";
        return add_payoffs(nested, place, cells, lab).map_err(|error| error.with_hint(hint));
    };
    let list = nested.as_list().filter(|list| list.size() == size).ok_or_else(|| {
        nested.mismatch(&format!("the part of the game at {place:?}"), &format!("a list of {size}, as the first is"))
    })?;
    for (at, item) in list.iter().enumerate() {
        place.push(at);
        add_lists(&item, sizes, place, cells, lab)?;
        place.pop();
    }
    Ok(())
}

fn add_payoffs(given: &Datum, profile: &[usize], cells: &mut Vec<RBig>, lab: &Lab) -> Result<()> {
    lab.limits.check()?;
    let list = given.as_list().filter(|list| list.size() == profile.len());
    let payoffs = list.and_then(|list| list.iter().map(|payoff| payoff.to_rational()).collect::<Option<Vec<_>>>());
    let expected = || format!("a list of {}, one for each player", plural(profile.len(), "number"));
    cells.extend(payoffs.ok_or_else(|| given.mismatch(&format!("the payoffs at {profile:?}"), &expected()))?);
    Ok(())
}
