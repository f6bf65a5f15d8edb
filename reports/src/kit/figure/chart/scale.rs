//! An axis with a range, as a coordinate of plotters, and the choice among the ticks that plotters offers for it.

use std::ops::Range;

use plotters::coord::combinators::{IntoLogRange, LogCoord};
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use super::axis::{Axis, Unit};
use crate::figure::{Medium, Text};

const MOST_TICKS: usize = 40;
/// Round values within a power of ten, since plotters offers only the powers or all their multiples.
const FACTORS: [&[f64]; 4] = [&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0], &[1.0, 2.0, 3.0, 5.0], &[1.0, 2.0, 5.0], &[1.0, 3.0]];

#[derive(Clone, Debug)]
pub(super) struct Scale {
    axis: Axis,
    low: f64,
    high: f64,
    ticks: Vec<(f64, Text)>,
}

impl Scale {
    pub(super) fn new(axis: &Axis, low: f64, high: f64) -> Self {
        Self { axis: axis.clone(), low, high, ticks: Vec::new() }
    }

    pub(super) fn between(low: f64, high: f64) -> Self {
        Self::new(&Axis::linear(""), low, high)
    }

    pub(super) fn with_ticks(self, ticks: impl Iterator<Item = (f64, Text)>) -> Self {
        Self { ticks: ticks.collect(), ..self }
    }

    pub(super) fn with_labels_within(self, width: f64) -> Self {
        Self { ticks: self.ticks.into_iter().map(|(value, label)| (value, label.fitted(width))).collect(), ..self }
    }

    /// Where `value` lies, from 0 at the low end to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        f64::from(self.map(&value, (0, i32::MAX))) / f64::from(i32::MAX)
    }

    pub(super) fn widest_label(&self) -> f64 {
        self.ticks.iter().map(|(_, label)| label.width()).fold(0.0, f64::max)
    }

    /// Gives it the densest ticks whose labels stay apart on `length` pixels, where each needs its `room`.
    pub(super) fn ticked(self, length: f64, medium: Medium, room: impl Fn(&Text) -> f64) -> Self {
        let tick = |value: f64, label: &str| (value, tick_label(label, medium).fitted(medium.pick(110.0, 80.0)));
        let apart = |a: &(f64, Text), b: &(f64, Text)| {
            (self.share(b.0) - self.share(a.0)) * length >= room(&a.1).midpoint(room(&b.1))
        };
        let given = self.axis.ticks.iter().filter(|(value, _)| self.holds(*value));
        let mut ticks: Vec<_> = given.map(|(value, label)| tick(*value, label)).collect();
        ticks.dedup_by(|next, last| !apart(last, next));
        if self.axis.ticks.is_empty() {
            let labelled = |mut values: Vec<f64>| -> Vec<_> {
                let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
                values.retain(|&value| self.holds(value) && (self.axis.unit != Unit::Integer || is_whole(value)));
                values.iter().zip(self.axis.name(&values)).map(|(value, label)| tick(*value, &label)).collect()
            };
            let mut sets = self.round_values().into_iter().map(labelled);
            ticks = sets.find(|set| set.windows(2).all(|pair| apart(&pair[0], &pair[1]))).unwrap_or_default();
        }
        Self { ticks, ..self }
    }

    /// Gives it ticks as the x axis of a plot this wide. One whose label would stick out too far goes without.
    pub(super) fn ticked_across(self, width: f64, medium: Medium) -> Self {
        let air = if self.axis.log || !self.axis.ticks.is_empty() { 14.0 } else { 26.0 };
        let scale = self.ticked(width, medium, |label| label.width() + medium.pick(air, air * 0.6));
        let ticks = scale.ticks.iter().map(|(value, label)| {
            let to_end = (0.5 - (scale.share(*value) - 0.5).abs()) * width;
            (*value, if label.width() / 2.0 <= to_end + overhang(medium) { label.clone() } else { Text::new("") })
        });
        scale.clone().with_ticks(ticks)
    }

    /// Sets of round values, from the densest to the sparsest.
    fn round_values(&self) -> Vec<Vec<f64>> {
        let (low, high) = (self.low, self.high);
        let counts = (1..=MOST_TICKS).rev();
        let mut sets: Vec<Vec<f64>> = Vec::new();
        if !self.axis.log || high < low * 3.0 {
            // In whole numbers of a small unit, since plotters' sums of fractions can miss the last tick.
            let least = if self.axis.unit == Unit::Integer { 1.0 } else { 1e-9 };
            let unit = 10_f64.powf(((high - low) / 100.0).max(least).log10().floor());
            let (first, last) = ((low / unit).floor(), (high / unit).ceil());
            let multiples = |most| RangedCoordf64::from(first..last).key_points(most).into_iter().map(|it| it * unit);
            sets.extend(counts.filter(|&most| most as f64 <= last - first + 1.0).map(|most| multiples(most).collect()));
        } else if self.axis.unit == Unit::Millis && high > 1e5 && high > low * 1e3 {
            let times = round_times().filter(|&time| self.holds(time));
            sets.extend([1, 2, 3, 5, 8].map(|every| times.clone().step_by(every).collect()));
        } else {
            let powers = |low: f64, most| LogCoord::from((low * 0.999..high * 1.001).log_scale()).key_points(most);
            let decades = (high / low).log10() as usize;
            if decades < 3 {
                let times = |factors: &[f64], power: f64| Vec::from_iter(factors.iter().map(|factor| factor * power));
                sets.extend(
                    FACTORS.map(|factors| powers(low / 10.0, 4).iter().flat_map(|&it| times(factors, it)).collect()),
                );
            }
            sets.extend(counts.filter(|&most| most <= decades + 1).map(|most| powers(low, most)));
        }
        sets.dedup();
        sets
    }

    fn holds(&self, value: f64) -> bool {
        (self.low - self.low.abs() * 1e-9..=self.high + self.high.abs() * 1e-9).contains(&value)
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    /// A value beyond the range lies at its end.
    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        let value = value.max(self.low).min(self.high);
        if self.axis.log {
            LogCoord::from(self.range().log_scale()).map(&value, pixels)
        } else {
            RangedCoordf64::from(self.range()).map(&value, pixels)
        }
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.iter().map(|tick| tick.0).collect() }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == *value).map(|tick| tick.1.content.clone()).unwrap_or_default()
    }
}

