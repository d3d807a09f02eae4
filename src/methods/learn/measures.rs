//! Looks for measures that show that play ends.

use crate::budget::Budget;
use crate::proof::{Gap, Measure, Model, Sought};

/// Takes any candidate that no remaining move raises and some lower, until no move remains.
pub fn measures(model: &Model, budget: &Budget) -> Sought<Vec<Measure>> {
    let algebra = &mut super::algebra(model.numeration(), budget);
    let (mut undecided, mut chosen, candidates) = (model.moves().clone(), Vec::new(), candidates(model));
    'measures: while !undecided.is_empty() {
        for candidate in &candidates {
            if let Some(kept) =
                model.keeping(algebra, &undecided, candidate)?.filter(|kept| *kept != undecided)
            {
                undecided = kept;
                chosen.push(candidate.clone());
                continue 'measures;
            }
        }
        return Err(Gap::NoMeasure);
    }
    model.show_that_play_ends(algebra, &chosen)?;
    Ok(chosen)
}

/// The total of the heaps comes first.
fn candidates(model: &Model) -> Vec<Measure> {
    let (heaps, slots) = (model.heaps(), model.slots() as usize);
    let weighted = |weight: &dyn Fn(usize) -> i64| Measure::Sum((0..slots).map(weight).collect());
    let mut all = vec![weighted(&|slot| (slot < heaps).into()), weighted(&|slot| (slot >= heaps).into())];
    let mut sets: Vec<usize> = (1..1 << slots).collect();
    sets.sort_by_key(|set| set.count_ones());
    all.extend(sets.iter().map(|set| weighted(&|slot| (set >> slot & 1) as i64)));
    all.extend((heaps..slots).map(|rising| weighted(&|slot| -i64::from(slot == rising))));
    for heavy in 0..slots {
        for (own, others) in [(2, 1), (3, 2), (3, 1), (4, 1)] {
            all.push(weighted(&|slot| if slot == heavy { own } else { others }));
        }
    }
    all.push(Measure::LargestHeap);
    // Where heaps rise towards a goal: a constant, or another heap.
    all.push(weighted(&|slot| -i64::from(slot < heaps)));
    for rising in 0..slots {
        all.extend((rising < heaps).then(|| weighted(&|slot| -i64::from(slot == rising))));
        all.push(weighted(&|slot| if slot == rising { 1 } else { -1 }));
        for goal in (0..slots).filter(|&goal| goal != rising) {
            for (own, theirs) in [(1, 1), (2, 1), (1, 2)] {
                all.push(weighted(&|slot| {
                    theirs * i64::from(slot == goal) - own * i64::from(slot == rising)
                }));
            }
        }
    }
    all
}
