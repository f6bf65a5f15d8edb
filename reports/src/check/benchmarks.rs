//! A check's totals for the services that chart benchmarks.

use serde_json::{Map, Value, json};

use super::{CheckReport, Direction, EngineCheck, Total, pretty};

impl CheckReport {
    /// The input of github-action-benchmark's `customSmallerIsBetter` or `customBiggerIsBetter`, which each take the
    /// measures of one direction.
    pub fn to_github_benchmark(&self, better: Direction) -> String {
        let entries = self.engines.iter().flat_map(|engine| {
            engine.whole_totals().filter(|(measure, _)| measure.better() == better).map(|(measure, value)| {
                json!({ "name": format!("{}: {}", engine.name, measure.key()), "unit": measure.unit(), "value": value })
            })
        });
        pretty(&entries.collect::<Vec<_>>())
    }

    /// Bencher Metric Format, with a benchmark for each engine. Time is Bencher's own `latency`, in nanoseconds.
    pub fn to_bencher(&self) -> String {
        let metric = |(measure, value): (Total, f64)| match measure {
            Total::Time => ("latency".to_owned(), json!({ "value": (value * 1e6).round() })),
            _ => (measure.key().to_owned(), json!({ "value": value })),
        };
        let benchmark =
            |engine: &EngineCheck| (engine.name.clone(), Value::Object(engine.whole_totals().map(metric).collect()));
        pretty(&self.engines.iter().map(benchmark).collect::<Map<_, _>>())
    }
}
