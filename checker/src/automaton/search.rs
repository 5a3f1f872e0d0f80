//! Breadth-first search within the limits. Nothing here knows of games.

use std::collections::{HashMap, hash_map::Entry};
use std::hash::Hash;

use crate::Failure;
use crate::frame::limits::Meter;

/// The steps for one look-up in a table that is too large for the processor's cache.
pub const LOOK_UP: u128 = 60;

/// An index into a list, in half the room.
pub fn index(place: usize) -> Result<u32, Failure> {
    u32::try_from(place).map_err(|_| Failure::declined("a search has 2^32 entries, the most under any --max-work"))
}

/// Gives distinct items the numbers 0, 1, 2, …
pub struct Numbering<T> {
    pub items: Vec<T>,
    numbers: HashMap<T, u32>,
}

impl<T: Hash + Eq + Clone> Numbering<T> {
    pub fn new() -> Self {
        Numbering { items: Vec::new(), numbers: HashMap::new() }
    }

    pub fn number(&mut self, item: T, meter: &mut Meter) -> Result<u32, Failure> {
        meter.spend(LOOK_UP)?;
        match self.numbers.entry(item) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => {
                // A hash table takes up to three times the room of its entries.
                meter.keep((size_of::<T>() + 3 * size_of::<(T, u32)>()) as u128)?;
                self.items.push(new.key().clone());
                Ok(*new.insert(index(self.items.len() - 1)?))
            }
        }
    }
}

/// The node from which another was reached, and by which label. A start has none.
pub type Origin = Option<(u32, u8)>;

/// The labels on the way from a start to this node.
pub fn word_to(node: usize, origins: &[Origin]) -> Vec<u8> {
    let way_back = std::iter::successors(origins[node], |&(from, _)| origins[from as usize]);
    let mut word: Vec<u8> = way_back.map(|(_, label)| label).collect();
    word.reverse();
    word
}

pub fn without(label: u8, mut word: Vec<u8>) -> Vec<u8> {
    word.retain(|&other| other != label);
    word
}

/// The caller takes the nodes from `next`, and tells `reach` where each leads. No node is taken twice.
pub struct Search<T> {
    pub seen: Numbering<T>,
    origins: Vec<Origin>,
    taken: usize,
}

impl<T: Hash + Eq + Clone> Search<T> {
    pub fn new(starts: impl IntoIterator<Item = T>, meter: &mut Meter) -> Result<Self, Failure> {
        let mut seen = Numbering::new();
        for start in starts {
            seen.number(start, meter)?;
        }
        Ok(Search { origins: vec![None; seen.items.len()], seen, taken: 0 })
    }

    pub fn next(&mut self) -> Option<T> {
        self.taken += 1;
        self.seen.items.get(self.taken - 1).cloned()
    }

    /// Notes that each label leads from the node last taken to the node beside it.
    pub fn reach(&mut self, steps: impl IntoIterator<Item = (u8, T)>, meter: &mut Meter) -> Result<(), Failure> {
        for (label, node) in steps {
            if self.seen.number(node, meter)? as usize == self.origins.len() {
                meter.keep(size_of::<Origin>() as u128)?;
                self.origins.push(Some((index(self.taken - 1)?, label)));
            }
        }
        Ok(())
    }

    /// The labels on the way to the node last taken.
    pub fn word(&self) -> Vec<u8> {
        word_to(self.taken - 1, &self.origins)
    }
}

/// The starts, and all that any number of steps lead to from them.
pub fn closure<T: Hash + Eq + Clone>(
    starts: impl IntoIterator<Item = T>,
    step: impl Fn(T) -> Vec<T>,
    meter: &mut Meter,
) -> Result<Vec<T>, Failure> {
    let mut search = Search::new(starts, meter)?;
    while let Some(node) = search.next() {
        search.reach(step(node).into_iter().map(|next| (0, next)), meter)?;
    }
    Ok(search.seen.items)
}
