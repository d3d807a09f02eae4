//! Where a game lies among the numbers: Conway's sections of the number line.

use crate::Dyadic;

/// A place just beside a number. A game is at most the numbers above its left cut, and at least those below its right.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Section {
    pub stop: Dyadic,
    pub is_above: bool,
}

impl Section {
    #[inline]
    pub fn shifted(&self, number: &Dyadic) -> Self {
        Self { stop: &self.stop + number, is_above: self.is_above }
    }

    fn mirrored(&self) -> Self {
        Self { stop: -&self.stop, is_above: !self.is_above }
    }

    fn lies_above(&self, number: &Dyadic) -> bool {
        (&self.stop, self.is_above) > (number, false)
    }

    /// The least multiple of 2^-`places` above it.
    fn next_multiple(&self, places: usize) -> Dyadic {
        let is_own = !self.is_above && self.stop.places() <= places;
        if is_own { self.stop.clone() } else { self.stop.next_multiple(places) }
    }
}

/// The integer nearest to 0 between two cuts in order, or else the fraction with the least denominator.
pub(crate) fn simplest_between(low: Option<&Section>, high: Option<&Section>) -> Dyadic {
    match (low, high) {
        (Some(low), _) if low.lies_above(&Dyadic::ZERO) => simplest_positive(low, high),
        (_, Some(high)) if !high.lies_above(&Dyadic::ZERO) => {
            -&simplest_positive(&high.mirrored(), low.map(Section::mirrored).as_ref())
        }
        _ => Dyadic::ZERO,
    }
}

fn simplest_positive(low: &Section, high: Option<&Section>) -> Dyadic {
    let Some(high) = high else { return low.next_multiple(0) };
    let (mut fewest, mut enough) = (0, low.stop.places().max(high.stop.places()) + 1);
    while fewest < enough {
        let places = fewest.midpoint(enough);
        if high.lies_above(&low.next_multiple(places)) { enough = places } else { fewest = places + 1 }
    }
    low.next_multiple(enough)
}
