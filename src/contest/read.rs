//! Reads a judge's input by its layout, a case at a time.

use dashu_base::Sign;
use dashu_int::IBig;

use super::case::ProblemCase;
use super::layout::{FieldRole, FieldShape, InputField, InputLayout};
use crate::error::{Error, Result};
use crate::input::{lines, parse_numbers};
use crate::number::{Int, half_width};
use crate::rules::Expr;
use crate::rules::letters::Alphabet;
use crate::wording::{brief, quoted};
use crate::{Text, limits, text};

/// Hands each case to `answer`. Any error names the case, and one in the input its place too.
pub fn each_case(
    layout: &InputLayout,
    input: &str,
    answer: &mut dyn FnMut(ProblemCase) -> Result<()>,
) -> Result<()> {
    let by_lines = layout.fields.iter().all(|field| field.letters.is_none());
    let tape = InputTape::new(input.trim_start_matches('\u{FEFF}'), by_lines);
    let mut reader = CaseReader { layout, tape, cases: 0, answer };
    if layout.repeat.is_some() && !layout.ends_at_zero {
        reader.read_fields_once()?;
        return reader.tape.check_end();
    }
    while !reader.tape.is_over(layout.ends_at_zero) {
        let before = reader.tape.progress();
        reader.read_fields_once()?;
        if reader.tape.progress() == before {
            return reader.tape.check_end();
        }
    }
    Ok(())
}

struct CaseReader<'a> {
    layout: &'a InputLayout,
    tape: InputTape<'a>,
    cases: u64,
    answer: &'a mut dyn FnMut(ProblemCase) -> Result<()>,
}

impl CaseReader<'_> {
    fn read_fields_once(&mut self) -> Result<()> {
        let Some(repeat) = &self.layout.repeat else { return self.finish_case(ProblemCase::default()) };
        let (head, next) = (self.read_up_to(ProblemCase::default(), repeat.first), self.cases + 1);
        let head = head.map_err(|error| if next > 1 { in_case(next, error) } else { error })?;
        let count = self.tape.count(&head, &repeat.count, &|| text!("contest-number-of-cases"))?;
        // Cases that read nothing would otherwise go on for ever.
        if count > limits::HEAPS.max(self.tape.whole.len()) {
            let count = head.value_of(&repeat.count).map(|count| brief(&count)).unwrap_or_default();
            return Err(self.tape.on_line(text!("contest-too-many-cases", count)));
        }
        (0..count).try_for_each(|_| self.finish_case(head.clone()))
    }

    fn finish_case(&mut self, head: ProblemCase) -> Result<()> {
        self.cases += 1;
        let case = self.read_up_to(head, self.layout.fields.len());
        case.and_then(&mut self.answer).map_err(|error| in_case(self.cases, error))
    }

    fn read_up_to(&mut self, mut case: ProblemCase, end: usize) -> Result<ProblemCase> {
        for field in &self.layout.fields[case.0.len()..end] {
            let items = self.tape.field(field, &case)?;
            case.push(items);
        }
        Ok(case)
    }
}

fn in_case(number: u64, error: Error) -> Error {
    error.reworded(|cause| text!("place-case", number, cause))
}

/// The name of a field, or of its item with this index.
fn place_of(field: &InputField, index: usize) -> String {
    if field.is_list() { format!("{}[{}]", field.name, index + 1) } else { field.name.clone() }
}

/// The input, which is parsed a line at a time where it can be, and otherwise a word at a time.
struct InputTape<'a> {
    whole: &'a str,
    rest: &'a str,
    /// Where the piece that was last parsed starts, and what is left of its numbers.
    piece: usize,
    numbers: std::vec::IntoIter<Int>,
    /// Up to this offset, each piece is one word.
    words_until: usize,
}

impl<'a> InputTape<'a> {
    fn new(whole: &'a str, by_lines: bool) -> Self {
        let words_until = if by_lines { 0 } else { usize::MAX };
        Self { whole, rest: whole, piece: 0, numbers: Default::default(), words_until }
    }

    fn offset(&self) -> usize {
        self.whole.len() - self.rest.len()
    }

    fn progress(&self) -> (usize, usize) {
        (self.rest.len(), self.numbers.len())
    }

    fn on_line(&self, cause: Text) -> Error {
        let before = &self.whole[..self.piece];
        let number = lines(before).count() + usize::from(before.is_empty() || before.ends_with(['\n', '\r']));
        Error::bad_input(text!("place-line", number, cause))
    }

    fn at_item(&self, field: &InputField, index: usize, cause: Text) -> Error {
        self.on_line(text!("place-item", cause, name = place_of(field, index)))
    }

    /// False at the end of the input. DOS ends a file with Ctrl-Z.
    fn start_piece(&mut self) -> bool {
        self.rest = self.rest.trim_start_matches(|next: char| next.is_whitespace() || next == '\u{1A}');
        if !self.rest.is_empty() {
            self.piece = self.offset();
        }
        !self.rest.is_empty()
    }

