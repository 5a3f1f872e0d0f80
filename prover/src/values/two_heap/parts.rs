//! Lists of heaps that are tried as one part of every split.

use crate::values::store::Value;
use std::ops::Range;

/// Heaps in increasing order, with their values.
#[derive(Default)]
pub(super) struct PartList {
    heaps: Vec<usize>,
    values: Vec<u32>,
}

impl PartList {
    pub(super) fn len(&self) -> usize {
        self.heaps.len()
    }

    pub(super) fn all(&self) -> Parts<'_> {
        Parts { heaps: &self.heaps, values: &self.values }
    }

    pub(super) fn within(&self, range: Range<usize>) -> Parts<'_> {
        // Most ranges have a whole list.
        if self.heaps.first().into_iter().chain(self.heaps.last()).all(|heap| range.contains(heap)) {
            return self.all();
        }
        let [start, end] = [range.start, range.end].map(|bound| self.heaps.partition_point(|&heap| heap < bound));
        self.all().slice(start..end.max(start))
    }
}

/// A heap that is already listed is not added again.
impl Extend<(usize, u32)> for PartList {
    fn extend<I: IntoIterator<Item = (usize, u32)>>(&mut self, parts: I) {
        for (heap, value) in parts {
            let is_last = self.heaps.last().is_none_or(|&last| last < heap);
            if let Err(index) = if is_last { Err(self.len()) } else { self.heaps.binary_search(&heap) } {
                self.heaps.insert(index, heap);
                self.values.insert(index, value);
            }
        }
    }
}

impl FromIterator<(usize, u32)> for PartList {
    fn from_iter<I: IntoIterator<Item = (usize, u32)>>(parts: I) -> PartList {
        let mut list = PartList::default();
        list.extend(parts);
        list
    }
}

/// A stretch of a [`PartList`].
#[derive(Clone, Copy)]
pub(super) struct Parts<'a> {
    heaps: &'a [usize],
    values: &'a [u32],
}

impl<'a> Parts<'a> {
    pub(super) fn heaps(self) -> &'a [usize] {
        self.heaps
    }

    pub(super) fn values(self) -> &'a [u32] {
        self.values
    }

    pub(super) fn len(self) -> usize {
        self.heaps.len()
    }

    /// Whether each of `remainders`, less any of these heaps, is an index below `len`. Unsafe code relies on it.
    pub(super) fn has_partners_in(self, len: usize, remainders: Range<usize>) -> bool {
        let ends = self.heaps.first().zip(self.heaps.last());
        ends.is_none_or(|(&least, &most)| most <= remainders.start && remainders.end - least <= len)
    }

    pub(super) fn slice(self, indices: Range<usize>) -> Parts<'a> {
        Parts { heaps: &self.heaps[indices.clone()], values: &self.values[indices] }
    }

    pub(super) fn chunks(self, len: usize) -> impl Iterator<Item = Parts<'a>> {
        self.heaps.chunks(len).zip(self.values.chunks(len)).map(|(heaps, values)| Parts { heaps, values })
    }

    /// All parts in runs of `len`, but for one that is shorter. Parts of a similar size make similar options, so any
    /// few runs in a row come from all over the list.
    #[cfg(target_arch = "x86_64")]
    pub(super) fn scattered_runs(self, len: usize) -> impl Iterator<Item = Parts<'a>> {
        let round = self.len().div_ceil(len).next_power_of_two();
        let starts = (0..round).map(move |index| len * index.reverse_bits().rotate_left(round.ilog2()));
        starts.filter(move |&start| start < self.len()).map(move |start| self.slice(start..self.len().min(start + len)))
    }

    /// Whether one of these parts gives `remainder` the option `value`.
    pub(super) fn give<V: Value>(self, g: &[V], remainder: usize, value: u32) -> bool {
        assert!(self.has_partners_in(g.len(), remainder..remainder + 1));
        // SAFETY: by the assertion, each partner is in `g`.
        let gives = |&heap: &usize, &own: &u32| own ^ value == unsafe { *g.get_unchecked(remainder - heap) }.into();
        let ((heaps, last_heaps), (values, last_values)) = (self.heaps.as_chunks::<8>(), self.values.as_chunks::<8>());
        heaps.iter().zip(values).any(|(heaps, values)| (0..8).any(|at| gives(&heaps[at], &values[at])))
            || last_heaps.iter().zip(last_values).any(|(heap, own)| gives(heap, own))
    }

    pub(super) fn iter(self) -> impl Iterator<Item = (usize, u32)> + Clone + 'a {
        self.heaps.iter().copied().zip(self.values.iter().copied())
    }
}
