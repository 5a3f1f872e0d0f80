//! Finds, among all splits, a move from one heap to one value.

use super::splits::Reader;
use super::useful::{Set, Useful};
use crate::automata::effort::{Effort, GaveUp};
use crate::automata::word::Letter;

/// A split that a prefix of the word leads to.
struct Visit {
    number: u32,
    /// The fewest splits on a way here that are not yet useful.
    novelty: u32,
    /// The visit before, on such a way.
    from: Option<u32>,
}

#[derive(Default)]
pub(super) struct Witnesses {
    visits: Vec<Visit>,
    /// The latest visit to each split. It may be left over from an earlier search.
    latest: Vec<u32>,
}

impl Witnesses {
    /// Splits that `word` leads along, from one of `starts` to a move, which comes first. As few as can be are not yet useful.
    pub(super) fn find(
        &mut self,
        reader: Reader,
        useful: &mut Useful,
        starts: &Set,
        word: &[Letter],
        effort: &mut Effort,
    ) -> Result<Option<Set>, GaveUp> {
        let Witnesses { visits, latest } = self;
        visits.clear();
        visits.extend(starts.iter().map(|&number| Visit { number, novelty: 0, from: None }));
        let mut layer = 0..visits.len();
        for &letter in word {
            for from in layer.clone() {
                let targets = useful.lead(reader, visits[from].number, letter, effort)?;
                effort.spend(10 + 5 * targets.len())?;
                latest.resize(useful.numbered(), 0);
                for &number in useful.targets(targets) {
                    let novelty = visits[from].novelty + u32::from(!useful.is_useful(number));
                    let visit = Visit { number, novelty, from: Some(from as u32) };
                    let place = latest[number as usize] as usize;
                    match visits.get_mut(place).filter(|seen| place >= layer.end && seen.number == number) {
                        Some(seen) if novelty < seen.novelty => *seen = visit,
                        Some(_) => {}
                        None => {
                            latest[number as usize] = visits.len() as u32;
                            visits.push(visit);
                        }
                    }
                }
            }
            layer = layer.end..visits.len();
        }
        let moves = visits[layer].iter().filter(|visit| reader.is_move(useful.split(visit.number)));
        Ok(moves.min_by_key(|visit| visit.novelty).map(|last| {
            let way_back = std::iter::successors(Some(last), |visit| Some(&visits[visit.from? as usize]));
            way_back.map(|visit| visit.number).collect()
        }))
    }
}
