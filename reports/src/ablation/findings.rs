//! What an ablation shows, in sentences.

use super::{Ablation, Variant};
use crate::check::Verdict;
use crate::format;
use crate::paired::Quantity;

impl Ablation {
    pub(super) fn findings(&self) -> Vec<String> {
        [self.greatest_saving(), self.cause_of_misses(), self.verdicts().finding()].into_iter().flatten().collect()
    }

    fn lacks(&self, variant: &Variant) -> bool {
        self.coverage.without_results.contains(&variant.engine)
    }

    fn lacks_a_technique(&self) -> bool {
        self.without.iter().any(|variant| self.lacks(variant))
    }

    fn greatest_saving(&self) -> Option<String> {
        let savings = self.without.iter().filter_map(|variant| Some((variant, variant.nodes_ratio?.value)));
        let (variant, saving) = savings.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, saving)| *saving > 1.0)?;
        let among = if self.lacks_a_technique() { "Of the techniques with results, " } else { "" };
        let doubt = if variant.is_noise(Quantity::Nodes) { ", which is within noise" } else { "" };
        let (technique, factor) = (variant.technique(), format::significant(saving, 3));
        Some(format!(
            "{among}{technique} saves the most nodes: without it, the same depth takes {factor} times as many{doubt}."
        ))
    }

    fn cause_of_misses(&self) -> Option<String> {
        if self.positions == 0 || self.lacks(&self.whole) {
            return None;
        }
        let Some(solved) = self.whole.solved else {
            return Some("The positions have no answers, so there are no misses to explain.".into());
        };
        let most_hidden = self.without.iter().filter_map(|variant| variant.hidden).max();
        let blamed = || self.without.iter().filter(|variant| variant.hidden == most_hidden);
        let is_chance = blamed().all(|variant| variant.is_noise(Quantity::Accuracy));
        let doubt = if is_chance { " Over the whole suite, that change in accuracy is within noise." } else { "" };
        let blamed = blamed().map(Variant::technique).collect::<Vec<_>>().join(" or ");
        let of_these = if self.positions < self.coverage.planned { " of these" } else { "" };
        let misses = format!("The engine misses {}{of_these}", format::counted(self.solvable - solved, "position"));
        Some(match most_hidden {
            _ if solved == self.solvable && of_these.is_empty() => "The engine solves every position.".into(),
            _ if solved == self.solvable => "The engine misses none of these.".into(),
            Some(hidden @ 1..) => format!("{misses}; removing {blamed} solves {hidden}.{doubt}"),
            _ if self.lacks_a_technique() => format!("{misses}; the cause is not known without the other results."),
            _ => format!("{misses}; no single technique is to blame."),
        })
    }
}

impl Variant {
    fn is_noise(&self, quantity: Quantity) -> bool {
        let shift = self.assessment.as_ref().and_then(|assessment| assessment.shift(quantity));
        shift.is_some_and(|shift| shift.verdict == Verdict::Noise)
    }
}
