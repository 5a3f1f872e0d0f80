//! Tiles of values by sizes, and the parts that are joined to them.

/// The values in a group.
pub(super) const LANES: usize = 8;

/// The heaps in a block.
pub(super) const BLOCK: usize = 64;

/// A relation between the values of one group and the sizes of one block: a word a value, a bit a size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(super) struct Tile(pub(super) [u64; LANES]);

pub(super) static EMPTY: Tile = Tile([0; LANES]);

impl Tile {
    /// The sizes that have some value.
    #[inline(always)]
    pub(super) fn any(&self) -> u64 {
        self.0.iter().fold(0, |sizes, word| sizes | word)
    }

    #[inline(always)]
    pub(super) fn inverted_if(mut self, is_inverted: bool) -> Tile {
        for word in &mut self.0 {
            *word ^= u64::from(is_inverted).wrapping_neg();
        }
        self
    }

    /// The sizes that lack some value.
    #[inline(always)]
    pub(super) fn gaps(&self) -> u64 {
        !self.0.iter().fold(u64::MAX, |sizes, word| sizes & word)
    }
}

/// One heap of a split, by its place in its block and its value's place in its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub(super) shift: u32,
    pub(super) lane: u32,
}

impl Part {
    pub(super) fn new(size: usize, value: u32) -> Part {
        Part { shift: (size % BLOCK) as u32, lane: value % LANES as u32 }
    }
}

/// Parts come four at a time, so that loops over them are short and predictable. Once the first recurs, no new one follows.
pub(super) type Quad = [Part; 4];

/// One to four different parts, repeated if need be.
pub(super) fn quad(parts: &[Part]) -> Quad {
    [0, 1, 2, 3].map(|place| parts[place % parts.len()])
}
