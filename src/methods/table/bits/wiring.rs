//! Which device serves each ray of a game, and what they will cost.

use std::collections::BTreeMap;

use super::history::RecentLosses;
use super::line::TallyLine;
use super::marks::Marker;
use super::mirror::HeapMirror;
use crate::budget::Cost;
use crate::methods::table::guards::safe_cuts;
use crate::methods::table::layers::{Arrow, Layer, Layers};
use crate::methods::table::region::Region;
use crate::structure::rays::Ray;

#[derive(Clone)]
pub struct BitWiring {
    pub planes: usize,
    /// Tallies are numbered: first the lines, then those that markers fill.
    pub lines: Vec<TallyLine>,
    /// The ray and the target layer of each line.
    line_rays: Vec<(Ray, usize)>,
    pub marked_tallies: usize,
    pub markers: Vec<Marker>,
    pub layers: Vec<BitInputs>,
}

/// The line of each ray and target layer that has one.
type LineNumbers<'a> = BTreeMap<(&'a Ray, usize), usize>;

/// What decides the cells of one layer.
#[derive(Clone, Default)]
pub struct BitInputs {
    /// The layer is plain Nim, as when the last pass is spent. Its losses follow from the XOR, and it has no other input.
    pub is_nim: bool,
    /// Each tally, with its guard.
    pub tallies: Vec<(usize, Option<usize>)>,
    pub tails: Vec<RowTail>,
    /// The layers, each with a guard, that a move reaches without changing a heap, and whose rows have few losses.
    pub echoes: Vec<(usize, Option<usize>)>,
    /// From this cell on, every row has more moves than a veto can reject.
    pub plenty_from: usize,
}

/// A ray that takes any amount from `offset` on along the row. One loss wins all the rest of the row, so it needs no bits.
#[derive(Clone, Copy)]
pub struct RowTail {
    pub offset: usize,
    pub target: usize,
    pub guard: Option<usize>,
}

impl BitInputs {
    pub fn guards(&self) -> impl Iterator<Item = usize> {
        self.tallies
            .iter()
            .chain(&self.echoes)
            .map(|&(_, guard)| guard)
            .chain(self.tails.iter().map(|tail| tail.guard))
            .flatten()
    }
}

impl BitWiring {
    /// `region` may be a strip of the table whose corner is `corner`.
    pub fn new(game: &Layers, region: &Region, corner: &[i64]) -> Self {
        let planes = game.quota.wins_needed as usize;
        let mut wiring = Self {
            planes,
            lines: Vec::new(),
            line_rays: Vec::new(),
            marked_tallies: 0,
            markers: Vec::new(),
            layers: Vec::new(),
        };
        let line_numbers = wiring.add_lines(game, region, corner);
        for layer in 0..game.layers.len() {
            wiring.add_layer(game, layer, region, &line_numbers);
        }
        wiring
    }

