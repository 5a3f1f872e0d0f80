//! A floor may save work, and never changes a verdict (SPEC.md section 10.3).

use saltus_check::{Claim, Verdict};
use serde_json::{Value, json};

use super::automaton::{Automaton, word};
use super::{fields, sample, verdict, with};
use crate::support::check_within;

fn parity() -> Automaton {
    Automaton::of_claim("0.3", Claim::new(0, 2, 0))
}

#[test]
fn a_right_automaton_is_verified_with_any_floor() {
    for floor in [0, 1, 2, 7] {
        // Its hints now name other splits.
        let certificate = with(sample("0.411c"), "floor", floor);
        assert_eq!(fields(&certificate, "verdict aperiodic"), json!(["verified", true]), "{floor}");
    }
}

#[test]
fn one_wrong_pair_is_found_above_the_floor_at_it_and_below_it() {
    for floor in [0, 1, 2, 6, 7, 8, 40] {
        for n in [2_u32, 62, 64, 126, 128, 1 << 20] {
            let toggled = |v| {
                let forgery = parity().toggled(&word(n.into(), v)).certificate("0.3");
                fields(&with(forgery, "floor", floor), "condition heap found expected")
            };
            assert_eq!(toggled(0), json!(["AU2", n, null, null]));
            assert_eq!(toggled(1), json!(["AU3", n, 1, null]));
            assert_eq!(toggled(2), json!(["AU4", n, 2, 0]));
            assert_eq!(toggled(1 << 30)[0], "AU4");
        }
    }
}

#[test]
fn a_part_is_empty_only_if_it_is_so_on_both_sides_of_the_mark() {
    // Each of these games lacks a move of 0.411c or has one more, with another number of parts.
    for code in ["0.4118", "0.4114", "0.411e", "0.411d", "0.611c", "0.431c", "0.c11c"] {
        let other = with(sample("0.411c"), "game", code);
        let expected = fields(&other, "verdict condition");
        for floor in [0, 1, 3] {
            assert_eq!(fields(&with(other.clone(), "floor", floor), "verdict condition"), expected, "{code}");
        }
    }
}

#[test]
#[ignore = "run by CI"]
fn a_floor_does_not_change_the_verdict_on_a_mutation() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut mutations = Automaton::of(&sample("0.411c")).mutations();
    // Most mutations leave a heap with no value, which is found before any reader is made.
    mutations.retain(|mutant| check_within(mutant.certificate("0.411c"), 2_000_000).verdict() == Verdict::Declined);
    random.shuffle(&mut mutations);
    assert!(mutations.len() >= 60, "{}", mutations.len());
    for mutant in &mutations[..60] {
        let bare = mutant.certificate("0.411c");
        let hints: Value = (0..300).map(|_| json!([30, 30, 30, 5].map(|bound| random.u8(..bound)))).collect();
        let guided = with(with(bare.clone(), "floor", random.u8(..6)), "hints", hints);
        assert_eq!(verdict(&bare)["verdict"], "rejected");
        assert_eq!(fields(&guided, "verdict condition"), fields(&bare, "verdict condition"), "{mutant:?}");
    }
}

#[test]
fn a_floor_is_a_number_and_goes_with_no_range() {
    let floored = |floor: Value| with(parity().certificate("0.3"), "floor", floor);
    for floor in [json!(null), json!(-1), json!(1.0), json!("1")] {
        assert_eq!(fields(&floored(floor), "verdict condition"), json!(["malformed", "F1"]));
    }
    assert_eq!(fields(&with(floored(json!(1)), "last_heap", 9), "verdict condition"), json!(["malformed", "AU0"]));
    assert_eq!(check_within(floored(json!(u64::MAX)), 100_000_000).verdict(), Verdict::Declined);
}
