//! Checking a stored proof again from nothing.

use serde::Serialize;

use crate::budget::Budget;
use crate::error::Result;
use crate::methods::sequence::parity_mask;
use crate::proof::{Claim, Document, Objection, Premises, Proved, smallest_mistake};
use crate::wording::{brief, joined};
use crate::{Text, text};

/// What [`verify`] concluded. It serializes to the JSON of `nimlab verify --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// True if the evidence proves the claim.
    pub valid: bool,
    /// The rule text that the claim is about.
    pub rule: String,
    /// The second rule, if the claim is about two games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_rule: Option<String>,
    /// The claim, as a sentence.
    pub claim: String,
    /// Why the evidence does not prove it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    #[serde(skip)]
    claim_text: Text,
    #[serde(skip)]
    fault_text: Option<Text>,
}

impl Verification {
    /// The claim, which can be had in any language.
    pub fn claim_text(&self) -> &Text {
        &self.claim_text
    }

    /// The fault, which can be had in any language.
    pub fn fault_text(&self) -> Option<&Text> {
        self.fault_text.as_ref()
    }
}

/// Checks a certificate from nothing. Text that is no certificate is an error, and a false proof is not.
pub fn verify(certificate_json: &str, budget: &Budget) -> Result<Verification> {
    let document = Document::read(certificate_json)?;
    let other_rule = match &document.claim {
        Claim::SameAs { other, .. } | Claim::Holds { other: Some(other), .. } => Some(other.to_string()),
        _ => None,
    };
    let premises = Premises::of(&document.game.definition()?);
    let (rule, claim_text) = (document.game.to_string(), document.claim.in_words(&premises));
    let objection = Proved::verify(document, parity_mask, budget).err();
    let fault_text = objection.map(|objection| in_words(objection, budget)).transpose()?;
    let (claim, fault) = (claim_text.to_string(), fault_text.as_ref().map(Text::to_string));
    Ok(Verification { valid: fault.is_none(), rule, other_rule, claim, fault, claim_text, fault_text })
}

/// With the smallest position that shows it, where there are some.
fn in_words(objection: Objection, budget: &Budget) -> Result<Text> {
    let place =
        |mistakes| smallest_mistake(mistakes, budget).map(|place| joined(place.iter().map(brief), ", "));
    Ok(match &objection {
        Objection::Stopped(error) => return Err(error.clone()),
        Objection::FalseOn(mistakes) => {
            text!("verify-false-at", objection = objection.text(), position = place(mistakes)?)
        }
        Objection::InductionFails(mistakes) => {
            let (names, values) = (joined(&mistakes.track_names, ", "), place(mistakes)?);
            text!("verify-fails-where", objection = objection.text(), names, values)
        }
        _ => objection.text(),
    })
}
