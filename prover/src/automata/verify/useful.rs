//! The splits that a proof of AU4 uses, and the steps among them.

use super::prospects::Prospects;
use super::splits::{LEAD_STEPS, Reader, Split};
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::word::Letter;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The numbers of some splits, each once.
pub(super) type Set = Vec<u32>;

/// Numbers each split that is met. The twins are useful from the start, and others become so.
#[derive(Default)]
pub(super) struct Useful {
    splits: Vec<Split>,
    numbers: FxHashMap<Split, u32>,
    is_useful: Vec<bool>,
    /// For each split and letter, the stretch of `targets` that it leads to, once that has been asked.
    stretches: Vec<[Option<Range<u32>>; 5]>,
    targets: Vec<u32>,
    prospects: Prospects,
}

impl Useful {
    pub(super) fn numbered(&self) -> usize {
        self.splits.len()
    }

    pub(super) fn split(&self, number: u32) -> Split {
        self.splits[number as usize]
    }

    pub(super) fn number(&mut self, split: Split) -> u32 {
        *self.numbers.entry(split).or_insert_with(|| {
            self.splits.push(split);
            self.is_useful.push(split.is_twin());
            self.stretches.push(Default::default());
            self.splits.len() as u32 - 1
        })
    }

    pub(super) fn is_useful(&self, number: u32) -> bool {
        self.is_useful[number as usize]
    }

    pub(super) fn mark(&mut self, numbers: &Set) {
        numbers.iter().for_each(|&number| self.is_useful[number as usize] = true);
    }

    /// The useful splits that are no twins.
    pub(super) fn hints(&self) -> impl Iterator<Item = Split> {
        self.splits
            .iter()
            .zip(&self.is_useful)
            .filter(|&(split, &used)| used && !split.is_twin())
            .map(|(&split, _)| split)
    }

    /// Where to find, with [`Useful::targets`], every split that `letter` leads to from one.
    pub(super) fn lead(
        &mut self,
        reader: Reader,
        from: u32,
        letter: Letter,
        effort: &mut Effort,
    ) -> Result<Range<u32>, GaveUp> {
        if let Some(stretch) = &self.stretches[from as usize][usize::from(letter)] {
            return Ok(stretch.clone());
        }
        let (start, mut searched) = (self.targets.len() as u32, 0);
        reader.lead(self.split(from), letter, |split| {
            if !split.is_twin() || self.prospects.has_one(reader, split, &mut searched) {
                let number = self.number(split);
                self.targets.push(number);
            }
        });
        let stretch = start..self.targets.len() as u32;
        effort.spend((1 + searched) * LEAD_STEPS + 50 * stretch.len())?;
        Ok(self.stretches[from as usize][usize::from(letter)].insert(stretch).clone())
    }

    pub(super) fn targets(&self, stretch: Range<u32>) -> &[u32] {
        &self.targets[stretch.start as usize..stretch.end as usize]
    }

    /// Puts in `image` the useful splits that `letter` leads to from a set.
    pub(super) fn image(
        &mut self,
        reader: Reader,
        set: &Set,
        letter: Letter,
        image: &mut Marked,
        effort: &mut Effort,
    ) -> Result<(), GaveUp> {
        image.clear();
        let mut steps = 100;
        for &from in set {
            let stretch = self.lead(reader, from, letter, effort)?;
            steps += 5 + 3 * stretch.len();
            self.targets(stretch).iter().filter(|&&target| self.is_useful(target)).for_each(|&n| image.insert(n));
        }
        effort.spend(steps)
    }
}

/// A set that answers at once whether a split is in it.
#[derive(Default)]
pub(super) struct Marked {
    members: Set,
    marks: Vec<bool>,
}

impl Marked {
    pub(super) fn members(&self) -> &Set {
        &self.members
    }

    pub(super) fn contains(&self, number: u32) -> bool {
        self.marks.get(number as usize) == Some(&true)
    }

    fn insert(&mut self, number: u32) {
        if self.marks.len() <= number as usize {
            self.marks.resize(2 * number as usize + 1, false);
        }
        if !std::mem::replace(&mut self.marks[number as usize], true) {
            self.members.push(number);
        }
    }

    fn clear(&mut self) {
        self.members.drain(..).for_each(|number| self.marks[number as usize] = false);
    }
}
