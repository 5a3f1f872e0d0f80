//! The densest rows of the pair table, laid out for a quick look and reaching further than the table.
//!
//! Two heaps on a line with a given xor can have many different total sizes only if that xor has few bits. So a few
//! such rows witness nearly every option. They need not be complete: what they miss is left to the full search.

use super::kernel::Kernel;
use super::singles::Singles;
use super::tile::{EMPTY, Tile};
use rayon::prelude::*;

pub(super) struct Row {
    pub(super) group: usize,
    /// One tile a block, after an empty one that stands for the block before the first.
    pub(super) tiles: Vec<Tile>,
}

#[derive(Default)]
pub(super) struct Probes {
    /// The likeliest first.
    pub(super) rows: Vec<Row>,
    /// The rows cover the blocks below this.
    pub(super) end: usize,
    /// How many blocks of heaps were known when the rows were last filled.
    known: usize,
}

impl Probes {
    /// Lengthens the rows to a little past the known heaps, but not past the blocks below `reach`. The more groups
    /// are `open`, the more rows pay off.
    pub(super) fn extend(&mut self, kernel: impl Kernel, singles: &Singles, open: usize, reach: usize) {
        let (start, known) = (self.known, singles.by_block.len());
        let end = (known + known / 4).min(reach).max(known) + 1;
        let bits = |group: &usize| (group / 2).count_ones();
        // Rows with two bits are many, and the odd ones among them fill too few tiles to be worth their memory.
        let pays_off = |group: &usize| bits(group) <= 1 || open >= 256 && bits(group) == 2 && group.is_multiple_of(2);
        let wanted = (0..singles.parts.by_group.len()).filter(pays_off);
        let new_groups: Vec<usize> = wanted.filter(|&group| self.rows.iter().all(|row| row.group != group)).collect();
        self.rows.extend(new_groups.into_iter().map(|group| Row { group, tiles: Vec::new() }));
        self.rows.sort_by_key(|row| (bits(&row.group), row.group % 2, row.group));
        self.rows.par_iter_mut().for_each(|row| {
            let start = if row.tiles.is_empty() { 0 } else { start };
            // Moving a row at each step would leave holes in memory, as large as all the rows.
            row.tiles.reserve_exact(end.max(reach + 1) + 1 - row.tiles.len());
            row.tiles.resize(end + 1, EMPTY);
            kernel.enable(
                #[inline(always)]
                || row.fill(kernel, singles, start, end),
            );
        });
        (self.end, self.known) = (end, known);
    }
}

impl Row {
    #[inline(always)]
    fn fill(&mut self, kernel: impl Kernel, singles: &Singles, start: usize, end: usize) {
        for (smaller, cells) in singles.parts.by_block.iter().enumerate().take(end / 2 + 1) {
            let larger_blocks = smaller.max(start.saturating_sub(smaller))..end - smaller;
            for cell in cells {
                for (larger, span) in singles.spans(cell.group as usize ^ self.group, larger_blocks.clone()) {
                    let out = &mut self.tiles[smaller + larger + 1];
                    kernel.join(out, singles.parts.quads(cell), &span.upper, &span.lower);
                }
            }
        }
    }
}
