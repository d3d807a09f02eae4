//! A named run of whole numbers, and round ticks along it.

use std::ops::RangeInclusive;

#[derive(Clone)]
pub struct Axis {
    pub name: String,
    pub first: i64,
    pub last: i64,
}

impl Axis {
    pub fn new(name: &str, range: RangeInclusive<i64>) -> Self {
        Self { name: name.into(), first: *range.start(), last: *range.end() }
    }

    pub fn count(&self) -> u64 {
        self.last.abs_diff(self.first).saturating_add(1)
    }

    /// Which of `parts` equal parts of the axis holds `value`.
    pub fn part(&self, value: i64, parts: u32) -> u32 {
        (u128::from(value.abs_diff(self.first)) * u128::from(parts) / u128::from(self.count())) as u32
    }

    /// How far along the middle of the cell of `value` is, from 0 to 1.
    pub fn share(&self, value: i64) -> f32 {
        ((value.abs_diff(self.first) as f64 + 0.5) / self.count() as f64) as f32
    }

    /// The multiples of the least round step that keeps them `gap` apart on a line of `length`.
    pub fn ticks(&self, length: f32, gap: f32) -> Vec<i64> {
        let least = self.count() as f64 * f64::from(gap / length);
        let step = round_numbers().find(|&step| step as f64 >= least).unwrap_or(i64::MAX);
        let start = self.first.checked_add((step - self.first.rem_euclid(step)) % step);
        let ticks = std::iter::successors(start, |tick| tick.checked_add(step));
        let ticks: Vec<i64> = ticks.take_while(|&tick| tick <= self.last).collect();
        if ticks.is_empty() { vec![self.first] } else { ticks }
    }

    pub fn label_width(&self, size: f32) -> f32 {
        let width = |value| super::font::width(&label(value), size);
        width(self.first).max(width(self.last))
    }
}

/// 1, 2, 5, 10, 20, 50 and so on.
pub fn round_numbers() -> impl Iterator<Item = i64> {
    (0..=18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)))
}

/// Long numbers are grouped by narrow spaces, since a comma separates heaps.
pub fn label(value: i64) -> String {
    let mut text = value.to_string();
    if value.unsigned_abs() >= 10_000 {
        let first_digit = usize::from(value < 0);
        for place in (first_digit + 1..=text.len() - 3).rev().step_by(3) {
            text.insert(place, '\u{202f}');
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_within_the_axis() {
        let ticks = |range| Axis::new("n", range).ticks(500.0, 100.0);
        assert_eq!(ticks(0..=150), [0, 50, 100, 150]);
        assert_eq!(ticks(-7..=12), [-5, 0, 5, 10]);
        assert_eq!(ticks(0..=0), [0]);
        assert_eq!(ticks(i64::MAX - 1..=i64::MAX).len(), 2);
        assert_eq!(ticks(i64::MIN..=i64::MIN + 1).len(), 2);
    }

    #[test]
    fn long_labels_are_grouped() {
        let labels = [9999, 20_000, -100_000, 1_000_000].map(|value| label(value).replace('\u{202f}', " "));
        assert_eq!(labels, ["9999", "20 000", "-100 000", "1 000 000"]);
    }
}
