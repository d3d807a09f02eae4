//! Writes a routine, one block inside another.
//!
//! A jump leads only to the end of an open block, or to a label outside them all. So what has been computed or tested
//! holds until the block ends, and need not be done again. A value that a loop does not change is computed before it.

mod flow;
mod guards;
mod loops;
mod memory;
mod values;

use hashbrown::HashMap;
use nimlab_native::{Condition, Directive, Executable, Label, Routine, Var};

pub use self::flow::Test;
pub use self::loops::Course;
use self::values::Pure;
use super::knowledge::Knowledge;
use super::numeric::Numeric;
use super::program::{Program, Supply};

/// A routine may not take longer to write than this many instructions do, even if it keeps few of them.
const MOST_WORK: usize = 400_000;
/// A longer routine would not stay in the processor's cache.
const MOST_INSTRUCTIONS: usize = 60_000;

pub struct Coder {
    routine: Routine,
    supplies: Vec<Supply>,
    /// From the outermost.
    blocks: Vec<OpenBlock>,
    knowledge: Knowledge,
    /// For each variable, the block in which it gets its value.
    depths: Vec<usize>,
    computed: HashMap<Pure, Var>,
    /// For each label, whether anything jumps to it.
    is_used: Vec<bool>,
    /// False after a jump, until a label that is used. Nothing is written meanwhile.
    is_reached: bool,
    work: usize,
    has_given_up: bool,
    /// Where the routine goes if the rule may fail.
    on_failure: Label,
    failures: usize,
    /// Where it goes if a position is too much for its own arrays.
    on_excess: Label,
    /// The steps that long loops may still take, and where the routine goes without them.
    fuel: Var,
    on_empty: Label,
}

#[derive(Default)]
struct OpenBlock {
    code: Vec<Directive>,
    /// Code that seldom runs, which is put at the end of the routine.
    cold: Vec<Directive>,
    /// What follows the block's own code, such as the label of its end.
    ending: Vec<Directive>,
    computed: Vec<Pure>,
    knowledge: usize,
    first_var: usize,
    /// The tests that hold for the rest of it, and have not yet been branched on.
    guards: Vec<(Condition, Label)>,
    is_loop: bool,
    /// For a loop that counts: its counter, the first value, and the step.
    counter: Option<(Var, Numeric, i64)>,
    /// It may yet be dropped, so nothing is moved out of it.
    is_trial: bool,
    heat: u8,
    /// How often it can run for one position, and how often since fuel was last taken.
    trips: f64,
    free_trips: f64,
}

impl Coder {
    /// A run may take so many steps in long loops.
    pub fn new(fuel: i64) -> Self {
        let mut knowledge = Knowledge::default();
        let mut coder = Self {
            routine: Routine::default(),
            supplies: Vec::new(),
            blocks: vec![OpenBlock { trips: 1.0, free_trips: 1.0, ..OpenBlock::default() }],
            fuel: knowledge.new_var(),
            knowledge,
            depths: vec![0],
            computed: HashMap::new(),
            is_used: vec![false; 2],
            is_reached: true,
            work: 0,
            has_given_up: false,
            on_failure: Label(0),
            on_excess: Label(0),
            on_empty: Label(1),
            failures: 0,
        };
        coder.set(coder.fuel, &fuel.into());
        coder
    }

    /// The caller must place both. At the first, the position is left to the portable path. At the second, the fuel is spent.
    pub fn exits(&self) -> [Label; 2] {
        [self.on_excess, self.on_empty]
    }

    /// The routine is not to be had, as when the rule uses something that is not compiled.
    pub fn give_up(&mut self) {
        (self.has_given_up, self.is_reached) = (true, false);
    }

    /// False where code cannot be reached, and need not be written.
    pub fn is_reached(&self) -> bool {
        self.is_reached
    }

    /// How many places so far may find that the rule fails.
    pub fn failures(&self) -> usize {
        self.failures
    }

    /// `None` if it gave up, or there is no machine code to be had here.
    pub fn finish(mut self) -> Option<Program> {
        let OpenBlock { code, cold, .. } = self.blocks.pop().filter(|_| !self.has_given_up)?;
        let end = [Directive::Return(nimlab_native::Operand::Const(0)), Directive::Heat(0)];
        self.routine.code = [&code[..], &end, &cold].concat();
        let executable = (code.len() <= MOST_INSTRUCTIONS).then(|| Executable::new(&self.routine))??;
        Some(Program { executable, supplies: self.supplies })
    }

