//! Words and automata (SPEC.md section 10.1), and the reader (section 10.3).

use std::collections::HashMap;

use super::search::{Numbering, closure, index};
use crate::Failure;
use crate::frame::limits::Meter;

/// The places in a letter of the heap's bit and of the value's.
pub const HEAP: u8 = 1;
pub const VALUE: u8 = 0;

/// What a reader with a floor reads before the last letters. It has no bits.
pub const MARK: u8 = 4;

/// The number that one place of the letters spells. It must be below 2^128.
pub fn spelt(word: &[u8], place: u8) -> u128 {
    word.iter().fold(0, |number, letter| 2 * number + u128::from(letter >> place & 1))
}

/// `L`: one more than the number of binary digits of the last heap.
pub fn length(last_heap: u128) -> u32 {
    u128::BITS - last_heap.leading_zeros() + 1
}

/// An automaton with every step dropped that leads to a state that is not live.
pub struct Automaton {
    pub states: Vec<State>,
    pub start: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// Where the four letters lead, and then the mark.
    pub next: [Option<u32>; 5],
    pub accepts: bool,
    /// Only zeros lead here. No state of the given automaton is marked so.
    pub blank: bool,
}

impl State {
    /// Each letter that leads to a live state, with that state.
    pub fn steps(&self) -> impl Iterator<Item = (u8, u32)> {
        (0..4).filter_map(|letter| Some((letter, self.next[usize::from(letter)]?)))
    }

    pub fn after_mark(&self) -> Option<u32> {
        self.next[usize::from(MARK)]
    }
}

impl std::ops::Index<u32> for Automaton {
    type Output = State;

    fn index(&self, q: u32) -> &State {
        &self.states[q as usize]
    }
}

impl Automaton {
    /// The certificate's automaton, which meets AU0.
    pub fn given(next: &[[usize; 4]], accepting: &[usize], meter: &mut Meter) -> Result<Automaton, Failure> {
        meter.keep(160 * next.len() as u128)?;
        let mut sources = vec![Vec::new(); next.len()];
        for (q, row) in next.iter().enumerate() {
            row.iter().for_each(|&target| sources[target].push(q));
        }
        let mut states = vec![State::default(); next.len()];
        accepting.iter().for_each(|&q| states[q].accepts = true);
        let mut if_live = vec![None; next.len()];
        for q in closure(accepting.iter().copied(), |q| sources[q].clone(), meter)? {
            if_live[q] = Some(index(q)?);
        }
        for (state, row) in states.iter_mut().zip(next) {
            state.next[..4].copy_from_slice(&row.map(|target| if_live[target]));
        }
        Ok(Automaton { states, start: 0 })
    }

    /// The reader with no floor, for an automaton that meets AU2.
    pub fn into_reader(mut self, last_heap: Option<u128>, meter: &mut Meter) -> Result<Automaton, Failure> {
        if let Some(last_heap) = last_heap {
            let mut classes = Classes::new(&self, last_heap);
            let start = classes.of(Prefix { q: 0, left: length(last_heap), tight: true, blank: true }, meter)?;
            return Ok(Automaton { states: classes.found.items, start: start.expect("heap 0 has a value") });
        }
        // One more state is the start, and the only blank one. Letter 0 leads from it to itself.
        self.start = index(self.states.len())?;
        let [_, one, two, three, _] = self[0].next;
        self.states.push(State { next: [Some(self.start), one, two, three, None], blank: true, ..self[0] });
        Ok(self)
    }
}

/// All that matters of the beginning of a word, in a range.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Prefix {
    /// The given state that it leads to.
    pub q: u32,
    /// The letters to go.
    pub left: u32,
    /// Its heap equals the beginning of the last heap.
    pub tight: bool,
    /// All its letters are 0.
    pub blank: bool,
}

/// The states of the reader for a range, numbered as the recursion finishes with them.
pub struct Classes<'a> {
    given: &'a Automaton,
    last_heap: u128,
    known: HashMap<Prefix, Option<u32>>,
    pub found: Numbering<State>,
}

impl<'a> Classes<'a> {
    pub fn new(given: &'a Automaton, last_heap: u128) -> Self {
        Classes { given, last_heap, known: HashMap::new(), found: Numbering::new() }
    }

    /// The class of a prefix, if it begins an accepted word.
    pub fn of(&mut self, prefix: Prefix, meter: &mut Meter) -> Result<Option<u32>, Failure> {
        if let Some(&class) = self.known.get(&prefix) {
            return Ok(class);
        }
        meter.keep(72)?;
        let (given, Prefix { q, left, tight, blank }) = (self.given, prefix);
        let mut state = State { next: [None; 5], accepts: left == 0 && given[q].accepts, blank };
        for (letter, q) in given[q].steps().filter(|_| left > 0) {
            let (x, limit) = (u128::from(letter >> HEAP), self.last_heap >> (left - 1) & 1);
            if !tight || x <= limit {
                let longer = Prefix { q, left: left - 1, tight: tight && x == limit, blank: blank && letter == 0 };
                state.next[usize::from(letter)] = self.of(longer, meter)?;
            }
        }
        let is_live = state.accepts || state.steps().next().is_some();
        let class = is_live.then(|| self.found.number(state, meter)).transpose()?;
        self.known.insert(prefix, class);
        Ok(class)
    }
}
