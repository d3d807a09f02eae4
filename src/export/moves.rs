//! A form's states and moves, as the functions `opening` and `options`.

use super::draft::ProgramDraft;
use super::loops::FamilyLoops;
use super::scribe::{FunctionInput, Scribe};
use super::terms::{Looseness, negation_of};
use crate::error::Result;
use crate::rules::edit::{Edit, Fragment};
use crate::rules::expr::Binding;
use crate::rules::form::{Effect, Group};
use crate::rules::operator::Binary;
use crate::rules::sum::{heap_of_part, part_numbers};
use crate::rules::{Expr, Form, MoveFamily};

const ZERO: Expr = Expr::Const(0);

/// True if each place that the family changes is known when it is written.
pub fn has_fixed_places(family: &MoveFamily, heaps: usize) -> bool {
    let is_fixed = |(index, Effect { place, .. }): (usize, &Effect)| {
        (matches!(place, Expr::Memory(_)) || place.heap_index().is_some_and(|heap| heap < heaps))
            && family.effects[..index].iter().all(|earlier| earlier.place != *place)
    };
    family.group.is_none() && family.edits.is_empty() && family.effects.iter().enumerate().all(is_fixed)
}

/// Each heap and memory, if every result can be written out as one list of them.
fn fixed_slots(form: &Form) -> Option<Vec<Expr>> {
    const MOST_HEAPS: usize = 16;
    let heaps = form.heap_count.filter(|heaps| (1..=MOST_HEAPS).contains(heaps))?;
    let is_fixed =
        form.families.iter().all(|family| family.split.is_none() && has_fixed_places(family, heaps));
    is_fixed.then(|| (0..form.memory.len()).map(Expr::Memory).chain((0..heaps).map(Expr::heap_at)).collect())
}

/// Adds `opening` and `options`. With a reach, `options` lists only the moves whose numbers are near their first.
pub fn add_moves(draft: &mut ProgramDraft, form: &Form, has_reach: bool) -> Result<()> {
    let (memories, slots) = (form.memory.len(), fixed_slots(form));
    draft
        .fill("memories", memories)
        .fill("skip", if memories > 0 { format!(" + {memories}") } else { String::new() });
    draft.fill("width", form.heap_count.unwrap_or(form.part_width)).flag("reach", has_reach);
    draft
        .fill("option", if form.has_scores() { "pair<State, Int>" } else { "State" })
        .flag("gains", form.has_scores());
    slots.iter().for_each(|slots| _ = draft.fill("slots", slots.len()));
    let mut contents = if memories > 0 { "the memory, then the heaps" } else { "the heaps" }.to_string();
    if !form.part_memory.is_empty() {
        draft.fill("stride", form.part_width + form.part_memory.len());
        contents += ", then the memory of each part";
    }
    draft.fill("state_comment", format!("A state holds {contents}."));

    let body = opening(Scribe::new(draft, form, FunctionInput::Heaps), slots.as_deref());
    draft.fill("body", body).add("opening");
    let mut scribe = Scribe::new(draft, form, FunctionInput::State);
    for family in &form.families {
        let mut writer = FamilyWriter::new(family, &mut scribe, has_reach)?;
        match (&slots, &family.group) {
            (Some(slots), _) => writer.write_whole_result(slots),
            (_, Some(group)) => writer.write_group(group)?,
            _ => writer.write_changes(),
        }
        scribe.close_to(0);
    }
    let body = scribe.into_body(&["s"]);
    draft.fill("body", body).add("options");
    Ok(())
}

fn opening(mut scribe: Scribe, slots: Option<&[Expr]>) -> String {
    let form = scribe.form;
    let state = if let Some(slots) = slots {
        let values = scribe.ints(slots);
        scribe.phrase("state", &[&values])
    } else {
        let memory = scribe.ints(&Vec::from_iter((0..form.memory.len()).map(Expr::Memory)));
        let mut lists = Vec::from_iter((!memory.is_empty()).then(|| scribe.phrase("list", &[&memory])));
        lists.push("h".into());
        lists.extend((!form.part_memory.is_empty()).then(|| memory_of_parts(&mut scribe)));
        let joined = format!("together({})", scribe.phrase("members", &[&lists.join(", ")]));
        scribe.phrase("state_of", &[if lists.len() > 1 { &joined } else { "h" }])
    };
    scribe.line(&format!("return {state}"));
    scribe.into_body(&["h"])
}

