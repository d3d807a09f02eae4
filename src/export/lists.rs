//! Lists, and the generators that run over them, as code.

use super::scribe::Scribe;
use super::terms::{CodeTerm, IntegerType, Looseness, shifted};
use crate::rules::endless::Endless;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::{Binary, Unary};
use crate::rules::{Expr, open};
use crate::structure::interval::Interval;

/// A list that is written where it is used has no more members.
const MOST_IN_PLACE: usize = 6;
/// No list is longer, since a program could not run through it.
const BITS_OF_A_LENGTH: u32 = 34;

pub fn endless_name(list: Endless) -> &'static str {
    Endless::NAMES[list as usize]
}

/// The one variable and list of a generator that has no test.
fn sole_list(fold: &Fold) -> Option<(Expr, &List)> {
    let [Binding { var, list }] = &fold.bindings[..] else { return None };
    (fold.condition == Expr::TRUE && !matches!(list, List::Range(..))).then_some((Expr::Var(*var), list))
}

/// For `member == wanted for member in list`.
fn search_in(fold: &Fold) -> Option<(&List, &Expr)> {
    let ((member, list), Expr::Binary(Binary::Equal, pair)) = (sole_list(fold)?, &fold.body) else {
        return None;
    };
    (pair[0] == member && !pair[1].any(&mut |node| *node == member)).then_some((list, &pair[1]))
}

