//! Extends a sequence until a criterion proves one of its candidate claims, or an automaton refutes them all.

use super::aperiodic::Seeker;
use super::attempt::Attempt;
use super::obstacle::Obstacle;
use super::options::Options;
use super::outcome::{Outcome, Unsettled};
use crate::criteria::coverage::{self, uncovered};
use crate::criteria::{Criterion, CriterionName, carry_closure};
use crate::rules::claim::Claim;
use crate::rules::code::Code;
use crate::rules::game::Game;
use crate::support::error::{Error, Result};
use crate::values::candidate::{self, Candidate};
use crate::values::sequence::Sequence;
use rustc_hash::FxHashMap;

const FIRST_SEARCH: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) max_heap: usize,
    /// The only criterion to use, if the user names one.
    pub(crate) criterion: Option<CriterionName>,
    /// The budget of `carry-closure` for each candidate.
    pub(crate) max_work: u64,
}

impl Goal {
    pub(crate) fn up_to(max_heap: usize) -> Goal {
        Goal { max_heap, criterion: None, max_work: carry_closure::DEFAULT_WORK }
    }

    /// Whether the user allows more work than usual.
    pub(super) fn is_generous(self) -> bool {
        self.max_work > carry_closure::DEFAULT_WORK
    }

    /// The arguments with which `saltus` finds again a proof from the values to `last_heap`.
    pub(super) fn recipe(self, game: &Game, last_heap: usize) -> String {
        let work = if self.is_generous() { format!(" --max-work {}", self.max_work) } else { String::new() };
        format!("prove {game} --max-heap {last_heap}{work}")
    }
}

/// A range that takes at most seconds.
pub(crate) fn default_max_heap(code: &Code) -> usize {
    if code.leaves(3) { 1 << 14 } else { 1 << 19 }
}

/// [`default_max_heap`], for any game.
pub(crate) fn usual_range(game: &Game) -> usize {
    match (game.max_parts(), game.max_take()) {
        _ if game.is_hexadecimal() => default_max_heap(&game.moves()),
        (1, Some(_)) => 1 << 22,
        (1, None) => 1 << 19,
        (2, _) => 1 << 14,
        _ => 1 << 11,
    }
}

/// Looks for a proof that the values of `code` are eventually periodic, with a saltus or without, or that they are not.
///
/// It computes no value past `max_heap`. A proved claim has the least period and preperiod.
///
/// ```
/// use saltus::Outcome;
///
/// // This game follows a pattern for thirty periods, and then leaves it.
/// let Outcome::Unsettled(report) = saltus::prove(&"0.f6".parse()?, 1000)? else { panic!("0.f6 is open") };
/// assert_eq!(report.candidate().map(|claim| claim.period), Some(43));
/// assert_eq!(report.candidate_fails_by(), Some(1929));
/// # Ok::<(), saltus::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Limit`] if this machine's memory cannot hold the computation.
pub fn prove(code: &Code, max_heap: usize) -> Result<Outcome> {
    prove_with(&code.clone().into(), &Options::new().max_heap(max_heap))
}

/// [`prove`], with options. The default [`Options::max_heap`] is 2¹⁴ if a move leaves three heaps, and else 2¹⁹.
/// Games with no [`Code`] have their own defaults, from 2¹¹ to 2²².
///
/// ```
/// let outcome = saltus::prove_with(&"kayles".parse()?, &saltus::Options::new())?;
/// assert_eq!(outcome.certificate().map(|certificate| certificate.claim().period), Some(12));
/// # Ok::<(), saltus::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Input`] if no criterion covers the game, and the [errors of any computation](Error).
pub fn prove_with(game: &Game, options: &Options) -> Result<Outcome> {
    let goal = options.limits.up_to(options.limits.max_heap.unwrap_or_else(|| usual_range(game)));
    provable(game)?;
    settle(&mut options.open(game)?, goal)
}

