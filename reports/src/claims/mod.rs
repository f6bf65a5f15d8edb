//! Published claims beside what was measured.
//!
//! Reports use the types in [`by_interval`]. Those here have fewer verdicts, and are laid out by the same code.

pub mod by_interval;
mod layout;

use std::fmt;

use crate::figure::Figure;
use crate::page::Section;
use crate::{Interval, Output, Table, WriteError};

/// How a measurement bears on a claim, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It agrees.
    Holds,
    /// There is no measurement.
    NotRun,
    /// It nearly agrees.
    Close,
    /// It does not.
    Differs,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        by_interval::Verdict::from(*self).fmt(f)
    }
}

/// How a measured number is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// With this many decimals.
    Decimals(usize),
    /// A share, where 1 is all, as a percentage.
    Percent,
    /// A whole number.
    Count,
}

/// One number that bears on a claim.
#[derive(Clone, Debug)]
pub struct Measure {
    /// What it is.
    pub name: String,
    /// Its value with a 95% interval, if it could be measured.
    pub value: Option<Interval>,
    /// How it is shown.
    pub notation: Notation,
    /// The published value that it is judged by; empty if it is only context.
    pub article: String,
    /// The judgement, unless it is only context.
    pub verdict: Option<Verdict>,
    /// Whether it is extrapolated from smaller searches.
    pub is_extrapolated: bool,
}

impl Measure {
    /// The value with its interval, for people.
    pub fn shown(&self) -> String {
        by_interval::Measure::from(self).shown()
    }
}

/// A published statement, and the evidence on it.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// Its number in the list.
    pub number: usize,
    /// What is claimed.
    pub statement: String,
    /// How it was measured, or why it was not.
    pub method: String,
    /// The evidence. The first is the headline.
    pub measures: Vec<Measure>,
    /// The name of the figure that shows it.
    pub figure_name: String,
    /// That figure, unless it stands elsewhere on the page.
    pub figure: Option<Figure>,
}

impl Claim {
    /// A claim that has no number yet.
    pub fn new(statement: &str, method: &str, measures: Vec<Measure>, figure: Option<Figure>) -> Self {
        let figure_name = figure.as_ref().map_or("", Figure::name).to_owned();
        Self { number: 0, statement: statement.to_owned(), method: method.to_owned(), measures, figure_name, figure }
    }

    /// The worst verdict of its measures.
    pub fn verdict(&self) -> Verdict {
        self.measures.iter().filter_map(|measure| measure.verdict).max().unwrap_or(Verdict::NotRun)
    }
}

/// All the claims of a publication.
#[derive(Clone, Debug, Default)]
pub struct Claims {
    /// What the publication is called in headings: `article` or `paper`.
    pub source: &'static str,
    /// In their order.
    pub claims: Vec<Claim>,
    /// The rule that gives the verdicts.
    pub rule: String,
}

impl Claims {
    /// How many claims have each verdict, in a sentence.
    pub fn tally(&self) -> String {
        by_interval::Claims::from(self).tally()
    }

    /// One row a claim, with the measure that decided its verdict.
    pub fn summary_table(&self) -> Table {
        by_interval::Claims::from(self).summary_table()
    }

    /// The summary, for a page.
    pub fn summary_section(&self) -> Section {
        by_interval::Claims::from(self).summary_section()
    }

    /// Each claim with its measures, method and figure.
    pub fn evidence_section(&self) -> Section {
        by_interval::Claims::from(self).evidence_section()
    }

    /// Writes `claims.csv` (a row a claim), `claim-measures.csv` (a row a measure) and `claims.md`.
    pub fn write(&self, output: &Output) -> Result<(), WriteError> {
        by_interval::Claims::from(self).write(output)
    }
}

impl From<Verdict> for by_interval::Verdict {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Holds => Self::Holds,
            Verdict::NotRun => Self::NotRun,
            Verdict::Close => Self::Close,
            Verdict::Differs => Self::Differs,
        }
    }
}

impl From<&Measure> for by_interval::Measure {
    fn from(measure: &Measure) -> Self {
        let Measure { name, value, notation, article, verdict, is_extrapolated } = measure.clone();
        Self { name, value, notation, article, region: None, verdict: verdict.map(Into::into), is_extrapolated }
    }
}

impl From<&Claim> for by_interval::Claim {
    fn from(claim: &Claim) -> Self {
        let Claim { number, statement, method, measures, figure_name, figure } = claim.clone();
        let (measures, figures) = (measures.iter().map(Into::into).collect(), figure.into_iter().collect());
        let (verdict, remark) = (claim.verdict().into(), String::new());
        Self { number, topic: String::new(), statement, method, measures, verdict, remark, figure_name, figures }
    }
}

impl From<&Claims> for by_interval::Claims {
    fn from(claims: &Claims) -> Self {
        Self::new(claims.source, claims.claims.iter().map(Into::into).collect(), &claims.rule)
    }
}
