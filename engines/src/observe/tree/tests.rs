use plybench_positions::{GameKind, Position, Suite};

use super::*;
use crate::{Control, Limits, Spec};

fn trace(spec: &str, position: &Position, limits: Limits, most: usize) -> Trace {
    let spec = Spec::parse(spec, position.game()).unwrap();
    Trace::of(&spec, position, &limits, most, &false.into()).unwrap()
}

fn positions(game: GameKind) -> Vec<Position> {
    match game {
        GameKind::Chess => Suite::bundled(game).records.into_iter().take(2).map(|record| record.position).collect(),
        _ => vec![Position::parse(game, "j10 i9k9 k10k11 i10j11").unwrap()],
    }
}

fn principal_line(trace: &Trace) -> Vec<&str> {
    let arrivals = trace.nodes.iter().filter(|node| node.is_principal).map(|node| &node.arrival);
    arrivals
        .filter_map(|arrival| if let Arrival::Move { text, .. } = arrival { Some(text.as_str()) } else { None })
        .collect()
}

#[test]
fn tracing_changes_nothing_and_folding_keeps_the_line_and_the_count() {
    let chess = ["minimax", "alphabeta", "nmp", "lmr", "modern"].map(|spec| (GameKind::Chess, spec));
    for (game, spec) in chess.into_iter().chain([(GameKind::Connect6, "lmr")]) {
        for position in positions(game) {
            let limits = Limits::nodes(if game == GameKind::Chess { 30_000 } else { 1500 });
            let mut engine = Spec::parse(spec, game).unwrap().build().unwrap();
            let plain = engine.analyse(&position, &limits, Control::default()).unwrap();
            let traced = trace(spec, &position, limits, 60);
            let counts = |analysis: &Analysis| analysis.iterations.iter().map(|it| it.nodes).collect::<Vec<_>>();
            assert_eq!(counts(&traced.analysis), counts(&plain), "{spec}");
            assert!(traced.nodes.len() <= 60);

            let (last, mut walker) = (plain.iterations.last().unwrap(), position.clone());
            assert_eq!(Some(traced.nodes[0].score), last.score);
            let line = principal_line(&traced);
            assert!(line.len() >= last.line.len(), "{spec}: {line:?}");
            for (&played, shown) in last.line.iter().zip(line) {
                assert_eq!(walker.move_text(played), shown, "{spec}");
                walker.play(played).unwrap();
            }
            for node in &traced.nodes {
                let below: u64 = node.children.iter().map(|&child| traced.nodes[child].searched).sum();
                assert_eq!(node.searched == 1 + below, node.folded == 0);
            }
        }
    }
}

#[test]
fn searched_and_unsearched_moves_together_are_the_legal_moves() {
    for position in positions(GameKind::Chess) {
        let traced = trace("modern", &position, Limits::depth(5), usize::MAX);
        assert_eq!(traced.nodes.len() as u64, traced.nodes[0].searched);
        for node in traced.nodes.iter().filter(|node| node.depth > 0 && node.reason != Reason::GameOver) {
            let here = Position::parse(GameKind::Chess, &node.position).unwrap();
            let mut names: Vec<String> = node.unsearched.iter().map(|(name, _)| name.clone()).collect();
            for child in node.children.iter().map(|&child| &traced.nodes[child]).filter(|child| !child.is_superseded) {
                let Arrival::Move { name, text, .. } = &child.arrival else { continue };
                let mut next = here.clone();
                next.play(here.parse_move(text).unwrap()).unwrap();
                assert_eq!(next.text(), child.position);
                names.push(name.clone());
            }
            let chess = here.as_chess().unwrap();
            let mut legal: Vec<String> = chess.legal_moves().into_iter().map(|legal| chess.san(legal)).collect();
            names.sort();
            legal.sort();
            assert_eq!(names, legal, "{}", node.position);
            assert!(node.reason != Reason::Exhausted || node.unsearched.iter().all(|(_, why)| why.is_some()));
        }
    }
}

#[test]
fn positions_below_the_empty_connect6_board_are_their_turns_alone() {
    let traced = trace("alphabeta", &Position::start(GameKind::Connect6), Limits::depth(2), 100);
    assert_eq!([&traced.nodes[0].position, &traced.nodes[1].position], ["start", "j10"]);
    for node in &traced.nodes {
        assert_eq!(Position::parse(GameKind::Connect6, &node.position).unwrap().moves().len(), node.ply);
    }
}

#[test]
fn a_limit_that_ends_the_first_iteration_leaves_no_tree() {
    assert!(trace("minimax", &Position::start(GameKind::Chess), Limits::nodes(5), 100).nodes.is_empty());
}
