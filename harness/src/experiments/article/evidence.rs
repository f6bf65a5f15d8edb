//! Everything that a reproduction's folder holds, read back from its journals.

use anyhow::Result;
use plybench_positions::GameKind;
use plybench_reports::article::Controls;
use plybench_reports::history::HistoryReport;
use plybench_reports::matches::MatchReport;
use plybench_reports::run::SummaryRow;

use super::games::{DepthMatch, Fixture, MachineMatch};
use super::rivals::{ARENAS, Challenge};
use super::stages;
use super::{Reproduction, controlled, controls};
use crate::experiments::anatomy::{self, Sample};
use crate::experiments::history;
use crate::matches;
use crate::measure::{self, Measurement, Plan, Search};
use crate::runner::{RunFolder, Status};

/// A stage that has not finished is left out whole, so that no claim rests on part of its positions.
pub(super) struct Evidence {
    pub(super) ladder: Measurement,
    controls: Option<Measurement>,
    pub(super) controlled: Controls,
    /// The rungs with one setting changed.
    pub(super) settings: Vec<SummaryRow>,
    pub(super) anatomy: Vec<Sample>,
    pub(super) endings: Vec<Sample>,
    pub(super) rivalries: Vec<Rivalry>,
    /// The matches of claims 15, 16, 21, and 19 and 20.
    pub(super) plies: Vec<(DepthMatch, MatchReport)>,
    pub(super) equality: Vec<(DepthMatch, MatchReport)>,
    pub(super) bouts: Vec<(MachineMatch, MatchReport)>,
    pub(super) challenges: Vec<(Challenge, MatchReport)>,
    /// The historical machines, as the ladder's searches model them.
    pub(super) machines: Option<HistoryReport>,
    pub(super) is_full: bool,
    /// The stages that should have finished and have not.
    pub(super) unfinished: Vec<String>,
    /// The stages in which jobs failed.
    pub(super) failed: Vec<String>,
    pub(super) status: Status,
}

/// The searches of claims 19 and 20 in one game.
pub(super) struct Rivalry {
    pub(super) game: GameKind,
    pub(super) searches: Option<Measurement>,
    pub(super) trees: Vec<Sample>,
}

impl Evidence {
    /// Reads each stage, and rewrites its own outputs on the way.
    pub(super) fn read(folder: &RunFolder, reproduction: &Reproduction) -> Result<Self> {
        let (Reproduction { ladder, effort, has_controls }, schedule) = (reproduction, reproduction.schedule()?);
        let mut reader = Reader { parent: folder, unfinished: Vec::new(), failed: Vec::new(), status: Status::Done };
        let ladder = Measurement::read(folder, ladder.clone())?;
        let mut stages = [const { None }; 4];
        let names = [controls::STEPS, controls::EQUAL_DEPTH, controls::COMBINATIONS, controls::HELD_OUT];
        for (stage, name) in stages.iter_mut().zip(names).filter(|_| *has_controls) {
            *stage = reader.measurement(name, None)?;
        }
        let controlled = controlled::summarise(&ladder, stages);
        let controls = reader.measurement(stages::CONTROLS, Some("Alpha-beta on the same tree as minimax"))?;
        let has_settings = RunFolder::is_at(&folder.path().join(stages::SETTINGS));
        let title = Some("Other settings for the presets that differ from the article");
        let settings = if has_settings { reader.measurement(stages::SETTINGS, title)? } else { None };
        let settings =
            settings.iter().flat_map(|run| (0..run.plan.engines.len()).map(|at| run.engine_report(at).summary));
        let anatomy = reader.samples(stages::ANATOMY, "Inside the presets' search trees")?;
        let endings = reader.samples(stages::ENDINGS, "Null move in pawn endings, with and without its guards")?;
        let mut rivalries = Vec::new();
        for arena in ARENAS.iter().filter(|_| *has_controls) {
            let searches = reader.measurement(&arena.searches_stage(), None)?;
            let trees = reader.samples(&arena.trees_stage(), &format!("Null move's cuts in {}", arena.game))?;
            rivalries.push(Rivalry { game: arena.game, searches, trees });
        }
        let (plies, equality) = (reader.matches(schedule.plies)?, reader.matches(schedule.equality)?);
        let (bouts, challenges) = (reader.matches(schedule.bouts)?, reader.matches(schedule.challenges)?);
        Ok(Self {
            status: reader.status.max(ladder.status()),
            unfinished: reader.unfinished,
            failed: reader.failed,
            settings: settings.collect(),
            is_full: effort.full,
            machines: ladder.partial_note().is_none().then(|| history::of_measurement(&ladder)).transpose()?,
            ladder,
            controlled,
            controls,
            anatomy,
            endings,
            plies,
            equality,
            bouts,
            rivalries,
            challenges,
        })
    }

