//! The statements that generated rules use. Moves are found by trying every value of every binding.

use std::rc::Rc;

use super::Settings;
use super::formula::{Formula, List, Reader, Scene, constant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Named(usize),
    List,
    Sum(usize),
}

pub struct Rule {
    pub layout: Layout,
    pub memory: Vec<(String, Formula)>,
    heap_names: Vec<String>,
    families: Vec<Family>,
}

struct Family {
    effects: Vec<Effect>,
    bindings: Vec<Binding>,
    condition: Formula,
}

enum Effect {
    /// The heap's number, and what it gains.
    Heap(Formula, Formula),
    AddToMemory(usize, Formula),
    SetMemory(usize, Formula),
    /// A size, and how many parts of a split have it.
    Parts(Formula, Formula),
}

struct Binding {
    variable: usize,
    values: List,
    group: Option<Group>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Each,
    UpTo(usize),
}

impl Rule {
    pub fn read(text: &str, settings: &Settings) -> Self {
        let mut rule =
            Self { layout: Layout::List, memory: Vec::new(), heap_names: Vec::new(), families: Vec::new() };
        let mut reader = Reader::new(text);
        while !reader.peek(0).is_empty() {
            match reader.word().as_str() {
                ";" => {}
                "heaps" if reader.eat("h") => ["[", "]"].into_iter().for_each(|mark| reader.expect(mark)),
                "heaps" => rule.layout = Layout::Named(rule.name_heaps(&mut reader)),
                "sum" if reader.eat("of") => rule.layout = Layout::Sum(rule.name_heaps(&mut reader)),
                "move" => rule.families.push(rule.family(&mut reader)),
                keyword => {
                    let name = reader.word();
                    reader.expect("=");
                    let mut meaning = reader.formula();
                    if keyword == "memory" {
                        let slot = rule.memory.len();
                        rule.memory.push((name.clone(), meaning));
                        meaning = Rc::new(move |scene| scene.memory[slot]);
                    } else if let Some(given) = settings.get(&name) {
                        meaning = constant(given[0]);
                    }
                    reader.names.insert(name, meaning);
                }
            }
        }
        rule
    }

    fn name_heaps(&mut self, reader: &mut Reader) -> usize {
        self.heap_names = reader.separated(Reader::word);
        for (index, name) in self.heap_names.iter().enumerate() {
            reader.names.insert(name.clone(), Rc::new(move |scene| scene.heaps[index]));
        }
        self.heap_names.len()
    }

    fn family(&self, reader: &mut Reader) -> Family {
        Family {
            effects: reader.separated(|reader| self.effect(reader)),
            bindings: if reader.eat("for") { reader.separated(Binding::read) } else { Vec::new() },
            condition: if reader.eat("if") { reader.formula() } else { constant(1) },
        }
    }

    fn effect(&self, reader: &mut Reader) -> Effect {
        if reader.eat("h") {
            let number = reader.heap_number();
            return Effect::on_heap(number, reader);
        }
        if !["=", "-=", "+="].contains(&reader.peek(1)) {
            reader.eat("split");
            return Effect::Parts(
                reader.formula(),
                if reader.eat("times") { reader.formula() } else { constant(1) },
            );
        }
        let name = reader.word();
        match self.memory.iter().position(|(known, _)| *known == name) {
            Some(slot) if reader.eat("=") => Effect::SetMemory(slot, reader.formula()),
            Some(slot) => Effect::AddToMemory(slot, gain(reader.names[&name].clone(), reader)),
            None => {
                let index = self.heap_names.iter().position(|known| *known == name).unwrap();
                Effect::on_heap(constant(index as i64 + 1), reader)
            }
        }
    }

    pub fn part_width(&self, heaps: usize) -> usize {
        if let Layout::Sum(width) = self.layout { width } else { heaps }
    }

    /// Visits the heaps and the memory that each move leaves of one part.
    pub fn each_move(&self, heaps: &[i64], memory: &[i64], visit: &mut dyn FnMut(Vec<i64>, Vec<i64>)) {
        let start = Scene::new(heaps, memory);
        for family in &self.families {
            for choice in family.choices(&family.bindings, start) {
                let (heaps, memory) = family.apply(start, &choice);
                if heaps.iter().all(|&heap| heap >= 0) {
                    visit(heaps, memory);
                }
            }
        }
    }
}

