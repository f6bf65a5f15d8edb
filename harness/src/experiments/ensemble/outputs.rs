//! The statistics that derive from an ensemble run's journal.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;
use plybench_engines::connect6::SEARCHERS;
use plybench_positions::Side;
use plybench_positions::connect6::{Point, Position, Turn};
use plybench_reports::ensemble::{EnsembleReport, Example, Place, ProposalRow, SearcherShares, Survey};
use plybench_reports::run::failure_note;
use plybench_reports::{CsvFile, Interval};

use super::{Decision, EnsemblePlan, THREADS, Work};
use crate::runner::{RunFolder, Status};
use crate::stats::{Estimate, bootstrap, mean_interval};

/// Writes `proposals.csv`, `summary.json`, the figures and the page. There is no report before the first result.
pub(crate) fn write_outputs(folder: &RunFolder) -> Result<(Option<EnsembleReport>, Status)> {
    let (plan, results) = (folder.experiment::<EnsemblePlan>()?, folder.results::<Decision>()?);
    let variety = |decision: &Decision| decision.offers.iter().map(|offer| &offer.turn).collect::<HashSet<_>>().len();
    let Some((job, most_varied)) = results.successes().min_by_key(|(_, decision)| Reverse(variety(decision))) else {
        return Ok((None, results.status()));
    };
    let decisions: Vec<_> = results.successes().map(|(_, decision)| decision).collect();
    let survey = survey(&plan, &decisions, folder.manifest().machine.cores);

    let mut csv = CsvFile::create(folder.output(), "proposals.csv")?;
    results.successes().flat_map(|(job, decision)| rows(job, decision)).try_for_each(|row| csv.push(&row))?;
    csv.finish()?;
    let engine = plan.0.engines.iter().map(|engine| ("Engine".to_owned(), engine.spec.clone()));
    let facts = engine.chain([("Searched".to_owned(), survey.conditions.clone())]);
    let tried = results.iter().count();
    let report = EnsembleReport {
        example: example(job, most_varied)?,
        method: facts.chain(folder.manifest().method()).collect(),
        survey,
        failure_note: failure_note([("the ensemble", tried - decisions.len(), tried)]),
        partial_note: results.partial_note(),
        viewer: plan.viewer(&results)?,
    };
    report.write(folder.output())?;
    Ok((Some(report), results.status()))
}

fn rows(job: usize, decision: &Decision) -> impl Iterator<Item = ProposalRow> {
    decision.offers.iter().map(move |offer| ProposalRow {
        index: job + 1,
        id: decision.subject.id.clone(),
        searcher: offer.searcher.clone(),
        stones: offer.turn.clone(),
        road_score: offer.road_score,
        score: offer.score.map(|score| score.to_string()),
        loses_in: offer.loses_in,
        depth: offer.depth,
        nodes: offer.nodes,
        time_ms: offer.time_ms,
        cpu_ms: offer.cpu_ms,
        chosen: offer.turn == decision.turn,
        paper_chosen: offer.turn == decision.paper_turn,
    })
}

fn example(job: usize, decision: &Decision) -> Result<Example> {
    let place = |point: Point| (point.column(), point.row());
    let places = |turn: &str| -> Result<Vec<Place>> { Ok(turn.parse::<Turn>()?.points().map(place).collect()) };
    let position: Position = decision.subject.position.parse()?;
    let stones = |side| position.stones().filter(|stone| stone.1 == side).map(|stone| place(stone.0)).collect();
    Ok(Example {
        title: format!("{}, {:?} to move", decision.subject.label(), position.side_to_move()),
        stones: [Side::Black, Side::White].map(stones),
        proposals: rows(job, decision).map(|row| places(&row.stones).map(|at| (row, at))).collect::<Result<_>>()?,
        played: decision.turn.clone(),
        played_at: places(&decision.turn)?,
    })
}

fn survey(EnsemblePlan(plan): &EnsemblePlan, decisions: &[&Decision], cores: usize) -> Survey {
    let count = |test: &dyn Fn(&Decision) -> bool| decisions.iter().filter(|decision| test(decision)).count();
    let proposers = |decision: &Decision| decision.offers.iter().filter(|offer| offer.turn == decision.turn).count();
    let loses = |decision: &Decision, turn: &str| {
        decision.offers.iter().any(|offer| offer.turn == turn && offer.loses_in.is_some())
    };
    let offers = decisions.iter().flat_map(|decision| &decision.offers).map(|it| (it.searcher.as_str(), it.cpu_ms));
    let abstentions = decisions.iter().filter_map(|decision| Some((SEARCHERS[0], decision.abstention_cpu_ms?)));
    let cpu_times: Vec<_> = offers.chain(abstentions).collect();
    let members = SEARCHERS.into_iter().filter(|searcher| cpu_times.iter().any(|(name, _)| name == searcher));
    let standing = |searcher: &str| {
        let share = |test: &dyn Fn(&Decision, &str) -> bool| {
            let passes = |decision: &Decision| {
                decision.offers.iter().any(|offer| offer.searcher == searcher && test(decision, &offer.turn))
            };
            interval(mean_interval(&decisions.iter().map(|&d| f64::from(u8::from(passes(d)))).collect::<Vec<_>>()))
        };
        let own_cpu: f64 = cpu_times.iter().filter(|(name, _)| *name == searcher).map(|(_, time)| time).sum();
        SearcherShares {
            searcher: searcher.to_owned(),
            chosen: share(&|decision, turn| turn == decision.turn),
            chosen_alone: share(&|decision, turn| turn == decision.turn && proposers(decision) == 1),
            paper_chosen: share(&|decision, turn| turn == decision.paper_turn),
            cpu_share: own_cpu / cpu_times.iter().map(|(_, time)| time).sum::<f64>(),
        }
    };
    let efforts: Vec<_> = decisions.iter().map(|decision| [decision.parallel, decision.serial]).collect();
    Survey {
        conditions: format!("{}, {}", plan.describe_suites(), plan.describe_limits()),
        positions: decisions.len(),
        searchers: members.map(standing).collect(),
        judge_own_turns: count(&|decision| proposers(decision) == 0),
        paper_losses: count(&|decision| loses(decision, &decision.paper_turn) && !loses(decision, &decision.turn)),
        speedup: interval(bootstrap(&efforts, speedup)),
        threads: plan.engines.first().and_then(|engine| engine.settings.get(THREADS)?.parse().ok()).unwrap_or(1),
        cores,
    }
}

/// The ratio of the node rates. Under a node or depth limit both do the same work, so it is the ratio of the times.
fn speedup(efforts: &[[Work; 2]]) -> f64 {
    let rate = |which: usize| {
        let total = |part: fn(Work) -> f64| efforts.iter().map(|pair| part(pair[which])).sum::<f64>();
        total(|effort| effort.nodes as f64) / total(|effort| effort.time_ms)
    };
    rate(0) / rate(1)
}

fn interval(estimate: Option<Estimate>) -> Interval {
    estimate.map(Interval::from).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speedup_is_the_same_for_less_time_as_for_more_nodes() {
        let effort = |nodes, time_ms| Work { nodes, time_ms };
        assert_eq!(speedup(&[[effort(100, 1.0), effort(100, 5.0)], [effort(300, 3.0), effort(300, 3.0)]]), 2.0);
        assert_eq!(speedup(&[[effort(200, 4.0), effort(100, 4.0)]]), 2.0);
    }
}