    /// The search of each position by a rung or a control, in suite order; nothing until its stage has finished.
    pub(super) fn searches(&self, engine: &str) -> Vec<Option<&Search>> {
        let runs = [&self.ladder].into_iter().filter(|ladder| ladder.partial_note().is_none()).chain(&self.controls);
        // A user's engine may have taken a control's name.
        let mut found = runs.filter_map(|run| Some((run, run.plan.engines.iter().position(|it| it.name == engine)?)));
        let Some((run, number)) = found.next_back() else { return Vec::new() };
        (0..run.plan.positions()).map(|position| run.search(number, position)).collect()
    }

    /// What was searched, for a figure's subtitle.
    pub(super) fn scope(&self) -> String {
        self.ladder.plan.describe_positions()
    }
}

struct Reader<'a> {
    parent: &'a RunFolder,
    unfinished: Vec<String>,
    failed: Vec<String>,
    status: Status,
}

impl Reader<'_> {
    /// What `read` makes of a stage's folder. It returns that, whether the stage is partial, and its status.
    fn stage<T>(
        &mut self,
        name: &str,
        title: &str,
        read: impl Fn(&RunFolder) -> Result<(T, bool, Status)>,
    ) -> Result<Option<T>> {
        if let Some(folder) = self.parent.stage(name)? {
            let (found, is_partial, status) = read(&folder.titled(title))?;
            self.failed.extend((status == Status::JobsFailed).then(|| name.to_owned()));
            self.status = self.status.max(status);
            if !is_partial {
                return Ok(Some(found));
            }
        }
        self.unfinished.push(name.to_owned());
        Ok(None)
    }

    /// Only a stage with a title gets a page.
    fn measurement(&mut self, name: &str, title: Option<&str>) -> Result<Option<Measurement>> {
        let write = if title.is_some() { measure::write_outputs } else { measure::write_tables };
        self.stage(name, title.unwrap_or(name), |folder| {
            let plan: Plan = folder.experiment()?;
            let is_partial = write(folder, &plan)?.partial.is_some();
            let run = Measurement::read(folder, plan)?;
            let status = run.status();
            Ok((run, is_partial, status))
        })
    }

    fn samples(&mut self, name: &str, title: &str) -> Result<Vec<Sample>> {
        let samples = self.stage(name, title, |folder| {
            let (samples, report, status) = anatomy::write_outputs(folder)?;
            Ok((samples, report.partial_note.is_some(), status))
        })?;
        Ok(samples.unwrap_or_default())
    }

    fn matches<F: Fixture>(&mut self, pairings: Vec<F>) -> Result<Vec<(F, MatchReport)>> {
        let read = |folder: &RunFolder| {
            let (report, status) = matches::write_outputs(folder)?;
            let is_partial = report.partial;
            Ok((report, is_partial, status))
        };
        let reports = pairings
            .into_iter()
            .map(|pairing| Ok(self.stage(&pairing.folder(), &pairing.title(), read)?.map(|it| (pairing, it))));
        Ok(reports.collect::<Result<Vec<_>>>()?.into_iter().collect::<Option<_>>().unwrap_or_default())
    }
}
