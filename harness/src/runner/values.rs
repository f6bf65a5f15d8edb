//! Numbers as people type them: `2M`, `1_000_000`, `100ms`.

use std::time::Duration;

pub(crate) use plybench_engines::quantity::{count, depth, milliseconds as duration};

const MAX_WORKERS: usize = 4096;

/// A number of threads.
pub(crate) fn workers(text: &str) -> Result<usize, String> {
    let number = text.trim().parse().ok().filter(|number| (1..=MAX_WORKERS).contains(number));
    number.ok_or_else(|| format!("expected a whole number from 1 to {MAX_WORKERS}"))
}

/// A time with its unit, or 0.
pub(crate) fn budget(text: &str) -> Result<Duration, String> {
    if text.trim() == "0" { Ok(Duration::ZERO) } else { plybench_engines::quantity::duration(text) }
}

/// A [`count`] of things that are held in memory.
pub(crate) fn size(text: &str) -> Result<usize, String> {
    usize::try_from(count(text)?).map_err(|_| format!("it must be at most {}", usize::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact() {
        for (text, value) in [("7", 7), ("500k", 500_000), ("4.35M", 4_350_000), ("1_000", 1000), (".5 K", 500)] {
            assert_eq!(count(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn bad_counts_say_why() {
        for (text, why) in [
            ("0", "at least 1"),
            ("-5", "positive"),
            ("", "such as"),
            ("1,5M", "such as"),
            ("2Mb", "such as"),
            ("NaN", "such as"),
            ("1.5", "whole"),
            ("18446744073709551616", "at most"),
            ("99999999999999999999999999999999999999999T", "at most"),
        ] {
            assert!(count(text).unwrap_err().contains(why), "{text}");
        }
    }

    #[test]
    fn times_need_a_unit_and_a_sane_size() {
        for (text, millis) in [("100ms", 100), ("2s", 2000), ("0.25s", 250), ("3min", 180_000), ("1h", 3_600_000)] {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for (text, why) in [("100", "100ms or 100s"), ("0s", "at least"), ("-1s", "such as"), ("99999h", "a year")] {
            assert!(duration(text).unwrap_err().contains(why), "{text}");
        }
    }

    #[test]
    fn depths_are_bounded() {
        assert_eq!(depth("12"), Ok(12));
        assert!(["0", "101", "4294967297", "2.5", "-1"].iter().all(|text| depth(text).is_err()));
    }
}
