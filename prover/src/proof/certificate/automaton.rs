//! Automaton certificates: of no period, and of a range of values (SPEC.md, section 10).

use super::{Field, LINE_BREAK, file_name, layout};
use crate::automata::automaton::{Automaton, Id};
use crate::automata::growth::Reason;
use crate::automata::shifts;
use crate::automata::verify::Guide;
use crate::automata::verify::splits::Split;
use crate::automata::word::MAX_HEAP;
use crate::proof::confirm::Confirmation;
use crate::rules::game::Game;
use crate::support::error::Result;
use crate::support::files;
use crate::support::text::Exact;
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};

const FORMAT: &str = "saltus-automaton/1";

/// A proof that a game has no period, with any preperiod and any saltus: an automaton that gives every value.
///
/// ```
/// use saltus::Outcome;
///
/// let Outcome::Aperiodic(proof) = saltus::prove(&"0.411c".parse()?, 2000)? else { panic!("0.411c has no period") };
/// assert_eq!(proof.states(), 15);
/// assert!(proof.value(10u128.pow(30)).is_some_and(|value| value.abs_diff(10u128.pow(30) / 3) < 10));
/// # Ok::<(), saltus::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Aperiodic {
    pub(crate) game: Game,
    pub(crate) automaton: Automaton,
    pub(crate) guide: Guide,
    pub(crate) reason: Reason,
    /// The last heap that was computed.
    pub(crate) learnt_from: usize,
    /// The arguments with which `saltus` writes it.
    pub(crate) recipe: String,
}

impl Aperiodic {
    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The size of the automaton, with its dead state.
    pub fn states(&self) -> usize {
        self.automaton.size()
    }

    /// The nim-value of a heap. `None` past 10³⁶.
    pub fn value(&self, heap: u128) -> Option<u128> {
        (heap <= MAX_HEAP).then(|| self.automaton.value(heap))?
    }

    /// Why there is no period, in a few lines of words.
    pub fn reason(&self) -> String {
        self.reason.in_words().join("\n")
    }

    /// The file that `saltus-check` verifies. It has the same bytes on every machine.
    pub fn to_json(&self) -> String {
        let claim = [("claim", "\"aperiodic\"".into())];
        layout(FORMAT, &self.game, &[&claim[..], &fields(&self.automaton), &guide_fields(&self.guide)].concat())
    }

    /// Writes the file into `folder`, and returns its path. A different file of that name stays unless `force` is set.
    pub(crate) fn save(&self, folder: &Path, force: bool) -> Result<PathBuf> {
        let path = folder.join(file_name(&self.game));
        files::write_new(&path, self.to_json().as_bytes(), force).map(|()| path)
    }

    /// Writes the file and verifies it.
    pub(crate) fn confirmation(&self) -> Confirmation {
        Confirmation::of_automaton(Path::new(&file_name(&self.game))).after(self.recipe.clone())
    }

    /// The same for two games exactly if they have the same values, since the automaton is in a canonical form.
    pub(crate) fn automaton_sha256(&self) -> String {
        let [(_, next), (_, accepting)] = fields(&self.automaton);
        format!("{:x}", Sha256::digest(next + &accepting))
    }
}

/// An automaton that gives the values of a game up to some heap.
#[derive(Clone, Debug)]
pub(crate) struct Followed {
    pub(crate) game: Game,
    pub(crate) automaton: Automaton,
    pub(crate) hints: Vec<Split>,
    pub(crate) last_heap: u128,
    /// The heaps at which the game leaves the small automaton that it otherwise follows, with their values.
    pub(crate) exceptions: Vec<(u128, u128)>,
}

impl Followed {
    /// Every claim whose preperiod and period add up to less than this is false.
    pub(crate) fn ruled_out_below(&self) -> u128 {
        shifts::greatest_fall(&self.automaton, self.last_heap)
    }

    /// Writes the file and verifies it.
    pub(crate) fn confirmation(&self) -> Confirmation {
        let exceptions = format!("exceptions {} --to {} --out .", self.game, self.last_heap);
        Confirmation::of_automaton(&Followed::path(&self.game, Path::new(""))).after(exceptions)
    }

    fn path(game: &Game, folder: &Path) -> PathBuf {
        folder.join(game.file_stem() + "-values.json")
    }

    /// Writes the file into `folder`, and returns its path. A different file of that name stays unless `force` is set.
    pub(crate) fn save(&self, folder: &Path, force: bool) -> Result<PathBuf> {
        let last_heap = serde_json::to_string(&Exact(self.last_heap)).expect("a number is JSON");
        let claim = [("claim", "\"values\"".into()), ("last_heap", last_heap)];
        let text =
            layout(FORMAT, &self.game, &[&claim[..], &fields(&self.automaton), &[hints_field(&self.hints)]].concat());
        let path = Followed::path(&self.game, folder);
        files::write_new(&path, text.as_bytes(), force).map(|()| path)
    }
}

fn fields(automaton: &Automaton) -> [Field; 2] {
    let dead = automaton.states().len() as Id;
    let rows = automaton.states().iter().map(|state| state.next.map(|next| next.unwrap_or(dead))).chain([[dead; 4]]);
    let accepting = (0..dead).filter(|&id| automaton[id].accepts).map(|id| id.to_string());
    [("next", list(rows.map(row), 8)), ("accepting", list(accepting, 32))]
}

pub(super) fn guide_fields(Guide { floor, hints }: &Guide) -> Vec<Field> {
    floor.map(|floor| ("floor", floor.to_string())).into_iter().chain([hints_field(hints)]).collect()
}

fn hints_field(hints: &[Split]) -> Field {
    ("hints", list(hints.iter().map(|&Split { parts: [a, b, c], taken }| row([a, b, c, taken])), 8))
}

fn row([a, b, c, d]: [Id; 4]) -> String {
    format!("[{a},{b},{c},{d}]")
}

fn list(items: impl Iterator<Item = String>, a_line: usize) -> String {
    let items: Vec<String> = items.collect();
    let lines: Vec<String> = items.chunks(a_line).map(|line| LINE_BREAK.to_owned() + &line.join(",")).collect();
    if lines.is_empty() { "[]".into() } else { format!("[{}\n  ]", lines.join(",")) }
}
