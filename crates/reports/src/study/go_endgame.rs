//! A Go board as a player sees it: what each region counts, what a move there is worth, and how the game comes out.

use base::error::{ErrorKind, Result};
use base::number::Dyadic;
use dashu_ratio::RBig;
use engine::position::Position;
use engine::rules::Lab;
use go::{Board, Go, Point};
use values::{Floor, Game, Outcome, Player, Score, Stops, Thermograph, Value};

/// The values of the regions are added only if the product of the sizes of their trees is at most this.
const MOST_SIZE_ADDED: f64 = 1e5;

pub struct Endgame {
    pub board: Board,
    /// What White gets beside the board.
    pub komi: RBig,
    /// From the hottest.
    pub regions: Vec<Region>,
    /// When Black starts, and when White does.
    pub finishes: [Finish; 2],
    /// That of the whole game, unless it has a ko or is large.
    pub value: Option<Game>,
}

pub struct Region {
    pub points: Vec<Point>,
    pub kind: Kind,
    /// For Black, on average.
    pub count: RBig,
    /// What a move gains on the count.
    pub gain: RBig,
    /// Its value and its chilled value, unless it has a ko.
    pub values: Option<[Game; 2]>,
    /// The counts when Black wins the kos and when White does, if they differ.
    pub by_komaster: Option<[RBig; 2]>,
    /// Black's best move and White's, on this region alone.
    pub moves: [Option<Point>; 2],
    /// What each player is sure of, whoever wins the kos.
    floors: [Value; 2],
    /// In a ko, the least and the most that Black can come out with.
    range: [RBig; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Settled,
    /// Moves there gain nothing.
    Neutral,
    Gote,
    /// This player's move has to be answered.
    Sente(Player),
    Ko,
}

pub struct Finish {
    /// The least and the most by which Black wins. They differ only if a ko may matter.
    pub margin: [RBig; 2],
    /// Both players' moves while any gains something. It ends before a position would be repeated. If the
    /// margin hangs on a ko it is one move, which is only likely to be best.
    pub line: Vec<Point>,
    pub last_point: Option<Player>,
}

impl Endgame {
    /// `None` unless the game is one Go board in normal play, with numbers beside it.
    pub fn of(game: &Position, lab: &Lab) -> Result<Option<Self>> {
        let Some((board, komi)) = board_of(game).filter(|_| lab.shortcuts) else { return Ok(None) };
        let mut regions =
            board.regions().into_iter().map(|points| Region::of(board, points, lab)).collect::<Result<Vec<_>>>()?;
        regions.sort_by(|a, b| b.gain.cmp(&a.gain));
        let mut stops = Stops::new(lab.arena());
        let finishes = Player::try_both(|starter| finish(board, &komi, &regions, starter, &mut stops, lab))?;
        let size = |region: &Region| region.values.as_ref().map(|[value, _]| f64::from(lab.arena().size(value.value)));
        let is_small = regions.iter().map(size).product::<Option<f64>>().is_some_and(|size| size <= MOST_SIZE_ADDED);
        let value = is_small.then(|| game.value(lab)).transpose()?.map(|(value, _)| lab.game(value));
        Ok(Some(Self { board: board.clone(), komi, regions, finishes, value }))
    }

    /// Who moves last. Without the value, a margin that may be 0 leaves that open.
    pub fn outcome(&self) -> Result<Option<Outcome>> {
        if let Some(Game { arena, value }) = &self.value {
            return arena.outcome_of_sum(*value, Value::ZERO).map(Some);
        }
        let [first, second] = self.finishes.each_ref().map(|Finish { margin: [least, most], .. }| {
            (least == most && !least.is_zero()).then_some(*least > RBig::ZERO)
        });
        Ok(first.zip(second).map(|(first, second)| Outcome::partizan(!first, second)))
    }

    /// For Black, with the prisoners and the komi.
    pub fn count(&self) -> RBig {
        self.regions.iter().fold(RBig::from(self.board.prisoners) - &self.komi, |sum, region| sum + &region.count)
    }
}

/// With the komi.
pub fn board_of(game: &Position) -> Option<(&Board, RBig)> {
    let (mut found, mut komi) = (None, RBig::ZERO);
    for term in game.terms().unwrap_or(std::slice::from_ref(game)) {
        match term.states_of::<Go>() {
            _ if game.mode() != Default::default() || term.mode() != game.mode() => return None,
            Some([board]) if found.is_none() => found = Some(board),
            _ => komi -= term.as_number()?.to_rational(),
        }
    }
    Some((found?, komi))
}

impl Region {
    fn of(board: &Board, points: Vec<Point>, lab: &Lab) -> Result<Self> {
        let at = format!("in the region at {}", board.name(points[0]));
        let region = board.worth(&points, lab).and_then(|worth| match worth.value() {
            Some(value) => Self::without_ko(board, points, value, lab),
            None => Self::with_ko(board, points, worth.floors, lab),
        });
        region.map_err(|error| if error.kind() == ErrorKind::Input { error.during(at) } else { error })
    }

