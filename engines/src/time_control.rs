//! Game clocks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Clock, quantity};

/// Time for the game, or for every `moves` moves, plus an increment after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    moves: Option<u32>,
    base: Duration,
    increment: Duration,
}

impl TimeControl {
    /// Reads a time control, or `inf` for none.
    pub fn parse_optional(text: &str) -> Result<Option<Self>, String> {
        if is_infinite(text) { Ok(None) } else { text.parse().map(Some) }
    }

    /// The time for the game, or for each period.
    pub fn base(self) -> Duration {
        self.base
    }

    /// What a player gains after each move.
    pub fn increment(self) -> Duration {
        self.increment
    }

    /// The same with `factor` times the time.
    #[must_use]
    pub fn times(self, factor: f64) -> Self {
        Self { base: self.base.mul_f64(factor), increment: self.increment.mul_f64(factor), ..self }
    }

    /// Both players' clocks before the first move.
    pub fn start(self) -> Clock {
        let Self { moves: moves_to_go, base, increment } = self;
        // Under `0+1` the first move has its increment too.
        let remaining = if base.is_zero() { increment } else { base };
        Clock { remaining, increment, opponent_remaining: remaining, opponent_increment: increment, moves_to_go }
    }
}

/// The time control that starts with the mover's clock.
impl From<Clock> for TimeControl {
    fn from(clock: Clock) -> Self {
        Self { moves: clock.moves_to_go, base: clock.remaining, increment: clock.increment }
    }
}

impl FromStr for TimeControl {
    type Err = String;

    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`, as cutechess and fastchess do. A time may also have a unit.
    fn from_str(text: &str) -> Result<Self, String> {
        const EXPECTED: &str = "expected a time control in seconds, such as 10+0.1, 2:30+1, 40/60 or 3min+2";
        let read = || {
            let (moves, rest) = text.split_once('/').unwrap_or(("0", text));
            let moves: u32 = if is_infinite(moves) { 0 } else { moves.trim().parse().ok()? };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
            let (base, increment) = (time(minutes, 60.0)? + time(seconds, 1.0)?, time(increment, 1.0)?);
            (!(base + increment).is_zero()).then_some(Self { moves: (moves > 0).then_some(moves), base, increment })
        };
        read().ok_or_else(|| EXPECTED.into())
    }
}

fn is_infinite(text: &str) -> bool {
    ["inf", "infinite"].iter().any(|word| text.trim().eq_ignore_ascii_case(word))
}

/// A time with its unit, or a number of `unit` seconds. Clocks scaled to a machine's speed have more digits than an
/// engine can be told, so those are cut to milliseconds.
fn time(text: &str, unit: f64) -> Option<Duration> {
    const LONGEST: f64 = 365.0 * 24.0 * 3600.0;
    match (text.trim().parse::<f64>(), text.trim().trim_end_matches(char::is_alphabetic).parse::<f64>()) {
        (Ok(number), _) => (0.0..=LONGEST)
            .contains(&(number * unit))
            .then(|| Duration::from_millis((number * unit * 1e6).round() as u64 / 1000)),
        (_, Ok(0.0)) => Some(Duration::ZERO),
        _ => quantity::milliseconds(text).ok(),
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        let moves = self.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
        let increment = if self.increment.is_zero() { String::new() } else { format!("+{}", seconds(self.increment)) };
        write!(f, "{moves}{}{increment}", seconds(self.base))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_as_in_fastchess_and_cutechess() {
        for (text, meaning) in [
            ("10+0.1", "10+0.1"),
            ("40/60", "40/60"),
            ("3min+2", "180+2"),
            ("500ms+0ms", "0.5"),
            ("2:30+1", "150+1"),
            ("40/2:00", "40/120"),
            ("40/2:0", "40/120"),
            ("0:0.5", "0.5"),
            ("1.5:00", "90"),
            ("0+1", "0+1"),
            ("40/60+0.5", "40/60+0.5"),
            ("inf/10s+0.29s", "10+0.29"),
            ("0/60", "60"),
            ("8.571428+0.085714", "8.571+0.085"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), meaning);
        }
        for text in ["", "0", "0+0", "40/0", "10+", "-1+1", "1+-1", "1e99", "nan", "inf+1", "a/b", "1+1+1", "1:2:3"] {
            assert!(TimeControl::parse_optional(text).is_err(), "{text}");
        }
        assert_eq!(["inf", "infinite"].map(TimeControl::parse_optional), [Ok(None), Ok(None)]);
        assert_eq!("0+1".parse::<TimeControl>().unwrap().start().remaining, Duration::from_secs(1));
    }
}
