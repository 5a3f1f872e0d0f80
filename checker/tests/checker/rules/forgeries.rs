//! Each side condition stands between a false claim and a verdict.

use saltus_check::Condition::{self, AB1, AR1, AR2, AU3, AU4, F1, F3, F6, GS1, GS2, V3};
use saltus_check::{Claim, Verdict, check_claim};
use serde_json::{Value, json};

use super::{Digits, certificate};
use crate::support::{self, check, failure};

fn condition(certificate: Value) -> Option<Condition> {
    check(certificate).outcome.err().map(|failure| failure.condition.unwrap())
}

fn lasker() -> Value {
    certificate("4.(3)", Claim::new(1, 4, 4), "automaton", &[0, 1, 2, 4, 3, 5])
}

fn with(mut certificate: Value, field: &str, value: Value) -> Value {
    certificate[field] = value;
    certificate
}

#[test]
fn a_criterion_serves_only_the_games_that_it_covers() {
    let constant = Claim::new(0, 1, 0);
    for (game, claim, criterion, values, expected) in [
        ("0.(003)", constant, "guy-smith", &[0, 0][..], GS2),
        ("grundy", Claim::new(3, 3, 0), "guy-smith", &[0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2], GS2),
        ("0.[13]", Claim::new(0, 1, 1), "guy-smith", &[0, 1], GS1),
        ("0.(003)", constant, "all-but", &[0, 0, 0], AB1),
        ("0.(30)", Claim::new(0, 2, 0), "all-but", &[0, 1, 0, 1], AB1),
        ("0.(2)", Claim::new(1, 1, 1), "all-but", &[0, 0, 1], AB1),
        ("4.(3)", Claim::new(0, 1, 1), "all-but", &[0, 1, 2], AB1),
        ("0.0", constant, "all-but", &[0, 0, 0], AB1),
        ("[10].0", constant, "automaton", &[0, 0, 0], AR1),
        ("couples", constant, "automaton", &[0, 0, 0], AR1),
        ("4.(3)", Claim::new(0, 1, 1), "automaton", &[0, 1, 2], AR2),
        ("0.(003)", constant, "automaton", &[0, 0, 0], AR2),
    ] {
        assert_eq!(condition(certificate(game, claim, criterion, values)), Some(expected), "{game} by {criterion}");
    }
}

#[test]
fn the_digest_is_of_the_values_exactly_to_the_horizon() {
    for (game, digits, claim, criterion, horizon) in [
        ("4.(3)", Digits(&[4], &[3]), Claim::new(1, 4, 4), "automaton", 5),
        ("0.3003330(3)", Digits(&[0, 3, 0, 0, 3, 3, 3, 0], &[3]), Claim::new(0, 4, 2), "all-but", 19),
        ("0.[1f]3", Digits(&[0, 0x1f, 3], &[0]), Claim::new(0, 4, 0), "guy-smith", 21),
    ] {
        let of = |values: &[u64]| condition(certificate(game, claim, criterion, values));
        assert_eq!(
            [horizon - 1, horizon, horizon + 1].map(|last| of(&digits.values(last))),
            [Some(F6), None, Some(F6)]
        );
        for heap in [0, horizon / 2, horizon] {
            let mut values = digits.values(horizon);
            values[heap] += 1;
            assert_eq!(of(&values), Some(F6));
        }
    }
}

#[test]
fn a_changed_claim_or_game_is_rejected() {
    let claim = |n0, p, s| with(lasker(), "claim", super::claim_fields(Claim::new(n0, p, s)));
    assert_eq!([claim(0, 4, 4), claim(1, 4, 3), claim(1, 3, 4)].map(condition), [Some(V3); 3]);
    assert_eq!(condition(with(lasker(), "game", "0.(3)".into())), Some(F6));

    // This is Lasker's Nim, except that no move takes 100 counters.
    let late = failure(with(lasker(), "game", format!("4.{}0(3)", "3".repeat(99)).into()));
    assert_eq!(late.condition, Some(AR2));
    assert!(late.fails_at_exact && late.fails_at >= Some(100), "{late:?}");
}

