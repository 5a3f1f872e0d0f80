//! Marks a long list of parts at a cost that hardly depends on the range of the values. It needs AVX-512.
//!
//! After the first few hundred parts, nearly every option is one that has been seen. So 32 options of a remainder are
//! looked up at once in a table of what it still lacks, and only those that pass are marked one by one. The table is
//! indexed by a value's low 10 bits: it may let a needless value through, but never holds a wanted one back.

use crate::values::store::Value;
use crate::values::two_heap::kernel::{LANES, Target, Tile, Wanted};
use crate::values::two_heap::parts::Parts;
use std::arch::x86_64::*;
use std::mem::MaybeUninit;

/// With fewer parts than this, shifting bits into place is faster.
pub(in super::super) const LEAST_PARTS: usize = 128;

/// The parts in one register.
const GROUP: usize = 32;

/// The tables are made anew after a stage. Each is as long as all before it, within these bounds. The longest still
/// keeps its parts and their partners in the first-level cache, for all tiles.
const FIRST_STAGE: usize = 256;
const LONGEST_STAGE: usize = 1024;

/// One bit for each value modulo 1,024.
type Table = [__m512i; 2];
const TABLE_WORDS: usize = size_of::<Table>() / 8;

/// The options of one stage that passed, for each lane. A store across two pages is very slow, and most stores land
/// near the start of a list, so no list starts near the end of a page.
#[repr(align(4096))]
struct Passed([[MaybeUninit<u16>; LONGEST_STAGE + 2 * GROUP]; LANES]);

/// Some parts, laid out for [`sift`].
struct Stage<'a> {
    /// For each part, the index of its partner in the first remainder.
    partners: &'a [usize],
    values: &'a [u16],
}

/// See [`Kernels::mark_wanted`](super::super::Kernels::mark_wanted). It takes 16-bit values.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,bmi2,popcnt")]
pub(in super::super) fn mark<V: Value>(target: Target<V>, parts: Parts, wanted: Wanted) {
    let (lanes, Target { tiles, words, g, first }) = (target.lanes(), target);
    assert!(size_of::<V>() == 2 && parts.has_partners_in(g.len(), first..first + lanes));
    let (mut partners, mut values) = (Vec::with_capacity(parts.len() + GROUP), Vec::with_capacity(parts.len() + GROUP));
    for run in parts.scattered_runs(2 * GROUP) {
        partners.extend(run.heaps().iter().map(|heap| first - heap));
        values.extend(run.values().iter().map(|&value| value as u16));
    }
    // The first part fills the last group.
    while !partners.len().is_multiple_of(GROUP) {
        partners.push(partners[0]);
        values.push(values[0]);
    }
    // Each lane has a row of whole tables: the wanted values that it still lacks.
    let row = words.next_multiple_of(TABLE_WORDS);
    let mut lacking = vec![0; lanes * row];
    for (lane, lacking) in lacking.chunks_mut(row).enumerate() {
        wanted.unmarked(&tiles[lane / LANES * words..][..words], lane, lacking);
    }
    let sought = lacking.clone();
    let shortest = if wanted.lacks_many(tiles) { FIRST_STAGE } else { LONGEST_STAGE };
    let mut passed = Passed([[MaybeUninit::uninit(); _]; LANES]);
    let mut marks = [0; 1 << 16];
    let mut done = 0;
    while done < partners.len() {
        let next = done..partners.len().min(done + done.clamp(shortest, LONGEST_STAGE));
        done = next.end;
        let stage = Stage { partners: &partners[next.clone()], values: &values[next] };
        for (tile, lacking) in lacking.chunks_mut(LANES * row).enumerate() {
            // SAFETY: by the first assertion, every lane has its partners in `g`, and they have 16 bits.
            let options = unsafe { sift(g.as_ptr().cast(), tile, &stage, lacking, &mut passed) };
            for (lacking, options) in lacking.chunks_mut(row).zip(options) {
                if options.len() > 2 * words {
                    strike_many(&mut lacking[..words], options, &mut marks);
                } else {
                    strike(lacking, options);
                }
            }
        }
    }
    record(tiles, words, &sought, &lacking);
}

/// Marks the values that each lane's row had in `sought` and no longer has in `lacking`.
#[inline(never)]
fn record(tiles: &mut [Tile], words: usize, sought: &[u64], lacking: &[u64]) {
    let row = words.next_multiple_of(TABLE_WORDS);
    for (lane, (sought, lacking)) in sought.chunks(row).zip(lacking.chunks(row)).enumerate() {
        for (tile, (sought, lacking)) in
            tiles[lane / LANES * words..][..words].iter_mut().zip(sought.iter().zip(lacking))
        {
            tile.0[lane % LANES] |= sought ^ lacking;
        }
    }
}

#[inline(never)]
#[target_feature(enable = "bmi2")]
fn strike(lacking: &mut [u64], options: &[u16]) {
    // Each change must wait for the last one to the same place, and halves of words meet less often.
    // SAFETY: any four bytes are a `u32`.
    let halves = unsafe { lacking.align_to_mut::<u32>().1 };
    for &option in options {
        if let Some(half) = halves.get_mut(usize::from(option) / 32) {
            *half &= !(1 << (option % 32));
        }
    }
}

