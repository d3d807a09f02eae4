//! Positions and lists as a game's users write them: in numbers or in letters.

use dashu_int::UBig;

use super::game::Game;
use crate::error::{Error, Result};
use crate::input::{check_heaps, lines, parse_heaps, parse_list};
use crate::number::{Int, half_width};
use crate::rules::letters::{Alphabet, ROW_MARKS};
use crate::rules::setting::Setting;
use crate::rules::syntax::LayoutSyntax;
use crate::wording::quoted;
use crate::{limits, text};

/// How one game's positions are read.
pub(super) struct Notation {
    /// `None` where letters can only be a slip.
    alphabet: Option<Alphabet>,
    /// The rule speaks of letters, or changes rows. In any other, a word is more likely a header or a slip.
    pub expects_letters: bool,
    has_rows: bool,
}

impl Notation {
    pub fn of(game: &Game) -> Self {
        let (syntax, has_rows) = (&game.definition.syntax, game.has_rows());
        // Digits are letters only in a row. Named heaps may be a place on a board of digits.
        let letters = syntax.letters.as_ref().filter(|own| syntax.has_list_of_heaps() || !own.has_digits());
        let is_own_row =
            || matches!(syntax.layout, Some(LayoutSyntax::List(_))) && game.catalogue_name().is_none();
        let expects_letters = letters.is_some() || has_rows || syntax.edits_row();
        let latin = || (expects_letters || is_own_row()).then(|| Alphabet::latin_like(""));
        Self { alphabet: letters.cloned().or_else(latin), expects_letters, has_rows }
    }

    pub fn read(&self, text: &str) -> Result<Vec<Int>> {
        let heaps = match self.letters_in(text) {
            Some(heaps) => heaps?,
            None if self.has_rows => parse_heaps(&with_zeros_between_rows(text))?,
            None => return parse_heaps(text),
        };
        check_heaps(&heaps).map(|()| heaps)
    }

    /// True for a position in letters that has no fault.
    pub fn is_letters(&self, text: &str) -> bool {
        self.letters_in(text).is_some_and(|heaps| heaps.is_ok_and(|heaps| !heaps.is_empty()))
    }

    /// `None` if the text is to be read as numbers.
    pub fn letters_in(&self, text: &str) -> Option<Result<Vec<Int>>> {
        let alphabet = self.alphabet.as_ref().filter(|alphabet| !alphabet.leaves_to_numbers(text))?;
        let values = values_of(alphabet, text, self.has_rows);
        let is_plain_word = || values.is_ok() && !text.contains([',', ';', '\t', '#']);
        (self.expects_letters || is_plain_word()).then_some(values)
    }
}

impl Game {
    /// Reads a position: numbers as [`parse_heaps`] does, or letters if the game is played on a row or has letters.
    ///
    /// In a sum of rows, a heap of 0 stands between two rows.
    ///
    /// ```
    /// let game = nimlab::Game::parse("sum of h[]; letters 'RB'; move remove h[1] if h[1] == 'R'")?;
    /// let heaps = game.read_position("RRB BR")?;
    /// assert_eq!(heaps, game.read_position("1 1 2 / 2 1")?);
    /// assert_eq!(game.in_letters(&heaps).as_deref(), Some("RRB/BR"));
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn read_position(&self, text: &str) -> Result<Vec<Int>> {
        Notation::of(self).read(text)
    }

    /// These heaps in letters, if the game shows its positions so and has a letter for each.
    pub fn in_letters<'a>(&self, heaps: impl IntoIterator<Item = &'a Int>) -> Option<String> {
        let alphabet = self.definition.letters.as_ref()?;
        let sizes: Option<Vec<UBig>> = heaps.into_iter().map(|heap| heap.0.clone().try_into().ok()).collect();
        alphabet.spell(&sizes?, self.has_rows())
    }

    /// The same game. If `position` is in letters, it now shows positions so too.
    pub fn written_like(mut self, position: &str) -> Self {
        if self.definition.letters.is_none() && Notation::of(&self).is_letters(position) {
            self.definition.letters =
                self.definition.syntax.letters.clone().or_else(|| Some(Alphabet::latin_like(position)));
        }
        self
    }

    /// Gives a parameter the list that a file holds: numbers in any layout, or the rule's letters.
    ///
    /// ```
    /// let token = nimlab::Game::parse("param E; heaps v; move v = w for w in targets(E, v)")?;
    /// assert_eq!(token.set_list("E", "from,to\n1,2\n2,3\n")?.solve([2])?.outcome, nimlab::Outcome::Win);
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn set_list(self, name: &str, text: &str) -> Result<Self> {
        let list = match self.definition.syntax.letters.as_ref().filter(|own| !own.leaves_to_numbers(text)) {
            Some(alphabet) if !text.trim().is_empty() => values_of(alphabet, text, false).map(Into::into),
            _ => parse_list(text),
        };
        self.with_setting(name, list.map(Setting::List))
    }

    pub(super) fn with_setting(mut self, name: &str, setting: Result<Setting>) -> Result<Self> {
        let placed = |error: Error| error.reworded(|cause| text!("place-value", cause, name = quoted(name)));
        self.definition.set(name.trim(), setting.map_err(placed)?)?;
        Ok(self)
    }

    /// A value is in letters if it is in quotes, or if it is no number and the rule has letters.
    pub(super) fn setting_of(&self, value: &str) -> Result<Setting> {
        let (value, own) = (value.trim(), self.definition.syntax.letters.as_ref());
        let is_quoted = value.len() > 2 && value.starts_with('\'') && value.ends_with('\'');
        let alphabet = match Setting::parse(value) {
            _ if is_quoted => own.cloned().unwrap_or_else(|| Alphabet::latin_like(value)),
            Err(error) => {
                own.filter(|own| !value.is_empty() && !own.leaves_to_numbers(value)).ok_or(error)?.clone()
            }
            numbers => return numbers,
        };
        let mut values = values_of(&alphabet, value, false)?;
        Ok(if values.len() == 1 { Setting::Number(values.remove(0)) } else { Setting::list(values) })
    }

    fn has_rows(&self) -> bool {
        matches!(self.definition.syntax.layout, Some(LayoutSyntax::Rows(_)))
    }
}

fn values_of(alphabet: &Alphabet, text: &str, has_rows: bool) -> Result<Vec<Int>> {
    let values = alphabet.read(text, has_rows).map_err(Error::bad_input)?;
    if values.len() > limits::HEAPS {
        return Err(Error::bad_input(text!("letters-too-many", limit = limits::HEAPS)));
    }
    Ok(values.into_iter().map(Int::from).collect())
}

/// Comments are left as they are, since an error cell such as `#N/A` must still be known.
fn with_zeros_between_rows(text: &str) -> String {
    let line_of = |line: &str| {
        let (cells, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        let rows: Vec<&str> = cells.split(|mark| ROW_MARKS.contains(&half_width(mark))).collect();
        rows.join(" 0 ") + comment + "\n"
    };
    lines(text).map(line_of).collect()
}
