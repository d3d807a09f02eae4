//! Every `console` block of the README and the manual is run, and must print what it shows.

use crate::*;

#[test]
fn the_examples_print_what_they_show() {
    let pages =
        std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).chain(["README.md".into()]);
    // Some examples write files, so they run in a folder of their own.
    let (folder, mut commands) = (tempfile::tempdir().unwrap(), 0);
    std::fs::create_dir(folder.path().join("examples")).unwrap();
    for example in std::fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().path()) {
        std::fs::copy(&example, folder.path().join(&example)).unwrap();
    }
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let text = std::fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        let blocks = text.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
        for (line, shown) in
            blocks.flat_map(|block| block.split("$ nimlab ").skip(1)).map(|run| run.split_once('\n').unwrap())
        {
            let run = nimlab(line).current_dir(&folder).assert().code(i32::from(shown.contains("refuted")));
            let printed = String::from_utf8_lossy(&run.get_output().stdout);
            assert_eq!(printed.trim_end(), shown.trim_end(), "{}: nimlab {line}", page.display());
            commands += 1;
        }
    }
    assert!(commands >= 5);
}
