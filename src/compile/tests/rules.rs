//! Random rules that use every operator, list and kind of move. Many fail somewhere, and some never end.

use std::sync::Arc;

use fastrand::Rng;

use crate::budget::Budget;
use crate::rules::{Definition, Form};

pub struct RandomRule {
    pub text: String,
    pub form: Arc<Form>,
    pub heaps: usize,
}

struct RuleWriter<'a> {
    random: &'a mut Rng,
    heaps: usize,
    /// The names that an expression may read.
    names: Vec<String>,
    fresh: usize,
    /// Few moves fail, and nearly all take something.
    is_tame: bool,
    has_memory: bool,
    has_scores: bool,
}

impl RandomRule {
    /// `None` if the text is refused.
    pub fn new(random: &mut Rng, is_tame: bool) -> Option<Self> {
        let (splits, has_memory) = (random.u8(..5) == 0, random.u8(..3) == 0);
        let heaps = random.usize(1..=if splits { 2 } else { 4 });
        let names: Vec<String> = ["a", "b", "c", "d"][..heaps].iter().map(|&name| name.into()).collect();
        let mut text = format!("{} {}\n", if splits { "sum of" } else { "heaps" }, names.join(", "));
        let has_scores = !splits && random.u8(..5) == 0;
        let mut writer = RuleWriter { random, heaps, names, fresh: 0, is_tame, has_memory, has_scores };
        if has_memory {
            text += "memory m = 1\n";
            writer.names.push("m".into());
        }
        for family in 0..writer.random.usize(1..=3) {
            text += &if splits && family == 0 { writer.split() } else { writer.family(splits) };
        }
        text += &match writer.random.u8(..10) {
            _ if splits => String::new(),
            _ if has_scores => format!("payoff {}\n", writer.number(1, false)),
            0 => "misere\n".into(),
            1 => "twist veto\n".into(),
            2 => "misere\ntwist strict-veto:2\n".into(),
            3 => "twist max:3\n".into(),
            4 => format!("{} if {}\n", writer.pick(&["win", "draw", "lose"]), writer.test(1, false)),
            _ => String::new(),
        };
        let form =
            Definition::parse("rule", &text).and_then(|rule| rule.compile(&Budget::default())).ok()?.form;
        let form = if splits { crate::structure::parts::Parts::of(&form)?.kinds[0].clone() } else { form };
        Some(Self { text, form, heaps })
    }
}

