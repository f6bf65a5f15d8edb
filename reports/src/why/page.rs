//! The page: each line on a board, and for a suite the misses by cause.

use serde_json::{Value, json};

use super::{Explanation, WhyReport};
use crate::figure::{Axis, Category, CategoryChart, Figure, Heading, Mark, Panel, Style};
use crate::format;
use crate::page::{MOST_ROWS, Page, Section};
use crate::tree::from_node;

const CAUSES: &str = "To look far ahead, an engine uses techniques that skip or shorten lines which seem unpromising. \
    Sometimes such a line was the good one, and the technique is then named as the cause. In other misses the search \
    stopped too soon to see the point of the move, or saw the positions and valued them wrongly.";

impl WhyReport {
    pub(super) fn page(&self) -> Page {
        let (title, lead, lines): (_, _, Vec<_>) = match self.single() {
            Some(it) => (format!("Why not {} in {}?", it.wanted_name, it.id), it.answer(&self.engine), vec![it]),
            None => {
                (format!("Why {} misses moves", self.engine), self.sentences(), self.misses().take(MOST_ROWS).collect())
            }
        };
        let mut page = lead.into_iter().fold(Page::new(title), Page::lead).partial(self.partial_note.as_ref());
        page = self.failure_note().into_iter().fold(page, Page::notice);
        if self.single().is_none() {
            let table = self.cause_table(|count| &count.words);
            page = page
                .sections(self.cause_figure().map(|it| Section::new("Causes").prose(CAUSES).figure(it).table(table)));
        }
        if !lines.is_empty() {
            let lines: Vec<_> = lines.into_iter().map(|explanation| self.for_board(explanation)).collect();
            page = page
                .section(Section::new("On the board").markup(include_str!("line.html")))
                .style(include_str!("line.css"))
                .data("why", &json!({ "game": self.game, "lines": lines }))
                .stepping()
                .script(include_str!("line.js"));
        }
        let table = match self.single() {
            Some(explanation) => {
                let section = Section::new("What the engine saw after each move of the line");
                explanation.details().into_iter().fold(section, Section::prose).table(explanation.node_table())
            }
            None => Section::new("Misses").table(self.miss_table()),
        };
        let method = Section::new("Method").facts([("Positions", &self.scope), ("Limits", &self.limits)]);
        page.sections([
            table,
            method.facts(self.method.clone()),
            Section::new("Failed positions").list(&self.failures),
            Section::new("Skipped lines").list(&self.skipped),
        ])
    }

    /// A `Line` of `line.js`.
    fn for_board(&self, explanation: &Explanation) -> Value {
        let steps = explanation.steps.iter().enumerate().map(|(ply, step)| {
            let facts = step.node.as_ref().map(|node| {
                let facts = [
                    ("Depth left", node.depth_left.to_string()),
                    ("Window", node.window(ply)),
                    ("Static value", node.static_value.map_or(format::UNKNOWN.to_owned(), |value| value.to_string())),
                    ("Score", from_node(&node.score, ply, false)),
                    ("What happened", explanation.remark(ply)),
                ];
                facts.into_iter().filter(|(_, text)| !text.is_empty()).collect::<Vec<_>>()
            });
            json!({ "move": step.played, "name": step.name, "position": step.position, "facts": facts })
        });
        json!({
            "label": format!("{}: {}", explanation.id, explanation.cause_words()),
            "sentences": if self.single().is_some() { Vec::new() } else { explanation.sentences(&self.engine) },
            "point": explanation.point(),
            "legend": explanation.legend(),
            "steps": steps.collect::<Vec<_>>(),
        })
    }

    fn cause_figure(&self) -> Option<Figure> {
        let rows = self.cause_counts().into_iter().map(|count| {
            let confirmed = count.confirmed.map(|count| format!(" ({count} confirmed)")).unwrap_or_default();
            let style = if count.confirmed.is_some() { Style::nth(0) } else { Style::NEUTRAL };
            let mark = Mark::new(count.misses as f64).label(format!("{}{confirmed}", count.misses));
            Category::new(count.words, style).mark(mark)
        });
        let rows: Vec<_> = rows.collect();
        let heading = Heading::new("Misses by cause")
            .subtitle(format!("{} on {}, {}", self.engine, self.scope, self.limits))
            .note("A cause is confirmed if a search without it plays the move.");
        let panel = Panel::bars(Axis::linear("Misses").integers());
        (!rows.is_empty()).then(|| CategoryChart::new(heading, [panel], rows).figure("causes"))
    }
}
