//! Large cases of both outcomes. Each number of heaps is tried at full size first. Where the engine is too slow for
//! that, it climbs from small sizes until it is too slow again.

use dashu_base::BitTest;
use dashu_int::IBig;

use super::truth::{KnownCase, Truth};
use crate::contest::case::ProblemCase;
use crate::contest::sample::CaseSampler;
use crate::error::Result;

const FIRST_RUNG: usize = 2;
/// A proof that serves all sizes is worth this wait, once.
const MOMENTS_FOR_THE_TOP: f64 = 6.0;
/// So many draws share a head, so that they can share a run.
const DRAWS_FOR_A_HEAD: usize = 16;

pub struct LargeCases {
    /// One for each of the sampler's lengths.
    reaches: Vec<SizeReach>,
    /// Those that are yet to be tried, largest last.
    landmarks: Vec<IBig>,
    draws: usize,
}

#[derive(Clone, Copy)]
struct SizeReach {
    /// 0 once nothing is left to try.
    bits: usize,
    stage: ReachStage,
}

#[derive(Clone, Copy, PartialEq)]
enum ReachStage {
    Untried,
    Climbing,
    Settled,
}

impl LargeCases {
    pub fn new(sampler: &CaseSampler) -> Self {
        let top = SizeReach { bits: sampler.full_bits().max(1), stage: ReachStage::Untried };
        let landmarks = sampler.landmarks().into_iter().rev().collect();
        Self { reaches: vec![top; sampler.lengths.len()], landmarks, draws: 0 }
    }

    /// About so many more, and fewer once `is_late` says so.
    pub fn next(
        &mut self,
        count: usize,
        truth: &mut Truth,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Vec<KnownCase>> {
        let mut found: Vec<KnownCase> = Vec::new();
        for _ in 0..2 * count {
            let open = self.reaches.iter().take_while(|reach| reach.bits > 0).count();
            if open == 0 || found.len() >= count || is_late() {
                break;
            }
            let head = found.last().filter(|_| !self.draws.is_multiple_of(DRAWS_FOR_A_HEAD));
            truth.sampler.head =
                head.map(|last| last.case.head(truth.sampler.space.layout).to_vec()).unwrap_or_default();
            found.extend(self.draw(open, truth)?);
            self.draws += 1;
        }
        truth.sampler.head.clear();
        Ok(found)
    }

    fn draw(&mut self, open: usize, truth: &mut Truth) -> Result<Vec<KnownCase>> {
        // A heap at a landmark needs just one other, to complete the loss.
        let few = truth.sampler.lengths.iter().position(|&heaps| heaps >= 2).unwrap_or(0).min(open - 1);
        let is_at_landmark = self.draws % 2 == 1 && self.reaches[few].stage == ReachStage::Settled;
        let reach_of_few = self.reaches[few].bits;
        self.landmarks.truncate(
            self.landmarks.partition_point(|mark| !is_at_landmark || mark.bit_len() <= reach_of_few),
        );
        let mark = self.landmarks.pop_if(|_| is_at_landmark);
        let unsettled = self.reaches[..open].iter().position(|reach| reach.stage != ReachStage::Settled);
        let rung = match mark {
            Some(_) => few,
            None => unsettled.filter(|_| self.draws % 4 != 3).unwrap_or_else(|| self.any_tried(open, truth)),
        };
        let (SizeReach { bits, stage }, heaps, number) =
            (self.reaches[rung], truth.sampler.lengths[rung], self.draws);
        let moments = if stage == ReachStage::Untried && rung <= few { MOMENTS_FOR_THE_TOP } else { 1.0 };
        let found = truth.within(moments + heaps as f64 / 1e4, |sampler| {
            let cases = match &mark {
                Some(mark) => Vec::from_iter(sampler.at_landmark(heaps, mark)?),
                None if stage == ReachStage::Settled => sampler.varied(heaps, bits, number / 2)?,
                None => sampler.of_both_outcomes(heaps, bits)?,
            };
            cases.into_iter().filter_map(|case| sampler.known(case).transpose()).collect::<Result<Vec<_>>>()
        })?;
        match &found {
            Some(found) if !found.is_empty() || stage != ReachStage::Untried => {
                self.rise(rung, truth.sampler.full_bits())
            }
            _ => self.fall(rung),
        }
        Ok(found.unwrap_or_default())
    }

    fn any_tried(&self, open: usize, truth: &mut Truth) -> usize {
        let tried =
            self.reaches[..open].iter().take_while(|reach| reach.stage != ReachStage::Untried).count();
        truth.sampler.dice.below(tried)
    }

    fn rise(&mut self, rung: usize, full: usize) {
        let ceiling = self.reaches[..rung].last().map_or(full.max(1), |fewer| fewer.bits);
        let SizeReach { bits, stage } = &mut self.reaches[rung];
        if *stage == ReachStage::Climbing && *bits < ceiling {
            *bits = ceiling.min(*bits + 1 + *bits / 4);
        } else {
            *stage = ReachStage::Settled;
        }
    }

    /// More heaps are no easier.
    fn fall(&mut self, rung: usize) {
        let SizeReach { bits, stage } = self.reaches[rung];
        self.reaches[rung] = match stage {
            ReachStage::Untried => SizeReach { bits: FIRST_RUNG.min(bits - 1), stage: ReachStage::Climbing },
            _ => SizeReach { bits: bits * 3 / 4, stage: ReachStage::Settled },
        };
        let ceiling = self.reaches[rung].bits;
        for more in &mut self.reaches[rung + 1..] {
            match more.stage {
                ReachStage::Untried => {
                    *more = SizeReach { bits: FIRST_RUNG.min(ceiling), stage: ReachStage::Climbing }
                }
                _ => more.bits = more.bits.min(ceiling),
            }
        }
    }
}

impl CaseSampler<'_> {
    /// One by chance, a loss, and a near miss of that loss.
    pub(super) fn of_both_outcomes(&mut self, heaps: usize, bits: usize) -> Result<Vec<ProblemCase>> {
        let Some(case) = self.draw(heaps, bits)? else { return Ok(Vec::new()) };
        let loss = self.loss_from(case.clone(), bits)?;
        let near = loss.as_ref().map(|loss| self.near_miss(loss)).transpose()?.flatten();
        Ok([loss, near, Some(case)].into_iter().flatten().collect())
    }

    fn varied(&mut self, heaps: usize, bits: usize, turn: usize) -> Result<Vec<ProblemCase>> {
        const KINDS: usize = 6;
        let fewer_bits = bits - self.dice.below(bits);
        Ok(match turn % KINDS {
            0 | 3 => self.of_both_outcomes(heaps, bits)?,
            1 => Vec::from_iter(self.trap(heaps, bits, false)?),
            4 => Vec::from_iter(self.edge(heaps, turn / KINDS % Self::EDGES, bits)?),
            _ => self.of_both_outcomes(heaps, fewer_bits)?,
        })
    }
}
