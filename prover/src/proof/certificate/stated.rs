//! Reading a certificate. The file is not believed: we compute its values and prove its claim again.

use super::{FORMAT, Hint, MAX_BYTES, RULES_FORMAT};
use crate::criteria::{Criterion, CriterionName};
use crate::proof::checker::{self, DEFAULT_MAX_WORK};
use crate::proof::confirm::Confirmation;
use crate::proof::obstacle::Obstacle;
use crate::proof::options::Limits;
use crate::proof::settle;
use crate::proof::trial::{Finding, Trial};
use crate::rules::claim::Claim;
use crate::rules::game::Game;
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::text::{grouped, quoted};
use crate::values::sequence::Sequence;
use serde::Deserialize;
use serde::de::{Error as _, IgnoredAny};
use sha2::{Digest, Sha256};
use std::num::NonZeroU64;
use std::path::Path;

/// A file that contradicts itself is still held against this many values, in case it can be told which one is wrong.
const QUICK_VALUES: usize = 4096;

/// What a certificate says, but for most of its criterion and its hint: we choose our own.
pub(crate) struct Stated {
    pub(crate) game: Game,
    pub(crate) claim: Claim,
    /// Only format 1 must list them.
    pub(crate) values: Option<Vec<u64>>,
    /// Where they end. If they are not listed, that is the horizon.
    pub(crate) last_heap: usize,
    pub(crate) values_sha256: String,
    has_hint: bool,
    /// `automaton` needs fewer values than the criterion that we would choose.
    is_by_automaton: bool,
}

pub(crate) enum Review {
    Proved,
    /// With the reason, which starts with the condition of SPEC.md where there is one.
    Rejected(String),
    Undecided(Obstacle),
}

#[derive(Deserialize)]
struct Versioned {
    format: String,
}

#[derive(Deserialize)]
struct Fields {
    game: String,
    claim: ClaimFields,
    criterion: Option<CriterionFields>,
    values: Option<Vec<u64>>,
    values_sha256: String,
    hint: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct CriterionFields {
    name: CriterionName,
    multiple: Option<NonZeroU64>,
}

impl CriterionFields {
    fn criterion(self) -> Option<Criterion> {
        Some(match self.name {
            CriterionName::GuySmith => Criterion::GuySmith,
            CriterionName::HowseNowakowski => Criterion::HowseNowakowski { multiple: self.multiple?.get() },
            CriterionName::CarryClosure => Criterion::CarryClosure,
            CriterionName::AllBut => Criterion::AllBut,
            CriterionName::Automaton => Criterion::Automaton,
        })
    }
}

#[derive(Deserialize)]
struct ClaimFields {
    preperiod: u64,
    period: NonZeroU64,
    saltus: u64,
}

impl Stated {
    pub(crate) fn load(path: &Path) -> Result<Stated> {
        let name = path.display();
        if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
            return Err(Error::Limit(format!("{name} is larger than a certificate may be, {} MiB", MAX_BYTES >> 20)));
        }
        Stated::read(&input::read_text(path)?).map_err(|error| error.about(name))
    }

    pub(crate) fn read(text: &str) -> Result<Stated> {
        let malformed = |cause: serde_json::Error| Error::Input(format!("it is not a certificate: {cause}"));
        let Versioned { format } = serde_json::from_str(text).map_err(malformed)?;
        let must_list = match format.strip_prefix(FORMAT).and_then(|version| version.parse::<u64>().ok()) {
            Some(version @ (1 | 2)) => version == 1,
            None if format == RULES_FORMAT => false,
            Some(3..) => {
                return Err(Error::Limit(format!("it has the format {format}, and this saltus reads only 1 and 2")));
            }
            _ => return Err(Error::Input(format!("it has the format {}, not {FORMAT}1 or 2", quoted(&format)))),
        };
        let Fields { game, claim, criterion, values, values_sha256, hint } =
            serde_json::from_str(text).map_err(malformed)?;
        let game = game.parse()?;
        let claim = Claim { preperiod: claim.preperiod, period: claim.period.get(), saltus: claim.saltus };
        let criterion = criterion.and_then(CriterionFields::criterion);
        let last_heap = match (&values, criterion) {
            (Some(values), _) => values.len().saturating_sub(1),
            (None, _) if must_list => return Err(malformed(serde_json::Error::missing_field("values"))),
            (None, None) => return Err(malformed(serde_json::Error::custom("its criterion is missing or incomplete"))),
            (None, Some(criterion)) => match criterion.horizon(&game, claim) {
                heap @ ..=checker::LAST_HEAP => heap as usize,
                _ => return Err(Error::Limit(format!("it needs values past heap {}", grouped(checker::LAST_HEAP)))),
            },
        };
        let is_by_automaton = matches!(criterion, Some(Criterion::Automaton));
        Ok(Stated { game, claim, values, last_heap, values_sha256, has_hint: hint.is_some(), is_by_automaton })
    }

