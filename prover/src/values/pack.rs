//! Gathers one bit of each of 64 numbers in a word.

use super::backend::Backend;
use crate::support::bits;
#[cfg(target_arch = "x86_64")]
use {super::backend::Isa, std::arch::x86_64::*, std::mem::transmute};

impl Backend {
    /// The same bit of each value.
    #[inline(always)]
    pub(super) fn one_bit(self, values: &[u16; 64], bit: usize) -> u64 {
        match self.isa() {
            // SAFETY: a `Backend` proves that the processor has its instructions, and any bytes are a register.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512 => unsafe {
                let ([low, high], bit) = (transmute::<[u16; 64], [__m512i; 2]>(*values), _mm512_set1_epi16(1 << bit));
                u64::from(_mm512_test_epi16_mask(low, bit)) | u64::from(_mm512_test_epi16_mask(high, bit)) << 32
            },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => unsafe {
                let (mut word, up) = (0, _mm_cvtsi32_si128(15 - bit as i32));
                for [low, high] in transmute::<[u16; 64], [[__m256i; 2]; 2]>(*values) {
                    let signs = _mm256_packs_epi16(_mm256_sll_epi16(low, up), _mm256_sll_epi16(high, up));
                    word = word >> 32 | (_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0xd8>(signs)) as u64) << 32;
                }
                word
            },
            _ => bits::from_bytes(&values.map(|value| (value >> bit & 1) as u8)),
        }
    }

    /// The top bit of each byte.
    #[inline(always)]
    pub(super) fn top_bits(self, bytes: &[u8; 64]) -> u64 {
        match self.isa() {
            // SAFETY: a `Backend` proves that the processor has its instructions, and any bytes are a register.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 | Isa::Avx512 => unsafe {
                let [low, high] = transmute::<[u8; 64], [__m256i; 2]>(*bytes);
                u64::from(_mm256_movemask_epi8(low) as u32) | u64::from(_mm256_movemask_epi8(high) as u32) << 32
            },
            _ => bits::from_bytes(&bytes.map(|byte| byte >> 7)),
        }
    }
}
