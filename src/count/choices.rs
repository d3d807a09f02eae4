//! The sizes that the heaps of a counted opening may have.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use crate::budget::{Budget, Meter};
use crate::error::Result;

/// Inclusive at both ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SizeBounds {
    pub least: UBig,
    pub most: UBig,
}

#[derive(Clone, PartialEq, Eq)]
pub struct HeapChoices {
    /// One for all the heaps, or one for each.
    pub bounds: Vec<SizeBounds>,
    /// The only sizes allowed, in increasing order.
    pub sizes: Option<Arc<[UBig]>>,
    /// The heaps never decrease.
    pub sorted: bool,
    /// What the heaps add up to.
    pub total: Option<UBig>,
}

impl SizeBounds {
    pub const EMPTY: Self = Self { least: UBig::ONE, most: UBig::ZERO };

    pub fn is_empty(&self) -> bool {
        self.least > self.most
    }

    pub fn count(&self) -> UBig {
        if self.is_empty() { UBig::ZERO } else { &self.most + 1u8 - &self.least }
    }

    pub fn narrow(&mut self, other: &Self) {
        self.least = (&self.least).max(&other.least).clone();
        self.most = (&self.most).min(&other.most).clone();
    }
}

impl HeapChoices {
    pub fn bounds_of(&self, heap: usize) -> &SizeBounds {
        &self.bounds[heap.min(self.bounds.len() - 1)]
    }

    /// The bounds that hold for every heap.
    pub fn hull(&self) -> SizeBounds {
        let least = self.bounds.iter().map(|bounds| &bounds.least).min().cloned().unwrap_or_default();
        let most = self.bounds.iter().map(|bounds| &bounds.most).max().cloned().unwrap_or_default();
        SizeBounds { least, most }
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.iter().any(SizeBounds::is_empty)
    }

    /// True if they are just the positions of a table.
    pub fn is_cube(&self) -> bool {
        self.bounds.len() == 1 && self.sizes.is_none() && self.total.is_none()
    }

    /// Narrows the bounds by what the rest implies.
    pub(super) fn tighten(&mut self) {
        for heap in 0..self.bounds.len() {
            let most = self.total.clone().unwrap_or_else(|| self.bounds[heap].most.clone());
            self.bounds[heap].narrow(&SizeBounds { least: UBig::ZERO, most });
            self.bounds[heap] = match self.listed_in(&self.bounds[heap]) {
                Some([]) => SizeBounds::EMPTY,
                Some(sizes) => SizeBounds { least: sizes[0].clone(), most: sizes[sizes.len() - 1].clone() },
                None => continue,
            };
        }
        if self.bounds.iter().all(|bounds| *bounds == self.bounds[0]) {
            self.bounds.truncate(1);
        }
    }

    /// In order, each heap is also held to the least size of the one before, and to the cap of the next.
    pub(super) fn pass_on_bounds(&mut self) {
        let count = if self.sorted { self.bounds.len() } else { 0 };
        let bounds = &mut self.bounds;
        for heap in 1..count {
            bounds[heap].least = (&bounds[heap].least).max(&bounds[heap - 1].least).clone();
        }
        for heap in (1..count).rev() {
            bounds[heap - 1].most = (&bounds[heap - 1].most).min(&bounds[heap].most).clone();
        }
    }

    fn listed_in(&self, bounds: &SizeBounds) -> Option<&[UBig]> {
        let sizes = self.sizes.as_deref()?;
        let sizes = &sizes[sizes.partition_point(|size| *size < bounds.least)..];
        Some(&sizes[..sizes.partition_point(|size| *size <= bounds.most)])
    }

    pub fn contains(&self, heaps: &[UBig]) -> bool {
        let is_allowed = |(heap, size): (usize, &UBig)| {
            let SizeBounds { least, most } = self.bounds_of(heap);
            (least..=most).contains(&size)
                && self.sizes.as_ref().is_none_or(|sizes| sizes.binary_search(size).is_ok())
        };
        heaps.iter().enumerate().all(is_allowed)
            && (!self.sorted || heaps.is_sorted())
            && self.total.as_ref().is_none_or(|total| heaps.iter().sum::<UBig>() == *total)
    }

