//! Which splits can still become a move. The others only keep one goal from covering another.

use super::splits::{Reader, Split};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Prospects(FxHashMap<Split, bool>);

impl Prospects {
    /// Whether some word leads from `split` to a move. Adds the letters that it follows to `searched`.
    pub(super) fn has_one(&mut self, reader: Reader, split: Split, searched: &mut usize) -> bool {
        if let Some(&known) = self.0.get(&split) {
            return known;
        }
        // Each split that is met, with the place of the one before it.
        let (mut met, mut seen) = (vec![(split, None)], FxHashSet::from_iter([split]));
        let mut waiting = vec![0];
        while let Some(place) = waiting.pop() {
            let (from, mut has_move) = (met[place].0, reader.is_move(met[place].0));
            for letter in reader.letters() {
                *searched += 1;
                reader.lead(from, letter, |next| match self.0.get(&next) {
                    Some(&known) => has_move |= known,
                    None if seen.insert(next) => {
                        waiting.push(met.len());
                        met.push((next, Some(place)));
                    }
                    None => {}
                });
                if has_move {
                    let way_back = std::iter::successors(Some(place), |&place| met[place].1);
                    self.0.extend(way_back.map(|place| (met[place].0, true)));
                    return true;
                }
            }
        }
        self.0.extend(seen.into_iter().map(|split| (split, false)));
        false
    }
}
