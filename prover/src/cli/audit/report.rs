//! The verdict on one game of one row, in words and in JSON.

use crate::formats::Passed;
use crate::proof::certificate::Refutation;
use crate::proof::confirm::Confirmation;
use crate::proof::decide::horizon;
use crate::proof::decision::{Decision, Ruling, Verdict};
use crate::proof::outcome::Outcome;
use crate::proof::trial::Breach;
use crate::rules::claim::Claim;
use crate::study::audit::table::{Finding, Report};
use crate::support::text::{Exact, grouped};
use serde_json::{Value, json};
use std::path::PathBuf;

pub(super) fn word(report: &Report) -> &'static str {
    report.finding.verdict().map_or("malformed", Verdict::name)
}

pub(super) fn record(report: &Report, passed: &[Passed]) -> Value {
    let (finding, exact) = (&report.finding, |number: u64| Exact(number.into()));
    let decision = if let Finding::Periodic(decision) = finding { Some(decision) } else { None };
    let (statement, least) = (decision.map(|it| it.statement), finding.outcome().and_then(Outcome::proof));
    let (fails_at, values) = match decision.map(|it| &it.ruling) {
        Some(&Ruling::FailsAt(Breach { heap, expected, found })) => {
            (Some(Exact(heap)), Some([expected, found].map(Exact)))
        }
        Some(&Ruling::FailsBy(heap, _)) => (Some(exact(heap)), None),
        _ => (None, None),
    };
    json!({
        "game": finding.game(),
        "verdict": word(report),
        "fails_at": fails_at,
        "fails_at_exact": fails_at.map(|_| values.is_some()),
        "expected": values.map(|[expected, _]| expected),
        "found": values.map(|[_, found]| found),
        "line": report.line,
        "preperiod": statement.and_then(|it| it.preperiod).map(exact),
        "period": statement.map(|it| exact(it.period)),
        "saltus": statement.map(|it| exact(it.saltus)),
        "claim": matches!(finding, Finding::Aperiodic(..)).then_some("aperiodic"),
        "least": least.map(|(claim, _)| claim),
        "criterion": least.map(|(_, criterion)| criterion.name()),
        "note": Some(notes(report).join("; ")).filter(|note| !note.is_empty()),
        "path": path(report).map(|path| path.to_string_lossy()),
        "check": confirmation(report).map(|confirmation| confirmation.command()),
        "passed_over": passed,
    })
}

pub(super) fn lines(report: &Report) -> Vec<String> {
    let Report { line, finding, .. } = report;
    let game = finding.game().map(|game| format!(" {game}:")).unwrap_or_default();
    let start = format!("line {line}:{game} {}", word(report));
    let verdict = match finding {
        Finding::Malformed(fault) => return vec![format!("{start}: {}", fault.cause)],
        Finding::Periodic(decision) => format!("{start}: {}", decision.statement),
        Finding::Aperiodic(..) => format!("{start}: aperiodic"),
    };
    let proof = finding.outcome().and_then(Outcome::proof).filter(|_| finding.verdict() == Some(Verdict::True));
    let proof = proof.map(|(_, criterion)| format!("by {}", criterion.citation()));
    let confirmation = confirmation(report).map(|confirmation| format!("confirm with: {confirmation}"));
    let details = notes(report).into_iter().chain(proof).chain(confirmation);
    [verdict].into_iter().chain(details.map(|detail| format!("  {detail}"))).collect()
}

fn notes(report: &Report) -> Vec<String> {
    let mut notes = match &report.finding {
        Finding::Malformed(fault) => vec![fault.cause.clone()],
        Finding::Periodic(decision) => notes_on_claim(decision),
        Finding::Aperiodic(_, Err(limit)) => vec![limit.clone()],
        Finding::Aperiodic(_, Ok(outcome)) if outcome.settles() => {
            Vec::from_iter(outcome.claim().map(|claim| format!("the right claim is {claim}")))
        }
        Finding::Aperiodic(_, Ok(outcome)) => {
            vec![format!("the values to heap {} settle it neither way (see --max-heap)", grouped(outcome.heaps()))]
        }
    };
    if let Some(proof) = report.finding.outcome().and_then(Outcome::aperiodic) {
        notes.push(format!("the game has no period, as an automaton of {} states shows", proof.states()));
        notes.extend(confirmation(report).is_none().then(|| "--out writes its certificate for saltus-check".into()));
    }
    notes
}

fn notes_on_claim(decision: &Decision) -> Vec<String> {
    let stated = decision.statement.claim();
    let least = decision.least_claim().filter(|&least| stated != Some(least));
    let correction = least.map(|least| match (decision.verdict(), stated) {
        (Verdict::True, Some(_)) => format!("it is not the least claim, which is {least}"),
        (Verdict::True, None) => format!("the least claim is {least}"),
        _ => format!("the right claim is {least}"),
    });
    let is_one_short = |claim: Claim| least == Some(Claim { preperiod: claim.preperiod.saturating_add(1), ..claim });
    let hint = stated.is_some_and(is_one_short).then(|| {
        "the preperiod is off by one: if the table gives last exceptions, use --preperiod last-exception".into()
    });
    [decision.reason(), correction, hint].into_iter().flatten().collect()
}

fn path(report: &Report) -> Option<&PathBuf> {
    report.saved.as_ref()?.as_ref().ok().map(|(path, _)| path)
}

fn confirmation(report: &Report) -> Option<Confirmation> {
    let (finding, game) = (&report.finding, report.finding.game()?);
    match (&report.saved, finding.outcome(), finding) {
        (Some(Ok((_, confirmation))), ..) => Some(confirmation.clone()),
        // A claim that fails far out is refuted only by the automaton, and that needs a file.
        (_, Some(Outcome::Aperiodic(_)), Finding::Periodic(decision)) => {
            Refutation::of(decision).and(decision.confirmation())
        }
        (.., Finding::Periodic(decision)) => decision.confirmation(),
        (_, proof, _) => proof?.claim().map(|claim| Confirmation::of_claim(game, claim, horizon(game, claim))),
    }
}
