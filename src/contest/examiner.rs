//! Solves the cases of one problem, and words their answers.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use hashbrown::HashMap;

use super::ProblemStatement;
use super::case::{FieldItems, ProblemCase};
use super::layout::{FieldRole, InputField};
use super::say::{SayDetail, SayPiece};
use crate::budget::Budget;
use crate::convention::Fate;
use crate::error::{Error, Result};
use crate::methods::answer::{Answer, Wanted};
use crate::number::Int;
use crate::plan::Planner;
use crate::rules::setting::Setting;
use crate::rules::{Opening, Play, Position, Rule};
use crate::text;

/// An input may give each case its own parameters, and each planner holds tables.
const MOST_RULES_KEPT: usize = 1024;

pub struct Examiner<'a> {
    pub statement: ProblemStatement<'a>,
    pub budget: Budget,
    details: Vec<SayDetail>,
    /// By the parameters and memories that a case gives. Most cases give what the last one gave.
    rules: HashMap<Vec<FieldItems>, Rc<CaseRule>>,
    last: Option<(Vec<FieldItems>, Rc<CaseRule>)>,
    /// By the parameters alone, since a memory is only a part of the position.
    planners: HashMap<Vec<FieldItems>, Rc<SharedPlanner>>,
}

/// The rule, with the values that a case gives.
pub struct CaseRule {
    pub rule: Rule,
    pub opening: Opening,
    shared: Rc<SharedPlanner>,
}

struct SharedPlanner {
    rule: Rule,
    /// Many rules are only tried for whether a case fits them, so it is made when first needed.
    planner: RefCell<Option<Planner>>,
}

pub struct OpenedCase {
    pub rule: Rc<CaseRule>,
    pub position: Position,
}

impl<'a> Examiner<'a> {
    /// An error in the game is told at once, unless the input has yet to give it a value.
    pub fn new(statement: ProblemStatement<'a>, budget: &Budget) -> Result<Self> {
        let (rules, planners) = Default::default();
        let details = statement.say.details().collect();
        let mut examiner = Self { statement, budget: budget.clone(), details, rules, last: None, planners };
        let is_read =
            |name: &&str| statement.layout.with_role(FieldRole::Parameter).any(|field| field.name == **name);
        if let Some(name) = statement.definition.missing_params().iter().find(|name| !is_read(name)) {
            return Err(Error::bad_input(text!("contest-unread-parameter", name = *name)));
        }
        if statement.layout.with_role(FieldRole::Parameter).next().is_none() {
            examiner.planner_for(&ProblemCase::default())?;
        }
        Ok(examiner)
    }

