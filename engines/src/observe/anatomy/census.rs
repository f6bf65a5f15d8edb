//! The observer that counts.

use super::Counts;
use super::techniques::{Firings, grown_to};
use crate::search::game::{Game, MoveCode};
use crate::search::observer::{Attempt, Edge, Entry, NodeType, Observer, Reason, Technique};

/// Counts events by ply. A node's type is known only when it returns, so each open node keeps its own tallies.
#[derive(Default)]
pub(super) struct Census {
    plies: Vec<Counts>,
    pub(super) firings: Firings,
    open: Vec<OpenNode>,
    /// Whether the engine has another evaluation than the game.
    is_foreign: bool,
}

/// The part of the search that a node belongs to, as decided by its outermost probe or verification.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    Game,
    Probe,
    Verification,
    /// A probe of another technique than null move.
    OtherProbe,
}

struct OpenNode {
    entry: Entry,
    static_value: Option<i32>,
    region: Region,
    is_main: bool,
    is_after_pass: bool,
    is_in_reduced_branch: bool,
    reductions: u64,
    researches: u64,
    cut_children: u64,
    all_children: u64,
}

impl Census {
    pub(super) fn new(is_foreign: bool) -> Self {
        Self { is_foreign, ..Self::default() }
    }

    /// The counts so far, by ply. Counting starts again from nothing.
    pub(super) fn take(&mut self) -> Vec<Counts> {
        std::mem::take(&mut self.plies)
    }

    /// The current node, if it is in the main tree.
    pub(super) fn main_node(&self) -> Option<Entry> {
        self.open.last().filter(|node| node.is_main).map(|node| node.entry)
    }

    pub(super) fn is_in_probe(&self) -> bool {
        self.open.last().is_some_and(|node| node.region == Region::Probe)
    }

    fn current(&mut self) -> Option<&mut Counts> {
        self.open.last().map(|node| &mut self.plies[node.entry.ply])
    }

    /// Counts, at the parent's ply, what it did to reach a child.
    fn count_edge<G: Game>(&mut self, game: &mut G, Entry { edge, technique, .. }: Entry) {
        let Some(parent) = self.open.last_mut() else { return };
        match (edge, technique) {
            (Edge::Move { attempt: Attempt::First, .. }, Some(by)) => self.firings.fire(by).reductions += 1,
            (Edge::NullMove { .. } | Edge::Probe(..), Some(by)) => self.firings.fire(by).probes += 1,
            _ => {}
        }
        let counts = &mut self.plies[parent.entry.ply];
        match edge {
            Edge::Move { attempt: Attempt::First, reduction: plies @ 1.., .. } => {
                parent.reductions += 1;
                counts.reduced_plies += plies as u64;
                counts.reductions_repeated += u64::from(parent.is_in_reduced_branch);
            }
            Edge::Move { attempt: Attempt::FullDepth, .. } => parent.researches += 1,
            Edge::Move { attempt: Attempt::FullWindow, .. } => counts.window_researches += 1,
            Edge::NullMove { .. } => {
                counts.null_tries += 1;
                counts.null_nested += u64::from(parent.is_after_pass);
                counts.null_in_a_row += u64::from(matches!(parent.entry.edge, Edge::NullMove { .. }));
                // The conditions for a pass concern the position before it.
                game.undo();
                let static_value = parent.static_value.or_else(|| (!self.is_foreign).then(|| game.evaluate()));
                counts.null_below_beta += u64::from(static_value.is_some_and(|value| value < parent.entry.beta));
                counts.null_with_only_pawns += u64::from(game.zugzwang_is_likely());
                game.pass();
            }
            Edge::Verification => counts.verifications += 1,
            Edge::Root | Edge::Move { .. } | Edge::Probe(..) => {}
        }
    }
}

impl<G: Game> Observer<G> for Census {
    fn enter(&mut self, game: &mut G, entry: Entry) {
        self.count_edge(game, entry);
        self.firings.open(entry.depth);
        let parent = self.open.last();
        let region = match (parent.map_or(Region::Game, |parent| parent.region), entry.edge) {
            (Region::Game, Edge::NullMove { .. }) => Region::Probe,
            (Region::Game, Edge::Verification) => Region::Verification,
            (Region::Game, Edge::Probe(..)) => Region::OtherProbe,
            (inherited, _) => inherited,
        };
        let is_quiescence = entry.depth <= 0 && parent.is_some_and(|parent| parent.entry.depth <= 0);
        let node = OpenNode {
            entry,
            static_value: None,
            region,
            is_main: region == Region::Game && !is_quiescence,
            is_after_pass: matches!(entry.edge, Edge::NullMove { .. }) || parent.is_some_and(|up| up.is_after_pass),
            is_in_reduced_branch: matches!(entry.edge, Edge::Move { reduction: 1.., .. })
                || parent.is_some_and(|parent| parent.is_in_reduced_branch),
            reductions: 0,
            researches: 0,
            cut_children: 0,
            all_children: 0,
        };
        let counts = grown_to(&mut self.plies, entry.ply);
        counts.nodes += 1;
        counts.main_nodes += u64::from(node.is_main);
        counts.quiescence_nodes += u64::from(is_quiescence);
        counts.probe_nodes += u64::from(region == Region::Probe);
        counts.verification_nodes += u64::from(region == Region::Verification);
        self.open.push(node);
    }

