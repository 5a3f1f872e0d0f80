//! The pair sets of a block of heaps: for each remainder `m`, values `G(a) xor G(m − a)` that have been seen.

use super::Context;
use super::kernel::{self, LANES, SLICED_LANES, Target, Tile, WIDE_LANES, Wanted};
use super::parts::Parts;
use super::shortlist;
use crate::values::store::Value;
use rayon::prelude::*;
use std::ops::Range;

/// Threads take at most this share of a block at a time.
const LEAST_TASKS: usize = 4;

/// Near parts fill few of the common values that far ones leave, so the mex is seldom past so many of those.
const GAPS: u32 = 5;

pub(super) struct PairSets {
    pub(super) heaps: Range<usize>,
    /// The remainder of the first lane.
    pub(super) first: usize,
    /// The listed parts that have been tried on every remainder, but for the weak rare heaps among them.
    pub(super) far: Range<usize>,
    words: usize,
    /// `words` of them for every [`LANES`] remainders.
    tiles: Vec<Tile>,
}

impl PairSets {
    /// Begins the sets of about `count` heaps from `start`, by trying every strong part and weak helper whose partners all lie in `g`.
    pub(super) fn of_far_parts<V: Value>(context: Context, g: &[V], start: usize, count: usize, shared: bool) -> Self {
        let Context { rules, fit, helpers, kernels, last, .. } = context;
        let (least, most) = (rules.splits[0], rules.splits[rules.splits.len() - 1]);
        let first = start - most;
        let lanes = (most - least + count.min(last + 1 - start)).next_multiple_of(WIDE_LANES);
        let heaps = start..(first + least + lanes).min(last + 1);
        let far = (first + lanes).saturating_sub(g.len()).max(WIDE_LANES)..first.min(g.len());
        assert!(lanes < g.len() && far.start <= far.end, "a block is short beside the values before it");
        let words = fit.words();
        let mut tiles = vec![Tile::default(); lanes / LANES * words];
        let task = kernels.lanes_at_once::<V>(words, if shared { lanes / LEAST_TASKS } else { lanes });
        let task = if helpers.tiers().is_empty() { task } else { (task - task % SLICED_LANES).max(SLICED_LANES) };
        // With several amounts, a gap of one remainder may be filled by another. So may one by a weak part.
        let shortlist = fit.rare.tiers().first().map_or(0, |tier| tier.length as u32);
        let gaps = if least == most && fit.has_mask() { GAPS + shortlist } else { u32::MAX };
        let fill = |(index, tiles): (usize, &mut [Tile])| {
            let first = first + index * task;
            let common = fit.wanted(first + least, true);
            kernels.mark_wanted(Target { tiles, words, g, first }, fit.rare.strong().within(far.clone()), common);
            let rare = Wanted { gaps, ..fit.wanted(first + least, false) };
            kernels.mark_wanted(Target { tiles, words, g, first }, helpers.strong().within(far.clone()), rare);
            for (tiles, first) in tiles.chunks_mut(SLICED_LANES / LANES * words).zip((first..).step_by(SLICED_LANES)) {
                for tier in helpers.tiers() {
                    shortlist::mark(context, Target { tiles, words, g, first }, tier, &far, rare);
                }
            }
        };
        if shared {
            let tasks = tiles.par_chunks_mut(task / LANES * words).with_max_len(1).enumerate();
            tasks.for_each(fill);
        } else {
            tiles.chunks_mut(task / LANES * words).enumerate().for_each(fill);
        }
        PairSets { heaps, first, far, words, tiles }
    }

    /// The remainder after the last lane.
    #[inline]
    pub(super) fn end(&self) -> usize {
        self.first + self.tiles.len() / self.words * LANES
    }

    /// The tiles of `lanes` remainders, from the tile of `remainder` on.
    #[inline]
    pub(super) fn tiles_mut(&mut self, remainder: usize, lanes: usize) -> &mut [Tile] {
        &mut self.tiles[(remainder - self.first) / LANES * self.words..][..lanes / LANES * self.words]
    }

    #[inline]
    pub(super) fn word(&self, remainder: usize, word: usize) -> u64 {
        let lane = remainder - self.first;
        self.tiles[lane / LANES * self.words + word].0[lane % LANES]
    }

    /// Tries parts that came too late to be far ones. Their partners are the first heaps of all.
    pub(super) fn mark_late<V: Value>(&mut self, g: &[V], parts: Parts) {
        let end = self.end();
        for (part, value) in parts.iter() {
            for remainder in self.first.max(part + 1)..end {
                let lane = (remainder - self.first) % LANES;
                kernel::mark_one(self.tiles_mut(remainder, LANES), lane, value ^ g[remainder - part].into());
            }
        }
    }
}
