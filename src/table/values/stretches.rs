//! The order in which a sweep takes its cells: stretches of rows, each with its moves of no known shape listed ahead.

use std::ops::Range;

use rayon::prelude::*;

use super::runs::{Lister, Run};
use crate::table::layers::Layers;
use crate::table::region::Region;

/// Columns this long stay in the nearest cache.
const LANES: usize = 1024;
/// In shorter rows, columns cost more than they save.
const LEAST_ROW: usize = 16;

pub struct Stretch {
    pub row: usize,
    pub places: Range<usize>,
    /// For each layer, its runs in order of place, unless the mover must be asked.
    pub runs: Vec<Option<Vec<Run>>>,
    lanes: usize,
}

pub struct Stretches<'a> {
    region: &'a Region,
    listers: Vec<Option<Vec<Lister>>>,
    row: usize,
    place: usize,
    length: usize,
}

/// `None` for a layer that the mover must serve.
pub fn listers(game: &Layers, region: &Region) -> Vec<Option<Vec<Lister>>> {
    let of_layers = game
        .layers
        .iter()
        .map(|layer| layer.others.iter().map(|(family, target)| Lister::new(family, *target)).collect());
    of_layers.map(|listers: Option<_>| listers.filter(|_| region.row_length() >= LEAST_ROW)).collect()
}

impl<'a> Stretches<'a> {
    pub fn new(game: &Layers, region: &'a Region) -> Self {
        Self { region, listers: listers(game, region), row: 0, place: 0, length: LEAST_ROW }
    }

    pub fn has_work(&self) -> bool {
        self.listers.iter().flatten().any(|listers| !listers.is_empty())
    }

    /// The next few stretches, or none at the end.
    pub fn next(&mut self, threads: usize) -> Vec<Stretch> {
        let (row_length, mut batch) = (self.region.row_length(), Vec::new());
        while batch.len() < if threads > 1 { 16 * threads } else { 1 } && self.row < self.region.rows() {
            let end = row_length.min(self.place + self.length);
            batch.push(Stretch { row: self.row, places: self.place..end, runs: Vec::new(), lanes: 0 });
            (self.row, self.place) = if end == row_length { (self.row + 1, 0) } else { (self.row, end) };
        }
        match threads {
            1 => batch.iter_mut().for_each(|stretch| self.list(stretch)),
            _ => batch.par_iter_mut().for_each(|stretch| self.list(stretch)),
        }
        let lanes_a_place =
            batch.iter().map(|stretch| stretch.lanes.div_ceil(stretch.places.len())).fold(1, usize::max);
        self.length = (LANES / lanes_a_place).clamp(1, 2 * self.length);
        batch
    }

    fn list(&self, stretch: &mut Stretch) {
        let mut heaps = vec![0; self.region.heaps()];
        self.region.locate_row(stretch.row, &mut heaps);
        for listers in &self.listers {
            let add_family = |mut all: Vec<Run>, lister: &Lister| {
                let (runs, lanes) = lister.runs(self.region, &heaps, stretch.places.clone())?;
                stretch.lanes = stretch.lanes.max(lanes);
                if all.is_empty() {
                    return Some(runs);
                }
                all.extend(runs);
                all.sort_by_key(|run| run.place);
                Some(all)
            };
            let runs = listers.as_ref().and_then(|listers| listers.iter().try_fold(Vec::new(), add_family));
            stretch.runs.push(runs);
        }
    }
}
