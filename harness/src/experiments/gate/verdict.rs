//! From a gate's evidence to its verdict, and to its report.

use std::cmp::Ordering;

use anyhow::{Result, ensure};
use plybench_reports::check::Verdict;
use plybench_reports::format::counted;
use plybench_reports::gate::{GateReport, Grounds};
use plybench_reports::matches::MatchReport;
use plybench_reports::paired::Quantity;

use super::evidence::{Evidence, Stage};
use super::{BASE, CANDIDATE, Gate};
use crate::experiments::paired::Paired;
use crate::experiments::regression::FORMS;
use crate::experiments::{Report, Summary};
use crate::matches::{self, LOST_ON_TIME};
use crate::measure::write_tables;
use crate::runner::{RunFolder, Status};
use crate::stats::{Pentanomial, sign_test};

/// A busy machine makes both engines lose on time. Five losses against none are just below this chance.
const CHANCE_OF_TIME_LOSSES: f64 = 0.07;

impl Report for Gate {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        Ok(self.conclude(folder)?.1)
    }
}

impl Gate {
    /// Writes the folder's outputs, and returns the verdict. An unfinished check has none.
    pub(crate) fn conclude(&self, folder: &RunFolder) -> Result<(Option<GateReport>, Summary)> {
        ensure!(self.plan.engines.len() == 2, "run.json is damaged: a check against a base has two engines");
        let evidence = Evidence::read(self, folder)?;
        for stage in Stage::MATCHES {
            folder.stage(stage.folder())?.as_ref().map(matches::write_outputs).transpose()?;
        }
        let (mut run, output) = (write_tables(folder, &self.plan)?, folder.output());
        run.appendices.push(evidence.searches.viewer([CANDIDATE, BASE], false)?);
        if !evidence.is_finished() {
            let note = "Partial results: the check has not finished, so there is no verdict.";
            FORMS.iter().try_for_each(|form| output.remove(form.file))?;
            output.page("report.html", GateReport::unfinished_page(&run, note))?;
            return Ok((None, Summary::new(Status::Done).line(note).page(folder.path())));
        }
        let report = evidence.report();
        FORMS.iter().try_for_each(|form| output.write(form.file, (form.render)(&report)))?;
        output.page("report.html", report.page(&run))?;
        let status = match report.verdict {
            Verdict::Failed => Status::JobsFailed,
            Verdict::Worse => Status::CheckFailed,
            _ => Status::Done,
        };
        let summary = Summary::new(status).block(&report).page(folder.path());
        Ok((Some(report), summary))
    }
}

impl Evidence<'_> {
    fn report(&self) -> GateReport {
        let (verdict, grounds) = self.verdict();
        let paired = Paired::new((&self.searches, BASE), (&self.searches, CANDIDATE));
        let measures = [Quantity::Nodes, Quantity::Ebf, Quantity::Depth, Quantity::Accuracy];
        let games = self.played(Stage::Games);
        let limits = |side: usize| games.map(|games| games.engines[side].limits.clone());
        GateReport {
            verdict,
            grounds,
            candidate: self.gate.plan.engines[CANDIDATE].name.clone(),
            base: self.gate.plan.engines[BASE].name.clone(),
            is_same_search: self.failure().is_none() && self.is_same_search(),
            results: games.map(|games| games.first.clone()).unwrap_or_default(),
            game_limits: limits(CANDIDATE).zip(limits(BASE)).map(Into::into),
            clock_games: self.played(Stage::Clock).map_or(0, |games| games.first.games),
            speed: self.speed.ratio(),
            positions: self.pairs().count(),
            changed_moves: self.pairs().filter(|(_, [one, other])| one.best_move != other.best_move).count(),
            measures: measures.into_iter().filter_map(|measure| paired.contrast(measure, Some(0.0))).collect(),
            notes: self.notes(),
        }
    }

    fn verdict(&self) -> (Verdict, Grounds) {
        if let Some(failure) = self.failure() {
            (Verdict::Failed, Grounds::Fault(failure))
        } else if let Some(forfeits) = forfeits(&self.all_matches()) {
            (Verdict::Worse, Grounds::Fault(forfeits))
        } else if !self.is_same_search() || self.spends_time_differently() {
            let pairs = self.played(Stage::Games).map(|games| Pentanomial::new(games.first.strength.pentanomial));
            (verdict_of_lead(pairs.and_then(Pentanomial::shown_change)), Grounds::Games)
        } else {
            (self.speed.verdict(), Grounds::Speed)
        }
    }

    fn notes(&self) -> Vec<String> {
        let gate = self.gate;
        let of_engines = gate.plan.engines.iter().zip(gate.repeatability).map(|(it, found)| found.note(&it.name));
        let forfeits = self.all_matches().into_iter().flat_map(|played| &played.forfeits);
        let forfeits = [CANDIDATE, BASE].map(|side| {
            let name = &gate.plan.engines[side].name;
            let own: Vec<_> = forfeits.clone().filter(|forfeit| forfeit.engine == *name).collect();
            let first = own.first()?;
            Some(format!("{name} forfeited {}. The first: {}.", counted(own.len(), "game"), first.message))
        });
        let has_played = self.played(Stage::Games).is_some();
        let others = [
            self.failures_of(BASE).filter(|_| self.failure().is_none()).map(|failures| failures + "."),
            gate.why_on_clock.as_ref().filter(|_| has_played).map(|why| format!("The games have a clock, as {why}.")),
            self.spends_time_differently().then(|| "The two spend their time differently, so a clock decides.".into()),
        ];
        of_engines.chain(forfeits).chain(others).flatten().collect()
    }
}

/// The verdict on an engine that is shown to stand so to its base.
pub(crate) fn verdict_of_lead(lead: Option<Ordering>) -> Verdict {
    match lead {
        Some(Ordering::Less) => Verdict::Worse,
        Some(Ordering::Greater) => Verdict::Better,
        _ => Verdict::Noise,
    }
}

/// What the candidate does wrong in these matches and its base does not: any crash or illegal move, or more losses on
/// time than chance explains.
pub(super) fn forfeits(matches: &[&MatchReport]) -> Option<String> {
    let of = |side: usize, on_time: bool| -> Vec<_> {
        let own =
            matches.iter().flat_map(|it| it.forfeits.iter().filter(|lost| lost.engine == it.engines[side].engine));
        own.filter(|forfeit| (forfeit.status == LOST_ON_TIME) == on_time).collect()
    };
    let (name, games) = (&matches.first()?.engines[CANDIDATE].engine, matches.iter().map(|it| it.first.games));
    let games = counted(games.sum::<u64>() as usize, "game");
    if let ([first, more @ ..], []) = (&of(CANDIDATE, false)[..], &of(BASE, false)[..]) {
        let (count, cause) = (more.len() + 1, &first.message);
        return Some(format!("{name} forfeited {count} of {games}, and its base none ({}: {cause})", first.status));
    }
    let [own, of_base] = [CANDIDATE, BASE].map(|side| of(side, true).len());
    (own > of_base && sign_test(own, of_base) < CHANCE_OF_TIME_LOSSES)
        .then(|| format!("{name} lost {own} of {games} on time, and its base {of_base}"))
}
