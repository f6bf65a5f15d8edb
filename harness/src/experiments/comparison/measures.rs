//! What each measure says of B against A.

use plybench_reports::comparison::{Comparison, Losses, PairRow, WonAndLost};
use plybench_reports::format::counted;
use plybench_reports::paired::{Contrast, Difference, Quantity};

use crate::experiments::paired::{Pair, Paired, SIGNIFICANCE, Variation};
use crate::measure::Plan;
use crate::stats::sign_test;

/// The rows of the table, besides speed, losses and positions solved.
const MEASURES: [Quantity; 5] = [Quantity::Nodes, Quantity::Time, Quantity::Ebf, Quantity::Depth, Quantity::Points];

pub(super) fn compare(paired: &Paired<'_>, plan: &Plan, time_margin: Option<f64>) -> Comparison {
    let contrast = |quantity| match quantity {
        Quantity::Time | Quantity::Speed => paired.contrast(quantity, time_margin.map(f64::ln_1p)),
        _ => paired.contrast(quantity, Some(0.0)),
    };
    let losses = plan.describe_reference().and_then(|reference| {
        let (loss_cp, loss_percent) = (contrast(Quantity::Loss)?, contrast(Quantity::ExpectedScoreLost)?);
        Some(Losses { reference, is_in_centipawns: plan.game.facts().score_unit.is_some(), loss_cp, loss_percent })
    });
    let is_news = |it: &Contrast| (it.measure, it.finding) != (Quantity::Depth, Difference::Identical);
    let contrasts: Vec<_> = MEASURES.into_iter().filter_map(contrast).filter(is_news).collect();
    let pairs: Vec<_> = paired.pairs().map(|pair| row(&pair)).collect();
    Comparison {
        notes: notes(paired, &contrasts, time_margin),
        contrasts,
        speed: contrast(Quantity::Speed),
        losses,
        solved: won_and_lost(&pairs),
        pairs,
        ..Comparison::default()
    }
}

fn row(pair: &Pair<'_>) -> PairRow {
    let (Pair { position, a, b, .. }, [step_a, step_b]) = (pair, pair.at_milestone());
    let (nodes_a, nodes_b) = (step_a.nodes, step_b.nodes);
    PairRow {
        index: position + 1,
        id: a.subject.label(),
        depth: (step_a.depth == step_b.depth).then_some(step_a.depth),
        nodes_a,
        nodes_b,
        nodes_ratio: nodes_a.filter(|&a| a > 0).zip(nodes_b).map(|(a, b)| b as f64 / a as f64),
        time_ms_a: Some(step_a.time_ms),
        time_ms_b: Some(step_b.time_ms),
        move_a: a.best_move.clone(),
        move_b: b.best_move.clone(),
        solved_a: a.solved,
        solved_b: b.solved,
    }
}

fn won_and_lost(rows: &[PairRow]) -> Option<WonAndLost> {
    let with = |a, b| rows.iter().filter(move |row| (row.solved_a, row.solved_b) == (Some(a), Some(b)));
    let names = |a, b| with(a, b).map(|row| row.id.clone()).collect::<Vec<_>>();
    let (won, lost, both) = (names(false, true), names(true, false), with(true, true).count());
    let p_value = sign_test(won.len(), lost.len());
    let finding = match won.len().cmp(&lost.len()) {
        _ if won.is_empty() && lost.is_empty() => Difference::Identical,
        _ if p_value >= SIGNIFICANCE => Difference::Unclear,
        std::cmp::Ordering::Greater => Difference::Higher,
        _ => Difference::Lower,
    };
    let positions = both + won.len() + lost.len() + with(false, false).count();
    (positions > 0).then_some(WonAndLost { positions, both, won, lost, p_value, finding })
}

fn notes(paired: &Paired<'_>, contrasts: &[Contrast], time_margin: Option<f64>) -> Vec<String> {
    let unclear = |quantity| contrasts.iter().find(|it| (it.measure, it.finding) == (quantity, Difference::Unclear));
    let mut notes = Vec::new();
    if unclear(Quantity::Nodes).is_some() {
        let differing = paired.values(Quantity::Nodes).iter().filter(|(a, b)| a != b).count();
        notes.push(format!("The node counts differ on {}, but not clearly one way.", counted(differing, "position")));
    }
    if let Some(margin) = time_margin.filter(|_| unclear(Quantity::Time).is_some_and(|it| !it.change.contains(1.0))) {
        let margin = (margin * 1e4).round() / 100.0;
        notes.push(format!("The times differ, but not clearly by the margin of {margin}%; --repeat may tell."));
    }
    notes.push(match what_is_widened(paired.variation(), time_margin.is_some()) {
        Some(which) => format!("Intervals are 95%. Their width is doubled for {which}, which vary from run to run."),
        None => "Intervals are 95%.".into(),
    });
    notes
}

fn what_is_widened(variation: Variation, is_time_judged: bool) -> Option<&'static str> {
    match (variation, is_time_judged) {
        (Variation::OnlyTimes, false) => None,
        (Variation::OnlyTimes, true) => Some("time and speed"),
        (Variation::WhereSearchesEnd, false) => Some("all but nodes, time and speed"),
        (Variation::WhereSearchesEnd, true) => Some("all but nodes"),
        (Variation::Everything, false) => Some("all but time and speed"),
        (Variation::Everything, true) => Some("all these measures"),
    }
}