    fn exit(&mut self, _game: &mut G, value: i32, reason: Reason) {
        let Some(node) = self.open.pop() else { return };
        let counts = &mut self.plies[node.entry.ply];
        let actual = NodeType::of_result(value, node.entry.alpha, node.entry.beta);
        if let Reason::CutBy(technique) = reason {
            self.firings.fire(technique).cuts += 1;
        }
        self.firings.close();
        count_exit(counts, &node.entry, actual, reason);
        count_reductions(counts, &node, actual);
        if node.is_main {
            count_type(counts, &node, actual);
            counts.main_null_cuts += u64::from(reason.is_null_move_cut());
            if let Some(parent) = self.open.last_mut() {
                parent.cut_children += u64::from(actual == NodeType::Cut);
                parent.all_children += u64::from(actual == NodeType::All);
            }
        }
    }

    fn table_probe(&mut self, hit: bool) {
        let Some(counts) = self.current() else { return };
        counts.table_probes += 1;
        counts.table_hits += u64::from(hit);
    }

    fn evaluated(&mut self, value: i32) {
        if let Some(node) = self.open.last_mut() {
            node.static_value = Some(value);
        }
    }

    fn shortened(&mut self, _plies: i32, by: Technique) {
        self.firings.fire(by).reductions += 1;
    }

    fn pruned(&mut self, _game: &mut G, _code: MoveCode, why: Technique) {
        self.firings.fire(why).skips += 1;
        let Some(counts) = self.current() else { return };
        counts.futility_skips += u64::from(why == Technique::Futility);
        counts.move_count_skips += u64::from(why == Technique::MoveCount);
        counts.exchange_skips += u64::from(matches!(why, Technique::Exchange | Technique::QuiescenceExchange));
    }
}

fn count_exit(counts: &mut Counts, entry: &Entry, actual: NodeType, reason: Reason) {
    let cut_by = |technique| u64::from(reason == Reason::CutBy(technique));
    counts.table_cuts += cut_by(Technique::Table);
    counts.reverse_futility_cuts += cut_by(Technique::ReverseFutility);
    counts.null_cuts += u64::from(reason.is_null_move_cut());
    counts.null_cuts_at_cut += u64::from(reason.is_null_move_cut() && entry.expected == NodeType::Cut);
    if let (Reason::Cutoff(number), 1..) = (reason, entry.depth) {
        match number {
            1 => counts.cutoffs_move_1 += 1,
            2 => counts.cutoffs_move_2 += 1,
            3 => counts.cutoffs_move_3 += 1,
            4 => counts.cutoffs_move_4 += 1,
            5..=8 => counts.cutoffs_move_5_to_8 += 1,
            _ => counts.cutoffs_later += 1,
        }
    }
    counts.verifications_failed += u64::from(entry.edge == Edge::Verification && actual != NodeType::Cut);
}

fn count_reductions(counts: &mut Counts, node: &OpenNode, actual: NodeType) {
    let (reductions, researches) = match actual {
        NodeType::Pv => (&mut counts.reductions_at_pv, &mut counts.researches_at_pv),
        NodeType::Cut => (&mut counts.reductions_at_cut, &mut counts.researches_at_cut),
        NodeType::All => (&mut counts.reductions_at_all, &mut counts.researches_at_all),
    };
    *reductions += node.reductions;
    *researches += node.researches;
}

fn count_type(counts: &mut Counts, node: &OpenNode, actual: NodeType) {
    match node.entry.expected {
        NodeType::Pv => counts.expected_pv += 1,
        NodeType::Cut => counts.expected_cut += 1,
        NodeType::All => counts.expected_all += 1,
    }
    counts.as_expected += u64::from(actual == node.entry.expected);
    let (of_type, alternating, repeating) = match actual {
        NodeType::Pv => (&mut counts.pv, 0, 0),
        NodeType::Cut => (&mut counts.cut, node.all_children, node.cut_children),
        NodeType::All => (&mut counts.all, node.cut_children, node.all_children),
    };
    *of_type += 1;
    counts.interior_cut += u64::from(node.entry.depth > 0 && actual == NodeType::Cut);
    counts.interior_all += u64::from(node.entry.depth > 0 && actual == NodeType::All);
    counts.alternating_children += alternating;
    counts.repeating_children += repeating;
}
