//! Marks the options of one colour through [products of bit matrices](super::matrices), for up to 2,048 values.

use super::codes::{BOUND, Codes, Coding, Layout, ODD, WIDTH};
use super::matrices::{BATCH, CHUNK, Chunk, Sets, add};
use crate::values::store::Value;
use crate::values::two_heap::kernel::{LANES, Target, Tile, Wanted};
use crate::values::two_heap::parts::Parts;
use rayon::prelude::*;
use std::arch::x86_64::*;
use std::cell::Cell;
use std::sync::{Mutex, OnceLock};

/// The sets of more words than this would not fit in the registers.
pub(in super::super) const MOST_WORDS: usize = 32;

/// With fewer options, other methods are faster.
const LEAST_OPTIONS: usize = 4096;

/// So many are shared among threads.
const SHARED_OPTIONS: usize = 1 << 16;

thread_local! {
    /// It is kept for its room.
    static CODES: Cell<Codes> = Cell::default();
}

/// Like [`Kernels::mark_wanted`](super::super::Kernels::mark_wanted) for values of at most 16 bits and at most
/// [`MOST_WORDS`], unless it returns `false`. Then the method does not suit, and nothing is marked.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni,bmi2,popcnt")]
pub(in super::super) fn try_mark<V: Value>(target: &mut Target<V>, parts: Parts, wanted: Wanted) -> bool {
    let lanes = target.lanes();
    if parts.len() * lanes < LEAST_OPTIONS || parts.values().iter().fold(0, |all, value| all | value) >= BOUND.into() {
        return false;
    }
    let Some(coding) = Coding::new(wanted.mask) else { return false };
    let [Some(even), Some(odd)] = wanted.sets.map(|set| coding.parity_of(set)) else { return false };
    let work = Work { coding, parities: [even, odd], parts, wanted, lanes };
    match target.words.div_ceil(2) {
        ..=2 => work.mark::<V, 2>(target),
        3 => work.mark::<V, 3>(target),
        4..=6 => work.mark::<V, 6>(target),
        7..=10 => work.mark::<V, 10>(target),
        _ => work.mark::<V, { MOST_WORDS / 2 }>(target),
    }
    true
}

struct Work<'a> {
    coding: Coding,
    /// Those of the wanted values in even lanes, and in odd ones.
    parities: [u8; 2],
    parts: Parts<'a>,
    wanted: Wanted<'a>,
    lanes: usize,
}

/// Part `a` meets `g[first + lane − a]` in each lane.
struct Source<'a, V> {
    g: &'a [V],
    first: usize,
    /// What encodes those values, in each [`Layout`].
    matrices: [OnceLock<[[u64; 2]; 2]>; 2],
}

