//! Best responses in a matrix game where a player has two strategies, with the equilibria where they meet.

use base::error::{Error, Result};
use base::limits::Limits;
use dashu_ratio::RBig;
use itertools::Itertools;
use matrix::{self, Equilibria};

use super::canvas::{Anchor, BLUE, Canvas, FAINT, GREY, INK, ORANGE, Pen, Point, WHITE, abridged, text_width};
use super::figure::Figure;
use crate::study::matrix_game::NamedGame;

const MOST_REPLIES: usize = 24;
const LEFT: f64 = 96.0;
const TOP: f64 = 76.0;
const SIDE: f64 = 360.0;
const BOTTOM: f64 = TOP + SIDE;
const WIDTH: f64 = 680.0;
const LINE: f64 = 22.0;
const RESPONSES: [Pen; 2] = [Pen::solid(BLUE, 4.0), Pen { colour: ORANGE, width: 4.0, dashed: true }];
const CONTINUUM: Pen = Pen::solid("#c3cad2", 14.0);

pub fn figure(named: &NamedGame, limits: &Limits) -> Result<Figure> {
    let size @ [rows, columns] = named.game.size();
    let Some(player) = (0..2).find(|&player| size[player] == 2 && size[1 - player] <= MOST_REPLIES) else {
        let message = format!("a picture needs 2 strategies for one player and at most {MOST_REPLIES} for the other");
        return Err(Error::input(format!("{message}, and this game is {rows} × {columns}")));
    };
    let found = matrix::equilibria(&named.game, limits)?;
    let picture = Picture { named, found, player };
    Ok(if size == [2, 2] { picture.square() } else { picture.envelope() }.finish())
}

struct Picture<'a> {
    named: &'a NamedGame,
    found: Equilibria,
    /// Who has the two strategies. The probability of the first runs across.
    player: usize,
}

fn near(number: &RBig) -> f64 {
    number.to_f64().value()
}

fn across(share: &RBig) -> f64 {
    LEFT + SIDE * near(share)
}

fn up(share: &RBig) -> f64 {
    BOTTOM - SIDE * near(share)
}

fn number(number: &RBig) -> String {
    let exact = number.to_string();
    if exact.len() > 11 && near(number).is_normal() { format!("≈{:.3e}", near(number)) } else { abridged(&exact, 11) }
}

