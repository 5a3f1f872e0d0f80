//! The computed heaps as parts of a split, gathered in cells.

use super::earliest::Earliest;
use super::tile::{BLOCK, LANES, Part, Quad, quad};
use std::ops::Range;

/// The parts that share a block and a group.
#[derive(Clone)]
pub(super) struct Cell {
    pub(super) block: u32,
    pub(super) group: u32,
    quads: Range<u32>,
}

/// Each heap, once for each take: a part's size includes the counters that its move takes.
pub(super) struct Parts {
    pub(super) takes: Vec<usize>,
    pub(super) by_block: Vec<Vec<Cell>>,
    /// Each in the order of blocks.
    pub(super) by_group: Vec<Vec<Cell>>,
    pub(super) earliest: Earliest,
    quads: Vec<Quad>,
}

impl Parts {
    pub(super) fn new(takes: Vec<usize>) -> Parts {
        Parts { takes, by_block: Vec::new(), by_group: Vec::new(), earliest: Earliest::new(), quads: Vec::new() }
    }

    pub(super) fn grow(&mut self, groups: usize) {
        self.by_group.resize(groups, Vec::new());
        self.earliest.grow(groups);
    }

    /// The values of the parts of this size.
    #[inline(always)]
    pub(super) fn values_at<'a>(&'a self, size: usize, g: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        self.takes.iter().filter(move |&&take| take < size).map(move |take| g[size - take])
    }

    /// Adds the next block, which `g` must cover.
    pub(super) fn push_block(&mut self, g: &[u32]) {
        let block = self.by_block.len();
        let sizes = block * BLOCK..(block + 1) * BLOCK;
        let mut entries: Vec<_> =
            sizes.flat_map(|size| self.values_at(size, g).map(move |value| (value, size))).collect();
        entries.sort_unstable();
        entries.dedup();
        let mut cells = Vec::new();
        for members in entries.chunk_by(|a, b| a.0 / LANES as u32 == b.0 / LANES as u32) {
            let group = members[0].0 as usize / LANES;
            members.iter().for_each(|&(_, size)| self.earliest.record(group, size));
            let start = self.quads.len() as u32;
            let parts = Vec::from_iter(members.iter().map(|&(value, size)| Part::new(size, value)));
            self.quads.extend(parts.chunks(4).map(quad));
            let cell = Cell { block: block as u32, group: group as u32, quads: start..self.quads.len() as u32 };
            self.by_group[group].push(cell.clone());
            cells.push(cell);
        }
        self.by_block.push(cells);
    }

    #[inline(always)]
    pub(super) fn quads(&self, cell: &Cell) -> &[Quad] {
        &self.quads[cell.quads.start as usize..cell.quads.end as usize]
    }
}
