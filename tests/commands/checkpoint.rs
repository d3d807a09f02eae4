use crate::*;

const FIXTURE: &str = "tests/data/officers-v1.checkpoint";
const LONG_RUN: &str = "table 0.6 --max 1e9 --count --time-limit 600 --checkpoint kept";

#[test]
fn a_killed_run_resumes_to_the_same_values() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = spawned_in(LONG_RUN, &folder);
    wait_until(&mut child, || folder.path().join("kept").exists());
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
        ("wythoff", good.clone(), "this game has neither"),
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

#[test]
fn a_file_in_use_is_refused_though_it_was_replaced_and_is_free_after_a_kill() {
    for resumes in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let kept = folder.path().join("kept");
        let start = if resumes { std::fs::copy(FIXTURE, &kept).unwrap() } else { 0 };
        let mut child = spawned_in(LONG_RUN, &folder);
        wait_until(&mut child, || kept.metadata().is_ok_and(|file| file.len() > start));
        for line in [
            "table 0.6 --max 50 --count --checkpoint ./kept",
            "solve 0.6 50 --checkpoint kept",
            "table nim --max 3 -o kept",
        ] {
            assert_refused(&mut in_folder(line, &folder), 2, "in use by another run");
        }
        child.kill().unwrap();
        child.wait().unwrap();
        in_folder("solve 0.6 50 --checkpoint kept", &folder).assert().success();
    }
}

#[test]
fn of_two_runs_that_began_without_a_file_only_the_first_to_save_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let solver = || {
        let mut options = nimlab::SolveOptions::default();
        options.checkpoint = Some(folder.path().join("kept"));
        nimlab::Solver::new(&nimlab::Game::parse("0.6").unwrap(), options, &Default::default()).unwrap()
    };
    let (mut first, mut second) = (solver(), solver());
    first.solve([9000]).unwrap();
    let longer = std::fs::read(folder.path().join("kept")).unwrap();
    assert!(second.solve([5000]).unwrap_err().to_string().contains("in use by another run"));
    assert_eq!(std::fs::read(folder.path().join("kept")).unwrap(), longer);
    assert_eq!(listing(&folder), ["kept"]);
    drop(first);
    solver().solve([9000]).unwrap();
}

/// Windows cannot rename a folder that holds an open file. `tests/systems` has its ways to make a save fail.
#[cfg(unix)]
#[test]
fn a_failed_save_costs_a_warning_and_a_later_one_makes_up_for_it() {
    use std::io::{BufRead, BufReader};

    let folder = tempfile::tempdir().unwrap();
    let [here, away, kept] = ["here", "away", "here/kept"].map(|name| folder.path().join(name));
    let line = LONG_RUN.replace("kept", "here/kept");
    assert_refused(&mut in_folder(&line, &folder), 2, "cannot write the checkpoint");

    std::fs::create_dir(&here).unwrap();
    let mut child = spawned_in(&line, &folder);
    wait_until(&mut child, || kept.exists());
    std::fs::rename(&here, &away).unwrap();
    let said = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(said.starts_with("warning: cannot write the checkpoint `here/kept`"), "{said}");
    let saved = away.join("kept").metadata().unwrap().len();
    std::fs::rename(&away, &here).unwrap();
    wait_until(&mut child, || kept.metadata().unwrap().len() > saved);
    child.kill().unwrap();
    child.wait().unwrap();
}

#[cfg(unix)]
#[test]
fn a_failed_last_save_is_an_error_where_nobody_hears_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = nimlab::SolveOptions::default();
    options.checkpoint = Some(folder.path().join("kept"));
    let game = nimlab::Game::parse("0.6").unwrap();
    let mut solver = nimlab::Solver::new(&game, options, &Default::default()).unwrap();
    solver.solve([100]).unwrap();
    drop(folder);
    assert!(solver.solve([9000]).unwrap_err().to_string().contains("cannot write the checkpoint"));
}
