//! The portable search: depth first, memoised, with an explicit stack. It serves any game and any kind of value.

use crate::budget::{Account, Budget};
use crate::convention::Valuation;
use crate::error::{Error, Result};
use crate::game::{Rest, Ruleset};
use crate::limits;
use crate::rules::past_64_bits;
use crate::text;

/// The number of a position. They count up from 0 in the order in which positions are first met.
pub type Node = u32;

/// Nodes stay below this, which leaves their top bit free.
pub const NODE_LIMIT: Node = 1 << 31;
/// Set on an edge whose move also leaves the part of the next edge.
const CONTINUES: Node = NODE_LIMIT;
/// A message shows no more of a cycle.
const LONGEST_LINE: usize = 24;

/// Gives each position its node, and each node its position back.
pub trait Numbering<Position> {
    /// It may first change the position into another of the same value.
    fn node(&mut self, position: &mut Position) -> Result<Node>;

    /// `spare` is one that is no longer needed, whose memory may be used again.
    fn position(&self, node: Node, spare: Option<Position>) -> Position;
}

/// Why a search has no value to give.
pub enum Halt<Position, E> {
    /// From a position back to itself, or the first positions of that.
    Cycle(Vec<Position>),
    Failed(E),
}

/// A value, unless the search was cut short.
pub type Attempted<T, R> = Result<Option<T>, Halt<<R as Ruleset>::Position, <R as Ruleset>::Error>>;

#[derive(Clone, Copy, PartialEq)]
enum Mark<T> {
    Unknown,
    OnStack,
    Known(T),
}

struct Visit {
    node: Node,
    /// Options seen to be lost.
    lost_options: u32,
    first_edge: usize,
    /// Edges are followed from the last, and those from here on are done.
    next_edge: usize,
}

/// What is known of the positions that have been met.
struct Graph<N, T> {
    numbering: N,
    marks: Vec<Mark<T>>,
    /// The options of the positions on the stack, one position after another.
    edges: Vec<Node>,
    /// What the move of each edge earns, where that matters.
    gains: Vec<i64>,
    account: Account,
}

/// A search that is stopped keeps its stack, and goes on from there if it is asked for the same position.
pub struct Walk<R: Ruleset, N, V: Valuation> {
    pub rules: R,
    valuation: V,
    /// So many lost options settle a value, where skipping the rest can hide no error.
    shortcut: Option<(u64, V::Value)>,
    graph: Graph<N, V::Value>,
    stack: Vec<Visit>,
    spare: Option<R::Position>,
    entered: u64,
}

impl<N, T: Copy> Graph<N, T> {
    #[inline]
    fn node<Position>(&mut self, position: &mut Position) -> Result<Node>
    where
        N: Numbering<Position>,
    {
        self.account.make_room(&mut self.marks, 1)?;
        let node = self.numbering.node(position)?;
        if node == NODE_LIMIT {
            return Err(Error::out_of_reach(text!("reach-too-many-positions", limit = NODE_LIMIT)));
        }
        if node as usize == self.marks.len() {
            self.marks.push(Mark::Unknown);
        }
        Ok(node)
    }

    #[inline]
    fn keep_edges(&mut self, count: usize) {
        self.edges.truncate(count);
        self.gains.truncate(count);
    }

    #[inline]
    fn mark(&self, edge: Node) -> Mark<T> {
        self.marks[(edge & !CONTINUES) as usize]
    }
}

impl<R: Ruleset, N: Numbering<R::Position>, V: Valuation> Walk<R, N, V> {
    pub fn new(rules: R, numbering: N, valuation: V, budget: &Budget) -> Self {
        Self {
            shortcut: valuation.settled_by().filter(|_| rules.may_skip_moves()),
            graph: Graph {
                numbering,
                marks: Vec::new(),
                edges: Vec::new(),
                gains: Vec::new(),
                account: budget.account(),
            },
            rules,
            valuation,
            stack: Vec::new(),
            spare: None,
            entered: 0,
        }
    }

