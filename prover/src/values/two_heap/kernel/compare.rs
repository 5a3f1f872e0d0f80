//! Compares the options of a list of parts with a few values of each remainder, one bit of all remainders at a time.

use super::Kernels;
use super::slices::{Partners, STRIDE, Slices, WORDS};
use crate::values::backend::Isa;
use crate::values::two_heap::parts::Parts;
use rayon::prelude::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

/// The remainders that are compared side by side. They leave room in a [`Slice`] for a shift within a byte.
pub(in super::super) const SLICED_LANES: usize = 480;

/// The partners of so many parts stay in the first-level cache.
const CHUNK: usize = 96;

/// One value for each remainder.
pub(in super::super) type Row = [u16; 64 * WORDS];

/// One bit for each remainder.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(in super::super) struct Slice(pub(in super::super) [u64; WORDS]);

/// The slices of rows that are compared together.
type Quad = [Slice; QUAD];
const QUAD: usize = 4;

impl Slice {
    /// Moves the bits on, and gives them the byte order of [`Slices`].
    #[inline(always)]
    fn shift_up(&mut self, places: usize) {
        let mut below = 0;
        for word in &mut self.0 {
            (*word, below) = ((*word << places | below >> 1 >> (63 - places)).to_le(), *word);
        }
    }

    /// Sets the bits that were 0 in `shifted` before [`shift_up`](Self::shift_up).
    fn add_zeros(&mut self, shifted: &Slice, places: usize) {
        let zeros = |word: usize| shifted.0.get(word).map_or(0, |&bits| !u64::from_le(bits));
        for (word, bits) in self.0.iter_mut().enumerate() {
            *bits |= zeros(word) >> places | zeros(word + 1) << 1 << (63 - places);
        }
        self.0[WORDS - 1] &= (1 << (SLICED_LANES % 64)) - 1;
    }
}

impl Kernels {
    /// Roughly what it costs to compare one option with so many values below `64 * words`.
    pub(in super::super) fn cycles_to_compare(self, words: usize, values: usize) -> f64 {
        let a_bit = match self.0.isa() {
            Isa::Avx512 => 0.00055,
            Isa::Avx2 => 0.0028,
            Isa::Portable => 0.006,
        };
        a_bit * f64::from((64 * words - 1).ilog2() + 1) * (values + 3) as f64
    }

    /// For a multiple of 4 rows, the lanes in which some part gives the remainder `first + lane` the row's value.
    /// What it says of a value past the bound of `slices` means nothing. The parts of a list must be equal modulo 8.
    pub(in super::super) fn compare(self, rows: &[Row], slices: &Slices, first: usize, lists: &[Parts]) -> Vec<Slice> {
        assert!(rows.len().is_multiple_of(QUAD));
        let width = slices.width();
        let mut values = vec![Quad::default(); rows.len() / QUAD * width];
        self.0.enable(
            #[inline(always)]
            || {
                for (rows, quads) in rows.chunks(QUAD).zip(values.chunks_mut(width)) {
                    for (bit, quad) in quads.iter_mut().enumerate() {
                        for (slice, row) in quad.iter_mut().zip(rows) {
                            for (word, values) in slice.0.iter_mut().zip(row.as_chunks().0) {
                                *word = self.0.one_bit(values, bit);
                            }
                        }
                    }
                }
            },
        );
        let of_list = |&parts: &Parts| {
            // Partners are read from a whole byte on, so the values are moved to meet them.
            let shift = (first - parts.heaps().first()?) % 8;
            let (mut values, partners) = (values.clone(), slices.partners(parts.heaps(), first, SLICED_LANES));
            let lacking = self.0.enable(
                #[inline(always)]
                || {
                    // The compiler would work across the slices, which is slow.
                    values.as_flattened_mut().iter_mut().for_each(|slice| std::hint::black_box(slice).shift_up(shift));
                    self.lacking(&values, width, parts, partners)
                },
            );
            Some((shift, lacking))
        };
        let mut found = vec![Slice::default(); rows.len()];
        for (shift, lacking) in lists.par_iter().filter_map(of_list).collect::<Vec<_>>() {
            found.iter_mut().zip(lacking.as_flattened()).for_each(|(found, lacking)| found.add_zeros(lacking, shift));
        }
        found
    }

