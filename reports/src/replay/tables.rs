//! The tables of a replay.

use super::{Choice, Ply, ReplayReport, ReplayedGame};
use crate::{Cell, Table, format, row};

impl ReplayReport {
    pub(super) fn summary_table(&self) -> Table {
        let has_eras = self.eras().count() > 1 && self.compared_plies().next().is_some();
        let rows = self.replayers.iter().enumerate().map(|(index, replayer)| {
            let (model, mark) = (replayer.model.as_ref(), if self.is_capped(index) { "*" } else { "" });
            let budgets = replayer.span(|model| format::compact(model.budget as f64));
            let firsts = || self.compared_plies().filter(|ply| self.first_to_find(ply) == Some(index)).count();
            row![
                replayer.label(),
                replayer.span(|model| model.machine.year.to_string()),
                model.map(|model| &model.machine.engine),
                model.zip(budgets).map(|(model, text)| Cell::number(model.budget as f64, text)),
                self.answers(index).count(),
                self.mean_depth(index).map(|depth| Cell::number(depth, format::fixed(depth, 1) + mark)),
                self.agreement(index).map(|share| Cell::percent(share, 1)),
                (has_eras && self.eras().take_while(|&era| self.has_answers(era)).any(|era| era == index)).then(firsts)
            ]
        });
        let header = ["replayed as", "year", "engine", "budget", "moves", "mean depth", "same move", "first to find"];
        Table::new(header).rows(rows).without_empty_columns()
    }

    /// A row for each move that is replayed, with each replayer's move and depth.
    pub(super) fn moves_table(&self) -> Table {
        let plies = self.games.iter().flat_map(|game| game.plies.iter().enumerate().map(move |ply| (game, ply)));
        let link = self.linker();
        let rows = plies.filter(|(_, (_, ply))| !ply.choices.is_empty()).map(|(game, (before, ply))| {
            let played = link(Cell::from(&ply.label), game.number, before);
            let mut row = row![(self.games.len() > 1).then_some(game.number), played];
            row.extend(ply.choices.iter().map(|choice| Cell::from(choice.as_ref().map(Choice::brief))));
            row.push(self.first_found_by(ply));
            row
        });
        let labels = self.labels();
        let header = ["game", "played"].into_iter().chain(labels.iter().map(String::as_str)).chain(["first found by"]);
        Table::new(header).rows(rows).without_empty_columns()
    }

    /// Makes a cell lead to a game after so many moves, if the board has that game.
    fn linker(&self) -> impl Fn(Cell, usize, usize) -> Cell {
        let last = self.games_that_fit().last().map_or(0, |game| game.number);
        move |cell, game, moves| if game <= last { cell.leading_to(&format!("game={game}&move={moves}")) } else { cell }
    }

    pub(super) fn games_table<'a>(&'a self, result: impl Fn(&'a ReplayedGame) -> &'a str) -> Table {
        let link = self.linker();
        let rows = self.games.iter().map(|it| {
            row![
                link(Cell::from(it.number), it.number, 0),
                &it.white,
                &it.black,
                &it.occasion,
                result(it),
                it.plies.len()
            ]
        });
        Table::new(["game", "white", "black", "occasion", "result", "plies"]).rows(rows)
    }

    pub(super) fn moves_csv(&self) -> Table {
        let header = "game,ply,move_number,side,player,played,played_name,engine,status,depth,nodes,score,best_move,\
                      best_move_name,same_move,capped,first_found_by,position";
        let mut table = Table::new(header.split(','));
        for game in &self.games {
            for (number, ply) in (1_usize..).zip(&game.plies) {
                let choices = self.names().zip(&ply.choices);
                for (name, choice) in choices.filter_map(|(name, choice)| Some((name, choice.as_ref()?))) {
                    table.push(row![
                        game.number,
                        number,
                        ply.number,
                        if ply.is_white { "white" } else { "black" },
                        game.player(ply.is_white),
                        &ply.played.text,
                        &ply.played.name,
                        name,
                        choice.failure.as_deref().unwrap_or("ok"),
                        choice.depth,
                        choice.nodes,
                        choice.score.map(|score| format!("{}{score}", if choice.is_mate { "#" } else { "" })),
                        choice.chosen.as_ref().map(|chosen| &chosen.text),
                        choice.chosen.as_ref().map(|chosen| &chosen.name),
                        choice.failure.is_none().then_some(choice.agrees),
                        choice.failure.is_none().then_some(choice.capped),
                        self.first_found_by(ply),
                        &ply.position
                    ]);
                }
            }
        }
        table
    }

    fn first_found_by(&self, ply: &Ply) -> Cell {
        self.first_to_find(ply).map(|replayer| &self.replayers[replayer].name).into()
    }
}
