//! Why something is not proved.

use crate::error::Error;

pub type Shown<T> = Result<T, Gap>;

#[derive(Debug)]
pub enum Gap {
    /// The argument does not hold or does not apply, for this reason.
    Flaw(String),
    /// The work ended before that was known.
    Stopped(Error),
}

impl Gap {
    pub fn flaw(reason: impl Into<String>) -> Self {
        Self::Flaw(reason.into())
    }

    /// Says what a flaw is in, as in "the rule".
    pub fn within(self, subject: &str) -> Self {
        match self {
            Self::Flaw(reason) => Self::Flaw(format!("automata cannot express {subject}, since {reason}")),
            stopped => stopped,
        }
    }

    /// The reason, where another method may still be tried. Otherwise the error that ends all work.
    pub fn reason(self) -> Result<String, Error> {
        match self {
            Self::Flaw(reason) => Ok(reason),
            Self::Stopped(error) if error.is_too_large() => {
                Ok(error.to_string().lines().next().unwrap_or_default().into())
            }
            Self::Stopped(error) => Err(error),
        }
    }
}

impl From<Error> for Gap {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

pub fn require(holds: bool, flaw: &str) -> Shown<()> {
    if holds { Ok(()) } else { Err(Gap::flaw(flaw)) }
}
