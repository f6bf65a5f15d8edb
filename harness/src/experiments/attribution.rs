//! Each technique's share of the nodes that several save together, whatever the order in which they are added.

use plybench_reports::Interval;
use plybench_reports::attribution::Attribution;

use crate::measure::Measurement;
use crate::stats::{bootstrap, mean_difference, shapley_interaction, shapley_value};

/// Every combination is searched, so each further technique doubles the work.
pub(super) const MOST_TECHNIQUES: usize = 6;

/// `engine_with` gives the engine in which the techniques with these bits are on. There is no result without nodes.
pub(super) fn attribute(
    measurement: &Measurement,
    techniques: &[String],
    engine_with: impl Fn(usize) -> usize,
) -> Option<Attribution> {
    let shared = measurement.shared(0..measurement.plan.engines.len());
    let nodes = shared.iter().filter_map(|place| {
        let nodes = |set| place.step(measurement, engine_with(set))?.nodes.filter(|&nodes| nodes > 0);
        (0..1 << techniques.len()).map(nodes).collect::<Option<Vec<u64>>>()
    });
    divide(techniques, &nodes.collect::<Vec<_>>())
}

/// `nodes` has a row a position, with the nodes of each combination.
fn divide(techniques: &[String], nodes: &[Vec<u64>]) -> Option<Attribution> {
    // Savings multiply, so it is their logarithms that add up.
    let saving = |row: &Vec<u64>| row.iter().map(|&nodes| libm::log(row[0] as f64 / nodes as f64)).collect();
    let savings: Vec<Vec<f64>> = nodes.iter().map(saving).collect();
    let totals: Vec<f64> = savings.iter().map(|row| row[row.len() - 1]).collect();
    let share = |part: &dyn Fn(&[f64]) -> f64| {
        let pairs: Vec<(f64, f64)> = savings.iter().map(|row| part(row)).zip(totals.iter().copied()).collect();
        let share = bootstrap(&pairs, |pairs| {
            pairs.iter().map(|pair| pair.0).sum::<f64>() / pairs.iter().map(|pair| pair.1).sum::<f64>()
        });
        share.filter(|share| share.value.is_finite()).map(Interval::from)
    };
    let saving = mean_difference(&totals)?.map(libm::exp).into();
    let (mut shares, mut overlaps) = (Vec::new(), Vec::new());
    for (first, name) in techniques.iter().enumerate() {
        shares.push((name.clone(), share(&|row| shapley_value(row, first))));
        for (second, other) in techniques.iter().enumerate().skip(first + 1) {
            let overlap = share(&|row| -shapley_interaction(row, first, second));
            overlaps.extend(overlap.map(|overlap| ([name.clone(), other.clone()], overlap)));
        }
    }
    overlaps.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    Some(Attribution { positions: nodes.len(), saving, shares, overlaps })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_made_up_search_gets_its_known_shares() {
        // `a` and `b` remove the same three quarters of the tree, and `c` seven eighths of whatever is left. That is
        // two halvings to be shared, and three.
        let tree = |size: u64| {
            (0..8).map(move |set| size / if set & 3 != 0 { 4 } else { 1 } / if set & 4 != 0 { 8 } else { 1 })
        };
        let nodes: Vec<Vec<u64>> = [3200, 6400, 320].map(|size| tree(size).collect()).into();
        let found = divide(&["a", "b", "c"].map(String::from), &nodes).unwrap();
        for (technique, share) in [("a", 0.2), ("b", 0.2), ("c", 0.6)] {
            let Interval { value, low, high } = found.share(technique).unwrap();
            assert!([value, low, high].iter().all(|end| (end - share).abs() < 1e-9), "{technique}: {value}");
        }
        let text = found.to_string();
        assert!(text.contains("32.0 times") && text.contains("are a and b: they overlap by 40.0%"), "{text}");
    }
}
