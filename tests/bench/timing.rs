//! Processor time, wall time and peak memory of a program.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

pub struct Timing {
    /// Of all threads together.
    pub processor_seconds: f64,
    pub wall_seconds: f64,
    pub peak_bytes: u64,
    pub stdout: String,
}

pub fn saltus(arguments: &str) -> Timing {
    time(crate::support::programs().join("saltus"), arguments)
}

pub fn saltus_once(arguments: &str) -> Timing {
    time_once(&crate::support::programs().join("saltus"), arguments)
}

/// The median of five runs, or of as many as start within three seconds, since noise matters most to short ones.
pub fn time(program: impl AsRef<Path>, arguments: &str) -> Timing {
    let start = Instant::now();
    let more = |&run: &u32| run == 0 || start.elapsed().as_secs() < 3;
    let mut runs: Vec<Timing> = (0..5).take_while(more).map(|_| time_once(program.as_ref(), arguments)).collect();
    runs.sort_by(|a, b| a.processor_seconds.total_cmp(&b.processor_seconds));
    runs.swap_remove(runs.len() / 2)
}

/// Ours and another build in turns, so that a slow spell of the machine meets both. Each has the median by wall time of
/// up to 21 runs, or of as many as start within a minute.
pub fn in_turns(other: impl AsRef<Path>, arguments: &str) -> [Timing; 2] {
    let start = Instant::now();
    let more = |&run: &u32| run == 0 || start.elapsed().as_secs() < 60;
    let mut outputs = [None, None];
    // A child's peak memory starts from ours, so only one output of each is kept.
    let mut keep = |side: usize, mut timing: Timing| {
        let output = std::mem::take(&mut timing.stdout);
        assert!(*outputs[side].get_or_insert_with(|| output.clone()) == output, "two runs differ");
        timing
    };
    let turn = |_| (keep(0, saltus_once(arguments)), keep(1, time_once(other.as_ref(), arguments)));
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..21).take_while(more).map(turn).unzip();
    [(ours, 0), (theirs, 1)].map(|(mut runs, side)| {
        runs.sort_by(|a, b| a.wall_seconds.total_cmp(&b.wall_seconds));
        Timing { stdout: outputs[side].take().unwrap(), ..runs.swap_remove(runs.len() / 2) }
    })
}

fn time_once(program: &Path, arguments: &str) -> Timing {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null());
    // On Linux a child's peak memory starts from its parent's, so forget ours. Elsewhere there is no such file.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let start = Instant::now();
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {}: {error}", program.display()));
    let stdout = std::io::read_to_string(child.stdout.take().unwrap()).unwrap();
    let ended = child.wait4().unwrap();
    assert!(ended.status.success(), "{command:?} failed");
    Timing {
        processor_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        wall_seconds: start.elapsed().as_secs_f64(),
        peak_bytes: ended.rusage.maxrss,
        stdout,
    }
}
