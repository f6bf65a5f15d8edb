//! Repeating a search without some of its cuts, skips and reductions.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use plybench_positions::Move;

use super::Observable;
use crate::search::game::{Game, MoveCode};
use crate::search::{Deed, Edge, Entry, Observer, Reason, Searcher, Technique};
use crate::{Analysis, Control, Limits};

/// Past this many shortcuts, only the wrong ones are listed.
const MOST_LISTED: usize = 1 << 17;

/// What one technique does in one position, in whatever iteration and by whatever line the search comes there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut {
    pub(crate) key: u64,
    /// A technique that may overlook a move.
    pub technique: Technique,
    /// The move that it skips or reduces, unless it acts on the whole node.
    pub played: Option<Move>,
}

/// A shortcut that a search did not take, as of the last time that it came up.
#[derive(Clone, Debug)]
pub struct Undone {
    /// Which it is.
    pub shortcut: Shortcut,
    /// What the technique would have done.
    pub deed: Deed,
    /// The moves from the root to its node.
    pub line: Vec<Move>,
    /// The plies left there.
    pub depth: i32,
    /// Whether the search without it contradicted its guess. If so, this tells of the last time that it did.
    pub is_wrong: bool,
}

/// Searches one position again and again, each time from cleared tables.
pub struct Repeater {
    pub(crate) game: Box<dyn Observable>,
    pub(crate) searcher: Searcher,
}

impl Repeater {
    /// Searches without these shortcuts, or with `None` without any. Also returns those that came up.
    pub fn search(
        &mut self,
        shortcuts: Option<&[Shortcut]>,
        limits: &Limits,
        stop: &AtomicBool,
    ) -> (Analysis, Vec<Undone>) {
        self.searcher.clear();
        self.game.undoing(&mut self.searcher, shortcuts, limits, Control::default().stop_on(stop))
    }
}

struct OpenNode {
    key: u64,
    entry: Entry,
    /// Within a trial search nothing is undone: its errors count only through the cut that it leads to.
    is_in_trial: bool,
    /// Where its own part of [`Undoer::pending`] starts.
    first_pending: usize,
}

pub(super) struct Undoer {
    /// In the order of their keys. `None` is all.
    forbidden: Option<Vec<Shortcut>>,
    export: fn(MoveCode) -> Option<Move>,
    open: Vec<OpenNode>,
    /// What has been forbidden at the open nodes, and whether it has proved wrong yet.
    pending: Vec<(Shortcut, Deed, bool)>,
    pub(super) undone: Vec<Undone>,
    places: HashMap<Shortcut, usize>,
}

impl Undoer {
    pub(super) fn new(forbidden: Option<&[Shortcut]>, export: fn(MoveCode) -> Option<Move>) -> Self {
        let mut forbidden = forbidden.map(<[_]>::to_vec);
        forbidden.iter_mut().for_each(|all| all.sort_unstable_by_key(|shortcut| shortcut.key));
        Self { forbidden, export, open: Vec::new(), pending: Vec::new(), undone: Vec::new(), places: HashMap::new() }
    }

    /// Lists a shortcut of the current node, which has `depth` left.
    fn list(&mut self, shortcut: Shortcut, deed: Deed, depth: i32, is_wrong: bool) {
        let place = self.places.get(&shortcut).copied();
        if !is_wrong && place.map_or(self.undone.len() >= MOST_LISTED, |place| self.undone[place].is_wrong) {
            return;
        }
        let line = self.open.iter().filter_map(|node| match node.entry.edge {
            Edge::Move { code, .. } => (self.export)(code),
            _ => None,
        });
        let undone = Undone { shortcut, deed, line: line.collect(), depth, is_wrong };
        if let Some(place) = place {
            self.undone[place] = undone;
        } else {
            self.places.insert(shortcut, self.undone.len());
            self.undone.push(undone);
        }
    }

    /// A move of the current node has beaten alpha, so it was wrong to skip or reduce it.
    fn vindicate(&mut self, good: MoveCode) {
        let first = self.open.last().map_or(0, |node| node.first_pending);
        for (_, deed, is_wrong) in &mut self.pending[first..] {
            *is_wrong |= match *deed {
                Deed::Skip(code) | Deed::Reduce(code, _) => code == good,
                Deed::SkipRest | Deed::Shorten(_) => true,
                Deed::Cut(_) => false,
            };
        }
    }
}

