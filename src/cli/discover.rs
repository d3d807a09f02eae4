//! `nimlab discover`

use nimlab::Pattern;

use crate::failure::Outcome;
use crate::files::Output;
use crate::options::{GAME_HELP, Limits, Settings};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = GAME_HELP)]
    game: String,
    #[command(flatten)]
    settings: Settings,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: Arguments) -> Outcome {
    let budget = arguments.limits.start();
    let discovery = arguments.settings.open(&arguments.game)?.discover(&Default::default(), &budget)?;
    crate::progress::finish();
    Output::Standard.write(|out| {
        if arguments.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&discovery)?)?);
        }
        for finding in &discovery.findings {
            if let Pattern::Period { preperiod, period, saltus, .. } = finding.pattern {
                let rise = if saltus > 0 { format!(" + {saltus}") } else { String::new() };
                writeln!(out, "proved: g(n + {period}) = g(n){rise} for all n >= {preperiod}")?;
            }
        }
        if discovery.findings.is_empty() {
            writeln!(out, "no finding")?;
        }
        Ok(discovery.tried.iter().try_for_each(|line| writeln!(out, "{line}"))?)
    })
}
