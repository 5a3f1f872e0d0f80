//! Helpers: heaps that are tried as a part of every split, because they often show a rare value to be an option.
//!
//! Which heaps they are changes the speed and never a value. A few heaps in a thousand do this several times as often as
//! the rest. They are found by trying a long stretch of heaps on a sample of the searches that the helpers have left.

use super::ranked::Ranked;
use super::search::Witness;
use crate::values::backend::Backend;
use crate::values::store::Value;
use rayon::prelude::*;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Searches may cost this share of what the helpers cost.
const ALLOWANCE: f64 = 0.35;

/// One search in this many joins the sample.
const SAMPLED: usize = 4;

/// The sample is full with a search for every 16 heaps, within these bounds, or with this many cycles over the allowance.
const SAMPLE: Range<usize> = 16..4096;
const MOST_EXCESS: f64 = 5e7;

/// The length of the stretch for each cycle of an average search. Scoring it costs a little less than the searches did.
const STRETCH: f64 = 50.0;

/// Where the stretch lies. Smaller helpers would burden the thread that takes the mex, and larger ones the cache.
const SIZES: Range<usize> = 1 << 12..1 << 18;

/// The candidates that are scored side by side.
const CHUNK: usize = 128;

/// Bounds the memory of the list, and the time to insert into it.
const MOST: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Helpers {
    pub(super) list: Ranked,
    sample: Vec<Witness>,
    searches: usize,
    /// What the searches have cost over the allowance since the sample was begun, in cycles.
    excess: f64,
    /// How far the stretch has moved on.
    travel: usize,
    /// Whether there are heaps enough for a stretch in [`SIZES`].
    has_choice: bool,
}

impl Helpers {
    /// Learns from the searches of one block, in which each helper cost `cycles`.
    pub(super) fn learn<V: Value>(&mut self, backend: Backend, witnesses: &[Witness], cycles: f64, g: &[V]) {
        self.excess -= ALLOWANCE * cycles * (self.list.len() + 1) as f64;
        for witness in witnesses {
            self.excess += witness.cycles;
            self.sample.extend(self.searches.is_multiple_of(SAMPLED).then_some(*witness));
            self.searches += 1;
        }
        // A long calm must not hide a later need.
        self.excess = self.excess.max(-MOST_EXCESS);
        if self.sample.len() >= (g.len() / 16).clamp(SAMPLE.start, SAMPLE.end) || self.excess > MOST_EXCESS {
            self.sample.truncate(2 * SAMPLE.end);
            if self.excess > 0.0 && self.list.len() < MOST {
                self.adopt(backend, g);
            }
            self.sample.clear();
            self.excess = 0.0;
        }
        if !self.has_choice && g.len() >= 8 * SIZES.start {
            // The helpers so far were the best of few.
            *self = Helpers { has_choice: true, ..Helpers::default() };
        }
    }

    /// Takes the best candidates, until their scores add up to three quarters of the sample's weight, or to twice that
    /// while they stay near the best one's.
    fn adopt<V: Value>(&mut self, backend: Backend, g: &[V]) {
        let average = self.sample.iter().map(|witness| witness.cycles).sum::<f64>() / self.sample.len() as f64;
        let chunks = self.next_chunks(average, g.len());
        // The length of one search is mostly chance, so only a very long one weighs more.
        let weigh = |witness: &Witness| (*witness, 1 + (witness.cycles / average / 4.0) as u16);
        let sample = Vec::from_iter(self.sample.iter().map(weigh));
        let scored = chunks.par_iter().with_min_len(64).flat_map_iter(|&chunk| {
            let scores = backend.enable(
                #[inline(always)]
                || score(CHUNK * chunk, &sample, g),
            );
            scores.into_iter().rev().zip(CHUNK * chunk..).filter(|&(score, part)| score > 0 && part > 0)
        });
        let mut best: BinaryHeap<(u16, usize)> = scored.collect::<Vec<_>>().into();
        let weight = sample.iter().map(|&(_, weight)| usize::from(weight)).sum::<usize>();
        let (top, mut sum) = (best.peek().map_or(0, |&(score, _)| score), 0);
        let is_due = |sum: usize, score: u16| 4 * sum <= 3 * weight || 2 * sum <= 3 * weight && score >= top / 16;
        while let Some((score, part)) = best.pop().filter(|&(score, _)| is_due(sum, score)) {
            self.list.extend([(part, g[part].into())]);
            sum += usize::from(score);
        }
    }

