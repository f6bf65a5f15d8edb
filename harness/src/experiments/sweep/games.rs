//! Each combination's Elo against the engine as it was given.

use std::path::Path;

use anyhow::{Result, ensure};
use plybench_engines::{Limits, Spec};
use plybench_reports::Interval;
use plybench_reports::sweep::{Dimension, Games, Sweep};

use super::{Grid, SweepPlan, grid};
use crate::experiments::duels::{self, Played};
use crate::matches::Player;
use crate::runner::{RunFolder, RunOptions, Status};

/// More than this are better left to `tune`, in which every game tells of every value.
const MOST_RATED: usize = 32;

pub(crate) struct Matches {
    subjects: Vec<(String, Option<[Player; 2]>)>,
    games: usize,
}

impl Matches {
    /// `base` is the grid's first engine, and `defaults` are the combinations that leave their engine as it is.
    pub(crate) fn new(grid: &Grid, base: &Spec, defaults: &[usize], (games, limits): (usize, Limits)) -> Result<Self> {
        let count = grid.contenders.len();
        ensure!(
            count <= MOST_RATED,
            "--games rates at most {MOST_RATED} combinations, not {count}; `plybench tune` can search a wide range"
        );
        let subjects = grid.contenders.iter().enumerate().map(|(place, contender)| {
            let player = Player { name: contender.name.clone(), ..Player::new(contender.spec.clone(), limits) };
            let plays = !is_opponent(&grid.dimensions, defaults, place);
            (subject(&grid.dimensions, place), plays.then(|| [player, Player::new(base.clone(), limits)]))
        });
        Ok(Self { subjects: subjects.collect(), games })
    }

    pub(crate) fn play(self, parent: &Path, options: &RunOptions) -> Result<()> {
        duels::play(self.subjects, self.games, parent, options)
    }
}

/// Adds what the matches under `parent` show, if there are any, and returns how they ended.
pub(super) fn rate(plan: &SweepPlan, sweep: &mut Sweep, parent: &RunFolder) -> Result<Status> {
    let subjects = (0..sweep.points.len()).map(|place| subject(&plan.dimensions, place));
    let Played { elo, games, opponent, status } = Played::read(parent, subjects)?;
    sweep.games = opponent.zip(games).map(|(against, games)| Games { against, games });
    for (place, (point, elo)) in sweep.points.iter_mut().zip(elo).enumerate() {
        let is_level = sweep.games.is_some() && is_opponent(&plan.dimensions, &plan.defaults, place);
        point.elo = elo.or(is_level.then(|| Interval::exact(0.0)));
    }
    Ok(status)
}

fn subject(dimensions: &[Dimension], place: usize) -> String {
    let settings = dimensions.iter().zip(grid::combination(dimensions, place));
    settings.map(|(dimension, value)| format!("{}={value}", dimension.key)).collect::<Vec<_>>().join(",")
}

/// Whether a combination is the first engine as it was given, which need not play itself.
fn is_opponent(dimensions: &[Dimension], defaults: &[usize], place: usize) -> bool {
    defaults.contains(&place) && place < grid::size(grid::varied(dimensions))
}