pub(super) fn tick_label(content: &str, medium: Medium) -> Text {
    medium.text(content, 11.5).muted()
}

/// How far the text under a plot may reach past its sides.
pub(super) fn overhang(medium: Medium) -> f64 {
    medium.pick(22.0, 16.0)
}

/// Milliseconds that are round in the units that people use for long times.
fn round_times() -> impl Iterator<Item = f64> + Clone {
    let short = (-3..=4).map(|exponent| 10_f64.powi(exponent));
    let days = [10.0, 100.0].map(|days| days * 8.64e7);
    let years = (1..30).map(|exponent| 10_f64.powi(exponent) * 365.25 * 8.64e7);
    short.chain([6e4, 6e5, 3.6e6, 3.6e7]).chain(days).chain(years)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_reach_both_ends() {
        let labels = |axis: Axis, low, high| {
            let scale = Scale::new(&axis, low, high).ticked(200.0, Medium::Screen, |_| 30.0);
            scale.ticks.into_iter().map(|tick| tick.1.content).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels(Axis::linear("").percent(), 0.0, 1.0), "0% 20% 40% 60% 80% 100%");
        assert_eq!(labels(Axis::linear(""), -0.7, -0.2), "-0.7 -0.6 -0.5 -0.4 -0.3 -0.2");
        assert_eq!(labels(Axis::linear("").integers(), 0.9, 3.1), "1 2 3");
        assert_eq!(labels(Axis::log(""), 0.2, 5.0), "0.2 0.5 1 2 5");
        assert_eq!(labels(Axis::log(""), 1.0, 1e12), "1 100 10k 1M 100M 10G 1T");
    }

    #[test]
    fn a_short_axis_keeps_two_ticks() {
        let scale = Scale::between(0.0, 29.0).ticked(75.0, Medium::Screen, |_| 40.0);
        assert_eq!(scale.ticks.iter().map(|tick| tick.0).collect::<Vec<_>>(), [0.0, 20.0]);
    }
}
