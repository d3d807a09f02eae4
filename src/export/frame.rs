//! A program's main part, which reads a judge's input and prints its words.

use dashu_int::UBig;

use super::draft::ProgramDraft;
use super::names::string;
use super::scribe::Scribe;
use super::task::ExportTask;
use super::terms::CodeTerm;
use crate::contest::layout::{FieldRole, FieldShape, InputField, InputLayout};
use crate::contest::say::{Say, SayDetail, SayPiece};
use crate::convention::Fate;
use crate::error::{Error, Result};
use crate::rules::expr::{Binding, List};
use crate::rules::letters::Alphabet;
use crate::rules::{Expr, open};
use crate::structure::interval::Interval;
use crate::text;

struct MainWriter<'a> {
    task: &'a ExportTask<'a>,
    layout: &'a InputLayout,
    scribe: Scribe<'a>,
    /// The index and the name of each heap that is read by itself.
    heaps: Vec<(usize, String)>,
}

pub fn add_main(
    task: &ExportTask,
    (layout, say): (&InputLayout, &Say),
    draft: &mut ProgramDraft,
) -> Result<()> {
    let mut writer = MainWriter { task, layout, scribe: Scribe::bare(draft, &task.form), heaps: Vec::new() };
    if layout.repeat.is_none() || layout.ends_at_zero {
        writer.scribe.open("while", &["has_input()"]);
    }
    let first_of_case = layout.repeat.as_ref().map_or(layout.fields.len(), |repeat| repeat.first);
    writer.read_all(0..first_of_case)?;
    if let Some(repeat) = &layout.repeat {
        let list = List::Range(Expr::Const(1), repeat.count.clone());
        writer.scribe.open_loop(&Binding { var: layout.fields.len(), list }, true);
    }
    writer.read_all(first_of_case..layout.fields.len())?;
    writer.answer(say);
    let body = writer.scribe.into_body(&[]);
    draft.flag("ends_at_zero", layout.ends_at_zero).fill("body", body).add("main");
    Ok(())
}

