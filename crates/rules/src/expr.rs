//! Checked expressions. Names are resolved, parameters are constants, and constants are folded.
//!
//! Each simplification keeps the exact value, and every failure that evaluating would meet. A constant past 64 bits,
//! such as `10 ** 30`, is not folded: it stays an operation on constants.

use std::cmp::Ordering;
use std::sync::Arc;

use super::endless::Endless;
use super::operator::{Binary, Unary};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expr {
    Const(i64),
    /// A name bound by a `for`.
    Var(usize),
    HeapCount,
    /// The heap with this number, from 1.
    Heap(Box<Expr>),
    Memory(usize),
    /// One memory of the part with this number, from 1.
    PartMemory(usize, Box<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    Choice(Box<[Expr; 3]>),
    Fold(Box<Fold>),
    /// Membership of a constant or an endless list.
    Contains(Box<(List, Expr)>),
    Element(Box<(List, Expr)>),
}

/// `operator(body for bindings if condition)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fold {
    pub operator: Binary,
    pub bindings: Vec<Binding>,
    pub condition: Expr,
    pub body: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Binding {
    pub var: usize,
    pub list: List,
}

#[derive(Clone, Debug)]
pub enum List {
    /// Inclusive at both ends.
    Range(Expr, Expr),
    From(Expr),
    Constants(Arc<[i64]>),
    Items(Vec<Expr>),
    Heaps,
    Divisors(Expr),
    Digits(Expr),
    Endless(Endless),
    /// The items of a generator, all worked out before any is used. This is an `Expr::Fold`, so that whatever looks
    /// for variables and heaps finds its own. Its operator means nothing.
    Generated(Expr),
    /// The [codes](crate::partition) of a number's partitions.
    Partitions(Expr),
    /// The parts of the partition with this code.
    PartsOf(Expr),
}

/// Replaces a node, or returns `None` to look inside it.
pub type Rewrite<'a> = dyn FnMut(&Expr) -> Option<Expr> + 'a;

impl Expr {
    pub const TRUE: Expr = Expr::Const(1);

    pub fn heap(number: Expr) -> Expr {
        Expr::Heap(Box::new(number))
    }

    /// The heap at this index, from 0.
    pub fn heap_at(index: usize) -> Expr {
        Expr::heap(Expr::Const(index as i64 + 1))
    }

    pub fn constant(&self) -> Option<i64> {
        if let Expr::Const(value) = self { Some(*value) } else { None }
    }

    /// The index from 0, if this is a heap with a constant number.
    pub fn heap_index(&self) -> Option<usize> {
        let Expr::Heap(number) = self else { return None };
        usize::try_from(number.constant()?.checked_sub(1)?).ok()
    }

    pub fn unary(operator: Unary, operand: Expr) -> Expr {
        use Binary::*;
        if let Some(Ok(value)) = operand.constant().map(|value| operator.apply(value)) {
            return Expr::Const(value);
        }
        match (operator, operand) {
            (Unary::Not, Expr::Binary(test @ (Less | AtMost | Equal | NotEqual), pair)) => {
                let [left, right] = *pair;
                match test {
                    Less => right.with(AtMost, left),
                    AtMost => right.with(Less, left),
                    Equal => left.with(NotEqual, right),
                    _ => left.with(Equal, right),
                }
            }
            (_, operand) => Expr::Unary(operator, Box::new(operand)),
        }
    }

    /// `self operator right`, simplified. `>` and `>=` are turned round, so no later stage meets them.
    pub fn with(self, operator: Binary, right: Expr) -> Expr {
        use Binary::*;
        let constants = (self.constant(), right.constant());
        if let (Some(left), Some(right)) = constants
            && let Ok(value) = operator.apply(left, right)
        {
            return Expr::Const(value);
        }
        match (operator, constants) {
            (Greater, _) => right.with(Less, self),
            (AtLeast, _) => right.with(AtMost, self),
            (Add, (Some(0), _)) | (Multiply, (Some(1), _)) => right,
            (Add | Subtract, (_, Some(0))) | (Multiply | Divide | Power, (_, Some(1))) => self,
            (Multiply, (None, Some(_))) => right.with(Multiply, self),
            (And | Or, (Some(left), _)) if (left != 0) == (operator == Or) => Expr::Const((left != 0).into()),
            (And | Or, (Some(_), _)) => right.truth(),
            (And | Or, (_, Some(right))) if (right != 0) == (operator == And) => self.truth(),
            _ => Expr::Binary(operator, Box::new([self, right])),
        }
    }

    pub fn plus(self, amount: i64) -> Expr {
        self.with(Binary::Add, Expr::Const(amount))
    }

    pub fn minus(self, right: Expr) -> Expr {
        self.with(Binary::Subtract, right)
    }

    pub fn is_test(&self) -> bool {
        match self {
            Expr::Binary(operator, _) => operator.is_test(),
            Expr::Fold(fold) => fold.operator.is_test(),
            other => matches!(other, Expr::Unary(Unary::Not, _) | Expr::Contains(_)),
        }
    }

    fn truth(self) -> Expr {
        if self.is_test() { self } else { self.with(Binary::NotEqual, Expr::Const(0)) }
    }

    pub fn choice(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        match condition.constant() {
            Some(0) => otherwise,
            Some(_) => then,
            None => Expr::Choice(Box::new([condition, then, otherwise])),
        }
    }

    /// Joins `items` in a balanced tree, so that a long list adds little height. `None` for min or max of nothing.
    pub fn join(operator: Binary, mut items: Vec<Expr>) -> Option<Expr> {
        if items.len() > 1 {
            let later = Expr::join(operator, items.split_off(items.len() / 2))?;
            return Some(Expr::join(operator, items)?.with(operator, later));
        }
        let identity = operator.identity().map(Expr::Const);
        match items.pop() {
            Some(item) if operator.is_test() || operator == Binary::Gcd => {
                Some(identity?.with(operator, item))
            }
            item => item.or(identity),
        }
    }

    pub fn all(tests: Vec<Expr>) -> Expr {
        Expr::join(Binary::And, tests).unwrap_or(Expr::TRUE)
    }

    pub fn total(terms: Vec<Expr>) -> Expr {
        Expr::join(Binary::Add, terms).unwrap_or(Expr::Const(0))
    }

    /// `operator(body for var in list)`.
    pub fn fold(operator: Binary, var: usize, list: List, body: Expr) -> Expr {
        Expr::Fold(Box::new(Fold {
            operator,
            bindings: vec![Binding { var, list }],
            condition: Expr::TRUE,
            body,
        }))
    }

    /// The tests that `and` joins here, in order, without those that always hold.
    pub fn conjuncts(self) -> Vec<Expr> {
        match self {
            Expr::Binary(Binary::And, pair) => (*pair).into_iter().flat_map(Expr::conjuncts).collect(),
            Expr::Const(value) if value != 0 => Vec::new(),
            other => vec![other.truth()],
        }
    }

    /// What a run of one operator joins here, in order.
    pub fn operands_of(&self, operator: Binary) -> Vec<&Expr> {
        match self {
            Expr::Binary(own, pair) if *own == operator => {
                pair.iter().flat_map(|side| side.operands_of(operator)).collect()
            }
            other => vec![other],
        }
    }

    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Expr::Const(_) | Expr::Var(_) | Expr::HeapCount | Expr::Memory(_) => Vec::new(),
            Expr::Heap(inner) | Expr::PartMemory(_, inner) | Expr::Unary(_, inner) => vec![inner],
            Expr::Binary(_, pair) => pair.iter().collect(),
            Expr::Choice(three) => three.iter().collect(),
            Expr::Fold(fold) => {
                let lists = fold.bindings.iter().flat_map(|binding| binding.list.children());
                lists.chain([&fold.condition, &fold.body]).collect()
            }
            Expr::Contains(pair) | Expr::Element(pair) => {
                pair.0.children().into_iter().chain([&pair.1]).collect()
            }
        }
    }

    /// True if `test` holds for this node or one inside it.
    pub fn any(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    pub fn uses(&self, var: usize) -> bool {
        self.any(&mut |node| *node == Expr::Var(var))
    }

    /// True for a generator that runs over the list of all heaps.
    pub fn folds_heaps(&self) -> bool {
        matches!(self, Expr::Fold(fold) if fold.bindings.iter().any(|binding| binding.list == List::Heaps))
    }

    pub fn reads_heaps(&self) -> bool {
        self.any(&mut |node| matches!(node, Expr::Heap(_)) || node.folds_heaps())
    }

    /// One more than the largest variable that is used or bound here.
    pub fn var_count(&self) -> usize {
        let own = match self {
            Expr::Var(var) => var + 1,
            Expr::Fold(fold) => fold.bindings.iter().map(|binding| binding.var + 1).max().unwrap_or(0),
            _ => 0,
        };
        self.children().into_iter().map(Expr::var_count).fold(own, usize::max)
    }

    /// A copy with nodes replaced from the top down, simplified again.
    pub fn rewrite(&self, rule: &mut Rewrite) -> Expr {
        if let Some(replacement) = rule(self) {
            return replacement;
        }
        match self {
            Expr::Const(_) | Expr::Var(_) | Expr::HeapCount | Expr::Memory(_) => self.clone(),
            Expr::Heap(number) => Expr::heap(number.rewrite(rule)),
            Expr::PartMemory(slot, part) => Expr::PartMemory(*slot, Box::new(part.rewrite(rule))),
            Expr::Unary(operator, inner) => Expr::unary(*operator, inner.rewrite(rule)),
            Expr::Binary(operator, pair) => pair[0].rewrite(rule).with(*operator, pair[1].rewrite(rule)),
            Expr::Choice(three) => {
                Expr::choice(three[0].rewrite(rule), three[1].rewrite(rule), three[2].rewrite(rule))
            }
            Expr::Fold(fold) => Expr::Fold(Box::new(fold.rewrite(rule))),
            Expr::Contains(pair) => pair.0.clone().contains(pair.1.rewrite(rule)),
            Expr::Element(pair) => pair.0.rewrite(rule).element(pair.1.rewrite(rule)),
        }
    }

    pub fn substitute(&self, var: usize, value: &Expr) -> Expr {
        self.rewrite(&mut |node| (*node == Expr::Var(var)).then(|| value.clone()))
    }

    /// The same, with each variable numbered `offset` higher. None may be free.
    pub fn with_vars_from(&self, offset: usize) -> Expr {
        let renumbered = |mut node: Expr| {
            node.each_binding(&mut |binding| binding.var += offset);
            node
        };
        renumbered(self.rewrite(&mut |node| {
            if let Expr::Var(var) = node { Some(Expr::Var(var + offset)) } else { None }
        }))
    }

    fn each_binding(&mut self, visit: &mut dyn FnMut(&mut Binding)) {
        match self {
            Expr::Const(_) | Expr::Var(_) | Expr::HeapCount | Expr::Memory(_) => {}
            Expr::Heap(inner) | Expr::PartMemory(_, inner) | Expr::Unary(_, inner) => {
                inner.each_binding(visit)
            }
            Expr::Binary(_, pair) => pair.iter_mut().for_each(|side| side.each_binding(visit)),
            Expr::Choice(three) => three.iter_mut().for_each(|part| part.each_binding(visit)),
            Expr::Fold(fold) => {
                for binding in &mut fold.bindings {
                    visit(binding);
                    binding.list.each_binding(visit);
                }
                fold.condition.each_binding(visit);
                fold.body.each_binding(visit);
            }
            Expr::Contains(pair) | Expr::Element(pair) => {
                pair.0.each_binding(visit);
                pair.1.each_binding(visit);
            }
        }
    }

    /// True if a list that this node itself runs over or looks into passes `test`.
    pub fn has_list(&self, test: impl Fn(&List) -> bool) -> bool {
        match self {
            Expr::Fold(fold) => fold.bindings.iter().any(|binding| test(&binding.list)),
            Expr::Contains(pair) | Expr::Element(pair) => test(&pair.0),
            _ => false,
        }
    }

    /// True if the value depends on no position, and on no variable from outside.
    pub fn is_closed(&self) -> bool {
        !self.reads_heaps()
            && !self.any(&mut |node| matches!(node, Expr::HeapCount | Expr::Memory(_) | Expr::PartMemory(..)))
            && !self.has_free_variable()
    }

    pub fn has_free_variable(&self) -> bool {
        let binds = |var: usize| {
            self.any(&mut |node| matches!(node, Expr::Fold(fold) if fold.bindings.iter().any(|own| own.var == var)))
        };
        self.any(&mut |node| matches!(node, Expr::Var(var) if !binds(*var)))
    }
}

