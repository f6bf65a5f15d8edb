//! Finds free places for labels inside a plot.

use crate::figure::draw::{Shape, Spot, along, distance};
use crate::figure::{Canvas, Color, Rect, Stroke, Text};

/// The side of a cell in the map of what is taken, in pixels.
const CELL: f64 = 2.0;
/// Directions from a point to its label, the most natural first.
const SIDES: [Spot; 8] =
    [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

/// A map of the plot on which data and labels claim their places.
pub(super) struct Labels {
    area: Rect,
    columns: usize,
    taken: Vec<bool>,
    written: Vec<Rect>,
    /// The labels that found no room.
    pub(super) left_out: usize,
}

impl Labels {
    /// A map on which the lines and markers of `data` are taken.
    pub(super) fn new(area: Rect, data: &Canvas) -> Self {
        let [columns, rows] = [area.width(), area.height()].map(|length| (length / CELL) as usize + 1);
        let mut labels = Self { area, columns, taken: vec![false; columns * rows], written: Vec::new(), left_out: 0 };
        for shape in &data.shapes {
            match shape {
                Shape::Line(spots, _) | Shape::Polygon(spots, ..) => labels.avoid_line(spots),
                Shape::Disc(center, radius, _) => labels.take(Rect::around(*center, radius * 2.4, radius * 2.4)),
                Shape::Rect(area, _) => labels.take(*area),
                Shape::Text(at, text) => labels.take(text.area(*at)),
            }
        }
        labels
    }

    fn avoid_line(&mut self, line: &[Spot]) {
        for pair in line.windows(2) {
            along(pair[0], pair[1], CELL).for_each(|spot| self.take(Rect::around(spot, 1.0, 1.0)));
        }
    }

    /// Labels a point: next to it if there is room, or else further off with a line to it.
    pub(super) fn beside_point(&mut self, canvas: &mut Canvas, point: Spot, label: Text) {
        const NEAR: f64 = 10.0;
        let places = [NEAR, 22.0, 38.0, 60.0, 90.0].into_iter().flat_map(|gap| SIDES.map(|side| (gap, side)));
        let places = places.map(|(gap, side)| (gap, offset(point, side, gap, &label)));
        let mut free = places.filter(|(_, (_, area))| self.is_free(area));
        // Two labels that touch read as one, unless a line leads to each.
        let stands_alone = |area: &Rect| !self.written.iter().any(|other| other.overlaps(&area.grown(8.0)));
        let found = free.clone().find(|(gap, (_, area))| *gap > NEAR || stands_alone(area)).or_else(|| free.next());
        drop(free);
        let Some((gap, (near_end, area))) = found else { return self.left_out += 1 };
        if gap > NEAR {
            let share = 7.0 / distance(point, near_end);
            let leader =
                [(point.0 + (near_end.0 - point.0) * share, point.1 + (near_end.1 - point.1) * share), near_end];
            self.avoid_line(&leader);
            canvas.line(leader, Stroke::new(Color::FAINT, 0.8));
        }
        self.write(canvas, area, label);
    }

    /// Labels a straight line, as near to its second end as there is room.
    pub(super) fn beside_line(&mut self, canvas: &mut Canvas, [start, end]: [Spot; 2], label: Text) {
        let sides = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let mut places = along(end, start, 8.0).flat_map(|spot| sides.map(|side| offset(spot, side, 7.0, &label).1));
        let found = places.find(|area| self.is_free(area));
        drop(places);
        match found {
            Some(area) => self.write(canvas, area, label),
            None => self.left_out += 1,
        }
    }

    fn write(&mut self, canvas: &mut Canvas, area: Rect, label: Text) {
        self.take(area.grown(2.0));
        self.written.push(area);
        canvas.text(area.center(), label.centered());
    }

    fn is_free(&self, area: &Rect) -> bool {
        self.area.encloses(area) && self.cells(*area).all(|cell| !self.taken[cell])
    }

    fn take(&mut self, area: Rect) {
        self.cells(area).for_each(|cell| self.taken[cell] = true);
    }

    fn cells(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.taken.len() / self.columns);
        let [left, right] = [area.left, area.right].map(|x| (((x - self.area.left) / CELL) as usize).min(columns - 1));
        let [top, bottom] = [area.top, area.bottom].map(|y| (((y - self.area.top) / CELL) as usize).min(rows - 1));
        (top..=bottom).flat_map(move |row| row * columns + left..=row * columns + right)
    }
}

/// The near end and the area of a label that stands `gap` away from `from`.
fn offset(from: Spot, (dx, dy): Spot, gap: f64, label: &Text) -> (Spot, Rect) {
    let size = label.area(from);
    let near_end = (from.0 + dx * gap / dx.hypot(dy), from.1 + dy * gap / dx.hypot(dy));
    let center = (near_end.0 + dx * size.width() / 2.0, near_end.1 + dy * size.height() / 2.0);
    (near_end, Rect::around(center, size.width(), size.height()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_keeps_off_a_line_or_is_counted_as_left_out() {
        let mut canvas = Canvas::new(100.0, 60.0);
        canvas.line([(0.0, 30.0), (100.0, 30.0)], Stroke::new(Color::INK, 1.0));
        let mut labels = Labels::new(canvas.bounds(), &canvas);
        labels.beside_point(&mut canvas, (40.0, 30.0), Text::new("near"));
        labels.beside_point(&mut canvas, (40.0, 30.0), Text::new("far too long to fit in here"));
        assert!(canvas.texts()[0].1.bottom < 30.0);
        assert_eq!((canvas.texts().len(), labels.left_out), (1, 1));
    }
}
