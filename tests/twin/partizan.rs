//! Sums with named players: outcomes and moves by value against a plain search of the whole sum.

use std::collections::{BTreeSet, HashMap};

use arbitrary::Unstructured;
use nimlab::{Budget, Contents, Game, Moves, Outcome, SolveOptions, Solver, Table, TableRequest};
use nimlab_forms::{Arena, Canonical};

use crate::seeds::{Coverage, Draws, check_seeds};

/// Two heaps, of which the second may be a memory, or absent and so 0.
type Part = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wording {
    Heap,
    ListOfHeaps,
    HeapAndMemory,
    Pair,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Take(Part),
    TakeAny,
    /// Along one heap, into `stride * k` for each k from `least`, and what is left once `lost` sticks are gone.
    Cut {
        heap: usize,
        least: i64,
        stride: i64,
        lost: i64,
    },
    /// Into three equal parts.
    Thirds,
}

#[derive(Debug)]
struct SumRule {
    wording: Wording,
    /// Each with the player who has it, or 2 for both.
    actions: Vec<(Action, usize)>,
    tests_mover: bool,
}

impl SumRule {
    fn random(data: &mut Unstructured) -> Self {
        let wording = data.one_of(&[
            Wording::Heap,
            Wording::ListOfHeaps,
            Wording::HeapAndMemory,
            Wording::Pair,
            Wording::Pair,
        ]);
        let has_second = matches!(wording, Wording::HeapAndMemory | Wording::Pair);
        let mut action = |index: usize| {
            let action = match data.below(if wording == Wording::ListOfHeaps { 4 } else { 8 }) {
                0..3 => Action::Take([data.within(1..=3), data.within(0..=i64::from(has_second))]),
                3 => Action::TakeAny,
                4 => Action::Thirds,
                _ => {
                    let (heap, lost) =
                        (data.below(1 + usize::from(wording == Wording::Pair)), data.within(0..=2));
                    Action::Cut {
                        heap,
                        least: data.within(i64::from(lost == 0)..=2),
                        stride: data.within(1..=2),
                        lost,
                    }
                }
            };
            (action, if index < 2 { index } else { data.below(3) })
        };
        let mut actions = Vec::from_iter((0..4).map(&mut action));
        actions.truncate(data.within(2..=4));
        Self { wording, actions, tests_mover: data.one_in(3) }
    }

    fn text(&self) -> String {
        let (start, a, each) = match self.wording {
            Wording::Heap => ("sum of a", "a", ""),
            Wording::ListOfHeaps => ("heaps h[]", "h[i]", "1 <= i <= len(h), "),
            Wording::HeapAndMemory => ("sum of a; memory b = 1", "a", ""),
            Wording::Pair => ("sum of a, b", "a", ""),
        };
        let piece = |heap: usize, size: &str| match (self.wording, heap) {
            (Wording::Pair, 0) => format!("({size}, b)"),
            (Wording::Pair, _) => format!("(a, {size})"),
            _ => size.into(),
        };
        let line = |&(action, player): &(Action, usize)| {
            let (effects, bindings, test) = match action {
                Action::Take([first, 0]) => (format!("{a} -= k"), format!("k in [{first}]"), "1"),
                Action::Take([first, _]) => ("a -= k, b -= 1".into(), format!("k in [{first}]"), "b > 0"),
                Action::TakeAny => (format!("{a} -= k"), "k >= 1".into(), "1"),
                Action::Thirds => {
                    (format!("split {} times k", piece(0, "a / 3")), "k in [3]".into(), "a > 0")
                }
                Action::Cut { heap, least, stride, lost } => {
                    let size = ["a", "b"][heap];
                    let pieces = [format!("{stride} * k"), format!("{size} - {lost} - {stride} * k")];
                    let [first, second] = pieces.map(|size| piece(heap, &size));
                    (
                        format!("split {first}, {second}"),
                        format!("{least} <= k <= ({size} - 1 - {lost}) / {stride}"),
                        "1",
                    )
                }
            };
            let whose = match ["L", "R"].get(player) {
                Some(name) if self.tests_mover => format!("and mover == {name}"),
                Some(name) => format!("by {name}"),
                None => String::new(),
            };
            format!("move {effects} for {each}{bindings} if {test} {whose}\n")
        };
        format!("players L, R; {start}\n{}", String::from_iter(self.actions.iter().map(line)))
    }

    /// What each move leaves of a part.
    fn moves(&self, [a, b]: Part, mover: usize) -> Vec<Vec<Part>> {
        let of_action = |&(action, _): &(Action, usize)| match action {
            Action::Take([first, second]) => vec![vec![[a - first, b - second]]],
            Action::TakeAny => (0..a).map(|left| vec![[left, b]]).collect(),
            Action::Thirds => Vec::from_iter((a > 0).then(|| vec![[a / 3, b]; 3])),
            Action::Cut { heap, least, stride, lost } => {
                let piece = |size| if heap == 0 { [size, b] } else { [a, size] };
                let sizes = (least..).map(|k| k * stride).take_while(|size| size + lost < [a, b][heap]);
                sizes.map(|size| vec![piece(size), piece([a, b][heap] - lost - size)]).collect()
            }
        };
        let own = self.actions.iter().filter(|(_, player)| *player != 1 - mover);
        own.flat_map(of_action).filter(|parts| parts.iter().flatten().all(|&size| size >= 0)).collect()
    }

