//! Each commit's Elo against the one before. Every match has a run folder of its own under `games/`, so that games can
//! be added to a finished trend.

use anyhow::Result;
use plybench_engines::{Building, Limits};
use plybench_reports::format;
use serde::de::IgnoredAny;

use super::{Commit, Walk};
use crate::matches::{self, Player};
use crate::runner::{RunFolder, RunOptions};

pub(super) fn match_folder(earlier: &Commit, later: &Commit) -> String {
    format!("games/{}-{}", earlier.short(), later.short())
}

impl Walk<'_> {
    /// Plays, or resumes, a match between each commit that was measured and the last such before it.
    pub(crate) fn play(&self, games: usize, limits: Limits, folder: &RunFolder, options: &RunOptions) -> Result<()> {
        let results = folder.results::<IgnoredAny>()?;
        let commits: Vec<&Commit> = results.successes().map(|(job, _)| &self.trend.commits[job]).collect();
        for (pair, number) in commits.windows(2).zip(1..).take_while(|_| !options.is_stopped()) {
            let (earlier, later) = (pair[0], pair[1]);
            let player = |commit| {
                let spec = self.engine_at(commit, Building::Once, &options.stop)?;
                anyhow::Ok(Player::new(spec.for_games(), limits))
            };
            let stage = options.stage(folder.path(), &match_folder(earlier, later));
            let duel = match (|| matches::duel([player(later)?, player(earlier)?], games, &stage))() {
                Err(_) if options.is_stopped() => break,
                duel => duel?,
            };
            let (all, elo) = (commits.len() - 1, format::interval(duel.elo, 0));
            log::info!("Match {number} of {all}: {} is worth {elo} Elo against {}.", later.short(), earlier.short());
        }
        Ok(())
    }
}
