//! What the stages inside a trend's folder show: which steps changed the search, their speeds, and the matches.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use plybench_reports::check::Verdict;
use plybench_reports::matches::MatchReport;
use plybench_reports::trend::TrendRow;

use super::belief::{Estimate, Reading};
use super::probes::{self, Probe, Probes};
use super::{Commit, chooser};
use crate::experiments::gate::Speed;
use crate::matches;
use crate::runner::{Results, RunFolder};
use crate::stats::{Pentanomial, Z95};

/// The folders of the stages between two commits: speed, the games of `--games`, and those of the budget.
pub(super) const SPEED: &str = "speed";
pub(super) const FIXED_GAMES: &str = "games";
pub(super) const CHOSEN_GAMES: &str = "matches";

/// An earlier and a later commit, as numbers of jobs.
pub(super) type Ends = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// The same program, or with no probes to tell, the same results.
    Nothing,
    /// Another program with the same search.
    Program,
    Search,
}

pub(super) struct Evidence<'a> {
    commits: &'a [Commit],
    pub(super) probes: Option<(Probes, Results<Probe>)>,
    /// Each measured commit after the one before, oldest first.
    pub(super) steps: Vec<(Ends, Change)>,
    /// The later commit's speed over the earlier's.
    pub(super) speeds: BTreeMap<Ends, Speed>,
    /// The later commit is the first player.
    pub(super) matches: BTreeMap<(Ends, &'static str), MatchReport>,
}

impl<'a> Evidence<'a> {
    /// `rows` has each commit's comparison with the one before.
    pub(super) fn read(commits: &'a [Commit], rows: &[Option<TrendRow>], folder: &RunFolder) -> Result<Self> {
        let read_probes = |stage: RunFolder| anyhow::Ok((stage.experiment()?, stage.results()?));
        let probes = folder.stage(probes::FOLDER)?.map(read_probes).transpose()?;
        let mut evidence =
            Self { commits, probes, steps: Vec::new(), speeds: BTreeMap::new(), matches: BTreeMap::new() };
        for (later, row) in rows.iter().enumerate().filter_map(|(job, row)| Some((job, row.as_ref()?))) {
            if let Some(earlier) = commits[..later].iter().rposition(|it| Some(&it.hash) == row.against.as_ref()) {
                evidence.steps.push(([earlier, later], evidence.change([earlier, later], row)));
            }
        }
        for kind in [SPEED, FIXED_GAMES, CHOSEN_GAMES] {
            for entry in std::fs::read_dir(folder.path().join(kind)).into_iter().flatten() {
                let name = entry?.file_name();
                let job = |short| commits.iter().position(|commit| commit.short() == short);
                let ends = name.to_str().and_then(|it| it.split_once('-')).and_then(|(a, b)| Some([job(a)?, job(b)?]));
                ends.map(|ends| evidence.read_stage(kind, ends, folder)).transpose()?;
            }
        }
        Ok(evidence)
    }

    pub(super) fn stage_name(&self, kind: &str, [earlier, later]: Ends) -> String {
        format!("{kind}/{}-{}", self.commits[earlier].short(), self.commits[later].short())
    }

    pub(super) fn read_stage(&mut self, kind: &'static str, ends: Ends, folder: &RunFolder) -> Result<()> {
        let Some(stage) = folder.stage(&self.stage_name(kind, ends))? else { return Ok(()) };
        if kind != SPEED {
            self.matches.insert((ends, kind), matches::results(&stage)?);
        } else if stage.is_finished()? {
            self.speeds.insert(ends, Speed::read(&stage)?);
        }
        Ok(())
    }

    pub(super) fn probe(&self, job: usize) -> Option<&Probe> {
        self.probes.as_ref()?.1.successes().find(|(probed, _)| *probed == job).map(|(_, probe)| probe)
    }

    fn change(&self, [earlier, later]: Ends, row: &TrendRow) -> Change {
        let is_unchanged = row.assessment.as_ref().is_some_and(|it| it.verdict == Verdict::Unchanged);
        let Some((plan, _)) = &self.probes else { return if is_unchanged { Change::Nothing } else { Change::Search } };
        let Some((before, after)) = self.probe(earlier).zip(self.probe(later)) else { return Change::Search };
        match (is_unchanged || row.is_unsteady) && before.agrees_with(after, plan.length) {
            true if before.program.is_some() && before.program == after.program => Change::Nothing,
            true => Change::Program,
            false => Change::Search,
        }
    }

    pub(super) fn steps_of(&self, change: Change) -> Vec<Ends> {
        self.steps.iter().filter(|step| step.1 == change).map(|step| step.0).collect()
    }

    /// The ends of each run of commits with one search and more than two programs, over which small changes in speed may add up.
    pub(super) fn stretches(&self) -> Vec<Ends> {
        let runs = self.steps.split(|step| step.1 == Change::Search);
        let long = runs.filter(|run| run.iter().filter(|step| step.1 == Change::Program).count() > 1);
        long.map(|run| [run[0].0[0], run[run.len() - 1].0[1]]).collect()
    }

    /// Which of the steps that changed the search lie between these commits.
    pub(super) fn changes_within(&self, [earlier, later]: Ends) -> Range<usize> {
        let up_to =
            |job| self.steps.iter().filter(|(ends, change)| *change == Change::Search && ends[1] <= job).count();
        up_to(earlier)..up_to(later)
    }

    /// What a match proves, with allowance for its being one of many.
    pub(super) fn shown_by(&self, played: &MatchReport) -> Option<Ordering> {
        let risk = chooser::risk(self.steps_of(Change::Search).len());
        Pentanomial::new(played.first.strength.pentanomial).shown_change_at(risk)
    }

    pub(super) fn readings(&self) -> Vec<Reading> {
        let reading = |(&(ends, _), played): (&(Ends, &str), &MatchReport)| {
            let (steps, elo) = (self.changes_within(ends), played.first.strength.elo()?);
            // The far end of a lopsided match is unbounded.
            let deviation = (elo.high - elo.value).min(elo.value - elo.low).abs() / Z95;
            let lead = Estimate { mean: elo.value, variance: deviation.powi(2) };
            (!steps.is_empty() && deviation.is_normal()).then(|| Reading { steps, lead, shown: self.shown_by(played) })
        };
        self.matches.iter().filter_map(reading).collect()
    }
}
