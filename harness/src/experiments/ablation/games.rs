//! Each technique's worth in games: the whole engine against itself without it.

use anyhow::Result;
use plybench_engines::Limits;
use plybench_reports::ablation::Ablation;
use plybench_reports::format::counted;

use super::{AblationPlan, WHOLE};
use crate::experiments::budget::Budget;
use crate::experiments::duels::{self, Played};
use crate::experiments::field::{self, BudgetedGames};
use crate::matches::{self, Player, Tournament};
use crate::measure::{Contender, Measurement};
use crate::runner::{RunFolder, RunOptions, Status};

const EQUAL_TIME: &str = "equal-time";

impl AblationPlan {
    /// Plays, or resumes, so many games for each technique, under the same limits. `engines` are the plan's.
    pub(crate) fn play_matches(
        &self,
        engines: &[Contender],
        (games, limits): (usize, Limits),
        folder: &RunFolder,
        options: &RunOptions,
    ) -> Result<()> {
        let subjects = self.techniques.iter().zip(&engines[1..]).map(|(technique, without)| {
            (technique.clone(), Some([&engines[WHOLE], without].map(|it| Player::new(it.spec.clone(), limits))))
        });
        duels::play(subjects.collect(), games, folder.path(), options)
    }

    /// Plays the techniques in turn at equal time, for what is left of the budget. A variant that has no result on any
    /// position is left out.
    pub(crate) fn spend(
        &self,
        engines: &[Contender],
        games: BudgetedGames,
        folder: &RunFolder,
        options: &RunOptions,
    ) -> Result<()> {
        options.go_on()?;
        let searches = Measurement::read(folder, self.plan.clone())?;
        let mut working = Vec::from_iter((0..self.lossless()).map(Some).zip(engines.iter().cloned()));
        if !field::keep_working(&mut working, &searches) {
            return Ok(());
        }
        let mut budget = games.grant(folder, matches::has_faults(folder, EQUAL_TIME)?, options)?;
        let engines = Vec::from_iter(working.into_iter().map(|(_, engine)| engine));
        let gauntlet = Tournament::open_ended(games.players(&engines, "speeds", folder, options)?, games.book);
        options.announce("The whole engine against each variant, at equal time");
        let options = &options.stage(folder.path(), EQUAL_TIME);
        budget.spend(folder, 1.0, options, |deadline| gauntlet.play_until(deadline, |_| false, options))
    }

    /// Adds what the games under `folder` show, and returns how they ended. Those at equal time come before others.
    pub(super) fn rate(&self, ablation: &mut Ablation, folder: &RunFolder) -> Result<Status> {
        let Played { elo, games, status, .. } = Played::read(folder, &self.techniques)?;
        ablation.without.iter_mut().zip(elo).for_each(|(variant, elo)| variant.elo = elo);
        ablation.games = games;
        let Some(stage) = folder.stage(EQUAL_TIME)? else {
            let is_due = Budget::read(folder)?.is_granted();
            ablation.notes.extend(is_due.then(|| "Partial results: the games have not begun.".into()));
            return Ok(status);
        };
        let (played, of_games) = matches::write_outputs(&stage)?;
        ablation.notes.extend(played.partial.then(|| "Partial results: the games have not finished.".into()));
        ablation.notes.extend(played.failure_note());
        let Some(fewest) = played.pairings.iter().map(|it| it.results.games as usize).filter(|&games| games > 0).min()
        else {
            ablation
                .notes
                .extend((!played.partial).then(|| "The budget was too short for a game of each technique.".into()));
            return Ok(status.max(of_games));
        };
        for variant in &mut ablation.without {
            let pairing = played.pairings.iter().find(|pairing| pairing.opponent == variant.engine);
            variant.elo = pairing.and_then(|pairing| pairing.results.strength.elo());
        }
        let (each, limits) = (counted(fewest, "game"), &played.engines[WHOLE].limits);
        ablation.games = Some(format!("{each} each at equal time ({limits} for the whole engine)"));
        ablation.games_page = Some(format!("{EQUAL_TIME}/report.html"));
        Ok(status.max(of_games))
    }
}
