//! Whole random rules. Every move lowers the heaps in one lexicographic order, splits one, or counts a memory down.

use fastrand::Rng;

use super::family::{self, Family};
use super::twists::random_twists;
use super::{any_text, one_in, one_of};
use crate::case::Case;
use crate::naive::Layout;

const NAMES: [&str; 4] = ["x", "y", "z", "w"];

#[derive(Clone, Copy)]
pub struct Demands {
    pub heaps: usize,
    /// The largest constant in a move.
    pub scale: i64,
    pub may_split: bool,
    /// Keep to the moves and memories that leave a large table cheap.
    pub is_large: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Memory {
    None,
    Flag,
    Turn,
    LastTake,
    Credit,
    Bound,
    HeapNumber,
}

struct Writer<'a> {
    rng: &'a mut Rng,
    demands: Demands,
    layout: Layout,
    memory: Memory,
    /// The heaps of one part. Each may feed only those after it.
    feeding_order: Vec<&'static str>,
    statements: Vec<String>,
    shrinks_one_heap: bool,
}

pub fn random_game(rng: &mut Rng, demands: Demands) -> Case {
    let heaps = demands.heaps;
    let layout = match rng.u8(..8) {
        0..2 => Layout::List,
        2..4 => Layout::Sum(1),
        4 if heaps.is_multiple_of(2) => Layout::Sum(2),
        _ => Layout::Named(heaps),
    };
    let width = match layout {
        Layout::Named(width) | Layout::Sum(width) => width,
        Layout::List => heaps.min(3),
    };
    let mut feeding_order = NAMES[..width].to_vec();
    let declaration = match layout {
        Layout::Named(_) => format!("heaps {}", feeding_order.join(", ")),
        Layout::Sum(_) => format!("sum of {}", feeding_order.join(", ")),
        Layout::List => "heaps h[]".into(),
    };
    rng.shuffle(&mut feeding_order);
    let memory = match one_of(
        rng,
        &[Memory::Flag, Memory::Turn, Memory::LastTake, Memory::Credit, Memory::Bound, Memory::HeapNumber],
    ) {
        Memory::HeapNumber if layout != Layout::List => Memory::None,
        Memory::Bound if demands.is_large && heaps > 1 => Memory::None,
        memory if rng.bool() => memory,
        _ => Memory::None,
    };
    let statements = vec![format!("param P = {}", rng.u8(1..=3)), declaration];
    let mut writer =
        Writer { rng, demands, layout, memory, feeding_order, statements, shrinks_one_heap: true };
    writer.write();
    let Writer { statements, shrinks_one_heap, .. } = writer;
    let twists =
        if one_in(rng, 3) { Vec::new() } else { random_twists(rng, shrinks_one_heap, demands.scale) };
    Case::new(&statements.join("; "), twists, heaps)
}

