//! Long runs of `saltus values`: alone, and beside an earlier build.

use crate::options::Options;
use crate::report::report;
use crate::support::{reference, sha256};
use crate::timing::{Timing, in_turns, saltus};

/// Our values, checked against the reference hashes as far as those go.
pub fn checked_values(game: &str, last: usize) -> Timing {
    checked(game, last, saltus(&format!("values {game} --to {last}")))
}

fn checked(game: &str, last: usize, ours: Timing) -> Timing {
    let lines: Vec<&str> = ours.stdout.split_inclusive('\n').collect();
    assert_eq!(lines.len(), last + 1);
    for row in reference("value-hashes.csv").iter().filter(|row| row["game"] == game) {
        if let Some(start) = lines.get(..=row["last_heap"].parse().unwrap()) {
            assert_eq!(sha256(start.concat()), row["sha256"], "{game} has wrong values");
        }
    }
    ours
}

pub fn engines(options: &Options) {
    let two_heap = [("0.6", 22), ("0.007", 21)];
    let three_heap = [("0.f7", 18), ("0.b6", 17), ("0.814", 16), ("0.9", 17), ("0.e", 17)];
    for (game, power) in two_heap.into_iter().chain(three_heap) {
        let name = format!("engine {game} to 2^{power}");
        if options.wants(&name) {
            let backend = options.backend.as_ref().map_or(String::new(), |name| format!(" --backend {name}"));
            let request = format!("values {game} --to 2^{power}{backend}");
            let Some(earlier) = &options.earlier else {
                report(&name, &checked(game, 1 << power, saltus(&request)), &[]);
                continue;
            };
            let [ours, theirs] = in_turns(earlier, &request);
            assert!(theirs.stdout == ours.stdout, "{name}: the values differ");
            report(&name, &checked(game, 1 << power, ours), &[("earlier build".to_owned(), theirs)]);
        }
    }
}

pub fn reach(options: &Options) {
    for (game, last) in [("0.7f", 500_000), ("0.f7", 1 << 24), ("0.9", 1 << 18), ("0.9", 1 << 20), ("0.e", 1 << 20)] {
        let name = format!("reach {game} to {last}");
        if options.wants(&name) {
            report(&name, &checked_values(game, last), &[]);
        }
    }
}