/// Returns the name of the list.
fn memory_of_parts(scribe: &mut Scribe) -> String {
    let (form, name) = (scribe.form, scribe.name(&["own"]));
    let var = form.part_memory.iter().map(|memory| memory.start.var_count()).max().unwrap_or(0);
    scribe.say("variable", &["Heaps", &name, &scribe.phrase("members", &[""])]);
    scribe.open_loop(&Binding { var, list: part_numbers(form.part_width) }, true);
    let mut starts: Vec<Expr> = Vec::new();
    for memory in &form.part_memory {
        starts.push(memory.start.rewrite(&mut |node| match node {
            Expr::Memory(slot) => starts.get(*slot).cloned(),
            _ => node.heap_index().map(|index| heap_of_part(var, index, form.part_width)),
        }));
        let start = scribe.int(&starts[starts.len() - 1]);
        scribe.say("push", &[&name, &start]);
    }
    scribe.close_to(0);
    name
}

/// Adds `value`, from a table of one heap. The form has no memory, and its families have fixed places.
pub fn add_table(draft: &mut ProgramDraft, form: &Form) -> Result<()> {
    let mut scribe = Scribe::new(draft, form, FunctionInput::Sizes);
    let heap = scribe.sizes().join("");
    for family in &form.families {
        FamilyWriter::new(family, &mut scribe, false)?.write_value();
        scribe.close_to(0);
    }
    let body = scribe.into_body(&[&heap]);
    draft.fill("heap", heap).fill("body", body).add("table");
    Ok(())
}

/// Writes what one family does, inside its loops.
struct FamilyWriter<'a, 'b> {
    family: &'a MoveFamily,
    /// Its split is one of them.
    edits: Vec<Edit>,
    loops: FamilyLoops<'a>,
    scribe: &'a mut Scribe<'b>,
}

impl<'a, 'b> FamilyWriter<'a, 'b> {
    fn new(family: &'a MoveFamily, scribe: &'a mut Scribe<'b>, has_reach: bool) -> Result<Self> {
        let mut loops = FamilyLoops::new(family, scribe.form, has_reach);
        loops.open_tests(0, scribe);
        loops.open(0..family.single_bindings().len(), scribe)?;
        let split = family.split.iter().map(|split| Edit {
            heaps: vec![split.heap.clone()],
            fragments: split
                .parts
                .iter()
                .map(|(size, copies)| Fragment::plain(vec![size.clone()], copies.clone()))
                .collect(),
            is_of_part: true,
            keeps_zeros: false,
        });
        Ok(Self { family, edits: family.edits.iter().cloned().chain(split).collect(), loops, scribe })
    }

    /// The test that `low <= high`, unless the loops ensure it.
    fn needed(&self, low: &Expr, high: &Expr) -> Option<Expr> {
        (!self.loops.is_natural(&high.clone().minus(low.clone())))
            .then(|| low.clone().with(Binary::AtMost, high.clone()))
    }

    /// That no heap goes below 0 or loses too much, where no two effects meet.
    fn tests_of_effects(&self) -> Vec<Expr> {
        let of_effect = |effect: &Effect| {
            let fits = if effect.sets {
                self.needed(&ZERO, &effect.value)
            } else {
                self.needed(&effect.value, &effect.place)
            };
            fits.into_iter()
                .chain(self.family.max_take.and_then(|most| self.needed(&effect.taken(), &Expr::Const(most))))
        };
        self.family.heap_effects().flat_map(of_effect).collect()
    }

    fn result_at(&self, place: &Expr) -> Expr {
        self.family.effects.iter().find(|effect| effect.place == *place).map_or(place.clone(), Effect::result)
    }

    fn gain(&mut self) -> Option<String> {
        self.scribe.form.has_scores().then(|| self.scribe.int(self.family.gain.as_ref().unwrap_or(&ZERO)))
    }

    fn offer(&mut self, state: &str, gain: Option<String>) {
        let option =
            gain.map_or(state.into(), |gain| self.scribe.phrase("tuple", &[&format!("{state}, {gain}")]));
        self.scribe.say("push", &["found", &option]);
    }

    fn write_whole_result(&mut self, slots: &[Expr]) {
        self.scribe.open_if(&Expr::all(self.tests_of_effects()));
        let results = Vec::from_iter(slots.iter().map(|place| self.result_at(place)));
        let (results, gain) = (self.scribe.ints(&results), self.gain());
        self.offer(&self.scribe.phrase("state", &[&results]), gain);
    }

