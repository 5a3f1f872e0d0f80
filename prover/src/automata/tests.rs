use super::automaton::{Automaton, START};
use super::base::Base;
use super::effort::Effort;
use super::growth::{Growth, Reason};
use super::guess::Guess;
use super::relearn::relearn;
use super::repair::Repair;
use super::verify::Trial;
use super::{moves, shifts};
use crate::rules::claim::Claim;
use crate::rules::game::Game;
use crate::support::observer::Watch;
use crate::values::sequence::{Sequence, Settings};
use crate::values::store::Table;
use std::ops::ControlFlow;

fn effort() -> Effort {
    Effort::new(u64::MAX, &Watch::default())
}

fn computed(game: &str, last_heap: usize) -> (Game, Table) {
    let mut sequence = Sequence::open(game.parse().unwrap(), &Settings::default()).unwrap();
    sequence.through(last_heap).unwrap();
    (sequence.game().clone(), sequence.into_table())
}

fn guessed(table: &Table) -> Automaton {
    Guess::from_values(table.values(), 1000).unwrap().automaton
}

fn is_right(game: &Game, automaton: &Automaton) -> bool {
    let [plain, floored] = [Trial::new(game, automaton), Trial::new(game, automaton).with_floor()]
        .map(|trial| trial.passes_quick_tests(&mut effort()).unwrap() && trial.guide(&mut effort()).unwrap().is_ok());
    assert_eq!(plain, floored);
    plain
}

fn gives(automaton: &Automaton, table: &Table) -> bool {
    table.values().iter().zip(0..).all(|(value, heap)| automaton.value(heap) == Some(value.into()))
}

#[test]
fn a_right_guess_is_verified_and_gives_later_values() {
    let (game, table) = computed("0.411c", 4000);
    let automaton = guessed(&table.values().through(511).to_table());
    assert!(is_right(&game, &automaton));
    assert!(gives(&automaton, &table));
    let Ok(Growth::Aperiodic(Reason::EveryPeriodFails(slope))) = Growth::of(&automaton, &mut effort()) else {
        panic!()
    };
    assert_eq!(slope.to_string(), "1/3");
}

#[test]
fn no_changed_automaton_is_verified() {
    let mut random = fastrand::Rng::with_seed(12);
    let (game, table) = computed("0.3f", 1023);
    let right = guessed(&table);
    for _ in 0..300 {
        let (mut states, count) = (right.states().to_vec(), right.states().len());
        let state = &mut states[random.usize(..count)];
        match random.usize(..5) {
            4 => state.accepts ^= true,
            letter => state.next[letter] = Some(random.u32(..=count as u32)).filter(|&id| id < count as u32),
        }
        let changed = Automaton::new(&states, START);
        if changed.is_tidy() {
            assert_eq!(is_right(&game, &changed), changed == right, "{changed:?}");
        }
    }
}

#[test]
fn the_families_of_two_slopes_are_those_of_the_values() {
    for (game, slopes) in [("0.83c", ["4/21", "4/7"]), ("0.2048", ["4/39", "4/13"])] {
        let (_, table) = computed(game, 8191);
        let Ok(Growth::Aperiodic(Reason::TwoSlopes(families))) = Growth::of(&guessed(&table), &mut effort()) else {
            panic!()
        };
        assert_eq!(families.each_ref().map(|family| family.slope().to_string()), slopes);
        for family in *families {
            let members: Vec<_> =
                (0..).map(|loops| family.member(loops)).take_while(|&(heap, _)| heap < 8192).collect();
            assert!(members.len() >= 2, "{family}");
            assert!(
                members.iter().all(|&(heap, value)| u128::from(table.values().at(heap as usize)) == value),
                "{family}"
            );
        }
    }
}

#[test]
fn a_claim_first_breaks_where_the_values_break_it() {
    let mut random = fastrand::Rng::with_seed(3);
    let (_, table) = computed("0.411c", 2047);
    let automaton = guessed(&table);
    for _ in 0..100 {
        let thirds = random.u64(1..12);
        let claim =
            Claim { preperiod: random.u64(..200), period: 3 * thirds, saltus: thirds + u64::from(random.u8(..5) == 0) };
        assert_eq!(shifts::first_break(&automaton, claim), claim.first_break(table.values()).map(|heap| heap as u128));
    }
    let (_, table) = computed("0.3f", 255);
    assert_eq!(shifts::first_break(&guessed(&table), Claim { preperiod: 0, period: 6, saltus: 3 }), None);
}

