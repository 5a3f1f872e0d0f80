//! `automaton` (SPEC.md section 13.6): build the automaton of the claim, and have section 10 test it.

use std::collections::{HashMap, HashSet};

use super::{Claim, Game, reasons};
use crate::Condition::{AR2, AU3, AU4};
use crate::automaton::{self, Guide};
use crate::{Failure, frame::limits::Meter};

pub(super) use automaton::ar1;

/// Whether a state accepts, and where each letter leads. State 0 is the start.
type State = (bool, [usize; 4]);

/// `n1 + p`
pub(super) fn horizon(claim: Claim) -> u128 {
    let (n1, p, _) = claim.widened();
    n1 + p
}

/// AR2: the automaton of the claim meets AU3 and AU4. `g` reaches the horizon and meets V3, so `s < 2^32`.
pub(super) fn ar2(
    game: &Game,
    claim: Claim,
    g: &[u32],
    guide: Option<&Guide>,
    meter: &mut Meter,
) -> Result<(), Failure> {
    let states = merged(&of_claim(claim, g, meter)?, meter)?;
    let next: Vec<_> = states.iter().map(|&(_, next)| next).collect();
    let accepting: Vec<_> = (0..states.len()).filter(|&q| states[q].0).collect();
    automaton::check_built(game, (&next, &accepting), guide, meter).map_err(|failure| match failure.condition {
        Some(AU3 | AU4) => failure.heap.map_or_else(reasons::out_of_range, |heap| reasons::breaks(AR2, heap)),
        Some(condition) => unreachable!("by Lemma 13.6, {condition:?} holds"),
        None => failure,
    })
}

fn of_claim(claim: Claim, g: &[u32], meter: &mut Meter) -> Result<Vec<State>, Failure> {
    let [n1, p, s] = <[u128; 3]>::from(claim.widened()).map(u128::cast_signed);
    let phi = |n: i128| if n < n1 + p { n } else { n1 + (n - n1) % p };
    let big_h = |c: i128| i128::from(g[usize::try_from(c).expect("c is a derived heap")]);
    let big_e = |c: i128| p * big_h(c) - s * c;
    let big_m = (n1..n1 + p).map(|c| big_e(c).abs()).fold(p.max(s), i128::max);

    // Both a heap and its value are below 2^32.
    let mut outliers = HashSet::new();
    for (n, k) in (0..n1).filter(|&n| big_e(n).abs() > big_m).flat_map(|n| (0..32).map(move |k| (n, k))) {
        meter.spend(100)?;
        if outliers.insert((n >> k, p * (big_h(n) >> k) - s * (n >> k))) {
            meter.keep(96)?;
        }
    }
    let is_state = |pair: &(i128, i128)| pair.1.abs() <= big_m || outliers.contains(pair);

    // The pairs `(c, e)` are numbered as they are reached. `None` is the dead state.
    let (mut pairs, mut numbers, mut states) = (vec![Some((0, 0))], HashMap::from([(Some((0, 0)), 0)]), Vec::new());
    while let Some(&pair) = pairs.get(states.len()) {
        meter.keep(384)?;
        let next = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| {
            let target = pair.map(|(c, e)| (phi(2 * c + x), 2 * e + p * y - s * x)).filter(is_state);
            *numbers.entry(target).or_insert_with(|| {
                pairs.push(target);
                pairs.len() - 1
            })
        });
        states.push((pair.is_some_and(|(c, e)| e == big_e(c)), next));
    }
    Ok(states)
}

/// Merges the states that accept the same words: from one class, split the classes until none splits.
fn merged(states: &[State], meter: &mut Meter) -> Result<Vec<State>, Failure> {
    let mut class = vec![0; states.len()];
    loop {
        meter.spend(100 * states.len() as u128)?;
        let (mut classes, mut numbers, mut finer) = (Vec::new(), HashMap::new(), Vec::new());
        for &(accepts, next) in states {
            finer.push(*numbers.entry((accepts, next.map(|q| class[q]))).or_insert_with_key(|&state| {
                classes.push(state);
                classes.len() - 1
            }));
        }
        if finer == class {
            return Ok(classes);
        }
        class = finer;
    }
}
