//! Sets of nodes in a graph where one label may lead to many. Only the nodes that are met are ever listed.

use std::hash::Hash;
use std::ops::Range;
use std::rc::Rc;

use super::reader::{VALUE, spelt};
use super::search::{Numbering, Search, index};
use crate::Failure;
use crate::frame::limits::Meter;

/// A graph with labels from 0 to 4.
pub trait Graph {
    type Node: Copy + Hash + Eq;

    /// All that the label leads to from this node.
    fn lead(&self, node: Self::Node, label: u8) -> Vec<Self::Node>;

    fn is_final(&self, node: Self::Node) -> bool;
}

/// The numbers of some nodes, in any order.
pub type Set = Rc<[u32]>;

pub struct Sets<'a, G: Graph> {
    graph: &'a G,
    nodes: Numbering<G::Node>,
    /// For each node and label, the stretch of `targets` that it leads to, once that has been asked.
    leads: Vec<[Option<Range<u32>>; 5]>,
    targets: Vec<u32>,
    /// For each node, whether it is in the set at hand. Between calls, none is.
    inside: Vec<bool>,
}

impl<'a, G: Graph> Sets<'a, G> {
    pub fn new(graph: &'a G) -> Self {
        Sets { graph, nodes: Numbering::new(), leads: Vec::new(), targets: Vec::new(), inside: Vec::new() }
    }

    pub fn of(&mut self, nodes: Vec<G::Node>, meter: &mut Meter) -> Result<Set, Failure> {
        let set: Set = nodes.into_iter().map(|node| self.nodes.number(node, meter)).collect::<Result<_, _>>()?;
        meter.keep(bytes(&set) + 61 * (self.nodes.items.len() - self.leads.len()) as u128)?;
        self.leads.resize(self.nodes.items.len(), Default::default());
        self.inside.resize(self.nodes.items.len(), false);
        Ok(set)
    }

    /// All that the label leads to from this set, each once.
    pub fn lead(&mut self, set: &[u32], label: u8, meter: &mut Meter) -> Result<Set, Failure> {
        let mut image = Vec::new();
        for &node in set {
            let Range { start, end } = self.ask(node as usize, label, meter)?;
            image.extend_from_slice(&self.targets[start as usize..end as usize]);
        }
        meter.spend(50 + 20 * set.len() as u128 + 10 * image.len() as u128)?;
        image.retain(|&node| !std::mem::replace(&mut self.inside[node as usize], true));
        self.mark(&image, false);
        Ok(image.into())
    }

    fn ask(&mut self, node: usize, label: u8, meter: &mut Meter) -> Result<Range<u32>, Failure> {
        if let Some(stretch) = &self.leads[node][usize::from(label)] {
            return Ok(stretch.clone());
        }
        let targets = self.of(self.graph.lead(self.nodes.items[node], label), meter)?;
        let stretch = index(self.targets.len())?..index(self.targets.len() + targets.len())?;
        self.targets.extend_from_slice(&targets);
        Ok(self.leads[node][usize::from(label)].insert(stretch).clone())
    }

    pub fn has_final(&self, set: &Set) -> bool {
        set.iter().any(|&node| self.graph.is_final(self.nodes.items[node as usize]))
    }

    /// Whether one of the others is a subset of this set.
    pub fn includes_one_of(&mut self, set: &Set, others: &[Set], meter: &mut Meter) -> Result<bool, Failure> {
        let mut steps = 0_u64;
        self.mark(set, true);
        // The latest sets are the likeliest, and sets differ most in their latest nodes.
        let found = others.iter().rev().any(|other| {
            let shared = other.iter().rev().take_while(|&&node| self.inside[node as usize]).count();
            steps += 10 + shared as u64;
            shared == other.len()
        });
        self.mark(set, false);
        meter.spend(steps.into()).map(|()| found)
    }

    fn mark(&mut self, nodes: &[u32], inside: bool) {
        nodes.iter().for_each(|&node| self.inside[node as usize] = inside);
    }

    /// The first list of bits, by length and then by size, that leads from this set to one with no final node.
    /// It stops at the first list that spells a number above `last`.
    pub fn first_miss(&mut self, set: Set, last: Option<u128>, meter: &mut Meter) -> Result<Option<Vec<u8>>, Failure> {
        let mut search = Search::new([set], meter)?;
        while let Some(set) = search.next()
            && last.is_none_or(|last| spelt(&search.word(), VALUE) <= last)
        {
            if !self.has_final(&set) {
                return Ok(Some(search.word()));
            }
            for bit in 0..2 {
                let mut next = self.lead(&set, bit, meter)?;
                meter.keep(bytes(&next))?;
                Rc::make_mut(&mut next).sort_unstable();
                search.reach([(bit, next)], meter)?;
            }
        }
        Ok(None)
    }
}

/// The memory that a set takes.
pub fn bytes(set: &Set) -> u128 {
    32 + 4 * set.len() as u128
}
