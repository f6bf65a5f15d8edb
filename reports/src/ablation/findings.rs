//! What an ablation shows, in sentences.

use super::{Ablation, Variant};
use crate::check::Verdict;
use crate::format;
use crate::kit::extremes::Extreme;
use crate::matches::elo_text;
use crate::paired::Quantity;

impl Ablation {
    /// What games show, or else what saves the most nodes.
    pub(super) fn answer(&self) -> String {
        self.greatest_worth().unwrap_or_else(|| self.greatest_saving())
    }

    /// What follows the answer.
    pub(super) fn findings(&self) -> Vec<String> {
        let saving = self.greatest_worth().map(|_| self.greatest_saving());
        let advice = (self.games.is_none() && self.notes.is_empty())
            .then(|| "Only games show what a technique is worth: add --budget 10min.".to_owned());
        [self.doubtful_worth(), saving, advice, self.cause_of_misses(), self.verdicts().finding()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn lacks(&self, variant: &Variant) -> bool {
        self.coverage.without_results.contains(&variant.engine)
    }

    fn lacks_a_technique(&self) -> bool {
        self.without.iter().any(|variant| self.lacks(variant))
    }

    fn greatest_worth(&self) -> Option<String> {
        let played = || self.without.iter().filter_map(|variant| Some((variant.technique(), variant.elo?)));
        let games = self.games.as_ref().filter(|_| played().next().is_some())?;
        let clear = played().filter(|(_, elo)| elo.low > 0.0).map(|(technique, elo)| (technique, elo.value));
        let finding = match Extreme::both(clear, |elo| format::signed(elo, 0)) {
            Some([_, most]) => {
                let (_, elo) = played().find(|(technique, _)| *technique == most.names[0])?;
                let who = most.told("technique", ["shows the greatest worth", "tie for the greatest worth"]);
                format!("{who}, {} Elo", elo_text(elo))
            }
            None => "no technique clearly adds strength".to_owned(),
        };
        let unplayed = self.without.len() - played().count();
        let gap = (unplayed > 0)
            .then(|| format!("; that leaves out {} without games", format::counted(unplayed, "technique")));
        Some(format!("In {games}, {finding}{}.", gap.unwrap_or_default()))
    }

    /// The techniques that the engine is stronger without.
    fn doubtful_worth(&self) -> Option<String> {
        let harmful = self.without.iter().filter(|variant| variant.elo.is_some_and(|elo| elo.high < 0.0));
        let harmful: Vec<_> = harmful.map(Variant::technique).collect();
        let luck = if self.without.len() > 1 { ", though one interval in 40 lies so by chance" } else { "" };
        (!harmful.is_empty()).then(|| format!("The engine scored better without {}{luck}.", format::list(&harmful)))
    }

    fn greatest_saving(&self) -> String {
        let savings = || self.without.iter().filter_map(|it| Some((it.technique(), it.nodes_ratio?.value)));
        let among = if self.lacks_a_technique() { "Of the techniques with results, " } else { "" };
        let factor = |saving| format::significant(saving, 3);
        let Some([_, most]) = Extreme::both(savings().filter(|(_, saving)| *saving > 1.0), factor) else {
            return match savings().count() {
                0 => "No technique's saving of nodes could be measured.".into(),
                count => format!("Of {} measured, none saves nodes.", format::counted(count, "technique")),
            };
        };
        let mut leaders = self.without.iter().filter(|it| most.names.iter().any(|name| name == it.technique()));
        let doubt = if leaders.all(|it| it.is_noise(Quantity::Nodes)) { ", which is within noise" } else { "" };
        let verbs = ["saves the most nodes: without it", "tie in saving the most nodes: without one of them"];
        format!("{among}{}, the same depth takes {} times as many{doubt}.", most.told("technique", verbs), most.shown)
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
