//! Gives each variable one home for its whole life: a register, or else a slot of the stack.
//!
//! Homes are handed out in banks of up to 64, first the registers and then slots. Each point has a word that says which
//! homes of the bank are taken there.

use super::HostWriter;
use super::emit::{MachineWriter, ValueHome};
use super::lifetimes::VarLifetimes;
use super::ops::{LowCode, LowOp};
use crate::Var;

/// It keeps a frame within 32 KiB, which is as far as one AArch64 load reaches.
const MOST_BANKS_OF_SLOTS: u32 = 63;
/// Bits that no register has. A variable that meets both lives through a call.
const BEFORE_CALL: u64 = 1 << 62;
const AFTER_CALL: u64 = 1 << 63;

pub struct HomeAllotment {
    /// A variable that is never live has the constant 0.
    pub homes: Vec<ValueHome>,
    pub slots: u32,
    /// For each point, a bit for each register that is taken.
    pub registers: Vec<u64>,
    /// The variables that may be read before they are set.
    pub live_at_entry: Vec<Var>,
}

pub fn allot(code: &LowCode, lifetimes: &VarLifetimes) -> Option<HomeAllotment> {
    let mut waiting = by_priority(code, lifetimes);
    let is_live_at_entry = |var: &Var| lifetimes.of(*var).any(|span| span.start == 0);
    let live_at_entry = waiting.iter().copied().filter(is_live_at_entry).collect();
    let homes = vec![ValueHome::Constant(0); code.vars];
    let mut allotter = HomeAllotter { lifetimes, partners: partners(code), homes };

    let mut registers = Vec::from_iter(code.ops.iter().flat_map(|&(op, _)| match op {
        LowOp::Call(..) => [BEFORE_CALL, AFTER_CALL],
        _ => [HostWriter::borrowed_by(op); 2],
    }));
    let (volatile, preserved) = (HostWriter::VOLATILE, HostWriter::PRESERVED);
    let orders = [[volatile, preserved].concat(), [preserved, volatile].concat()];
    allotter.fill(&mut waiting, &mut registers, [&orders[0], &orders[1]], &ValueHome::Register);

    let order = Vec::from_iter(0..64);
    for bank in 0..MOST_BANKS_OF_SLOTS {
        if waiting.is_empty() {
            break;
        }
        let home = |slot: u8| ValueHome::Slot(64 * bank + u32::from(slot));
        allotter.fill(&mut waiting, &mut vec![0; registers.len()], [&order; 2], &home);
    }
    let homes = allotter.homes;
    let slots = homes.iter().map(|home| if let ValueHome::Slot(slot) = home { slot + 1 } else { 0 }).max()?;
    waiting.is_empty().then_some(HomeAllotment { homes, slots, registers, live_at_entry })
}

/// The hottest loops choose first. Among their variables, those go first that are used most for the time that they live.
fn by_priority(code: &LowCode, lifetimes: &VarLifetimes) -> Vec<Var> {
    let mut uses = vec![(0u8, 0u64); code.vars];
    let mut time_until = vec![0u64];
    for (at, &(op, heat)) in code.ops.iter().enumerate() {
        let weight = 1 << (2 * heat);
        time_until.extend([time_until[2 * at] + weight, time_until[2 * at] + 2 * weight]);
        for var in op.reads().chain(op.target()) {
            let (hottest, total) = uses[var.index()];
            uses[var.index()] = (hottest.max(heat), total + weight);
        }
    }
    let mut ranks = Vec::new();
    for (var, (hottest, total)) in (0u32..).zip(uses).filter(|(_, (_, total))| *total > 0) {
        let time: u64 =
            lifetimes.of(Var(var)).map(|span| time_until[span.end] - time_until[span.start]).sum();
        // Positive floats are in the order of their bits.
        let time_for_a_use = (time as f32 / total as f32).to_bits();
        ranks.push(u128::from(!hottest) << 64 | u128::from(time_for_a_use) << 32 | u128::from(var));
    }
    ranks.sort_unstable();
    ranks.into_iter().map(|rank| Var(rank as u32)).collect()
}

/// For each variable, those whose home it would save a move to share. The best come first.
fn partners(code: &LowCode) -> Vec<Vec<Var>> {
    let mut partners = vec![Vec::new(); code.vars];
    let copies = code.ops.iter().filter(|(op, _)| matches!(op, LowOp::Copy(..)));
    let others = code
        .ops
        .iter()
        .filter(|(op, _)| matches!(op, LowOp::Binary(..) | LowOp::Try { .. } | LowOp::Select(..)));
    for (op, _) in copies.chain(others) {
        if let (Some(target), Some(source)) = (op.target(), op.reads().next()) {
            partners[target.index()].push(source);
            partners[source.index()].push(target);
        }
    }
    partners
}

struct HomeAllotter<'a> {
    lifetimes: &'a VarLifetimes,
    partners: Vec<Vec<Var>>,
    homes: Vec<ValueHome>,
}

impl HomeAllotter<'_> {
    /// Houses all that it can in one bank. The second order of homes is for variables that live through a call.
    fn fill(
        &mut self,
        waiting: &mut Vec<Var>,
        taken: &mut [u64],
        orders: [&[u8]; 2],
        home: &dyn Fn(u8) -> ValueHome,
    ) {
        let bank = orders[0].iter().fold(0, |bank, bit| bank | 1 << bit);
        let mut bits: Vec<Option<u8>> = vec![None; self.homes.len()];
        waiting.retain(|&var| {
            let mut met = 0;
            for span in self.lifetimes.of(var) {
                met = taken[span].iter().fold(met, |met, word| met | word);
                if met & bank == bank {
                    return true;
                }
            }
            let shared = self.partners[var.index()].iter().filter_map(|partner| bits[partner.index()]);
            let order = orders[usize::from(met >= BEFORE_CALL | AFTER_CALL)];
            let Some(bit) = shared.chain(order.iter().copied()).find(|bit| met >> bit & 1 == 0) else {
                return true;
            };
            for span in self.lifetimes.of(var) {
                taken[span].iter_mut().for_each(|word| *word |= 1 << bit);
            }
            (bits[var.index()], self.homes[var.index()]) = (Some(bit), home(bit));
            false
        });
    }
}
