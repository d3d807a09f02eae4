//! A compiled routine, and the memory that each thread needs to run it.

use std::sync::Arc;

use nimlab_native::{Buffer, Executable};

/// Where an array of a routine comes from.
#[derive(Clone, PartialEq)]
pub(super) enum Supply {
    /// The caller gives it to each run.
    Given,
    Constants(Arc<[i64]>),
    /// So many numbers that the routine keeps for itself.
    Scratch(usize),
}

pub struct Program {
    pub(super) executable: Executable,
    pub(super) supplies: Vec<Supply>,
}

/// One thread's copy of the arrays that the caller does not give.
pub struct Scratch(Vec<Option<Vec<i64>>>);

impl Program {
    pub fn scratch(&self) -> Scratch {
        let own = |supply: &Supply| match supply {
            Supply::Given => None,
            Supply::Constants(values) => Some(values.to_vec()),
            Supply::Scratch(length) => Some(vec![0; *length]),
        };
        Scratch(self.supplies.iter().map(own).collect())
    }

    /// What one [`Scratch`] takes.
    pub fn scratch_bytes(&self) -> u64 {
        let length = |supply: &Supply| match supply {
            Supply::Given => 0,
            Supply::Constants(values) => values.len(),
            Supply::Scratch(length) => *length,
        };
        (self.supplies.iter().map(length).sum::<usize>() * size_of::<i64>()) as u64
    }

    /// `buffers` come from [`Scratch::buffers`].
    #[inline]
    pub fn run(&self, buffers: &[Buffer]) -> i64 {
        self.executable.run(buffers)
    }
}

impl Scratch {
    /// `given` are the caller's arrays, in the order in which they were declared.
    pub fn buffers<'a>(&'a mut self, given: &[Buffer<'a>]) -> Vec<Buffer<'a>> {
        let mut given = given.iter().copied();
        let buffer =
            |own: &'a mut Option<Vec<i64>>| own.as_deref_mut().map(Buffer::new).or_else(|| given.next());
        self.0.iter_mut().filter_map(buffer).collect()
    }
}
