//! The slices of one level. Each is an eventually periodic sequence of slices of the level below.

use hashbrown::HashMap;

/// A set of sums, by its number in its level. Equal sets have equal numbers.
pub type Slice = u32;

/// The empty set, in every level.
pub const NO_SUMS: Slice = 0;

#[derive(Clone, Copy)]
pub struct Link {
    /// The sums with no copy of the level's own game, in the level below.
    pub first: Slice,
    /// The other sums, each with one copy fewer.
    pub next: Slice,
    pub rhythm: Rhythm,
}

/// After `tail` terms, a sequence repeats every `cycle`.
#[derive(Clone, Copy)]
pub struct Rhythm {
    pub tail: usize,
    pub cycle: usize,
}

impl Rhythm {
    pub const CONSTANT: Self = Self { tail: 0, cycle: 1 };

    /// Of two sequences side by side.
    pub fn with(self, other: Self) -> Self {
        let common = dashu_base::Gcd::gcd(self.cycle, other.cycle);
        Self { tail: self.tail.max(other.tail), cycle: (self.cycle / common).saturating_mul(other.cycle) }
    }

    /// How many terms say all.
    pub fn terms(self) -> usize {
        self.tail.saturating_add(self.cycle)
    }
}

#[derive(Default)]
pub struct Links {
    links: Vec<Link>,
    by_first_and_next: HashMap<(Slice, Slice), Slice>,
    /// Each cycle by the rotation that sorts first.
    by_cycle: HashMap<Vec<Slice>, Slice>,
}

impl Links {
    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn get(&self, slice: Slice) -> Link {
        self.links[slice as usize]
    }

    /// The endless sequence of a slice.
    #[inline]
    pub fn terms(&self, slice: Slice) -> impl Iterator<Item = Slice> {
        std::iter::successors(Some(self.get(slice)), |link| Some(self.get(link.next))).map(|link| link.first)
    }

    /// The slice whose sequence is `tail`, and then `cycle` for ever.
    pub fn of_terms(&mut self, tail: &[Slice], cycle: &[Slice]) -> Slice {
        let repeating = self.of_cycle(cycle);
        tail.iter().rfold(repeating, |next, &first| match self.by_first_and_next.get(&(first, next)) {
            Some(&known) => known,
            None => {
                let Rhythm { tail, cycle } = self.get(next).rhythm;
                self.push(Link { first, next, rhythm: Rhythm { tail: tail + 1, cycle } })
            }
        })
    }

    fn of_cycle(&mut self, cycle: &[Slice]) -> Slice {
        let repeats_after = |&length: &usize| cycle[length..] == cycle[..cycle.len() - length];
        let length =
            (1..cycle.len()).filter(|&length| cycle.len().is_multiple_of(length)).find(repeats_after);
        let length = length.unwrap_or(cycle.len());
        let rotation = |start: usize| cycle[start..length].iter().chain(&cycle[..start]).copied();
        let start = (0..length).min_by(|&one, &other| rotation(one).cmp(rotation(other))).unwrap_or(0);
        let least: Vec<Slice> = rotation(start).collect();
        let base = self.by_cycle.get(&least).copied().unwrap_or_else(|| {
            let (base, rhythm) = (self.len() as Slice, Rhythm { tail: 0, cycle: length });
            for (index, &first) in least.iter().enumerate() {
                self.push(Link { first, next: base + ((index + 1) % length) as Slice, rhythm });
            }
            self.by_cycle.insert(least, base);
            base
        });
        base + ((length - start) % length) as Slice
    }

    fn push(&mut self, link: Link) -> Slice {
        let slice = self.len() as Slice;
        self.links.push(link);
        self.by_first_and_next.insert((link.first, link.next), slice);
        slice
    }
}
