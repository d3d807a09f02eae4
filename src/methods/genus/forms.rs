//! Impartial games in their simplest form for misère play (Conway, On Numbers and Games, chapter 12).
//!
//! Each form is held once, so equal games have one number. A form's options have smaller numbers than it has.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::symbol::{GenusBook, GenusNumber, GenusSymbol};
use crate::budget::{Account, Budget};
use crate::error::Result;

pub type FormNumber = u32;

/// Lists of forms, each held once and numbered in order.
pub struct FormLists {
    items: Vec<FormNumber>,
    /// List `n` is `items[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    account: Account,
}

impl FormLists {
    pub fn new(budget: &Budget) -> Self {
        let (items, numbers, hasher) = Default::default();
        Self { items, starts: vec![0], numbers, hasher, account: budget.account() }
    }

    pub fn get(&self, number: u32) -> &[FormNumber] {
        &self.items[self.starts[number as usize]..self.starts[number as usize + 1]]
    }

    pub fn find(&self, list: &[FormNumber]) -> Option<u32> {
        self.numbers.find(self.hasher.hash_one(list), |&number| self.get(number) == list).copied()
    }

    /// The list must be new. `extra` bytes are charged for what the caller keeps beside it.
    pub fn add(&mut self, list: &[FormNumber], extra: u64) -> Result<u32> {
        let Self { items, starts, numbers, hasher, account } = self;
        account.charge(extra + 16)?;
        account.make_room(items, list.len())?;
        account.push(starts, items.len() + list.len())?;
        items.extend_from_slice(list);
        let number = numbers.len() as u32;
        let hash_of =
            |&number: &u32| hasher.hash_one(&items[starts[number as usize]..starts[number as usize + 1]]);
        numbers.insert_unique(hash_of(&number), number, hash_of);
        Ok(number)
    }
}

/// What is known of one form.
#[derive(Clone, Copy)]
struct Character {
    genus: GenusNumber,
    is_tame: bool,
    is_nim_heap: bool,
}

pub struct MisereForms {
    options: FormLists,
    characters: Vec<Character>,
    book: GenusBook,
}

impl MisereForms {
    pub fn new(budget: &Budget) -> Self {
        Self { options: FormLists::new(budget), characters: Vec::new(), book: GenusBook::new(budget) }
    }

    pub fn options(&self, form: FormNumber) -> &[FormNumber] {
        self.options.get(form)
    }

    pub fn genus(&self, form: FormNumber) -> &GenusSymbol {
        self.book.get(self.characters[form as usize].genus)
    }

    pub fn is_tame(&self, form: FormNumber) -> bool {
        self.characters[form as usize].is_tame
    }

    pub fn is_nim_heap(&self, form: FormNumber) -> bool {
        self.characters[form as usize].is_nim_heap
    }

    /// The simplest form of the game with these options.
    pub fn with_options(&mut self, options: &mut Vec<FormNumber>) -> Result<FormNumber> {
        options.sort_unstable();
        options.dedup();
        if let Some(form) = self.options.find(options).or_else(|| self.simpler(options)) {
            return Ok(form);
        }
        let genus =
            self.book.of_options(options.iter().map(|&option| self.characters[option as usize].genus))?;
        let character = Character {
            genus,
            is_tame: self.makes_tame(self.book.get(genus), options),
            is_nim_heap: options.iter().all(|&option| self.is_nim_heap(option))
                && self.book.get(genus).grundy as usize == options.len(),
        };
        let form = self.options.add(options, 2 * size_of::<Character>() as u64)?;
        self.characters.push(character);
        Ok(form)
    }

    /// A form that has some of these options, and that each of the others can move back to. Those others are
    /// newer than it is, and its own options are older, so it is an option of the newest.
    fn simpler(&self, options: &[FormNumber]) -> Option<FormNumber> {
        let fits = |&form: &FormNumber| {
            let Some(others) = options.strip_prefix(self.options(form)) else { return false };
            // Having no move wins, so a game can only be the empty one if it has a winning move.
            let is_won = || options.iter().any(|&option| self.genus(option).misere() == 0);
            others.iter().all(|&other| self.options(other).binary_search(&form).is_ok())
                && (others.len() < options.len() || is_won())
        };
        self.options(*options.last()?).iter().copied().find(fits)
    }

    /// As in Winning Ways, chapter 13: the genus is that of a Nim position, the tame options alone give it, and
    /// each wild option has moves back to tame games with its Grundy value and with its misère value.
    fn makes_tame(&self, genus: &GenusSymbol, options: &[FormNumber]) -> bool {
        if !genus.is_of_nim() {
            return false;
        }
        let (tame, wild): (Vec<FormNumber>, Vec<FormNumber>) =
            options.iter().partition(|&&option| self.is_tame(option));
        let values: [fn(&GenusSymbol) -> u32; 2] = [|genus| genus.grundy, GenusSymbol::misere];
        wild.is_empty()
            || values.iter().all(|value_of| {
                let has_tame = |forms: &[FormNumber], value| {
                    forms.iter().any(|&form| self.is_tame(form) && value_of(self.genus(form)) == value)
                };
                (0..value_of(genus)).all(|value| has_tame(&tame, value))
                    && wild.iter().all(|&option| has_tame(self.options(option), value_of(genus)))
            })
    }
}
