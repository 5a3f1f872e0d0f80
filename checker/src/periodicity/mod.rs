//! Claims about nim-sequences: the steps of SPEC.md section 7, in their order.

mod all_but;
mod carry_closure;
mod certificate;
mod claim;
mod extension;
mod guy_smith;
mod howse_nowakowski;
mod reasons;
pub mod refutation;

use crate::Condition::{AR2, CC2, F4, V3};
use crate::automaton::Guide;
use crate::frame::{Kind, file::File, game::Game, limits::Meter};
use crate::values::{Digest, Hint, Values};
use crate::{Claim, Criterion, Failure, Options, Report, Verdict};
use certificate::{Certificate, RULES};

pub const KIND: Kind = Kind {
    formats: &["saltus-certificate/1", "saltus-certificate/2", RULES],
    check: check_certificate,
    facts: &["GAME,PREPERIOD,PERIOD,SALTUS", "GAME,least,PREPERIOD,PERIOD,SALTUS"],
};

/// The most steps spent on finding out where a certificate that contradicts itself goes wrong.
const BRIEF_WORK: u64 = 1_000_000_000;

/// Decides a bare claim. It is `Verified` only if it is true, and `Rejected` only if it is false.
///
/// The code may have upper-case digits, trailing zeros or no digit before the point. It may also be any other game of
/// SPEC.md section 13.1, such as `0.(3)` or `{1,3,400}`.
pub fn check_claim(code: &str, claim: Claim, options: &Options) -> Report {
    let decide = |game: Game| {
        let mut case = Case::bare(&game, claim, None)?;
        let outcome = case.check_unlisted(None, options).map_err(|failure| case.sharpen(failure, options));
        Ok::<_, Failure>(reasons::report(&case, outcome))
    };
    Game::new(code).and_then(decide).unwrap_or_else(Report::from)
}

/// Steps 4 to 10.
fn check_certificate(file: &File, options: &Options) -> Result<Report, Failure> {
    let (certificate, criterion) = Certificate::parse(file)?;
    let Certificate { game: code, claim, values, values_sha256: digest, hint, floor, hints, .. } = certificate;
    let game = if file.format == RULES { Game::any_canonical(&code) } else { Game::canonical(&code) }?;
    let mut case = Case::new(&game, claim, criterion, hint.map(|hint| hint.0))?;
    case.guide = floor.zip(hints).map(|(floor, hints)| Guide { floor, hints });
    let outcome = file.check_name(&code).and_then(|()| match &values {
        Some(v) => digest.f6(v).and_then(|()| case.check_listed(v, options)),
        None => case.check_unlisted(Some(&digest), options),
    });
    let outcome = outcome.map_err(|failure| case.sharpen(failure, options));
    Ok(reasons::report(&case, outcome))
}

/// A claim about a game, and the criterion that is to prove it. A check that succeeds gives the claim's least form.
struct Case<'a> {
    game: &'a Game,
    claim: Claim,
    criterion: Criterion,
    values: Values<'a>,
    /// For AR2.
    guide: Option<Guide>,
    /// Whether the search for CC2 or AR2 has run.
    searched: bool,
}

