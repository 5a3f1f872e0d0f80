//! Stages: how far a heap and a value below its own have been read (SPEC.md, section 10.5).

use super::splits::Reader;
use crate::automata::automaton::Id;
use crate::automata::word::{self, Letter, MARK};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stage {
    /// The state of the value that begins as the lower one does.
    level: Option<Id>,
    /// The states of the values that begin higher, in increasing order.
    above: Vec<Id>,
}

/// Numbers the stages as they are met.
#[derive(Default)]
pub(super) struct Stages {
    list: Vec<Stage>,
    numbers: FxHashMap<Stage, u32>,
    steps: FxHashMap<(u32, Letter), Option<u32>>,
}

impl Stages {
    pub(super) fn first(&mut self, state: Id) -> u32 {
        self.number(Stage { level: Some(state), above: Vec::new() })
    }

    /// `None` if no value can be above the lower one any more.
    pub(super) fn after(&mut self, reader: Reader, from: u32, letter: Letter) -> Option<u32> {
        if let Some(&known) = self.steps.get(&(from, letter)) {
            return known;
        }
        let Stage { level, above } = &self.list[from as usize];
        let mut above: Vec<Id> = if letter == MARK {
            above.iter().filter_map(|&id| reader.after(id, MARK)).collect()
        } else {
            let onward = above.iter().flat_map(|&id| reader.state(id).steps_with(word::heap_bit(letter)));
            let overtaking = level.filter(|_| word::value_bit(letter) == 0).and_then(|id| reader.after(id, letter + 1));
            onward.map(|(_, next)| next).chain(overtaking).collect()
        };
        above.sort_unstable();
        above.dedup();
        let level = level.and_then(|id| reader.after(id, letter));
        let next = (level.is_some() || !above.is_empty()).then(|| self.number(Stage { level, above }));
        self.steps.insert((from, letter), next);
        next
    }

    pub(super) fn needs_move(&self, reader: Reader, stage: u32) -> bool {
        self.list[stage as usize].above.iter().any(|&id| reader.state(id).accepts)
    }

    fn number(&mut self, stage: Stage) -> u32 {
        *self.numbers.entry(stage).or_insert_with_key(|stage| {
            self.list.push(stage.clone());
            self.list.len() as u32 - 1
        })
    }
}
