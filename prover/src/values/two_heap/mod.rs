//! The engine for games that leave at most two heaps, by the sparse-space method (docs/internals/engines.md).
//!
//! A [`Mask`] sorts values into common and rare, so that every common option of a heap has a rare part. Trying the short
//! list of rare heaps therefore finds all common options, and a list of [`helpers`] finds most rare ones. The least
//! value not found is the mex if it is common; if it is rare, a [`search`] through every split decides. Nothing is guessed.
//! Of a long list, the parts that a [`ranking`] finds weak are tried only on a [`shortlist`] of values.

mod block;
mod fit;
mod helpers;
mod kernel;
mod no_split;
mod pair_sets;
mod parts;
mod period;
mod ranked;
mod ranking;
mod rules;
mod search;
mod shortlist;
#[cfg(test)]
mod tests;

use super::backend::Backend;
use super::engine::{Engine, SLICE};
use super::plain::Plain;
use crate::rules::game::Game;
use crate::support::error::Result;
use crate::support::workers::side_by_side;
use crate::values::store::{Table, Value, Values, with_slice};
use block::Findings;
use fit::Fit;
use helpers::Helpers;
use kernel::{Kernels, SLICED_LANES, Slices, WIDE_LANES};
use pair_sets::PairSets;
use ranked::Ranked;
use ranking::Ranking;
use rules::Rules;
use std::time::Instant;

/// The plain engine computes this many heaps, and three more for each digit. Blocks need that much room behind them.
const OPENING: usize = 96;

/// Roughly what the plain engine takes for a heap, for each of its counters. It lists the splits of one remainder.
const PLAIN_CYCLES: f64 = 0.6;

/// The plain engine takes over once it would have saved the cost of this share of the heaps so far. Until then, new
/// helpers may still pay off.
const PATIENCE: f64 = 0.125;

/// The heaps in a block. It is twice as long where its far parts take this many cycles, since a long list is slow to set up.
const BLOCK: usize = 2 * SLICED_LANES;
const LONG_WORK: f64 = 2_000_000.0;

/// The least work in a block's far parts that pays for waking other threads, in cycles.
const SHARED_WORK: f64 = 200_000.0;

/// A range this short is done before another thread would wake.
const TINY: usize = 4096;

pub(super) fn engine(game: &Game, backend: Backend) -> Box<dyn Engine> {
    let moves = game.moves();
    if moves.leaves(2) { Box::new(TwoHeap::new(game, backend)) } else { Box::new(no_split::NoSplit::new(&moves)) }
}

struct TwoHeap {
    rules: Rules,
    kernels: Kernels,
    fit: Fit,
    helpers: Helpers,
    /// The partners of the weak parts.
    slices: Slices,
    /// The pair sets of the next block, if they were begun beside the last one.
    ahead: Option<PairSets>,
    /// A period that the Guy–Smith criterion has proved.
    period: Option<usize>,
    /// The length of the table that all of this describes.
    heaps: usize,
    /// It computes the heaps below `plain_until`.
    plain: Option<Plain>,
    plain_until: usize,
    /// The cycles that it would have saved of late.
    regret: f64,
    patience: f64,
}

/// What the threads that work on a block share.
#[derive(Clone, Copy)]
struct Context<'a> {
    rules: &'a Rules,
    kernels: Kernels,
    fit: &'a Fit,
    helpers: &'a Ranked,
    slices: &'a Slices,
    /// The last heap to compute.
    last: usize,
}

impl TwoHeap {
    fn new(game: &Game, backend: Backend) -> TwoHeap {
        let rules = Rules::new(game);
        TwoHeap {
            plain: None,
            plain_until: OPENING + 3 * rules.max_take,
            regret: 0.0,
            patience: PATIENCE,
            rules,
            kernels: Kernels(backend),
            fit: Fit::default(),
            helpers: Helpers::default(),
            slices: Slices::default(),
            ahead: None,
            period: None,
            heaps: 0,
        }
    }

    /// Works until heap `last`, the deadline, a value that widens the table, or a turn for the plain engine.
    fn run(&mut self, table: &mut Table, last: usize, deadline: Instant) {
        loop {
            if self.period.is_none() && self.fit.is_stale(table.len()) {
                self.refit(table.values());
            }
            let too_wide = match table {
                Table::Narrow(g) => self.step(g, last),
                Table::Medium(g) => self.step(g, last),
                Table::Wide(g) => self.step(g, last),
            };
            too_wide.into_iter().for_each(|value| table.push(value));
            self.heaps = table.len();
            if too_wide.is_some() || !(self.plain_until..=last).contains(&table.len()) || Instant::now() >= deadline {
                return;
            }
        }
    }

    fn refit(&mut self, values: Values) {
        self.ahead = None;
        if !self.fit.is_settled() {
            self.period = period::proved(&self.rules.game, values);
        }
        if self.period.is_none() {
            with_slice!(values, |g| self.fit.refit(&self.rules, g));
        }
    }

    /// Ranks the rare heaps, which give the `common` options, or else the helpers, if it is time to.
    fn rank<V: Value>(&mut self, g: &[V], common: bool) {
        let list = if common { &self.fit.rare } else { &self.helpers.list };
        // With several amounts, a gap of one remainder may be filled by another.
        let suits = self.rules.splits.len() == 1 && self.fit.has_mask();
        let suits = suits && size_of::<V>() <= 2 && self.fit.words() <= shortlist::MOST_WORDS;
        let tiers = if suits && list.is_stale(g.len()) {
            let (take, far) = (self.rules.splits[0], 2 * self.next_block::<V>(g.len()).0);
            Ranking { kernels: self.kernels, fit: &self.fit, g, take, far, common }.tiers(list)
        } else if !suits && !list.tiers().is_empty() {
            Vec::new()
        } else {
            return;
        };
        (if common { &mut self.fit.rare } else { &mut self.helpers.list }).set_tiers(tiers, g.len());
        // It has only the parts that were strong.
        self.ahead = None;
    }

