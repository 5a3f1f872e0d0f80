//! The latest values, stored bit by bit, so that one register holds the same bit of up to 512 heaps.

use super::Kernels;
use crate::values::store::Value;

/// The words that are read at a time.
pub(super) const WORDS: usize = 8;

/// How far back partners may lie. Slices have room for twice that, and begin again when it is used up.
pub(in super::super) const REACH: usize = 1 << 19;

/// The words for each bit, and their bytes. An odd number of cache lines keeps the bits from evicting each other.
const ROOM: usize = 2 * REACH / 64 + WORDS;
pub(super) const STRIDE: usize = 8 * ROOM;

/// It takes values of at most 16 bits.
#[derive(Default)]
pub(in super::super) struct Slices {
    /// Little-endian words for each bit, with the heaps from `64 * start` on.
    words: Vec<[u64; ROOM]>,
    start: usize,
    /// How many heaps have been seen, and every bit that their values have.
    heaps: usize,
    bits: u32,
}

/// Part `a` meets the bits from `first − a` on. Each further bit of the values lies [`STRIDE`] bytes on.
#[derive(Clone, Copy)]
pub(super) struct Partners {
    bytes: *const u8,
    first: usize,
}

impl Partners {
    /// The byte with the lowest bit of the first partner of `part`.
    #[inline(always)]
    pub(super) fn of(self, part: usize) -> *const u8 {
        self.bytes.wrapping_add((self.first - part) / 8)
    }
}

impl Slices {
    /// Takes in the rest of `g`, so that its last `reach` values can be compared with those below `bound`.
    pub(in super::super) fn extend_to<V: Value>(&mut self, kernels: Kernels, g: &[V], reach: usize, bound: u32) {
        self.bits = g[self.heaps..].iter().fold(self.bits | (bound - 1), |bits, &value| bits | value.into());
        assert!(self.width() <= 16 && reach <= REACH);
        let (start, end) = (g.len().saturating_sub(reach) / 64, g.len() / 64 + WORDS + 1);
        if self.words.len() != self.width() || start < self.start || end > self.start + ROOM {
            (self.start, self.heaps) = (start, 64 * start);
            self.words.resize(self.width(), [0; _]);
        }
        kernels.0.enable(
            #[inline(always)]
            || {
                for (index, values) in g.chunks(64).enumerate().skip(self.heaps / 64) {
                    let mut whole = [0; 64];
                    whole.iter_mut().zip(values).for_each(|(whole, &value)| *whole = value.into() as u16);
                    for (bit, words) in self.words.iter_mut().enumerate() {
                        words[index - self.start] = kernels.0.one_bit(&whole, bit).to_le();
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
        Partners { bytes: self.words.as_ptr().cast(), first: first - 64 * self.start }
    }
}
