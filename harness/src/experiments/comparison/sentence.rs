//! A comparison in one sentence.

use plybench_reports::comparison::Comparison;
use plybench_reports::format::{self, counted};
use plybench_reports::paired::{Contrast, Difference, Quantity};

pub(super) fn conclude(comparison: &mut Comparison) {
    let (clauses, coverage) = (clauses(comparison), &comparison.coverage);
    let is_same = comparison.contrasts.first().is_some_and(|first| first.finding == Difference::Identical);
    let (a, b, positions) = (&comparison.a, &comparison.b, comparison.pairs.len());
    let scope = (positions < coverage.planned).then(|| format!("On the {} that both finished", coverage.share()));
    let finding = match (scope, format::list(&clauses)) {
        _ if positions == 0 => "No position has a result from both.".into(),
        (None, what) if !clauses.is_empty() => format!("Against {a}, {b} {what}.{}", accuracy(comparison)),
        (Some(scope), what) if !clauses.is_empty() => {
            format!("{scope}, and against {a}, {b} {what}.{}", accuracy(comparison))
        }
        _ if positions < 2 && !is_same => format!("Too few positions to judge: {positions}."),
        (None, _) => format!("There is no measurable difference on {}.", counted(positions, "position")),
        (Some(scope), _) => format!("{scope}, no measure clearly differs."),
    };
    let failed = |name: &String| coverage.failures.iter().find(|it| it.engine == *name).map(|it| it.positions);
    comparison.differs = !clauses.is_empty() || failed(a) != failed(b);
    comparison.verdict = coverage.failure().map(|failure| failure + " ").unwrap_or_default() + &finding;
}

/// What B clearly does otherwise than A.
fn clauses(comparison: &Comparison) -> Vec<String> {
    let mut clauses: Vec<String> = comparison.contrasts.iter().filter(|it| it.finding.is_clear()).map(clause).collect();
    if let Some(solved) = comparison.solved.as_ref().filter(|solved| solved.finding.is_clear()) {
        let (won, lost) = (solved.won.len(), solved.lost.len());
        clauses.push(format!("solves {} {}", won.abs_diff(lost), if won > lost { "more" } else { "fewer" }));
    }
    if let Some(loss) = comparison.losses.as_ref().map(|it| it.loss_percent).filter(|loss| loss.finding.is_clear()) {
        let (amount, way) =
            (format::significant(loss.change.value.abs(), 2), if loss.b > loss.a { "more" } else { "less" });
        clauses.push(format!("loses {amount} percentage points {way} of expected score a move"));
    }
    clauses
}

/// What to add of accuracy, unless it clearly differs.
fn accuracy(comparison: &Comparison) -> &'static str {
    let loss = comparison.losses.as_ref().map(|losses| losses.loss_percent.finding);
    match (comparison.solved.as_ref().map(|solved| solved.finding), loss) {
        (Some(Difference::Identical), _) if comparison.coverage.is_whole() => " They solve the same positions.",
        (Some(Difference::Identical), _) => " Of these, neither solves one that the other misses.",
        (Some(Difference::Unclear), _) => " The change in positions solved is within chance.",
        (None, None) => " These positions have no answers, so accuracy is not compared; --judge would score the moves.",
        (None, Some(Difference::Identical)) => " Their moves lose the same.",
        (None, Some(Difference::Unclear)) => " The change in what their moves lose is within chance.",
        (None, Some(Difference::NotJudged)) => " Too few moves differ to compare what they lose.",
        _ => "",
    }
}

fn clause(contrast: &Contrast) -> String {
    let (change, is_higher) = (contrast.change.value, contrast.finding == Difference::Higher);
    let pick = |higher, lower| if is_higher { higher } else { lower };
    let percent = format::significant((change - 1.0).abs() * 100.0, if change < 0.1 { 3 } else { 2 }) + "%";
    let (times, amount) = (format::significant(change, 3), format::significant(change.abs(), 2));
    match contrast.measure {
        Quantity::Nodes if change >= 2.0 => format!("searches {times} times the nodes"),
        Quantity::Nodes => format!("searches {percent} {} nodes", pick("more", "fewer")),
        Quantity::Time if change >= 2.0 => format!("takes {times} times as long"),
        Quantity::Time if change < 1.0 => {
            format!("takes {percent} less time (a speed-up of {})", format::significant(change.recip(), 3))
        }
        Quantity::Time => format!("takes {percent} more time"),
        Quantity::Ebf => format!("has a branching factor {percent} {}", pick("higher", "lower")),
        Quantity::Depth => format!("gets {amount} plies {}", pick("deeper", "less deep")),
        Quantity::Points => format!("earns {amount} {} points a position", pick("more", "fewer")),
        other => format!("is {} in {}", pick("higher", "lower"), other.words()),
    }
}