    /// The Grundy value of what a move on one heap leaves. Equal parts cancel in pairs.
    fn write_value(&mut self) {
        let (heap, mut tests) = (Expr::heap_at(0), self.tests_of_effects());
        let mut parts = vec![(self.result_at(&heap), Expr::Const(1))];
        if let Some(split) = &self.family.split {
            parts.clone_from(&split.parts);
            let is_absent = |copies: &Expr| copies.clone().with(Binary::Equal, ZERO);
            tests.extend(parts.iter().filter_map(|(size, copies)| {
                Some(is_absent(copies).with(Binary::Or, self.needed(&ZERO, size)?))
            }));
            tests.extend(
                self.family
                    .max_take
                    .and_then(|most| self.needed(&heap.minus(split.left()), &Expr::Const(most))),
            );
        }
        self.scribe.open_if(&Expr::all(tests));
        let mut values = Vec::new();
        for (size, copies) in parts {
            // An empty heap has the value 0.
            let is_odd = copies.with(Binary::Modulo, Expr::Const(2));
            values.push(format!("known[{}]", self.scribe.int(&Expr::choice(is_odd, size, ZERO))));
        }
        self.scribe.say("push", &["found", &if values.is_empty() { "0".into() } else { values.join(" ^ ") }]);
    }

    fn is_apart(&self) -> bool {
        !self.edits.is_empty()
    }

    fn unchanged(&self) -> String {
        if self.is_apart() { "apart(s)".into() } else { self.scribe.phrase("copy", &["s"]) }
    }

    fn write_changes(&mut self) {
        let is_simple = !self.is_apart() && self.family.heap_effects().count() <= 1;
        if is_simple {
            self.scribe.open_if(&Expr::all(self.tests_of_effects()));
        }
        let after = self.scribe.name(&["after"]);
        self.scribe.say("variable", &["auto", &after, &self.unchanged()]);
        self.change(&after);
        let gain = self.gain();
        if is_simple {
            return self.offer(&self.scribe.phrase("state_of", &[&after]), gain);
        }
        self.offer_if_legal(&after, Vec::new(), gain);
    }

    fn offer_if_legal(&mut self, after: &str, mut tests: Vec<String>, gain: Option<String>) {
        let [state, totals] = ["together", "sums"]
            .map(|join| if self.is_apart() { format!("{join}({after})") } else { after.into() });
        tests.push(format!("is_legal({state})"));
        tests.extend(self.family.max_take.map(|most| format!("takes_at_most(s, {totals}, {most})")));
        self.scribe.open("if", &[&tests.join(&format!(" {} ", self.scribe.phrase("and", &[])))]);
        self.offer(&self.scribe.phrase("state_of", &[&state]), gain);
    }

    /// Makes the effects and the edits in a copy of the state.
    fn change(&mut self, after: &str) {
        for Effect { place, sets, value } in &self.family.effects {
            let target = format!("{after}[{}]", self.scribe.slot(place));
            let (sign, amount) = negation_of(value).map_or(("-", value.clone()), |added| ("+", added));
            let term = self.scribe.number(if *sets { value } else { &amount });
            let term = self.scribe.narrowed(term);
            let alone = |value: String| self.scribe.phrase("members", &[&value]);
            self.scribe.line(&match (sets, self.is_apart()) {
                (true, false) => format!("{target} = {}", term.text),
                (false, false) => format!("{target} {sign}= {}", term.text),
                (true, true) => format!("{target} = {}", alone(term.text)),
                (false, true) => format!(
                    "{target} = {}",
                    alone(format!("{target}[0] {sign} {}", term.within(Looseness::Product)))
                ),
            });
        }
        for edit in self.edits.clone() {
            self.substitute(&edit, after);
        }
    }

    fn substitute(&mut self, edit: &Edit, after: &str) {
        let (sizes, width, scribe) = (self.sizes_of(edit), edit.heaps.len(), &mut *self.scribe);
        let target = format!("{after}[{}]", scribe.slot(&edit.heaps[0]));
        scribe.line(&match edit.is_of_part {
            true => format!("{target} = as_parts({sizes}, {width})"),
            false if edit.keeps_zeros || edit.is_removal() => format!("{target} = {sizes}"),
            false => format!("{target} = without_zeros({sizes})"),
        });
        for heap in &edit.heaps[1..] {
            let slot = scribe.slot(heap);
            scribe.line(&format!("{after}[{slot}] = {}", scribe.phrase("list", &[""])));
        }
        if let memories @ 1.. = scribe.form.part_memory.len() {
            let part =
                edit.heaps[width - 1].children()[0].clone().with(Binary::Divide, Expr::Const(width as i64));
            let (first, divide) =
                (scribe.slot(&Expr::PartMemory(0, Box::new(part))), scribe.phrase("divide", &[]));
            scribe
                .line(&format!("copy_memory({after}, {first}, {memories}, len({target}) {divide} {width})"));
        }
    }

