//! A proof by induction as commands for the theorem prover Walnut.
//!
//! The rule is written out as first-order arithmetic, so Walnut builds the moves for itself. Of nimlab's automata
//! it is given only the one that is claimed. Each `eval` must print `TRUE`.

mod digits;
mod phrases;
mod sums;

use nimlab_check::induction::as_powers;
use nimlab_check::{plain_families, result_at};

use self::digits::walnut_system;
use self::phrases::{Phraser, Phrasings, all_of, any_of, for_all, for_some};
use self::sums::NamedSum;
use super::{Claim, Measure, Provable, Proved, Question, Theorem};
use crate::automata::NumberSystem;
use crate::budget::Budget;
use crate::rules::operator::Binary;
use crate::rules::{Expr, Formula, MoveFamily};

const MOST_SETS: usize = 64;
const MOST_REJECTIONS: u64 = 16;
const VALUE: &str = "grundy_value";

/// The commands, for an automaton that Walnut knows by this name. `None` if they cannot say the rule.
pub fn walnut_commands(proved: &Proved, theorem: &Theorem, name: &str) -> Option<String> {
    let (system, model) = (theorem.numeration(), theorem.model());
    let (prefix, definition) = walnut_system(system).filter(|_| model.form().is_classic())?;
    let before = variables(&model.track_names());
    let after = before.iter().map(|name| format!("{name}_next")).collect();
    let phraser = Phraser::new(system, name, model.heaps());
    let mut script = WalnutScript { theorem, name, prefix, before, after, phraser, lines: Vec::new() };
    script.name_tracks();
    script.lines.extend(definition);
    let moves = script.define_moves()?;
    script.show_that_play_ends(&moves)?;
    match theorem.quantity() {
        Provable::Losing => script.induce_losses(&moves)?,
        Provable::Grundy => script.induce_values(&moves),
    }
    if !matches!(proved.claim(), Claim::Automaton { .. }) && script.state_formula(proved).is_none() {
        script.note("limit", "These commands prove the automaton. They do not compare it with the claim");
    }
    Some(script.lines.join("\n") + "\n")
}

/// A name for each track that says what it holds, such as `limit_plus_1`. All other names have a `_` of their own.
fn variables(tracks: &[String]) -> Vec<String> {
    let stem = |track: &str| track.split(' ').next().unwrap_or_default().to_string();
    let variable = |(index, track): (usize, &String)| {
        let own = stem(track);
        let is_usable = own.starts_with(|first: char| first.is_ascii_lowercase())
            && own.chars().all(|letter| letter.is_ascii_alphanumeric())
            && tracks.iter().filter(|other| stem(other) == own).count() == 1;
        let offset = track[own.len()..].replace(" + ", "_plus_").replace(" - ", "_minus_");
        if is_usable { own + &offset } else { format!("track_{}{offset}", index + 1) }
    };
    tracks.iter().enumerate().map(variable).collect()
}

struct WalnutScript<'a> {
    theorem: &'a Theorem,
    name: &'a str,
    prefix: String,
    /// The variables of a position, and of the result of a move.
    before: Vec<String>,
    after: Vec<String>,
    phraser: Phraser,
    lines: Vec<String>,
}

/// The rule's moves, as calls of what has been defined.
#[derive(Default)]
struct DefinedMoves {
    plain: Vec<String>,
    /// With the variable of each part, and its number of copies.
    splits: Vec<(String, Vec<(String, i64)>)>,
}

