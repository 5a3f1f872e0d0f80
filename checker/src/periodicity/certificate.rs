//! The formats `saltus-certificate/1` and `/2`, and `saltus-rules/1` (SPEC.md sections 6, 12.1 and 13.7).

use serde::Deserialize;

use super::{Claim, Criterion};
use crate::Condition::F1;
use crate::Failure;
use crate::frame::file::{self, File, Object};
use crate::values::{Digest, Hint};

pub const RULES: &str = "saltus-rules/1";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Certificate {
    #[serde(rename = "format")]
    _format: String,
    pub game: String,
    #[serde(deserialize_with = "file::object")]
    pub claim: Claim,
    #[serde(deserialize_with = "file::object")]
    criterion: CriterionFields,
    #[serde(default, deserialize_with = "file::present")]
    pub values: Option<Vec<u64>>,
    pub values_sha256: Digest,
    #[serde(default, deserialize_with = "file::present")]
    pub hint: Option<Object<Hint>>,
    #[serde(default, deserialize_with = "file::present")]
    pub floor: Option<u64>,
    #[serde(default, deserialize_with = "file::present")]
    pub hints: Option<Vec<[u64; 4]>>,
    #[serde(rename = "comment", default)]
    _comment: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CriterionFields {
    name: String,
    #[serde(default, deserialize_with = "file::present")]
    multiple: Option<u64>,
}

impl Certificate {
    /// F1.
    pub fn parse(file: &File) -> Result<(Certificate, Criterion), Failure> {
        let certificate: Certificate = file.parse()?;
        let malformed = |reason: &str| Err(Failure::malformed(F1, reason));
        let criterion = match (certificate.criterion.name.as_str(), certificate.criterion.multiple) {
            ("guy-smith", None) => Criterion::GuySmith,
            ("howse-nowakowski", Some(multiple)) => Criterion::HowseNowakowski { multiple },
            ("carry-closure", None) => Criterion::CarryClosure,
            ("all-but", None) => Criterion::AllBut,
            ("automaton", None) => Criterion::Automaton,
            ("howse-nowakowski", None) => return malformed("howse-nowakowski needs the field `multiple`"),
            ("guy-smith" | "carry-closure" | "all-but" | "automaton", _) => {
                return malformed("only howse-nowakowski has the field `multiple`");
            }
            (name, _) => return malformed(&format!("unknown criterion {name:?}")),
        };
        let format = file.format.as_str();
        let is_for_rules = matches!(criterion, Criterion::AllBut | Criterion::Automaton);
        if criterion != Criterion::GuySmith && is_for_rules != (format == RULES) {
            return malformed(&format!("{format} has no criterion {}", certificate.criterion.name));
        }
        match (certificate.floor, &certificate.hints, criterion) {
            (None, None, _) | (Some(_), Some(_), Criterion::Automaton) => {}
            _ => return malformed("`floor` and `hints` go together, and only with the criterion automaton"),
        }
        match (format, &certificate.values, &certificate.hint) {
            ("saltus-certificate/1", None, _) => malformed("missing field `values`"),
            (RULES, Some(_), _) => malformed(&format!("{format} has no field `values`")),
            ("saltus-certificate/1" | RULES, _, Some(_)) => malformed(&format!("{format} has no field `hint`")),
            _ => Ok((certificate, criterion)),
        }
    }
}
