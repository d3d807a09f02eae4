use crate::*;

#[test]
fn published_samples_match_byte_for_byte() {
    let games: Vec<Value> = serde_json::from_str(include_str!("../data/public_games.json")).unwrap();
    for (id, problem) in
        [("abc297_g", "abc297g"), ("hdu2516", "hdu2516"), ("luogu_p2599", "p2599"), ("arc137_c", "arc137c")]
    {
        let samples =
            games.iter().find(|game| game["id"] == id).unwrap()["judge_samples"].as_array().unwrap();
        assert!(!samples.is_empty());
        for sample in samples {
            let input = sample["stdin"].as_str().unwrap();
            for input in [input.to_string(), format!("\u{FEFF}{}\r\n", input.replace('\n', "\r\n"))] {
                assert_eq!(
                    output_of(nimlab(&format!("judge {problem}")).write_stdin(input)),
                    sample["stdout"]
                );
            }
        }
    }
}

#[test]
fn a_guess_by_parity_of_the_gaps_is_not_what_answers() {
    assert_eq!(output_of(nimlab("judge arc137c").write_stdin("2\n0 3\n")), "Alice\n");
}

#[test]
fn bad_input_names_the_cause() {
    for (problem, input, cause) in [
        ("abc297g", "", "ends before N"),
        ("abc297g", "3 1 2\n2 3", "announces 3 heaps"),
        ("abc297g", "1 1 2\n2 3", "more numbers"),
        ("abc297g", "1 3 2\n2", "L <= R"),
        ("arc137c", "2\n3 3", "strictly increasing"),
        ("p2599", "2\n1\n5", "ends before n"),
        ("hdu2516", "2\nx\n0", "`x` is not a number"),
    ] {
        assert_refused(nimlab(&format!("judge {problem}")).write_stdin(input), 2, cause);
    }
}

fn judged(arguments: &str, input: &str) -> String {
    output_of(nimlab(&format!("judge {arguments}")).write_stdin(input))
}

#[test]
fn a_layout_reads_the_published_samples_of_the_examples() {
    let data: Value = serde_json::from_str(include_str!("../data/contest_problems.json")).unwrap();
    for (id, layout, say) in [
        ("cf1382b", "T * (n h[n])", "First,Second"),
        ("cf255e_roots", "n h[n]", "Furlo,Rublo"),
        ("cf1370c", "T * (n)", "Ashishgup,FastestFinger"),
        ("cf1600e", "n h[n]", "Alice,Bob"),
        ("cf63e_hexagon", "h[19]", "Karlsson,Lillebror"),
        ("cf1919a_wallets", "T * (alice bob)", "{winner}"),
        ("cf1943a_mex", "T * (n h[n])", "{score}"),
        ("abc201_d_grid", "H w W=w G[H * w] row=1 column=1", "Takahashi,Aoki,Draw"),
        ("abc190_a", "a b mover", "{winner}"),
        ("caddi2018_d", "n h[n]", "first,second"),
        ("cf1858a_buttons", "T * (annas katies shared)", "First,Second"),
    ] {
        let problem = data.as_array().unwrap().iter().find(|problem| problem["id"] == id).unwrap();
        for sample in problem["samples"].as_array().unwrap() {
            let arguments = format!("examples/{id}.rules --layout '{layout}' --say '{say}'");
            assert_eq!(
                judged(&arguments, sample["input"].as_str().unwrap()).trim_end(),
                sample["output"],
                "{id}"
            );
        }
    }
}

#[test]
fn every_part_of_a_layout_is_read() {
    for (arguments, input, output) in [
        ("wythoff --layout 'x y'", "1 2\n2\n2 3\n5", "loss\nwin\nloss\n"),
        ("wythoff --layout 'id y x until 0'", "7 2 1  8 1 1  0 junk", "loss\nwin\n"),
        ("wythoff --layout 'x y'", "", ""),
        ("wythoff --layout 'x y'", "\t1\t\t2 \n\n 3\t\t4\n", "loss\nwin\n"),
        ("range --layout 'T * (L R n)'", "3  1 2 3  1 3 3  1 2 1e30", "loss\nwin\nwin\n"),
        (
            "subtract --layout 'k S[k] m * (l h[l]) until 0' --say W,L",
            "2 2 5 2 2 5 12 3 2 4 7\n1 1 1 1 2\n0",
            "L\nW\nL\n",
        ),
        ("fibonacci --layout 'n limit'", "4 0  4 1  13 12  13 13", "loss\nwin\nloss\nwin\n"),
        ("nim --layout 'n h[2 * n - 1]'", "2 1 2 3", "loss\n"),
        ("examples/lc294_flip.rules --layout h", "++++\r\n+++++\r\n", "win\nloss\n"),
        (
            "nim --layout 'n h[n]' --say '{heap} {take}{newline}{position},lose'",
            "3 3 6 9  2 1 1",
            "3 4\n3 6 5\nlose\n",
        ),
        ("kayles --layout n --say '{grundy}{comma} {position}'", "3 0", "3, 1 1\n0, 0\n"),
        ("examples/epstein.rules --layout n --say '{length}'", "1 2 5", "1\n-1\n2\n"),
    ] {
        assert_eq!(judged(arguments, input), output, "{arguments}");
    }
}