impl Fold {
    fn rewrite(&self, rule: &mut Rewrite) -> Fold {
        Fold {
            operator: self.operator,
            bindings: self.bindings.iter().map(|binding| binding.rewrite(rule)).collect(),
            condition: self.condition.rewrite(rule),
            body: self.body.rewrite(rule),
        }
    }
}

impl Binding {
    pub fn rewrite(&self, rule: &mut Rewrite) -> Binding {
        Binding { var: self.var, list: self.list.rewrite(rule) }
    }
}

/// As a derived order, but copies of one list are equal at a glance, since it may have millions of members.
impl Ord for List {
    fn cmp(&self, other: &Self) -> Ordering {
        let kind = |list: &List| match list {
            List::Range(..) => 0,
            List::From(_) => 1,
            List::Constants(_) => 2,
            List::Items(_) => 3,
            List::Heaps => 4,
            List::Divisors(_) => 5,
            List::Digits(_) => 6,
            List::Endless(_) => 7,
            List::Generated(_) => 8,
            List::Partitions(_) => 9,
            List::PartsOf(_) => 10,
        };
        match (self, other) {
            (List::Constants(own), List::Constants(others)) if Arc::ptr_eq(own, others) => Ordering::Equal,
            (List::Constants(own), List::Constants(others)) => own.cmp(others),
            (List::Endless(own), List::Endless(other)) => own.cmp(other),
            _ => kind(self).cmp(&kind(other)).then_with(|| self.children().cmp(&other.children())),
        }
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for List {}

impl List {
    /// The numbers of all heaps.
    pub fn heap_numbers() -> List {
        List::Range(Expr::Const(1), Expr::HeapCount)
    }

    pub fn items(items: Vec<Expr>) -> List {
        match items.iter().map(Expr::constant).collect::<Option<Vec<_>>>() {
            Some(values) => List::Constants(values.into()),
            None => List::Items(items),
        }
    }

    pub fn generated(generator: Fold) -> List {
        List::Generated(Expr::Fold(Box::new(generator)))
    }

    /// The generator of a [`List::Generated`].
    pub fn generator(generated: &Expr) -> &Fold {
        let Expr::Fold(generator) = generated else { unreachable!("a generated list holds a generator") };
        generator
    }

    /// True for a list that only an evaluator reads, and no analysis.
    pub fn is_opaque(&self) -> bool {
        matches!(self, List::Generated(_) | List::Partitions(_) | List::PartsOf(_))
    }

    pub fn is_endless(&self) -> bool {
        matches!(self, List::From(_) | List::Endless(_))
    }

    /// The members, if they are known without a position and there are at most `most`.
    pub fn members(&self, most: usize) -> Option<Vec<Expr>> {
        match self {
            List::Range(Expr::Const(low), Expr::Const(high)) if high.saturating_sub(*low) < most as i64 => {
                Some((*low..=*high).map(Expr::Const).collect())
            }
            List::Constants(values) if values.len() <= most => {
                Some(values.iter().copied().map(Expr::Const).collect())
            }
            List::Items(items) if items.len() <= most => Some(items.clone()),
            _ => None,
        }
    }

    /// The test `member in self`, for a constant or an endless list.
    pub fn contains(self, member: Expr) -> Expr {
        match (&self, member.constant()) {
            (List::Constants(values), Some(value)) => Expr::Const(values.contains(&value).into()),
            (List::Endless(list), Some(value)) => Expr::Const(list.contains(value).into()),
            _ => Expr::Contains(Box::new((self, member))),
        }
    }

    pub fn element(self, number: Expr) -> Expr {
        let index = number.constant().and_then(|number| usize::try_from(number.checked_sub(1)?).ok());
        match (&self, index) {
            (List::Heaps, _) => Expr::heap(number),
            (List::Constants(values), Some(index)) if index < values.len() => Expr::Const(values[index]),
            _ => Expr::Element(Box::new((self, number))),
        }
    }

    pub fn children(&self) -> Vec<&Expr> {
        match self {
            List::Range(low, high) => vec![low, high],
            List::From(inner) | List::Divisors(inner) | List::Digits(inner) => vec![inner],
            List::Generated(inner) | List::Partitions(inner) | List::PartsOf(inner) => vec![inner],
            List::Items(items) => items.iter().collect(),
            List::Constants(_) | List::Heaps | List::Endless(_) => Vec::new(),
        }
    }

    fn each_binding(&mut self, visit: &mut dyn FnMut(&mut Binding)) {
        match self {
            List::Range(low, high) => [low, high].into_iter().for_each(|end| end.each_binding(visit)),
            List::From(inner) | List::Divisors(inner) | List::Digits(inner) => inner.each_binding(visit),
            List::Generated(inner) | List::Partitions(inner) | List::PartsOf(inner) => {
                inner.each_binding(visit)
            }
            List::Items(items) => items.iter_mut().for_each(|item| item.each_binding(visit)),
            List::Constants(_) | List::Heaps | List::Endless(_) => {}
        }
    }

    pub fn rewrite(&self, rule: &mut Rewrite) -> List {
        match self {
            List::Range(low, high) => List::Range(low.rewrite(rule), high.rewrite(rule)),
            List::From(low) => List::From(low.rewrite(rule)),
            List::Divisors(number) => List::Divisors(number.rewrite(rule)),
            List::Digits(number) => List::Digits(number.rewrite(rule)),
            List::Items(items) => List::items(items.iter().map(|item| item.rewrite(rule)).collect()),
            // The rule is not shown the generator itself, which it would take for a number.
            List::Generated(generated) => List::generated(List::generator(generated).rewrite(rule)),
            List::Partitions(number) => List::Partitions(number.rewrite(rule)),
            List::PartsOf(code) => List::PartsOf(code.rewrite(rule)),
            List::Constants(_) | List::Heaps | List::Endless(_) => self.clone(),
        }
    }
}
