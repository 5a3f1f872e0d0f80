//! Splits: the three parts of a move, read side by side (SPEC.md, section 10.4).

use crate::automata::automaton::{Id, State};
use crate::automata::tiles::Tiles;
use crate::automata::word::{self, Letter, MARK};
use crate::rules::game::Game;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Split {
    /// In increasing order.
    pub(crate) parts: [Id; 3],
    /// The heap so far less the parts so far: the `d` of SPEC.md.
    pub(crate) taken: u32,
}

impl Split {
    pub(crate) fn of([a, b, c]: [Id; 3], taken: u32) -> Split {
        let (low, high) = (a.min(b), a.max(b));
        Split { parts: [low.min(c), c.clamp(low, high), high.max(c)], taken }
    }

    pub(crate) fn is_twin(self) -> bool {
        self.parts[0] == self.parts[1] || self.parts[1] == self.parts[2]
    }
}

/// A game, and the reader of section 10.3 for its values.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub(crate) game: &'a Game,
    pub(crate) states: &'a [State],
    pub(crate) blank: &'a [bool],
    /// Where the mark leads from each state. It is empty unless there is a floor.
    pub(crate) marked: &'a [Option<Id>],
    pub(crate) start: Id,
    /// Whether every word has one length. If not, the start goes to itself on zeros.
    pub(crate) is_range: bool,
}

/// The steps that it costs to follow a split by one letter, and to look up where it leads.
pub(crate) const LEAD_STEPS: usize = 300;

impl<'a> Reader<'a> {
    pub(crate) fn of_range(game: &'a Game, tiles: &'a Tiles, start: Id) -> Reader<'a> {
        Reader { game, states: tiles.states(), blank: tiles.blank(), marked: &[], start, is_range: true }
    }

    pub(crate) fn state(&self, id: Id) -> &State {
        &self.states[id as usize]
    }

    pub(crate) fn letters(&self) -> Range<Letter> {
        0..MARK + Letter::from(!self.marked.is_empty())
    }

    pub(crate) fn after(&self, id: Id, letter: Letter) -> Option<Id> {
        if letter == MARK { self.marked[id as usize] } else { self.state(id).after(letter) }
    }

    /// The opening set.
    pub(crate) fn opening(&self) -> Vec<Split> {
        let (mut opening, mut done) = (vec![Split { parts: [self.start; 3], taken: 0 }], 0);
        while let Some(&split) = opening.get(done).filter(|_| !self.is_range) {
            self.lead(split, 0, |next| {
                if !opening.contains(&next) {
                    opening.push(next);
                }
            });
            done += 1;
        }
        opening
    }

    /// Visits each split that `letter`, of a heap and an option, leads to.
    #[inline]
    pub(crate) fn lead(&self, split: Split, letter: Letter, mut visit: impl FnMut(Split)) {
        if letter == MARK {
            if let [Some(a), Some(b), Some(c)] = split.parts.map(|id| self.after(id, MARK)) {
                visit(Split::of([a, b, c], split.taken));
            }
            return;
        }
        let [first, second, third] = split.parts.map(|id| self.state(id));
        let owed = 2 * split.taken + u32::from(word::heap_bit(letter));
        for (a, after_a) in first.steps() {
            for (b, after_b) in second.steps() {
                let value_bit = word::value_bit(letter ^ a ^ b);
                for c in [value_bit, 2 + value_bit] {
                    let given = u32::from(word::heap_bit(a) + word::heap_bit(b) + word::heap_bit(c));
                    if let Some(after_c) = third.after(c)
                        && let Some(taken) = owed.checked_sub(given).and_then(|left| self.game.fold(left))
                    {
                        let next = Split::of([after_a, after_b, after_c], taken);
                        // A part never becomes empty again.
                        if self.game.max_parts() >= 3 || self.heaps(next) <= self.game.max_parts() {
                            visit(next);
                        }
                    }
                }
            }
        }
    }

    pub(crate) fn is_move(&self, split: Split) -> bool {
        split.parts.iter().all(|&id| self.state(id).accepts)
            && self.game.allows(split.taken as usize, self.heaps(split))
    }

    /// The parts that are not empty.
    fn heaps(&self, split: Split) -> usize {
        split.parts.iter().filter(|&&id| !self.blank[id as usize]).count()
    }
}
