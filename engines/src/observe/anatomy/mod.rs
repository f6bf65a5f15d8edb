//! The anatomy of a search tree: what its nodes were, and what each technique did there.

mod avoided;
mod census;
mod counts;
mod techniques;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use avoided::Avoided;
pub use counts::Counts;
pub use techniques::TechniqueCounts;

use super::{Job, Notation, Source};
use crate::search::game::{Game, KnownGame, MoveCode};
use crate::search::observer::{Edge, Entry, Observer, Reason, Technique};
use crate::{Analysis, Failure};
use avoided::Shadow;
use census::Census;

/// The tree of a search's last completed iteration, in numbers.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use plybench_engines::{Anatomy, Limits, Spec};
/// use plybench_positions::{GameKind, Position};
///
/// let (spec, start) = (Spec::parse("minimax", GameKind::Chess)?, Position::start(GameKind::Chess));
/// let (_, anatomy) = Anatomy::of(&spec, &start, &Limits::depth(3), false, &AtomicBool::new(false))?;
/// assert_eq!(anatomy.plies.iter().map(|ply| ply.nodes).collect::<Vec<_>>(), [1, 20, 400, 8902]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anatomy {
    /// That iteration's depth; 0 if none was completed.
    pub depth: u32,
    /// Its counts by distance from the root.
    pub plies: Vec<Counts>,
    /// The totals of the iteration before it, since trees of odd and of even depth differ in shape.
    pub previous: Counts,
    /// What its null move cuts saved, by the depth left at the cut. Empty unless that was asked for.
    pub avoided: Vec<Avoided>,
    /// For each iteration from the first, the All nodes that those cuts avoided, and those that remained. Likewise empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub all_nodes_by_depth: Vec<(u64, u64)>,
    /// What each technique that cut, skipped, reduced or probed did in that iteration, by its key.
    #[serde(default)]
    pub techniques: BTreeMap<String, TechniqueCounts>,
    /// The same by the depth left at the node, which is 0 in quiescence.
    #[serde(default)]
    pub techniques_by_depth: BTreeMap<String, Vec<TechniqueCounts>>,
    /// That iteration's nodes by their depth left.
    #[serde(default)]
    pub nodes_by_depth: Vec<u64>,
}

impl Anatomy {
    pub(super) fn of_game<G: KnownGame>(
        game: &mut G,
        root: &impl Notation,
        source: Source<'_, '_>,
        with_avoided: bool,
    ) -> Result<(Analysis, Self), Failure> {
        let shadow = match source {
            Source::Ours(Job { settings, limits, stop }) if with_avoided && settings.nmp => {
                Some(Shadow::new::<G>(settings, limits.nodes.unwrap_or(u64::MAX), stop)?)
            }
            _ => None,
        };
        let is_over = Cell::new(false);
        let mut observer = Anatomist {
            census: Census::new(!source.is_ours()),
            shadow,
            probe_nodes: 0,
            anatomy: Self::default(),
            is_over: &is_over,
        };
        let analysis = source.show(game, root, &mut observer, &|| is_over.get())?;
        Ok((analysis, observer.anatomy))
    }

    /// The counts of all plies together.
    pub fn total(&self) -> Counts {
        self.plies.iter().sum()
    }
}

/// Keeps the census of each completed iteration, and sends the shadow to each null move cut.
struct Anatomist<'a> {
    census: Census,
    shadow: Option<Shadow<'a>>,
    /// The size of the main tree's latest probe.
    probe_nodes: u64,
    anatomy: Anatomy,
    /// Set when the shadow has run out of nodes, so that deeper iterations are of no use.
    is_over: &'a Cell<bool>,
}

impl<G: Game> Observer<G> for Anatomist<'_> {
    fn enter(&mut self, game: &mut G, entry: Entry) {
        if matches!(entry.edge, Edge::NullMove { .. }) && self.census.main_node().is_some() {
            self.probe_nodes = 0;
        }
        self.census.enter(game, entry);
        self.probe_nodes += u64::from(self.census.is_in_probe());
    }

    fn exit(&mut self, game: &mut G, value: i32, reason: Reason) {
        if reason == Reason::CutBy(Technique::NullMove)
            && let (Some(shadow), Some(entry)) = (&mut self.shadow, self.census.main_node())
        {
            shadow.search(game, entry, self.probe_nodes);
        }
        self.census.exit(game, value, reason);
    }

    fn table_probe(&mut self, hit: bool) {
        Observer::<G>::table_probe(&mut self.census, hit);
    }

    fn evaluated(&mut self, value: i32) {
        Observer::<G>::evaluated(&mut self.census, value);
    }

    fn shortened(&mut self, plies: i32, by: Technique) {
        Observer::<G>::shortened(&mut self.census, plies, by);
    }

    fn pruned(&mut self, game: &mut G, code: MoveCode, why: Technique) {
        self.census.pruned(game, code, why);
    }

    fn iteration_completed(&mut self, depth: u32) {
        match self.shadow.as_mut().map_or(Some(Vec::new()), Shadow::take) {
            Some(avoided) => {
                let plies = self.census.take();
                let (nodes_by_depth, techniques_by_depth) = self.census.firings.take();
                let mut techniques = BTreeMap::<_, TechniqueCounts>::new();
                for (key, by_depth) in &techniques_by_depth {
                    by_depth.iter().for_each(|counts| *techniques.entry(key.clone()).or_default() += counts);
                }
                let mut all_nodes_by_depth = std::mem::take(&mut self.anatomy.all_nodes_by_depth);
                if self.shadow.is_some() {
                    let remained = plies.iter().map(|ply| ply.all).sum();
                    all_nodes_by_depth.push((avoided.iter().map(|cuts| cuts.all_nodes).sum(), remained));
                }
                let previous = self.anatomy.total();
                self.anatomy = Anatomy {
                    depth,
                    plies,
                    previous,
                    avoided,
                    all_nodes_by_depth,
                    techniques,
                    techniques_by_depth,
                    nodes_by_depth,
                };
            }
            None => self.is_over.set(true),
        }
    }
}
