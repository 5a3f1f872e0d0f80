//! The part of the work that goes heap by heap: it completes the pair sets of a block and takes each mex.

use super::Context;
use super::kernel::{LANES, Row, SLICED_LANES, Target, WIDE_LANES};
use super::pair_sets::PairSets;
use super::parts::PartList;
use super::ranked::Tier;
use super::search::{Known, Witness};
use super::shortlist;
use crate::support::bits;
use crate::values::splits;
use crate::values::store::Value;
use std::ops::Range;

/// The parts between this size and the far ones are tried for as many remainders at a time, unless there are shortlists.
const MIDDLE_LANES: usize = 256;

/// So many rare heaps pay for being tried apart from the helpers.
const MANY_PARTS: usize = 128;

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
    let middle_lanes = if fit.rare.tiers().is_empty() { MIDDLE_LANES } else { SLICED_LANES };
    let [near, wide, middle] = [LANES, WIDE_LANES, middle_lanes].map(|lanes| lanes.saturating_sub(least));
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
    let (known, findings) = (Known::new(g, recent, base, sets.far.start), Findings::default());
    let mut block = Block { context, sets, known, near_moves, ends: Ends::default(), full: Vec::new(), findings };

    let (mut end, mut middle_end) = (heaps.end, block.sets.first);
    'block: for tile in (block.sets.first..heaps.end - least).step_by(LANES) {
        if tile == middle_end {
            middle_end = block.sets.end().min(tile + middle_lanes);
            block.mark_middle(tile..middle_end, middle.clone());
        }
        let (words, g, first) = (fit.words(), &block.known.recent[..], tile - base);
        if (tile - block.sets.first).is_multiple_of(WIDE_LANES) {
            let tiles = block.sets.tiles_mut(tile, WIDE_LANES);
            if wide[0].len() >= MANY_PARTS {
                kernels.mark_wanted(Target { tiles, words, g, first }, wide[0], fit.wanted(tile + least, true));
                kernels.mark_wanted(Target { tiles, words, g, first }, wide[1], fit.wanted(tile + least, false));
            } else {
                kernels.mark(Target { tiles, words, g, first }, &wide);
            }
        }
        kernels.mark(Target { tiles: block.sets.tiles_mut(tile, LANES), words, g, first }, &narrow);
        if words > 2 {
            block.count_full_words(tile);
        }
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

/// Where the shortlists end, for each tier of rare heaps and the heaps from `first` on.
#[derive(Default)]
struct Ends {
    by_tier: Vec<Row>,
    first: usize,
}

struct Block<'a, V> {
    context: Context<'a>,
    sets: PairSets,
    known: Known<'a, V>,
    /// The moves that the pair sets lack. Each `(back, value)` gives heap `n` the option `G(n − back) xor value`.
    near_moves: Vec<(usize, u32)>,
    ends: Ends,
    /// For each remainder so far, how many of its first words are full. With few words it is left empty.
    full: Vec<u64>,
    findings: Findings,
}

impl<V: Value> Block<'_, V> {
    /// Tries the `middle` parts, and then the weak rare heaps. So late, a short list reaches the mex more often.
    fn mark_middle(&mut self, remainders: Range<usize>, middle: Range<usize>) {
        let Context { rules, fit, helpers, kernels, .. } = self.context;
        let (words, far, first) = (fit.words(), self.sets.far.clone(), remainders.start);
        let (tiles, Known { old, recent, base, .. }) = (self.sets.tiles_mut(first, remainders.len()), &self.known);
        let heap = first + rules.splits[0];
        for (list, common) in [(&fit.rare, true), (helpers, false)] {
            let target = Target { tiles, words, g: recent, first: first - base };
            kernels.mark_wanted(target, list.within(middle.clone()), fit.wanted(heap, common));
        }
        let wanted = fit.wanted(heap, true);
        let mark = |tier| shortlist::mark(self.context, Target { tiles, words, g: old, first }, tier, &far, wanted);
        self.ends = Ends { by_tier: fit.rare.tiers().iter().map(mark).collect(), first: heap };
    }

    /// Where the first gap lies is hard to predict, so it is found without a branch, for a tile at once.
    #[inline(always)]
    fn count_full_words(&mut self, remainder: usize) {
        let (mut counts, mut are_full) = ([0u64; LANES], [1; LANES]);
        for tile in self.sets.tiles_mut(remainder, LANES) {
            for lane in 0..LANES {
                are_full[lane] &= u64::from(tile.0[lane] == u64::MAX);
                counts[lane] += are_full[lane];
            }
        }
        self.full.extend(counts);
    }

    /// The tiers whose shortlist for `heap` had no room for a common `value`.
    #[inline(always)]
    fn untried(&self, heap: usize, value: u32) -> impl Iterator<Item = &Tier> {
        let tiers = self.context.fit.rare.tiers().iter().zip(&self.ends.by_tier);
        tiers.filter(move |(_, ends)| value >= ends[heap - self.ends.first].into()).map(|(tier, _)| tier)
    }

    #[inline(always)]
    fn mex(&mut self, heap: usize) -> u32 {
        let Context { rules, fit, .. } = self.context;
        let recent = heap - self.known.base;
        let full = |take: &usize| self.full[heap - take - self.sets.first] as usize;
        let may_skip = !self.full.is_empty() && !rules.forbids_halves(heap);
        let first = if may_skip { rules.splits.iter().map(full).fold(0, usize::max) } else { 0 };
        for (word, common) in (first..).zip(&fit.class(heap, true)[first..]) {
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
            if first_gap & common != 0 && self.untried(heap, low + options.trailing_ones()).next().is_none() {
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
    /// options, and for all options that leave one heap, or are common and were not left [`untried`](Self::untried).
    #[inline(never)]
    fn first_true_gap(&mut self, heap: usize, low: u32, mut options: u64) -> Option<u32> {
        let Context { rules, fit, kernels, .. } = self.context;
        while options != u64::MAX {
            let value = low + options.trailing_ones();
            if !fit.mask.is_rare(heap, value) {
                let mut untried = self.untried(heap, value).map(|tier| tier.parts.within(self.sets.far.clone()));
                if !untried.any(|parts| parts.give(self.known.old, heap - rules.splits[0], value)) {
                    return Some(value);
                }
            } else if let Some(witness) = self.known.search(rules, kernels, heap, value) {
                self.findings.witnesses.push(witness);
            } else {
                self.findings.rare.extend([(heap, value)]);
                if fit.has_mask() {
                    self.sets.mark_late(self.known.old, self.findings.rare.within(heap..heap + 1));
                }
                return Some(value);
            }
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
            let lists = if fit.has_mask() { &[&*fit.rare, &self.findings.rare][..] } else { &[] };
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
