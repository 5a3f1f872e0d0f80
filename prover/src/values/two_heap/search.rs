//! The search through every split of a heap for one value. It decides whatever the lists of parts leave open.

use super::kernel::{Kernels, WIDE_LANES};
use super::rules::Rules;
use crate::values::splits::{self, Splits};
use crate::values::store::Value;
use std::iter::successors;
use std::ops::Range;

/// How many parts are tried first, for each amount that a split may take.
const FIRST_STRETCH: usize = 512;

/// How many parts of each region come next. Each later round goes as far again.
const FIRST_ROUND: usize = 2048;

/// Here each doubling of the parts is a region. Larger ones would not stay in the cache.
const OCTAVES: Range<usize> = 1 << 15..1 << 20;

/// A search that found its value.
#[derive(Clone, Copy)]
pub(super) struct Witness {
    /// The size that was split.
    pub(super) remainder: usize,
    /// The smaller part of the split that has the value.
    pub(super) part: usize,
    pub(super) value: u32,
    /// Roughly what it cost.
    pub(super) cycles: f64,
}

/// The values of all smaller heaps, while a block is under way. Other threads read `old`, so it cannot grow.
pub(super) struct Known<'a, V> {
    /// The values before the block.
    pub(super) old: &'a [V],
    /// The values from heap `base` on, with room for the block's own.
    pub(super) recent: Vec<V>,
    pub(super) base: usize,
    /// A part below this has its partner in `recent`, and any other in `old`.
    far: usize,
    stretches: Vec<Range<usize>>,
}

impl<'a, V: Value> Known<'a, V> {
    pub(super) fn new(old: &'a [V], recent: Vec<V>, base: usize, far: usize) -> Self {
        Known { stretches: stretches(far, (base + recent.len()) / 2 + 1), old, recent, base, far }
    }

    pub(super) fn at(&self, heap: usize) -> u32 {
        self.old.get(heap).copied().unwrap_or_else(|| self.recent[heap - self.base]).into()
    }

    /// Some split of `heap` that has `value`, or `None` if there is none.
    pub(super) fn search(&self, rules: &Rules, kernels: Kernels, heap: usize, value: u32) -> Option<Witness> {
        let mut tried = 0;
        for stretch in &self.stretches {
            for remainder in rules.splits.iter().map(|take| heap - take) {
                let parts = stretch.start..stretch.end.min(rules.game.last_split(remainder) + 1);
                if let Some(part) = self.find(kernels, remainder, parts.clone(), value) {
                    return Some(Witness {
                        remainder,
                        part,
                        value,
                        cycles: splits::cycles(tried + part - parts.start),
                    });
                }
                tried += parts.len();
            }
        }
        None
    }

    fn find(&self, kernels: Kernels, remainder: usize, parts: Range<usize>, value: u32) -> Option<usize> {
        let (partners, base) = if parts.start < self.far { (&self.recent[..], self.base) } else { (self.old, 0) };
        let splits = Splits::with_partners(remainder - base, parts.clone(), self.old, partners);
        Some(parts.start + splits.find(kernels.0, value)?)
    }
}

/// The order of a search: stretches that have each part from 1 to at least `end` once, and none on both sides of `far`.
///
/// A value that the helpers miss is scarce among parts of their size, so the search advances in several regions in turn.
fn stretches(far: usize, end: usize) -> Vec<Range<usize>> {
    let doubling = |first: Range<usize>| successors(Some(first), |last| Some(last.end..2 * last.end));
    let first = far..far + FIRST_STRETCH;
    let low = OCTAVES.start.max(first.end.next_power_of_two());
    let high = OCTAVES.end.min(end.next_power_of_two()).max(low);
    let mut regions = vec![WIDE_LANES..far, 1..WIDE_LANES];
    regions.extend((low.ilog2()..high.ilog2()).rev().map(|bit| 1 << bit..2 << bit));
    regions.push(first.end..low);
    let mut stretches = vec![first];
    for round in doubling(0..FIRST_ROUND).take_while(|round| round.start < high) {
        let stretch = |region: &Range<usize>| region.start + round.start..region.end.min(region.start + round.end);
        stretches.extend(regions.iter().map(stretch).filter(|parts| !parts.is_empty()));
    }
    stretches.extend(doubling(high..2 * high).take_while(|parts| parts.start < end));
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::backend::Backend;

    const FAR: usize = 64;

    /// The smaller part that is found when the only split of `remainder` with the value 3 is the one at `part`.
    fn found(name: &str, remainder: usize, part: usize) -> Option<usize> {
        let rules = Rules::new(&name.parse().unwrap());
        let heap = remainder + rules.splits[rules.splits.len() - 1];
        let mut g = vec![0u8; heap];
        (g[part], g[remainder - part]) = (1, 2);
        let base = remainder - FAR;
        let known = Known::new(&g[..=heap - rules.splits[0] - FAR], g[base..].to_vec(), base, FAR);
        known.search(&rules, Kernels(Backend::default()), heap, 3).map(|witness| witness.part)
    }

    #[test]
    fn the_stretches_have_each_part_once() {
        for far in [WIDE_LANES, 33, 1920, 3840, 40_000] {
            for end in [2, 600, 1 << 15, (1 << 15) + 1, 100_000, 1 << 20, (1 << 20) + 1, 5 << 30] {
                let mut stretches = stretches(far, end);
                stretches.sort_by_key(|parts| parts.start);
                assert!(stretches.windows(2).all(|pair| pair[0].end == pair[1].start));
                assert!(stretches[0].start == 1 && stretches[stretches.len() - 1].end >= end);
                assert!(stretches.iter().any(|parts| parts.start == far));
            }
        }
    }

    #[test]
    fn no_split_is_missed_between_stretches() {
        for (name, remainder) in [("0.354", 2501), ("grundy", 2502)] {
            (1..=1250).for_each(|part| assert_eq!(found(name, remainder, part), Some(part), "{name}"));
        }
    }
}
