//! Automaton certificates (SPEC.md section 10).

mod automaton;
mod floors;
mod forgeries;
mod hints;
mod limits;
mod properties;

use serde_json::Value;

use crate::support::{check, fixtures};

/// A frozen sample, by the name of its file.
fn sample(name: &str) -> Value {
    let path = fixtures().join(format!("verified/automaton/{name}.json"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// The certificate with one field set.
fn with(mut certificate: Value, field: &str, value: impl Into<Value>) -> Value {
    certificate[field] = value.into();
    certificate
}

/// The line of JSON that the checker prints.
fn verdict(certificate: &Value) -> Value {
    serde_json::from_str(&check(certificate).to_json(None)).unwrap()
}

/// These fields of that line, as an array.
fn fields(certificate: &Value, names: &str) -> Value {
    let line = verdict(certificate);
    names.split(' ').map(|name| line[name].clone()).collect()
}
