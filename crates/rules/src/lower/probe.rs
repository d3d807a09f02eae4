//! The words by which a [`Thesis`] asks for values: `loss`, `grundy(a, b)`, `other_win` and so on.

use super::scope::{Meaning, Scope};
use crate::error::Result;
use crate::expr::{Expr, List};
use crate::operator::Binary;
use crate::syntax::{Span, SyntaxNode};
use crate::thesis::{OTHER_PREFIX, OUTCOME_WORDS, ProbedValue, Thesis, ValueProbe};
use crate::{limits, text};

/// What puts a value in the place of a probe writes each heap out up to so many times.
const COPIES_OF_A_HEAP: usize = 4;

/// The probes of a thesis that is being lowered.
pub struct Probing {
    /// Of the positions that it is about.
    pub heaps: Option<usize>,
    pub found: Vec<ValueProbe>,
}

impl<'a> Scope<'a> {
    /// `None` unless this is a thesis, and the name is such a word and is not declared.
    /// With no arguments it asks about the position itself.
    pub(super) fn probed(
        &mut self,
        name: &str,
        arguments: Option<&'a [SyntaxNode]>,
        span: Span,
    ) -> Result<Option<Expr>> {
        let word = name.strip_prefix(OTHER_PREFIX).unwrap_or(name);
        let outcome = OUTCOME_WORDS.iter().position(|&own| own == word);
        let number = ProbedValue::NUMBERS.iter().find(|(own, _)| *own == word).map(|&(_, of)| of);
        let of = outcome.map(|_| ProbedValue::Outcome).or(number).filter(|_| self.declared(name).is_none());
        let (Some(of), Some(own_count)) = (of, self.probing.as_ref().map(|probing| probing.heaps)) else {
            return Ok(None);
        };
        let heaps = match (arguments, own_count) {
            (None, _) => (0..own_count.unwrap_or(0)).map(Expr::heap_at).collect(),
            (Some(arguments), _) => {
                let heaps = self.heaps_of_probe(arguments, own_count)?;
                let heaps = heaps.filter(|heaps| (1..=limits::TABLE_HEAPS).contains(&heaps.len()));
                let fault = || text!("lower-probe-heaps", name, most = limits::TABLE_HEAPS);
                heaps.ok_or_else(|| self.source.error(span, fault(), None))?
            }
        };
        for heap in &heaps {
            (0..COPIES_OF_A_HEAP).try_for_each(|_| self.count_copy(heap, self.depth, span))?;
        }
        let probe = ValueProbe { is_of_other_game: word != name, of, heaps: heaps.len() };
        let value = Thesis::probe(self.index_of(probe), heaps);
        Ok(Some(match outcome {
            Some(outcome) => value.with(Binary::Equal, Expr::Const(outcome as i64)),
            None => value,
        }))
    }

    /// The arguments, or the members of their one list. `None` if its length depends on the position.
    fn heaps_of_probe(
        &mut self,
        arguments: &'a [SyntaxNode],
        own: Option<usize>,
    ) -> Result<Option<Vec<Expr>>> {
        let [only] = arguments else { return self.numbers(arguments).map(Some) };
        Ok(match (self.meaning(only)?, own) {
            (Meaning::List(_), None) => Some(vec![Expr::HeapCount]),
            (Meaning::List(list), Some(own)) => members_on(list, own),
            (number, _) => Some(vec![self.as_number(number, only)?]),
        })
    }

    fn index_of(&mut self, probe: ValueProbe) -> usize {
        let found = &mut self.probing.as_mut().expect("only a thesis has probes").found;
        found.iter().position(|&known| known == probe).unwrap_or_else(|| {
            found.push(probe);
            found.len() - 1
        })
    }
}

fn members_on(list: List, heaps: usize) -> Option<Vec<Expr>> {
    match list.rewrite(&mut |node| (*node == Expr::HeapCount).then_some(Expr::Const(heaps as i64))) {
        List::Heaps => Some((0..heaps).map(Expr::heap_at).collect()),
        List::Generated(generated) => {
            let generator = List::generator(&generated);
            let [binding] = &generator.bindings[..] else { return None };
            let members =
                members_on(binding.list.clone(), heaps).filter(|_| generator.condition == Expr::TRUE)?;
            Some(members.iter().map(|member| generator.body.substitute(binding.var, member)).collect())
        }
        list => list.members(limits::TABLE_HEAPS),
    }
}
