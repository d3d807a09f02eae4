//! One row for each game of a family, in a file that a later run resumes from.
//!
//! Rows are kept in the family's order. So a file is always a prefix of the finished one, and the number of
//! its rows is all that a resumed run needs to know.

mod family;
mod file;
mod format;
mod job;
mod row;
mod workers;

pub use self::family::Family;
pub(crate) use self::file::RowFile;
pub use self::format::SurveyFormat;
pub(crate) use self::format::tag;
pub(crate) use self::job::Job;
pub use self::job::SurveyOptions;
pub use self::row::{SurveyRow, SurveyVerdict};
pub(crate) use self::workers::in_order;
