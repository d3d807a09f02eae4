//! From a routine to machine code. Each pass is a file, and takes time about in proportion to the code.

mod allot;
#[cfg(target_arch = "aarch64")]
mod arm;
mod divide;
mod emit;
mod jumps;
mod lifetimes;
mod lower;
mod memory;
mod ops;
mod prune;
mod ranges;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x64;

#[cfg(target_arch = "aarch64")]
use self::arm::ArmWriter as HostWriter;
use self::emit::MachineWriter;
pub use self::memory::MachineCode;
use self::ops::LowCode;
#[cfg(target_arch = "x86_64")]
use self::x64::X64Writer as HostWriter;
use crate::{Callback, Routine};

fn optimised(routine: &Routine) -> Option<LowCode> {
    let mut code = lower::lower(routine)?;
    jumps::tidy(&mut code);
    ranges::narrow(&mut code);
    jumps::tidy(&mut code);
    prune::drop_unread(&mut code);
    prune::fuse(&mut code);
    jumps::tidy(&mut code);
    jumps::rotate_loops(&mut code);
    jumps::align_loops(&mut code);
    Some(code)
}

/// The code holds the addresses of `helpers`, which stand for those of the routine.
fn compile(routine: &Routine, helpers: &[Callback]) -> Option<Vec<u8>> {
    if !HostWriter::is_available() {
        return None;
    }
    let mut code = optimised(routine)?;
    let lifetimes = lifetimes::find(&mut code)?;
    let allotment = allot::allot(&code, &lifetimes)?;
    // Long jumps cost more, so they are used only once a short one has failed to reach.
    [false, true].into_iter().find_map(|is_far| emit::emit(&code, &allotment, helpers, is_far))
}
