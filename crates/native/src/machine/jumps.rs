//! Passes that make jumps fewer and cheaper.

use super::ops::{LowCode, LowOp};
use crate::Label;

/// How far a chain of jumps is followed. It may be a cycle.
const MOST_HOPS: usize = 8;
/// The most ops that are copied from the head of a loop to its foot.
const LONGEST_HEAD: usize = 6;

/// Leaves no code that cannot be reached, no jump to a jump or to the next op, and no mark that is not jumped to.
pub fn tidy(code: &mut LowCode) {
    code.ops.retain(|(op, _)| !matches!(op, LowOp::Nothing));
    shorten_chains(code);
    drop_unreachable(code);
    drop_unused_marks(code);
    for (op, heat) in code.take() {
        if let LowOp::Mark(label) = op {
            fall_into(label, &mut code.ops);
        }
        code.ops.push((op, heat));
    }
    drop_unused_marks(code);
}

fn shorten_chains(code: &mut LowCode) {
    // Marks in a row are all known by the last of them.
    let mut onward = Vec::from_iter((0..code.labels as u32).map(Label));
    for pair in code.ops.windows(2).rev() {
        if let (LowOp::Mark(label), LowOp::Mark(next) | LowOp::Jump(next)) = (pair[0].0, pair[1].0) {
            onward[label.index()] = onward[next.index()];
        }
    }
    for label in code.ops.iter_mut().filter_map(|(op, _)| op.destination_mut()) {
        *label = (0..MOST_HOPS).fold(*label, |label, _| onward[label.index()]);
    }
}

fn drop_unreachable(code: &mut LowCode) {
    let marks = code.marks();
    let mut is_reached = vec![false; code.ops.len()];
    let mut starts = vec![0];
    while let Some(mut at) = starts.pop() {
        while !is_reached[at] {
            is_reached[at] = true;
            let (op, _) = code.ops[at];
            starts.extend(op.destination().map(|label| marks[label.index()]));
            at += usize::from(op.falls_through());
        }
    }
    let mut is_reached = is_reached.into_iter();
    code.ops.retain(|_| is_reached.next() == Some(true));
}

fn drop_unused_marks(code: &mut LowCode) {
    let mut is_used = vec![false; code.labels];
    for label in code.ops.iter().filter_map(|(op, _)| op.destination()) {
        is_used[label.index()] = true;
    }
    code.ops.retain(|(op, _)| !matches!(op, LowOp::Mark(label) if !is_used[label.index()]));
}

/// Rewrites the last ops, given that the label comes next.
fn fall_into(next: Label, ops: &mut Vec<(LowOp, u8)>) {
    loop {
        match &mut ops[..] {
            [.., (LowOp::Jump(label) | LowOp::Branch(_, label), _)] if *label == next => {}
            [.., (LowOp::Branch(test, label), _), (LowOp::Jump(other), _)] if *label == next => {
                (*test, *label) = (test.negated(), *other);
            }
            _ => return,
        }
        ops.pop();
    }
}

/// Where a loop tests at its head and jumps back from its foot, the foot gets a copy of the test in place of the jump.
pub fn rotate_loops(code: &mut LowCode) {
    let marks = code.marks();
    let ops = code.take();
    let mut marks_after = vec![None; ops.len()];
    let mut feet = Vec::new();
    for (at, pair) in ops.windows(2).enumerate() {
        if let (LowOp::Jump(head), LowOp::Mark(exit)) = (pair[0].0, pair[1].0)
            && let start = marks[head.index()] + 1
            && let Some(length) = ops.get(start..at).and_then(|body| head_length(body, exit))
            && let LowOp::Branch(test, _) = ops[start + length].0
        {
            let body = *marks_after[start + length].get_or_insert_with(|| code.new_label());
            feet.push((at, &ops[start..start + length], LowOp::Branch(test.negated(), body)));
        }
    }
    let mut feet = feet.into_iter().peekable();
    for (at, &(op, heat)) in ops.iter().enumerate() {
        code.heat = heat;
        if let Some((_, head, branch)) = feet.next_if(|foot| foot.0 == at) {
            head.iter().for_each(|&(op, _)| code.push(op));
            code.push(branch);
        } else {
            code.push(op);
        }
        code.ops.extend(marks_after[at].map(|label| (LowOp::Mark(label), heat)));
    }
    drop_unused_marks(code);
}

/// How many ops come before the branch out of a loop, if they are few and run straight.
fn head_length(body: &[(LowOp, u8)], exit: Label) -> Option<usize> {
    let straight = body.iter().take(LONGEST_HEAD);
    straight
        .take_while(|(op, _)| op.falls_through() && !matches!(op, LowOp::Mark(_)))
        .position(|(op, _)| matches!(op, LowOp::Branch(_, label) if *label == exit))
}

/// Aligns the heads of the hot loops that hold no other loop.
pub fn align_loops(code: &mut LowCode) {
    let marks = code.marks();
    let mut heads: Vec<usize> = Vec::new();
    for (at, &(op, heat)) in code.ops.iter().enumerate() {
        let Some(head) = op.destination().map(|label| marks[label.index()]) else { continue };
        // Cold code that jumps back to where it came from makes no loop.
        if head < at && heat >= code.ops[head + 1].1.max(1) && heads.last().is_none_or(|&last| last < head) {
            heads.push(head);
        }
    }
    let mut heads = heads.into_iter().peekable();
    for (at, (op, heat)) in code.take().into_iter().enumerate() {
        code.ops.extend(heads.next_if_eq(&at).map(|_| (LowOp::Align, heat)));
        code.ops.push((op, heat));
    }
}
