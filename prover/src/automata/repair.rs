//! Follows a game that obeys an automaton but for a few exceptions, far past any table.
//!
//! Up to the first heap at which the automaton breaks the mex recurrence it is right, so its own options give the true
//! value there. That value is patched in, and the search goes on.

use super::automaton::{Automaton, Id, START, State};
use super::effort::{Effort, GaveUp};
use super::verify::range::Ranges;
use super::verify::splits::Split;
use super::word::{self, Letter};
use crate::rules::game::Game;

/// With more exceptions than this between a heap and its double, the automaton is taken to be the wrong one.
pub(crate) const CROWD: usize = 64;

/// Why a repair ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Crowded,
    GaveUp,
}

impl From<GaveUp> for Halt {
    fn from(_: GaveUp) -> Halt {
        Halt::GaveUp
    }
}

pub(crate) struct Repair<'a> {
    /// A patch adds states and a new start, and changes none.
    states: Vec<State>,
    start: Id,
    /// Each heap that was patched, with its value.
    exceptions: Vec<(u128, u128)>,
    /// The automaton is proved right up to here.
    reach: u128,
    ranges: Ranges<'a>,
}

impl<'a> Repair<'a> {
    /// `base` is tidy.
    pub(crate) fn new(game: &'a Game, base: &Automaton) -> Repair<'a> {
        let states = base.states().to_vec();
        Repair { states, start: START, exceptions: Vec::new(), reach: 0, ranges: Ranges::new(game) }
    }

    /// Goes on with another base, which is tidy and right as far as the repair has come.
    pub(crate) fn rebase(&mut self, base: &Automaton) {
        let start = self.states.len() as Id;
        let moved = |state: &State| State { next: state.next.map(|next| Some(start + next?)), ..*state };
        self.states.extend(base.states().iter().map(moved));
        (self.start, self.exceptions) = (start, Vec::new());
    }

    pub(crate) fn exceptions(&self) -> &[(u128, u128)] {
        &self.exceptions
    }

    pub(crate) fn reach(&self) -> u128 {
        self.reach
    }

    pub(crate) fn automaton(&self) -> Automaton {
        Automaton::new(&self.states, self.start)
    }

    /// Proves the automaton right up to `last_heap`, and patches it where it is not.
    pub(crate) fn extend_to(&mut self, last_heap: u128, effort: &mut Effort) -> Result<(), Halt> {
        while self.reach < last_heap {
            // What is proved of one doubling serves in the next.
            let last = last_heap.min((self.reach + 2).next_power_of_two() - 1);
            let Some(breach) = self.ranges.first_breach(&self.states, self.start, last, effort)? else {
                self.reach = last;
                continue;
            };
            self.reach = breach.heap - 1;
            if self.exceptions.iter().filter(|&&(heap, _)| 2 * heap >= breach.heap).count() >= CROWD {
                return Err(Halt::Crowded);
            }
            let value = self.ranges.true_value(&self.states, self.start, breach, effort)?;
            self.patch(breach.heap, value);
        }
        Ok(())
    }

    /// The hints for a certificate of the range that is proved.
    pub(crate) fn hints(&mut self) -> Vec<Split> {
        let automaton = self.automaton();
        self.ranges.hints(&self.states, self.start, &automaton, self.reach)
    }

    /// Gives `heap` this value and no other. It is tested with the rest, so a wrong one is patched again.
    pub(crate) fn patch(&mut self, heap: u128, value: u128) {
        self.exceptions.retain(|&(patched, _)| patched != heap);
        self.exceptions.insert(self.exceptions.partition_point(|&(patched, _)| patched < heap), (heap, value));
        let word = word::spell(heap, value, word::length(heap));

        // The word begins with one letter of padding, so its first two states stand for the start and the early state.
        let (old, start) = (self.states[self.start as usize], self.states.len() as Id);
        self.states.push(old);
        let [padded, early] = [0, 1].map(|letter| self.copy(old.after(letter), &word[1..], word[0] == letter));
        let padded = self.states[padded.expect("heap 0 is there") as usize];
        self.states[start as usize].next = [Some(start), early, padded.after(2), padded.after(3)];
        self.start = start;
    }

    /// A state like `id`, except on the heap that `rest` spells. With that heap it accepts `rest` if `keeps`, and no more.
    fn copy(&mut self, id: Option<Id>, rest: &[Letter], keeps: bool) -> Option<Id> {
        if id.is_none() && !keeps {
            return None;
        }
        let mut state = id.map_or(State::default(), |id| self.states[id as usize]);
        match rest.split_first() {
            None => state.accepts = keeps,
            Some((&first, rest)) => {
                for letter in [first, first ^ 1] {
                    state.next[usize::from(letter)] = self.copy(state.after(letter), rest, keeps && letter == first);
                }
            }
        }
        self.states.push(state);
        Some(self.states.len() as Id - 1)
    }
}