    /// The number of the innermost open block.
    pub fn depth(&self) -> usize {
        self.blocks.len() - 1
    }

    fn block(&mut self) -> &mut OpenBlock {
        self.blocks.last_mut().expect("the outermost block stays open")
    }

    fn count_work(&mut self) {
        self.work += 1;
        if self.work > MOST_WORK {
            self.give_up();
        }
    }

    fn write(&mut self, instruction: Directive) {
        if self.is_reached {
            self.branch_on_guards();
            self.block().code.push(instruction);
            self.count_work();
        }
    }

    /// Begins a block, and returns the label of its end.
    pub fn open(&mut self) -> Label {
        let (end, knowledge, first_var) = (self.label(), self.knowledge.mark(), self.depths.len());
        let OpenBlock { heat, trips, free_trips, .. } = *self.block();
        let (ending, guards) = (vec![Directive::Mark(end)], self.block().guards.clone());
        self.blocks.push(OpenBlock {
            ending,
            guards,
            knowledge,
            first_var,
            heat,
            trips,
            free_trips,
            ..OpenBlock::default()
        });
        self.count_work();
        end
    }

    fn leave_block(&mut self) -> OpenBlock {
        let block = self.blocks.pop().expect("a block is open");
        self.knowledge.forget_since(block.knowledge);
        block.computed.iter().for_each(|pure| _ = self.computed.remove(pure));
        block
    }

    pub fn close(&mut self) {
        let OpenBlock { code, cold, ending, .. } = self.leave_block();
        self.block().code.extend(code);
        self.block().cold.extend(cold);
        for instruction in ending {
            match instruction {
                Directive::Mark(label) => self.place(label),
                Directive::Heat(_) => self.block().code.push(instruction),
                _ => self.write(instruction),
            }
        }
    }

    /// Ends a block that nothing has jumped out of, and keeps what was computed and learnt in it.
    pub(super) fn dissolve(&mut self) {
        let OpenBlock { code, cold, computed, guards, first_var, .. } =
            self.blocks.pop().expect("a block is open");
        let depth = self.depth();
        self.depths[first_var..].iter_mut().for_each(|own| *own = depth.min(*own));
        let outer = self.block();
        outer.code.extend(code);
        outer.cold.extend(cold);
        outer.computed.extend(computed);
        outer.guards = guards;
    }

    /// Begins code that seldom runs, which only a later jump from this block to `label` reaches. It must end with a jump.
    pub fn open_cold(&mut self, label: Label) -> Aside {
        let aside = self.aside();
        self.open();
        self.block().is_trial = true;
        self.block().guards.clear();
        self.place(label);
        aside
    }

    pub fn close_cold(&mut self, aside: Aside) {
        let OpenBlock { code, cold, ending, .. } = self.leave_block();
        let is_kept = |instruction: &Directive| !matches!(instruction, Directive::Heat(_));
        self.block().cold.extend(code.into_iter().filter(is_kept).chain(ending).chain(cold));
        self.is_reached = aside.was_reached && !self.has_given_up;
    }

    fn aside(&self) -> Aside {
        Aside { was_reached: self.is_reached, failures: self.failures }
    }

    /// Begins a block that may be [dropped](Self::drop_trial) once it is seen what it holds.
    pub(super) fn open_trial(&mut self) -> Aside {
        self.open();
        self.block().is_trial = true;
        self.aside()
    }

    pub(super) fn drop_trial(&mut self, aside: Aside) {
        self.leave_block();
        (self.is_reached, self.failures) = (aside.was_reached && !self.has_given_up, aside.failures);
    }

    /// Keeps a trial only if the rule may fail in it.
    pub(super) fn keep_failures(&mut self, aside: Aside) {
        if self.failures > aside.failures { self.close() } else { self.drop_trial(aside) }
    }
}

/// How things stood before code that is not in the main line.
#[must_use]
pub struct Aside {
    was_reached: bool,
    failures: usize,
}
