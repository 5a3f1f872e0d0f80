//! Adds options to sets of [codes](super::codes) by products of bit matrices. One takes 8 parts, 8 remainders and 64 codes.
//!
//! For one remainder, let row `i` of a matrix say which of 8 options have `i` in the low 3 bits of their code, and let a
//! second matrix do the same for the next 3 bits. Entry `(i, j)` of their product counts the options with both.
//! It counts modulo 2, so an option that repeats an earlier one of the 8 is taken out first, unless it may be lost.

use super::codes::{ASCENDING, Codes, DESCENDING, WIDTH, load};
use std::arch::x86_64::*;
use std::mem::MaybeUninit;

/// The parts in a matrix.
pub(super) const BATCH: usize = 8;

/// The batches whose options stay in the first-level cache, and their parts.
const BATCHES: usize = 16;
pub(super) const CHUNK: usize = BATCH * BATCHES;

/// The parts of an even number of batches.
pub(super) struct Chunk {
    /// The place of the first partner of each, among the codes.
    pub(super) offsets: [usize; CHUNK],
    /// Each byte of their own codes, four times.
    pub(super) own: [[u32; CHUNK]; 2],
    pub(super) batches: usize,
    /// Those of the wanted values in even lanes, and in odd ones.
    pub(super) parities: [u8; 2],
    pub(super) is_exact: bool,
}

/// The options of a batch in 8 of the [`WIDTH`] remainders: the first bytes of their codes, and for long codes the
/// first matrix.
type Options = [__m512i; 2];

/// For each 8 of [`WIDTH`] remainders, `N` sets of 64 codes each. Place `p` of register `r` is the remainder
/// `16 * (p / 2) + 2 * r + p % 2`.
pub(super) type Sets<const N: usize> = [[__m512i; N]; BATCH];

/// Adds the options of a chunk. If `SHORT`, each has the wanted parity and fits a short code's first byte, and `N < 4`.
/// From each offset on, `codes` must have a register for each of `sets`.
#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni")]
pub(super) unsafe fn add<const N: usize, const SHORT: bool>(sets: &mut [Sets<N>], codes: &Codes, chunk: &Chunk) {
    // The compiler would turn lookups in tables that it knows into something slower.
    let tables = std::hint::black_box(&TABLES);
    let (parities, is_exact) = (_mm512_set1_epi16(i16::from_le_bytes(chunk.parities)), chunk.is_exact);
    let mut options = [[MaybeUninit::<Options>::uninit(); BATCHES]; BATCH];
    for (index, sets) in sets.iter_mut().enumerate() {
        for place in 0..chunk.batches.min(BATCHES) {
            // SAFETY: the caller vouches for these bytes.
            let of_byte = |bytes: &[u8], byte: usize| unsafe {
                let mut options = [_mm512_setzero_si512(); BATCH];
                for (option, part) in options.iter_mut().zip(BATCH * place..) {
                    let partners = _mm512_loadu_si512(bytes.as_ptr().add(index * WIDTH + chunk.offsets[part]).cast());
                    *option = _mm512_xor_si512(partners, _mm512_set1_epi32(chunk.own[byte][part] as i32));
                }
                options
            };
            let first = of_byte(&codes.first, 0);
            let (first, digits) = if SHORT {
                (transpose(if is_exact { short_without_repeats(first) } else { first }), first)
            } else {
                let mut digits = of_byte(&codes.second, 1);
                for digit in &mut digits {
                    // An unwanted parity sets the top bit, for which the shuffle gives 0.
                    *digit = _mm512_shuffle_epi8(load(&tables.nibble), _mm512_xor_si512(*digit, parities));
                }
                (transpose(first), transpose(if is_exact { without_repeats(first, digits) } else { digits }))
            };
            for register in 0..BATCH {
                let room = options[register][place].as_mut_ptr().cast::<__m512i>();
                // SAFETY: there is room for two.
                unsafe {
                    room.write(first[register]);
                    if !SHORT {
                        room.add(1).write(having(DESCENDING, digits[register]));
                    }
                }
            }
        }
        for (sets, options) in sets.iter_mut().zip(&options) {
            let mut sums = *sets;
            for pair in options[..chunk.batches].as_chunks::<2>().0 {
                for options in pair {
                    let room = options.as_ptr().cast::<__m512i>();
                    // SAFETY: these have been written.
                    let (first, rows) = unsafe { (*room, if SHORT { *room } else { *room.add(1) }) };
                    multiply::<N, SHORT>(&mut sums, first, rows, tables);
                }
            }
            *sets = sums;
        }
    }
}

