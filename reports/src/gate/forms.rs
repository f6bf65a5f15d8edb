//! A check against a base, in the forms that CI services read.

use serde_json::json;

use super::GateReport;
use crate::check::{Benchmark, CheckForms, Direction, JunitCase, Verdict, junit, pretty};
use crate::paired::Quantity;
use crate::{Interval, format};

/// The version of the JSON.
const FORMAT: u32 = 1;

impl CheckForms for GateReport {
    fn to_markdown(&self) -> String {
        let mark = if self.verdict.passes() { "✅" } else { "❌" };
        let mut text = format!("## {mark} {}\n", format::markdown(&self.sentence()));
        text.extend(self.explanation().map(|table| format!("\n{}", table.to_markdown())));
        text.extend(self.remarks().iter().map(|remark| format!("\n{}\n", format::markdown(remark))));
        text
    }

    fn to_junit(&self) -> String {
        let fault = (!self.verdict.passes()).then(|| self.sentence());
        let (name, verdict) = (&self.candidate, Some(self.verdict));
        junit(&self.base, [JunitCase { name, verdict, time: Default::default(), fault, details: self.to_string() }])
    }

    fn to_json(&self) -> String {
        let (results, strength) = (&self.results, &self.results.strength);
        let speed = |end: fn(Interval) -> f64| self.speed.map(end);
        pretty(&json!({
            "format": FORMAT,
            "passed": self.verdict.passes(),
            "verdict": self.verdict,
            "sentence": self.sentence(),
            "candidate": self.candidate,
            "base": self.base,
            "same_search": self.is_same_search,
            "elo": strength.elo,
            "elo_low": strength.elo_low,
            "elo_high": strength.elo_high,
            "games": results.games,
            "wins": results.wins,
            "draws": results.draws,
            "losses": results.losses,
            "game_limits": self.game_limits,
            "clock_games": self.clock_games,
            "speed_ratio": speed(|it| it.value),
            "speed_ratio_low": speed(|it| it.low),
            "speed_ratio_high": speed(|it| it.high),
            "positions": self.positions,
            "changed_moves": self.changed_moves,
            "measures": self.measures,
            "notes": self.notes,
        }))
    }

    /// These services chart numbers, so the verdict is one too: 1 for better, -1 for a failure, and otherwise 0.
    fn benchmarks(&self) -> Vec<Benchmark<'_>> {
        let verdict = if self.verdict.passes() { f64::from(self.verdict == Verdict::Better) } else { -1.0 };
        let of = |quantity| self.measures.iter().find(|it| it.measure == quantity).map(|it| it.b);
        let values = [
            ("verdict", "score", Direction::Bigger, Some(verdict)),
            ("elo", "Elo", Direction::Bigger, self.results.strength.elo),
            ("speed_ratio", "ratio", Direction::Bigger, self.speed.map(|speed| speed.value)),
            ("depth", "plies", Direction::Bigger, of(Quantity::Depth)),
            ("ebf", "ratio", Direction::Smaller, of(Quantity::Ebf)),
        ];
        let (engine, remark) = (&self.candidate, Some(self.sentence()));
        let benchmark = |(key, unit, better, value): (_, _, _, Option<f64>)| {
            Some(Benchmark { engine, key, unit, better, value: value?, remark: remark.clone() })
        };
        values.into_iter().filter_map(benchmark).collect()
    }
}
