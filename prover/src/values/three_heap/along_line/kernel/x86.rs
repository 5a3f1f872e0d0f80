//! Only `with_kernel` makes these kernels, and only for a `Backend`, which proves that the processor has them.

use super::super::tile::BLOCK;
use super::{Kernel, LANES, LOW_HALVES, Quad, SLACK, Tile};
use crate::values::backend::{with_avx2, with_avx512};
use std::arch::x86_64::*;
use std::mem::transmute;

const LOW: i64 = LOW_HALVES as i64;

/// The shuffle that swaps each word with its neighbour.
const SWAP_WORDS: i32 = 0b01_00_11_10;

#[derive(Clone, Copy)]
pub(super) struct Avx512;

impl Kernel for Avx512 {
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the processor has these instructions; see the module.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn join(self, out: &mut Tile, quads: &[Quad], upper: &Tile, lower: &Tile) {
        // SAFETY: the processor has these instructions, and any 64 bytes are both a tile and a vector.
        unsafe {
            let [mut sum, upper, lower] = transmute::<[Tile; 3], [__m512i; 3]>([*out, *upper, *lower]);
            let lanes = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
            for quad in quads {
                let mut joined = _mm512_setzero_si512();
                for part in quad {
                    // Both instructions read only the low bits of each word, so a 32-bit broadcast serves.
                    let shifted = _mm512_shldv_epi64(upper, lower, _mm512_set1_epi32(part.shift as i32));
                    let from = _mm512_xor_epi32(lanes, _mm512_set1_epi32(part.lane as i32));
                    joined = _mm512_or_si512(joined, _mm512_permutexvar_epi64(from, shifted));
                }
                sum = _mm512_or_si512(sum, joined);
            }
            *out = transmute::<__m512i, Tile>(sum);
        }
    }

