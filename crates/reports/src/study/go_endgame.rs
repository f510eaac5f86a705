//! A Go board as a player sees it: what each region counts, what a move there is worth, and how the game comes out.

use base::error::{ErrorKind, Result};
use base::number::Dyadic;
use dashu_ratio::RBig;
use engine::position::Position;
use engine::rules::Lab;
use go::{Board, Go, Point};
use values::{Floor, Game, Player, Score, Stops, Thermograph, Value};

pub struct Endgame {
    pub board: Board,
    /// What White gets beside the board.
    pub komi: RBig,
    /// From the hottest.
    pub regions: Vec<Region>,
    /// When Black starts, and when White does.
    pub finishes: [Finish; 2],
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
    /// The least and the most by which Black wins. They are the same unless there is a ko.
    pub margin: [RBig; 2],
    /// Both players' moves while any gains something. With a ko it is one move, which is only likely to be best.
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
        Ok(Some(Self { board: board.clone(), komi, regions, finishes }))
    }

    /// For Black, with the prisoners and the komi.
    pub fn count(&self) -> RBig {
        self.regions.iter().fold(RBig::from(self.board.prisoners) - &self.komi, |sum, region| sum + &region.count)
    }

    pub fn has_ko(&self) -> bool {
        self.regions.iter().any(|region| region.kind == Kind::Ko)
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
        let region = match board.worth(&points, lab).map(|worth| worth.value()) {
            Ok(Some(value)) => Self::without_ko(board, points, value, lab),
            Ok(None) => Self::with_ko(board, points, lab),
            Err(error) => Err(error),
        };
        region.map_err(|error| if error.kind() == ErrorKind::Input { error.during(at) } else { error })
    }

    fn without_ko(board: &Board, points: Vec<Point>, value: Value, lab: &Lab) -> Result<Self> {
        let arena = lab.arena();
        let graph = rational(&arena.thermograph(value)?);
        let kind = match () {
            _ if arena.is_number(value) => Kind::Settled,
            _ if graph.temperature.is_zero() => Kind::Neutral,
            _ => Player::BOTH.into_iter().find(|&player| is_sente(&graph, player)).map_or(Kind::Gote, Kind::Sente),
        };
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
        Ok(Self { points, kind, count: graph.mean, gain, values, by_komaster: None, moves, range: Default::default() })
    }

    fn with_ko(board: &Board, points: Vec<Point>, lab: &Lab) -> Result<Self> {
        let alone = board.cut_out(&points);
        let position = Position::new(Go, [alone.clone()]);
        let study = position.with_kos(None, Floor::Zero, lab)?;
        let [black, white] =
            Player::try_both(|komaster| position.with_kos(Some(komaster), Floor::Zero, lab))?.map(|it| it.graph);
        // A region has its points in the same order wherever it lies.
        let names: Vec<_> = alone.regions().concat().into_iter().map(|point| alone.name(point)).collect();
        let moves = study.best.map(|best| Some(points[names.iter().position(|name| Some(name) == best.as_ref())?]));
        let range = [white.stop(Player::Right, &RBig::ZERO), black.stop(Player::Left, &RBig::ZERO)];
        let by_komaster = (black.mean != white.mean).then_some([black.mean, white.mean]);
        let Thermograph { mean: count, temperature: gain, .. } = study.graph;
        Ok(Self { points, kind: Kind::Ko, count, gain, values: None, by_komaster, moves, range })
    }
}

fn rational(graph: &Thermograph) -> Thermograph<RBig> {
    graph.converted(Dyadic::to_rational, &RBig::ZERO)
}

/// The wall of a player whose move is answered runs straight up into the mast.
fn is_sente(graph: &Thermograph<RBig>, player: Player) -> bool {
    let wall: Vec<_> = graph.wall(player).collect();
    matches!(&wall[..], [.., (_, below), (_, top)] if below == top)
}

