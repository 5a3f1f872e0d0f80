//! The tiles of consecutive groups, packed.
//!
//! A tile is regrouped, inverted if it is dense, and stored as a word that says which bytes are not zero, and those
//! bytes. A shelf begins with a label for each of its tiles.

use super::kernel::{Kernel, SLACK};
use super::tile::Tile;
use std::hint::select_unpredictable;

/// The most tiles on a shelf.
pub(super) const WIDTH: usize = 32;

/// How many bytes must follow a shelf, so that it can be read in whole vectors.
pub(super) const MARGIN: usize = WIDTH + SLACK;

/// A label is the length of its tile in bytes, and perhaps this flag.
const INVERTED: u8 = 0x80;

/// Appends to `packed` a shelf of `count` tiles.
#[inline(always)]
pub(super) fn append(kernel: impl Kernel, packed: &mut Vec<u8>, count: usize, tiles: impl Iterator<Item = Tile>) {
    let labels = packed.len();
    packed.resize(labels + count, 0);
    for (place, tile) in tiles.enumerate() {
        let tile = kernel.regroup(&tile);
        let is_inverted = kernel.nonzero(&tile.inverted_if(true)).count_ones() < kernel.nonzero(&tile).count_ones();
        let (kept, bytes) = kernel.pack(&tile.inverted_if(is_inverted));
        let (start, len) = (packed.len(), size_of::<u64>() + kept.count_ones() as usize);
        packed.extend_from_slice(&kept.to_le_bytes());
        packed.extend_from_slice(&bytes);
        packed.truncate(start + len);
        packed[labels + place] = len as u8 | if is_inverted { INVERTED } else { 0 };
    }
}

/// Where a tile is, if there is one. Reading it takes two steps, so that a search can have many reads under way.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    bytes: &'a [u8],
    count: u32,
    place: u32,
}

impl<'a> Slot<'a> {
    /// Every tile of a shelf of zeros is empty.
    pub(super) const EMPTY: Slot<'static> = Slot { bytes: &[0; WIDTH + size_of::<u64>() + MARGIN], count: 0, place: 0 };

    /// The tile for one `bit` of `present`, on the shelf with which `bytes` begin, or else an empty one. No processor
    /// could guess which, so this does not branch.
    #[inline(always)]
    pub(super) fn new(kernel: impl Kernel, bytes: &'a [u8], present: u32, bit: u32) -> Slot<'a> {
        let bytes = select_unpredictable(present & bit != 0, bytes, Slot::EMPTY.bytes);
        kernel.prefetch(bytes.as_ptr());
        Slot { bytes, count: present.count_ones(), place: (present & (bit - 1)).count_ones() }
    }

    #[inline(always)]
    pub(super) fn find(self, kernel: impl Kernel) -> Packed<'a> {
        // A window into this keeps the lengths of the earlier tiles, so the sum is one of fixed length.
        static LENGTHS: [[u8; WIDTH]; 2] = [[!INVERTED; WIDTH], [0; WIDTH]];
        let (labels, place) = (&self.bytes[..WIDTH], self.place as usize % WIDTH);
        let earlier = &LENGTHS.as_flattened()[WIDTH - place..][..WIDTH];
        let mut start = self.count;
        for place in 0..WIDTH {
            start += u32::from(labels[place] & earlier[place]);
        }
        let bytes = &self.bytes[start as usize..];
        kernel.prefetch(bytes.as_ptr());
        kernel.prefetch(bytes.as_ptr().wrapping_add(size_of::<Tile>()));
        Packed { bytes, is_inverted: labels[place] & INVERTED != 0 }
    }
}

/// The tile with which `bytes` begin.
#[derive(Clone, Copy, Default)]
pub(super) struct Packed<'a> {
    bytes: &'a [u8],
    is_inverted: bool,
}

impl Packed<'_> {
    #[inline(always)]
    pub(super) fn unpack(self, kernel: impl Kernel) -> Tile {
        let (kept, bytes) = self.bytes.split_first_chunk().expect("a tile begins with a word");
        kernel.regroup(&kernel.unpack(u64::from_le_bytes(*kept), bytes).inverted_if(self.is_inverted))
    }
}

#[cfg(test)]
mod tests {
    use super::super::kernel::{WithKernel, with_kernel};
    use super::super::tile::{EMPTY, LANES};
    use super::*;
    use crate::support::bits;
    use crate::values::backend::Backend;

    struct RandomShelves;

    impl WithKernel for RandomShelves {
        type Output = ();

        fn run(self, kernel: impl Kernel) {
            let mut random = fastrand::Rng::with_seed(5);
            for round in 0..100 {
                let present = [0, 1 << 31, u32::MAX, random.u32(..), random.u32(..)][round % 5];
                let mut tiles = [EMPTY; WIDTH];
                for place in bits::members(present.into()) {
                    let thinnings = random.usize(1..12);
                    let sparse = [(); LANES].map(|()| (0..thinnings).fold(u64::MAX, |word, _| word & random.u64(..)));
                    tiles[place] = Tile(sparse).inverted_if(random.bool());
                }
                let (mut packed, stored) = (Vec::new(), bits::members(present.into()).map(|place| tiles[place]));
                append(kernel, &mut packed, present.count_ones() as usize, stored);
                packed.extend([u8::MAX; MARGIN]);
                for (place, tile) in tiles.into_iter().enumerate() {
                    assert_eq!(Slot::new(kernel, &packed, present, 1 << place).find(kernel).unpack(kernel), tile);
                }
            }
            let mut packed = Vec::new();
            append(kernel, &mut packed, 1, [EMPTY.inverted_if(true)].into_iter());
            assert_eq!(packed.len(), 1 + size_of::<u64>(), "a full tile keeps no byte");
        }
    }

    #[test]
    fn tiles_of_any_density_come_back_on_each_kernel() {
        Backend::available().for_each(|backend| with_kernel(backend, RandomShelves));
    }
}