#[test]
fn each_format_keeps_its_fields_criteria_and_games() {
    let hint = json!({ "mask": 1, "plus_heap": false, "plus_one": false });
    for (field, value) in [
        ("values", json!([0, 1, 2, 4, 3, 5])),
        ("hint", hint),
        ("criterion", json!({ "name": "carry-closure" })),
        ("criterion", json!({ "name": "howse-nowakowski", "multiple": 1 })),
        ("criterion", json!({ "name": "automaton", "multiple": 1 })),
        ("criterion", json!({ "name": "none" })),
        ("format", json!("saltus-certificate/2")),
    ] {
        assert_eq!(condition(with(lasker(), field, value)), Some(F1), "{field}");
    }
    assert_eq!(check(with(lasker(), "format", "saltus-rules/2".into())).verdict(), Verdict::Declined);
    for game in ["0.(3)", "0.[13]", "{1,400}", "grundy"] {
        let listed = support::with_values(game, Claim::new(0, 1, 0), crate::oracle::Criterion::GuySmith, &[0; 9]);
        assert_eq!(condition(listed.clone()), Some(F3));
        assert_eq!(condition(with(listed, "format", "saltus-certificate/2".into())), Some(F3));
    }
}

#[test]
fn a_listed_automaton_may_be_about_repeating_digits() {
    // It gives every heap its own size as the value.
    let identity = |game: &str| {
        let next = [[0, 1, 1, 0], [1, 1, 1, 1]];
        json!({ "format": "saltus-automaton/1", "game": game, "claim": "values", "next": next, "accepting": [0] })
    };
    for (game, expected) in
        [("0.(3)", None), ("0.(f)", None), ("4.(3)", Some(AU3)), ("0.(30)", Some(AU4)), ("0.([13])", Some(AR1))]
    {
        assert_eq!(condition(identity(game)), expected, "{game}");
    }
    for excluded in [2, 3, 199] {
        assert_eq!(failure(identity(&format!("0.{}0(3)", "3".repeat(excluded - 1)))).condition, Some(AU4));
    }
    assert_eq!(failure(identity("allbut(1000)")).heap, Some(1000));
    assert_eq!(condition(identity("grundy")), Some(AR1));
}

#[test]
fn a_floor_and_hints_go_together_and_only_with_an_automaton() {
    let guided = |certificate| with(with(certificate, "floor", json!(3)), "hints", json!([[0, 1, 2, 0]]));
    assert_eq!(condition(guided(lasker())), None);
    assert_eq!(condition(with(lasker(), "floor", json!(3))), Some(F1));
    assert_eq!(condition(with(lasker(), "hints", json!([]))), Some(F1));
    assert_eq!(condition(guided(certificate("0.3", Claim::new(0, 2, 0), "guy-smith", &[0, 1, 0, 1]))), Some(F1));
}

#[test]
#[ignore = "run by CI"]
fn a_guide_proves_a_claim_about_a_code_exactly_when_it_is_true() {
    let (mut random, mut counts) = (fastrand::Rng::with_seed(6), [0, 0]);
    while counts.iter().any(|&count| count < 15) {
        // A preperiod, so that some values lie far from the line of the later ones.
        let (code, n0) = (support::random_code(&mut random), random.u64(4..12));
        let g = crate::oracle::values(&code, n0 + 7);
        let mut claims = (1..=4).flat_map(|p| (0..=4).map(move |s| Claim::new(n0, p, s)));
        let Some(claim) = claims.find(|&claim| crate::oracle::first_failure(&g, claim).is_none()) else { continue };
        let expected = check_claim(&code, claim, &support::within(u64::MAX)).verdict();
        let count = &mut counts[usize::from(expected == Verdict::Verified)];
        if *count < 15 {
            *count += 1;
            let bare = certificate(&code, claim, "automaton", &g[..=usize::try_from(n0 + claim.period).unwrap()]);
            let guided = with(with(bare, "floor", json!(random.u8(..6))), "hints", json!([]));
            assert_eq!(check(guided).verdict(), expected, "{code} {claim:?}");
        }
    }
}
