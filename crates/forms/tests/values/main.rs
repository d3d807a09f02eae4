//! Canonical forms against plain game trees, and at sizes that those cannot reach. `NIMLAB_SEEDS` multiplies the seeds.

mod large;
mod naive;

use fastrand::Rng;
use nimlab_base::budget::Budget;
use nimlab_forms::{Arena, Bundle, Canonical, Dyadic, Showdown, Side};

use self::naive::Trees;

/// Random games, each as a tree and as a value.
struct Twins {
    trees: Trees,
    arena: Arena,
    games: Vec<(usize, Canonical)>,
    random: Rng,
}

const STARTS: [&[&str]; 4] = [
    &["0"],
    &["0", "*", "*2", "*3", "^", "v*", "vv"],
    &["0", "1", "-1", "2", "1/2", "-3/4", "-2"],
    &["0", "*", "1.Tiny", "2.Miny", "^*", "^.PowTo(2)"],
];

impl Twins {
    fn new(seed: u64) -> Self {
        let (arena, random) = (Arena::new(&Budget::default()), Rng::with_seed(seed));
        let mut twins = Self { trees: Trees::default(), arena, games: Vec::new(), random };
        let kind = seed as usize % STARTS.len();
        for start in STARTS[kind] {
            let tree = twins.trees.read(start);
            twins.learn(tree);
        }
        for _ in 0..14 {
            let fewest = usize::from(kind > 0);
            let options =
                [(); 2].map(|()| (0..twins.random.usize(fewest..4)).map(|_| twins.any().0).collect());
            let tree = twins.trees.game(options);
            twins.learn(tree);
        }
        twins
    }

    fn learn(&mut self, tree: usize) -> Canonical {
        let known = |twins: &mut Self, option| match twins.games.iter().find(|game| game.0 == option) {
            Some((_, value)) => value.clone(),
            None => twins.learn(option),
        };
        let options = self.trees.games[tree].clone();
        let mut options = options.map(|list| list.into_iter().map(|option| known(self, option)).collect());
        let value = self.arena.simplify(&mut options).unwrap();
        self.games.push((tree, value.clone()));
        value
    }

    fn any(&mut self) -> (usize, Canonical) {
        self.games[self.random.usize(..self.games.len())].clone()
    }

    fn written(&mut self, value: &Canonical) -> usize {
        self.trees.read(&self.arena.text(value).unwrap())
    }
}