    fn without_ko(board: &Board, points: Vec<Point>, value: Value, lab: &Lab) -> Result<Self> {
        let arena = lab.arena();
        let graph = rational(&arena.thermograph(value)?);
        let kind = if arena.is_number(value) { Kind::Settled } else { Kind::of(&graph) };
        let mut moves = [None; 2];
        if !graph.temperature.is_zero() && kind != Kind::Settled {
            let useful = board.useful_moves(&points, lab)?;
            moves = Player::try_both(|player| -> Result<_> {
                let mut best = None;
                for (point, worth) in &useful[player as usize] {
                    let option = rational(&arena.thermograph(worth.floors[player as usize])?);
                    let score = |temperature| option.stop(player.opponent(), temperature).times(player.sign().into());
                    best = best.max(Some((score(&graph.temperature), score(&RBig::ZERO), std::cmp::Reverse(*point))));
                }
                Ok(best.map(|(_, _, point)| point.0))
            })?;
        }
        let values = Some([value, arena.cool(value, &1.into())?].map(|value| lab.game(value)));
        let gain = graph.temperature.max(RBig::ZERO);
        Ok(Self {
            points,
            kind,
            count: graph.mean,
            gain,
            values,
            by_komaster: None,
            moves,
            floors: [value; 2],
            range: Default::default(),
        })
    }

    fn with_ko(board: &Board, points: Vec<Point>, floors: [Value; 2], lab: &Lab) -> Result<Self> {
        let alone = board.cut_out(&points);
        let kos = Position::new(Go, [alone.clone()]).kos(lab)?;
        let (graph, best) = kos.thermograph(None, Floor::Zero, lab)?;
        let [black, white] =
            Player::try_both(|komaster| kos.thermograph(Some(komaster), Floor::Zero, lab))?.map(|it| it.0);
        // A region has its points in the same order wherever it lies.
        let names: Vec<_> = alone.regions().concat().into_iter().map(|point| alone.name(point)).collect();
        let best = best.map(|best| best.filter(|_| !graph.temperature.is_zero()));
        let moves = best.map(|best| Some(points[names.iter().position(|name| Some(name) == best.as_ref())?]));
        let range = [white.stop(Player::Right, &RBig::ZERO), black.stop(Player::Left, &RBig::ZERO)];
        let by_komaster = (black.mean != white.mean).then_some([black.mean, white.mean]);
        let kind = if by_komaster.is_some() { Kind::Ko } else { Kind::of(&graph) };
        let Thermograph { mean: count, temperature: gain, .. } = graph;
        Ok(Self { points, kind, count, gain, values: None, by_komaster, moves, floors, range })
    }
}

impl Kind {
    /// A wall comes into the mast straight if its player's move is answered, and twice as fast as the tax in a ko.
    fn of(graph: &Thermograph<RBig>) -> Self {
        let slope = |player: Player| match &graph.wall(player).collect::<Vec<_>>()[..] {
            [.., (low, below), (high, top)] => (below - top).times(player.sign().into()) / (high - low),
            _ => RBig::ONE,
        };
        match Player::BOTH.map(slope) {
            _ if graph.temperature.is_zero() => Self::Neutral,
            slopes if slopes.iter().any(|slope| !slope.is_zero() && !slope.is_one()) => Self::Ko,
            [black, _] if black.is_zero() => Self::Sente(Player::Left),
            [_, white] if white.is_zero() => Self::Sente(Player::Right),
            _ => Self::Gote,
        }
    }
}

fn rational(graph: &Thermograph) -> Thermograph<RBig> {
    graph.converted(Dyadic::to_rational, &RBig::ZERO)
}

fn finish(
    board: &Board,
    komi: &RBig,
    regions: &[Region],
    starter: Player,
    stops: &mut Stops,
    lab: &Lab,
) -> Result<Finish> {
    let floors = regions.iter().map(|region| (region.points.clone(), region.floors));
    let mut play = Play { board: board.clone(), regions: floors.collect(), stops, lab };
    let [least, most] = Player::try_both(|side| play.stops.stop(&play.floors(side)?, starter))?;
    if least == most {
        let (line, last_point) = play.play_out(starter, &least)?;
        return Ok(Finish { margin: [(); 2].map(|()| least.to_rational() - komi), line, last_point });
    }
    // A player can also answer in each ko, and play the rest of the board as if it were alone.
    play.regions.retain(|(_, floors)| floors[0] == floors[1]);
    let stop = play.stops.stop(&play.floors(starter)?, starter)?;
    let apart = |end: usize| regions.iter().fold(stop.to_rational(), |sum, region| sum + &region.range[end]);
    let margin = [least.to_rational().max(apart(0)) - komi, most.to_rational().min(apart(1)) - komi];
    let first = match regions[0].values {
        Some(_) => play.best_move(starter, &stop)?,
        None => regions[0].moves[starter as usize],
    };
    Ok(Finish { margin, line: first.into_iter().collect(), last_point: None })
}

/// Perfect play, by the floors of the regions.
struct Play<'a, 'b> {
    board: Board,
    regions: Vec<(Vec<Point>, [Value; 2])>,
    stops: &'a mut Stops<'b>,
    lab: &'a Lab<'a>,
}

impl Play<'_, '_> {
    fn floors(&self, side: Player) -> Result<Vec<Value>> {
        let prisoners = self.lab.arena().integer(self.board.prisoners)?;
        Ok(self.regions.iter().map(|(_, floors)| floors[side as usize]).chain([prisoners]).collect())
    }

