//! `automaton` (SPEC.md, section 13.6): describe the claimed values by an automaton, and test it against the moves.

use super::Decision;
use crate::automata::automaton::{Automaton, Id, START, State};
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::verify::{Guide, Trial};
use crate::automata::word;
use crate::rules::game::Game;
use crate::support::observer::Watch;
use crate::values::pattern::Pattern;
use rustc_hash::{FxHashMap, FxHashSet};

/// The most states that are listed before those alike are merged.
const MAX_LISTED: usize = 1 << 19;

/// Up to this size the checker needs no guide: its default limit was enough for every game that we sampled.
fn max_unguided(game: &Game) -> usize {
    match game.max_parts() {
        1 => 2000,
        2 => 250,
        _ => 80,
    }
}

/// A larger automaton gets a guide only in a game with a code, since there it is the last resort.
pub(crate) fn max_states(game: &Game) -> usize {
    if game.code().is_some() { 2000 } else { max_unguided(game) }
}

/// `game` must meet AR1. `None` if the claim's automaton has more than [`max_states`].
/// A true claim comes with a guide if the checker needs one.
pub(crate) fn decide(game: &Game, pattern: Pattern, max_work: u64, watch: &Watch) -> Option<(Decision, Option<Guide>)> {
    let automaton = of_claim(pattern).filter(|automaton| automaton.size() <= max_states(game))?;
    let (needs_guide, trial) = (automaton.size() > max_unguided(game), Trial::new(game, &automaton));
    let (trial, effort) = (if needs_guide { trial.with_floor() } else { trial }, &mut Effort::new(max_work, watch));
    Some(
        match trial.first_harm(effort).and_then(|harm| harm.map_or_else(|| trial.guide(effort), |heap| Ok(Err(heap)))) {
            Ok(Ok(guide)) => (Decision::True, needs_guide.then_some(guide)),
            Ok(Err(heap)) => (heap.try_into().map_or(Decision::Declined, |by_heap| Decision::False { by_heap }), None),
            Err(GaveUp) => (Decision::Declined, None),
        },
    )
}

/// A state holds the heap so far, less whole periods, and `p·value − s·heap`, which the claim keeps within bounds.
fn of_claim(pattern: Pattern) -> Option<Automaton> {
    let (claim, end) = (pattern.claim, pattern.claim.start() + pattern.claim.period);
    let [period, saltus] = [claim.period, claim.saltus].map(i128::from);
    let reduced = |heap: u64| if heap < end { heap } else { claim.start() + (heap - claim.start()) % claim.period };
    let claimed_lead = |heap: u64| period * pattern.at(heap) as i128 - saltus * i128::from(heap);
    let widest = (claim.start()..end).map(|heap| claimed_lead(heap).abs()).max()?.max(period).max(saltus);

    // Only the words of a few heaps in the preperiod go past those bounds and are accepted.
    let mut outliers = FxHashSet::default();
    for heap in (0..claim.start()).filter(|&heap| claimed_lead(heap).abs() > widest) {
        let value = pattern.at(heap) as i128;
        outliers.extend((0..32).map(|cut| (heap >> cut, period * (value >> cut) - saltus * i128::from(heap >> cut))));
        if outliers.len() > MAX_LISTED {
            return None;
        }
    }

    let (mut listed, mut states) = (vec![(0, 0)], Vec::new());
    let mut ids = FxHashMap::from_iter([((0, 0), START)]);
    while let Some(&(heap, lead)) = listed.get(states.len()) {
        if listed.len() > MAX_LISTED {
            return None;
        }
        let next = [0, 1, 2, 3].map(|letter| {
            let (heap_bit, value_bit) = (word::heap_bit(letter), word::value_bit(letter));
            let lead = 2 * lead + period * i128::from(value_bit) - saltus * i128::from(heap_bit);
            let target = Some((reduced(2 * heap + u64::from(heap_bit)), lead));
            let target = target.filter(|target| lead.abs() <= widest || outliers.contains(target))?;
            Some(*ids.entry(target).or_insert_with(|| {
                listed.push(target);
                listed.len() as Id - 1
            }))
        });
        states.push(State { next, accepts: lead == claimed_lead(heap) });
    }
    Some(Automaton::new(&states, START))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::proof::options::Options;
    use crate::rules::claim::Claim;

    #[test]
    fn claims_are_decided_as_the_values_decide_them() {
        let (mut random, mut counts) = (fastrand::Rng::with_seed(16), [0, 0]);
        for bound in [4, 8, 16].repeat(40) {
            let mut digits = || (0..random.usize(1..4)).map(|_| random.u32(..bound)).collect::<Vec<_>>();
            let game = Game::from_digits(&[vec![0], digits()].concat(), &digits()).unwrap();
            let mut sequence = Options::new().open(&game).unwrap();
            let values = sequence.through(300).unwrap();
            let (preperiod, period) = (random.usize(1..4), random.usize(1..5));
            let Some(saltus) = values.at(preperiod + period).checked_sub(values.at(preperiod)) else { continue };
            let claim = Claim { preperiod: preperiod as u64, period: period as u64, saltus: saltus.into() };
            let (decision, _) = decide(&game, Pattern { claim, values }, u64::MAX, &Watch::default()).unwrap();
            match (decision, claim.first_break(values)) {
                (Decision::True, None) => counts[0] += 1,
                (Decision::False { by_heap }, Some(heap)) if heap as u64 <= by_heap => counts[1] += 1,
                wrong => panic!("{game}: {claim}: {wrong:?}"),
            }
        }
        assert!(counts[0] >= 10 && counts[1] >= 10, "{counts:?}");
    }
}
