//! Computes the values of one block.
//!
//! The options that come from finished blocks are found first, for all its heaps at once and in parallel. Few groups
//! are left with a gap. Then the heaps take their mex in turn, each adding the splits in which it is the largest part.

use super::gaps::{self, Options};
use super::kernel::Kernel;
use super::outlook::Doubt;
use super::past::Past;
use super::tile::{BLOCK, EMPTY, LANES, Part, Tile};

/// A part in the block being computed, and what goes with it: nothing, one heap or two, from the first block.
#[derive(Clone, Copy)]
struct NewPart<'a> {
    group: usize,
    part: Part,
    /// By group.
    rest: &'a [Tile],
}

impl NewPart<'_> {
    #[inline(always)]
    fn add_to(self, kernel: impl Kernel, options: &mut Options) {
        if let Some(rest) = self.rest.get(self.group ^ options.group) {
            kernel.join(&mut options.tile, &[[self.part; 4]], rest, &EMPTY);
        }
    }
}

/// What can go with a part of the same block as the heap that is split.
pub(super) struct SmallRests {
    takes_leaving_one: Vec<usize>,
    /// By the number of heaps, then by group.
    tiles: [Vec<Tile>; 3],
}

impl SmallRests {
    pub(super) fn new(takes_leaving_one: Vec<usize>, g: &[u32]) -> SmallRests {
        let mut tiles = [const { Vec::new() }; 3];
        let mut insert = |heaps: usize, size: usize, value: u32| {
            let group = value as usize / LANES;
            let row: &mut Vec<Tile> = &mut tiles[heaps];
            row.resize(row.len().max(group + 1), EMPTY);
            row[group].0[value as usize % LANES] |= 1 << size;
        };
        insert(0, 0, 0);
        for size in 1..BLOCK {
            insert(1, size, g[size]);
            (1..size).for_each(|a| insert(2, size, g[a] ^ g[size - a]));
        }
        SmallRests { takes_leaving_one, tiles }
    }
}

/// Appends the next block of values to `g`. Below the top group, only `doubts` may have a gap.
pub(super) fn compute(kernel: impl Kernel, past: &Past, rests: &SmallRests, mut doubts: Vec<Doubt>, g: &mut Vec<u32>) {
    // A guess at how far the values climb. If it falls short, more groups are searched when they are reached.
    let climb = (past.top * 5).div_ceil(past.blocks() * 4);
    doubts.extend((past.top..=past.top + climb).map(|group| (group, EMPTY)));
    let with_gaps = gaps::find(kernel, past, doubts);
    kernel.enable(
        #[inline(always)]
        || take_mexes(kernel, past, rests, with_gaps, past.top + climb + 1, g),
    );
}

/// `with_gaps` has the groups below `unsearched` that are not yet full, in increasing order.
#[inline(always)]
fn take_mexes(
    kernel: impl Kernel,
    past: &Past,
    rests: &SmallRests,
    mut with_gaps: Vec<Options>,
    mut unsearched: usize,
    g: &mut Vec<u32>,
) {
    let start = g.len();
    let mut new_parts: Vec<NewPart> = Vec::new();
    for heap in start..start + BLOCK {
        let applied = new_parts.len();
        let mut add = |size, value: u32, heaps: usize| {
            new_parts.push(NewPart {
                group: value as usize / LANES,
                part: Part::new(size, value),
                rest: &rests.tiles[heaps],
            });
        };
        rests.takes_leaving_one.iter().for_each(|take| add(heap, g[heap - take], 0));
        if heap > start {
            past.of_two.values_at(heap - 1, g).for_each(|value| add(heap - 1, value, 1));
            past.of_three.values_at(heap - 1, g).for_each(|value| add(heap - 1, value, 2));
        }
        for new in &new_parts[applied..] {
            for options in &mut with_gaps {
                new.add_to(kernel, options);
            }
        }
        let mut place = 0;
        let mex = loop {
            if place == with_gaps.len() {
                let mut options = Options::new(past, (unsearched, EMPTY));
                options.search(kernel, past, u64::MAX);
                for new in &new_parts {
                    new.add_to(kernel, &mut options);
                }
                with_gaps.push(options);
                unsearched += 1;
            }
            if let Some(value) = with_gaps[place].least_gap(kernel, past, heap - start) {
                break value;
            }
            place += 1;
        };
        g.push(mex);
    }
}
