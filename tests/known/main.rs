//! The library against answers that were found without it. tests/data/README.md lists them.

mod canonical_forms;
mod contest_answers;
mod contest_samples;
mod draws_and_players;
mod misere;
mod periods;
mod pitfalls;
mod public_games;
mod sequences;
mod smith_and_genus;
mod twists;

use nimlab::{
    Budget, Contents, Fate, Game, Method, Moves, Solution, SolveOptions, Solver, Table, TableRequest,
};
use serde_json::Value;

/// The cheapest method, and the one that relies on no theory.
const METHODS: [Option<Method>; 2] = [None, Some(Method::Search)];

fn entries(file: &str) -> Vec<Value> {
    let path = format!("{}/tests/data/{file}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn entry(file: &str, id: &str) -> Value {
    entries(file).into_iter().find(|entry| entry["id"] == id).unwrap()
}

fn numbers(list: &Value) -> Vec<i64> {
    serde_json::from_value(list.clone()).unwrap()
}

fn game(text: &str) -> Game {
    Game::parse(text).unwrap()
}

fn example(id: &str) -> Game {
    Game::open(&format!("{}/examples/{id}.rules", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn solve(game: &Game, heaps: &[i64], moves: Moves, method: Option<Method>) -> Solution {
    let mut options = SolveOptions::default();
    (options.moves, options.method) = (moves, method);
    let solved = Solver::new(game, options, &Budget::default()).unwrap().solve(heaps.iter().copied());
    solved.unwrap_or_else(|error| panic!("{error}\n{}on {heaps:?} by {method:?}", game.rule_text()))
}

fn joined(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

fn example_with(id: &str, settings: &[(&str, &[i64])]) -> Game {
    settings.iter().fold(example(id), |game, (name, value)| game.set(name, &joined(value)).unwrap())
}

fn spelt(game: &Game, letters: &str) -> Vec<i64> {
    game.read_position(letters).unwrap().iter().map(|heap| heap.to_i64().unwrap()).collect()
}

/// Answers many positions of one game, which may have draws.
struct Oracle(Solver);

impl Oracle {
    fn new(game: &Game) -> Self {
        Self::asking(game, Moves::First(0), false)
    }

    fn asking(game: &Game, moves: Moves, length: bool) -> Self {
        let mut options = SolveOptions::default();
        (options.moves, options.length) = (moves, length);
        Self(Solver::new(game, options, &Budget::default()).unwrap())
    }

    fn searching(game: &Game) -> Self {
        let mut options = SolveOptions::default();
        (options.moves, options.method) = (Moves::First(0), Some(Method::Search));
        Self(Solver::new(game, options, &Budget::default()).unwrap())
    }

    fn solve(&mut self, heaps: &[i64]) -> Solution<Fate> {
        self.0.solve_with_draws(heaps.iter().copied()).unwrap_or_else(|error| panic!("{error}\non {heaps:?}"))
    }

    fn wins(&mut self, heaps: &[i64]) -> bool {
        self.solve(heaps).outcome == Fate::Win
    }

    fn score(&mut self, heaps: &[i64]) -> i64 {
        self.solve(heaps).score.unwrap().to_i64().unwrap()
    }
}

/// `None` in a draw.
fn length_of(solution: &Solution<Fate>) -> Option<i64> {
    solution.length.as_ref().unwrap().as_ref().map(|length| length.to_i64().unwrap())
}

/// The heaps after a move that keeps their number.
fn after(heaps: &[i64], play: &nimlab::Move) -> Vec<i64> {
    let mut heaps = heaps.to_vec();
    for change in &play.changes {
        heaps[change.heap - 1] = change.to[0].to_i64().unwrap();
    }
    heaps
}

/// Every list of so many of these sizes.
fn tuples(sizes: impl IntoIterator<Item = i64>, count: usize) -> Vec<Vec<i64>> {
    let sizes: Vec<i64> = sizes.into_iter().collect();
    (0..count).fold(vec![Vec::new()], |shorter, _| {
        shorter
            .iter()
            .flat_map(|start| sizes.iter().map(move |&size| [start, &[size][..]].concat()))
            .collect()
    })
}

fn request(heaps: usize, max: u64, contents: Contents, method: Option<Method>) -> TableRequest {
    let mut request = TableRequest::new(max);
    (request.heaps, request.contents, request.method) = (Some(heaps), contents, method);
    request
}

fn table(game: &Game, request: &TableRequest) -> Table {
    Table::new(game, request, &Budget::default())
        .unwrap_or_else(|error| panic!("{error}\n{}{request:?}", game.rule_text()))
}

fn rows<T>(table: &Table, read: impl Fn(nimlab::Row) -> T) -> Vec<T> {
    let mut rows = Vec::new();
    let visit = |row: nimlab::Row| {
        rows.push(read(row));
        Ok::<(), nimlab::Error>(())
    };
    table.each_row(visit).unwrap();
    rows
}

fn losses(game: &Game, heaps: usize, max: u64, method: Option<Method>) -> Vec<Vec<i64>> {
    rows(&table(game, &request(heaps, max, Contents::Losing, method)), |row| row.position.to_vec())
}

/// In lexicographic order of the positions.
fn grundy_values(game: &Game, heaps: usize, max: u64, method: Option<Method>) -> Vec<i64> {
    rows(&table(game, &request(heaps, max, Contents::Grundy, method)), |row| row.grundy.unwrap() as i64)
}

/// The number of the one heap that the first winning move changes, and what it leaves there.
fn first_move(solution: &Solution) -> Option<(usize, i64)> {
    let [change] = &solution.moves.first()?.changes[..] else { panic!("{solution:?}") };
    Some((change.heap, change.to[0].to_i64().unwrap()))
}
