//! Decides which parts of a list are weak, by trying them on a sample of the latest heaps. It changes only the speed.
//!
//! The options that are hard to find come mostly from the same few parts. Once those are marked, few values below the mex
//! are left, and any other part need only be compared with a [shortlist](super::shortlist).

use super::fit::Fit;
use super::kernel::{Kernels, REACH, SLICED_LANES};
use super::parts::{PartList, Parts};
use super::ranked::Tier;
use crate::values::store::Value;
use rayon::prelude::*;

/// The most heaps on which the parts are scored. Up to twice as many others then place the tiers.
const SAMPLE: usize = 256;

/// The lengths that a shortlist may have.
const LENGTHS: [usize; 6] = [32, 24, 16, 12, 8, 4];

/// How many common values up to the mex a tier's shortlist may leave out, on average, and how many rare ones.
const COMMON_MISSES: f64 = 0.008;
const RARE_MISSES: f64 = 0.2;

/// Roughly what it costs to draw up a shortlist, and each place on it.
const CYCLES_A_SHORTLIST: f64 = 60.0;
const CYCLES_A_PLACE: f64 = 20.0;

/// For a game whose splits all `take` the same amount.
pub(super) struct Ranking<'a, V> {
    pub(super) kernels: Kernels,
    pub(super) fit: &'a Fit,
    pub(super) g: &'a [V],
    pub(super) take: usize,
    /// The least far part. Only far parts may be weak.
    pub(super) far: usize,
    /// The colour of the options that the list is to find.
    pub(super) common: bool,
}

impl<V: Value> Ranking<'_, V> {
    /// The tiers that save the most, if any do.
    pub(super) fn tiers(&self, list: &PartList) -> Vec<Tier> {
        // Every sampled heap has the parts below this.
        let end = self.g.len() / 4 * 3 - self.take;
        let weak_end = end.min(REACH - self.take);
        let candidates = list.within(self.far..weak_end);
        if self.saving(&[(8, candidates.len() / 2)]) < 0.0 {
            return Vec::new();
        }
        let mut order = self.strongest_first(candidates);
        // The shortlists of the rare heaps are drawn up late, when the middle parts have been marked too.
        let middle = if self.common { SLICED_LANES..self.far } else { 0..0 };
        let starts = self.starts([list.within(middle), list.within(weak_end..end)], &order);
        // Each set of lengths is a plan, in which a part goes to the last tier that takes it.
        let plan = |lengths: u64| {
            let mut end = order.len();
            let tiers = (0..LENGTHS.len()).rev().filter(|tier| lengths >> tier & 1 == 1);
            let size = |tier: usize| (LENGTHS[tier], std::mem::replace(&mut end, starts[tier].min(order.len())) - end);
            Vec::from_iter(tiers.map(size))
        };
        let best = (0..1 << LENGTHS.len()).map(plan).max_by(|a, b| self.saving(a).total_cmp(&self.saving(b)));
        let tier = |(length, size)| Tier::new(length, order.split_off(order.len() - size));
        let mut tiers = Vec::from_iter(best.into_iter().flatten().map(tier));
        tiers.reverse();
        tiers
    }

    /// The cycles that a heap saves by tiers of these lengths and sizes.
    fn saving(&self, tiers: &[(usize, usize)]) -> f64 {
        let (kernels, words) = (self.kernels, self.fit.words());
        let a_part = |length| kernels.cycles_per_part::<V>(words) - kernels.cycles_to_compare(words, length);
        let a_list = |length: usize| CYCLES_A_SHORTLIST + CYCLES_A_PLACE * length as f64;
        tiers.iter().map(|&(length, size)| size as f64 * a_part(length) - a_list(length)).sum()
    }

    /// At most `most` heaps, even and odd, from all over the last quarter. The nearest lies so far `back`.
    fn sample(&self, most: usize, back: usize) -> impl IndexedParallelIterator<Item = usize> {
        let size = (self.g.len() / 1024).clamp(SAMPLE / 4, most);
        let (last, step) = (self.g.len() - back, (self.g.len() / 4 / size - 1) | 1);
        (0..size).into_par_iter().with_min_len(size / 8).map(move |index| last - index * step)
    }

    /// The option of `heap` that a part makes, or the heap's own value plus one if that is less.
    #[inline(always)]
    fn option(&self, heap: usize, (part, value): (usize, u32)) -> usize {
        (value ^ self.g[heap - self.take - part].into()).min(self.g[heap].into() + 1) as usize
    }

    /// A part scores for each option below the mex, the more so the fewer other parts have that option.
    fn strongest_first(&self, parts: Parts) -> Vec<(usize, u32)> {
        // Whole numbers add up the same in any order.
        let no_scores = || vec![0u32; parts.len()];
        let add_heap = |mut scores: Vec<u32>, heap: usize| {
            let options = Vec::from_iter(parts.iter().map(|part| self.option(heap, part) as u32));
            let past_mex = self.g[heap].into() as usize + 1;
            let mut worth = vec![0u32; past_mex + 1];
            options.iter().for_each(|&option| worth[option as usize] += 1);
            worth.iter_mut().for_each(|count| *count = (1 << 16) / count.saturating_pow(2).max(1));
            worth[past_mex] = 0;
            scores.iter_mut().zip(options).for_each(|(score, option)| *score += worth[option as usize]);
            scores
        };
        let sum = |a: Vec<u32>, b| a.into_iter().zip(b).map(|(a, b): (u32, u32)| a + b).collect();
        let scores = self.sample(SAMPLE, 1).fold(no_scores, add_heap).reduce(no_scores, sum);
        let mut scored = Vec::from_iter(scores.into_iter().zip(parts.iter()));
        scored.sort_unstable_by(|a, b| b.cmp(a));
        scored.into_iter().map(|(_, part)| part).collect()
    }

    /// For each of [`LENGTHS`], how much of `order` must follow the `unranked` parts before a shortlist misses few enough.
    fn starts(&self, unranked: [Parts; 2], order: &[(usize, u32)]) -> [usize; LENGTHS.len()] {
        // How much of it each wanted value up to the mex needs, most first.
        let needs = |heap: usize| {
            let mex: u32 = self.g[heap].into();
            let mut needs = vec![usize::MAX; mex as usize + 2];
            order.iter().enumerate().rev().for_each(|(index, &part)| needs[self.option(heap, part)] = index + 1);
            unranked.iter().flat_map(|parts| parts.iter()).for_each(|part| needs[self.option(heap, part)] = 0);
            let wanted = (0..=mex).filter(|&value| self.fit.mask.is_rare(heap, value) != self.common);
            let mut needs = Vec::from_iter(wanted.map(|value| needs[value as usize]));
            needs.sort_unstable_by(|a, b| b.cmp(a));
            needs
        };
        let by_heap: Vec<_> = self.sample(2 * SAMPLE, 2).map(needs).collect();
        let allowed = (by_heap.len() as f64 * if self.common { COMMON_MISSES } else { RARE_MISSES }) as usize;
        LENGTHS.map(|length| {
            let mut left_out = Vec::from_iter(by_heap.iter().flat_map(|needs| needs.iter().skip(length).copied()));
            // A rare value that no part gives is searched for in any case.
            left_out.retain(|&need| self.common || need != usize::MAX);
            if allowed < left_out.len() { *left_out.select_nth_unstable_by(allowed, |a, b| b.cmp(a)).1 } else { 0 }
        })
    }
}