    #[inline(always)]
    fn is_full(self, tile: &Tile) -> bool {
        // SAFETY: as for `join`.
        unsafe { _mm512_cmpneq_epi64_mask(transmute::<Tile, __m512i>(*tile), _mm512_set1_epi64(-1)) == 0 }
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        // SAFETY: a prefetch reads nothing, so any address will do.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    #[inline(always)]
    fn regroup(self, tile: &Tile) -> Tile {
        // SAFETY: as for `join`.
        unsafe {
            let words = transmute::<Tile, __m512i>(*tile);
            let neighbours = _mm512_shuffle_epi32::<SWAP_WORDS>(words);
            let moved = _mm512_rolv_epi64(neighbours, _mm512_set4_epi64(60, 4, 60, 4));
            let kept = _mm512_set4_epi64(!LOW, LOW, !LOW, LOW);
            transmute::<__m512i, Tile>(_mm512_or_si512(_mm512_and_si512(kept, words), _mm512_andnot_si512(kept, moved)))
        }
    }

    #[inline(always)]
    fn nonzero(self, tile: &Tile) -> u64 {
        // SAFETY: as for `join`.
        unsafe { _mm512_cmpneq_epi8_mask(transmute::<Tile, __m512i>(*tile), _mm512_setzero_si512()) }
    }

    #[inline(always)]
    fn pack(self, tile: &Tile) -> (u64, [u8; 64]) {
        // SAFETY: as for `join`.
        unsafe {
            let bytes = transmute::<Tile, __m512i>(*tile);
            let nonzero = _mm512_test_epi8_mask(bytes, bytes);
            (nonzero, transmute::<__m512i, [u8; 64]>(_mm512_maskz_compress_epi8(nonzero, bytes)))
        }
    }

    #[inline(always)]
    fn unpack(self, nonzero: u64, bytes: &[u8]) -> Tile {
        let bytes = &bytes[..nonzero.count_ones() as usize];
        // SAFETY: as for `join`; the load reads one byte for each bit of the mask, and the slice has that many.
        unsafe { transmute::<__m512i, Tile>(_mm512_maskz_expandloadu_epi8(nonzero, bytes.as_ptr().cast())) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Avx2;

impl Kernel for Avx2 {
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the processor has these instructions; see the module.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn join(self, out: &mut Tile, quads: &[Quad], upper: &Tile, lower: &Tile) {
        // SAFETY: the processor has these instructions, and any 64 bytes are both a tile and two vectors.
        unsafe {
            let mut sum = transmute::<Tile, [__m256i; 2]>(*out);
            let [upper, lower] = transmute::<[&Tile; 2], [&[__m256i; 2]; 2]>([upper, lower]);
            for quad in quads {
                for (place, part) in quad.iter().enumerate() {
                    // Here a branch costs less than joining the repeats of one or two parts.
                    if (1..=2).contains(&place) && *part == quad[0] {
                        break;
                    }
                    let [left, right] = SHIFTS[part.shift as usize % BLOCK];
                    let (left, right) = (_mm256_set1_epi64x(left), _mm256_set1_epi64x(right));
                    let from = transmute::<[u32; 8], __m256i>(XOR_OF_WORDS[part.lane as usize % 4]);
                    for (half, sum) in sum.iter_mut().enumerate() {
                        let half = (half ^ (part.lane as usize / 4)) % 2;
                        let shifted = _mm256_or_si256(
                            _mm256_sllv_epi64(upper[half], left),
                            _mm256_srlv_epi64(lower[half], right),
                        );
                        *sum = _mm256_or_si256(*sum, _mm256_permutevar8x32_epi32(shifted, from));
                    }
                }
            }
            *out = transmute::<[__m256i; 2], Tile>(sum);
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        // SAFETY: a prefetch reads nothing, so any address will do.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    #[inline(always)]
    fn regroup(self, tile: &Tile) -> Tile {
        // SAFETY: as for `join`.
        unsafe {
            let mut halves = transmute::<Tile, [__m256i; 2]>(*tile);
            for words in &mut halves {
                let differences =
                    _mm256_xor_si256(_mm256_srli_epi64::<4>(*words), _mm256_shuffle_epi32::<SWAP_WORDS>(*words));
                let traded = _mm256_and_si256(differences, _mm256_setr_epi64x(LOW, 0, LOW, 0));
                let both = _mm256_or_si256(_mm256_slli_epi64::<4>(traded), _mm256_shuffle_epi32::<SWAP_WORDS>(traded));
                *words = _mm256_xor_si256(*words, both);
            }
            transmute::<[__m256i; 2], Tile>(halves)
        }
    }

    #[inline(always)]
    fn nonzero(self, tile: &Tile) -> u64 {
        // SAFETY: as for `join`.
        unsafe {
            let [low, high] = transmute::<Tile, [__m256i; 2]>(*tile);
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(low, _mm256_setzero_si256())) as u32;
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(high, _mm256_setzero_si256())) as u32;
            !(u64::from(high) << 32 | u64::from(low))
        }
    }

    #[inline(always)]
    fn unpack(self, nonzero: u64, bytes: &[u8]) -> Tile {
        let bytes = &bytes[..nonzero.count_ones() as usize + SLACK];
        // SAFETY: as for `join`. Each load reads eight bytes from no further on than there are bits in `nonzero`.
        unsafe {
            let mut pairs = [_mm_setzero_si128(); LANES / 2];
            let mut next = bytes.as_ptr();
            for (pair, nonzero) in pairs.iter_mut().zip(nonzero.to_le_bytes().as_chunks::<2>().0) {
                let mut words = [_mm_setzero_si128(); 2];
                for (word, &nonzero) in words.iter_mut().zip(nonzero) {
                    let places = _mm_loadu_si64(SPREADS[usize::from(nonzero)].as_ptr());
                    *word = _mm_shuffle_epi8(_mm_loadu_si64(next), places);
                    next = next.add(nonzero.count_ones() as usize);
                }
                *pair = _mm_unpacklo_epi64(words[0], words[1]);
            }
            transmute::<[__m256i; 2], Tile>([
                _mm256_set_m128i(pairs[1], pairs[0]),
                _mm256_set_m128i(pairs[3], pairs[2]),
            ])
        }
    }
}

/// For each set of places in a word, the shuffle that moves the first bytes there and clears the others.
static SPREADS: [[u8; 8]; 256] = {
    let (mut spreads, mut index) = ([[u8::MAX; 8]; 256], 0);
    while index < 256 * 8 {
        let (set, place) = (index / 8, index % 8);
        if set >> place & 1 == 1 {
            spreads[set][place] = (set & ((1usize << place) - 1)).count_ones() as u8;
        }
        index += 1;
    }
    spreads
};

/// For each `x`, the permutation of half words that takes word `w` to `w xor x`.
static XOR_OF_WORDS: [[u32; 8]; 4] =
    [[0, 1, 2, 3, 4, 5, 6, 7], [2, 3, 0, 1, 6, 7, 4, 5], [4, 5, 6, 7, 0, 1, 2, 3], [6, 7, 4, 5, 2, 3, 0, 1]];

/// Each shift and what it leaves of a word. A broadcast from memory keeps the shuffle ports free.
static SHIFTS: [[i64; 2]; BLOCK] = {
    let (mut shifts, mut left) = ([[0; 2]; BLOCK], 0);
    while left < BLOCK {
        shifts[left] = [left as i64, (BLOCK - left) as i64];
        left += 1;
    }
    shifts
};
