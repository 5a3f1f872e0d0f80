//! Decides statements about one game.
//!
//! If the game can be settled, its least claim or its automaton answers every statement at once, however large the numbers. Otherwise
//! each statement gets a [`Trial`].

use super::certificate::{Aperiodic, Hint};
use super::decision::{Decision, Ruling};
use super::obstacle::Obstacle;
use super::options::{Limits, Options};
use super::outcome::Outcome;
use super::settle::{self, Goal};
use super::trial::{Breach, Finding, Trial};
use crate::automata::shifts;
use crate::criteria::{Criterion, coverage};
use crate::rules::claim::{Claim, Statement};
use crate::rules::game::Game;
use crate::support::error::{Error, Result};
use crate::support::text::grouped;
use crate::values::mask::Mask;
use crate::values::pattern::Pattern;
use crate::values::sequence::Sequence;
use crate::values::store::Values;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Proves or refutes a claim, as `saltus audit` does for a row.
///
/// Without [`Options::max_heap`] it goes as far as the claim needs, if that takes about a minute at most.
///
/// ```
/// use saltus::{Claim, Options, Verdict};
///
/// let claim = Claim { preperiod: 604, period: 43, saltus: 32 };
/// let decision = saltus::decide(&"0.f6".parse()?, claim, &Options::new().max_heap(2000))?;
/// assert_eq!((decision.verdict(), decision.fails_at()), (Verdict::False, Some(1929)));
/// assert_eq!(decision.check_command().unwrap(), "saltus-check --claim 0.f6 604 43 32");
/// # Ok::<(), saltus::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] if the period is 0, and the [errors of any computation](Error).
pub fn decide(game: &Game, claim: Claim, options: &Options) -> Result<Decision> {
    let Claim { preperiod, period, saltus } = claim;
    if period == 0 {
        return Err(Error::Input("the period must be at least 1".into()));
    }
    let statement = Statement { preperiod: Some(preperiod), period, saltus };
    Ok(decide_all(&mut options.open(game)?, &[statement], options.limits)?.remove(0))
}

/// One decision for each statement about the game of `sequence`.
pub(crate) fn decide_all(sequence: &mut Sequence, statements: &[Statement], limits: Limits) -> Result<Vec<Decision>> {
    let game = &sequence.game().clone();
    let usual = settle::usual_range(game).min(limits.max_heap.unwrap_or(usize::MAX));
    let mut outcome = settle::settle(sequence, limits.up_to(usual))?;
    let mut rulings = Vec::new();
    if !outcome.settles() {
        let ceiling = limits.max_heap.unwrap_or(affordable(game, sequence.through(usual)?));
        let wanted = statements.iter().filter_map(|statement| match statement.claim() {
            Some(claim) => usize::try_from(horizon(game, claim)).ok().filter(|&heap| heap <= ceiling),
            None => limits.max_heap,
        });
        // The margin lets us find the right claim where the stated one is slightly off.
        let last = wanted.max().map_or(usual, |heap| heap.saturating_add(heap / 16).clamp(usual, ceiling));
        if last > usual {
            outcome = settle::settle(sequence, limits.up_to(last))?;
        }
        let mut open = OpenGame { sequence, goal: limits.up_to(last), ceiling };
        while !outcome.settles() && rulings.len() < statements.len() {
            match open.test(statements[rulings.len()])? {
                ControlFlow::Break(proof) => outcome = proof,
                ControlFlow::Continue(ruling) => rulings.push(ruling),
            }
        }
    }
    if let Some((claim, _)) = outcome.proof() {
        let pattern = Pattern { claim, values: sequence.through((claim.preperiod + claim.period) as usize)? };
        rulings = statements.iter().map(|&statement| by_least_claim(pattern, statement)).collect();
    }
    if let Some(proof) = outcome.aperiodic() {
        rulings = statements.iter().map(|&statement| by_automaton(proof, statement)).collect();
    }
    let proof = outcome.settles().then(|| Arc::new(outcome));
    let values = sequence.through(sequence.known() - 1)?;
    let decision = |(&statement, ruling)| {
        let hint = match ruling {
            Ruling::FailsAt(breach) => breach.heap.try_into().ok().and_then(|heap| Hint::of(game, values, heap)),
            _ => None,
        };
        Decision { game: game.clone(), statement, ruling, proof: proof.clone(), hint }
    };
    Ok(statements.iter().zip(rulings).map(decision).collect())
}

/// The horizon of the criterion that decides the bare claim. With none, it is the end of the claim's first period.
pub(crate) fn horizon(game: &Game, claim: Claim) -> u64 {
    coverage::deciding(game, claim).unwrap_or(Criterion::CarryClosure).horizon(game, claim)
}

/// The last heap that can be reached in about a minute, judged from the values of the usual range.
pub(crate) fn affordable(game: &Game, values: Values) -> usize {
    if !game.is_hexadecimal() {
        // Past two parts, a heap can cost the square of its size.
        return settle::usual_range(game) * if game.max_parts() > 2 { 1 } else { 4 };
    }
    if game.leaves(3) {
        return 1 << 16;
    }
    // A heap costs about one step for each rare heap.
    let mask = Mask::best(values);
    let rare = values.iter().enumerate().filter(|&(heap, value)| mask.is_rare(heap, value)).count();
    (((1u64 << 37) / (rare as u64).max(1 << 11)) as usize).max(values.last_heap())
}

