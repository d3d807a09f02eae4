//! Smith values and genera of random graphs of moves, against plain work on the whole sum.

use std::collections::{BTreeMap, BTreeSet};

use arbitrary::Unstructured;
use nimlab::{Budget, Fate, Game, Move, Moves, Solution, SolveOptions, Solver};

use crate::seeds::{Coverage, Draws, check_seeds};

/// The parts of a sum, in order of size.
type SortedHeaps = Vec<usize>;

/// For each size of heap, what each of its moves leaves.
#[derive(Debug)]
struct HeapGraph(Vec<Vec<Vec<usize>>>);

impl HeapGraph {
    /// Heaps of size `level` or more split into ones below `level`, which never lead back up. So play stays finite.
    fn random(data: &mut Unstructured, has_cycles: bool) -> Self {
        let (sizes, level) =
            if has_cycles { (data.within(4..=8), data.within(3..=9)) } else { (10, data.one_of(&[5, 10])) };
        let mut moves_of = |size: usize| {
            let reach = if size < level { level.min(sizes) } else { sizes };
            let one_move = |_| {
                if size >= level && data.one_in(3) {
                    let (piece, copies) = (data.within(1..=level - 1), data.within(1..=3));
                    [vec![piece; copies], vec![data.within(1..=level - 1)]].concat()
                } else {
                    let end = if has_cycles && data.one_in(3) { reach } else { size };
                    vec![data.below(end)]
                }
            };
            (0..if size == 0 { 0 } else { 1 + size % 2 + size / 3 + usize::from(!has_cycles) })
                .map(one_move)
                .collect()
        };
        Self((0..sizes).map(&mut moves_of).collect())
    }

    fn rule(&self) -> String {
        let line = |size: usize, left: &Vec<usize>| match left[..] {
            [to] => format!("move n = {to} if n == {size}\n"),
            [.., last] => format!("move split {} times {}, {last} if n == {size}\n", left[0], left.len() - 1),
            [] => unreachable!("a move leaves a heap"),
        };
        let lines = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(size, moves)| moves.iter().map(move |left| line(size, left)));
        format!("sum of n\n{}", lines.collect::<String>())
    }

    fn opening(&self, data: &mut Unstructured) -> SortedHeaps {
        sorted((0..data.within(1..=3)).map(|_| data.below(self.0.len())).collect())
    }

    fn options(&self, heaps: &[usize]) -> BTreeSet<SortedHeaps> {
        let in_heap = |index: usize| {
            self.0[heaps[index]]
                .iter()
                .map(move |left| sorted([&heaps[..index], left, &heaps[index + 1..]].concat()))
        };
        (0..heaps.len()).flat_map(in_heap).collect()
    }
}

fn sorted(mut heaps: Vec<usize>) -> SortedHeaps {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    heaps
}

fn after(heaps: &[usize], played: &Move) -> SortedHeaps {
    let mut heaps = heaps.to_vec();
    for change in &played.changes {
        heaps[change.heap - 1] = 0;
        heaps.extend(change.to.iter().map(|size| size.to_i64().unwrap() as usize));
    }
    sorted(heaps)
}

fn solver(rule: &str, ask: impl FnOnce(&mut SolveOptions)) -> impl FnMut(&[usize]) -> Solution<Fate> {
    let mut options = SolveOptions::default();
    ask(&mut options);
    let mut solver = Solver::new(&Game::parse(rule).unwrap(), options, &Budget::default()).unwrap();
    move |heaps| solver.solve_with_draws(heaps.iter().chain([&0]).map(|&heap| heap as i64)).unwrap()
}

