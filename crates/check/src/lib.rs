//! The checker: the one place where nimlab decides that something is proved.
//!
//! Finding a proof takes tables, kernels, learners and guesswork, any of which may have a bug. So what they find is
//! only *evidence*, and this crate holds it against the rule, which it reads for itself. A bug elsewhere can lose a
//! proof, but cannot forge one. This crate is internal: use `nimlab`.
//!
//! # The four values that mean "proved"
//!
//! | Type | Says | Its evidence |
//! |---|---|---|
//! | [`Periodic`] | These are the Grundy values of one heap, for ever | The values up to the end of the first period |
//! | [`Theorem`] | This automaton gives the losses, or the values, of all positions | The automaton, and measures that fall with every move |
//! | [`Quotient`](quotient::Quotient) | This is the misère quotient of sums of heaps, up to a size or for ever | The monoid, and the element of each heap |
//! | [`Proved`] | This [`Claim`], which people read, is true of this rule | One or two of the above, or a [`linear::Strategy`] |
//!
//! Each has private fields, and constructors that check. Failing that, they give an [`Objection`].
//!
//! ```
//! use nimlab_base::budget::Budget;
//! use nimlab_check::{Claim, Grounds, Known, ParityMask, Period, Periodic, Proved, Provable, one_heap};
//! use nimlab_rules::Definition;
//!
//! let budget = Budget::default();
//! let rule = Definition::parse("rule", "sum of n; move n -= k for k in primes if k < 4")?;
//! let game = one_heap(&rule.compile(&budget)?.form).expect("its heaps are independent");
//!
//! let period = Period { preperiod: 0, period: 5, saltus: 0 };
//! let check = |values| Periodic::new(&game, period, values, 100, ParityMask::none, &budget);
//! assert!(check(vec![0, 0, 1, 1, 3]).is_err());
//! let values = Known::Periodic(check(vec![0, 0, 1, 1, 2]).expect("these are the values"));
//!
//! let formula = "xor(n % 5 / 2 for n in h)".to_string();
//! let claim = Claim::Formula { of: Provable::Grundy, formula, heaps: None };
//! let proved = Proved::new(&rule, claim, Grounds::Values(values), u64::MAX, &budget).expect("it follows");
//! assert_eq!(proved.to_string(), "proved: on any number of heaps, the Grundy value is xor(n % 5 / 2 for n in h)");
//! # Ok::<(), nimlab_base::error::Error>(())
//! ```
//!
//! There is no other way to make one, and none can be changed:
//!
//! ```compile_fail,E0451
//! # use nimlab_check::{Claim, Proved};
//! fn forge(honest: Proved, claim: Claim) -> Proved {
//!     Proved { claim, ..honest }
//! }
//! ```
//!
//! ```compile_fail,E0616
//! fn forge(honest: &mut nimlab_check::Theorem, set: nimlab_check::automata::Dfa) {
//!     honest.set = set;
//! }
//! ```
//!
//! ```compile_fail,E0616
//! fn forge(honest: &mut nimlab_check::Periodic) {
//!     honest.period.period = 1;
//! }
//! ```
//!
//! # An order to read it in
//!
//! 1. `proved.rs`: how each kind of claim follows from a game's values. `claim.rs` has the claims, and
//!    `premises.rs` says which openings they are about.
//! 2. `form/`: when a game is a sum of single heaps, and its moves on a fixed number of heaps.
//! 3. `period/`: which moves large heaps have, the theorems on periods, and the check of each value.
//! 4. `induction/`: rules and formulas as automata, that play ends, and the induction. [`automata`] is its library.
//! 5. `summary/`: the induction on any number of heaps, of which a few are named and the rest summed up.
//! 6. `linear/`: proofs for all values of the parameters, and on many heaps. [`arithmetic`] is its library.
//! 7. `quotient/`: misère quotients.
//!
//! # Numbers
//!
//! Claims are about integers of any size. Where 64 bits are used for speed, the arithmetic is checked or rounds a
//! bound outwards, so a number that does not fit loses the proof.

pub mod arithmetic;
pub mod automata;
mod certificate;
mod claim;
mod form;
pub mod induction;
mod known;
pub mod linear;
mod objection;
pub mod period;
mod premises;
mod proved;
pub mod quotient;
mod summary;
mod thesis;

use nimlab_base::{Text, budget, error, limits, stack, text, wording};
use nimlab_rules as rules;

pub use certificate::{Document, WrittenRule};
pub use claim::{Claim, Provable, Question, Recurrence};
pub use form::{
    common_ground, members, one_heap, one_misere_heap, plain_families, result_at, without_generator,
};
pub use induction::Theorem;
pub use known::Known;
pub use objection::{Checked, Construct, Mistakes, Objection, Translated};
pub use period::{ParityMask, Period, Periodic};
pub use premises::Premises;
pub use proved::{Grounds, Proved};
pub use summary::{LaterPlay, SummaryPlan};
pub use thesis::{ThesisArgument, ValueNeed};

/// Methods race on threads, and hand their proofs over.
const _: fn(&(Periodic, Theorem, quotient::Quotient, Proved)) -> &(dyn Send + Sync) = |proofs| proofs;
