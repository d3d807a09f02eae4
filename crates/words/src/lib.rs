//! Everything that nimlab says to people: one catalogue of [Fluent](https://projectfluent.org) messages in
//! `locales`, for the library, the command, Python and the browser.
//!
//! Code makes a [`Text`], which is a message and its values. It is worded only where it is shown, so the
//! work that made it need not know who is reading.
//!
//! ```
//! use nimlab_words::{Language, text};
//!
//! let heaps = text!("count-heaps", n = 2);
//! assert_eq!(heaps.to_string(), "2 heaps");
//! assert_eq!(heaps.in_language(Language::Chinese), "2 堆");
//! ```
//!
//! A message that mentions a flag or a path has an `.app` attribute that does not, for the browser.
//!
//! This crate is internal. Use `nimlab`, which re-exports the parts that are promised to stay.

mod catalogue;
mod language;
mod phrases;
mod text;

pub use language::{Bilingual, Language};
pub use phrases::{Phrases, phrases};
pub use text::Text;

/// A message of the catalogue with its values: `text!("count-heaps", n = 2)`, or `text!("count-heaps", n)`.
#[macro_export]
macro_rules! text {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Text::message($id, [$((stringify!($name), $crate::text!(@value $name $($value)?))),*])
    };
    (@value $name:ident) => { $crate::Text::from($name) };
    (@value $name:ident $value:expr) => { $crate::Text::from($value) };
}
