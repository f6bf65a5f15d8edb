//! How much worse each total may get.

use std::collections::BTreeMap;
use std::fmt;

use plybench_reports::check::{Direction, Total};
use serde::{Deserialize, Serialize};

use crate::runner::values;

pub(crate) type Thresholds = BTreeMap<Total, Allowed>;

/// Whether any change at all fails: only a threshold on something but time relaxes that.
pub(super) fn is_exact(thresholds: &Thresholds) -> bool {
    thresholds.keys().all(|&measure| measure == Total::Time)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Allowed {
    Percent(f64),
    /// In the measure's own unit.
    Amount(f64),
}

impl Allowed {
    pub(super) fn permits(self, measure: Total, before: f64, after: f64) -> bool {
        /// So that exactly 10% more is within 10%.
        const ROUNDING: f64 = 1.0 + 1e-9;
        let worsening = if measure.better() == Direction::Smaller { after - before } else { before - after };
        let room = match self {
            Self::Percent(percent) => before * percent / 100.0,
            Self::Amount(amount) => amount,
        };
        worsening <= room * ROUNDING
    }

    /// With the sign of a change for the worse: `+5%`, `-1`.
    pub(super) fn signed(self, measure: Total) -> String {
        format!("{}{self}", if measure.better() == Direction::Smaller { '+' } else { '-' })
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Percent(percent) => write!(f, "{percent}%"),
            Self::Amount(amount) => write!(f, "{amount}"),
        }
    }
}

impl From<Allowed> for String {
    fn from(allowed: Allowed) -> Self {
        allowed.to_string()
    }
}

impl TryFrom<String> for Allowed {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
        let allowed = match text.trim().strip_suffix('%') {
            Some(percent) => number(percent).map(Self::Percent),
            None => number(&text).or_else(|| Some(values::count(&text).ok()? as f64)).map(Self::Amount),
        };
        allowed.ok_or_else(|| format!("`{text}` is not an amount such as 5% or 2; it has no sign"))
    }
}

/// Reads `MEASURE=AMOUNT`.
pub(crate) fn parse_threshold(text: &str) -> Result<(Total, Allowed), String> {
    let keys = Total::ALL.map(Total::key).join(", ");
    let (key, amount) = text.split_once('=').ok_or_else(|| format!("expected MEASURE=AMOUNT, with one of {keys}"))?;
    let measure = Total::ALL.into_iter().find(|measure| measure.key().eq_ignore_ascii_case(key.trim()));
    let measure = measure.ok_or_else(|| format!("there is no measure `{key}`; there are {keys}"))?;
    match (measure, Allowed::try_from(amount.to_owned())) {
        (Total::Time, Ok(Allowed::Amount(_)) | Err(_)) => Err("time takes a percentage, as in time=20%".into()),
        (_, allowed) => Ok((measure, allowed?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_worsening_past_the_threshold_fails() {
        for (text, before, passing, failing) in [
            ("nodes=10%", 1000.0, [1100.0, 1.0], 1101.0),
            ("nodes=2k", 1000.0, [3000.0, 0.0], 3001.0),
            ("EBF=0.1", 2.3, [2.4, 1.5], 2.41),
            ("solved=0", 7.0, [7.0, 9.0], 6.0),
            ("points=5%", 200.0, [190.0, 300.0], 189.0),
        ] {
            let (measure, allowed) = parse_threshold(text).unwrap();
            assert!(passing.iter().all(|&after| allowed.permits(measure, before, after)), "{text}");
            assert!(!allowed.permits(measure, before, failing), "{text}");
        }
    }

    #[test]
    fn bad_thresholds_are_refused() {
        for text in ["nodes", "node=5%", "nodes=-5%", "nodes=NaN", "nodes=inf%", "solved=", "time=5", "time=5ms"] {
            assert!(parse_threshold(text).is_err(), "{text}");
        }
    }
}
