//! The paper's tournaments, and what is equal in each.

/// One of the tournaments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Every searcher and two judges. Only a run [without controls](super::Games::lacks_controls) has it.
    RoundRobin,
    /// The ensembles against their own alpha-beta, each on its threads.
    EqualTime,
    /// The same with each ensemble on one thread, so that equal time is equal processor time.
    EqualCpu,
    /// The four against alpha-beta with `dfs` alone, and against the other judge.
    HeadToHead,
    /// The four against fewer, with the same nodes for each searcher.
    Members,
    /// The ensemble that compares static scores against its other three members.
    StaticRivals,
    /// The same for the ensemble that looks ahead.
    LookaheadRivals,
}

impl Stage {
    /// In the order played.
    pub const ALL: &[Self] =
        &[Self::EqualTime, Self::EqualCpu, Self::HeadToHead, Self::Members, Self::StaticRivals, Self::LookaheadRivals];

    /// The name of its folder.
    pub fn folder(self) -> &'static str {
        match self {
            Self::RoundRobin => "round-robin",
            Self::EqualTime => "equal-time",
            Self::EqualCpu => "equal-cpu",
            Self::HeadToHead => "head-to-head",
            Self::Members => "members",
            Self::StaticRivals => "static-rivals",
            Self::LookaheadRivals => "lookahead-rivals",
        }
    }

    /// Its heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::RoundRobin => "The round robin",
            Self::EqualTime => "The ensembles at equal wall time",
            Self::EqualCpu => "The ensembles at equal CPU time",
            Self::HeadToHead => "All four against dfs and alpha-beta, and against the static score",
            Self::Members => "All four against fewer searchers",
            Self::StaticRivals => "The ensemble with the static score against single searchers",
            Self::LookaheadRivals => "The ensemble with the look ahead against single searchers",
        }
    }

    /// Whether an ensemble has a thread for each searcher in it, rather than one for all.
    pub fn is_parallel(self) -> bool {
        !matches!(self, Self::EqualCpu | Self::HeadToHead | Self::Members)
    }

    /// What the two sides of a game have alike.
    pub fn equality(self) -> &'static str {
        match self {
            Self::Members => "equal nodes for each searcher",
            _ if self.is_parallel() => "equal wall time",
            _ => "equal CPU time",
        }
    }
}
