//! Who plays whom. Each stage is a gauntlet, so that every game bears on a question.

use plybench_engines::connect6::SEARCHERS;
use plybench_reports::four_searchers::{BEST_SEARCHER, REPLY_JUDGE, Stage};

/// One reading of the paper's "simulated comparison".
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) name: &'static str,
    judge: &'static str,
    /// Where it meets the searchers other than alpha-beta.
    pub(super) rivals: Stage,
}

pub(super) const STATIC: Reading = Reading { name: "static score", judge: "paper", rivals: Stage::StaticRivals };
pub(super) const LOOKAHEAD: Reading =
    Reading { name: "look ahead", judge: "lookahead", rivals: Stage::LookaheadRivals };

/// A player, as the reports name it.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) spec: String,
}

impl Entry {
    fn new(name: impl Into<String>, spec: impl Into<String>) -> Self {
        Self { name: name.into(), spec: spec.into() }
    }
}

impl Reading {
    /// With the paper's own depth-first search.
    pub(super) fn plain(self) -> Entry {
        Entry::new(format!("{}, plain dfs", self.name), format!("ensemble,judge={},dfs.mode=plain", self.judge))
    }

    /// With a threat search that proposes only proven wins.
    pub(super) fn abstaining(self) -> Entry {
        Entry::new(format!("{}, abstaining dfs", self.name), format!("ensemble,judge={},dfs.mode=abstain", self.judge))
    }
}

/// The ensemble that the controls take apart: the paper's design, read in the way that gives it most to work with.
pub(super) fn four() -> Entry {
    LOOKAHEAD.abstaining()
}

/// Without a proof it has one proposal, so it keeps next to nothing for a judge.
pub(super) fn pair() -> Entry {
    Entry::new("dfs and alpha-beta alone", format!("{},ensemble.members=dfs+alphabeta,judge.share=1", four().spec))
}

pub(super) fn without(member: &str) -> Entry {
    let others: Vec<_> = SEARCHERS.into_iter().filter(|&other| other != member).collect();
    Entry::new(format!("without {member}"), format!("{},ensemble.members={}", four().spec, others.join("+")))
}

/// The paper's searchers other than alpha-beta.
pub(super) fn rivals() -> [Entry; 3] {
    [Entry::new("plain dfs", "dfs,dfs.mode=plain"), Entry::new("minimax", "minimax"), Entry::new("net", "net")]
}

/// The first meets each of the others.
pub(super) fn entries(stage: Stage) -> Vec<Entry> {
    let alpha_beta = Entry::new(BEST_SEARCHER, BEST_SEARCHER);
    let readings = || [STATIC, LOOKAHEAD].into_iter().flat_map(|reading| [reading.plain(), reading.abstaining()]);
    let (first, others) = match stage {
        Stage::EqualTime => (alpha_beta, readings().collect()),
        Stage::EqualCpu => (alpha_beta, readings().chain([pair(), Entry::new(REPLY_JUDGE, "ensemble")]).collect()),
        Stage::HeadToHead => (four(), vec![pair(), STATIC.abstaining()]),
        Stage::Members => (four(), [pair()].into_iter().chain(SEARCHERS.map(without)).collect()),
        Stage::StaticRivals => (STATIC.plain(), rivals().into()),
        _ => (LOOKAHEAD.plain(), rivals().into()),
    };
    [vec![first], others].concat()
}
