//! `nimlab count`

use std::io::Write;
use std::ops::RangeInclusive;

use nimlab::plumbing::{half_width, text};
use nimlab::{CountRequest, Error, Int};

use crate::failure::{CommandError, CommandResult};
use crate::files::Input;
use crate::options::{LimitFlags, MethodChoice, SetFlags, heap_size, list_file, natural};

#[derive(clap::Args)]
pub struct CountArguments {
    game: String,
    #[arg(long, value_name = "D", value_parser = heap_counts, allow_negative_numbers = true)]
    heaps: Option<RangeInclusive<u64>>,
    #[arg(long, value_name = "A", value_parser = heap_size, allow_negative_numbers = true)]
    min: Option<Int>,
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max: Option<String>,
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    sizes: Option<String>,
    #[arg(long, value_name = "T", value_parser = heap_size, allow_negative_numbers = true)]
    total: Option<Int>,
    #[arg(long)]
    sorted: bool,
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    #[arg(long)]
    wins: bool,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sum: Option<String>,
    #[arg(long = "mod", value_name = "M", value_parser = heap_size, allow_negative_numbers = true)]
    modulus: Option<Int>,
    #[arg(long)]
    json: bool,
    #[arg(long)]
    explain: bool,
    #[arg(long, value_enum, default_value_t)]
    method: MethodChoice,
    #[command(flatten)]
    settings: SetFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: CountArguments) -> CommandResult {
    let budget = arguments.limits.start();
    let game = arguments.settings.open(&arguments.game)?;
    let count = game.count(&arguments.request()?, &budget)?;
    crate::progress::finish();
    if arguments.explain {
        let method = crate::solve::method_name(count.method);
        crate::language::tell(&text!("answer-method-and-kernel", method, kernel = count.kernel));
    }
    let quote = if arguments.json { "\"" } else { "" };
    Ok(writeln!(std::io::stdout(), "{quote}{}{quote}", count.value)?)
}

impl CountArguments {
    fn request(&self) -> CommandResult<CountRequest> {
        let mut request = CountRequest::default();
        if let Some(max) = &self.max {
            request.max = sizes_in(max).map_err(|failure| failure.at("--max"))?;
        }
        if let Some(sizes) = &self.sizes {
            read_sizes(sizes, &mut request).map_err(|failure| failure.at("--sizes"))?;
        }
        (request.heaps, request.min) = (self.heaps.clone(), self.min.clone().unwrap_or_default());
        (request.total, request.sorted, request.wins) = (self.total.clone(), self.sorted, self.wins);
        (request.condition, request.sum) = (self.condition.clone(), self.sum.clone());
        (request.modulus, request.method) = (self.modulus.clone(), self.method.only());
        Ok(request)
    }
}

fn read_sizes(written: &str, request: &mut CountRequest) -> CommandResult {
    match list_file(written) {
        Some(path) => request.read_sizes(&Input::open(Some(path))?.read_all()?)?,
        None => request.sizes = Some(sizes_in(written)?),
    }
    Ok(())
}

/// On the command line a comma always parts two sizes, so only what cannot be a size, as in `1,000`, is refused.
fn sizes_in(written: &str) -> CommandResult<Vec<Int>> {
    let plain: String = written.chars().map(half_width).collect();
    let size = |item: &str| match item.trim() {
        item if item.len() == 3 && item.starts_with('0') && plain.contains(',') => Err(
            CommandError::bad_input(text!("argument-thousands", written = plain.escape_debug().to_string())),
        ),
        item => Ok(heap_size(item)?),
    };
    let items = plain.trim().trim_start_matches(['[', '(']).trim_end_matches([']', ')']).trim();

    if items.contains(',') || items.is_empty() {
        items.split(',').map(size).collect()
    } else {
        items.split_whitespace().map(size).collect()
    }
}

fn heap_counts(written: &str) -> Result<RangeInclusive<u64>, Error> {
    let (first, last) = written.split_once("..").unwrap_or((written, written));
    Ok(natural(first)?..=natural(last.trim_start_matches('='))?)
}
