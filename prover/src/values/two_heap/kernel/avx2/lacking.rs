//! What some remainders still lack, and the tables in which the [sieve](super::sieve) looks it up.
//!
//! A table has a byte for each group, with one bit for a value and its twin in the other half. So it may let a needless
//! value through, but never holds a wanted one back.

use super::{GROUPS, Halves, shuffle_table};
use crate::values::two_heap::kernel::{LANES, Tile, Wanted};
use std::arch::x86_64::*;
use std::mem::transmute;

/// A table has room for so many words. The last is never lacking, and takes the values that are not tracked.
pub(super) const WORDS: usize = 32;

/// The remainders of two tiles, which share their registers.
pub(super) const WIDTH: usize = 2 * LANES;

/// For each lane, `N` rows of 16 groups. The first tile has the lower half of each register.
///
/// A shuffle gives 0 for a negative index. So the rows up to a group's own answer, and each is stored as its xor with
/// the one before.
pub(super) type Tables<const N: usize> = [[__m256i; N]; LANES];

/// The wanted values that each of [`WIDTH`] remainders lacks.
#[derive(Clone)]
#[repr(transparent)]
pub(super) struct Lacking([[u64; WORDS]; WIDTH]);

impl Lacking {
    #[inline]
    #[target_feature(enable = "popcnt")]
    pub(super) fn new(tiles: &[Tile], wanted: Wanted) -> Lacking {
        let (mut lacking, words) = (Lacking([[0; _]; _]), tiles.len() / 2);
        for (lane, set) in lacking.0.iter_mut().enumerate() {
            wanted.unmarked(&tiles[lane / LANES * words..][..words], lane, set);
        }
        lacking
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, lane: usize, value: u16) {
        self.0[lane][usize::from(value / 64).min(WORDS - 1)] &= !(1 << (value % 64));
    }

    /// Marks what has been removed since this was `earlier`.
    #[inline(always)]
    pub(super) fn mark_removed(&self, earlier: &Lacking, tiles: &mut [Tile]) {
        for (first, tiles) in [0, LANES].into_iter().zip(tiles.chunks_mut(tiles.len() / 2)) {
            for (word, Tile(marks)) in (0..WORDS).zip(tiles) {
                for (lane, marks) in (first..).zip(marks) {
                    *marks |= earlier.0[lane][word] ^ self.0[lane][word];
                }
            }
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn tables<const N: usize>(&self, halves: &Halves) -> Tables<N> {
        // SAFETY: any bytes are registers.
        let sets = unsafe { transmute::<&Lacking, &[[[[[u64; 2]; 2]; WORDS / GROUPS]; LANES]; 2]>(self) };
        let mut tables = [[_mm256_setzero_si256(); N]; LANES];
        for (lane, rows) in tables.iter_mut().enumerate() {
            let mut previous = _mm256_setzero_si256();
            for (index, row) in rows.iter_mut().enumerate() {
                let (first, second) = (sets[0][lane][index], sets[1][lane][index]);
                // SAFETY: likewise.
                let groups =
                    unsafe { transmute::<[[u64; 2]; 4], [__m256i; 2]>([first[0], second[0], first[1], second[1]]) };
                let entries = entries(groups, halves);
                (*row, previous) = (_mm256_xor_si256(entries, previous), entries);
            }
        }
        tables
    }
}

/// The byte for each group of 16 bits.
#[inline]
#[target_feature(enable = "avx2")]
fn entries([first, second]: [__m256i; 2], halves: &Halves) -> __m256i {
    let (mut entries, low) = (_mm256_setzero_si256(), _mm256_set1_epi16(15));
    for (place, &table) in (0..).step_by(4).zip(&halves.of_fours) {
        let four = |groups| _mm256_and_si256(_mm256_srl_epi16(groups, _mm_cvtsi32_si128(place)), low);
        let fours = _mm256_packus_epi16(four(first), four(second));
        entries = _mm256_or_si256(entries, _mm256_shuffle_epi8(shuffle_table(table), fours));
    }
    entries
}
