//! The store of forms, each held once, and what all work on them shares.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet, HashTable};
use nimlab_base::budget::{Account, Budget, Meter};
use nimlab_base::error::Result;
use nimlab_base::sorting::CompactSort;

use crate::canonical::{Core, CoreKind};
use crate::heat::Thermograph;
use crate::order::AtMost;
use crate::section::Section;
use crate::{Canonical, Dyadic, Side};

/// Left's options, and Right's.
pub(crate) type OptionLists = [Vec<Canonical>; 2];

/// A core that is not plain. Its options were all stored before it.
pub(crate) struct Fork {
    /// In the order in which they are written.
    pub options: [Box<[Canonical]>; 2],
    pub cuts: [Section; 2],
    /// The most moves to a plain value.
    pub height: u32,
    /// No plain value that play reaches has a larger nimber.
    pub top_nimber: u32,
    pub negative: Option<Canonical>,
    pub thermograph: Option<Box<Thermograph>>,
    pub weights: Option<[i32; 2]>,
}

/// Holds forms, and remembers every comparison and sum. After an error, all that it holds is still right.
pub struct Arena {
    pub(crate) forks: Vec<Fork>,
    /// The forks that are canonical. The others were drafts, which only `decided` still names.
    index: HashTable<Core>,
    hasher: DefaultHashBuilder,
    pub(crate) decided: HashMap<AtMost, bool>,
    pub(crate) sums: HashMap<[Core; 2], Canonical>,
    /// Kept to save an allocation in each comparison.
    pub(crate) open_inequalities: Vec<(AtMost, usize)>,
    pub(crate) meter: Meter,
    account: Account,
    /// Bytes that are charged at the next look at the budget.
    owed: usize,
}

/// A table may be half empty, and is copied as it grows.
pub(crate) const TABLE_SLACK: usize = 3;

impl Arena {
    /// All its work runs under `budget`.
    pub fn new(budget: &Budget) -> Self {
        Self {
            forks: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            decided: HashMap::new(),
            sums: HashMap::new(),
            open_inequalities: Vec::new(),
            meter: Meter::new(budget),
            account: budget.account(),
            owed: 0,
        }
    }

