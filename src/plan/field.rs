//! The methods that may serve one game, and the steps from a task to its answer: bids, a sprint, then races.

use web_time::Instant;

use super::contest::Contest;
use super::heats::Heats;
use super::race::sprint;
use super::terms::{Errand, NEGLIGIBLE_SECONDS, Odds, PROMPT_SECONDS, QUICK_SECONDS, sprint_seconds};
use crate::budget::{Budget, Leash};
use crate::error::{ErrorKind, Result};
use crate::methods::METHODS;
use crate::methods::offer::{Attempt, Bid, Bidder, Entry, Haste, Maker, Setback, Subject};
use crate::text;

/// Is asked once a task has proved slow: the seconds that its answer is worth, if a lesser one is at hand.
pub type Worth<'a> = dyn FnMut() -> Result<Option<f64>> + 'a;

pub struct Field<W: ?Sized> {
    entrants: Vec<Entrant<W>>,
    errand: Errand,
    /// The last to answer. In a batch it is asked first, since what it has learnt often serves again.
    champion: Option<usize>,
    streak: Streak,
    budget: Budget,
}

/// A method in one of its roles, and the hold on its budget.
pub struct Entrant<W: ?Sized> {
    pub worker: Box<W>,
    pub leash: Leash,
}

/// The tasks that a long shot has won in a row.
#[derive(Clone, Copy, Default)]
struct Streak {
    seconds: f64,
    /// The last time that a rival bid. Once the streak has cost as much, the rival would have been cheaper.
    rival_seconds: Option<f64>,
}

impl Streak {
    fn is_cheaper_than(self, rival_seconds: Option<f64>) -> bool {
        rival_seconds.is_none_or(|rival_seconds| self.seconds < rival_seconds)
    }
}

impl<W: ?Sized + Send> Field<W> {
    pub fn empty(errand: Errand, budget: &Budget) -> Self {
        Self {
            entrants: Vec::new(),
            errand,
            champion: None,
            streak: Streak::default(),
            budget: budget.clone(),
        }
    }

    /// Every method that has this role, and that the user allows.
    pub fn of(
        subject: &Subject,
        role: fn(&Entry) -> Option<Maker<W>>,
        errand: Errand,
        budget: &Budget,
    ) -> Self {
        let mut field = Self::empty(errand, budget);
        for make in METHODS.iter().filter(|entry| entry.is_allowed(subject)).filter_map(role) {
            field.enter(|budget| make(subject, budget));
        }
        field
    }

    pub fn enter(&mut self, make: impl FnOnce(&Budget) -> Box<W>) {
        let (budget, leash) = self.budget.leashed();
        self.entrants.push(Entrant { worker: make(&budget), leash });
    }

    /// The method that answered last.
    pub fn champion(&mut self) -> &mut W {
        &mut self.entrants[self.champion.expect("a task has been answered")].worker
    }

    /// Makes the first method that passes `test` the champion.
    pub fn crown(&mut self, mut test: impl FnMut(&mut W) -> bool) -> Option<&mut W> {
        self.champion = Some(self.entrants.iter_mut().position(|entrant| test(&mut entrant.worker))?);
        Some(self.champion())
    }

    /// Asks for bids, until one is so good that the other methods need not be troubled yet.
    pub fn open<Task>(&mut self, task: &Task) -> Attempt<Contest>
    where
        W: Bidder<Task>,
    {
        let mut contest = Contest::new(self.entrants.len());
        for method in self.champion.into_iter().chain(0..self.entrants.len()) {
            if !contest.is_unasked(method) {
                continue;
            }
            let reply = self.entrants[method].worker.bid(task);
            let is_enough = reply.as_ref().is_ok_and(|&bid| self.goes_first(method, bid));
            contest.note_bid(method, reply)?;
            if is_enough {
                break;
            }
        }
        Ok(contest)
    }

    fn goes_first(&self, method: usize, bid: Bid) -> bool {
        let is_champion = self.champion == Some(method);
        match bid.seconds() {
            Some(seconds) => seconds <= if is_champion { QUICK_SECONDS } else { NEGLIGIBLE_SECONDS },
            None => {
                is_champion && bid == Bid::LongShot && self.streak.is_cheaper_than(self.streak.rival_seconds)
            }
        }
    }

    /// What the task is expected to take, unless it looks hopeless.
    pub fn forecast<Task>(&mut self, contest: &Contest, task: &Task) -> Option<Bid>
    where
        W: Bidder<Task>,
    {
        if let Some((_, bid)) = contest.favourite() {
            return Some(bid);
        }
        let mut guesses =
            contest.still_in().filter_map(|(method, ..)| self.entrants[method].worker.guess(task));
        guesses.find(|&guess| self.budget.admits(guess)).map(|guess| Bid::Rough(guess.seconds))
    }

