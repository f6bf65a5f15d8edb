//! An engine with one technique off at a time.

mod games;
mod variants;

use anyhow::{Result, ensure};
use plybench_engines::Score;
use plybench_reports::ablation::{Ablation, Miss, Variant};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use variants::Variants;

use crate::experiments::paired::{Margins, Paired, SharedPosition, Variation};
use crate::experiments::{Report, Summary, attribution};
use crate::measure::{Measurement, Plan, Search, searches_of_plan, write_tables};
use crate::runner::RunFolder;
use crate::stats::{geometric_mean, mean, share_interval};

/// The most that one position adds to the score error, and what a mate that only one side sees counts as.
const GREATEST_ERROR: f64 = 1000.0;
const WHOLE: usize = 0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AblationPlan {
    /// The whole engine, the engine without each technique, the lossless search, and any combinations.
    pub(crate) plan: Plan,
    pub(crate) techniques: Vec<String>,
    /// Whether it also searches without each set of several techniques.
    #[serde(default)]
    pub(crate) has_combinations: bool,
}

searches_of_plan!(AblationPlan, "ablate", plan);

impl Report for AblationPlan {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let measurement = Measurement::read(folder, self.plan.clone())?;
        let mut run = write_tables(folder, &self.plan)?;
        let mut ablation = self.summarise(&measurement)?;
        run.appendices.push(measurement.viewer(0..=self.lossless(), false)?);
        let of_games = self.rate(&mut ablation, folder)?;
        ablation.write(folder.output(), &run)?;
        let is_undivided = self.has_combinations && ablation.attribution.is_none();
        let lack = if is_undivided { "\nNo position has node counts for every combination." } else { "" };
        let summary = Summary::new(measurement.status().max(of_games));
        Ok(summary.measured(format!("{ablation}{lack}"), &measurement, folder.path()))
    }
}

impl AblationPlan {
    fn lossless(&self) -> usize {
        self.techniques.len() + 1
    }

    /// The engine that lacks the techniques with these bits.
    fn engine_without(&self, off: usize) -> usize {
        match off.count_ones() {
            0 => WHOLE,
            1 => 1 + off.ilog2() as usize,
            _ => self.lossless() + 1 + combinations(self.techniques.len()).take_while(|&set| set < off).count(),
        }
    }

    fn summarise(&self, measurement: &Measurement) -> Result<Ablation> {
        let combined = if self.has_combinations { self.techniques.len().min(attribution::MOST_TECHNIQUES) } else { 0 };
        ensure!(
            self.plan.engines.len() == self.lossless() + 1 + combinations(combined).count(),
            "run.json is damaged: its engines are not its variants"
        );
        let shared = measurement.shared(0..self.lossless() + 1);
        let variant = |engine| self.variant(measurement, &shared, engine);
        let (without, (whole, lossless)) = rayon::join(
            || (1..self.lossless()).into_par_iter().map(variant).collect(),
            || (variant(WHOLE), variant(self.lossless())),
        );
        let of_whole =
            || shared.iter().filter_map(|place| Some((place.position, measurement.search(WHOLE, place.position)?)));
        let missed = of_whole().filter(|(_, search)| search.solved == Some(false));
        let engine_with = |on: usize| self.engine_without(on ^ ((1 << self.techniques.len()) - 1));
        let attribute = || attribution::attribute(measurement, &self.techniques, engine_with);
        Ok(Ablation {
            whole: Variant { hidden: None, found: None, ..whole },
            without,
            lossless,
            positions: shared.len(),
            solvable: of_whole().filter(|(_, search)| search.solved.is_some()).count(),
            misses: missed.filter_map(|(position, search)| self.miss(measurement, position, search)).collect(),
            games: None,
            games_page: None,
            notes: Vec::new(),
            coverage: measurement.coverage(0..self.plan.engines.len(), shared.len()),
            has_threads: Variation::is_in_nodes(&self.plan.engines),
            attribution: self.has_combinations.then(attribute).flatten(),
        })
    }