    /// After an error, the values found so far stay good.
    pub fn value(&mut self, position: &mut R::Position) -> Result<V::Value, Halt<R::Position, R::Error>> {
        Ok(self.value_within(position, u64::MAX)?.expect("the steps have no end"))
    }

    /// `None` if it takes more than about so many steps.
    pub fn value_within(&mut self, position: &mut R::Position, steps: u64) -> Attempted<V::Value, R> {
        let root = self.graph.node(position).map_err(|error| Halt::Failed(error.into()))?;
        let last_step = self.rules.meter().spent().saturating_add(steps);
        loop {
            match self.graph.mark(root) {
                Mark::Known(value) => return Ok(Some(value)),
                _ if self.rules.meter().spent() >= last_step => return Ok(None),
                _ if self.stack.first().is_some_and(|visit| visit.node == root) => self.run(last_step)?,
                _ => {
                    self.abandon_line();
                    self.enter(root).map_err(Halt::Failed)?;
                }
            }
        }
    }

    /// How many positions have been seen, if only as options.
    pub fn met(&self) -> usize {
        self.graph.marks.len()
    }

    /// How many positions have had their options listed.
    pub fn entered(&self) -> u64 {
        self.entered
    }

    /// How many options along the current line of play still wait for a look.
    pub fn waiting(&self) -> usize {
        let unvisited =
            self.stack.iter().flat_map(|visit| &self.graph.edges[visit.first_edge..visit.next_edge]);
        unvisited.filter(|&&edge| self.graph.mark(edge) == Mark::Unknown).count()
    }

    fn abandon_line(&mut self) {
        self.stack.drain(..).for_each(|visit| self.graph.marks[visit.node as usize] = Mark::Unknown);
        self.graph.keep_edges(0);
    }

    fn run(&mut self, last_step: u64) -> Result<(), Halt<R::Position, R::Error>> {
        let enough = self.enough_lost_options();
        while let Some(visit) = self.stack.last_mut() {
            if visit.next_edge == visit.first_edge || u64::from(visit.lost_options) >= enough {
                self.leave().map_err(|error| Halt::Failed(error.into()))?;
                continue;
            }
            let edge = self.graph.edges[visit.next_edge - 1];
            match self.graph.mark(edge) {
                Mark::Known(value) => {
                    visit.lost_options += u32::from(V::is_lost(value));
                    visit.next_edge -= 1;
                }
                Mark::Unknown if self.rules.meter().spent() >= last_step => break,
                Mark::Unknown => self.enter(edge & !CONTINUES).map_err(Halt::Failed)?,
                Mark::OnStack => return Err(Halt::Cycle(self.line_from(edge & !CONTINUES))),
            }
        }
        Ok(())
    }

    fn enough_lost_options(&self) -> u64 {
        self.shortcut.map_or(u64::MAX, |(enough, _)| enough)
    }

    /// Puts a position on the stack, unless the rule gives its value. After an error, the stack is as it was.
    fn enter(&mut self, node: Node) -> Result<(), R::Error> {
        self.count_step()?;
        self.graph.account.make_room(&mut self.stack, 1)?;
        let first_edge = self.graph.edges.len();
        let lost_options = self.add_edges(node).inspect_err(|_| self.graph.keep_edges(first_edge))?;
        if let Some(at_end) = V::AT_END
            && self.graph.edges.len() == first_edge
        {
            let position = self.graph.numbering.position(node, self.spare.take());
            self.graph.marks[node as usize] =
                Mark::Known(at_end(self.rules.lead_at_end(self.spare.insert(position))?));
            return Ok(());
        }
        let is_settled = lost_options >= self.enough_lost_options();
        if !is_settled {
            self.put_smaller_end_last(first_edge);
        }
        // Lost options are counted as the edges are followed, unless that is not needed.
        let lost_options = if is_settled { lost_options as u32 } else { 0 };
        self.stack.push(Visit { node, lost_options, first_edge, next_edge: self.graph.edges.len() });
        self.graph.marks[node as usize] = Mark::OnStack;
        self.entered += 1;
        Ok(())
    }

