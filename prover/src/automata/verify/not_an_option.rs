//! AU3: no heap has its own value as an option (SPEC.md, section 10.4).

use super::splits::{LEAD_STEPS, Reader, Split};
use crate::automata::automaton::Id;
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::word::{self, MARK};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Pairs of a state and a split from which no word leads to a breach.
#[derive(Default)]
pub(crate) struct Harmless(FxHashSet<(Id, Split)>);

impl Harmless {
    /// The least heap that breaks AU3.
    pub(crate) fn first_breach(&mut self, reader: Reader, effort: &mut Effort) -> Result<Option<u128>, GaveUp> {
        let mut waiting: BinaryHeap<_> =
            reader.opening().into_iter().map(|split| Reverse((0, reader.start, split))).collect();
        let mut seen = FxHashSet::default();
        while let Some(Reverse((heap, id, split))) = waiting.pop() {
            if !seen.insert((id, split)) {
                continue;
            }
            if reader.state(id).accepts && reader.is_move(split) {
                return Ok(Some(heap));
            }
            for (letter, next) in reader.letters().filter_map(|letter| Some((letter, reader.after(id, letter)?))) {
                let heap = if letter == MARK { heap } else { word::append(heap, word::heap_bit(letter)) };
                effort.spend(LEAD_STEPS)?;
                reader.lead(split, letter, |split| {
                    if !seen.contains(&(next, split)) && !self.0.contains(&(next, split)) {
                        waiting.push(Reverse((heap, next, split)));
                    }
                });
            }
        }
        self.0.extend(seen);
        Ok(None)
    }
}
