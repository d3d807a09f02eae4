//! Values given to parameters and memories from outside a rule.

use std::collections::BTreeMap;

use super::endless::Endless;
use crate::error::{Error, Result};
use crate::input::{NumberList, parse_numbers};
use crate::number::Int;
use crate::text;
use crate::wording::{nearest, quoted};

pub type Settings = BTreeMap<String, Setting>;

#[derive(Clone, Debug)]
pub enum Setting {
    Number(Int),
    List(NumberList),
    Endless(Endless),
    /// A parameter that is [left open](crate::open).
    Open {
        index: usize,
        is_list: bool,
    },
    /// A parameter that takes [every value](crate::general) from this one on.
    Every {
        least: i64,
    },
}

impl Setting {
    pub fn list(numbers: Vec<Int>) -> Self {
        Self::List(numbers.into())
    }

    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        if let Some(list) = Endless::named(&text.to_lowercase()) {
            return Ok(Self::Endless(list));
        }
        let mut numbers = parse_numbers(text).map_err(|error| match nearest(text, Endless::NAMES) {
            Some(meant) => Error::bad_input(text!("setting-unknown-list", name = quoted(text), meant)),
            None => error,
        })?;
        match (numbers.len(), text.starts_with(['[', '［', '【', '{'])) {
            (0, false) => Err(Error::bad_input(text!("setting-no-value"))),
            (1, false) => Ok(Self::Number(numbers.remove(0))),
            _ => Ok(Self::list(numbers)),
        }
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(value) => value.fmt(formatter),
            Self::List(values) => write!(formatter, "{:?}", values.to_vec()),
            Self::Endless(list) => formatter.write_str(Endless::NAMES[*list as usize]),
            Self::Open { .. } | Self::Every { .. } => formatter.write_str("?"),
        }
    }
}
