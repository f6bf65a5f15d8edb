//! A canvas as SVG, written by plotters.

use std::io;

use plotters::element::{Circle, DashedPathElement, PathElement, Polygon, Rectangle};
use plotters::prelude::{DrawingAreaErrorKind, IntoDrawingArea, SVGBackend};
use plotters::style::Color as _;

use super::backend::{coordinates, length, rgb};
use super::{Canvas, Shape, Spot, Text};
use crate::figure::Color;

/// Half the height of a digit, in ems.
const HALF_DIGIT: f64 = 0.36;
/// How far below the top of a text plotters puts its baseline, in ems.
const ASCENT: f64 = 0.76;
/// None of these is wider than the first, with which text is measured.
const FONTS: &str = "DejaVu Sans,Verdana,Helvetica,Arial,sans-serif";

pub(crate) fn svg(canvas: &Canvas, title: &str) -> String {
    let (width, height) = (canvas.bounds().width().ceil().max(1.0), canvas.bounds().height().ceil().max(1.0));
    let (across, down) = (length(width), length(height));
    let mut drawn = String::new();
    paint(canvas, SVGBackend::with_string(&mut drawn, (across, down))).expect("drawing into a string cannot fail");

    // Plotters' opening tag would show the picture at the size of its units. Quotes in text are escaped by now, so
    // the replacements can only meet attributes.
    let body = drawn.split_once('\n').map_or("", |(_, body)| body);
    let body = body.replace(" opacity=\"1\"", "").replace(" font-family=\"sans-serif\"", "");
    let title = maud::html! { (Text::new(title).content) }.into_string();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {across} {down}\" \
         font-family=\"{FONTS}\" stroke-linejoin=\"round\" role=\"img\" aria-label=\"{title}\">\n{body}"
    )
}

fn paint(canvas: &Canvas, backend: SVGBackend<'_>) -> Result<(), DrawingAreaErrorKind<io::Error>> {
    let area = backend.into_drawing_area();
    area.fill(&rgb(Color::WHITE))?;
    let path = |spots: &[Spot]| spots.iter().copied().map(coordinates).collect::<Vec<_>>();
    for shape in &canvas.shapes {
        match shape {
            Shape::Line(spots, stroke) => match stroke.dashes {
                Some(dashes) => area.draw(&DashedPathElement::new(
                    path(spots),
                    length(dashes.dash),
                    length(dashes.gap),
                    stroke.style(),
                ))?,
                None => area.draw(&PathElement::new(path(spots), stroke.style()))?,
            },
            Shape::Polygon(spots, color, opacity) => {
                area.draw(&Polygon::new(path(spots), rgb(*color).mix(*opacity)))?
            }
            Shape::Rect(rect, color) => {
                let corners = [(rect.left, rect.top), (rect.right, rect.bottom)].map(coordinates);
                area.draw(&Rectangle::new(corners, rgb(*color).filled()))?;
            }
            Shape::Disc(center, radius, color) => {
                area.draw(&Circle::new(coordinates(*center), length(*radius), rgb(*color).filled()))?;
            }
            Shape::Text((x, y), text) => {
                let rise = (ASCENT - HALF_DIGIT) * text.size;
                let top = if text.upward { (x - rise, *y) } else { (*x, y - rise) };
                area.draw_text(&text.content, &text.style(), coordinates(top))?;
            }
        }
    }
    area.present()
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::Pixmap;

    use super::super::png;
    use super::*;
    use crate::figure::{Rect, Stroke};

    const RED: Color = Color(255, 0, 0);
    const BLUE: Color = Color(0, 0, 255);

    /// The colour of the PNG at a place on the canvas.
    fn colors(canvas: &Canvas) -> impl Fn(u32, u32) -> Color {
        let pixels = Pixmap::decode_png(&png(&svg(canvas, "")).unwrap()).unwrap();
        move |x, y| pixels.pixel(2 * x, 2 * y).map(|pixel| Color(pixel.red(), pixel.green(), pixel.blue())).unwrap()
    }

    #[test]
    fn shapes_land_on_the_right_pixels() {
        let mut canvas = Canvas::new(40.0, 20.0);
        canvas.rect(Rect::new(0.0, 0.0, 5.2, 10.0), RED);
        canvas.rect(Rect::new(5.2, 0.0, 4.8, 10.0), RED);
        canvas.circle((20.0, 5.0), 4.0, BLUE, None);
        canvas.line([(30.0, 0.0), (40.0, 10.0), (90.0, 90.0)], Stroke::new(RED, 2.0));
        canvas.line([(20.0, 15.0), (40.0, 15.0)], Stroke::new(BLUE, 2.0).dashed());
        canvas.text((0.0, 15.0), Text::new("█").size(8.0).color(BLUE));

        let at = colors(&canvas);
        assert_eq!([at(5, 5), at(9, 9), at(35, 5)], [RED; 3]);
        assert_eq!([at(20, 5), at(3, 15), at(24, 15), at(29, 15)], [BLUE; 4]);
        assert_eq!([at(10, 9), at(16, 1), at(38, 2), at(9, 15), at(25, 15), at(28, 15)], [Color::WHITE; 6]);
    }

    #[test]
    fn text_stays_text_in_svg() {
        let mut canvas = Canvas::new(40.0, 20.0);
        canvas.text((0.0, 10.0), Text::new("<script>&\0\u{ffff}漢 שלום مرحبا"));
        let drawn = svg(&canvas, "\"><script>");
        assert!(drawn.contains("&lt;script&gt;&amp;\u{fffd}") && !drawn.contains("<script"), "{drawn}");
        png(&drawn).unwrap();
    }
}
