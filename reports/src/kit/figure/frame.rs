//! What surrounds every figure: title, subtitle, legend and note. The picture grows to hold them.

use super::{Canvas, Color, Medium, Rect, Stroke, Style, Text};

pub(super) const MARGIN: f64 = 26.0;
pub(super) const PRINT_MARGIN: f64 = 1.0;
const LEAST_WIDTH: f64 = 480.0;
const MOST_KEYS: usize = 70;
pub(super) const SAMPLE: (f64, f64) = (26.0, 16.0);

/// The words around a figure. A string converts to a heading with a title alone.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Heading {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) notes: Vec<String>,
}

impl Heading {
    /// A heading with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// A line under the title: what was measured, and on what.
    pub fn subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    /// Adds a sentence to the small print under the figure.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

impl From<&str> for Heading {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}

impl From<String> for Heading {
    fn from(title: String) -> Self {
        Self::new(title)
    }
}

/// An entry of a legend.
#[derive(Clone, Debug)]
pub struct Key {
    label: String,
    sample: Canvas,
}

impl Key {
    /// An entry whose sample `draw` makes inside the given area.
    pub fn new(label: impl Into<String>, draw: impl FnOnce(&mut Canvas, Rect)) -> Self {
        Self::with_width(SAMPLE.0, label, draw)
    }

    /// Like [`new`](Self::new), for a sample that needs more room or less.
    pub(crate) fn with_width(width: f64, label: impl Into<String>, draw: impl FnOnce(&mut Canvas, Rect)) -> Self {
        let mut sample = Canvas::new(width, SAMPLE.1);
        let area = sample.bounds();
        draw(&mut sample, area);
        Self { label: label.into(), sample }
    }

    /// An entry for a kind of line.
    pub fn line(label: impl Into<String>, stroke: Stroke) -> Self {
        Self::new(label, |sample, area| sample.line([(0.0, area.center().1), (area.right, area.center().1)], stroke))
    }

    /// An entry for a kind of point.
    pub fn marker(label: impl Into<String>, style: Style, hollow: bool) -> Self {
        Self::new(label, |sample, area| sample.marker(area.center(), 4.5, style, hollow))
    }

    /// An entry for a kind of area.
    pub fn swatch(label: impl Into<String>, color: Color) -> Self {
        Self::new(label, |sample, area| sample.rect(area.grown(-2.0), color))
    }
}

pub(super) fn compose(heading: &Heading, legend: &[Key], body: Canvas) -> Canvas {
    let size = body.bounds();
    let width = size.width().max(LEAST_WIDTH);
    let mut canvas = Canvas::new(width + 2.0 * MARGIN, 0.0);
    let mut top = MARGIN - 4.0;
    top += canvas.paragraph((MARGIN, top), Text::new(&heading.title).size(19.0).bold().wrapped(width, 3));
    top += canvas.paragraph((MARGIN, top), Text::new(&heading.subtitle).size(13.0).muted().wrapped(width, 4));
    if !legend.is_empty() {
        top = draw_legend(&mut canvas, legend, (MARGIN, top + 10.0), width, Medium::Screen);
    }
    top += 10.0;
    canvas.place((MARGIN + (width - size.width()) / 2.0, top), body);
    top += size.height() + 8.0;
    top += canvas.paragraph((MARGIN, top), Text::new(heading.notes.join(" ")).size(11.0).muted().wrapped(width, 8));
    canvas.resize(width + 2.0 * MARGIN, top + MARGIN - 10.0);
    canvas
}

/// The body under its legend, for print, where the words of the heading are a caption.
pub(super) fn compose_bare(legend: &[Key], body: Canvas, medium: Medium) -> Canvas {
    let (size, mut canvas, mut top) = (body.bounds(), Canvas::default(), PRINT_MARGIN);
    let width = if legend.is_empty() { size.width() } else { size.width().max(medium.width()) };
    if !legend.is_empty() {
        top = draw_legend(&mut canvas, legend, (PRINT_MARGIN, top), width, medium) + 4.0;
    }
    canvas.place((PRINT_MARGIN + (width - size.width()) / 2.0, top), body);
    canvas.resize(width + 2.0 * PRINT_MARGIN, top + size.height() + PRINT_MARGIN);
    canvas
}

/// Flows the keys like words, and returns where they end.
fn draw_legend(canvas: &mut Canvas, legend: &[Key], (margin, mut top): (f64, f64), width: f64, medium: Medium) -> f64 {
    let (row, gap) = medium.pick((21.0, 18.0), (15.0, 10.0));
    let hidden = legend.len().saturating_sub(MOST_KEYS);
    let more = (hidden > 0).then(|| Key::new(format!("and {hidden} more"), |_, _| ()));
    let mut left = 0.0;
    for key in legend.iter().take(MOST_KEYS).chain(&more) {
        let indent = key.sample.bounds().width() + gap / 3.0;
        let label = medium.text(&key.label, 12.5).fitted(width - indent);
        if left > 0.0 && left + indent + label.width() > width {
            (left, top) = (0.0, top + row);
        }
        canvas.place((margin + left, top + (row - SAMPLE.1) / 2.0), key.sample.clone());
        let advance = indent + label.width() + gap;
        canvas.text((margin + left + indent, top + row / 2.0), label);
        left += advance;
    }
    top + row
}
