//! AU2: every heap has a value (SPEC.md, section 10.2).

use crate::automata::automaton::{Automaton, Id, START, State};
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::word;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// The least heap that has no value, in an automaton that [is tidy](crate::automata::automaton::Automaton::is_tidy).
pub(crate) fn first_breach(states: &[State], start: Id, effort: &mut Effort) -> Result<Option<u128>, GaveUp> {
    let after = |set: &[Id], heap_bit| {
        let steps = set.iter().flat_map(|&id| states[id as usize].steps_with(heap_bit));
        let mut image: Vec<Id> = steps.map(|(_, next)| next).collect();
        image.sort_unstable();
        image.dedup();
        image
    };
    let (mut waiting, mut seen) = (VecDeque::from([(0, after(&[start], 0))]), FxHashSet::default());
    while let Some((heap, set)) = waiting.pop_front() {
        effort.spend(300 + 50 * set.len())?;
        if !set.iter().any(|&id| states[id as usize].accepts) {
            return Ok(Some(heap));
        }
        for heap_bit in 0..2 {
            let next = after(&set, heap_bit);
            if seen.insert(next.clone()) {
                waiting.push_back((word::append(heap, heap_bit), next));
            }
        }
    }
    Ok(None)
}

/// Whether some heap has two values. AU3 or AU4 then fails too, but that can take as long to find as a proof.
pub(crate) fn has_two(automaton: &Automaton, effort: &mut Effort) -> Result<bool, GaveUp> {
    // The states for two values of one heap, and whether these differ so far.
    let (mut waiting, mut seen) = (vec![(START, START, false)], FxHashSet::default());
    while let Some((one, other, differ)) = waiting.pop() {
        effort.spend(200)?;
        if differ && automaton[one].accepts && automaton[other].accepts {
            return Ok(true);
        }
        for (letter, one) in automaton[one].steps() {
            let steps = automaton[other].steps_with(word::heap_bit(letter));
            let onward = steps.map(|(its_letter, other)| (one, other, differ || its_letter != letter));
            waiting.extend(onward.filter(|&pair| seen.insert(pair)));
        }
    }
    Ok(false)
}
