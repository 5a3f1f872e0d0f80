//! Goals, hints and AU4 (SPEC.md section 10.5).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::reader::{Automaton, MARK};
use super::reduced::Reduced;
use super::search::{Origin, index, without, word_to};
use super::sets::{self, Set, Sets};
use super::splits::{Hinted, Splits};
use super::wording;
use crate::Failure;
use crate::frame::limits::Meter;

/// The successor by the mark comes after the eight by bits.
const BY_MARK: u8 = 8;

/// AU4. Returns whether the hints showed it. If they do not, that shows nothing, and the search starts afresh.
pub fn check_lower_values_are_options(
    splits: &Splits,
    hints: Option<&[[u64; 4]]>,
    left: &Meter,
) -> Result<bool, Failure> {
    let with_hints = hints.map(|hints| {
        let (hinted, meter) = (Hinted::new(splits, hints), &mut left.clone());
        search(splits.reader, &Reduced::new(&hinted, &hinted.only(splits.opening.clone()), meter)?, meter)
    });
    if with_hints == Some(Ok(())) {
        return Ok(true);
    }
    let meter = &mut left.clone();
    let outcome = Reduced::new(splits, &splits.opening, meter).and_then(|all| search(splits.reader, &all, meter));
    outcome.map(|()| false).map_err(|mut failure| {
        if let (None, Some(Err(Failure { condition: Some(_), reason, .. }))) = (failure.condition, with_hints) {
            failure.reason += &format!(" (the hints were not enough: by them alone, {reason})");
        }
        failure
    })
}

/// Builds a closed list, taking the smallest sets first, or reaches a bad goal.
fn search(reader: &Automaton, splits: &Reduced, meter: &mut Meter) -> Result<(), Failure> {
    let kept = vec![Default::default(); reader.states.len()];
    let mut goals = Goals { reader, sets: Sets::new(splits), list: Vec::new(), kept };
    // A goal waits as the way to make it again, since most are covered by the time that their turn comes.
    let (mut waiting, mut origins) = (BinaryHeap::from([Reverse((0, None))]), Vec::<Origin>::new());
    while let Some(Reverse((_, origin))) = waiting.pop() {
        let goal = match origin {
            Some((i, bits)) => goals.uncovered_successor(i as usize, bits, meter)?,
            None => {
                Some(Goal { state: reader.start, below: false, splits: goals.sets.of(splits.starts.clone(), meter)? })
            }
        };
        let (Some(goal), i) = (goal, origins.len()) else { continue };
        origins.push(origin);
        if goals.is_bad(&goal) {
            return Err(wording::option_is_missing(&without(BY_MARK, word_to(i, &origins))));
        }
        goals.keep(goal, meter)?;
        for bits in 0..=BY_MARK {
            if let Some(next) = goals.uncovered_successor(i, bits, meter)? {
                meter.keep(48)?;
                let size = if goals.is_bad(&next) { 0 } else { next.splits.len() };
                waiting.push(Reverse((size, Some((index(i)?, bits)))));
            }
        }
    }
    Ok(())
}

struct Goal {
    /// Follows `(n, v)`.
    state: u32,
    /// The bits so far make `w` less than `v`.
    below: bool,
    /// Follow `(n, w)`.
    splits: Set,
}

/// A list of goals, which is to be closed.
struct Goals<'a> {
    reader: &'a Automaton,
    sets: Sets<'a, Reduced>,
    list: Vec<Goal>,
    /// The sets of the list, by state and flag.
    kept: Vec<[Vec<Set>; 2]>,
}

impl Goals<'_> {
    /// The successor of goal `i` of the list for the bits `4z + 2x + y` or the mark, unless it has none or the list covers it.
    fn uncovered_successor(&mut self, i: usize, bits: u8, meter: &mut Meter) -> Result<Option<Goal>, Failure> {
        let (Goal { state, below, splits }, z, x, y) = (&self.list[i], bits >> 2, bits >> 1 & 1, bits & 1);
        let (letter, label, below) = match bits {
            BY_MARK => (MARK, MARK, *below),
            _ if *below || z <= y => (2 * x + y, 2 * x + z, *below || z < y),
            _ => return Ok(None),
        };
        let Some(state) = self.reader[*state].next[usize::from(letter)] else { return Ok(None) };
        let goal = Goal { state, below, splits: self.sets.lead(splits, label, meter)? };
        let alike = &self.kept[state as usize][usize::from(goal.below)];
        Ok((!self.sets.includes_one_of(&goal.splits, alike, meter)?).then_some(goal))
    }

    fn is_bad(&self, goal: &Goal) -> bool {
        self.reader[goal.state].accepts && goal.below && !self.sets.has_final(&goal.splits)
    }

    fn keep(&mut self, goal: Goal, meter: &mut Meter) -> Result<(), Failure> {
        meter.keep(sets::bytes(&goal.splits) + 96)?;
        self.kept[goal.state as usize][usize::from(goal.below)].push(goal.splits.clone());
        self.list.push(goal);
        Ok(())
    }
}