impl Picture<'_> {
    fn who(&self, player: usize) -> String {
        abridged(&self.named.names.players[player], 16)
    }

    fn strategy(&self, player: usize, strategy: usize) -> String {
        abridged(&self.named.names.strategies[player][strategy], 20)
    }

    /// The frame, the axis across, and the key.
    fn canvas(&self, vertical: &str, key: &[(Pen, String)], notes: &[String]) -> Canvas {
        let is_continuum = self.found.components.iter().duplicates().next().is_some();
        let continuum = is_continuum.then(|| (CONTINUUM, "a continuum of equilibria".to_string()));
        let title = Some(self.named.names.title.trim()).filter(|title| !title.is_empty()).unwrap_or("Best responses");
        let mut canvas = Canvas::new(WIDTH, BOTTOM, title);
        canvas.frame((LEFT, TOP), (SIDE, SIDE), 0.0, WHITE, FAINT);
        let horizontal = format!("probability that {} plays {}", self.who(self.player), self.strategy(self.player, 0));
        canvas.axes((LEFT, TOP), (SIDE, SIDE), &horizontal, vertical);
        key.iter().chain(&continuum).for_each(|(pen, meaning)| canvas.key_for_line(meaning, *pen));
        canvas.key("an extreme equilibrium", |canvas| canvas.disc((0.0, 0.0), 6.0, INK, WHITE));
        notes.iter().for_each(|note| canvas.note(note));
        canvas
    }

    /// For each player's own probability of the first strategy, the line of best responses to the other's.
    fn square(&self) -> Canvas {
        let key = [0, 1].map(|player| (RESPONSES[player], format!("best responses of {}", self.who(player))));
        let mut canvas =
            self.canvas(&format!("probability that {} plays {}", self.who(1), self.strategy(1, 0)), &key, &[]);
        let place = |shares: [&RBig; 2]| (across(shares[0]), up(shares[1]));
        let shares = |pair| self.found.profile(pair).map(|mix| mix.probability(0));
        let curves = [0, 1].map(|player| self.response_curve(player));
        if curves.iter().all(Vec::is_empty) {
            canvas.rectangle((LEFT, TOP), (SIDE, SIDE), CONTINUUM.colour);
        }
        for (player, curve) in curves.iter().enumerate() {
            mark_axis(&mut canvas, 1 - player, curve.iter().map(|[_, other]| other));
        }
        let joined = self.found.pairs.iter().array_combinations().filter(|[a, b]| a[0] == b[0] || a[1] == b[1]);
        for ends in joined {
            let [from, to] = ends.map(|&pair| place(shares(pair).each_ref()));
            canvas.stroke(from, to, CONTINUUM);
        }
        for (player, curve) in curves.iter().enumerate() {
            let points = curve.iter().map(|[own, other]| place(if player == 0 { [own, other] } else { [other, own] }));
            points.tuple_windows().for_each(|(from, to)| canvas.stroke(from, to, RESPONSES[player]));
            if curve.is_empty() {
                let note = format!("{} is always indifferent", self.who(player));
                canvas.text((LEFT + SIDE + 16.0, TOP + LINE * (1 + player) as f64), &note, 12.0, Anchor::Start, INK);
            }
        }
        self.found.pairs.iter().for_each(|&pair| canvas.disc(place(shares(pair).each_ref()), 6.0, INK, WHITE));
        canvas
    }

    /// The corners of a player's best responses in a 2 × 2 game, as the own and the other's probability of the first
    /// strategy. There are none if every strategy is always best.
    fn response_curve(&self, player: usize) -> Vec<[RBig; 2]> {
        let game = &self.named.game;
        let [at_zero, at_one] = [1, 0].map(|other| game.payoff(player, 0, other) - game.payoff(player, 1, other));
        let [start, end] =
            [&at_zero, &at_one].map(|gain| (!gain.is_zero()).then(|| RBig::from(u8::from(*gain > RBig::ZERO))));
        let (start, end) = match (start, end) {
            (None, None) => return Vec::new(),
            (Some(start), Some(end)) if start == end => return vec![[start, RBig::ZERO], [end, RBig::ONE]],
            (Some(start), _) => (start.clone(), RBig::ONE - start),
            (None, Some(end)) => (RBig::ONE - &end, end),
        };
        let turn = &at_zero / (&at_zero - at_one);
        vec![[start.clone(), RBig::ZERO], [start, turn.clone()], [end.clone(), turn], [end, RBig::ONE]]
    }

    /// What each of the other player's strategies earns against the mixtures of the two. The highest is the best
    /// response.
    fn envelope(&self) -> Canvas {
        let (game, player, other) = (&self.named.game, self.player, 1 - self.player);
        let ends = (0..game.size()[other]).map(|reply| [1, 0].map(|own| game.payoff(other, reply, own))).collect_vec();
        let earned = |reply: usize, share: &RBig| &ends[reply][0] + (&ends[reply][1] - &ends[reply][0]) * share;
        let highest = |share: &RBig| (0..ends.len()).map(|reply| earned(reply, share)).max().unwrap_or_default();
        let (low, high) = ends.iter().flatten().minmax().into_option().expect("a game has a payoff");
        let height =
            |payoff: &RBig| if low == high { BOTTOM - SIDE / 2.0 } else { up(&((payoff - low) / (high - low))) };
        let on_top = |share: &RBig| -> Point { (across(share), height(&highest(share))) };

        let crossings = ends.iter().array_combinations().filter_map(|[a, b]| {
            let (at_zero, at_one) = (&a[0] - &b[0], &a[1] - &b[1]);
            let share = (&at_zero * &at_one < RBig::ZERO).then(|| &at_zero / (&at_zero - at_one))?;
            (&a[0] + (&a[1] - &a[0]) * &share == highest(&share)).then_some(share)
        });
        let corners = crossings.chain([RBig::ZERO, RBig::ONE]).sorted().dedup().collect_vec();

        let key = [(RESPONSES[0], format!("best responses of {}", self.who(other)))];
        let [first, second] = [0, 1].map(|own| self.strategy(player, own));
        let notes =
            [format!("after a name, what {} prefers against it: → {first}, ← {second}, = neither", self.who(player))];
        let mut canvas = self.canvas(&format!("payoff of {}", self.who(other)), &key, &notes);
        mark_axis(&mut canvas, 0, corners.iter());
        let levels = [low, high].into_iter().chain(ends.iter().map(|[at_zero, _]| at_zero));
        for (at, level) in spaced(levels.map(|level| (height(level), number(level))), |_| 14.0) {
            canvas.text((LEFT - 10.0, at), &level, 12.0, Anchor::End, INK);
        }
        let share = |pair| self.found.profile(pair)[player].probability(0);
        for [a, b] in self.found.pairs.iter().array_combinations().filter(|[a, b]| a[other] == b[other]) {
            canvas.stroke(on_top(&share(*a)), on_top(&share(*b)), CONTINUUM);
        }
        // Labels go down in the order of the lines' ends, pushed apart where they would overlap.
        let mut above = f64::MIN;
        for (rank, reply) in (0..ends.len()).sorted_by(|&a, &b| ends[b][1].cmp(&ends[a][1])).enumerate() {
            let end = (LEFT + SIDE, height(&ends[reply][1]));
            above = end.1.min(BOTTOM - 15.0 * (ends.len() - 1 - rank) as f64).max(above + 15.0);
            let preference =
                ["←", "=", "→"][(game.payoff(player, 0, reply).cmp(&game.payoff(player, 1, reply)) as i8 + 1) as usize];
            canvas.line((LEFT, height(&ends[reply][0])), end, GREY, 1.5);
            canvas.line(end, (end.0 + 18.0, above), FAINT, 1.0);
            canvas.text(
                (end.0 + 22.0, above),
                &format!("{} {preference}", self.strategy(other, reply)),
                12.0,
                Anchor::Start,
                INK,
            );
        }
        corners.iter().map(on_top).tuple_windows().for_each(|(from, to)| canvas.stroke(from, to, RESPONSES[0]));
        self.found
            .pairs
            .iter()
            .map(|&pair| share(pair))
            .dedup()
            .for_each(|share| canvas.disc(on_top(&share), 6.0, INK, WHITE));
        canvas
    }
}

