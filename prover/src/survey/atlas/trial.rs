//! What the atlas records of a claim that the last values obey.

use crate::proof::outcome::Outcome;
use crate::proof::settle::Goal;
use crate::proof::trial::{self, Finding};
use crate::rules::claim::Claim;
use crate::support::error::Result;
use crate::values::sequence::Sequence;
use serde::{Deserialize, Serialize};

/// A claim, and what became of it.
#[derive(Serialize, Deserialize)]
pub(super) struct Trial {
    pub(super) preperiod: u64,
    pub(super) period: u64,
    pub(super) saltus: u64,
    #[serde(flatten)]
    pub(super) verdict: Verdict,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub(super) enum Verdict {
    True { criterion: String, horizon: u64 },
    False { fails_by: u64, shown_by: Refuter },
    Undecided,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Refuter {
    CarryClosure,
    Leap,
    Values,
}

impl Trial {
    /// Tries the claim, on up to an eighth more values. The outcome comes with a true claim.
    pub(super) fn run(claim: Claim, sequence: &mut Sequence, goal: Goal) -> Result<(Trial, Option<Outcome>)> {
        let record = |Claim { preperiod, period, saltus }, verdict| Trial { preperiod, period, saltus, verdict };
        let furthest = goal.max_heap + goal.max_heap / 8;
        let verdict = match (trial::Trial { claim, goal, furthest, may_leap: true }).run(sequence)? {
            Finding::Proved(outcome) => {
                let (least, criterion) = outcome.proof().expect("a proved claim has a proof");
                let verdict = Verdict::True { criterion: criterion.name().into(), horizon: outcome.heaps() };
                return Ok((record(least, verdict), Some(outcome)));
            }
            Finding::Breaks(breach) => Verdict::False { fails_by: breach.heap as u64, shown_by: Refuter::Values },
            Finding::BreaksBy(fails_by, _) => Verdict::False { fails_by, shown_by: Refuter::CarryClosure },
            Finding::BreaksAtLeap(fails_by) => Verdict::False { fails_by, shown_by: Refuter::Leap },
            Finding::Open { .. } => Verdict::Undecided,
        };
        Ok((record(claim, verdict), None))
    }

    pub(super) fn claim(&self) -> Claim {
        Claim { preperiod: self.preperiod, period: self.period, saltus: self.saltus }
    }

    pub(super) fn is_undecided(&self) -> bool {
        matches!(self.verdict, Verdict::Undecided)
    }
}
