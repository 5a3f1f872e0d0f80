//! Tries one claim: on the values, then by the criteria, then on further values. Every verdict on a claim of an
//! unsettled game comes from here.

use super::attempt::Attempt;
use super::obstacle::Obstacle;
use super::outcome::Outcome;
use super::settle::Goal;
use crate::automata::cascade::Cascade;
use crate::criteria::Criterion;
use crate::rules::claim::Claim;
use crate::rules::game::Game;
use crate::support::error::Result;
use crate::values::sequence::Sequence;
use crate::values::store::Values;

/// The first look past the range covers this many heaps. Later ones double, up to a quarter of what is known.
const FIRST_LOOK: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) claim: Claim,
    /// The criteria are tried on the values to its `max_heap`.
    pub(crate) goal: Goal,
    /// If they leave the claim open, it is held against the values up to this heap.
    pub(crate) furthest: usize,
    /// Whether a cascade may refute it. The checker does not leap, so it may be unable to confirm that.
    pub(crate) may_leap: bool,
}

pub(crate) enum Finding {
    /// With the proof of the least claim that says the same.
    Proved(Outcome),
    Breaks(Breach),
    /// It breaks at this heap or before it, as the criterion shows.
    BreaksBy(u64, Criterion),
    /// It breaks at the next exception of a cascade, which is this heap.
    BreaksAtLeap(u64),
    /// No heap up to `last_heap` breaks it.
    Open {
        obstacle: Obstacle,
        last_heap: usize,
    },
}

/// The least heap that breaks a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    pub(crate) heap: u128,
    /// What the claim gives there.
    pub(crate) expected: u128,
    pub(crate) found: u128,
}

impl Breach {
    pub(super) fn among(values: Values, claim: Claim) -> Option<Breach> {
        let heap = claim.first_break(values)?;
        let expected = u128::from(values.at(heap - claim.period as usize)) + u128::from(claim.saltus);
        Some(Breach { heap: heap as u128, expected, found: values.at(heap).into() })
    }
}

impl Trial {
    pub(crate) fn run(self, sequence: &mut Sequence) -> Result<Finding> {
        let Trial { claim, goal, furthest, .. } = self;
        let (game, watch) = (&sequence.game().clone(), &sequence.watch().clone());
        let values = sequence.through(goal.max_heap)?;
        if let Some(breach) = Breach::among(values, claim) {
            return Ok(Finding::Breaks(breach));
        }
        let obstacle = match (Attempt { game, claim, values, goal, watch }).run()? {
            Ok(outcome) => return Ok(Finding::Proved(outcome)),
            Err(Obstacle::Refuted { by_heap, by }) => return Ok(Finding::BreaksBy(by_heap, by)),
            Err(obstacle) => obstacle,
        };
        if let Some(heap) = self.leap(game, values) {
            return Ok(Finding::BreaksAtLeap(heap));
        }
        let first_tested = claim.preperiod.saturating_add(claim.period);
        if furthest <= goal.max_heap || first_tested > furthest as u64 {
            return Ok(Finding::Open { obstacle, last_heap: goal.max_heap });
        }
        let breach = self.look_until(furthest, sequence)?;
        Ok(breach.map_or(Finding::Open { obstacle, last_heap: furthest }, Finding::Breaks))
    }

    /// Seeks the heap that breaks the claim, from the end of the goal's range to `end`. It computes little past it.
    pub(super) fn look_until(self, end: usize, sequence: &mut Sequence) -> Result<Option<Breach>> {
        let (mut last, mut look) = (self.goal.max_heap, FIRST_LOOK);
        while last < end {
            last = last.saturating_add(look).min(end);
            look = (2 * look).min(FIRST_LOOK.max(last / 4));
            if let Some(breach) = Breach::among(sequence.through(last)?, self.claim) {
                return Ok(Some(breach));
            }
        }
        Ok(None)
    }

    /// The next exception, if the claim is that `G(n) = n` goes on as it does at the end of `values`.
    fn leap(self, game: &Game, values: Values) -> Option<u64> {
        let (Claim { preperiod, period, saltus }, last) = (self.claim, values.last_heap());
        let is_identity = (period, saltus) == (1, 1) && preperiod <= last as u64 && values.at(last) as usize == last;
        let mut cascade = Cascade::new(game.code()?).filter(|_| self.may_leap && is_identity)?;
        cascade.leap_to(last as u128)?;
        cascade.outlook().1?.try_into().ok()
    }
}
