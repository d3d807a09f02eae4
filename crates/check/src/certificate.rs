//! The stored form of a proof. docs/internals/formats.md describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::automata::NumberSystem;
use crate::claim::{Claim, Provable};
use crate::error::{Error, Result};
use crate::induction::{Measure, MemoryRange};
use crate::linear::Strategy;
use crate::quotient::{Element, WrittenMonoid};
use crate::rules::setting::Setting;
use crate::rules::syntax::Source;
use crate::rules::{Definition, general};
use crate::summary::SummaryPlan;
use crate::wording::json_fault;
use crate::{Text, limits, text};

const FORMAT: &str = "nimlab certificate";
/// Each version only adds kinds of claim or evidence, so the other kinds are still written as an earlier one.
const VERSION: u64 = 4;

/// A certificate as it is read or written. Nothing in it has been checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    format: String,
    version: u64,
    pub game: WrittenRule,
    pub claim: Claim,
    pub(crate) evidence: Evidence,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Evidence {
    /// The values before the period and in one period, and how many heaps the theorem needs checked.
    Period {
        preperiod: usize,
        period: usize,
        saltus: u32,
        heaps_to_check: usize,
        values: Vec<u32>,
    },
    Induction(Induction),
    /// The options of one heap are a window that slides up with it. The checker needs no help to see that.
    SlidingWindow,
    /// Two games have the very same moves.
    SameMoves {
        numeration: NumberSystem,
        measures: Vec<Measure>,
    },
    /// The values of each of two games.
    Both(Box<[Evidence; 2]>),
    /// The formula itself passes the induction, once 2 is raised to it.
    Powers {
        measures: Vec<Measure>,
    },
    /// The values that each probe of a thesis asks for.
    Several {
        numeration: NumberSystem,
        values: Vec<Evidence>,
    },
    Summary(SummaryPlan),
    Strategy(Strategy),
    /// The elements are those of the heaps from 0, up to the last or to the end of the first period.
    Quotient {
        monoid: WrittenMonoid,
        elements: Vec<Element>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Induction {
    pub numeration: NumberSystem,
    pub memory: Vec<MemoryRange>,
    pub measures: Vec<Measure>,
    pub of: Provable,
    pub accepting: Vec<u32>,
    /// For each state, where each letter leads.
    pub transitions: Vec<Vec<u32>>,
}

impl Evidence {
    /// True if its automata are in a numeration, or may hold a Beatty term, that came with version 3.
    fn needs_later_arithmetic(&self, game: &WrittenRule, claim: &Claim) -> bool {
        if let Self::Both(both) = self {
            return both.iter().any(|own| own.needs_later_arithmetic(game, claim));
        }
        let (Self::Induction(Induction { numeration, .. }) | Self::SameMoves { numeration, .. }) = self
        else {
            return false;
        };
        !NumberSystem::USUAL.contains(numeration)
            || game.rule.contains("isqrt")
            || matches!(claim, Claim::Formula { formula, .. } if formula.contains("isqrt"))
    }

    /// True if a measure has a negative weight on a number with no upper bound.
    fn needs_a_floor(&self) -> bool {
        let (measures, memory) = match self {
            Self::Induction(Induction { measures, memory, .. }) => (measures, &memory[..]),
            Self::SameMoves { measures, .. } => (measures, &[][..]),
            Self::Both(both) => return both.iter().any(Self::needs_a_floor),
            _ => return false,
        };
        let is_open =
            |from_last: usize| memory.iter().rev().nth(from_last).is_none_or(|own| own.most.is_none());
        let is_signed =
            |weights: &[i64]| weights.iter().rev().enumerate().any(|(at, &weight)| weight < 0 && is_open(at));
        measures.iter().any(|measure| matches!(measure, Measure::Sum(weights) if is_signed(weights)))
    }

    /// True if it can only give the Grundy values of one heap with no memory.
    pub(crate) fn is_for_one_heap(&self) -> bool {
        let Self::Induction(Induction { numeration, of, transitions, .. }) = self else { return true };
        *of == Provable::Grundy && transitions.first().map(Vec::len) == Some(numeration.radix().pow(2))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenRule {
    /// With its twists and the values of its parameters.
    pub rule: String,
    /// Starting values that replace the rule's own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub memory: BTreeMap<String, String>,
    /// The parameters that take every value, each from this one on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub for_all: BTreeMap<String, i64>,
}

impl WrittenRule {
    pub fn of(definition: &Definition) -> Self {
        let memory = definition.settings.iter().filter(|(name, _)| !definition.has_param(name));
        Self {
            rule: definition.text(),
            memory: memory.map(|(name, value)| (name.clone(), value.to_string())).collect(),
            for_all: general::ranging(&definition.settings)
                .map(|(name, least)| (name.clone(), least))
                .collect(),
        }
    }

    pub fn definition(&self) -> Result<Definition> {
        self.definition_from(Source::CERTIFICATE)
    }

    /// Errors name `origin` as the place that the rule came from.
    pub fn definition_from(&self, origin: &str) -> Result<Definition> {
        let mut definition = Definition::parse(origin, &self.rule)?;
        for (name, value) in &self.memory {
            // Otherwise the text that people read would not be the rule that is checked.
            if definition.has_param(name) {
                return Err(Error::bad_input(text!("certificate-parameter-as-memory")));
            }
            definition.set(name, Setting::parse(value)?)?;
        }
        for (name, &least) in &self.for_all {
            definition.set(name, Setting::Every { least })?;
        }
        Ok(definition)
    }
}

/// The rule text, with a comment for each memory that was given a value.
impl std::fmt::Display for WrittenRule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(formatter, "{}", self.rule.trim_end())?;
        self.memory
            .iter()
            .try_for_each(|(name, value)| writeln!(formatter, "# starting with {name} = {value}"))
    }
}

impl Document {
    pub(crate) fn new(game: WrittenRule, claim: Claim, evidence: Evidence) -> Self {
        let version = match (&claim, &evidence) {
            (_, Evidence::Quotient { .. }) => 4,
            (_, Evidence::Several { .. } | Evidence::Powers { .. } | Evidence::Summary(_)) => 3,
            (_, Evidence::SlidingWindow) => 3,
            _ if evidence.needs_later_arithmetic(&game, &claim) => 3,
            (_, Evidence::Strategy(_)) => 3,
            _ if evidence.needs_a_floor() => 3,
            (Claim::Outcomes { .. }, _) => 2,
            _ => 1,
        };
        Self { format: FORMAT.into(), version, game, claim, evidence }
    }

    pub fn read(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }
        let refuse = |cause: Text| Error::bad_input(text!("certificate-unreadable", cause));
        if json.len() > limits::CERTIFICATE_BYTES {
            return Err(refuse(text!("certificate-too-large", limit = limits::CERTIFICATE_BYTES >> 20)));
        }
        match serde_json::from_str(json).map_err(|error| refuse(json_fault(error)))? {
            Header { format, .. } if format != FORMAT => {
                Err(refuse(text!("certificate-other-format", format = FORMAT)))
            }
            Header { version: 1..=VERSION, .. } => {
                serde_json::from_str(json).map_err(|error| refuse(json_fault(error)))
            }
            Header { version, .. } => {
                Err(refuse(text!("certificate-other-version", version, known = VERSION)))
            }
        }
    }

    /// One line for each field, so that the rule and the claim are easy to find above the long evidence.
    pub fn to_json(&self) -> String {
        fn line(name: &str, value: &impl Serialize) -> String {
            // Writing fails only for a map whose keys are not strings.
            format!("  \"{name}\": {}", serde_json::to_string(value).unwrap_or_default())
        }
        let lines = [
            line("format", &self.format),
            line("version", &self.version),
            line("game", &self.game),
            line("claim", &self.claim),
            line("evidence", &self.evidence),
        ];
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}
