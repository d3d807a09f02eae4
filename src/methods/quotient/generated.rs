//! The monoid that some games generate, numbered as the checker wants it.

use std::convert::Infallible;

use hashbrown::HashMap;

use crate::proof::{BipartiteMonoid, Element, ElementSet, IDENTITY, WrittenMonoid};

/// Each element stands for a `Class` of sums.
pub struct Generated<Class> {
    pub classes: Vec<Class>,
    /// Which of the games were needed.
    pub generators: Vec<usize>,
    numbers: HashMap<Class, Element>,
}

/// Puts the game with this index beside a sum of this class.
type Extension<'a, Class, E> = dyn FnMut(Class, usize) -> Result<Class, E> + 'a;

impl<Class: Copy + Eq + std::hash::Hash> Generated<Class> {
    /// There are no more classes than an [`Element`] can count.
    pub fn new<E>(
        empty: Class,
        games: std::ops::Range<usize>,
        extend: &mut Extension<Class, E>,
    ) -> Result<Self, E> {
        let mut all =
            Self { classes: vec![empty], generators: Vec::new(), numbers: [(empty, IDENTITY)].into() };
        for game in games {
            if all.numbers.contains_key(&extend(empty, game)?) {
                continue;
            }
            all.generators.push(game);
            let mut index = 0;
            while let Some(&class) = all.classes.get(index) {
                let extended = extend(class, game)?;
                all.numbers.entry(extended).or_insert_with(|| {
                    all.classes.push(extended);
                    (all.classes.len() - 1) as Element
                });
                index += 1;
            }
        }
        Ok(all)
    }

    pub fn element(&self, class: Class) -> Element {
        self.numbers[&class]
    }

    pub fn products<E>(&self, extend: &mut Extension<Class, E>) -> Result<Vec<Vec<Element>>, E> {
        let mut row =
            |game| self.classes.iter().map(|&class| Ok(self.element(extend(class, game)?))).collect();
        self.generators.iter().map(|&game| row(game)).collect()
    }

    pub fn chosen(&self, mut test: impl FnMut(Class) -> bool) -> Vec<Element> {
        (0..).zip(&self.classes).filter(|&(_, &class)| test(class)).map(|(element, _)| element).collect()
    }
}

/// The quotient of just the heaps that have these elements, and their elements in it.
pub fn restricted(monoid: &BipartiteMonoid, elements: &[Element]) -> (WrittenMonoid, Vec<Element>) {
    let beside = |own, heap: usize| Ok::<_, Infallible>(monoid.times(own, elements[heap]));
    let Ok(within) = Generated::new(IDENTITY, 0..elements.len(), &mut { beside });
    let mut members = monoid.no_elements();
    members.extend(within.classes.iter().map(|&member| usize::from(member)));
    // Each member is known by the first that no other member tells from it.
    let (mut first_alike, mut by_partners) =
        (vec![IDENTITY; monoid.order()], HashMap::<ElementSet, _>::new());
    for &member in &within.classes {
        let mut partners = members.clone();
        partners.intersect_with(monoid.partners(member));
        first_alike[usize::from(member)] = *by_partners.entry(partners).or_insert(member);
    }
    let extend = &mut |own, heap| beside(own, heap).map(|product| first_alike[usize::from(product)]);
    let Ok(reduced) = Generated::new(IDENTITY, 0..elements.len(), extend);
    let Ok(generators) = reduced.products(extend);
    let written = WrittenMonoid { generators, losing: reduced.chosen(|own| monoid.loses(own)) };
    (written, elements.iter().map(|&own| reduced.element(first_alike[usize::from(own)])).collect())
}