/// A byte is set faster than a bit, but then all words must be packed. The `marks` of those are 0 between calls.
#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw")]
fn strike_many(lacking: &mut [u64], options: &[u16], marks: &mut [u8; 1 << 16]) {
    options.iter().for_each(|&option| marks[usize::from(option)] = u8::MAX);
    for (word, marks) in lacking.iter_mut().zip(marks.as_chunks_mut::<64>().0) {
        // SAFETY: a register is 64 bytes.
        *word &= !_mm512_movepi8_mask(unsafe { std::mem::transmute::<[u8; 64], __m512i>(*marks) });
        marks.fill(0);
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn fold(lacking: &[u64]) -> Table {
    let mut table = [_mm512_setzero_si512(); 2];
    for block in lacking.as_chunks::<TABLE_WORDS>().0 {
        // SAFETY: it reads the bytes of the block, and any bytes make a table.
        let block = unsafe { block.as_ptr().cast::<Table>().read_unaligned() };
        table = [_mm512_or_si512(table[0], block[0]), _mm512_or_si512(table[1], block[1])];
    }
    table
}

/// The options that the table of each lane in a tile lets through. `g` must have all their partners.
#[inline(never)]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,popcnt")]
unsafe fn sift<'a>(
    g: *const u16,
    tile: usize,
    stage: &Stage,
    lacking: &[u64],
    Passed(passed): &'a mut Passed,
) -> [&'a [u16]; LANES] {
    assert!(stage.partners.len() <= LONGEST_STAGE);
    let mut tables = [[_mm512_setzero_si512(); 2]; LANES];
    for (lane, table) in tables.iter_mut().enumerate() {
        *table = fold(&lacking[lane * (lacking.len() / LANES)..][..lacking.len() / LANES]);
    }
    // The compiler would test a bit that it knows in two instructions.
    let one = std::hint::black_box(_mm512_set1_epi16(1));
    let mut counts = [0; LANES];
    for (indices, values) in stage.partners.as_chunks::<GROUP>().0.iter().zip(stage.values.as_chunks::<GROUP>().0) {
        let mut rows = [_mm512_setzero_si512(); LANES];
        for (index, row) in rows.iter_mut().enumerate() {
            // SAFETY: the caller vouches for these 8 values.
            let partners =
                |quarter: usize| unsafe { _mm_loadu_si128(g.add(tile * LANES + indices[8 * quarter + index]).cast()) };
            *row = _mm512_castsi128_si512(partners(0));
            *row = _mm512_inserti32x4::<1>(*row, partners(1));
            *row = _mm512_inserti32x4::<2>(*row, partners(2));
            *row = _mm512_inserti32x4::<3>(*row, partners(3));
        }
        // Four tiles share a cache line, so each fetches the next one for a quarter of the parts.
        for index in indices.as_chunks::<8>().0[tile % 4] {
            _mm_prefetch::<_MM_HINT_T0>(g.wrapping_add((tile + 6) * LANES + index).cast());
        }
        // SAFETY: it reads the 32 values.
        let values = unsafe { _mm512_loadu_si512(values.as_ptr().cast()) };
        let partners = transpose(rows);
        for lane in 0..LANES {
            let options = _mm512_xor_si512(partners[lane], values);
            let entries = _mm512_permutex2var_epi16(tables[lane][0], _mm512_srli_epi16::<4>(options), tables[lane][1]);
            let passes = _mm512_test_epi16_mask(_mm512_shrdv_epi16(entries, entries, options), one);
            let kept = _mm512_maskz_compress_epi16(passes, options);
            // SAFETY: the count is at most the number of earlier parts, so a whole group fits after it.
            unsafe { _mm512_storeu_si512(passed[lane].as_mut_ptr().add(counts[lane]).cast(), kept) };
            counts[lane] += passes.count_ones() as usize;
        }
    }
    let mut options = [&[][..]; LANES];
    for lane in 0..LANES {
        // SAFETY: that many have been written.
        options[lane] = unsafe { std::slice::from_raw_parts(passed[lane].as_ptr().cast(), counts[lane]) };
    }
    options
}

/// Transposes the 8 by 8 values in each quarter of the registers.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn transpose(rows: [__m512i; LANES]) -> [__m512i; LANES] {
    let by_16 = |a, b| (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b));
    let by_32 = |a, b| (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
    let by_64 = |a, b| (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
    let (a, b, c, d) =
        (by_16(rows[0], rows[1]), by_16(rows[2], rows[3]), by_16(rows[4], rows[5]), by_16(rows[6], rows[7]));
    let (a, b, c, d) = (by_32(a.0, b.0), by_32(a.1, b.1), by_32(c.0, d.0), by_32(c.1, d.1));
    let (a, b, c, d) = (by_64(a.0, c.0), by_64(a.1, c.1), by_64(b.0, d.0), by_64(b.1, d.1));
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}
