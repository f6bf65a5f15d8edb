//! The results of matches, round robins and gauntlets.

mod page;
mod records;
mod text;

pub use records::{EloModel, Forfeit, Hypothesis, MatchReport, Pairing, Results, SprtState, Standing, Strength};
pub use text::elo_text;

use crate::{Cell, Output, Table, WriteError, row};

const FORMAT: u32 = 1;

const RESULT_COLUMNS: [&str; 5] = ["games", "wins", "draws", "losses", "score"];

impl MatchReport {
    /// Writes `match.json`, the CSV files, the figures and `report.html`.
    pub fn write(&self, output: &Output) -> Result<(), WriteError> {
        output.versioned_json("match.json", FORMAT, self)?;
        output.table("standings.csv", &self.standings_csv())?;
        output.table("pairings.csv", &self.pairings_csv())?;
        if let Some(sprt) = &self.sprt {
            let rows = sprt.path.iter().enumerate().map(|(pair, &llr)| row![2 * (pair + 1), llr]);
            output.table("sprt.csv", &Table::new(["games", "llr"]).rows(rows))?;
        }
        output.page("report.html", self.page())
    }

    fn standings_csv(&self) -> Table {
        let rows = self.engines.iter().map(|standing| {
            let Standing { engine, limits, rating, forfeits, moves, .. } = standing;
            let rating = row![engine, limits, rating.map(|r| r.value), rating.map(|r| r.low), rating.map(|r| r.high)];
            let means = row![standing.mean_depth, standing.mean_nodes, standing.mean_time_ms, standing.mean_cpu_ms];
            [rating, result_cells(&standing.results), row![*forfeits, *moves], means].concat()
        });
        let rating = ["engine", "limits", "rating", "rating_low", "rating_high"];
        let effort = ["forfeits", "moves", "mean_depth", "mean_nodes", "mean_time_ms", "mean_cpu_ms"];
        Table::new([&rating[..], &RESULT_COLUMNS, &effort].concat()).rows(rows)
    }

    fn pairings_csv(&self) -> Table {
        let rows = self.pairings.iter().map(|Pairing { engine, opponent, results }| {
            let Strength { elo, elo_low, elo_high, .. } = results.strength;
            [row![engine, opponent, elo, elo_low, elo_high], result_cells(results)].concat()
        });
        Table::new([["engine", "opponent", "elo", "elo_low", "elo_high"], RESULT_COLUMNS].concat()).rows(rows)
    }
}

fn result_cells(results: &Results) -> Vec<Cell> {
    row![results.games, results.wins, results.draws, results.losses, results.strength.score]
}