/// For each position that play reaches: the Nim heap, if any, beside which it is lost.
fn cancelling_heaps(graph: &HeapGraph, start: &SortedHeaps) -> BTreeMap<SortedHeaps, Option<usize>> {
    let (mut options, mut unseen) = (BTreeMap::new(), vec![start.clone()]);
    while let Some(heaps) = unseen.pop() {
        options.entry(heaps).or_insert_with_key(|heaps| {
            let found = graph.options(heaps);
            unseen.extend(found.iter().cloned());
            found
        });
    }
    let mut cancelling: BTreeMap<_, _> = options.keys().map(|heaps| (heaps.clone(), None)).collect();
    // Beside each smaller Nim heap it has been won so far, with no draw.
    let mut always_won: BTreeSet<_> = options.keys().collect();
    for nim_heap in 0..8 {
        let mut is_won: BTreeMap<_, _> =
            options.keys().filter(|heaps| cancelling[*heaps].is_some()).map(|heaps| (heaps, true)).collect();
        loop {
            let known = is_won.len();
            for (heaps, options) in &options {
                if options.iter().any(|option| is_won.get(option) == Some(&false)) {
                    is_won.insert(heaps, true);
                } else if always_won.contains(heaps)
                    && options.iter().all(|option| is_won.contains_key(option))
                {
                    is_won.insert(heaps, false);
                }
            }
            if is_won.len() == known {
                break;
            }
        }
        always_won.retain(|heaps| is_won.get(heaps) == Some(&true));
        cancelling.extend(
            is_won.iter().filter(|(_, won)| !**won).map(|(&heaps, _)| (heaps.clone(), Some(nim_heap))),
        );
    }
    cancelling
}

fn check_smith_values(graph: &HeapGraph, data: &mut Unstructured, coverage: &mut Coverage) {
    let (rule, start) = (graph.rule() + "draws", graph.opening(data));
    let finite = cancelling_heaps(graph, &start);
    let mut solve = solver(&rule, |options| (options.value, options.moves) = (true, Moves::All));
    for heaps in [&start].into_iter().chain(finite.keys().take(30)) {
        let (options, solution) = (graph.options(heaps), solve(heaps));
        let reached: BTreeSet<usize> = options.iter().filter_map(|option| finite[option]).collect();
        let listed = reached.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let (value, fate) = match finite[heaps] {
            Some(value) => (value.to_string(), if value == 0 { Fate::Loss } else { Fate::Win }),
            None => (format!("inf({listed})"), if reached.contains(&0) { Fate::Win } else { Fate::Draw }),
        };
        assert_eq!((solution.value.unwrap(), solution.outcome), (value, fate), "{heaps:?}");
        let winning: BTreeSet<_> = options.into_iter().filter(|option| finite[option] == Some(0)).collect();
        assert_eq!(
            solution.moves.iter().map(|played| after(heaps, played)).collect::<BTreeSet<_>>(),
            winning
        );
        coverage.add(format!("{fate:?}, {}", if finite[heaps].is_some() { "finite" } else { "infinite" }));
    }
    // A new solver each time, as when a user runs the command again.
    if rule.contains("split") {
        coverage.add("split");
    } else if solve(&start).outcome == Fate::Win {
        let mut reply =
            |heaps: &[usize]| after(heaps, &solver(&rule, |options| options.value = true)(heaps).moves[0]);
        assert_play_ends(graph, reply(&start), &mut reply, &mut BTreeMap::new());
        coverage.add("played out");
    }
}

/// Whatever the loser does at `lost`, the replies never let a position come round again.
fn assert_play_ends(
    graph: &HeapGraph,
    lost: SortedHeaps,
    reply: &mut dyn FnMut(&[usize]) -> SortedHeaps,
    is_done: &mut BTreeMap<SortedHeaps, bool>,
) {
    if let Some(&is_done) = is_done.get(&lost) {
        return assert!(is_done, "play returns to {lost:?}");
    }
    is_done.insert(lost.clone(), false);
    graph.options(&lost).iter().for_each(|option| assert_play_ends(graph, reply(option), reply, is_done));
    is_done.insert(lost, true);
}

#[test]
fn smith_values_are_those_of_the_whole_sum() {
    let coverage = check_seeds(80, |data| HeapGraph::random(data, true), check_smith_values);
    coverage.assert_each(&["Loss, finite", "Win, finite", "Win, infinite", "Draw, infinite"], 30);
    coverage.assert_each(&["split", "played out"], 10);
}

/// The heaps, beside so many Nim heaps of 2 and so many of 1.
type WithNimHeaps = (SortedHeaps, usize, usize);

