//! Gives each value of one colour a code that is one bit shorter, in two bytes.
//!
//! The colour of a value fixes its lowest bit in the mask, so its *code* has bit 6 in that place. The top bit of the second
//! byte is the value's parity under the mask. Both bytes add under xor as values do.

use crate::support::bits;
use crate::values::store::Value;
use std::arch::x86_64::*;
use std::mem::transmute;

/// The bytes in a register.
pub(super) const WIDTH: usize = 64;

/// All values from this one on have the same code, but for the parity.
pub(super) const BOUND: u16 = 1 << 11;

/// The bit of the second byte that is set for an odd parity.
pub(super) const ODD: u8 = 0x80;

/// Eight bytes with one bit each, the lowest bit first or last.
pub(super) const ASCENDING: u64 = 0x8040_2010_0804_0201;
pub(super) const DESCENDING: u64 = ASCENDING.swap_bytes();

/// How a code is put in two bytes.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Bits 0 to 7, and then the rest.
    Short,
    /// Bits 3 to 9, and then the rest.
    Long,
}

#[derive(Clone, Copy)]
pub(super) struct Coding {
    mask: u32,
    /// The bit of a value that its code lacks.
    dropped: u32,
    /// The values below 64 that do not have that bit, and those that are odd.
    firsts: u64,
    odd: u64,
}

/// The codes of some values, with room for a register more.
#[derive(Default)]
pub(super) struct Codes {
    pub(super) first: Vec<u8>,
    pub(super) second: Vec<u8>,
}

impl Coding {
    /// The mask must have one of the low 6 bits.
    pub(super) fn new(mask: u32) -> Option<Coding> {
        /// The values below 64 that have each bit.
        const HAVING: [u64; 6] = [!0 / 3 * 2, !0 / 5 * 4, !0 / 17 * 16, !0 / 257 * 256, !0 / 65_537 * 65_536, !0 << 32];
        let dropped = mask.trailing_zeros();
        let odd = bits::members((mask % 64).into()).fold(0, |odd, bit| odd ^ HAVING[bit]);
        Some(Coding { mask, dropped, firsts: !*HAVING.get(dropped as usize)?, odd })
    }

    #[inline(always)]
    fn is_odd(self, value: u32) -> bool {
        (value & self.mask).count_ones() % 2 == 1
    }

    /// For a value of at most [`BOUND`].
    #[inline(always)]
    pub(super) fn code(self, value: u32, layout: Layout) -> u32 {
        let code = value & 63 & !(1 << self.dropped) | (value >> 6 & 1) << self.dropped | value >> 7 << 6;
        let bytes = match layout {
            Layout::Short => code,
            Layout::Long => code >> 3 & 0x7f | (code & 7 | code >> 10 << 3) << 8,
        };
        bytes | (u32::from(self.is_odd(value)) * u32::from(ODD)) << 8
    }

    /// The parity that all members of `set` have, as in a second byte.
    #[inline(always)]
    pub(super) fn parity_of(self, set: &[u64]) -> Option<u8> {
        let odd = |word: usize| if self.is_odd(64 * word as u32) { !self.odd } else { self.odd };
        let lacks = |flip: u64| set.iter().enumerate().all(|(word, set)| set & (odd(word) ^ flip) == 0);
        lacks(0).then_some(0).or_else(|| lacks(u64::MAX).then_some(ODD))
    }

    /// The values of either colour that have one of 64 codes, in each of the two words that those span.
    #[inline]
    #[target_feature(enable = "avx512f")]
    pub(super) fn values(self, codes: __m512i) -> [__m512i; 2] {
        let (step, firsts) = (_mm512_set1_epi64(1 << self.dropped), _mm512_set1_epi64(self.firsts.cast_signed()));
        let (first, second) = (_mm512_and_si512(firsts, codes), _mm512_andnot_si512(firsts, codes));
        [
            _mm512_or_si512(first, _mm512_sllv_epi64(first, step)),
            _mm512_or_si512(second, _mm512_srlv_epi64(second, step)),
        ]
    }

    /// The bit matrices that take each byte of a value to its share in each byte of the code.
    #[inline]
    #[target_feature(enable = "gfni")]
    pub(super) fn matrices(self, layout: Layout) -> [[u64; 2]; 2] {
        let mut matrices = [[0; 2]; 2];
        for (from, to) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let columns = (0..8).fold(0, |columns, bit| {
                columns << 8 | i64::from((self.code(1 << (8 * from + bit), layout) >> (8 * to)) as u8)
            });
            // This product turns columns into rows.
            let rows = _mm_gf2p8affine_epi64_epi8::<0>(_mm_set1_epi64x(DESCENDING as i64), _mm_set1_epi64x(columns));
            matrices[from][to] = _mm_cvtsi128_si64(rows) as u64;
        }
        matrices
    }
}

impl Codes {
    /// Writes the codes of `values` from `start` on. Returns whether each of them is odd and fits the first byte.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni,bmi2")]
    pub(super) fn write<V: Value>(&mut self, start: usize, values: &[V], matrices: &[[u64; 2]; 2]) -> bool {
        const EVEN_BYTES: [u8; WIDTH] = {
            let (mut places, mut index) = ([0; WIDTH], 0);
            while index < WIDTH {
                places[index] = 2 * index as u8;
                index += 1;
            }
            places
        };
        assert!(size_of::<V>() <= 2);
        let end = start + values.len() + WIDTH;
        if self.first.len() < end {
            self.first.resize(end, 0);
            self.second.resize(end, 0);
        }
        let even = load(&EVEN_BYTES);
        let places = [even, _mm512_add_epi8(even, _mm512_set1_epi8(1))];
        let mut others = 0;
        let room = self.first[start..].as_chunks_mut().0.iter_mut().zip(self.second[start..].as_chunks_mut().0);
        for (values, (low, high)) in values.chunks(WIDTH).zip(room) {
            let (present, first) = (_bzhi_u64(u64::MAX, values.len() as u32), values.as_ptr());
            // SAFETY: the masks keep the reads inside `values`.
            let bytes = unsafe {
                if size_of::<V>() == 1 {
                    [_mm512_maskz_loadu_epi8(present, first.cast()), _mm512_setzero_si512()]
                } else {
                    let [front, back] = [0, WIDTH / 2].map(|skip| {
                        let half = _mm512_maskz_loadu_epi16((present >> skip) as u32, first.wrapping_add(skip).cast());
                        _mm512_min_epu16(half, _mm512_set1_epi16(BOUND as i16))
                    });
                    places.map(|places| _mm512_permutex2var_epi8(front, places, back))
                }
            };
            let share = |from: usize, to: usize| {
                _mm512_gf2p8affine_epi64_epi8::<0>(bytes[from], _mm512_set1_epi64(matrices[from][to] as i64))
            };
            let code = [0, 1].map(|to| _mm512_xor_si512(share(0, to), share(1, to)));
            others |= _mm512_mask_cmpneq_epi8_mask(present, code[1], _mm512_set1_epi8(ODD as i8));
            // SAFETY: a register is 64 bytes.
            [*low, *high] = unsafe { transmute::<[__m512i; 2], [[u8; WIDTH]; 2]>(code) };
        }
        others == 0
    }
}

#[inline(always)]
pub(super) fn load(bytes: &[u8; WIDTH]) -> __m512i {
    // SAFETY: any 64 bytes are a register.
    unsafe { transmute::<[u8; WIDTH], __m512i>(*bytes) }
}
