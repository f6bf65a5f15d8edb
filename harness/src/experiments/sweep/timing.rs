//! Each combination's time and speed, against the first's.

use plybench_reports::sweep::Timing;

use crate::measure::{Measurement, SavedIteration};
use crate::stats::{log_ratios, mean_difference};

/// The timings of the first `count` engines, at the deepest iteration that they all completed.
pub(super) fn timings(measurement: &Measurement, count: usize) -> Vec<Timing> {
    let shared = measurement.shared(0..count);
    let steps = |engine| shared.iter().map(|place| place.step(measurement, engine)).collect::<Vec<_>>();
    let first = steps(0);
    let timing = |engine| {
        let own = steps(engine);
        let ratio = |of: fn(&SavedIteration) -> Option<f64>| {
            let pairs = first.iter().zip(&own).filter_map(|(first, own)| of(first.as_ref()?).zip(of(own.as_ref()?)));
            Some(mean_difference(&log_ratios(pairs))?.map(libm::exp).into())
        };
        let time_ms = own.iter().flatten().map(|step| step.time_ms).reduce(|sum, time| sum + time);
        let nodes = own.iter().flatten().map(|step| Some(step.nodes? as f64)).sum::<Option<f64>>();
        let mut timing = Timing::default();
        timing.time_ms = time_ms.map(|time| (time * 1e3).round() / 1e3);
        timing.nps = nodes.zip(time_ms.filter(|&time| time > 0.0)).map(|(nodes, time)| (nodes * 1e3 / time) as u64);
        timing.speedup = ratio(|step| Some(step.time_ms.recip()).filter(|pace| pace.is_finite()));
        timing.nodes_ratio = ratio(|step| Some(step.nodes? as f64));
        timing
    };
    (0..count).map(timing).collect()
}
