//! Moves as a reference engine scores them.

mod records;

use std::fmt;

pub use records::{LossRow, MeanLoss};
use serde::Serialize;

use crate::figure::{Axis, Category, CategoryChart, Figure, Heading, Mark, Palette, Panel};
use crate::page::{Page, Section};
use crate::run::RunReport;
use crate::{Cell, Output, Table, WriteError, format, row};

const FORMAT: u32 = 1;
/// The movers whose phases a figure or a terminal shows.
const MOST_MOVERS: usize = 5;
const MISTAKES_IN_TERMINAL: usize = 10;
const MISTAKES_ON_PAGE: usize = 200;
const NOT_STRENGTH: &str = "Losses show where moves go wrong, by one engine's opinion. Only games measure strength.";
const METHOD: &str = "A move's loss is the reference's score for the position, minus its score after the move, so the \
    reference's own move loses nothing. Same move is how often that move was chosen. The brackets hold 95% intervals. \
    They come from resampling whole games where there are ten or more, and otherwise single moves.";

/// What a reference engine found. `Display` gives the terminal form.
#[derive(Serialize)]
pub struct JudgeReport {
    /// What was judged, in words.
    pub subject: String,
    /// The reference and its limits, in words.
    pub reference: String,
    /// Whether the moves are those played in games.
    pub is_played: bool,
    /// What losses are counted in.
    #[serde(skip)]
    pub unit: &'static str,
    /// The least that a mistake loses: in that unit, and in expected score.
    #[serde(skip)]
    pub least_mistake: (u64, f64),
    /// For each mover its total, then its phases.
    pub tallies: Vec<MeanLoss>,
    /// What a reader must know to weigh them.
    pub notes: Vec<String>,
    /// The positions in `mistakes.epd`.
    pub suite_positions: usize,
    /// Every judged move.
    #[serde(skip)]
    pub rows: Vec<LossRow>,
}

