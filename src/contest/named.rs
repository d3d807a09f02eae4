//! The problems that are known by name.

#[derive(Debug)]
pub struct NamedProblem {
    pub names: &'static [&'static str],
    pub game: &'static str,
    pub layout: &'static str,
    pub say: &'static str,
    pub is_increasing: bool,
}

pub static NAMED_PROBLEMS: [NamedProblem; 4] = [
    NamedProblem {
        names: &["hdu2516"],
        game: "fibonacci",
        layout: "n until 0",
        say: "First win,Second win",
        is_increasing: false,
    },
    NamedProblem {
        names: &["abc297g", "abc297_g"],
        game: "range",
        layout: "1 * (N L R h[N])",
        say: "First,Second",
        is_increasing: false,
    },
    NamedProblem {
        names: &["p2599"],
        game: "nim+ends",
        layout: "T * (n h[n])",
        say: "1,0",
        is_increasing: false,
    },
    NamedProblem {
        names: &["arc137c", "arc137_c"],
        game: "lower-largest",
        layout: "1 * (N h[N])",
        say: "Alice,Bob",
        is_increasing: true,
    },
];
