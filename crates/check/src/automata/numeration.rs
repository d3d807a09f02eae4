//! Ways to write numbers in digits, lowest first.
//!
//! Place 0 is worth 1, and each *rule* gives the worth of the next place from those of the places below it.
//! Zeckendorf's first rule is `[2]`, and all its others are `[1, 1]`. A numeral is greedy: the digits below any
//! place add up to less than that place is worth. So each number has just one, and numerals sort as numbers do.

use dashu_base::BitTest;
use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use crate::{Text, text};

/// How many places a rule may draw on.
pub const ORDER: usize = 4;
const MOST_RULES: usize = 16;
const LARGEST_DIGIT: u8 = 35;

/// How many times to take a place, the place below it, and so on, to make the place above it.
pub type PlaceRule = [u8; ORDER];

/// A numeration whose rules repeat from some place on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenSystem", into = "WrittenSystem")]
pub struct NumberSystem {
    rules: [PlaceRule; MOST_RULES],
    /// The first of the rules that repeat.
    preperiod: u8,
    phases: u8,
    radix: u8,
}

impl NumberSystem {
    pub const BINARY: Self = Self::unchecked(&[[2, 0, 0, 0]], 0);
    pub const TERNARY: Self = Self::unchecked(&[[3, 0, 0, 0]], 0);
    pub const ZECKENDORF: Self = Self::unchecked(&[[2, 0, 0, 0], [1, 1, 0, 0]], 1);
    pub const PELL: Self = Self::unchecked(&[[2, 0, 0, 0], [2, 1, 0, 0]], 1);
    pub const TRIBONACCI: Self = Self::unchecked(&[[2, 0, 0, 0], [2, 0, 0, 0], [1, 1, 1, 0]], 2);
    /// Those that are tried when nothing points to another.
    pub const USUAL: [Self; 3] = [Self::BINARY, Self::ZECKENDORF, Self::TERNARY];
    const NAMED: [(&str, Self); 3] =
        [("zeckendorf", Self::ZECKENDORF), ("pell", Self::PELL), ("tribonacci", Self::TRIBONACCI)];

    const fn unchecked(given: &[PlaceRule], preperiod: usize) -> Self {
        let (mut rules, mut radix, mut phase) = ([[0; ORDER]; MOST_RULES], 0, 0);
        while phase < given.len() {
            rules[phase] = given[phase];
            let digits = given[phase][0] + !matches!(given[phase], [_, 0, 0, 0]) as u8;
            radix = if digits > radix { digits } else { radix };
            phase += 1;
        }
        Self { rules, preperiod: preperiod as u8, phases: phase as u8, radix }
    }

    /// The rules of the first places, and then those that repeat. `None` unless each is as a greedy numeral would be.
    pub fn new(start: &[PlaceRule], repeated: &[PlaceRule]) -> Option<Self> {
        let repeats = |&period: &usize| repeated.chunks(period).all(|run| *run == repeated[..period]);
        let period = (1..=repeated.len().min(MOST_RULES)).find(repeats)?;
        let mut rules = [start, &repeated[..period]].concat();
        while rules.len() > period && rules.last() == rules.get(rules.len() - 1 - period) {
            rules.pop();
        }
        let are_small = rules.len() <= MOST_RULES && rules.iter().all(|rule| rule[0] <= LARGEST_DIGIT);
        let system = are_small.then(|| Self::unchecked(&rules, rules.len() - period))?;
        (0..rules.len() + ORDER).all(|place| system.is_sound_at(place)).then_some(system)
    }

    /// The next place is worth more than this one, and no ending of the rule is worth more than the place above it.
    fn is_sound_at(self, place: usize) -> bool {
        let rule = self.rule(place);
        let fits = |skipped: usize| match place.checked_sub(skipped) {
            Some(lower) => rule[skipped..] <= self.rule(lower)[..ORDER - skipped],
            None => rule[skipped] == 0,
        };
        rule > [1, 0, 0, 0] && (1..ORDER).all(fits)
    }

    pub fn in_base(base: u8) -> Option<Self> {
        Self::new(&[], &[[base, 0, 0, 0]])
    }

    /// The base, if the places are its powers.
    pub fn base(self) -> Option<usize> {
        (self.phases == 1).then_some(self.radix())
    }

    /// True if each place is a multiple of the last plus the one before, as in a continued fraction.
    pub fn is_ostrowski(self) -> bool {
        self.phases > 1 && (1..=self.phases()).all(|place| self.rule(place)[1..] == [1, 0, 0])
    }

    /// True if its adder is so large that a rule's moves are better kept as factors.
    pub fn has_long_carries(self) -> bool {
        self.base().is_none() && (self.radix > 2 || self.rules.iter().any(|rule| rule[2..] != [0, 0]))
    }

    pub fn preperiod(self) -> usize {
        self.preperiod.into()
    }

    /// The number of places before the rules start again.
    pub fn phases(self) -> usize {
        self.phases.into()
    }

    pub fn period(self) -> usize {
        self.phases() - self.preperiod()
    }

    /// The first place that has the rules of this one from there on.
    pub fn phase(self, place: usize) -> usize {
        place.checked_sub(self.preperiod()).map_or(place, |past| self.preperiod() + past % self.period())
    }

    /// The rule that makes the place above this one.
    pub fn rule(self, place: usize) -> PlaceRule {
        self.rules[self.phase(place)]
    }

