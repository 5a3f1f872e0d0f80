//! The inner loops, in portable form, and the choice of a vector version for each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bytes;
mod compare;
mod slices;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vector;

use super::parts::Parts;
use crate::values::backend::{Backend, Isa};
use crate::values::store::Value;
pub(super) use compare::{Row, SLICED_LANES};
pub(super) use slices::{REACH, Slices};

/// How many consecutive remainders a tile holds.
pub(super) const LANES: usize = 8;

/// How many the widest loop handles side by side.
pub(super) const WIDE_LANES: usize = 32;

/// The same 64 values in the pair sets of [`LANES`] consecutive remainders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Tile(pub(super) [u64; LANES]);

/// The pair sets of consecutive remainders, and where their splits are read from.
pub(super) struct Target<'a, V> {
    /// `words` of them for every [`LANES`] remainders. Values past those words are not recorded.
    pub(super) tiles: &'a mut [Tile],
    pub(super) words: usize,
    /// Part `a` meets `g[first + lane − a]` in each lane.
    pub(super) g: &'a [V],
    pub(super) first: usize,
}

impl<V> Target<'_, V> {
    #[inline]
    pub(super) fn lanes(&self) -> usize {
        self.tiles.len() / self.words * LANES
    }
}

/// The values to record: one colour of a mask.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(super) struct Wanted<'a> {
    /// For even lanes, and for odd ones.
    pub(super) sets: [&'a [u64]; 2],
    /// The bits of the mask. They change only the speed.
    pub(super) mask: u32,
    /// Nothing is wanted of the words that follow so many unmarked values of the other colour.
    pub(super) gaps: u32,
    /// If not, an option that several parts give may be lost.
    pub(super) is_exact: bool,
}

#[cfg(target_arch = "x86_64")]
impl Wanted<'_> {
    /// Whether so much is unmarked, to judge by the first two lanes, that many options would pass a sieve.
    fn lacks_many(&self, tiles: &[Tile]) -> bool {
        let lacking = |lane: usize| tiles.iter().zip(self.sets[lane]).map(move |(tile, set)| set & !tile.0[lane]);
        lacking(0).chain(lacking(1)).map(u64::count_ones).sum::<u32>() > 256
    }

    /// Writes the wanted values that `lane` lacks in the words of its tile.
    #[inline(never)]
    #[target_feature(enable = "popcnt")]
    fn unmarked(&self, words: &[Tile], lane: usize, set: &mut [u64]) {
        let mut gaps = 0;
        for ((unmarked, tile), wanted) in set.iter_mut().zip(words).zip(self.sets[lane % 2]) {
            let marks = tile.0[lane % LANES];
            *unmarked = if gaps < self.gaps { wanted & !marks } else { 0 };
            gaps += (!wanted & !marks).count_ones();
        }
    }
}

/// The loops of one back end.
#[derive(Clone, Copy)]
pub(super) struct Kernels(pub(super) Backend);

/// A way to add options to pair sets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    OneByOne,
    Bytes,
    Shifts,
    Planes,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    Products,
    Sieve,
}

impl Kernels {
    /// The fastest method for this many lanes and parts, where every option must be recorded.
    #[inline]
    fn method<V>(self, words: usize, lanes: usize, parts: usize) -> Method {
        let is_wide = size_of::<V>() <= 2 && lanes.is_multiple_of(WIDE_LANES);
        match (self.0.isa(), words) {
            (Isa::Avx512, ..=6) if is_wide => Method::Planes,
            (Isa::Avx512, ..=24) | (Isa::Avx2, ..=6) => Method::Shifts,
            // It takes about 8 parts to pay for packing a word.
            (_, ..=bytes::MOST_WORDS) if is_wide && parts >= 8 * words => Method::Bytes,
            (Isa::Avx2, ..=10) => Method::Shifts,
            _ => Method::OneByOne,
        }
    }

