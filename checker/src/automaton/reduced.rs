//! A smaller graph in which the same words lead from a start to a final node. It only saves the search for AU4 time.

use super::search::{LOOK_UP, Numbering};
use super::sets::Graph;
use crate::Failure;
use crate::frame::limits::Meter;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    is_final: bool,
    /// Each label with a node that it leads to.
    steps: Vec<(u8, u32)>,
}

pub struct Reduced {
    pub starts: Vec<u32>,
    nodes: Vec<Node>,
}

/// The class of each node, unless it leads to no final one; and the graph of the classes.
type Classes = (Vec<Option<u32>>, Vec<Node>);

impl Node {
    /// With each step leading to a class, unless it then has no step and is not final.
    fn among(&self, class: &[Option<u32>]) -> Option<Node> {
        let mut steps: Vec<_> = self.steps.iter().filter_map(|&(l, to)| Some((l, class[to as usize]?))).collect();
        steps.sort_unstable();
        steps.dedup();
        (self.is_final || !steps.is_empty()).then_some(Node { is_final: self.is_final, steps })
    }
}

/// Splits classes until none splits.
fn in_rounds(nodes: &[Node], meter: &mut Meter) -> Result<Classes, Failure> {
    let mut class = vec![None; nodes.len()];
    loop {
        // The memory of a round is free again after it, so only the time stays on the meter.
        meter.spend(10 * LOOK_UP * nodes.len() as u128)?;
        let (mut classes, mut finer, scratch) = (Numbering::new(), Vec::new(), &mut meter.clone());
        for (node, &old) in nodes.iter().zip(&class) {
            finer.push(node.among(&class).map(|node| classes.number((old, node), scratch)).transpose()?);
        }
        if finer == class {
            return Ok((class, classes.items.into_iter().map(|(_, node)| node).collect()));
        }
        class = finer;
    }
}

/// Where each step leads to a later node, as in a range, one round from the last node to the first is enough.
fn backwards(nodes: &[Node], meter: &mut Meter) -> Result<Classes, Failure> {
    meter.spend(10 * LOOK_UP * nodes.len() as u128)?;
    let (mut classes, mut class, scratch) = (Numbering::new(), vec![None; nodes.len()], &mut meter.clone());
    for (i, node) in nodes.iter().enumerate().rev() {
        class[i] = node.among(&class).map(|node| classes.number(node, scratch)).transpose()?;
    }
    Ok((class, classes.items))
}

impl Reduced {
    /// Sorts the nodes into classes, so that two of one class agree in being final and in the classes that each label
    /// leads to. By induction on a word, it then leads from a class to a final one just if it does so from its nodes.
    pub fn new<G: Graph>(graph: &G, starts: &[G::Node], meter: &mut Meter) -> Result<Reduced, Failure> {
        let Reduced { starts, nodes } = Reduced::listing(graph, starts, meter)?;
        let leads_on = nodes.iter().enumerate().all(|(i, node)| node.steps.iter().all(|&(_, to)| to as usize > i));
        let (class, nodes) = if leads_on { backwards(&nodes, meter) } else { in_rounds(&nodes, meter) }?;
        Ok(Reduced { starts: starts.iter().filter_map(|&start| class[start as usize]).collect(), nodes })
    }

    /// All that the starts lead to, as it is.
    fn listing<G: Graph>(graph: &G, starts: &[G::Node], meter: &mut Meter) -> Result<Reduced, Failure> {
        let (mut seen, mut nodes) = (Numbering::new(), Vec::new());
        let starts = starts.iter().map(|&start| seen.number(start, meter)).collect::<Result<_, _>>()?;
        while let Some(&node) = seen.items.get(nodes.len()) {
            let mut steps = Vec::new();
            for label in 0..=4 {
                for next in graph.lead(node, label) {
                    steps.push((label, seen.number(next, meter)?));
                }
            }
            // A round copies the steps twice.
            meter.keep(64 + 3 * 8 * steps.len() as u128)?;
            steps.shrink_to_fit();
            nodes.push(Node { is_final: graph.is_final(node), steps });
        }
        Ok(Reduced { starts, nodes })
    }
}

impl Graph for Reduced {
    type Node = u32;

    fn lead(&self, node: u32, label: u8) -> Vec<u32> {
        self.nodes[node as usize].steps.iter().filter(|step| step.0 == label).map(|step| step.1).collect()
    }

    fn is_final(&self, node: u32) -> bool {
        self.nodes[node as usize].is_final
    }
}
