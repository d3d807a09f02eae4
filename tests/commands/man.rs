use crate::*;

#[test]
fn every_page_that_the_main_one_names_is_written() {
    let folder = tempfile::tempdir().unwrap();
    nimlab("man -o man/man1").current_dir(&folder).assert().success();
    let page =
        |name: &str| std::fs::read_to_string(folder.path().join(format!("man/man1/{name}.1"))).unwrap();
    let main = answer("man");
    assert_eq!(page("nimlab"), main);
    let named: Vec<_> = main.lines().filter_map(|line| line.strip_suffix("(1)")).collect();
    assert!(named.len() >= 10);
    for name in named {
        assert!(page(&name.replace('\\', "")).contains(&format!(".SH NAME\n{name} ")), "{name}");
    }
    assert!(page("nimlab-survey").contains(r"\-\-octal"));
}
