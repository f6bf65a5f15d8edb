//! An outline for print. The root is on the left, since a page has room for more rows of boxes than columns.

use super::Outline;
use super::picture::{badge, ring};
use super::selection::Branch;
use crate::figure::{Align, Canvas, Drawing, Medium, Rect, Stroke, Text};

const LINE: f64 = 12.0;
const BOX_HEIGHT: f64 = 2.0 * LINE + 2.0;
const ROW_GAP: f64 = 2.0;
/// Between a box's text and its side.
const PADDING: f64 = 3.0;
/// The room for the lines that fan out to the next ply.
const FAN: f64 = 20.0;
const READING: &str = "The window is written (α, β). Under a box, “cut” counts the moves that were never searched, and \
                       “more” the searches that are not drawn. Beside a last box stand the nodes below it.";

#[derive(Clone, Copy)]
struct Column {
    /// Where the lines from the ply before end. Marks of reductions stand between there and `left`.
    start: f64,
    left: f64,
    right: f64,
}

struct Painter<'a> {
    outline: &'a Outline<'a>,
    medium: Medium,
    columns: Vec<Column>,
    canvas: Canvas,
    right: f64,
}

impl Outline<'_> {
    pub(super) fn sideways(&self, medium: Medium) -> Drawing {
        let mut painter = Painter { outline: self, medium, columns: Vec::new(), canvas: Canvas::default(), right: 0.0 };
        let mut level = vec![&self.root];
        while !level.is_empty() {
            painter.add_column(&level);
            level = level.iter().flat_map(|branch| &branch.children).collect();
        }
        let top = painter.draw_headings();
        let (_, bottom) = painter.draw(&self.root, top, 0);
        painter.canvas.resize(painter.right + 1.0, bottom);
        Drawing { notes: vec![READING.into(), self.folding()], ..Drawing::new(painter.canvas, self.legend(medium)) }
    }
}

impl Painter<'_> {
    fn text(&self, content: impl AsRef<str>) -> Text {
        self.medium.text(content, 10.0)
    }

    /// The two lines of a box, each with a left and a right end.
    fn box_texts(&self, branch: &Branch) -> [[Text; 2]; 2] {
        let label = self.outline.label(branch.node);
        let window = format!("({}, {})", label.alpha, label.beta);
        let name = self.text(label.name).bold().fitted(100.0);
        [[name, self.text(label.score.replace(' ', ""))], [self.text(label.kind), self.text(window)]]
    }

    /// What was cut and what is folded.
    fn footer(&self, branch: &Branch) -> Option<Text> {
        let counts = [(branch.hidden, "more"), (branch.node.cut_moves().count() * branch.stubs.min(1), "cut")];
        let parts: Vec<_> =
            counts.iter().filter(|it| it.0 > 0).map(|(count, noun)| format!("{count} {noun}")).collect();
        (!parts.is_empty()).then(|| self.text(parts.join(", ")).muted())
    }

    fn add_column(&mut self, level: &[&Branch]) {
        let start = self.columns.last().map_or(1.0, |before| before.right + FAN);
        let marks = level.iter().filter_map(|branch| branch.reduction_mark());
        let left = start + marks.map(|mark| self.text(mark).bold().width() + 2.0 * PADDING).fold(0.0, f64::max);
        let lines = level.iter().flat_map(|branch| self.box_texts(branch));
        let lines = lines.map(|[first, last]| first.width() + last.width() + 4.0 * PADDING);
        let footers = level.iter().filter_map(|branch| Some(self.footer(branch)?.width() + PADDING));
        self.right = left + lines.chain(footers).fold(0.0, f64::max);
        self.columns.push(Column { start, left, right: self.right });
    }

    /// Returns where they end.
    fn draw_headings(&mut self) -> f64 {
        let mut bottom = 0.0_f64;
        for (ply, column) in self.columns.iter().enumerate() {
            let lines = self.text(self.outline.ply_heading(ply).join(" ")).muted();
            let height = self.canvas.paragraph((column.left, 1.0), lines.wrapped(column.right - column.left, 4));
            bottom = bottom.max(height);
        }
        bottom + 2.0 * ROW_GAP
    }

    /// Draws a branch below `top`. Returns the y of its box's middle, and where it ends.
    fn draw(&mut self, branch: &Branch, top: f64, ply: usize) -> (f64, f64) {
        let (mut bottom, mut middles) = (top, Vec::new());
        for child in &branch.children {
            let (middle, end) = self.draw(child, bottom, ply + 1);
            middles.push(middle);
            bottom = end;
        }
        let y = middles.first().zip(middles.last()).map_or(top + BOX_HEIGHT / 2.0, |(a, b)| a.midpoint(*b));
        let Column { left, right, .. } = self.columns[ply];
        for (child, &middle) in branch.children.iter().zip(&middles) {
            let (next, (color, width)) = (self.columns[ply + 1], child.edge());
            self.canvas.line([(right, y), (next.start, middle), (next.left, middle)], Stroke::new(color, width));
            if let Some(mark) = child.reduction_mark() {
                badge(&mut self.canvas, (next.start.midpoint(next.left), middle), &mark, self.medium);
            }
        }
        if let Some(words) = branch.nodes_below().and(branch.folded_mark()) {
            let words = self.text(words.join(" ")).muted();
            self.right = self.right.max(right + PADDING + words.width());
            self.canvas.text((right + PADDING, y), words);
        }
        (y, bottom.max(self.draw_box(branch, Rect::around((left.midpoint(right), y), right - left, BOX_HEIGHT))))
    }

    /// Returns where the next box may start.
    fn draw_box(&mut self, branch: &Branch, area: Rect) -> f64 {
        let fill = branch.node.kind.color();
        self.canvas.rounded(area, 3.0, fill, ring(branch.node.ending));
        for ([first, last], down) in self.box_texts(branch).into_iter().zip([-LINE / 2.0, LINE / 2.0]) {
            let y = area.center().1 + down;
            self.canvas.text((area.left + PADDING, y), first.color(fill.contrast()));
            self.canvas.text((area.right - PADDING, y), last.color(fill.contrast()).align(Align::Right));
        }
        let Some(footer) = self.footer(branch) else { return area.bottom + ROW_GAP };
        self.canvas.text((area.left + PADDING, area.bottom + 1.0 + LINE / 2.0), footer);
        area.bottom + LINE + ROW_GAP
    }
}