fn by_least_claim(pattern: Pattern, statement: Statement) -> Ruling {
    let least = pattern.claim;
    let [period, saltus] = [statement.period, statement.saltus].map(u128::from);
    let value = |heap| pattern.at_any(heap);
    // From the least preperiod on, G(n + period) − G(n) repeats with the least period.
    let first = u128::from(statement.preperiod.unwrap_or(least.preperiod));
    let end = first.max(least.preperiod.into()) + u128::from(least.period);
    match (first..end).find(|&n| value(n + period) != value(n) + saltus) {
        None => Ruling::True,
        Some(_) if statement.preperiod.is_none() => Ruling::NeverHolds,
        Some(n) => Ruling::FailsAt(Breach { heap: n + period, expected: value(n) + saltus, found: value(n + period) }),
    }
}

fn by_automaton(proof: &Aperiodic, statement: Statement) -> Ruling {
    let breach = |claim: Claim| {
        let heap = shifts::first_break(&proof.automaton, claim)?;
        let expected = proof.value(heap - u128::from(claim.period))? + u128::from(claim.saltus);
        Some(Breach { heap, expected, found: proof.value(heap)? })
    };
    statement.claim().and_then(breach).map_or(Ruling::NeverHolds, Ruling::FailsAt)
}

/// A game that the search has not settled.
struct OpenGame<'a> {
    sequence: &'a mut Sequence,
    goal: Goal,
    /// How far to look for a heap that breaks a claim.
    ceiling: usize,
}

impl OpenGame<'_> {
    /// Breaks with a proof, since that settles the game.
    fn test(&mut self, statement: Statement) -> Result<ControlFlow<Outcome, Ruling>> {
        let goal = self.goal;
        let (claim, furthest) = match statement.claim() {
            Some(claim) => (claim, self.ceiling),
            None => (earliest_claim(statement, self.sequence.through(goal.max_heap)?), goal.max_heap),
        };
        let mut trial = Trial { claim, goal, furthest, may_leap: false };
        let mut finding = trial.run(self.sequence)?;
        if let Finding::Open { obstacle: Obstacle::Declined { seven_period: Some(heap) }, last_heap } = finding
            && heap <= last_heap as u64
        {
            // The further values reach the horizon of the seven-period test.
            trial.goal.max_heap = last_heap;
            finding = trial.run(self.sequence)?;
        }
        let undecided = |reason| Ruling::Undecided(reason);
        Ok(ControlFlow::Continue(match finding {
            Finding::Proved(proof) => return Ok(ControlFlow::Break(proof)),
            Finding::Open { obstacle, last_heap } if statement.preperiod.is_none() && obstacle.is_refusal() => {
                let (from, to) = (grouped(claim.preperiod), grouped(last_heap));
                undecided(format!("the values obey it from heap {from} to {to}, but {obstacle}"))
            }
            _ if statement.preperiod.is_none() => undecided(format!(
                "the values to heap {} prove it for no preperiod (see --max-heap)",
                grouped(goal.max_heap)
            )),
            Finding::Breaks(breach) => Ruling::FailsAt(breach),
            Finding::BreaksAtLeap(_) => unreachable!("this trial may not leap"),
            Finding::BreaksBy(heap, criterion) => {
                let end = self.ceiling.min(heap.try_into().unwrap_or(usize::MAX));
                trial.look_until(end, self.sequence)?.map_or(Ruling::FailsBy(heap, criterion), Ruling::FailsAt)
            }
            Finding::Open { obstacle: Obstacle::Horizon { heap, .. }, last_heap } => undecided(format!(
                "no heap up to {} breaks it, and deciding it needs --max-heap {heap}",
                grouped(last_heap)
            )),
            Finding::Open { obstacle, last_heap } => {
                undecided(format!("no heap up to {} breaks it, and {obstacle}", grouped(last_heap)))
            }
        }))
    }
}

/// The statement with the least preperiod that the values do not refute.
fn earliest_claim(Statement { period, saltus, .. }: Statement, values: Values) -> Claim {
    let value = |heap: u64| u128::from(values.at(heap as usize));
    let tested = 0..(values.len() as u64).saturating_sub(period);
    let last_failure = tested.rev().find(|&n| value(n + period) != value(n) + u128::from(saltus));
    Claim { preperiod: last_failure.map_or(0, |n| n + 1), period, saltus }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_claim_answers_as_the_values_do() {
        let mut random = fastrand::Rng::with_seed(4);
        for game in ["0.77", "0.3f", "0.b8", "0.129"] {
            let mut sequence = Options::new().open(&game.parse().unwrap()).unwrap();
            let statements: Vec<_> = (0..20_000)
                .map(|_| Statement {
                    preperiod: Some(random.u64(..90)),
                    period: random.u64(1..25),
                    saltus: random.u64(..9),
                })
                .collect();
            let decisions = decide_all(&mut sequence, &statements, Limits::default()).unwrap();
            for Decision { statement, ruling, .. } in &decisions {
                let direct = Breach::among(sequence.through(400).unwrap(), statement.claim().unwrap());
                assert_eq!(*ruling, direct.map_or(Ruling::True, Ruling::FailsAt), "{game}: {statement}");
            }
            assert!(decisions.iter().any(|decision| decision.ruling == Ruling::True));
        }
    }
}
