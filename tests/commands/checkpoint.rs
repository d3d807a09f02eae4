use std::path::Path;

use crate::*;

const FIXTURE: &str = "tests/data/officers-v1.checkpoint";

fn in_folder(line: &str, folder: &Path) -> Command {
    let mut command = nimlab(line);
    command.current_dir(folder);
    command
}

#[test]
fn a_killed_run_resumes_to_the_same_values() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nimlab"));
    let mut child = command
        .args("table 0.6 --max 1e9 --count --time-limit 600 --checkpoint kept".split(' '))
        .current_dir(&folder)
        .spawn()
        .unwrap();
    while !folder.path().join("kept").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let line = "table 0.6 --max 12000 --grundy --format csv";
    assert_eq!(output_of(&mut in_folder(&format!("{line} --checkpoint kept"), folder.path())), answer(line));
}

#[test]
fn a_version_1_file_opens_whole_under_any_name_of_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept");
    std::fs::copy(FIXTURE, &kept).unwrap();
    for (game, max) in [("officers", 5000), ("0.6", 9000)] {
        let line = format!("table {game} --max {max} --grundy --format csv");
        assert_eq!(
            output_of(&mut in_folder(&format!("{line} --checkpoint kept"), folder.path())),
            answer(&line)
        );
        // It is replaced only when there is more to keep.
        assert_eq!(std::fs::read(&kept).unwrap() == std::fs::read(FIXTURE).unwrap(), max == 5000);
    }
}

#[test]
fn a_file_that_cannot_serve_is_refused_by_name_and_left_alone() {
    let good = std::fs::read(FIXTURE).unwrap();
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (game, bytes, cause) in [
        ("0.161", good.clone(), "`kept` is from another game, `officers`"),
        ("0.6", changed(3000, 0xFF), "`kept` is damaged"),
        ("0.6", good[..good.len() - 1].to_vec(), "`kept` is damaged"),
        ("0.6", changed("nimlab checkpoint ".len(), b'7'), "`kept` has version 7"),
        ("0.6", b"my thesis".to_vec(), "`kept` is not a nimlab checkpoint"),
        ("wythoff", good.clone(), "this game has none"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("kept"), &bytes).unwrap();
        assert_refused(
            &mut in_folder(&format!("table {game} --max 9000 --count --checkpoint kept"), folder.path()),
            2,
            cause,
        );
        assert_eq!(std::fs::read(folder.path().join("kept")).unwrap(), bytes);
    }
}