impl Writer<'_> {
    fn write(&mut self) {
        let heap = if self.layout == Layout::List { "max(h)" } else { "x" };
        let start = match self.memory {
            Memory::None => None,
            Memory::Bound => Some(any_text!(self.rng, "{heap} - 1", "{heap}", "2")),
            Memory::Credit => Some(any_text!(self.rng, "1", "2", "P")),
            _ => Some(any_text!(self.rng, "0", "0", "0", "1", "{heap} % 2")),
        };
        self.statements.extend(start.map(|start| format!("memory m = {start}")));
        let keeps_to_one_heap = one_in(self.rng, 3);
        let families = if self.memory == Memory::Bound {
            1
        } else {
            self.rng.usize(1..=2 + self.feeding_order.len() / 2)
        };
        for _ in 0..families {
            self.add_family(keeps_to_one_heap);
        }
        if [Memory::Flag, Memory::Credit].contains(&self.memory) && !keeps_to_one_heap && one_in(self.rng, 3)
        {
            self.shrinks_one_heap = false;
            let text = any_text!(
                self.rng,
                "m -= 1 if m > 0",
                "m = 0 if m > 0 and {heap} > 1",
                "m = t for 0 <= t < m"
            );
            self.statements.push(format!("move {text}"));
        }
    }

    fn add_family(&mut self, keeps_to_one_heap: bool) {
        let Demands { scale, may_split, is_large, heaps } = self.demands;
        let (rng, width) = (&mut *self.rng, self.feeding_order.len());
        let splits = may_split && self.layout == Layout::Sum(1);
        let may_be_slow = !is_large || heaps == 1;
        let (mut family, shrinks_one_heap) = match rng.u8(if keeps_to_one_heap { 0..6 } else { 0..12 }) {
            _ if self.memory == Memory::Bound && !one_in(rng, 6) => (bounded_take(rng), true),
            0 if may_be_slow => (family::shapeless(rng), true),
            6..10 if splits => (family::break_in_two(rng), false),
            10.. if splits && !is_large => (family::other_split(rng), false),
            6..8 if self.layout == Layout::List && !is_large => (family::group(rng), false),
            6..10 if width > 1 => (family::slanted(rng, scale, width), false),
            10.. if width > 1 => (family::transfer(rng, scale), false),
            _ => (family::ray(rng, scale), true),
        };
        self.shrinks_one_heap &= shrinks_one_heap;
        let is_group = !family.effects[0].contains('X') && !family.effects[0].starts_with("split");
        if !is_group && one_in(rng, 4) {
            let guard = family::guard(rng, scale);
            if one_in(rng, 4) && !guard.contains(['Y', 'Z']) && self.layout != Layout::List {
                let helper = format!("test{}", self.statements.len());
                self.statements.push(format!("let {helper} = {}", guard.replace('X', "x")));
                family.tests.push(helper);
            } else {
                family.tests.push(guard);
            }
        }
        if !family.effects[0].contains("m =") {
            self.use_memory(&mut family, is_group);
        }
        if self.layout == Layout::List { self.place_on_list(family) } else { self.place_on_names(&family) }
    }

    fn use_memory(&mut self, family: &mut Family, is_group: bool) {
        let (rng, amount) = (&mut *self.rng, family.amount.clone());
        let heap = if is_group { "len(h)" } else { "X" };
        let (effect, test) = match self.memory {
            Memory::None => return,
            Memory::Flag => (
                any_text!(rng, "", "m = 0", "m = 1", "m = 1 - m", "m = {amount} % 2", "m = {heap} > 2"),
                any_text!(rng, "", "", "m", "m == 0", "{amount} > m", "{heap} % 2 != m"),
            ),
            Memory::Turn => ("m = 1 - m".into(), any_text!(rng, "", "m == 0", "m == 1")),
            Memory::LastTake => (
                format!("m = {amount}"),
                any_text!(rng, "{amount} != m and {amount} <= 4", "{amount} >= m and {amount} < 4"),
            ),
            Memory::Credit => one_of(rng, &[("m -= 1".into(), "m > 0".into()), Default::default()]),
            Memory::Bound => (format!("m = {amount}"), format!("{amount} <= m + 1")),
            Memory::HeapNumber if is_group => ("m = 0".into(), String::new()),
            Memory::HeapNumber => {
                ("m = i".into(), any_text!(rng, "i != m", "(m == 0 or i == m or {amount} == 1)", "i >= m"))
            }
        };
        family.effects.extend(Some(effect).filter(|effect| !effect.is_empty()));
        family.tests.extend(Some(test).filter(|test| !test.is_empty()));
    }

    fn place_on_list(&mut self, mut family: Family) {
        let rng = &mut *self.rng;
        let text = family.text();
        if text.contains('X') && one_in(rng, 6) {
            family.tests.push(any_text!(
                rng,
                "X == max(h)",
                "sum(h) % 3 != 0",
                "i % 2",
                "X + 1 not in h",
                "X >= len(h)"
            ));
        }
        let (pick, second) = match text.contains('Y') || text.contains('Z') {
            _ if may_grow(&family) && self.feeding_order[0] == "x" => ("1 <= i < len(h)", "h[i + 1]"),
            _ if may_grow(&family) => ("1 <= i <= len(h), 1 <= j < i", "h[j]"),
            true if rng.bool() => ("1 <= i < len(h)", "h[i + 1]"),
            true => {
                family.tests.insert(0, "i != j".into());
                ("1 <= i <= len(h), 1 <= j <= len(h)", "h[j]")
            }
            false => ("1 <= i <= len(h)", ""),
        };
        if text.contains('X') {
            family.bindings.insert(0, pick.into());
        }
        self.statements.push(named(&family, ["h[i]", second, "h[len(h)]"]));
    }

    /// Copies on other heaps make the game symmetric, or very nearly so.
    fn place_on_names(&mut self, family: &Family) {
        let (names, width) = (&self.feeding_order, self.feeding_order.len());
        let mut pairs: Vec<_> =
            (0..width).flat_map(|first| (0..width).map(move |second| (first, second))).collect();
        pairs.retain(|(first, second)| width == 1 || first < second || first > second && !may_grow(family));
        match self.rng.u8(..4) {
            0 => pairs = vec![one_of(self.rng, &pairs)],
            1 => pairs.retain(|&(first, second)| (first + 1) % width == second),
            _ => {}
        }
        for (first, second) in pairs {
            let third = (0..width).find(|&third| third != first && third != second).unwrap_or(second);
            let statement = named(family, [first, second, third].map(|heap| names[heap]));
            if !self.statements.contains(&statement) {
                self.statements.push(statement);
            }
        }
    }
}

fn may_grow(family: &Family) -> bool {
    ["Y +=", "Y = ", "Y -= k - "].iter().any(|effect| family.effects[0].contains(effect))
}

fn named(family: &Family, [first, second, third]: [&str; 3]) -> String {
    family.text().replace('X', first).replace('Y', second).replace('Z', third)
}

/// As in Fibonacci Nim, the memory bounds the next take.
fn bounded_take(rng: &mut Rng) -> Family {
    let next = one_of(rng, &["k", "2 * k", "P * k", "k + 1", "3 * k / 2", "X - k", "k % 3"]);
    let takes = one_of(
        rng,
        &[
            "1 <= k <= m",
            "2 <= k <= m + 1",
            "1 <= k <= 2 * m",
            "k >= 1 if k < m",
            "k in squares if k <= m",
            "k in [3, 1, 4] if k <= m",
            "1 <= k <= min(m, X)",
            "k > m / 2 if k > 0",
        ],
    );
    Family::new(&format!("X -= k, m = {next} for {takes}"), "k")
}
