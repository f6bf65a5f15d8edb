//! Two engines, position by position.

mod contrast;
mod folders;
mod verdict;

use anyhow::{Result, ensure};
use plybench_engines::Limits;
use plybench_reports::comparison::{Comparison, Contrast, Losses};
use plybench_reports::format::counted;
use serde::{Deserialize, Serialize};

use contrast::Noise;
pub(crate) use contrast::{Evidence, contrast, could_be_coin_tosses};
pub(crate) use folders::join_runs;

use crate::experiments::{Report, Summary};
use crate::measure::{Measurement, Milestone, Plan, Search, searches_of_plan};
use crate::measure::{write_outputs, write_tables};
use crate::runner::RunFolder;

/// Two copies of one program can differ in speed by about this much, from where they lie in memory.
pub(crate) const TIME_MARGIN: f64 = 0.02;

/// A comparison, as its run folder records it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Compare {
    /// Its engines are A and B by turns: of each comparison, and within that of each repeat.
    pub(crate) plan: Plan,
    /// How often each position is searched by each engine.
    pub(crate) repeats: usize,
    /// The least difference in time that counts, as a share. Without it, time is not judged.
    pub(crate) time_margin: Option<f64>,
    /// What is known against the comparison before it is made.
    pub(crate) notes: Vec<String>,
}

searches_of_plan!(Compare, "compare", plan);

impl Report for Compare {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let measurement = Measurement::read(folder, self.plan.clone())?;
        let comparisons = self.comparisons(&measurement)?;
        // Several comparisons each get a folder, beside the usual page of a run.
        let is_alone = comparisons.len() == 1;
        let mut run = write_tables(folder, &self.plan)?;
        let summary = comparisons.iter().zip(1..).try_fold(
            Summary::new(measurement.status()),
            |summary, ((comparison, speed, losses), number)| {
                let place =
                    if is_alone { folder.output().clone() } else { folder.output().part(&format!("pair-{number}")) };
                place.claim_folder()?;
                let first = (number - 1) * 2 * self.repeats;
                let by_mistakes = losses.is_some() && comparison.solved.is_none();
                run.appendices = vec![measurement.viewer([first, first + 1], by_mistakes)?];
                let comparison = comparison.with_speed(speed.clone()).with_losses(losses.as_ref());
                comparison.write(&place, &run)?;
                anyhow::Ok(summary.measured(comparison, &measurement, place.folder()))
            },
        )?;
        if !is_alone {
            write_outputs(folder, &self.plan)?;
        }
        Ok(summary)
    }
}

type Contrasted = (Comparison, Option<Contrast>, Option<Losses>);

/// One position's searches by A and by B.
struct Pair {
    position: usize,
    a: Search,
    b: Search,
    milestone: Milestone,
}

impl Compare {
    fn comparisons(&self, measurement: &Measurement) -> Result<Vec<Contrasted>> {
        let (engines, each) = (self.plan.engines.len(), self.repeats.saturating_mul(2));
        ensure!(each > 0 && engines.is_multiple_of(each), "run.json is damaged: its engines do not form pairs");
        Ok((0..engines).step_by(each).map(|first| self.comparison(measurement, first)).collect())
    }

    /// The comparison of the engine numbered `first` with the next, with the contrasts of their speeds and losses.
    fn comparison(&self, measurement: &Measurement, first: usize) -> Contrasted {
        let side = |engine: usize, position| {
            let mut search = measurement.search(engine, position)?.clone();
            let repeats = (1..self.repeats).filter_map(|repeat| measurement.search(engine + 2 * repeat, position));
            repeats.for_each(|repeat| keep_fastest(&mut search, repeat));
            Some(search)
        };
        let pair = |position| {
            let (a, b) = (side(first, position)?, side(first + 1, position)?);
            Some(Pair { position, milestone: Milestone::of(&self.plan, &[&a, &b]), a, b })
        };
        let pairs: Vec<Pair> = (0..self.plan.positions()).filter_map(pair).collect();
        let (a, b) = (&self.plan.engines[first], &self.plan.engines[first + 1]);
        let noise = [a, b].map(|side| match side.limits {
            _ if side.threads() > 1 => Noise::Everything,
            Limits { time: None, clock: None, .. } => Noise::OnlyTimes,
            _ => Noise::WhereSearchesEnd,
        });
        let noise = noise[0].max(noise[1]);
        let mut comparison = contrast::compare(&pairs, noise, self.time_margin);
        (comparison.a, comparison.b) = (a.name.clone(), b.name.clone());
        comparison.notes.extend(self.notes.iter().cloned());
        if a.preset.is_none() != b.preset.is_none() {
            comparison.notes.push("Different programs count nodes and depth by different rules.".into());
        }
        let lacking = self.plan.positions() - pairs.len();
        if lacking > 0 {
            comparison.notes.push(format!("Left out: {} without a result from both.", counted(lacking, "position")));
        }
        let losses = contrast::losses(&pairs, &self.plan, noise);
        if let Some(Losses { reference, .. }) = &losses {
            comparison
                .notes
                .push(format!("Losses are judged by {reference}. They show errors, and do not measure strength."));
            let is_shallow = [first, first + 1].into_iter().any(|engine| measurement.outsearches_reference(engine));
            comparison.notes.extend(is_shallow.then(|| "That judge searched no deeper than the engines.".into()));
        }
        verdict::conclude(&mut comparison, losses.as_ref());
        (comparison, contrast::speed(&pairs, self.time_margin), losses)
    }
}

/// Other work on the machine only ever adds time, so the least time of the same search is the truest.
fn keep_fastest(search: &mut Search, repeat: &Search) {
    if repeat.nodes == search.nodes {
        search.time_ms = search.time_ms.min(repeat.time_ms);
    }
    for step in &mut search.iterations {
        if let Some(again) = repeat.at_depth(step.depth).filter(|again| again.nodes == step.nodes) {
            step.time_ms = step.time_ms.min(again.time_ms);
        }
    }
}
