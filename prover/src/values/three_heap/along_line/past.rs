//! Everything that is known of the finished blocks, and the options that they give to the next one.

use super::batch::{Batch, Join};
use super::column::NO_COLUMN;
use super::kernel::Kernel;
use super::pairs::Pairs;
use super::parts::Parts;
use super::probes::Probes;
use super::singles::Singles;
use super::tile::{BLOCK, EMPTY, LANES, Tile};
use crate::rules::code::Code;
use crate::support::bits;
use crate::values::backend::Backend;
use crate::values::splits::Splits;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Splits in two are searched first once they have filled so many tiles in a row, as they do above the dips of 0.205200c.
const STREAK: usize = 3;

/// Up to so many passes over the splits in two cost less than a search by tiles.
const MOST_SCANS: usize = 16;

pub(super) struct Past {
    backend: Backend,
    pub(super) singles: Singles,
    pub(super) pairs: Pairs,
    pub(super) probes: Probes,
    /// The largest part of a split in two.
    pub(super) of_two: Parts,
    /// The largest part of a split in three.
    pub(super) of_three: Parts,
    /// By group: the options that splits `a + a + c` give to every later block.
    mirrored: Vec<Tile>,
    /// The group of the greatest value.
    pub(super) top: usize,
    /// The groups up to `top` that `mirrored` does not fill, in increasing order.
    pub(super) open: Vec<usize>,
    /// How many of the last searches a split in two ended, up to [`STREAK`]. When threads see it changes only the work.
    filled_by_two: AtomicUsize,
}

impl Past {
    pub(super) fn new(code: &Code, backend: Backend) -> Past {
        Past {
            backend,
            singles: Singles::new(),
            pairs: Pairs::new(),
            probes: Probes::default(),
            of_two: Parts::new(code.takes(2).collect()),
            of_three: Parts::new(code.takes(3).collect()),
            mirrored: Vec::new(),
            top: 0,
            open: vec![0],
            filled_by_two: AtomicUsize::new(0),
        }
    }

    /// The number of finished blocks, which is also the next one.
    pub(super) fn blocks(&self) -> usize {
        self.singles.by_block.len()
    }

    /// How many columns of the pair table the next block reads.
    pub(super) fn columns_needed(&self) -> usize {
        Pairs::columns_for(self.blocks() + 1)
    }

    /// Adds the next block, which `g` must cover.
    pub(super) fn push_block(&mut self, g: &[u32]) {
        let start = self.singles.heaps();
        let top = g[start..start + BLOCK].iter().fold(self.top, |top, &value| top.max(value as usize / LANES));
        let groups = (top + 1).next_power_of_two();
        self.singles.grow(groups);
        self.of_two.grow(groups);
        self.of_three.grow(groups);
        self.pairs.earliest.grow(groups);
        self.mirrored.resize(groups, EMPTY);
        self.singles.push_block(g);
        self.of_two.push_block(g);
        self.of_three.push_block(g);

        // The two equal parts need two counters, so the last size of this block must wait for the next.
        for size in start.saturating_sub(1)..start + BLOCK - 1 {
            for value in self.of_three.values_at(size, g).map(|value| value as usize) {
                self.mirrored[value / LANES].0[value % LANES] |= 0x5555_5555_5555_5555 << (size % 2);
            }
        }
        self.open.extend(self.top + 1..=top);
        self.top = top;
        let recent = self.open.partition_point(|&group| group < self.lowest_recent_group());
        let still_open: Vec<_> = self.open.drain(recent..).filter(|&group| self.mirrored[group].gaps() != 0).collect();
        self.open.extend(still_open);
    }

    fn lowest_recent_group(&self) -> usize {
        self.of_three.by_block.last().and_then(|cells| cells.first()).map_or(0, |cell| cell.group as usize)
    }

    /// The options in `group` that splits `a + a + c` give to the next block.
    pub(super) fn mirrored(&self, group: usize) -> &Tile {
        self.mirrored.get(group).unwrap_or(&EMPTY)
    }

    /// Adds the options in `group` that the next block has from splits whose largest part is in a finished one.
    #[inline(always)]
    pub(super) fn search(&self, kernel: impl Kernel, group: usize, options: &mut Tile) {
        if group >= self.mirrored.len() {
            return;
        }
        let streak = self.filled_by_two.load(Relaxed);
        let mut next = 0;
        for in_two in [streak == STREAK, streak < STREAK] {
            if in_two {
                self.search_two(kernel, group, options)
            } else {
                self.search_three(kernel, group, options)
            }
            if kernel.is_full(options) {
                next = if in_two { STREAK.min(streak + 1) } else { 0 };
                break;
            }
        }
        if next != streak {
            self.filled_by_two.store(next, Relaxed);
        }
    }

