//! A game with a judge's input and output.

use super::game::Game;
use crate::contest::layout::InputLayout;
use crate::contest::say::Say;
use crate::error::Result;

/// A contest problem: a game, how its input is laid out, and what it prints.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) game: Game,
    pub(crate) layout: InputLayout,
    pub(crate) say: Say,
}

impl Problem {
    /// `layout` is as in `T * (n h[n])`, and `say` as in `First,Second`. Without one it says `win,loss,draw`.
    pub fn new(game: &Game, layout: &str, say: Option<&str>) -> Result<Self> {
        let (layout, say) =
            (InputLayout::parse(layout, &game.definition)?, Say::parse(say.unwrap_or(Say::PLAIN))?);
        Ok(Self { game: game.clone(), layout, say })
    }
}
