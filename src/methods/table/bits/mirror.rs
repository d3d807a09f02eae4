//! Halves the work where two heaps are interchangeable: those that number the planes and the rows of a plane.
//!
//! The rows of each plane are then filled only up to the *diagonal*, where the two heaps are equal. Each loss also
//! stands for its mirror image. A line that comes from beyond the diagonal meets its own image there, and takes
//! its tally from that.

use super::sweep::BitSweep;
use crate::error::Result;
use crate::methods::table::layers::{Arrow, Layers};
use crate::methods::table::region::Region;
use crate::rules::{Expr, MoveFamily};
use crate::structure::facts::Facts;
use crate::structure::rays::Ray;
use crate::structure::spelling::spelling;

#[derive(Clone, Copy)]
pub struct HeapMirror {
    /// The heap that numbers the planes, and the one that numbers the rows of a plane.
    pub outer: usize,
    inner: usize,
}

impl HeapMirror {
    /// `None` unless swapping the two heaps leaves the table and each layer as it is, and all moves keep to one side.
    pub fn of(game: &Layers, region: &Region) -> Option<Self> {
        let &[.., outer, inner, _] = &region.axes[..] else { return None };
        let (mirror, corner) = (Self { outer, inner }, region.corner());
        let keeps_to_side = |ray: &Ray| {
            let stays_in_row = |takes: &[i64]| {
                takes.iter().enumerate().all(|(heap, &take)| take == 0 || heap == region.row_heap())
            };
            // A steeper line would jump over the diagonal.
            let meets_diagonal = matches!((ray.direction[outer], ray.direction[inner]), (one @ 0.., other @ 0..) if one.abs_diff(other) <= 1);
            stays_in_row(&ray.offset) && stays_in_row(&ray.direction)
                || ray.offset == ray.direction && ray.count.is_none() && meets_diagonal
        };
        let is_square = corner[outer] == corner[inner] && region.maxima[outer] == region.maxima[inner];
        let applies = is_square
            && game.others().next().is_none()
            && game.rays().all(keeps_to_side)
            && mirror.has_all_images(game, region);
        applies.then_some(mirror)
    }

    fn has_all_images(self, game: &Layers, region: &Region) -> bool {
        // A failure beyond the diagonal would go unseen.
        let cannot_fail = |guard: &Expr| {
            let family = MoveFamily { conditions: vec![guard.clone()], ..MoveFamily::default() };
            Facts::cannot_fail(&family, Some(region.heaps()))
        };
        let are_images = |guard: Option<usize>, other: Option<usize>| match guard.zip(other) {
            Some((guard, other)) => self
                .guard_image(&game.guards[guard])
                .is_some_and(|image| spelling(&image) == spelling(&game.guards[other])),
            None => guard == other,
        };
        let has_image = |arrow: &Arrow<Ray>, all: &[Arrow<Ray>]| {
            let image = self.image(&arrow.shape);
            // The arrows of a layer are in the order of their rays.
            let later = all[all.partition_point(|other| other.shape < image)..].iter();
            let mut alike = later.take_while(|other| other.shape == image);
            alike.any(|other| other.target == arrow.target && are_images(arrow.guard, other.guard))
        };
        game.guards.iter().all(cannot_fail)
            && game.layers.iter().all(|layer| layer.rays.iter().all(|arrow| has_image(arrow, &layer.rays)))
    }

    /// `None` if the guard reads heaps other than by their numbers.
    fn guard_image(self, guard: &Expr) -> Option<Expr> {
        let is_opaque = guard.any(&mut |node| {
            node.heap_index().is_none() && (matches!(node, Expr::Heap(_)) || node.folds_heaps())
        });
        let swapped = |heap| {
            if heap == self.outer {
                self.inner
            } else if heap == self.inner {
                self.outer
            } else {
                heap
            }
        };
        (!is_opaque).then(|| guard.rewrite(&mut |node| node.heap_index().map(swapped).map(Expr::heap_at)))
    }

    pub fn image(self, ray: &Ray) -> Ray {
        let mut image = ray.clone();
        image.offset.swap(self.outer, self.inner);
        image.direction.swap(self.outer, self.inner);
        image
    }

    /// True if the ray leads from the diagonal to the rows that are not filled.
    pub fn crosses(self, ray: &Ray) -> bool {
        ray.direction[self.outer] > ray.direction[self.inner]
    }
}

impl BitSweep<'_> {
    /// Comes before the row on the diagonal is entered.
    pub(super) fn reflect_lines(&mut self) {
        for &pair in &self.wins.mirrored_lines {
            let [line, image] =
                self.wins.lines.get_disjoint_mut(pair).expect("a line that crosses is not its own image");
            line.copy_next(image, &mut self.wins.arena, self.size.planes);
        }
    }

    pub(super) fn skip_rows(&mut self, rows: usize) {
        self.wins.lines.iter_mut().for_each(|line| line.skip(rows));
        self.at.row += rows;
    }

    /// Keeps the image of a loss of the current row, unless that is the loss itself.
    pub(super) fn keep_image(&mut self, mirror: HeapMirror, layer: usize, loss: usize) -> Result<()> {
        let HeapMirror { outer, inner } = mirror;
        let distance = (self.at.heaps[outer] - self.at.heaps[inner]) as usize;
        if distance == 0 {
            return Ok(());
        }
        self.at.heaps.swap(outer, inner);
        let kept = self.keep_in_row(
            self.at.table_row - distance * (self.job.region.rows_in_plane() - 1),
            layer,
            loss,
        );
        self.at.heaps.swap(outer, inner);
        kept
    }
}
