//! Prints a canonical form as the crate `cgt` finds it: `subtract 1,4 2,3 HEAP`, or `cutcake ROWS COLUMNS`.

use cgt::short::partizan::canonical_form::CanonicalForm;

fn subtraction(left: &[usize], right: &[usize], largest: usize) -> CanonicalForm {
    let mut values: Vec<CanonicalForm> = Vec::new();
    for heap in 0..=largest {
        let after = |take: &usize| Some(values[heap.checked_sub(*take)?].clone());
        let [left, right] = [left, right].map(|takes| takes.iter().filter_map(after).collect());
        values.push(CanonicalForm::new_from_moves(left, right));
    }
    values.swap_remove(largest)
}

/// It tries each cut, as the rule does, and leaves mirrored cuts for the crate to find equal.
fn cutcake(rows: usize, columns: usize) -> CanonicalForm {
    let mut values = vec![vec![CanonicalForm::new_integer(0); columns + 1]; rows + 1];
    for (row, column) in (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column))) {
        let left = (1..column).map(|cut| &values[row][cut] + &values[row][column - cut]).collect();
        let right = (1..row).map(|cut| &values[cut][column] + &values[row - cut][column]).collect();
        values[row][column] = CanonicalForm::new_from_moves(left, right);
    }
    values[rows][columns].clone()
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let list = |text: &String| Vec::from_iter(text.split(',').map(|item| item.parse().expect("a number")));
    let value = match &Vec::from_iter(arguments[1..].iter().map(list))[..] {
        [left, right, heap] if arguments[0] == "subtract" => subtraction(left, right, heap[0]),
        [rows, columns] if arguments[0] == "cutcake" => cutcake(rows[0], columns[0]),
        _ => panic!("unknown work"),
    };
    println!("{value}");
}