impl RuleWriter<'_> {
    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.random.usize(..choices.len())].into()
    }

    fn heap(&mut self) -> String {
        self.names[self.random.usize(..self.heaps)].clone()
    }

    /// A new name, which later expressions may read.
    fn bind(&mut self) -> String {
        self.fresh += 1;
        self.names.push(format!("v{}", self.fresh));
        format!("v{}", self.fresh)
    }

    /// `h` is not a list in a sum, so `in_sum` keeps to names.
    fn number(&mut self, depth: u8, in_sum: bool) -> String {
        if depth == 0 {
            return match self.random.u8(..20) {
                0 if !self.is_tame => {
                    self.pick(&["(-3)", "1000003", "4294967296", "9223372036854775807", "64", "62"])
                }
                0..7 => self.random.u8(..8).to_string(),
                _ => self.names[self.random.usize(..self.names.len())].clone(),
            };
        }
        let [left, right] = [(); 2].map(|()| {
            let depth = self.random.u8(..depth);
            self.number(depth, in_sum)
        });
        let is_safe = self.is_tame || self.random.bool();
        let natural = if is_safe { format!("abs({right})") } else { right.clone() };
        match self.random.u8(..17) {
            0..4 => format!("({left} {} {right})", self.pick(&["+", "-", "*", "&", "|", "^"])),
            4 => format!(
                "({left} {} {})",
                self.pick(&["/", "%"]),
                self.pick(&["2", "3", "7", "8", "10", "641"])
            ),
            5 => format!("({left} {} ({natural} + {}))", self.pick(&["/", "%"]), u8::from(is_safe)),
            6 => format!(
                "({left} {} ({natural} % 70))",
                self.pick(&[">>", "<<", "**"][..if self.is_tame { 1 } else { 3 }])
            ),
            7 => format!("({} ** ({natural} % 5))", self.pick(&["2", "3", &left])),
            8 => format!("{}({left}, {right})", self.pick(&["min", "max", "gcd"])),
            9 => format!("{}({natural})", self.pick(&["abs", "isqrt", "popcount"])),
            10 => format!("({} ? {left} : {right})", self.test(depth - 1, in_sum)),
            11 => format!("({})", self.test(depth - 1, in_sum)),
            12 if !in_sum => format!("h[{left} % {} + 1]", self.heaps + usize::from(!is_safe)),
            13 => format!("[4, 0, {}][{left} % {} + 1]", self.pick(&["9", &right]), 3 + u8::from(!is_safe)),
            14 | 15 => {
                let folds = ["sum", "xor", "max", "min"];
                let fold = self.pick(&folds[..if self.is_tame { 2 } else { 4 }]);
                format!("{fold}({})", self.generator(depth - 1, in_sum, false))
            }
            _ => format!("({left} + {right})"),
        }
    }

    fn generator(&mut self, depth: u8, in_sum: bool, is_test: bool) -> String {
        let (names, binding) = (self.names.len(), self.binding(depth, in_sum, false));
        let body = if is_test { self.test(depth, in_sum) } else { self.number(depth, in_sum) };
        let condition =
            if self.random.bool() { format!(" if {}", self.test(0, in_sum)) } else { String::new() };
        self.names.truncate(names);
        format!("{body} for {binding}{condition}")
    }

    fn test(&mut self, depth: u8, in_sum: bool) -> String {
        let [left, right] = [(); 2].map(|()| self.number(depth, in_sum));
        match self.random.u8(..if depth == 0 { 6 } else { 10 }) {
            0..5 => format!("{left} {} {right}", self.pick(&["<", "<=", ">", ">=", "==", "!=", "!="])),
            5 => format!(
                "{left} in {}",
                self.pick(&["[1, 4]", "[0, 2, 3, 5, 70]", "[1, 2, 6, 10 ** 12]", "primes", "squares"])
            ),
            6 | 7 => format!(
                "({} {} {})",
                self.test(depth - 1, in_sum),
                self.pick(&["and", "or"]),
                self.test(depth - 1, in_sum)
            ),
            8 => format!("not ({})", self.test(depth - 1, in_sum)),
            _ => format!("{}({})", self.pick(&["all", "any"]), self.generator(depth - 1, in_sum, true)),
        }
    }

    fn binding(&mut self, depth: u8, in_sum: bool, may_be_endless: bool) -> String {
        let ([first, second], heap) = ([(); 2].map(|()| self.number(depth.min(1), in_sum)), self.heap());
        let list = match self.random.u8(..if may_be_endless { 12 } else { 9 }) {
            0 => format!("@ in {}", self.pick(&["[1, 3, 4]", "[5, 2, 2]", "[1, 2, 3, 5, 7, 9, 11, 12, 20]"])),
            1 => format!("@ in [{first}, {second}]"),
            2 => format!("@ in digits({heap})"),
            3 => format!("@ in divisors({heap} % 5000)"),
            4 if !in_sum => "@ in h".into(),
            5 => format!("1 <= @ <= {}", self.random.u8(1..12)),
            6 => format!("{first} % 3 <= @ <= {second} % {}", self.pick(&["4", "30"])),
            9 => "@ >= 1".into(),
            10 => format!("@ in {}", self.pick(&["primes", "squares", "fibonacci"])),
            _ => format!("1 <= @ <= min({heap}, 90) / {}", self.random.u8(1..3)),
        };
        list.replace('@', &self.bind())
    }

    fn take(&mut self, in_sum: bool) -> String {
        let last = self.names[self.names.len() - 1].clone();
        match self.random.u8(..8) {
            0 if !self.is_tame => self.number(2, in_sum),
            0 | 1 => format!("{} % 4 + 1", self.number(2, in_sum)),
            2 => self.pick(&[
                &format!("{last} * {last} + 1"),
                &format!("2 ** abs({last})"),
                &format!("{last} * (a + 1)"),
            ]),
            _ if self.is_tame && !last.starts_with('v') => "1".into(),
            _ => last,
        }
    }

    fn ending(
        &mut self,
        mut effects: Vec<String>,
        bindings: &[String],
        in_sum: bool,
        names: usize,
    ) -> String {
        if self.has_memory && self.random.bool() {
            effects.push(format!("m = {} % 3", self.number(1, in_sum)));
        }
        if self.has_scores {
            effects.push(format!(
                "gain {} * {}",
                self.number(1, false),
                self.pick(&["1", "1", "5000", "10 ** 10"])
            ));
        }
        let tests: Vec<_> = (0..self.random.u8(..3)).map(|depth| self.test(depth + 1, in_sum)).collect();
        self.names.truncate(names);
        let clause = |word: &str, parts: &[String], joint: &str| {
            if parts.is_empty() { String::new() } else { format!(" {word} {}", parts.join(joint)) }
        };
        format!(
            "move {}{}{}\n",
            effects.join(", "),
            clause("for", bindings, ", "),
            clause("if", &tests, " and ")
        )
    }

    fn family(&mut self, in_sum: bool) -> String {
        let (names, mut bindings, mut places) = (self.names.len(), Vec::new(), vec![self.heap()]);
        if !in_sum && self.random.bool() {
            let group =
                self.pick(&["", "", "some ", "each ", "up to 2 of ", "exactly 2 of ", "up to a % 3 of "]);
            let (first, index) = (self.pick(&["1", "1", "a % 2 + 1"]), self.bind());
            bindings.push(format!("{group}{first} <= {index} <= {}", self.heaps));
            places =
                vec![self.pick(&[&format!("h[{index}]"), &format!("h[({index} + a) % {} + 1]", self.heaps)])];
        }
        bindings.extend((0..self.random.u8(..3)).map(|later| self.binding(1, in_sum, later == 0)));
        places.extend((self.random.u8(..3) == 0).then(|| self.heap()));
        let effect = |place: &String| match self.random.u8(..if self.is_tame { 40 } else { 10 }) {
            0 => format!("{place} = {}", self.number(2, in_sum)),
            1 => format!("{place} += {}", self.take(in_sum)),
            2 | 10..14 => format!("{place} = min({place} - 1, {})", self.number(1, in_sum)),
            _ => format!("{place} -= {}", self.take(in_sum)),
        };
        let effects = places.iter().map(effect).collect();
        self.ending(effects, &bindings, in_sum, names)
    }

    fn split(&mut self) -> String {
        let (names, binding) = (self.names.len(), self.binding(1, true, false));
        let (cut, other) = (self.names[names].clone(), self.take(true));
        let parts = match (self.heaps, self.random.u8(..4)) {
            (1, 0) => format!("{cut} % max(a, 1) times {other}"),
            (1, 1) => format!("[a - 1 - part for 0 <= part <= {cut} % 4]"),
            (1, _) => format!("a - {cut}, a - ({other})"),
            (_, 0) => format!("[(a - 1, b - part) for 0 <= part <= {cut} % 3]"),
            _ => format!("(a - {cut}, b), (a, b - ({other}))"),
        };
        self.ending(vec![format!("split {parts}")], &[binding], true, names)
    }
}