    /// Brings the partners of the weak parts up to date.
    fn slice<V: Value>(&mut self, g: &[V]) {
        let tiers = self.fit.rare.tiers().iter().chain(self.helpers.list.tiers());
        if let Some(most) = tiers.filter_map(|tier| tier.parts.all().heaps().last()).max() {
            self.slices.extend_to(self.kernels, g, most + self.rules.max_take, 64 * self.fit.words() as u32);
        }
    }

    /// Appends one block. If a value is too wide for `g`, the block ends there and the value is returned.
    fn step<V: Value>(&mut self, g: &mut Vec<V>, last: usize) -> Option<u32> {
        if let Some(period) = self.period {
            period::repeat(g, period, last);
            return None;
        }
        self.rank(g, true);
        self.rank(g, false);
        self.slice(g);
        let (values, findings) = self.solve_block(g, last);
        g.extend_from_slice(&values);
        self.fit.record(&findings.rare, findings.untracked);
        let cycles_a_helper = values.len().max(1) as f64 * self.cycles_per_part::<V>();
        self.helpers.learn(self.kernels.0, &findings.witnesses, cycles_a_helper, g);
        self.compare_with_plain::<V>(&findings, values.len(), g.len());
        findings.too_wide
    }

    /// Gives the plain engine a turn if it is the faster one. `findings` are those of the last `count` of the `heaps`.
    fn compare_with_plain<V: Value>(&mut self, findings: &Findings, count: usize, heaps: usize) {
        let parts = self.fit.rare.len() + self.helpers.list.len();
        let marking = (count * parts) as f64 * self.cycles_per_part::<V>() / rayon::current_num_threads() as f64;
        let (ours, plain) = (marking + findings.cycles(self.rules.splits.len(), heaps), PLAIN_CYCLES * heaps as f64);
        self.regret = (self.regret + ours - plain * count as f64).max(0.0);
        if self.regret > self.patience * heaps as f64 * plain {
            (self.plain_until, self.regret) = (2 * heaps, 0.0);
        }
    }

    /// The values of the block that follows `g`. Meanwhile, other threads begin the block after it.
    fn solve_block<V: Value>(&mut self, g: &[V], last: usize) -> (Vec<V>, Findings) {
        let (count, shared) = self.next_block::<V>(g.len());
        let ahead = self.ahead.take().filter(|sets| sets.heaps.end <= last + 1);
        let (rules, fit, helpers) = (&self.rules, &self.fit, &self.helpers.list);
        let context = Context { rules, kernels: self.kernels, fit, helpers, slices: &self.slices, last };
        let far_parts = |start| PairSets::of_far_parts(context, g, start, count, shared);
        let sets = ahead.unwrap_or_else(|| far_parts(g.len()));
        let next = sets.heaps.end;
        let solve = || block::solve(context, g, sets);
        let ((values, findings), ahead) =
            if shared && next <= last { side_by_side(solve, || Some(far_parts(next))) } else { (solve(), None) };
        self.ahead = ahead.filter(|_| findings.too_wide.is_none());
        (values, findings)
    }

    fn cycles_per_part<V: Value>(&self) -> f64 {
        self.kernels.cycles_per_part::<V>(self.fit.words())
    }

    /// The length of the block after so many `heaps`, and whether it is worth sharing among threads.
    fn next_block<V: Value>(&self, heaps: usize) -> (usize, bool) {
        let far_parts = |block| [&self.fit.rare, &self.helpers.list].map(|list| list.within(2 * block..heaps).len());
        let work = |block| (block * far_parts(block).iter().sum::<usize>()) as f64 * self.cycles_per_part::<V>();
        let count = (if work(BLOCK) < LONG_WORK { BLOCK } else { 2 * BLOCK })
            // Each new rare heap is marked one by one in the rest of its block, and most come early.
            .min((heaps / 32).max(BLOCK / 4))
            .min(heaps / 8)
            // Without helpers a heap is slow, and they are learned between blocks.
            .min(WIDE_LANES + 8 * self.helpers.list.len());
        // Shortlists are drawn up for a fixed number of heaps.
        let count = if count < SLICED_LANES { count } else { count - count % SLICED_LANES };
        (count, heaps >= TINY && rayon::current_num_threads() > 1 && work(count) >= SHARED_WORK)
    }
}

impl Engine for TwoHeap {
    fn advance(&mut self, table: &mut Table, last: usize) -> Result<()> {
        if table.len() < self.plain_until {
            let plain = self.plain.get_or_insert_with(|| Plain::new(&self.rules.game));
            return plain.advance(table, last.min(self.plain_until - 1));
        }
        self.plain = None;
        if table.len() != self.heaps {
            (self.fit, self.helpers, self.slices, self.ahead, self.period) = Default::default();
        }
        let deadline = Instant::now() + SLICE;
        if last < TINY {
            self.run(table, last, deadline);
        } else {
            // From outside the pool, every block would have to wake a thread and then be woken by it.
            rayon::scope(|_| self.run(table, last, deadline));
        }
        Ok(())
    }
}