fn seeded(seeds: u64) -> impl Iterator<Item = (u64, Twins)> {
    let factor = std::env::var("NIMLAB_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    (0..seeds * factor).map(|seed| (seed, Twins::new(seed)))
}

#[test]
fn the_text_reads_back_as_an_equal_game_that_cannot_be_simplified() {
    for (seed, mut twins) in seeded(80) {
        for (tree, value) in twins.games.clone() {
            let (read, text) = (twins.written(&value), twins.arena.text(&value).unwrap());
            assert!(
                twins.trees.are_equal(tree, read) && twins.trees.is_canonical(read),
                "seed {seed}: {text}"
            );
            let mut fresh = Twins { arena: Arena::new(&Budget::default()), games: Vec::new(), ..twins };
            let again = fresh.learn(read);
            assert_eq!(fresh.arena.text(&again).unwrap(), text, "seed {seed}");
            (twins.trees, twins.random) = (fresh.trees, fresh.random);
        }
    }
}

#[test]
fn order_sums_and_negatives_are_those_of_the_trees() {
    for (seed, mut twins) in seeded(60) {
        for _ in 0..12 {
            let [(first, x), (second, y), (third, z)] = [(); 3].map(|()| twins.any());
            let Twins { trees, arena, .. } = &mut twins;
            assert_eq!(
                arena.is_as_good(Side::Left, &x, &y).unwrap(),
                trees.is_at_least(first, second),
                "{seed}"
            );
            assert_eq!(x == y, trees.are_equal(first, second), "seed {seed}");
            let sum = arena.plus(&x, &y).unwrap();
            let (all, negative) = (arena.plus(&sum, &z).unwrap(), arena.negative(&y).unwrap());
            assert_eq!(arena.plus(&sum, &negative).unwrap(), x, "seed {seed}");
            for side in Side::BOTH {
                assert_eq!(
                    arena.wins(&all, side),
                    trees.wins(&[first, second, third], side as usize),
                    "{seed}"
                );
            }
            let tree = trees.negative(second);
            assert_eq!(twins.learn(tree), negative, "seed {seed}");
        }
    }
}

#[test]
fn a_showdown_finds_the_winner_of_the_whole_sum() {
    for (seed, mut twins) in seeded(120) {
        for terms in [2, 3, 3, 4, 4, 5] {
            let (mut trees, mut bundles) = (Vec::new(), [Bundle::default(), Bundle::default()]);
            while trees.len() < terms {
                let ((tree, value), copies) = (twins.any(), 1 + usize::from(twins.random.u8(..4) == 0));
                trees.extend([tree].repeat(copies));
                bundles[usize::from(trees.len() >= terms)]
                    .add(&mut twins.arena, &value, copies as u64)
                    .unwrap();
            }
            let [sum, extra] = bundles;
            let mut showdown = Showdown::new(sum);
            for side in Side::BOTH {
                let wins = showdown.wins_with(&mut twins.arena, &extra, side).unwrap();
                assert_eq!(wins, twins.trees.wins(&trees, side as usize), "seed {seed}");
            }
        }
    }
}

/// Cooling by its definition, up to the first tax at which both stops agree.
fn cooled(arena: &mut Arena, value: &Canonical, tax: &Dyadic) -> Canonical {
    if value.is_number() {
        return value.clone();
    }
    let heat = arena.heat(value).unwrap();
    if *tax > heat.temperature {
        return heat.mean.into();
    }
    let mut options = [(Side::Left, -tax), (Side::Right, tax.clone())].map(|(side, paid)| {
        let options: Vec<_> = arena.options(value, side).collect();
        let taxed = |option| {
            let option = cooled(arena, option, tax);
            arena.plus(&option, &paid.clone().into()).unwrap()
        };
        options.iter().map(taxed).collect()
    });
    arena.simplify(&mut options).unwrap()
}

#[test]
fn a_game_freezes_to_its_mean_just_at_its_temperature() {
    let (sliver, mut hot) = (Dyadic::new(1.into(), 40), 0);
    for (seed, Twins { mut arena, games, .. }) in seeded(200) {
        for (_, value) in games.iter().filter(|(_, value)| !value.is_number()) {
            let heat = arena.heat(value).unwrap();
            let mut stops = |tax: &Dyadic| {
                let cooled = cooled(&mut arena, value, tax);
                assert!(!cooled.is_number(), "seed {seed}");
                Side::BOTH.map(|side| arena.stop(&cooled, side))
            };
            assert_eq!(stops(&heat.temperature), [heat.mean.clone(), heat.mean], "seed {seed}");
            if heat.temperature > Dyadic::default() {
                let [left, right] = stops(&(&heat.temperature - &sliver));
                assert!(left > right, "seed {seed}");
                hot += 1;
            }
        }
    }
    assert!(hot > 200, "only {hot} games were hot");
}

#[test]
fn values_are_written_as_usual() {
    let mut twins = Twins::new(0);
    for text in "0 -3 1/2 -5/8 * *2 v* vv ^3* 1^*2 -1/2v4 {0,*|-1} +-1 +-3/2 {2|+-1} {3|1} 2.Tiny (1/4).Miny \
                 v.PowTo(3) {3|2||1} {1|1,{1|0}||0,{1|0}|0|||0,{1|0}|0} {*,^|*,v}"
        .split_whitespace()
    {
        let tree = twins.trees.read(text);
        let value = twins.learn(tree);
        assert_eq!(twins.arena.text(&value).unwrap(), text);
    }
}
