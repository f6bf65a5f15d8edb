//! From the journal to a verdict for each commit. It compares two commits' searches at a time.

use anyhow::{Result, ensure};
use plybench_reports::check::{Assessment, Total, Verdict};
use plybench_reports::format::one_line;
use plybench_reports::trend::{Trend, TrendRow};

use super::games::match_folder;
use super::{COMMITS, Commit, TrendPlan};
use crate::experiments::paired::Paired;
use crate::experiments::{Report, Summary};
use crate::matches;
use crate::measure::{Measurement, Search};
use crate::runner::{Index, RunFolder, Status};

impl Report for TrendPlan {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        ensure!(self.plan.engines.len() == 1, "run.json is damaged: a trend has one engine");
        let mut journal = folder.index::<Vec<Search>>()?;
        let mut trend = Trend { method: folder.manifest().method(), ..Trend::default() };
        let (mut status, mut finished, mut game_limits) = (Status::Done, 0, None);
        let mut latest: Option<(&Commit, Measurement)> = None;
        let mut changing_jobs = Vec::new();
        for (job, commit) in self.commits.iter().enumerate() {
            let mut row = self.row(commit);
            match journal.get(job)? {
                // Its change would be laid at the door of the next commit.
                None => {
                    latest = None;
                    continue;
                }
                Some(Err(failure)) => row.failure = Some((failure.message, failure.transcript)),
                Some(Ok(searches)) => {
                    let measurement = Measurement::of_searches(self.plan.clone(), searches);
                    let summary = measurement.engine_report(0).summary;
                    row.totals = Total::ALL.into_iter().filter_map(|it| Some((it, it.of(&summary)?))).collect();
                    row.ebf = summary.ebf_interval();
                    if let Some((earlier, before)) = &latest {
                        row.assessment = Some(Paired::new((before, 0), (&measurement, 0)).assess(self.margins));
                        row.against = Some(earlier.hash.clone());
                        row.spans_others = row.against != commit.first_parent;
                        if let Some(games) = folder.stage(&match_folder(earlier, commit))? {
                            let (report, of_match) = matches::write_outputs(&games)?;
                            (row.elo, row.games) = (report.first.strength.elo(), Some(report.first.games));
                            game_limits = report.engines.first().map(|engine| engine.limits.clone());
                            status = status.max(of_match);
                        }
                    }
                    changing_jobs.extend((row.verdict() != Some(Verdict::Unchanged)).then_some(job));
                    latest = Some((commit, measurement));
                }
            }
            finished += 1;
            row.passed = row.verdict().is_none_or(Verdict::passes);
            if job > 0 || !self.has_start {
                status = status.max(if row.failure.is_some() { Status::JobsFailed } else { Status::Done });
                trend.rows.push(row);
            } else {
                trend.notes.push(start_note(commit, &row));
            }
        }
        let (shard, all) = (folder.manifest().shard, self.commits.len());
        trend.partial = (finished < all).then(|| shard.partial_note_in(COMMITS, finished, all));
        let setup = format!("On {}, {}", self.plan.describe_positions(), self.plan.describe_limits());
        trend.notes.splice(..0, self.notes(&setup, game_limits));
        if finished == all {
            trend.overall = self.overall(&mut journal, &changing_jobs)?;
        }
        trend.viewer = self.viewer(&mut journal, &changing_jobs)?;
        trend.write(folder.output())?;
        let page = folder.path().join("trend.html");
        Ok(Summary::new(status).block(one_line(&setup)).block(trend).line(format!("Report: {}", page.display())))
    }
}

fn start_note(start: &Commit, row: &TrendRow) -> String {
    match &row.failure {
        None => format!("The first commit is compared with {}, where the range starts.", start.short()),
        Some((cause, _)) => format!("The range starts at {}, which could not be measured: {cause}", start.short()),
    }
}

impl TrendPlan {
    fn row(&self, commit: &Commit) -> TrendRow {
        let Commit { hash, date, tags, subject, .. } = commit.clone();
        let (engine, is_unsteady) = (self.plan.engines[0].name.clone(), !self.plan.engines[0].repeats());
        TrendRow { commit: hash, date, engine, is_unsteady, subject, tags, ..TrendRow::default() }
    }

    /// `jobs` are the first commit measured and each that changed the search. One change is its own sum.
    fn overall(&self, journal: &mut Index<Vec<Search>>, jobs: &[usize]) -> Result<Option<([String; 2], Assessment)>> {
        let &[first, _, .., last] = jobs else { return Ok(None) };
        let (Some(Ok(before)), Some(Ok(after))) = (journal.get(first)?, journal.get(last)?) else { return Ok(None) };
        let [before, after] = [before, after].map(|searches| Measurement::of_searches(self.plan.clone(), searches));
        let assessment = Paired::new((&before, 0), (&after, 0)).assess(self.margins);
        Ok(Some(([first, last].map(|job| self.commits[job].hash.clone()), assessment)))
    }

    fn notes(&self, setup: &str, game_limits: Option<String>) -> Vec<String> {
        let (nodes, accuracy) = (self.margins.nodes, self.margins.accuracy);
        let notes = [
            Some(format!("{setup}{}.", self.plan.skipped_note())),
            Some(format!("The margins are {nodes}% of the nodes and {accuracy} percentage points of accuracy.")),
            game_limits.map(|limits| format!("Elo is from games at {limits}, against the commit before.")),
        ];
        notes.into_iter().flatten().collect()
    }
}
