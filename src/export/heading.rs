//! A program's opening comment.

use super::names::{remark, words};
use super::task::ExportTask;
use crate::wording::joined;
use crate::{Text, text};

const MOST_LINES_OF_RULE: usize = 200;

/// It opens with words of our own, since Python looks for an encoding in the first two lines.
pub fn heading(task: &ExportTask, claim: Text, reaches_far: bool, code: &str) -> Text {
    let definition = task.definition;
    let given = definition.settings.iter().filter(|(name, _)| !definition.has_param(name));
    let given = given.map(|(name, value)| format!("memory {name} = {value}\n"));
    let rule = definition.text() + &String::from_iter(given);
    let mut lines = Vec::from_iter(rule.lines().take(MOST_LINES_OF_RULE).map(|line| format!("    {line}")));
    lines.extend(rule.lines().nth(MOST_LINES_OF_RULE).map(|_| "    ...".into()));

    let mut paragraphs = vec![text!("export-rule"), lines.join("\n").into(), claim];
    let mut notes =
        Vec::from_iter((reaches_far && task.largest_heap().is_none()).then(|| text!("export-sizes")));
    notes.extend(task.heaps.filter(|_| task.form.heap_count.is_none()).map(|n| text!("export-heaps", n)));
    if task.problem.is_none() {
        notes.extend(functions(code));
        let globals = task.draft().globals;
        notes
            .extend((!globals.is_empty()).then(|| text!("export-set-first", names = joined(&globals, ", "))));
    }
    paragraphs.extend((!notes.is_empty()).then(|| Text::joined(notes, "\n")));
    Text::joined(paragraphs, "\n\n")
}

/// What each function for the user gives.
fn functions(code: &str) -> Vec<Text> {
    let is_defined = |name: &str| {
        let mut heads = code.lines().filter(|line| line.starts_with(char::is_alphabetic));
        heads.any(|line| words(line).nth(1) == Some(name))
    };
    let all = [
        ("wins", text!("export-wins")),
        ("loses", text!("export-loses")),
        ("outcome", text!("export-outcome")),
        ("grundy", text!("export-grundy")),
        ("score", text!("export-score")),
        ("length", text!("export-length")),
        ("best_move", text!("export-best-move")),
    ];
    all.into_iter().filter(|(name, _)| is_defined(name)).map(|(_, line)| line).collect()
}

pub fn as_comment(words: &str, mark: &str) -> String {
    words.lines().map(|line| format!("{mark} {}", remark(line)).trim_end().to_string() + "\n").collect()
}
