//! Notices a file that is read as positions, but looks like a judge's input or a b-file. Either has a position's
//! form on every line, so nothing else would show the slip.

use nimlab::Text;
use nimlab::plumbing::text;

/// Later rows are only counted.
const ROWS_KEPT: usize = 1000;
const FEWEST_TERMS: usize = 4;

#[derive(Default)]
pub struct LineShapes {
    rows: Vec<LineShape>,
    count: usize,
}

#[derive(Clone, Copy)]
struct LineShape {
    /// `None` if the row does not start with a count.
    first: Option<usize>,
    words: usize,
}

impl LineShapes {
    pub fn note(&mut self, line: &str) {
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        let Some(first) = words.next() else { return };
        self.count += 1;
        if self.rows.len() < ROWS_KEPT {
            self.rows.push(LineShape { first: first.parse().ok(), words: 1 + words.count() });
        }
    }

    pub fn warn(&self) {
        if let Some(message) = self.warning() {
            crate::progress::around(|| crate::language::tell(&text!("command-warning", message)));
        }
    }

    pub fn is_bfile(&self) -> bool {
        self.count >= FEWEST_TERMS && self.is_numbered(2)
    }

    fn warning(&self) -> Option<Text> {
        let (first, rest) = self.rows.split_first()?;
        let judges = |layout: &str| Some(text!("batch-looks-like-judge", layout));
        let announces = |rows_each: usize| {
            first.words == 1
                && !rest.is_empty()
                && first.first.and_then(|cases| cases.checked_mul(rows_each)) == Some(self.count - 1)
        };
        if self.is_bfile() {
            Some(text!("batch-looks-like-bfile"))
        } else if announces(2) && are_counted_lists(rest) {
            judges("T * (n h[n])")
        } else if self.count.is_multiple_of(2)
            && are_counted_lists(&self.rows)
            && self.rows.iter().any(|row| row.words > 1)
        {
            judges("n h[n]")
        } else if announces(1) && rest.iter().all(|row| row.first == Some(row.words - 1)) {
            judges("T * (n h[n])")
        } else if announces(1)
            && rest.iter().all(|row| row.words == rest[0].words)
            && (rest[0].words > 1 || self.count > 2 && !self.is_numbered(1))
        {
            judges(&format!("T * (h[{}])", rest[0].words))
        } else {
            None
        }
    }

    /// True if every row has so many words, and the first words count upwards.
    fn is_numbered(&self, words: usize) -> bool {
        let follows = |pair: &[LineShape]| {
            pair[1].first.is_some_and(|next| pair[0].first == next.checked_sub(1) && next > 0)
        };
        self.rows.iter().all(|row| row.words == words) && self.rows.windows(2).all(follows)
    }
}

/// True if each second row is as long as the row before it says. Two rows of one length are more likely positions.
fn are_counted_lists(rows: &[LineShape]) -> bool {
    let is_counted = |pair: &[LineShape]| {
        pair[0].first == Some(pair[1].words) && (pair[0].words == 1 || pair[0].words != pair[1].words)
    };
    rows.chunks_exact(2).all(is_counted)
}
