//! The states of one kind of part that have been met, and what each move leaves of those that have been opened.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::part_game::PartGame;
use crate::budget::{Account, Budget, Meter};
use crate::error::{Error, ErrorKind};
use crate::eval::is_overflow;
use crate::methods::offer::{Attempt, Setback};
use crate::methods::search::{Canon, NODE_LIMIT, Node, Numbering, PackedStates};
use crate::rules::Form;
use crate::text;

/// No position has more parts than this, so further copies count only as odd or even.
const MOST_COPIES: u64 = 1 << 30;
/// What a walk holds for each node that it visits.
const BYTES_A_VISIT: u64 = 48;

/// Copies of one state, as a move leaves them.
#[derive(Clone, Copy)]
pub struct Leftover {
    pub node: Node,
    /// 0 for a move that leaves nothing.
    pub copies: u32,
    /// The same move leaves the next one too.
    continues: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Exits {
    Unopened,
    /// Its moves are past a limit, such as 64 bits.
    OutOfReach,
    /// Where its leftovers start and end.
    Open(usize, usize),
}

/// What a walk outwards left unopened.
#[derive(Default)]
pub struct Fringe {
    /// Some node was left only for lack of room.
    pub can_grow: bool,
    /// The greatest [magnitude](PartGraph::magnitude) of such a node.
    pub largest_magnitude: u64,
}

pub struct PartGraph {
    pub form: Arc<Form>,
    game: PartGame,
    states: PackedStates,
    exits: Vec<Exits>,
    leftovers: Vec<Leftover>,
    scratch: Vec<i64>,
    /// Counts the moves that are listed or followed.
    pub meter: Meter,
    account: Account,
}

impl PartGraph {
    pub fn new(kind: &Arc<Form>, budget: &Budget) -> Self {
        Self {
            form: kind.clone(),
            game: PartGame::new(kind, budget),
            states: PackedStates::new(kind.clone(), Canon::new(kind), budget),
            exits: Vec::new(),
            leftovers: Vec::new(),
            scratch: Vec::new(),
            meter: Meter::new(budget),
            account: budget.account(),
        }
    }

    pub fn len(&self) -> usize {
        self.exits.len()
    }

    pub fn node(&mut self, state: &[i64]) -> Attempt<Node> {
        state.clone_into(&mut self.scratch);
        let node = self.states.node(&mut self.scratch)?;
        self.note(node).map(|()| node)
    }

    /// Makes room for every node up to this one.
    fn note(&mut self, node: Node) -> Attempt<()> {
        if node >= NODE_LIMIT {
            return Err(Error::out_of_reach(text!("reach-too-many-positions", limit = NODE_LIMIT)).into());
        }
        while self.exits.len() <= node as usize {
            self.account.push(&mut self.exits, Exits::Unopened)?;
        }
        Ok(())
    }

    pub fn state(&self, node: Node) -> Vec<i64> {
        self.states.position(node, None)
    }

    /// The sticks of a state, and as many for each unit of its memory.
    pub fn magnitude(&self, node: Node) -> u64 {
        let state = self.state(node);
        state.iter().map(|cell| cell.unsigned_abs()).fold(state.len() as u64, u64::saturating_add)
    }

    pub fn is_open(&self, node: Node) -> bool {
        matches!(self.exits[node as usize], Exits::Open(..))
    }

    /// What each move leaves. A node that is not open has none.
    pub fn options(&self, node: Node) -> impl Iterator<Item = &[Leftover]> {
        let options = self.all_leftovers(node).split_inclusive(|leftover| !leftover.continues);
        options.map(|option| if option[0].copies == 0 { &[] } else { option })
    }

    fn all_leftovers(&self, node: Node) -> &[Leftover] {
        match self.exits[node as usize] {
            Exits::Open(start, end) => &self.leftovers[start..end],
            _ => &[],
        }
    }

    /// Opens the nodes that the roots reach, nearest first and at most so many. It goes past none that is settled.
    pub fn explore(
        &mut self,
        roots: &[Node],
        most: usize,
        is_settled: &dyn Fn(Node) -> bool,
    ) -> Attempt<Fringe> {
        let (mut queue, mut seen) = (roots.to_vec(), roots.iter().copied().collect::<HashSet<Node>>());
        let (mut fringe, mut account, mut place) = (Fringe::default(), self.meter.budget().account(), 0);
        while let Some(&node) = queue.get(place) {
            account.charge(BYTES_A_VISIT)?;
            if place < most {
                self.open(node)?;
                let next = self.all_leftovers(node).iter().map(|leftover| leftover.node);
                queue.extend(next.filter(|&next| !is_settled(next) && seen.insert(next)));
            } else if self.exits[node as usize] != Exits::OutOfReach {
                fringe.can_grow = true;
                fringe.largest_magnitude = fringe.largest_magnitude.max(self.magnitude(node));
            }
            place += 1;
            if self.meter.tick(4 + self.all_leftovers(node).len())? {
                self.meter.budget().report("positions searched", self.len() as u64, None);
            }
        }
        Ok(fringe)
    }

