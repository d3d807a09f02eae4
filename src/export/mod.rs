//! A game as a short program in C++ or Python.
//!
//! | Module | Job |
//! |---|---|
//! | `task` | What the program is to read and tell |
//! | `theorems`, `patterns`, `quotient`, `search` | One kind of [`Basis`] each: they pick snippets, and fill their holes |
//! | `frame`, `heading` | The main part, and the opening comment |
//! | `moves`, `loops`, `lists`, `terms`, `hoisting` | A form as code, in either language |
//! | `scribe`, `draft`, `names` | One function; the whole program; what is safe to write |

mod draft;
mod frame;
mod heading;
mod hoisting;
mod lists;
mod loops;
mod moves;
mod names;
mod patterns;
mod quotient;
mod scribe;
mod search;
mod task;
mod terms;
mod theorems;

pub use self::draft::ProgramLanguage;
pub use self::task::{ExportTask, ExportWish};
use self::theorems::TheoremReach;
use crate::discover::{Certainty, Finding, Pattern};
use crate::error::Result;
use crate::methods::answer::Method;
use crate::{Language, Text, text};

/// What a program's answers rest on.
#[derive(Clone, Copy)]
pub enum Basis<'a> {
    Theorem,
    Finding(&'a Finding),
    Search,
}

#[derive(Clone, Debug)]
pub struct WrittenProgram {
    pub method: Method,
    /// `None` for a search, which claims no pattern.
    pub verdict: Option<Certainty>,
    pub claim: Text,
    heading: Text,
    code: String,
    language: ProgramLanguage,
}

/// `None` if the basis does not give all that the task asks for. A search always does, or fails.
pub fn write(task: &ExportTask, basis: Basis) -> Result<Option<WrittenProgram>> {
    let mut draft = task.draft();
    let (method, verdict, claim) = match basis {
        Basis::Theorem => match theorems::add_theorem(task, &mut draft)? {
            Some(TheoremReach::All) => (Method::Theory, Some(Certainty::Proved), text!("export-theorem")),
            Some(TheoremReach::Samples { count, largest }) => {
                (Method::Theory, Some(Certainty::Checked), text!("export-theorem-sampled", count, largest))
            }
            None => return Ok(None),
        },
        Basis::Finding(finding) if patterns::add_finding(task, finding, &mut draft)? => {
            let method = if finding.verdict == Certainty::Proved { Method::Proof } else { Method::Table };
            // The further lines name a quotient's elements, which the program only numbers.
            let is_quotient = matches!(finding.pattern, Pattern::Quotient { .. });
            let claim = if is_quotient { finding.text().first_line() } else { finding.text().clone() };
            (method, Some(finding.verdict), claim)
        }
        Basis::Finding(_) => return Ok(None),
        Basis::Search => {
            search::add_search(task, &mut draft).map(|()| (Method::Search, None, text!("export-search")))?
        }
    };
    task.problem.map_or(Ok(()), |problem| frame::add_main(task, problem, &mut draft))?;
    let code = draft.into_code();
    let heading = heading::heading(task, claim.clone(), verdict.is_some(), &code);
    Ok(Some(WrittenProgram { method, verdict, claim, heading, code, language: task.language }))
}

impl WrittenProgram {
    /// `note` ends the opening comment.
    pub fn source(&self, note: Option<&Text>, language: Language) -> String {
        let words = Text::joined([&self.heading].into_iter().chain(note), "\n").in_language(language);
        let mark = if self.language == ProgramLanguage::Cpp { "//" } else { "#" };
        heading::as_comment(&words, mark) + "\n" + &self.code
    }
}
