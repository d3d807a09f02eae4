//! The heaps that an [`Edit`] leaves.

use dashu_int::{IBig, UBig};

use super::Exact;
use super::value::{Evaluation, StoredAt};
use crate::edit::Edit;
use crate::fault::{Excess, Undefined};
use crate::sorting::CompactSort;
use crate::{Form, Position, limits};

/// An edit with its place and its fragments worked out.
pub(super) struct Substitution {
    /// The index from 0 of the first heap that goes.
    pub heap: usize,
    /// What takes the place of the heaps, or `None` if that is no move.
    pub heaps: Option<Vec<UBig>>,
}

impl Substitution {
    pub fn of(edit: &Edit, max_take: Option<i64>, evaluation: &mut Evaluation) -> Exact<Self> {
        let place = evaluation.place(&edit.heaps[0])?;
        let StoredAt::Heap(heap) = place else { unreachable!("lowering lets a move edit only heaps") };
        let mut runs: Vec<Vec<IBig>> = Vec::new();
        for fragment in &edit.fragments {
            evaluation.each_choice(&fragment.bindings, &fragment.condition, &mut |evaluation| {
                let sizes: Vec<IBig> =
                    fragment.sizes.iter().map(|size| evaluation.value(size)).collect::<Exact<_>>()?;
                let copies = UBig::try_from(evaluation.value(&fragment.copies)?)
                    .map_err(|_| Undefined::NegativeCopies)?;
                if edit.keeps_zeros || !sizes.iter().all(IBig::is_zero) {
                    let room = limits::HEAPS / sizes.len() - runs.len();
                    let copies =
                        usize::try_from(copies).ok().filter(|&copies| copies <= room).ok_or(Excess::Heaps)?;
                    evaluation.meter.tick(copies)?;
                    runs.extend(std::iter::repeat_n(sizes, copies));
                }
                Ok(true)
            })?;
        }
        if edit.is_of_part {
            runs.arrange_by(|first, second| second.cmp(first));
            runs.resize(runs.len().max(1), vec![IBig::ZERO; edit.heaps.len()]);
        }
        let taken = evaluation.read(place) - runs.iter().flatten().sum::<IBig>();
        let heaps: Option<Vec<UBig>> = runs.into_iter().flatten().map(|size| size.try_into().ok()).collect();
        Ok(Self { heap, heaps: heaps.filter(|_| max_take.is_none_or(|most| taken <= most.into())) })
    }

    /// Two edits of one heap clash, unless they agree that nothing takes its place.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let leaves_some = self.heaps.as_ref().is_some_and(|heaps| !heaps.is_empty());
        self.heap == other.heap && (leaves_some || self.heaps != other.heaps)
    }

    /// False if it is no move. Each new part gets a copy of the old one's memory.
    pub fn apply(&self, form: &Form, width: usize, position: &mut Position) -> bool {
        let Some(heaps) = &self.heaps else { return false };
        let (part, memories) = (self.heap / width, form.part_memory.len());
        let own = part * memories..(part + 1) * memories;
        let memory = position.part_memory[own.clone()].to_vec();
        position.part_memory.splice(own, memory.iter().cycle().take(memories * heaps.len() / width).cloned());
        position.heaps.splice(self.heap..self.heap + width, heaps.iter().cloned());
        true
    }
}