impl Work<'_> {
    /// `N` sets of 64 codes must cover the words of `target`.
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni,bmi2,popcnt")]
    fn mark<V: Value, const N: usize>(&self, target: &mut Target<V>) {
        let source = Source { g: target.g, first: target.first, matrices: Default::default() };
        // Each thread has sets of its own, so an idle one can take over at any chunk.
        let by_thread = Vec::from_iter((0..rayon::current_num_threads()).map(|_| Mutex::new(Vec::new())));
        let add_chunk = |parts| {
            let mut sets =
                by_thread[rayon::current_thread_index().unwrap_or(0)].lock().expect("no thread has panicked");
            sets.resize(self.lanes.div_ceil(WIDTH), [[_mm512_setzero_si512(); N]; BATCH]);
            self.add_chunk(&mut sets, parts, &source);
        };
        if self.lanes * self.parts.len() >= SHARED_OPTIONS {
            Vec::from_iter(self.parts.chunks(CHUNK)).into_par_iter().with_max_len(1).for_each(add_chunk);
        } else {
            self.parts.chunks(CHUNK).for_each(add_chunk);
        }
        for sets in by_thread {
            self.record(&sets.into_inner().expect("no thread has panicked"), target);
        }
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni,bmi2,popcnt")]
    fn add_chunk<V: Value, const N: usize>(&self, sets: &mut [Sets<N>], parts: Parts, source: &Source<V>) {
        let (mut codes, parities) = (CODES.take(), self.parities);
        let mut chunk = Chunk { offsets: [0; _], own: [[0; _]; 2], batches: 0, parities, is_exact: true };
        let mut lay_out = |layout| {
            self.add_partners(&mut chunk, &mut codes, parts.heaps(), source, layout)
                & self.add_own(&mut chunk, parts.values(), layout)
        };
        let is_short = N < 4 && parities[0] == parities[1] && lay_out(Layout::Short);
        if !is_short {
            lay_out(Layout::Long);
        }
        // SAFETY: each offset is followed by the codes of all lanes, and by room for a register more.
        unsafe {
            if is_short {
                add::<N, true>(sets, &codes, &chunk);
            } else {
                add::<N, false>(sets, &codes, &chunk);
            }
        }
        CODES.set(codes);
    }

    /// Writes the codes of the partners of `heaps`. Returns whether each is odd and fits the first byte.
    #[inline]
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni,bmi2")]
    fn add_partners<V: Value>(
        &self,
        chunk: &mut Chunk,
        codes: &mut Codes,
        heaps: &[usize],
        source: &Source<V>,
        layout: Layout,
    ) -> bool {
        let (lanes, first, mut end, mut count, mut is_short) = (self.lanes, source.first, 0, 0, true);
        let matrices = source.matrices[layout as usize].get_or_init(|| self.coding.matrices(layout));
        // Parts whose partners overlap share their codes. Mostly a whole chunk does so.
        let mut add_run = |run: &[usize]| {
            let (least, most) = (run[0], run[run.len() - 1]);
            is_short &= codes.write(end, &source.g[first - most..first + lanes - least], matrices);
            chunk.offsets[count..].iter_mut().zip(run).for_each(|(offset, heap)| *offset = end + most - heap);
            (end, count) = (end + most - least + lanes, count + run.len());
        };
        if heaps[heaps.len() - 1] - heaps[0] <= lanes * heaps.len() / 4 {
            add_run(heaps);
        } else {
            heaps.chunk_by(|a, b| b - a <= lanes).for_each(add_run);
        }
        is_short
    }

    /// Completes a chunk that has its offsets. Returns whether each of the parts' `values` fits the first byte, and gives
    /// an option that is wanted in even lanes if its partner is odd.
    #[inline(always)]
    fn add_own(&self, chunk: &mut Chunk, values: &[u32], layout: Layout) -> bool {
        let (mut unusual, usual) = (0, u32::from(self.parities[0] ^ ODD));
        for (index, &value) in values.iter().enumerate().take(CHUNK) {
            let code = self.coding.code(value, layout);
            (chunk.own[0][index], chunk.own[1][index]) = ((code & 0xff) * 0x0101_0101, (code >> 8) * 0x0101_0101);
            unusual |= code >> 8 ^ usual;
        }
        // The first part comes again, to fill the last two batches. Its copies must not cancel.
        (chunk.batches, chunk.is_exact) =
            (2 * values.len().div_ceil(2 * BATCH), self.wanted.is_exact || values.len() < CHUNK);
        for index in values.len()..BATCH * chunk.batches {
            chunk.offsets[index] = chunk.offsets[0];
            chunk.own.iter_mut().for_each(|own| own[index] = own[0]);
        }
        unusual == 0
    }

    /// Marks the wanted values whose codes are in `sets`.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn record<V, const N: usize>(&self, sets: &[Sets<N>], target: &mut Target<V>) {
        let (words, [even, odd]) = (target.words, self.wanted.sets);
        for (tiles, sets) in target.tiles.chunks_mut(WIDTH / LANES * words).zip(sets) {
            for (index, tiles) in tiles.chunks_mut(words).enumerate() {
                // A tile has the same quarter of four registers.
                let (sets, start) = (&sets[index % 2 * 4..][..4], index as i64 / 2 * 2);
                let places = _mm512_add_epi64(_mm512_setr_epi64(0, 1, 8, 9, 0, 1, 8, 9), _mm512_set1_epi64(start));
                for (pair, tiles) in tiles.chunks_mut(2).enumerate() {
                    let half =
                        |first: usize| _mm512_permutex2var_epi64(sets[first][pair], places, sets[first + 1][pair]);
                    let values = self.coding.values(_mm512_mask_mov_epi64(half(0), 0xf0, half(2)));
                    for ((word, tile), values) in (2 * pair..).zip(tiles).zip(values) {
                        let wanted = _mm512_broadcast_i32x4(_mm_set_epi64x(odd[word] as i64, even[word] as i64));
                        // SAFETY: a tile is a register.
                        let marks = unsafe { std::mem::transmute::<&mut Tile, &mut __m512i>(tile) };
                        *marks = _mm512_or_si512(*marks, _mm512_and_si512(values, wanted));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::backend::{Backend, Isa};
    use crate::values::two_heap::kernel::mark_one;
    use crate::values::two_heap::parts::PartList;

    /// Few distinct values make options repeat. Where all partners are odd and small, the codes are short.
    #[test]
    fn it_marks_just_the_options_of_each_lanes_colour() {
        if Backend::new(Isa::Avx512).is_none() {
            return;
        }
        let mut random = fastrand::Rng::with_seed(6);
        for round in 0..200 {
            let words = if round % 2 == 0 { random.usize(1..=6) } else { random.usize(1..=MOST_WORDS) };
            let (lanes, mask) = (32 * random.usize(1..5), random.u32(..64) << 6 | random.u32(1..64));
            let (is_odd, bound) = (|value: u32| (value & mask).count_ones() % 2 == 1, 64 * words as u32);
            let colours = [random.bool(), random.u8(..4) == 0];
            let colours = [colours[0], colours[0] ^ colours[1]];
            let mut pool = |odd: bool| {
                let values = std::iter::repeat_with(|| random.u32(..bound)).filter(|&value| is_odd(value) == odd);
                Vec::from_iter(values.take(if round % 3 == 0 { 9 } else { 500 }))
            };
            let (partners, own) = (pool(true), pool(!colours[0]));
            let mut heap = 0;
            let mut part = || {
                heap += if random.u8(..50) == 0 { 2000 } else { random.usize(1..5) };
                (heap, own[random.usize(..own.len())])
            };
            let list = PartList::from_iter(std::iter::repeat_with(&mut part).take(128 + round));
            let first = heap;
            let mut g = Vec::from_iter((0..first + lanes).map(|_| partners[random.usize(..partners.len())] as u16));
            for _ in 0..round % 5 / 3 * 40 {
                g[random.usize(..first + lanes)] ^= 1 << random.u32(..16);
            }
            let set = |odd: bool| {
                let word = |word: u32| (0..64).map(|bit| u64::from(is_odd(64 * word + bit) == odd) << bit).sum();
                Vec::from_iter((0..words as u32).map(word))
            };
            let (sets, mut tiles) = (colours.map(set), vec![Tile::default(); lanes / LANES * words]);
            let mut expected = tiles.clone();
            for (lane, (part, value)) in (0..lanes).flat_map(|lane| list.all().iter().map(move |part| (lane, part))) {
                let option = value ^ u32::from(g[first + lane - part]);
                if is_odd(option) == colours[lane % 2] {
                    mark_one(&mut expected[lane / LANES * words..][..words], lane % LANES, option);
                }
            }
            let wanted = Wanted { sets: [&sets[0], &sets[1]], mask, gaps: u32::MAX, is_exact: true };
            // SAFETY: the processor has AVX-512.
            assert!(unsafe { try_mark(&mut Target { tiles: &mut tiles, words, g: &g, first }, list.all(), wanted) });
            assert!(tiles == expected, "round {round}");
        }
    }
}
