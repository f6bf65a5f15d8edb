use std::sync::atomic::AtomicBool;

use plybench_positions::{GameKind, Position, Suite};

use super::*;
use crate::chess::ChessGame;
use crate::observe::Job;
use crate::search::{Edge, Entry, NodeType, Observer};
use crate::{Arrival, Limits, Spec, Trace};

static GO_ON: AtomicBool = AtomicBool::new(false);

fn middlegame() -> (Spec, Position) {
    (Spec::parse("modern", GameKind::Chess).unwrap(), Suite::bundled(GameKind::Chess).records.swap_remove(0).position)
}

/// Asserts that `visit` and all that is kept below it are as the tree's own observer saw them. Returns how many those are.
fn assert_same(recording: &Recording, visit: Visit, tree: &Trace, id: usize) -> usize {
    let node = &tree.nodes[id];
    assert_eq!(
        (visit.depth, visit.alpha, visit.score, visit.reason),
        (node.depth, node.alpha, node.score, node.reason)
    );
    assert_eq!(visit.reduction.map(|(_, by)| by), node.reduced_by);
    if visit.is_folded {
        return 1;
    }
    let position = Position::parse(GameKind::Chess, &node.position).unwrap();
    for (name, by) in &node.unsearched {
        let unsearched = position.parse_move(name).unwrap();
        assert_eq!((recording.after(&visit, unsearched), recording.skipper(&visit, unsearched)), (None, *by));
    }
    let searched = node.children.iter().filter_map(|&child| match &tree.nodes[child] {
        other if other.is_superseded || other.probe_of.is_some() => None,
        other => {
            if let Arrival::Move { text, .. } = &other.arrival {
                Some((child, text))
            } else {
                None
            }
        }
    });
    let below = searched.map(|(child, text)| {
        assert_same(recording, recording.after(&visit, position.parse_move(text).unwrap()).unwrap(), tree, child)
    });
    1 + below.sum::<usize>()
}

#[test]
fn a_recording_is_the_tree_and_keeps_its_top_when_it_lacks_room() {
    let ((spec, position), limits) = (middlegame(), &Limits::depth(6));
    let tree = Trace::of(&spec, &position, limits, usize::MAX, &GO_ON).unwrap();
    let (settings, root) = (&spec.built_in().unwrap().search, position.as_chess().unwrap());
    let kept = [MOST_EVENTS, 2000].map(|most| {
        let source = Source::Ours(Job { settings, limits, stop: &GO_ON });
        let recording = Recording::of_game(&mut ChessGame::new(root, settings), root, source, &[], most).unwrap();
        assert!(recording.nodes.events.len() <= most);
        assert_eq!(recording.best(&recording.root().unwrap()).map(|(best, _)| best), tree.analysis.best_move);
        assert_same(&recording, recording.root().unwrap(), &tree, 0)
    });
    assert!(20 < kept[1] && kept[1] < kept[0], "{kept:?}");
}

#[test]
fn every_table_cut_leads_to_the_search_that_stored_its_value() {
    let (spec, position) = middlegame();
    let recording = Recording::of(&spec, &position, &Limits::depth(6), &GO_ON).unwrap();
    let visits = recording.before(recording.nodes.events.len()).map(|found| recording.visit(found));
    let cuts: Vec<_> = visits.filter(|visit| visit.reason == Reason::CutBy(Technique::Table)).take(100).collect();
    assert!(cuts.len() > 20);
    for cut in cuts {
        let origin = recording.origin(&cut).unwrap();
        assert!(origin.reason != cut.reason && (origin.score == cut.score || cut.score.mate().is_some()));
    }
}

#[test]
fn a_cut_by_the_static_value_is_recorded_with_the_corrected_one() {
    let spec = Spec::parse("modern,correction=true,rfp.margin=0", GameKind::Chess).unwrap();
    let recording = Recording::of(&spec, &middlegame().1, &Limits::depth(8), &GO_ON).unwrap();
    let visits = recording.before(recording.nodes.events.len()).map(|found| recording.visit(found));
    let cuts: Vec<_> = visits.filter(|visit| visit.reason == Reason::CutBy(Technique::ReverseFutility)).collect();
    assert!(cuts.len() > 100);
    for cut in cuts {
        assert!(matches!(cut.beta, Some(Score::Cp(beta)) if cut.static_value >= Some(beta)), "{cut:?}");
    }
}

#[test]
fn in_quiescence_a_skip_of_all_that_is_left_is_not_blamed_for_a_quiet_move() {
    let position = Position::parse(GameKind::Chess, "4k3/8/8/3p4/4P3/8/8/4K3 w - -").unwrap();
    let root = position.as_chess().unwrap();
    let mut game = ChessGame::new(root, &Default::default());
    for (depth, of_quiet_move) in [(0, None), (1, Some(Technique::Futility))] {
        let mut recorder = Recorder::new(100, false, Undoer::new(Some(&[]), ChessGame::export));
        let (edge, expected) = (Edge::Root, NodeType::All);
        recorder.enter(&mut game, Entry { edge, technique: None, ply: 0, depth, alpha: 500, beta: 501, expected });
        recorder.pruned(&mut game, MoveCode::NONE, Technique::Futility);
        recorder.exit(&mut game, 0, Reason::Exhausted);
        Observer::<ChessGame>::iteration_completed(&mut recorder, 1);
        let recording = Recording::new::<ChessGame>(recorder, Analysis::default(), Scale::OURS);
        let skipper = |name| recording.skipper(&recording.root().unwrap(), position.parse_move(name).unwrap());
        assert_eq!([skipper("exd5"), skipper("e5")], [Some(Technique::Futility), of_quiet_move]);
    }
}
