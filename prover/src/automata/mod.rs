//! Descriptions of a nim-sequence that reach far past any table (docs/internals/automata.md).
//!
//! [`guess`] makes an automaton from values, and [`verify`] decides whether it is right. Where it is right but for a
//! few exceptions, [`base`] finds it without them and [`repair`] puts them back, one by one; [`relearn`] guesses
//! again from them. A right automaton answers questions: [`growth`] whether there is a period,
//! [`shifts`] where a claim fails, and [`moves`] how to play.

pub(crate) mod automaton;
pub(crate) mod base;
pub(crate) mod cascade;
pub(crate) mod effort;
pub(crate) mod growth;
pub(crate) mod guess;
pub(crate) mod moves;
pub(crate) mod relearn;
pub(crate) mod repair;
pub(crate) mod shifts;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;
pub(crate) mod verify;
pub(crate) mod word;