/// What the assignment that comes next adds to a place.
fn gain(before: Formula, reader: &mut Reader) -> Formula {
    let (assignment, value) = (reader.word(), reader.formula());
    match assignment.as_str() {
        "+=" => value,
        "-=" => Rc::new(move |scene| -value(scene)),
        _ => Rc::new(move |scene| value(scene) - before(scene)),
    }
}

impl Effect {
    fn on_heap(number: Formula, reader: &mut Reader) -> Self {
        let place = number.clone();
        Self::Heap(place, gain(Rc::new(move |scene| scene.heaps[number(scene) as usize - 1]), reader))
    }
}

impl Binding {
    fn read(reader: &mut Reader) -> Self {
        let group = if reader.eat("up") && reader.eat("to") {
            let most = reader.word().parse().unwrap();
            reader.expect("of");
            Some(Group::UpTo(most))
        } else if reader.eat("some") {
            Some(Group::UpTo(usize::MAX))
        } else {
            reader.eat("each").then_some(Group::Each)
        };
        let gap = |reader: &mut Reader| i64::from(!reader.word().ends_with('='));
        if ["in", ">=", ">"].contains(&reader.peek(1)) {
            let variable = reader.variable();
            if reader.eat("in") {
                return Self { variable, values: reader.list(), group };
            }
            let (gap, low) = (gap(reader), reader.arithmetic(0));
            return Self {
                variable,
                values: Rc::new(move |scene, end| (low(scene) + gap..=end).collect()),
                group,
            };
        }
        let (low, low_gap, variable) = (reader.arithmetic(0), gap(reader), reader.variable());
        let (high_gap, high) = (gap(reader), reader.arithmetic(0));
        let values: List = Rc::new(move |scene, _| (low(scene) + low_gap..=high(scene) - high_gap).collect());
        Self { variable, values, group }
    }
}

impl Family {
    /// Each way to bind the variables: one scene, or one for each chosen member of a group.
    fn choices<'a>(&self, bindings: &[Binding], scene: Scene<'a>) -> Vec<Vec<Scene<'a>>> {
        let [binding, rest @ ..] = bindings else {
            return if (self.condition)(&scene) != 0 { vec![vec![scene]] } else { Vec::new() };
        };
        // No generated move takes much less than its endless variable, so larger values cannot fit.
        let end = scene.heaps.iter().max().unwrap() + 3;
        let by_value = (binding.values)(&scene, end).into_iter().map(|value| {
            let mut scene = scene;
            scene.variables[binding.variable] = value;
            self.choices(rest, scene)
        });
        let Some(group) = binding.group else { return by_value.flatten().collect() };
        let mut chosen: Vec<Vec<Scene>> = vec![Vec::new()];
        for options in by_value {
            let with_member = chosen
                .iter()
                .flat_map(|earlier| options.iter().map(|option| [&earlier[..], option].concat()));
            let with_member: Vec<_> = with_member.collect();
            match group {
                Group::Each => chosen = with_member,
                Group::UpTo(most) => {
                    chosen.extend(with_member.into_iter().filter(|members| members.len() <= most))
                }
            }
        }
        chosen.retain(|members| !members.is_empty());
        chosen
    }

    fn apply(&self, start: Scene, choice: &[Scene]) -> (Vec<i64>, Vec<i64>) {
        let (mut heaps, mut memory, mut split) = (start.heaps.to_vec(), start.memory.to_vec(), None);
        for scene in choice {
            for effect in &self.effects {
                match effect {
                    Effect::Heap(number, gain) => heaps[number(scene) as usize - 1] += gain(scene),
                    Effect::AddToMemory(slot, gain) => memory[*slot] += gain(scene),
                    Effect::SetMemory(slot, value) => memory[*slot] = value(scene),
                    Effect::Parts(size, copies) => {
                        split.get_or_insert_with(Vec::new).extend(vec![size(scene); copies(scene) as usize])
                    }
                }
            }
        }
        let Some(mut parts) = split else { return (heaps, memory) };
        parts.retain(|&size| size != 0);
        parts.sort_by(|first, second| second.cmp(first));
        (if parts.is_empty() { vec![0] } else { parts }, memory)
    }
}