#[test]
fn the_greatest_fall_is_that_of_the_values() {
    let (_, table) = computed("0.83c", 2047);
    let (automaton, values) = (guessed(&table), table.values());
    for last in [0, 1, 2, 57, 58, 64, 65, 1000, 2047] {
        let fall = |heap: &usize| i64::from(values.at(heap - 1)) - i64::from(values.at(*heap));
        assert_eq!(
            shifts::greatest_fall(&automaton, last as u128),
            (1..=last).rev().max_by_key(fall).unwrap_or(1) as u128
        );
    }
}

#[test]
fn the_moves_to_a_value_are_those_of_the_rules() {
    let (game, table) = computed("0.411c", 1023);
    let automaton = guessed(&table);
    let value_of = |parts: &[u128]| parts.iter().fold(0, |value, &part| value ^ table.values().at(part as usize));
    for (heap, value) in (0..40).flat_map(|heap| (0..16).map(move |value| (heap, value))) {
        let mut expected = Vec::new();
        for (a, b) in (0..=heap).flat_map(|a| (a..=heap).map(move |b| (a, b))) {
            for c in (b..=heap).filter(|c| a + b + c <= heap) {
                let (taken, parts) =
                    ((heap - a - b - c) as usize, Vec::from_iter([a, b, c].into_iter().filter(|&p| p > 0)));
                if game.allows(taken, parts.len()) && value_of(&parts) == value {
                    expected.push((taken, parts));
                }
            }
        }
        let mut found = Vec::new();
        _ = moves::for_each(&game, &automaton, (heap, value.into()), &mut |taken, parts| {
            found.push((taken, parts.to_vec()));
            ControlFlow::Continue(())
        });
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "from {heap} to {value}");
    }
}

#[test]
fn repair_finds_the_exceptions_that_the_values_have() {
    for game in ["0.bf9", "0.1e9", "0.b33b"] {
        let (game, table) = computed(game, 16_383);
        let Base::Found(base) = Base::of(table.values().through(2047)) else { panic!("{game} has a base") };
        let mut repair = Repair::new(&game, &base);
        repair.extend_to(16_383, &mut effort()).unwrap();
        assert!(!gives(&base, &table) && gives(&repair.automaton(), &table), "{game}");
    }
}

#[test]
fn repair_gives_the_true_values_whatever_it_starts_from() {
    let mut random = fastrand::Rng::with_seed(15);
    let wrong_base = guessed(&computed("0.3f", 255).1);
    for _ in 0..20 {
        let (game, table) = computed(&format!("{:x}.{:03x}", 4 * random.u8(..4), random.u32(1..4096)), 40);
        let mut repair = Repair::new(&game, &wrong_base);
        repair.extend_to(40, &mut effort()).unwrap();
        assert!(gives(&repair.automaton(), &table), "{game}");
    }
}

#[test]
fn a_floor_hides_no_missing_option() {
    let (_, table) = computed("0.411c", 511);
    let automaton = guessed(&table);
    // With fewer moves, no value becomes an option.
    for game in ["0.4118", "0.011c", "0.401c", "0.4114"] {
        let (game, values) = computed(game, 511);
        let heap = Trial::new(&game, &automaton).with_floor().guide(&mut effort()).unwrap().unwrap_err();
        assert!(!gives(&automaton, &values.values().through(heap.min(511) as usize).to_table()), "{game}");
    }
}

#[test]
fn relearning_mends_a_guess_from_too_few_values() {
    let (game, table) = computed("0.411c", 1023);
    let (wrong, right) = (guessed(&table.values().through(31).to_table()), guessed(&table));
    assert_ne!(wrong, right);
    assert_eq!(relearn(&game, &wrong, 5..13, &mut effort(), |_, _| {}).unwrap().automaton, right);
}
