//! Lines, steps and scatter on two axes.

use super::axis::{PRINT_OVERHANG, Scale};
use super::labels::Labels;
use super::{Axis, Point, Series, grey, no_data};
use crate::figure::draw::Spot;
use crate::figure::{Align, Canvas, Color, Drawing, Figure, Heading, Key, Layout, Medium, Rect, Stroke};
use crate::{Interval, format};

/// A dashed grey reference line. The axes grow to reach it.
#[derive(Clone, Debug)]
pub struct Rule {
    orientation: Orientation,
    label: String,
}

#[derive(Clone, Copy, Debug)]
enum Orientation {
    Horizontal(f64),
    Vertical(f64),
    Diagonal,
}

impl Rule {
    /// A level line at `y`.
    pub fn horizontal(y: f64, label: impl Into<String>) -> Self {
        Self { orientation: Orientation::Horizontal(y), label: label.into() }
    }

    /// An upright line at `x`.
    pub fn vertical(x: f64, label: impl Into<String>) -> Self {
        Self { orientation: Orientation::Vertical(x), label: label.into() }
    }

    /// The line `y = x`, for two axes of one kind. It gives both the same range.
    pub fn diagonal(label: impl Into<String>) -> Self {
        Self { orientation: Orientation::Diagonal, label: label.into() }
    }

    fn ends(&self, plot: Rect, x: &Scale, y: &Scale) -> [Spot; 2] {
        match self.orientation {
            Orientation::Horizontal(value) => [plot.left, plot.right].map(|end| (end, y.place(value))),
            Orientation::Vertical(value) => [plot.bottom, plot.top].map(|end| (x.place(value), end)),
            Orientation::Diagonal => {
                let shared = [x.range().0.max(y.range().0), x.range().1.min(y.range().1)];
                shared.map(|value| (x.place(value), y.place(value)))
            }
        }
    }
}

/// Series on two axes. A point that an axis cannot show is left out, and the figure says so.
#[derive(Clone, Debug)]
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
    #[must_use]
    pub fn series(self, series: Series) -> Self {
        self.all_series([series])
    }

    /// Adds several series.
    #[must_use]
    pub fn all_series(mut self, series: impl IntoIterator<Item = Series>) -> Self {
        self.series.extend(series);
        self
    }

    /// Adds a reference line.
    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Adds an entry to the legend after those of the series, such as what a hollow point means.
    #[must_use]
    pub fn key(mut self, key: Key) -> Self {
        self.keys.push(key);
        self
    }

    /// Sets the height of the plot, which is 360 pixels otherwise.
    #[must_use]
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
        for rule in &self.rules {
            match rule.orientation {
                Orientation::Horizontal(y) => ys.push(y),
                Orientation::Vertical(x) => xs.push(x),
                Orientation::Diagonal => {
                    xs.append(&mut ys);
                    ys.clone_from(&xs);
                }
            }
        }
        (xs, ys)
    }

    fn draw(&self, medium: Medium) -> Drawing {
        let (xs, ys) = self.reach();
        let has_labels = self.points().any(|point| !point.label.is_empty()) || !self.rules.is_empty();
        let margin = if has_labels { 0.07 } else { 0.035 };
        let height = medium.pick(self.height, (self.height * 0.55).clamp(130.0, 300.0));
        let (top, bottom) = (10.0, 10.0 + height);
        let mut canvas = Canvas::default();
        let mut left = 7.0;
        for line in self.y.title(medium).wrapped(height + 20.0, medium.pick(1, 3)) {
            canvas.text((left, top + height / 2.0), line.upward());
            left += 13.0;
        }

        let y = self.y.fit(ys.into_iter(), margin, (bottom, top));
        let y_ticks = y.ticks(medium, |_| medium.pick(30.0, 20.0));
        let left = medium.pick(36.0, left + 4.0) + y_ticks.iter().map(|(_, label)| label.width()).fold(0.0, f64::max);
        let plot = Rect { left, top, right: medium.width() - medium.pick(12.0, PRINT_OVERHANG), bottom };
        for (level, label) in y_ticks {
            canvas.line([(plot.left, level), (plot.right, level)], Stroke::new(Color::GRID, 1.0));
            canvas.text((plot.left - medium.pick(8.0, 5.0), level), label.align(Align::Right));
        }
        let x = self.x.fit(xs.into_iter(), margin * 0.7, (plot.left, plot.right));
        let end = x.draw_below(&mut canvas, plot, medium);
        canvas.resize(medium.width(), end);

        let left_out = self.draw_data(&mut canvas, plot, &x, &y, medium);
        let note = (left_out > 0).then(|| format!("{} found no room.", format::counted(left_out, "label")));
        let legend = self.series.iter().filter_map(Series::key).chain(self.keys.clone()).collect();
        Drawing { body: canvas, legend, notes: Vec::from_iter(note), is_cut: left_out > 0 }
    }

    /// Returns how many labels found no room.
    fn draw_data(&self, canvas: &mut Canvas, plot: Rect, x: &Scale, y: &Scale, medium: Medium) -> usize {
        let mut labels = Labels::new(plot);
        self.series.iter().for_each(|series| series.draw_band(canvas, x, y));
        for rule in &self.rules {
            labels.avoid_line(&rule.ends(plot, x, y));
            canvas.line(rule.ends(plot, x, y), Stroke::new(Color::MUTED, 1.0).dashed());
        }
        self.series.iter().for_each(|series| series.draw(canvas, x, y, &mut labels));

        let small = |label: &str| medium.text(label, 11.5).fitted(medium.pick(260.0, 170.0));
        for point in self.points().filter(|point| !point.label.is_empty()) {
            labels.beside_point(canvas, (x.place(point.x.value), y.place(point.y.value)), small(&point.label));
        }
        for rule in self.rules.iter().filter(|rule| !rule.label.is_empty()) {
            labels.beside_line(canvas, rule.ends(plot, x, y), small(&rule.label).muted());
        }
        labels.left_out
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
