//! The value of one position and its first winning moves, read off a theorem.

use dashu_int::{IBig, UBig};

use crate::automata::{Affine, Algebra, Dfa, Track};
use crate::budget::Budget;
use crate::convention::{Nimber, Outcome, Value};
use crate::proof::{AFTER, Direction, Gap, Provable, SPARE, SetMembers, Sought, Theorem, VALUE};

/// The track for what a move leaves in all. The less it takes, the more that is.
const LEFT: Track = SPARE;

pub struct Reading {
    pub theorem: Theorem,
    algebra: Algebra,
    /// Made when moves are first asked for.
    listings: Option<Vec<SortedMoves>>,
}

/// Some of the winning moves, such that sorting them by these tracks puts them in the promised order.
struct SortedMoves {
    moves: Dfa,
    order: Vec<(Track, Direction)>,
    /// For a split: how many heaps each track of the order stands for, after the first.
    copies: Option<Vec<i64>>,
}

/// What a move leaves.
pub struct Leavings {
    /// For each heap: its size, or its parts.
    pub heaps: Vec<Vec<UBig>>,
    pub memory: Vec<IBig>,
}

type Point = Vec<(Track, UBig)>;

impl Reading {
    pub fn new(theorem: Theorem, budget: &Budget) -> Self {
        // The size of a position, and not that of an automaton, decides the work from here on.
        Self { algebra: Algebra::new(theorem.numeration(), u64::MAX, budget), theorem, listings: None }
    }

    /// Where carries are long, a proof may be within reach and its moves not. Other methods must then go on.
    pub fn able_to_list(mut self) -> Sought<Self> {
        if self.theorem.numeration().has_long_carries() {
            self.listings = Some(self.plain_listings()?);
        }
        Ok(self)
    }

    /// Memories that a later proof must cover, to cover all that this one does.
    pub fn extreme_memories(&self) -> [Vec<i64>; 2] {
        let ranges = || self.theorem.model().ranges().iter();
        [
            ranges().map(|range| range.least).collect(),
            ranges().map(|range| range.most.unwrap_or(i64::MAX)).collect(),
        ]
    }

    /// The tracks of these heaps and memories, if the theorem covers them.
    pub fn point(&self, cells: &[IBig]) -> Option<Point> {
        let model = self.theorem.model();
        let floors =
            std::iter::repeat_n(0, model.heaps()).chain(model.ranges().iter().map(|range| range.least));
        let tracks = (0..)
            .zip(cells.iter().zip(floors))
            .map(|(track, (cell, floor))| Some((track, UBig::try_from(cell - floor).ok()?)));
        let mut memory = model.ranges().iter().zip(&cells[model.heaps()..]);
        tracks
            .collect::<Option<_>>()
            .filter(|_| memory.all(|(range, value)| range.most.is_none_or(|most| *value <= most.into())))
    }

    pub fn value(&mut self, cells: &[IBig]) -> Sought<Value> {
        let (point, set) = (self.point(cells).ok_or(Gap::MemoryNotCovered)?, self.theorem.set());
        if self.theorem.quantity() == Provable::Losing {
            return Ok(Outcome::win_if(!self.algebra.contains(set, &point)).into());
        }
        let values = self.algebra.members(set, &point, &[(VALUE, Direction::Rising)], 1)?;
        Ok(Nimber(values.and_then(|mut values| values.pop()?.pop()).ok_or(Gap::MemoryNotCovered)?).into())
    }

