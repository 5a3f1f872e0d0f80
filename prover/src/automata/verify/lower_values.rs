//! AU4: every value below a heap's own is an option (SPEC.md, section 10.5).
//!
//! Nearly all splits are needless, since one move to each value is enough. So the search keeps to the twins and to a
//! few more useful splits. Where they leave a value unreached, one move to it is looked for among all splits, and the
//! splits of that move become useful.

use super::descent::{self, Miss};
use super::goals::{Goal, Goals};
use super::splits::{Reader, Split};
use super::stages::Stages;
use super::useful::{Marked, Useful};
use super::witness::Witnesses;
use crate::automata::automaton::Id;
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::word::{self, Letter, MARK};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A heap, and a value that should be one of its options and is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    pub(crate) heap: u128,
    pub(crate) value: u128,
}

impl Gap {
    fn spelt_by(word: &[Letter]) -> Gap {
        let (heap, value) = word::read(word);
        Gap { heap, value }
    }
}

/// What is proved so far. It stays true while the reader only gains states.
#[derive(Default)]
pub(crate) struct Reached {
    pub(super) stages: Stages,
    pub(super) useful: Useful,
    pub(super) witnesses: Witnesses,
    /// None is bad, and each successor of each is covered by one of them.
    pub(super) proved: Goals,
}

impl Reached {
    /// A gap below one of the values that `state` accepts.
    pub(crate) fn gap(&mut self, reader: Reader, state: Id, effort: &mut Effort) -> Result<Option<Gap>, GaveUp> {
        let splits = reader.opening().into_iter().map(|split| self.useful.number(split)).collect();
        self.useful.mark(&splits);
        let first = Goal { stage: self.stages.first(state), splits };
        if reader.is_range {
            return Ok(descent::prove(reader, self, first, effort)?.map(|miss| Gap::spelt_by(&miss)));
        }
        let mut search =
            Search { reader, reached: self, found: Goals::default(), notes: Vec::new(), waiting: [].into() };
        search.follow(None, first, effort)?;
        let gap = search.run(effort)?;
        if gap.is_none() {
            let found = search.found;
            self.proved.absorb(found);
        }
        Ok(gap)
    }

    /// The splits that the proofs so far use beside the twins.
    pub(crate) fn hints(&self) -> impl Iterator<Item = Split> {
        self.useful.hints()
    }
}

/// A step from a goal of the search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: usize,
    letter: Letter,
}

/// What the search knows of one goal.
struct Note {
    /// The step that made it.
    origin: Option<Step>,
    /// The steps whose successors it covers. `None` once it is retired.
    covered: Option<Vec<Step>>,
    /// The goals that its steps made.
    offspring: Vec<usize>,
}

struct Search<'a> {
    reader: Reader<'a>,
    reached: &'a mut Reached,
    found: Goals,
    notes: Vec<Note>,
    /// The steps with no cover yet, by the size of their sets where it is known. The smallest cover the most.
    waiting: BinaryHeap<Reverse<(usize, Step)>>,
}

impl Search<'_> {
    fn run(&mut self, effort: &mut Effort) -> Result<Option<Gap>, GaveUp> {
        let mut image = Marked::default();
        while let Some(Reverse((size, step))) = self.waiting.pop() {
            let Reached { stages, useful, proved, .. } = &mut *self.reached;
            let source = self.found.at(step.from);
            let is_wanted = self.notes[step.from].covered.is_some();
            let Some(stage) = stages.after(self.reader, source.stage, step.letter).filter(|_| is_wanted) else {
                continue;
            };
            useful.image(self.reader, &source.splits, step.letter, &mut image, effort)?;
            if proved.cover(stage, &image, effort)?.is_some() {
                continue;
            }
            if step.letter == MARK {
                let goal = Goal { stage, splits: image.members().clone() };
                if let Some(miss) = descent::prove(self.reader, self.reached, goal, effort)?
                    && let Some(gap) = self.mend(step, miss, effort)?
                {
                    return Ok(Some(gap));
                }
            } else if let Some(cover) = self.found.cover(stage, &image, effort)? {
                self.notes[cover].covered.as_mut().expect("a retired goal covers none").push(step);
            } else if size < image.members().len() {
                self.waiting.push(Reverse((image.members().len(), step)));
            } else {
                let has_move = image.members().iter().any(|&number| self.reader.is_move(useful.split(number)));
                if has_move || !stages.needs_move(self.reader, stage) {
                    self.follow(Some(step), Goal { stage, splits: image.members().clone() }, effort)?;
                } else if let Some(gap) = self.mend(step, Miss::new(), effort)? {
                    return Ok(Some(gap));
                }
            }
        }
        Ok(None)
    }

    fn follow(&mut self, origin: Option<Step>, goal: Goal, effort: &mut Effort) -> Result<(), GaveUp> {
        effort.spend(300 + 4 * goal.splits.len())?;
        let place = self.found.push(goal);
        self.notes.push(Note { origin, covered: Some(origin.into_iter().collect()), offspring: Vec::new() });
        origin.inspect(|step| self.notes[step.from].offspring.push(place));
        self.waiting.extend(self.reader.letters().map(|letter| Reverse((0, Step { from: place, letter }))));
        Ok(())
    }

    /// Makes useful the splits of a move that is lacking after this step and `rest`, unless there is none.
    fn mend(&mut self, last: Step, rest: Miss, effort: &mut Effort) -> Result<Option<Gap>, GaveUp> {
        let mut way: Vec<Step> = std::iter::successors(Some(last), |s| self.notes[s.from].origin).collect();
        way.reverse();
        let word: Vec<Letter> = way.iter().map(|step| step.letter).chain(rest).collect();
        effort.spend(20 * word.len())?;

        // A move that leaves the way late needs few new splits, and is quickly found.
        let Reached { useful, witnesses, .. } = &mut *self.reached;
        let mut kept = way.len();
        loop {
            kept = kept.saturating_sub(1 + (way.len() - kept) / 2);
            let starts = &self.found.at(way[kept].from).splits;
            if let Some(splits) = witnesses.find(self.reader, useful, starts, &word[kept..], effort)? {
                useful.mark(&splits);
                break;
            }
            if kept == 0 {
                return Ok(Some(Gap::spelt_by(&word)));
            }
        }

        // The goals from there on lack that move, and are made anew when they are next needed. So are all that came from
        // them, or these would hand the lack on for ever.
        self.waiting.push(Reverse((0, last)));
        let mut stale = Vec::from_iter(way.get(kept + 1).map(|step| step.from));
        while let Some(place) = stale.pop() {
            if let Some(covered) = self.notes[place].covered.take() {
                self.found.retire(place);
                self.waiting.extend(covered.into_iter().map(|step| Reverse((0, step))));
                stale.append(&mut self.notes[place].offspring);
            }
        }
        Ok(None)
    }
}
