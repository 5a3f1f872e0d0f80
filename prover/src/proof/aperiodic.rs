//! Looks for an automaton that gives every value of a game and has no period.

use super::certificate::Aperiodic;
use super::settle::Goal;
use crate::automata::automaton::Automaton;
use crate::automata::base::Base;
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::growth::Growth;
use crate::automata::guess::Guess;
use crate::automata::relearn::relearn;
use crate::automata::repair::Repair;
use crate::automata::tiles;
use crate::automata::verify::Trial;
use crate::rules::game::Game;
use crate::support::error::Result;
use crate::support::observer::Watch;
use crate::support::text::grouped;
use crate::values::store::Values;

/// Fewer values leave the criteria the first word, and seldom show an automaton.
const FEWEST_VALUES: usize = 1024;

/// A guess is tested if it rests on so many depths of tiles. Those that rest on fewer are nearly always wrong.
const EVIDENCE: usize = 4;

/// A step on an automaton costs less than one of `carry-closure`, and a proof needs more of them.
pub(crate) const STEPS_FOR_EACH: u64 = 5;

/// A wrong guess is repaired for so many more doublings, to guess from again.
const REPAIRED_DOUBLINGS: u32 = 8;
const REPAIR_STEPS: u64 = 200_000_000;

/// The search, as the values come in.
pub(super) struct Seeker<'a> {
    game: &'a Game,
    goal: Goal,
    watch: &'a Watch,
    effort: Effort,
    /// The values that are needed for another guess.
    wanted: usize,
    /// The latest guess that rested on enough to be tested.
    tested: Option<Automaton>,
}

impl<'a> Seeker<'a> {
    /// `None` for a game that is not worth the search: no game without three-heap moves is known to lack a period.
    pub(super) fn new(game: &'a Game, goal: Goal, watch: &'a Watch) -> Option<Seeker<'a>> {
        let effort = Effort::new(goal.max_work.saturating_mul(STEPS_FOR_EACH), watch);
        let is_covered = game.code().is_some_and(|code| code.leaves(3));
        is_covered.then_some(Seeker { game, goal, watch, effort, wanted: FEWEST_VALUES, tested: None })
    }

    /// Guesses once for each doubling of the values.
    pub(super) fn consider(&mut self, values: Values, is_final: bool) -> Result<Option<Aperiodic>> {
        let mut found = Ok(None);
        let max_states = values.len() / 16;
        if values.len() >= self.wanted {
            self.wanted = 2 << values.len().ilog2();
            found = self.test(Guess::from_values(values, max_states), values);
        }
        if is_final && self.tested.is_some() && matches!(found, Ok(None)) {
            found = self.test(self.after_repair(values, max_states), values);
        }
        if is_final && self.goal.is_generous() && matches!(found, Ok(None)) {
            let guess = self.relearnt(values);
            found = self.test(guess, values);
        }
        // Being cancelled must not pass for finding nothing.
        self.watch.check().map(|()| found.unwrap_or(None))
    }

    fn test(&mut self, guess: Option<Guess>, values: Values) -> Result<Option<Aperiodic>, GaveUp> {
        let is_worth_it = |guess: &Guess| guess.evidence >= EVIDENCE && self.tested.as_ref() != Some(&guess.automaton);
        let Some(guess) = guess.filter(is_worth_it) else { return Ok(None) };
        let automaton = self.tested.insert(guess.automaton);
        let trial = Trial::new(self.game, automaton).with_floor_if_large();
        if !trial.passes_quick_tests(&mut self.effort)? {
            return Ok(None);
        }
        // A game with a period is left to the criteria.
        let Growth::Aperiodic(reason) = Growth::of(automaton, &mut self.effort)? else { return Ok(None) };
        let Ok(guide) = trial.guide(&mut self.effort)? else { return Ok(None) };
        let (game, automaton) = (self.game.clone(), automaton.clone());
        let (learnt_from, recipe) = (values.last_heap(), self.goal.recipe(&game, values.last_heap()));
        Ok(Some(Aperiodic { game, automaton, guide, reason, learnt_from, recipe }))
    }

    /// This can take all the work that is allowed, and on a cascade it is in vain.
    fn relearnt(&mut self, values: Values) -> Option<Guess> {
        let (game, depth) = (self.game, values.len().ilog2());
        let report = |depth, automaton: &Automaton| {
            let states = grouped(automaton.size());
            self.watch.note(&format!("{game}: the guess from 2^{depth} values has {states} states"));
        };
        relearn(game, self.tested.as_ref()?, depth..depth + REPAIRED_DOUBLINGS, &mut self.effort, report)
    }

    fn after_repair(&self, values: Values, max_states: usize) -> Option<Guess> {
        let Base::Found(base) = Base::of(values) else { return None };
        let mut repair = Repair::new(self.game, &base);
        let depth = values.len().ilog2() + REPAIRED_DOUBLINGS;
        // Whatever it has reached when it halts is right, and worth learning from.
        _ = repair.extend_to((1 << depth) - 1, &mut Effort::new(REPAIR_STEPS, self.watch));
        let (tiles, origin) = tiles::corner_of(&repair.automaton(), (repair.reach() + 1).ilog2());
        Guess::from_tiles(&tiles, origin, max_states)
    }
}