    fn fields_of<'b>(
        &self,
        case: &'b ProblemCase,
        roles: &'static [FieldRole],
    ) -> impl Iterator<Item = (&'a InputField, &'b FieldItems)> + use<'a, 'b> {
        self.statement.layout.fields.iter().zip(&case.0).filter(|(field, _)| roles.contains(&field.role))
    }

    fn key_of(&self, case: &ProblemCase, roles: &'static [FieldRole]) -> Vec<FieldItems> {
        self.fields_of(case, roles).map(|(_, items)| items.clone()).collect()
    }

    fn compiled(&self, case: &ProblemCase, roles: &'static [FieldRole]) -> Result<Rule> {
        let mut definition = self.statement.definition.clone();
        for (field, items) in self.fields_of(case, roles) {
            let mut numbers: Vec<Int> = items.iter().cloned().map(Int).collect();
            let setting =
                if field.is_list() { Setting::list(numbers) } else { Setting::Number(numbers.remove(0)) };
            definition.set(&field.name, setting)?;
        }
        definition.compile(&self.budget)
    }

    fn planner_for(&mut self, case: &ProblemCase) -> Result<Rc<SharedPlanner>> {
        const ROLES: &[FieldRole] = &[FieldRole::Parameter];
        let key = self.key_of(case, ROLES);
        if let Some(known) = self.planners.get(&key) {
            return Ok(known.clone());
        }
        let rule = self.compiled(case, ROLES)?;
        self.statement.say.check_against(&rule.form)?;
        let is_crowded = !self.planners.is_empty() && self.budget.share_of_memory_used() > 0.05;
        if is_crowded || self.planners.len() >= MOST_RULES_KEPT {
            (self.planners, self.rules, self.last) = Default::default();
        }
        let shared = Rc::new(SharedPlanner { rule, planner: RefCell::default() });
        self.planners.insert(key, shared.clone());
        Ok(shared)
    }

    /// Fails if the rule refuses the parameters or memories of this case.
    pub fn rule_for(&mut self, case: &ProblemCase) -> Result<Rc<CaseRule>> {
        const ROLES: &[FieldRole] = &[FieldRole::Parameter, FieldRole::Memory];
        let key = self.key_of(case, ROLES);
        if let Some((_, rule)) = self.last.as_ref().filter(|(last, _)| *last == key) {
            return Ok(rule.clone());
        }
        if !self.rules.contains_key(&key) {
            let shared = self.planner_for(case)?;
            let has_memory = self.fields_of(case, &[FieldRole::Memory]).next().is_some();
            let rule = if has_memory { self.compiled(case, ROLES)? } else { shared.rule.clone() };
            if self.rules.len() >= MOST_RULES_KEPT {
                self.rules.clear();
            }
            let opening = Opening::new(&rule, &self.budget);
            self.rules.insert(key.clone(), Rc::new(CaseRule { rule, opening, shared }));
        }
        let rule = self.rules[&key].clone();
        self.last = Some((key, rule.clone()));
        Ok(rule)
    }

    pub fn open(&mut self, case: ProblemCase) -> Result<OpenedCase> {
        let rule = self.rule_for(&case)?;
        let heaps = case.into_heaps(self.statement.layout);
        if self.statement.is_increasing && !heaps.is_sorted_by(|earlier, later| earlier < later) {
            return Err(Error::bad_input(text!("contest-not-increasing")));
        }
        let position = rule.opening.position(heaps.into_iter().map(UnsignedAbs::unsigned_abs).collect())?;
        Ok(OpenedCase { rule, position })
    }

    fn says(&self, wanted: SayDetail) -> bool {
        self.details.contains(&wanted)
    }

    fn says_move(&self) -> bool {
        self.details.iter().any(|detail| detail.is_of_move())
    }

    /// Solves a position of the rule, with all that the problem prints, and up to so many moves.
    pub fn solve(&self, rule: &CaseRule, position: &Position, moves: usize) -> Result<Answer> {
        let mut kept = rule.shared.planner.borrow_mut();
        let planner = match &mut *kept {
            Some(planner) => planner,
            empty => {
                let planner =
                    Planner::new(&rule.shared.rule, None, self.says(SayDetail::Grundy), &self.budget);
                // One that was stopped may have missed its closed form.
                self.budget.check()?;
                empty.insert(planner)
            }
        };
        Ok(planner
            .solve(position, Wanted { moves, explanation: false, length: self.says(SayDetail::Length) })?
            .0)
    }

    /// The outcome, and what the problem prints for it. That is `None` for a draw which was given no words.
    pub fn verdict(&self, opened: &OpenedCase) -> Result<(Fate, Option<String>)> {
        let answer = self.solve(&opened.rule, &opened.position, usize::from(self.says_move()))?;
        Ok((answer.outcome, self.words(opened, &answer, answer.moves.first())?))
    }

    pub fn words(&self, opened: &OpenedCase, answer: &Answer, play: Option<&Play>) -> Result<Option<String>> {
        let Some(pieces) = self.statement.say.of(answer.outcome) else { return Ok(None) };
        let has_move =
            pieces.iter().any(|piece| matches!(piece, SayPiece::Detail(detail) if detail.is_of_move()));
        if has_move && play.is_none() && answer.truncated {
            return Err(Error::out_of_reach(text!("contest-no-move")));
        }
        let after = play.filter(|_| has_move).map(|play| opened.position.after(&opened.rule.rule.form, play));
        let after = &after.as_ref().unwrap_or(&opened.position).heaps;
        let mut words = String::new();
        for piece in pieces {
            match piece {
                SayPiece::Words(own) => words += own,
                SayPiece::Detail(detail) => {
                    let missing =
                        || Error::out_of_reach(text!("contest-no-detail", detail = detail.placeholder()));
                    words += &opened.detail(*detail, answer, after).ok_or_else(missing)?;
                }
            }
        }
        Ok(Some(words))
    }
}

impl OpenedCase {
    fn detail(&self, detail: SayDetail, answer: &Answer, after: &[UBig]) -> Option<String> {
        let before = &self.position.heaps;
        let total = |heaps: &[UBig]| IBig::from(heaps.iter().sum::<UBig>());
        Some(match detail {
            SayDetail::Length => match answer.value().length() {
                None if answer.outcome == Fate::Draw => "-1".into(),
                length => length?.to_string(),
            },
            SayDetail::Score => answer.value().score()?.to_string(),
            SayDetail::Grundy => answer.grundy.as_ref()?.0.to_string(),
            SayDetail::Winner => {
                let [mover, other] = self.position.players(&self.rule.rule.form)?;
                [other, "", mover][answer.outcome as usize].into()
            }
            SayDetail::Heap => {
                let differs = |&index: &usize| before.get(index) != after.get(index);
                (0..before.len().max(after.len())).find(differs).map_or(0, |index| index + 1).to_string()
            }
            SayDetail::Take => (total(before) - total(after)).to_string(),
            SayDetail::Position => after.iter().fold(String::new(), |mut words, heap| {
                let _ = write!(words, "{}{heap}", if words.is_empty() { "" } else { " " });
                words
            }),
        })
    }
}
