//! Which openings a claim is about, as people are told.

use crate::rules::setting::Setting;
use crate::rules::{Definition, general};
use crate::{Text, text};

#[derive(Clone, Debug, Default)]
pub struct Premises {
    pub players: Option<[String; 2]>,
    /// The named player who moves first. `None` in a claim that covers both.
    pub mover: Option<String>,
    /// Each `assume` and `where`, as it is written.
    pub assumed: Vec<String>,
    /// The parameters that take every value, each with its least.
    pub for_all: Vec<(String, i64)>,
    /// Each `require`, as it is written.
    pub required: Vec<String>,
}

impl Premises {
    pub fn of(Definition { syntax, source, settings, .. }: &Definition) -> Self {
        let players = syntax.players.as_ref().map(|names| names.each_ref().map(|name| name.text.clone()));
        let is_second =
            matches!(settings.get(&syntax.mover_name()), Some(Setting::Number(index)) if *index == 1.into());
        Self {
            mover: players.as_ref().map(|names| names[usize::from(is_second)].clone()),
            players,
            assumed: syntax
                .assumptions
                .iter()
                .chain(&syntax.regions)
                .map(|test| source.slice(test.span).into())
                .collect(),
            for_all: general::ranging(settings).map(|(name, least)| (name.clone(), least)).collect(),
            required: syntax.requirements.iter().map(|test| source.slice(test.span).into()).collect(),
        }
    }

    pub fn for_either_mover(&self) -> Self {
        Self { mover: None, ..self.clone() }
    }

    /// The statement on so many heaps, or on any number.
    pub fn on_heaps(&self, heaps: Option<usize>, statement: Text) -> Text {
        let statement = self.around(statement);
        match heaps {
            Some(n) => text!("claim-on-heaps", n, statement),
            None => text!("claim-on-any-heaps", statement),
        }
    }

    pub fn around(&self, mut statement: Text) -> Text {
        if !self.assumed.is_empty() {
            let tests = self.assumed.iter().map(|test| text!("claim-assumed", test));
            statement =
                text!("claim-assuming", tests = Text::joined(tests, text!("claim-join-assumed")), statement);
        }
        self.for_all_parameters(match &self.mover {
            Some(mover) => text!("claim-with-mover", mover, statement),
            None => statement,
        })
    }

    fn for_all_parameters(&self, statement: Text) -> Text {
        let bounds = self.for_all.iter().map(|(name, least)| format!("{name} >= {least}"));
        let bounds = Text::joined(bounds, text!("claim-join-assumed"));
        let tests = self.required.iter().map(|test| text!("claim-assumed", test));
        let tests = Text::joined(tests, text!("claim-join-assumed"));
        match (self.for_all.is_empty(), self.required.is_empty()) {
            (true, _) => statement,
            (false, true) => text!("claim-for-all", bounds, statement),
            (false, false) => text!("claim-for-all-with", bounds, tests, statement),
        }
    }

    /// That the outcomes of one heap, a letter for each size, are `start` and then `repeated` for ever.
    pub fn outcomes(&self, start: &str, repeated: &str) -> Text {
        let [first, second] = self.players.clone().unwrap_or_default();
        let meanings = [
            ('L', text!("claim-letter-player", letter = "L", player = first)),
            ('R', text!("claim-letter-player", letter = "R", player = second)),
            ('N', text!("claim-letter-win")),
            ('P', text!("claim-letter-loss")),
            ('D', text!("claim-letter-draw")),
            ('-', text!("claim-letter-left-out")),
        ];
        let used =
            meanings.into_iter().filter(|&(letter, _)| start.contains(letter) || repeated.contains(letter));
        let key = Text::joined(used.map(|(_, meaning)| meaning), text!("claim-join-letters"));
        let statement = match start {
            "" => text!("claim-outcomes", repeated, key),
            _ => text!("claim-outcomes-after", start, repeated, key),
        };
        self.on_heaps(Some(1), statement)
    }
}