impl MainWriter<'_> {
    fn read_all(&mut self, indexes: std::ops::Range<usize>) -> Result<()> {
        indexes.clone().try_for_each(|index| self.read(index))?;
        if self.scribe.draft.has_memo
            && self.layout.fields[indexes].iter().any(|field| field.role == FieldRole::Parameter)
        {
            self.scribe.line("known.clear()");
        }
        Ok(())
    }

    fn read(&mut self, index: usize) -> Result<()> {
        let field @ InputField { name, role, .. } = &self.layout.fields[index];
        let value = self.reading(field)?;
        let is_given_on =
            |other: &InputField| matches!(&other.shape, FieldShape::Given(value) if value.uses(index));
        let mut open_names = self.task.open.iter().map(|(name, _)| name).chain(&self.task.read_memories);
        let name = match role {
            FieldRole::Ignored if !self.layout.fields.iter().any(is_given_on) => {
                self.scribe.line(&value);
                return Ok(());
            }
            FieldRole::Parameter | FieldRole::Memory => {
                let global =
                    self.scribe.draft.globals[open_names.position(|own| own == name).unwrap_or(0)].clone();
                self.scribe.line(&format!("{global} = {value}"));
                global
            }
            _ => {
                let name =
                    if *role == FieldRole::Position { "h".into() } else { self.scribe.name_like(name, "n") };
                self.scribe.say("constant", &[if field.is_list() { "Heaps" } else { "Int" }, &name, &value]);
                name
            }
        };
        self.heaps.extend(if let FieldRole::Heap(heap) = role { Some((*heap, name.clone())) } else { None });
        let least = if *role == FieldRole::Count { 0 } else { -open::LARGEST };
        self.scribe.named.push((
            Expr::Var(index),
            CodeTerm::atom(name, Interval::new(least.into(), open::LARGEST.into())),
        ));
        Ok(())
    }

    fn reading(&mut self, field: &InputField) -> Result<String> {
        let alphabet = field.letters.as_ref().map(|letters| self.alphabet(letters)).transpose()?;
        Ok(match (&field.shape, alphabet) {
            (FieldShape::Given(value), _) => self.scribe.int(value),
            (FieldShape::List(count), Some(alphabet)) => {
                format!("read_letters({alphabet}, {})", self.scribe.int(count))
            }
            (FieldShape::List(count), None) => format!("read_numbers({})", self.scribe.int(count)),
            (_, Some(alphabet)) => format!("read_word({alphabet})"),
            (_, None) => "read_number()".into(),
        })
    }

    fn alphabet(&self, letters: &Alphabet) -> Result<String> {
        let all: String = (1u16..).map_while(|value| letters.spell([&UBig::from(value)], false)).collect();
        if self.scribe.draft.is_cpp() && !all.is_ascii() {
            return Err(Error::out_of_reach(text!("export-wide-letters")));
        }
        Ok(string(&all, self.task.language))
    }

    fn answer(&mut self, say: &Say) {
        if !self.heaps.is_empty() {
            let name_of = |index| self.heaps.iter().find(|(heap, _)| *heap == index).map(|(_, name)| &**name);
            let sizes = Vec::from_iter((0..).map_while(name_of)).join(", ");
            self.scribe.say("constant", &["Heaps", "h", &self.scribe.phrase("members", &[&sizes])]);
        }
        if self.task.wants_move() {
            self.scribe.name(&["after"]);
            self.scribe.optional("Heaps", "after", |_| "best_move(h)".into());
        }
        let plain_draw = [SayPiece::Words("draw".into())];
        let (depth, phrase) = (self.scribe.depth(), |fate| say.of(fate).unwrap_or(&plain_draw));
        let branches: &[(Fate, &str, &str)] = match (self.task.needs_outcome, self.task.may_draw()) {
            (false, _) => return self.print(phrase(Fate::Win), Fate::Win),
            (_, false) => &[(Fate::Win, "if", "wins(h)"), (Fate::Loss, "else", "else")],
            (_, true) => {
                self.scribe.say("constant", &["Int", "found", "outcome(h)"]);
                &[
                    (Fate::Win, "if", "found > 0"),
                    (Fate::Loss, "else_if", "found < 0"),
                    (Fate::Draw, "else", "else"),
                ]
            }
        };
        for &(fate, head, test) in branches {
            self.scribe.open(head, &[test]);
            self.print(phrase(fate), fate);
            self.scribe.close_to(depth);
        }
    }

    fn print(&mut self, phrase: &[SayPiece], fate: Fate) {
        let piece = |piece: &SayPiece| match piece {
            SayPiece::Words(words) => string(words, self.task.language),
            SayPiece::Detail(SayDetail::Winner) => self.winner(fate),
            SayPiece::Detail(SayDetail::Length) => "length(h)".into(),
            SayPiece::Detail(SayDetail::Score) => "score(h)".into(),
            SayPiece::Detail(SayDetail::Grundy) => "grundy(h)".into(),
            SayPiece::Detail(SayDetail::Heap) => "changed_heap(h, after)".into(),
            SayPiece::Detail(SayDetail::Take) => self.scribe.phrase("narrow", &["sum(h) - sum(after)"]),
            SayPiece::Detail(SayDetail::Position) => "spaced(after)".into(),
        };
        let pieces = phrase
            .iter()
            .map(piece)
            .reduce(|earlier, next| self.scribe.phrase("between_printed", &[&earlier, &next]));
        let is_plain = phrase.len() == 1 || self.scribe.draft.is_cpp();
        self.scribe.say(if is_plain { "print" } else { "print_several" }, &[&pieces.unwrap_or_default()]);
    }

    fn winner(&self, fate: Fate) -> String {
        let form = &self.task.form;
        let name = |mover: i64| {
            let players = form.aims.players.as_ref().filter(|_| fate != Fate::Draw);
            string(
                players.map_or("", |players| &players[usize::from((mover == 0) != fate.is_win())]),
                self.task.language,
            )
        };
        let start = form.mover_slot().map_or(&Expr::Const(0), |slot| &form.memory[slot].start);
        match open::index_of_number(start) {
            Some(index) => {
                let is_first = format!("{} == 0", self.scribe.draft.globals[index]);
                format!("({})", self.scribe.phrase("choice", &[&is_first, &name(0), &name(1)]))
            }
            None => name(start.constant().unwrap_or(0)),
        }
    }
}
