//! One block of sizes of the pair table. It stores only the tiles that are not empty.

use super::kernel::Kernel;
use super::shelf::{self, MARGIN, Slot, WIDTH};
use super::singles::Singles;
use super::tile::{EMPTY, Tile};
use crate::support::error::Result;
use crate::support::{bits, memory};

pub(super) struct Column {
    /// For each shelf, which of its groups have a tile, and where it starts in `packed`.
    index: Vec<(u32, u32)>,
    packed: Vec<u8>,
}

pub(super) static NO_COLUMN: Column = Column { index: Vec::new(), packed: Vec::new() };

/// Room to make columns in. A column then takes no more memory than it needs, and leaves no holes.
#[derive(Default)]
pub(super) struct Scratch {
    /// An empty one for each group, between calls.
    tiles: Vec<Tile>,
    packed: Vec<u8>,
}

impl Scratch {
    /// Empties these tiles of the groups from `first` on into a shelf. Returns the entry for the index.
    #[inline(always)]
    fn pack(&mut self, kernel: impl Kernel, first: usize, touched: u32) -> (u32, u32) {
        let (mut present, start) = (0u32, self.packed.len() as u32);
        for bit in bits::members(touched.into()) {
            present |= u32::from(kernel.nonzero(&self.tiles[first + bit]) != 0) << bit;
        }
        let tiles = bits::members(present.into()).map(|bit| std::mem::take(&mut self.tiles[first + bit]));
        shelf::append(kernel, &mut self.packed, present.count_ones() as usize, tiles);
        (present, start)
    }
}

impl Column {
    /// Joins the two heaps whose sizes add up into `block`, where the smaller lies in block `first` or later.
    #[inline(always)]
    pub(super) fn new(
        kernel: impl Kernel,
        singles: &Singles,
        block: usize,
        first: usize,
        scratch: &mut Scratch,
    ) -> Result<Column> {
        scratch.tiles.resize(singles.parts.by_group.len(), EMPTY);
        let mut touched = vec![0; scratch.tiles.len().div_ceil(WIDTH)];
        for smaller in first..block / 2 + 1 {
            for cell in &singles.parts.by_block[smaller] {
                let quads = singles.parts.quads(cell);
                for span in &singles.by_block[block - smaller] {
                    let group = cell.group as usize ^ span.group;
                    kernel.join(&mut scratch.tiles[group], quads, &span.upper, &span.lower);
                    touched[group / WIDTH] |= 1 << (group % WIDTH);
                }
            }
        }
        let mut index = vec![(0, 0); touched.iter().rposition(|&groups| groups != 0).map_or(0, |last| last + 1)];
        scratch.packed.clear();
        for (word, entry) in index.iter_mut().enumerate() {
            *entry = scratch.pack(kernel, word * WIDTH, touched[word]);
        }
        scratch.packed.extend([0; MARGIN]);
        let mut packed = Vec::new();
        memory::reserve(&mut packed, scratch.packed.len())?;
        packed.extend(&scratch.packed);
        Ok(Column { index, packed })
    }

    #[inline(always)]
    pub(super) fn prefetch_index(&self, kernel: impl Kernel, group: usize) {
        kernel.prefetch(self.index.as_ptr().wrapping_add(group / WIDTH));
    }

    /// Whether `group` has a tile, and its slot.
    #[inline(always)]
    pub(super) fn slot(&self, kernel: impl Kernel, group: usize) -> (bool, Slot<'_>) {
        let &(present, start) = self.index.get(group / WIDTH).unwrap_or(&(0, 0));
        let bit = 1 << (group % WIDTH);
        (present & bit != 0, Slot::new(kernel, &self.packed[start as usize..], present, bit))
    }

    /// The groups that have a tile.
    pub(super) fn groups(&self) -> impl Iterator<Item = usize> {
        let words = self.index.iter().enumerate();
        words.flat_map(|(word, &(present, _))| bits::members(present.into()).map(move |bit| word * WIDTH + bit))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.index[..]) + self.packed.len()
    }
}
