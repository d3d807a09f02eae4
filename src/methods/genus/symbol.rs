//! A genus: the Grundy value of a game, and its misère values beside none, one, two … Nim heaps of 2.

use hashbrown::HashMap;

use crate::budget::{Account, Budget};
use crate::error::Result;
use crate::support::mex::Mex;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GenusSymbol {
    pub grundy: u32,
    /// As few as leave the last two to alternate for ever.
    exponents: Vec<u32>,
}

impl GenusSymbol {
    /// That of a Nim position.
    pub fn of_nim(grundy: u32, is_fickle: bool) -> Self {
        let exponents =
            if is_fickle { vec![grundy ^ 1, grundy ^ 2, grundy] } else { vec![grundy, grundy ^ 2] };
        Self { grundy, exponents }
    }

    /// The misère value of the game alone: 0 just where the player to move loses.
    pub fn misere(&self) -> u32 {
        self.exponents[0]
    }

    fn exponent(&self, index: usize) -> u32 {
        let repeated = self.exponents.len() - 2;
        self.exponents[index.checked_sub(repeated).map_or(index, |past| repeated + past % 2)]
    }

    /// True for that of a Nim position whose heaps are all 0 or 1.
    pub fn is_fickle(&self) -> bool {
        matches!((self.grundy, &self.exponents[..]), (0, [1, 2, 0]) | (1, [0, 3, 1]))
    }

    pub fn is_of_nim(&self) -> bool {
        self.is_fickle() || self.exponents == [self.grundy, self.grundy ^ 2]
    }

    /// A tame game needs only its first exponent. Among several, one of two digits stands in brackets.
    pub fn text(&self, is_tame: bool) -> String {
        if is_tame {
            return format!("{}^{}", self.grundy, self.misere());
        }
        let digit = |value: &u32| if *value < 10 { value.to_string() } else { format!("({value})") };
        format!("{}^{}", self.grundy, self.exponents.iter().map(digit).collect::<String>())
    }
}

pub type GenusNumber = u32;

/// The genera that have been met, each held once, since they are far fewer than the games.
pub struct GenusBook {
    symbols: Vec<GenusSymbol>,
    numbers: HashMap<GenusSymbol, GenusNumber>,
    mex: Mex,
    account: Account,
}

impl GenusBook {
    pub fn new(budget: &Budget) -> Self {
        Self { symbols: Vec::new(), numbers: HashMap::new(), mex: Mex::default(), account: budget.account() }
    }

    pub fn get(&self, number: GenusNumber) -> &GenusSymbol {
        &self.symbols[number as usize]
    }

    pub fn of_options(&mut self, options: impl Iterator<Item = GenusNumber>) -> Result<GenusNumber> {
        let mut options: Vec<GenusNumber> = options.collect();
        options.sort_unstable();
        options.dedup();
        let options: Vec<&GenusSymbol> =
            options.iter().map(|&option| &self.symbols[option as usize]).collect();
        let symbol = symbol_of(&options, &mut self.mex);
        if let Some(&number) = self.numbers.get(&symbol) {
            return Ok(number);
        }
        self.account.charge(192 + 2 * size_of_val(&symbol.exponents[..]) as u64)?;
        let number = self.symbols.len() as GenusNumber;
        self.numbers.insert(symbol.clone(), number);
        self.symbols.push(symbol);
        Ok(number)
    }
}

fn symbol_of(options: &[&GenusSymbol], mex: &mut Mex) -> GenusSymbol {
    let mut mex_of = |value_of: &dyn Fn(&GenusSymbol) -> u32, more: &[u32]| {
        mex.clear(options.len() + more.len());
        mex.insert_all(options.iter().map(|option| value_of(option)).chain(more.iter().copied()));
        mex.least_missing()
    };
    let grundy = mex_of(&|option| option.grundy, &[]);
    let mut exponents = vec![if options.is_empty() { 1 } else { mex_of(&GenusSymbol::misere, &[]) }];
    let repeats = |exponents: &[u32]| matches!(exponents, [.., earlier, _, last] if earlier == last);
    // Once the options alternate, one exponent decides the next, so a single repeat goes on for ever.
    let longest = options.iter().map(|option| option.exponents.len()).max().unwrap_or(2);
    while exponents.len() <= longest || !repeats(&exponents) {
        // A heap of 2 may be taken away, or cut to a heap of 1, which flips the last bit of a misère value.
        let (index, last) = (exponents.len(), exponents[exponents.len() - 1]);
        exponents.push(mex_of(&|option| option.exponent(index), &[last, last ^ 1]));
    }
    while repeats(&exponents) {
        exponents.pop();
    }
    GenusSymbol { grundy, exponents }
}
