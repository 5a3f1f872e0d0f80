//! The file, F1 and AU0 (SPEC.md section 10.1).

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Condition::{AU0, F1};
use crate::Failure;
use crate::frame::file::{File, present};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    #[serde(rename = "format")]
    _format: String,
    pub game: String,
    claim: String,
    pub next: Vec<[usize; 4]>,
    pub accepting: Vec<usize>,
    /// Anything from 2^128 on is read as 2^128 − 1, which is past the limit too.
    #[serde(default, deserialize_with = "last_heap")]
    pub last_heap: Option<u128>,
    #[serde(default, deserialize_with = "present")]
    pub floor: Option<u64>,
    /// Splits, by the reader's numbers.
    #[serde(default, deserialize_with = "present")]
    pub hints: Option<Vec<[u64; 4]>>,
    #[serde(rename = "comment", default)]
    _comment: String,
}

impl Certificate {
    /// F1.
    pub fn read(file: &File) -> Result<Certificate, Failure> {
        let certificate: Certificate = file.parse()?;
        match certificate.claim.as_str() {
            "values" | "aperiodic" => Ok(certificate),
            other => {
                Err(Failure::malformed(F1, format!("the claim must be \"values\" or \"aperiodic\", not {other:?}")))
            }
        }
    }

    pub fn claims_no_period(&self) -> bool {
        self.claim == "aperiodic"
    }

    /// AU0: there is a state, and every number in `next` and `accepting` is one.
    /// `last_heap` goes neither with `aperiodic` nor with `floor`.
    pub fn check_form(&self) -> Result<(), Failure> {
        let Some(last) = self.next.len().checked_sub(1) else {
            return Err(Failure::malformed(AU0, "the automaton has no state"));
        };
        for (field, states) in [("next", self.next.as_flattened()), ("accepting", &self.accepting)] {
            if let Some(q) = states.iter().find(|&&q| q > last) {
                return Err(Failure::malformed(AU0, format!("`{field}` names the state {q}, but the last is {last}")));
            }
        }
        if self.claims_no_period() && self.last_heap.is_some() {
            return Err(Failure::malformed(AU0, "`aperiodic` speaks of all heaps, so it cannot have a `last_heap`"));
        }
        if self.floor.is_some() && self.last_heap.is_some() {
            return Err(Failure::malformed(AU0, "a `floor` serves all heaps, so it cannot go with a `last_heap`"));
        }
        Ok(())
    }

    /// The memory that its lists take.
    pub fn bytes(&self) -> u128 {
        (32 * self.next.len() + 80 * self.hints.iter().flatten().count() + 8 * self.accepting.len()) as u128
    }
}

fn last_heap<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u128>, D::Error> {
    struct Heap;

    impl Visitor<'_> for Heap {
        type Value = u128;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a `last_heap`: a number up to 2^53, or a string of decimal digits with no leading zero")
        }

        fn visit_u64<E: Error>(self, heap: u64) -> Result<u128, E> {
            if heap <= 1 << 53 { Ok(heap.into()) } else { Err(E::invalid_value(Unexpected::Unsigned(heap), &self)) }
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<u128, E> {
            match text.as_bytes() {
                [b'0'] => Ok(0),
                [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => {
                    Ok(text.parse().unwrap_or(u128::MAX))
                }
                _ => Err(E::invalid_value(Unexpected::Str(text), &self)),
            }
        }
    }
    json.deserialize_any(Heap).map(Some)
}
