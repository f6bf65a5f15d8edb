//! An axis: what it measures, how far it reaches, and how it writes its values.

use super::scale::{Scale, overhang};
use crate::figure::{Canvas, Medium, Rect, Text};
use crate::format;

/// Beyond this, the ratio of an axis's ends could overflow.
const LARGEST: f64 = 1e100;

/// What an axis measures and how it shows it. Its range follows from the data.
#[derive(Clone, Debug)]
#[must_use]
pub struct Axis {
    label: String,
    pub(super) log: bool,
    pub(super) unit: Unit,
    included: Vec<f64>,
    bounds: [f64; 2],
    pub(super) ticks: Vec<(f64, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Number,
    Integer,
    Percent,
    Millis,
}

impl Axis {
    /// An axis on which equal differences are equally long.
    pub fn linear(label: impl Into<String>) -> Self {
        let bounds = [f64::NEG_INFINITY, f64::INFINITY];
        Self { label: label.into(), log: false, unit: Unit::Number, included: Vec::new(), bounds, ticks: Vec::new() }
    }

    /// An axis on which equal ratios are equally long. It cannot show zero or less.
    pub fn log(label: impl Into<String>) -> Self {
        Self { log: true, ..Self::linear(label) }
    }

    /// Has ticks at whole numbers only.
    pub fn integers(self) -> Self {
        Self { unit: Unit::Integer, ..self }
    }

    /// Shows shares, where 1 is all, as percentages.
    pub fn percent(self) -> Self {
        Self { unit: Unit::Percent, ..self }
    }

    /// Shows milliseconds in units that suit them.
    pub fn millis(self) -> Self {
        Self { unit: Unit::Millis, ..self }
    }

    /// Reaches `value` even if the data do not.
    pub fn including(mut self, value: f64) -> Self {
        self.included.push(value);
        self
    }

    /// Never runs past these values, as a share cannot pass 1.
    pub(crate) fn within(self, least: f64, most: f64) -> Self {
        Self { bounds: [self.straighten(least), self.straighten(most)], ..self }
    }

    /// Has these ticks in place of round numbers. Some are left out if they would collide.
    pub fn ticks(mut self, ticks: impl IntoIterator<Item = (f64, impl Into<String>)>) -> Self {
        self.ticks = ticks.into_iter().map(|(value, label)| (value, label.into())).collect();
        self.ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
        self
    }

    pub(super) fn shows(&self, value: f64) -> bool {
        value.abs() < LARGEST && (!self.log || value > 1.0 / LARGEST)
    }

    /// Where a bar starts.
    pub(super) fn origin(&self) -> f64 {
        if self.log { 1.0 } else { 0.0 }
    }

    /// A value as a label beside its mark.
    pub(super) fn describe(&self, value: f64) -> String {
        match self.unit {
            Unit::Percent => format::percent(value, usize::from(value != 0.0 && value.abs() < 0.0995)),
            Unit::Millis => format::millis(value),
            _ if value.abs() >= 1e4 => format::compact(value),
            Unit::Integer if value.fract() == 0.0 => format::fixed(value, 0),
            Unit::Integer | Unit::Number => format::significant(value, 3),
        }
    }

    pub(super) fn title(&self, medium: Medium) -> Text {
        let is_implied = !self.log || self.label.is_empty() || self.label.contains("log scale");
        medium.text(if is_implied { self.label.clone() } else { format!("{}, log scale", self.label) }, 13.0).centered()
    }

    /// Writes the title under the ticks of `plot`, and returns where it ends.
    pub(super) fn title_below(&self, canvas: &mut Canvas, plot: Rect, medium: Medium) -> f64 {
        let lines = self.title(medium).wrapped(plot.width() + overhang(medium), medium.pick(3, 5));
        let top = plot.bottom + medium.pick(27.0, 19.0);
        top + canvas.paragraph((plot.center().0, top), lines)
    }

