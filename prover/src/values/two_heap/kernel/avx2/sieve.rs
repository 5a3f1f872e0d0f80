//! Marks a long list of parts at a cost that hardly depends on the range of the values.
//!
//! After the first parts, nearly every option is one that has been seen. So a *look* tries 16 options each of two
//! remainders in the tables of what those are [`Lacking`], and only the ones that pass are struck out one by one.

use super::lacking::{self, Lacking, Tables, WIDTH};
use super::{GROUP, GROUPS, Halves, shuffle_table};
use crate::support::bits;
use crate::values::store::Value;
use crate::values::two_heap::kernel::{Kernels, LANES, Target, Tile, WIDE_LANES, Wanted};
use crate::values::two_heap::parts::Parts;
use rayon::prelude::*;
use std::arch::x86_64::*;

pub(in super::super) const MOST_WORDS: usize = lacking::WORDS - 1;

/// With fewer parts, other methods are faster.
pub(in super::super) const LEAST_PARTS: usize = 16 * RUN;

/// The parts in a look.
const RUN: usize = 16;

/// So many runs are marked in another way first, where many values are lacking.
const FIRST_RUNS: usize = 112;

/// The runs that are looked at before their options are struck. A word has a bit for each of their looks.
const STAGE: usize = LOOKS / LANES;
const LOOKS: usize = 64;

/// Tables are made anew after so many options have passed them.
const STALE: usize = 200;

/// The remainders that a thread takes at a time. They meet a stage while its partners are in the first-level cache.
const TASK: usize = 3 * WIDE_LANES;

/// Some parts, laid out for a look.
#[derive(Default)]
struct Run {
    /// The index of the partner of each in the first remainder.
    partners: [usize; RUN],
    values: [u16; RUN],
    groups: [u8; RUN],
    nibbles: [u8; RUN],
}

/// The options in one look. Their groups are cut to 8 bits.
#[derive(Clone, Copy)]
struct Look {
    groups: __m256i,
    nibbles: __m256i,
}

/// See [`Kernels::mark_wanted`]. It takes 16-bit values.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(in super::super) fn mark<V: Value>(kernels: Kernels, target: Target<V>, parts: Parts, wanted: Wanted) {
    let (lanes, Target { tiles, words, g, first }) = (target.lanes(), target);
    assert!(size_of::<V>() == 2 && words <= MOST_WORDS && lanes.is_multiple_of(WIDTH));
    assert!(parts.has_partners_in(g.len(), first..first + lanes));
    let runs = parts.scattered_runs(STAGE * RUN).flat_map(|stage| stage.chunks(RUN));
    let (mut runs, mut early): (Vec<_>, Vec<_>) = runs.partition(|run| run.len() == RUN);
    early.extend(runs.drain(..if wanted.lacks_many(tiles) { FIRST_RUNS.min(runs.len()) } else { 0 }));
    let runs = Vec::from_iter(runs.into_iter().map(|run| Run::new(run, first)));
    let sieve = Sieve { runs: &runs, halves: Halves::of(wanted.mask), wanted, words };
    tiles.par_chunks_mut(TASK / LANES * words).with_max_len(1).enumerate().for_each(|(task, tiles)| {
        if !early.is_empty() {
            kernels.mark(Target { tiles, words, g, first: first + task * TASK }, &early);
        }
        let g = g[task * TASK..].as_ptr().cast();
        // SAFETY: by the assertions, every lane has its partners in `g`, and they have 16 bits.
        unsafe {
            match GROUPS * words / GROUP {
                ..=2 => sieve.mark::<3>(tiles, g),
                3 => sieve.mark::<4>(tiles, g),
                4 => sieve.mark::<5>(tiles, g),
                5 => sieve.mark::<6>(tiles, g),
                6 => sieve.mark::<7>(tiles, g),
                _ => sieve.mark::<8>(tiles, g),
            }
        }
    });
}

struct Sieve<'a> {
    runs: &'a [Run],
    halves: &'a Halves,
    wanted: Wanted<'a>,
    words: usize,
}

