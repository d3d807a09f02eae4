//! `nimlab discover`

use std::io::{IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};

use nimlab::plumbing::text;
use nimlab::{Certificate, DiscoverOptions, Discovery, ErrorKind, Quantity, Text};

use crate::failure::CommandResult;
use crate::files::{FileRoles, Output};
use crate::language::{shown, tell};
use crate::options::{LimitFlags, SetFlags, heap_count, natural};

#[derive(clap::Args)]
pub struct DiscoverArguments {
    game: String,
    #[arg(long, value_name = "D", value_parser = heap_count, allow_negative_numbers = true)]
    heaps: Option<usize>,
    #[arg(long, value_name = "A", value_parser = natural, allow_negative_numbers = true)]
    min: Option<u64>,
    #[arg(long, value_name = "N", value_parser = natural, allow_negative_numbers = true, conflicts_with_all = ["length", "score"])]
    max: Option<u64>,
    #[arg(long)]
    length: bool,
    #[arg(long, conflicts_with = "length")]
    score: bool,
    #[arg(long)]
    periods_only: bool,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["length", "score"])]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    keeping: Keeping,
    #[command(flatten)]
    settings: SetFlags,
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

// The files that a proof is written to.
#[derive(clap::Args)]
pub struct Keeping {
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    walnut: Option<PathBuf>,
}

impl Keeping {
    /// Fails if a file cannot be written, or would replace another or one that is read, before any long work.
    pub fn check<'a>(
        &self,
        games: impl IntoIterator<Item = &'a String>,
        settings: &SetFlags,
        checkpoint: Option<&Path>,
    ) -> CommandResult {
        let commands = self.commands();
        FileRoles::default()
            .games(games)
            .lists(settings)
            .checkpoint(checkpoint)
            .results(None)
            .output(text!("role-certificate"), self.save.as_deref())
            .output(text!("role-graphviz"), self.dot.as_deref())
            .output(text!("role-walnut"), self.walnut.as_deref())
            .output(text!("role-walnut-commands"), commands.as_deref())
            .check()?;
        let paths = [&self.save, &self.dot, &self.walnut, &commands];
        paths.into_iter().flatten().try_for_each(|path| Output::check(path))
    }

    /// Beside the Walnut file, unless that is a stream or a device.
    fn commands(&self) -> Option<PathBuf> {
        let is_stream = |path: &Path| {
            path == Path::new("-") || path.starts_with("/dev") || path.exists() && !path.is_file()
        };
        self.walnut
            .as_deref()
            .filter(|path| !is_stream(path))
            .map(|path| path.with_added_extension("commands"))
    }

    /// Automata come last among findings, so the last proof has the best one to draw.
    pub fn write(&self, proofs: &[&Certificate]) -> CommandResult {
        let drawn =
            |draw: fn(&Certificate) -> Option<String>| proofs.iter().rev().find_map(|proof| draw(proof));
        let write =
            |path: &Option<PathBuf>, make: &dyn Fn() -> Option<String>, lack: fn(String) -> Text| match path
                .as_ref()
                .map(|path| (path, make()))
            {
                Some((path, Some(text))) => {
                    Output::open(Some(path))?.write(|out| Ok(out.write_all(text.as_bytes())?))
                }
                Some((path, None)) => {
                    tell(&lack(path.display().to_string()));
                    Ok(())
                }
                None => Ok(()),
            };
        let no_automaton = |path| text!("answer-no-automaton", path);
        write(&self.save, &|| proofs.first().map(|proof| proof.to_json()), |path| {
            text!("answer-no-certificate", path)
        })?;
        write(&self.dot, &|| drawn(Certificate::to_graphviz), no_automaton)?;
        write(&self.walnut, &|| drawn(Certificate::to_walnut), no_automaton)?;
        let Some(proof) = proofs.iter().rfind(|proof| self.walnut.is_some() && proof.to_walnut().is_some())
        else {
            return Ok(());
        };
        let name = self.walnut.as_deref().and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
        write(&self.commands(), &|| proof.to_walnut_commands(&name), |path| text!("answer-no-commands", path))
    }
}

pub fn run(arguments: DiscoverArguments) -> CommandResult {
    if arguments.checkpoint.is_some() {
        crate::stop::allow_for_tidying();
    }
    let budget = arguments.limits.start();
    let game = arguments.settings.open(&arguments.game)?;
    arguments.keeping.check([&arguments.game], &arguments.settings, arguments.checkpoint.as_deref())?;
    let mut options = DiscoverOptions::default();
    (options.heaps, options.periods_only) = (arguments.heaps, arguments.periods_only);
    options.of = arguments.length.then_some(Quantity::Length).or(arguments.score.then_some(Quantity::Score));
    options.min = arguments.min.unwrap_or(0);
    (options.max, options.checkpoint) = (arguments.max, arguments.checkpoint.clone());
    // Someone who watches sees each finding as it arrives. A script gets them in their fixed order.
    let is_watched = !arguments.json && stdout().is_terminal();
    let discovery = game.discover_with(&options, &budget, |finding| {
        if is_watched {
            // A terminal that cannot be written to is reported with the last lines.
            let _ = crate::progress::around(|| writeln!(stdout(), "{}", shown(finding.text())));
        }
    })?;
    crate::progress::finish();
    let proofs: Vec<_> =
        discovery.findings.iter().filter_map(|finding| finding.certificate.as_ref()).collect();
    arguments.keeping.write(&proofs)?;
    Output::Standard.write(|out| {
        if arguments.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&discovery)?)?);
        }
        discovery
            .findings
            .iter()
            .filter(|_| !is_watched)
            .try_for_each(|finding| writeln!(out, "{}", shown(finding.text())))?;
        // The error says why a quotient fell short.
        if discovery.shortfall().is_some() { Ok(()) } else { write_what_was_tried(&discovery, out) }
    })?;
    // What was found before Ctrl-C is kept, and the exit code still tells of it.
    match budget.check() {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error.into()),
        _ => discovery.shortfall().map_or(Ok(()), |error| Err(error.clone().into())),
    }
}

fn write_what_was_tried(discovery: &Discovery, out: &mut dyn Write) -> CommandResult {
    if discovery.findings.is_empty() {
        writeln!(out, "{}", shown(&text!("answer-no-finding")))?;
    }
    let mut tried = discovery.tried_texts().iter().map(|line| text!("answer-tried", line));
    Ok(tried.try_for_each(|line| writeln!(out, "{}", shown(&line)))?)
}
