//! The lines that can be drawn on a sheet, and what each does to its regions.

use engine::rules::Flow;
use engine::rules::drawing::{Corner, Line, Sheet};
use itertools::Itertools;

/// The index of the boundary that goes round a region.
pub(super) const OUTER: usize = 0;

pub(super) fn blank(spots: usize, has_crosses: bool) -> Sheet {
    let sides = if has_crosses { ('a'..='d').map(Some).collect() } else { vec![None] };
    let islands = (1..=spots).map(|spot| sides.iter().map(|&side| Corner { spot, side }).collect());
    Sheet { has_crosses, spots, lines: Vec::new(), regions: vec![[Vec::new()].into_iter().chain(islands).collect()] }
}

/// How many lines end at a spot. One that was put on a line begins with two.
pub(crate) fn lines_at(sheet: &Sheet, spot: usize) -> usize {
    let ends = sheet.lines.iter().flat_map(|line| [line.from.spot, line.to.spot]);
    ends.filter(|&end| end == spot).count() + if spot > sheet.spots { 2 } else { 0 }
}

/// For each spot, by its number, the least number that lines connect it to.
pub(super) fn figures(sheet: &Sheet) -> Vec<usize> {
    let mut least = (0..=sheet.spots).collect_vec();
    for line in &sheet.lines {
        let ends = [least[line.from.spot], least[line.to.spot]];
        least.push(ends[0]);
        least.iter_mut().filter(|figure| ends.contains(figure)).for_each(|figure| *figure = ends[0].min(ends[1]));
    }
    least
}

/// The spot that stands for a figure, when a loop from one of its spots goes round it.
pub(super) fn rest_of_figure(figures: &[usize], spot: usize) -> Option<usize> {
    (1..figures.len()).find(|&other| other != spot && figures[other] == figures[spot])
}

/// The region, the boundary and the place on it.
pub(super) fn locate(sheet: &Sheet, corner: Corner) -> (usize, usize, usize) {
    let within = |(region, boundaries): (usize, &Vec<Vec<Corner>>)| {
        let on = |(boundary, walk): (usize, &Vec<_>)| Some((region, boundary, walk.iter().position(|c| *c == corner)?));
        boundaries.iter().enumerate().find_map(on)
    };
    sheet.regions.iter().enumerate().find_map(within).expect("a line ends at corners of its sheet")
}

/// A spot needs two lives for a line to itself. A cross needs two arms.
pub(super) fn has_lives_for(sheet: &Sheet, from: Corner, to: Corner) -> bool {
    from.spot != to.spot || if sheet.has_crosses { from != to } else { from.side.is_none() }
}

/// Visits the lines that enclose no island, and then the others. Untouched spots are enclosed from the lowest up.
pub(super) fn each_line(sheet: &Sheet, visit: &mut dyn FnMut(Line) -> Flow) -> Flow {
    let figures = figures(sheet);
    for (encloses, region) in [false, true].into_iter().cartesian_product(&sheet.regions) {
        let corners = region.iter().enumerate().flat_map(|(own, walk)| walk.iter().map(move |&corner| (corner, own)));
        for [(from, own), (to, other)] in corners.sorted().array_combinations_with_replacement() {
            if !has_lives_for(sheet, from, to) || encloses && own != other {
                continue;
            }
            let islands = (OUTER + 1..region.len()).filter(|&island| encloses && island != own);
            let islands = islands.map(|island| figures[region[island][0].spot]).collect();
            for around in selections(sheet, islands).skip(encloses.into()) {
                visit(Line { from, to, around: around.clone() })?;
                // On an island it matters which way round the line goes.
                if own != other || own == OUTER {
                    continue;
                } else if from != to {
                    visit(Line { from: to, to: from, around })?;
                } else if let Some(rest) = rest_of_figure(&figures, from.spot) {
                    visit(Line { from, to, around: around.into_iter().chain([rest]).sorted().collect() })?;
                }
            }
        }
    }
    Ok(())
}

/// The sets of these islands, beginning with the empty one.
fn selections(sheet: &Sheet, islands: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    let (untouched, others): (Vec<_>, Vec<_>) =
        islands.into_iter().sorted().partition(|&spot| lines_at(sheet, spot) == 0);
    let choices = others.into_iter().powerset().cartesian_product(0..=untouched.len());
    choices.map(move |(some, count)| some.into_iter().chain(untouched[..count].iter().copied()).sorted().collect())
}

/// The corners after one place on a boundary and before another, or all but the one place.
pub(super) fn stretch(walk: &[Corner], from: usize, to: usize) -> Vec<Corner> {
    (1..walk.len()).map(|step| (from + step) % walk.len()).take_while(|&at| at != to).map(|at| walk[at]).collect()
}

/// What is left of a corner where a line ends: on a walk, just before that line and just after it.
fn beside_line(sheet: &Sheet, corner: Corner) -> [Vec<Corner>; 2] {
    match corner.side {
        Some(_) => Default::default(),
        None if lines_at(sheet, corner.spot) == 0 => [vec![corner], Vec::new()],
        None => sides_of(corner.spot),
    }
}

fn sides_of(spot: usize) -> [Vec<Corner>; 2] {
    ['a', 'b'].map(|side| vec![Corner { spot, side: Some(side) }])
}

pub(super) fn with_line(sheet: &Sheet, line: &Line) -> Sheet {
    let &Line { from, to, ref around } = line;
    let ((index, own, start), (_, other, end)) = (locate(sheet, from), locate(sheet, to));
    let [on_left, on_right] = sides_of(sheet.spots + sheet.lines.len() + 1);
    let ([before_from, after_from], [before_to, after_to]) = (beside_line(sheet, from), beside_line(sheet, to));
    let mut after = sheet.clone();
    let region = &mut after.regions[index];
    if own != other {
        let (first, second) = (stretch(&region[own], start, start), stretch(&region[other], end, end));
        region[own.min(other)] =
            [before_from, on_left, after_to, second, before_to, on_right, after_from, first].concat();
        region.remove(own.max(other));
    } else {
        let (figures, walk) = (figures(sheet), &region[own]);
        let is_enclosed = |corner: &Corner| around.iter().any(|&spot| figures[spot] == figures[corner.spot]);
        let [right, left] = match (from == to, lines_at(sheet, from.spot)) {
            (false, _) => [
                [after_from, stretch(walk, start, end), before_to].concat(),
                [after_to, stretch(walk, end, start), before_from].concat(),
            ],
            (true, 0) => sides_of(from.spot),
            (true, _) if is_enclosed(&from) => [stretch(walk, start, start), Vec::new()],
            (true, _) => [Vec::new(), stretch(walk, start, start)],
        };
        let mut enclosed = vec![[right, on_right].concat()];
        for (boundary, walk) in std::mem::take(region).into_iter().enumerate() {
            if boundary == own {
                region.push([&left[..], &on_left].concat());
            } else if boundary != OUTER && is_enclosed(&walk[0]) {
                enclosed.push(walk);
            } else {
                region.push(walk);
            }
        }
        after.regions.push(enclosed);
    }
    after.lines.push(line.clone());

    // The third line at a spot closes its other side too.
    let is_spent = |corner: &Corner| [from, to].iter().any(|end| end.spot == corner.spot && end.side.is_some());
    for region in after.regions.iter_mut().filter(|_| !sheet.has_crosses) {
        region.iter_mut().for_each(|walk| walk.retain(|corner| !is_spent(corner)));
        let mut boundaries = 0..;
        region.retain(|walk| boundaries.next() == Some(OUTER) || !walk.is_empty());
    }
    after
}
