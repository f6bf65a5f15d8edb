//! Machines that differ only in their budgets are the same where a limit stops them all first. They are shown once.

use super::{ReplayReport, Replayer};
use crate::format;
use crate::history::Model;

impl ReplayReport {
    /// The report with one replayer for each set of such machines.
    pub(super) fn with_identical_merged(&self) -> Self {
        let (mut merged, mut kept) = (Self { replayers: Vec::new(), ..self.clone() }, Vec::new());
        for (at, replayer) in self.replayers.iter().enumerate() {
            match kept.iter().position(|&earlier| self.are_identical(earlier, at)) {
                Some(place) => merged.replayers[place].also_stands_for.extend(replayer.model.clone()),
                None => {
                    kept.push(at);
                    merged.replayers.push(replayer.clone());
                }
            }
        }
        for ply in merged.games.iter_mut().flat_map(|game| &mut game.plies) {
            ply.choices = kept.iter().filter_map(|&at| ply.choices.get(at).cloned()).collect();
        }
        merged
    }

    fn are_identical(&self, one: usize, other: usize) -> bool {
        let search = |at: usize| self.replayers[at].model.as_ref().map(|it| (it.searcher, it.machine.what_if));
        search(one).is_some()
            && search(one) == search(other)
            && self.is_capped(one)
            && self.plies().all(|ply| ply.choices.get(one) == ply.choices.get(other))
    }
}

impl Replayer {
    /// Its own name, and those of the machines that it stands for.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(self.also_stands_for.iter().map(|model| &model.machine.name)).map(String::as_str)
    }

    pub(super) fn label(&self) -> String {
        format::list(&self.names().collect::<Vec<_>>())
    }

    /// Something about a machine, or its range from the first to the last that it stands for.
    pub(super) fn span(&self, about: impl Fn(&Model) -> String) -> Option<String> {
        let first = about(self.model.as_ref()?);
        let last = self.also_stands_for.last().map(about).filter(|last| *last != first);
        Some(last.map_or(first.clone(), |last| format!("{first} to {last}")))
    }
}
