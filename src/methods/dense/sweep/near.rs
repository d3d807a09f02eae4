//! The work on a stretch that must be done cell by cell, since each may rest on the one before.

use std::borrow::Cow;
use std::ops::Range;

use super::scale::MeritScale;
use super::tape::Tape;
use crate::methods::dense::circuit::{LaneSet, Numbers};
use crate::methods::dense::schedule::MoveSchedule;

/// A stretch is cut where moves start or stop, unless that leaves more pieces than this.
const MOST_PIECES: usize = 16;

pub struct NearMoves {
    pub layer: usize,
    pub lanes: LaneSet,
    pub back: Numbers,
    /// Where the plane starts that the options are read from.
    pub plane: usize,
    /// The number of cells, and that of their pace.
    pub segment: Option<(Numbers, usize)>,
    pub gain: Numbers,
}

#[derive(Default)]
pub struct NearWork {
    pub moves: Vec<NearMoves>,
    /// For each layer, and in it each set of lines: the lanes that are not the first of their line.
    pub lines_go_on: Vec<LaneSet>,
    cuts: Vec<usize>,
}

/// A move that every lane of a piece has, and whose options are evenly spaced.
struct SteadyMove<'a> {
    /// The place of the first lane's option, and the way from each to the next.
    option: usize,
    stride: isize,
    /// From the first lane on. Empty in a game without scores.
    gains: Cow<'a, [i64]>,
}

/// The lines whose least merits are kept up cell by cell.
struct CloseLines<'a> {
    plane: usize,
    pace: usize,
    go_on: &'a LaneSet,
}

/// What each cell of one layer needs, throughout a piece.
struct LayerWork<'a> {
    steady: Vec<SteadyMove<'a>>,
    others: Vec<&'a NearMoves>,
    lines: Vec<CloseLines<'a>>,
}

impl NearWork {
    pub fn clear(&mut self) {
        self.moves.clear();
        self.lines_go_on.clear();
    }

    /// Finishes the cells at these places, and the lines and links through them.
    #[inline(always)]
    pub fn finish<S: MeritScale>(
        &mut self,
        places: Range<usize>,
        schedule: &MoveSchedule,
        tape: &mut Tape<S>,
    ) {
        if self.moves.is_empty() && schedule.lines.is_empty() && schedule.segment_paces.is_empty() {
            return;
        }
        let layers = schedule.lattice.layers();
        self.cut(places.len() / layers);
        let room = tape.room;
        let is_close = |lines: usize| {
            let is_read = self.moves.iter().any(|moves| moves.plane == (1 + lines) * room);
            layers > 1 || schedule.lines[lines].pace < places.len() || is_read
        };
        for piece in self.cuts.windows(2).map(|ends| ends[0]..ends[1]) {
            let first = places.start + piece.start * layers;
            let work = |layer: usize| {
                let close =
                    (0..schedule.lines.len()).filter(|&lines| is_close(lines)).map(|lines| CloseLines {
                        plane: tape.plane_of_lines(lines),
                        pace: schedule.lines[lines].pace,
                        go_on: &self.lines_go_on[layer * schedule.lines.len() + lines],
                    });
                self.work_in::<S>(piece.clone(), layer, first + layer, layers, close.collect())
            };
            let works = Vec::from_iter((0..layers).map(work));
            in_turn(&works, piece, first, &schedule.segment_paces, tape);
        }
        for (number, lines) in schedule.lines.iter().enumerate().filter(|&(number, _)| !is_close(number)) {
            let plane = tape.plane_of_lines(number);
            tape.planes.copy_within(places.clone(), plane + places.start);
            for run in self.lines_go_on[number].runs() {
                let (earlier, own) = tape.planes.split_at_mut(plane + places.start + run.start);
                let pairs = own[..run.len()].iter_mut().zip(&earlier[earlier.len() - lines.pace..]);
                pairs.for_each(|(least, &earlier)| *least = earlier.min(*least));
            }
        }
    }

    fn cut(&mut self, lanes: usize) {
        let sets = self.moves.iter().map(|moves| &moves.lanes);
        let runs = sets.filter_map(|lanes| if let LaneSet::Run(run) = lanes { Some(run) } else { None });
        self.cuts.clear();
        self.cuts.extend(runs.flat_map(|run| [run.start, run.end]).chain([0, lanes]));
        self.cuts.sort_unstable();
        self.cuts.dedup();
        if self.cuts.len() > MOST_PIECES {
            self.cuts.retain(|&cut| cut == 0 || cut == lanes);
        }
    }

    /// `first` is the place of the piece's first cell in this layer.
    fn work_in<'a, S: MeritScale>(
        &'a self,
        piece: Range<usize>,
        layer: usize,
        first: usize,
        layers: usize,
        lines: Vec<CloseLines<'a>>,
    ) -> LayerWork<'a> {
        let mut work = LayerWork { steady: Vec::new(), others: Vec::new(), lines };
        for moves in self.moves.iter().filter(|moves| moves.layer == layer) {
            match (&moves.lanes, &moves.back, &moves.segment) {
                (LaneSet::Run(run), ..) if run.end <= piece.start || piece.end <= run.start => {}
                (LaneSet::Run(run), Numbers::Even { step, .. }, None)
                    if run.start <= piece.start && piece.end <= run.end =>
                {
                    work.steady.push(SteadyMove {
                        option: moves.plane + first - moves.back.get(piece.start) as usize,
                        stride: layers as isize - *step as isize,
                        gains: if S::HAS_GAINS { moves.gain.spread(piece.clone()) } else { Cow::default() },
                    });
                }
                _ => work.others.push(moves),
            }
        }
        work
    }
}

