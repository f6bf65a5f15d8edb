//! What games say of a sweep's combinations.

use serde::Serialize;

use super::Sweep;
use super::findings::best_by;
use crate::figure::{Axis, Category, CategoryChart, Heading, Mark, Panel, Style};
use crate::format;
use crate::matches::elo_text;
use crate::page::Section;

/// The matches that rate the combinations.
#[derive(Clone, Debug, Serialize)]
pub struct Games {
    /// The engine that each combination plays.
    pub against: String,
    /// The matches' length and limits, in words.
    pub games: String,
}

impl Sweep {
    pub(super) fn strongest(&self) -> Option<String> {
        let Games { against, games } = self.games.as_ref()?;
        let played = || self.points.iter().enumerate().filter(|(_, it)| it.elo.is_some_and(|elo| elo.low < elo.high));
        let (best, ties) = best_by(played(), |point| Some(-point.elo?.value))?;
        let (label, elo) = (self.label(&self.points[best]), self.points[best].elo?);
        let tie = if ties > 1 { format!(", in a tie of {ties}") } else { String::new() };
        let unrated = self.points.iter().filter(|point| point.elo.is_none()).count();
        let verdict = match (elo.low > 0.0, unrated) {
            (true, 0) => "The best of several is partly luck, so confirm it with a match".into(),
            (false, 0) => "None is clearly stronger".into(),
            _ => format!("That leaves out {} without games", format::counted(unrated, "setting")),
        };
        Some(format!("Best against {against}, in {games}: {label}, at {} Elo{tie}. {verdict}.", elo_text(elo)))
    }

    pub(super) fn games_section(&self) -> Option<Section> {
        let Games { against, games } = self.games.as_ref()?;
        let heading = Heading::new(format!("Elo against {against}")).subtitle(games).note("Lines are 95% intervals.");
        let rows = self.points.iter().map(|point| {
            let mark = point.elo.map(|elo| Mark::new(elo).label(format::signed(elo.value, 0)));
            Category::new(self.label(point), Style::nth(usize::from(point.is_default))).mark(mark)
        });
        let chart = CategoryChart::new(heading, [Panel::dots(Axis::linear("Elo").including(0.0)).rule(0.0)], rows);
        Some(
            Section::new("Strength in games")
                .figure(chart.figure("elo"))
                .note("Each match has its own report under games/."),
        )
    }
}
