//! Writes cases as a judge's input: a list has a line of its own, and the numbers between lists share one.

use std::fmt::Write;

use dashu_int::{IBig, UBig};

use super::case::ProblemCase;
use super::layout::{FieldRole, FieldShape, InputField, InputLayout};
use crate::rules::Expr;

impl InputLayout {
    /// The field that says how many cases there are, if it says nothing else.
    pub fn case_counter(&self) -> Option<usize> {
        let Expr::Var(index) = self.repeat.as_ref()?.count else { return None };
        let is_user = |field: &InputField| match &field.shape {
            FieldShape::List(value) | FieldShape::Given(value) => value.uses(index),
            _ => false,
        };
        let own = &self.fields[index];
        let is_free = own.role == FieldRole::Count && own.shape == FieldShape::Number;
        (is_free && !self.fields.iter().any(is_user)).then_some(index)
    }

    /// How many cases an input with this one must hold, unless that is free.
    pub fn forced_cases(&self, case: &ProblemCase) -> Option<usize> {
        let repeat = self.repeat.as_ref().filter(|_| self.case_counter().is_none())?;
        Some(case.value_of(&repeat.count).and_then(|count| count.try_into().ok()).unwrap_or(0))
    }

    /// The cases share one head, and are as many as it forces.
    pub fn written(&self, cases: &[&ProblemCase]) -> String {
        let (mut input, first) = (String::new(), cases[0].head(self).len());
        let mut head = cases[0].clone();
        if let Some(counter) = self.case_counter() {
            head.items_mut(counter)[0] = cases.len().into();
        }
        self.write_fields(&head, 0..first, &mut input);
        cases.iter().for_each(|case| self.write_fields(case, first..self.fields.len(), &mut input));
        if self.ends_at_zero {
            // A program that reads by lines expects as many numbers here as in any first line.
            let fields = &self.fields[..if first > 0 { first } else { self.fields.len() }];
            let numbers = fields.iter().take_while(|field| !field.is_list());
            let zeros = numbers.filter(|field| field.shape == FieldShape::Number).count();
            input += &(vec!["0"; zeros.max(1)].join(" ") + "\n");
        }
        input
    }

    fn write_fields(&self, case: &ProblemCase, fields: std::ops::Range<usize>, input: &mut String) {
        let mut line: Vec<&IBig> = Vec::new();
        for (field, items) in self.fields[fields.clone()].iter().zip(&case.0[fields]) {
            match field.shape {
                FieldShape::Given(_) => {}
                FieldShape::Number => line.push(&items[0]),
                FieldShape::List(_) | FieldShape::Word => {
                    write_line(line.drain(..), input);
                    write_list(field, items, input);
                }
            }
        }
        write_line(line.into_iter(), input);
    }
}

fn write_list(field: &InputField, items: &[IBig], input: &mut String) {
    let in_letters = field.letters.as_ref().and_then(|alphabet| {
        let sizes: Option<Vec<UBig>> = items.iter().map(|item| item.clone().try_into().ok()).collect();
        alphabet.spell(&sizes?, false)
    });
    match in_letters {
        Some(letters) => *input += &(letters + "\n"),
        None if items.is_empty() => input.push('\n'),
        None => write_line(items.iter(), input),
    }
}

fn write_line<'a>(numbers: impl ExactSizeIterator<Item = &'a IBig>, input: &mut String) {
    let count = numbers.len();
    for (index, number) in numbers.enumerate() {
        let _ = write!(input, "{number}{}", if index + 1 == count { '\n' } else { ' ' });
    }
}
