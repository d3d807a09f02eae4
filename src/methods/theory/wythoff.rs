//! Wythoff's game: the losses are (⌊dφ⌋, ⌊dφ⌋ + d), for the golden ratio φ.

use dashu_base::SquareRoot;
use dashu_int::UBig;

use super::few_heaps::{FewHeaps, sorted};
use super::query::{TheoremQuery, leaving, lowering, verdict};
use crate::error::Result;
use crate::methods::answer::Answer;
use crate::rules::Play;
use crate::sorting::CompactSort;
use crate::text;
use crate::wording::brief;

/// Nim with `pair` is the same game while at most two heaps are non-empty.
pub fn solve(query: TheoremQuery) -> Result<Option<Answer>> {
    let Some(heaps) = FewHeaps::of(query.heaps) else { return Ok(None) };
    let [low, high] = sorted(heaps.sizes);
    let difference = high - low;
    let losing_low = times_golden_ratio(&difference);
    let is_win = *low != losing_low;
    let explanation = || {
        let (d, losing, smaller) = (brief(&difference), brief(&losing_low), brief(low));
        vec![
            text!("explain-wythoff-criterion"),
            text!("explain-wythoff-here", d, losing, smaller, verdict = verdict(is_win)),
        ]
    };
    let from_both = || (*low > losing_low).then(|| low - &losing_low);
    query.answer(is_win, || winning_moves(heaps, from_both()), explanation).map(Some)
}

/// `from_both` is the amount that wins when it is taken from both heaps.
fn winning_moves(heaps: FewHeaps<2>, from_both: Option<UBig>) -> Vec<Play> {
    let FewHeaps { indices: [first, second], sizes: [x, y] } = heaps;
    let mut by_total_take = Vec::new();
    if let Some(size) = Some(partner(y)).filter(|size| size < x) {
        by_total_take.push((x - &size, lowering(first, size)));
    }
    if let Some(take) = from_both {
        by_total_take.push((&take * 2u8, leaving([(first, x - &take), (second, y - &take)])));
    }
    // On a tie the single take stays in front, as it leaves less in the first heap.
    by_total_take.arrange_by(|(one, _), (other, _)| one.cmp(other));
    let on_second = Some(partner(x)).filter(|size| size < y).map(|size| lowering(second, size));
    by_total_take.into_iter().map(|(_, play)| play).chain(on_second).collect()
}

/// ⌊nφ⌋, which is ⌊(n + √(5n²)) / 2⌋.
fn times_golden_ratio(number: &UBig) -> UBig {
    (number + (number.sqr() * 5u8).sqrt()) >> 1
}

/// The one size that makes a loss beside this heap.
fn partner(heap: &UBig) -> UBig {
    // The losses whose smaller heap is in 1..=heap number ⌊(heap + 1) / φ⌋, and 1 / φ is φ - 1.
    let next = heap + 1u8;
    let count = times_golden_ratio(&next) - next;
    if times_golden_ratio(&count) == *heap { heap + count } else { count }
}
