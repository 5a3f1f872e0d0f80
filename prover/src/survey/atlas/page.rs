//! The atlas as a page of Markdown.

use super::trial::Refuter;
use super::{Atlas, PLAUSIBLE_SUPPORT, Row, Verdict, guesses};
use crate::criteria::carry_closure;
use crate::support::text::grouped;
use crate::survey::batch::Shard;
use crate::survey::census::CERTIFICATES;
use std::fmt::{Display, Formatter, Result};

/// How many characters of a hash the page shows.
const SHORT_HASH: usize = 12;

pub(crate) struct Page<'a> {
    pub(crate) atlas: &'a Atlas,
    pub(crate) shard: Option<Shard>,
    pub(crate) rows: &'a [Row],
}

impl Display for Page<'_> {
    fn fmt(&self, page: &mut Formatter<'_>) -> Result {
        self.opening(page)?;
        self.trends(page)?;
        self.stretches(page)?;
        self.trials(page)?;
        guesses::write_section(page, self.rows)?;
        self.cascades(page)?;
        self.twins(page)
    }
}

impl Page<'_> {
    pub(crate) fn title(&self) -> String {
        let subject = if self.atlas.games.is_empty() { "the open games of Problem A3" } else { "chosen games" };
        self.shard.map_or(format!("Atlas of {subject}"), |shard| format!("Shard {shard} of the atlas of {subject}"))
    }

    /// The counts, in one line.
    pub(crate) fn totals(&self) -> String {
        let settled = self.rows.iter().filter(|row| row.proof().is_some()).count();
        let trials = || self.rows.iter().flat_map(|row| &row.trials);
        let (tried, undecided) = (trials().count(), trials().filter(|trial| trial.is_undecided()).count());
        let (games, refuted) = (self.rows.len(), tried - settled - undecided);
        format!(
            "Games: {games}, settled: {settled}. Plausible claims: {tried}, refuted: {refuted}, undecided: {undecided}."
        )
    }

    fn command(&self) -> String {
        let Atlas { games, to, further, max_work } = self.atlas;
        let mut words = [&["saltus atlas".into()], &games[..], &[format!("--to {to}")]].concat();
        words.extend(further.iter().map(|(game, last)| format!("--further {game}={last}")));
        words.extend((*max_work != carry_closure::DEFAULT_WORK).then(|| format!("--max-work {max_work}")));
        words.extend(self.shard.map(|shard| format!("--shard {shard}")));
        words.join(" ")
    }

    fn opening(&self, page: &mut Formatter) -> Result {
        let (title, totals, command) = (self.title(), self.totals(), self.command());
        writeln!(
            page,
            "# {title}

{totals}

**What is certified.** The Saltus repository has a range certificate for each of the 82 games, in certificates/ranges/. By each,
`saltus-check` confirms the values to heap 65,536 and the claims that they rule out. `saltus analyze GAME --to N --out DIR` writes one for any range.
One of them, 0.7f, has no period: that is proved in Lean (docs/results/0.7f.md) and has no certificate, so an atlas leaves it unsettled.
What stands in the way of 0.94, 0.b9, 0.18 and 0.19 is in docs/results/nearest.md.

**The figures here are computations, not certificates.** They rest on the prover alone; only a settled game gets a file for
`saltus-check`. This command generates the page, and a3.csv with the same figures and the full hashes:

```sh
{command} --out DIR
```"
        )?;
        for row in self.rows {
            let Some((claim, _)) = row.proof() else { continue };
            let evidence = match row.status.as_str() {
                "certified" => format!("Its certificate is {CERTIFICATES}/{}.json", row.game),
                _ => "The proof is too large for a certificate".into(),
            };
            writeln!(page, "\n**{} is settled**: {}. {evidence}.", row.game, claim.in_words())?;
        }
        Ok(())
    }

    fn trends(&self, page: &mut Formatter) -> Result {
        writeln!(
            page,
            "
## Trends and exceptions

The hash is the start of what `saltus values GAME --to HEAPS | sha256sum` prints. On a line, an exception lies more than
the band below the greatest value so far; under a mask, it is a rare heap. `saltus exceptions` lists them.

| game | heaps | hash | trend | slope | exceptions | the last |
| --- | ---: | --- | --- | ---: | ---: | --- |"
        )?;
        for row in self.rows {
            let trend = (row.band.map(|band| format!("line, band {}", grouped(band))))
                .or(row.mask.as_ref().map(|mask| format!("mask {mask}")))
                .unwrap_or(row.trend.clone());
            let last = row.last_exception.zip(row.last_exception_value);
            let cells = [
                row.game.clone(),
                grouped(row.heaps),
                format!("`{:.SHORT_HASH$}`", row.values_sha256),
                trend,
                row.slope.map(|slope| format!("{slope:.4}")).unwrap_or_default(),
                grouped(row.exceptions),
                last.map(|(heap, value)| format!("G({}) = {}", grouped(heap), grouped(value))).unwrap_or_default(),
            ];
            table_line(page, &cells)?;
        }
        Ok(())
    }

    fn stretches(&self, page: &mut Formatter) -> Result {
        writeln!(
            page,
            "
## Longest regular stretches, and the claims ruled out

A stretch obeys G(n + period) = G(n) + saltus for two periods or more. The longest is the one that predicts the most
values. The values refute every claim whose preperiod and period add up to less than the last column.

| game | from heap | period | saltus | breaks at | periods | ruled out below |
| --- | ---: | ---: | ---: | ---: | ---: | ---: |"
        )?;
        for row in self.rows {
            let stretch = row.stretch.map(|stretch| {
                [
                    grouped(stretch.start),
                    grouped(stretch.period),
                    grouped(stretch.saltus),
                    row.stretch_breaks_at().map_or("not in range".into(), grouped),
                    grouped((stretch.end + 1 - stretch.start) / stretch.period),
                ]
            });
            let [start, period, saltus, breaks_at, periods] = stretch.unwrap_or_default();
            let ruled_out = grouped(row.ruled_out_below);
            table_line(page, &[row.game.clone(), start, period, saltus, breaks_at, periods, ruled_out])?;
        }
        Ok(())
    }

    fn trials(&self, page: &mut Formatter) -> Result {
        writeln!(
            page,
            "
## Plausible claims

A claim is plausible if it holds to the end of the range, and has predicted a full period and at least {PLAUSIBLE_SUPPORT} values.
Each goes to `carry-closure`, or to `guy-smith` if it has no saltus. With a long preperiod, `carry-closure` may decline at
its work limit. What is left open is tested by a leap along a cascade, or else against up to an eighth more values.

| game | preperiod | period | saltus | verdict |
| --- | ---: | ---: | ---: | --- |"
        )?;
        for (row, trial) in self.rows.iter().flat_map(|row| row.trials.iter().map(move |trial| (row, trial))) {
            let verdict = match &trial.verdict {
                Verdict::True { criterion, .. } => format!("true, by `{criterion}`"),
                Verdict::False { fails_by, shown_by } => match (shown_by, grouped(fails_by)) {
                    (Refuter::CarryClosure, heap) => format!("false: `carry-closure` shows a break by heap {heap}"),
                    (Refuter::Leap, heap) => format!("false: a leap shows a break at heap {heap}"),
                    (Refuter::Values, heap) => format!("false: more values show a break at heap {heap}"),
                },
                Verdict::Undecided => "undecided".into(),
            };
            let [preperiod, period, saltus] = [trial.preperiod, trial.period, trial.saltus].map(grouped);
            table_line(page, &[row.game.clone(), preperiod, period, saltus, verdict])?;
        }
        Ok(())
    }

    fn cascades(&self, page: &mut Formatter) -> Result {
        let mut leaps = self.rows.iter().filter_map(|row| Some((&row.game, row.cascade.as_ref()?))).peekable();
        if leaps.peek().is_some() {
            writeln!(
                page,
                "\n## Cascades\n\nThese games have G(n) = n but for a thin set of heaps, found by leaping.\n"
            )?;
        }
        leaps.try_for_each(|(game, leap)| {
            let (count, last) = (grouped(leap.exceptions), grouped(&leap.last));
            let outlook = if leap.next.is_some() { "Another follows" } else { "There is no other" };
            writeln!(page, "- {game}: exception number {count} is at heap {last}. {outlook}.")
        })
    }

    fn twins(&self, page: &mut Formatter) -> Result {
        let mut classes: Vec<Vec<&Row>> = Vec::new();
        for row in self.rows {
            match classes.iter_mut().find(|class| class[0].values_sha256 == row.values_sha256) {
                Some(class) => class.push(row),
                None => classes.push(vec![row]),
            }
        }
        classes.retain(|class| class.len() > 1);
        if !classes.is_empty() {
            writeln!(page, "\n## Equal values\n\nEach game was computed alone. These agree over the whole range.\n")?;
        }
        let names = |class: &[&Row]| class.iter().map(|row| row.game.as_str()).collect::<Vec<_>>().join(", ");
        classes.iter().try_for_each(|class| writeln!(page, "- {}", names(class)))
    }
}

pub(super) fn table_line(page: &mut Formatter, cells: &[String]) -> Result {
    writeln!(page, "| {} |", cells.join(" | "))
}