impl Scribe<'_> {
    /// The range of the term is that of the members. It is no range and has an end.
    pub fn list(&mut self, list: &List) -> CodeTerm {
        if let Some(name) = open::index_of_list(list).and_then(|index| self.draft.globals.get(index)) {
            return CodeTerm::atom(
                name.clone(),
                Interval::new((-open::LARGEST).into(), open::LARGEST.into()),
            );
        }
        let mut call = |function: &str, number: &Expr, least, most: fn(i128) -> i128| {
            let number = self.number(number);
            CodeTerm::atom(
                format!("{function}({})", number.text),
                Interval::new(least, most(number.range.high)),
            )
        };
        match list {
            List::Heaps => CodeTerm::heap("h".into()),
            List::Divisors(number) => call("divisors", number, 1, |most| most.max(1)),
            List::Digits(number) => call("digits", number, 0, |_| 9),
            List::Partitions(number) => call("partitions", number, 0, |_| i64::MAX.into()),
            List::PartsOf(code) => call("parts_of", code, 1, |_| 63),
            List::Generated(generated) => self.generated(List::generator(generated)),
            List::Constants(members) if members.len() > MOST_IN_PLACE => {
                let range = members.iter().copied().map(Interval::exactly).reduce(Interval::hull);
                CodeTerm::atom(self.draft.list_named(members), range.unwrap_or(Interval::exactly(0)))
            }
            _ => {
                let members =
                    list.members(usize::MAX >> 1).expect("only a binding has a list with no members at hand");
                let (mut texts, mut range) = (Vec::new(), None::<Interval>);
                for member in &members {
                    let term = self.number(member);
                    range = Some(range.map_or(term.range, |range| range.hull(term.range)));
                    texts.push(self.narrowed(term).text);
                }
                CodeTerm::atom(
                    self.phrase("list", &[&texts.join(", ")]),
                    range.unwrap_or(Interval::exactly(0)),
                )
            }
        }
    }

    pub(super) fn membership(&mut self, list: &List, member: &Expr) -> CodeTerm {
        let member = self.number(member);
        let member = self.narrowed(member);
        if let List::Endless(list) = list {
            return CodeTerm::test(format!("in_{}({})", endless_name(*list), member.text), Looseness::Atom);
        }
        let (list, is_call) = (self.list(list), self.draft.is_cpp());
        let member = member.within(if is_call { Looseness::Choice } else { Looseness::Sum });
        let looseness = if is_call { Looseness::Atom } else { Looseness::Comparison };
        CodeTerm::test(self.phrase("contains", &[&list.text, &member]), looseness)
    }

    /// Names a variable, and returns the phrase and the arguments of a loop over its list, which has an end.
    fn loop_head(
        &mut self,
        Binding { var, list }: &Binding,
        is_index: bool,
    ) -> ([&'static str; 2], Vec<String>) {
        let (phrases, mut arguments, range) = match list {
            List::Range(low, high) => {
                let (first, last) = (self.number(low), self.number(high));
                let range = Interval::new(first.range.low, last.range.high.max(first.range.low));
                let past = if self.draft.is_cpp() { String::new() } else { self.int(&shifted(high, 1)) };
                (["range"; 2], vec![self.narrowed(first).text, last.within(Looseness::Sum), past], range)
            }
            _ => {
                let list = self.list(list);
                (["each", "each_unused"], vec![list.text], list.range)
            }
        };
        arguments.insert(0, self.bind(*var, range, is_index, *list == List::Heaps));
        (phrases, arguments)
    }

    pub fn bind(&mut self, var: usize, range: Interval, is_index: bool, is_heap: bool) -> String {
        let name = match (is_index, is_heap) {
            (true, _) => self.name(&["i", "j", "p", "q"]),
            (_, true) => self.name(&["n", "m", "v"]),
            _ => self.name(&["k", "a", "b", "c", "d", "e", "t"]),
        };
        self.named.push((Expr::Var(var), CodeTerm::atom(name.clone(), range)));
        name
    }

    /// The list has an end.
    pub fn open_loop(&mut self, binding: &Binding, is_index: bool) {
        let (phrases, arguments) = self.loop_head(binding, is_index);
        self.open_declaring(&arguments[0], phrases, &Vec::from_iter(arguments.iter().map(String::as_str)));
    }

    pub fn open_if(&mut self, test: &Expr) {
        if *test != Expr::TRUE {
            let test = self.test(test).text;
            self.open("if", &[&test]);
        }
    }

    /// Python's generator, whose item `item` writes.
    fn comprehension(&mut self, fold: &Fold, item: impl FnOnce(&mut Self) -> CodeTerm) -> CodeTerm {
        let known = self.named.len();
        let term = self.in_scope(|scribe| {
            let mut clauses = String::new();
            for binding in &fold.bindings {
                let ([phrase, _], arguments) = scribe.loop_head(binding, is_index_in(fold, binding.var));
                clauses += &format!(
                    " {}",
                    scribe.phrase(phrase, &Vec::from_iter(arguments.iter().map(String::as_str)))
                );
            }
            if fold.condition != Expr::TRUE {
                clauses += &format!(" if {}", scribe.test(&fold.condition).text);
            }
            let item = item(scribe);
            CodeTerm::atom(item.text + &clauses, item.range)
        });
        self.named.truncate(known);
        term
    }

    /// Defines a local function of C++ that runs `each` for each choice of the bindings, and returns its call.
    fn local_function(
        &mut self,
        (wish, kind): (&str, &str),
        fold: &Fold,
        each: impl FnOnce(&mut Self, &str) -> Interval,
    ) -> CodeTerm {
        let (name, depth, known) = (self.name(&[wish]), self.depth(), self.named.len());
        self.open("function", &[&name, kind]);
        let result = match fold.operator {
            Binary::And if kind == "bool" => "true".into(),
            _ if kind == "bool" => "false".into(),
            _ => self.name(&["items"]),
        };
        if kind != "bool" {
            self.say("global", &[kind, &result]);
        }
        fold.bindings.iter().for_each(|binding| self.open_loop(binding, is_index_in(fold, binding.var)));
        self.open_if(&fold.condition);
        let range = each(self, &result);
        self.close_to(depth + 1);
        self.line(&format!("return {result}"));
        self.close_to(depth);
        self.named.truncate(known);
        CodeTerm::atom(format!("{name}()"), range)
    }

    fn generated(&mut self, fold: &Fold) -> CodeTerm {
        if let Some((_, list)) = sole_list(fold).filter(|(member, _)| *member == fold.body) {
            return self.list(list);
        }
        if !self.draft.is_cpp() {
            let items = self.comprehension(fold, |scribe| scribe.number(&fold.body));
            return CodeTerm { text: format!("[{}]", items.text), ..items };
        }
        self.local_function(("listed", "Heaps"), fold, |scribe, items| {
            let item = scribe.number(&fold.body);
            let item = scribe.narrowed(item);
            scribe.say("push", &[items, &item.text]);
            item.range
        })
    }

    /// `all` or `any`.
    pub(super) fn quantified(&mut self, fold: &Fold) -> CodeTerm {
        let is_all = fold.operator == Binary::And;
        if let Some((list, wanted)) = search_in(fold).filter(|_| !is_all) {
            return self.membership(list, wanted);
        }
        if !self.draft.is_cpp() {
            let tests = self.comprehension(fold, |scribe| scribe.test(&fold.body));
            return CodeTerm::test(
                format!("{}({})", if is_all { "all" } else { "any" }, tests.text),
                Looseness::Atom,
            );
        }
        self.local_function(
            (if is_all { "holds_for_all" } else { "holds_for_some" }, "bool"),
            fold,
            |scribe, _| {
                let settles =
                    if is_all { Expr::unary(Unary::Not, fold.body.clone()) } else { fold.body.clone() };
                let settles = scribe.test(&settles).text;
                scribe.line(&format!("if ({settles}) return {}", !is_all));
                Interval::new(0, 1)
            },
        )
    }

    /// A generator whose value is a number.
    pub(super) fn folded(&mut self, fold: &Fold) -> CodeTerm {
        let count = |text| CodeTerm::atom(text, Interval::new(0, 1 << BITS_OF_A_LENGTH));
        match (fold.operator, sole_list(fold), search_in(fold)) {
            (Binary::Add, Some((_, list)), _) if fold.body == Expr::Const(1) => {
                return count(format!("len({})", self.list(list).text));
            }
            (Binary::Add, _, Some((list, wanted))) => {
                let (list, wanted) = (self.list(list).text, self.int(wanted));
                return count(self.phrase("count", &[&list, &wanted]));
            }
            _ => {}
        }
        let CodeTerm { text: items, range, bits, .. } = self.generated(fold);
        match fold.operator {
            Binary::Min => CodeTerm::atom(self.phrase("smallest", &[&items]), range),
            Binary::Max => CodeTerm::atom(self.phrase("largest", &[&items]), range),
            Binary::Gcd => CodeTerm::atom(format!("gcd_of_all({items})"), Interval::new(0, range.size())),
            Binary::Xor => {
                let least = if range.low >= 0 { 0 } else { -(1 << bits) };
                CodeTerm::atom(format!("xor_of({items})"), Interval::new(least, (1 << bits) - 1))
            }
            _ => CodeTerm {
                text: format!("sum({items})"),
                looseness: Looseness::Atom,
                range: range.binary(Binary::Multiply, count(String::new()).range),
                bits: bits + BITS_OF_A_LENGTH,
                kind: IntegerType::Wide,
            },
        }
    }
}

/// True where the node is a heap whose number depends on the variable.
pub fn is_indexed_by(node: &Expr, var: usize) -> bool {
    matches!(node, Expr::Heap(number) if number.uses(var))
}

fn is_index_in(fold: &Fold, var: usize) -> bool {
    [&fold.condition, &fold.body].into_iter().any(|part| part.any(&mut |node| is_indexed_by(node, var)))
}
