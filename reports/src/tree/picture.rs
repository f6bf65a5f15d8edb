//! An outline as a figure.

use super::selection::{Branch, LINE_COLOR, NULL_COLOR, REDUCED_COLOR, View};
use super::{Ending, NodeKind, Outline, SearchTree};
use crate::figure::{Canvas, Color, Drawing, Figure, Heading, Key, Layout, Medium, Rect, Stroke, Text};

const BOX_HEIGHT: f64 = 68.0;
/// From one ply to the next.
const PITCH: f64 = 130.0;
const BOX_GAP: f64 = 5.0;
/// How far below its node a cut move ends, and how far from the next one.
const STUB: (f64, f64) = (21.0, 11.0);
const GUTTER: f64 = 50.0;
const SMALL_LINE: f64 = 11.0;
const LEAST_WIDTH: f64 = 848.0;
const CUT_LINE: Stroke = Stroke::new(Color::MUTED, 1.1);
const NULL_LINE: Stroke = Stroke::new(NULL_COLOR, 1.8);

#[derive(Debug)]
struct Picture {
    tree: SearchTree,
    view: View,
    width: usize,
    plies: usize,
}

impl Layout for Picture {
    fn lay_out(&self, medium: Medium) -> Drawing {
        let outline = |plies| self.tree.outline_exactly(self.width, plies).viewed(self.view);
        let Medium::Print { width, height } = medium else { return outline(self.plies).upright() };
        let drawing = |plies| Drawing { is_cut: plies < self.plies, ..outline(plies).sideways(medium) };
        let fits =
            |drawing: &Drawing| drawing.body.bounds().width() <= width && drawing.body.bounds().height() <= height;
        (2..=self.plies).map(drawing).take_while(fits).last().unwrap_or_else(|| drawing(1))
    }
}

impl Outline<'_> {
    /// Draws it, with a legend of the marks that occur and a note on what is folded.
    pub fn figure(&self, name: &str, heading: Heading) -> Figure {
        let picture = Picture { tree: self.tree.clone(), view: self.view, width: self.width, plies: self.plies() };
        Figure::of(name, heading.note(self.reading()), picture)
    }

    fn upright(&self) -> Drawing {
        let texts = self.branches().flat_map(|branch| self.box_texts(branch));
        let widest = texts.map(|(_, text)| text.width()).fold(34.0, f64::max);
        let painter = |column: f64| {
            let mut painter = Painter { outline: self, canvas: Canvas::default(), box_width: widest + 7.0, column };
            let (_, right) = painter.draw(&self.root, GUTTER, 0);
            (painter.canvas, right)
        };
        // A small tree is spread out to the width of the other figures.
        let tight = widest + 7.0 + BOX_GAP;
        let spread = ((LEAST_WIDTH - GUTTER) / (painter(tight).1 - GUTTER)).clamp(1.0, 2.0);
        let (tree, right) = painter(tight * spread);

        let width = right.max(LEAST_WIDTH);
        let mut canvas = Canvas::new(width, middle(self.plies()) + BOX_HEIGHT / 2.0 + 44.0);
        for ply in 0..=self.plies() {
            let lines = self.ply_heading(ply).into_iter().map(|line| Text::new(line).size(11.0).muted().fitted(GUTTER));
            canvas.paragraph((0.0, middle(ply) - BOX_HEIGHT / 2.0), lines.collect());
        }
        canvas.place(((width - right) / 2.0, 0.0), tree);
        Drawing { notes: vec![self.folding()], ..Drawing::new(canvas, self.legend(Medium::Screen)) }
    }

    /// The lines of a box, each with its distance from the top.
    fn box_texts(&self, branch: &Branch) -> [(f64, Text); 5] {
        let ink = branch.node.kind.color().contrast();
        let [name, kind, alpha, beta, score] =
            self.label(branch.node).lines().map(|line| Text::new(line).size(10.0).color(ink).centered());
        let name = name.size(11.0).bold().fitted(112.0);
        [(9.5, name), (21.0, kind.size(9.5)), (34.5, alpha), (45.5, beta), (59.0, score.bold())]
    }

    pub(super) fn legend(&self, medium: Medium) -> Vec<Key> {
        let any = |has: &dyn Fn(&Branch) -> bool| self.branches().any(has);
        let kinds = [
            (NodeKind::Pv, "exact score"),
            (NodeKind::Cut, "too good for the mover"),
            (NodeKind::All, "not good enough"),
        ];
        let kinds = kinds.into_iter().filter(|&(kind, _)| any(&|branch| branch.node.kind == kind));
        let mut keys: Vec<Key> =
            kinds.map(|(kind, meaning)| Key::swatch(format!("{}: {meaning}", kind.name()), kind.color())).collect();
        keys.push(Key::line("expected line (principal variation)", Stroke::new(LINE_COLOR, 3.0)));
        let ringed = |label: &str, ending: Ending| {
            let key = Key::new(label, |sample, area| sample.rounded(area.grown(-2.0), 4.0, Color::WHITE, ring(ending)));
            any(&|branch| branch.node.ending == ending).then_some(key)
        };
        let badged = |label: &str, mark: &str| {
            Key::with_width(medium.pick(26.0, 34.0), label, |sample, area| badge(sample, area.center(), mark, medium))
        };
        // In print these are counted in words.
        let on_screen = |has: &dyn Fn(&Branch) -> bool| medium == Medium::Screen && any(has);
        let more = Key::new("further searches, not drawn", |sample, area| sample.text(area.center(), small("more")));
        let below = Key::new("nodes below, not drawn", |sample, area| triangle(sample, (area.center().0, 3.0)));
        let marks = [
            on_screen(&|branch| branch.stubs > 0).then(|| Key::line("moves cut", CUT_LINE.dashed())),
            ringed("null move cut", Ending::NullMove),
            ringed("answered by the transposition table", Ending::Table),
            any(&|branch| branch.node.reduction > 0 && branch.reduction > 0)
                .then(|| badged("plies reduced, as a late move", "R=1")),
            any(&|branch| branch.node.reduction == 0 && branch.reduction > 0)
                .then(|| badged("reduced, then searched in full", "↻")),
            on_screen(&|branch| branch.hidden > 0).then_some(more),
            on_screen(&|branch| branch.nodes_below().is_some()).then_some(below),
        ];
        keys.extend(marks.into_iter().flatten());
        keys
    }
}