    /// The scale that holds `values`, with `margin` of the range to spare.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>, margin: f64) -> Scale {
        let (least, most) = self.extent(values);
        let (floor, ceiling) = self.extent(self.included.iter().copied());
        let (mut low, mut high) = (least.min(floor), most.max(ceiling));
        if low > high {
            (low, high) = (0.0, 1.0);
        } else if high - low <= low.abs().max(1e-3) * 1e-6 {
            let room = if self.log {
                0.3
            } else if self.unit == Unit::Percent {
                0.05
            } else {
                (low.abs() * 0.002).max(1.0)
            };
            (low, high) = (if floor <= least { low } else { low - room }, high + room);
        }
        // An end that was asked for is exact; an end that the data set gets some air.
        let air = (high - low) * margin;
        let (low, high) = (if floor <= low { low } else { low - air }, if ceiling >= high { high } else { high + air });
        let value = |straight: f64| if self.log { 10_f64.powf(straight) } else { straight };
        Scale::new(self, value(low.max(self.bounds[0])), value(high.min(self.bounds[1])))
    }

    fn extent(&self, values: impl Iterator<Item = f64>) -> (f64, f64) {
        let shown = values.filter(|&value| self.shows(value)).map(|value| self.straighten(value));
        shown.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
    }

    fn straighten(&self, value: f64) -> f64 {
        if self.log { value.max(f64::MIN_POSITIVE).log10() } else { value }
    }

    /// Labels for a set of ticks, with as many digits as tell them apart.
    pub(super) fn name(&self, values: &[f64]) -> Vec<String> {
        let differ = |labels: &Vec<String>| labels.windows(2).all(|pair| pair[0] != pair[1]);
        let decimal = |value: f64| format::trimmed(format::fixed(value, 9));
        let is_large = values.iter().any(|value| value.abs() >= if self.log { 1e3 } else { 1e4 });
        let short = |&value: &f64| match self.unit {
            Unit::Percent => decimal(value * 100.0) + "%",
            Unit::Millis if value == 6e4 => "1 min".to_owned(),
            Unit::Millis if value == 3.6e6 => "1 h".to_owned(),
            Unit::Millis => format::millis(value),
            _ if is_large => format::compact(value),
            _ => decimal(value),
        };
        Some(values.iter().map(short).collect())
            .filter(differ)
            .unwrap_or_else(|| values.iter().copied().map(decimal).collect())
    }
}

#[cfg(test)]
mod tests {
    use plotters::coord::ranged1d::Ranged;

    use super::*;

    #[test]
    fn labels_are_round_and_tell_ticks_apart() {
        assert_eq!(Axis::linear("").name(&[0.1, 0.1 + 0.2 - 0.1, 0.1 + 0.2]), ["0.1", "0.2", "0.3"]);
        assert_eq!(Axis::linear("").name(&[1990.0, 2000.0]), ["1990", "2000"]);
        assert_eq!(Axis::linear("").name(&[100_010.0, 100_020.0]), ["100010", "100020"]);
        assert_eq!(Axis::log("").name(&[100.0, 1e3, 1e6]), ["100", "1k", "1M"]);
    }

    #[test]
    fn an_axis_of_shares_ends_at_the_whole() {
        let axis = Axis::linear("").percent().within(0.0, 1.0);
        assert_eq!(axis.fit([0.0, 1.02].into_iter(), 0.1).range(), 0.0..1.0);
        assert_eq!(axis.fit([1.0].into_iter(), 0.0).range(), 0.95..1.0);
    }

    #[test]
    fn equal_ratios_are_equally_long_on_a_log_axis() {
        let axis = Axis::log("");
        let scale = axis.fit([1.0, 100.0, 0.0, f64::NAN].into_iter(), 0.0);
        assert_eq!([1.0, 10.0, 100.0].map(|value| scale.map(&value, (0, 200))), [0, 100, 200]);
    }
}
