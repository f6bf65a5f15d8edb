//! Recorded games, move by move, as machines or engines would have played them.

mod figures;
mod identical;
mod page;
mod records;
mod tables;

use std::fmt;
use std::time::Duration;

pub use records::{Choice, Ply, ReplayedGame, Replayer};

use crate::run::RunReport;
use crate::{Output, WriteError, format, history};

/// The terminal gets a row for each move of about one game, or else for each of this many games.
const ROWS_SHOWN: usize = 200;

/// All that `plybench replay` shows. `Display` gives the terminal form.
#[derive(Clone)]
pub struct ReplayReport {
    /// The name of the game, such as `chess`.
    pub game: String,
    /// Whether White starts in it.
    pub white_starts: bool,
    /// What 100 units of score are called, if they have a name.
    pub score_unit: Option<&'static str>,
    /// Mates and larger scores are drawn at this one, so that they do not flatten the rest.
    pub largest_score: i32,
    /// The file of games.
    pub source: String,
    /// What was replayed, in words.
    pub headline: String,
    /// The time that a machine has for a move.
    pub move_time: Duration,
    /// Machines by year, what-ifs, and then engines.
    pub replayers: Vec<Replayer>,
    /// In the file's order.
    pub games: Vec<ReplayedGame>,
    /// The limits, method and faults of the searches.
    pub searches: RunReport,
    /// The warning for a run that has not finished.
    pub partial_note: Option<String>,
}

impl ReplayReport {
    fn has_answers(&self, replayer: usize) -> bool {
        self.plies().any(|ply| ply.answer(replayer).is_some())
    }

    /// The moves that the summary covers: those answered by every replayer that has any answer.
    fn compared_plies(&self) -> impl Iterator<Item = &Ply> {
        let replayers: Vec<_> = (0..self.replayers.len()).filter(|&replayer| self.has_answers(replayer)).collect();
        self.plies().filter(move |ply| !replayers.is_empty() && replayers.iter().all(|&at| ply.answer(at).is_some()))
    }

    /// A replayer's answers to those moves.
    fn answers(&self, replayer: usize) -> impl Iterator<Item = &Choice> {
        self.compared_plies().filter_map(move |ply| ply.answer(replayer))
    }

    /// Says so if the summary leaves out some answers.
    fn comparison_note(&self) -> Option<String> {
        let answered = self.plies().filter(|ply| (0..ply.choices.len()).any(|at| ply.answer(at).is_some()));
        let compared = self.compared_plies().count();
        (compared < answered.count()).then(|| match compared {
            0 => "The summary is empty, since no move has an answer from all.".to_owned(),
            _ => format!("The summary covers only the {} that all finished.", format::counted(compared, "move")),
        })
    }

    fn mean_depth(&self, replayer: usize) -> Option<f64> {
        let depths: Vec<u32> = self.answers(replayer).filter_map(|choice| choice.depth).collect();
        (!depths.is_empty()).then(|| f64::from(depths.iter().sum::<u32>()) / depths.len() as f64)
    }

    /// The share of its answers that are the move played.
    fn agreement(&self, replayer: usize) -> Option<f64> {
        let agreed = self.answers(replayer).filter(|choice| choice.agrees).count();
        self.answers(replayer).next().map(|_| agreed as f64 / self.answers(replayer).count() as f64)
    }

    /// Writes `moves.csv`, `games.csv`, the figures and the page.
    pub fn write(&self, output: &Output) -> Result<(), WriteError> {
        output.table("moves.csv", &self.moves_csv())?;
        output.table("games.csv", &self.games_table(|game| &game.result))?;
        output.page("report.html", self.with_identical_merged().page())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.replayers.iter().map(|replayer| replayer.name.as_str())
    }

    fn labels(&self) -> Vec<String> {
        self.replayers.iter().map(Replayer::label).collect()
    }

    fn plies(&self) -> impl Iterator<Item = &Ply> {
        self.games.iter().flat_map(ReplayedGame::replayed)
    }

    /// The players, the one who starts first, and the occasion.
    fn title(&self, game: &ReplayedGame) -> String {
        let occasion = if game.occasion.is_empty() { String::new() } else { format!(", {}", game.occasion) };
        format!("{} v {}{occasion}", game.player(self.white_starts), game.player(!self.white_starts))
    }

    /// In words where Black starts, since records then differ on whose score comes first.
    fn result<'a>(&self, game: &'a ReplayedGame) -> &'a str {
        match game.result.as_str() {
            "1-0" if !self.white_starts => "White won",
            "0-1" if !self.white_starts => "Black won",
            result => result,
        }
    }

    /// The numbers of the replayers that are real machines, oldest first. What-ifs and engines belong to no era.
    fn eras(&self) -> impl Iterator<Item = usize> {
        (0..self.replayers.len()).filter(|&at| self.replayers[at].model.as_ref().is_some_and(|it| !it.machine.what_if))
    }

    /// The earliest machine that chooses the move played, unless the answer of an earlier one is missing.
    fn first_to_find(&self, ply: &Ply) -> Option<usize> {
        self.eras()
            .find(|&era| ply.answer(era).is_none_or(|choice| choice.agrees))
            .filter(|&era| ply.answer(era).is_some())
    }

    fn has_machines(&self) -> bool {
        self.replayers.iter().any(|replayer| replayer.model.is_some())
    }

    fn is_capped(&self, replayer: usize) -> bool {
        self.plies().filter_map(|ply| ply.answer(replayer)).any(|choice| choice.capped)
    }

    /// The sentence that says which machines did not get their whole budgets, if any did not.
    fn cap_note(&self) -> Option<String> {
        let capped = self.replayers.iter().enumerate().filter(|&(at, _)| self.is_capped(at));
        let capped: Vec<_> = capped.flat_map(|(_, replayer)| replayer.names()).collect();
        let merged =
            self.replayers.iter().filter(|replayer| !replayer.also_stands_for.is_empty()).map(|replayer| {
                format!(" {} then make the very same search, so they are shown as one.", replayer.label())
            });
        (!capped.is_empty()).then(|| {
            format!(
                "* The search limit stopped {} early, so depths marked * are lower bounds, and the whole budget might \
                 choose another move.{} To go further, raise the limit, for fewer --games or --moves.",
                format::list(&capped),
                merged.collect::<Vec<_>>().concat()
            )
        })
    }
}

impl fmt::Display for ReplayReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.with_identical_merged();
        let games = (self.games.len() <= ROWS_SHOWN).then(|| self.games_table(|game| self.result(game)));
        let moves = (1..=ROWS_SHOWN).contains(&self.plies().count()).then(|| shown.moves_table());
        self.searches.failure_note().iter().try_for_each(|note| writeln!(f, "{note}"))?;
        writeln!(f, "{}", self.headline)?;
        games.into_iter().chain(moves).chain([shown.summary_table()]).try_for_each(|table| writeln!(f, "\n{table}"))?;
        let notes = [
            shown.comparison_note(),
            shown.cap_note(),
            self.partial_note.clone(),
            self.has_machines().then(|| history::CAVEAT.into()),
        ];
        notes.into_iter().flatten().try_for_each(|note| write!(f, "\n{note}"))
    }
}
