//! Random stacks of twists that may be combined.

use fastrand::Rng;

use super::{any_text, one_in, one_of};

pub fn random_twists(rng: &mut Rng, shrinks_one_heap: bool, scale: i64) -> Vec<String> {
    let mut kinds = vec!["max", "misere", "veto", "veto", "pass"];
    if shrinks_one_heap {
        kinds.extend(["by size", "by size", "by use", "by use"]);
    }
    rng.shuffle(&mut kinds);
    kinds.truncate(one_of(rng, &[1, 1, 1, 2, 2, 3, 4]));
    let mut twists: Vec<String> = Vec::new();
    for kind in kinds {
        let (most, rejections, passes) = (rng.i64(1..=scale), rng.u8(1..=4), rng.u8(1..=2));
        let twist = match kind {
            "max" => format!("max:{most}"),
            "veto" => any_text!(rng, "veto", "veto:{rejections}", "strict-veto", "strict-veto:{rejections}"),
            "pass" => any_text!(rng, "pass", "pass:{passes}", "pass-each:{passes}"),
            "by size" => any_text!(rng, "ends", "largest", "smallest"),
            "by use" => any_text!(rng, "different", "adjacent", "same", "pair"),
            _ => kind.into(),
        };
        if !twists.iter().any(|earlier| clash(earlier, &twist)) {
            twists.push(twist);
        }
        if kind == "pass" {
            let limits = ["no-double-pass", "no-opening-pass", "late-pass"];
            twists.extend(limits.into_iter().filter(|_| one_in(rng, 4)).map(String::from));
        }
    }
    twists
}

fn clash(first: &str, second: &str) -> bool {
    let is_by_use = |twist: &&str| ["different", "adjacent", "same", "pair"].contains(twist);
    let both = [first, second];
    both.iter().all(|twist| twist.contains("veto")) || both.contains(&"pair") && both.iter().all(is_by_use)
}
