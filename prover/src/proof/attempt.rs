//! Tries the criteria on one claim.

use super::obstacle::Obstacle;
use super::outcome::{Outcome, Oversize};
use super::settle::Goal;
use crate::automata::verify::Guide;
use crate::criteria::{Criterion, CriterionName, Decision, carry_closure, coverage, extension, howse_nowakowski};
use crate::proof::certificate::Certificate;
use crate::proof::checker;
use crate::rules::claim::Claim;
use crate::rules::code::Code;
use crate::rules::game::Game;
use crate::support::error::Result;
use crate::support::observer::Watch;
use crate::values::pattern::Pattern;
use crate::values::store::Values;

/// Up to this horizon, a certificate uses the published criterion rather than our own.
const PREFERRED_HORIZON: u64 = 4096;

/// Up to this horizon, an all-but game gets the criterion that serves all repeating digits. Past it, its own is cheaper.
const SMALL_ALL_BUT: u64 = 256;

pub(crate) struct Attempt<'a> {
    pub(crate) game: &'a Game,
    pub(crate) claim: Claim,
    /// They obey the claim.
    pub(crate) values: Values<'a>,
    pub(crate) goal: Goal,
    pub(crate) watch: &'a Watch,
}

impl Attempt<'_> {
    /// Proves the claim, and certifies the least claim that says the same.
    pub(crate) fn run(&self) -> Result<Result<Outcome, Obstacle>> {
        let result = self.prove();
        // Being cancelled must not pass for being declined.
        self.watch.check().map(|()| result)
    }

    fn prove(&self) -> Result<Outcome, Obstacle> {
        let first = coverage::first(self.game, self.claim, self.goal.criterion).map_err(Obstacle::NotCovered)?;
        self.reaches(first, self.claim)?;
        let claim = Pattern { claim: self.claim, values: self.values }.least_claim();
        let pattern = Pattern { claim, values: self.values };
        let may_choose = self.goal.criterion.is_none();
        match (first, self.game.code()) {
            (Criterion::CarryClosure, Some(code)) => match self.prove_saltus(code, pattern) {
                // The checker could not confirm a refutation by so large an automaton, so only a proof counts.
                Err(refusal) if may_choose && refusal.is_refusal() => self.prove_by_automaton(pattern).or(Err(refusal)),
                result => result.map(|criterion| self.certify(pattern, criterion, None)),
            },
            (Criterion::Automaton, _) => self.prove_by_automaton(pattern),
            (Criterion::AllBut, _) if may_choose && first.horizon(self.game, claim) <= SMALL_ALL_BUT => {
                self.prove_by_automaton(pattern).or_else(|_| Ok(self.certify(pattern, first, None)))
            }
            _ => Ok(self.certify(pattern, first, None)),
        }
    }

    fn prove_by_automaton(&self, pattern: Pattern) -> Result<Outcome, Obstacle> {
        let decided = extension::decide(self.game, pattern, self.goal.max_work, self.watch);
        match decided.ok_or(Obstacle::AutomatonTooLarge(extension::max_states(self.game)))? {
            (Decision::True, guide) => Ok(self.certify(pattern, Criterion::Automaton, guide)),
            (Decision::False { by_heap }, _) => Err(Obstacle::Refuted { by_heap, by: Criterion::Automaton }),
            (Decision::Declined, _) => Err(Obstacle::AutomatonDeclined),
        }
    }

    fn prove_saltus(&self, code: &Code, pattern: Pattern) -> Result<Criterion, Obstacle> {
        let seven_period = |max_horizon| howse_nowakowski::least_multiple(code, pattern, max_horizon);
        // A multiple that helps does so once its saltus passes the values of the preperiod.
        let any_horizon =
            (self.values.len() as u64).saturating_mul(1024).min(1 << 26).max(self.values.last_heap() as u64);
        if self.goal.criterion == Some(CriterionName::HowseNowakowski) {
            let criterion = seven_period(any_horizon).ok_or(Obstacle::NotCovered("no multiple meets HN1 to HN4"))?;
            return self.reaches(criterion, pattern.claim);
        }
        let may_choose = self.goal.criterion.is_none();
        let preferred = seven_period(PREFERRED_HORIZON).filter(|_| may_choose);
        if let Some(Ok(criterion)) = preferred.map(|criterion| self.reaches(criterion, pattern.claim)) {
            return Ok(criterion);
        }
        match carry_closure::decide(code, pattern, self.goal.max_work, self.watch) {
            // The claim now gives the later values, so the certificate does not depend on how far we computed.
            Decision::True => Ok(preferred.unwrap_or(Criterion::CarryClosure)),
            Decision::False { by_heap } => Err(Obstacle::Refuted { by_heap, by: Criterion::CarryClosure }),
            Decision::Declined => match carry_closure::odd_part(pattern.claim.saltus) {
                part if part > carry_closure::MAX_ODD_PART => Err(Obstacle::OddPart(part)),
                _ => {
                    let fallback = seven_period(any_horizon).filter(|_| may_choose);
                    let seven_period = fallback.map(|criterion| criterion.horizon(self.game, pattern.claim));
                    let reached = fallback.filter(|&criterion| self.reaches(criterion, pattern.claim).is_ok());
                    reached.ok_or(Obstacle::Declined { seven_period })
                }
            },
        }
    }

    fn reaches(&self, criterion: Criterion, claim: Claim) -> Result<Criterion, Obstacle> {
        let heap = criterion.horizon(self.game, claim);
        if heap <= self.values.last_heap() as u64 { Ok(criterion) } else { Err(Obstacle::Horizon { criterion, heap }) }
    }

    fn certify(&self, pattern: Pattern, criterion: Criterion, guide: Option<Guide>) -> Outcome {
        let (game, claim) = (self.game.clone(), pattern.claim);
        let horizon = criterion.horizon(&game, claim);
        if horizon > checker::LAST_HEAP {
            return Outcome::Oversize(Oversize { claim, criterion, horizon });
        }
        let computed = self.values.through(self.values.last_heap().min(horizon as usize));
        let predicted = (computed.len() as u64..=horizon).map(|heap| pattern.at(heap).try_into().expect("a nim-value"));
        let mut table = computed.to_table();
        predicted.for_each(|value| table.push(value));
        // On a game with a code, the checker takes this criterion only from a file.
        let needs_file = criterion == Criterion::Automaton && game.code().is_some();
        // The claim may be a user's, and `prove` needs more values to come upon it.
        let max_heap = self.values.last_heap().max(4 * horizon as usize);
        let recipe = needs_file.then(|| self.goal.recipe(&game, max_heap) + " --criterion automaton");
        Outcome::Certified(Certificate { guide, recipe, ..Certificate::new(game, claim, criterion, table) })
    }
}
