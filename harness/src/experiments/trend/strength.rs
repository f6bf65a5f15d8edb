//! From speeds and games to each commit's verdict.

use anyhow::Result;
use plybench_reports::Interval;
use plybench_reports::check::Verdict;
use plybench_reports::format::counted;
use plybench_reports::trend::{Span, TrendRow};

use super::belief::Belief;
use super::evidence::{CHOSEN_GAMES, Change, Ends, Evidence, FIXED_GAMES};
use super::{Commit, chooser};
use crate::experiments::gate::{GameLength, verdict_of_lead};
use crate::matches;
use crate::runner::{RunFolder, Status};
use crate::stats::Z95;

const SHALLOW: &str = "Speed was not measured, and `unchanged` holds for these limits only. Running the trend in this \
    folder, without --shard, adds speeds and games.";
const CHOICE: &str = "Games went to the commits whose result would tell most. A commit or a range is better or worse only \
    by its own games, far beyond chance, since it is one of many. The size of a loss that was singled out so is often a \
    little too large.";

impl Evidence<'_> {
    /// Gives each row that was compared its verdict.
    pub(super) fn judge(&self, rows: &mut [Option<TrendRow>], spans: &[Span]) {
        let (readings, changes) = (self.readings(), self.steps_of(Change::Search).len());
        let belief = (!readings.is_empty()).then(|| Belief::new(changes, &readings));
        for &(ends, change) in &self.steps {
            let Some(row) = &mut rows[ends[1]] else { continue };
            let own = || spans.iter().filter(|span| span.places == ends);
            let played = own().filter(|span| span.games > 0).max_by_key(|span| (span.is_decided(), span.games));
            (row.elo, row.games) = (played.and_then(|it| it.elo), played.map(|it| it.games));
            row.speed = self.speeds.get(&ends).and_then(|speed| speed.ratio());
            row.has_same_search = change != Change::Search;
            let undecided = match change {
                Change::Nothing => Verdict::Unchanged,
                Change::Program => self.speeds.get(&ends).map_or(Verdict::Noise, |speed| speed.verdict()),
                Change::Search => Verdict::Noise,
            };
            row.strength = Some((own().find(|it| it.is_decided()).map_or(undecided, |it| it.verdict), String::new()));
            row.rating = belief.as_ref().map(|belief| {
                let total = belief.total(&self.changes_within([0, ends[1]]));
                let margin = Z95 * total.variance.sqrt();
                Interval::new(total.mean, total.mean - margin, total.mean + margin)
            });
        }
        for (job, failure) in
            self.probes.iter().flat_map(|it| it.1.iter()).filter_map(|(job, it)| Some((job, it.as_ref().err()?)))
        {
            if let Some(Some(row)) = rows.get_mut(job) {
                row.failure.get_or_insert((failure.message.clone(), failure.transcript.clone()));
            }
        }
    }

    /// Each match, and each speed of two commits with one search.
    pub(super) fn spans(&self, commits: &[Commit]) -> Vec<Span> {
        let span = |places: Ends, verdict| Span {
            ends: places.map(|job| commits[job].hash.clone()),
            places,
            verdict,
            ..Span::default()
        };
        let played =
            self.matches.iter().filter(|(_, played)| played.first.games > 0).map(|(&(ends, _), played)| Span {
                elo: played.first.strength.elo(),
                games: played.first.games,
                ..span(ends, verdict_of_lead(self.shown_by(played)))
            });
        let timed = self.speeds.iter().filter(|(ends, _)| self.changes_within(**ends).is_empty());
        played.chain(timed.map(|(&ends, speed)| Span { speed: speed.ratio(), ..span(ends, speed.verdict()) })).collect()
    }

    /// Whether more games could still find a large loss, or prove one.
    pub(super) fn is_open(&self) -> bool {
        chooser::next_match(self.steps_of(Change::Search).len(), &self.readings(), 1.0).is_some()
    }

    /// The sentence that says what an interruption left undone before any game.
    pub(super) fn partial_note(&self) -> Option<String> {
        let (_, probes) = self.probes.as_ref()?;
        let lacks_probe = |job: &usize| probes.iter().all(|(probed, _)| probed != *job);
        let is_undone = |(ends, change): &&(Ends, Change)| {
            ends.iter().any(lacks_probe) || (*change == Change::Program && !self.speeds.contains_key(ends))
        };
        let undone = self.steps.iter().filter(is_undone).count();
        (undone > 0).then(|| {
            format!("Partial results: the deeper searches or speeds of {} are missing.", counted(undone, "commit"))
        })
    }

    pub(super) fn write_matches(&self, folder: &RunFolder) -> Result<Status> {
        let mut status = Status::Done;
        for &(ends, kind) in self.matches.keys() {
            if let Some(stage) = folder.stage(&self.stage_name(kind, ends))? {
                status = status.max(matches::write_outputs(&stage)?.1);
            }
        }
        Ok(status)
    }

    pub(super) fn notes(&self, commits: &[Commit]) -> Vec<String> {
        let Some((plan, probes)) = &self.probes else {
            return [SHALLOW.into()].into_iter().chain(self.note_on_fixed_games()).collect();
        };
        let least_repeatable = probes.successes().max_by_key(|(_, probe)| probe.repeatability);
        let chosen = self.matches.keys().any(|(_, kind)| *kind == CHOSEN_GAMES).then(|| match plan.length {
            GameLength::Nodes(nodes) => format!(
                "{CHOICE} The earlier commit has {} a move, and the later as many as take it as long. Commits that kept \
                 the search are judged by speed alone.",
                counted(nodes as usize, "node")
            ),
            GameLength::Clock(control) => {
                let why = plan.why_on_clock.as_ref().map(|why| format!(", as {why}")).unwrap_or_default();
                format!("{CHOICE} The games have the clock {control}{why}.")
            }
        });
        let forfeits: Vec<_> = self.matches.values().flat_map(|played| &played.forfeits).collect();
        let notes = [
            Some("A commit has the same search if it also agrees on a few positions, as deep as games go.".into()),
            least_repeatable.and_then(|(job, probe)| probe.repeatability.note(commits.get(job)?.short())),
            chosen,
            self.note_on_fixed_games(),
            forfeits.first().map(|first| {
                let games = counted(forfeits.len(), "forfeited game");
                format!("Counted as lost: {games}. The first was by {}: {}.", first.engine, first.message)
            }),
        ];
        notes.into_iter().flatten().collect()
    }

    fn note_on_fixed_games(&self) -> Option<String> {
        let (_, played) = self.matches.iter().find(|((_, kind), _)| *kind == FIXED_GAMES)?;
        Some(format!("Each commit played the one before at {}.", played.engines.first()?.limits))
    }
}
