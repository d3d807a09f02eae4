//! What is proved for all values of a parameter must fit the big-integer twin, far from every table.

use nimlab::{Budget, Certainty, CheckOptions, Game, Guess};
use num_bigint::BigInt;

use crate::naive::{Twin, TwinSettings, Whole};

/// Past the values that are swept. A flaw shows only at one of them, or only near [`FAR_HEAP`].
const FAR_VALUES: [i64; 3] = [13, 29, 47];
const FAR_HEAP: &str = "1000000000000000000";

/// A game of taking from A to B, whose ends are linear in P, with its formula. Half of them have a flaw.
fn random_claim(rng: &mut fastrand::Rng) -> (String, Guess) {
    let least = format!("({} * P + {})", rng.u8(0..=1), rng.u8(1..=3));
    let most = format!("({least} + {} * P + {})", rng.u8(0..=2), rng.u8(0..=2));
    let mut rule = format!("param P\nheaps n\nmove n -= k for {least} <= k <= {most}");
    let far = match rng.bool() {
        true => format!("P == {}", FAR_VALUES[rng.usize(..FAR_VALUES.len())]),
        false => format!("n > {FAR_HEAP}"),
    };
    match rng.u8(..6) {
        0 => rule += &format!(" if not ({far} and k == {most})"),
        1 => rule += &format!("\nmove n -= {most} + {} if {far}", rng.u8(1..=2)),
        2 => rule += &format!("\nmove n -= {least} + {} if {far}", rng.u8(0..=1)),
        _ => {}
    }
    let rest = format!("n % ({least} + {most})");
    match rng.u8(..3) {
        0 => (rule, Guess::Grundy(format!("{rest} / {least}"))),
        1 => (rule, Guess::Losing(format!("{rest} < {least}"))),
        _ => (rule + "\nmisere", Guess::Losing(format!("{least} <= {rest} and {rest} < 2 * {least}"))),
    }
}

/// The formula follows from what it says of the options, on a stretch of huge heaps.
fn assert_fits(rule: &str, guess: &Guess, parameter: i64) {
    let (text, is_misere) = rule.strip_suffix("\nmisere").map_or((rule, false), |text| (text, true));
    let text = text.replace("param P", &format!("param P = {parameter}"));
    let twin = Twin::<BigInt>::new(&text, &[], &TwinSettings::new());
    let (Guess::Grundy(formula) | Guess::Losing(formula)) = guess else { unreachable!() };
    let formula = twin.rule.guess(&formula.replace('P', &parameter.to_string()));
    for offset in (0..4 * parameter + 8).step_by(3) {
        let heaps = [FAR_HEAP.parse::<BigInt>().unwrap() + offset];
        let options: Vec<BigInt> =
            twin.results(&twin.opening(&heaps)).iter().map(|option| formula(&option.heaps)).collect();
        let implied = match guess {
            Guess::Grundy(_) => (0..).map(BigInt::from).find(|value| !options.contains(value)).unwrap(),
            _ => u8::from(!(options.iter().any(Whole::is_true) || is_misere && options.is_empty())).into(),
        };
        assert_eq!(formula(&heaps), implied, "{rule}\n{guess:?} with P = {parameter} at {heaps:?}");
    }
}

#[test]
fn what_is_proved_for_all_values_fits_the_twin() {
    let (mut options, mut proved) = (CheckOptions::default(), 0);
    options.max = Some(5);
    for seed in 0..12 {
        let (rule, guess) = random_claim(&mut fastrand::Rng::with_seed(seed));
        let check = Game::parse(&rule).unwrap().check(&guess, &options, &Budget::default()).unwrap();
        if check.verdict == Certainty::Proved {
            FAR_VALUES.into_iter().for_each(|parameter| assert_fits(&rule, &guess, parameter));
            proved += 1;
        }
    }
    assert!(proved >= 3, "{proved}");
}
