//! Marks the options of one colour for 64 remainders at once, where the values are few and every partner is common.
//!
//! The colour of a value fixes its lowest bit in the mask. Without that bit, a value below 512 is one byte: its *code*.
//! Codes add under xor as values do. A *plane* is a register with a byte for each remainder, which holds 8 codes.

use crate::values::store::Value;
use crate::values::two_heap::kernel::{LANES, Target, Tile, Wanted};
use crate::values::two_heap::parts::Parts;
use std::arch::x86_64::*;
use std::mem::transmute;

/// The planes of more words than this would not fit in the registers.
const MOST_WORDS: usize = 6;

/// With fewer parts, other methods are faster.
pub(in super::super) const LEAST_PARTS: usize = 48;

/// The remainders in a register.
const WIDTH: usize = 64;

/// The values that have a code.
const BOUND: u16 = 512;

/// Encoding more partners than this for each option would cost more than it saves.
const MOST_PARTNERS: f64 = 0.5;

/// Like [`Kernels::mark_wanted`](super::super::Kernels::mark_wanted) for values of at most 16 bits and at most
/// [`MOST_WORDS`], unless it returns `false`. Then the method does not suit, and nothing is marked.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,bmi2,popcnt")]
pub(in super::super) fn try_mark<V: Value>(target: &mut Target<V>, parts: Parts, wanted: Wanted) -> bool {
    let Target { words, g, first, .. } = *target;
    let (lanes, coding) = (target.tiles.len() / words * LANES, Coding { mask: wanted.mask as u16 });
    assert!(size_of::<V>() <= 2 && words <= MOST_WORDS);
    let (Some(&least), Some(&most)) = (parts.heaps().first(), parts.heaps().last()) else { return true };
    let partners = &g[first - most..first + lanes - least];
    if lanes < WIDTH || coding.mask % 64 == 0 || partners.len() as f64 > MOST_PARTNERS * (lanes * parts.len()) as f64 {
        return false;
    }
    let Some((is_odd, members)) = coding.colour_of(wanted) else { return false };
    let Some(codes) = coding.of_common(partners) else { return false };
    // The other parts give the other colour, or a value that is not tracked.
    let mut useful = Vec::with_capacity(parts.len());
    for (heap, value) in parts.iter() {
        if value < BOUND.into() && coding.is_odd(value as u16) != is_odd {
            useful.push(((most - heap) as u32, u32::from_ne_bytes([coding.code(value as u16); 4])));
        }
    }
    for (index, tiles) in target.tiles.chunks_mut(WIDTH / LANES * words).enumerate() {
        let codes = &codes[index * WIDTH..][..most - least + WIDTH];
        // SAFETY: no offset is above `most - least`.
        unsafe {
            match words {
                1 => mark::<1>(tiles, codes, &useful, &members),
                2 => mark::<2>(tiles, codes, &useful, &members),
                3 => mark::<3>(tiles, codes, &useful, &members),
                4 => mark::<4>(tiles, codes, &useful, &members),
                5 => mark::<5>(tiles, codes, &useful, &members),
                _ => mark::<MOST_WORDS>(tiles, codes, &useful, &members),
            }
        }
    }
    true
}

/// The codes under a mask that has one of the low 6 bits. Within a word, those of one colour are in order.
#[derive(Clone, Copy)]
struct Coding {
    mask: u16,
}

impl Coding {
    #[inline(always)]
    fn is_odd(self, value: u16) -> bool {
        (value & self.mask).count_ones() % 2 == 1
    }

    #[inline(always)]
    fn code(self, value: u16) -> u8 {
        let below = !self.mask & (self.mask - 1);
        (value & below | value >> 1 & !below) as u8
    }

    /// Whether the one colour that has all wanted values is odd, and its members by word.
    #[inline(always)]
    fn colour_of(self, wanted: Wanted) -> Option<(bool, [u64; MOST_WORDS])> {
        let first = (0..64).fold(0, |word, value| word | u64::from(self.is_odd(value)) << value);
        let members =
            |is_odd| std::array::from_fn(|word| if self.is_odd(64 * word as u16) == is_odd { !first } else { first });
        let has = |members: &[u64], set: &[u64]| set.iter().zip(members).all(|(set, members)| set & !members == 0);
        let colours = [false, true].map(|is_odd| (is_odd, members(is_odd)));
        colours.into_iter().find(|(_, members)| wanted.sets.iter().all(|set| has(members, set)))
    }

    /// The codes of `values` and room for a register more, if each is odd and has a code.
    #[inline(always)]
    fn of_common<V: Value>(self, values: &[V]) -> Option<Vec<u8>> {
        let (mut codes, mut faults) = (vec![0; values.len() + WIDTH], 0);
        for (code, &value) in codes.iter_mut().zip(values) {
            let value = value.into() as u16;
            faults |= (value / BOUND) | u16::from(!self.is_odd(value));
            *code = self.code(value);
        }
        (faults == 0).then_some(codes)
    }
}

