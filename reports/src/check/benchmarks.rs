//! A check's figures for the services that chart benchmarks.

use serde_json::{Value, json};

use super::{Direction, EngineCheck, Total, pretty};

/// One figure of one engine.
#[derive(Clone, Debug)]
pub struct Benchmark<'a> {
    pub(crate) engine: &'a str,
    pub(crate) key: &'static str,
    pub(crate) unit: &'static str,
    pub(crate) better: Direction,
    pub(crate) value: f64,
    /// Shown with the figure, where the service can.
    pub(crate) remark: Option<String>,
}

impl EngineCheck {
    pub(super) fn benchmarks(&self) -> impl Iterator<Item = Benchmark<'_>> {
        self.whole_totals().map(|(total, value)| {
            let (key, unit, better) = (total.key(), total.unit(), total.better());
            Benchmark { engine: &self.name, key, unit, better, value, remark: None }
        })
    }
}

pub(super) fn for_github(benchmarks: &[Benchmark<'_>], better: Direction) -> String {
    let entry = |Benchmark { engine, key, unit, value, remark, .. }: &Benchmark<'_>| {
        let mut entry = json!({ "name": format!("{engine}: {key}"), "unit": unit, "value": value });
        if let Some(remark) = remark {
            entry["extra"] = json!(remark);
        }
        entry
    };
    pretty(&benchmarks.iter().filter(|it| it.better == better).map(entry).collect::<Vec<_>>())
}

/// Time is Bencher's own `latency`, in nanoseconds.
pub(super) fn for_bencher(benchmarks: &[Benchmark<'_>]) -> String {
    let mut engines: Value = json!({});
    for &Benchmark { engine, key, value, .. } in benchmarks {
        let (key, value) = if key == Total::Time.key() { ("latency", (value * 1e6).round()) } else { (key, value) };
        engines[engine][key] = json!({ "value": value });
    }
    pretty(&engines)
}
