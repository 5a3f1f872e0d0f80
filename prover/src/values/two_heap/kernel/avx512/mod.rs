//! The ways to mark parts that need AVX-512.

mod codes;
mod matrices;
pub(super) mod planes;
pub(super) mod products;
pub(super) mod sieve;
