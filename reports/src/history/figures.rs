//! The timeline, and every machine and what-if beside the article.

use super::{Finding, HistoryReport};
use crate::figure::{
    Axis, Category, CategoryChart, Chart, Figure, Heading, Key, Mark, Marker, Palette, Panel, Point, Series, Style,
};
use crate::run::Reference;
use crate::{Interval, format};

const DEPTH_AXIS: &str = "Depth reached (plies)";
/// A guess this many times the deepest published depth would squash the rest, and is told in a note instead.
const OFF_SCALE: f64 = 1.5;

impl HistoryReport {
    /// Depth against year, if any machine has a depth.
    pub fn timeline_figure(&self) -> Option<Figure> {
        self.machines().find_map(|finding| finding.depth)?;
        let (model, article) = (Style::nth(0), Style { marker: Marker::Diamond, ..Style::NEUTRAL });
        let year = |finding: &Finding| f64::from(finding.model.machine.year);
        let drawn = || self.machines().filter(|finding| !self.is_off_scale(finding));
        let modelled = drawn().filter_map(|finding| {
            Some(Point::new(year(finding), finding.depth?).label(finding.name()).hollow(!finding.is_run()))
        });
        let stated = self.machines().filter_map(|finding| {
            let Reference { low, high, .. } = finding.model.machine.article()?;
            Some(Point::new(year(finding), Interval::new(f64::midpoint(low, high), low, high)))
        });
        let stated: Vec<_> = stated.collect();
        let years = drawn().map(|finding| (year(finding), finding.model.machine.year.to_string()));
        let (x, y) = (Axis::linear("Year").ticks(years), Axis::linear(DEPTH_AXIS).integers().including(0.0));
        let chart = Chart::new(self.heading("How deep models of the machines search"), x, y)
            .all_series((!stated.is_empty()).then(|| Series::scatter("the article's depth or range", article, stated)))
            .series(Series::line("model, searched in full", model, modelled))
            .key(Key::marker("model, extrapolated", model, true));
        Some(chart.height(420.0).figure("timeline"))
    }

    /// A row for each machine and what-if.
    pub fn depths_figure(&self) -> Figure {
        let palette = Palette::new(&self.engines);
        let rows = self.findings.iter().filter(|finding| !self.is_off_scale(finding)).map(|finding| {
            let machine = &finding.model.machine;
            let engine = self.engines.get(finding.model.searcher).unwrap_or(&machine.engine);
            let when = if machine.what_if { "what if".to_owned() } else { machine.year.to_string() };
            let mark = finding.depth.map(|depth| Mark::new(depth).label(format::interval(depth, 1)));
            Category::new(finding.name(), Style { marker: Style::NEUTRAL.marker, ..palette.style(engine) })
                .detail(format!("{when}: {engine}, {} nodes", format::compact(finding.model.budget as f64)))
                .mark(Mark::new(mark).hollow(!finding.is_run()).reference(machine.article()))
        });
        let panel = Panel::dots(Axis::linear(DEPTH_AXIS).integers().including(0.0)).reference("article");
        CategoryChart::new(self.heading("How deep the machines would search with other techniques"), [panel], rows)
            .key(Key::marker("searched in full", Style::NEUTRAL, false))
            .key(Key::marker("extrapolated or assumed", Style::NEUTRAL, true))
            .key(Key::reference("the article's depth"))
            .figure("machines")
    }

    /// Whether its depth is neither run nor published, and lies far beyond those that are published.
    fn is_off_scale(&self, finding: &Finding) -> bool {
        let published = |finding: &Finding| Some(finding.model.machine.article()?.high);
        let deepest = self.findings.iter().filter_map(published).reduce(f64::max);
        let is_far = finding.depth.zip(deepest).is_some_and(|(depth, deepest)| depth.value > OFF_SCALE * deepest);
        is_far && !finding.is_run() && published(finding).is_none()
    }

    fn heading(&self, title: &str) -> Heading {
        let heading = Heading::new(title)
            .subtitle(format!("Mean depth finished, with 95% intervals: {}", self.conditions))
            .note(
                "These model each machine's speed and techniques, and are no copies of its program. The dates are the \
                 article's.",
            )
            .note("A search that prunes more sees less at the same depth.");
        let left_out = self.findings.iter().filter(|finding| self.is_off_scale(finding)).filter_map(|finding| {
            let (depth, method) = (format::interval(finding.depth?, 0), finding.method.word());
            let note = finding.model.machine.note.as_ref().map(|note| format!(" {note}")).unwrap_or_default();
            Some(format!("Off the scale: {}, {depth} plies, {method}.{note}", finding.name()))
        });
        left_out.fold(heading, |heading, note| heading.note(note))
    }
}
