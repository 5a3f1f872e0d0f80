//! The engine for three-heap games whose values scatter, as those of 0.b6 do. docs/internals/engines.md derives it.
//!
//! A split in three is one heap and a member of a *pair set*. A [mask](masks) of triples confines the values that heaps
//! have to splits with one of a few rare heaps, so only the latest pair sets are read, and they need not be whole. A
//! second mask, where there is one, does the same for the pairs, and then the cost of a heap stops growing.

mod masks;
mod mex;
mod pair_set;
mod pair_sets;
#[cfg(test)]
mod tests;

use crate::rules::code::Code;
use crate::support::error::Result;
use crate::values::backend::Backend;
use crate::values::engine::{Engine, for_a_slice};
use crate::values::mask::Histogram;
use crate::values::store::{Table, Value, Values, with_slice};
use masks::Masks;
use mex::NextHeap;
use pair_sets::PairSets;

/// The words of a set of values that are worked on together.
const STRIP: usize = 8;
type Strip = [u64; STRIP];

/// With a mask of triples, at least this many of the latest pair sets are kept.
const WINDOW: usize = 1024;

/// How many pair sets are begun at a time, for each thread and at most.
const BATCH: usize = 48;
const LONGEST_BATCH: usize = 256;

/// The depth of the pair sets is steered so that a heap's searches cost about this many cycles for each split of it.
const SEARCH_CYCLES_A_SPLIT: f64 = 0.3;
const LEAST_DEPTH: usize = 64;

/// Whether the values have a mask of triples.
pub(super) fn has_mask(code: &Code, values: Values) -> bool {
    let mut histogram = Histogram::default();
    with_slice!(values, |g| histogram.extend_to(g));
    Masks::best_of_triples(code, &histogram).is_some()
}

pub(crate) struct ByPairSets {
    code: Code,
    takes: [Vec<usize>; 4],
    backend: Backend,
    /// A copy of the table. It grows while other threads read the table itself.
    g: Table,
    histogram: Histogram,
    masks: Masks,
    /// Whether the masks must be fitted before the next heap.
    is_stale: bool,
    pair_sets: PairSets,
    /// How far the oldest pair set to keep lies behind the least rest of a heap. Without it, a third of that rest.
    window: Option<usize>,
    /// With a mask, how many splits go into a pair set beside the listed ones. It changes the speed and never a value.
    depth: usize,
}

impl ByPairSets {
    pub(crate) fn new(code: &Code, backend: Backend) -> ByPairSets {
        ByPairSets {
            code: code.clone(),
            takes: std::array::from_fn(|parts| code.takes(parts).collect()),
            backend,
            g: Table::from_iter([]),
            histogram: Histogram::default(),
            masks: Masks::default(),
            is_stale: true,
            pair_sets: PairSets::default(),
            window: None,
            depth: 4 * LEAST_DEPTH,
        }
    }

    /// The least size whose pair set is kept for `heap`.
    fn first_kept(&self, heap: usize) -> usize {
        let rest = heap.saturating_sub(self.code.max_take());
        rest.saturating_sub(self.window.unwrap_or(rest / 3))
    }

    fn refit<V: Value>(&mut self, g: &[V]) {
        self.histogram.extend_to(g);
        let old = std::mem::replace(&mut self.masks, Masks::fit(&self.code, &self.histogram, g));
        let last_rare = self.masks.rare.last().copied().unwrap_or(0);
        self.window = self.masks.of_triples.map(|_| (last_rare + 1).next_power_of_two().max(WINDOW));
        // Whole pair sets serve under any masks, and others only for the parts that were listed.
        let still_serve = old.of_triples.is_none() || self.window.is_some() && old.listed == self.masks.listed;
        self.pair_sets.drop_unfinished();
        if !still_serve || !self.pair_sets.sizes().contains(&self.first_kept(g.len())) {
            self.pair_sets = PairSets::starting_at(self.first_kept(g.len()));
        }
        self.is_stale = false;
    }

    /// Finishes the sets that were begun, and appends their heaps. Meanwhile, other threads begin the next ones.
    fn step(&mut self, table: &mut Table, last: usize) {
        if self.is_stale {
            with_slice!(table.values(), |g| self.refit(g));
        }
        let (masks, backend, begun) = (self.masks.clone(), self.backend, self.pair_sets.unfinished());
        let count = (BATCH * rayon::current_num_threads()).min(LONGEST_BATCH);
        let sizes = begun.end..begun.end + if begun.end <= last { count } else { 0 };
        let depth = if masks.of_triples.is_some() { self.depth } else { usize::MAX };
        let begin = || with_slice!(table.values(), |g| pair_set::begin_all(backend, &masks, g, sizes, depth));
        let (cycles, sets) = rayon::join(|| self.take_mexes(last), begin);
        self.pair_sets.extend(sets);
        // While sets are made again there are no searches to judge by.
        if self.g.len() > table.len() {
            let is_shallow = cycles > SEARCH_CYCLES_A_SPLIT * (self.depth * (self.g.len() - table.len())) as f64;
            let depth = if is_shallow { self.depth + self.depth / 32 } else { self.depth - self.depth / 32 };
            self.depth = depth.min(self.g.len()).max(LEAST_DEPTH);
        }
        catch_up(table, &self.g);
    }

    /// Stops early at heap `last`, or when the masks are stale. Returns roughly what searching has cost.
    fn take_mexes(&mut self, last: usize) -> f64 {
        let mut cycles = 0.0;
        while !self.pair_sets.unfinished().is_empty() && self.g.len() <= last && !self.is_stale {
            with_slice!(self.g.values(), |g| self.pair_sets.finish_next(g));
            // After a checkpoint or a change of masks, it takes many steps to make the pair sets again.
            if self.pair_sets.sizes().end > self.g.len() {
                cycles += self.push_mex();
            }
        }
        cycles
    }

    fn push_mex(&mut self) -> f64 {
        let heap = self.g.len();
        self.pair_sets.drop_below(self.first_kept(heap));
        let ByPairSets { takes, masks, pair_sets, backend, .. } = &*self;
        let (value, cycles) = with_slice!(self.g.values(), |g| backend.enable(
            #[inline(always)]
            || {
                let mut next = NextHeap { g, takes, masks, pair_sets, backend: *backend, cycles: 0.0 };
                (next.mex(), next.cycles)
            }
        ));
        self.g.push(value);
        self.is_stale = self.masks.push(heap, value) || self.masks.rare.last().copied() > self.window;
        cycles
    }
}

fn catch_up(behind: &mut Table, ahead: &Table) {
    (behind.len()..ahead.len()).for_each(|heap| behind.push(ahead.values().at(heap)));
}

impl Engine for ByPairSets {
    fn advance(&mut self, table: &mut Table, last: usize) -> Result<()> {
        self.g.reserve(last + 1)?;
        catch_up(&mut self.g, table);
        // Entering the thread pool once is much cheaper than once a batch.
        rayon::scope(|_| for_a_slice(table, last, |table| self.step(table, last)));
        Ok(())
    }

    fn memory(&self, values: Values, last: usize) -> u64 {
        let set = size_of::<Vec<u64>>() + (self.masks.bound / 8).max(size_of::<Strip>());
        // Until the masks are fitted, there is no telling how many sets are kept.
        let sets = if self.histogram.total() == 0 { 0 } else { last - self.first_kept(last) };
        (sets as u64).saturating_mul(set as u64).saturating_add((last as u64).saturating_mul(values.width() as u64))
    }
}
