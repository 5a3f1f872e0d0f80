//! Joins of cells with the pair table, a batch at a time.
//!
//! A search reads all over the table, and would spend most of its time waiting for memory. In a batch the waits overlap.

use super::column::{Column, NO_COLUMN};
use super::kernel::Kernel;
use super::shelf::{Packed, Slot};
use super::tile::{Quad, Tile};

const JOINS: usize = 32;

/// Parts, and the group whose tiles they meet in two columns.
#[derive(Clone, Copy)]
pub(super) struct Join<'a> {
    pub(super) quads: &'a [Quad],
    pub(super) group: usize,
    pub(super) upper: &'a Column,
    pub(super) lower: &'a Column,
}

pub(super) struct Batch<'a> {
    joins: [Join<'a>; JOINS],
    len: usize,
    /// Room for the two steps from a join to its tiles.
    slots: [(&'a [Quad], [Slot<'a>; 2]); JOINS],
    tiles: [[Packed<'a>; 2]; JOINS],
}

impl<'a> Batch<'a> {
    #[inline(always)]
    pub(super) fn new() -> Batch<'a> {
        Batch {
            joins: [Join { quads: &[], group: 0, upper: &NO_COLUMN, lower: &NO_COLUMN }; JOINS],
            len: 0,
            slots: [(&[], [Slot::EMPTY; 2]); JOINS],
            tiles: Default::default(),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, kernel: impl Kernel, join: Join<'a>) {
        join.upper.prefetch_index(kernel, join.group);
        join.lower.prefetch_index(kernel, join.group);
        self.joins[self.len] = join;
        self.len += 1;
    }

    pub(super) fn is_full(&self) -> bool {
        self.len == JOINS
    }

    /// Does the joins, and forgets them. Each pass asks for the memory that the next one reads.
    #[inline(always)]
    pub(super) fn drain_into(&mut self, kernel: impl Kernel, options: &mut Tile) {
        let mut len = 0;
        for &Join { quads, group, upper, lower } in &self.joins[..std::mem::take(&mut self.len)] {
            let ((has_upper, upper), (has_lower, lower)) = (upper.slot(kernel, group), lower.slot(kernel, group));
            // Two empty tiles are written over, which saves a branch.
            self.slots[len] = (quads, [upper, lower]);
            len += usize::from(has_upper | has_lower);
        }
        for (tiles, (quads, [upper, lower])) in self.tiles.iter_mut().zip(&self.slots[..len]) {
            kernel.prefetch(quads.as_ptr());
            *tiles = [upper.find(kernel), lower.find(kernel)];
        }
        let mut sum = *options;
        for ([upper, lower], (quads, _)) in self.tiles.iter().zip(&self.slots[..len]) {
            kernel.join(&mut sum, quads, &upper.unpack(kernel), &lower.unpack(kernel));
        }
        *options = sum;
    }
}
