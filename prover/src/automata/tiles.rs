//! The graph of a sequence as a quadtree, in which equal squares are stored once.
//!
//! A *tile* of depth `j` is a square of 2^j heaps by 2^j values. It is also a state that accepts words of exactly `j`
//! letters, one for each point in the square. So the tiles of a range make up its reader (SPEC.md, section 10.3).

use super::automaton::{Automaton, Id, START, State};
use super::word::{self, Letter};
use crate::values::store::Values;
use rustc_hash::FxHashMap;

/// Tiles are numbered as they are made, and never change. What is proved of one therefore stays true.
#[derive(Default)]
pub(crate) struct Tiles {
    states: Vec<State>,
    /// Whether the tile is marked as the one at the origin, which only zeros lead to.
    blank: Vec<bool>,
    numbers: FxHashMap<(State, bool), Id>,
}

const POINT: State = State { next: [None; 4], accepts: true };

impl Tiles {
    pub(crate) fn states(&self) -> &[State] {
        &self.states
    }

    pub(crate) fn blank(&self) -> &[bool] {
        &self.blank
    }

    pub(crate) fn quarter(&self, tile: Option<Id>, letter: Letter) -> Option<Id> {
        self.states[tile? as usize].after(letter)
    }

    /// `None` is the empty tile.
    fn tile(&mut self, state: State, is_blank: bool) -> Option<Id> {
        (state != State::default()).then(|| {
            *self.numbers.entry((state, is_blank)).or_insert_with(|| {
                self.states.push(state);
                self.blank.push(is_blank);
                self.states.len() as Id - 1
            })
        })
    }

    pub(crate) fn of_quarters(&mut self, quarters: [Option<Id>; 4]) -> Option<Id> {
        self.tile(State { next: quarters, accepts: false }, false)
    }

    /// The tile whose one point is spelt by `word`.
    pub(crate) fn of_word(&mut self, word: &[Letter]) -> Id {
        let point = self.tile(POINT, false);
        let outermost = word.iter().rev().fold(point, |inner, &letter| {
            self.of_quarters(std::array::from_fn(|quarter| inner.filter(|_| quarter == usize::from(letter))))
        });
        outermost.expect("it has a point")
    }

    /// The tiles at the origin, of each depth that `values` fill. `None` if one depth has more than `max_kinds` tiles,
    /// since an automaton has at least as many states.
    pub(crate) fn of_values(&mut self, values: Values, max_kinds: usize) -> Option<Corner> {
        let (depth, point) = (values.len().ilog2(), self.tile(POINT, false)?);
        // Each tile that is not empty, after its column and its row.
        let mut layer: Vec<(u32, u32, Id)> = (0..1 << depth).zip(values.iter()).map(|(x, y)| (x, y, point)).collect();
        let mut corner = vec![Some(point)];
        for _ in 0..depth {
            let (mut coarser, limit) = (Vec::new(), self.states.len() + max_kinds);
            for column in layer.chunk_by_mut(|left, right| left.0 / 2 == right.0 / 2) {
                column.sort_unstable_by_key(|&(_, y, _)| y);
                for quarters in column.chunk_by(|lower, upper| lower.1 / 2 == upper.1 / 2) {
                    let mut next = [None; 4];
                    quarters.iter().for_each(|&(x, y, id)| next[(2 * (x & 1) + (y & 1)) as usize] = Some(id));
                    coarser.push((quarters[0].0 / 2, quarters[0].1 / 2, self.of_quarters(next)?));
                }
                if self.states.len() > limit {
                    return None;
                }
            }
            corner.push(Some(coarser[0].2));
            layer = coarser;
        }
        Some(corner)
    }
}

/// The tiles that one prefix of a word leads to, of depth 0, 1, 2, …, as far as they are known.
pub(crate) type Corner = Vec<Option<Id>>;

/// Cuts the tiles of one automaton, whose list of states may grow but must not change.
#[derive(Default)]
pub(crate) struct Cutter {
    whole: FxHashMap<(Id, u32), Option<Id>>,
}

impl Cutter {
    /// All that `id` accepts with `depth` more letters.
    pub(crate) fn whole(&mut self, tiles: &mut Tiles, states: &[State], id: Id, depth: u32) -> Option<Id> {
        if let Some(&tile) = self.whole.get(&(id, depth)) {
            return tile;
        }
        let State { next, accepts } = states[id as usize];
        let state = match depth.checked_sub(1) {
            None => State { next: [None; 4], accepts },
            Some(less) => State { next: next.map(|next| self.whole(tiles, states, next?, less)), accepts: false },
        };
        let tile = tiles.tile(state, false);
        self.whole.insert((id, depth), tile);
        tile
    }

    /// The blank tile of this depth.
    pub(crate) fn at_origin(&mut self, tiles: &mut Tiles, states: &[State], depth: u32) -> Option<Id> {
        Edge { cutter: self, tiles, states, last_heap: 0, cut: FxHashMap::default() }.tile(START, depth, false, true)
    }

    /// The start of the reader for the heaps up to `last_heap`. New tiles are numbered as SPEC.md numbers the reader.
    pub(crate) fn range(&mut self, tiles: &mut Tiles, states: &[State], start: Id, last_heap: u128) -> Option<Id> {
        let mut edge = Edge { cutter: self, tiles, states, last_heap, cut: FxHashMap::default() };
        edge.tile(start, word::length(last_heap), true, true)
    }
}

/// The tiles that lie at the origin, or that the last heap runs through.
struct Edge<'a> {
    cutter: &'a mut Cutter,
    tiles: &'a mut Tiles,
    states: &'a [State],
    last_heap: u128,
    cut: FxHashMap<(Id, u32, bool, bool), Option<Id>>,
}

impl Edge<'_> {
    fn tile(&mut self, id: Id, depth: u32, is_last: bool, is_blank: bool) -> Option<Id> {
        if !is_last && !is_blank {
            return self.cutter.whole(self.tiles, self.states, id, depth);
        }
        if let Some(&tile) = self.cut.get(&(id, depth, is_last, is_blank)) {
            return tile;
        }
        let given = self.states[id as usize];
        let mut state = State { next: [None; 4], accepts: depth == 0 && given.accepts };
        for (letter, next) in given.steps().filter(|_| depth > 0) {
            let (bit, last_bit) = (word::heap_bit(letter), u8::from(is_last && self.last_heap >> (depth - 1) & 1 == 1));
            if !is_last || bit <= last_bit {
                let quarter = self.tile(next, depth - 1, is_last && bit == last_bit, is_blank && letter == 0);
                state.next[usize::from(letter)] = quarter;
            }
        }
        let tile = self.tiles.tile(state, is_blank);
        self.cut.insert((id, depth, is_last, is_blank), tile);
        tile
    }
}

/// The tiles at the origin, to `depth`, of what an automaton accepts.
pub(crate) fn corner_of(automaton: &Automaton, depth: u32) -> (Tiles, Corner) {
    let (mut tiles, mut cutter) = (Tiles::default(), Cutter::default());
    let corner = (0..=depth).map(|depth| cutter.whole(&mut tiles, automaton.states(), START, depth)).collect();
    (tiles, corner)
}