    /// Has `job` done by whichever method finishes it first.
    pub fn decide<Task, T: Send>(
        &mut self,
        mut contest: Contest,
        task: &Task,
        worth: &mut Worth,
        job: impl Fn(&mut W, Haste) -> Attempt<T> + Sync,
    ) -> Attempt<T>
    where
        W: Bidder<Task>,
    {
        let start = Instant::now();
        let won = self.sprints(&mut contest, task, &job).and_then(|won| match won {
            None => {
                let is_prompt = matches!(contest.favourite(), Some((_, Bid::Sure(..=PROMPT_SECONDS))));
                let worth = if is_prompt { None } else { worth()? };
                self.heats(&mut contest, task, worth).run(&job)
            }
            won => Ok(won),
        });
        self.champion = won.as_ref().ok().and_then(|won| Some(won.as_ref()?.0));
        self.note_streak(&contest, start.elapsed().as_secs_f64());
        // A task that was stopped from outside may be taken up again.
        let was_stopped = matches!(won, Err(Setback::Stopped(_)));
        for (method, loser) in self.entrants.iter_mut().enumerate() {
            if Some(method) != self.champion && !was_stopped {
                loser.worker.forget();
            }
        }
        let won = won.map_err(|setback| self.with_progress(setback));
        let advice = || self.entrants.iter_mut().find_map(|entrant| entrant.worker.advice(task));
        won?.map(|(_, answer)| answer).ok_or_else(|| contest.into_setback(advice))
    }

    /// Adds to a time-out what is exact so far.
    fn with_progress<Task>(&self, setback: Setback) -> Setback
    where
        W: Bidder<Task>,
    {
        match (setback, self.entrants.iter().find_map(|entrant| entrant.worker.progress())) {
            (Setback::Stopped(error), Some(note)) if error.kind() == ErrorKind::OutOfTime => {
                Setback::Stopped(error.with_line(text!("error-note", note)))
            }
            (setback, _) => setback,
        }
    }

    fn heats<'a, Task>(
        &'a mut self,
        contest: &'a mut Contest,
        task: &'a Task,
        worth: Option<f64>,
    ) -> Heats<'a, W, Task> {
        let Self { entrants, errand, streak, budget, .. } = self;
        let odds = Odds {
            errand: *errand,
            favourite: None,
            worth,
            spent_before: streak.seconds,
            was_refused: false,
            budget,
        };
        Heats { entrants, contest, task, odds, failure: None }
    }

    fn note_streak(&mut self, contest: &Contest, seconds: f64) {
        let goes_on =
            contest.still_in().any(|(method, bid, _)| Some(method) == self.champion && bid == Bid::LongShot);
        let rival_seconds =
            contest.favourite().and_then(|(_, bid)| bid.seconds()).or(self.streak.rival_seconds);
        self.streak = if goes_on {
            Streak { seconds: self.streak.seconds + seconds, rival_seconds }
        } else {
            Streak::default()
        };
    }

    /// Tries the likeliest method alone for a moment, and again if the rest of the bids show a likelier one.
    fn sprints<Task, T>(
        &mut self,
        contest: &mut Contest,
        task: &Task,
        job: &impl Fn(&mut W, Haste) -> Attempt<T>,
    ) -> Attempt<Option<(usize, T)>>
    where
        W: Bidder<Task>,
    {
        let mut tried = None;
        for _ in 0..2 {
            if let Some((method, seconds)) =
                self.sprinter(contest).filter(|&(method, _)| Some(method) != tried)
            {
                let Entrant { worker, leash } = &mut self.entrants[method];
                tried = Some(method);
                match sprint(leash, seconds, || job(worker, Haste::Calm)) {
                    Some(Ok(answer)) => return Ok(Some((method, answer))),
                    // These two may come out otherwise once it is known whether the planner is pressed.
                    Some(Err(Setback::RuleFails(_) | Setback::NoProof(_))) | None => {}
                    // So may a long shot that has only a lesser answer to give.
                    Some(Err(Setback::NotCovered)) if contest.favourite().is_none() => {}
                    Some(Err(setback)) => contest.put_out(method, setback)?,
                }
            }
            for (method, Entrant { worker, .. }) in self.entrants.iter_mut().enumerate() {
                if contest.is_unasked(method) {
                    contest.note_bid(method, worker.bid(task))?;
                }
            }
        }
        Ok(None)
    }

    /// Who is tried alone before any thread starts, and for how long.
    fn sprinter(&self, contest: &Contest) -> Option<(usize, f64)> {
        let favourite = contest.favourite();
        let lowest_bid = favourite.map(|(_, bid)| bid);
        let deserves_glance = self.errand == Errand::Position
            && lowest_bid != Some(Bid::Sole)
            && self.streak.is_cheaper_than(lowest_bid.and_then(Bid::seconds));
        let long_shots = contest.still_in().filter(|&(_, bid, _)| deserves_glance && bid == Bid::LongShot);
        let mut candidates = favourite.into_iter().chain(long_shots.map(|(method, bid, _)| (method, bid)));
        candidates.find_map(|(method, bid)| Some((method, sprint_seconds(bid, lowest_bid)?)))
    }
}
