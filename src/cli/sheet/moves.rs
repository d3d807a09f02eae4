//! A move in the language of the sheet.

use nimlab::{Action, ActionKind, HeapChange};

use super::language::Language;

pub fn move_in_words(action: &Action, language: Language) -> String {
    let words = match language {
        Language::English => action.text.clone(),
        Language::Chinese => in_chinese(action),
    };
    // Moves that differ in memory alone would read alike.
    match action.code.split_once(';') {
        Some((_, memory)) => format!("{words} ({memory})"),
        None => words,
    }
}

fn in_chinese(action: &Action) -> String {
    match &action.changes[..] {
        _ if action.kind == ActionKind::Pass => "跳过".into(),
        [] => "木棒不变，只改变状态".into(),
        [from, to] | [to, from]
            if from.taken > 0 && to.taken == -from.taken && action.kind != ActionKind::Split =>
        {
            format!("从第 {} 堆移 {} 根到第 {} 堆", from.heap, from.taken, to.heap)
        }
        changes => changes.iter().map(change_in_chinese).collect::<Vec<_>>().join("，同时"),
    }
}

fn change_in_chinese(HeapChange { heap, to, taken, .. }: &HeapChange) -> String {
    let parts = to.iter().map(u64::to_string).collect::<Vec<_>>().join(" + ");
    match (taken, to.len() > 1) {
        (1.., false) => format!("从第 {heap} 堆取 {taken} 根"),
        (1.., true) => format!("从第 {heap} 堆取 {taken} 根，剩下的分成 {parts}"),
        (0, false) => format!("改变第 {heap} 堆的状态"),
        (0, true) => format!("把第 {heap} 堆分成 {parts}"),
        (_, false) => format!("给第 {heap} 堆加 {} 根", taken.unsigned_abs()),
        (_, true) => format!("把第 {heap} 堆换成 {parts}"),
    }
}
