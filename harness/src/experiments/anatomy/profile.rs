//! The shares that describe one engine's trees.

use std::collections::BTreeMap;

use plybench_engines::{Counts, TechniqueCounts};
use plybench_reports::Interval;
use plybench_reports::anatomy::{Firings, Profile, Shares};

use super::Sample;
use super::sample::sum_columns;

/// Takes a part and its whole from counts.
pub(crate) type Share = fn(&Counts) -> (u64, u64);

/// The shares that say most about a tree, by the names of their columns.
pub(super) const SHARES: [(&str, Share); 10] = [
    ("Cut", |of| (of.cut, of.main_nodes)),
    ("All", |of| (of.all, of.main_nodes)),
    ("as expected", |of| (of.as_expected, of.main_nodes)),
    ("1st-move cuts", |of| (of.cutoffs_move_1, of.cutoffs())),
    ("table hits", |of| (of.table_hits, of.table_probes)),
    ("table cuts", |of| (of.table_cuts, of.table_probes)),
    ("null cuts", |of| (of.null_cuts, of.null_tries)),
    ("in probes", |of| (of.probe_nodes, if of.probe_nodes > 0 { of.nodes } else { 0 })),
    ("re-searched", |of| (of.researches(), of.reductions())),
    ("quiescence", |of| (of.quiescence_nodes, of.nodes)),
];

pub(super) const DEFINITIONS: [(&str, &str); 10] = [
    ("nodes", "Those of each position's last finished iteration, with any repeats after an aspiration window failed."),
    ("Cut, All", "The shares of the main tree that are Cut nodes and All nodes. The rest are PV nodes."),
    ("as expected", "The share of the main tree that has the type which perfect move ordering would give it."),
    ("1st-move cuts", "The share of the cutoffs that came from the first move tried, not counting quiescence."),
    ("table hits", "The share of the look-ups in the transposition table that found the position."),
    ("table cuts", "The share of those look-ups that made a search of the node needless."),
    ("null cuts", "The share of null move's passes that made a search of the node needless."),
    ("in probes", "The share of all nodes that were spent on the searches after those passes."),
    ("re-searched", "The share of the reduced moves that had to be searched again at full depth."),
    ("quiescence", "The share of all nodes that lie beyond the depth limit."),
];

pub(super) fn of(sample: &Sample, scope: String) -> Profile {
    let share = |part: &dyn Fn(&Counts) -> (u64, u64)| sample.share(part).map(Interval::from);
    let reduced: [Share; 3] = [
        |of| (of.researches_at_pv, of.reductions_at_pv),
        |of| (of.researches_at_cut, of.reductions_at_cut),
        |of| (of.researches_at_all, of.reductions_at_all),
    ];
    let reduced = || reduced.map(|at| [share(&|of| (at(of).1, of.reductions())), share(&at)]);
    let savings = sample.avoided_by_depth().into_iter().enumerate();
    Profile {
        engine: sample.engine.clone(),
        scope,
        mean_depth: sample.mean_depth(),
        total: shares(&sample.total()),
        by_ply: sample.by_ply().iter().map(shares).collect(),
        node_types: node_types(sample),
        cutoffs: std::array::from_fn(|at| share(&|of| (of.cutoffs_by_move()[at], of.cutoffs()))),
        reductions: (sample.total().reductions() > 0).then(reduced),
        probe_savings: savings.map(|(depth, at)| (at.cuts, sample.probe_saving(depth).map(Into::into))).collect(),
        techniques: techniques(sample),
        nodes_by_depth: sum_columns(sample.trees.iter().map(|tree| &tree.anatomy.nodes_by_depth)),
    }
}

fn techniques(sample: &Sample) -> BTreeMap<String, (Firings, Vec<Firings>)> {
    let anatomies = || sample.trees.iter().map(|tree| &tree.anatomy);
    let firings = |of: &TechniqueCounts| [of.cuts, of.skips, of.probes, of.reductions, of.nodes];
    let mut totals = BTreeMap::<_, TechniqueCounts>::new();
    anatomies()
        .flat_map(|anatomy| &anatomy.techniques)
        .for_each(|(key, counts)| *totals.entry(key).or_default() += counts);
    let by_depth = |key: &String| sum_columns(anatomies().filter_map(|anatomy| anatomy.techniques_by_depth.get(key)));
    totals
        .iter()
        .map(|(&key, total)| (key.clone(), (firings(total), by_depth(key).iter().map(firings).collect())))
        .collect()
}

fn shares(counts: &Counts) -> Shares {
    let parts = SHARES.iter().map(|(_, share)| share(counts));
    (counts.nodes, parts.map(|(part, whole)| (whole > 0).then(|| part as f64 / whole as f64)).collect())
}

fn node_types(sample: &Sample) -> Vec<[Option<Interval>; 3]> {
    let mut depths: Vec<_> = sample.trees.iter().map(|tree| tree.anatomy.depth as usize).collect();
    depths.sort_unstable();
    let share = |ply: usize, kind: usize| {
        let of_kind = |at: &Counts| ([at.pv, at.cut, at.all][kind], at.main_nodes);
        sample.ratio(|tree| tree.anatomy.plies.get(ply).map_or((0, 0), of_kind)).map(Interval::from)
    };
    // Deeper plies belong to a few positions and to extended lines.
    let plies = depths.get(depths.len() / 2).map_or(0, |median| median + 1);
    (0..plies).map(|ply| [0, 1, 2].map(|kind| share(ply, kind))).collect()
}
