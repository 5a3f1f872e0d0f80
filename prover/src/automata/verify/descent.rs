//! AU4 within tiles, where no word comes back to a state.
//!
//! A goal is proved once its successors are, and then stays proved. It is kept with only the splits that they need, its
//! *core*, and so it covers far more goals than it would with all that it had.

use super::goals::Goal;
use super::lower_values::Reached;
use super::splits::Reader;
use super::useful::{Marked, Set};
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::word::Letter;
use std::cmp::Reverse;

/// A word that needs a move, and that leads to none from the first goal, by any splits.
pub(super) type Miss = Vec<Letter>;

/// Proves a goal whose states are tiles, and makes useful whatever splits that takes.
pub(super) fn prove(
    reader: Reader,
    reached: &mut Reached,
    Goal { stage, splits }: Goal,
    effort: &mut Effort,
) -> Result<Option<Miss>, GaveUp> {
    let mut descent = Descent { reader, reached, sets: vec![splits], word: Vec::new(), image: Marked::default() };
    Ok(descent.proof(stage, effort)?.is_none().then_some(descent.word))
}

struct Descent<'a> {
    reader: Reader<'a>,
    reached: &'a mut Reached,
    /// The splits of the goal at hand, after those of each goal on the way to it.
    sets: Vec<Set>,
    word: Vec<Letter>,
    image: Marked,
}

impl Descent<'_> {
    /// The place of a proved goal that covers the one at hand. With `None`, the word is a miss.
    fn proof(&mut self, stage: u32, effort: &mut Effort) -> Result<Option<usize>, GaveUp> {
        if self.reached.stages.needs_move(self.reader, stage) {
            let found = self.a_move(effort)?;
            return Ok(found.map(|number| self.reached.proved.push(Goal { stage, splits: vec![number] })));
        }
        let mut needed = Vec::new();
        for letter in 0..4 {
            let Reached { stages, useful, proved, .. } = &mut *self.reached;
            let Some(next) = stages.after(self.reader, stage, letter) else { continue };
            useful.image(self.reader, &self.sets[self.word.len()], letter, &mut self.image, effort)?;
            let mut cover = proved.cover(next, &self.image, effort)?;
            if cover.is_none() {
                self.sets.push(self.image.members().clone());
                self.word.push(letter);
                cover = self.proof(next, effort)?;
                if cover.is_none() {
                    return Ok(None);
                }
                self.sets.pop();
                self.word.pop();
            }
            let cover = self.reached.proved.at(cover.expect("it is proved"));
            needed.extend(cover.splits.iter().map(|&number| (letter, number)));
        }
        let splits = self.core(needed, effort)?;
        Ok(Some(self.reached.proved.push(Goal { stage, splits })))
    }

    /// A move in the goal at hand. If it has none, the goals on the way gain the splits of one.
    fn a_move(&mut self, effort: &mut Effort) -> Result<Option<u32>, GaveUp> {
        let Reached { useful, witnesses, .. } = &mut *self.reached;
        let mut kept = self.word.len();
        if let Some(&number) = self.sets[kept].iter().find(|&&number| self.reader.is_move(useful.split(number))) {
            return Ok(Some(number));
        }
        while kept > 0 {
            kept = kept.saturating_sub(1 + (self.word.len() - kept) / 2);
            if let Some(splits) = witnesses.find(self.reader, useful, &self.sets[kept], &self.word[kept..], effort)? {
                useful.mark(&splits);
                for (set, number) in self.sets.iter_mut().rev().zip(&splits) {
                    set.extend(Some(number).filter(|number| !set.contains(number)));
                }
                return Ok(Some(splits[0]));
            }
        }
        Ok(None)
    }

    /// A few splits of the goal at hand, from which each of these letters leads to the split beside it.
    fn core(&mut self, mut needed: Vec<(Letter, u32)>, effort: &mut Effort) -> Result<Set, GaveUp> {
        let useful = &mut self.reached.useful;
        needed.sort_unstable();
        // Each split, with the places in `needed` that it leads to.
        let mut offers = Vec::new();
        for &from in &self.sets[self.word.len()] {
            let mut places = Vec::new();
            for run in needed.chunk_by(|left, right| left.0 == right.0) {
                let (letter, stretch) = (run[0].0, useful.lead(self.reader, from, run[0].0, effort)?);
                effort.spend(10 + 10 * stretch.len())?;
                places
                    .extend(useful.targets(stretch).iter().filter_map(|&to| needed.binary_search(&(letter, to)).ok()));
            }
            places.sort_unstable();
            places.dedup();
            offers.push((from, places));
        }
        let (mut core, mut is_met) = (Vec::new(), vec![false; needed.len()]);
        loop {
            offers.retain_mut(|(_, places)| {
                places.retain(|&place| !is_met[place]);
                !places.is_empty()
            });
            effort.spend(100 + 10 * offers.len())?;
            let best = offers.iter().max_by_key(|(from, places)| (places.len(), Reverse(*from)));
            let Some((from, places)) = best else { return Ok(core) };
            places.iter().for_each(|&place| is_met[place] = true);
            core.push(*from);
        }
    }
}
