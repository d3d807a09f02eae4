//! Which device serves each ray of a game, and what they will cost.

use std::collections::BTreeMap;

use super::line::{SetLine, Way};
use crate::budget::Cost;
use crate::convention::Goal;
use crate::methods::table::layers::{Arrow, Layer, Layers};
use crate::methods::table::region::Region;
use crate::sorting::CompactSort;

#[derive(Clone)]
pub struct ValueWiring {
    pub(super) lines: Vec<SetLine>,
    pub(super) layers: Vec<ValueInputs>,
}

#[derive(Clone, Default)]
pub(super) struct ValueInputs {
    /// Each line, with its guard.
    pub lines: Vec<(usize, Option<usize>)>,
    /// Single steps, in order of their first place in a row.
    pub steps: Vec<Arrow<Vec<Way>>>,
}

impl ValueWiring {
    pub fn new(game: &Layers, region: &Region) -> Self {
        let (mut lines, mut numbers) = (Vec::new(), BTreeMap::new());
        let layers = game.layers.iter().map(|layer| {
            let (mut inputs, mut steps) = (ValueInputs::default(), BTreeMap::<_, Vec<Way>>::new());
            for Arrow { shape: ray, guard, target } in &layer.rays {
                if ray.is_step() {
                    steps.entry((*guard, *target)).or_default().push(Way::new(&ray.offset, region));
                    continue;
                }
                let line = *numbers.entry((ray, target)).or_insert_with(|| {
                    lines.push(SetLine::new(ray, *target, region));
                    lines.len() - 1
                });
                inputs.lines.push((line, *guard));
            }
            steps.values_mut().for_each(|ways| ways.arrange_by_key(Way::first_place));
            inputs.steps.extend(steps.into_iter().map(|((guard, target), shape)| Arrow {
                shape,
                guard,
                target,
            }));
            inputs
        });
        Self { layers: layers.collect(), lines }
    }

    pub fn cost(&self, game: &Layers, region: &Region, goal: Goal) -> Cost {
        let corner = region.corner();
        let most_moves = |layer: &Layer| {
            layer.rays.iter().map(|arrow| arrow.shape.moves_from(&corner) as f64).sum::<f64>()
        };
        let has_long_rays = goal == Goal::Grundy && !self.lines.is_empty();
        let largest_value =
            if has_long_rays { game.layers.iter().map(most_moves).fold(0.0, f64::max) / 2.0 } else { 0.0 };
        let steps =
            self.layers.iter().flat_map(|inputs| &inputs.steps).map(|steps| steps.shape.len()).sum::<usize>();
        let breaks =
            game.layers.iter().map(|layer| layer.breaks.len()).sum::<usize>() * region.row_length() / 4;
        let scanned = if self.lines.len() > 1 { largest_value / 200.0 } else { 0.0 };
        let nanoseconds = (8 * region.layers + 15 * game.guards.len() + steps) as f64
            + 0.7 * breaks as f64
            + self.lines.len() as f64 * (5.0 + scanned);
        let cell_bytes = if largest_value < 256.0 {
            1.0
        } else if largest_value < 65536.0 {
            3.0
        } else {
            6.0
        };
        let sets = self.lines.iter().map(|line| line.bytes(1.0 + largest_value / 64.0)).sum::<f64>();
        Cost {
            seconds: (region.cells() / region.layers) as f64 * nanoseconds * 1e-9,
            bytes: region.cells() as f64 * cell_bytes + sets,
        }
    }
}
