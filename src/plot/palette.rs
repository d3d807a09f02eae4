//! Colours that colour-blind readers can tell apart: viridis for amounts, Okabe-Ito and greys for kinds.

pub type Colour = [u8; 3];

pub const PAPER: Colour = [255, 255, 255];
pub const INK: Colour = [34, 34, 34];
pub const GRID_LINE: Colour = [232, 232, 232];

const VERMILION: Colour = [213, 94, 0];
const BLUE: Colour = [0, 114, 178];

pub const LOSING_DOT: Colour = VERMILION;
pub const WINNING_DOT: Colour = BLUE;
/// A cell may be a pixel or two, where only lightness can be seen.
pub const LOSING_CELL: Colour = INK;
pub const WINNING_CELL: Colour = [244, 244, 244];
/// Far from the dark end of the ramp, so that a 0 stands out among small values.
pub const ZERO: Colour = PAPER;
pub const NO_LOSS: Colour = [204, 204, 204];
pub const SEVERAL_LOSSES: Colour = VERMILION;

/// Few enough that a picture, with the greys of its text, fits a PNG's palette of 256.
const RAMP_STEPS: f32 = 200.0;

/// `share` runs from 0 to 1.
pub fn ramp(share: f32) -> Colour {
    colorous::VIRIDIS.eval_continuous(f64::from((share * RAMP_STEPS).round() / RAMP_STEPS)).as_array()
}

pub fn whole_ramp() -> Vec<Colour> {
    (0..=RAMP_STEPS as u16).map(|step| ramp(f32::from(step) / RAMP_STEPS)).collect()
}

pub fn legible_on(background: Colour) -> Colour {
    let [red, green, blue] = background.map(f32::from);
    if 0.299 * red + 0.587 * green + 0.114 * blue > 135.0 { INK } else { PAPER }
}