impl WalnutScript<'_> {
    /// Walnut 6 has no comments, but a macro that is never used serves as one.
    fn note(&mut self, label: &str, words: &str) {
        self.lines.push(format!("macro {}_note_{label} \"{words}\";", self.name));
    }

    fn command(&mut self, verb: &str, label: &str, formula: &str) {
        self.lines.append(&mut self.phraser.patterns);
        self.lines.push(format!("{verb} {}_{label} \"?{} {formula}\";", self.name, self.prefix));
    }

    /// Returns a call of it. Walnut takes the arguments in the order of their names.
    fn define(&mut self, label: &str, free: &[&[String]], formula: &str) -> String {
        let mut free = free.concat();
        free.sort();
        self.command("def", label, &phrases::mentioning(&free, formula));
        format!("${}_{label}({})", self.name, free.join(","))
    }

    fn claimed(&self, position: &[String], value: &str) -> String {
        let value = (self.theorem.quantity() == Provable::Grundy).then(|| value.to_string());
        format!("${}({})", self.name, position.iter().cloned().chain(value).collect::<Vec<_>>().join(","))
    }

    fn name_tracks(&mut self) {
        let kind = if self.theorem.quantity() == Provable::Grundy { "Grundy values" } else { "losses" };
        let call = self.claimed(&self.before, VALUE);
        let words = format!("{call} is the automaton of the {kind}, from Automata Library/{}.txt", self.name);
        self.note("claim", &format!("{words}. It is proved if every eval prints TRUE"));
        let model = self.theorem.model();
        for (index, track) in model.track_names().iter().enumerate() {
            let kind = if index < model.heaps() { "heap" } else { "memory" };
            let words = format!("Track {}, {}, is the {kind} {track}", index + 1, self.before[index]);
            self.note(&format!("track_{}", index + 1), &words);
        }
    }

    /// The value of the heap or memory in a slot, from its variable.
    fn slot(&self, slot: usize, variable: &str) -> Option<Phrasings> {
        let model = self.theorem.model();
        let least = slot.checked_sub(model.heaps()).map_or(0, |memory| model.ranges()[memory].least);
        Some(phrases::only(NamedSum::of(variable).plus(least, &NamedSum::constant(1))?))
    }

    /// That the memories are within their ranges.
    fn is_position(&self) -> String {
        let model = self.theorem.model();
        let bounded = self.before[model.heaps()..].iter().zip(model.ranges());
        all_of(bounded.filter_map(|(name, range)| Some(format!("{name}<={}", range.most? - range.least))))
    }

    fn define_moves(&mut self) -> Option<DefinedMoves> {
        let (model, mut moves) = (self.theorem.model(), DefinedMoves::default());
        let slots = (0..).zip(&self.before).map(|(slot, name)| self.slot(slot, name));
        self.phraser.slots = slots.collect::<Option<_>>()?;
        for (number, family) in (1..).zip(plain_families(model.form(), model.heaps(), MOST_SETS).ok()?) {
            let label = format!("move_{number}");
            match &family.split {
                None => moves.plain.push(self.define_plain(&label, &family)?),
                Some(split) => {
                    let part = |(index, (_, copies)): (usize, &(Expr, Expr))| {
                        Some((format!("part_{}", index + 1), copies.constant()?))
                    };
                    let parts: Vec<_> = split.parts.iter().enumerate().map(part).collect::<Option<_>>()?;
                    let names: Vec<String> = parts.iter().map(|(name, _)| name.clone()).collect();
                    let formula =
                        self.for_choices(&family, &|script, family| script.leaves_parts(family, &names))?;
                    moves
                        .splits
                        .push((self.define(&label, &[&self.before.clone(), &names], &formula), parts));
                }
            }
        }
        Some(moves)
    }

    fn define_plain(&mut self, label: &str, family: &MoveFamily) -> Option<String> {
        let (model, before, after) = (self.theorem.model(), self.before.clone(), self.after.clone());
        if family.effects.iter().any(|effect| !effect.is_on_heap()) {
            let escapes = self.for_choices(family, &|script, family| script.leaves_range(family))?;
            let never = for_all(&before, &format!("{} => ~({escapes})", self.is_position()));
            self.command("eval", &format!("{label}_keeps_range"), &never);
        }
        let formula = self.for_choices(family, &|script, family| {
            let mut tests = Vec::new();
            for (slot, variable) in after.iter().enumerate() {
                let (result, left) = (script.result(family, slot)?, script.slot(slot, variable)?);
                tests.push(script.phraser.compare(Binary::Equal, &result, &left)?);
                let most = family.max_take.filter(|_| slot < model.heaps());
                tests.extend(most.map(|most| format!("{}<={variable}+{most}", before[slot])));
            }
            Some(all_of(tests))
        })?;
        Some(self.define(label, &[&before, &after], &all_of([self.is_position(), formula])))
    }

    fn result(&mut self, family: &MoveFamily, slot: usize) -> Option<Phrasings> {
        let place = slot.checked_sub(self.theorem.model().heaps()).map_or(Expr::heap_at(slot), Expr::Memory);
        self.phraser.value(&result_at(&place, &family.effects).ok()?.unwrap_or(place))
    }

    fn leaves_range(&mut self, family: &MoveFamily) -> Option<String> {
        let (model, mut ways) = (self.theorem.model(), Vec::new());
        for (slot, range) in (model.heaps()..).zip(model.ranges()) {
            let (result, bound) = (self.result(family, slot)?, |at| phrases::only(NamedSum::constant(at)));
            ways.push(self.phraser.compare(Binary::Less, &result, &bound(range.least))?);
            if let Some(most) = range.most {
                ways.push(self.phraser.compare(Binary::Less, &bound(most), &result)?);
            }
        }
        Some(any_of(ways))
    }

    fn leaves_parts(&mut self, family: &MoveFamily, names: &[String]) -> Option<String> {
        let (split, mut tests) = (family.split.as_ref()?, Vec::new());
        for ((size, _), name) in split.parts.iter().zip(names) {
            let size = self.phraser.value(size)?;
            tests.push(self.phraser.compare(Binary::Equal, &size, &phrases::only(NamedSum::of(name)))?);
        }
        if let Some(most) = family.max_take {
            tests.push(self.phraser.truth(&Expr::heap_at(0).with(Binary::AtMost, split.left().plus(most)))?);
        }
        Some(all_of(tests))
    }

    /// That some choice of the bindings meets the conditions, and `then`.
    fn for_choices(
        &mut self,
        family: &MoveFamily,
        then: &dyn Fn(&mut Self, &MoveFamily) -> Option<String>,
    ) -> Option<String> {
        let Some(binding) = family.bindings.first() else {
            let conditions = self.phraser.truth(&Expr::all(family.conditions.clone()))?;
            return Some(all_of([conditions, then(self, family)?]));
        };
        let (mut rest, choices) = match as_powers(family, 0, self.theorem.numeration()) {
            Some((rewritten, first, stride)) => (rewritten, self.phraser.powers(first, stride)),
            None => (family.clone(), self.phraser.members(&binding.list)?),
        };
        rest.unbind(0);
        let ways = choices.into_iter().map(|choice| {
            self.phraser.vars.insert(binding.var, phrases::only(choice.value.clone()));
            Some(choice.such_that(self.for_choices(&rest, then)?))
        });
        Some(any_of(ways.collect::<Option<Vec<_>>>()?))
    }

    fn show_that_play_ends(&mut self, moves: &DefinedMoves) -> Option<()> {
        // A measure that can be negative must also stay above minus some number, wherever it falls.
        let (mut falls, depth) = (any_of([]), ["measure_depth".to_string()]);
        let floor = phrases::only(NamedSum::constant(0).plus(-1, &NamedSum::of(&depth[0]))?);
        for measure in self.theorem.measures().iter().rev() {
            let (before, after) = (self.measured(measure, false)?, self.measured(measure, true)?);
            let stays = self.phraser.compare(Binary::Equal, &after, &before)?;
            let mut lowers = vec![self.phraser.compare(Binary::Less, &after, &before)?];
            if before.iter().any(|case| case.value.may_be_negative()) {
                lowers.push(self.phraser.compare(Binary::AtMost, &floor, &before)?);
            }
            falls = any_of([all_of(lowers), all_of([stays, falls])]);
        }
        let both = [&self.before[..], &self.after].concat();
        let plain =
            moves.plain.iter().map(|call| for_some(&depth, &for_all(&both, &format!("{call} => {falls}"))));
        let splits = moves.splits.iter().map(|(call, parts)| {
            let (heap, names) = (&self.before[0], parts.iter().map(|(name, _)| name.clone()));
            let shrink = all_of(names.clone().map(|name| format!("{name}<{heap}")));
            for_all(&names.chain([heap.clone()]).collect::<Vec<_>>(), &format!("{call} => {shrink}"))
        });
        let tests: Vec<String> = plain.chain(splits).collect();
        for (number, test) in (1..).zip(tests) {
            self.command("eval", &format!("play_ends_{number}"), &test);
        }
        Some(())
    }

    fn measured(&mut self, measure: &Measure, is_after: bool) -> Option<Phrasings> {
        let mut names =
            if is_after { &self.after } else { &self.before }.iter().map(|name| NamedSum::of(name));
        match measure {
            Measure::Sum(weights) => {
                let mut terms = names.zip(weights);
                terms
                    .try_fold(NamedSum::constant(0), |sum, (own, &weight)| sum.plus(weight, &own))
                    .map(phrases::only)
            }
            Measure::LargestHeap => {
                let first = phrases::only(names.next()?);
                let mut others = names.take(self.theorem.model().heaps() - 1).map(phrases::only);
                others.try_fold(first, |most, own| self.phraser.operate(Binary::Max, &most, &own))
            }
        }
    }

    /// That some plain move has a result for which `test` holds.
    fn some_move(&self, moves: &DefinedMoves, test: &str) -> String {
        any_of(moves.plain.iter().map(|call| for_some(&self.after, &all_of([call.clone(), test.into()]))))
    }

    fn induce_losses(&mut self, moves: &DefinedMoves) -> Option<()> {
        let (form, is_loss) = (self.theorem.model().form(), self.claimed(&self.after, VALUE));
        let can_move = self.some_move(moves, &all_of([]));
        let wins = match form.veto {
            None => self.some_move(moves, &is_loss),
            Some(veto) if veto.rejections > MOST_REJECTIONS => return None,
            Some(veto) if veto.strict => self.outlasts_veto(moves, veto.rejections),
            Some(veto) => {
                let must_win = all_of([
                    can_move.clone(),
                    format!("~({})", self.some_move(moves, &format!("~{is_loss}"))),
                ]);
                any_of([self.outlasts_veto(moves, veto.rejections), must_win])
            }
        };
        let wins = self.define("wins", &[&self.before.clone()], &wins);
        let loses = all_of(form.misere.then_some(can_move).into_iter().chain([format!("~{wins}")]));
        let agrees = format!("{} => ({} <=> {loses})", self.is_position(), self.claimed(&self.before, VALUE));
        self.command("eval", "induction", &for_all(&self.before, &agrees));
        Some(())
    }

    /// That more moves lead to a loss than can be rejected. Each step asks for one more, earlier in a dictionary.
    fn outlasts_veto(&mut self, moves: &DefinedMoves, rejections: u64) -> String {
        let (before, after) = (self.before.clone(), self.after.clone());
        let others: Vec<String> = after.iter().map(|name| format!("{name}_too")).collect();
        let is_earlier = others.iter().zip(&after).rfold(any_of([]), |later, (other, own)| {
            any_of([format!("{other}<{own}"), all_of([format!("{other}={own}"), later])])
        });
        let winning = all_of([any_of(moves.plain.clone()), self.claimed(&after, VALUE)]);
        let winning = self.define("winning_1", &[&before, &after], &winning);
        let mut latest = winning.clone();
        for count in 2..=rejections + 1 {
            let (callee, arguments) = latest.trim_end_matches(')').split_once('(').unwrap_or_default();
            let other = |name: &str| {
                after.iter().position(|own| own == name).map_or(name.into(), |at| others[at].clone())
            };
            let call = format!("{callee}({})", arguments.split(',').map(other).collect::<Vec<_>>().join(","));
            let has_another = for_some(&others, &all_of([winning.clone(), call, is_earlier.clone()]));
            latest = self.define(&format!("winning_{count}"), &[&before, &after], &has_another);
        }
        for_some(&after, &latest)
    }

    fn induce_values(&mut self, moves: &DefinedMoves) {
        const SMALLER: &str = "grundy_value_below";
        let mut ways = vec![self.some_move(moves, &self.claimed(&self.after, VALUE))];
        for (call, parts) in &moves.splits {
            // The values of the parts so far add up to the variable at this index.
            let total =
                |index: usize| if index == parts.len() { VALUE.into() } else { format!("total_{index}") };
            let mut way = all_of([call.clone(), format!("{}=0", total(0))]);
            for (index, (part, copies)) in parts.iter().enumerate() {
                let own = format!("{part}_value");
                let added =
                    self.phraser.digitwise(Binary::Xor, [false; 2], [&total(index), &own, &total(index + 1)]);
                let adds = match copies % 2 {
                    0 => format!("{}={}", total(index), total(index + 1)),
                    _ => for_some(
                        std::slice::from_ref(&own),
                        &all_of([self.claimed(std::slice::from_ref(part), &own), added]),
                    ),
                };
                way = for_some(&[part.clone(), total(index)], &all_of([way, adds]));
            }
            ways.push(way);
        }
        let free = [&self.before[..], &[VALUE.into()]].concat();
        let reached = self.define("reaches", &[&free], &any_of(ways));
        let below =
            for_all(&[SMALLER.into()], &format!("{SMALLER}<{VALUE} => {}", reached.replace(VALUE, SMALLER)));
        let is_least = all_of([format!("~{reached}"), below]);
        let agrees =
            format!("{} => ({} <=> {is_least})", self.is_position(), self.claimed(&self.before, VALUE));
        self.command("eval", "induction", &for_all(&free, &agrees));
    }

    /// That the claim's formula says of each opening what the automaton does.
    fn state_formula(&mut self, proved: &Proved) -> Option<()> {
        let Claim::Formula { of, formula, heaps } = proved.claim() else { return None };
        let (model, budget) = (self.theorem.model(), Budget::default());
        let definition = proved.document().game.definition().ok()?;
        let form = definition.compile(&budget).ok()?.form;
        let formula = Formula::new(formula, &definition, &form, *heaps, &budget).ok()?.expression;
        let (Question { formula, of, .. }, assumed) = match *heaps == Some(model.heaps()) {
            true => (Question::new(&form, model.heaps(), &formula, *of), &form.assumptions[..]),
            false => (Question::about_each_heap(&form, &formula, *of)?, &[][..]),
        };
        let mut premises = self.is_opening()?;
        for test in assumed {
            premises.push(self.phraser.truth(&test.value)?);
        }
        let conclusion = match of {
            Provable::Losing => {
                format!("{} <=> {}", self.claimed(&self.before, "0"), self.phraser.truth(&formula)?)
            }
            Provable::Grundy => {
                let (value, own) = (self.phraser.value(&formula)?, phrases::only(NamedSum::of(VALUE)));
                let is_value = self.phraser.compare(Binary::Equal, &value, &own)?;
                for_some(&[VALUE.into()], &all_of([self.claimed(&self.before, VALUE), is_value]))
            }
        };
        let holds = for_all(&self.before, &format!("{} => ({conclusion})", all_of(premises)));
        self.command("eval", "formula", &holds);
        Some(())
    }

    /// That each memory has its starting value.
    fn is_opening(&mut self) -> Option<Vec<String>> {
        let starts = self.theorem.model().starts().into_iter().enumerate();
        starts
            .map(|(slot, start)| self.phraser.truth(&Expr::Memory(slot).with(Binary::Equal, start)))
            .collect()
    }
}

/// What the first line of an automaton's file says of one track.
pub fn walnut_track(system: NumberSystem) -> String {
    let digits = || (0..system.radix()).map(|digit| digit.to_string()).collect::<Vec<_>>().join(",");
    walnut_system(system).map_or_else(|| format!("{{{}}}", digits()), |(name, _)| name)
}
