//! The rule language of nimlab: text to one checked [`Form`], and what that form means.
//!
//! The checker trusts this crate, so it holds no analysis. All that decides the moves of a game is here, and is read
//! from the wording alone.
//!
//! | Step | Gives | Where |
//! |---|---|---|
//! | Parse | A [`Definition`]: the syntax, to which twists and values can still be added | [`syntax`] |
//! | Lower | A [`Form`]: names resolved, `let`s written out, constants folded | `lower`, [`sum`], [`rows`] |
//! | Twist | A [`Rule`]: the form with its twists applied | [`twist`] |
//! | Open | A [`Position`]: heaps, and the memory that they start with | [`Opening`] |
//! | Interpret | Values and moves, on integers of any size | [`exact`] |
//!
//! ```
//! use nimlab_base::budget::Budget;
//! use nimlab_rules::exact::Interpreter;
//! use nimlab_rules::{Definition, Opening};
//!
//! let text = "heaps n; memory limit = n - 1; move n -= k, limit = 2 * k for 1 <= k <= limit";
//! let mut definition = Definition::parse("fibonacci", text)?;
//! definition.add_twists("max:2")?;
//! let budget = Budget::default();
//! let rule = definition.compile(&budget)?;
//!
//! let start = Opening::new(&rule, &budget).position(vec![10u8.into()])?;
//! assert_eq!(start.describe(&rule.form).to_string(), "(10) with limit = 9");
//! let options = Interpreter::new(&rule.form, &budget).options(&start).unwrap();
//! let described: Vec<String> = options.iter().map(|option| option.describe(&rule.form).to_string()).collect();
//! assert_eq!(described, ["(9) with limit = 2", "(8) with limit = 4"]);
//! # Ok::<(), nimlab_base::error::Error>(())
//! ```
//!
//! This crate is internal, and may change in any release. Use `nimlab`.

pub mod aims;
pub mod digits;
pub mod edit;
pub mod endless;
pub mod exact;
pub mod expr;
pub mod fault;
pub mod form;
mod formula;
pub mod general;
pub mod letters;
mod lower;
pub mod open;
mod opening;
pub mod operator;
pub mod partition;
mod position;
pub mod rows;
mod rule;
pub mod setting;
pub mod sum;
pub mod syntax;
pub mod thesis;
pub mod twist;

use nimlab_base::{Text, budget, error, input, limits, number, sorting, stack, text, wording};

pub use aims::Fate;
pub use expr::Expr;
pub use form::{Form, MoveFamily};
pub use formula::Formula;
pub use opening::{Opening, Starts};
pub use position::{Play, Position, past_64_bits};
pub use rule::{Definition, Rule};
