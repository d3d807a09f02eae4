//! The stated limits. docs/limits.md lists them for users.

/// Heaps in a position.
pub const HEAPS: usize = 10_000_000;
/// Decimal digits of a heap.
pub const DIGITS: usize = 100_000;
/// Bytes of rule text.
pub const RULE_BYTES: usize = 2 << 20;
/// Levels of brackets and prefix operators.
pub const NESTING: usize = 256;
/// Height of an expression tree, which bounds every recursion over one.
pub const EXPRESSION_HEIGHT: usize = 900;
/// Expression nodes in a rule once its helpers are written out.
pub const EXPRESSION_NODES: usize = 3_000_000;
/// Bindings in one `for`.
pub const BINDINGS: usize = 32;
/// Effects in one move.
pub const EFFECTS: usize = 256;
/// Winning moves in one answer.
pub const LISTED_MOVES: usize = 10_000;
/// Moves from one position, where they are visited one by one.
pub const MOVES_PER_POSITION: u64 = 1 << 25;
/// Values of one binding at one position.
pub const BINDING_VALUES: i64 = 1 << 32;
/// Moves in one line of play, in a search.
pub const SEARCH_DEPTH: usize = 12_000_000;
/// Heaps in a table.
pub const TABLE_HEAPS: usize = 1000;
/// Heaps in the openings of a count.
pub const COUNTED_HEAPS: u64 = 1_000_000_000_000_000_000;
/// Combinations of varied values in a table.
pub const VARIED_VALUES: u64 = 1_000_000;
/// The memory limit when none is given, on a machine that has room for it.
pub const DEFAULT_MEMORY: u64 = 4 << 30;
/// Work estimated to take longer is refused when no time limit is given.
pub const DEFAULT_PATIENCE_SECONDS: f64 = 3600.0;
/// Bytes of a certificate.
pub const CERTIFICATE_BYTES: usize = 64 << 20;
/// Heaps in a position of a match.
pub const PLAY_HEAPS: usize = 256;
/// Sticks in a heap of a match.
pub const PLAY_STICKS: u64 = 1_000_000;
/// Moves from one position of a match.
pub const PLAY_MOVES: usize = 20_000;
/// Actions in a match.
pub const PLAY_ACTIONS: usize = 10_000;
/// Bytes of a saved game, or of a request that holds one.
pub const PLAY_JSON_BYTES: usize = 8 << 20;
/// The number of a vertex in a list of edges.
pub const VERTEX: i64 = 10_000_000;
/// Characters of a canonical form, where it is written out.
pub const VALUE_CHARACTERS: usize = 1_000_000;
