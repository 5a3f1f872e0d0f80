//! Probes many blocks at once. Far below the front nearly every value is an option, and showing that is most of the
//! work; one visit to a group's cells then serves all of these blocks.

use super::kernel::Kernel;
use super::past::Past;
use super::tile::{EMPTY, Tile};
use crate::support::bits;
use rayon::prelude::*;
use std::collections::VecDeque;

const BLOCKS: usize = 32;

/// A group that may have a gap in some block, with the options that probing found there.
pub(super) type Doubt = (usize, Tile);

#[derive(Default)]
pub(super) struct Outlook {
    /// The groups below this were probed.
    probed: usize,
    /// For each coming block, in increasing order.
    doubts: VecDeque<Vec<Doubt>>,
}

impl Outlook {
    /// The groups below the top one that may have a gap in the next block, in increasing order. Ask once a block.
    pub(super) fn next_doubts(&mut self, kernel: impl Kernel, past: &Past) -> Vec<Doubt> {
        if self.doubts.is_empty() {
            let blocks = BLOCKS.min(past.probes.end - past.blocks());
            *self = Outlook { probed: 0, doubts: vec![Vec::new(); blocks].into() };
        }
        self.probe(kernel, past);
        self.doubts.pop_front().expect("an outlook covers at least one block")
    }

    /// Catches up with the top group. There a gap is certain, so probing would only delay the search.
    fn probe(&mut self, kernel: impl Kernel, past: &Past) {
        let [first, end] = [self.probed, past.top].map(|end| past.open.partition_point(|&group| group < end));
        let blocks = self.doubts.len();
        let batches = past.open[first..end].par_chunks(16).with_max_len(1).map(|groups| {
            kernel.enable(
                #[inline(always)]
                || {
                    let (mut found, mut options) = (Vec::new(), [EMPTY; BLOCKS]);
                    for &group in groups {
                        let with_gaps = past.probe(kernel, group, &mut options[..blocks]);
                        found.extend(bits::members(with_gaps).map(|ahead| (ahead, (group, options[ahead]))));
                    }
                    found
                },
            )
        });
        for (ahead, doubt) in batches.collect::<Vec<_>>().into_iter().flatten() {
            self.doubts[ahead].push(doubt);
        }
        self.probed = past.top;
    }
}
