//! The part of the work that goes heap by heap: it completes the pair sets of a block and takes each mex.

use super::Context;
use super::kernel::{LANES, Target, WIDE_LANES};
use super::pair_sets::PairSets;
use super::parts::PartList;
use super::search::{Known, Witness};
use crate::support::bits;
use crate::values::splits;
use crate::values::store::Value;
use std::ops::Range;

/// The parts between this size and the far ones are tried for as many remainders at a time.
const MIDDLE_LANES: usize = 256;

/// What a block has found.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) rare: PartList,
    pub(super) witnesses: Vec<Witness>,
    /// How many values lay past the tracked range.
    pub(super) untracked: usize,
    /// A value too wide for the table. The block stopped before it.
    pub(super) too_wide: Option<u32>,
}

impl Findings {
    /// Roughly what was spent beyond the lists of parts, near `heap` of a game that splits after so many amounts.
    pub(super) fn cycles(&self, amounts: usize, heap: usize) -> f64 {
        let all_splits = amounts * heap / 2;
        let searching: f64 = self.witnesses.iter().map(|witness| witness.cycles).sum();
        searching + self.rare.len() as f64 * splits::cycles(all_splits) + (self.untracked * all_splits) as f64
    }
}

/// Returns the values of `sets.heaps`, which follow `g`.
pub(super) fn solve<V: Value>(context: Context, g: &[V], sets: PairSets) -> (Vec<V>, Findings) {
    context.kernels.0.enable(
        #[inline(always)]
        || solve_inline(context, g, sets),
    )
}

#[inline(always)]
fn solve_inline<V: Value>(context: Context, g: &[V], mut sets: PairSets) -> (Vec<V>, Findings) {
    let Context { rules, fit, helpers, kernels, .. } = context;
    let (heaps, least) = (sets.heaps.clone(), rules.splits[0]);
    sets.mark_late(g, fit.rare.within(sets.far.end..heaps.start));

    // A part can be tried for several lanes at once only if it is so large that all its partners are known by then.
    let [near, wide, middle] = [LANES, WIDE_LANES, MIDDLE_LANES].map(|lanes| lanes.saturating_sub(least));
    let middle = middle.min(sets.far.start)..sets.far.start;
    let nearest = fit.rare.within(0..near).iter().chain(helpers.within(0..near).iter());
    let splits = nearest.flat_map(|(part, value)| rules.splits.iter().map(move |take| (take + part, value)));
    let near_moves = rules.singles.iter().map(|&take| (take, 0)).chain(splits).collect();
    let listed = |range: Range<usize>| [&fit.rare, helpers].map(|list| list.within(range.clone()));
    let (wide, narrow) = (listed(wide..middle.start), listed(near..wide));

    let base = (sets.first - sets.far.start).min(heaps.start - rules.max_take);
    let mut recent = Vec::with_capacity(heaps.end + WIDE_LANES - base);
    recent.extend_from_slice(&g[base..]);
    recent.resize(heaps.end + WIDE_LANES - base, V::default());
    let known = Known { old: g, recent, base, far: sets.far.start };
    let mut block = Block { context, sets, known, near_moves, findings: Findings::default() };

    let mut end = heaps.end;
    'block: for tile in (block.sets.first..heaps.end - least).step_by(LANES) {
        let (words, g, first) = (fit.words(), &block.known.recent[..], tile - base);
        if (tile - block.sets.first).is_multiple_of(MIDDLE_LANES) && !middle.is_empty() {
            let tiles = block.sets.tiles_mut(tile, MIDDLE_LANES.min(block.sets.end() - tile));
            for (list, common) in [(&fit.rare, true), (helpers, false)] {
                let wanted = fit.wanted(tile + least, common);
                kernels.mark_wanted(Target { tiles, words, g, first }, list.within(middle.clone()), wanted);
            }
        }
        if (tile - block.sets.first).is_multiple_of(WIDE_LANES) {
            kernels.mark(Target { tiles: block.sets.tiles_mut(tile, WIDE_LANES), words, g, first }, &wide);
        }
        kernels.mark(Target { tiles: block.sets.tiles_mut(tile, LANES), words, g, first }, &narrow);
        for heap in (tile + least).max(heaps.start)..(tile + least + LANES).min(heaps.end) {
            let value = block.mex(heap);
            let Ok(narrow) = V::try_from(value) else {
                (end, block.findings.too_wide) = (heap, Some(value));
                break 'block;
            };
            block.known.recent[heap - base] = narrow;
        }
    }
    (block.known.recent[heaps.start - base..end - base].to_vec(), block.findings)
}