    fn open(&mut self, node: Node) -> Attempt<()> {
        if self.exits[node as usize] != Exits::Unopened {
            return Ok(());
        }
        let start = self.leftovers.len();
        let listed = self.list_moves(node);
        if listed.is_err() {
            self.leftovers.truncate(start);
        }
        self.exits[node as usize] = match listed {
            Ok(()) => Exits::Open(start, self.leftovers.len()),
            Err(Setback::TooLarge(error) | Setback::RuleFails(error))
                if !self.meter.is_out_of_fuel()
                    && (error.kind() == ErrorKind::OutOfReach || is_overflow(&error)) =>
            {
                Exits::OutOfReach
            }
            Err(setback) => return Err(setback),
        };
        Ok(())
    }

    fn list_moves(&mut self, node: Node) -> Attempt<()> {
        let (state, mut newest) = (self.state(node), node);
        let Self { game, states, leftovers, scratch, meter, account, .. } = self;
        game.each_move(&state, &mut |_, remains| {
            let start = leftovers.len();
            for (state, copies) in remains.iter() {
                meter.tick(4 + state.len())?;
                state.clone_into(scratch);
                let (node, copies) = (states.node(scratch)?, copies.min(MOST_COPIES + copies % 2) as u32);
                newest = newest.max(node);
                account.push(leftovers, Leftover { node, copies, continues: true })?;
            }
            match leftovers[start..].last_mut() {
                Some(last) => last.continues = false,
                None => account.push(leftovers, Leftover { node, copies: 0, continues: false })?,
            }
            Ok(())
        })?;
        self.note(newest)
    }

    /// The open nodes that the roots reach, short of settled ones, in groups within which each reaches every other.
    /// A group comes after all that it reaches. This is Tarjan's algorithm.
    pub fn groups(&mut self, roots: &[Node], is_settled: &dyn Fn(Node) -> bool) -> Attempt<NodeGroups> {
        const GROUPED: usize = usize::MAX;
        let mut groups = NodeGroups { nodes: Vec::new(), account: self.meter.budget().account() };
        // The nodes that have no group yet, and where each lies among them.
        let (mut waiting, mut places) = (Vec::new(), HashMap::<Node, usize>::new());
        // Each node of the line at hand, how many leftovers it has followed, and the earliest place that it reaches.
        let mut line: Vec<(Node, usize, usize)> = Vec::new();
        let mut roots = roots.iter().copied();
        loop {
            self.meter.tick(1)?;
            let next = match line.last_mut() {
                Some((node, followed, _)) => {
                    *followed += 1;
                    self.all_leftovers(*node).get(*followed - 1).map(|leftover| leftover.node)
                }
                None => roots.next(),
            };
            let reached = match next {
                Some(node) if is_settled(node) || !self.is_open(node) => continue,
                Some(node) if let Some(&place) = places.get(&node) => place,
                Some(node) => {
                    groups.account.charge(BYTES_A_VISIT)?;
                    places.insert(node, waiting.len());
                    line.push((node, 0, waiting.len()));
                    waiting.push(node);
                    continue;
                }
                None => {
                    let Some((node, _, earliest)) = line.pop() else { return Ok(groups) };
                    if earliest < places[&node] {
                        earliest
                    } else {
                        places.extend(waiting[earliest..].iter().map(|&member| (member, GROUPED)));
                        groups
                            .nodes
                            .extend(waiting.drain(earliest..).rev().map(|member| (member, member == node)));
                        GROUPED
                    }
                }
            };
            if let Some((_, _, earliest)) = line.last_mut() {
                *earliest = reached.min(*earliest);
            }
        }
    }
}

pub struct NodeGroups {
    /// Each with whether it is the last of its group.
    nodes: Vec<(Node, bool)>,
    account: Account,
}

impl NodeGroups {
    pub fn iter(&self) -> impl Iterator<Item = Vec<Node>> {
        let groups = self.nodes.split_inclusive(|&(_, is_last)| is_last);
        groups.map(|group| group.iter().map(|&(node, _)| node).collect())
    }
}