/// An error unless some criterion covers the game.
pub(crate) fn provable(game: &Game) -> Result<()> {
    uncovered(game).map_or(Ok(()), |reason| Err(Error::Input(format!("nothing can be proved of {game}: {reason}"))))
}

/// [`settle`], unless no criterion covers the game.
pub(crate) fn if_provable(sequence: &mut Sequence, goal: Goal) -> Result<Option<Outcome>> {
    uncovered(sequence.game()).is_none().then(|| settle(sequence, goal)).transpose()
}

/// [`prove`], on a sequence that the caller keeps.
pub(crate) fn settle(sequence: &mut Sequence, goal: Goal) -> Result<Outcome> {
    let (game, watch) = (&sequence.game().clone(), &sequence.watch().clone());
    let seeker = Seeker::new(game, goal, watch).filter(|_| goal.criterion.is_none());
    if seeker.is_none() || !goal.is_generous() {
        return search(sequence, goal, seeker);
    }
    // A game with no period has many candidates, and each would take all the work. So its automaton gets that first.
    match search(sequence, Goal { max_work: carry_closure::DEFAULT_WORK, ..goal }, seeker)? {
        Outcome::Unsettled(_) => search(sequence, goal, None),
        outcome => Ok(outcome),
    }
}

fn search(sequence: &mut Sequence, goal: Goal, mut seeker: Option<Seeker>) -> Result<Outcome> {
    let game = &sequence.game().clone();
    let mut last = FIRST_SEARCH.min(goal.max_heap);
    let mut tried: FxHashMap<Claim, Obstacle> = FxHashMap::default();
    let watch = &sequence.watch().clone();
    loop {
        let values = sequence.through(last)?;
        let is_final = last == goal.max_heap;
        let candidates = candidate::search(values);
        let mut next = last.saturating_add(last / 3).min(goal.max_heap);
        let mut best = None;
        for &candidate in &candidates.best {
            let obstacle = match tried.get(&candidate.claim) {
                Some(&refuted @ Obstacle::Refuted { .. }) => refuted,
                // More values spare carry-closure some work, but not enough to try again every time.
                Some(&declined) if declined.is_refusal() && !is_final => declined,
                _ if needs_search(game, candidate.claim, goal) && !is_plausible(candidate, last, is_final) => {
                    Obstacle::Implausible
                }
                _ => match (Attempt { game, claim: candidate.claim, values, goal, watch }).run()? {
                    Ok(outcome) => return Ok(outcome),
                    Err(obstacle) => obstacle,
                },
            };
            if let Obstacle::Horizon { heap, .. } = obstacle {
                next = next.min(heap.try_into().unwrap_or(usize::MAX));
            }
            tried.insert(candidate.claim, obstacle);
            best = best.or(Some((candidate, obstacle)));
        }
        if let Some(seeker) = &mut seeker
            && let Some(proof) = seeker.consider(values, is_final)?
        {
            return Ok(Outcome::Aperiodic(proof));
        }
        if is_final {
            let (ruled_out_below, values_sha256) = (candidates.ruled_out_below, values.sha256());
            return Ok(Outcome::Unsettled(Unsettled { last_heap: last, values_sha256, best, ruled_out_below }));
        }
        last = next;
    }
}

/// Whether deciding the claim takes more than its values.
fn needs_search(game: &Game, claim: Claim, goal: Goal) -> bool {
    match coverage::first(game, claim, goal.criterion) {
        Ok(Criterion::GuySmith | Criterion::AllBut) => false,
        Ok(_) => true,
        Err(_) => claim.saltus > 0,
    }
}

/// Whether a candidate has predicted enough to be worth a search. While more values are to come, they are the
/// cheaper test.
fn is_plausible(candidate: Candidate, last: usize, is_final: bool) -> bool {
    let Candidate { claim, support } = candidate;
    if is_final { support >= last / 16 } else { support >= last / 2 && support as u64 >= claim.period }
}