/// Gives each repeated option the code 255, which is past 3 sets.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn short_without_repeats(low: [__m512i; BATCH]) -> [__m512i; BATCH] {
    let (mut distinct, one) = (low, std::hint::black_box(_mm512_set1_epi8(1)));
    for later in 1..BATCH {
        let mut least = one;
        for earlier in 0..later {
            least = _mm512_min_epu8(least, _mm512_xor_si512(low[earlier], low[later]));
        }
        distinct[later] = _mm512_or_si512(low[later], _mm512_sub_epi8(least, one));
    }
    distinct
}

/// Each option has its `first` byte, and one bit or none in its `digit`. Clears that bit for each repeated one.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn without_repeats(first: [__m512i; BATCH], mut digits: [__m512i; BATCH]) -> [__m512i; BATCH] {
    for later in 1..BATCH {
        // The earlier options are distinct by now, so the sum of their bits has no carry.
        let mut taken = _mm512_setzero_si512();
        for earlier in 0..later {
            let is_alike = _mm512_cmpeq_epi8_mask(first[earlier], first[later]);
            taken = _mm512_mask_add_epi8(taken, is_alike, taken, digits[earlier]);
        }
        digits[later] = _mm512_andnot_si512(taken, digits[later]);
    }
    digits
}

/// In each word, byte `j` of the result says which of the 8 `bytes` have the bit that is set in byte `j` of `bits`.
#[inline]
#[target_feature(enable = "avx512f,gfni")]
fn having(bits: u64, bytes: __m512i) -> __m512i {
    _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_set1_epi64(bits.cast_signed()), bytes)
}

/// Adds the options of one batch. The bits of a code from 6 on choose its set, by emptying the others' rows or columns.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni")]
fn multiply<const N: usize, const SHORT: bool>(
    sets: &mut [__m512i; N],
    first: __m512i,
    rows: __m512i,
    tables: &Tables,
) {
    let digit = |place: usize| _mm512_permutexvar_epi8(first, load(&tables.digits[place]));
    let rows = if SHORT { having(DESCENDING, digit(0)) } else { rows };
    let columns = having(ASCENDING, digit(usize::from(SHORT)));
    // The part of a matrix whose options have the number `wanted` in two bits of their code.
    let choose = |mut matrix, low: usize, wanted: usize| {
        for bit in 0..2 {
            let have = having(u64::from_ne_bytes([1 << (low + bit - if SHORT { 0 } else { 3 }); 8]), first);
            matrix =
                if wanted >> bit & 1 == 1 { _mm512_and_si512(have, matrix) } else { _mm512_andnot_si512(have, matrix) };
        }
        matrix
    };
    let rows = [choose(rows, 6, 0), choose(rows, 6, 1), choose(rows, 6, 2), choose(rows, 6, 3)];
    for group in 0..N.div_ceil(4) {
        let columns = if SHORT { columns } else { choose(columns, 8, group) };
        for (at, rows) in rows.into_iter().enumerate() {
            if let Some(set) = sets.get_mut(4 * group + at) {
                *set = _mm512_or_si512(*set, _mm512_gf2p8affine_epi64_epi8::<0>(columns, rows));
            }
        }
    }
}

/// Brings the same byte of each register into one word.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn transpose(rows: [__m512i; BATCH]) -> [__m512i; BATCH] {
    let by_8 = |a, b| (_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b));
    let by_16 = |a, b| (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b));
    let by_32 = |a, b| (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
    let (a, b, c, d) = (by_8(rows[0], rows[1]), by_8(rows[2], rows[3]), by_8(rows[4], rows[5]), by_8(rows[6], rows[7]));
    let (a, b, c, d) = (by_16(a.0, b.0), by_16(a.1, b.1), by_16(c.0, d.0), by_16(c.1, d.1));
    let (a, b, c, d) = (by_32(a.0, c.0), by_32(a.1, c.1), by_32(b.0, d.0), by_32(b.1, d.1));
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}

struct Tables {
    /// `1 << d`, for each octal digit `d` of a 6-bit index.
    digits: [[u8; WIDTH]; 2],
    /// `1 << i` for a nibble `i` below 8.
    nibble: [u8; WIDTH],
}

static TABLES: Tables = {
    let (mut tables, mut index) = (Tables { digits: [[0; WIDTH]; 2], nibble: [0; WIDTH] }, 0);
    while index < WIDTH {
        tables.digits[0][index] = 1 << (index % 8);
        tables.digits[1][index] = 1 << (index / 8);
        tables.nibble[index] = 1u8.unbounded_shl(index as u32 % 16);
        index += 1;
    }
    tables
};