    /// The fastest method for a long list of far parts.
    pub(super) fn far_method<V>(self, words: usize) -> Method {
        match (self.0.isa(), self.method::<V>(words, WIDE_LANES, usize::MAX), size_of::<V>()) {
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx512, _, ..=2) if (2..=avx512::products::MOST_WORDS).contains(&words) => Method::Products,
            (Isa::Avx512, Method::Shifts | Method::Bytes | Method::OneByOne, 2) => Method::Sieve,
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx2, _, ..=2) if words <= avx2::planes::MOST_WORDS => Method::Planes,
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx2, _, 2) if words <= avx2::sieve::MOST_WORDS => Method::Sieve,
            (_, method, _) => method,
        }
    }

    /// How many remainders are best given to [`mark_wanted`](Self::mark_wanted) at a time, where threads would like `most`.
    pub(super) fn lanes_at_once<V>(self, words: usize, most: usize) -> usize {
        // Codes are made anew for each call, and a sieve lays out its parts. The rest is bounded by the cache.
        match self.far_method::<V>(words) {
            // It shares its parts among threads.
            Method::Products => 4 * SLICED_LANES,
            Method::Sieve => most.next_multiple_of(2 * WIDE_LANES).min(16 * WIDE_LANES),
            _ => 2 * WIDE_LANES,
        }
    }

    /// Roughly what one far part costs for one heap.
    pub(super) fn cycles_per_part<V>(self, words: usize) -> f64 {
        match self.far_method::<V>(words) {
            Method::OneByOne => 2.5,
            Method::Bytes => 1.5,
            Method::Shifts => 0.25 * (words + 1) as f64,
            Method::Planes if self.0.isa() == Isa::Avx2 => 0.12 * (words + 1) as f64,
            Method::Planes => 0.045 * (words + 2) as f64,
            Method::Products => 0.22,
            Method::Sieve if self.0.isa() == Isa::Avx512 => 0.35,
            Method::Sieve => 0.6,
        }
    }

    /// Adds the option that each part makes in each lane.
    #[inline]
    pub(super) fn mark<V: Value>(self, target: Target<V>, lists: &[Parts]) {
        let method = self.method::<V>(target.words, target.lanes(), lists.iter().map(|parts| parts.len()).sum());
        let Target { tiles, words, g, first } = target;
        let lanes = match method {
            Method::Planes => WIDE_LANES,
            Method::Bytes => bytes::ROWS,
            _ => LANES,
        };
        for (index, tiles) in tiles.chunks_mut(lanes / LANES * words).enumerate() {
            let first = first + index * lanes;
            match (method, self.0.isa()) {
                // SAFETY: a `Backend` proves that the processor has its instructions.
                #[cfg(target_arch = "x86_64")]
                (Method::Planes, Isa::Avx512) => unsafe { avx512::planes::mark(tiles, g, first, lists) },
                // SAFETY: likewise.
                #[cfg(target_arch = "x86_64")]
                (Method::Shifts, Isa::Avx512) => unsafe { vector::avx512::mark(tiles, g, first, lists) },
                // SAFETY: likewise.
                #[cfg(target_arch = "x86_64")]
                (Method::Shifts, Isa::Avx2) => unsafe { vector::avx2::mark(tiles, g, first, lists) },
                (Method::Bytes, _) => bytes::mark(self.0, tiles, g, first, lists),
                _ => mark(tiles, g, first, lists),
            }
        }
    }

    /// Like [`mark`](Self::mark) for a multiple of [`WIDE_LANES`], but it may skip an option that is not wanted.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, unused_mut))]
    pub(super) fn mark_wanted<V: Value>(self, mut target: Target<V>, parts: Parts, wanted: Wanted) {
        #[cfg(target_arch = "x86_64")]
        match (self.0.isa(), self.far_method::<V>(target.words), parts.len()) {
            // SAFETY: a `Backend` proves that the processor has its instructions.
            (Isa::Avx512, Method::Products, _) if unsafe { avx512::products::try_mark(&mut target, parts, wanted) } => {
                return;
            }
            (Isa::Avx512, Method::Products | Method::Sieve, avx512::sieve::LEAST_PARTS..)
                if target.words > 6 && size_of::<V>() == 2 =>
            {
                // SAFETY: likewise.
                return unsafe { avx512::sieve::mark(target, parts, wanted) };
            }
            // SAFETY: likewise.
            (Isa::Avx2, Method::Planes, avx2::planes::LEAST_PARTS..) => unsafe {
                return avx2::planes::mark(target, parts, wanted);
            },
            // SAFETY: likewise.
            (Isa::Avx2, Method::Sieve, avx2::sieve::LEAST_PARTS..) => unsafe {
                return avx2::sieve::mark(self, target, parts, wanted);
            },
            _ => {}
        }
        if parts.len() > 0 {
            self.mark(target, &[parts]);
        }
    }
}

fn mark<V: Value>(words: &mut [Tile], g: &[V], first: usize, lists: &[Parts]) {
    for (heap, value) in lists.iter().flat_map(|parts| parts.iter()) {
        for (lane, &partner) in g[first - heap..][..LANES].iter().enumerate() {
            mark_one(words, lane, value ^ partner.into());
        }
    }
}

/// Adds `value` to one lane, unless it lies past `words`.
#[inline]
pub(super) fn mark_one(words: &mut [Tile], lane: usize, value: u32) {
    // A branch here would be hard to predict.
    let (word, last) = (value as usize / 64, words.len() - 1);
    words[word.min(last)].0[lane] |= u64::from(word <= last) << (value % 64);
}
