//! Marks parts for 32 remainders at once, where the values are few.
//!
//! A *plane* is a register with a byte for each remainder, which holds one half of one group. Only the halves that
//! have a wanted value get a plane.

use super::{GROUP, GROUPS, Halves, shuffle_table};
use crate::values::store::Value;
use crate::values::two_heap::kernel::{LANES, Target, Tile, WIDE_LANES, Wanted};
use crate::values::two_heap::parts::Parts;
use std::arch::x86_64::*;
use std::mem::{MaybeUninit, transmute};

/// With more words or fewer parts, other methods are faster.
pub(in super::super) const MOST_WORDS: usize = 8;
pub(in super::super) const LEAST_PARTS: usize = 48;

/// The parts that are decoded before the planes are updated.
const BATCH: usize = 128;

/// The planes that stay in registers while a batch passes.
const AT_ONCE: usize = 6;

/// The options that one part makes.
struct Decoded {
    groups: __m256i,
    /// By half.
    bits: [__m256i; 2],
}

/// The planes of one half.
struct Planes {
    count: usize,
    groups: [u8; GROUPS * MOST_WORDS],
    planes: [__m256i; GROUPS * MOST_WORDS],
}

/// See [`Kernels::mark_wanted`](super::super::Kernels::mark_wanted). Values must have at most 16 bits.
#[target_feature(enable = "avx2")]
pub(in super::super) fn mark<V: Value>(target: Target<V>, parts: Parts, wanted: Wanted) {
    let (lanes, Target { tiles, words, g, first }) = (target.lanes(), target);
    assert!(size_of::<V>() <= 2 && lanes.is_multiple_of(WIDE_LANES));
    assert!(parts.has_partners_in(g.len(), first..first + lanes));
    let halves = Halves::of(wanted.mask);
    let bits = [shuffle_table(halves.bits[0]), shuffle_table(halves.bits[1])];
    let mut by_half = [Planes::of(halves.members[0], wanted), Planes::of(halves.members[1], wanted)];
    let mut decoded = [const { MaybeUninit::uninit() }; BATCH];
    for (first, tiles) in (first..).step_by(WIDE_LANES).zip(tiles.chunks_mut(WIDE_LANES / LANES * words)) {
        for batch in parts.chunks(BATCH) {
            for (slot, (heap, value)) in decoded.iter_mut().zip(batch.iter()) {
                // SAFETY: by the assertions, 32 values of at most 16 bits follow the offset.
                let [low, high] = unsafe { widen(g.as_ptr().add(first - heap)) };
                let value = _mm256_set1_epi16(value as i16);
                let (groups, nibbles) = decode([_mm256_xor_si256(low, value), _mm256_xor_si256(high, value)]);
                let bits = [_mm256_shuffle_epi8(bits[0], nibbles), _mm256_shuffle_epi8(bits[1], nibbles)];
                slot.write(Decoded { groups, bits });
            }
            // SAFETY: one has just been written for each part.
            let decoded = unsafe { std::slice::from_raw_parts(decoded.as_ptr().cast(), batch.len()) };
            for (half, planes) in by_half.iter_mut().enumerate() {
                planes.add(decoded, half);
            }
        }
        for (planes, spread) in by_half.iter_mut().zip(&halves.spread) {
            planes.empty_into(tiles, spread);
        }
    }
}

impl Planes {
    #[target_feature(enable = "avx2")]
    fn of(half: u16, Wanted { sets: [even, odd], .. }: Wanted) -> Planes {
        let mut planes = Planes { count: 0, groups: [0; _], planes: [_mm256_setzero_si256(); _] };
        for group in 0..GROUPS * even.len() {
            planes.groups[planes.count] = group as u8;
            planes.count += usize::from((group_of(even, group) | group_of(odd, group)) & half != 0);
        }
        planes
    }

    #[target_feature(enable = "avx2")]
    fn add(&mut self, decoded: &[Decoded], half: usize) {
        for (planes, groups) in self.planes[..self.count].chunks_mut(AT_ONCE).zip(self.groups.chunks(AT_ONCE)) {
            match planes.len() {
                1 => add::<1>(planes, groups, decoded, half),
                2 => add::<2>(planes, groups, decoded, half),
                3 => add::<3>(planes, groups, decoded, half),
                4 => add::<4>(planes, groups, decoded, half),
                5 => add::<5>(planes, groups, decoded, half),
                _ => add::<AT_ONCE>(planes, groups, decoded, half),
            }
        }
    }

