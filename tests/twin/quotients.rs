//! Misère quotients of random games on heaps, against a plain search of whole sums.

use std::collections::{BTreeSet, HashMap};

use arbitrary::Unstructured;
use nimlab::{Budget, DiscoverOptions, Game, Moves, Outcome, SolveOptions, Solver};
use serde_json::Value;

use crate::seeds::{Coverage, Draws, check_seeds};

/// Digit k says what taking k may leave, as in a hexadecimal code.
#[derive(Debug)]
struct HeapGame {
    digits: Vec<usize>,
    unequal_parts: bool,
    /// This heap may also be cut into heaps of 1.
    shattered: usize,
    is_in_row: bool,
}

impl HeapGame {
    fn random(data: &mut Unstructured) -> Self {
        let largest = if data.one_in(5) { 15 } else { 7 };
        let mut digits = Vec::from_iter((0..data.within(2..=5)).map(|_| data.within(0..=largest)));
        digits[0] = if data.one_in(5) { 4 } else { 0 };
        let shattered = if data.one_in(4) { data.within(3..=9) } else { 0 };
        Self { digits, unequal_parts: data.one_in(5), shattered, is_in_row: data.one_in(4) }
    }

    fn text(&self) -> String {
        let gap = usize::from(self.unequal_parts);
        let mut moves =
            vec![format!("split 1 times n for EACH z in [0] if n == {} and n > 1", self.shattered)];
        for (k, digit) in self.digits.iter().enumerate() {
            let kinds = [
                format!("n -= k for EACH k in [{k}] if n == k"),
                format!("n -= k for EACH k in [{k}] if n > k"),
                format!("split a, n - {k} - a for EACH 1 <= a <= (n - {k} - {gap}) / 2"),
                format!(
                    "split a, b, n - {k} - a - b for EACH 1 <= a <= (n - {k}) / 3, a <= b <= (n - {k} - a) / 2"
                ),
            ];
            moves.extend((0..4).filter(|bit| digit >> bit & 1 == 1).map(|bit| kinds[bit].clone()));
        }
        let moves = moves.join("\nmove ").replace("for ", " for ");
        if !self.is_in_row {
            return format!("sum of n\nmisere\nmove {}", moves.replace("EACH ", ""));
        }
        let in_row = format!(" {moves}").replace("(n ", "(h[i] ").replace(" n ", " h[i] ");
        let in_row = in_row.replace("EACH", "1 <= i <= len(h),").replace("split", "split h[i] into");
        format!("heaps h[]\nmisere\nmove{in_row}")
    }

    fn options(&self, heap: usize) -> Vec<Vec<usize>> {
        let mut options = Vec::from_iter((heap == self.shattered && heap > 1).then(|| vec![1; heap]));
        for (take, digit) in self.digits.iter().enumerate().take(heap + 1) {
            let left = heap - take;
            options.extend((digit & 1 > 0 && left == 0).then(Vec::new));
            options.extend((digit & 2 > 0 && left > 0).then(|| vec![left]));
            for a in 1..left {
                let is_allowed = digit & 4 > 0 && !(self.unequal_parts && 2 * a == left);
                options.extend(is_allowed.then(|| vec![a, left - a]));
                options.extend((1..left - a).filter(|_| digit & 8 > 0).map(|b| vec![a, b, left - a - b]));
            }
        }
        options
    }

    /// Each move as the index of its heap and what that becomes, in order.
    fn winning_moves(
        &self,
        heaps: &[usize],
        known: &mut HashMap<Vec<usize>, bool>,
    ) -> BTreeSet<(usize, Vec<usize>)> {
        let moves = (0..heaps.len())
            .flat_map(|index| self.options(heaps[index]).into_iter().map(move |to| (index, sorted(to))));
        moves
            .filter(|(index, to)| self.loses(&[&heaps[..*index], to, &heaps[index + 1..]].concat(), known))
            .collect()
    }

    fn loses(&self, heaps: &[usize], known: &mut HashMap<Vec<usize>, bool>) -> bool {
        let heaps = sorted(heaps.iter().copied().filter(|&heap| !self.options(heap).is_empty()).collect());
        if !known.contains_key(&heaps) {
            let loses = !heaps.is_empty() && self.winning_moves(&heaps, known).is_empty();
            known.insert(heaps.clone(), loses);
        }
        known[&heaps]
    }
}

fn sorted(mut heaps: Vec<usize>) -> Vec<usize> {
    heaps.retain(|&heap| heap > 0);
    heaps.sort();
    heaps
}

#[test]
fn sums_by_their_quotient_agree() {
    let coverage = check_seeds(30, HeapGame::random, check);
    coverage.assert_each(&["loss", "win"], 150);
    coverage.assert_each(&["wild", "tame", "period"], 3);
}

fn check(case: &HeapGame, data: &mut Unstructured, coverage: &mut Coverage) {
    const MOST_STICKS: usize = 19;
    let game = Game::parse(&case.text()).unwrap();
    let mut options = DiscoverOptions::default();
    options.max = Some(40);
    let finding =
        game.discover(&options, &Budget::default().with_memory_limit(2 << 20)).unwrap().findings.remove(0);
    assert!(
        nimlab::verify(&finding.certificate.as_ref().unwrap().to_json(), &Budget::default()).unwrap().valid
    );
    let found: Value = serde_json::to_value(&finding).unwrap();
    coverage.add(if found["tame"] == true { "tame" } else { "wild" });
    coverage.add(if found["period"].is_null() { "partial" } else { "period" });

    // Without its value, a small sum would be left to the search.
    let mut options = SolveOptions::default();
    (options.value, options.moves) = (true, Moves::All);
    let mut solver = Solver::new(&game, options, &Budget::default().with_memory_limit(2 << 20)).unwrap();
    let (largest, mut known) = (found["max"].as_u64().map_or(14, |max| max.min(14) as usize), HashMap::new());
    for _ in 0..40 {
        let (most, mut sticks) = (data.within(1..=largest), 0);
        let mut heaps = Vec::from_iter((0..data.within(1..=8)).map(|_| data.within(0..=most)));
        heaps.retain(|heap| (sticks += heap, sticks <= MOST_STICKS).1);
        let solution = solver.solve(heaps.clone()).unwrap();
        assert_eq!(solution.outcome == Outcome::Loss, case.loses(&heaps, &mut known), "{heaps:?}");
        coverage.add(if solution.outcome == Outcome::Loss { "loss" } else { "win" });
        let result =
            |(index, to): (usize, Vec<usize>)| sorted([&heaps[..index], &to, &heaps[index + 1..]].concat());
        let listed = solution.moves.iter().map(|played| {
            let to = played.changes[0].to.iter().map(|size| size.to_i64().unwrap() as usize);
            result((played.changes[0].heap - 1, to.collect()))
        });
        let expected: BTreeSet<_> = case.winning_moves(&heaps, &mut known).into_iter().map(result).collect();
        assert_eq!(BTreeSet::from_iter(listed), expected, "{heaps:?}");
    }
}
