//! Tries weak parts on a *shortlist* of each remainder: the least few wanted values that it still lacks.

use super::Context;
use super::kernel::{self, LANES, Row, SLICED_LANES, Target, Tile, Wanted};
use super::ranked::Tier;
use crate::support::bits;
use crate::values::store::Value;
use std::mem::MaybeUninit;
use std::ops::Range;

/// Shortlists are drawn from at most so many words.
pub(super) const MOST_WORDS: usize = 63;

/// Tries the parts of `tier` that lie in `far`. Returns for each lane the value from which on a wanted option may have been
/// left unmarked. Only [`SLICED_LANES`] remainders at once get shortlists.
pub(super) fn mark<V: Value>(
    context: Context,
    target: Target<V>,
    tier: &Tier,
    far: &Range<usize>,
    wanted: Wanted,
) -> Row {
    let (Context { kernels, slices, .. }, Tier { length, parts, classes }) = (context, tier);
    if target.lanes() != SLICED_LANES {
        kernels.mark_wanted(target, parts.within(far.clone()), wanted);
        return [u16::MAX; _];
    }
    let Target { tiles, words, first, .. } = target;
    let (mut rows, mut ends) = (vec![[0; _]; *length], [0; _]);
    kernels.0.enable(
        #[inline(always)]
        || {
            for (index, tiles) in tiles.chunks(words).enumerate() {
                ends.as_chunks_mut().0[index] = draw_up(&mut rows, index, tiles, wanted);
            }
        },
    );
    let found = kernels.compare(&rows, slices, first, &classes.each_ref().map(|list| list.within(far.clone())));
    kernels.0.enable(
        #[inline(always)]
        || {
            for (row, found) in rows.iter().zip(&found) {
                for (word, &lanes) in found.0.iter().enumerate() {
                    for lane in bits::members(lanes).map(|bit| 64 * word + bit) {
                        kernel::mark_one(&mut tiles[lane / LANES * words..][..words], lane % LANES, row[lane].into());
                    }
                }
            }
        },
    );
    ends
}

/// Writes the shortlists of one tile, and returns for each the first value that is lacking but not on it.
/// Where few are lacking, values past the tracked ones follow.
#[inline(always)]
fn draw_up(rows: &mut [Row], index: usize, tiles: &[Tile], wanted: Wanted) -> [u16; LANES] {
    let words = tiles.len();
    // The word past the last lacks every value, so each step finds one.
    let (mut lacking, mut open) = ([[MaybeUninit::uninit(); LANES]; MOST_WORDS + 1], [1 << words; LANES]);
    lacking[words] = [MaybeUninit::new(u64::MAX); LANES];
    for (word, tile) in tiles.iter().enumerate() {
        let (marks, wanted) = (tile.0, wanted.sets.map(|set| set[word]));
        for lane in 0..LANES {
            let values = wanted[lane % 2] & !marks[lane];
            lacking[word][lane].write(values);
            open[lane] |= u64::from(values != 0) << word;
        }
    }
    // It has no branch, since none could be predicted.
    let mut take_least = |lane: usize| {
        let word = open[lane].trailing_zeros() as usize % (MOST_WORDS + 1);
        // SAFETY: `open` has only words that were written.
        let values = unsafe { lacking[word][lane].assume_init_mut() };
        let least = 64 * word as u16 + values.trailing_zeros() as u16;
        *values &= *values - 1;
        open[lane] ^= u64::from(*values == 0) << word;
        least
    };
    for row in rows {
        for (lane, place) in row.as_chunks_mut::<LANES>().0[index].iter_mut().enumerate() {
            *place = take_least(lane);
        }
    }
    std::array::from_fn(take_least)
}
