//! The arguments that say which positions a table or a plot covers.

use std::ops::RangeInclusive;

use nimlab::{Int, TableRequest};

use crate::failure::{Failure, Outcome};
use crate::options::{Settings, name_and_value, natural};

#[derive(clap::Args)]
pub struct Extent {
    /// Each heap runs from 0 to N
    #[arg(long, value_name = "N", value_parser = natural, allow_negative_numbers = true)]
    max: u64,
    /// The number of heaps [default: the rule's own number, else 1]
    #[arg(long, value_name = "D", value_parser = natural, allow_negative_numbers = true)]
    heaps: Option<u64>,
    /// Add a parameter or a memory as a further axis, from A to B
    #[arg(long, value_name = "NAME=A..B")]
    vary: Vec<String>,
}

impl Extent {
    pub fn request(&self, settings: &Settings) -> Outcome<TableRequest> {
        let mut request = TableRequest::new(self.max);
        request.heaps = self.heaps.map(|heaps| heaps.try_into().unwrap_or(usize::MAX));
        for axis in &self.vary {
            let (name, range) = name_and_value(axis, "--vary NAME=A..B")?;
            if settings.has(name) {
                return Err(Failure::bad_input(format!("`{}` is both set and varied", name.escape_debug())));
            }
            request.vary.push((name.into(), inclusive_range(range).map_err(|failure| failure.at("--vary"))?));
        }
        Ok(request)
    }
}

fn inclusive_range(text: &str) -> Outcome<RangeInclusive<i64>> {
    let (first, last) = text
        .split_once("..")
        .ok_or_else(|| Failure::bad_input("a range is written A..B, as in `limit=1..10`"))?;
    let end = |text: &str| {
        text.parse::<Int>()?.to_i64().ok_or_else(|| Failure::bad_input("a varied value must fit in 64 bits"))
    };
    Ok(end(first)?..=end(last.trim_start_matches('='))?)
}
