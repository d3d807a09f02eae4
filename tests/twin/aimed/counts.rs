//! What a count must have in common with best play.

use arbitrary::Unstructured;
use nimlab::{Budget, CountRequest, Fate, Game, Method};

use super::SolvedCase;
use crate::case::SmallCase;
use crate::compare::{all_within, is_declined, small};
use crate::seeds::{Coverage, Draws};

type Written = (&'static str, fn(&[i64]) -> i64);

const CONDITIONS: [Written; 12] = [
    ("all(s % 3 != 1 for s in h)", |h| h.iter().all(|s| s % 3 != 1).into()),
    ("all(2 * s >= 3 for s in h)", |h| h.iter().all(|s| 2 * s >= 3).into()),
    ("all(s in [0, 1, 3, 6] for s in h)", |h| h.iter().all(|s| [0, 1, 3, 6].contains(s)).into()),
    ("h[1] % 2 == 0", |h| (h[0] % 2 == 0).into()),
    ("h[1] > 1 and 3 * h[len(h)] < 11", |h| (h[0] > 1 && 3 * h[h.len() - 1] < 11).into()),
    ("h[1] <= h[len(h)] + 1", |h| (h[0] <= h[h.len() - 1] + 1).into()),
    ("h[len(h)] == 2 * h[1]", |h| (h[h.len() - 1] == 2 * h[0]).into()),
    ("sum(h) == 6", |h| (h.iter().sum::<i64>() == 6).into()),
    ("sum(h) < 5", |h| (h.iter().sum::<i64>() < 5).into()),
    ("max(h) == 3", |h| (h.iter().max() == Some(&3)).into()),
    ("min(h) >= 1", |h| (h.iter().min() >= Some(&1)).into()),
    ("any(s == 2 for s in h)", |h| h.contains(&2).into()),
];

const SUMS: [Written; 8] = [
    ("sum(h)", |h| h.iter().sum()),
    ("3 - 2 * sum(s + 1 for s in h)", |h| 3 - 2 * h.iter().map(|s| s + 1).sum::<i64>()),
    ("sum(s * s for s in h if s != 2)", |h| h.iter().filter(|&&s| s != 2).map(|s| s * s).sum()),
    ("2 * h[1] - h[len(h)] + 1", |h| 2 * h[0] - h[h.len() - 1] + 1),
    ("max(h) + h[1] % 3", |h| h.iter().max().unwrap() + h[0] % 3),
    ("min(h[1] - 2, 1)", |h| (h[0] - 2).min(1)),
    ("h[1] * h[len(h)]", |h| h[0] * h[h.len() - 1]),
    ("len(h)", |h| h.len() as i64),
];

/// A request, and what its formulas mean.
pub struct CountQuestion {
    request: CountRequest,
    caps: Vec<i64>,
    condition: Option<Written>,
    sum: Option<Written>,
}

impl CountQuestion {
    /// On `fewest` to `most` heaps, none past `max`.
    pub fn new(data: &mut Unstructured, [fewest, most]: [usize; 2], max: i64) -> Self {
        let mut request = CountRequest::default();
        let min = data.one_of(&[0, 0, 0, 1, 2]).min(max);
        (request.heaps, request.min) = (Some(fewest as u64..=most as u64), min.into());
        request.max = match fewest == most && data.one_in(3) {
            true => (0..most).map(|_| data.within(min..=max).into()).collect(),
            false => vec![max.into()],
        };
        request.sizes = data.one_in(6).then(|| (0..4).map(|_| data.within(0..=max + 1).into()).collect());
        request.total = data.one_in(3).then(|| data.within(0..=max * most as i64 * 2 / 3).into());
        (request.sorted, request.wins) = (data.one_in(3), data.one_in(2));
        request.modulus = data.one_in(3).then(|| data.one_of(&[1, 2, 8, 12, 97]).into());
        let condition = data.one_in(3).then(|| data.one_of(&CONDITIONS));
        let sum = data.one_in(3).then(|| data.one_of(&SUMS));
        (request.condition, request.sum) = (condition.map(|own| own.0.into()), sum.map(|own| own.0.into()));
        Self { caps: request.max.iter().map(small).collect(), request, condition, sum }
    }

    /// Without what automata cannot say, and with the maximum put in words that only they can read.
    #[allow(dead_code, reason = "the bench has no use for it")]
    pub fn for_automata(mut self) -> Self {
        self.sum.take_if(|(text, _)| ["s * s", "] * h", "min("].iter().any(|beyond| text.contains(beyond)));
        (self.request.sum, self.request.sizes) = (self.sum.map(|(text, _)| text.into()), None);
        let CountRequest { max, condition, .. } = &mut self.request;
        let heap = |index: usize| if max.len() > 1 { format!("h[{}]", index + 1) } else { "max(h)".into() };
        let cap = |(index, max)| format!("({0} < {max} or {0} == {max})", heap(index));
        *condition =
            Some(Vec::from_iter(max.iter().enumerate().map(cap).chain(condition.take())).join(" and "));
        *max = vec![(1u128 << 70).into()];
        self
    }

    fn includes(&self, heaps: &[i64]) -> bool {
        let CountRequest { min, sizes, total, sorted, .. } = &self.request;
        let is_allowed = |(index, &heap): (usize, &i64)| {
            (small(min)..=self.caps[index % self.caps.len()]).contains(&heap)
                && sizes.as_ref().is_none_or(|sizes| sizes.contains(&heap.into()))
        };
        heaps.iter().enumerate().all(is_allowed)
            && total.as_ref().is_none_or(|total| small(total) == heaps.iter().sum::<i64>())
            && (!sorted || heaps.is_sorted())
            && self.condition.is_none_or(|(_, holds)| holds(heaps) != 0)
    }

    /// `fates` has every opening that the rule does not leave out.
    pub fn check(
        &self,
        game: &Game,
        fates: &[(Vec<i64>, Fate)],
        methods: &[Option<Method>],
        coverage: &mut Coverage,
    ) {
        let wanted = if self.request.wins { Fate::Win } else { Fate::Loss };
        let counted = fates.iter().filter(|(heaps, fate)| *fate == wanted && self.includes(heaps));
        let due: i64 = counted.map(|(heaps, _)| self.sum.map_or(1, |(_, value)| value(heaps))).sum();
        let due = self.request.modulus.as_ref().map_or(due, |modulus| due.rem_euclid(small(modulus)));
        for &method in methods {
            let mut request = self.request.clone();
            request.method = method;
            match game.count(&request, &Budget::default()) {
                Err(error) if is_declined(&error, method) => {}
                Err(error) => panic!("{error} for {request:?}"),
                Ok(count) => {
                    assert_eq!(count.value, due.into(), "by {} for {request:?}", count.kernel);
                    coverage.add(format!("{:?}: {}", count.method, count.kernel));
                }
            }
        }
    }
}

pub fn check_counts(case: &SmallCase, data: &mut Unstructured, coverage: &mut Coverage) {
    if case.twin().is_senseless() {
        return;
    }
    let solved = SolvedCase::new(case, 12, 1000);
    let (twin, mut fates) = (&solved.best.twin, Vec::new());
    for heaps in all_within(vec![0..=solved.max; case.heaps]) {
        let opening = twin.opening(&heaps);
        if !twin.is_assumed(&opening) {
            coverage.add("an opening left out");
        } else if solved.best.escapes(&opening) || solved.must_fail(&opening) {
            return;
        } else {
            fates.push((heaps, solved.due(&opening, false).0));
        }
    }
    let seen = [
        (fates.iter().any(|(_, fate)| *fate == Fate::Draw), "a draw"),
        (!twin.rule.aims.players.is_empty(), "a named player"),
    ];
    seen.iter().filter(|seen| seen.0).for_each(|(_, name)| coverage.add(*name));
    for _ in 0..4 {
        let methods = [None, Some(data.one_of(&[Method::Table, Method::Search]))];
        CountQuestion::new(data, [case.heaps; 2], solved.max).check(&case.game(), &fates, &methods, coverage);
    }
}
