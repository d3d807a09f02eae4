//! The canonical form of each state of one kind of part, from those of its options.

use std::sync::Arc;

use dashu_int::IBig;
use nimlab_forms::Canonical;

use super::cuts::Cuts;
use super::store::ValueStore;
use crate::budget::{Account, Budget, Cost, Meter};
use crate::convention::Addend;
use crate::error::{Error, Result};
use crate::methods::addition::part_game::PartGame;
use crate::methods::offer::{Attempt, Setback};
use crate::methods::search::{Canon, NODE_LIMIT, Node, Numbering, PackedStates};
use crate::rules::expr::List;
use crate::rules::{Expr, Form, Position};
use crate::sorting::CompactSort;
use crate::{Text, limits, text};

pub struct Valuer {
    pub form: Arc<Form>,
    is_part_of_sum: bool,
    /// Made when first needed.
    walk: Option<Box<ValueWalk>>,
    budget: Budget,
}

/// Why a state has no value.
pub enum ValuerFault {
    /// Play can return to this part.
    Cycle(Text),
    RuleFails(Error),
    Other(Setback),
}

struct ValueWalk {
    form: Arc<Form>,
    game: PartGame,
    cuts: Option<Cuts>,
    ledger: StateLedger,
    /// The nodes whose values are wanted. Those that are open make up the line of play.
    wanted: Vec<Node>,
    options: [Vec<Canonical>; 2],
    meter: Meter,
    account: Account,
}

/// The states that have been met, whoever is to move.
pub struct StateLedger {
    states: PackedStates,
    marks: Vec<ValueMark>,
    turn: TurnSlots,
    /// What the options at hand need and do not yet have, each with a measure of its size.
    missing: Vec<(u64, Node)>,
    key: Vec<i64>,
    account: Account,
}

/// The memories that depend on who is to move.
#[derive(Clone, Copy)]
struct TurnSlots {
    mover: usize,
    /// Where each player has passes: the mover's, and the other's.
    passes: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum ValueMark {
    Unvalued,
    /// It waits for its options.
    Open,
    Valued(Addend),
}

impl Valuer {
    pub fn new(form: &Arc<Form>, is_part_of_sum: bool, budget: &Budget) -> Self {
        Self { form: form.clone(), is_part_of_sum, walk: None, budget: budget.clone() }
    }

    /// Supposes that each heap can take every smaller size.
    pub fn guess(&self, cells: &[IBig]) -> Cost {
        const SECONDS_A_STATE: f64 = 1e-6;
        const SECONDS_A_MOVE: f64 = 2e-8;
        const BYTES_A_STATE: f64 = 40.0;
        let sizes = || cells[self.form.memory.len()..].iter().map(|cell| cell.to_f64().value().abs());
        let mut lists =
            self.form.families.iter().flat_map(|family| &family.bindings).map(|binding| &binding.list);
        let moves = if lists.any(|list| matches!(list, List::Range(..) | List::From(_))) {
            sizes().sum()
        } else {
            0.0
        };
        let states: f64 = sizes().map(|size| size + 1.0).product();
        Cost { seconds: states * (SECONDS_A_STATE + moves * SECONDS_A_MOVE), bytes: states * BYTES_A_STATE }
    }

    pub fn known(&mut self, state: &[i64]) -> Option<Addend> {
        let ledger = &mut self.walk.as_mut()?.ledger;
        ledger.node(state).ok().and_then(|node| ledger.value(node))
    }

    /// After a fault, the values found so far stay good.
    pub fn value(&mut self, state: &[i64], store: &mut ValueStore) -> Result<Addend, ValuerFault> {
        let Self { form, is_part_of_sum, walk, budget, .. } = self;
        let walk = walk.get_or_insert_with(|| Box::new(ValueWalk::new(form, *is_part_of_sum, budget)));
        let root = walk.ledger.node(state)?;
        match walk.ledger.value(root) {
            Some(value) => Ok(value),
            None => walk.value(root, store).inspect_err(|_| walk.abandon_line()),
        }
    }

    pub fn forget(&mut self) {
        self.walk = None;
    }
}

impl ValueWalk {
    fn new(form: &Arc<Form>, is_part_of_sum: bool, budget: &Budget) -> Self {
        let canon = if is_part_of_sum { Canon::none() } else { Canon::new(form) };
        let ledger = StateLedger {
            states: PackedStates::new(form.clone(), canon, budget),
            marks: Vec::new(),
            turn: TurnSlots::of(form),
            missing: Vec::new(),
            key: Vec::new(),
            account: budget.account(),
        };
        Self {
            form: form.clone(),
            game: PartGame::new(form, budget),
            cuts: Cuts::of(form, budget),
            ledger,
            wanted: Vec::new(),
            options: Default::default(),
            meter: Meter::new(budget),
            account: budget.account(),
        }
    }

