//! `saltus prove` on games with no period, and `saltus exceptions` on those that nearly follow an automaton.

use crate::support::{Scratch, repository};

fn is_proved_as_published(game: &str, flags: &str, states: u64) {
    let scratch = Scratch::new();
    let record = scratch.run(&format!("saltus prove {game} {flags} --json"), 0).record();
    assert_eq!((&record["status"], &record["states"]), (&"aperiodic".into(), &states.into()), "{game}");
    let verdict = scratch.run(&format!("{} --json", record["check"].as_str().unwrap()), 0).record();
    assert_eq!([&verdict["aperiodic"], &verdict["hints_used"]], [true, true], "{game}");
    let published = repository().join(format!("certificates/aperiodic/{game}.json"));
    scratch.run(&format!("cmp {game}.json '{}'", published.display()), 0);
}

#[test]
fn a_game_with_one_slope_is_proved_to_have_no_period() {
    is_proved_as_published("0.411c", "", 15);
}

#[test]
#[ignore = "run by CI"]
fn so_is_one_whose_first_guess_is_wrong() {
    is_proved_as_published("0.3c8", "", 93);
}

#[test]
#[ignore = "run by CI"]
fn the_search_for_hints_ends_although_stale_goals_have_offspring() {
    is_proved_as_published("0.205200c", "", 50);
}

#[test]
#[ignore = "run by CI"]
fn more_work_mends_a_wrong_guess_and_a_large_automaton_gets_a_floor() {
    is_proved_as_published("0.2000000048", "--max-heap 2^13 --max-work 3e9", 106);
}

#[test]
#[ignore = "run by CI"]
fn an_automaton_proves_a_late_period_and_its_guide_serves_no_other_claim() {
    let scratch = Scratch::new();
    scratch.write("claims.csv", "game,preperiod,period,saltus\n0.01b,22550,11,4\n");
    let record = scratch.run("saltus audit claims.csv --json", 0).record();
    scratch.run(record["check"].as_str().unwrap(), 0).says("G(n + 11) = G(n) + 4 for every n >= 22550");

    // The values obey this claim to far past its horizon, so it passes every condition but the last.
    let digest = scratch.run("saltus values 0.01b --to 8281 | sha256sum", 0).stdout;
    let mut forgery: serde_json::Value = serde_json::from_str(&scratch.read("0.01b.json")).unwrap();
    (forgery["claim"]["preperiod"], forgery["values_sha256"]) = (8270.into(), digest[..64].into());
    scratch.write("0.01b.json", forgery.to_string());
    let verdict = scratch.run("saltus-check 0.01b.json --quick --max-work 1e10 --json", 1).record();
    assert_eq!(verdict["condition"], "AR2");
}

#[test]
fn too_little_work_leaves_it_unsettled() {
    let scratch = Scratch::new();
    scratch.run("saltus prove 0.411c --max-heap 2000 --max-work 100", 1).says("unsettled");
    assert!(!scratch.path("0.411c.json").exists());
}

#[test]
fn a_claim_about_it_fails_where_the_values_say() {
    let scratch = Scratch::new();
    let values = scratch.run("saltus values 0.411c --to 4000", 0).stdout;
    let values: Vec<u64> = values.lines().map(|value| value.parse().unwrap()).collect();
    let first_break = (2500 + 768..).find(|&heap| values[heap] != values[heap - 768] + 256).unwrap();
    scratch.write("claims.csv", "game,preperiod,period,saltus\n0.411c,2500,768,256\n");
    let record = scratch.run("saltus audit claims.csv --max-heap 2000 --json", 1).record();
    assert_eq!((&record["fails_at"], &record["fails_at_exact"]), (&first_break.into(), &true.into()));
}

#[test]
#[ignore = "run by CI"]
fn a_range_is_certified_by_an_automaton_once_the_checker_might_not_derive_it() {
    let scratch = Scratch::new();
    for (last, file) in [(300, "0.b33b-range.json"), (65_537, "0.b33b-values.json")] {
        scratch.run(&format!("saltus exceptions 0.b33b --to {last} --out ."), 0).says(file);
        assert_eq!(scratch.run(&format!("saltus-check {file} --json"), 0).record()["last_heap"], last);
    }
}

#[test]
#[ignore = "run by CI"]
fn repair_finds_the_exceptions_of_the_leap_and_certifies_them() {
    let scratch = Scratch::new();
    let list = |flags: &str| scratch.run(&format!("saltus exceptions 0.b33b --to 1e9 {flags} | grep -v '#'"), 0).stdout;
    assert_eq!(list("--out far"), list(""));
    assert_eq!(scratch.run("saltus-check far --json", 0).record()["last_heap"], 1_000_000_000);
}
