//! Whether a changed search is really better or worse.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::paired::Quantity;
use crate::{Cell, Interval, Table, format, row};

/// What a change did, to one measure or to all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The same result on every position.
    #[default]
    Unchanged,
    /// Changed, but not clearly by more than the margin.
    Noise,
    /// Less work or more accuracy, and neither is worse.
    Better,
    /// More work or less accuracy, and neither is better.
    Worse,
    /// Less work and less accuracy, or more of both. Only games can settle it.
    Mixed,
    /// Some search gave no result.
    Failed,
}

impl Verdict {
    /// Its name in files.
    pub fn key(self) -> &'static str {
        match self {
            Self::Unchanged => "unchanged",
            Self::Noise => "noise",
            Self::Better => "better",
            Self::Worse => "worse",
            Self::Mixed => "mixed",
            Self::Failed => "failed",
        }
    }

    pub(crate) fn words(self) -> &'static str {
        if self == Self::Noise { "changed within noise" } else { self.key() }
    }

    /// Whether `check --significant` lets it through.
    pub fn passes(self) -> bool {
        matches!(self, Self::Unchanged | Self::Noise | Self::Better)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key())
    }
}

/// One measure, before and after. `Display` gives `nodes to depth +44.0% (+41.2 to +46.9)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    /// What is measured.
    pub measure: Quantity,
    /// The positions on which both sides have it.
    pub positions: usize,
    /// The mean before: geometric for nodes.
    pub before: f64,
    /// The mean after.
    pub after: f64,
    /// The mean ratio or difference, with its 95% interval.
    pub change: Interval,
    /// The change that the whole interval must pass, in the unit of `change`. Without one, the measure only informs.
    pub margin: Option<f64>,
    /// Unchanged, noise, better or worse.
    pub verdict: Verdict,
}

impl Shift {
    /// A change, or an end of its interval, without the unit: `+4.2`.
    fn number(&self, change: f64) -> String {
        format::signed(self.measure.as_step(change), if self.measure == Quantity::Depth { 2 } else { 1 })
    }

    fn unit(&self) -> &'static str {
        match self.measure {
            ratio if ratio.is_ratio() => "%",
            Quantity::Depth => " plies",
            _ => " points",
        }
    }

    pub(crate) fn amount(&self) -> String {
        self.number(self.change.value) + self.unit()
    }

    /// Positions show work and accuracy. Only games make an engine better or worse.
    pub(crate) fn words(&self) -> &'static str {
        match (self.verdict, self.measure) {
            (Verdict::Better, Quantity::Nodes) => "less work",
            (Verdict::Worse, Quantity::Nodes) => "more work",
            (Verdict::Better, Quantity::Depth) => "deeper",
            (Verdict::Worse, Quantity::Depth) => "less deep",
            (Verdict::Better, _) => "more accurate",
            (Verdict::Worse, _) => "less accurate",
            (verdict, _) => verdict.key(),
        }
    }

    fn cells(&self) -> Vec<Cell> {
        let Self { measure, positions, before, after, change, margin, .. } = *self;
        let range = Cell::range(change, |end| self.number(end));
        let margin = margin.map(|margin| self.number(margin).replace('+', "±") + self.unit());
        let (amount, margin) = (Cell::number(change.value, self.amount()), margin.unwrap_or("not judged".into()));
        row![measure.words(), positions, measure.cell(before), measure.cell(after), amount, range, margin, self.words()]
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Interval { low, high, .. } = self.change;
        write!(f, "{} {}", self.measure.words(), self.amount())?;
        if low < high {
            write!(f, " ({} to {})", self.number(low), self.number(high))?;
        }
        Ok(())
    }
}

/// A verdict with its evidence. `Display` gives it in a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    /// What the change did as a whole.
    pub verdict: Verdict,
    /// The positions with a result on both sides.
    pub positions: usize,
    /// Those whose nodes, depth, move or score differ.
    pub changed: usize,
    /// The positions on which the later engine has no result.
    pub failed: usize,
    /// What it did to each quantity.
    pub shifts: Vec<Shift>,
}

impl Assessment {
    /// The mean change of a quantity, if both sides have it.
    pub fn change(&self, measure: Quantity) -> Option<Interval> {
        Some(self.shift(measure)?.change)
    }

    /// What the change did to a quantity, if both sides have it.
    pub fn shift(&self, measure: Quantity) -> Option<&Shift> {
        self.shifts.iter().find(|shift| shift.measure == measure)
    }

    /// Its verdict in a few words, such as `less work`.
    pub(crate) fn words(&self) -> String {
        let is_clear = matches!(self.verdict, Verdict::Better | Verdict::Worse);
        let deciding = self.shifts.iter().filter(|shift| shift.margin.is_some() && shift.verdict == self.verdict);
        if is_clear {
            format::list(&deciding.map(Shift::words).collect::<Vec<_>>())
        } else {
            self.verdict.words().into()
        }
    }

    /// A row for each measure.
    pub(super) fn table(&self) -> Table {
        let header = ["measure", "positions", "before", "after", "change", "95% interval", "margin", "finding"];
        Table::new(header).rows(self.shifts.iter().map(Shift::cells))
    }

    /// What the table means.
    pub(crate) fn legend<'a>(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let lines = [
            Some(
                "The margin is the least change that counts. A measure has changed only if its whole 95% \
                 interval lies beyond it.",
            ),
            self.shift(Quantity::Accuracy).map(|_| "Accuracy changes in percentage points."),
            self.shift(Quantity::AccuracyAtEqualNodes).map(|_| {
                "Accuracy at equal nodes stops both searches after the same number of nodes. It does not decide the \
                 verdict."
            }),
        ];
        lines.into_iter().flatten()
    }

    /// A warning, if work was compared and accuracy could not be.
    pub fn lack_of_answers(&self) -> Option<&'static str> {
        (self.shift(Quantity::Accuracy).is_none() && self.failed == 0)
            .then_some("These positions have no answers, so pruning that saves nodes passes whatever it overlooks.")
    }

    /// Why it has its verdict, in a line.
    pub(crate) fn reason(&self) -> String {
        let positions = format::counted(self.positions, "position");
        let is_told = |shift: &&Shift| match self.verdict {
            Verdict::Noise => shift.margin.is_some(),
            Verdict::Mixed => true,
            verdict => shift.margin.is_some() && shift.verdict == verdict,
        };
        let told: Vec<String> = self.shifts.iter().filter(is_told).map(Shift::to_string).collect();
        match self.verdict {
            Verdict::Unchanged => format!("the same nodes, moves and scores on {positions}"),
            Verdict::Failed if self.failed == 0 => "no position has a result on both sides".into(),
            Verdict::Failed => format!("no result on {}", format::counted(self.failed, "position")),
            _ if told.is_empty() => {
                format!("{} of {positions} changed, with no nodes or answers to compare", self.changed)
            }
            _ => told.join(", "),
        }
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.words(), self.reason())
    }
}
