//! A stretch of the splits in two of one size, and the look through it for one value.

use crate::values::backend::Backend;
use crate::values::store::Value;
use rayon::prelude::*;
use std::ops::Range;

/// A longer stretch is shared among threads, in pieces of this many splits.
const PIECE: usize = 1 << 20;

/// Splits are visited in runs of this length, so many at a time.
const RUN: usize = 32;
const RUNS: usize = 8;

/// Roughly what it costs to begin a look, and to compare one split.
const CYCLES_A_LOOK: f64 = 80.0;
const CYCLES_A_SPLIT: f64 = 0.15;

/// Roughly what a look through so many splits costs.
pub(super) fn cycles(splits: usize) -> f64 {
    CYCLES_A_LOOK + CYCLES_A_SPLIT * splits as f64
}

/// The splits whose first parts are consecutive. Split `i` has the value `low[i] xor high[len − 1 − i]`.
#[derive(Clone, Copy, Default)]
pub(super) struct Splits<'a, V> {
    low: &'a [V],
    high: &'a [V],
}

impl<'a, V: Value> Splits<'a, V> {
    /// The splits of `size` into one of `parts` and the rest.
    #[inline(always)]
    pub(super) fn of(size: usize, parts: Range<usize>, g: &'a [V]) -> Self {
        Splits::with_partners(size, parts, g, g)
    }

    /// The same, where the partner of part `a` is `partners[index − a]`.
    #[inline(always)]
    pub(super) fn with_partners(index: usize, parts: Range<usize>, g: &'a [V], partners: &'a [V]) -> Self {
        if parts.is_empty() {
            return Splits::default();
        }
        Splits { high: &partners[index + 1 - parts.end..=index - parts.start], low: &g[parts] }
    }

    pub(super) fn len(self) -> usize {
        self.low.len()
    }

    /// Calls `visit` with the value of each split.
    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(u32)) {
        // The values of some runs are worked out in vectors, and then handed over one by one.
        let mut runs = [[V::default(); RUN]; RUNS];
        let ((low, last_low), (last_high, high)) = (self.low.as_chunks::<RUN>(), self.high.as_rchunks::<RUN>());
        for (low, high) in low.chunks(RUNS).zip(high.rchunks(RUNS)) {
            for (values, (&low, &high)) in runs.iter_mut().zip(low.iter().zip(high.iter().rev())) {
                let mut xors = low;
                for place in 0..RUN {
                    xors[place] = low[place] ^ high[RUN - 1 - place];
                }
                *values = xors;
            }
            for values in &runs[..low.len()] {
                // The compiler would take each value out of a vector, which is slower than loading it.
                visit_by_twos(std::hint::black_box(values), &mut visit);
            }
        }
        last_low.iter().zip(last_high.iter().rev()).for_each(|(&a, &b)| visit((a ^ b).into()));
    }

    /// The index of the first split that has `value`.
    #[inline(always)]
    pub(super) fn find(self, backend: Backend, value: u32) -> Option<usize> {
        // No xor of two values is wider than they are.
        let value = V::try_from(value).ok()?;
        let in_piece = move |start: usize| {
            let (len, end) = (self.len(), self.len().min(start + PIECE));
            let place = backend.enable(
                #[inline(always)]
                || find(&self.low[start..end], &self.high[len - end..len - start], value),
            );
            Some(start + place?)
        };
        match self.len() {
            0 => None,
            1..=PIECE => in_piece(0),
            len => (0..len).into_par_iter().step_by(PIECE).find_map_first(in_piece),
        }
    }
}

/// Values of 16 bits are read two at a time, which leaves more room for the stores of `visit`.
#[inline(always)]
pub(super) fn visit_by_twos<V: Value, const N: usize>(values: &[V; N], mut visit: impl FnMut(u32)) {
    const { assert!(N.is_multiple_of(2)) };
    for two in values.as_chunks::<2>().0 {
        if size_of::<V>() == 2 {
            // SAFETY: these are four bytes, and any four are a `u32`.
            let both = unsafe { two.as_ptr().cast::<u32>().read_unaligned() };
            visit(both & 0xffff);
            visit(both >> 16);
        } else {
            two.iter().for_each(|&value| visit(value.into()));
        }
    }
}

#[inline(always)]
fn find<V: Value>(low: &[V], high: &[V], value: V) -> Option<usize> {
    match low.len() {
        128.. => find_by_runs::<V, 128>(low, high, value),
        16.. => find_by_runs::<V, 16>(low, high, value),
        _ => low.iter().zip(high.iter().rev()).position(|(&a, &b)| a ^ b == value),
    }
}

/// The compiler vectorises loops of a fixed length that have no early exit. There must be a whole run of splits.
#[inline(always)]
fn find_by_runs<V: Value, const RUN: usize>(low: &[V], high: &[V], value: V) -> Option<usize> {
    let last = low.len() - RUN;
    let mut start = 0;
    for (low, high) in low.as_chunks::<RUN>().0.iter().zip(high.as_rchunks::<RUN>().1.iter().rev()) {
        let mut is_found = false;
        for place in 0..RUN {
            is_found |= low[place] ^ high[RUN - 1 - place] == value;
        }
        if is_found {
            break;
        }
        start += RUN;
    }
    // The last run reaches back to be whole.
    let start = start.min(last);
    let (low, high) = (&low[start..][..RUN], &high[last - start..][..RUN]);
    let mut first = u16::MAX;
    for place in 0..RUN {
        first = first.min(if low[place] ^ high[RUN - 1 - place] == value { place as u16 } else { u16::MAX });
    }
    (first != u16::MAX).then_some(start + usize::from(first))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The splits of an odd size, of which only the one at `part` has the value 3.
    fn assert_found<V: Value + From<u8>>(count: usize, parts: impl Iterator<Item = usize>) {
        let size = 2 * count + 1;
        let mut g = vec![V::default(); size];
        for part in parts {
            (g[part], g[size - part]) = (1.into(), 2.into());
            for backend in Backend::available() {
                let splits = Splits::of(size, 1..count + 1, &g);
                assert_eq!(splits.find(backend, 3), Some(part - 1), "{count} splits on {backend:?}");
                assert_eq!(splits.find(backend, 1), None);
            }
            (g[part], g[size - part]) = Default::default();
        }
    }

    #[test]
    fn each_split_is_found_at_each_width() {
        for count in [1, 15, 16, 17, 127, 128, 129, 255, 256, 300] {
            assert_found::<u8>(count, 1..=count);
            assert_found::<u16>(count, 1..=count);
            assert_found::<u32>(count, 1..=count);
        }
    }

    #[test]
    fn no_split_is_missed_between_the_pieces_of_threads() {
        assert_found::<u8>(2 * PIECE + 1, [PIECE, PIECE + 1, 2 * PIECE, 2 * PIECE + 1].into_iter());
    }

    #[test]
    fn each_split_is_visited_once() {
        let g: Vec<u16> = (0..2400).map(|heap| heap * heap % 251 * 7).map(|value: u32| value as u16).collect();
        for end in (3..80).chain(510..520).chain([1027, 1200]) {
            let mut found = Vec::new();
            Splits::of(2399, 3..end, &g).for_each(|value| found.push(value));
            assert_eq!(found, Vec::from_iter((3..end).map(|part| u32::from(g[part] ^ g[2399 - part]))));
        }
    }

    #[test]
    fn a_value_wider_than_the_table_is_not_found() {
        assert_eq!(Splits::of(3, 1..2, &[0u8, 1, 2]).find(Backend::default(), 256 + 3), None);
    }
}