    /// Sets `options` to those that the likeliest splits in three give to the next blocks, one tile each, and returns
    /// the set of the tiles that still have a gap.
    #[inline(always)]
    pub(super) fn probe(&self, kernel: impl Kernel, group: usize, options: &mut [Tile]) -> u64 {
        options.fill(self.mirrored[group]);
        let mut with_gaps = (1 << options.len()) - 1;
        for row in &self.probes.rows {
            for cells in self.of_three.by_group[group ^ row.group].chunks(4) {
                for cell in cells {
                    let rests = &row.tiles[self.blocks() - cell.block as usize..][..options.len() + 1];
                    for &quad in self.of_three.quads(cell) {
                        for ahead in bits::members(with_gaps) {
                            kernel.join(&mut options[ahead], &[quad], &rests[ahead + 1], &rests[ahead]);
                        }
                    }
                }
                for ahead in bits::members(with_gaps) {
                    with_gaps &= !(u64::from(kernel.is_full(&options[ahead])) << ahead);
                }
                if with_gaps == 0 {
                    return 0;
                }
            }
        }
        with_gaps
    }

    /// The last heap of the next block that lacks some value of the tile.
    #[inline(always)]
    fn last_gap(&self, options: &Tile) -> Option<usize> {
        Some(self.singles.heaps() + options.gaps().checked_ilog2()? as usize)
    }

    #[inline(always)]
    fn search_two(&self, kernel: impl Kernel, group: usize, options: &mut Tile) {
        let missing: u32 = options.0.iter().map(|sizes| sizes.count_zeros()).sum();
        if missing as usize * self.of_two.takes.len() <= MOST_SCANS {
            return self.scan_two(group, options);
        }
        let block = self.blocks();
        let mut partners = self.of_two.earliest.partners(&self.singles.parts.earliest, group);
        while let Some(largest) = self.last_gap(options).and_then(|heap| partners.next_within(heap)) {
            for cell in self.of_two.by_group[largest].iter().rev().take_while(|cell| cell.block as usize >= block / 2) {
                let rest = block - cell.block as usize;
                for (_, span) in self.singles.spans(largest ^ group, rest..rest + 1) {
                    kernel.join(options, self.of_two.quads(cell), &span.upper, &span.lower);
                }
            }
        }
    }

    /// Looks for each missing value by itself, straight through the splits of its heap.
    fn scan_two(&self, group: usize, options: &mut Tile) {
        let g = &self.singles.values;
        for (lane, sizes) in options.0.iter_mut().enumerate() {
            for place in bits::members(!*sizes) {
                let has_value = |take: &usize| {
                    let size = g.len() + place - take;
                    let smaller = size.saturating_sub(g.len()) + 1..size / 2 + 1;
                    Splits::of(size, smaller, g).find(self.backend, (group * LANES + lane) as u32).is_some()
                };
                *sizes |= u64::from(self.of_two.takes.iter().any(has_value)) << place;
            }
        }
    }

    #[inline(always)]
    fn search_three(&self, kernel: impl Kernel, group: usize, options: &mut Tile) {
        let block = self.blocks();
        let columns = &self.pairs.columns[..self.columns_needed()];
        let mut partners = self.of_three.earliest.partners(&self.pairs.earliest, group);
        let Some(mut last_gap) = self.last_gap(options) else { return };
        let mut batch = Batch::new();
        while let Some(largest) = partners.next_within(last_gap) {
            // The walk goes downward, and skips few groups when it is long.
            kernel.prefetch(self.of_three.by_group[largest.saturating_sub(4)].as_ptr_range().end.wrapping_sub(1));
            for cell in self.of_three.by_group[largest].iter().rev() {
                let rest = block - cell.block as usize;
                let Some(lower) = columns.get(rest - 1) else { break };
                let upper = columns.get(rest).unwrap_or(&NO_COLUMN);
                batch.push(kernel, Join { quads: self.of_three.quads(cell), group: largest ^ group, upper, lower });
                if batch.is_full() {
                    batch.drain_into(kernel, options);
                    let Some(heap) = self.last_gap(options) else { return };
                    last_gap = heap;
                }
            }
        }
        batch.drain_into(kernel, options);
    }
}