    pub fn name(self) -> Text {
        match (self, self.base()) {
            (Self::BINARY, _) => text!("claim-digits-base-2"),
            (Self::TERNARY, _) => text!("claim-digits-base-3"),
            (Self::ZECKENDORF, _) => text!("claim-digits-zeckendorf"),
            (Self::PELL, _) => text!("claim-digits-pell"),
            (Self::TRIBONACCI, _) => text!("claim-digits-tribonacci"),
            (_, Some(base)) => text!("claim-digits-base", base),
            (_, None) => {
                let places: Vec<String> = self.first_places().map(|weight| weight.to_string()).collect();
                text!("claim-digits-places", places = places.join(", "))
            }
        }
    }

    /// Enough of the weights to show every rule at work twice.
    pub fn first_places(self) -> impl Iterator<Item = i64> {
        self.weights().take(self.phases() + self.period() + 2)
    }

    /// The number of different digits.
    #[inline]
    pub fn radix(self) -> usize {
        self.radix.into()
    }

    /// The digit of the track at this index in a letter.
    #[inline]
    pub fn digit(self, letter: usize, index: usize) -> usize {
        if self.radix == 2 {
            letter >> index & 1
        } else {
            letter / self.radix().pow(index as u32) % self.radix()
        }
    }

    /// The letter that has these digits, one for each track.
    pub fn letter(self, digits: impl DoubleEndedIterator<Item = usize>) -> usize {
        digits.rfold(0, |letter, digit| letter * self.radix() + digit)
    }

    /// What a 1 is worth in each place, as far as 64 bits go.
    pub fn weights(self) -> impl Iterator<Item = i64> {
        self.exact_weights().map_while(|weight| weight.try_into().ok())
    }

    pub fn exact_weights(self) -> impl Iterator<Item = UBig> {
        self.windows_from(0, Self::FIRST_WINDOW).map(|[weight, ..]| weight)
    }

    const FIRST_WINDOW: [UBig; ORDER] = [UBig::ONE, UBig::ZERO, UBig::ZERO, UBig::ZERO];

    /// The worth of each place from this one on, with those of the places just below it.
    fn windows_from(self, first: usize, mut window: [UBig; ORDER]) -> impl Iterator<Item = [UBig; ORDER]> {
        (first..).map(move |place| {
            let own = window.clone();
            window.rotate_right(1);
            window[0] = own.iter().zip(self.rule(place)).map(|(weight, times)| weight * times).sum();
            own
        })
    }

    /// With no zero in the highest place.
    pub fn digits(self, number: &UBig) -> Vec<u8> {
        match self.base() {
            _ if number.is_zero() => Vec::new(),
            Some(2) => (0..number.bit_len()).map(|place| u8::from(number.bit(place))).collect(),
            Some(base) => {
                let written = number.in_radix(base as _).to_string();
                written.chars().rev().filter_map(|digit| Some(digit.to_digit(36)? as u8)).collect()
            }
            None => self.greedy_digits(number.clone()),
        }
    }

    /// The weights of a long number would fill the memory, so they are worked out again a stretch at a time.
    fn greedy_digits(self, mut rest: UBig) -> Vec<u8> {
        const STRETCH: usize = 1024;
        let fitting = self.windows_from(0, Self::FIRST_WINDOW).take_while(|[weight, ..]| *weight <= rest);
        let starts: Vec<_> = fitting.step_by(STRETCH).collect();
        let (number, mut digits) = (rest.clone(), Vec::new());
        for (stretch, start) in starts.into_iter().enumerate().rev() {
            let weights = self.windows_from(stretch * STRETCH, start).map(|[weight, ..]| weight);
            let weights: Vec<UBig> = weights.take(STRETCH).take_while(|weight| *weight <= number).collect();
            for weight in weights.iter().rev() {
                let mut digit = 0;
                while *weight <= rest {
                    rest -= weight;
                    digit += 1;
                }
                digits.push(digit);
            }
        }
        digits.reverse();
        digits
    }
}

/// A numeration in a certificate.
#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum WrittenSystem {
    Name(String),
    Rules { start: Vec<PlaceRule>, repeated: Vec<PlaceRule> },
}

impl From<NumberSystem> for WrittenSystem {
    fn from(system: NumberSystem) -> Self {
        let (start, repeated) = system.rules[..system.phases()].split_at(system.preperiod());
        match (system.base(), NumberSystem::NAMED.iter().find(|(_, named)| *named == system)) {
            (Some(base), _) => Self::Name(format!("base{base}")),
            (_, Some(&(name, _))) => Self::Name(name.into()),
            _ => Self::Rules { start: start.into(), repeated: repeated.into() },
        }
    }
}

impl TryFrom<WrittenSystem> for NumberSystem {
    type Error = Text;

    fn try_from(written: WrittenSystem) -> Result<Self, Text> {
        let system = match written {
            WrittenSystem::Rules { start, repeated } => Self::new(&start, &repeated),
            WrittenSystem::Name(name) => match name.strip_prefix("base") {
                Some(base) => base.parse().ok().and_then(Self::in_base),
                None => Self::NAMED.iter().find(|(own, _)| *own == name).map(|&(_, system)| system),
            },
        };
        system.ok_or_else(|| text!("certificate-no-numeration"))
    }
}
