//! How many sticks a move may take.

use crate::rules::endless::Endless;
use crate::rules::setting::Setting;
use crate::wording::joined;
use crate::{Text, text};

pub enum Amounts {
    Any,
    Between(i64, i64),
    /// In increasing order.
    Listed(Vec<i64>),
    Named(Endless),
    /// A parameter has no value yet, so the words hold its name.
    Open(Text),
}

impl Amounts {
    pub fn of_setting(setting: Setting) -> Self {
        let numbers = match setting {
            Setting::Number(number) => vec![number],
            Setting::List(numbers) => numbers.to_vec(),
            Setting::Endless(list) => return Self::Named(list),
            Setting::Open { .. } | Setting::Every { .. } => Vec::new(),
        };
        let mut takes: Vec<i64> = numbers.iter().filter_map(|number| number.to_i64()).collect();
        takes.sort_unstable();
        takes.dedup();
        Self::Listed(takes)
    }

    /// Those that `max` leaves. Any that [cannot be capped](Self::can_be_capped) stay as they are.
    pub fn capped(self, max: Option<i64>) -> Self {
        match (self, max) {
            (Self::Any, Some(max)) => Self::Between(1, max),
            (Self::Between(least, most), Some(max)) => Self::Between(least, most.min(max)),
            (Self::Listed(takes), Some(max)) => {
                Self::Listed(takes.into_iter().filter(|&take| take <= max).collect())
            }
            (amounts, _) => amounts,
        }
    }

    pub fn can_be_capped(&self) -> bool {
        !matches!(self, Self::Named(_) | Self::Open(_))
    }

    pub fn starts_at_one(&self) -> bool {
        match self {
            Self::Any => true,
            Self::Between(least, most) => *least == 1 && *most >= 1,
            Self::Listed(takes) => takes.first() == Some(&1),
            Self::Named(list) => list.first() == 1,
            Self::Open(_) => false,
        }
    }

    /// "1, 3 or 4 sticks", unless there are no amounts.
    pub fn text(&self) -> Option<Text> {
        Some(match *self {
            Self::Any => text!("game-amounts-any"),
            Self::Between(least, most) if least > most => return None,
            Self::Between(least, most) if most.abs_diff(least) <= 1 => {
                return Self::Listed((least..=most).collect()).text();
            }
            Self::Between(least, most) => text!("game-amounts-between", least, most),
            Self::Listed(ref takes) => match takes[..] {
                [] => return None,
                [n] => text!("game-amounts-one", n),
                _ => {
                    text!("game-amounts-listed", list = alternatives(takes.iter().map(Text::from).collect()))
                }
            },
            Self::Named(Endless::Primes) => text!("game-amounts-primes"),
            Self::Named(Endless::Squares) => text!("game-amounts-squares"),
            Self::Named(Endless::Factorials) => text!("game-amounts-factorials"),
            Self::Named(Endless::Fibonacci) => text!("game-amounts-fibonacci"),
            Self::Open(ref words) => words.clone(),
        })
    }
}

/// "1, 3 or 4".
pub fn alternatives(mut items: Vec<Text>) -> Text {
    match items.pop().unwrap_or_default() {
        last if items.is_empty() => last,
        last => text!("game-or", others = joined(items, text!("join-list")), last),
    }
}