    #[target_feature(enable = "avx2")]
    fn empty_into(&mut self, tiles: &mut [Tile], spread: &[[[u8; 16]; 2]; 2]) {
        let (words, low) = (tiles.len() / (WIDE_LANES / LANES), _mm256_set1_epi8(15));
        let tables = |[of_first, of_last]: [[u8; 16]; 2]| [shuffle_table(of_first), shuffle_table(of_last)];
        let spread = [tables(spread[0]), tables(spread[1])];
        for (plane, group) in
            self.planes[..self.count].iter_mut().zip(self.groups.iter().map(|&group| usize::from(group)))
        {
            let plane = std::mem::replace(plane, _mm256_setzero_si256());
            let (first, last) = (_mm256_and_si256(plane, low), _mm256_and_si256(_mm256_srli_epi16::<4>(plane), low));
            let byte = |[of_first, of_last]: [__m256i; 2]| {
                _mm256_or_si256(_mm256_shuffle_epi8(of_first, first), _mm256_shuffle_epi8(of_last, last))
            };
            let (lower, upper) = (byte(spread[0]), byte(spread[1]));
            // This undoes the change of places that decoding made.
            let sets = [_mm256_unpacklo_epi8(lower, upper), _mm256_unpackhi_epi8(lower, upper)];
            let shift = _mm_cvtsi64_si128((GROUP * (group % GROUPS)) as i64);
            // SAFETY: any bytes are registers, and a tile is two that are aligned.
            unsafe {
                for (quarter, sets) in transmute::<[__m256i; 2], [__m128i; 4]>(sets).into_iter().enumerate() {
                    let tile = transmute::<&mut Tile, &mut [__m256i; 2]>(&mut tiles[quarter * words + group / GROUPS]);
                    for (four, sets) in tile.iter_mut().zip([sets, _mm_srli_si128::<8>(sets)]) {
                        *four = _mm256_or_si256(*four, _mm256_sll_epi64(_mm256_cvtepu16_epi64(sets), shift));
                    }
                }
            }
        }
    }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn add<const N: usize>(planes: &mut [__m256i], groups: &[u8], decoded: &[Decoded], half: usize) {
    let (mut sums, mut own) = ([_mm256_setzero_si256(); N], [_mm256_setzero_si256(); N]);
    for index in 0..N {
        (sums[index], own[index]) = (planes[index], _mm256_set1_epi8(groups[index] as i8));
    }
    for options in decoded {
        for index in 0..N {
            let is_here = _mm256_cmpeq_epi8(options.groups, own[index]);
            sums[index] = _mm256_or_si256(sums[index], _mm256_and_si256(is_here, options.bits[half % 2]));
        }
    }
    planes.copy_from_slice(&sums);
}

/// Loads values as 16 bits each. `values` must point to 32 of them, of at most 16 bits.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn widen<V>(values: *const V) -> [__m256i; 2] {
    // SAFETY: the caller vouches for these bytes.
    unsafe {
        if size_of::<V>() == 2 {
            return values.cast::<[__m256i; 2]>().read_unaligned();
        }
        let [low, high] = values.cast::<[__m128i; 2]>().read_unaligned();
        [_mm256_cvtepu8_epi16(low), _mm256_cvtepu8_epi16(high)]
    }
}

/// The group (255 at most) and the nibble of 32 options. Their second and third quarters change places.
#[inline]
#[target_feature(enable = "avx2")]
fn decode([first, second]: [__m256i; 2]) -> (__m256i, __m256i) {
    let low = _mm256_set1_epi16(15);
    (
        _mm256_packus_epi16(_mm256_srli_epi16::<4>(first), _mm256_srli_epi16::<4>(second)),
        _mm256_packus_epi16(_mm256_and_si256(first, low), _mm256_and_si256(second, low)),
    )
}

/// The members of `set` in one group.
#[inline(always)]
fn group_of(set: &[u64], group: usize) -> u16 {
    (set[group / GROUPS] >> (GROUP * (group % GROUPS))) as u16
}
