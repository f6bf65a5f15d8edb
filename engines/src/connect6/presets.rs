//! Connect6's pruning ladder, then the paper's other searchers.

use crate::Preset;

pub(crate) const PRESETS: [Preset; 9] = [
    // ProbCut is off, but has this game's fit.
    Preset::undated(
        "minimax",
        None,
        "every generated turn, no quiescence",
        "probcut.min_depth=3,probcut.reduction=2,probcut.slope=97,probcut.offset=-19,probcut.sigma=83",
    ),
    Preset::undated(
        "alphabeta",
        Some("minimax"),
        "alpha-beta in generation order, following double threats at the horizon",
        "alphabeta=true,quiescence=true",
    ),
    Preset::undated(
        "ordered",
        Some("alphabeta"),
        "+ the last best line, double threats and killers first",
        "ordering=true",
    ),
    Preset::undated(
        "tt",
        Some("ordered"),
        "+ transposition table",
        "tt=true,tt.entries=393216,pvs=true,mate_distance=true",
    ),
    // A stone never harms its owner, so there is no zugzwang to verify against.
    Preset::undated("nmp", Some("tt"), "+ null move pruning", "nmp=true,nmp.verification=false"),
    Preset::undated(
        "lmr",
        Some("nmp"),
        "+ late move reductions",
        "lmr=true,lmr.base=50,lmr.growth=45,lmr.full_moves=3,lmr.min_depth=2",
    ),
    Preset::undated("dfs", None, "depth-first search of continuous threats for a forced win", "searcher=dfs"),
    Preset::undated("net", None, "the policy network, with no search", "searcher=net"),
    Preset::undated(
        "ensemble",
        Some("lmr"),
        "dfs, minimax, alpha-beta (as in lmr) and net at once, and a judge",
        "searcher=ensemble",
    ),
];