    /// A list of the sizes of all the fragments.
    fn sizes_of(&mut self, edit: &Edit) -> String {
        let scribe = &mut *self.scribe;
        let is_single =
            |fragment: &Fragment| *fragment == Fragment::plain(fragment.sizes.clone(), Expr::Const(1));
        if edit.fragments.iter().all(is_single) {
            let sizes = scribe.ints(edit.fragments.iter().flat_map(|fragment| &fragment.sizes));
            return scribe.phrase("list", &[&sizes]);
        }
        let (name, depth) = (scribe.name(&["pieces"]), scribe.depth());
        scribe.say("variable", &["Heaps", &name, &scribe.phrase("members", &[""])]);
        for Fragment { bindings, condition, sizes, copies } in &edit.fragments {
            bindings.iter().for_each(|binding| scribe.open_loop(binding, false));
            scribe.open_if(condition);
            let (sizes, copies) = (scribe.ints(sizes), scribe.int(copies));
            let add = if edit.keeps_zeros { "add_copies_with_zeros" } else { "add_copies" };
            scribe.line(&format!("{add}({name}, {}, {copies})", scribe.phrase("members", &[&sizes])));
            scribe.close_to(depth);
        }
        name
    }

    /// Keeps a draft of the move for each way to play the values so far, with how many are played and what they earn.
    fn write_group(&mut self, group: &Group) -> Result<()> {
        let (has_scores, depth) = (self.scribe.form.has_scores(), self.scribe.depth());
        let kinds = format!(
            "{}, Int{}",
            if self.is_apart() { "vector<Heaps>" } else { "State" },
            if has_scores { ", Int" } else { "" }
        );
        let [drafts, earlier, played, earned] =
            ["drafts", "so_far", "played", "earned"].map(|wish| self.scribe.name(&[wish]));
        let tuple = |state: &str, played: &str, earned: &str| {
            if has_scores { format!("{state}, {played}, {earned}") } else { format!("{state}, {played}") }
        };
        let (fields, blank) = (
            tuple(&earlier, &played, &earned),
            self.scribe.phrase("tuple", &[&tuple(&self.unchanged(), "0", "0")]),
        );
        let most = group.most.as_ref().filter(|most| **most != Expr::Const(i64::MAX));
        let most = most.map(|most| self.scribe.number(most).within(Looseness::Sum));
        self.scribe.say("drafts", &[&kinds, &drafts, &blank]);

        self.loops.open(group.binding..group.binding + 1, self.scribe)?;
        let (longer, member_depth) = (self.scribe.name(&["longer"]), self.scribe.depth());
        match group.most {
            Some(_) => {
                self.scribe.say("variable", &["auto", &longer, &self.scribe.phrase("copy", &[&drafts])])
            }
            None => self.scribe.say("drafts", &[&kinds, &longer, ""]),
        }
        self.loops.open(group.binding + 1..self.family.bindings.len(), self.scribe)?;
        self.scribe.open("each_draft", &[&fields, &drafts]);
        most.iter().for_each(|most| self.scribe.open("if", &[&format!("{played} < {most}")]));
        let after = self.scribe.name(&["after"]);
        self.scribe.say("variable", &["auto", &after, &self.scribe.phrase("copy", &[&earlier])]);
        self.change(&after);
        let gain = self.gain().map(|gain| format!("{earned} + ({gain})")).unwrap_or_default();
        let draft = self.scribe.phrase("tuple", &[&tuple(&after, &format!("{played} + 1"), &gain)]);
        self.scribe.say("push", &[&longer, &draft]);
        self.scribe.close_to(member_depth);
        self.scribe.line(&format!("{drafts} = {longer}"));
        self.scribe.close_to(depth);

        self.scribe.open("each_draft", &[&fields, &drafts]);
        let exactly = most.filter(|_| group.is_exact).map(|most| format!("{played} == {most}"));
        let tests = [format!("{played} > 0")].into_iter().chain(exactly).collect();
        self.offer_if_legal(&earlier, tests, has_scores.then_some(earned));
        Ok(())
    }
}
