//! Certificates (SPEC.md, sections 6 and 12). This file writes those of a claim, and [`Stated`] reads them.

mod automaton;
mod hint;
mod range;
mod refutation;
mod stated;

pub use automaton::Aperiodic;
pub(crate) use automaton::Followed;
pub(crate) use hint::Hint;
pub(crate) use range::Range;
pub(crate) use refutation::Refutation;
pub(crate) use stated::{Review, Stated};

use super::confirm::Confirmation;
use crate::automata::verify::Guide;
use crate::criteria::Criterion;
use crate::rules::claim::Claim;
use crate::rules::code::Code;
use crate::rules::game::Game;
use crate::support::error::Result;
use crate::support::files;
use crate::values::pattern::Pattern;
use crate::values::store::{Table, Value, Values, with_slice};
use std::path::{Path, PathBuf};

/// The name of the format, less its version.
const FORMAT: &str = "saltus-certificate/";

/// The most bytes that a checker reads.
pub(crate) const MAX_BYTES: u64 = 256 << 20;

const VALUES_A_LINE: usize = 32;
const LINE_BREAK: &str = "\n    ";

/// The format for a game that has no finite code, and for the criterion `automaton` (SPEC.md, section 13.7). It lists no values.
const RULES_FORMAT: &str = "saltus-rules/1";

/// A claim, a criterion that proves it, and the values that the criterion needs.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(crate) game: Game,
    pub(crate) claim: Claim,
    pub(crate) criterion: Criterion,
    /// Exactly to the horizon.
    pub(crate) table: Table,
    pub(crate) values_sha256: String,
    pub(super) hint: Option<Hint>,
    pub(super) guide: Option<Guide>,
    /// The arguments with which `saltus` writes it, if the checker could not decide the bare claim in the same way.
    pub(super) recipe: Option<String>,
}

impl Certificate {
    pub(super) fn new(game: Game, claim: Claim, criterion: Criterion, table: Table) -> Certificate {
        let values = table.values();
        let (values_sha256, hint) = (values.sha256(), Hint::of(&game, values, values.last_heap() as u64));
        Certificate { game, claim, criterion, table, values_sha256, hint, guide: None, recipe: None }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's code.
    ///
    /// # Panics
    ///
    /// If it has none, as with Nim. That cannot be with a certificate from [`prove`](crate::prove), which takes a code.
    pub fn code(&self) -> &Code {
        self.game.code().expect("only `Certificate::game` can name a game that has no finite code")
    }

    /// What is proved.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// How it is proved.
    pub fn criterion(&self) -> Criterion {
        self.criterion
    }

    /// The file that `saltus-check` verifies. It has the same bytes on every machine.
    pub fn to_json(&self) -> String {
        let (name, values) = (self.criterion.name(), self.table.values());
        let multiple = match self.criterion {
            Criterion::HowseNowakowski { multiple } => format!(", \"multiple\": {multiple}"),
            _ => String::new(),
        };
        let mut fields = vec![claim_field(self.claim), ("criterion", format!("{{ \"name\": \"{name}\"{multiple} }}"))];
        let format = match self.game.code().filter(|_| self.criterion != Criterion::Automaton) {
            None => RULES_FORMAT,
            // Format 1 is written wherever a checker with the default limit can verify it.
            Some(_) if self.hint.is_none() && size_bound(values) <= MAX_BYTES => {
                fields.push(("values", value_list(values)));
                &format!("{FORMAT}1")
            }
            Some(_) => &format!("{FORMAT}2"),
        };
        fields.push(("values_sha256", format!("\"{}\"", self.values_sha256)));
        fields.extend(self.hint.filter(|_| format != RULES_FORMAT).map(Hint::field));
        fields.extend(self.guide.iter().flat_map(automaton::guide_fields));
        layout(format, &self.game, &fields)
    }

    /// The command that verifies the file at `path`.
    pub(crate) fn confirmation(&self, path: &Path) -> Confirmation {
        Confirmation::of_file(path, &self.game, self.table.values().last_heap() as u64).hinted(self.rare_heaps())
    }

    /// How many heaps its hint leaves rare, if it has one.
    pub(crate) fn rare_heaps(&self) -> Option<u64> {
        self.hint.map(|hint| hint.rare_heaps)
    }

    /// Every value of the game.
    pub(crate) fn pattern(&self) -> Pattern<'_> {
        Pattern { claim: self.claim, values: self.table.values() }
    }

    /// Writes the file into `folder`, and returns its path. A different file of that name stays unless `force` is set.
    pub(crate) fn save(&self, folder: &Path, force: bool) -> Result<PathBuf> {
        let path = folder.join(file_name(&self.game));
        files::write_new(&path, self.to_json().as_bytes(), force)?;
        Ok(path)
    }
}

pub(crate) fn file_name(game: &Game) -> String {
    game.file_stem() + ".json"
}

/// The name of a field, and its content as JSON.
type Field = (&'static str, String);

/// A certificate of any format, with one field a line.
fn layout(format: &str, game: &Game, fields: &[Field]) -> String {
    let mut text = format!("{{\n  \"format\": \"{format}\",\n  \"game\": \"{game}\"");
    for (name, content) in fields {
        text.extend([",\n  \"", name, "\": ", content]);
    }
    text + "\n}\n"
}

fn claim_field(Claim { preperiod, period, saltus }: Claim) -> Field {
    ("claim", format!(r#"{{ "preperiod": {preperiod}, "period": {period}, "saltus": {saltus} }}"#))
}

fn value_list(values: Values) -> String {
    let mut text = Vec::with_capacity(size_bound(values) as usize);
    text.push(b'[');
    for heap in (0..values.len()).step_by(VALUES_A_LINE) {
        text.extend_from_slice(LINE_BREAK.as_bytes());
        values.push_decimals(heap..values.len().min(heap + VALUES_A_LINE), b',', &mut text);
    }
    text.pop();
    String::from_utf8(text).expect("digits are text") + "\n  ]"
}

/// How many of `values` are at least `least`.
fn count_from<V: Value>(values: &[V], least: u32) -> u64 {
    let Ok(least) = V::try_from(least) else { return 0 };
    // Counts that fit a byte are the ones that vectorise well.
    values.chunks(128).map(|chunk| u64::from(chunk.iter().map(|&value| u8::from(value >= least)).sum::<u8>())).sum()
}

/// An upper bound, within a kilobyte, on the size of a certificate that holds `values`.
fn size_bound(values: Values) -> u64 {
    const OTHER_FIELDS: u64 = 1000;
    // A digit and a comma for each value, and one more digit for each power of ten that it reaches.
    let powers = (1..=values.max().checked_ilog10().unwrap_or(0)).map(|exponent| 10u32.pow(exponent));
    let numbers = 2 * values.len() as u64
        + powers.map(|power| with_slice!(values, |slice| count_from(slice, power))).sum::<u64>();
    numbers + (values.len().div_ceil(VALUES_A_LINE) * LINE_BREAK.len()) as u64 + OTHER_FIELDS
}
