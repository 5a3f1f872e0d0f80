//! Splits, and AU3 (SPEC.md section 10.4).

use std::collections::HashSet;

use super::reader::{Automaton, HEAP, MARK};
use super::search::{Search, closure, index, without};
use super::{sets::Graph, wording};
use crate::Failure;
use crate::frame::{game::Game, limits::Meter};

/// Three states of the reader, in increasing order, and the heap read so far less the three parts read so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Split {
    states: [u32; 3],
    d: u32,
}

/// The graph of the splits. Its label for the bits `(x, z)` of a heap and an option is `2x + z`, and the mark is its own.
pub struct Splits<'a> {
    pub reader: &'a Automaton,
    pub opening: Vec<Split>,
    /// `T = max(t + 1, 3)`, and `L` if digits repeat (section 13.5).
    fold: (u32, Option<u32>),
    /// For each `d` below `T`, or `T + L`, whether a move that takes `d` may leave 0, 1, 2 or 3 parts.
    leaves: Vec<[bool; 4]>,
    most_parts: usize,
}

impl<'a> Splits<'a> {
    pub fn new(game: &Game, reader: &'a Automaton, is_range: bool, meter: &mut Meter) -> Result<Self, Failure> {
        let (big_t, big_l) = (game.t().max(2) + 1, game.cycle_length());
        let fold = (index(big_t)?, big_l.map(index).transpose()?);
        let leaves = (0..big_t + big_l.unwrap_or(0)).map(|d| [0, 1, 2, 3].map(|r| game.allows(d, r))).collect();
        let first = Split { states: [reader.start; 3], d: 0 };
        let mut splits = Splits { reader, opening: vec![first], fold, leaves, most_parts: game.most_parts() };
        if !is_range {
            splits.opening = closure([first], |split| splits.lead(split, 0), meter)?;
        }
        Ok(splits)
    }

    /// The split of these states, if `d` is in range. A part never becomes blank again, so a split with more parts
    /// than any digit allows leads to no move, and is left out everywhere.
    fn split(&self, mut states: [u32; 3], d: u32) -> Option<Split> {
        states.sort_unstable();
        ((d as usize) < self.leaves.len() && self.parts(states) <= self.most_parts).then_some(Split { states, d })
    }

    /// The split that a hint names, if it is one.
    fn named(&self, [q1, q2, q3, d]: [u64; 4]) -> Option<Split> {
        let state = |q: u64| u32::try_from(q).ok().filter(|&q| (q as usize) < self.reader.states.len());
        self.split([state(q1)?, state(q2)?, state(q3)?], d.try_into().ok()?)
    }

    /// Where digits repeat, the fold of `d`.
    fn folded(&self, d: u32) -> u32 {
        match self.fold {
            (big_t, Some(big_l)) if d >= big_t => big_t + (d - big_t) % big_l,
            _ => d,
        }
    }

    fn parts(&self, states: [u32; 3]) -> usize {
        states.iter().filter(|&&q| !self.reader[q].blank).count()
    }

    /// AU3: no node with an accepting state and a move is reached.
    pub fn check_no_value_is_an_option(&self, meter: &mut Meter) -> Result<(), Failure> {
        let mut search = Search::new(self.opening.iter().map(|&split| (self.reader.start, split)), meter)?;
        while let Some((q, split)) = search.next() {
            if self.reader[q].accepts && self.is_final(split) {
                return Err(wording::value_is_an_option(&without(MARK, search.word())));
            }
            for (letter, q) in self.reader[q].steps().chain(self.reader[q].after_mark().map(|q| (MARK, q))) {
                search.reach(self.lead(split, letter).into_iter().map(|split| (letter, (q, split))), meter)?;
            }
        }
        Ok(())
    }
}

impl Graph for Splits<'_> {
    type Node = Split;

    fn lead(&self, Split { states: [q1, q2, q3], d }: Split, label: u8) -> Vec<Split> {
        if label == MARK {
            let [Some(r1), Some(r2), Some(r3)] = [q1, q2, q3].map(|q| self.reader[q].after_mark()) else {
                return Vec::new();
            };
            return Vec::from_iter(self.split([r1, r2, r3], d));
        }
        let (x, z, mut splits) = (label >> HEAP, label & 1, Vec::new());
        for (a, r1) in self.reader[q1].steps() {
            for (b, r2) in self.reader[q2].steps() {
                for (c, r3) in self.reader[q3].steps().filter(|(c, _)| (a ^ b ^ c) & 1 == z) {
                    // d' = 2d + x − x1 − x2 − x3
                    let d = (2 * d + u32::from(x)).checked_sub(((a >> HEAP) + (b >> HEAP) + (c >> HEAP)).into());
                    splits.extend(d.and_then(|d| self.split([r1, r2, r3], self.folded(d))));
                }
            }
        }
        splits
    }

    /// Whether the split is a move.
    fn is_final(&self, Split { states, d }: Split) -> bool {
        states.iter().all(|&q| self.reader[q].accepts) && self.leaves[d as usize][self.parts(states)]
    }
}

/// The graph of the splits, less those that are neither twins nor hints (section 10.5).
pub struct Hinted<'a> {
    splits: &'a Splits<'a>,
    hints: HashSet<Split>,
}

impl<'a> Hinted<'a> {
    pub fn new(splits: &'a Splits, hints: &[[u64; 4]]) -> Self {
        Hinted { splits, hints: hints.iter().filter_map(|&hint| splits.named(hint)).collect() }
    }

    pub fn only(&self, mut splits: Vec<Split>) -> Vec<Split> {
        splits.retain(|split @ Split { states: [q1, q2, q3], .. }| q1 == q2 || q2 == q3 || self.hints.contains(split));
        splits
    }
}

impl Graph for Hinted<'_> {
    type Node = Split;

    fn lead(&self, split: Split, label: u8) -> Vec<Split> {
        self.only(self.splits.lead(split, label))
    }

    fn is_final(&self, split: Split) -> bool {
        self.splits.is_final(split)
    }
}
