//! The computed values as tiles: which single heap has which value.

use super::parts::Parts;
use super::tile::{BLOCK, EMPTY, Tile};

/// A group's tiles in one block and the block before, where at least one is not empty.
pub(super) struct Span {
    pub(super) group: usize,
    pub(super) upper: Tile,
    pub(super) lower: Tile,
}

pub(super) struct Singles {
    pub(super) values: Vec<u32>,
    /// The same heaps as parts, with nothing taken.
    pub(super) parts: Parts,
    pub(super) by_block: Vec<Vec<Span>>,
    /// The block of each span of a group, in increasing order, and its place there.
    by_group: Vec<Vec<(u32, u32)>>,
}

impl Singles {
    pub(super) fn new() -> Singles {
        Singles { values: Vec::new(), parts: Parts::new(vec![0]), by_block: Vec::new(), by_group: Vec::new() }
    }

    pub(super) fn grow(&mut self, groups: usize) {
        self.parts.grow(groups);
        self.by_group.resize(groups, Vec::new());
    }

    /// Adds the next block, which `g` must cover.
    pub(super) fn push_block(&mut self, g: &[u32]) {
        self.parts.push_block(g);
        self.values.extend(&g[self.values.len()..][..BLOCK]);
        let block = self.by_block.len();
        let earlier = self.by_block.last().into_iter().flatten().filter(|span| span.upper != EMPTY);
        let mut spans: Vec<Span> =
            earlier.map(|span| Span { group: span.group, upper: EMPTY, lower: span.upper }).collect();
        for cell in &self.parts.by_block[block] {
            let group = cell.group as usize;
            let place = spans.iter().position(|span| span.group == group).unwrap_or_else(|| {
                spans.push(Span { group, upper: EMPTY, lower: EMPTY });
                spans.len() - 1
            });
            for part in self.parts.quads(cell).as_flattened() {
                spans[place].upper.0[part.lane as usize] |= 1 << part.shift;
            }
        }
        for (place, span) in spans.iter().enumerate() {
            self.by_group[span.group].push((block as u32, place as u32));
        }
        spans.shrink_to_fit();
        self.by_block.push(spans);
    }

    /// The spans of `group` whose blocks are in `blocks`, each with its block.
    #[inline(always)]
    pub(super) fn spans(&self, group: usize, blocks: std::ops::Range<usize>) -> impl Iterator<Item = (usize, &Span)> {
        let spans = &self.by_group[group];
        spans[spans.partition_point(|&(block, _)| (block as usize) < blocks.start)..]
            .iter()
            .take_while(move |&&(block, _)| (block as usize) < blocks.end)
            .map(|&(block, place)| (block as usize, &self.by_block[block as usize][place as usize]))
    }

    pub(super) fn heaps(&self) -> usize {
        self.values.len()
    }
}
