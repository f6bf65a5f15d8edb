//! Tells a chart's series apart without colour, by marker and by dashes.

use super::Series;
use crate::figure::draw::Dashes;
use crate::figure::{Color, Marker, Style};

const MARKERS: [Marker; 11] = {
    use Marker::{Circle, Cross, Diamond, Down, Left, Pentagon, Plus, Right, Square, Star, Up};
    [Cross, Star, Plus, Left, Circle, Square, Diamond, Up, Down, Pentagon, Right]
};

/// The first is a solid line. None is like the even, short dashes of a reference line.
const PATTERNS: [Option<Dashes>; 7] = [
    None,
    Some(Dashes { dash: 8.0, gap: 2.5, dots: 0 }),
    Some(Dashes { dash: 1.4, gap: 2.0, dots: 0 }),
    Some(Dashes { dash: 7.0, gap: 5.4, dots: 1 }),
    Some(Dashes { dash: 14.0, gap: 3.0, dots: 0 }),
    Some(Dashes { dash: 6.0, gap: 9.0, dots: 2 }),
    Some(Dashes { dash: 1.4, gap: 5.0, dots: 0 }),
];

/// A thin line that is brighter than this fades on paper.
const BRIGHTEST: f64 = 125.0;
const BAR: f64 = 140.0;

/// How a series is printed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub(super) style: Style,
    pub(super) dashes: Option<Dashes>,
    /// If there are other lines to tell it from: how far along it the markers start, as a share of their spacing, so
    /// that lines that coincide all show.
    pub(super) stagger: Option<f64>,
}

/// A pen for each series. Those of one style share theirs, and a marker changes only if an earlier style has it.
pub(super) fn pens(series: &[Series]) -> Vec<Pen> {
    let styles = |counts: fn(&Series) -> bool| {
        let mut styles = Vec::new();
        for series in series.iter().filter(|series| counts(series)) {
            if !styles.contains(&series.style) {
                styles.push(series.style);
            }
        }
        styles
    };
    let (named, lines) = (styles(|series| !series.name.is_empty()), styles(Series::takes_pattern));
    let mut markers: Vec<Marker> = named.iter().map(|style| style.marker).collect();
    for at in 0..markers.len() {
        if markers[..at].contains(&markers[at]) {
            markers[at] = MARKERS.into_iter().find(|free| !markers.contains(free)).unwrap_or(markers[at]);
        }
    }
    let pen = |series: &Series| {
        let place = |styles: &[Style]| styles.iter().position(|style| *style == series.style);
        let line = place(&lines).filter(|_| lines.len() > 1 && series.takes_pattern());
        let marker = place(&named).map_or(series.style.marker, |at| markers[at]);
        Pen {
            style: Style { color: darkened(series.style.color), marker },
            // One more with each round, so that a marker that comes again has other dashes.
            dashes: line.and_then(|at| PATTERNS[(at + at / PATTERNS.len()) % PATTERNS.len()]),
            stagger: line.map(|at| (at + 1) as f64 / lines.len() as f64),
        }
    };
    series.iter().map(pen).collect()
}

/// The colour of a mark in print. A bar is light enough to show its error bar, and darker than a reference behind it.
pub(super) fn of_mark(color: Color, is_bar: bool) -> Color {
    let color = darkened(color);
    if is_bar { color.toward(Color::WHITE, (BAR - color.brightness()) / (255.0 - color.brightness())) } else { color }
}

fn darkened(color: Color) -> Color {
    color.toward(Color(0, 0, 0), 1.0 - BRIGHTEST / color.brightness().max(BRIGHTEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_lines_look_alike_in_grey() {
        let lines = |count| -> Vec<Series> {
            (0..count).map(|at| Series::curve(format!("{at}"), Style::nth(at), [(0.0, 0.0), (1.0, 1.0)])).collect()
        };
        let pens = pens(&lines(24));
        for (at, pen) in pens.iter().enumerate() {
            assert!(pen.style.color.brightness() < BRIGHTEST + 1.0);
            for earlier in &pens[..at] {
                let (same_marker, same_dashes) =
                    (pen.style.marker == earlier.style.marker, pen.dashes == earlier.dashes);
                assert!(!(same_marker && (same_dashes || at < MARKERS.len())), "{at}");
                assert!(!same_dashes || at >= PATTERNS.len(), "{at}");
            }
        }
    }
}
