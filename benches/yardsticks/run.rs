//! Timing one program.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/yardsticks");

#[derive(Clone)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<String>,
    input: Option<PathBuf>,
}

pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn input_file(name: &str, text: &str) -> PathBuf {
    std::fs::write(scratch(name), text).expect("the scratch folder is writable");
    scratch(name)
}

impl Program {
    pub fn nimlab() -> Self {
        Self { path: env!("CARGO_BIN_EXE_nimlab").into(), arguments: Vec::new(), input: None }
    }

    /// Builds one of the C++ yardsticks, with the flags that its first lines give.
    pub fn built(name: &str, flags: &[&str]) -> Self {
        let source = format!("{HERE}/cpp/{name}.cpp");
        let status = Command::new("g++").args(flags).arg(source).arg("-o").arg(scratch(name)).status();
        assert!(status.expect("the benchmark needs g++").success(), "{name} did not build");
        Self { path: scratch(name), arguments: Vec::new(), input: None }
    }

    pub fn with(&self, words: &str) -> Self {
        Self {
            arguments: self.arguments.iter().cloned().chain(words.split(' ').map(String::from)).collect(),
            ..self.clone()
        }
    }

    pub fn reading(self, input: PathBuf) -> Self {
        Self { input: Some(input), ..self }
    }

    /// The whole process, from start to exit: the best of as many runs as fit in a few seconds.
    pub fn measure(&self) -> Measured {
        let start = Instant::now();
        let more = (1..20).take_while(|_| start.elapsed().as_secs() < 4).map(|_| self.run_once());
        more.fold(self.run_once(), |best, next| if next.seconds < best.seconds { next } else { best })
    }

    pub fn run_once(&self) -> Measured {
        let input = self
            .input
            .as_ref()
            .map_or(Stdio::null(), |path| File::open(path).expect("the input exists").into());
        let start = Instant::now();
        let mut command = Command::new(&self.path);
        let mut child = command
            .args(&self.arguments)
            .current_dir(HERE)
            .stdin(input)
            .stdout(Stdio::piped())
            .spawn()
            .expect("it starts");
        let mut output = String::new();
        child.stdout.take().expect("a pipe").read_to_string(&mut output).expect("text");
        let usage = child.wait4().expect("it ends");
        assert!(usage.status.success(), "{command:?} failed");
        Measured {
            seconds: start.elapsed().as_secs_f64(),
            megabytes: usage.rusage.maxrss as f64 / 1e6,
            output,
        }
    }
}
