//! What a run found, in sentences.

use super::{EngineReport, RunReport, SummaryRow};
use crate::{Interval, format};

/// More engines than this are counted, not named.
pub(super) const MOST_NAMED: usize = 3;

impl RunReport {
    /// What the summaries show, the most important first, a paragraph each.
    pub fn findings(&self) -> Vec<String> {
        let found = [self.width_finding(), self.solve_finding(), self.article_finding()];
        found.into_iter().flatten().collect()
    }

    /// What was searched and how far, such as `300 positions of wacnew.epd; depth 8`.
    pub(crate) fn scope(&self) -> String {
        let each = if self.limits.ends_with("nodes") && !self.limits.contains(';') { " each" } else { "" };
        [self.searched.clone(), format!("{}{each}", self.limits)]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("; ")
    }

    pub(super) fn summaries(&self) -> impl Iterator<Item = &SummaryRow> {
        self.engines.iter().map(|engine| &engine.summary)
    }

    fn compared_summaries(&self) -> impl Iterator<Item = &SummaryRow> {
        self.compared().iter().map(|engine| &engine.summary).filter(|summary| summary.positions > summary.failed)
    }

    fn width_finding(&self) -> Option<String> {
        let mut widths: Vec<(&str, Interval)> = self
            .compared_summaries()
            .filter_map(|summary| Some((summary.engine.as_str(), summary.ebf_interval()?)))
            .collect();
        widths.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let shown = |ebf: &Interval| format::fixed(ebf.value, 2);
        Some(match &widths[..] {
            [] if self.summaries().all(|summary| summary.positions == summary.failed) => {
                "No search gave a result.".to_owned()
            }
            [] if self.compared().is_empty() => {
                "No position has a result from every engine, so the engines are not compared.".to_owned()
            }
            [] => {
                "No branching factor could be measured: that needs node counts, and a search of at least 3 plies that \
                 finds no mate."
                    .to_owned()
            }
            [(name, ebf)] => {
                let interval = Some(ebf).filter(|ebf| ebf.low < ebf.high).map(|ebf| {
                    format!(" (95% interval {} to {})", format::fixed(ebf.low, 2), format::fixed(ebf.high, 2))
                });
                format!("{name} has an effective branching factor of {}{}.", shown(ebf), interval.unwrap_or_default())
            }
            [(narrow, least), .., (wide, most)] => {
                let overlap = if least.high >= most.low { " Their 95% intervals overlap." } else { "" };
                let (most, least) = (shown(most), shown(least));
                format!(
                    "The effective branching factor ranges from {most} for {wide} to {least} for {narrow}.{overlap}"
                )
            }
        })
    }

    pub(super) fn solve_finding(&self) -> Option<String> {
        let mut rates: Vec<(&SummaryRow, f64)> =
            self.compared_summaries().filter_map(|summary| Some((summary, summary.solve_rate()?))).collect();
        rates.sort_by(|a, b| b.1.total_cmp(&a.1));
        let share = |summary: &SummaryRow| {
            let solved = format::count(summary.solved.unwrap_or(0) as u64);
            format!("{solved} of {}", format::counted(summary.solvable, "position"))
        };
        let named = |rate: f64| {
            let names: Vec<&str> = rates.iter().filter(|it| it.1 == rate).map(|it| it.0.engine.as_str()).collect();
            if names.len() > MOST_NAMED { format!("{} engines", names.len()) } else { format::list(&names) }
        };
        Some(match rates[..] {
            [] if self.compared_summaries().any(|summary| summary.ebf.is_some()) => {
                "These positions have no answers, so the run cannot show whether a search saves work by overlooking \
                 good moves."
                    .to_owned()
            }
            [] => return None,
            [(only, _)] => format!("{} solved {}.", only.engine, share(only)),
            [(best, most), .., (_, least)] if most == least => format!("Each engine solved {}.", share(best)),
            [(best, most), .., (worst, least)] => format!(
                "{} solved the most, {}, and {} the fewest, {}.",
                named(most),
                share(best),
                named(least),
                share(worst)
            ),
        })
    }

    fn article_finding(&self) -> Option<String> {
        let pair = |engine: &EngineReport| {
            let (ebf, article) = (format::fixed(engine.summary.ebf?, 2), &engine.article.as_ref()?.label);
            Some(format!("{} {ebf} ({article})", engine.summary.engine))
        };
        let pairs: Vec<String> = self.compared().iter().filter_map(pair).collect();
        (!pairs.is_empty())
            .then(|| format!("The measured factors, with the article's in brackets: {}.", format::list(&pairs)))
    }
}
