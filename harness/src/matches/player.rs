//! An engine with the limits that it plays under.

use std::fmt;

use anyhow::{Result, ensure};
use plybench_engines::{Limits, MAX_DEPTH, Spec, TimeControl};
use plybench_positions::GameKind;
use plybench_reports::format;
use serde::{Deserialize, Serialize};

use crate::measure::parse_spec;

/// What a player may spend: limits on each move, a clock for the game, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub(crate) limits: Limits,
    pub(crate) time_control: Option<TimeControl>,
}

impl Allowance {
    /// The nodes for each move, in every command that plays. Bad pruning seldom acts in shorter searches, and longer
    /// ones leave too few games.
    pub(crate) const USUAL_NODES: u64 = 20_000;
    /// Short games can reward a search for pruning too much, so a gain must hold in games this many times as long.
    pub(crate) const CONFIRMING_FACTOR: u32 = 4;

    pub(crate) fn of_clock(control: TimeControl) -> Self {
        Self { time_control: Some(control), ..Self::default() }
    }

    /// `factor` times as much. A ply counts as a doubling.
    pub(crate) fn times(self, factor: u32) -> Self {
        let Limits { depth, nodes, time, clock } = self.limits;
        let limits = Limits {
            depth: depth.map(|depth| (depth + factor.ilog2()).min(MAX_DEPTH)),
            nodes: nodes.map(|nodes| nodes.saturating_mul(factor.into())),
            time: time.map(|time| time.saturating_mul(factor)),
            clock,
        };
        Self { limits, time_control: self.time_control.map(|control| control.times(factor.into())) }
    }

    /// The same for a machine that takes `factor` times as long over a search.
    pub(super) fn slowed_by(self, factor: f64) -> Self {
        let limits = Limits { time: self.limits.time.map(|time| time.mul_f64(factor)), ..self.limits };
        Self { limits, time_control: self.time_control.map(|control| control.times(factor)) }
    }

    /// Whether the speed and load of the machine can change a game.
    pub(crate) fn is_timed(&self) -> bool {
        self.limits.time.is_some() || self.time_control.is_some()
    }
}

impl From<Limits> for Allowance {
    fn from(limits: Limits) -> Self {
        Self { limits, time_control: None }
    }
}

impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.limits.depth.map(|depth| format!("depth {depth}")),
            self.limits.nodes.map(|nodes| format!("{} nodes", format::count(nodes))),
            self.limits.time.map(|time| format!("{} a move", format::millis(time.as_secs_f64() * 1000.0))),
            self.time_control.map(|control| format!("clock {control}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// One side of a match.
#[derive(Clone, Debug)]
pub struct Player {
    pub(crate) name: String,
    pub(crate) spec: Spec,
    pub(crate) allowance: Allowance,
}

impl Player {
    /// `spec`, under its own name, with these limits on each move unless it has limits of its own.
    pub fn new(spec: Spec, limits: Limits) -> Self {
        Self::sharing(spec, limits.into())
    }

    pub(crate) fn sharing(spec: Spec, shared: Allowance) -> Self {
        let own = Allowance {
            limits: Limits { clock: None, ..spec.limits_or(shared.limits) },
            time_control: spec.time_control(),
        };
        let allowance = if spec.has_limits() { own } else { shared };
        Self { name: spec.name().trim().to_owned(), spec: spec.pinned(), allowance }
    }

    /// The same in games that are `factor` times as long.
    pub(crate) fn longer(&self, factor: u32) -> Self {
        Self { allowance: self.allowance.times(factor), ..self.clone() }
    }

    /// Reads a SPEC. If it has limits, they replace all of `shared`.
    pub(crate) fn parse(text: &str, game: GameKind, shared: Allowance) -> Result<Self> {
        let player = Self::sharing(parse_spec(text, game)?.for_games(), shared);
        ensure!(player.allowance != Allowance::default(), "`{text}` has no clock, so it needs a depth, nodes or time");
        Ok(player)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_in_a_spec_replace_the_shared_ones() {
        let parse = |text| Player::parse(text, GameKind::Chess, Limits::nodes(5).into());
        let own = parse("tt,depth=3,nmp=true").unwrap();
        assert_eq!((own.name.as_str(), own.allowance), ("tt,depth=3,nmp=true", Limits::depth(3).into()));
        assert_eq!(own.spec.values()["nmp"], "true");
        assert_eq!(parse("tt,name=old,tc=1+0.01").unwrap().name, "old");
        assert_eq!(parse("tt,tc=inf").unwrap().allowance.to_string(), "5 nodes");
        let clocked = Allowance { time_control: "1".parse().ok(), ..Allowance::default() };
        assert!(Player::parse("tt,tc=inf", GameKind::Chess, clocked).is_err());
        assert_eq!(parse("tt").unwrap().allowance.to_string(), "5 nodes");
        assert!(format!("{:#}", parse("tt,time=5").unwrap_err()).contains("needs its unit"));
    }
}
