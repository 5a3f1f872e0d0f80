//! What earlier releases stored still opens, and a program written against them still runs. See frozen/README.md.

use crate::support::{Scratch, cargo_build, repository};
use serde_json::Value;

/// A scratch folder with a copy of every sample.
fn samples() -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("cp -r '{}'/* .", repository().join("tests/frozen").display()), 0);
    scratch
}

#[test]
fn no_sample_is_edited_or_unlisted() {
    let scratch = samples();
    scratch.run("sha256sum --check --quiet SHA256SUMS", 0);
    let unlisted = "find * -type f ! -name README.md ! -name SHA256SUMS | grep -vxFf <(cut -c 67- SHA256SUMS)";
    assert_eq!(scratch.run(unlisted, 1).stdout, "");
}

#[test]
fn certificates_are_verified_read_and_written_alike() {
    let scratch = samples();
    assert_eq!(scratch.run("saltus-check certificate-1 sylver-certificate-1 --json", 0).records().len(), 5);
    for game in ["0.77", "0.9c", "0.3f"] {
        scratch.run(&format!("saltus play {game} 1e18 --certificate certificate-1/{game}.json"), 0).says("proved rule");
        scratch.run(&format!("saltus audit --values certificate-1/{game}.json"), 0).says(&format!("{game}: true"));
    }
    // Without --force, a file with other bytes would be an error.
    scratch.run("saltus prove 0.77 0.9c 0.3f --out certificate-1", 0);
    scratch.run(
        "for numbers in '3 7' '4 5 6 7'; do saltus sylver solve $numbers --out sylver-certificate-1 || exit; done",
        0,
    );
}

#[test]
fn certificates_for_more_rules_are_verified_and_written_alike() {
    let scratch = samples();
    scratch.run("saltus prove lasker 'allbut(1000)' '{2,7,300}' '0.[1f]3' --out rules-1", 0);
    assert_eq!(scratch.run("saltus-check rules-1 --json", 0).records().len(), 4);
}

#[test]
fn automata_are_verified_by_their_hints() {
    let verdicts = samples().run("saltus-check automaton-1/0.{2048,b33b-values,411c}.json --json", 0).records();
    assert!(verdicts.iter().all(|verdict| verdict["hints_used"] == true));
    assert_eq!([&verdicts[0]["aperiodic"], &verdicts[2]["aperiodic"]], [true, true]);
    assert_eq!(verdicts[1]["excludes_below"], 390_114);
}

#[test]
#[ignore = "run by CI"]
fn a_floor_keeps_the_numbers_that_its_hints_go_by() {
    // Without its hints, neither would be verified within this limit.
    assert_eq!(samples().run("saltus-check floors --max-work 2e10 --json", 0).records().len(), 2);
}

#[test]
fn ranges_and_refutations_are_verified_and_written_alike() {
    let scratch = samples();
    scratch.run("saltus analyze 0.9 --to 300 --out range-1", 0);
    scratch.write("claims.csv", "game,preperiod,period,saltus\n0.77,70,12,0\n0.58b,178,6,4\n");
    assert_eq!(scratch.run("saltus audit claims.csv --max-heap 200 --out refutation-1", 1).stderr, "");
    assert_eq!(scratch.run("saltus-check range-1 refutation-1 --json", 0).records().len(), 3);
}

/// Both programs get as far as its values. `large.rs` has the slow test that derives them.
#[test]
fn a_large_certificate_is_read() {
    let scratch = samples();
    scratch.run("saltus-check --max-work 1 certificate-2/0.376.json", 3).says("4536507 values");
    scratch.run("saltus audit --values certificate-2/0.376.json --max-heap 1", 3).says("needs --max-heap 4536506");
}

#[test]
fn checkpoints_are_read_whole() {
    let scratch = samples();
    scratch.run("cp -r checkpoint-1 saved", 0);
    for request in ["0.6 --to 3000", "grundy --to 300", "0.b33b --to 300"] {
        let resumed = scratch.run(&format!("saltus values {request} --checkpoint saved"), 0);
        assert_eq!(resumed.stdout, scratch.run(&format!("saltus values {request}"), 0).stdout);
        assert_eq!(resumed.stderr, "");
    }
    // Any value that had to be computed would have been appended.
    scratch.run("for file in checkpoint-1/*; do cmp $file saved/${file#*/} || exit; done", 0);
}

#[test]
fn lists_of_values_are_read_and_written_alike() {
    let scratch = samples();
    let lists = [("plain", "txt"), ("bfile", "bfile"), ("csv", "csv"), ("json", "json")];
    let lists = lists.map(|(format, ending)| (format, format!("lists-1/0.9c.{ending}"), 100));
    for (format, file, last) in lists.into_iter().chain([("bin", "values-1.bin".into(), 600)]) {
        let record = scratch.run(&format!("saltus audit --values {file} --game 0.9c --json"), 0).record();
        assert_eq!([&record["first_heap"], &record["heaps"]], [0, last], "{file}");
        scratch.run(&format!("saltus values 0.9c --to {last} --format {format} | cmp - {file}"), 0);
    }
}

#[test]
fn run_folders_merge_and_resume() {
    let scratch = samples();
    scratch.run("saltus census --digits 1 --max-heap 64 --shard 1/4 --out run-1/census", 0);
    scratch.run("for i in 0 2 3; do saltus census --digits 1 --max-heap 64 --shard $i/4 --out part$i; done", 0);
    scratch.run("saltus merge run-1/census part? --out all", 0).says("15 games: 2 climbing");

    let merged = scratch.run("saltus merge run-1/prove --out list --json", 0).records();
    assert_eq!([&merged[0]["path"], &merged[1]["status"]], ["list/0.3f.json", "unsettled"]);

    scratch.run("saltus merge atlas-run-1 --out atlas", 0);
    assert_eq!(scratch.read("atlas/a3.csv"), scratch.read("atlas-run-1/a3.csv"));
}

#[test]
fn a_program_written_against_the_first_libraries_runs() {
    samples().run(&compile_and_run("program-0.1.rs"), 0).says("all held");
}

#[test]
fn the_program_in_the_library_reference_runs() {
    let page = std::fs::read_to_string(repository().join("docs/reference/library.md")).unwrap();
    let scratch = Scratch::new();
    scratch.write("shown.rs", page.split("```").find_map(|block| block.strip_prefix("rust\n")).unwrap());
    scratch.run(&compile_and_run("shown.rs"), 0);
}

/// The command line that does so, with both libraries.
fn compile_and_run(file: &str) -> String {
    let built = cargo_build().args(["--message-format", "json"]).output().unwrap();
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>().map(Result::unwrap);
    let is_ours = |message: &Value| {
        message["target"]["kind"][0] == "lib"
            && message["target"]["name"].as_str().is_some_and(|name| name.starts_with("saltus"))
    };
    let libraries = messages.filter(|message| message["reason"] == "compiler-artifact" && is_ours(message));
    let flags = libraries.map(|library| {
        let [name, file] = [&library["target"]["name"], &library["filenames"][0]].map(|text| text.as_str().unwrap());
        format!(" --extern '{name}={file}' -L \"$(dirname '{file}')\"")
    });
    format!("rustc --edition 2024 {file} --crate-name program{} && ./program", flags.collect::<String>())
}