struct Block<'a, V> {
    context: Context<'a>,
    sets: PairSets,
    known: Known<'a, V>,
    /// The moves that the pair sets lack. Each `(back, value)` gives heap `n` the option `G(n − back) xor value`.
    near_moves: Vec<(usize, u32)>,
    findings: Findings,
}

impl<V: Value> Block<'_, V> {
    #[inline(always)]
    fn mex(&mut self, heap: usize) -> u32 {
        let Context { rules, fit, .. } = self.context;
        let recent = heap - self.known.base;
        for (word, common) in fit.class(heap, true).iter().enumerate() {
            let mut options = rules.splits.iter().fold(0, |options, take| options | self.sets.word(heap - take, word));
            if options == u64::MAX && word > 0 {
                continue;
            }
            let low = 64 * word as u32;
            for &(back, value) in &self.near_moves {
                options |= 1u64.unbounded_shl(self.known.recent[recent - back].into() ^ value ^ low);
            }
            if word == 0 && rules.forbids_halves(heap) {
                // A listed part may have been paired with itself, so leave 0 to the search.
                options &= !1;
            }
            let first_gap = !options & options.wrapping_add(1);
            if first_gap & common != 0 {
                return low + options.trailing_ones();
            }
            if first_gap != 0
                && let Some(value) = self.first_true_gap(heap, low, options)
            {
                return value;
            }
        }
        self.untracked_mex(heap)
    }

    /// The least of the 64 values from `low` that is no option of `heap`. The bits of `options` are set only for
    /// options, and for all options that leave one heap or are common.
    #[inline(never)]
    fn first_true_gap(&mut self, heap: usize, low: u32, mut options: u64) -> Option<u32> {
        let Context { rules, fit, kernels, .. } = self.context;
        while options != u64::MAX {
            let value = low + options.trailing_ones();
            if !fit.mask.is_rare(heap, value) {
                return Some(value);
            }
            let Some(witness) = self.known.search(rules, kernels, heap, value) else {
                self.findings.rare.extend([(heap, value)]);
                if fit.has_mask() {
                    self.sets.mark_late(self.known.old, self.findings.rare.within(heap..heap + 1));
                }
                return Some(value);
            };
            self.findings.witnesses.push(witness);
            options |= options + 1;
        }
        None
    }

    /// The mex of a heap that has every tracked value as an option.
    #[cold]
    fn untracked_mex(&mut self, heap: usize) -> u32 {
        let Context { rules, fit, .. } = self.context;
        self.findings.untracked += 1;
        let mut options = vec![0; fit.words()];
        let insert = |options: &mut Vec<u64>, value: u32| {
            if value as usize / 64 >= options.len() {
                options.resize(value as usize / 64 + 1, 0);
            }
            bits::insert(options, value as usize);
        };
        let at = |heap| self.known.at(heap);
        rules.singles.iter().for_each(|take| insert(&mut options, at(heap - take)));
        for remainder in rules.splits.iter().map(|take| heap - take) {
            let lists = if fit.has_mask() { &[&fit.rare, &self.findings.rare][..] } else { &[] };
            for (part, value) in lists.iter().flat_map(|list| list.within(0..remainder).iter()) {
                insert(&mut options, value ^ at(remainder - part));
            }
            // The helpers know nothing of these values. A few splits for each leave little to search for.
            let mut part = 1;
            while part <= rules.game.last_split(remainder).min(4 * 64 * options.len()) {
                insert(&mut options, at(part) ^ at(remainder - part));
                part += 1;
            }
        }
        (fit.words()..)
            .find_map(|word| self.first_true_gap(heap, 64 * word as u32, options.get(word).copied().unwrap_or(0)))
            .expect("a heap has finitely many options")
    }
}