    /// The moves, and who gets the last point. The game ends at `stop` whoever wins the kos.
    fn play_out(&mut self, starter: Player, stop: &Dyadic) -> Result<(Vec<Point>, Option<Player>)> {
        let (mut line, mut boards, mut by_rounding, mut last_mover) = (Vec::new(), Vec::new(), None, None);
        // Only a ko could make play last longer.
        for &mover in [starter, starter.opponent()].iter().cycle().take(4 * self.board.width() * self.board.height()) {
            let graphs = self.floors(mover)?.into_iter().map(|floor| self.lab.arena().thermograph(floor));
            let graphs = graphs.collect::<Result<Vec<_>>>()?;
            let has_values = self.regions.iter().all(|(_, floors)| floors[0] == floors[1]);
            boards.push(self.board.clone());
            let Some(point) = self.best_move(mover, stop)?.filter(|_| !boards.contains(&self.board)) else { break };
            // Once no move gains more than a point, the count is rounded in favour of one player.
            if by_rounding.is_none() && has_values && graphs.iter().all(|graph| graph.temperature <= 1.into()) {
                let count = graphs.iter().fold(Dyadic::ZERO, |sum, graph| &sum + &graph.mean);
                let gains = (stop - &count).times(mover.sign().into()) > Dyadic::ZERO;
                by_rounding = Some(if gains { mover } else { mover.opponent() });
            }
            line.push(point);
            last_mover = Some(mover);
        }
        Ok((line, by_rounding.or(last_mover)))
    }

    /// Makes a move that keeps the mover sure of `stop`, in the hottest region that has one. Moves that gain nothing
    /// are not made.
    fn best_move(&mut self, mover: Player, stop: &Dyadic) -> Result<Option<Point>> {
        let (arena, next, floors) = (self.lab.arena(), mover.opponent(), self.floors(mover)?);
        let mut hot = Vec::new();
        for (place, &floor) in floors.iter().enumerate() {
            let temperature = arena.thermograph(floor)?.temperature;
            hot.extend((temperature > Dyadic::ZERO).then(|| (-&temperature, place)));
        }
        hot.sort();
        // The opponent must not get even a little more.
        let better = stop + &Dyadic::new(next.sign().into(), 64);
        for (_, place) in hot {
            let mut moves = Vec::new();
            for (point, worth) in &self.board.useful_moves(&self.regions[place].0, self.lab)?[mover as usize] {
                let floor = worth.floors[mover as usize];
                moves.push((
                    worth.value().is_none(),
                    arena.thermograph(floor)?.mean.times(next.sign().into()),
                    *point,
                    floor,
                ));
            }
            moves.sort();
            for (.., point, floor) in moves {
                if !self.stops.reaches(&[&floors[..place], &[floor], &floors[place + 1..]].concat(), next, &better)? {
                    return self.play(place, point, mover).map(|()| Some(point));
                }
            }
        }
        Ok(None)
    }

    fn play(&mut self, place: usize, point: Point, mover: Player) -> Result<()> {
        let (_, after) = self.board.moves(mover).find(|(at, _)| *at == point).expect("a useful move is legal");
        self.board = after;
        let (before, _) = self.regions.remove(place);
        for points in self.board.regions().into_iter().filter(|points| before.contains(&points[0])) {
            let floors = self.board.worth(&points, self.lab)?.floors;
            self.regions.push((points, floors));
        }
        Ok(())
    }
}
