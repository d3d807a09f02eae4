//! Checking a stored proof again from nothing.

use serde::Serialize;

use crate::budget::Budget;
use crate::error::Result;
use crate::proof::{Claim, Document, Gap};

/// What [`verify`] concluded. It serializes to the JSON of `nimlab verify --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// True if the evidence proves the claim.
    pub valid: bool,
    /// The rule text that the claim is about.
    pub rule: String,
    /// The second rule, if the claim is that two games are the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_rule: Option<String>,
    /// The claim, as a sentence.
    pub claim: String,
    /// Why the evidence does not prove it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

/// Checks a certificate from nothing. Text that is no certificate is an error, and a false proof is not.
pub fn verify(certificate_json: &str, budget: &Budget) -> Result<Verification> {
    let Document { game, claim, evidence, .. } = Document::read(certificate_json)?;
    let fault = match claim.follows_from(&evidence, &game.definition()?, budget) {
        Ok(()) => None,
        Err(Gap::Flaw(fault)) => Some(fault),
        Err(Gap::Stopped(error)) => return Err(error),
    };
    let other = if let Claim::SameAs { other, .. } = &claim { Some(other.to_string()) } else { None };
    Ok(Verification {
        valid: fault.is_none(),
        rule: game.to_string(),
        other_rule: other,
        claim: claim.in_words(),
        fault,
    })
}
