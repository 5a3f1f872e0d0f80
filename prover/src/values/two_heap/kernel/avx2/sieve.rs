//! Marks a long list of parts at a cost that hardly depends on the range of the values.
//!
//! After the first parts, nearly every option is one that has been seen. So 32 options of a remainder are looked up at
//! once in a table of what it still lacks, and only those that pass are marked one by one. The table has one bit for a
//! value and its twin: it may let a needless value through, but never holds a wanted one back.

use super::{GROUP, GROUPS, Halves, decode, group_of, shuffle_table};
use crate::values::store::Value;
use crate::values::two_heap::kernel::{LANES, Target, Wanted};
use crate::values::two_heap::parts::Parts;
use std::arch::x86_64::*;
use std::mem::transmute;

/// A table has a byte for each group, and at least one more for the values that are not tracked.
const TABLE: usize = 128;
pub(in super::super) const MOST_WORDS: usize = TABLE / GROUPS - 1;

/// With fewer parts, other methods are faster.
pub(in super::super) const LEAST_PARTS: usize = 8 * RUN;

/// So many runs of parts are marked in another way first, where many values are lacking.
const FIRST_RUNS: usize = 64;

/// The options in one look.
const RUN: usize = 32;

/// The runs between two changes of a table. Those of more would not stay in the first-level cache.
const STAGE: usize = 15;

/// Room for the runs of a stage in a tile, and one more.
const QUEUE: usize = (LANES * STAGE + 1).next_power_of_two();

/// The place that each option of a run had before [`decode`].
const UNDECODED: [u8; RUN] = [
    0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30,
    31,
];

type Run = [__m256i; 2];

/// The options of one stage, by lane.
type Options = [[Run; STAGE]; LANES];

/// Runs, counted through all lanes, each with the places of the options that have passed.
type Queue = [(u32, u32); QUEUE];

/// The wanted values that one remainder still lacks.
struct Lacking {
    by_group: [u16; TABLE],
    table: [u8; TABLE],
}

/// Sorts `parts` into those to mark in another way first, and runs for [`mark`].
pub(in super::super) fn schedule(parts: Parts, lacks_many: bool) -> (Vec<Parts>, Vec<Parts>) {
    let (mut runs, mut first): (Vec<_>, Vec<_>) = parts.scattered_runs(RUN).partition(|run| run.len() == RUN);
    first.extend(runs.drain(..if lacks_many { FIRST_RUNS.min(runs.len()) } else { 0 }));
    (first, runs)
}

/// See [`Kernels::mark_wanted`](super::super::Kernels::mark_wanted). It takes 16-bit values.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(in super::super) fn mark<V: Value>(target: Target<V>, runs: &[Parts], wanted: Wanted) {
    let Target { tiles, words, g, first } = target;
    let lanes = tiles.len() / words * LANES;
    assert!(size_of::<V>() == 2 && words <= MOST_WORDS);
    assert!(runs.iter().all(|run| run.len() == RUN && run.has_partners_in(g.len(), first..first + lanes)));
    let &Halves { bits: [even, odd], twin, .. } = Halves::of(wanted.mask);
    let sieve = Sieve { bits: std::array::from_fn(|nibble| even[nibble] | odd[nibble]), twin, groups: GROUPS * words };
    let (mut sought, mut lacking) = (vec![[0; MOST_WORDS]; lanes], Vec::with_capacity(lanes));
    for (lane, sought) in sought.iter_mut().enumerate() {
        wanted.unmarked(&tiles[lane / LANES * words..][..words], lane, sought);
        lacking.push(sieve.lacking(sought));
    }
    let mut passed = [(0, 0); QUEUE];
    let mut options = [[[_mm256_setzero_si256(); 2]; STAGE]; LANES];
    let (mut heaps, mut values) = ([0; STAGE * RUN], [0; STAGE * RUN]);
    for stage in runs.chunks(STAGE) {
        for ((run, heaps), values) in stage.iter().zip(heaps.chunks_mut(RUN)).zip(values.chunks_mut(RUN)) {
            heaps.copy_from_slice(run.heaps());
            values.iter_mut().zip(run.values()).for_each(|(short, &value)| *short = value as u16);
        }
        let heaps = &heaps[..RUN * stage.len()];
        for (tile, lacking) in lacking.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            // SAFETY: by the assertions, every lane has its partners in `g`, and they have 16 bits.
            unsafe { gather(g.as_ptr().add(first + tile * LANES).cast(), heaps, &values, &mut options) };
            let (runs, passed) = (stage.len(), &mut passed);
            let count = match sieve.groups / GROUP {
                ..=2 => sieve.sift::<3>(lacking, &options, runs, passed),
                3 => sieve.sift::<4>(lacking, &options, runs, passed),
                4 => sieve.sift::<5>(lacking, &options, runs, passed),
                5 => sieve.sift::<6>(lacking, &options, runs, passed),
                6 => sieve.sift::<7>(lacking, &options, runs, passed),
                _ => sieve.sift::<8>(lacking, &options, runs, passed),
            };
            sieve.strike(lacking, &options, passed, count);
        }
    }
    for (lane, lacking) in lacking.iter().enumerate() {
        for (word, groups) in lacking.by_group.as_chunks::<GROUPS>().0[..words].iter().enumerate() {
            let lacking = groups.iter().rev().fold(0, |word, &group| word << GROUP | u64::from(group));
            tiles[lane / LANES * words + word].0[lane % LANES] |= sought[lane][word] & !lacking;
        }
    }
}

struct Sieve {
    /// The bit that a table has for each nibble.
    bits: [u8; GROUP],
    twin: u8,
    /// How many are tracked.
    groups: usize,
}