fn finish(
    board: &Board,
    komi: &RBig,
    regions: &[Region],
    starter: Player,
    stops: &mut Stops,
    lab: &Lab,
) -> Result<Finish> {
    let kos: Vec<_> = regions.iter().filter(|region| region.kind == Kind::Ko).collect();
    let values = regions.iter().filter_map(|region| Some((region.points.clone(), region.values.as_ref()?[0].value)));
    let mut play = Play { board: board.clone(), regions: values.collect(), stops, lab };
    let stop = play.stops.stop(&play.values()?, starter)?;
    let margin = [0, 1].map(|end| kos.iter().fold(stop.to_rational() - komi, |sum, ko| sum + &ko.range[end]));
    let (mut line, mut last_point) = (Vec::new(), None);
    if kos.first().is_some_and(|ko| ko.gain >= regions[0].gain) {
        return Ok(Finish { margin, line: kos[0].moves[starter as usize].into_iter().collect(), last_point });
    }
    for &mover in [starter, starter.opponent()].iter().cycle() {
        let graphs =
            play.values()?.into_iter().map(|value| lab.arena().thermograph(value)).collect::<Result<Vec<_>>>()?;
        let hottest = graphs.iter().map(|graph| &graph.temperature).max().filter(|&hottest| *hottest > Dyadic::ZERO);
        let Some(hottest) = hottest else { break };
        // Once no move gains more than a point, the count is rounded in favour of one player.
        if last_point.is_none() && kos.is_empty() && *hottest <= 1.into() {
            let count = graphs.iter().fold(Dyadic::ZERO, |sum, graph| &sum + &graph.mean);
            let gains = (&stop - &count).times(mover.sign().into()) > Dyadic::ZERO;
            last_point = Some(if gains { mover } else { mover.opponent() });
        }
        let Some(point) = play.best_move(mover, &stop)? else { break };
        line.push(point);
        if !kos.is_empty() {
            break;
        }
    }
    let last_mover = line.len().checked_sub(1).map(|last| if last % 2 == 0 { starter } else { starter.opponent() });
    Ok(Finish { margin, line, last_point: last_point.or(last_mover.filter(|_| kos.is_empty())) })
}

/// Perfect play on the regions that have values.
struct Play<'a, 'b> {
    board: Board,
    regions: Vec<(Vec<Point>, Value)>,
    stops: &'a mut Stops<'b>,
    lab: &'a Lab<'a>,
}

impl Play<'_, '_> {
    fn values(&self) -> Result<Vec<Value>> {
        Ok(self
            .regions
            .iter()
            .map(|(_, value)| *value)
            .chain([self.lab.arena().integer(self.board.prisoners)?])
            .collect())
    }

    /// Makes a move that keeps the result at `stop`, in the hottest region that has one. If it starts a ko, play ends.
    fn best_move(&mut self, mover: Player, stop: &Dyadic) -> Result<Option<Point>> {
        let (arena, next) = (self.lab.arena(), mover.opponent());
        let mut hot = Vec::new();
        for (place, (_, value)) in self.regions.iter().enumerate() {
            hot.extend(
                Some(arena.thermograph(*value)?.temperature).filter(|it| *it > Dyadic::ZERO).map(|it| (-&it, place)),
            );
        }
        hot.sort();
        // The opponent must not get even a little more.
        let better = stop + &Dyadic::new(next.sign().into(), 64);
        for (_, place) in hot {
            let mut moves = Vec::new();
            for (point, worth) in
                std::mem::take(&mut self.board.useful_moves(&self.regions[place].0, self.lab)?[mover as usize])
            {
                let floor = worth.floors[mover as usize];
                moves.push((
                    worth.value().is_none(),
                    arena.thermograph(floor)?.mean.times(next.sign().into()),
                    point,
                    floor,
                ));
            }
            moves.sort();
            for (starts_ko, _, point, floor) in moves {
                let mut values = self.values()?;
                values[place] = floor;
                if !self.stops.reaches(&values, next, &better)? {
                    self.play(place, point, mover, starts_ko)?;
                    return Ok(Some(point));
                }
            }
        }
        Ok(None)
    }

    fn play(&mut self, place: usize, point: Point, mover: Player, starts_ko: bool) -> Result<()> {
        let (_, after) = self.board.moves(mover).find(|(at, _)| *at == point).expect("a useful move is legal");
        self.board = after;
        let (before, _) = self.regions.remove(place);
        for points in self.board.regions().into_iter().filter(|points| before.contains(&points[0])) {
            let value = self.board.worth(&points, self.lab)?.floors[0];
            self.regions.push((points, value));
        }
        if starts_ko {
            self.regions.clear();
        }
        Ok(())
    }
}
