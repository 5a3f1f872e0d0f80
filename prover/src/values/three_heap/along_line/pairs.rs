//! The pair table: which two heaps of which total size have which xor.
//!
//! It holds just the pairs that can be the two smaller parts of a split in three, for heaps up to some limit.

use super::column::{Column, Scratch};
use super::earliest::Earliest;
use super::kernel::Kernel;
use super::singles::Singles;
use super::tile::BLOCK;
use crate::support::error::Result;
use rayon::prelude::*;

pub(super) struct Pairs {
    pub(super) columns: Vec<Column>,
    /// It may remember pairs of columns that were dropped, which only makes it skip less.
    pub(super) earliest: Earliest,
    /// The heaps that it serves lie in the blocks below this.
    pub(super) reach: usize,
    /// One for each thread.
    scratches: Vec<Scratch>,
}

impl Pairs {
    pub(super) fn new() -> Pairs {
        Pairs { columns: Vec::new(), earliest: Earliest::new(), reach: 0, scratches: Vec::new() }
    }

    /// The columns that the heaps in the blocks below `reach` read: two smaller parts make two thirds at most.
    pub(super) fn columns_for(reach: usize) -> usize {
        2 * reach / 3 + 1
    }

    /// Prepares to serve the heaps in the blocks below `reach`, by dropping the columns that lack pairs for them.
    pub(super) fn aim_at(&mut self, reach: usize) {
        if reach > self.reach {
            self.columns.truncate(self.reach / 2 + 2);
            self.reach = reach;
        }
    }

    /// Adds a batch of columns, of those that `singles` covers.
    pub(super) fn extend(&mut self, kernel: impl Kernel, singles: &Singles) -> Result<()> {
        self.scratches.resize_with(rayon::current_num_threads(), Scratch::default);
        let batch_end = self.columns.len() + 16 * self.scratches.len();
        let blocks = self.columns.len()..batch_end.min(Pairs::columns_for(self.reach)).min(singles.by_block.len());
        let share = blocks.len().div_ceil(self.scratches.len()).max(4);
        let columns =
            blocks.into_par_iter().chunks(share).zip(&mut self.scratches).flat_map_iter(|(blocks, scratch)| {
                blocks.into_iter().map(|block| {
                    // Parts a ≤ b ≤ c have a + 2b within reach, and b is at most a block before `block` less the block of a.
                    let first = (2 * block).saturating_sub(self.reach + 2);
                    kernel.enable(
                        #[inline(always)]
                        || Column::new(kernel, singles, block, first, scratch),
                    )
                })
            });
        for column in columns.collect::<Result<Vec<_>>>()? {
            let start = self.columns.len() * BLOCK;
            for group in column.groups() {
                if self.earliest.of(group) > start {
                    let tile = column.slot(kernel, group).1.find(kernel).unpack(kernel);
                    self.earliest.record(group, start + tile.any().trailing_zeros() as usize);
                }
            }
            self.columns.push(column);
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.columns.iter().map(Column::bytes).sum()
    }
}
