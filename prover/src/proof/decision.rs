//! The answer to one claim, and how the checker confirms it.

use super::certificate::{Certificate, Hint, file_name};
use super::confirm::Confirmation;
use super::decide::horizon;
use super::outcome::Outcome;
use super::trial::Breach;
use crate::criteria::Criterion;
use crate::rules::claim::{Claim, Statement};
use crate::rules::game::Game;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// Whether a claim holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is proved.
    True,
    /// It is refuted.
    False,
    /// It is past a limit.
    Undecided,
}

impl Verdict {
    /// `true`, `false` or `undecided`, as in the JSON of `saltus audit`.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::True => "true",
            Verdict::False => "false",
            Verdict::Undecided => "undecided",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A verdict with its ground.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    True,
    FailsAt(Breach),
    /// Some heap up to this one breaks it, as the criterion shows.
    FailsBy(u64, Criterion),
    /// No preperiod makes it true.
    NeverHolds,
    Undecided(String),
}

/// The result of [`decide`](crate::decide).
#[derive(Clone, Debug)]
pub struct Decision {
    pub(crate) game: Game,
    pub(crate) statement: Statement,
    pub(crate) ruling: Ruling,
    /// What settles the game, if anything does. All decisions about the game share it.
    pub(crate) proof: Option<Arc<Outcome>>,
    /// For its refutation, if the checker needs one to reach the heap at which it fails.
    pub(crate) hint: Option<Hint>,
}

impl Decision {
    pub(crate) fn undecided(game: &Game, statement: Statement, reason: String) -> Decision {
        Decision { game: game.clone(), statement, ruling: Ruling::Undecided(reason), proof: None, hint: None }
    }

    /// Whether the claim holds.
    pub fn verdict(&self) -> Verdict {
        match self.ruling {
            Ruling::True => Verdict::True,
            Ruling::FailsAt(_) | Ruling::FailsBy(..) | Ruling::NeverHolds => Verdict::False,
            Ruling::Undecided(_) => Verdict::Undecided,
        }
    }

    /// The least heap that breaks the claim, if that is known.
    pub fn fails_at(&self) -> Option<u128> {
        if let Ruling::FailsAt(breach) = self.ruling { Some(breach.heap) } else { None }
    }

    /// A heap at or before which the claim breaks. It can be known where [`Decision::fails_at`] is out of reach.
    pub fn fails_by(&self) -> Option<u128> {
        if let Ruling::FailsBy(heap, _) = self.ruling { Some(heap.into()) } else { self.fails_at() }
    }

    /// Why the claim is false or undecided, in words. Limits go by the names of their flags, such as `--max-heap`.
    pub fn reason(&self) -> Option<String> {
        match &self.ruling {
            Ruling::True => None,
            Ruling::FailsAt(Breach { heap, expected, found }) => {
                Some(format!("it fails at heap {heap}, where the value is {found} and the claim gives {expected}"))
            }
            Ruling::FailsBy(heap, criterion) => Some(format!(
                "{} shows that it fails at heap {heap} or before; --max-heap {heap} finds where",
                criterion.name()
            )),
            Ruling::NeverHolds => Some("no preperiod makes it true".into()),
            Ruling::Undecided(reason) => Some(reason.clone()),
        }
    }

    /// The game's true claim of least period and preperiod, if it was proved on the way.
    pub fn least_claim(&self) -> Option<Claim> {
        self.least().map(|(claim, _)| claim)
    }

    /// The certificate of [`Decision::least_claim`].
    pub fn certificate(&self) -> Option<&Certificate> {
        self.proof.as_ref()?.certificate()
    }

    /// The command by which `saltus-check` confirms the verdict, or the least claim or automaton from which it follows.
    pub fn check_command(&self) -> Option<String> {
        self.confirmation().map(|confirmation| confirmation.command())
    }

    pub(crate) fn least(&self) -> Option<(Claim, Criterion)> {
        self.proof.as_ref()?.proof()
    }

    pub(crate) fn confirmation(&self) -> Option<Confirmation> {
        /// Up to this horizon the checker refutes a claim at once.
        const QUICK: u64 = 4096;
        let horizon = |claim| horizon(&self.game, claim);
        let is_quick = self.fails_at().is_some_and(|heap| heap <= QUICK.into());
        if let Some(proof) = self.proof.as_ref().and_then(|outcome| outcome.aperiodic()).filter(|_| !is_quick) {
            return Some(proof.confirmation());
        }
        let claim = match (self.verdict(), self.statement.claim(), self.least_claim()) {
            (Verdict::Undecided, ..) => None,
            (Verdict::False, Some(stated), Some(least)) if horizon(stated) <= QUICK.max(2 * horizon(least)) => {
                Some(stated)
            }
            // The verdict follows from the least claim, which may be far cheaper to check.
            (_, stated, least) => least.or(stated),
        }?;
        if let Some(certificate) = self.certificate().filter(|certificate| certificate.claim == claim)
            && let Some(recipe) = &certificate.recipe
        {
            return Some(certificate.confirmation(Path::new(&file_name(&self.game))).after(recipe.clone()));
        }
        let last_heap =
            match self.fails_at().filter(|_| self.game.code().is_none() && self.least_claim() != Some(claim)) {
                // With no criterion to go by, the checker derives values until one breaks the claim.
                Some(heap) => heap.try_into().unwrap_or(u64::MAX),
                None => horizon(claim),
            };
        Some(Confirmation::of_claim(&self.game, claim, last_heap))
    }
}
