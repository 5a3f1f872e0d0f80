//! Computing, storing and resuming nim-values, and the repetitions that they show.

pub(crate) mod backend;
pub(crate) mod candidate;
pub(crate) mod checkpoint;
pub(crate) mod engine;
pub(crate) mod mask;
mod naive;
mod pack;
pub(crate) mod pattern;
mod plain;
pub(crate) mod sequence;
pub(crate) mod split_sets;
mod splits;
pub(crate) mod store;
mod subtraction;
#[cfg(test)]
mod tests;
mod three_heap;
pub(crate) mod trend;
mod two_heap;
