//! What engines' trees are made of. `Display` gives the terminal form.

mod figures;
mod techniques;

use std::collections::BTreeMap;
use std::fmt;

pub use techniques::{Firings, write_techniques};

use crate::format::{counted, list, one_line, percent};
use crate::page::{Page, Section};
use crate::{Cell, Interval, Output, Table, WriteError, row};

/// A saving measured on fewer null move cuts than this is mostly chance.
const FEWEST_CUTS: u64 = 30;
const NOTHING: &str = "No position has a result from every engine, so no trees are shown.";

/// The nodes of some part of a tree, and a value for each of [`AnatomyReport::shares`].
pub type Shares = (u64, Vec<Option<f64>>);

/// One engine's trees over a suite. Intervals are 95% intervals over the positions.
#[derive(Clone, Default)]
pub struct Profile {
    /// The engine's name.
    pub engine: String,
    /// The positions, in words.
    pub scope: String,
    /// The mean of the last completed iteration.
    pub mean_depth: Option<f64>,
    /// All the trees together.
    pub total: Shares,
    /// Each ply, from the root.
    pub by_ply: Vec<Shares>,
    /// The shares of PV, Cut and All nodes at each ply, to the median depth.
    pub node_types: Vec<[Option<Interval>; 3]>,
    /// The shares of the beta cutoffs by move number: 1, 2, 3, 4, 5 to 8, and later.
    pub cutoffs: [Option<Interval>; 6],
    /// If any move was reduced, for PV, Cut and All nodes: their share of those, and the share searched again.
    pub reductions: Option<[[Option<Interval>; 2]; 3]>,
    /// By the plies left: the null move cuts, and how many times larger the searches avoided are than the probes.
    pub probe_savings: Vec<(u64, Option<Interval>)>,
    /// By each technique's key: what it did in all, and by the depth left.
    pub techniques: BTreeMap<String, (Firings, Vec<Firings>)>,
    /// The nodes with each depth left, which is 0 in quiescence.
    pub nodes_by_depth: Vec<u64>,
}

/// All that `plybench anatomy` shows.
pub struct AnatomyReport {
    /// The names of the suites, or the part of them that every engine has finished, in words.
    pub suites: String,
    /// The positions of that.
    pub positions: usize,
    /// The limits of each search, in words.
    pub limits: String,
    /// Further facts of the method, as name and value.
    pub method: Vec<(String, String)>,
    /// Input lines that were not used.
    pub skipped: Vec<String>,
    /// The names of the shares that the tables have.
    pub shares: Vec<&'static str>,
    /// Terms and their meanings.
    pub definitions: Vec<(&'static str, &'static str)>,
    /// Those that have results, in the run's order.
    pub engines: Vec<Profile>,
    /// The warning for a run that has not finished.
    pub partial_note: Option<String>,
    /// The warning that some searches failed.
    pub failure_note: Option<String>,
    /// The board viewer of its positions.
    pub viewer: Section,
}

impl AnatomyReport {
    /// Writes the page and its figures.
    pub fn write(&self, output: &Output) -> Result<(), WriteError> {
        let engines = self.engines.iter().zip(1..).map(|(profile, number)| {
            let name = |figure| format!("{figure}-{number}");
            Section::new(&profile.engine)
                .figures(profile.node_types_figure(&name("node-types")))
                .figures(profile.cutoffs_figure(&name("cutoffs")))
                .figures(profile.reductions_figure(&name("reductions")))
                .figures(profile.probe_savings_chart().map(|chart| chart.figure(&name("probe-savings"))))
                .figures(profile.firing_figure(&name("techniques")))
                .prose("How often each technique acts")
                .table(profile.technique_table())
                .prose("The nodes at each ply")
                .table(self.by_ply_table(profile))
        });
        let scope = self.engines.first().map_or("", |profile| &profile.scope);
        let method =
            Section::new("Method").facts([("Positions", scope), ("Limits", &self.limits)]).facts(self.method.clone());
        let page =
            Page::new(format!("Inside the search trees of {}", self.suites)).wide().partial(self.partial_note.as_ref());
        let page = self.failure_note.iter().fold(page, Page::notice);
        let totals =
            Section::new("Each engine's trees in total").table(self.summary_table()).facts(self.definitions.clone());
        output.page(
            "report.html",
            page.lead(self.finding()).sections((!self.engines.is_empty()).then_some(totals)).sections(engines.chain([
                self.viewer.clone(),
                method,
                Section::new("Skipped lines").list(&self.skipped),
            ])),
        )
    }

    fn finding(&self) -> String {
        let share = |of: &Profile| Some(format!("{} for {}", percent(of.cutoffs[0]?.value, 1), of.engine));
        let shares: Vec<_> = self.engines.iter().filter_map(share).collect();
        if self.engines.is_empty() {
            return NOTHING.to_owned();
        } else if shares.is_empty() {
            return "These trees have no cutoffs.".to_owned();
        }
        format!(
            "The better a search orders its moves, the more of its cutoffs come from the first move that it tries. \
             That share is {}.",
            list(&shares)
        )
    }

    fn summary_table(&self) -> Table {
        let labels = |of: &Profile| row![&of.engine, of.mean_depth.map(|depth| Cell::fixed(depth, 1))];
        self.table(&["engine", "mean depth"], self.engines.iter().map(|profile| (labels(profile), &profile.total)))
    }

    fn by_ply_table(&self, profile: &Profile) -> Table {
        self.table(&["ply"], profile.by_ply.iter().enumerate().map(|(ply, shares)| (row![ply], shares)))
    }

    fn table<'a>(&self, labels: &[&str], rows: impl Iterator<Item = (Vec<Cell>, &'a Shares)>) -> Table {
        let rows = rows.map(|(labels, (nodes, shares))| {
            let shares = shares.iter().map(|share| share.map(|share| Cell::percent(share, 1)).into());
            labels.into_iter().chain(row![*nodes]).chain(shares).collect()
        });
        Table::new(labels.iter().chain(&["nodes"]).chain(&self.shares).copied()).rows(rows).without_empty_columns()
    }
}

impl fmt::Display for AnatomyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (positions, limits, table) = (counted(self.positions, "position"), &self.limits, self.summary_table());
        self.failure_note.iter().try_for_each(|note| writeln!(f, "{}\n", one_line(note)))?;
        if self.engines.is_empty() {
            writeln!(f, "{NOTHING}")?;
        } else {
            writeln!(f, "In total: the last completed iteration on {positions}, {limits}\n\n{table}")?;
            writeln!(f, "\nThe report explains each column.")?;
        }
        for profile in &self.engines {
            writeln!(f, "\n{}, by ply\n\n{}", one_line(&profile.engine), self.by_ply_table(profile))?;
            if !profile.techniques.is_empty() {
                let (engine, table) = (one_line(&profile.engine), profile.firing_table());
                writeln!(
                    f,
                    "\n{engine}: the share of the nodes at which each technique acts, by the depth left\n\n{table}"
                )?;
            }
        }
        self.partial_note.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}
