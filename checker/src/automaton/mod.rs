//! Automata that give every value, and show that there is no period (SPEC.md section 10).
//!
//! The modules follow the section: `certificate` (10.1), `domain` (10.2), `reader` and `floor` (10.3),
//! `splits` (10.4), `goals` (10.5), `period` (10.6, 10.7) and `fall` (10.8).
//! `search`, `sets` and `reduced` know only of graphs.

mod certificate;
mod domain;
mod fall;
mod floor;
mod goals;
mod period;
mod reader;
mod reduced;
mod search;
mod sets;
mod splits;
mod wording;

use crate::Condition::{AR1, AU1};
use crate::frame::{Kind, file::File, game::Game, limits::Meter};
use crate::{Failure, Options, Report};
use certificate::Certificate;
use reader::Automaton;
use splits::Splits;
use wording::Findings;

pub const KIND: Kind = Kind {
    formats: &["saltus-automaton/1"],
    check: check_certificate,
    facts: &["GAME,aperiodic", "GAME,values", "GAME,values,BOUND", "GAME,excludes_below,BOUND"],
};

fn check_certificate(file: &File, options: &Options) -> Result<Report, Failure> {
    let certificate = Certificate::read(file)?;
    let game = Game::any_canonical(&certificate.game)?;
    Ok(wording::report(&certificate, check(file, &certificate, &game, &mut Meter::new(options))))
}

/// The order of section 10.9.
fn check(file: &File, certificate: &Certificate, game: &Game, meter: &mut Meter) -> Result<Findings, Failure> {
    let &Certificate { ref next, ref accepting, last_heap, floor, ref hints, .. } = certificate;
    certificate.check_form()?;
    file.check_name(&certificate.game)?;
    ar1(game)?;
    // AU1: letter 0 leads from state 0 to state 0.
    if next[0][0] != 0 {
        let reason = format!("letter 0 leads from state 0 to state {}, so padding could change a value", next[0][0]);
        return Err(Failure::rejected(AU1, reason));
    }
    if last_heap > Some(10_u128.pow(36)) {
        return Err(Failure::declined("the `last_heap` is above 10^36"));
    }
    meter.keep(certificate.bytes())?;
    let given = Automaton::given(next, accepting, meter)?;
    domain::check(&given, last_heap, meter)?;
    let floored = floor.map(|floor| floor::reader(&given, floor, meter)).transpose()?;
    let reader = given.into_reader(last_heap, meter)?;
    let splits = Splits::new(game, floored.as_ref().unwrap_or(&reader), last_heap.is_some(), meter)?;
    let hints_used = au3_and_au4(&splits, hints.as_deref(), meter)?;
    let why_no_period = certificate.claims_no_period().then(|| period::check(&reader, meter)).transpose()?;
    let excludes_below = last_heap.map(|last_heap| fall::excludes_below(&reader, last_heap, meter)).transpose()?;
    Ok(Findings { hints_used, why_no_period, excludes_below })
}

/// Returns whether the hints were enough. Each test frees its memory when it ends, so each may spend all that is left.
fn au3_and_au4(splits: &Splits, hints: Option<&[[u64; 4]]>, left: &Meter) -> Result<bool, Failure> {
    splits.check_no_value_is_an_option(&mut left.clone())?;
    goals::check_lower_values_are_options(splits, hints, left)
}

/// AR1 (section 13.5): no digit allows four or more parts, and there is no ban.
pub fn ar1(game: &Game) -> Result<(), Failure> {
    match (game.most_parts(), game.ban) {
        (..=3, None) => Ok(()),
        (_, None) => Err(Failure::rejected(AR1, "an automaton does not cover moves that leave four or more parts")),
        (_, Some(_)) => Err(Failure::rejected(AR1, "an automaton does not cover a ban on equal parts")),
    }
}

/// A floor, and hints by the numbers of the reader that has it.
pub struct Guide {
    pub floor: u64,
    pub hints: Vec<[u64; 4]>,
}

/// AU2 to AU4 at all heaps, for an automaton that the checker has built (section 13.6). AR1, AU0 and AU1 hold.
pub fn check_built(
    game: &Game,
    (next, accepting): (&[[usize; 4]], &[usize]),
    guide: Option<&Guide>,
    meter: &mut Meter,
) -> Result<(), Failure> {
    let given = Automaton::given(next, accepting, meter)?;
    domain::check(&given, None, meter)?;
    let hints = guide.map(|guide| &guide.hints[..]);
    meter.keep(80 * hints.map_or(0, <[_]>::len) as u128)?;
    let reader = match guide {
        Some(guide) => floor::reader(&given, guide.floor, meter)?,
        None => given.into_reader(None, meter)?,
    };
    au3_and_au4(&Splits::new(game, &reader, false, meter)?, hints, meter).map(drop)
}
