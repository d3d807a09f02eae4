//! Many exported programs, compiled as one file, since the compiler's start is most of their time.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use nimlab::{
    Budget, Export, ExportOptions, FailureKind, Game, Method, Problem, ProgramLanguage, StressOptions,
};

pub struct ExportCase {
    pub label: String,
    pub problem: Problem,
    pub max: i64,
}

impl ExportCase {
    pub fn new(label: &str, game: &Game, layout: &str, say: &str) -> Self {
        Self { label: label.into(), problem: Problem::new(game, layout, Some(say)).unwrap(), max: 5 }
    }

    /// False if no case is found that both finish soon.
    fn is_confirmed_by(&self, command: &[OsString], source: &str) -> bool {
        let mut options = StressOptions::default();
        (options.batch, options.rounds, options.duration) = (true, 1, Duration::from_millis(100));
        // Some rules assume larger heaps, or more of them.
        let bounds = [(self.max, if self.max > 99 { 6 } else { 4 }), (self.max, 19), (15, 8)];
        bounds.into_iter().any(|(max, heaps)| {
            (options.bounds.max, options.bounds.heaps) = (max.into(), Some(1..=heaps));
            let Ok(stress) = self.problem.stress(command, &options, &Budget::default()) else { return false };
            let fault = stress.failure.as_ref().filter(|failure| failure.kind != FailureKind::Hang);
            assert!(fault.is_none(), "{}: {fault:#?}\n{source}", self.label);
            stress.failure.is_none() && stress.small + stress.large > 0
        })
    }
}

#[derive(Default)]
pub struct ExportBatch(Vec<(ExportCase, [String; 2])>);

fn is_installed(program: &str) -> bool {
    let is_there =
        Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success());
    assert!(is_there || std::env::var_os("NIMLAB_NEEDS_TOOLS").is_none(), "there is no {program}");
    is_there
}

impl ExportBatch {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns the C++.
    pub fn add(&mut self, case: ExportCase, method: Method) -> nimlab::Result<Export> {
        let export = |language| {
            let mut options = ExportOptions::new(language);
            (options.method, options.tries_out) = (Some(method), false);
            case.problem.export(&options, &Budget::default())
        };
        let (cpp, python) = (export(ProgramLanguage::Cpp)?, export(ProgramLanguage::Python)?);
        self.0.push((case, [cpp.source.clone(), python.source]));
        Ok(cpp)
    }

    /// Each program is a namespace, and an argument says which to run.
    fn compiled(&self, folder: &Path) -> OsString {
        let (mut includes, mut programs, mut calls) =
            (BTreeSet::from(["#include <cstdlib>"]), String::new(), String::new());
        for (index, (_, [source, _])) in self.0.iter().enumerate() {
            let (own, rest): (Vec<_>, Vec<_>) = source.lines().partition(|line| line.starts_with("#include"));
            includes.extend(own);
            programs += &format!(
                "namespace p{index} {{\n{}\n}}\n",
                rest.join("\n").replace("int main()", "void start()")
            );
            calls += &format!("p{index}::start, ");
        }
        let main = format!(
            "int main(int, char **words) {{ void (*all[])() = {{{calls}}}; all[atoi(words[1])](); }}\n"
        );
        let (source, binary) = (folder.join("all.cpp"), folder.join("all"));
        std::fs::write(&source, Vec::from_iter(includes).join("\n") + "\n" + &programs + &main).unwrap();
        let flags = "-std=c++17 -Wall -Wextra -pedantic -Werror -ftrapv -D_GLIBCXX_ASSERTIONS -o".split(' ');
        let output = Command::new("g++").args(flags).args([&binary, &source]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        binary.into()
    }

    /// Returns the labels of those that could not be compared. A language whose tool is missing is skipped.
    pub fn run(&self) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let (binary, has_python) =
            (is_installed("g++").then(|| self.compiled(folder.path())), is_installed("python3"));
        let is_confirmed = |index: usize, case: &ExportCase, [cpp, python]: &[String; 2]| {
            let script = folder.path().join(format!("p{index}.py"));
            std::fs::write(&script, python).unwrap();
            binary.iter().all(|binary| case.is_confirmed_by(&[binary.clone(), index.to_string().into()], cpp))
                && (!has_python
                    || case.is_confirmed_by(&["python3".into(), "-SI".into(), script.into()], python))
        };
        let unconfirmed =
            self.0.iter().enumerate().filter(|(index, (case, sources))| !is_confirmed(*index, case, sources));
        unconfirmed.map(|(_, (case, _))| case.label.clone()).collect()
    }
}