    /// A node whose options are not all valued has its moves listed again once they are, so no moves are stored.
    fn value(&mut self, root: Node, store: &mut ValueStore) -> Result<Addend, ValuerFault> {
        let (mut state, mut depth) = (Vec::new(), 0);
        self.account.push(&mut self.wanted, root)?;
        while let Some(&node) = self.wanted.last() {
            let mark = self.ledger.marks[node as usize];
            if let ValueMark::Valued(_) = mark {
                self.wanted.pop();
                continue;
            }
            state = self.ledger.states.position(node, Some(state));
            self.gather_options(&mut state, store)?;
            if self.ledger.missing.is_empty() {
                let value = store.arena.simplify(&mut self.options)?;
                self.ledger.marks[node as usize] = ValueMark::Valued(store.addend(value)?);
                depth -= usize::from(mark == ValueMark::Open);
            } else {
                depth += 1;
                self.open(node, depth)?;
            }
        }
        Ok(self.ledger.value(root).expect("nothing more is wanted"))
    }

    fn gather_options(&mut self, state: &mut [i64], store: &mut ValueStore) -> Attempt<()> {
        let Self { game, cuts, ledger, options, meter, account, .. } = self;
        ledger.missing.clear();
        for (mover, options) in options.iter_mut().enumerate() {
            ledger.turn.give_to(mover as i64, state);
            options.clear();
            let mut offer = |option| account.push(options, option);
            let rest =
                cuts.as_mut().map_or(Ok(None), |cuts| cuts.offer_all(state, ledger, store, &mut offer))?;
            rest.unwrap_or(game).each_move(state, &mut |_, remains| {
                let mut option = Canonical::default();
                for (part, copies) in remains.iter() {
                    if let Some(value) = ledger.value_or_want(part)?.filter(|_| ledger.is_complete()) {
                        option = store.added(&option, value, copies)?;
                    }
                }
                Ok(offer(option)?)
            })?;
        }
        if meter.tick(16 + options[0].len() + options[1].len())? {
            meter.budget().report("positions searched", ledger.marks.len() as u64, None);
        }
        Ok(())
    }

    /// The smallest option is valued first, since it then finds most of its own options ready.
    fn open(&mut self, node: Node, depth: usize) -> Result<(), ValuerFault> {
        let StateLedger { marks, missing, states, .. } = &mut self.ledger;
        marks[node as usize] = ValueMark::Open;
        if let Some(&(_, again)) = missing.iter().find(|(_, node)| marks[*node as usize] == ValueMark::Open) {
            let mut nameless = Form::clone(&self.form);
            nameless.aims.players = None;
            let part = Position::of_state(&nameless, &states.position(again, None));
            return Err(ValuerFault::Cycle(part.describe(&nameless)));
        }
        if depth > limits::SEARCH_DEPTH {
            return Err(
                Error::out_of_reach(text!("reach-line-too-long", limit = limits::SEARCH_DEPTH)).into()
            );
        }
        missing.arrange();
        missing.dedup();
        self.account.make_room(&mut self.wanted, missing.len())?;
        self.wanted.extend(missing.iter().rev().map(|&(_, node)| node));
        Ok(())
    }

    fn abandon_line(&mut self) {
        for node in self.wanted.drain(..) {
            if let mark @ ValueMark::Open = &mut self.ledger.marks[node as usize] {
                *mark = ValueMark::Unvalued;
            }
        }
    }
}

impl StateLedger {
    #[inline]
    fn node(&mut self, state: &[i64]) -> Result<Node> {
        state.clone_into(&mut self.key);
        self.turn.give_to(0, &mut self.key);
        let node = self.states.node(&mut self.key)?;
        if node >= NODE_LIMIT {
            return Err(Error::out_of_reach(text!("reach-too-many-positions", limit = NODE_LIMIT)));
        }
        while self.marks.len() <= node as usize {
            self.account.push(&mut self.marks, ValueMark::Unvalued)?;
        }
        Ok(node)
    }

    #[inline]
    fn value(&self, node: Node) -> Option<Addend> {
        if let ValueMark::Valued(value) = self.marks[node as usize] { Some(value) } else { None }
    }

    /// A state that has no value yet is noted as missing.
    #[inline]
    pub fn value_or_want(&mut self, state: &[i64]) -> Result<Option<Addend>> {
        let node = self.node(state)?;
        if self.value(node).is_none() {
            let size = self.key.iter().map(|cell| cell.unsigned_abs()).fold(0, u64::saturating_add);
            self.account.push(&mut self.missing, (size, node))?;
        }
        Ok(self.value(node))
    }

    /// False once the options at hand are sure to be gathered again.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }
}

impl TurnSlots {
    fn of(form: &Form) -> Self {
        let mut effects =
            form.families.iter().filter(|family| family.is_pass).flat_map(|family| &family.effects);
        let passes = effects.find_map(|effect| match (&effect.place, &effect.value) {
            (&Expr::Memory(own), &Expr::Memory(theirs)) if effect.sets => Some((own, theirs)),
            _ => None,
        });
        Self { mover: form.mover_slot().expect("the players have names"), passes }
    }

    /// Makes it the same position with this player to move.
    #[inline]
    fn give_to(self, mover: i64, state: &mut [i64]) {
        if std::mem::replace(&mut state[self.mover], mover) != mover
            && let Some((own, theirs)) = self.passes
        {
            state.swap(own, theirs);
        }
    }
}

impl From<Setback> for ValuerFault {
    fn from(setback: Setback) -> Self {
        match setback {
            Setback::RuleFails(error) => Self::RuleFails(error),
            other => Self::Other(other),
        }
    }
}

impl From<Error> for ValuerFault {
    fn from(error: Error) -> Self {
        Setback::from(error).into()
    }
}
