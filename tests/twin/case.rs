//! One game, as both the engine and the twin see it, and the loop that runs many.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use nimlab::Game;

use crate::naive::{Layout, Settings, Twin};

#[derive(Clone, Debug)]
pub struct Case {
    /// The engine gets this catalogue name in place of the text.
    pub name: Option<String>,
    pub text: String,
    pub twists: Vec<String>,
    pub settings: Settings,
    pub heaps: usize,
}

impl Case {
    pub fn new(text: &str, twists: Vec<String>, heaps: usize) -> Self {
        Self { name: None, text: text.into(), twists, settings: Settings::new(), heaps }
    }

    pub fn twin(&self) -> Twin {
        Twin::new(&self.text, &self.twists, &self.settings)
    }

    pub fn game(&self) -> Game {
        let mut game = Game::parse(self.name.as_ref().unwrap_or(&self.text)).unwrap();
        for twist in &self.twists {
            game = game.with_twists(twist).unwrap();
        }
        for (name, values) in &self.settings {
            let values: Vec<String> = values.iter().map(i64::to_string).collect();
            game = game.set(name, &values.join(",")).unwrap();
        }
        game
    }

    /// Each memory, and the largest value worth giving it.
    pub fn memories(&self) -> Vec<(String, i64)> {
        let twin = self.twin();
        let names = twin.memory(&twin.opening(&vec![0; self.heaps]), Some(0)).into_keys();
        let with_largest = |name: String| match name.as_str() {
            "last" => (name, self.heaps as i64),
            "just_passed" | "started" => (name, 1),
            "limit" => (name, 6),
            _ => (name, 2),
        };
        names.map(with_largest).collect()
    }

    /// Gives some of the memories a value, as in the middle of a game.
    pub fn sometimes_mid_game(mut self, rng: &mut Rng) -> Self {
        let parts = if let Layout::Sum(width) = self.twin().rule.layout { self.heaps / width } else { 1 };
        for (name, largest) in self.memories() {
            let count = if name == "m" && rng.bool() { parts } else { 1 };
            if rng.u8(..3) == 0 {
                self.settings.insert(name, (0..count).map(|_| rng.i64(0..=largest)).collect());
            }
        }
        self
    }
}

/// How often each path of the engine was compared.
#[derive(Debug, Default)]
pub struct Coverage(BTreeMap<String, usize>);

impl Coverage {
    pub fn add(&mut self, path: impl Into<String>) {
        *self.0.entry(path.into()).or_default() += 1;
    }

    pub fn assert_each(&self, paths: &[&str], least: usize) {
        for path in paths {
            assert!(self.0.get(*path) >= Some(&least), "`{path}` ran fewer than {least} times: {self:#?}");
        }
    }
}

/// Goes on after a failure, since several failing games show a cause better than one.
pub fn check_seeds(
    seeds: u64,
    generate: impl Fn(&mut Rng) -> Case,
    check: impl Fn(&Case, &mut Rng, &mut Coverage),
) -> Coverage {
    const MOST_FAILURES: usize = 5;
    let factor =
        std::env::var("NIMLAB_SEEDS").map_or(1, |text| text.parse().expect("NIMLAB_SEEDS is a number"));
    let mut coverage = Coverage::default();
    let fails = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let case = generate(&mut rng);
        let checked = catch_unwind(AssertUnwindSafe(|| check(&case, &mut rng, &mut coverage)));
        checked.inspect_err(|_| eprintln!("seed {seed}: {case:?}")).is_err()
    };
    let failed: Vec<u64> = (0..seeds * factor.max(1)).filter(fails).take(MOST_FAILURES).collect();
    assert!(failed.is_empty(), "the engine and the twin differ on seeds {failed:?}");
    println!("{coverage:#?}");
    coverage
}
