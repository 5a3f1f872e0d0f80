//! Judges someone's automaton certificate by the prover's own tests.

use crate::automata::automaton::{Automaton, START};
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::growth::Growth;
use crate::automata::verify::Trial;
use crate::formats::value_list::StatedAutomaton;
use crate::proof::aperiodic::STEPS_FOR_EACH;
use crate::proof::decision::Verdict;
use crate::proof::options::Limits;
use crate::support::error::Result;
use crate::values::sequence::Sequence;

/// The verdict, and a note on it.
pub(super) fn judge(stated: &StatedAutomaton, sequence: &Sequence, limits: Limits) -> Result<(Verdict, String)> {
    let mut effort = Effort::new(limits.max_work.saturating_mul(STEPS_FOR_EACH), sequence.watch());
    let found = fault(stated, sequence, &mut effort);
    sequence.watch().check()?;
    Ok(match found {
        Ok(None) if stated.is_aperiodic => (Verdict::True, "it gives every value, and there is no period".into()),
        Ok(None) => (Verdict::True, "it gives every value".into()),
        Ok(Some(fault)) => (Verdict::False, format!("{fault}; saltus-check gives the details")),
        Err(GaveUp) => (Verdict::Undecided, "its automaton needs a greater --max-work".into()),
    })
}

fn fault(stated: &StatedAutomaton, sequence: &Sequence, effort: &mut Effort) -> Result<Option<String>, GaveUp> {
    let automaton = Automaton::new(&stated.states, START);
    let trial = automaton.is_tidy().then(|| Trial::new(sequence.game(), &automaton).with_floor_if_large());
    let Some(trial) = trial else { return Ok(Some("its automaton is wrong at heap 0, or about padding".into())) };
    if !trial.passes_quick_tests(effort)? || trial.guide(effort)?.is_err() {
        return Ok(Some("its automaton does not give the game's values".into()));
    }
    Ok(match stated.is_aperiodic.then(|| Growth::of(&automaton, effort)).transpose()? {
        Some(Growth::Periodic(period)) => Some(format!("the game has the period {period}")),
        _ => None,
    })
}
