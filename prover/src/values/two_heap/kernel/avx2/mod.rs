//! The ways to mark the options of one colour with AVX2.
//!
//! A *group* is 16 consecutive values. A mask sorts each group into the same two *halves*, one of each colour, so a
//! byte can hold what is wanted of a group. That suits the shuffle, which looks up 32 nibbles in a table of 16 bytes.

mod lacking;
pub(super) mod planes;
pub(super) mod sieve;

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

/// The values in a group.
const GROUP: usize = 16;

/// The groups in a word.
const GROUPS: usize = 64 / GROUP;

#[derive(Default)]
struct Halves {
    /// The eight nibbles of each half, as a set.
    members: [u16; 2],
    /// For each half, the bit that stands for each of its nibbles, and 0 for the others.
    bits: [[u8; GROUP]; 2],
    /// The way back: by half, by byte of the group and by nibble of those bits, the values that they stand for.
    spread: [[[[u8; 16]; 2]; 2]; 2],
    /// For each four nibbles in a row, the bits that stand for each set of them, in either half.
    of_fours: [[u8; 16]; 4],
}

impl Halves {
    /// Any halves give true options. Those of the mask make the least work.
    fn of(mask: u32) -> &'static Halves {
        static ALL: LazyLock<[Halves; GROUP]> = LazyLock::new(|| std::array::from_fn(|mask| Halves::new(mask as u8)));
        &ALL[mask as usize % GROUP]
    }

    fn new(mask: u8) -> Halves {
        let mask = if mask == 0 { 8 } else { mask };
        // A nibble has the same bit as its xor with `twin`, which is in the other half.
        let (mut halves, twin) = (Halves::default(), 1 << mask.trailing_zeros());
        for (place, first) in (0..16u8).filter(|nibble| (nibble & mask).count_ones().is_multiple_of(2)).enumerate() {
            for (half, nibble) in [first, first ^ twin].map(usize::from).into_iter().enumerate() {
                halves.members[half] |= 1 << nibble;
                halves.bits[half][nibble] = 1 << place;
                for set in (0..16).filter(|set| set >> (nibble % 4) & 1 == 1) {
                    halves.of_fours[nibble / 4][set] |= 1 << place;
                }
                for bits in (0..16).filter(|bits| bits >> (place % 4) & 1 == 1) {
                    halves.spread[half][nibble / 8][place / 4][bits] |= 1 << (nibble % 8);
                }
            }
        }
        halves
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn shuffle_table(table: [u8; GROUP]) -> __m256i {
    // SAFETY: any 32 bytes are a register.
    unsafe { transmute::<[[u8; GROUP]; 2], __m256i>([table; 2]) }
}
