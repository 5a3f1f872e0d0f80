//! Three-heap games, beside the baseline and beside each other.

use crate::options::Options;
use crate::report::report;
use crate::support::{repository, sha256};
use crate::timing::{Timing, saltus_once, time};
use crate::values::checked_values;
use std::collections::{HashMap, HashSet};

/// The name and the timing of the baseline, which runs as a process of its own.
pub fn baseline(options: &Options, game: &str, last: usize) -> (String, Timing) {
    match &options.yardstick {
        Some(path) => ("yardstick".into(), time(path, &format!("{game} {last}"))),
        None => ("baseline".into(), time(std::env::current_exe().unwrap(), &format!("--baseline {game} {last}"))),
    }
}

pub fn ratios(options: &Options) {
    for (game, power) in [("0.9", 15), ("0.9", 16), ("0.e", 15), ("0.7f", 16), ("0.b6", 16), ("0.f7", 16)] {
        let name = format!("three-heap {game} to 2^{power}");
        if options.wants(&name) {
            let (ours, rival) = (checked_values(game, 1 << power), baseline(options, game, 1 << power));
            assert!(rival.1.stdout == ours.stdout, "{name}: the values differ");
            report(&name, &ours, &[rival]);
        }
    }
}

/// Looks for a slow corner: each distinct sequence that the published census leaves open, twice as far as the census went.
pub fn census(options: &Options) {
    const PUBLISHED: usize = 1 << 14;
    const LAST: usize = 2 * PUBLISHED;
    if !options.wants("census") {
        return;
    }
    let mut table = csv::Reader::from_path(repository().join("docs/results/census/three-digits.csv")).unwrap();
    let (mut seen, mut timings) = (HashSet::new(), Vec::new());
    for row in table.deserialize::<HashMap<String, String>>().map(Result::unwrap) {
        if row["status"] == "unsettled"
            && row["heaps"] == PUBLISHED.to_string()
            && seen.insert(row["values_sha256"].clone())
        {
            let ours = saltus_once(&format!("values {} --to {LAST} --threads 1", row["game"]));
            let published: String = ours.stdout.split_inclusive('\n').take(PUBLISHED + 1).collect();
            assert_eq!(sha256(published), row["values_sha256"], "{} has wrong values", row["game"]);
            timings.push((row["game"].clone(), ours));
        }
    }
    timings.sort_by(|a, b| a.1.processor_seconds.total_cmp(&b.1.processor_seconds));
    let count = timings.len();
    for (rank, (game, ours)) in [("median", &timings[count / 2]), ("slowest", &timings[count - 1])] {
        report(&format!("census: the {rank} of {count} games to {LAST}, {game}"), ours, &[]);
    }
}
