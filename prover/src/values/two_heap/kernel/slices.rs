//! The latest values, stored bit by bit, so that one register holds the same bit of up to 512 heaps.

use super::Kernels;
use crate::support::bits;
use crate::values::backend::Isa;
use crate::values::store::Value;
#[cfg(target_arch = "x86_64")]
use std::{arch::x86_64::*, mem::transmute};

/// The words that are read at a time.
pub(super) const WORDS: usize = 8;

/// It takes values of at most 16 bits.
#[derive(Default)]
pub(in super::super) struct Slices {
    /// A stretch of `room` little-endian words for each bit. Each has the heaps from `64 * start` on.
    words: Vec<u64>,
    room: usize,
    start: usize,
    /// How many heaps have been seen, and every bit that their values have.
    heaps: usize,
    bits: u32,
}

/// Part `a` meets the bits from `first − a` on. Each further bit of the values lies `room` bytes on.
#[derive(Clone, Copy)]
pub(super) struct Partners {
    pub(super) bytes: *const u8,
    pub(super) first: usize,
    pub(super) room: usize,
}

impl Slices {
    /// Takes in the rest of `g`, so that its last `reach` values can be compared with those below `bound`.
    pub(in super::super) fn extend_to<V: Value>(&mut self, kernels: Kernels, g: &[V], reach: usize, bound: u32) {
        self.bits = g[self.heaps..].iter().fold(self.bits | (bound - 1), |bits, &value| bits | value.into());
        assert!(self.width() <= 16);
        let (start, end) = (g.len().saturating_sub(reach) / 64, g.len() / 64 + WORDS + 1);
        if self.words.len() != self.width() * self.room || start < self.start || end > self.start + self.room {
            // An odd number of cache lines keeps the stretches from evicting each other.
            (self.room, self.start, self.heaps) = (((2 * (end - start) / WORDS) | 1) * WORDS, start, 64 * start);
            self.words.resize(self.width() * self.room, 0);
        }
        kernels.0.enable(
            #[inline(always)]
            || {
                for (index, values) in g.chunks(64).enumerate().skip(self.heaps / 64) {
                    let mut whole = [0; 64];
                    whole.iter_mut().zip(values).for_each(|(whole, &value)| *whole = value.into() as u16);
                    for (bit, words) in self.words.chunks_mut(self.room).enumerate() {
                        words[index - self.start] = kernels.one_bit(&whole, bit).to_le();
                    }
                }
            },
        );
        self.heaps = g.len();
    }

    /// The bits of a value.
    pub(super) fn width(&self) -> usize {
        self.bits.ilog2() as usize + 1
    }

    /// The partners of `parts`, which are in order, in `lanes` remainders from `first` on. For each part and bit,
    /// [`WORDS`] can be read from the byte of the first one.
    pub(super) fn partners(&self, parts: &[usize], first: usize, lanes: usize) -> Partners {
        let (least, most) = (parts[0], parts[parts.len() - 1]);
        assert!(64 * self.start + most <= first && first + lanes <= self.heaps + least);
        Partners { bytes: self.words.as_ptr().cast(), first: first - 64 * self.start, room: 8 * self.room }
    }
}

impl Kernels {
    /// The same bit of each value.
    #[inline(always)]
    pub(super) fn one_bit(self, values: &[u16; 64], bit: usize) -> u64 {
        // SAFETY: a `Backend` proves that the processor has its instructions, and any bytes are a register.
        unsafe {
            match self.0.isa() {
                #[cfg(target_arch = "x86_64")]
                Isa::Avx512 => {
                    let ([low, high], bit) =
                        (transmute::<[u16; 64], [__m512i; 2]>(*values), _mm512_set1_epi16(1 << bit));
                    u64::from(_mm512_test_epi16_mask(low, bit)) | u64::from(_mm512_test_epi16_mask(high, bit)) << 32
                }
                #[cfg(target_arch = "x86_64")]
                Isa::Avx2 => {
                    let (mut word, up) = (0, _mm_cvtsi32_si128(15 - bit as i32));
                    for [low, high] in transmute::<[u16; 64], [[__m256i; 2]; 2]>(*values) {
                        let signs = _mm256_packs_epi16(_mm256_sll_epi16(low, up), _mm256_sll_epi16(high, up));
                        word =
                            word >> 32 | (_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0xd8>(signs)) as u64) << 32;
                    }
                    word
                }
                _ => bits::from_bytes(&values.map(|value| (value >> bit & 1) as u8)),
            }
        }
    }
}