    fn count_step(&mut self) -> Result<()> {
        if self.stack.len() == limits::SEARCH_DEPTH {
            return Err(Error::out_of_reach(text!("reach-line-too-long", limit = limits::SEARCH_DEPTH)));
        }
        let meter = self.rules.meter();
        if meter.tick(1)? || self.entered.is_multiple_of(1 << 10) {
            meter.budget().report("positions searched", self.graph.marks.len() as u64, None);
        }
        Ok(())
    }

    /// Lists the options until enough are known to be lost, and returns how many are.
    #[inline]
    fn add_edges(&mut self, node: Node) -> Result<u64, R::Error> {
        let position = self.graph.numbering.position(node, self.spare.take());
        let (enough, graph, mut lost_options) = (self.enough_lost_options(), &mut self.graph, 0);
        self.rules.each_option(&position, |option, rest| {
            let option = graph.node(option)?;
            let edge = if rest == Rest::MoreParts { option | CONTINUES } else { option };
            graph.account.push(&mut graph.edges, edge)?;
            if V::HAS_GAINS {
                graph.account.push(&mut graph.gains, if let Rest::Gain(gain) = rest { gain } else { 0 })?;
            }
            lost_options += u64::from(matches!(graph.mark(option), Mark::Known(value) if V::is_lost(value)));
            Ok(lost_options < enough)
        })?;
        self.spare = Some(position);
        Ok(lost_options)
    }

    /// Following the largest takes first keeps the stack shallow, and meets losses early.
    fn put_smaller_end_last(&mut self, first_edge: usize) {
        let edges = &mut self.graph.edges[first_edge..];
        let [first, .., last] = *edges else { return };
        let [first_size, last_size] = [first, last].map(|edge| {
            let position = self.graph.numbering.position(edge & !CONTINUES, self.spare.take());
            self.rules.size(self.spare.insert(position))
        });
        // The parts of one move must stay in order.
        if first_size < last_size && edges.iter().all(|edge| edge & CONTINUES == 0) {
            edges.reverse();
            self.graph.gains.get_mut(first_edge..).unwrap_or_default().reverse();
        }
    }

    fn leave(&mut self) -> Result<()> {
        let Some(&Visit { node, lost_options, first_edge, .. }) = self.stack.last() else { return Ok(()) };
        let value = match self.shortcut {
            Some((enough, value)) if u64::from(lost_options) >= enough => value,
            _ => self.value_from_options(first_edge).ok_or_else(past_64_bits)?,
        };
        self.stack.pop();
        self.graph.marks[node as usize] = Mark::Known(value);
        self.graph.keep_edges(first_edge);
        Ok(())
    }

    /// `None` if a score passes 64 bits.
    #[inline]
    fn value_from_options(&mut self, first_edge: usize) -> Option<V::Value> {
        let edges = &self.graph.edges[first_edge..];
        let value = |&edge: &Node| match self.graph.mark(edge) {
            Mark::Known(value) => value,
            _ => unreachable!("every edge was followed"),
        };
        if V::HAS_GAINS {
            let options = || {
                edges
                    .iter()
                    .zip(&self.graph.gains[first_edge..])
                    .map(|(edge, &gain)| V::less(value(edge), gain))
            };
            let all_fit = options().all(|option| option.is_some());
            return all_fit.then(|| self.valuation.of_options(options().flatten(), edges.len()));
        }
        let add =
            |sum, part| V::sum(sum, part).expect("only values that add are asked of a game with splits");
        let moves = edges.split_inclusive(|edge| edge & CONTINUES == 0);
        Some(
            self.valuation
                .of_options(moves.filter_map(|parts| parts.iter().map(value).reduce(add)), edges.len()),
        )
    }

    #[cold]
    fn line_from(&self, repeated: Node) -> Vec<R::Position> {
        let line = self.stack.iter().map(|visit| visit.node).skip_while(|&node| node != repeated);
        line.chain([repeated])
            .take(LONGEST_LINE)
            .map(|node| self.graph.numbering.position(node, None))
            .collect()
    }
}
