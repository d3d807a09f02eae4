//! What each choice of a turn is worth to the player who decides.

use std::cmp::Reverse;

use super::outlook::Outlook;
use super::referee::Referee;
use super::turn::{Choice, Turn};
use crate::error::Result;
use crate::sorting::CompactSort;

pub struct Weighing {
    /// What each move of the turn brings the mover if it stands. The points earned so far count.
    pub moves: Vec<Outlook>,
    /// In the order of the turn. There are none once the match is over.
    choices: Vec<(Choice, Outlook)>,
}

impl Weighing {
    pub fn of(referee: &mut Referee, turn: &Turn) -> Result<Self> {
        let options = turn.moves.iter().map(|legal| (&legal.result[..], legal.gain));
        let moves = referee.outlooks(&turn.state, options, &turn.repeated)?;
        Ok(Self::new(turn, moves.into_iter().map(|outlook| outlook.plus(turn.lead())).collect()))
    }

    /// A quick win is better here than a slow one, wherever lengths cost little.
    pub fn with_lengths(referee: &mut Referee, turn: &Turn) -> Result<Self> {
        match referee.timed_outlooks(turn.moves.iter().map(|legal| &legal.result[..]))? {
            Some(moves) => Ok(Self::new(turn, moves)),
            None => Self::of(referee, turn),
        }
    }

    fn new(turn: &Turn, moves: Vec<Outlook>) -> Self {
        let others = turn.remaining().filter(|&index| turn.proposal != Some(index));
        let rejections = turn.usable_rejections() as usize - usize::from(turn.proposal.is_some());
        let past_the_veto = Outlook::standing(others.map(|index| moves[index]), rejections);
        let choices = match turn.proposal {
            Some(index) => vec![(Choice::Accept, -moves[index]), (Choice::Reject, -past_the_veto)],
            None => turn.remaining().map(|at| (Choice::Move(at), moves[at].at_most(past_the_veto))).collect(),
        };
        Self { moves, choices }
    }

    /// With the best choice. `None` once the match is over.
    pub fn outlook(&self) -> Option<Outlook> {
        self.choices.iter().map(|&(_, outlook)| outlook).reduce(Outlook::or)
    }

    pub fn outlook_after(&self, choice: Choice) -> Option<Outlook> {
        self.choices.iter().find(|(known, _)| *known == choice).map(|&(_, outlook)| outlook)
    }

    fn choices_where(&self, test: impl Fn(Outlook) -> bool) -> Vec<Choice> {
        self.choices.iter().filter(|&&(_, outlook)| test(outlook)).map(|&(choice, _)| choice).collect()
    }

    /// The choices after which the player who decides still wins.
    pub fn winning(&self) -> Vec<Choice> {
        self.choices_where(Outlook::is_win)
    }

    /// The choices that none beats, if the opponent makes no mistake.
    pub fn best(&self) -> Vec<Choice> {
        let best = self.choices.iter().map(|&(_, outlook)| outlook).max();
        self.choices_where(|outlook| Some(outlook) == best)
    }

    /// Of the best choices, those that bring most if the opponent fails to reject them.
    pub fn boldest(&self) -> Vec<Choice> {
        let unopposed = |choice: &Choice| choice.index().map(|index| self.moves[index]);
        let mut best = self.best();
        let most = best.iter().filter_map(unopposed).max();
        best.retain(|choice| unopposed(choice) == most);
        best
    }

    /// The choices that beat this outlook and give away no win or draw, best first.
    pub fn better_than(&self, worse: Outlook) -> Vec<Choice> {
        let due = self.outlook().map(|outlook| outlook.least.lead.signum());
        let mut better = self.choices.clone();
        better.retain(|&(_, outlook)| outlook > worse && Some(outlook.least.lead.signum()) == due);
        better.arrange_by_key(|&(_, outlook)| Reverse(outlook));
        better.into_iter().map(|(choice, _)| choice).collect()
    }
}
