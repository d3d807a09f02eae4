//! Moore's game, on up to K heaps a move: a loss has a multiple of K + 1 ones in every binary column.

mod ordered;

use dashu_base::BitTest;
use dashu_int::{UBig, Word};

use super::binary::{SHOWN_COLUMNS, table};
use super::nim;
use super::query::{TheoremQuery, leaving};
use crate::error::Result;
use crate::methods::answer::Answer;
use crate::rules::Play;
use crate::sorting::CompactSort;
use crate::wording::joined;
use crate::{Text, text};

pub fn solve(query: TheoremQuery, most_heaps: u64) -> Result<Answer> {
    if most_heaps == 1 {
        return nim::solve(query, text!("explain-moore-one-heap"));
    }
    let columns = ColumnCounts::of(query.heaps, most_heaps + 1);
    let is_win = columns.highest_uneven().is_some();
    let (mut moves, mut truncated) = (Vec::new(), false);
    if query.lists_moves(is_win) {
        truncated = !ordered::list(query, &columns, &mut moves)?;
        if moves.is_empty() {
            moves.push(textbook_move(query, columns.clone())?);
        }
        truncated &= moves.len() < query.wanted.moves;
    }
    let answer = query.answer(is_win, || moves, || explanation(query.heaps, &columns))?;
    Ok(Answer { truncated, ..answer })
}

/// The number of 1s in each binary column, lowest first.
#[derive(Clone)]
struct ColumnCounts {
    ones: Vec<u64>,
    modulus: u64,
}

impl ColumnCounts {
    fn of(heaps: &[UBig], modulus: u64) -> Self {
        let mut ones = vec![0; heaps.iter().map(UBig::bit_len).max().unwrap_or(0)];
        heaps.iter().for_each(|heap| each_one(heap, |bit| ones[bit] += 1));
        Self { ones, modulus }
    }

    fn remove(&mut self, heap: &UBig) {
        each_one(heap, |bit| self.ones[bit] -= 1);
    }

    fn excess(&self, bit: usize) -> u64 {
        self.ones[bit] % self.modulus
    }

    /// The 1s that this column lacks for a multiple.
    fn shortfall(&self, bit: usize) -> u64 {
        (self.modulus - self.excess(bit)) % self.modulus
    }

    fn highest_uneven(&self) -> Option<usize> {
        (0..self.ones.len()).rfind(|&bit| self.excess(bit) > 0)
    }
}

fn each_one(number: &UBig, mut visit: impl FnMut(usize)) {
    for (place, mut word) in number.as_words().iter().copied().enumerate() {
        while word != 0 {
            visit(place * Word::BITS as usize + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// Moore's own move. From the highest column down, heaps already lowered fill the column if they can;
/// otherwise further heaps give up their 1 in it, and that never makes more than K in all.
fn textbook_move(query: TheoremQuery, mut untouched: ColumnCounts) -> Result<Play> {
    let heaps = query.heaps;
    let mut is_lowered = vec![false; heaps.len()];
    let mut lowered: Vec<(usize, UBig)> = Vec::new();
    for bit in (0..untouched.ones.len()).rev() {
        query.budget.check()?;
        if untouched.shortfall(bit) <= lowered.len() as u64 {
            lowered[..untouched.shortfall(bit) as usize].iter_mut().for_each(|(_, size)| size.set_bit(bit));
            continue;
        }
        for (index, heap) in heaps.iter().enumerate() {
            if heap.bit(bit) && !is_lowered[index] {
                is_lowered[index] = true;
                untouched.remove(heap);
                lowered.push((index, heap >> (bit + 1) << (bit + 1)));
                if untouched.excess(bit) == 0 {
                    break;
                }
            }
        }
    }
    lowered.arrange_by_key(|&(index, _)| index);
    Ok(leaving(lowered))
}

fn explanation(heaps: &[UBig], columns: &ColumnCounts) -> Vec<Text> {
    let ColumnCounts { ones, modulus } = columns;
    let mut lines = vec![text!("explain-moore-criterion", modulus)];
    lines.extend(table(heaps.iter().enumerate(), None));
    if (1..=SHOWN_COLUMNS).contains(&ones.len()) {
        lines.push(text!("explain-moore-columns", counts = joined(ones.iter().rev(), text!("join-list"))));
    }
    lines.push(match columns.highest_uneven() {
        Some(bit) => text!("explain-moore-win", bit, count = ones[bit], modulus),
        None => text!("explain-moore-loss"),
    });
    lines
}