impl Sieve<'_> {
    /// `N` rows must reach past the tracked groups. From each of the runs' partners on, `g` must have a value for each lane.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    unsafe fn mark<const N: usize>(&self, tiles: &mut [Tile], g: *const u16) {
        let at_first = Vec::from_iter(tiles.chunks(2 * self.words).map(|tiles| Lacking::new(tiles, self.wanted)));
        let mut lacking = at_first.clone();
        let mut tables = Vec::from_iter(lacking.iter().map(|lacking| (lacking.tables::<N>(self.halves), 0)));
        let mut looks = [[Look { groups: _mm256_setzero_si256(), nibbles: _mm256_setzero_si256() }; LANES]; STAGE];
        for stage in self.runs.chunks(STAGE) {
            for (pair, (lacking, (tables, struck))) in lacking.iter_mut().zip(&mut tables).enumerate() {
                if *struck > STALE {
                    (*tables, *struck) = (lacking.tables(self.halves), 0);
                }
                // SAFETY: the caller vouches for the partners.
                unsafe {
                    let g = g.add(WIDTH * pair);
                    stage.iter().zip(&mut looks).for_each(|(run, looks)| run.gather(g, looks));
                    *struck += strike(lacking, g, stage, &mut self.sift(&looks[..stage.len()], tables));
                }
            }
        }
        for ((tiles, lacking), at_first) in tiles.chunks_mut(2 * self.words).zip(&lacking).zip(&at_first) {
            lacking.mark_removed(at_first, tiles);
        }
    }

    /// For each look, the places of the options that pass.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn sift<const N: usize>(&self, looks: &[[Look; LANES]], tables: &Tables<N>) -> [u32; LOOKS] {
        let bits = _mm256_or_si256(shuffle_table(self.halves.bits[0]), shuffle_table(self.halves.bits[1]));
        let untracked = _mm256_set1_epi8((GROUPS * self.words) as i8);
        // The compiler would spend a register on each multiple of a step that it knows.
        let step = std::hint::black_box(_mm256_set1_epi8(GROUP as i8));
        let mut passed = [0; LOOKS];
        for (lane, rows) in tables.iter().enumerate() {
            for (looks, passed) in looks.iter().zip(passed.as_chunks_mut::<LANES>().0) {
                let (mut places, mut entries) =
                    (_mm256_min_epu8(looks[lane].groups, untracked), _mm256_setzero_si256());
                for &row in rows {
                    entries = _mm256_xor_si256(entries, _mm256_shuffle_epi8(row, places));
                    places = _mm256_sub_epi8(places, step);
                }
                let bits = _mm256_shuffle_epi8(bits, looks[lane].nibbles);
                passed[lane] = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(entries, bits), bits)) as u32;
            }
        }
        passed
    }
}

/// Removes the options that have `passed`, and returns their number. `g` must have [`WIDTH`] values from each partner on.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn strike(lacking: &mut Lacking, g: *const u16, stage: &[Run], passed: &mut [u32; LOOKS]) -> usize {
    let (mut open, mut count) = (0, 0);
    for (first, &eight) in (0..).step_by(8).zip(passed.as_chunks().0) {
        // SAFETY: any 32 bytes are a register.
        let are_zero =
            _mm256_cmpeq_epi32(unsafe { std::mem::transmute::<[u32; 8], __m256i>(eight) }, _mm256_setzero_si256());
        open |= u64::from(!_mm256_movemask_ps(_mm256_castsi256_ps(are_zero)) as u8) << first;
    }
    // Each round takes one option from a look, because a loop over its options would be hard to predict.
    while open != 0 {
        count += open.count_ones() as usize;
        for look in bits::members(std::mem::take(&mut open)) {
            let (run, places) = (&stage[look / LANES], &mut passed[look % LOOKS]);
            let place = places.trailing_zeros() as usize;
            *places &= *places - 1;
            open |= u64::from(*places != 0) << look;
            let (lane, part) = (place / RUN % 2 * LANES + look % LANES, place % RUN);
            // SAFETY: the caller vouches for this value.
            lacking.remove(lane, unsafe { *g.add(run.partners[part] + lane) } ^ run.values[part]);
        }
    }
    count
}

impl Run {
    #[inline(always)]
    fn new(parts: Parts, first: usize) -> Run {
        let mut run = Run::default();
        for (place, (heap, value)) in (0..RUN).zip(parts.slice(0..RUN).iter()) {
            (run.partners[place], run.values[place]) = (first - heap, value as u16);
            (run.groups[place], run.nibbles[place]) = ((value >> 4) as u8, value as u8 % 16);
        }
        run
    }

    /// Works out the options of each lane. `g` must have [`WIDTH`] values from each partner on.
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn gather(&self, g: *const u16, looks: &mut [Look; LANES]) {
        let mut eights = [[_mm256_setzero_si256(); LANES]; 2];
        for (rows, partners) in eights.iter_mut().zip(self.partners.as_chunks::<LANES>().0) {
            for (row, &partner) in rows.iter_mut().zip(partners) {
                // SAFETY: the caller vouches for these values.
                let values = unsafe { g.add(partner).cast::<__m256i>().read_unaligned() };
                // This gives the group a byte of its own.
                *row = _mm256_slli_epi16::<4>(values);
            }
            *rows = transpose(*rows);
        }
        let (groups, nibbles) = (shuffle_table(self.groups), shuffle_table(self.nibbles));
        for (lane, look) in looks.iter_mut().enumerate() {
            let (first, second) = (eights[0][lane], eights[1][lane]);
            look.nibbles = _mm256_xor_si256(nibbles, _mm256_srli_epi16::<4>(_mm256_unpacklo_epi64(first, second)));
            look.groups = _mm256_xor_si256(groups, _mm256_unpackhi_epi64(first, second));
        }
    }
}

/// In each half, register `r` of the result has byte `2r` of all `rows`, and then byte `2r + 1`.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose(rows: [__m256i; LANES]) -> [__m256i; LANES] {
    let by_8 = |a, b| (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
    let by_16 = |a, b| (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b));
    let by_32 = |a, b| (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    let (a, b, c, d) = (by_8(rows[0], rows[1]), by_8(rows[2], rows[3]), by_8(rows[4], rows[5]), by_8(rows[6], rows[7]));
    let (a, b, c, d) = (by_16(a.0, b.0), by_16(a.1, b.1), by_16(c.0, d.0), by_16(c.1, d.1));
    let (a, b, c, d) = (by_32(a.0, c.0), by_32(a.1, c.1), by_32(b.0, d.0), by_32(b.1, d.1));
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}
