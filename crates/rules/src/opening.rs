//! From heaps to a position: the heaps are checked against the rule, and each memory gets its first value.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::aims::Stated;
use super::exact::Interpreter;
use super::form::{Form, Memory, MemoryRole};
use super::position::Position;
use super::rule::Rule;
use super::setting::{Setting, Settings};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::text;
use crate::wording::{brief, joined};

/// Makes the positions that a game starts from, exactly at any size.
pub struct Opening {
    form: Arc<Form>,
    budget: Budget,
    pub shared: Starts,
    pub own: Starts,
}

/// The starting values of the shared memory, or of one part's.
pub struct Starts {
    /// A form with just this memory, and the heaps that its starting values can see.
    pub form: Form,
    given: Vec<Option<Setting>>,
}

impl Opening {
    pub fn new(rule: &Rule, budget: &Budget) -> Self {
        let form = &rule.form;
        let starts = |memory: &[Memory], heap_count| {
            Starts::new(
                Form { memory: memory.to_vec(), heap_count, ..Form::blank(&form.source) },
                &rule.given,
            )
        };
        Self {
            form: form.clone(),
            budget: budget.clone(),
            shared: starts(&form.memory, form.heap_count),
            own: starts(&form.part_memory, Some(form.part_width)),
        }
    }

    /// Fails unless the game can be played on this many heaps.
    pub fn check_heap_count(&self, heaps: usize) -> Result<()> {
        let (width, names) = (self.form.part_width, || joined(&self.form.heap_names, ", "));
        let fault = match self.form.heap_count {
            Some(count) if count != heaps => {
                text!("opening-heap-count", n = count, names = names(), heaps)
            }
            _ if heaps == 0 => text!("opening-no-heaps"),
            _ if !heaps.is_multiple_of(width) => {
                text!("opening-part-width", width, names = names(), heaps)
            }
            _ => return self.shared.check(heaps, 1).and_then(|()| self.own.check(heaps, heaps / width)),
        };
        Err(Error::bad_input(fault))
    }

    /// Fails for an opening that the rule leaves out.
    pub fn position(&self, heaps: Vec<UBig>) -> Result<Position> {
        let position = self.position_unassumed(heaps)?;
        let Some(Stated { span, .. }) = self.broken_assumption(&position)? else { return Ok(position) };
        let message = text!("opening-not-assumed", position = position.describe(&self.form));
        Err(self.form.source.error(*span, message, None))
    }

    /// The first `assume` that the position does not meet.
    pub fn broken_assumption(&self, position: &Position) -> Result<Option<&Stated>> {
        for assumption in &self.form.assumptions {
            let value = Interpreter::new(&self.form, &self.budget).value(&assumption.value, position);
            let describe = || position.describe(&self.form);
            if value
                .map_err(|fault| fault.into_error(&self.form.source, assumption.span, describe))?
                .is_zero()
            {
                return Ok(Some(assumption));
            }
        }
        Ok(None)
    }

    /// As [`position`](Self::position), whatever the rule assumes.
    pub fn position_unassumed(&self, heaps: Vec<UBig>) -> Result<Position> {
        self.check_heap_count(heaps.len())?;
        let mut interpreter = Interpreter::new(&self.shared.form, &self.budget);
        let mut position = self.shared.position(heaps, 0, &mut interpreter)?;
        if !self.own.given.is_empty() {
            let mut interpreter = Interpreter::new(&self.own.form, &self.budget);
            for (part, heaps) in position.heaps.chunks(self.form.part_width).enumerate() {
                position
                    .part_memory
                    .extend(self.own.position(heaps.to_vec(), part, &mut interpreter)?.memory);
            }
        }
        Ok(position)
    }

    /// True if some memory was given a value for each part.
    pub fn differs_by_part(&self) -> bool {
        self.own.given.iter().any(|given| matches!(given, Some(Setting::List(_))))
    }

    /// True if some memory's first value depends on the sizes of the heaps.
    pub fn reads_heaps(&self) -> bool {
        let mut memories = [&self.shared, &self.own].into_iter().flat_map(Starts::memories);
        memories.any(|(memory, given)| given.is_none() && memory.start.reads_heaps())
    }
}

impl Starts {
    fn new(form: Form, given: &Settings) -> Self {
        Self { given: form.memory.iter().map(|memory| given.get(&memory.name).cloned()).collect(), form }
    }

    fn memories(&self) -> impl Iterator<Item = (&Memory, &Option<Setting>)> {
        self.form.memory.iter().zip(&self.given)
    }

    fn check(&self, heaps: usize, parts: usize) -> Result<()> {
        for (Memory { name, role, .. }, given) in self.memories() {
            return Err(Error::bad_input(match given {
                Some(Setting::List(values)) if values.len() != parts => {
                    text!("opening-value-count", name, values = values.len(), parts)
                }
                Some(Setting::Number(number))
                    if *role == MemoryRole::HeapNumber && *number > heaps.into() =>
                {
                    text!("opening-no-such-heap", name, number = brief(number), heaps)
                }
                _ => continue,
            }));
        }
        Ok(())
    }

    /// The value from outside the rule that takes the place of this memory's `start`, in this part.
    #[inline]
    pub fn given(&self, slot: usize, part: usize) -> Option<IBig> {
        match self.given[slot].as_ref()? {
            Setting::Number(value) => Some(value.0.clone()),
            Setting::List(values) => Some(values.get(part).0),
            Setting::Endless(_) | Setting::Open { .. } | Setting::Every { .. } => None,
        }
    }

    /// The heaps with this memory. A starting value sees the memories before it.
    fn position(&self, heaps: Vec<UBig>, part: usize, interpreter: &mut Interpreter) -> Result<Position> {
        let mut position = Position { heaps, ..Position::default() };
        for (slot, Memory { start, span, .. }) in self.form.memory.iter().enumerate() {
            let given = self.given(slot, part);
            let value = given.map_or_else(|| interpreter.value(start, &position), Ok);
            let describe = || position.describe(&self.form);
            let value = value.map_err(|fault| fault.into_error(&self.form.source, *span, describe))?;
            position.memory.push(value);
        }
        Ok(position)
    }
}