    #[inline]
    pub(crate) fn tick(&mut self, steps: usize) -> Result<()> {
        if self.meter.tick(steps)? {
            self.account.charge(self.owed as u64)?;
            self.owed = 0;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn owe(&mut self, bytes: usize) {
        self.owed += bytes;
    }

    /// `None` if the work takes more than about so many steps.
    pub(crate) fn within<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.meter.set_fuel(Some(steps));
        let (result, ran_dry) = (work(self), self.meter.is_out_of_fuel());
        self.meter.set_fuel(None);
        if ran_dry { Ok(None) } else { result.map(Some) }
    }

    /// The options of the canonical form. A number is given none, since nobody gains by moving in one.
    pub fn options(&self, value: &Canonical, side: Side) -> impl Iterator<Item = Canonical> {
        let count = self.option_count(value.core, side);
        (0..count).map(move |place| self.option(value.core, side, place).shifted(&value.shift))
    }

    #[inline]
    pub(crate) fn option_count(&self, core: Core, side: Side) -> usize {
        match core.kind() {
            CoreKind::Fork(index) => self.forks[index].options[side as usize].len(),
            CoreKind::Plain { ups: 0, nimber } => nimber as usize,
            CoreKind::Plain { ups, nimber } => 1 + usize::from((ups, nimber) == (side.sign(), 1)),
        }
    }

    #[inline]
    pub(crate) fn option(&self, core: Core, side: Side, place: usize) -> Canonical {
        match core.kind() {
            CoreKind::Fork(index) => self.forks[index].options[side as usize][place].clone(),
            CoreKind::Plain { ups, nimber } if ups.signum() == -side.sign() => {
                Core::plain(ups + side.sign(), nimber ^ 1).into()
            }
            CoreKind::Plain { .. } => Core::plain(0, place as u32).into(),
        }
    }

    #[inline]
    pub(crate) fn cut(&self, core: Core, side: Side) -> Section {
        let is_above = match core.kind() {
            CoreKind::Fork(index) => return self.forks[index].cuts[side as usize].clone(),
            CoreKind::Plain { ups: 0, nimber: 0 } => side == Side::Right,
            CoreKind::Plain { ups: 0, .. } | CoreKind::Plain { ups: -1 | 1, nimber: 1 } => side == Side::Left,
            CoreKind::Plain { ups, .. } => ups > 0,
        };
        Section { stop: Dyadic::ZERO, is_above }
    }

    /// The number that best play reaches first, if `side` starts.
    pub fn stop(&self, value: &Canonical, side: Side) -> Dyadic {
        &self.cut(value.core, side).stop + &value.shift
    }

    pub(crate) fn height(&self, core: Core) -> u32 {
        core.fork().map_or(0, |index| self.forks[index].height)
    }

    /// Stores a form that is not yet known to be canonical.
    pub(crate) fn draft(&mut self, options: &OptionLists, cuts: [Section; 2]) -> Result<Core> {
        let core = Core::of_fork(self.forks.len())?;
        let (mut height, mut top_nimber) = (0, 0);
        for option in options.iter().flatten() {
            height = height.max(self.height(option.core) + 1);
            top_nimber = top_nimber.max(match option.core.kind() {
                CoreKind::Plain { nimber, .. } => nimber | 1,
                CoreKind::Fork(index) => self.forks[index].top_nimber,
            });
        }
        let options = options.each_ref().map(|list| list[..].into());
        let fork =
            Fork { options, cuts, height, top_nimber, negative: None, thermograph: None, weights: None };
        self.forks.push(fork);
        Ok(core)
    }

    /// Charges for the last draft, which is to stay.
    pub(crate) fn keep_draft(&mut self) {
        let options = self.forks.last().into_iter().flat_map(|fork| fork.options.iter().flatten());
        self.owe(2 * size_of::<Fork>() + options.map(Canonical::bytes).sum::<usize>());
    }

    /// Stores a canonical form that [`find`](Self::find) did not find.
    pub(crate) fn insert(&mut self, options: &OptionLists, cuts: [Section; 2]) -> Result<Core> {
        let core = self.draft(options, cuts)?;
        self.keep_draft();
        self.owe(TABLE_SLACK * size_of::<Core>());
        let Self { index, forks, hasher, .. } = self;
        let hash = |core: &Core| hasher.hash_one(core.fork().map(|index| slices(&forks[index].options)));
        index.insert_unique(hash(&core), core, hash);
        Ok(core)
    }

    /// Puts the options in order, and looks for the fork that has them.
    pub(crate) fn find(&self, options: &mut OptionLists) -> Option<Core> {
        for list in options.iter_mut() {
            if !list.is_sorted_by(|first, second| self.written_order(first, second).is_le()) {
                list.arrange_by(|first, second| self.written_order(first, second));
            }
        }
        let wanted = Some(slices(options));
        let has_them = |core: &Core| core.fork().map(|index| slices(&self.forks[index].options)) == wanted;
        self.index.find(self.hasher.hash_one(wanted), has_them).copied()
    }

    /// Simpler values come first. It depends on the values alone, and not on when they were stored.
    fn written_order<'a>(&'a self, mut first: &'a Canonical, mut second: &'a Canonical) -> Ordering {
        let key = |value: &'a Canonical| {
            let detail = match value.core.kind() {
                CoreKind::Plain { ups, nimber } => [ups.unsigned_abs(), u32::from(ups < 0), nimber],
                CoreKind::Fork(index) => {
                    let [left, right] = &self.forks[index].options;
                    [left.len() as u32, right.len() as u32, 0]
                }
            };
            (self.height(value.core), &value.shift, detail)
        };
        let options = |value: &Canonical| {
            value.core.fork().into_iter().flat_map(|index| self.forks[index].options.iter().flatten())
        };
        loop {
            let order = key(first).cmp(&key(second));
            let differing = || options(first).zip(options(second)).find(|(ours, theirs)| ours != theirs);
            match order.is_eq().then(differing).flatten() {
                Some(pair) => (first, second) = pair,
                None => return order,
            }
        }
    }

    /// The forks from `core` down that still lack something, each after its options.
    pub(crate) fn lacking(&mut self, core: Core, lacks: fn(&Fork) -> bool) -> Result<Vec<usize>> {
        let mut found = Vec::from_iter(core.fork().filter(|&index| lacks(&self.forks[index])));
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(&index) = found.get(next) {
            let options = self.forks[index].options.iter().flatten().filter_map(|option| option.core.fork());
            found.extend(options.filter(|&option| lacks(&self.forks[option]) && seen.insert(option)));
            next += 1;
            self.tick(1)?;
        }
        found.sort_unstable();
        Ok(found)
    }
}

fn slices(options: &[impl AsRef<[Canonical]>; 2]) -> [&[Canonical]; 2] {
    options.each_ref().map(AsRef::as_ref)
}
