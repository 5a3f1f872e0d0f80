//! The engine for three-heap games whose values follow a line, or stay small. See docs/internals/engines.md.
//!
//! It works on *tiles* of 8 values (a *group*) by 64 sizes (a *block*), one vector each. Heaps on a line fall into few
//! tiles, and so do their pairs.

mod batch;
mod block;
mod column;
mod earliest;
mod gaps;
mod kernel;
mod outlook;
mod pairs;
mod parts;
mod past;
mod probes;
mod shelf;
mod singles;
mod tile;

use crate::rules::code::Code;
use crate::support::error::Result;
use crate::values::backend::Backend;
use crate::values::engine::{Engine, SLICE};
use crate::values::store::{Table, Values};
use block::SmallRests;
use kernel::{Kernel, WithKernel};
use outlook::Outlook;
use past::Past;
use std::time::Instant;
use tile::{BLOCK, LANES};

/// The values that it must be given. From here on no take empties a heap, and two thirds of a heap lie in the past.
pub(crate) const LEAST_START: usize = 6 * BLOCK;

/// How many tiles a block of the later half of `values` falls into, on average. The engine's time grows with its square.
pub(crate) fn tiles_a_block(values: Values) -> usize {
    let blocks = values.len() / BLOCK / 2..values.len() / BLOCK;
    let tiles = blocks.clone().map(|block| {
        let mut groups: Vec<u32> = (0..BLOCK).map(|place| values.at(block * BLOCK + place) / LANES as u32).collect();
        groups.sort_unstable();
        groups.dedup();
        groups.len()
    });
    tiles.sum::<usize>() / blocks.len()
}

pub(crate) struct AlongLine {
    backend: Backend,
    /// Whole blocks, so it may run ahead of the table.
    g: Vec<u32>,
    past: Past,
    outlook: Outlook,
    rests: SmallRests,
}

impl AlongLine {
    pub(crate) fn new(code: &Code, backend: Backend, values: Values) -> AlongLine {
        assert!(values.len() >= LEAST_START);
        let g = values.through(values.len() / BLOCK * BLOCK - 1).to_vec();
        AlongLine {
            backend,
            rests: SmallRests::new(code.takes(1).collect(), &g),
            g,
            past: Past::new(code, backend),
            outlook: Outlook::default(),
        }
    }

    /// Computes a block, or does some of the work that must come before that.
    fn step(&mut self, kernel: impl Kernel) -> Result<()> {
        let past = &mut self.past;
        if past.singles.heaps() < self.g.len() {
            past.push_block(&self.g);
        } else if past.pairs.columns.len() < past.columns_needed() {
            past.pairs.extend(kernel, &past.singles)?;
        } else if past.probes.end <= past.blocks() {
            past.probes.extend(kernel, &past.singles, past.open.len(), past.pairs.reach);
        } else {
            let doubts = self.outlook.next_doubts(kernel, past);
            block::compute(kernel, past, &self.rests, doubts, &mut self.g);
        }
        Ok(())
    }
}

struct Slice<'a> {
    engine: &'a mut AlongLine,
    last: usize,
}

impl WithKernel for Slice<'_> {
    type Output = Result<()>;

    fn run(self, kernel: impl Kernel) -> Result<()> {
        let start = Instant::now();
        while self.engine.g.len() <= self.last && start.elapsed() < SLICE {
            self.engine.step(kernel)?;
        }
        Ok(())
    }
}

impl Engine for AlongLine {
    fn advance(&mut self, table: &mut Table, last: usize) -> Result<()> {
        self.past.pairs.aim_at(last / BLOCK + 1);
        // Entering the thread pool once is much cheaper than once a block.
        rayon::scope(|_| kernel::with_kernel(self.backend, Slice { engine: self, last }))?;
        self.g.iter().take(last + 1).skip(table.len()).for_each(|&value| table.push(value));
        Ok(())
    }

    fn memory(&self, _values: Values, last: usize) -> u64 {
        /// The share of stored tiles falls slowly, so the table grows a little less than quadratically.
        const GROWTH: f64 = 1.6;
        const BYTES_A_HEAP: f64 = 240.0;
        let reached = (self.past.pairs.columns.len() * BLOCK * 3 / 2).max(LEAST_START);
        let pairs = self.past.pairs.bytes() as f64 * (last as f64 / reached as f64).max(1.0).powf(GROWTH);
        (pairs + BYTES_A_HEAP * last as f64) as u64
    }
}