    /// The number of positions of a [cube](Self::is_cube).
    pub fn size_of_cube(&self, heaps: usize) -> IBig {
        let side = self.bounds[0].count();
        let choose = |count: UBig, heap: usize| count * (&side + heap) / (heap + 1);
        if self.sorted { (0..heaps).fold(UBig::ONE, choose) } else { side.pow(heaps) }.into()
    }

    /// About how many positions there are on so many heaps, and seldom too few.
    pub fn estimate(&self, heaps: usize) -> f64 {
        let side = |heap| {
            let bounds = self.bounds_of(heap);
            self.listed_in(bounds).map_or_else(|| bounds.count().to_f64().value(), |sizes| sizes.len() as f64)
        };
        let multisets = |side: f64, size: usize| (1..=size).map(|k| 1.0 + (side - 1.0) / k as f64).product();
        let (mut count, widest) =
            ((0..heaps).map(side).product::<f64>(), (0..heaps).map(side).fold(1.0, f64::max));
        if let Some(total) = self.total.as_ref().map(|total| total.to_f64().value()) {
            count = (count / widest).min(multisets(total + 1.0, heaps - 1));
            if self.sorted {
                let orders: f64 = (1..=heaps).map(|heap| heap as f64).product();
                let spread = multisets(total + 1.0 + (heaps * (heaps - 1) / 2) as f64, heaps - 1) / orders;
                // Hardy and Ramanujan's estimate of the partitions of the total.
                count = count.min(spread).min((2.566 * total.sqrt()).exp() / (6.9 * total).max(1.0));
            }
        }
        let count = if self.sorted { count.min(multisets(widest, heaps)) } else { count };
        if count.is_nan() { f64::INFINITY } else { count }
    }

    /// Visits the positions on so many heaps. The largest come first, so that what solves them serves the rest.
    pub fn each(
        &self,
        heaps: usize,
        budget: &Budget,
        visit: &mut dyn FnMut(&[UBig]) -> Result<()>,
    ) -> Result<()> {
        let mut before = vec![SizeBounds { least: UBig::ZERO, most: UBig::ZERO }];
        for heap in 0..heaps {
            let (own, sum) = (self.bounds_of(heap), &before[heap]);
            before.push(SizeBounds { least: &sum.least + &own.least, most: &sum.most + &own.most });
        }
        let (position, meter) = (vec![UBig::ZERO; heaps], Meter::new(budget));
        ChoiceWalk { choices: self, before, position, meter, visit }.choose(heaps, self.total.as_ref())
    }
}

/// Chooses the heaps from the last to the first.
struct ChoiceWalk<'a> {
    choices: &'a HeapChoices,
    /// For each heap, what those before it can add up to.
    before: Vec<SizeBounds>,
    position: Vec<UBig>,
    meter: Meter,
    visit: &'a mut dyn FnMut(&[UBig]) -> Result<()>,
}

impl ChoiceWalk<'_> {
    /// `total` is for the heaps that are still open.
    fn choose(&mut self, open: usize, total: Option<&UBig>) -> Result<()> {
        self.meter.tick(8)?;
        let Some(heap) = open.checked_sub(1) else { return (self.visit)(&self.position) };
        let (choices, bounds) = (self.choices, self.room_for(heap, total));
        let mut take = |size: &UBig| {
            self.position[heap].clone_from(size);
            self.choose(heap, total.map(|total| total - size).as_ref())
        };
        if let Some(sizes) = choices.listed_in(&bounds) {
            return sizes.iter().rev().try_for_each(take);
        }
        let mut size = bounds.most + 1u8;
        while size > bounds.least {
            size -= 1u8;
            take(&size)?;
        }
        Ok(())
    }

    fn room_for(&self, heap: usize, total: Option<&UBig>) -> SizeBounds {
        let (mut bounds, sorted) = (self.choices.bounds_of(heap).clone(), self.choices.sorted);
        if let Some(next) = self.position.get(heap + 1).filter(|next| sorted && **next < bounds.most) {
            bounds.most = next.clone();
        }
        let (Some(total), others) = (total, &self.before[heap]) else { return bounds };
        if *total < others.least {
            return SizeBounds::EMPTY;
        }
        let mean = if sorted { (total + heap) / (heap + 1) } else { UBig::ZERO };
        let least = (total - total.min(&others.most)).max(mean);
        bounds.narrow(&SizeBounds { least, most: total - &others.least });
        bounds
    }
}
