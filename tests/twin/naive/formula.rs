//! The expressions that generated rules use, read straight into closures.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// The only names that a binding may have.
const VARIABLES: [&str; 6] = ["i", "j", "k", "t", "a", "b"];

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub heaps: &'a [i64],
    pub memory: &'a [i64],
    pub variables: [i64; VARIABLES.len()],
}

impl<'a> Scene<'a> {
    pub fn new(heaps: &'a [i64], memory: &'a [i64]) -> Self {
        Self { heaps, memory, variables: Default::default() }
    }
}

pub type Formula = Rc<dyn Fn(&Scene) -> i64>;
/// An endless list stops at the number given.
pub type List = Rc<dyn Fn(&Scene, i64) -> Vec<i64>>;

type Operator = (&'static str, fn(i64, i64) -> i64);

const COMPARISONS: [Operator; 6] = [
    ("<", |a, b| (a < b).into()),
    ("<=", |a, b| (a <= b).into()),
    (">", |a, b| (a > b).into()),
    (">=", |a, b| (a >= b).into()),
    ("==", |a, b| (a == b).into()),
    ("!=", |a, b| (a != b).into()),
];

/// Loosest first. Divisors are always positive here, so Euclid's rounding is Python's.
const ARITHMETIC: [&[Operator]; 4] = [
    &[("^", |a, b| a ^ b)],
    &[("&", |a, b| a & b)],
    &[("+", |a, b| a + b), ("-", |a, b| a - b)],
    &[("*", |a, b| a * b), ("/", i64::div_euclid), ("%", i64::rem_euclid)],
];

/// Rule text, in which spaces surround every operator.
pub struct Reader {
    words: VecDeque<String>,
    pub names: HashMap<String, Formula>,
}

pub fn constant(value: i64) -> Formula {
    Rc::new(move |_| value)
}

impl Reader {
    pub fn new(text: &str) -> Self {
        let spaced = ["(", ")", "[", "]", ",", ";"]
            .iter()
            .fold(text.to_string(), |text, mark| text.replace(mark, &format!(" {mark} ")));
        let variable = |(slot, name): (usize, &&str)| -> (String, Formula) {
            (name.to_string(), Rc::new(move |scene| scene.variables[slot]))
        };
        let names = VARIABLES.iter().enumerate().map(variable).collect();
        Self { words: spaced.split_whitespace().map(String::from).collect(), names }
    }

    pub fn peek(&self, ahead: usize) -> &str {
        self.words.get(ahead).map_or("", String::as_str)
    }

    pub fn word(&mut self) -> String {
        self.words.pop_front().expect("the rule ends early")
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.words.pop_front_if(|next| next == word).is_some()
    }

    pub fn expect(&mut self, word: &str) {
        assert_eq!(self.word(), word);
    }

    pub fn separated<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![read(self)];
        while self.eat(",") {
            items.push(read(self));
        }
        items
    }

    pub fn variable(&mut self) -> usize {
        let name = self.word();
        VARIABLES.iter().position(|known| *known == name).expect("a binding has an unknown name")
    }

    pub fn formula(&mut self) -> Formula {
        let first = self.conjunction();
        if self.eat("or") {
            let second = self.formula();
            return Rc::new(move |scene| (first(scene) != 0 || second(scene) != 0).into());
        }
        if !self.eat("?") {
            return first;
        }
        let yes = self.formula();
        self.expect(":");
        let no = self.formula();
        Rc::new(move |scene| if first(scene) != 0 { yes(scene) } else { no(scene) })
    }

    fn conjunction(&mut self) -> Formula {
        let first = self.comparison();
        if !self.eat("and") {
            return first;
        }
        let second = self.conjunction();
        Rc::new(move |scene| (first(scene) != 0 && second(scene) != 0).into())
    }

    fn comparison(&mut self) -> Formula {
        if self.eat("not") {
            let test = self.comparison();
            return Rc::new(move |scene| (test(scene) == 0).into());
        }
        let left = self.arithmetic(0);
        let is_negated = self.eat("not");
        if self.eat("in") {
            let list = self.list();
            return Rc::new(move |scene| {
                (list(scene, left(scene)).contains(&left(scene)) != is_negated).into()
            });
        }
        let Some(compare) = self.operator(&COMPARISONS) else { return left };
        let right = self.arithmetic(0);
        Rc::new(move |scene| compare(left(scene), right(scene)))
    }

    fn operator(&mut self, operators: &[Operator]) -> Option<fn(i64, i64) -> i64> {
        operators.iter().find(|(symbol, _)| self.eat(symbol)).map(|&(_, apply)| apply)
    }

    pub fn arithmetic(&mut self, level: usize) -> Formula {
        let Some(operators) = ARITHMETIC.get(level) else { return self.operand() };
        let mut left = self.arithmetic(level + 1);
        while let Some(apply) = self.operator(operators) {
            let right = self.arithmetic(level + 1);
            left = Rc::new(move |scene| apply(left(scene), right(scene)));
        }
        left
    }

    fn operand(&mut self) -> Formula {
        let word = self.word();
        match word.as_str() {
            "(" => self.formula_before(")"),
            "h" => {
                let number = self.heap_number();
                Rc::new(move |scene| scene.heaps[number(scene) as usize - 1])
            }
            _ if self.eat("(") => self.call(&word),
            _ => word.parse().map_or_else(|_| self.names[&word].clone(), constant),
        }
    }

    pub fn heap_number(&mut self) -> Formula {
        self.expect("[");
        self.formula_before("]")
    }

    fn formula_before(&mut self, bracket: &str) -> Formula {
        let formula = self.formula();
        self.expect(bracket);
        formula
    }

    fn call(&mut self, name: &str) -> Formula {
        let function: fn(&[i64]) -> i64 = match name {
            "min" => |values| *values.iter().min().unwrap(),
            "max" => |values| *values.iter().max().unwrap(),
            "sum" => |values| values.iter().sum(),
            "len" => |values| values.len() as i64,
            "abs" => |values| values[0].abs(),
            "isqrt" => |values| values[0].isqrt(),
            _ => panic!("the twin has no function {name}"),
        };
        if self.peek(1) == ")" && self.eat("h") {
            self.expect(")");
            return Rc::new(move |scene| function(scene.heaps));
        }
        let arguments = self.items_before(")");
        Rc::new(move |scene| function(&arguments(scene, 0)))
    }

    fn items_before(&mut self, bracket: &str) -> List {
        let items = self.separated(Self::formula);
        self.expect(bracket);
        Rc::new(move |scene, _| items.iter().map(|item| item(scene)).collect())
    }

    pub fn list(&mut self) -> List {
        let is_member: fn(i64) -> bool = match self.word().as_str() {
            "[" => return self.items_before("]"),
            "h" => return Rc::new(|scene, _| scene.heaps.to_vec()),
            "divisors" => {
                let number = self.operand();
                return Rc::new(move |scene, _| {
                    (1..=number(scene)).filter(|k| number(scene) % k == 0).collect()
                });
            }
            "squares" => |n| n.isqrt().pow(2) == n,
            "primes" => |n| n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0),
            "fibonacci" => |n| [5 * n * n - 4, 5 * n * n + 4].iter().any(|m| m.isqrt().pow(2) == *m),
            name => panic!("the twin has no list {name}"),
        };
        Rc::new(move |_, end| (1..=end).filter(|&n| is_member(n)).collect())
    }
}
