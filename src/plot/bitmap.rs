//! Pixels, and their encoding as a PNG.

use hashbrown::HashMap;

use super::palette::{Colour, PAPER};
use super::scene::Area;

pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pixels: Vec<Colour>,
}

impl Bitmap {
    pub fn blank(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![PAPER; width as usize * height as usize] }
    }

    /// `None` outside the bitmap, so all drawing is clipped.
    fn pixel(&mut self, x: i64, y: i64) -> Option<&mut Colour> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        ((0..width).contains(&x) && (0..height).contains(&y))
            .then(|| &mut self.pixels[(y * width + x) as usize])
    }

    pub fn set(&mut self, x: u32, y: u32, colour: Colour) {
        if let Some(pixel) = self.pixel(x.into(), y.into()) {
            *pixel = colour;
        }
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        for y in area.top..area.bottom() {
            (area.left..area.right()).for_each(|x| self.set(x, y, colour));
        }
    }

    pub fn paste(&mut self, (left, top): (u32, u32), other: &Bitmap) {
        for (index, &colour) in (0..).zip(&other.pixels) {
            self.set(left + index % other.width, top + index / other.width, colour);
        }
    }

    /// `coverage` runs from 0 to 1. It is rounded to a few levels, to keep the colours few.
    pub fn blend(&mut self, x: i64, y: i64, colour: Colour, coverage: f32) {
        let coverage = (coverage.clamp(0.0, 1.0) * 15.0).round() / 15.0;
        for (below, above) in self.pixel(x, y).into_iter().flatten().zip(colour) {
            *below = (f32::from(*below) * (1.0 - coverage) + f32::from(above) * coverage).round() as u8;
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let (mut file, indexed) = (Vec::new(), self.indexed());
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        let data = if let Some((palette, indexes)) = &indexed {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.as_flattened());
            // Differences between indexes mean nothing.
            encoder.set_filter(png::Filter::NoFilter);
            indexes
        } else {
            encoder.set_color(png::ColorType::Rgb);
            self.pixels.as_flattened()
        };
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(data).and_then(|()| writer.finish()))
            .expect("a bitmap is never empty, and memory takes every write");
        file
    }

    /// A palette and a byte a pixel, which makes a far smaller file. `None` past 256 colours.
    fn indexed(&self) -> Option<(Vec<Colour>, Vec<u8>)> {
        let (mut palette, mut places) = (Vec::new(), HashMap::new());
        let index = |&colour: &Colour| {
            let place = places.entry(colour).or_insert_with(|| {
                palette.push(colour);
                palette.len() - 1
            });
            u8::try_from(*place).ok()
        };
        let indexes = self.pixels.iter().map(index).collect::<Option<_>>()?;
        Some((palette, indexes))
    }
}
