//! What the engine has fitted to the values so far: the mask, the rare heaps, and the range of values worth tracking.

use super::kernel::Wanted;
use super::parts::PartList;
use super::ranked::Ranked;
use super::rules::Rules;
use crate::values::mask::{HeapTerm, Histogram, Mask};
use crate::values::store::Value;

/// A mask is used if it leaves at most one heap in this many rare. Past that, searching every split is faster.
const SPARSITY: usize = 3;

/// The longest list of rare heaps, which bounds its memory at 96 MiB with room to grow.
const MOST_RARE: usize = 1 << 22;

/// The tracked range leaves out at most one recent value in this many.
const UNTRACKED: usize = 1024;

/// How many recent values decide the tracked range.
const SAMPLE: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Fit {
    /// Where no mask helps, this is the empty one, under which every heap is rare.
    pub(super) mask: Mask,
    /// Every rare heap but 0, unless the mask is empty.
    pub(super) rare: Ranked,
    /// The tracked values with an even number of bits in the mask, and those with an odd number, as sets.
    by_parity: [Vec<u64>; 2],
    histogram: Histogram,
    /// How many heaps were known at the last refit, and how many have been rare and untracked since.
    fitted_at: usize,
    new_rare: usize,
    new_untracked: usize,
}

impl Fit {
    pub(super) fn has_mask(&self) -> bool {
        self.mask != Mask::default()
    }

    /// Pair sets track the values below 64 times this.
    pub(super) fn words(&self) -> usize {
        self.by_parity[0].len()
    }

    /// The set of tracked values that would make `heap` common, or else rare.
    #[inline]
    pub(super) fn class(&self, heap: usize, common: bool) -> &[u64] {
        &self.by_parity[usize::from(self.mask.heap_term.is_odd(heap) != common)]
    }

    /// What a list of parts is tried for, in the lanes of `heap` and those after it.
    #[inline]
    pub(super) fn wanted(&self, heap: usize, common: bool) -> Wanted<'_> {
        let sets = [self.class(heap, common), self.class(heap + 1, common)];
        Wanted { sets, mask: self.mask.bits, gaps: u32::MAX, is_exact: common }
    }

    /// Takes note of the rare heaps among some new ones, and of how many had an untracked value.
    pub(super) fn record(&mut self, rare: &PartList, untracked: usize) {
        self.new_rare += rare.len();
        self.new_untracked += untracked;
        if self.has_mask() {
            self.rare.extend(rare.all().iter());
        }
    }

    /// Whether enough has changed, now that `heaps` are known, to pay for a refit.
    pub(super) fn is_stale(&self, heaps: usize) -> bool {
        let since = heaps - self.fitted_at;
        let rare = if self.has_mask() { self.rare.len() } else { heaps };
        since >= self.fitted_at || self.new_rare > 16 + rare / 4 || self.new_untracked > 16 + 4 * since / UNTRACKED
    }

    /// Whether the mask has kept every heap common since the last refit.
    pub(super) fn is_settled(&self) -> bool {
        self.has_mask() && self.new_rare == 0
    }

    pub(super) fn refit<V: Value>(&mut self, rules: &Rules, g: &[V]) {
        if !self.is_settled() {
            self.refit_mask(rules, g);
        }
        let mut recent = g[g.len() - (g.len() / 2).min(SAMPLE)..].to_vec();
        let outliers = recent.len() / UNTRACKED;
        let high: u32 = (*recent.select_nth_unstable_by(outliers, |a, b| b.cmp(a)).1).into();
        let is_odd = |value: u32| u64::from((value & self.mask.bits).count_ones() % 2);
        let word = |index: u32| (0..64).map(|bit| is_odd(64 * index + bit) << bit).sum();
        let odd: Vec<u64> = (0..=high / 64).map(word).collect();
        self.by_parity = [odd.iter().map(|word| !word).collect(), odd];
        (self.fitted_at, self.new_rare, self.new_untracked) = (g.len(), 0, 0);
    }

    fn refit_mask<V: Value>(&mut self, rules: &Rules, g: &[V]) {
        self.histogram.extend_to(g);
        let (mut mask, rare) = self.histogram.best_mask(&HeapTerm::sound_for(&rules.splits));
        // A new power of two is the mex because no split reaches it, so it tends to come again: count it as common.
        mask.bits |= !((self.histogram.bound() - 1) as u32);
        if rare > (g.len() / SPARSITY).min(MOST_RARE) {
            mask = Mask::default();
        }
        if mask != self.mask {
            (self.mask, self.rare) = (mask, Ranked::default());
            if self.has_mask() {
                let heaps = g.iter().map(|&value| value.into()).enumerate().skip(1);
                self.rare.extend(heaps.filter(|&(heap, value)| mask.is_rare(heap, value)));
            }
        }
    }
}