impl<G: Game> Observer<G> for Undoer {
    fn enter(&mut self, game: &mut G, entry: Entry) {
        let is_in_trial = self.open.last().is_some_and(|parent| parent.is_in_trial)
            || !matches!(entry.edge, Edge::Root | Edge::Move { .. });
        self.open.push(OpenNode { key: game.key(), entry, is_in_trial, first_pending: self.pending.len() });
    }

    fn exit(&mut self, _game: &mut G, value: i32, _reason: Reason) {
        let Some(&OpenNode { entry, first_pending, .. }) = self.open.last() else { return };
        for (shortcut, deed, is_wrong) in self.pending.split_off(first_pending) {
            let is_contradicted = matches!(deed, Deed::Cut(guess) if (guess >= entry.beta) != (value >= entry.beta));
            self.list(shortcut, deed, entry.depth, is_wrong || is_contradicted);
        }
        self.open.pop();
        if let Edge::Move { code, .. } = entry.edge
            && value < entry.beta
        {
            self.vindicate(code);
        }
    }

    fn forbids(&mut self, technique: Technique, deed: Deed) -> bool {
        let Some(&OpenNode { key, is_in_trial: false, .. }) = self.open.last() else { return false };
        let played = match deed {
            Deed::Skip(code) | Deed::Reduce(code, _) => (self.export)(code),
            _ => None,
        };
        let shortcut = Shortcut { key, technique, played };
        let is_forbidden = self.forbidden.as_ref().is_none_or(|all| {
            let from_here = &all[all.partition_point(|other| other.key < key)..];
            from_here.iter().take_while(|other| other.key == key).any(|other| *other == shortcut)
        });
        if is_forbidden {
            self.pending.push((shortcut, deed, false));
        }
        is_forbidden
    }
}

#[cfg(test)]
mod tests {
    use plybench_positions::{GameKind, Position, Suite};

    use super::*;
    use crate::Spec;

    static GO_ON: AtomicBool = AtomicBool::new(false);

    fn plain(spec: &Spec, position: &Position, limits: &Limits) -> Analysis {
        spec.build().unwrap().analyse(position, limits, Control::default()).unwrap()
    }

    #[test]
    fn without_any_shortcut_the_score_is_that_of_the_lossless_search() {
        let all =
            "modern,tt.cutoffs=false,razoring=true,probcut=true,probcut.min_depth=3,multicut=true,iir.min_depth=2";
        let (spec, limits) = (Spec::parse(all, GameKind::Chess).unwrap(), Limits::depth(4));
        let mut differing = 0;
        for record in Suite::bundled(GameKind::Chess).records.iter().take(12) {
            let truth = plain(&spec.lossless(), &record.position, &limits).score;
            let (repeated, _) = Repeater::new(&spec, &record.position).unwrap().search(None, &limits, &GO_ON);
            assert_eq!(repeated.score, truth, "{}", record.position.text());
            differing += usize::from(plain(&spec, &record.position, &limits).score != truth);
        }
        assert!(differing > 0);
    }

    #[test]
    fn a_search_repeats_from_its_list_and_each_shortcut_is_at_the_end_of_its_line() {
        for (game, preset) in [(GameKind::Chess, "modern"), (GameKind::Checkers, "lmr"), (GameKind::Connect6, "lmr")] {
            let (spec, root) =
                (Spec::parse(preset, game).unwrap(), Suite::bundled(game).records.swap_remove(0).position);
            let (mut repeater, limits) = (Repeater::new(&spec, &root).unwrap(), Limits::depth(4));
            let (whole, undone) = repeater.search(None, &limits, &GO_ON);
            let rebuilt = |Undone { shortcut, line, .. }: &Undone| {
                let mut position = root.clone();
                line.iter().for_each(|&played| position.play(played).unwrap());
                Shortcut::new(&position, shortcut.technique, shortcut.played).unwrap()
            };
            let listed: Vec<_> = undone.iter().map(rebuilt).collect();
            assert_eq!(repeater.search(Some(&listed), &limits, &GO_ON).0.nodes, whole.nodes, "{game}");
            let unchanged = repeater.search(Some(&[]), &limits, &GO_ON).0.nodes;
            assert!(unchanged == plain(&spec, &root, &limits).nodes && unchanged != whole.nodes, "{game}");
        }
    }
}
