//! A quotient as people read it: its elements, a presentation, and how it grew.

use super::generated::restricted;
use crate::proof::{BipartiteMonoid, Element, IDENTITY, Quotient};

/// `a` to `z`, then `a1` to `z1`, and so on.
fn letter(generator: usize) -> String {
    let letter = char::from(b'a' + (generator % 26) as u8);
    if generator < 26 { letter.into() } else { format!("{letter}{}", generator / 26) }
}

/// `word` has the indexes of generators, from the last down.
fn spelt(word: &[usize]) -> String {
    let power = |run: &[usize]| match run.len() {
        1 => letter(run[0]),
        copies => format!("{}^{copies}", letter(run[0])),
    };
    if word.is_empty() { "1".into() } else { word.chunk_by(PartialEq::eq).rev().map(power).collect() }
}

/// Such as `ab^2`. It uses the later generators as little as it can.
pub fn element_name(monoid: &BipartiteMonoid, element: Element) -> String {
    spelt(&Vec::from_iter(monoid.word(element)))
}

pub fn losing_names(monoid: &BipartiteMonoid) -> Vec<String> {
    monoid.written().losing.iter().map(|&element| element_name(monoid, element)).collect()
}

/// Such as `<a, b | a^2 = 1, b^3 = b>`. Applied from left to right, the relations turn any word into a name.
pub fn presentation(monoid: &BipartiteMonoid) -> String {
    let generators: Vec<Element> = monoid.generators().collect();
    let element_of = |word: &[usize]| monoid.product(word.iter().map(|&index| generators[index]));
    let is_name = |word: &[usize]| monoid.word(element_of(word)).eq(word.iter().copied());
    let has_only_names_within = |word: &[usize]| {
        let mut places = (0..word.len()).filter(|&place| place == 0 || word[place - 1] != word[place]);
        places.all(|place| is_name(&[&word[..place], &word[place + 1..]].concat()))
    };
    let mut relations = Vec::new();
    for last in 0..generators.len() {
        for element in monoid.elements().take_while(|&element| monoid.word(element).next() <= Some(last)) {
            let word: Vec<usize> = [last].into_iter().chain(monoid.word(element)).collect();
            if !is_name(&word) && has_only_names_within(&word) {
                relations.push(format!("{} = {}", spelt(&word), element_name(monoid, element_of(&word))));
            }
        }
    }
    format!("<{} | {}>", Vec::from_iter((0..generators.len()).map(letter)).join(", "), relations.join(", "))
}

/// Each heap at which the partial quotient grows, with its order and its number of losing elements there.
pub fn growth(quotient: &Quotient) -> Vec<[usize; 3]> {
    let (monoid, elements) = (quotient.monoid(), quotient.elements());
    // Only a heap that is no product of smaller ones can add anything.
    let heaps = monoid.generators().filter_map(|generator| elements.iter().position(|&own| own == generator));
    let step = |heap: usize| {
        let (written, _) = restricted(monoid, &elements[..=heap]);
        [heap, written.generators.first().map_or(1, Vec::len), written.losing.len()]
    };
    let mut steps: Vec<_> = heaps.map(step).collect();
    steps.dedup_by_key(|&mut [_, order, _]| order);
    steps
}

/// True if it is the quotient of some Nim heaps: 1, an element `a` with square 1, and a group in which every square is
/// the same. Just `a` and that square lose.
pub fn is_tame(monoid: &BipartiteMonoid) -> bool {
    match monoid.written().losing[..] {
        [one, square] => {
            let mut group = monoid.elements().filter(|&own| own != IDENTITY && own != one);
            group.all(|own| monoid.times(own, own) == square && monoid.times(own, square) == own)
        }
        _ => monoid.order() <= 2,
    }
}
