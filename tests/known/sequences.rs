//! Published sequences of Grundy values and of losing positions.

use super::*;

const MEM: &str = "heaps n; memory least = 0; move n -= k, least = k for k >= 1 if k >= least";

/// The sequence, a game, and how many more a heap needs in that game than in the sequence.
const GRUNDY_VALUES: [(&str, &str, usize); 13] = [
    ("A002186", "kayles", 0),
    ("A002186", "0.77", 0),
    ("A002187", "dawson", 0),
    ("A002187", "dawson-kayles", 1),
    ("A002188", "grundy", 0),
    ("A046695", "officers", 0),
    ("A071426", "0.11337", 0),
    ("A071426", "treblecross", 2),
    ("A014586", "subtract:squares", 0),
    ("A014589", "subtract:primes", 0),
    ("A014587", "subtract:factorials", 0),
    ("cgsuite_hex_3F", "0.3F", 0),
    ("sub_2_12_14_pass", "subtract:2,12,14+pass", 0),
];

const LOSING_HEAPS: [(&str, &str); 5] = [
    ("A215721", "0.07"),
    ("A036685", "grundy"),
    ("A030193", "subtract:squares"),
    ("A025043", "subtract:primes"),
    ("A003411", "dynamic:3"),
];

/// The sequence, a game, its memory, and the multiple of the previous take that the memory holds.
const BY_PREVIOUS_TAKE: [(&str, &str, &str, usize); 3] = [
    ("cgsuite_fibonacci_nim", "fibonacci", "limit", 2),
    ("cgsuite_takeaway3", "dynamic:3", "limit", 3),
    ("cgsuite_mem", MEM, "least", 1),
];

const WYTHOFF_VALUES: &str = "A004481";
const WYTHOFF_PARTNERS: &str = "A002251";

fn terms(id: &str) -> Vec<i64> {
    numbers(&entry("sequences", id)["terms"])
}

#[test]
fn every_sequence_has_a_test() {
    let mut tested = vec![WYTHOFF_VALUES, WYTHOFF_PARTNERS];
    tested.extend(GRUNDY_VALUES.map(|case| case.0));
    tested.extend(LOSING_HEAPS.map(|case| case.0));
    tested.extend(BY_PREVIOUS_TAKE.map(|case| case.0));
    for sequence in entries("sequences") {
        assert!(tested.contains(&sequence["id"].as_str().unwrap()), "{}", sequence["id"]);
    }
}

#[test]
fn grundy_values_of_one_heap() {
    for (id, name, shift) in GRUNDY_VALUES {
        let (terms, first) = (terms(id), entry("sequences", id)["offset"].as_u64().unwrap() as usize + shift);
        for method in METHODS {
            let values = grundy_values(&game(name), 1, (first + terms.len() - 1) as u64, method);
            assert_eq!(values[first..], terms, "{id} as {name} by {method:?}");
        }
    }
}

#[test]
fn losing_sizes_of_one_heap() {
    for (id, name) in LOSING_HEAPS {
        // A search of `dynamic:3` grows with the cube of the heap.
        let searched = if id == "A003411" { 200 } else { i64::MAX };
        for (method, reach) in METHODS.into_iter().zip([i64::MAX, searched]) {
            let terms: Vec<i64> = terms(id).into_iter().filter(|&term| term <= reach).collect();
            let mut lost = losses(&game(name), 1, terms[terms.len() - 1] as u64, method).concat();
            // A003411 leaves out the empty heap.
            lost.retain(|&heap| heap > 0 || id != "A003411");
            assert_eq!(lost, terms, "{id} as {name} by {method:?}");
        }
    }
}

#[test]
fn grundy_values_by_the_previous_take() {
    for (id, name, memory, factor) in BY_PREVIOUS_TAKE {
        let terms = terms(id);
        for method in METHODS {
            let mut request = request(1, 10, Contents::Grundy, method);
            request.vary.push((memory.into(), 0..=(factor * (terms.len() - 1)) as i64));
            let rows = rows(&table(&game(name), &request), |row| (row.position[0], row.grundy.unwrap()));
            let of_ten = rows.into_iter().filter(|&(heap, _)| heap == 10).map(|(_, value)| value as i64);
            assert_eq!(of_ten.step_by(factor).collect::<Vec<_>>(), terms, "{id} by {method:?}");
        }
    }
}

#[test]
fn wythoff_values_by_antidiagonals() {
    const SIDE: usize = 13;
    for method in METHODS {
        let values = &grundy_values(&game("wythoff"), 2, SIDE as u64 - 1, method);
        let read = (0..SIDE).flat_map(|total| (0..=total).map(move |x| values[x * SIDE + total - x]));
        assert_eq!(read.collect::<Vec<_>>(), terms(WYTHOFF_VALUES), "by {method:?}");
    }
}

#[test]
fn wythoff_partners() {
    let terms = terms(WYTHOFF_PARTNERS);
    let pairs: Vec<Vec<i64>> = (0..).zip(&terms).map(|(x, &y)| vec![x, y]).collect();
    for name in ["wythoff", "nim+pair"] {
        for method in METHODS {
            let lost = losses(&game(name), 2, *terms.iter().max().unwrap() as u64, method);
            assert_eq!(lost[..pairs.len()], pairs, "{name} by {method:?}");
        }
    }
}