    /// Gives a line to each ray that crosses rows. Layers that share a ray and its target share the line.
    fn add_lines<'a>(&mut self, game: &'a Layers, region: &Region, corner: &[i64]) -> LineNumbers<'a> {
        let mut numbers = LineNumbers::new();
        let arrows = (0..game.layers.len()).flat_map(|layer| wired_rays(game, layer));
        for Arrow { shape: ray, target, .. } in arrows.filter(|arrow| !arrow.shape.is_step()) {
            if !numbers.contains_key(&(ray, *target))
                && let Some(line) = TallyLine::new(ray, *target, region, corner)
            {
                numbers.insert((ray, *target), self.lines.len());
                self.lines.push(line);
                self.line_rays.push((ray.clone(), *target));
            }
        }
        numbers
    }

    fn add_layer(&mut self, game: &Layers, layer: usize, region: &Region, line_numbers: &LineNumbers) {
        let plenty_from = plenty_from(&game.layers[layer], region, self.planes);
        let mut inputs = BitInputs { is_nim: is_nim(game, layer), plenty_from, ..BitInputs::default() };
        let (mut tallies_by_guard, mut markers) = (BTreeMap::new(), BTreeMap::new());
        for &Arrow { shape: ref ray, guard, target } in wired_rays(game, layer) {
            let offset = region.back(&ray.offset);
            if let Some(&line) = line_numbers.get(&(ray, target)) {
                inputs.tallies.push((line, guard));
            } else if ray.offset.iter().all(|&take| take == 0) && is_closed(game, target, region) {
                inputs.echoes.push((target, guard));
            } else if is_tail(ray, region) {
                inputs.tails.push(RowTail { offset: offset.along as usize, target, guard });
            } else if offset.fits {
                let tally = *tallies_by_guard
                    .entry(guard)
                    .or_insert_with(|| self.add_marked_tally(guard, &mut inputs));
                let mut to_row = ray.offset.clone();
                to_row[region.row_heap()] = 0;
                let marker = *markers.entry((tally, target, to_row)).or_insert_with(|| {
                    self.markers.push(Marker::new(ray, tally, target, region));
                    self.markers.len() - 1
                });
                self.markers[marker].add_ray(ray, region, self.planes);
            }
        }
        self.layers.push(inputs);
    }

    /// Returns its number among the tallies that markers fill.
    fn add_marked_tally(&mut self, guard: Option<usize>, inputs: &mut BitInputs) -> usize {
        inputs.tallies.push((self.lines.len() + self.marked_tallies, guard));
        self.marked_tallies += 1;
        self.marked_tallies - 1
    }

    /// Each line that crosses the diagonal, with its image.
    pub fn mirrored_lines(&self, mirror: HeapMirror) -> Vec<[usize; 2]> {
        let crossing = self.line_rays.iter().enumerate().filter(|(_, (ray, _))| mirror.crosses(ray));
        let with_image = |(line, (ray, target)): (usize, &(Ray, usize))| {
            let image = (mirror.image(ray), *target);
            [line, self.line_rays.iter().position(|other| *other == image).expect("each ray has its image")]
        };
        crossing.map(with_image).collect()
    }

    pub fn rows_back(&self) -> usize {
        self.lines
            .iter()
            .map(TallyLine::rows_back)
            .chain(self.markers.iter().map(|marker| marker.back.rows))
            .max()
            .unwrap_or(0)
    }

    /// About how many cells of a row lose, in the layer with the most.
    pub fn losses_in_row(&self, layers: &Layers, region: &Region) -> f64 {
        let length = region.row_length() as f64;
        if (0..layers.layers.len()).all(|layer| is_closed(layers, layer, region)) {
            return length.min(self.planes as f64 + 1.0);
        }
        let moves = self.markers.iter().map(Marker::moves).sum::<usize>() / self.layers.len();
        length / (2.0 + (moves as f64).powf(0.6))
    }

    /// The second figure is the number of cells that are judged one at a time.
    pub fn cost(&self, layers: &Layers, region: &Region) -> (Cost, f64) {
        let (length, losses) = (region.row_length() as f64, self.losses_in_row(layers, region));
        let tallies = self.layers.iter().map(|inputs| inputs.tallies.len()).sum::<usize>() as f64;
        let marks = self.markers.iter().map(Marker::moves).sum::<usize>() as f64;
        let unsteady = layers.guards.iter().filter(|guard| safe_cuts(guard, region).is_none()).count() as f64;
        let judged = if unsteady > 0.0 || layers.others().next().is_some() {
            length * self.layers.len() as f64 / 2.0
        } else {
            0.0
        };
        let nanoseconds = self.layers.len() as f64 * (15.0 + 10.0 * losses)
            + 30.0 * layers.guards.len() as f64
            + (self.lines.len() + self.markers.len()) as f64 * 3.0
            + tallies * (self.planes * self.planes) as f64 * (length / 400.0 + losses)
            + marks * losses
            + judged * (20.0 + 20.0 * unsteady);
        let listed = if self.rows_back() > 0 { losses } else { 0.0 };
        let history =
            (RecentLosses::rows_held(self.rows_back()) * self.layers.len()) as f64 * (90.0 + 5.0 * listed);
        let bytes = self.lines.iter().map(|line| line.bytes(self.planes)).sum::<f64>()
            + (self.marked_tallies * self.planes) as f64 * length / 8.0
            + history;
        let rows = region.rows() as f64;
        (Cost { seconds: rows * nanoseconds * 1e-9, bytes }, rows * judged)
    }
}

/// The layer's rays, unless the XOR takes their place.
fn wired_rays(game: &Layers, layer: usize) -> &[Arrow<Ray>] {
    if is_nim(game, layer) { &[] } else { &game.layers[layer].rays }
}

fn is_nim(layers: &Layers, number: usize) -> bool {
    let Layer { rays, others, .. } = &layers.layers[number];
    let takes_from_one_heap = |Arrow { shape: ray, guard, target }: &Arrow<Ray>| {
        let is_unit = ray.offset == ray.direction
            && ray.offset.iter().map(|take| take.unsigned_abs().min(2)).sum::<u64>() == 1;
        is_unit && ray.count.is_none() && guard.is_none() && *target == number
    };
    layers.has_nimbers
        && others.is_empty()
        && Some(rays.len()) == layers.bare.heap_count
        && rays.iter().all(takes_from_one_heap)
}

fn is_tail(ray: &Ray, region: &Region) -> bool {
    let offset = region.back(&ray.offset);
    let direction = region.back(&ray.direction);
    offset.fits && offset.rows == 0 && ray.count.is_none() && direction.along == 1 && direction.rows == 0
}

/// True if the first few losses of each row of the layer win all the rest of it.
fn is_closed(layers: &Layers, layer: usize, region: &Region) -> bool {
    let closes = |arrow: &Arrow<Ray>| {
        arrow.guard.is_none()
            && arrow.target == layer
            && is_tail(&arrow.shape, region)
            && arrow.shape.offset[region.row_heap()] <= 4
    };
    layers.layers[layer].rays.iter().any(closes)
}

fn plenty_from(layer: &Layer, region: &Region, needed: usize) -> usize {
    let in_row = layer.rays.iter().filter(|arrow| arrow.guard.is_none()).flat_map(|arrow| {
        let members = (0..arrow.shape.count.unwrap_or(i64::MAX).min(needed as i64))
            .filter_map(|index| arrow.shape.member(index));
        members
            .map(|takes| region.back(&takes))
            .filter(|back| back.fits && back.rows == 0)
            .map(|back| back.along as usize)
    });
    let mut takes: Vec<usize> = in_row.collect();
    takes.sort_unstable();
    takes.get(needed - 1).copied().unwrap_or(usize::MAX)
}