/// Each part is an offset, at which `codes` must have a register of its partners, and its own code four times.
#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi2")]
unsafe fn mark<const N: usize>(tiles: &mut [Tile], codes: &[u8], parts: &[(u32, u32)], members: &[u64; MOST_WORDS]) {
    // The compiler would turn lookups in tables that it knows into something slower.
    let Tables { bit, word } = std::hint::black_box(&TABLES);
    let mut planes = [[_mm512_setzero_si512(); 4]; N];
    for &(offset, code) in parts {
        // SAFETY: the caller vouches for these bytes.
        let partners = unsafe { _mm512_loadu_si512(codes.as_ptr().add(offset as usize).cast()) };
        let options = _mm512_xor_si512(partners, _mm512_set1_epi32(code as i32));
        let quarters = [0, 1, 2, 3].map(|quarter| _mm512_permutexvar_epi8(options, bit[quarter]));
        let high = _mm512_srli_epi16::<5>(options);
        for index in 0..N {
            let is_here = _mm512_permutexvar_epi8(high, word[index]);
            for quarter in 0..4 {
                const A_OR_B_AND_C: i32 = 0xf8;
                planes[index][quarter] =
                    _mm512_ternarylogic_epi64::<A_OR_B_AND_C>(planes[index][quarter], quarters[quarter], is_here);
            }
        }
    }
    for (index, planes) in planes.into_iter().enumerate() {
        // SAFETY: a register is 64 bytes.
        let planes = unsafe { transmute::<[__m512i; 4], [[u8; WIDTH]; 4]>(planes) };
        let sets: [u32; WIDTH] =
            std::array::from_fn(|lane| u32::from_le_bytes([0, 1, 2, 3].map(|at| planes[at][lane])));
        for (tiles, sets) in tiles.chunks_mut(N).zip(std::hint::black_box(&sets).as_chunks::<LANES>().0) {
            for (values, &codes) in tiles[index].0.iter_mut().zip(sets) {
                *values |= _pdep_u64(codes.into(), members[index]);
            }
        }
    }
}

/// Lookups by 6 bits, of which the high ones are ignored.
struct Tables {
    /// Each byte of `1 << i`, for 5 bits.
    bit: [__m512i; 4],
    /// All ones at the table's own index, for 3 bits.
    word: [__m512i; MOST_WORDS],
}

static TABLES: Tables = {
    let (mut bit, mut word, mut index) = ([[0u8; 64]; 4], [[0u8; 64]; MOST_WORDS], 0);
    while index < 64 {
        bit[index / 8 % 4][index] = 1 << (index % 8);
        if index % 8 < MOST_WORDS {
            word[index % 8][index] = u8::MAX;
        }
        index += 1;
    }
    // SAFETY: a register is 64 bytes.
    unsafe {
        Tables {
            bit: transmute::<[[u8; 64]; 4], [__m512i; 4]>(bit),
            word: transmute::<[[u8; 64]; MOST_WORDS], [__m512i; MOST_WORDS]>(word),
        }
    }
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::backend::{Backend, Isa};
    use crate::values::two_heap::kernel::mark_one;
    use crate::values::two_heap::parts::PartList;

    #[test]
    fn it_marks_just_the_options_of_one_colour_and_declines_a_partner_without_a_code() {
        if Backend::new(Isa::Avx512).is_none() {
            return;
        }
        let mut random = fastrand::Rng::with_seed(6);
        for round in 0..120 {
            let (words, lanes, first) = (1 + round % MOST_WORDS, [64, 96, 128][random.usize(..3)], 300);
            let coding = Coding { mask: random.u16(..32) << 6 | random.u16(1..64) };
            let common = std::iter::repeat_with(|| random.u16(..BOUND)).filter(|&value| coding.is_odd(value));
            let mut g: Vec<u16> = common.take(first + lanes).collect();
            let mut list = PartList::default();
            list.extend((0..=first).step_by(3).map(|heap| (heap, random.u32(..600))));
            let is_odd = random.bool();
            let has = |value: usize| coding.is_odd(value as u16) == is_odd;
            let set =
                Vec::from_iter((0..words).map(|word| (0..64).map(|bit| u64::from(has(64 * word + bit)) << bit).sum()));
            let empty = vec![Tile::default(); lanes / LANES * words];
            let mut expected = empty.clone();
            for (lane, (part, value)) in (0..lanes).flat_map(|lane| list.all().iter().map(move |part| (lane, part))) {
                let option = value ^ u32::from(g[first + lane - part]);
                if has(option as usize) {
                    mark_one(&mut expected[lane / LANES * words..][..words], lane % LANES, option);
                }
            }
            let marks = |g: &[u16], sets: [&[u64]; 2]| {
                let (mut tiles, wanted) = (empty.clone(), Wanted { sets, mask: coding.mask.into(), gaps: u32::MAX });
                // SAFETY: the processor has AVX-512.
                let suits = unsafe { try_mark(&mut Target { tiles: &mut tiles, words, g, first }, list.all(), wanted) };
                suits.then_some(tiles)
            };
            assert!(marks(&g, [&set, &set]) == Some(expected), "round {round}");
            assert!(marks(&g, [&set, &Vec::from_iter(set.iter().map(|word| !word))]).is_none());
            let place = [0, first, first + lanes - 1][random.usize(..3)];
            g[place] ^= [1 << coding.mask.trailing_zeros(), 1 << 12][random.usize(..2)];
            assert!(marks(&g, [&set, &set]).is_none(), "round {round}");
        }
    }
}
