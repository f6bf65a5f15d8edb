//! A pair of games between engines that exist for that pair alone, as in tuning and in a race.

use std::sync::atomic::AtomicBool;

use plybench_engines::{Failure, Spec};
use plybench_positions::{GameRecord, Side};
use serde::{Deserialize, Serialize};

use super::game::{self, Seat};
use super::{Plan, Tournament};
use crate::runner::JobFailure;

/// What is kept of such a pair.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bout {
    /// The first engine's wins less its losses.
    pub(crate) lead: i8,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) forfeits: Vec<JobFailure>,
}

impl Bout {
    /// Whether an engine forfeited by misbehaving.
    pub(crate) fn has_fault(&self) -> bool {
        self.forfeits.iter().any(game::is_fault)
    }
}

impl Tournament {
    /// Plays the opening of `round` with each colour, between two SPECs, each in the place of one of the plan's engines.
    pub(crate) fn bout(
        &self,
        plan: &Plan,
        mut sides: [(usize, &Spec); 2],
        round: usize,
        stop: &AtomicBool,
    ) -> Result<Bout, Failure> {
        let mut engines = [sides[0].1.build()?, sides[1].1.build()?];
        let mut bout = Bout { lead: 0, forfeits: Vec::new() };
        for first_side in [Side::White, Side::Black] {
            engines.iter_mut().try_for_each(|engine| engine.reset())?;
            let [white, black] = &mut engines;
            let [of_white, of_black] = sides.map(|(place, _)| &plan.engines[place]);
            let seats = [Seat::new(of_white, &mut **white), Seat::new(of_black, &mut **black)];
            let game = game::play(plan, GameRecord::new(self.book.opening(round)), seats, stop)?;
            bout.lead += game.half_points(first_side) as i8 - 1;
            bout.forfeits.extend(game.forfeit);
            engines.reverse();
            sides.reverse();
        }
        Ok(bout)
    }
}