    fn variant(&self, measurement: &Measurement, shared: &[SharedPosition], engine: usize) -> Variant {
        let paired = Paired::new((measurement, WHOLE), (measurement, engine)).among(shared);
        let ebfs = shared.iter().filter_map(|place| measurement.search(engine, place.position)?.ebf());
        let beside_lossless: Vec<_> = shared
            .iter()
            .filter_map(|place| place.step(measurement, self.lossless()).zip(place.step(measurement, engine)))
            .collect();
        let agreeing =
            beside_lossless.iter().map(|(lossless, this)| f64::from(lossless.best_move() == this.best_move()));
        let errors =
            beside_lossless.iter().filter_map(|(lossless, this)| Some(score_error(lossless.score?, this.score?)));
        let outcomes: Vec<_> = paired.pairs().filter_map(|pair| pair.a.solved.zip(pair.b.solved)).collect();
        let count =
            |wanted: fn(&&(bool, bool)) -> bool| (!outcomes.is_empty()).then(|| outcomes.iter().filter(wanted).count());
        Variant {
            engine: self.plan.engines[engine].name.clone(),
            technique: engine.checked_sub(1).and_then(|at| self.techniques.get(at)).cloned(),
            ebf: geometric_mean(ebfs),
            nodes_ratio: paired.nodes_ratio(),
            agreement: mean(agreeing).map(|share| {
                if engine == self.lossless() {
                    share.into()
                } else {
                    share_interval(share, beside_lossless.len()).into()
                }
            }),
            score_error: mean(errors),
            solved: count(|(_, this)| *this),
            hidden: count(|&&outcome| outcome == (false, true)),
            found: count(|&&outcome| outcome == (true, false)),
            assessment: (engine != WHOLE).then(|| paired.assess_variant(Margins::default())).flatten(),
            elo: None,
        }
    }

    /// A miss that nothing explains has no row while a variant that might is without a result.
    fn miss(&self, measurement: &Measurement, position: usize, whole: &Search) -> Option<Miss> {
        let solves = |engine| measurement.search(engine, position)?.solved;
        let blamed = self.techniques.iter().zip(1..).filter(|&(_, engine)| solves(engine) == Some(true));
        let blame = blamed.map(|(technique, _)| technique.as_str()).collect::<Vec<_>>().join("; ");
        let is_known = !blame.is_empty() || (1..=self.lossless()).all(|engine| solves(engine).is_some());
        is_known.then(|| Miss {
            index: position + 1,
            id: whole.subject.label(),
            expected: whole.subject.expected.to_string(),
            best_move: whole.best_move.clone(),
            blame,
            lossless_solves: solves(self.lossless()),
        })
    }
}

/// The sets of two or more of `count` techniques, as bits.
fn combinations(count: usize) -> impl Iterator<Item = usize> {
    (0..1_usize << count).filter(|set| set.count_ones() > 1)
}

/// Two mates for the same side agree, whatever their lengths.
fn score_error(truth: Score, found: Score) -> f64 {
    match (truth, found) {
        (Score::Cp(truth), Score::Cp(found)) => f64::from(truth.abs_diff(found)).min(GREATEST_ERROR),
        (Score::Mate(truth), Score::Mate(found)) if (truth > 0) == (found > 0) => 0.0,
        _ => GREATEST_ERROR,
    }
}

#[cfg(test)]
mod tests {
    use plybench_engines::Score::{Cp, Mate};

    #[test]
    fn a_score_error_is_bounded() {
        let pairs = [(Cp(30), Cp(-5)), (Cp(0), Cp(5000)), (Mate(3), Mate(5)), (Mate(3), Mate(-3)), (Mate(1), Cp(900))];
        assert_eq!(pairs.map(|(truth, found)| super::score_error(truth, found)), [35.0, 1000.0, 0.0, 1000.0, 1000.0]);
    }
}
