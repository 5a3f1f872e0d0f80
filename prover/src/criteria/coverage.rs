//! Which criterion decides which claim (SPEC.md, sections 7 and 13.7), and in plain words why none does.

use super::{Criterion, CriterionName};
use crate::rules::claim::Claim;
use crate::rules::game::Game;

/// Why no claim about `game` can be proved, if that is so.
pub(crate) fn uncovered(game: &Game) -> Option<&'static str> {
    if game.restricts_halves() {
        Some("no criterion covers a game that forbids some splits into equal heaps")
    } else if game.max_take().is_none() && game.max_parts() > 3 {
        Some("no criterion covers repeating digits where a move may leave four or more heaps")
    } else {
        None
    }
}

/// The criterion by which the checker decides the bare claim, or why there is none.
pub(crate) fn deciding(game: &Game, claim: Claim) -> Result<Criterion, &'static str> {
    if let Some(reason) = uncovered(game) {
        return Err(reason);
    }
    match game.max_take() {
        None if game.is_all_but() => Ok(Criterion::AllBut),
        None => Ok(Criterion::Automaton),
        Some(_) if claim.saltus == 0 => Ok(Criterion::GuySmith),
        Some(_) if game.code().is_some() => Ok(Criterion::CarryClosure),
        Some(_) if game.max_parts() == 1 => Err("a finite subtraction set has bounded values, and so no saltus"),
        Some(_) => Err("no criterion covers a saltus where a move may leave four or more heaps"),
    }
}

/// The criterion to start from: the [`deciding`] one, unless the user has chosen another. That may not fit.
pub(crate) fn first(game: &Game, claim: Claim, chosen: Option<CriterionName>) -> Result<Criterion, &'static str> {
    let deciding = deciding(game, claim)?;
    match (chosen.unwrap_or(deciding.into()), deciding) {
        (name, _) if name == deciding.into() => Ok(deciding),
        (CriterionName::HowseNowakowski, Criterion::CarryClosure) => Ok(deciding),
        (CriterionName::Automaton, _) if game.max_parts() <= 3 => Ok(Criterion::Automaton),
        (CriterionName::Automaton, _) => Err("automaton does not cover moves that leave four or more heaps (AR1)"),
        (CriterionName::AllBut, _) => Err("all-but needs a game that never splits, and whose digits end in (3) (AB1)"),
        (CriterionName::GuySmith, Criterion::CarryClosure) => Err("guy-smith needs saltus 0 (GS1)"),
        (_, Criterion::GuySmith) => Err("saltus 0 needs guy-smith"),
        _ => Err("that criterion does not cover repeating digits"),
    }
}