impl Sieve {
    #[target_feature(enable = "avx2")]
    fn lacking(&self, set: &[u64; MOST_WORDS]) -> Lacking {
        let mut lacking = Lacking { by_group: [0; TABLE], table: [0; TABLE] };
        (0..GROUPS * MOST_WORDS).for_each(|group| lacking.by_group[group] = group_of(set, group));
        for (nibble, bit) in self.bits.into_iter().enumerate() {
            for (entry, values) in lacking.table.iter_mut().zip(&lacking.by_group) {
                *entry |= if values & 1 << nibble != 0 { bit } else { 0 };
            }
        }
        lacking
    }

    /// Removes the options in the first `count` entries of `passed`.
    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn strike(&self, lacking: &mut [Lacking; LANES], options: &Options, passed: &mut Queue, mut count: usize) {
        // SAFETY: a run is 32 numbers of 16 bits.
        let options = unsafe { transmute::<&Options, &[[u16; RUN]; LANES * STAGE]>(options) };
        // A run with more options to strike goes back in the queue, because a loop over them would be hard to predict.
        let mut next = 0;
        while next < count {
            let (run, places) = passed[next % QUEUE];
            passed[count % QUEUE] = (run, places & (places - 1));
            count += usize::from(places & (places - 1) != 0);
            next += 1;
            let place = UNDECODED[places.trailing_zeros() as usize % RUN];
            let option = usize::from(options[run as usize][usize::from(place) % RUN]);
            let lacking = &mut lacking[run as usize / STAGE];
            let (group, nibble) = (option / GROUP % TABLE, option % GROUP);
            let left = u32::from(lacking.by_group[group]) & !(1 << nibble);
            lacking.by_group[group] = left as u16;
            let lacks_twin = (left >> (nibble ^ usize::from(self.twin % 16)) & 1) as u8;
            lacking.table[group] &= !(self.bits[nibble] & lacks_twin.wrapping_sub(1));
        }
    }

    /// Lists the runs in which some options pass the first `N` rows of the table, with their places. Returns how many.
    #[inline(never)]
    #[target_feature(enable = "avx2")]
    fn sift<const N: usize>(
        &self,
        lacking: &[Lacking; LANES],
        options: &Options,
        runs: usize,
        passed: &mut Queue,
    ) -> usize {
        let (bits, untracked) = (shuffle_table(self.bits), _mm256_set1_epi8(self.groups as i8));
        // The compiler would spend a register on each multiple of a step that it knows.
        let step = std::hint::black_box(_mm256_set1_epi8(GROUP as i8));
        let mut count = 0;
        for (lane, (lacking, options)) in lacking.iter().zip(options).enumerate() {
            // A shuffle gives 0 for a negative index. So the rows up to a group's own answer, and the others cancel.
            let (mut rows, mut previous) = ([_mm256_setzero_si256(); N], _mm256_setzero_si256());
            for (row, &entries) in rows.iter_mut().zip(lacking.table.as_chunks().0) {
                (*row, previous) = (_mm256_xor_si256(shuffle_table(entries), previous), shuffle_table(entries));
            }
            for (index, &run) in ((lane * STAGE) as u32..).zip(&options[..runs]) {
                let (groups, nibbles) = decode(run);
                let (mut places, mut entries) = (_mm256_min_epu8(groups, untracked), _mm256_setzero_si256());
                for row in rows {
                    entries = _mm256_xor_si256(entries, _mm256_shuffle_epi8(row, places));
                    places = _mm256_sub_epi8(places, step);
                }
                let bits = _mm256_shuffle_epi8(bits, nibbles);
                let passes = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(entries, bits), bits));
                passed[count % QUEUE] = (index, passes.cast_unsigned());
                count += usize::from(passes != 0);
            }
        }
        count
    }
}

/// Works out the options of each lane. For each of `heaps`, [`LANES`] values must start that far before `g`.
#[inline(never)]
#[target_feature(enable = "avx2")]
unsafe fn gather(g: *const u16, heaps: &[usize], values: &[u16; STAGE * RUN], options: &mut Options) {
    const HALF: usize = RUN / 2;
    for (index, (heaps, &values)) in heaps.as_chunks::<HALF>().0.iter().zip(values.as_chunks().0).enumerate() {
        let mut rows = [_mm256_setzero_si256(); LANES];
        for (place, row) in rows.iter_mut().enumerate() {
            // SAFETY: the caller vouches for these values.
            *row = unsafe { _mm256_loadu2_m128i(g.sub(heaps[LANES + place]).cast(), g.sub(heaps[place]).cast()) };
        }
        // SAFETY: any 32 bytes are a register.
        let values = unsafe { transmute::<[u16; HALF], __m256i>(values) };
        for (options, partners) in options.iter_mut().zip(transpose(rows)) {
            options.as_flattened_mut()[index] = _mm256_xor_si256(partners, values);
        }
    }
}

/// Transposes the 8 by 8 values in each half of the registers.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose(rows: [__m256i; LANES]) -> [__m256i; LANES] {
    let by_16 = |a, b| (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b));
    let by_32 = |a, b| (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    let by_64 = |a, b| (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let (a, b, c, d) =
        (by_16(rows[0], rows[1]), by_16(rows[2], rows[3]), by_16(rows[4], rows[5]), by_16(rows[6], rows[7]));
    let (a, b, c, d) = (by_32(a.0, b.0), by_32(a.1, b.1), by_32(c.0, d.0), by_32(c.1, d.1));
    let (a, b, c, d) = (by_64(a.0, c.0), by_64(a.1, c.1), by_64(b.0, d.0), by_64(b.1, d.1));
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}
