//! A pair of axes on which plotters draws, in the coordinates of the data.

use std::cell::RefCell;
use std::convert::Infallible;
use std::iter;
use std::rc::Rc;

use plotters::chart::{ChartBuilder, ChartContext, MeshStyle};
use plotters::coord::cartesian::Cartesian2d;
use plotters::drawing::DrawingArea;
use plotters::element::{Circle, Drawable, ErrorBar, PointCollection};
use plotters::series::{DashedLineSeries, DottedLineSeries, LineSeries};
use plotters_backend::{BackendCoord, DrawingErrorKind};

use super::scale::{Scale, tick_label};
use crate::Interval;
use crate::figure::draw::{Dashes, Spot, length, spot};
use crate::figure::frame::SAMPLE;
use crate::figure::{Canvas, Color, Key, Medium, Rect, Stroke, Style};

/// Room for tick marks. Their labels may reach past it.
const TICK_AREA: f64 = 5.0;
/// The width of the caps of an error bar.
const CAP: f64 = 7.0;
const CANNOT_FAIL: &str = "drawing on a canvas cannot fail";

/// A value on the x axis and one on the y axis.
pub(super) type Values = (f64, f64);
pub(super) type Mesh<'a> = MeshStyle<'static, 'a, Scale, Scale, Canvas>;

/// The side of a plot that has the ticks of y.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

pub(super) struct Plot {
    canvas: Rc<RefCell<Canvas>>,
    chart: ChartContext<'static, Canvas, Cartesian2d<Scale, Scale>>,
}

impl Plot {
    pub(super) fn new(area: Rect, x: Scale, y: Scale, side: Side) -> Self {
        let canvas = Rc::new(RefCell::new(Canvas::new(area.right + TICK_AREA, area.bottom + TICK_AREA)));
        let root = DrawingArea::from(&canvas);
        let mut builder = ChartBuilder::on(&root);
        builder.margin_top(length(area.top)).x_label_area_size(length(TICK_AREA));
        match side {
            Side::Left => builder.y_label_area_size(length(area.left)).margin_right(length(TICK_AREA)),
            Side::Right => builder.margin_left(length(area.left)).right_y_label_area_size(length(TICK_AREA)),
        };
        Self { chart: builder.build_cartesian_2d(x, y).expect(CANNOT_FAIL), canvas }
    }

    /// Draws the grid, the axes, and the ticks with their labels, after `adjust` has had its say.
    pub(super) fn mesh(&mut self, medium: Medium, adjust: impl FnOnce(&mut Mesh)) {
        let mut mesh = self.chart.configure_mesh();
        mesh.bold_line_style(Stroke::new(Color::GRID, 1.0).style())
            .axis_style(Stroke::new(Color::FAINT, 1.0).style())
            .set_all_tick_mark_size(length(medium.pick(4.0, 3.0)))
            .label_style(tick_label("", medium).style());
        adjust(&mut mesh);
        mesh.draw().expect(CANNOT_FAIL);
    }

    pub(super) fn draw<E>(&mut self, elements: impl IntoIterator<Item = E>)
    where
        E: Drawable<Canvas>,
        for<'a> &'a E: PointCollection<'a, Values>,
    {
        self.chart.draw_series::<_, E, E, _>(elements).expect(CANNOT_FAIL);
    }

    pub(super) fn line(&mut self, points: &[Values], stroke: Stroke) {
        let Some(Dashes { dash, gap, dots }) = stroke.dashes else {
            return self.draw(LineSeries::new(points.to_vec(), stroke.style()));
        };
        self.draw(DashedLineSeries::new(points.to_vec(), length(dash), length(gap), stroke.style()));
        for dot in 1..=dots {
            let shift = length(dash + gap * f64::from(dot) / f64::from(dots + 1));
            let dot = move |at| Circle::new(at, length(stroke.width * 0.55), stroke.style().filled());
            self.draw(DottedLineSeries::new(points.to_vec(), shift, length(dash + gap), dot));
        }
    }

    /// An error bar along each coordinate whose interval is long enough to see.
    pub(super) fn error_bars(&mut self, x: Interval, y: Interval, stroke: Stroke) {
        let (low, high) = (self.spot((x.low, y.low)), self.spot((x.high, y.high)));
        if y.low < y.high && low.1 - high.1 > 1.0 {
            self.draw([ErrorBar::new_vertical(x.value, y.low, y.value, y.high, stroke.style(), length(CAP))]);
        }
        if x.low < x.high && high.0 - low.0 > 1.0 {
            self.draw([ErrorBar::new_horizontal(y.value, x.low, x.value, x.high, stroke.style(), length(CAP))]);
        }
    }

    /// Where a point lies, in pixels.
    pub(super) fn spot(&self, point: Values) -> Spot {
        spot(self.chart.backend_coord(&point))
    }

    /// What has been drawn since the last call.
    pub(super) fn take(&self) -> Canvas {
        self.canvas.take()
    }
}

/// A data point as an element of plotters, whose own markers have too few shapes.
#[derive(Clone, Copy)]
pub(super) struct MarkerElement<At> {
    pub(super) at: At,
    pub(super) radius: f64,
    pub(super) style: Style,
    pub(super) hollow: bool,
}

impl<'a, At> PointCollection<'a, At> for &'a MarkerElement<At> {
    type Point = &'a At;
    type IntoIter = iter::Once<&'a At>;

    fn point_iter(self) -> Self::IntoIter {
        iter::once(&self.at)
    }
}

impl<At> Drawable<Canvas> for MarkerElement<At> {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        points: I,
        canvas: &mut Canvas,
        _: (u32, u32),
    ) -> Result<(), DrawingErrorKind<Infallible>> {
        points.for_each(|at| canvas.marker(spot(at), self.radius, self.style, self.hollow));
        Ok(())
    }
}

impl Key {
    /// An entry whose sample is a small plot, with both axes from -1 to 1.
    pub(super) fn plotted(width: f64, label: impl Into<String>, draw: impl FnOnce(&mut Plot)) -> Self {
        Self::with_width(width, label, |sample, area| {
            let mut plot = Plot::new(area, Scale::between(-1.0, 1.0), Scale::between(-1.0, 1.0), Side::Left);
            draw(&mut plot);
            sample.place((0.0, 0.0), plot.take());
        })
    }

    /// An entry for a level error bar.
    pub fn interval(label: impl Into<String>) -> Self {
        let across = Interval::new(0.0, -0.9, 0.9);
        Self::plotted(SAMPLE.0, label, |plot| plot.error_bars(across, 0.0.into(), Stroke::new(Color::INK, 1.2)))
    }
}
