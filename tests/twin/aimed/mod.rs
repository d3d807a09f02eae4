//! Endings, lengths, draws, players, scores and rows that change: alone, together and under twists.

pub mod counts;
mod findings;
mod solutions;
mod tables;

use arbitrary::Unstructured;
use nimlab::{Budget, ErrorKind, Fate, SolveOptions, Solver};

pub use self::findings::{check_findings, studied_game};
use crate::case::SmallCase;
use crate::compare::all_within;
use crate::generate::*;
use crate::naive::{BestPlay, TwinPosition};
use crate::seeds::{Coverage, Draws};

/// A case, with best play from all its openings up to a size.
struct SolvedCase<'a> {
    case: &'a SmallCase,
    best: BestPlay,
    max: i64,
}

/// What is said of a position: the outcome, and the length and the score if they are due.
type Said = (Fate, Option<Option<i64>>, Option<i64>);

pub fn rule_with_aims(data: &mut Unstructured) -> SmallCase {
    let heaps = data.one_of(&[1, 2, 2, 2, 3, 4]);
    let demands = Demands { heaps, scale: 8 / heaps as i64, may_split: true, is_large: false };
    let case = if data.one_in(4) { catalogue_game(data) } else { random_game(data, demands) };
    let case = case.sometimes_mid_game(data);
    if data.one_in(6) { case } else { aimed_game(data, case) }
}

pub fn rule_that_reshapes(data: &mut Unstructured) -> SmallCase {
    sometimes_aimed(reshaping_game(data), data)
}

pub fn rule_that_climbs_or_loops(data: &mut Unstructured) -> SmallCase {
    sometimes_aimed(if data.one_in(3) { climbing_game(data) } else { looping_game(data) }, data)
}

pub fn rule_without_bounds(data: &mut Unstructured) -> SmallCase {
    sometimes_aimed(endless_game(data), data)
}

fn sometimes_aimed(case: SmallCase, data: &mut Unstructured) -> SmallCase {
    if data.one_in(2) { case } else { aimed_game(data, case) }
}

pub fn check(case: &SmallCase, data: &mut Unstructured, coverage: &mut Coverage) {
    if case.twin().is_senseless() {
        let solver = |game| Solver::new(&game, SolveOptions::default(), &Budget::default());
        let error = case.game_unless_refused().and_then(solver).err().expect("the rule is refused");
        assert_eq!(error.kind(), ErrorKind::BadInput, "{error}");
        return coverage.add("refused rule");
    }
    note_features(case, coverage);
    let mut solved = SolvedCase::new(case, 20, 1000);
    solved.check_solvers(data, coverage);
    solved.check_tables(data, coverage);
}

fn note_features(case: &SmallCase, coverage: &mut Coverage) {
    let features = "win if|lose if|draw if|wins if|assume|by |gain|payoff|mover|draws|misere|veto|pass|max|\
                    remove|into|exactly|partitions|split (|split [|times|*=|sum of h[]";
    let all = format!("{} {:?} {:?}", case.text.replace("max(", ""), case.twists, case.settings);
    features.split('|').filter(|feature| all.contains(feature)).for_each(|feature| coverage.add(feature));
}

impl<'a> SolvedCase<'a> {
    /// Heaps grow to `largest`, or until the twin has seen so many moves.
    fn new(case: &'a SmallCase, largest: i64, enough_moves: usize) -> Self {
        let may_grow_for_ever = case.twin().has_draws() && case.heaps > 1;
        let mut best = BestPlay::new(case.twin(), if may_grow_for_ever { 30 } else { 300 });
        let is_enough = |&max: &i64| {
            all_within(vec![0..=max; case.heaps]).iter().for_each(|heaps| best.explore(heaps));
            max == largest || best.moves_visited > enough_moves && (max >= 4 || !may_grow_for_ever)
        };
        let max = (1..).find(is_enough).unwrap();
        best.settle();
        Self { case, best, max }
    }

    /// True if play can return to a position, in a game that does not allow for that.
    fn must_fail(&self, position: &TwinPosition) -> bool {
        !self.best.twin.has_draws() && !self.best.always_ends(position) && !self.best.escapes(position)
    }

    /// Play must stay within the twin's horizon.
    fn due(&self, position: &TwinPosition, wants_length: bool) -> Said {
        let [verdict, _] = self.best.bounds(position);
        let score = self.best.twin.rule.has_scores().then_some(verdict.lead);
        (fate_of(verdict.lead), wants_length.then(|| verdict.length()), score)
    }

    /// True if what is said can be so, whatever lies past the twin's horizon.
    fn is_possible(&self, position: &TwinPosition, said: Said, wants_length: bool) -> bool {
        if !self.best.escapes(position) {
            return said == self.due(position, wants_length);
        }
        let ([low, high], sign) = (self.best.bounds(position), said.0 as i64 - Fate::Draw as i64);
        match said.1 {
            Some(length) => (low.rank()..=high.rank()).contains(&(sign, -sign * length.unwrap_or(0))),
            None => (low.lead..=high.lead).contains(&sign),
        }
    }

    /// `None` in a draw, and if the players have no names.
    fn winner(&self, position: &TwinPosition, fate: Fate) -> Option<&str> {
        let winner = self.best.twin.rule.aims.players.get(position.mover ^ usize::from(fate == Fate::Loss));
        winner.filter(|_| fate != Fate::Draw).map(String::as_str)
    }

    /// The letter of the outcome class, if the twin is sure of it.
    fn class(&self, position: &TwinPosition) -> Option<char> {
        let sign = |mover| {
            let [low, high] = self.best.bounds(&position.with_mover(mover));
            (low.lead == high.lead).then_some(low.lead.signum())
        };
        Some(match (sign(0)?, sign(1)?) {
            (1, 1) => 'N',
            (1, -1) => 'L',
            (-1, 1) => 'R',
            (-1, -1) => 'P',
            _ => 'D',
        })
    }

    /// True if the game has Grundy values here, whether or not the engine can tell.
    fn has_grundy_value(&self, position: &TwinPosition) -> bool {
        let twin = &self.best.twin;
        let aims = &twin.rule.aims;
        let is_impartial = aims.players.is_empty() && aims.has_only_losing_ends() && !twin.rule.has_scores();
        is_impartial && twin.has_grundy_values() && self.best.always_ends(position)
    }
}

fn fate_of(lead: i64) -> Fate {
    [Fate::Loss, Fate::Draw, Fate::Win][(lead.signum() + 1) as usize]
}

/// A search of endless heaps goes on until a limit stops it.
fn budget_for(escapes: bool) -> Budget {
    if escapes { Budget::default().with_memory_limit(1 << 18) } else { Budget::default() }
}
