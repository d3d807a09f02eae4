//! Finds where each variable holds a value that may yet be read.
//!
//! Op `i` reads at point `2 * i`, and writes at point `2 * i + 1`. From each read, a walk goes back to the nearest set or
//! mark, and on from a mark to all that leads there. So a short-lived variable costs little, however long the code.

use std::ops::Range;

use super::ops::{LowCode, LowOp};
use crate::Var;

/// A routine that takes more walks, or has more live points in all, is too large.
const MOST_WALKS: usize = 1 << 25;
const MOST_POINTS: usize = 1 << 29;

pub struct VarLifetimes {
    spans: Vec<Range<u32>>,
    /// Where the spans of each variable start, and at last where they all end.
    firsts: Vec<usize>,
}

impl VarLifetimes {
    /// Runs of points, in no order.
    pub fn of(&self, var: Var) -> impl Iterator<Item = Range<usize>> {
        let spans = &self.spans[self.firsts[var.index()]..self.firsts[var.index() + 1]];
        spans.iter().map(|span| span.start as usize..span.end as usize)
    }
}

/// Also blanks the pure ops whose values are never read, and settles `keeps_target`.
pub fn find(code: &mut LowCode) -> Option<VarLifetimes> {
    let (mut reads, mut sets) = (vec![Vec::new(); code.vars], vec![Vec::new(); code.vars]);
    let mut walker = LifetimeWalker {
        heads: Vec::with_capacity(code.ops.len()),
        jumps: vec![Vec::new(); code.labels],
        span_from: vec![None; code.ops.len()],
        spans: Vec::new(),
        walks: 0,
        ops: &mut code.ops,
    };
    let mut head = 0;
    for (at, &(op, _)) in (0..).zip(walker.ops.iter()) {
        op.reads().for_each(|var| reads[var.index()].push(2 * at));
        if let Some(var) = op.target() {
            sets[var.index()].push(at);
        }
        if let Some(label) = op.destination() {
            walker.jumps[label.index()].push(at);
        }
        if let LowOp::Mark(_) = op {
            head = at;
        }
        walker.heads.push(head);
    }
    let mut firsts = vec![0];
    for (var, (reads, sets)) in (0..).zip(reads.into_iter().zip(sets)) {
        walker.trace(Var(var), reads, &sets);
        firsts.push(walker.spans.len());
        if walker.walks > MOST_WALKS {
            return None;
        }
    }
    let spans = walker.spans;
    (spans.iter().map(Range::len).sum::<usize>() <= MOST_POINTS).then_some(VarLifetimes { spans, firsts })
}

struct LifetimeWalker<'a> {
    ops: &'a mut [(LowOp, u8)],
    /// For each op, the last mark up to it, or else the entry.
    heads: Vec<u32>,
    /// For each label, the ops that jump to it.
    jumps: Vec<Vec<u32>>,
    /// For each op, the latest span to start there. It may be that of an earlier variable.
    span_from: Vec<Option<usize>>,
    spans: Vec<Range<u32>>,
    walks: usize,
}

impl LifetimeWalker<'_> {
    fn trace(&mut self, var: Var, mut live_points: Vec<u32>, sets: &[u32]) {
        let first = Some(self.spans.len());
        while let Some(point) = live_points.pop() {
            self.walks += 1;
            let last_set = sets[..sets.partition_point(|&set| 2 * set < point)].last();
            let start = last_set.map_or(0, |set| 2 * set + 1).max(2 * self.heads[point as usize / 2]);
            let origin = start as usize / 2;
            if let Some(span) = self.span_from[origin].filter(|&span| Some(span) >= first) {
                self.spans[span].end = self.spans[span].end.max(point + 1);
                continue;
            }
            self.span_from[origin] = Some(self.spans.len());
            self.spans.push(start..point + 1);
            if let LowOp::Mark(label) = self.ops[origin].0 {
                if self.ops[origin - 1].0.falls_through() {
                    live_points.push(start - 1);
                }
                for &jump in &self.jumps[label.index()] {
                    live_points.push(match &mut self.ops[jump as usize].0 {
                        LowOp::Try { target, keeps_target, .. } if *target == var => {
                            *keeps_target = true;
                            2 * jump
                        }
                        // The variable outlasts the write, since an op that overflows may have spoilt its target.
                        _ => 2 * jump + 1,
                    });
                }
            }
        }
        for &set in sets.iter().filter(|&&set| self.span_from[set as usize] < first) {
            match &mut self.ops[set as usize].0 {
                op if op.is_pure() => *op = LowOp::Nothing,
                _ => self.spans.push(2 * set + 1..2 * set + 2),
            }
        }
    }
}
