//! Something to say, in no language yet.

use std::borrow::Cow;
use std::fmt;

use fluent_bundle::{FluentArgs, FluentValue};
use serde::{Serialize, Serializer};

use crate::catalogue::{Catalogue, Reader};
use crate::{Bilingual, Language};

/// Words for people, which can be had in any [`Language`]. `Display` and JSON give the English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text(Piece);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Piece {
    /// The same in every language: a name, a formula, or what a user wrote.
    Verbatim(String),
    /// Only a number can choose between singular and plural. Fluent holds one as a float, so it must be small.
    Count(i32),
    Message {
        id: Cow<'static, str>,
        values: Vec<(&'static str, Text)>,
    },
    Joined {
        items: Vec<Text>,
        separator: Box<Text>,
    },
    FirstLine(Box<Text>),
}

impl Text {
    /// The words in this language.
    pub fn in_language(&self, language: Language) -> String {
        self.worded(Catalogue::of(language), Reader::Programmer)
    }

    /// The words in every language, with no mention of flags or paths.
    #[doc(hidden)]
    pub fn for_app(&self) -> Bilingual {
        Bilingual::from_fn(|language| self.worded(Catalogue::of(language), Reader::App))
    }

    /// Use `text!`, which the test of the catalogue can read.
    #[doc(hidden)]
    // It has a thousand callers, and each would get a copy of the allocation and its unwinding.
    #[inline(never)]
    pub fn message<const N: usize>(id: &'static str, values: [(&'static str, Text); N]) -> Self {
        Self(Piece::Message { id: id.into(), values: values.into() })
    }

    /// A message whose id is put together, as from the name of a game, if the catalogue has it.
    #[doc(hidden)]
    pub fn if_known(id: String, values: Vec<(&'static str, Text)>) -> Option<Self> {
        Catalogue::of(Language::English).has(&id).then(|| Self(Piece::Message { id: id.into(), values }))
    }

    #[doc(hidden)]
    pub fn verbatim(shown: impl fmt::Display) -> Self {
        Self(Piece::Verbatim(shown.to_string()))
    }

    /// Items that come out empty, as help about a flag may in the app, are left out with their separator.
    #[doc(hidden)]
    pub fn joined(items: impl IntoIterator<Item = impl Into<Text>>, separator: impl Into<Text>) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self(Piece::Joined { items, separator: Box::new(separator.into()) })
    }

    #[doc(hidden)]
    pub fn first_line(&self) -> Self {
        Self(Piece::FirstLine(Box::new(self.clone())))
    }

    /// True if this is `other`, or was put together from it.
    #[doc(hidden)]
    pub fn includes(&self, other: &Text) -> bool {
        self == other
            || match &self.0 {
                Piece::Verbatim(_) | Piece::Count(_) => false,
                Piece::Message { values, .. } => values.iter().any(|(_, value)| value.includes(other)),
                Piece::Joined { items, .. } => items.iter().any(|item| item.includes(other)),
                Piece::FirstLine(whole) => whole.includes(other),
            }
    }

    fn worded(&self, catalogue: &Catalogue, reader: Reader) -> String {
        match &self.0 {
            Piece::Verbatim(words) => words.clone(),
            Piece::Count(count) => count.to_string(),
            Piece::Message { id, values } => {
                let values = values.iter().map(|(name, value)| (*name, value.as_value(catalogue, reader)));
                catalogue.format(id, &FluentArgs::from_iter(values), reader)
            }
            Piece::Joined { items, separator } => {
                let items = items.iter().map(|item| item.worded(catalogue, reader));
                let said: Vec<String> = items.filter(|words| !words.is_empty()).collect();
                said.join(&separator.worded(catalogue, reader))
            }
            Piece::FirstLine(whole) => {
                whole.worded(catalogue, reader).lines().next().unwrap_or_default().into()
            }
        }
    }

    fn as_value(&self, catalogue: &Catalogue, reader: Reader) -> FluentValue<'_> {
        match &self.0 {
            Piece::Count(count) => count.into(),
            Piece::Verbatim(words) => words.as_str().into(),
            _ => self.worded(catalogue, reader).into(),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.in_language(Language::English))
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Nothing to say.
impl Default for Text {
    fn default() -> Self {
        String::new().into()
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self(Piece::Verbatim(words))
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

macro_rules! verbatim_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Text {
            fn from(words: $source) -> Self {
                Self::verbatim(words)
            }
        }
    )*};
}
verbatim_from!(&str, &String, char);

macro_rules! count_from {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Text {
            fn from(number: $integer) -> Self {
                let count = i128::try_from(number).ok().and_then(|wide| i32::try_from(wide).ok());
                count.map_or_else(|| Self::verbatim(number), |count| Self(Piece::Count(count)))
            }
        }

        impl From<&$integer> for Text {
            fn from(number: &$integer) -> Self {
                Self::from(*number)
            }
        }
    )*};
}
count_from!(u8, i32, u32, i64, u64, usize, u128);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text;

    #[test]
    fn numbers_are_exact_at_every_size_and_choose_the_plural() {
        assert_eq!(text!("count-heaps", n = 1).to_string(), "1 heap");
        assert_eq!(text!("count-heaps", n = 0).to_string(), "0 heaps");
        assert_eq!(text!("count-heaps", n = 2_000_000_000).to_string(), "2000000000 heaps");
        assert_eq!(text!("count-heaps", n = u64::MAX).to_string(), "18446744073709551615 heaps");
    }

    #[test]
    fn what_a_user_wrote_is_never_read_as_a_message() {
        let n = "{ $n } count-heaps";
        assert_eq!(text!("count-heaps", n).in_language(Language::Chinese), "{ $n } count-heaps 堆");
    }

    #[test]
    fn nested_texts_follow_the_language() {
        let items = [text!("count-heaps", n = 1), "".into(), text!("count-heaps", n = 2)];
        let both = Text::joined(items, text!("join-list")).for_app();
        assert_eq!((both.en.as_str(), both.zh.as_str()), ("1 heap, 2 heaps", "1 堆、2 堆"));
    }
}
