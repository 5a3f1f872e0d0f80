//! Tests whether an automaton obeys the mex recurrence: the conditions AU1 to AU4 of SPEC.md, section 10.

mod descent;
mod goals;
mod has_a_value;
mod layout;
mod lower_values;
mod not_an_option;
mod prospects;
pub(crate) mod range;
pub(crate) mod splits;
mod stages;
mod useful;
mod witness;

use super::automaton::{Automaton, START};
use super::effort::{Effort, GaveUp};
use crate::rules::game::Game;
use layout::Layout;
use lower_values::Reached;
use not_an_option::Harmless;
use splits::{Reader, Split};

/// Up to this size a floor is not needed, and without one Lean can check the certificate too.
const MOST_STATES_WITHOUT_FLOOR: usize = 96;

/// A tidy automaton, to be tested at every heap of a game.
pub(crate) struct Trial<'a> {
    game: &'a Game,
    automaton: &'a Automaton,
    layout: Layout,
}

/// What spares the checker most of its search.
#[derive(Clone, Debug)]
pub(crate) struct Guide {
    pub(crate) floor: Option<u32>,
    /// With the twins, these splits are enough to show AU4.
    pub(crate) hints: Vec<Split>,
}

impl<'a> Trial<'a> {
    pub(crate) fn new(game: &'a Game, automaton: &'a Automaton) -> Trial<'a> {
        assert!(automaton.is_tidy(), "AU1 is tested first");
        Trial { game, automaton, layout: Layout::plain(automaton) }
    }

    pub(crate) fn with_floor(self) -> Trial<'a> {
        Trial { layout: Layout::with_floor(self.automaton), ..self }
    }

    pub(crate) fn with_floor_if_large(self) -> Trial<'a> {
        if self.automaton.states().len() > MOST_STATES_WITHOUT_FLOOR { self.with_floor() } else { self }
    }

    /// One value for each heap, and AU3. These cost little and catch most wrong guesses.
    pub(crate) fn passes_quick_tests(&self, effort: &mut Effort) -> Result<bool, GaveUp> {
        Ok(has_a_value::first_breach(self.automaton.states(), START, effort)?.is_none()
            && !has_a_value::has_two(self.automaton, effort)?
            && self.first_harm(effort)?.is_none())
    }

    /// AU3: the least heap that has its own value as an option.
    pub(crate) fn first_harm(&self, effort: &mut Effort) -> Result<Option<u128>, GaveUp> {
        Harmless::default().first_breach(self.reader(), effort)
    }

    /// AU4, or a heap that breaks it.
    pub(crate) fn guide(&self, effort: &mut Effort) -> Result<Result<Guide, u128>, GaveUp> {
        let (reader, mut reached) = (self.reader(), Reached::default());
        Ok(match reached.gap(reader, reader.start, effort)? {
            None => Ok(Guide { floor: self.layout.floor, hints: in_order(reached.hints()) }),
            Some(gap) => Err(gap.heap),
        })
    }

    fn reader(&self) -> Reader<'_> {
        self.layout.reader(self.game)
    }
}

fn in_order(hints: impl Iterator<Item = Split>) -> Vec<Split> {
    let mut hints: Vec<Split> = hints.collect();
    hints.sort_unstable();
    hints
}
