//! `nimlab solve --batch`: one position a line, and one answer a line.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use nimlab::plumbing::{PositionReader, WrittenPosition, lines, text};
use nimlab::{Fate, Int, Solution, Solver};

use super::column::chosen_part;
use super::lookalike::LineShapes;
use super::prompt::PromptOutput;
use super::{SolveArguments, words};
use crate::failure::CommandResult;
use crate::files::Input;

/// A table may vary a million values, and each solver holds tables of its own.
const MOST_SOLVERS: usize = 1024;

/// Makes the solver for the game with these names set to these values.
type SolverMaker<'a> = &'a dyn Fn(&[String], &[Int]) -> CommandResult<Solver>;

pub struct BatchRun<'a> {
    arguments: &'a SolveArguments,
    reader: PositionReader,
    /// By the values in the columns of parameters and memories. Most files have no such column.
    solvers: BTreeMap<Vec<Int>, Solver>,
    solver_for: SolverMaker<'a>,
    shapes: LineShapes,
}

impl<'a> BatchRun<'a> {
    /// `ready` is the solver for the game as it was given, if that lacks no value.
    pub fn new(
        arguments: &'a SolveArguments,
        reader: PositionReader,
        ready: Option<Solver>,
        solver_for: SolverMaker<'a>,
    ) -> Self {
        let solvers = ready.into_iter().map(|solver| (Vec::new(), solver)).collect();
        Self { arguments, reader, solvers, solver_for, shapes: LineShapes::default() }
    }

    /// A bad line ends the run, after the answers before it.
    pub fn run(mut self, mut input: Input) -> CommandResult {
        let output = PromptOutput::start();
        let answered = self.answer_all(&mut input, &output).and(output.flush().map_err(Into::into));
        // After a bad line, the rest may show what the file really is.
        if let Some(rest) = answered.is_err().then(|| input.rest_if_at_hand()).flatten() {
            lines(&rest).for_each(|line| self.shapes.note(line));
        }
        if self.arguments.column.is_none() {
            self.shapes.warn();
        }
        answered?;
        self.reader.check_end()?;
        // With no position at all, a parameter without a value has not yet been noticed.
        if self.solvers.is_empty() { (self.solver_for)(&[], &[]).map(drop) } else { Ok(()) }
    }

    fn answer_all(&mut self, input: &mut Input, output: &PromptOutput) -> CommandResult {
        let (mut text, mut number) = (String::new(), 0u64);
        let SolveArguments { json, grundy, .. } = *self.arguments;
        while input.read_line(&mut text)? {
            for line in lines(&text) {
                number += 1;
                let solved =
                    self.solve(line).map_err(|error| error.at(text!("command-line-number", number)))?;
                let Some(solution) = solved else { continue };
                crate::progress::make_way_for_output();
                output.write(|out| {
                    if json {
                        words::write_json(&solution, out)
                    } else {
                        words::write_line(&solution, grundy, out)
                    }
                })?;
            }
            if input.may_wait() {
                output.flush()?;
            }
        }
        Ok(())
    }

    fn solve(&mut self, line: &str) -> CommandResult<Option<Solution<Fate>>> {
        self.shapes.note(line);
        let line = chosen_part(line, self.arguments.column)?;
        let Some(WrittenPosition { heaps, values }) = self.reader.read_line(&line)? else { return Ok(None) };
        if self.solvers.len() > MOST_SOLVERS {
            self.solvers.clear();
        }
        let solver = match self.solvers.entry(values) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let solver = (self.solver_for)(self.reader.settings(), new.key())?;
                new.insert(solver)
            }
        };
        Ok(Some(solver.solve_with_draws(heaps)?))
    }
}
