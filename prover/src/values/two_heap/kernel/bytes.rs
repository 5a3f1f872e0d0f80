//! Marks parts at a cost that does not depend on the range of the values, with no special instructions.
//!
//! Each option sets a byte, which takes one store where a bit takes a load as well. The bytes are packed afterwards.

use super::{LANES, Tile};
use crate::values::backend::Backend;
use crate::values::splits::visit_by_twos;
use crate::values::store::Value;
use crate::values::two_heap::parts::Parts;
use std::cell::RefCell;

/// How many remainders are marked side by side. The rows of more would not stay in the first-level cache.
pub(super) const ROWS: usize = 2 * LANES;

/// Any 16-bit place is inside, so stores need no bounds check.
type Marks = [u8; 1 << 16];

/// A row has a spare word, which takes the values that are not tracked.
pub(super) const MOST_WORDS: usize = size_of::<Marks>() / ROWS / 64 - 1;

/// The parts whose places are worked out, in vectors, before they are stored one by one.
const BATCH: usize = 16;

#[repr(align(32))]
struct Places([[u16; ROWS]; BATCH]);

thread_local! {
    /// Zero between calls.
    static MARKS: RefCell<Marks> = const { RefCell::new([0; _]) };
}

/// [`Kernels::mark`](super::Kernels::mark) for [`ROWS`] remainders, whose values must have at most 16 bits.
pub(super) fn mark<V: Value>(backend: Backend, tiles: &mut [Tile], g: &[V], first: usize, lists: &[Parts]) {
    MARKS.with_borrow_mut(|marks| {
        backend.enable(
            #[inline(always)]
            || mark_with(backend, marks, tiles, g, first, lists),
        );
    });
}

#[inline(always)]
fn mark_with<V: Value>(
    backend: Backend,
    marks: &mut Marks,
    tiles: &mut [Tile],
    g: &[V],
    first: usize,
    lists: &[Parts],
) {
    let words = tiles.len() / (ROWS / LANES);
    assert!(size_of::<V>() <= 2 && words <= MOST_WORDS);
    let (tracked, row) = (64 * words as u16, 64 * (words + 1));
    let starts: [u16; ROWS] = std::array::from_fn(|lane| (lane * row) as u16);
    let mut places = Places([[0; ROWS]; BATCH]);
    for batch in lists.iter().flat_map(|parts| parts.chunks(BATCH)) {
        for (places, (heap, value)) in places.0.iter_mut().zip(batch.iter()) {
            let partners = &g[first - heap..][..ROWS];
            for lane in 0..ROWS {
                places[lane] = starts[lane] + tracked.min((partners[lane].into() ^ value) as u16);
            }
        }
        for places in &places.0[..batch.len()] {
            visit_by_twos(places, |place| marks[place as usize] = u8::MAX);
        }
    }
    for (lane, marks) in marks.chunks_mut(row).take(ROWS).enumerate() {
        for (tile, bytes) in tiles[lane / LANES * words..][..words].iter_mut().zip(marks.as_chunks().0) {
            tile.0[lane % LANES] |= backend.top_bits(bytes);
        }
        marks.fill(0);
    }
}
