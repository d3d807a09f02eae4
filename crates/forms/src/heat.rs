//! Means and temperatures, from exact thermographs.

use dashu_int::IBig;
use nimlab_base::error::Result;

use crate::canonical::Core;
use crate::{Arena, Canonical, Dyadic, Side};

/// What a game is worth on average, and how urgent it is to move in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heat {
    /// n copies of the game are worth n times this, up to an error that does not grow with n.
    pub mean: Dyadic,
    /// -1 / 2^k for a number with denominator 2^k, and otherwise at least 0.
    pub temperature: Dyadic,
}

pub(crate) struct Thermograph {
    heat: Heat,
    walls: [Wall; 2],
}

/// What one side gets by moving first, in its own view, as the tax on a move rises from 0. It never rises.
type Wall = Vec<Leg>;

/// A straight piece of a wall, which lasts until the next one starts.
#[derive(Clone, Default)]
struct Leg {
    tax: Dyadic,
    worth: Dyadic,
    /// Its slope is -1, or else 0.
    falls: bool,
}

impl Leg {
    fn at(&self, tax: &Dyadic) -> Self {
        let worth = if self.falls { &self.worth - &(tax - &self.tax) } else { self.worth.clone() };
        Self { tax: tax.clone(), worth, falls: self.falls }
    }
}

impl Arena {
    /// The mean and the temperature.
    pub fn heat(&mut self, value: &Canonical) -> Result<Heat> {
        if value.is_number() {
            let temperature = Dyadic::new(IBig::NEG_ONE, value.shift.places());
            return Ok(Heat { mean: value.shift.clone(), temperature });
        }
        let Heat { mean, temperature } = self.heat_of_core(value.core)?;
        Ok(Heat { mean: &mean + &value.shift, temperature })
    }

    pub(crate) fn heat_of_core(&mut self, core: Core) -> Result<Heat> {
        for index in self.lacking(core, |fork| fork.thermograph.is_none())? {
            let thermograph = thermograph(Side::BOTH.map(|side| self.scaffold(index, side)));
            let legs = thermograph.walls.iter().flatten();
            let bytes: usize = legs.map(|leg| size_of::<Leg>() + 2 * leg.worth.outside_bytes()).sum();
            self.forks[index].thermograph = Some(Box::new(thermograph));
            self.owe(size_of::<Thermograph>() + bytes);
            self.tick(bytes / 8)?;
        }
        Ok(self.known_thermograph(core).map(|thermograph| thermograph.heat.clone()).unwrap_or_default())
    }

    /// `None` for a plain core, whose walls are upright at 0.
    fn known_thermograph(&self, core: Core) -> Option<&Thermograph> {
        self.forks[core.fork()?].thermograph.as_deref()
    }

    /// What `side` gets if it must move, and pay the tax.
    fn scaffold(&self, index: usize, side: Side) -> Wall {
        let upright = [Leg::default()];
        let after = |option: &Canonical| -> Wall {
            let known = self.known_thermograph(option.core);
            let reply = known.map_or(&upright[..], |known| &known.walls[side.other() as usize]);
            let shift = side.view(&option.shift);
            let taxed = |Leg { tax, worth, falls }: &Leg| Leg {
                tax: tax.clone(),
                worth: &(&shift - worth) - tax,
                falls: !falls,
            };
            reply.iter().map(taxed).collect()
        };
        let scaffolds = self.forks[index].options[side as usize].iter().map(after);
        scaffolds.reduce(|first, second| better_of(&first, &second)).expect("only a number lacks options")
    }
}

/// The stretches on which both walls are straight: the two legs from its start, and where it ends.
fn stretches(mut walls: [&[Leg]; 2]) -> impl Iterator<Item = ([Leg; 2], Option<&Dyadic>)> {
    let mut start = Some(&walls[0][0].tax);
    std::iter::from_fn(move || {
        let tax = start?;
        walls = walls.map(|wall| &wall[usize::from(wall.get(1).is_some_and(|next| &next.tax == tax))..]);
        start = walls.iter().filter_map(|wall| Some(&wall.get(1)?.tax)).min();
        Some((walls.map(|wall| wall[0].at(tax)), start))
    })
}

fn better_of(first: &[Leg], second: &[Leg]) -> Wall {
    let mut wall = Wall::new();
    for ([mut upper, mut lower], end) in stretches([first, second]) {
        if (&upper.worth, !upper.falls) < (&lower.worth, !lower.falls) {
            std::mem::swap(&mut upper, &mut lower);
        }
        let crossing = &upper.tax + &(&upper.worth - &lower.worth);
        let crosses = upper.falls && !lower.falls && end.is_none_or(|end| &crossing < end);
        extend(&mut wall, upper);
        if crosses {
            extend(&mut wall, lower.at(&crossing));
        }
    }
    wall
}

fn extend(wall: &mut Wall, leg: Leg) {
    if wall.last().is_none_or(|last| last.falls != leg.falls) {
        wall.push(leg);
    }
}

/// The walls follow the scaffolds until those meet, and are upright from there.
fn thermograph(mut walls: [Wall; 2]) -> Thermograph {
    let meeting = |([left, right], end): ([Leg; 2], Option<&Dyadic>)| {
        let apart = &left.worth + &right.worth;
        let further = match (left.falls, right.falls) {
            (true, true) => apart.half(),
            (false, false) if !apart.is_zero() => return None,
            _ => apart,
        };
        let tax = &left.tax + &further;
        end.is_none_or(|end| &tax <= end).then(|| Heat { mean: left.at(&tax).worth, temperature: tax })
    };
    let heat = stretches([&walls[0], &walls[1]]).find_map(meeting).expect("both scaffolds fall in the end");
    for (side, wall) in Side::BOTH.into_iter().zip(&mut walls) {
        wall.retain(|leg| leg.tax < heat.temperature);
        extend(wall, Leg { tax: heat.temperature.clone(), worth: side.view(&heat.mean), falls: false });
        wall.shrink_to_fit();
    }
    Thermograph { heat, walls }
}
