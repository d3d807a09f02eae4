//! `nimlab solve`

mod batch;
mod column;
mod lookalike;
mod prompt;
mod words;

use std::path::{Path, PathBuf};

use nimlab::plumbing::{PositionReader, WrittenPosition, lines, text};
use nimlab::{Game, Int, Moves, SolveOptions, Solver};

use self::batch::BatchRun;
pub use self::words::{method_name, outcome_name};
use crate::failure::{CommandError, CommandResult};
use crate::files::{FileRoles, Input, Output};
use crate::options::{LimitFlags, MethodChoice, SetFlags, natural};

const MOST_HEAPS_KEPT: usize = 1 << 14;

#[derive(clap::Args)]
pub struct SolveArguments {
    game: String,
    #[arg(value_name = "HEAP", allow_negative_numbers = true, conflicts_with_all = ["input", "batch"])]
    heaps: Vec<String>,
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[arg(long)]
    batch: bool,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "heaps")]
    column: Option<u32>,
    #[arg(long, value_name = "N|all|legal", value_parser = moves, allow_negative_numbers = true)]
    moves: Option<Moves>,
    #[arg(long)]
    explain: bool,
    #[arg(long)]
    grundy: bool,
    #[arg(long)]
    value: bool,
    #[arg(long)]
    genus: bool,
    #[arg(long)]
    length: bool,
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    method: MethodChoice,
    #[command(flatten)]
    settings: SetFlags,
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

fn moves(text: &str) -> nimlab::Result<Moves> {
    Ok(match text.to_ascii_lowercase().as_str() {
        "all" => Moves::All,
        "legal" => Moves::Legal,
        _ => Moves::First(natural(text)?.try_into().unwrap_or(usize::MAX)),
    })
}

pub fn run(arguments: SolveArguments) -> CommandResult {
    arguments.files().check()?;
    if arguments.checkpoint.is_some() {
        crate::stop::allow_for_tidying();
    }
    let budget = arguments.limits.start();
    let game = arguments.settings.open(&arguments.game)?;
    let solver_of = |game: &Game, names: &[String], values: &[Int]| -> CommandResult<Solver> {
        Ok(Solver::new(&arguments.with_columns(game, names, values)?, arguments.options(), &budget)?)
    };
    let solver_for = |names: &[String], values: &[Int]| solver_of(&game, names, values);
    // An error in the game is told before input is waited for, unless a column may yet supply what it lacks.
    let ready = game.missing_params().is_empty().then(|| solver_for(&[], &[])).transpose()?;
    let mut reader = PositionReader::new(&game);
    if arguments.batch {
        return BatchRun::new(&arguments, reader, ready, &solver_for)
            .run(Input::open(arguments.input.as_deref())?);
    }
    let (WrittenPosition { heaps, values }, written) = arguments.position(&game, &mut reader)?;
    let had_letters = game.in_letters([]).is_some();
    // JSON says the same however a position is written.
    let game = if arguments.json { game } else { game.written_like(&written) };
    drop(written);
    let is_unchanged = values.is_empty() && had_letters == game.in_letters([]).is_some();
    let mut solver = match ready.filter(|_| is_unchanged) {
        Some(solver) => solver,
        None => solver_of(&game, reader.settings(), &values)?,
    };
    // The solver can reuse the memory of a position that is too long to be shown.
    let shown = (heaps.len() <= MOST_HEAPS_KEPT).then(|| heaps.clone());
    let solution = solver.solve_with_draws(heaps)?;
    crate::progress::finish();
    Output::Standard.write(|out| {
        if arguments.json {
            words::write_json(&solution, out)
        } else {
            words::write_text(&solution, (&game, shown.as_deref()), out)
        }
    })
}

impl SolveArguments {
    fn files(&self) -> FileRoles {
        let input = self.input.as_deref().or(self.batch.then_some(Path::new("-")));
        let inputs =
            FileRoles::default().games([&self.game]).lists(&self.settings).input(text!("role-input"), input);
        inputs.checkpoint(self.checkpoint.as_deref()).results(None)
    }

    fn options(&self) -> SolveOptions {
        let mut options = SolveOptions::default();
        options.moves = self.moves.unwrap_or_default();
        options.method = self.method.only();
        options.grundy = self.grundy;
        options.value = self.value;
        options.genus = self.genus;
        options.length = self.length;
        options.explain = self.explain;
        options.checkpoint = self.checkpoint.clone();
        options
    }

    /// The position, and the text that it was read from.
    fn position(&self, game: &Game, reader: &mut PositionReader) -> CommandResult<(WrittenPosition, String)> {
        if let Some(path) = &self.input {
            let text = column::chosen_parts(Input::open(Some(path))?.read_all()?, self.column)?;
            self.warn_of_bfile(&text);
            return Ok((reader.read_whole(&text)?, text));
        }
        if self.heaps.is_empty() {
            return Err(CommandError::bad_input(text!("argument-no-heaps")));
        }
        let text = self.heaps.join(" ");
        Ok((WrittenPosition { heaps: game.read_position(&text)?, values: Vec::new() }, text))
    }

    fn warn_of_bfile(&self, text: &str) {
        let mut shapes = lookalike::LineShapes::default();
        // One position may be a line of millions of heaps, which is not worth a second look.
        lines(text).take_while(|line| line.len() < 1 << 10).take(100).for_each(|line| shapes.note(line));
        if shapes.is_bfile() {
            shapes.warn();
        }
    }

    /// The game with the parameters and memories that the columns of one row give.
    fn with_columns(&self, game: &Game, names: &[String], values: &[Int]) -> CommandResult<Game> {
        if self.checkpoint.is_some() && !names.is_empty() {
            return Err(CommandError::bad_input(text!("argument-checkpoint-and-column")));
        }
        names.iter().zip(values).try_fold(game.clone(), |game, (name, value)| {
            if self.settings.has(name) {
                let name = name.escape_debug().to_string();
                return Err(CommandError::bad_input(text!("argument-set-and-column", name)));
            }
            Ok(game.set(name, &value.to_string())?)
        })
    }
}
