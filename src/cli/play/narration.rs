//! A match in sentences.

use nimlab::{Action, ActionKind, Decision, Ending, Event, Hint, Mistake, Player, Review, View};

/// The most moves that `moves` lists.
const MOST_LISTED: usize = 60;

pub const HELP: &str = "\
Moves
  2 from 1               take 2 sticks from heap 1; also `all from 1`
  2 from 1 and 3         take 2 from each of two heaps
  split 1 into 3 and 2   split a heap
  -> 1 4 5               the heaps that the move leaves
  pass                   where the game has passes
  accept, reject         answer a proposal; also `y` and `n`
Commands
  moves                  list the legal moves
  hint                   show a good move
  undo                   go back to your last decision
  review                 judge the game so far
  board, rules           show the heaps or the rules again
  save FILE              save the game, for `nimlab play --load FILE`
  quit                   leave; also Ctrl-D";

#[derive(Clone, Copy)]
pub struct Narrator {
    pub computer: Option<Player>,
}

impl Narrator {
    fn name(self, player: Player) -> &'static str {
        match self.computer {
            Some(computer) if computer == player => "The computer",
            Some(_) => "You",
            None if player == Player::First => "Player 1",
            None => "Player 2",
        }
    }

    /// "You win", "The computer wins".
    fn does(self, player: Player, verb: &str) -> String {
        let is_you = self.computer == Some(player.opponent());
        format!("{} {verb}{}", self.name(player), if is_you { "" } else { "s" })
    }

    pub fn prompt(self, view: &View) -> String {
        let wanted = match view.decision {
            Decision::Over { .. } => return "review, undo, save or quit> ".into(),
            decision if decision.player() == self.computer => {
                return "Enter to try again, undo, save or quit> ".into();
            }
            Decision::Veto { .. } => "accept or reject",
            _ if view.open_to_veto => "propose",
            _ => "move",
        };
        match view.decision.player().filter(|_| self.computer.is_none()) {
            Some(player) => format!("{}, {wanted}> ", self.name(player)),
            None => format!("{wanted}> "),
        }
    }

    pub fn event(self, event: &Event) -> String {
        let does = |verb| self.does(event.player, verb);
        match (event.action.kind, &event.played) {
            (ActionKind::Accept, _) => format!("{}.", does("accept")),
            (ActionKind::Reject, _) => format!("{} that move.", does("reject")),
            (_, None) => format!("{}: {}.", does("propose"), event.action.text),
            (_, Some(_)) => format!("{}: {}.", does("play"), event.action.text),
        }
    }

    pub fn ending(self, decision: Decision) -> Option<String> {
        let Decision::Over { winner, why } = decision else { return None };
        let (wins, loser) = (self.does(winner, "win"), self.name(winner.opponent()));
        Some(match why {
            Ending::Misere => format!("{wins}! In this game, having no move left is a win."),
            Ending::AllRejected => format!("{wins}! {loser} had every move rejected."),
            _ => format!("{wins}! {loser} had no move left."),
        })
    }

    pub fn review(self, review: &Review, view: &View) -> String {
        let mut lines = Vec::new();
        for (number, (event, assessment)) in (1..).zip(view.history.iter().zip(&review.actions)) {
            lines.push(format!("{number:>3}. {}", self.event(event)));
            if let Some(mistake) = assessment.mistake {
                lines.push(format!("     This threw the win away: {}.", why_it_loses(mistake)));
                lines
                    .extend(assessment.better.first().map(|better| format!("     Better: {}.", better.text)));
                let punishment = assessment.punishment.first();
                lines.extend(
                    punishment.map(|reply| format!("     It lets the opponent win by: {}.", reply.text)),
                );
            }
        }
        let loser = self.name(review.favourite.opponent());
        lines.push(match review.turning_point {
            Some(index) => format!("{loser} lost the win at step {}.", index + 1),
            None => format!("{loser} never had a win against best play."),
        });
        if view.decision.player().is_some() {
            lines.push(format!("{} from here with best play.", self.does(review.favourite, "win")));
        }
        lines.join("\n")
    }
}

fn why_it_loses(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::PlainNimTrap => "the move wins in plain Nim, but not in this game",
        Mistake::AcceptedWinningMove => "the proposal was a winning move, and a veto would have stopped it",
        Mistake::RejectedLosingMove => {
            "the proposal was a losing move, and rejecting it let a winning one through"
        }
        _ => "it leaves the opponent a won position",
    }
}

pub fn hint(hint: &Hint) -> String {
    match hint.winning[..] {
        [] => format!("Nothing wins against best play. The best try: {}.", hint.action.text),
        _ => format!("To win: {}.", hint.action.text),
    }
}

pub fn moves(view: &View) -> String {
    if view.proposal.is_some() {
        return "  accept\n  reject".into();
    }
    if view.moves.is_empty() {
        return "There is no move left.".into();
    }
    // The code tells apart moves that differ only in memory.
    let line = |action: &Action| format!("  {:<10} {}", action.code, action.text);
    let more = view.moves.len().saturating_sub(MOST_LISTED);
    let rest = (more > 0).then(|| format!("  and {more} more"));
    view.moves.iter().take(MOST_LISTED).map(line).chain(rest).collect::<Vec<_>>().join("\n")
}
