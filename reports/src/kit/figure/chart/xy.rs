//! Lines, steps and scatter on two axes.

use plotters::coord::ranged1d::Ranged;

use super::labels::Labels;
use super::plot::{Plot, Side, Values};
use super::scale::{Scale, overhang};
use super::{Axis, Point, Series, grey, no_data};
use crate::figure::{Canvas, Color, Drawing, Figure, Heading, Key, Layout, Medium, Rect, Stroke};
use crate::{Interval, format};

/// A dashed grey reference line. The axes grow to reach it.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its y, or none for the diagonal.
    level: Option<f64>,
    label: String,
}

impl Rule {
    /// A level line at `y`.
    pub fn horizontal(y: f64, label: impl Into<String>) -> Self {
        Self { level: Some(y), label: label.into() }
    }

    /// The line `y = x`, for two axes of one kind. It gives both the same range.
    pub fn diagonal(label: impl Into<String>) -> Self {
        Self { level: None, label: label.into() }
    }

    fn ends(&self, x: &Scale, y: &Scale) -> [Values; 2] {
        let (x, y) = (x.range(), y.range());
        match self.level {
            Some(level) => [(x.start, level), (x.end, level)],
            None => [x.start.max(y.start), x.end.min(y.end)].map(|value| (value, value)),
        }
    }
}

/// Series on two axes. A point that an axis cannot show is left out, and the figure says so.
#[derive(Clone, Debug)]
#[must_use]
pub struct Chart {
    heading: Heading,
    x: Axis,
    y: Axis,
    series: Vec<Series>,
    rules: Vec<Rule>,
    keys: Vec<Key>,
    height: f64,
}

impl Chart {
    /// A chart with no data yet.
    pub fn new(heading: impl Into<Heading>, x: Axis, y: Axis) -> Self {
        Self { heading: heading.into(), x, y, series: Vec::new(), rules: Vec::new(), keys: Vec::new(), height: 360.0 }
    }

    /// Adds a series, over those before it.
    pub fn series(self, series: Series) -> Self {
        self.all_series([series])
    }

    /// Adds several series.
    pub fn all_series(mut self, series: impl IntoIterator<Item = Series>) -> Self {
        self.series.extend(series);
        self
    }

    /// Adds a reference line.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Adds an entry to the legend after those of the series, such as what a hollow point means.
    pub fn key(mut self, key: Key) -> Self {
        self.keys.push(key);
        self
    }

    /// Sets the height of the plot, which is 360 pixels otherwise.
    pub fn height(self, pixels: f64) -> Self {
        Self { height: pixels.clamp(100.0, 2000.0), ..self }
    }

    /// Lays the chart out. `name` is the name of its files.
    pub fn figure(mut self, name: &str) -> Figure {
        let given = self.points().count();
        for series in &mut self.series {
            series.points.retain(|point| self.x.shows(point.x.value) && self.y.shows(point.y.value));
        }
        let shown = self.points().count();
        self.rules.retain(|rule| rule.level.is_none_or(|level| self.y.shows(level)));
        let mut heading = std::mem::take(&mut self.heading);
        if shown < given {
            heading =
                heading.note(format!("{} cannot be shown on these axes.", format::counted(given - shown, "point")));
        }
        Figure::of(name, heading, self)
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// The values that the x axis and the y axis must reach.
    fn reach(&self) -> (Vec<f64>, Vec<f64>) {
        let all = |value: Interval| [value.value, value.low, value.high];
        let mut xs: Vec<f64> = self.points().flat_map(|point| all(point.x)).collect();
        let mut ys: Vec<f64> = self.points().flat_map(|point| all(point.y)).collect();
        ys.extend(self.rules.iter().filter_map(|rule| rule.level));
        if self.rules.iter().any(|rule| rule.level.is_none()) {
            xs.append(&mut ys);
            ys.clone_from(&xs);
        }
        (xs, ys)
    }

    fn draw(&self, medium: Medium) -> Drawing {
        let (xs, ys) = self.reach();
        let has_labels = self.points().any(|point| !point.label.is_empty()) || !self.rules.is_empty();
        let margin = if has_labels { 0.07 } else { 0.035 };
        let height = medium.pick(self.height, (self.height * 0.55).clamp(130.0, 300.0));
        let (mut canvas, mut left, top) = (Canvas::default(), 7.0, 10.0);
        for line in self.y.title(medium).wrapped(height + 20.0, medium.pick(1, 3)) {
            canvas.text((left, top + height / 2.0), line.upward());
            left += 13.0;
        }
        let y = self.y.fit(ys.into_iter(), margin).ticked(height, medium, |_| medium.pick(30.0, 20.0));
        let left = medium.pick(36.0, left + 5.0) + y.widest_label();
        let area =
            Rect { left, top, right: medium.width() - medium.pick(12.0, overhang(medium)), bottom: top + height };
        let x = self.x.fit(xs.into_iter(), margin * 0.7).ticked_across(area.width(), medium);
        let end = self.x.title_below(&mut canvas, area, medium);
        canvas.resize(medium.width(), end);

        let rules: Vec<_> = self.rules.iter().map(|rule| (rule.ends(&x, &y), &rule.label)).collect();
        let mut plot = Plot::new(area, x, y, Side::Left);
        plot.mesh(medium, |_| ());
        self.series.iter().for_each(|series| series.draw_band(&mut plot));
        canvas.place((0.0, 0.0), plot.take());
        rules.iter().for_each(|(ends, _)| plot.line(ends, Stroke::new(Color::MUTED, 1.0).dashed()));
        self.series.iter().for_each(|series| series.draw(&mut plot));
        let data = plot.take();
        let mut labels = Labels::new(area, &data);
        canvas.place((0.0, 0.0), data);

        let small = |label: &str| medium.text(label, 11.5).fitted(medium.pick(260.0, 170.0));
        for point in self.points().filter(|point| !point.label.is_empty()) {
            labels.beside_point(&mut canvas, plot.spot(point.values()), small(&point.label));
        }
        for (ends, label) in rules.iter().filter(|(_, label)| !label.is_empty()) {
            labels.beside_line(&mut canvas, ends.map(|end| plot.spot(end)), small(label).muted());
        }
        let is_cut = labels.left_out > 0;
        let note = is_cut.then(|| format!("{} found no room.", format::counted(labels.left_out, "label")));
        let legend = self.series.iter().filter_map(Series::key).chain(self.keys.clone()).collect();
        Drawing { body: canvas, legend, notes: Vec::from_iter(note), is_cut }
    }
}

impl Layout for Chart {
    fn lay_out(&self, medium: Medium) -> Drawing {
        if self.points().next().is_none() {
            return no_data(medium);
        } else if medium == Medium::Screen {
            return self.draw(medium);
        }
        let mut chart = self.clone();
        chart.series.iter_mut().zip(grey::pens(&self.series)).for_each(|(series, pen)| series.print_with(pen));
        chart.draw(medium)
    }
}
