use std::fs::File;
use std::io::Write;
use std::sync::atomic::AtomicBool;

use plybench_positions::{GameKind, Position, Suite};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::NamedTempFile;

use crate::search::{Reason, Technique};
use crate::{Anatomy, Arrival, Control, Limits, Score, Spec, Trace, TraceFile, TraceNode, presets};

static GO_ON: AtomicBool = AtomicBool::new(false);

/// A search in another engine's words: its own names, mate score and infinity, and few reasons.
const FOREIGN: &str = "\
plybench-trace 1
search 9000 6k1/5ppp/8/8/8/8/8/R3K3 w Q -
enter 0 - 3 -2147483648 2147483647
enter 1 e1c1 2 -2147483648 2147483647
enter 2 g8f8 1 -2147483648 2147483647
return 500
return -500
reduce 1 Late Moves
enter 1 a1a2 1 -501 -500
eval -400
probe NullMove
enter 2 0000 -2 500 501
enter 2 0000 0 500 501
return 400
return 400
return -400
skip e1e3 History
skip a1a3 History
skip * Count
skip * Count
enter 1 a1a8 2 -501 -500
return -8999
enter 1 a1a8 2 -2147483648 -500
return -8999
return 8999
iteration 3
enter 0 - 4 0 1
enter 1 a1a8 3 -1 0
end
";

