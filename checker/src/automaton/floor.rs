//! The reader with a floor (SPEC.md section 10.3).

use super::reader::{Automaton, MARK, State};
use super::search::{LOOK_UP, Numbering};
use crate::Failure;
use crate::frame::limits::Meter;

/// All that matters of the beginning of a word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prefix {
    /// The given state that its letters lead to.
    q: u32,
    /// The letters to go, once it has the mark.
    left: Option<u64>,
    /// All its letters are 0.
    blank: bool,
}

/// The reader, for an automaton that meets AU2.
pub fn reader(given: &Automaton, floor: u64, meter: &mut Meter) -> Result<Automaton, Failure> {
    // Breadth first, so the prefixes are in the order of their first words.
    let (mut prefixes, mut states) = (Numbering::new(), Vec::new());
    prefixes.number(Prefix { q: 0, left: None, blank: true }, meter)?;
    while let Some(&Prefix { q, left, blank }) = prefixes.items.get(states.len()) {
        meter.keep(4 * size_of::<State>() as u128)?;
        let mut state = State { next: [None; 5], accepts: left == Some(0) && given[q].accepts, blank };
        for (letter, q) in given[q].steps().filter(|_| left != Some(0)) {
            let longer = Prefix { q, left: left.map(|left| left - 1), blank: blank && letter == 0 };
            state.next[usize::from(letter)] = Some(prefixes.number(longer, meter)?);
        }
        if left.is_none() {
            state.next[usize::from(MARK)] = Some(prefixes.number(Prefix { q, left: Some(floor), blank }, meter)?);
        }
        states.push(state);
    }
    Ok(Automaton { states: merged(&states, meter)?, start: 0 })
}

/// Splits classes until none splits. A state that is not live is left in none. Each class is numbered when first met.
fn merged(states: &[State], meter: &mut Meter) -> Result<Vec<State>, Failure> {
    let mut class: Vec<Option<u32>> = vec![None; states.len()];
    loop {
        // The memory of a round is free again after it, so only the time stays on the meter.
        meter.spend(2 * LOOK_UP * states.len() as u128)?;
        let (mut classes, mut finer, scratch) = (Numbering::new(), Vec::new(), &mut meter.clone());
        for &state in states {
            let state = State { next: state.next.map(|q| class[q? as usize]), ..state };
            let is_live = state.accepts || state.next.iter().any(Option::is_some);
            finer.push(is_live.then(|| classes.number(state, scratch)).transpose()?);
        }
        if finer == class {
            return Ok(classes.items);
        }
        class = finer;
    }
}
