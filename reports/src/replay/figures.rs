//! The figures of a replay.

use super::{Choice, Ply, ReplayReport, ReplayedGame, Replayer};
use crate::figure::{Axis, Category, CategoryChart, Chart, Figure, Heading, Palette, Panel, Rule, Series};
use crate::format;

impl ReplayReport {
    /// How often each replayer chose the move played, and how deep it searched.
    pub(super) fn agreement_figure(&self) -> Option<Figure> {
        self.compared_plies().next()?;
        let palette = Palette::new(self.names());
        let rows = self.replayers.iter().enumerate().map(|(index, it)| {
            let row = Category::new(it.label(), palette.style(&it.name))
                .mark(self.agreement(index))
                .mark(self.mean_depth(index));
            if self.is_capped(index) { row.detail("stopped short of its budget") } else { row }
        });
        let same = Axis::linear("Chose the move played").percent().including(1.0);
        let panels = [Panel::bars(same), Panel::bars(Axis::linear("Mean depth (plies)"))];
        let heading = Heading::new("How often each chooses the move that was played").subtitle(&self.headline);
        let heading =
            self.searches.failure_note().into_iter().chain(self.comparison_note()).fold(heading, Heading::note);
        Some(CategoryChart::new(heading, panels, rows).figure("agreement"))
    }

    /// Each replayer's score through a game, if more than one of its moves is replayed.
    pub(super) fn score_figure(&self, game: &ReplayedGame) -> Option<Figure> {
        game.replayed().nth(1)?;
        // Replayers can have the same curve, which would hide all but the last of them.
        let mut curves: Vec<(Vec<&str>, Vec<_>)> = Vec::new();
        for (replayer, names) in self.replayers.iter().map(Replayer::names).enumerate() {
            let point = |ply: &Ply| {
                let (height, _) = self.score_for_white(ply, ply.choices.get(replayer)?.as_ref()?)?;
                Some((ply.number as f64 + if ply.is_reply { 0.5 } else { 0.0 }, height))
            };
            let points: Vec<_> = game.plies.iter().filter_map(point).collect();
            match curves.iter_mut().find(|(_, earlier)| *earlier == points) {
                Some((earlier, _)) => earlier.extend(names),
                None => curves.push((names.collect(), points)),
            }
        }
        curves.retain(|(_, points)| !points.is_empty());
        curves.first()?;
        let palette = Palette::new(self.names());
        let series =
            curves.into_iter().map(|(names, points)| Series::curve(names.join(", "), palette.style(names[0]), points));
        let heading = Heading::new(self.title(game))
            .subtitle(format!("The score before each move. Limits: {}", self.searches.limits))
            .note(format!("Mates, and scores beyond ±{0}, are drawn at ±{0}.", self.scaled(self.largest_score)));
        let chart = Chart::new(heading, Axis::linear("Move").integers(), Axis::linear(self.score_label()));
        Some(chart.all_series(series).rule(Rule::horizontal(0.0, "")).figure(&format!("score-{}", game.number)))
    }

    pub(super) fn score_label(&self) -> String {
        self.score_unit.map_or("Score for White".to_owned(), |unit| format!("Score for White ({unit})"))
    }

    /// A score's height on the graph, and its text.
    pub(super) fn score_for_white(&self, ply: &Ply, choice: &Choice) -> Option<(f64, String)> {
        let score = choice.score?.saturating_mul(if ply.is_white { 1 } else { -1 });
        let (value, edge) = (self.scaled(score), self.scaled(self.largest_score));
        Some(match choice.is_mate {
            true => (edge * f64::from(score.signum()), format!("#{score}")),
            false => (value.min(edge).max(-edge), format::signed(value, self.score_unit.map_or(0, |_| 2))),
        })
    }

    fn scaled(&self, score: i32) -> f64 {
        f64::from(score) / self.score_unit.map_or(1.0, |_| 100.0)
    }
}