fn saved(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

fn read(text: &str) -> Result<(Anatomy, Trace), String> {
    let file = saved(text);
    let file = TraceFile::new(file.path(), GameKind::Chess, &GO_ON);
    let anatomy = file.anatomies().map_err(|failure| failure.message)?.remove(0).1;
    Ok((anatomy, file.tree(0, 1000).unwrap().1))
}

#[test]
fn a_written_search_is_unchanged_and_reads_back_as_the_same_anatomy_and_tree() {
    for &game in GameKind::ALL {
        let position = Suite::bundled(game).records.swap_remove(1).position;
        let limits = Limits::nodes(if game == GameKind::Connect6 { 1500 } else { 12_000 });
        let mut specs: Vec<_> = presets(game).iter().map(|preset| Spec::parse(preset.name, game).unwrap()).collect();
        specs.retain(|spec| Anatomy::check(spec).is_ok());
        let switch_on = |spec: Spec, technique: &Technique| spec.with(technique.key(), "true").unwrap();
        specs.push(Technique::ALL.iter().fold(specs[specs.len() - 1].clone(), switch_on));
        for spec in specs {
            let file = NamedTempFile::new().unwrap();
            let mut engine = spec.build_tracing(File::create(file.path()).unwrap()).unwrap();
            let written = engine.analyse(&position, &limits, Control::default()).unwrap();
            let plain = spec.build().unwrap().analyse(&position, &limits, Control::default()).unwrap();
            assert_eq!((written.best_move, written.score, written.nodes), (plain.best_move, plain.score, plain.nodes));

            let file = TraceFile::new(file.path(), game, &GO_ON);
            let (root, anatomy) = file.anatomies().unwrap().remove(0);
            assert_eq!(root.text(), position.text());
            assert_eq!(anatomy, Anatomy::of(&spec, &position, &limits, false, &GO_ON).unwrap().1, "{}", spec.name());
            let (theirs, ours) =
                (file.tree(0, 300).unwrap().1, Trace::of(&spec, &position, &limits, 300, &GO_ON).unwrap());
            assert_eq!((Some(theirs.entered), theirs.nodes.len()), (plain.nodes, ours.nodes.len()));
            for (theirs, ours) in theirs.nodes.iter().zip(&ours.nodes) {
                assert_eq!(theirs, ours, "{}", spec.name());
            }
        }
    }
}

#[test]
fn an_outside_engine_keeps_its_names_and_its_scale_and_the_rest_is_worked_out() {
    let (anatomy, tree) = read(FOREIGN).unwrap();
    let total = anatomy.total();
    assert_eq!([total.nodes, total.main_nodes, total.null_tries, total.null_cuts], [7, 6, 1, 1]);
    assert_eq!([total.reductions(), total.window_researches, total.null_below_beta], [1, 1, 0]);
    let of = |name: &str| anatomy.techniques[name];
    assert_eq!([of("NullMove").cuts, of("Late Moves").reductions, of("unnamed").cuts], [1, 1, 1]);
    assert_eq!([of("History").skips, of("Count").skips], [1, 1]);
    assert_eq!((anatomy.techniques_by_depth["NullMove"][1].nodes, &anatomy.nodes_by_depth[..]), (1, &[1, 2, 3, 1][..]));

    let (root, mate) = (&tree.nodes[0], &tree.nodes[6]);
    assert_eq!((tree.depth, root.alpha, root.beta, root.score), (3, None, None, Score::Mate(1)));
    assert!(mate.is_principal && mate.reason == Reason::GameOver);
    let is_castling = |node: &TraceNode| matches!(&node.arrival, Arrival::Move { name, .. } if name == "O-O-O");
    assert!(is_castling(&tree.nodes[1]));
    let skipper = |name: &str| root.unsearched.iter().find(|it| it.0 == name).unwrap().1;
    assert_eq!(skipper("Ra3").map(Technique::key), Some("History"));
    assert_eq!(skipper("Kf1").map(Technique::key), Some("Count"));
}

#[test]
fn a_faulty_trace_is_refused_with_its_line_and_cause() {
    for (old, new, expected) in [
        ("plybench-trace 1", "hello", ":1: `hello`: a trace starts with"),
        ("plybench-trace 1", "plybench-trace 2", "only version 1"),
        ("search 9000", "search 5", ":2: `search 5"),
        (" 6k1/5ppp/8/8/8/8/8/R3K3 w Q -", "", "gives no position"),
        ("enter 0 - 3", "enter 1 - 3", ":3: `enter 1 - 3 -2147483648 2147483647`: no root is open"),
        ("g8f8", "g8g6", "not legal. After e1c1, the position is 6k1/5ppp/8/8/8/8/8/2KR4 b"),
        ("return -500\n", "", ":8: `enter 1 a1a2 1 -501 -500`: the node that line 4 entered at ply 1 has no `return`"),
        ("return 8999\n", "", "`iteration 3`: the node that line 3 entered"),
        ("return 8999\n", "return 1\nreturn 1\n", ":26: `return 1`: no node is open"),
        ("enter 2 g8f8", "enter 3 g8f8", "an `enter` is missing"),
        ("eval -400", "eval -4.5", ":10: `eval -4.5`: the value must be a whole number"),
        ("eval -400", "skip 1234 futility", ":10: `skip 1234 futility`: `1234` is not the text of a move"),
        ("return -8999", "enter 2 pass 0 0 1", "a pass is not possible"),
        ("iteration 3\n", "iteration 3\niteration 4\n", "no root was searched"),
        ("iteration 3\n", "", "has an `iteration` line"),
        ("end\n", "", ":28: the trace is torn"),
        ("3 -1 0\nend\n", "3", ":28: the trace is torn"),
        ("end\n", FOREIGN, "has no `end`"),
        (FOREIGN, "", "holds no search"),
    ] {
        let message = read(&FOREIGN.replacen(old, new, 1)).unwrap_err();
        assert!(message.contains(expected), "{new}: {message}");
    }
}

#[test]
fn a_trial_without_the_only_move_is_no_cut_and_has_the_type_that_it_is_given() {
    let trial = "probe singular\nexpect All\nenter 0 - 2 4 5\nreturn 4";
    let search = format!("enter 0 - 4 0 9\n{trial}\nenter 1 h1g2 4 -9 0\nreason tt\nreturn -5\nreturn 5\niteration 4");
    let (anatomy, tree) =
        read(&format!("plybench-trace 1\nsearch 9000 k7/p7/8/8/8/8/6q1/7K w - -\n{search}\nend\n")).unwrap();
    assert_eq!(anatomy.techniques.keys().collect::<Vec<_>>(), ["singular", "tt"]);
    assert_eq!((tree.nodes[1].reason, tree.nodes[1].expected), (Reason::Exhausted, crate::NodeType::All));
}

#[test]
fn each_search_of_a_file_has_its_own_tree() {
    let start = Position::start(GameKind::Chess).text();
    let file = saved(&format!("{FOREIGN}search 9000 {start}\nenter 0 - 1 0 1\nreturn 0\niteration 1\nend\n"));
    let file = TraceFile::new(file.path(), GameKind::Chess, &GO_ON);
    assert_eq!(file.anatomies().unwrap().iter().map(|(_, anatomy)| anatomy.depth).collect::<Vec<_>>(), [3, 1]);
    assert_eq!(file.tree(1, 10).unwrap().0.text(), start);
    assert!(file.tree(2, 10).unwrap_err().message.contains("only 2"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_jumbled_trace_is_refused_with_a_line_or_has_one_count(changes in prop::collection::vec((2..29_usize, 2..29_usize), 1..3)) {
        let mut lines: Vec<_> = FOREIGN.lines().collect();
        changes.into_iter().for_each(|(to, from)| lines[to] = lines[from]);
        match read(&lines.join("\n")) {
            Ok((anatomy, tree)) => prop_assert!(tree.nodes.len() as u64 <= anatomy.total().nodes),
            Err(message) => prop_assert!(message.split(':').nth(1).is_some_and(|line| line.parse::<u32>().is_ok()), "{}", message),
        }
    }
}
