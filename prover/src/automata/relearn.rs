//! Mends a guess that has the right states and a few wrong steps, by guessing again from ever more values.
//!
//! Repair finds those values far sooner than a table could, since the guess is wrong at few heaps.

use super::automaton::Automaton;
use super::effort::Effort;
use super::guess::Guess;
use super::repair::Repair;
use super::tiles;
use crate::rules::game::Game;
use std::ops::Range;

/// The first new guess that predicts a doubling. It goes from 2^`depths.start` values to 2^`depths.end` at most.
/// Each guess is shown to `report`, with the depth of its values.
pub(crate) fn relearn(
    game: &Game,
    wrong: &Automaton,
    depths: Range<u32>,
    effort: &mut Effort,
    report: impl Fn(u32, &Automaton),
) -> Option<Guess> {
    let (mut repair, mut latest) = (Repair::new(game, wrong), None);
    for depth in depths.start + 1..=depths.end {
        repair.extend_to((1 << depth) - 1, effort).ok()?;
        if !repair.exceptions().is_empty() {
            let (tiles, origin) = tiles::corner_of(&repair.automaton(), depth);
            let guess = latest.insert(Guess::from_tiles(&tiles, origin, usize::MAX)?);
            report(depth, &guess.automaton);
            repair.rebase(&guess.automaton);
        } else if latest.is_some() {
            break;
        }
    }
    latest
}
