//! Building and timing one program.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/yardsticks");

/// Reduces a program's output to the answer that is compared. It must not hold much, because a child's peak
/// memory is never reported as less than its parent's.
pub type Reader = fn(&mut dyn BufRead) -> String;

#[derive(Clone)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<String>,
    input: Option<PathBuf>,
    reader: Reader,
}

pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
    pub answer: String,
    /// The time of another build of nimlab on the same work, if one is named and can do it.
    pub other_seconds: Option<f64>,
}

/// Another build of nimlab to run side by side with this one, such as the last release.
pub fn other_build() -> Option<PathBuf> {
    std::env::var_os("NIMLAB_OTHER").map(PathBuf::from)
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn input_file(name: &str, text: &str) -> PathBuf {
    std::fs::write(scratch(name), text).expect("the scratch folder is writable");
    scratch(name)
}

fn build(command: &mut Command) {
    assert!(command.current_dir(HERE).status().is_ok_and(|status| status.success()), "{command:?} failed");
}

impl Program {
    fn at(path: PathBuf) -> Self {
        let reader: Reader = |output| std::io::read_to_string(output).expect("text").trim().into();
        Self { path, arguments: Vec::new(), input: None, reader }
    }

    pub fn nimlab(words: &str) -> Self {
        Self::at(env!("CARGO_BIN_EXE_nimlab").into()).with(words)
    }

    /// One of the C++ yardsticks, with the flags that its first lines give.
    pub fn cpp(name: &str, flags: &[&str]) -> Self {
        build(Command::new("g++").args(flags).arg(format!("cpp/{name}.cpp")).arg("-o").arg(scratch(name)));
        Self::at(scratch(name))
    }

    /// C++ that nimlab has written.
    pub fn of_source(name: &str, source: &str) -> Self {
        let path = input_file(&format!("{name}.cpp"), source);
        build(Command::new("g++").arg("-O2").arg(path).arg("-o").arg(scratch(name)));
        Self::at(scratch(name))
    }

    /// A Rust peer, installed in the scratch folder and compiled for this processor.
    pub fn installed(name: &str, source: &str) -> Self {
        let path = scratch("bin").join(name);
        if !path.exists() {
            let mut cargo = Command::new(env!("CARGO"));
            build(
                cargo
                    .args(["install", "--quiet", "--root"])
                    .arg(scratch(""))
                    .args(source.split(' '))
                    .env("RUSTFLAGS", "-C target-cpu=native"),
            );
        }
        Self::at(path)
    }

    /// A peer whose command is the value of an environment variable, if that is set.
    pub fn named_by(variable: &str) -> Option<Self> {
        let command = std::env::var(variable).ok()?;
        let mut words = command.split_whitespace();
        Some(Self {
            arguments: words.clone().skip(1).map(String::from).collect(),
            ..Self::at(words.next()?.into())
        })
    }

    pub fn with(&self, words: &str) -> Self {
        Self {
            arguments: self.arguments.iter().cloned().chain(words.split(' ').map(String::from)).collect(),
            ..self.clone()
        }
    }

    /// For an argument that may hold spaces.
    pub fn with_word(mut self, word: String) -> Self {
        self.arguments.push(word);
        self
    }

    pub fn reading(self, input: PathBuf) -> Self {
        Self { input: Some(input), ..self }
    }

    pub fn read_by(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// The whole process, from start to exit: the best of as many runs as start within three seconds.
    /// Runs of the other build alternate with them, so that both meet the same noise.
    pub fn measure(&self) -> Measured {
        let is_nimlab = self.path == Path::new(env!("CARGO_BIN_EXE_nimlab"));
        let other = other_build().filter(|_| is_nimlab).map(|path| Self { path, ..self.clone() });
        let (start, seconds) = (Instant::now(), if other.is_some() { 6 } else { 3 });
        let run = || Measured {
            other_seconds: other.as_ref().and_then(|other| Some(other.try_once()?.seconds)),
            ..self.run_once()
        };
        let more = (1..20).take_while(|_| start.elapsed().as_secs() < seconds).map(|_| run());
        more.fold(run(), |best, next| {
            let other_seconds = best.other_seconds.zip(next.other_seconds).map(|(best, next)| best.min(next));
            Measured { other_seconds, ..if next.seconds < best.seconds { next } else { best } }
        })
    }

    pub fn run_once(&self) -> Measured {
        self.try_once().unwrap_or_else(|| panic!("{} {:?} failed", self.path.display(), self.arguments))
    }

    /// Nothing if the program fails, as an older build does on a newer rule.
    fn try_once(&self) -> Option<Measured> {
        let input = self
            .input
            .as_ref()
            .map_or(Stdio::null(), |path| File::open(path).expect("the input exists").into());
        let mut command = Command::new(&self.path);
        command
            .args(&self.arguments)
            .current_dir(HERE)
            .stdin(input)
            .stdout(File::create(scratch("output")).expect("a file"));
        let start = Instant::now();
        let usage = command.spawn().and_then(|child| child.wait4()).expect("it runs");
        let seconds = start.elapsed().as_secs_f64();
        if !usage.status.success() {
            return None;
        }
        let answer = (self.reader)(&mut BufReader::new(File::open(scratch("output")).expect("a file")));
        Some(Measured { seconds, megabytes: usage.rusage.maxrss as f64 / 1e6, answer, other_seconds: None })
    }
}
