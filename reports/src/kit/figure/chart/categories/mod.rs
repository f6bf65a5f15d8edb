//! Dots with intervals, or bars, in one row for each category.
//!
//! Names and values stand in columns of their own, so they cannot collide with the marks.

mod layout;
mod names;
mod panel;

use super::Axis;
use crate::Interval;
use crate::figure::{Figure, Heading, Key, Medium, Style};

const MOST_ROWS: usize = 200;

/// One measure of every category, on its own axis.
#[derive(Clone, Debug)]
#[must_use]
pub struct Panel {
    axis: Axis,
    bars: bool,
    rule: Option<f64>,
    reference: String,
    share: f64,
}

impl Panel {
    /// A dot for each value.
    pub fn dots(axis: Axis) -> Self {
        Self { axis, bars: false, rule: None, reference: "reference".into(), share: 1.0 }
    }

    /// A bar for each value, from 0, or from 1 on a log axis.
    pub fn bars(axis: Axis) -> Self {
        let origin = axis.origin();
        Self { bars: true, ..Self::dots(axis.including(origin)) }
    }

    /// Adds an upright line, such as at the value that means no change.
    pub fn rule(self, value: f64) -> Self {
        Self { rule: Some(value), ..self }
    }

    /// Names the source of the marks' reference values, such as `article`.
    pub fn reference(self, source: impl Into<String>) -> Self {
        Self { reference: source.into(), ..self }
    }

    /// Sets its width against the other panels, which each have 1 otherwise.
    pub fn share(self, share: f64) -> Self {
        Self { share: share.clamp(0.2, 5.0), ..self }
    }
}

/// A published value or range, shown beside a measured one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    /// The lower end.
    pub low: f64,
    /// The upper end: the same as `low` for a single value.
    pub high: f64,
    /// The value as published, such as `30 to 40`.
    pub label: String,
}

/// One category's value in one panel. A number, an [`Interval`] or an `Option` of either converts to one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Mark {
    value: Option<Interval>,
    label: Option<String>,
    hollow: bool,
    reference: Option<Reference>,
}

impl Mark {
    /// A mark for this value.
    pub fn new(value: impl Into<Self>) -> Self {
        value.into()
    }

    /// Writes this in place of the value.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// If `hollow`, marks the value as extrapolated.
    pub fn hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }

    /// Shows a published value in grey behind the mark and in a column beside it.
    pub fn reference(self, reference: impl Into<Option<Reference>>) -> Self {
        Self { reference: reference.into(), ..self }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        let own = self.value.iter().flat_map(|value| [value.value, value.low, value.high]);
        own.chain(self.reference.iter().flat_map(|reference| [reference.low, reference.high]))
    }
}

impl From<Interval> for Mark {
    fn from(value: Interval) -> Self {
        Self { value: Some(value), ..Self::default() }
    }
}

impl From<f64> for Mark {
    fn from(value: f64) -> Self {
        Interval::exact(value).into()
    }
}

impl<T: Into<Mark>> From<Option<T>> for Mark {
    fn from(value: Option<T>) -> Self {
        value.map_or_else(Self::default, Into::into)
    }
}

/// One row of a [`CategoryChart`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Category {
    name: String,
    detail: String,
    style: Style,
    marks: Vec<Mark>,
}

impl Category {
    /// A row with no marks yet.
    pub fn new(name: impl Into<String>, style: Style) -> Self {
        Self { name: name.into(), detail: String::new(), style, marks: Vec::new() }
    }

    /// Adds small print under the name.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Adds its mark in the next panel.
    pub fn mark(mut self, mark: impl Into<Mark>) -> Self {
        self.marks.push(mark.into());
        self
    }
}

/// Categories down the side, and one or more panels across.
#[derive(Clone, Debug)]
#[must_use]
pub struct CategoryChart {
    heading: Heading,
    panels: Vec<Panel>,
    rows: Vec<Category>,
    given_rows: usize,
    keys: Vec<Key>,
}

impl CategoryChart {
    /// A chart of these rows, the first on top. It grows to hold up to 200, and says so if there are more.
    pub fn new(
        heading: impl Into<Heading>,
        panels: impl IntoIterator<Item = Panel>,
        rows: impl IntoIterator<Item = Category>,
    ) -> Self {
        let (panels, rows) = (Vec::from_iter(panels), Vec::from_iter(rows));
        Self { heading: heading.into(), panels, given_rows: rows.len(), rows, keys: Vec::new() }
    }

    /// Adds an entry to the legend.
    pub fn key(mut self, key: Key) -> Self {
        self.keys.push(key);
        self
    }

    /// Lays the chart out. `name` is the name of its files.
    pub fn figure(mut self, name: &str) -> Figure {
        self.rows.truncate(MOST_ROWS);
        self.rows.iter_mut().for_each(|row| row.marks.resize(self.panels.len(), Mark::default()));
        Figure::of(name, std::mem::take(&mut self.heading), self)
    }
}

/// The space between names, plots and columns.
fn gap(medium: Medium) -> f64 {
    medium.pick(22.0, 9.0)
}