/// Labels 0, 1 and these probabilities on the axis across (0) or up (1).
fn mark_axis<'a>(canvas: &mut Canvas, axis: usize, shares: impl Iterator<Item = &'a RBig>) {
    let shares = [RBig::ZERO, RBig::ONE].into_iter().chain(shares.cloned());
    let labels = shares.map(|share| (if axis == 0 { across(&share) } else { up(&share) }, number(&share)));
    for (at, label) in spaced(labels, |label| if axis == 0 { text_width(label, 12.0) + 4.0 } else { 14.0 }) {
        if axis == 0 {
            canvas.line((at, TOP), (at, BOTTOM + 8.0), FAINT, 1.0);
            canvas.text((at, BOTTOM + 20.0), &label, 12.0, Anchor::Middle, INK);
        } else {
            canvas.line((LEFT - 8.0, at), (LEFT + SIDE, at), FAINT, 1.0);
            canvas.text((LEFT - 14.0, at), &label, 12.0, Anchor::End, INK);
        }
    }
}

/// The labels that overlap none before them.
fn spaced(labels: impl Iterator<Item = (f64, String)>, extent: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
    labels.fold(Vec::new(), |mut kept, (at, label)| {
        if kept.iter().all(|(other, text)| 2.0 * (at - other).abs() >= extent(&label) + extent(text)) {
            kept.push((at, label));
        }
        kept
    })
}
