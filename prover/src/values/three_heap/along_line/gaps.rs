//! The gaps that the finished blocks leave in the options of the next one.
//!
//! A heap with a gap far below the front is likely to have many more above it, and each would cost a full search. Only
//! the least one matters, so the others are searched only if a split within the block fills that one after all.

use super::kernel::Kernel;
use super::outlook::Doubt;
use super::past::Past;
use super::tile::{BLOCK, LANES, Tile};
use crate::support::bits;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// True options in one group, for the heaps of the next block.
pub(super) struct Options {
    pub(super) group: usize,
    pub(super) tile: Tile,
    /// The heaps for which it has all that come from splits whose largest part is in a finished block.
    searched: u64,
}

impl Options {
    pub(super) fn new(past: &Past, (group, mut tile): Doubt) -> Options {
        tile.0.iter_mut().zip(past.mirrored(group).0).for_each(|(sizes, mirrored)| *sizes |= mirrored);
        Options { group, tile, searched: 0 }
    }

    pub(super) fn search(&mut self, kernel: impl Kernel, past: &Past, heaps: u64) {
        // The other heaps pass for full, so that they do not keep the search going.
        let mut found = Tile(self.tile.0.map(|sizes| sizes | !heaps));
        kernel.enable(
            #[inline(always)]
            || past.search(kernel, self.group, &mut found),
        );
        self.tile.0.iter_mut().zip(found.0).for_each(|(sizes, found)| *sizes |= found & heaps);
        self.searched |= heaps;
    }

    /// The least value of the group that the heap at `place` in the block lacks, after a search if it has had none.
    #[inline(always)]
    pub(super) fn least_gap(&mut self, kernel: impl Kernel, past: &Past, place: usize) -> Option<u32> {
        if (self.tile.gaps() & !self.searched) >> place & 1 == 1 {
            self.search(kernel, past, 1 << place);
        }
        let missing = (0..LANES).fold(0, |lanes, lane| lanes | (!self.tile.0[lane] >> place & 1) << lane);
        bits::members(missing).next().map(|lane| (self.group * LANES + lane) as u32)
    }
}

/// Those of `doubts` that still have a gap after the search, in increasing order.
pub(super) fn find(kernel: impl Kernel, past: &Past, doubts: Vec<Doubt>) -> Vec<Options> {
    // By heap, the least group that is known to have a gap. When threads see it changes only the work.
    let dips = [const { AtomicUsize::new(usize::MAX) }; BLOCK];
    let search = |doubt: Doubt| {
        let mut options = Options::new(past, doubt);
        let (group, gaps) = (options.group, options.tile.gaps());
        let is_needed = |&place: &usize| group >= past.top || group < dips[place].load(Relaxed);
        let heaps = bits::members(gaps).filter(is_needed).fold(0, |heaps, place| heaps | 1 << place);
        if heaps != 0 {
            options.search(kernel, past, heaps);
        }
        for place in bits::members(options.tile.gaps() & heaps) {
            dips[place].fetch_min(group, Relaxed);
        }
        (options.tile.gaps() != 0).then_some(options)
    };
    // A bridge hands the doubts out in order.
    let mut with_gaps: Vec<_> = doubts.into_iter().par_bridge().filter_map(search).collect();
    with_gaps.sort_unstable_by_key(|options| options.group);
    with_gaps
}
