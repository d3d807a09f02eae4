//! Recognising a game of the gallery.

use nimlab::{Exhibit, Game, gallery};

/// Rules are compared, not names, so that `NIM+Misère` is found and a file called `nim` is not.
pub fn exhibit_of(game: &Game) -> Option<Exhibit> {
    let text = game.rule_text();
    gallery()
        .into_iter()
        .find(|exhibit| Game::parse(&exhibit.game).is_ok_and(|shown| shown.rule_text() == text))
}
