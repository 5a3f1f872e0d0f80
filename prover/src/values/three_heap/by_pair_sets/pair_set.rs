//! The pair set of a size `m`: values `G(a) xor G(m − a)`.
//!
//! It has those of every split with a listed part, and of the splits whose smaller part is within some depth.

use super::masks::Masks;
use super::{STRIP, Strip};
use crate::support::bits;
use crate::values::backend::Backend;
use crate::values::splits::Splits;
use crate::values::store::Value;
use rayon::prelude::*;
use std::cell::RefCell;
use std::ops::Range;

/// With this many marks, no value of 16 bits needs a bounds check.
const FEWEST_MARKS: usize = 1 << 16;

thread_local! {
    /// A byte for each value, zero between calls. Setting a byte takes a store, where a bit takes a load as well.
    static MARKS: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct PairSet {
    pub(super) values: Box<[Strip]>,
    /// Once finished, it has every split whose smaller part is below this.
    pub(super) first_unread: usize,
    /// Until then, it lacks the splits with a part of this size or more.
    first_late: usize,
}

/// Begins the sets of `sizes` in parallel, from `depth` splits each whose parts are both in `g`.
pub(super) fn begin_all<V: Value>(
    backend: Backend,
    masks: &Masks,
    g: &[V],
    sizes: Range<usize>,
    depth: usize,
) -> Vec<PairSet> {
    let begin = |size| {
        MARKS.with_borrow_mut(|marks| {
            marks.resize(masks.bound.max(FEWEST_MARKS), 0);
            backend.enable(
                #[inline(always)]
                || PairSet::begin(backend, masks, g, size, depth, marks),
            )
        })
    };
    sizes.into_par_iter().with_min_len(4).with_max_len(8).map(begin).collect()
}

impl PairSet {
    #[inline(always)]
    fn begin<V: Value>(
        backend: Backend,
        masks: &Masks,
        g: &[V],
        size: usize,
        depth: usize,
        marks: &mut [u8],
    ) -> PairSet {
        assert!(marks.len() >= FEWEST_MARKS);
        let mut mark = |value: u32| marks[value as usize] = u8::MAX;
        let least_part = (size + 1).saturating_sub(g.len()).max(1);
        let first_unread = least_part.saturating_add(depth).min(size / 2 + 1);
        Splits::of(size, least_part..first_unread, g).for_each(&mut mark);
        let [start, end] = [first_unread.max(least_part), (size + 1).saturating_sub(first_unread)]
            .map(|bound| masks.listed.partition_point(|&part| part < bound));
        for &part in &masks.listed[start..end.max(start)] {
            mark((g[part] ^ g[size - part]).into());
        }
        let mut values = vec![[0; STRIP]; masks.bound.div_ceil(64 * STRIP)].into_boxed_slice();
        for (word, bytes) in values.as_flattened_mut().iter_mut().zip(marks.as_chunks_mut().0) {
            *word = backend.top_bits(bytes);
            *bytes = [0; 64];
        }
        PairSet { values, first_unread, first_late: g.len() }
    }

    /// Adds the splits that came too late. `g` must cover every part of `size`.
    pub(super) fn finish<V: Value>(&mut self, g: &[V], size: usize) {
        let set = self.values.as_flattened_mut();
        Splits::of(size, self.first_late..size, g).for_each(|value| bits::insert(set, value as usize));
    }
}
