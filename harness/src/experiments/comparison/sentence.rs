//! A comparison in one sentence.

use plybench_reports::comparison::Comparison;
use plybench_reports::format::{self, counted};
use plybench_reports::paired::{Contrast, Difference, Quantity};

pub(super) fn conclude(comparison: &mut Comparison) {
    let found = comparison.contrasts.iter().filter(|contrast| contrast.finding.is_clear());
    let mut clauses: Vec<String> = found.map(clause).collect();
    let solved = comparison.solved.as_ref().map(|solved| (solved.finding, solved.won.len(), solved.lost.len()));
    if let Some((_, won, lost)) = solved.filter(|solved| solved.0.is_clear()) {
        clauses.push(format!("solves {} {}", won.abs_diff(lost), if won > lost { "more" } else { "fewer" }));
    }
    let loss = comparison.losses.as_ref().map(|losses| losses.loss_percent);
    if let Some(loss) = loss.filter(|loss| loss.finding.is_clear()) {
        let (amount, way) =
            (format::significant(loss.change.value.abs(), 2), if loss.b > loss.a { "more" } else { "less" });
        clauses.push(format!("loses {amount} percentage points {way} of expected score a move"));
    }
    comparison.differs = !clauses.is_empty();
    let is_same = comparison.contrasts.first().is_some_and(|first| first.finding == Difference::Identical);
    let positions = comparison.pairs.len();
    comparison.verdict = if comparison.differs {
        let accuracy = match solved {
            Some((Difference::Identical, ..)) => " They solve the same positions.",
            Some((Difference::Unclear, ..)) => " The change in positions solved is within chance.",
            Some(_) => "",
            None => match loss.map(|loss| loss.finding) {
                None => " These positions have no answers, so accuracy is not compared; --judge would score the moves.",
                Some(Difference::Identical) => " Their moves lose the same.",
                Some(Difference::Unclear) => " The change in what their moves lose is within chance.",
                Some(Difference::NotJudged) => " Too few moves differ to compare what they lose.",
                Some(_) => "",
            },
        };
        format!("Against {}, {} {}.{accuracy}", comparison.a, comparison.b, format::list(&clauses))
    } else if positions < 2 && !is_same {
        format!("Too few positions to judge: {positions}.")
    } else {
        format!("There is no measurable difference on {}.", counted(positions, "position"))
    };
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
