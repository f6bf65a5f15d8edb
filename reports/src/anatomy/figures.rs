//! Figures of one engine's trees. A figure with nothing to show is `None`.

use super::{FEWEST_CUTS, Profile};
use crate::figure::{Axis, Category, CategoryChart, Chart, Color, Figure, Heading, Panel, Point, Series, Style};
use crate::tree::NodeKind;
use crate::{Interval, format};

/// Each type's name, and its colour in the pictures of trees, where the pale fills are shaded enough for a line.
fn node_types() -> [(&'static str, Style); 3] {
    [(NodeKind::Pv, 0, 0.0), (NodeKind::Cut, 1, 0.12), (NodeKind::All, 2, 0.3)].map(|(kind, place, shade)| {
        (kind.name(), Style { color: kind.color().toward(Color::INK, shade), ..Style::nth(place) })
    })
}

impl Profile {
    /// The shares of the node types, by ply.
    pub fn node_types_figure(&self, name: &str) -> Option<Figure> {
        self.node_types.get(1)?;
        let lines = node_types().into_iter().enumerate().map(|(at, (label, style))| {
            let points = (0..).zip(&self.node_types).filter_map(|(ply, shares)| Some((f64::from(ply), shares[at]?)));
            Series::line(label, style, points)
        });
        let heading = self.heading("The types of node at each ply").note(
            "The type that each node of the main tree turned out to have, leaves included. The figure ends at the \
             depth that half of the searches reached. Bars are 95% intervals.",
        );
        let (x, y) = (Axis::linear("Ply from the root").integers(), Axis::linear("Share of the ply's nodes").percent());
        Some(Chart::new(heading, x, y).all_series(lines).figure(name))
    }

    /// Which move caused the cutoffs.
    pub fn cutoffs_figure(&self, name: &str) -> Option<Figure> {
        let shares = ["1st move", "2nd", "3rd", "4th", "5th to 8th", "later"].into_iter().zip(self.cutoffs);
        let rows = shares.filter_map(|(label, share)| Some(Category::new(label, Style::nth(0)).mark(share?)));
        let rows: Vec<_> = rows.collect();
        let heading = self.heading("Which move caused the cutoff, in the order tried");
        let panel = Panel::bars(Axis::linear("Share of the cutoffs").percent().including(1.0));
        (!rows.is_empty()).then(|| CategoryChart::new(heading, [panel], rows).figure(name))
    }

    /// Where moves are reduced.
    pub fn reductions_figure(&self, name: &str) -> Option<Figure> {
        let rows = node_types().into_iter().zip(self.reductions?).map(|((label, style), [reduced, again])| {
            Category::new(format!("{label} nodes"), style).mark(reduced).mark(again)
        });
        let panels = ["Share of the reduced moves", "Reduced moves that were searched again"];
        let panels = panels.map(|label| Panel::bars(Axis::linear(label).percent()));
        let heading = self
            .heading("Where late moves are reduced")
            .note("The moves are grouped by the type that their node turned out to have.");
        Some(CategoryChart::new(heading, panels, rows).figure(name))
    }

    pub(crate) fn probe_savings_chart(&self) -> Option<Chart> {
        let point = |(depth, &(cuts, saving)): (usize, &(u64, Option<Interval>))| {
            Some(Point::new(depth as f64, saving?).hollow(cuts < FEWEST_CUTS))
        };
        let points: Vec<_> = self.probe_savings.iter().enumerate().filter_map(point).collect();
        let heading = self.heading("How much cheaper a null move probe is than the search that it avoids").note(format!(
            "Each node that null move cut was searched again without it. Bars are 95% intervals over the positions. \
             A hollow point has fewer than {FEWEST_CUTS} cuts."
        ));
        let (x, y) = (Axis::linear("Plies left at the cut").integers(), Axis::log("How many times cheaper"));
        (!points.is_empty()).then(|| Chart::new(heading, x, y).series(Series::line("", Style::nth(0), points)))
    }

    pub(crate) fn heading(&self, title: &str) -> Heading {
        let depth = self.mean_depth.map_or(format::UNKNOWN.to_owned(), |depth| format::fixed(depth, 1));
        Heading::new(title).subtitle(format!(
            "{} on {}; the deepest finished iteration of each search, at a mean depth of {depth}",
            self.engine, self.scope
        ))
    }
}