    /// The chunks of a stretch that moves on each time, for searches of so many `cycles`. Some options hang on a single
    /// heap, so the chunks in which a few searches ended are added: the longest ones, and some others.
    fn next_chunks(&mut self, cycles: f64, heaps: usize) -> Vec<usize> {
        let end = SIZES.end.min(heaps / 2);
        let start = SIZES.start.min(end / 4);
        let len = (end - start).min((STRETCH * cycles) as usize);
        self.travel += len * 5 / 8;
        let start = start + self.travel % ((end - start - len).min(len) + 1);
        self.sample.sort_unstable_by(|a, b| b.cycles.total_cmp(&a.cycles));
        let ends = self.sample.iter().take(8).chain(self.sample.iter().step_by(self.sample.len() / 8 + 1));
        let mut chunks = Vec::from_iter(start / CHUNK..(start + len) / CHUNK);
        chunks.extend(ends.map(|witness| witness.part / CHUNK));
        chunks.retain(|chunk| CHUNK * (chunk + 1) <= heaps);
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }
}

/// For each of [`CHUNK`] heaps from `start`, last first: the weight of the searches that could have ended at it.
#[inline(always)]
fn score<V: Value>(start: usize, sample: &[(Witness, u16)], g: &[V]) -> [u16; CHUNK] {
    let parts: [V; CHUNK] = std::array::from_fn(|place| g[start + CHUNK - 1 - place]);
    let mut scores = [0u16; CHUNK];
    for &(Witness { remainder, value, .. }, weight) in sample {
        let (Some(before), Ok(value)) = (remainder.checked_sub(start + CHUNK), V::try_from(value)) else { continue };
        // A heap that is too wide for `g` has been searched, but is not yet there to be the partner of heap 0.
        let Some(partners) = g[before + 1..].first_chunk::<CHUNK>() else { continue };
        for place in 0..CHUNK {
            let gain = if parts[place] ^ partners[place] == value { weight } else { 0 };
            scores[place] = scores[place].wrapping_add(gain);
        }
    }
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every heap has the value 1, but for one with 2. So only that one shows the value 3 to be an option.
    /// The searches claim to have ended at `part`.
    fn learned(backend: Backend, odd_one: usize, part: usize, cycles_a_helper: f64) -> Vec<(usize, u32)> {
        let mut g = vec![1u8; 4000];
        g[odd_one] = 2;
        let witnesses =
            Vec::from_iter((3000..4000).map(|remainder| Witness { remainder, part, value: 3, cycles: 100.0 }));
        let mut helpers = Helpers::default();
        helpers.learn(backend, &witnesses, cycles_a_helper, &g);
        helpers.list.all().iter().collect()
    }

    #[test]
    fn the_heap_that_ends_the_searches_is_adopted_unless_they_are_cheaper() {
        for backend in Backend::available() {
            for odd_one in [500, 501, 777, 1400] {
                assert_eq!(learned(backend, odd_one, 1, 1.0), [(odd_one, 2)]);
            }
            assert_eq!(learned(backend, 777, 1, 1e6), []);
        }
    }

    #[test]
    fn a_search_may_be_of_the_heap_that_follows_the_table() {
        let mut g = vec![1u8; 4000];
        g[3] = 2;
        let witnesses = [3999, 4000].map(|remainder| Witness { remainder, part: 3, value: 3, cycles: 100.0 });
        assert_eq!(score(0, &witnesses.map(|witness| (witness, 1)), &g)[CHUNK - 1 - 3], 1);
    }

    #[test]
    fn a_heap_outside_the_stretch_is_adopted_if_searches_end_at_it_but_heap_0_never_is() {
        for backend in Backend::available() {
            assert_eq!(learned(backend, 3, 3, 1.0), [(3, 2)]);
            assert_eq!(learned(backend, 0, 3, 1.0), []);
        }
    }
}
