//! Explanations, moves, findings and refusals.

use std::sync::{Arc, Mutex};

use nimlab::{
    Budget, CheckOptions, Contents, DiscoverOptions, Error, Family, FunctionSolver, Game, Guess, Language,
    Match, Method, Moves, SolveOptions, Solver, Survey, SurveyFormat, Table, TableRequest, Text,
};

use crate::assert_chinese;

fn game(text: &str) -> Game {
    Game::parse(text).unwrap()
}

/// Lines that are read together. Some hold only numbers.
#[track_caller]
fn assert_translated<'a>(english: impl IntoIterator<Item = &'a String>, texts: &[Text]) {
    assert!(texts.iter().map(Text::to_string).eq(english.into_iter().cloned()));
    assert_chinese(&Vec::from_iter(texts.iter().map(|text| text.in_language(Language::Chinese))).join("\n"));
}

fn solver(text: &str, change: impl FnOnce(&mut SolveOptions)) -> Result<Solver, Error> {
    let mut options = SolveOptions::default();
    change(&mut options);
    Solver::new(&game(text), options, &Budget::default())
}

#[test]
fn explanations_and_moves() {
    let twists = "misere ends largest smallest different adjacent same veto strict-veto veto:2 pass pass-each pair max:3";
    let others = "nim range:2,5 wythoff euclid staircase lower-largest moore:2 fibonacci kayles lasker";
    let games =
        twists.split(' ').map(|twist| format!("nim+{twist}")).chain(others.split(' ').map(String::from));
    for name in games {
        let mut solver =
            solver(&name, |options| (options.explain, options.moves) = (true, Moves::All)).unwrap();
        let positions: [&[u64]; 9] =
            [&[0], &[1], &[12], &[0, 0], &[1, 1], &[2, 4], &[3, 5], &[1, 2, 3], &[2, 3, 7]];
        // Each game takes only some numbers of heaps.
        let solutions =
            Vec::from_iter(positions.iter().filter_map(|heaps| solver.solve(heaps.iter().copied()).ok()));
        assert!(solutions.len() >= 3, "{name}");
        for solution in solutions {
            assert_translated(&solution.explanation, solution.explanation_texts());
            solution.moves.iter().for_each(|winning| assert_translated([&winning.text], &[winning.text()]));
        }
    }
}

#[test]
fn the_binary_digits_of_an_explanation_stay_in_columns() {
    let solution = solver("nim", |options| options.explain = true).unwrap().solve(1..=11).unwrap();
    for language in [Language::English, Language::Chinese] {
        let lines = solution.explanation_texts().iter().map(|line| line.in_language(language));
        let width = |text: &str| text.chars().map(|one| 1 + usize::from(crate::is_han(one))).sum::<usize>();
        let columns = Vec::from_iter(lines.filter_map(|line| Some(width(line.split_once(" = ")?.0))));
        assert_eq!(columns, [columns[0]; 12]);
    }
}

#[test]
fn the_actions_of_a_match() {
    let rule = "heaps x, y; memory m = 0; move x -= 1, y += 1; move m = k for k in [1, 2] if m == 0; \
                move y -= 1, m = k for k in [3, 4]";
    let view = Match::new(&game(rule), [2, 2], Default::default(), &Budget::default()).unwrap().view();
    assert_eq!(view.moves.len(), 5);
    view.moves.iter().for_each(|action| assert_translated([&action.text], &[action.text()]));
}

#[test]
fn checks_and_their_certificates() {
    let (losing, grundy) = (|text: &str| Guess::Losing(text.into()), |text: &str| Guess::Grundy(text.into()));
    let guesses = [
        ("nim+max:3", losing("n % 4 == 0")),
        ("nim+max:3", losing("n % 3 == 0")),
        ("nim+max:3", grundy("n % 5")),
        ("nim+max:3", losing("n % 4 + n / 1000 == 0")),
        ("nim+max:3", Guess::SameAs(game("nim+max:4"))),
        ("param K; heaps n; move n -= k for 1 <= k <= K", losing("n % (K + 1) == 0")),
        ("param K; heaps n; move n -= k for 1 <= k <= K", losing("n % 2 == 0")),
    ];
    for (rule, guess) in guesses {
        let mut options = CheckOptions::default();
        options.max = Some(12);
        let check = game(rule).check(&guess, &options, &Budget::default()).unwrap();
        assert_translated([&check.to_string()], std::slice::from_ref(check.text()));
        if let Some(certificate) = check.certificate {
            let forged =
                nimlab::verify(&certificate.to_json().replace("n % ", "n / 2 % "), &Budget::default())
                    .unwrap();
            let texts = [forged.claim_text(), forged.fault_text().unwrap()].map(Text::clone);
            assert_translated([&forged.claim].into_iter().chain(&forged.fault), &texts);
        }
    }
}