/// `at_end` is the value of having no move: 0 in normal play, and 1 in misère play.
fn mex_value(
    graph: &HeapGraph,
    at: WithNimHeaps,
    at_end: usize,
    known: &mut BTreeMap<WithNimHeaps, usize>,
) -> usize {
    if let Some(&value) = known.get(&at) {
        return value;
    }
    let (heaps, twos, ones) = at.clone();
    let mut options: Vec<_> = graph.options(&heaps).into_iter().map(|option| (option, twos, ones)).collect();
    options.extend(
        twos.checked_sub(1).iter().flat_map(|&twos| [ones, ones + 1].map(|ones| (heaps.clone(), twos, ones))),
    );
    options.extend(ones.checked_sub(1).map(|ones| (heaps, twos, ones)));
    let values: Vec<usize> =
        options.into_iter().map(|option| mex_value(graph, option, at_end, known)).collect();
    let value = if values.is_empty() { at_end } else { (0..).find(|value| !values.contains(value)).unwrap() };
    known.insert(at, value);
    value
}

/// The Grundy value and the first exponents that a genus stands for.
fn spelt_out(genus: &str, is_tame: bool, count: usize) -> (usize, Vec<usize>) {
    let (grundy, written) = genus.split_once('^').unwrap_or((genus, ""));
    let grundy: usize = grundy.parse().unwrap();
    let mut exponents = match written.parse::<usize>() {
        Ok(misere) if is_tame && misere == grundy => vec![grundy],
        Err(_) if is_tame && grundy > 1 => vec![grundy],
        _ if is_tame => vec![grundy ^ 1, grundy ^ 2],
        _ => (written.split(['(', ')']).enumerate())
            .flat_map(|(index, run)| if index % 2 == 1 { vec![run] } else { run.matches(|_| true).collect() })
            .map(|digits| digits.parse().unwrap())
            .collect(),
    };
    while exponents.len() < count {
        exponents.push(exponents[exponents.len() - 1] ^ 2);
    }
    (grundy, exponents[..count].into())
}

fn check_genus(graph: &HeapGraph, data: &mut Unstructured, coverage: &mut Coverage) {
    const EXPONENTS: usize = 6;
    let rule = graph.rule() + data.one_of(&["", "misere", "draws"]);
    let (mut solve, [mut normal, mut misere]) =
        (solver(&rule, |options| options.genus = true), Default::default());
    for _ in 0..3 {
        let heaps: Vec<usize> = graph.opening(data).into_iter().take(2).collect();
        let Solution { genus: Some(genus), tame: Some(is_tame), .. } = solve(&heaps) else {
            panic!("no genus")
        };
        let exponents =
            (0..EXPONENTS).map(|twos| mex_value(graph, (heaps.clone(), twos, 0), 1, &mut misere)).collect();
        let grundy = mex_value(graph, (heaps.clone(), 0, 0), 0, &mut normal);
        assert_eq!(spelt_out(&genus, is_tame, EXPONENTS), (grundy, exponents), "{heaps:?}: {genus}");
        // Sums of tame parts take a short cut, which the same game written as one coupled position does not.
        if !rule.contains("split") {
            let coupled = rule.replace("sum of n", "heaps h[]; move h[1] -= 1 if sum(h) > 99");
            let coupled =
                coupled.replace("n =", "h[i] =").replace(" if h[i] =", " for 1 <= i <= len(h) if h[i] =");
            let whole = solver(&coupled, |options| options.genus = true)(&heaps);
            assert_eq!((whole.genus.as_ref(), whole.tame), (Some(&genus), Some(is_tame)), "{heaps:?}");
        }
        coverage.add(if !genus.contains('^') {
            "Nim heap"
        } else if is_tame {
            "tame"
        } else {
            "wild"
        });
    }
}

#[test]
fn genera_are_the_misere_values_beside_heaps_of_two() {
    let coverage = check_seeds(40, |data| HeapGraph::random(data, false), check_genus);
    coverage.assert_each(&["Nim heap", "tame", "wild"], 4);
}
