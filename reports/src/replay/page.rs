//! The page of a replay. `replay.js` documents the data that it is given.

use serde_json::{Value, json};

use super::{Choice, Ply, ReplayReport, ReplayedGame};
use crate::figure::{Color, Palette};
use crate::format;
use crate::history::CAVEAT;
use crate::page::{Page, Section};

/// Past this many plies, a page is slow to open.
const MOST_PLIES: usize = 20_000;
const MOST_SCORE_FIGURES: usize = 4;

impl ReplayReport {
    pub(super) fn page(&self) -> Page {
        let shown = self.games_that_fit();
        let cut = (shown.len() < self.games.len()).then(|| {
            format!("The board has the first {}; moves.csv has them all.", format::counted(shown.len(), "game"))
        });
        let title = match shown {
            [only] if cut.is_none() => self.title(only),
            _ => format!("Replay of {}", self.source),
        };
        let scores = shown.iter().filter_map(|game| self.score_figure(game)).take(MOST_SCORE_FIGURES);
        let board = Section::new("").markup(include_str!("replay.html"));
        let moves = Section::new("Every move").note("Each choice has its depth in brackets, and ✓ if it was played.");
        let summary = Section::new("Summary")
            .figures(self.agreement_figure())
            .table(self.summary_table())
            .note(self.summary_key())
            .folded(moves.table(self.moves_table()))
            .folded(Section::new("The games").table(self.games_table(|game| self.result(game))))
            .folded(Section::new("Score graphs to publish").figures(scores));
        [self.searches.failure_note(), self.comparison_note(), cut]
            .into_iter()
            .flatten()
            .fold(Page::new(title).partial(self.partial_note.as_ref()), Page::notice)
            .lead(self.lead())
            .section(self.cap_note().into_iter().fold(board, Section::notice))
            .sections([summary, self.method(), self.searches.failure_list()])
            .section(Section::new("Skipped games").list(self.searches.skips()))
            .section(Section::new("Warnings").list(&self.searches.warnings))
            .wide()
            .stepping()
            .style(include_str!("replay.css"))
            .data("replay-data", &self.data(shown))
            .script(include_str!("replay.js"))
    }

    pub(super) fn games_that_fit(&self) -> &[ReplayedGame] {
        let totals = self.games.iter().scan(0, |plies, game| {
            *plies += game.plies.len() + 1;
            Some(*plies)
        });
        &self.games[..totals.take_while(|&plies| plies <= MOST_PLIES).count().max(1).min(self.games.len())]
    }

    /// It counts moves, since two percentages side by side read as the score of a match.
    fn lead(&self) -> String {
        let agreed = |at| format::count(self.answers(at).filter(|choice| choice.agrees).count() as u64);
        let replayers = self.replayers.iter().enumerate().filter(|&(at, _)| self.answers(at).next().is_some());
        let mut counts = replayers.map(|(at, replayer)| (replayer.label(), agreed(at)));
        let Some((first, agreed)) = counts.next() else { return format!("{}.", self.headline) };
        let others = counts.map(|(name, agreed)| format!("; {name} in {agreed}")).collect::<Vec<_>>().concat();
        let positions = format::counted(self.compared_plies().count(), "position");
        format!("{first} would have made the move that was played in {agreed} of {positions}{others}.")
    }

    fn summary_key(&self) -> String {
        let firsts = " “First to find” counts the moves played that no earlier machine chooses.";
        format!(
            "“Same move” is how often the choice is the move that was played. That measures agreement with the \
             players, and not strength.{}",
            if self.eras().count() > 1 { firsts } else { "" }
        )
    }

    fn method(&self) -> Section {
        let mut section = Section::new("Method").prose(
            "The position before each move is searched afresh, with no opening book and no memory of earlier moves. \
             The game then goes on with the move that was really played.",
        );
        if self.has_machines() {
            let time = format::millis(self.move_time.as_secs_f64() * 1e3);
            section = section.prose(format!(
                "A machine's budget is the number of nodes that it could search in {time}. It chooses the move of the \
                 deepest search that fits in that budget. {CAVEAT}"
            ));
        }
        let limits = ("Limits".to_owned(), self.searches.limits.clone());
        section.facts([limits].into_iter().chain(self.searches.method.clone()))
    }

    fn data(&self, shown: &[ReplayedGame]) -> Value {
        let palette = Palette::new(self.names());
        let replayers = self.replayers.iter().map(|replayer| {
            let Color(red, green, blue) = palette.style(&replayer.name).color;
            let years = replayer.span(|model| model.machine.year.to_string()).map(|years| format!(" ({years})"));
            json!({
                "label": replayer.label() + &years.unwrap_or_default(),
                "earliest": replayer.model.as_ref().map(|it| format!("{}, {}", it.machine.name, it.machine.year)),
                "color": format!("#{red:02x}{green:02x}{blue:02x}"),
            })
        });
        let games = shown.iter().map(|game| {
            json!({
                "number": game.number,
                "title": format!("{}. {} ({})", game.number, self.title(game), self.result(game)),
                "plies": game.plies.iter().map(|ply| self.ply_data(game, ply)).collect::<Value>(),
                "end": game.end,
            })
        });
        json!({
            "game": self.game,
            "scoreLabel": self.score_label(),
            "hasEras": self.eras().next().is_some(),
            "replayers": replayers.collect::<Value>(),
            "games": games.collect::<Value>(),
        })
    }

    fn ply_data(&self, game: &ReplayedGame, ply: &Ply) -> Value {
        let choice_data = |choice: &Choice| {
            let (height, score) = self.score_for_white(ply, choice).unzip();
            json!({
                "move": choice.chosen.as_ref().map(|chosen| &chosen.text),
                "name": choice.name(),
                "depth": choice.depth,
                "capped": choice.capped,
                "agrees": choice.agrees,
                "score": score,
                "height": height,
            })
        };
        json!({
            "position": ply.position,
            "number": ply.number,
            "label": ply.label,
            "move": ply.played.text,
            "name": ply.played.name,
            "player": game.player(ply.is_white),
            "first": self.first_to_find(ply),
            "lacksEra": self.eras().any(|era| ply.answer(era).is_none()),
            "choices": ply.choices.iter().map(|choice| choice.as_ref().map(choice_data)).collect::<Value>(),
        })
    }
}
