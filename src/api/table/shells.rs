//! Openings by their largest heap. Work that goes in this order leaves a whole, smaller table wherever it stops.

use crate::error::Result;
use crate::game::Positions;

/// Visits the openings whose largest heap is `positions.max`, in lexicographic order.
pub fn each_in_shell(positions: Positions, visit: &mut dyn FnMut(&[i64]) -> Result<()>) -> Result<()> {
    let Positions { heaps, min, max, sorted } = positions;
    if heaps == 1 {
        return visit(&[max]);
    }
    let mut opening = vec![max; heaps];
    Positions { heaps: heaps - 1, ..positions }.each(|others| {
        opening[..heaps - 1].copy_from_slice(others);
        let least = if !sorted && others.contains(&max) { min } else { max };
        (least..=max).try_for_each(|last| {
            opening[heaps - 1] = last;
            visit(&opening)
        })
    })
}

/// From one item for each opening, shell after shell, to the order of the positions.
pub fn in_table_order(by_shells: Vec<u32>, positions: Positions) -> Vec<u32> {
    if positions.heaps == 1 {
        return by_shells;
    }
    let within = |max| Positions { max, ..positions }.count().round() as usize;
    let mut next: Vec<usize> = [0].into_iter().chain((positions.min..positions.max).map(within)).collect();
    let mut ordered = Vec::with_capacity(by_shells.len());
    let Ok(()) = positions.each(|heaps| {
        let shell = heaps.iter().fold(0, |shell, &heap| shell.max(heap - positions.min)) as usize;
        ordered.push(by_shells[next[shell]]);
        next[shell] += 1;
        Ok::<(), std::convert::Infallible>(())
    });
    ordered
}