impl JudgeReport {
    fn mover(&self) -> &'static str {
        if self.is_played { "player" } else { "engine" }
    }

    fn movers(&self) -> impl Iterator<Item = &[MeanLoss]> {
        self.tallies.chunk_by(|a, b| a.engine == b.engine)
    }

    fn scope(&self) -> String {
        format!("{}; judged by {}", self.subject, self.reference)
    }

    /// The costliest first.
    fn mistakes(&self) -> Vec<&LossRow> {
        let mut mistakes: Vec<&LossRow> = self.rows.iter().filter(|row| row.mistake).collect();
        mistakes.sort_by(|a, b| b.loss_score.total_cmp(&a.loss_score));
        mistakes
    }

    fn findings(&self) -> Vec<String> {
        if self.rows.is_empty() {
            return vec!["No move has been judged.".to_owned()];
        }
        let (mistakes, moves) = (self.mistakes(), format::counted(self.rows.len(), "move"));
        let Some(worst) = mistakes.first() else { return vec![format!("The reference finds no mistake in {moves}.")] };
        let LossRow { engine, move_name, best_name, id, loss_cp, .. } = worst;
        let (count, suite) =
            (format::counted(mistakes.len(), "mistake"), format::counted(self.suite_positions, "position"));
        vec![
            format!("The reference finds {count} in {moves}; the suite mistakes.epd has {suite}."),
            format!(
                "The worst is {move_name} by {engine}, which loses {} {} against {best_name}: {id}",
                format::count(*loss_cp),
                self.unit
            ),
        ]
    }

    fn tally_table(&self, movers: usize) -> Table {
        let line = |tally: &MeanLoss| {
            row![
                tally.mover(),
                tally.phase.unwrap_or("all"),
                tally.moves,
                Cell::interval(tally.loss_cp, 1),
                Cell::interval(tally.loss_score.map(|share| share * 100.0), 2),
                Cell::percent(tally.best_moves as f64 / tally.moves as f64, 0),
                tally.mistakes,
            ]
        };
        let loss = format!("loss, {}", self.unit);
        let header = [self.mover(), "phase", "moves", &loss, "expected score lost, %", "same move", "mistakes"];
        Table::new(header).rows(self.movers().take(movers).flatten().map(line))
    }

    fn phases_csv(&self) -> Table {
        let header = "engine,phase,moves,loss_cp,loss_cp_low,loss_cp_high,loss_score,loss_score_low,loss_score_high,\
                      best_moves,mistakes";
        Table::new(header.split(',')).rows(self.tallies.iter().map(|tally| {
            let mut cells = row![tally.mover(), tally.phase.unwrap_or("all"), tally.moves];
            cells.extend([tally.loss_cp, tally.loss_score].map(Some).into_iter().flat_map(Cell::with_ends));
            cells.extend(row![tally.best_moves, tally.mistakes]);
            cells
        }))
    }

    /// `link` gives the first column, which leads to the board.
    fn mistake_table(&self, most: usize, link: impl Fn(&LossRow) -> Option<Cell>) -> Table {
        let line = |row: &LossRow| {
            let scores =
                row.best_score.as_ref().zip(row.score.as_ref()).map(|(best, score)| format!("{best} → {score}"));
            let mut cells = row![link(row), &row.engine, &row.move_name, &row.best_name];
            cells.extend(row![scores, row.loss_cp, Cell::percent(row.loss_score, 0), &row.id]);
            cells
        };
        let header = ["#", self.mover(), "played", "best", "score", "loss", "expected score lost", "where"];
        Table::new(header).rows(self.mistakes().into_iter().take(most).map(line)).without_empty_columns()
    }

    fn figure(&self) -> Option<Figure> {
        let shown: Vec<&MeanLoss> = self.movers().take(MOST_MOVERS).flatten().collect();
        let palette = Palette::new(self.movers().take(MOST_MOVERS).map(|tallies| tallies[0].mover()));
        let rows = shown.iter().map(|tally| {
            let name = format!("{}, {}", tally.mover(), tally.phase.unwrap_or("all moves"));
            let mark = |loss, label| Mark::new(loss).label(label).hollow(tally.phase.is_some());
            Category::new(name, palette.style(tally.mover()))
                .mark(mark(tally.loss_cp, format::fixed(tally.loss_cp.value, 0)))
                .mark(mark(tally.loss_score, format::percent(tally.loss_score.value, 1)))
        });
        let axes = [Axis::linear(format!("Loss, {}", self.unit)), Axis::linear("Expected score lost").percent()];
        let heading = Heading::new("Mean loss of a move, by phase of the game").subtitle(self.scope());
        let heading = heading.note("Lines are 95% intervals. Less is better.");
        let panels = axes.map(|axis| Panel::dots(axis.including(0.0)));
        (!shown.is_empty()).then(|| CategoryChart::new(heading, panels, rows).figure("loss-by-phase"))
    }

    /// Writes `losses.csv`, `phases.csv`, `judge.json`, `report.html` and its figure.
    pub fn write(&self, output: &Output, run: &RunReport) -> Result<(), WriteError> {
        output.csv("losses.csv", &self.rows)?;
        output.table("phases.csv", &self.phases_csv())?;
        output.versioned_json("judge.json", FORMAT, self)?;
        let losses = Section::new("How much a move loses, by phase of the game")
            .figures(self.figure())
            .table(self.tally_table(usize::MAX));
        let link = |row: &LossRow| {
            let engine = run.engines.iter().position(|engine| engine.summary.engine == row.engine).unwrap_or(0);
            Some(Cell::from(row.index).leading_to(&format!("position={}&by={}", row.index, engine + 1)))
        };
        let (points, expected) = (self.least_mistake.0, format::percent(self.least_mistake.1, 0));
        let threshold = format!("A mistake loses at least {points} {} and {expected} of expected score.", self.unit);
        let mut mistakes = Section::new("The worst mistakes").board_table(self.mistake_table(MISTAKES_ON_PAGE, link));
        if !self.mistakes().is_empty() {
            mistakes = mistakes.note(
                "Scores are the reference's, for the side that moves, before and after the move; #3 is a win in 3 \
                 moves. losses.csv has every move.",
            );
        }
        let sections = [losses.note(METHOD).note(threshold).note(NOT_STRENGTH), mistakes];
        let page = run.framed(format!("Moves judged by {}", self.reference), sections);
        let page = self.notes.iter().fold(page, Page::notice);
        output.page("report.html", self.findings().into_iter().fold(page, Page::lead))
    }
}

impl fmt::Display for JudgeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings().iter().try_for_each(|line| writeln!(f, "{}", format::one_line(line)))?;
        writeln!(f, "\n{}\n", format::one_line(&self.scope()))?;
        if !self.tallies.is_empty() {
            writeln!(f, "{}\n", self.tally_table(MOST_MOVERS))?;
        }
        if self.movers().count() > MOST_MOVERS {
            writeln!(f, "phases.csv has the other {}s.\n", self.mover())?;
        }
        if !self.mistakes().is_empty() {
            writeln!(f, "The worst mistakes:\n\n{}\n", self.mistake_table(MISTAKES_IN_TERMINAL, |_| None))?;
        }
        self.notes.iter().try_for_each(|line| writeln!(f, "{}", format::one_line(line)))?;
        write!(f, "{NOT_STRENGTH}")
    }
}