    /// For each row, the lanes in which no part gives its value. The `values` are in order of their rows, and then of their
    /// `width` bits. The `partners` must be those of `parts`.
    #[inline(always)]
    fn lacking(self, values: &[Quad], width: usize, parts: Parts, partners: Partners) -> Vec<Quad> {
        let mut lacking = vec![[Slice([u64::MAX; WORDS]); QUAD]; values.len() / width];
        for parts in parts.chunks(CHUNK) {
            for (lacking, values) in lacking.iter_mut().zip(values.chunks(width)) {
                // SAFETY: a `Backend` proves that the processor has its instructions, and the caller has the partners.
                unsafe {
                    match self.0.isa() {
                        #[cfg(target_arch = "x86_64")]
                        Isa::Avx512 => strike::<__m512i, 6>(lacking, values, parts, partners),
                        #[cfg(target_arch = "x86_64")]
                        Isa::Avx2 => strike::<__m256i, 2>(lacking, values, parts, partners),
                        _ => strike::<u64, 2>(lacking, values, parts, partners),
                    }
                }
            }
        }
        lacking
    }
}

/// Each bit of a byte, 32 times.
static SPREAD: [[u32; 8]; 256] = {
    let (mut table, mut place) = ([[0; 8]; 256], 0);
    while place < 8 * 256 {
        table[place / 8][place % 8] = ((place / 8) as u32 >> (place % 8) & 1).wrapping_neg();
        place += 1;
    }
    table
};

/// Clears in `lacking` each lane whose value a part gives it. The `values` have a quad for each bit. It keeps a register
/// for each row and each of `PARTS`. The processor must have those registers, and `partners` must be those of `parts`.
#[inline(always)]
unsafe fn strike<R: Register, const PARTS: usize>(
    lacking: &mut Quad,
    values: &[Quad],
    parts: Parts,
    partners: Partners,
) {
    let (heaps, own) = (parts.heaps(), &parts.values()[..parts.len()]);
    for start in (0..heaps.len()).step_by(PARTS) {
        // The last part fills the last group.
        let mut group = [(std::ptr::null(), 0); PARTS];
        for (index, part) in (start..).zip(&mut group) {
            let index = index.min(heaps.len() - 1);
            *part = (partners.of(heaps[index]), own[index] as usize);
        }
        for piece in 0..size_of::<Slice>() / size_of::<R>() {
            // SAFETY: the caller vouches for the partners and for the instruction set. A slice is whole registers.
            unsafe {
                let mut differ = [[R::splat(0); PARTS]; QUAD];
                for (byte, values) in values.chunks(8).enumerate().take(2) {
                    let mut spread = [&SPREAD[0]; PARTS];
                    for part in 0..PARTS {
                        spread[part] = &SPREAD[(group[part].1 >> (8 * byte)) % 256];
                    }
                    for (bit, quad) in values.iter().enumerate().take(8) {
                        let mut options = [R::splat(0); PARTS];
                        for part in 0..PARTS {
                            let bits = group[part].0.add((8 * byte + bit) * STRIDE).cast::<R>().add(piece);
                            options[part] = bits.read_unaligned().xor(R::splat(spread[part][bit]));
                        }
                        for (value, differ) in quad.iter().zip(&mut differ) {
                            let value = value.0.as_ptr().cast::<R>().add(piece).read();
                            for (differ, option) in differ.iter_mut().zip(options) {
                                *differ = differ.or(option.xor(value));
                            }
                        }
                    }
                }
                for (lacking, differ) in lacking.iter_mut().zip(differ) {
                    let place = lacking.0.as_mut_ptr().cast::<R>().add(piece);
                    let mut left = place.read();
                    for differ in differ {
                        left = left.and(differ);
                    }
                    place.write(left);
                }
            }
        }
    }
}

/// Every method requires that the processor has such registers.
trait Register: Copy {
    unsafe fn splat(bits: u32) -> Self;
    unsafe fn xor(self, other: Self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn and(self, other: Self) -> Self;
}

macro_rules! register {
    ($name:ty: $splat:expr, $($method:ident = $operation:expr),*) => {
        #[allow(unsafe_op_in_unsafe_fn)]
        impl Register for $name {
            #[inline(always)]
            unsafe fn splat(bits: u32) -> Self {
                $splat(bits.cast_signed())
            }

            $(#[inline(always)]
            unsafe fn $method(self, other: Self) -> Self {
                $operation(self, other)
            })*
        }
    };
}

register!(u64: |bits| i64::from(bits).cast_unsigned(), xor = BitXor::bitxor, or = BitOr::bitor, and = BitAnd::bitand);
#[cfg(target_arch = "x86_64")]
register!(__m256i: _mm256_set1_epi32, xor = _mm256_xor_si256, or = _mm256_or_si256, and = _mm256_and_si256);
#[cfg(target_arch = "x86_64")]
register!(__m512i: _mm512_set1_epi32, xor = _mm512_xor_si512, or = _mm512_or_si512, and = _mm512_and_si512);