    fn width(&self) -> usize {
        1 + usize::from(self.wording == Wording::Pair)
    }

    fn opening(&self, heaps: &[i64]) -> Vec<Part> {
        let second = i64::from(self.wording == Wording::HeapAndMemory);
        heaps.chunks(self.width()).map(|part| [part[0], part.get(1).copied().unwrap_or(second)]).collect()
    }
}

struct WholeSum<'a> {
    rule: &'a SumRule,
    won: HashMap<(Vec<Part>, usize), bool>,
    /// The algebra has a twin of its own. Here it shows that the engine finds the right options.
    arena: Arena,
    values: HashMap<Part, Canonical>,
}

impl WholeSum<'_> {
    /// The parts in which a move wins.
    fn winning_parts(&mut self, parts: &[Part], mover: usize) -> impl Iterator<Item = usize> {
        (0..parts.len()).filter(move |&index| {
            let after = |left: Vec<Part>| [&parts[..index], &left, &parts[index + 1..]].concat();
            self.rule.moves(parts[index], mover).into_iter().any(|left| !self.wins(after(left), 1 - mover))
        })
    }

    fn wins(&mut self, mut parts: Vec<Part>, mover: usize) -> bool {
        parts.retain(|&part| (0..2).any(|mover| !self.rule.moves(part, mover).is_empty()));
        parts.sort_unstable();
        let key = (parts, mover);
        self.won.get(&key).copied().unwrap_or_else(|| {
            let wins = self.winning_parts(&key.0, mover).next().is_some();
            self.won.insert(key, wins);
            wins
        })
    }

    fn value(&mut self, parts: &[Part]) -> Canonical {
        parts.iter().fold(Canonical::default(), |sum, &part| {
            if !self.values.contains_key(&part) {
                let moves = [0, 1].map(|mover| self.rule.moves(part, mover));
                let mut options = moves.map(|moves| moves.iter().map(|left| self.value(left)).collect());
                self.values.insert(part, self.arena.simplify(&mut options).unwrap());
            }
            self.arena.plus(&sum, &self.values[&part]).unwrap()
        })
    }
}

fn check(rule: &SumRule, data: &mut Unstructured, coverage: &mut Coverage) {
    let (budget, mover) = (Budget::default(), data.below(2));
    let mut twin = WholeSum { rule, won: HashMap::new(), arena: Arena::new(&budget), values: HashMap::new() };
    let game = Game::parse(&rule.text()).unwrap().mover(["L", "R"][mover]).unwrap();
    let mut solvers = [false, true].map(|value| {
        let mut options = SolveOptions::default();
        (options.moves, options.value) = (Moves::First(1000), value);
        Solver::new(&game, options, &budget).unwrap()
    });
    let largest = if rule.width() == 1 { [9, 6, 4] } else { [4, 3, 2] };
    for count in [1, 2, 2, 3] {
        let heaps = Vec::from_iter((0..count * rule.width()).map(|_| data.within(0..=largest[count - 1])));
        let parts = rule.opening(&heaps);
        let (winning, value) = (BTreeSet::from_iter(twin.winning_parts(&parts, mover)), twin.value(&parts));
        for solver in &mut solvers {
            let solved = solver.solve(heaps.clone()).unwrap();
            let moved = solved.moves.iter().map(|play| (play.changes[0].heap - 1) / rule.width());
            assert_eq!(
                (solved.outcome == Outcome::Win, moved.collect()),
                (!winning.is_empty(), winning.clone()),
                "{heaps:?}"
            );
            let Some(text) = solved.value else { continue };
            assert_eq!(text, twin.arena.text(&value).unwrap(), "{heaps:?}");
            coverage.add(if value.is_number() {
                "number"
            } else if value.is_plain() {
                "ups"
            } else {
                "general"
            });
        }
    }
    let mut request = TableRequest::new(largest[1] as u64 - 1);
    (request.heaps, request.contents) = (Some(2), Contents::Losing);
    let mut losses = BTreeSet::new();
    let table = Table::new(&game, &request, &budget).unwrap();
    table.each_row(|row| Ok::<_, nimlab::Error>(_ = losses.insert(row.position.to_vec()))).unwrap();
    for heaps in (0..largest[1]).flat_map(|first| (0..largest[1]).map(move |second| vec![first, second])) {
        assert_eq!(losses.contains(&heaps), !twin.wins(rule.opening(&heaps), mover), "{heaps:?} in a table");
    }
    coverage.add(format!("{:?}", rule.wording));
}

#[test]
fn sums_of_canonical_forms_agree() {
    let coverage = check_seeds(80, SumRule::random, check);
    coverage.assert_each(&["Heap", "ListOfHeaps", "HeapAndMemory", "Pair"], 8);
    coverage.assert_each(&["number", "ups", "general"], 30);
}
