//! A check for people: on a terminal, in Markdown, and as a page.

use std::fmt;

use super::{ChangedPosition, CheckReport, EngineCheck, Total, TotalCheck, Verdict};
use crate::page::{Page, Section};
use crate::run::RunReport;
use crate::{Cell, Table, format, row};

/// The changed positions that a terminal or a pull request shows for each engine.
const POSITIONS_SHOWN: usize = 10;
const HOW_TO_ACCEPT: &str = "If the change is intended, record it and commit the baseline:";
const HOW_TO_KEEP: &str = "To compare later changes with this gain, record it and commit the baseline:";
const HOW_TO_SETTLE: &str = "Work and accuracy moved the same way, and positions cannot tell whether that is a \
    gain. A match can:";

impl CheckReport {
    fn conclusion(&self) -> String {
        let outcome = match (self.passed(), self.accepted) {
            (true, _) => "Check passed",
            (false, true) => "Change accepted",
            (false, false) => "Check FAILED",
        };
        let gravest =
            self.engines.iter().filter(|it| it.verdict() == self.verdict()).find_map(|it| it.significance.as_ref());
        let verdict = gravest.map(|it| format!(": {}", it.assessment.words())).unwrap_or_default();
        format!("{outcome} against {} ({}){verdict}", self.baseline, self.setup)
    }

    fn has_failed(&self) -> bool {
        !self.passed() && !self.accepted
    }

    /// Why to record the results, if there is a reason.
    fn advice(&self) -> Option<&'static str> {
        let has_gained = self.verdict() == Some(Verdict::Better) && !self.accepted;
        // A failed search cannot be accepted.
        let is_acceptable = self.has_failed() && self.engines.iter().all(|engine| engine.failed == 0 && !engine.varies);
        is_acceptable.then_some(HOW_TO_ACCEPT).or(has_gained.then_some(HOW_TO_KEEP))
    }

    pub(super) fn markdown(&self) -> String {
        // No text can close an indented block, as it could a fenced one.
        let command = |why: &str, command: &str| format!("\n{why}\n\n    {}\n", format::one_line(command));
        let mark = if self.has_failed() { "❌" } else { "✅" };
        let mut text = format!("## {mark} {}\n", format::markdown(&self.conclusion()));
        for engine in &self.engines {
            text += &format!("\n### {}\n", format::markdown(&engine.headline()));
            text.extend(engine.tables().map(|table| format!("\n{}", table.to_markdown())));
            text.extend(engine.notes().iter().map(|note| format!("\n{}\n", format::markdown(note))));
            text.extend(engine.moved().map(|(caption, table)| format!("\n{caption}\n\n{}", table.to_markdown())));
            text.extend(engine.settle().map(|settle| command(HOW_TO_SETTLE, settle)));
        }
        text.extend(self.advice().map(|why| command(why, &self.accept)));
        text
    }

    /// The report as a page, with every changed position.
    pub fn page(&self, run: &RunReport) -> Page {
        let engines = self.engines.iter().map(|engine| {
            let section = engine.tables().fold(Section::new(&engine.name).prose(engine.headline()), Section::table);
            let section = engine.notes().into_iter().fold(section, Section::note);
            let section = engine.settle().into_iter().fold(section, |it, settle| it.prose(HOW_TO_SETTLE).code(settle));
            section.board_table(engine.changed_table(usize::MAX))
        });
        let accept = self.advice().map(|why| Section::new("Accepting the change").prose(why).code(&self.accept));
        run.framed("Regression check", engines.chain(accept)).lead(self.conclusion())
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.engines.iter().try_for_each(|engine| writeln!(f, "{engine}\n"))?;
        write!(f, "{}.", format::one_line(&self.conclusion()))?;
        self.advice().iter().try_for_each(|why| write!(f, "\n{why}\n    {}", format::one_line(&self.accept)))
    }
}

impl EngineCheck {
    fn headline(&self) -> String {
        let EngineCheck { name, positions, faults, changed, .. } = self;
        let positions = format::counted(*positions, "position");
        match (faults.is_empty(), changed.len(), &self.significance) {
            (false, ..) => format!("{name}: {}", faults.join("; ")),
            (true, 0, _) => format!("{name}: unchanged on {positions}"),
            (true, _, Some(evidence)) => format!("{name}: {}", evidence.assessment),
            (true, changed, None) => format!("{name}: within its thresholds, with {changed} of {positions} changed"),
        }
    }

    /// Beside a verdict, the totals matter only if a threshold holds them.
    fn tables(&self) -> impl Iterator<Item = Table> {
        let paired =
            self.significance.as_ref().map(|evidence| evidence.assessment.table()).filter(|table| !table.is_empty());
        let shows_totals = paired.is_none() || self.measures.iter().any(|total| total.allowed.is_some());
        paired.into_iter().chain((shows_totals && !self.has_no_result()).then(|| self.totals()))
    }

    /// As when it did not build. Its positions then all say the same.
    fn has_no_result(&self) -> bool {
        self.failed == self.positions
    }

    fn notes(&self) -> Vec<String> {
        if self.changed.is_empty() || self.has_no_result() {
            return Vec::new();
        }
        let finished = format::counted(self.positions - self.failed, "position");
        let extent = (self.failed > 0).then(|| format!("Both sides are counted only on the {finished} with a result."));
        let legend =
            self.significance.iter().flat_map(|it| it.assessment.legend().map(String::from).chain(it.notes.clone()));
        extent.into_iter().chain(legend).collect()
    }

    fn settle(&self) -> Option<&str> {
        self.significance.as_ref()?.settle.as_deref()
    }

    /// Under a verdict that passes, the positions that moved most are only the far ends of the noise.
    fn moved(&self) -> Option<(String, Table)> {
        if self.has_no_result() {
            return Some(("No search gave a result. For example:".into(), self.changed_table(1)));
        }
        let is_news = !self.changed.is_empty() && !self.verdict().is_some_and(Verdict::passes);
        is_news.then(|| (self.caption(), self.changed_table(POSITIONS_SHOWN)))
    }

    fn totals(&self) -> Table {
        let line = |total: &TotalCheck| {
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

    fn changed_table(&self, most: usize) -> Table {
        let line = |moved: &ChangedPosition| {
            let [before, after] = [moved.nodes_before, moved.nodes_after].map(|nodes| nodes.map(|nodes| nodes as f64));
            let [before, after, change] = then_and_now(Total::Nodes, before, after);
            row![moved.index, &moved.id, before, after, change, moved.differences.join(", ")]
        };
        let table = Table::new(["#", "position", "baseline nodes", "now", "change", "other changes"]);
        table.rows(self.changed.iter().take(most).map(line)).without_empty_columns()
    }
}

impl fmt::Display for EngineCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", format::one_line(&self.headline()))?;
        self.tables().try_for_each(|table| write!(f, "\n\n{table}"))?;
        self.notes()
            .iter()
            .enumerate()
            .try_for_each(|(at, note)| write!(f, "{}\n{note}", if at == 0 { "\n" } else { "" }))?;
        self.moved().iter().try_for_each(|(caption, table)| write!(f, "\n\n{caption}\n\n{table}"))?;
        self.settle().iter().try_for_each(|settle| write!(f, "\n\n{HOW_TO_SETTLE}\n    {}", format::one_line(settle)))
    }
}

fn then_and_now(measure: Total, before: Option<f64>, after: Option<f64>) -> [Cell; 3] {
    let change = |(before, after): (f64, f64)| {
        Cell::number((after - before) / before.max(1.0), measure.show_change(before, after))
    };
    [measure.cell(before), measure.cell(after), before.zip(after).map(change).into()]
}
