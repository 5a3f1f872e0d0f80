//! The readers for all heaps, with a floor and without (SPEC.md, section 10.3).
//!
//! Most states of a large automaton only remember what would happen if the word ended soon. Told when just so many
//! letters are left, a reader needs few states before that, and after it those of one depth never meet those of another.

use super::splits::Reader;
use crate::automata::automaton::{Automaton, Id, START, State};
use crate::automata::tiles::{Cutter, Tiles};
use crate::rules::game::Game;
use rustc_hash::FxHashMap;

/// What a [`Reader`] borrows.
pub(super) struct Layout {
    pub(super) floor: Option<u32>,
    states: Vec<State>,
    blank: Vec<bool>,
    marked: Vec<Option<Id>>,
    start: Id,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Start,
    /// Above the floor, by a state of the automaton that stands for its class.
    Upper(Id),
    Tile(Id),
}

impl Layout {
    pub(super) fn plain(automaton: &Automaton) -> Layout {
        // A certificate lists the dead state last, and the reader's start comes after that.
        let start = automaton.size() as Id;
        let mut states = [automaton.states(), &[State::default(), automaton[START]]].concat();
        states[start as usize].next[0] = Some(start);
        Layout { floor: None, states, blank: (0..=start).map(|id| id == start).collect(), marked: Vec::new(), start }
    }

    pub(super) fn with_floor(automaton: &Automaton) -> Layout {
        let (floor, classes) = best_floor(automaton);
        let (mut tiles, mut cutter, given) = (Tiles::default(), Cutter::default(), automaton.states());
        let upper = |id: Id| automaton[id].next.map(|next| classes[next? as usize].map(Node::Upper));

        let mut layout = Layout { floor: Some(floor), states: vec![], blank: vec![], marked: vec![], start: 0 };
        let (mut nodes, mut numbers) = (vec![Node::Start], FxHashMap::from_iter([(Node::Start, 0)]));
        while let Some(&node) = nodes.get(layout.states.len()) {
            let (mut next, tile) = match node {
                Node::Start => (upper(START), cutter.at_origin(&mut tiles, given, floor)),
                Node::Upper(id) => (upper(id), cutter.whole(&mut tiles, given, id, floor)),
                Node::Tile(id) => (tiles.states()[id as usize].next.map(|next| next.map(Node::Tile)), None),
            };
            if node == Node::Start {
                next[0] = Some(Node::Start);
            }
            let mut number = |node: Node| {
                *numbers.entry(node).or_insert_with(|| {
                    nodes.push(node);
                    nodes.len() as Id - 1
                })
            };
            let (accepts, is_blank) = match node {
                Node::Tile(id) => (tiles.states()[id as usize].accepts, tiles.blank()[id as usize]),
                _ => (false, node == Node::Start),
            };
            layout.states.push(State { next: next.map(|next| next.map(&mut number)), accepts });
            layout.marked.push(tile.map(|tile| number(Node::Tile(tile))));
            layout.blank.push(is_blank);
        }
        layout
    }

    pub(super) fn reader<'a>(&'a self, game: &'a Game) -> Reader<'a> {
        let Layout { states, blank, marked, start, .. } = self;
        Reader { game, states, blank, marked, start: *start, is_range: false }
    }
}

/// The least floor that leaves the fewest classes above it. With it, the first state that accepts the same words of that
/// length and more as each state does, unless there are no such words.
fn best_floor(automaton: &Automaton) -> (u32, Vec<Option<Id>>) {
    let (mut floor, mut classes) = (0, Vec::from_iter((0..automaton.states().len() as Id).map(Some)));
    loop {
        let mut firsts = FxHashMap::from_iter([([None; 4], None)]);
        let class = |(id, state): (Id, &State)| {
            *firsts.entry(state.next.map(|next| classes[next? as usize])).or_insert(Some(id))
        };
        let coarser: Vec<_> = (0..).zip(automaton.states()).map(class).collect();
        if coarser == classes {
            return (floor, classes);
        }
        (floor, classes) = (floor + 1, coarser);
    }
}
