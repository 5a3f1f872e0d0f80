//! Refutations: one claim is false (SPEC.md, section 12.3).

use super::{Hint, claim_field, layout};
use crate::proof::checker;
use crate::proof::confirm::Confirmation;
use crate::proof::decide::horizon;
use crate::proof::decision::{Decision, Ruling};
use crate::rules::claim::Claim;
use crate::rules::game::Game;
use crate::support::error::Result;
use crate::support::files;
use std::path::{Path, PathBuf};

pub(crate) struct Refutation<'a> {
    game: &'a Game,
    claim: Claim,
    /// The first heap at which it fails. Without that, the checker decides the bare claim.
    fails_at: Option<u64>,
    hint: Option<Hint>,
}

impl Refutation<'_> {
    /// There is none for a statement with no preperiod, or one that fails past the checker's reach. If the game is
    /// settled, its certificate then shows the verdict, and so that reach is only what the default limit affords.
    pub(crate) fn of(decision: &Decision) -> Option<Refutation<'_>> {
        let fails_at = match decision.ruling {
            Ruling::FailsAt(breach) => Some(breach.heap.try_into().ok().filter(|&heap| heap <= checker::LAST_HEAP)?),
            Ruling::FailsBy(..) => None,
            _ => return None,
        };
        let Decision { game, statement, hint, .. } = decision;
        let refutation = Refutation { game, claim: statement.claim()?, fails_at, hint: *hint };
        (decision.proof.is_none() || refutation.confirmation(Path::new("")).is_within_default()).then_some(refutation)
    }

    /// Writes the file into `folder`. A different file of that name stays unless `force` is set.
    pub(crate) fn save(&self, folder: &Path, force: bool) -> Result<(PathBuf, Confirmation)> {
        let Claim { preperiod, period, saltus } = self.claim;
        let path = folder.join(format!("{}-not-{preperiod}-{period}-{saltus}.json", self.game.file_stem()));
        let mut fields = vec![claim_field(self.claim)];
        fields.extend(self.fails_at.map(|heap| ("fails_at", heap.to_string())));
        fields.extend(self.hint.map(Hint::field));
        files::write_new(&path, layout("saltus-refutation/1", self.game, &fields).as_bytes(), force)?;
        let confirmation = self.confirmation(&path);
        Ok((path, confirmation))
    }

    fn confirmation(&self, path: &Path) -> Confirmation {
        let last_heap = self.fails_at.unwrap_or_else(|| horizon(self.game, self.claim));
        Confirmation::of_file(path, self.game, last_heap).hinted(self.hint.map(|hint| hint.rare_heaps))
    }
}