#[test]
fn cases_that_differ_in_a_memory_agree_with_solving_each_alone() {
    for (game, memory) in [("fibonacci", "limit"), ("examples/cf1600e.rules", "last")] {
        let (opened, mut input, mut expected) =
            (nimlab::Game::open(game).unwrap(), String::new(), String::new());
        for (heap, value) in (0..24).flat_map(|heap| (0..8).map(move |value| (heap, value))) {
            let solution = opened.clone().set(memory, &value.to_string()).unwrap().solve([heap]).unwrap();
            input += &format!("{heap} {value}\n");
            expected += if solution.outcome == nimlab::Outcome::Win { "win\n" } else { "loss\n" };
        }
        assert_eq!(judged(&format!("{game} --layout 'h[1] {memory}'"), &input), expected);
    }
}

#[test]
fn a_fault_in_the_input_is_named_by_its_case_and_place() {
    let nim = "nim --layout 'T * (n h[n])'";
    for (arguments, input, cause) in [
        (nim, "2\n1\n5\n3\n1 2", "case 2: the input announces 3 heaps, and ends after 2, before h[3]"),
        (nim, "2\r\n1\r\n5\r\n3\r\n1 x 2", "case 2: line 5: h[2]: `x` is not a number"),
        (nim, "1\n2\n4\n-1", "case 1: line 4: h[2] is -1"),
        (nim, "1\n-2", "case 1: line 2: the length of h is -2"),
        (nim, "1\n1e18\n1", "1000000000000000000 items"),
        (nim, "1e30\n1 1", "far too short"),
        (nim, "1\n1 1\n7", "line 3: the input has more numbers"),
        ("wythoff --layout 'x y'", "1 2 3", "case 2: the input ends before y"),
        ("range --layout 'L R n'", "1 2 3  5 4 3", "case 2: "),
        ("range --layout 'L n'", "", "parameter R has no value"),
        ("examples/epstein.rules --layout n --say A,B", "1 2", "case 2: the game is a draw"),
        ("examples/lc294_flip.rules --layout 'n h[n]'", "3\n+x+", "case 1: line 2: h[2]: "),
        ("nim --layout 'n h[1 / n]'", "0", "cannot be worked out"),
        ("nim", "", "--layout"),
        ("nope", "", "abc297g"),
        ("p2599 --say A,B", "", "its own"),
    ] {
        assert_refused(nimlab(&format!("judge {arguments}")).write_stdin(input), 2, cause);
    }
}

#[test]
fn a_batch_warns_of_a_file_that_is_no_list_of_positions() {
    let warning = |game: &str, input: &str| {
        let output = nimlab(&format!("solve {game} --batch")).write_stdin(input).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(warning("nim", "2\n3\n1 2 3\n2\n4 4\n").contains("T * (n h[n])"));
    assert!(warning("nim", "3\n1 2 3\n").contains("\"n h[n]\""));
    assert!(warning("wythoff", "2\n1 2\n3 5\n").contains("T * (h[2])"));
    assert!(warning("fibonacci", "# A000045\n1 1\n2 1\n3 2\n4 3\n").contains("--column 2"));
    for plain in ["3 4 5\n1 2 3\n", "3\n4\n5\n6\n", "1 2\n3 5\n4 7\n6 10\n", "1\n1\n", "5\n"] {
        assert_eq!(warning("nim", plain), "", "{plain}");
    }
}

#[test]
fn a_bfile_is_written_and_one_of_its_columns_read() {
    assert_eq!(answer("table kayles --max 4 --grundy --format bfile"), "0 0\n1 1\n2 2\n3 3\n4 1\n");
    assert_eq!(answer("table subtract:1,2 --min 2 --max 3 --format bfile"), "2 0\n3 1\n");
    assert_eq!(answer("table examples/epstein.rules --max 2 --length --format bfile"), "0 0\n1 1\n2 -1\n");
    let losing = answer("table fibonacci --min 2 --max 10 --losing --format bfile");
    assert_eq!(losing, "1 2\n2 3\n3 5\n4 8\n");
    let saved = format!("\u{FEFF}# Losses\r\n{}\r\n", losing.replace('\n', "\r\n"));
    assert_eq!(
        output_of(nimlab("solve fibonacci --batch --column 2").write_stdin(&*saved)),
        "loss\n".repeat(4)
    );
    assert!(
        output_of(nimlab("solve nim --input - --column 2").write_stdin(saved)).contains("Grundy value: 12")
    );
    assert_refused(
        nimlab("solve nim --batch --column 3").write_stdin(losing),
        2,
        "line 1: there is nothing in column 3",
    );
    assert_refused(&mut nimlab("table wythoff --max 3 --format bfile"), 2, "2 axes");
    assert_refused(
        &mut nimlab("table 'heaps n; assume n != 2; move n -= 1' --max 3 --format bfile"),
        2,
        "no gaps",
    );
}