#[test]
fn findings_and_what_was_tried() {
    let mut options = DiscoverOptions::default();
    options.periods_only = true;
    let discover = |name| game(name).discover(&options, &Budget::default()).unwrap();
    assert_chinese(&discover("kayles").findings[0].text().in_language(Language::Chinese));
    let nothing = discover("wythoff");
    assert_translated(&nothing.tried, nothing.tried_texts());
}

#[test]
fn kernels_and_units_of_progress() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let listener = heard.clone();
    let budget = Budget::default().with_progress(move |progress| listener.lock().unwrap().push(progress));
    for (name, method) in [("wythoff", None), ("kayles", None), ("nim+pass", Some(Method::Search))] {
        let mut request = TableRequest::new(40);
        (request.heaps, request.method) = (Some(2), method);
        let table = Table::new(&game(name), &request, &budget).unwrap();
        assert_translated([&table.kernel().into()], std::slice::from_ref(table.kernel_text()));
    }
    game("nim").check(&Guess::Losing("n == 1".into()), &Default::default(), &budget).unwrap();
    let mut survey = Survey::new(Family::subtraction(1).unwrap(), Default::default(), &budget).unwrap();
    survey.run(&budget, |_| Ok::<(), Error>(())).unwrap();
    let heard = heard.lock().unwrap();
    assert!(heard.iter().any(|progress| progress.unit != heard[0].unit));
    heard.iter().for_each(|progress| assert_translated([&progress.unit.into()], &[progress.unit_text()]));
}

#[test]
fn refusals() {
    let budget = Budget::default().with_memory_limit(1 << 20);
    let table = |name, max, change: fn(&mut TableRequest)| {
        let mut request = TableRequest::new(max);
        change(&mut request);
        Table::new(&game(name), &request, &budget).and_then(|table| table.shape()).err()
    };
    let endless = |_: &u8, leave: &mut dyn FnMut(u8) -> nimlab::Result<()>| leave(0);
    let errors = [
        table("wythoff", 100_000, |request| request.contents = Contents::Grundy),
        table("nim+misere", 3, |request| request.contents = Contents::Grundy),
        table("nim", 3, |request| request.contents = Contents::Count),
        table("nim", u64::MAX, |_| {}),
        table("nim", 1, |request| request.heaps = Some(5000)),
        table("kayles", 9, |request| request.method = Some(Method::Theory)),
        table("range:1,2", 3, |request| request.vary = vec![("L".into(), 1..=2); 2]),
        game("sum of n; move n -= k for 0 <= k <= 1").solve([2, 3]).err(),
        game("sum of n; move n -= 6 / (n - 2) if n > 1").solve([2, 3]).err(),
        game("heaps n; move n = 1 - n if n < 2").solve([1]).err(),
        game("nim+pair").solve([u64::MAX; 3]).err(),
        game("range").set("L", "two").err(),
        Game::open("nowhere.rules").err(),
        FunctionSolver::new(endless, &budget).solve(0).err(),
        Family::octal(9).err(),
        Family::of(["nim", "kayels"]).err(),
        Family::from_lines("game,note\nsubtract:1,2,3").err(),
        Family::grid(&game("range"), &[]).err(),
    ];
    for (index, error) in errors.into_iter().enumerate() {
        assert_chinese(
            &error.unwrap_or_else(|| panic!("case {index}")).text().in_language(Language::Chinese),
        );
    }
}

#[test]
fn refusals_of_files() {
    let folder = tempfile::tempdir().unwrap();
    let (foreign, unwritable) = (folder.path().join("foreign"), folder.path().join("nowhere/new"));
    std::fs::write(&foreign, "some other file\n").unwrap();
    for path in [folder.path(), &foreign, &unwritable] {
        let survey = Survey::new(Family::octal(1).unwrap(), Default::default(), &Budget::default()).unwrap();
        let checkpointed = solver("0.07", |options| options.checkpoint = Some(path.into()));
        let errors = [
            survey.kept_in(path, SurveyFormat::Csv).err(),
            checkpointed.and_then(|mut solver| solver.solve([50])).err(),
        ];
        errors
            .into_iter()
            .for_each(|error| assert_chinese(&error.unwrap().text().in_language(Language::Chinese)));
    }
}