    /// Moves to a position of this value. The first `most` in the promised order are among them.
    pub fn results(&mut self, cells: &[IBig], value: &UBig, most: usize) -> Sought<Vec<Leavings>> {
        let mut point = self.point(cells).ok_or(Gap::MemoryNotCovered)?;
        point.push((VALUE, value.clone()));
        let listings = match self.listings.take() {
            Some(listings) => listings,
            None => [self.plain_listings()?, self.split_listings()?].into_iter().flatten().collect(),
        };
        let (model, mut results) = (self.theorem.model(), Vec::new());
        for SortedMoves { moves, order, copies } in self.listings.insert(listings).iter() {
            let members = self.algebra.members(moves, &point, order, most)?;
            for member in members.ok_or(Gap::EndlessMoves)? {
                let after = member.into_iter().skip(1);
                results.push(match copies {
                    Some(copies) => {
                        let sizes = after.zip(copies).filter(|(size, _)| !size.is_zero());
                        let parts: Vec<UBig> = sizes
                            .flat_map(|(size, &copies)| std::iter::repeat_n(size, copies as usize))
                            .collect();
                        Leavings {
                            heaps: vec![if parts.is_empty() { vec![UBig::ZERO] } else { parts }],
                            memory: Vec::new(),
                        }
                    }
                    None => {
                        let mut after: Vec<UBig> = after.collect();
                        let memory = after
                            .drain(model.heaps()..)
                            .zip(model.ranges())
                            .map(|(value, range)| IBig::from(value) + range.least)
                            .collect();
                        Leavings { heaps: after.into_iter().map(|heap| vec![heap]).collect(), memory }
                    }
                });
            }
        }
        Ok(results)
    }

    /// One for each heap that may be the first to change, and one for the moves that change none.
    fn plain_listings(&mut self) -> Sought<Vec<SortedMoves>> {
        let (model, set) = (self.theorem.model(), self.theorem.set());
        let (mut rest, heaps) = (model.moves_into(&mut self.algebra, set)?, model.heaps() as Track);
        let order = || {
            [(LEFT, Direction::Falling)].into_iter().chain(
                (AFTER..)
                    .take(set.tracks().iter().filter(|&&track| track < AFTER).count())
                    .map(|track| (track, Direction::Rising)),
            )
        };
        let is_left = self
            .algebra
            .equal(&Affine::weighted((AFTER..AFTER + heaps).map(|track| (track, 1))), &Affine::track(LEFT))?;
        let mut listings = Vec::new();
        for first in 0..=heaps {
            let stays = if first < heaps {
                self.algebra.equal(&Affine::track(first), &Affine::track(AFTER + first))?
            } else {
                Dfa::constant(false)
            };
            let own = self.algebra.without(&rest, &stays)?;
            rest = self.algebra.and(&rest, &stays)?;
            if !own.is_empty() {
                listings.push(SortedMoves {
                    moves: self.algebra.and(&own, &is_left)?,
                    order: order().collect(),
                    copies: None,
                });
            }
        }
        Ok(listings)
    }

    /// One for each family of splits and each order of its parts by size.
    fn split_listings(&mut self) -> Sought<Vec<SortedMoves>> {
        let (set, mut listings) = (self.theorem.set(), Vec::new());
        for splits in self.theorem.model().splits() {
            let (valued, copies) = (splits.valued(&mut self.algebra, set)?, &splits.copies);
            if copies.iter().any(|&copies| copies > crate::limits::HEAPS as i64) {
                return Err(Gap::TooManyParts);
            }
            let is_left = self
                .algebra
                .equal(&Affine::weighted((AFTER..).zip(copies.iter().copied())), &Affine::track(LEFT))?;
            let valued = self.algebra.and(&valued, &is_left)?;
            for parts in orders(copies.len()) {
                let mut moves = valued.clone();
                for pair in parts.windows(2) {
                    let falls = self
                        .algebra
                        .at_most(&Affine::track(AFTER + pair[1]), &Affine::track(AFTER + pair[0]))?;
                    moves = self.algebra.and(&moves, &falls)?;
                }
                let order = [(LEFT, Direction::Falling)]
                    .into_iter()
                    .chain(parts.iter().map(|part| (AFTER + part, Direction::Rising)));
                listings.push(SortedMoves {
                    moves,
                    order: order.collect(),
                    copies: Some(parts.iter().map(|&part| copies[part as usize]).collect()),
                });
            }
        }
        Ok(listings)
    }
}

fn orders(count: usize) -> Vec<Vec<Track>> {
    let Some(last) = count.checked_sub(1) else { return vec![Vec::new()] };
    let with_last = |order: Vec<Track>| {
        (0..count).map(move |place| [&order[..place], &[last as Track], &order[place..]].concat())
    };
    orders(last).into_iter().flat_map(with_last).collect()
}
