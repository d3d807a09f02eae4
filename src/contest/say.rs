//! What a problem prints for each outcome: `First,Second`, or `{heap} {take},lose`.

use crate::convention::{self, Fate};
use crate::error::{Error, Result};
use crate::rules::Form;
use crate::text;

/// The words for a loss, a draw and a win of the player to move.
#[derive(Clone, Debug)]
pub struct Say([Option<Vec<SayPiece>>; 3]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SayPiece {
    Words(String),
    Detail(SayDetail),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SayDetail {
    /// -1 in a draw.
    Length,
    Score,
    Grundy,
    /// Nothing in a draw.
    Winner,
    /// The number of the first heap that differs after the move, or 0 if none does or there is no move.
    Heap,
    /// By how much the move lowers the total of the heaps.
    Take,
    /// The heaps after the move, between spaces.
    Position,
}

impl SayDetail {
    const ALL: [Self; 7] =
        [Self::Length, Self::Score, Self::Grundy, Self::Winner, Self::Heap, Self::Take, Self::Position];

    /// As it is written.
    pub fn placeholder(self) -> &'static str {
        ["{length}", "{score}", "{grundy}", "{winner}", "{heap}", "{take}", "{position}"][self as usize]
    }

    pub fn is_of_move(self) -> bool {
        matches!(self, Self::Heap | Self::Take | Self::Position)
    }
}

impl Say {
    pub const PLAIN: &str = "win,loss,draw";

    /// One phrase with a detail in it serves every outcome.
    pub fn parse(written: &str) -> Result<Self> {
        let phrases: Vec<_> = written.split([',', '，']).map(|phrase| pieces(phrase.trim())).collect();
        let has_detail =
            |phrase: &[SayPiece]| phrase.iter().any(|piece| matches!(piece, SayPiece::Detail(_)));
        match &phrases[..] {
            _ if phrases.iter().any(Vec::is_empty) => Err(Error::bad_input(text!("say-shape"))),
            [only] if has_detail(only) => Ok(Self([(); 3].map(|()| Some(only.clone())))),
            [win, loss, draw @ ..] if draw.len() <= 1 => {
                Ok(Self([Some(loss.clone()), draw.first().cloned(), Some(win.clone())]))
            }
            _ => Err(Error::bad_input(text!("say-shape"))),
        }
    }

    /// Fails if a detail is asked for that the game does not have.
    pub fn check_against(&self, form: &Form) -> Result<()> {
        let lack = |detail| match detail {
            SayDetail::Score if !form.has_scores() => Some(text!("say-no-scores")),
            SayDetail::Winner if form.aims.players.is_none() => Some(text!("say-no-players")),
            SayDetail::Grundy if !convention::of(form).has_nimbers() => Some(text!("say-no-grundy")),
            _ => None,
        };
        self.details().find_map(lack).map_or(Ok(()), |message| Err(Error::bad_input(message)))
    }

    /// `None` for a draw, if it was given no words.
    pub fn of(&self, fate: Fate) -> Option<&[SayPiece]> {
        self.0[fate as usize].as_deref()
    }

    pub fn details(&self) -> impl Iterator<Item = SayDetail> {
        let is_used = |&detail: &SayDetail| {
            self.0.iter().flatten().any(|phrase| phrase.contains(&SayPiece::Detail(detail)))
        };
        SayDetail::ALL.into_iter().filter(is_used)
    }
}

/// Braces round anything else are plain words.
fn pieces(mut rest: &str) -> Vec<SayPiece> {
    let mut pieces = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some(detail) = SayDetail::ALL.into_iter().find(|detail| rest.starts_with(detail.placeholder()))
        {
            pieces.push(SayPiece::Detail(detail));
            rest = &rest[detail.placeholder().len()..];
            continue;
        }
        let spelled =
            [("{newline}", '\n'), ("{comma}", ',')].into_iter().find(|(name, _)| rest.starts_with(name));
        let (length, character) =
            spelled.map_or((first.len_utf8(), first), |(name, sign)| (name.len(), sign));
        rest = &rest[length..];
        match pieces.last_mut() {
            Some(SayPiece::Words(words)) => words.push(character),
            _ => pieces.push(SayPiece::Words(character.into())),
        }
    }
    pieces
}