    /// The command that verifies the file at `path`, once [`Stated::review`] has proved it.
    pub(crate) fn confirmation(&self, path: &Path, sequence: &mut Sequence) -> Result<Confirmation> {
        let last_heap = self.last_heap as u64;
        let hint = Hint::of(&self.game, sequence.through(self.last_heap)?, last_heap).filter(|_| self.has_hint);
        Ok(Confirmation::of_file(path, &self.game, last_heap).hinted(hint.map(|hint| hint.rare_heaps)))
    }

    /// A condition that fails on the listed values alone, with nothing computed.
    pub(crate) fn contradiction(&self) -> Option<String> {
        let values = self.values.as_ref()?;
        if values.is_empty() {
            return Some("V1: it has no values".into());
        }
        let (mut hasher, mut decimal) = (Sha256::new(), itoa::Buffer::new());
        for &value in values {
            hasher.update(decimal.format(value));
            hasher.update("\n");
        }
        if format!("{:x}", hasher.finalize()) != self.values_sha256 {
            return Some("F6: values_sha256 is not the hash of its values".into());
        }
        let Claim { preperiod, period, saltus } = self.claim;
        let value = |heap: u64| u128::from(values[heap as usize]);
        let mut tested = preperiod.saturating_add(period)..values.len() as u64;
        let heap = tested.find(|&heap| value(heap) != value(heap - period) + u128::from(saltus))?;
        Some(format!("V3: by its own values, its claim breaks at heap {heap}"))
    }

    /// Proves or rejects the certificate, whose game must be that of `sequence`.
    pub(crate) fn review(&self, sequence: &mut Sequence, limits: Limits) -> Result<Review> {
        settle::provable(&self.game)?;
        if self.values.is_none() {
            self.admit(sequence, limits)?;
        }
        let contradiction = self.contradiction();
        let last = self.last_heap;
        let compared = if contradiction.is_some() { last.min(QUICK_VALUES) } else { last };
        if let Some(reason) = self.wrong_value(sequence, compared)?.or(contradiction) {
            return Ok(Review::Rejected(reason));
        }
        if self.values.is_none() && sequence.through(last)?.sha256() != self.values_sha256 {
            return Ok(Review::Rejected("F6: values_sha256 is not the hash of the values to its horizon".into()));
        }
        let limits = Limits { criterion: self.is_by_automaton.then_some(CriterionName::Automaton), ..limits };
        let trial = Trial { claim: self.claim, goal: limits.up_to(last), furthest: last, may_leap: false };
        let obstacle = match trial.run(sequence)? {
            Finding::Proved(_) => return Ok(Review::Proved),
            Finding::Open { obstacle, .. } if obstacle.is_refusal() => return Ok(Review::Undecided(obstacle)),
            Finding::Open { obstacle, .. } => obstacle,
            Finding::BreaksBy(by_heap, by) => Obstacle::Refuted { by_heap, by },
            Finding::Breaks(_) | Finding::BreaksAtLeap(_) => unreachable!("the values obey the claim"),
        };
        Ok(Review::Rejected(format!("it does not prove its claim, as {obstacle}")))
    }

    /// A few bytes can ask for any number of values. Unless the user sets a limit, we go as far as the checker would.
    fn admit(&self, sequence: &mut Sequence, limits: Limits) -> Result<()> {
        let Stated { ref game, last_heap, .. } = *self;
        let is_in_reach = match limits.max_heap {
            Some(max_heap) => last_heap <= max_heap,
            None if checker::needs_hint(game, last_heap as u64) => {
                let hint = Hint::of(game, sequence.through(settle::usual_range(game))?, last_heap as u64);
                hint.is_some_and(|hint| checker::hinted_steps(last_heap as u64, hint.rare_heaps) <= DEFAULT_MAX_WORK)
            }
            None => checker::steps(game, last_heap as u64) <= DEFAULT_MAX_WORK,
        };
        if is_in_reach { Ok(()) } else { Err(Error::Limit(format!("the certificate needs --max-heap {last_heap}"))) }
    }

    /// V2 up to heap `last`, or V3 if no values are listed. It goes in growing steps, so that a long false certificate
    /// is not computed to its end.
    fn wrong_value(&self, sequence: &mut Sequence, last: usize) -> Result<Option<String>> {
        for reach in (0..=last.max(1).ilog2() / 2).rev().map(|step| last >> (2 * step)) {
            let ours = sequence.through(reach)?;
            let mut pairs = ours.iter().zip(self.values.iter().flatten()).enumerate();
            if let Some((heap, (value, found))) = pairs.find(|&(_, (value, &found))| u64::from(value) != found) {
                return Ok(Some(format!("V2: G({heap}) = {value}, but it has {found}")));
            }
            if self.values.is_none()
                && let Some(heap) = self.claim.first_break(ours)
            {
                return Ok(Some(format!("V3: its claim breaks at heap {heap}")));
            }
        }
        Ok(None)
    }
}
