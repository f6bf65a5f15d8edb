//! How long the games of a comparison are, and the searches that stand in for them.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use plybench_engines::{Control, FailureKind, Limits, Spec, TimeControl};
use plybench_positions::GameKind;
use serde::{Deserialize, Serialize};

use crate::matches::Allowance;
use crate::measure::PositionSet;

/// A game reaches deeper than a lone search of its length, as its table is already filled.
const SUITE_FACTOR: u32 = 5;
/// The share of a clock that an engine spends on a long move.
const MOVES_A_CLOCK: u32 = 15;
const POSITIONS_TRIED: usize = 3;

/// What each move of a game may take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GameLength {
    /// The base's nodes. They cost the same on a busy machine.
    Nodes(u64),
    Clock(TimeControl),
}

impl GameLength {
    pub(crate) const USUAL: Self = Self::Nodes(Allowance::USUAL_NODES);

    pub(crate) fn nodes(self) -> Option<u64> {
        match self {
            Self::Nodes(nodes) => Some(nodes),
            Self::Clock(_) => None,
        }
    }

    /// The clock for games that need one.
    pub(crate) fn clock(self) -> TimeControl {
        match self {
            Self::Nodes(_) => short_clock(),
            Self::Clock(control) => control,
        }
    }

    /// Limits that go at least as deep as the games.
    pub(crate) fn suite_limits(self) -> Limits {
        match self {
            Self::Nodes(nodes) => Limits::nodes(nodes.saturating_mul(SUITE_FACTOR.into())),
            Self::Clock(control) => {
                let time = control.base() / MOVES_A_CLOCK + 2 * control.increment();
                Limits::time(Duration::from_millis(time.as_millis().max(1) as u64))
            }
        }
    }

    /// Limits under which a search should repeat.
    pub(crate) fn trial_limits(self, game: GameKind) -> Limits {
        self.nodes().map_or(Limits::depth(game.facts().usual_depth), Limits::nodes)
    }

    /// This length, or a clock if nodes cannot measure out an engine's effort, and then the reason.
    pub(crate) fn possible_for<'a>(
        self,
        engines: impl IntoIterator<Item = &'a Spec>,
        positions: &PositionSet,
        stop: &AtomicBool,
    ) -> (Self, Option<String>) {
        let obstacle = |spec: &Spec| {
            let (name, limits) = (spec.name(), Limits::nodes(self.nodes()?));
            if spec.threads() > 1 {
                return Some(format!("{name} has several threads"));
            }
            (!obeys(spec, limits, positions, stop)).then(|| format!("{name} does not keep to a limit on nodes"))
        };
        let reason = engines.into_iter().find_map(obstacle);
        (if reason.is_some() { Self::Clock(short_clock()) } else { self }, reason)
    }
}

/// For a fast engine, its moves are a little longer than those of [`GameLength::USUAL`].
pub(super) fn short_clock() -> TimeControl {
    "1+0.01".parse().expect("this is a time control")
}

/// An engine that only looks at the limit now and then would turn a share of 10% more into nothing or into double. One
/// that fails in another way passes here, since its jobs will report that.
fn obeys(spec: &Spec, limits: Limits, positions: &PositionSet, stop: &AtomicBool) -> bool {
    let (Some(limit), true, Ok(mut engine)) = (limits.nodes, spec.is_outside(), spec.build()) else { return true };
    let mut most = 0;
    for record in positions.records.iter().take(POSITIONS_TRIED) {
        let control = Control::default().stop_on(stop);
        match engine.reset().and_then(|()| engine.analyse(&record.position, &limits, control)) {
            Ok(analysis) => most = most.max(analysis.nodes.unwrap_or(0)),
            Err(failure) => return !matches!(failure.kind, FailureKind::IgnoredLimit | FailureKind::Unsupported),
        }
    }
    (limit / 4..=limit.saturating_add(limit / 4)).contains(&most)
}