impl<'a> Case<'a> {
    /// F4.
    fn new(game: &'a Game, claim: Claim, criterion: Criterion, hint: Option<Hint>) -> Result<Case<'a>, Failure> {
        if claim.period == 0 {
            return Err(Failure::malformed(F4, "the period must be at least 1"));
        }
        if criterion == (Criterion::HowseNowakowski { multiple: 0 }) {
            return Err(Failure::malformed(F4, "the multiple must be at least 1"));
        }
        Ok(Case { game, claim, criterion, values: Values::new(game, hint), guide: None, searched: false })
    }

    /// With the criterion that decides the claim, true or false (sections 7 and 13.7).
    fn bare(game: &'a Game, claim: Claim, hint: Option<Hint>) -> Result<Case<'a>, Failure> {
        let criterion = match claim.saltus {
            0 if guy_smith::gs2(game).is_ok() => Criterion::GuySmith,
            _ if game.has_code() => Criterion::CarryClosure,
            _ if all_but::ab1(game).is_ok() => Criterion::AllBut,
            _ if game.cycle_length().is_some() && extension::ar1(game).is_ok() => Criterion::Automaton,
            _ => Criterion::NoneApplies,
        };
        Case::new(game, claim, criterion, hint)
    }

    /// Step 6, and then the horizon.
    fn horizon(&self) -> Result<u128, Failure> {
        let Case { game, claim, .. } = *self;
        match self.criterion {
            Criterion::GuySmith => {
                guy_smith::gs1(claim).and(guy_smith::gs2(game)).map(|()| guy_smith::horizon(game, claim))
            }
            Criterion::HowseNowakowski { multiple } => {
                howse_nowakowski::hn1(game, claim, multiple).map(|()| howse_nowakowski::horizon(game, claim, multiple))
            }
            Criterion::CarryClosure => carry_closure::cc1(claim).map(|()| carry_closure::horizon(claim)),
            Criterion::AllBut => all_but::ab1(game).map(|()| all_but::horizon(game, claim)),
            Criterion::Automaton => extension::ar1(game).map(|()| extension::horizon(claim)),
            Criterion::NoneApplies => Err(reasons::no_criterion()),
        }
    }

    /// Steps 6 to 10, on a certificate's values.
    fn check_listed(&mut self, v: &[u64], options: &Options) -> Result<Claim, Failure> {
        // V1: N − 1 ≥ horizon.
        let horizon = self.horizon()?;
        if v.len() as u128 <= horizon {
            return Err(reasons::v1(horizon, v.len()));
        }
        // V3: v(n + p) = v(n) + s for every n ≥ n0 with n + p < N. Neither it nor HN2 to HN4 needs a derivation.
        let consistent = (0..v.len()).try_for_each(|heap| self.claim.v3(heap, v)).and_then(|()| self.hn2_to_hn4(v));
        let max_work = if consistent.is_ok() { options.max_work } else { options.max_work.min(BRIEF_WORK) };
        let options = Options { max_work, ..options.clone() };
        let meter = &mut Meter::new(&options);

        // V2: v(n) = G(n) for every n < N.
        let v2 = |n: usize, g: &[u32]| if v[n] == u64::from(g[n]) { Ok(()) } else { Err(reasons::v2(n, g[n], v[n])) };
        match (self.values.derive(v.len() as u128, meter, v2), consistent) {
            (Ok(g), Ok(())) => self.conclude(&g, meter),
            (Err(failure), Err(contradiction)) if failure.verdict() == Verdict::Declined => {
                Err(reasons::contradicts_itself(contradiction))
            }
            (Err(failure), _) | (_, Err(failure)) => Err(failure),
        }
    }

    /// Steps 6 to 10 on values derived exactly to the horizon, which meet V1 and V2 (section 12.1).
    fn check_unlisted(&mut self, digest: Option<&Digest>, options: &Options) -> Result<Claim, Failure> {
        let (claim, meter) = (self.claim, &mut Meter::new(options));
        let g = self.values.derive(self.horizon()?.saturating_add(1), meter, |heap, g| claim.v3(heap, g))?;
        digest.map_or(Ok(()), |digest| digest.f6(&g))?;
        self.hn2_to_hn4(&g)?;
        self.conclude(&g, meter)
    }

    fn hn2_to_hn4(&self, v: &[impl Into<u64> + Copy]) -> Result<(), Failure> {
        let Criterion::HowseNowakowski { multiple } = self.criterion else { return Ok(()) };
        howse_nowakowski::hn2_to_hn4(self.game, self.claim, multiple, v)
    }

    /// CC2 or AR2, on values that meet V1 to V3. By Lemma 12.2 the least form may stand for the claim.
    fn conclude(&mut self, g: &[u32], meter: &mut Meter) -> Result<Claim, Failure> {
        let least = self.claim.least_form(g);
        let outcome = match self.criterion {
            Criterion::CarryClosure => carry_closure::cc2(self.game, least, g, meter),
            Criterion::Automaton => extension::ar2(self.game, least, g, self.guide.as_ref(), meter),
            _ => return Ok(least),
        };
        self.searched = true;
        outcome.map(|()| least)
    }

    /// After a search that failed or gave up, or in place of a criterion, looks for the heap where the claim first
    /// fails, with a second allowance of work. If there is one, then CC2 or AR2 is false by Theorem 5.7 or 13.7.
    fn sharpen(&mut self, failure: Failure, options: &Options) -> Failure {
        let condition = match self.criterion {
            Criterion::CarryClosure if self.searched => CC2,
            Criterion::Automaton if self.searched => AR2,
            Criterion::NoneApplies => V3,
            _ => return failure,
        };
        let (claim, count) = (self.claim, failure.fails_at.map_or(u128::MAX, |bound| u128::from(bound) + 1));
        match self.values.explore(count, &mut Meter::new(options), |heap, g| claim.v3(heap, g)) {
            Err(mut first) if first.verdict() == Verdict::Rejected => {
                first.condition = Some(condition);
                first
            }
            _ => failure,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the search is affordable, so in practice is the first failure. So the two get different limits here.
    #[test]
    fn a_failed_test_is_only_an_upper_bound() {
        let game = Game::new("0.58b").unwrap();
        let mut case = Case::bare(&game, Claim::new(178, 6, 4), None).unwrap();
        let bound = case.check_unlisted(None, &Options::default()).unwrap_err();
        let mut fails_at = |max_work| {
            let failure = case.sharpen(bound.clone(), &Options { max_work, ..Options::default() });
            (failure.condition, failure.fails_at, failure.fails_at_exact)
        };
        assert_eq!(fails_at(1000), (Some(CC2), Some(301), false));
        assert_eq!(fails_at(1_000_000), (Some(CC2), Some(229), true));
    }
}
