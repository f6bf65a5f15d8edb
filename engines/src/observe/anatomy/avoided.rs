//! Running the searches that null move cuts avoided, on tables of their own so that the observed search is untouched.

use std::ops::AddAssign;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::Counts;
use super::census::Census;
use super::techniques::grown_to;
use crate::search::Searcher;
use crate::search::game::Game;
use crate::search::observer::{Edge, Entry};
use crate::settings::SearchSettings;
use crate::{Control, Failure, Limits};

/// What the main tree's null move cuts saved, found by searching each of those nodes without null move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Avoided {
    /// The cuts.
    pub cuts: u64,
    /// Those where the full search stays below beta.
    pub wrong_cuts: u64,
    /// The nodes of their probes.
    pub probe_nodes: u64,
    /// The nodes of the full searches, below the node that was cut.
    pub nodes: u64,
    /// The All nodes among those, down to the horizon.
    pub all_nodes: u64,
    /// The All nodes one move below the node that was cut.
    pub all_children: u64,
}

impl AddAssign<&Self> for Avoided {
    fn add_assign(&mut self, other: &Self) {
        self.cuts += other.cuts;
        self.wrong_cuts += other.wrong_cuts;
        self.probe_nodes += other.probe_nodes;
        self.nodes += other.nodes;
        self.all_nodes += other.all_nodes;
        self.all_children += other.all_children;
    }
}

/// A second searcher, without null move. Its tables last across iterations, as those of the avoided search would.
pub(super) struct Shadow<'a> {
    searcher: Searcher,
    nodes_left: u64,
    stop: &'a AtomicBool,
    by_depth: Vec<Avoided>,
    has_given_up: bool,
}

impl<'a> Shadow<'a> {
    pub(super) fn new<G: Game>(settings: &SearchSettings, nodes: u64, stop: &'a AtomicBool) -> Result<Self, Failure> {
        let searcher = Searcher::for_game::<G>(&SearchSettings { nmp: false, ..settings.clone() })?;
        Ok(Self { searcher, nodes_left: nodes, stop, by_depth: Vec::new(), has_given_up: false })
    }

    /// Searches the node at which `game` stands, which a probe of `probe_nodes` nodes has just cut.
    pub(super) fn search<G: Game>(&mut self, game: &mut G, entry: Entry, probe_nodes: u64) {
        if self.has_given_up {
            return;
        }
        let mut census = Census::default();
        let (limits, control) = (Limits::nodes(self.nodes_left), Control::default().stop_on(self.stop));
        let top = Entry { edge: Edge::Root, technique: None, ..entry };
        let Some(value) = self.searcher.search_node(game, top, &limits, control, &mut census) else {
            self.has_given_up = true;
            return;
        };
        let plies = census.take();
        let below = &plies[entry.ply + 1..];
        let total: Counts = below.iter().sum();
        self.nodes_left -= total.nodes + 1;
        *grown_to(&mut self.by_depth, entry.depth as usize) += &Avoided {
            cuts: 1,
            wrong_cuts: u64::from(value < entry.beta),
            probe_nodes,
            nodes: total.nodes,
            all_nodes: total.all,
            all_children: below.first().map_or(0, |children| children.all),
        };
    }

    /// What was avoided since the last call, by the depth left at the cut; `None` once its nodes have run out.
    pub(super) fn take(&mut self) -> Option<Vec<Avoided>> {
        (!self.has_given_up).then(|| std::mem::take(&mut self.by_depth))
    }
}
