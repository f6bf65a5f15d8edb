//! A check for people: on a terminal, in Markdown, and as a page.

use std::fmt;

use super::{ChangedPosition, CheckReport, EngineCheck, Measure, MeasureCheck};
use crate::page::{Page, Section};
use crate::run::RunReport;
use crate::{Cell, Table, format, row};

/// The changed positions that a terminal or a pull request shows for each engine.
const POSITIONS_SHOWN: usize = 10;
const HOW_TO_ACCEPT: &str = "If the change is intended, record it and commit the baseline:";

impl CheckReport {
    fn verdict(&self) -> String {
        let outcome = match (self.passed(), self.accepted) {
            (true, _) => "Check passed",
            (false, true) => "Change accepted",
            (false, false) => "Check FAILED",
        };
        format!("{outcome} against {} ({})", self.baseline, self.setup)
    }

    fn needs_accepting(&self) -> bool {
        !self.passed() && !self.accepted
    }

    /// The report for a job summary or a pull request.
    pub fn to_markdown(&self) -> String {
        let mut text =
            format!("## {} {}\n", if self.needs_accepting() { "❌" } else { "✅" }, format::markdown(&self.verdict()));
        for engine in &self.engines {
            text += &format!("\n### {}\n\n{}", format::markdown(&engine.headline()), engine.totals().to_markdown());
            if !engine.changed.is_empty() {
                text += &format!("\n{}\n\n{}", engine.caption(), engine.moved(POSITIONS_SHOWN).to_markdown());
            }
        }
        if self.needs_accepting() {
            // No text can close an indented block, as it could a fenced one.
            text += &format!("\n{HOW_TO_ACCEPT}\n\n    {}\n", format::one_line(&self.accept));
        }
        text
    }

    /// The report as a page, with every changed position.
    pub fn page(&self, run: &RunReport) -> Page {
        let engines = self.engines.iter().map(|engine| {
            let totals = Section::new(&engine.name).prose(engine.headline()).table(engine.totals());
            totals.table(engine.moved(usize::MAX))
        });
        let accept = Section::new("Accepting the change").prose(HOW_TO_ACCEPT).code(&self.accept);
        run.framed("Regression check", engines.chain(self.needs_accepting().then_some(accept))).lead(self.verdict())
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for engine in &self.engines {
            writeln!(f, "{engine}\n")?;
        }
        write!(f, "{}.", format::one_line(&self.verdict()))?;
        if self.needs_accepting() {
            write!(f, "\n{HOW_TO_ACCEPT}\n    {}", format::one_line(&self.accept))?;
        }
        Ok(())
    }
}

impl EngineCheck {
    fn headline(&self) -> String {
        let (name, positions) = (&self.name, format::counted(self.positions, "position"));
        match (self.faults.is_empty(), self.changed.len()) {
            (true, 0) => format!("{name}: unchanged on {positions}"),
            (true, changed) => format!("{name}: within its thresholds, with {changed} of {positions} changed"),
            (false, _) => format!("{name}: {}", self.faults.join("; ")),
        }
    }

    fn totals(&self) -> Table {
        let line = |total: &MeasureCheck| {
            let outcome = total.allowed.as_ref().map_or("", |_| if total.passed { "ok" } else { "FAILED" });
            let [before, after, change] = then_and_now(total.measure, total.before, total.after);
            row![total.measure.key(), before, after, change, total.allowed.as_deref().unwrap_or("any"), outcome]
        };
        Table::new(["measure", "baseline", "now", "change", "allowed", "result"]).rows(self.measures.iter().map(line))
    }

    fn caption(&self) -> String {
        match self.changed.len() {
            ..=POSITIONS_SHOWN => "The positions that changed:".into(),
            changed => format!("The {POSITIONS_SHOWN} positions that moved most, of {changed}:"),
        }
    }

    fn moved(&self, most: usize) -> Table {
        let line = |moved: &ChangedPosition| {
            let [before, after] = [moved.nodes_before, moved.nodes_after].map(|nodes| nodes.map(|nodes| nodes as f64));
            let [before, after, change] = then_and_now(Measure::Nodes, before, after);
            row![moved.index, &moved.id, before, after, change, moved.differences.join(", ")]
        };
        let table = Table::new(["#", "position", "baseline nodes", "now", "change", "also"]);
        table.rows(self.changed.iter().take(most).map(line)).without_empty_columns()
    }
}

impl fmt::Display for EngineCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", format::one_line(&self.headline()), self.totals())?;
        if !self.changed.is_empty() {
            write!(f, "\n\n{}\n\n{}", self.caption(), self.moved(POSITIONS_SHOWN))?;
        }
        Ok(())
    }
}

fn then_and_now(measure: Measure, before: Option<f64>, after: Option<f64>) -> [Cell; 3] {
    let change = |(before, after): (f64, f64)| {
        Cell::number((after - before) / before.max(1.0), measure.show_change(before, after))
    };
    [measure.cell(before), measure.cell(after), before.zip(after).map(change).into()]
}