struct Painter<'a> {
    outline: &'a Outline<'a>,
    canvas: Canvas,
    box_width: f64,
    column: f64,
}

impl Painter<'_> {
    /// Draws a branch to the right of `left`. Returns the x of its top, and where it ends.
    fn draw(&mut self, branch: &Branch, left: f64, ply: usize) -> (f64, f64) {
        let (mut right, mut tops) = (left, Vec::new());
        for child in &branch.children {
            let (top, end) = self.draw(child, right, ply + 1);
            tops.push(top);
            right = end;
        }
        let x = tops.first().zip(tops.last()).map_or(left + self.column / 2.0, |(first, last)| first.midpoint(*last));
        let foot = (x, middle(ply) + BOX_HEIGHT / 2.0);
        for (child, &top) in branch.children.iter().zip(&tops) {
            let (head, (color, width)) = ((top, middle(ply + 1) - BOX_HEIGHT / 2.0), child.edge());
            self.canvas.line([foot, head], Stroke::new(color, width));
            if let Some(mark) = child.reduction_mark() {
                badge(&mut self.canvas, (top, head.1 - 6.5), &mark, Medium::Screen);
            }
        }
        let last_edge = tops.last().map(|top| x + (top - x) * (STUB.0 + 2.0 * SMALL_LINE) / (PITCH - BOX_HEIGHT));
        let stubs_end = self.draw_stubs(branch, foot, last_edge);
        if let Some(words) = branch.nodes_below().and(branch.folded_mark()) {
            triangle(&mut self.canvas, (x, foot.1 + 2.0));
            self.draw_words((x, foot.1 + 21.0), &words);
        }

        let (node, area) = (branch.node, Rect::around((x, middle(ply)), self.box_width, BOX_HEIGHT));
        self.canvas.rounded(area, 5.0, node.kind.color(), ring(node.ending));
        for (down, text) in self.outline.box_texts(branch) {
            self.canvas.text((x, area.top + down), text);
        }
        (x, right.max(left + self.column).max(stubs_end))
    }

    /// Draws what was cut and what is folded, to the right of the last line down. Returns where that ends.
    fn draw_stubs(&mut self, branch: &Branch, foot: (f64, f64), last_edge: Option<f64>) -> f64 {
        let y = foot.1 + STUB.0;
        let more = branch.folded_mark().filter(|_| branch.hidden > 0);
        let more_width = more.iter().flatten().map(|word| small(word).width() + 8.0).fold(0.0, f64::max);
        let width = more_width + STUB.1 * branch.stubs as f64;
        let mut left = last_edge.map_or(foot.0 - width.min(self.column) / 2.0, |edge| edge + 5.0);
        let stroke = if branch.node.ending == Ending::NullMove { Stroke::new(NULL_COLOR, 1.1) } else { CUT_LINE };
        for stub in 0..branch.stubs {
            let end = (left + STUB.1 * (stub as f64 + 0.5), y + 4.0);
            self.canvas.line([foot, end], stroke.dashed());
            self.canvas.circle(end, 2.8, Color::WHITE, Some(stroke));
        }
        left += STUB.1 * branch.stubs as f64;
        if let Some(words) = more {
            self.canvas.line([foot, (left + more_width / 2.0, y - 3.0)], Stroke::new(Color::FAINT, 1.0));
            self.draw_words((left + more_width / 2.0, y + 5.0), &words);
        }
        left + more_width - 4.0
    }

    fn draw_words(&mut self, (x, y): (f64, f64), [count, noun]: &[String; 2]) {
        self.canvas.text((x, y), small(count));
        self.canvas.text((x, y + SMALL_LINE), small(noun));
    }
}

fn middle(ply: usize) -> f64 {
    4.0 + BOX_HEIGHT / 2.0 + PITCH * ply as f64
}

fn small(text: &str) -> Text {
    Text::new(text).size(10.0).muted().centered()
}

pub(super) fn ring(ending: Ending) -> Option<Stroke> {
    match ending {
        Ending::NullMove => Some(NULL_LINE),
        Ending::Table => Some(Stroke::new(Color::INK, 1.2)),
        _ => None,
    }
}

pub(super) fn badge(canvas: &mut Canvas, center: (f64, f64), mark: &str, medium: Medium) {
    let text = medium.text(mark, 9.5).bold().color(Color::WHITE).centered();
    canvas.rounded(Rect::around(center, text.width() + 6.0, 13.0), 4.0, REDUCED_COLOR, None);
    canvas.text(center, text);
}

fn triangle(canvas: &mut Canvas, (x, top): (f64, f64)) {
    canvas.polygon([(x, top), (x + 8.0, top + 11.0), (x - 8.0, top + 11.0)], Color::FAINT, 1.0);
}
