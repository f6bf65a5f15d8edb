//! An axis: how values become places, and which of them get a tick.

use super::ticks;
use crate::figure::{Canvas, Color, Medium, Rect, Stroke, Text};
use crate::format;

/// How far the text under a printed plot may reach past its sides.
pub(super) const PRINT_OVERHANG: f64 = 8.0;
/// Beyond this, differences between values overflow.
const LARGEST: f64 = 1e150;

/// What an axis measures and how it shows it. Its range follows from the data.
#[derive(Clone, Debug)]
pub struct Axis {
    label: String,
    log: bool,
    unit: Unit,
    included: Vec<f64>,
    bounds: [f64; 2],
    ticks: Vec<(f64, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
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
    #[must_use]
    pub fn integers(self) -> Self {
        Self { unit: Unit::Integer, ..self }
    }

    /// Shows shares, where 1 is all, as percentages.
    #[must_use]
    pub fn percent(self) -> Self {
        Self { unit: Unit::Percent, ..self }
    }

    /// Shows milliseconds in units that suit them.
    #[must_use]
    pub fn millis(self) -> Self {
        Self { unit: Unit::Millis, ..self }
    }

    /// Reaches `value` even if the data do not.
    #[must_use]
    pub fn including(mut self, value: f64) -> Self {
        self.included.push(value);
        self
    }

    /// Never runs past these values, as a share cannot pass 1.
    #[must_use]
    pub(crate) fn within(self, least: f64, most: f64) -> Self {
        Self { bounds: [self.straighten(least), self.straighten(most)], ..self }
    }

    /// Has these ticks in place of round numbers. Some are left out if they would collide.
    #[must_use]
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

    /// The scale that holds `values` between the places `from` and `to`, with `margin` of the range to spare.
    pub(super) fn fit(&self, values: impl Iterator<Item = f64>, margin: f64, (from, to): (f64, f64)) -> Scale<'_> {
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
        Scale { axis: self, low: low.max(self.bounds[0]), high: high.min(self.bounds[1]), from, to }
    }

    fn extent(&self, values: impl Iterator<Item = f64>) -> (f64, f64) {
        let shown = values.filter(|&value| self.shows(value)).map(|value| self.straighten(value));
        shown.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
    }

    fn straighten(&self, value: f64) -> f64 {
        if self.log { value.max(f64::MIN_POSITIVE).log10() } else { value }
    }

    /// Labels for a set of ticks, with as many digits as tell them apart.
    fn name(&self, values: &[f64]) -> Vec<String> {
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

/// An axis with a range and a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale<'a> {
    axis: &'a Axis,
    low: f64,
    high: f64,
    from: f64,
    to: f64,
}

impl Scale<'_> {
    /// Where `value` lies. One beyond the range lies at its end.
    pub(super) fn place(&self, value: f64) -> f64 {
        let share = (self.axis.straighten(value) - self.low) / (self.high - self.low);
        self.from + (self.to - self.from) * share.clamp(0.0, 1.0)
    }

    /// The least and the greatest value in range.
    pub(super) fn range(&self) -> (f64, f64) {
        if self.axis.log { (10_f64.powf(self.low), 10_f64.powf(self.high)) } else { (self.low, self.high) }
    }

    /// The densest round ticks whose labels stay apart, given the `room` that a label needs along the axis.
    pub(super) fn ticks(&self, medium: Medium, room: impl Fn(&Text) -> f64) -> Vec<(f64, Text)> {
        let text = |label: &str| medium.text(label, 11.5).muted().fitted(medium.pick(110.0, 80.0));
        let tick = |value: f64, label: &str| (self.place(value), text(label));
        let apart = |a: &(f64, Text), b: &(f64, Text)| (a.0 - b.0).abs() >= room(&a.1).midpoint(room(&b.1));
        let (low, high) = self.range();
        if !self.axis.ticks.is_empty() {
            let given =
                self.axis.ticks.iter().filter(|(value, _)| !ticks::within([*value].into_iter(), low, high).is_empty());
            let mut kept: Vec<_> = given.map(|(value, label)| tick(*value, label)).collect();
            kept.dedup_by(|next, last| !apart(last, next));
            return kept;
        }
        let sets = match self.axis.unit {
            _ if !self.axis.log || high < low * 3.0 => {
                ticks::linear(low, high, if self.axis.unit == Unit::Integer { 1.0 } else { 1e-9 })
            }
            Unit::Millis if high > 1e5 && high > low * 1e3 => ticks::durations(low, high),
            _ => ticks::logarithmic(low, high),
        };
        let labelled = |mut values: Vec<f64>| -> Vec<_> {
            values.retain(|value| self.axis.unit != Unit::Integer || (value - value.round()).abs() < 1e-6);
            values.iter().zip(self.axis.name(&values)).map(|(value, label)| tick(*value, &label)).collect()
        };
        sets.into_iter()
            .map(labelled)
            .find(|set| set.windows(2).all(|pair| apart(&pair[0], &pair[1])))
            .unwrap_or_default()
    }

    /// Draws grid lines up through `plot`, and the ticks and label under it. Returns where they end.
    pub(super) fn draw_below(&self, canvas: &mut Canvas, plot: Rect, medium: Medium) -> f64 {
        let air = if self.axis.log || !self.axis.ticks.is_empty() { 14.0 } else { 26.0 };
        for (x, label) in self.ticks(medium, |label| label.width() + medium.pick(air, air * 0.6)) {
            canvas.line([(x, plot.top), (x, plot.bottom)], Stroke::new(Color::GRID, 1.0));
            canvas.line([(x, plot.bottom), (x, plot.bottom + 4.0)], Stroke::new(Color::FAINT, 1.0));
            // A label at the very end may move in a little, but not so far that it meets its neighbour.
            let reach = medium.pick(22.0, PRINT_OVERHANG) - label.width() / 2.0;
            let middle = x.max(plot.left - reach).min(plot.right + reach);
            if (middle - x).abs() <= medium.pick(0.0, air * 0.3) {
                canvas.text((middle, plot.bottom + medium.pick(15.0, 11.5)), label.centered());
            }
        }
        canvas.line([(plot.left, plot.bottom), (plot.right, plot.bottom)], Stroke::new(Color::FAINT, 1.0));
        let (top, width) =
            (plot.bottom + medium.pick(28.0, 19.0), plot.width() + medium.pick(30.0, 2.0 * PRINT_OVERHANG));
        top + canvas.paragraph((plot.center().0, top), self.axis.title(medium).wrapped(width, medium.pick(3, 5)))
    }
}

#[cfg(test)]
mod tests {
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
        assert_eq!(axis.fit([0.0, 1.02].into_iter(), 0.1, (0.0, 1.0)).range(), (0.0, 1.0));
        assert_eq!(axis.fit([1.0].into_iter(), 0.0, (0.0, 1.0)).range(), (0.95, 1.0));
    }

    #[test]
    fn equal_ratios_are_equally_long_on_a_log_axis() {
        let axis = Axis::log("");
        let scale = axis.fit([1.0, 100.0, 0.0, f64::NAN].into_iter(), 0.0, (0.0, 200.0));
        assert_eq!([1.0, 10.0, 100.0].map(|value| scale.place(value)), [0.0, 100.0, 200.0]);
    }
}
