//! A list of parts that is sorted into strong ones, whose options are all marked, and tiers of weak ones.

use super::parts::PartList;
use std::ops::Deref;

/// With fewer heaps, a [ranking](super::ranking) would cost more than it saves.
const FEWEST_HEAPS: usize = 1 << 15;

/// Weak parts, which are compared with [shortlists](super::shortlist) of one length.
pub(super) struct Tier {
    pub(super) length: usize,
    pub(super) parts: PartList,
    /// The same, by their size modulo 8.
    pub(super) classes: [PartList; 8],
}

impl Tier {
    pub(super) fn new(length: usize, mut parts: Vec<(usize, u32)>) -> Tier {
        parts.sort_unstable();
        let classes = std::array::from_fn(|class| parts.iter().copied().filter(|part| part.0 % 8 == class).collect());
        Tier { length, parts: parts.into_iter().collect(), classes }
    }
}

/// It derefs to all parts. Each of those is [`strong`](Self::strong), or in one of the [`tiers`](Self::tiers).
#[derive(Default)]
pub(super) struct Ranked {
    all: PartList,
    /// It is empty while there are no tiers.
    strong: PartList,
    tiers: Vec<Tier>,
    /// How many parts there were at the last ranking, and how many heaps.
    ranked: usize,
    ranked_at: usize,
}

impl Ranked {
    pub(super) fn strong(&self) -> &PartList {
        if self.tiers.is_empty() { &self.all } else { &self.strong }
    }

    /// The longest shortlists come first.
    pub(super) fn tiers(&self) -> &[Tier] {
        &self.tiers
    }

    /// Whether enough has changed, now that `heaps` are known, to pay for a new ranking.
    pub(super) fn is_stale(&self, heaps: usize) -> bool {
        heaps >= FEWEST_HEAPS && (heaps >= 2 * self.ranked_at || self.all.len() > self.ranked + self.ranked / 4 + 256)
    }

    /// Makes the parts of `tiers` weak and all others strong, now that `heaps` are known.
    pub(super) fn set_tiers(&mut self, tiers: Vec<Tier>, heaps: usize) {
        let mut weak: Vec<_> = tiers.iter().map(|tier| tier.parts.all().iter().peekable()).collect();
        let is_strong = |part: &(usize, u32)| weak.iter_mut().all(|weak| weak.next_if_eq(part).is_none());
        self.strong = self.all().iter().filter(|_| !tiers.is_empty()).filter(is_strong).collect();
        drop(weak);
        (self.tiers, self.ranked, self.ranked_at) = (tiers, self.all.len(), heaps);
    }
}

impl Deref for Ranked {
    type Target = PartList;

    fn deref(&self) -> &PartList {
        &self.all
    }
}

/// New parts are strong.
impl Extend<(usize, u32)> for Ranked {
    fn extend<I: IntoIterator<Item = (usize, u32)>>(&mut self, parts: I) {
        for part in parts {
            self.all.extend([part]);
            self.strong.extend((!self.tiers.is_empty()).then_some(part));
        }
    }
}