impl SteadyMove<'_> {
    #[inline(always)]
    fn worth<S: MeritScale>(&self, planes: &[S::Cell], index: usize) -> S::Cell {
        let option = planes[self.option.wrapping_add_signed(index as isize * self.stride)];
        S::before(option, if S::HAS_GAINS { self.gains[index] } else { 0 })
    }
}

#[inline(always)]
fn in_turn<S: MeritScale>(
    works: &[LayerWork],
    piece: Range<usize>,
    first: usize,
    paces: &[usize],
    tape: &mut Tape<S>,
) {
    let is_steady = paces.is_empty() && works.iter().all(|work| work.others.is_empty());
    match works {
        [LayerWork { steady, lines, .. }] if is_steady && lines.is_empty() => {
            if !steady.is_empty() {
                along_row::<S>(steady, first..first + piece.len(), &mut tape.planes);
            }
        }
        [LayerWork { steady, lines, .. }]
            if let ([ray], [lines]) = (&steady[..], &lines[..])
                && is_steady
                && !S::HAS_GAINS
                && (lines.pace, ray.stride, ray.option + 1) == (1, 1, lines.plane + first)
                && lines.go_on.and(&LaneSet::Run(piece.clone())).is_all(piece.len()) =>
        {
            let (cells, leasts) = tape.planes.split_at_mut(lines.plane + first);
            let mut least = cells[ray.option];
            for (cell, kept) in cells[first..][..piece.len()].iter_mut().zip(leasts) {
                *cell = S::before(least, 0).max(*cell);
                least = least.min(*cell);
                *kept = least;
            }
        }
        _ => in_general(works, piece, first, paces, tape),
    }
}

/// A move to the cell just before is the one that each step waits for, so that cell stays in a register.
#[inline(never)]
fn along_row<S: MeritScale>(steady: &[SteadyMove], places: Range<usize>, planes: &mut [S::Cell]) {
    let first = places.start;
    let Some(next) = steady.iter().position(|played| (played.option + 1, played.stride) == (first, 1)) else {
        for index in 0..places.len() {
            let worths = steady.iter().map(|played| played.worth::<S>(planes, index));
            planes[first + index] = worths.fold(planes[first + index], Ord::max);
        }
        return;
    };
    let other = |index: usize| {
        let played = &steady[index + usize::from(index >= next)];
        SteadyMove { gains: Cow::Borrowed(&played.gains), ..*played }
    };
    let gains = &steady[next].gains;
    // With a known number of other moves, they stay in registers too.
    match steady.len() {
        1 => after_each::<S>(gains, &[], places, planes),
        2 => after_each::<S>(gains, &[other(0)], places, planes),
        3 => after_each::<S>(gains, &[other(0), other(1)], places, planes),
        moves => after_each::<S>(gains, &Vec::from_iter((0..moves - 1).map(other)), places, planes),
    }
}

/// `gains` are those of the move to the cell just before.
#[inline(always)]
fn after_each<S: MeritScale>(
    gains: &[i64],
    others: &[SteadyMove],
    places: Range<usize>,
    planes: &mut [S::Cell],
) {
    let mut last = planes[places.start - 1];
    for (index, place) in places.enumerate() {
        let best =
            others.iter().fold(planes[place], |best, played| best.max(played.worth::<S>(planes, index)));
        last = S::before(last, if S::HAS_GAINS { gains[index] } else { 0 }).max(best);
        planes[place] = last;
    }
}

fn in_general<S: MeritScale>(
    works: &[LayerWork],
    piece: Range<usize>,
    first: usize,
    paces: &[usize],
    tape: &mut Tape<S>,
) {
    let mut place = first;
    for (index, lane) in piece.enumerate() {
        for LayerWork { steady, others, lines } in works {
            let mut best = tape.planes[place];
            for played in steady {
                best = best.max(played.worth::<S>(&tape.planes, index));
            }
            for moves in others.iter().filter(|moves| moves.lanes.contains(lane)) {
                let nearest = place - moves.back.get(lane) as usize;
                let option = match &moves.segment {
                    None => tape.planes[moves.plane + nearest],
                    Some((count, pace)) => {
                        tape.least_in_segment(nearest, (count.get(lane) as usize - 1) * paces[*pace], *pace)
                    }
                };
                best = best.max(S::before(option, if S::HAS_GAINS { moves.gain.get(lane) } else { 0 }));
            }
            tape.planes[place] = best;
            for &CloseLines { plane, pace, go_on } in lines {
                let earlier = if go_on.contains(lane) { tape.planes[plane + place - pace] } else { best };
                tape.planes[plane + place] = earlier.min(best);
            }
            paces.iter().enumerate().for_each(|(number, &pace)| tape.link(place, number, pace));
            place += 1;
        }
    }
}