    fn word(&self) -> &'a str {
        self.rest.split(char::is_whitespace).next().unwrap_or_default()
    }

    /// Parses on until there is a number. False if the input ends first. A fault stays where it is.
    fn fill(&mut self) -> Result<bool> {
        while self.numbers.len() == 0 {
            if !self.start_piece() {
                return Ok(false);
            }
            let is_word = self.offset() < self.words_until && !self.rest.starts_with('#');
            let piece = if is_word { self.word() } else { lines(self.rest).next().unwrap_or_default() };
            match parse_numbers(piece) {
                Ok(numbers) => (self.numbers, self.rest) = (numbers.into_iter(), &self.rest[piece.len()..]),
                Err(_) if !is_word && !piece.starts_with('#') && may_go_by_words(piece) => {
                    self.words_until = self.offset() + piece.len();
                }
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }

    fn is_over(&mut self, ends_at_zero: bool) -> bool {
        if self.words_until != usize::MAX || self.numbers.len() > 0 {
            let is_zero = |tape: &Self| tape.numbers.as_slice()[0].0.is_zero();
            return self.fill().is_ok_and(|has_more| !has_more || ends_at_zero && is_zero(self));
        }
        // What comes next may be letters, so it is not parsed.
        !self.start_piece() || ends_at_zero && self.word() == "0"
    }

    fn check_end(&mut self) -> Result<()> {
        if self.is_over(false) {
            return Ok(());
        }
        let next = self.numbers.next().map_or_else(|| self.word().to_string(), |number| number.to_string());
        Err(self.on_line(text!("contest-too-much", next = quoted(&next))))
    }

    /// One past `usize` counts as the largest.
    fn count(&self, case: &ProblemCase, count: &Expr, what: &dyn Fn() -> Text) -> Result<usize> {
        match case.value_of(count) {
            None => Err(self.on_line(text!("contest-no-value", what = what()))),
            Some(count) if count.sign() == Sign::Negative => {
                Err(self.on_line(text!("contest-negative", what = what(), value = brief(&count))))
            }
            Some(count) => Ok(count.try_into().unwrap_or(usize::MAX)),
        }
    }

    fn field(&mut self, field: &InputField, case: &ProblemCase) -> Result<Vec<IBig>> {
        let name = &field.name;
        match (&field.shape, &field.letters) {
            (FieldShape::Given(value), _) => {
                let value =
                    case.value_of(value).ok_or_else(|| self.on_line(text!("contest-no-value", what = name)));
                self.check_signs(field, 0, &[value.clone()?]).and(value).map(|value| vec![value])
            }
            (FieldShape::List(written), letters) => {
                let count = self.count(case, written, &|| text!("contest-length-of", name))?;
                if count > limits::HEAPS {
                    let count = case.value_of(written).map(|count| brief(&count)).unwrap_or_default();
                    return Err(self.on_line(text!("contest-too-long", name, count, limit = limits::HEAPS)));
                }
                match letters {
                    Some(alphabet) => self.letters(field, alphabet, count),
                    None => self.numbers(field, count),
                }
            }
            (FieldShape::Word, Some(alphabet)) => {
                let length = if self.start_piece() { self.word().chars().count() } else { 0 };
                if length > limits::HEAPS {
                    return Err(self.on_line(text!("letters-too-many", limit = limits::HEAPS)));
                }
                self.letters(field, alphabet, length.max(1))
            }
            _ => self.numbers(field, 1),
        }
    }

    /// Memory is taken only for what is really there.
    fn numbers(&mut self, field: &InputField, count: usize) -> Result<Vec<IBig>> {
        let mut items = Vec::new();
        while items.len() < count {
            let read = items.len();
            if !self.fill().map_err(|error| self.at_item(field, read, error.text().clone()))? {
                return Err(ends_early(field, count, read));
            }
            if read == 0 && self.numbers.len() == count {
                // A list that is a whole line keeps that line's memory.
                items = std::mem::take(&mut self.numbers).map(|number| number.0).collect();
            } else {
                items.extend(self.numbers.by_ref().take(count - read).map(|number| number.0));
            }
            self.check_signs(field, read, &items[read..])?;
        }
        Ok(items)
    }

    fn check_signs(&self, field: &InputField, first: usize, items: &[IBig]) -> Result<()> {
        let are_heaps = matches!(field.role, FieldRole::Heap(_) | FieldRole::Position);
        match items.iter().position(|item| are_heaps && item.sign() == Sign::Negative) {
            Some(index) => {
                let (what, value) = (place_of(field, first + index), brief(&items[index]));
                Err(self.on_line(text!("contest-negative", what, value)))
            }
            None => Ok(()),
        }
    }

    fn letters(&mut self, field: &InputField, alphabet: &Alphabet, count: usize) -> Result<Vec<IBig>> {
        let mut items = Vec::new();
        while items.len() < count {
            if let Some(number) = self.numbers.next() {
                return Err(self.at_item(field, items.len(), text!("contest-not-letter", number = &number)));
            }
            self.start_piece();
            let mut rest = self.rest.chars();
            let letter = rest.next().ok_or_else(|| ends_early(field, count, items.len()))?;
            let value = alphabet.value(letter).or_else(|_| alphabet.value(half_width(letter)));
            items.push(value.map_err(|cause| self.at_item(field, items.len(), cause))?.into());
            self.rest = rest.as_str();
        }
        Ok(items)
    }
}

/// For a line that cannot be parsed whole. If not, its fault lies in how its words stand together, as in `1 000`.
fn may_go_by_words(line: &str) -> bool {
    if line.contains('\t')
        && parse_numbers(&line.replace('\t', " ")).is_ok()
        && !line.contains([',', ';', '"'])
    {
        return true;
    }
    let is_bad =
        |word: &str| !word.contains([',', ';', '"', '(', ')', '[', ']']) && parse_numbers(word).is_err();
    line.split_whitespace().take_while(|word| !word.starts_with('#')).any(is_bad)
}

fn ends_early(field: &InputField, count: usize, given: usize) -> Error {
    let name = place_of(field, given);
    Error::bad_input(match field.shape {
        FieldShape::List(_) if field.role == FieldRole::Position => {
            text!("contest-too-few-heaps", name, count, given)
        }
        FieldShape::List(_) => text!("contest-too-few", name, count, given),
        _ => text!("contest-ends-before", name = &field.name),
    })
}
