//! PGN: each kind of mess, with its right value.

use plybench_positions::{GameKind, GameRecord, GameResult, Games, Side, Suite, parse_games};

const GOOD: &str = "[Event \"good\"]\n\n1. d4 d5 *\n\n";

fn read(text: &str) -> Games {
    parse_games("f", text.as_bytes(), GameKind::Chess).unwrap()
}

fn moves(game: &GameRecord) -> String {
    game.steps().map(|(position, turn)| position.move_name(turn.played)).collect::<Vec<_>>().join(" ")
}

#[test]
fn only_the_main_line_counts() {
    for movetext in [
        "1. e4 e5 2. Nf3 Nc6 1-0",
        "1.e4!? $1 {a (comment) 1-0} e5 (1...c5 {x)} 2.c3 (2.Nf3 0-1)) 2.Nf3 +/- 2...Nc6$14 1-0",
        "1 e4 ; rest { of line\n1. ... e5\n% escape\n2. Nf3 {two\n[%clk 0:01:00]\n\nlines} Nc6 N 1–0",
        "e2e4 e7e5 g1f3 b8c6 1-0",
        "1. e2-e4 e7-e5 2. ♘f3 2… ♞c6 1-0 {resigns}",
    ] {
        let file = read(&format!("[White \"A\"]\n\n[Black \"B\"]\n{movetext}\n{GOOD}"));
        assert_eq!((file.games.len(), &file.warnings.diagnostics[..]), (2, &[][..]), "{movetext}");
        assert_eq!(moves(&file.games[0]), "e4 e5 Nf3 Nc6");
        assert_eq!(file.games[0].result, GameResult::Win(Side::White));
    }
}

#[test]
fn tags_are_read_however_they_were_typed() {
    for (tag, name, repairs) in [
        (&b"[White \"Automate \xe0 vapeur\"]"[..], "Automate à vapeur", 0),
        (b"[Site \"x\"][White \"A \\\"B\\\" \\\\ [C]\"]", "A \"B\" \\ [C]", 0),
        (b"[White \"A \"B\" C\"]", "A \"B\" C", 0),
        (b"White \"A\"]", "A", 1),
        (b"[White \"A\"", "A", 1),
        (b"[White A]", "A", 1),
    ] {
        let file = parse_games("f", &[b"[Event \"e\"]\n", tag, b"\n\n1. e4 *"].concat(), GameKind::Chess).unwrap();
        assert_eq!((file.games.len(), file.warnings.diagnostics.len()), (1, repairs), "{name}");
        assert_eq!(file.games[0].player(Side::White), name);
    }
}

#[test]
fn a_game_may_start_from_a_fen() {
    let game = &read("[SetUp \"1\"]\n[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 23\r\"]\n\n23. Ra8# 1-0").games[0];
    assert_eq!((game.setup().turn_label().as_str(), moves(game).as_str()), ("23.", "Ra8#"));
    let game = &read("[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/6KR w K - 0 1\"]\n1. O-O *").games[0];
    assert!(game.end().text().starts_with("4k3/8/8/8/8/8/8/5RK1 b"));
}

#[test]
fn games_are_told_apart_without_results_or_tags() {
    assert_eq!(
        read("1. e4 e5\n1. d4 d5\n2. c4\n1.c4").games.iter().map(moves).collect::<Vec<_>>(),
        ["e4 e5", "d4 d5 c4", "c4"]
    );
    let file = read(&format!("Some games\n[Event \"no moves\"]\n\n[Event \"cut off\"]\n1. e4\n{GOOD}"));
    assert_eq!(file.games.iter().map(|game| game.line).collect::<Vec<_>>(), [2, 4, 6]);
    assert_eq!(file.warnings.diagnostics.iter().map(|diagnostic| diagnostic.line).collect::<Vec<_>>(), [1, 2, 5]);
}

#[test]
fn a_gap_in_the_numbers_and_a_contradicted_result_are_pointed_out() {
    let file = read("[Result \"0-1\"]\n1. e4 e5 3. Nf3 Nc6 4. Bb5\n1-0");
    assert!(file.warnings.diagnostics[0].to_string().starts_with("f:2: move number 3 where 2 is due"));
    assert!(file.warnings.diagnostics[1].to_string().starts_with("f:3: the Result tag says 0-1"));
}

#[test]
fn a_broken_game_is_reported_and_the_others_go_on() {
    for (broken, cause) in [
        ("1. e4 e5 2. Ke3 Nc6 1-0", "at move 2. `Ke3` is not legal here"),
        ("1. e4 {never closed e5 1-0", "never closed"),
        ("1. e4 (1. d4 e5 1-0", "never closed"),
        ("1. e4 ) e5 1-0", "closes no variation"),
        ("[FEN \"8/8 w - -\"] 1. e4 *", "in the FEN"),
        (&format!("1. e4 {} *", "(".repeat(5000)), "limit of 1000"),
        (&"Nf3 Nf6 Ng1 Ng8 ".repeat(5001), "limit of 20000"),
    ] {
        let file = read(&format!("{GOOD}[Event \"bad\"]\n{broken}\n\n[Event \"after\"]\n1. c4 {{fine}} *"));
        assert_eq!(
            (file.games.iter().map(moves).collect::<Vec<_>>().join(","), file.warnings.skipped),
            ("d4 d5,c4".into(), 1)
        );
        let message = file.warnings.diagnostics[0].to_string();
        assert!(message.starts_with("f:6: ") && message.contains(cause), "{message}");
    }
    assert_eq!(read(&format!("[Variant \"Atomic\"]\n1. e4 *\n{GOOD}")).warnings.skipped, 1);
}

#[test]
fn as_a_suite_a_game_gives_each_position_with_the_move_played() {
    let pgn = b"[White \"A\"]\n1. e4 e5 2. Nf3 Nf6 3. Ng1 Ng8 4. Nf3 Nf6 5. Ng1 Ng8\n6. d4 *";
    let suite = Suite::parse("f", pgn, GameKind::Chess).unwrap();
    let last = &suite.records[10];
    assert_eq!((suite.records.len(), last.line, last.id.as_deref()), (11, 3, Some("game 1 (A v ?), move 6.")));
    assert_eq!(last.position.move_text(last.bm[0]), "d2d4");
    assert_eq!(last.position.outcome().unwrap().reason, "threefold repetition");
}

#[test]
fn the_moves_before_a_null_move_are_kept() {
    for null in ["--", "Z0", "0000", "2...--", "@@@@"] {
        let file = read(&format!("[Event \"e\"]\n1. e4 e5 2. Nf3 {null} {{passes}} 3. Nxe5 (3. d4) Nc6 1-0\n{GOOD}"));
        assert_eq!(file.games.iter().map(moves).collect::<Vec<_>>(), ["e4 e5 Nf3", "d4 d5"], "{null}");
        assert_eq!((file.warnings.repaired, file.games[0].turns()[2].comment.as_deref()), (1, None));
        assert!(file.warnings.diagnostics[0].to_string().starts_with("f:2: move 2... is a null move"));
    }
}

#[test]
fn a_result_may_be_glued_to_the_last_move() {
    let before = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7";
    for (last, name) in [("4.a3", "a3"), ("4. Rg1", "Rg1"), ("4. O-O", "O-O"), ("4.0-0", "O-O"), ("4. d4!? ", "d4")] {
        for result in ["*", "1-0", "0-1", "1/2-1/2"] {
            let file = read(&format!("[Event \"e\"]\n{before} {last}{result}\n{GOOD}"));
            assert_eq!(moves(&file.games[0]), format!("e4 e5 Nf3 Nf6 Be2 Be7 {name}"), "{last}{result}");
            assert_eq!((file.games[0].result.text(), file.games.len(), file.warnings.repaired), (result, 2, 0));
        }
    }
}

#[test]
fn extra_tags_are_written_in_ascii_order() {
    let pgn =
        "[TimeControl \"1\"]\n[eval \"2\"]\n[ECO \"A\"]\n[FEN \"4k3/8/8/8/8/8/8/6KR w H - 0 1\"]\n[PlyCount \"0\"] *";
    let text = read(pgn).games[0].text();
    let names: Vec<_> = text.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next()).collect();
    assert_eq!(names[6..], ["Result", "ECO", "FEN", "PlyCount", "SetUp", "TimeControl", "Variant", "eval"]);
}

#[test]
fn a_skipped_game_keeps_its_number_in_every_format() {
    for (game, text) in [
        (GameKind::Chess, "[Event \"a\"] 1. e4 *\n[Event \"b\"] 1. e5 *\n[Event \"c\"] 1. c4 *"),
        (GameKind::Chess, "1. e4\n1. Sf3\n1. c4"),
        (GameKind::Checkers, "1. 11-15 *\n1. 33-29 *\n1. 9-13 *"),
        (GameKind::Checkers, "11-15\n11-19\n9-13"),
        (GameKind::Connect6, "(;B[j10])(;W[j10])(;B[j11])"),
        (GameKind::Connect6, "{[C6];B(J,10)}{[GO];B(J,10)}{[C6];B(J,11)}"),
    ] {
        let games = parse_games("f", text.as_bytes(), game).unwrap().games;
        assert_eq!(games.iter().map(|game| game.number).collect::<Vec<_>>(), [1, 3], "{text}");
        assert!(games[1].positions()[0].id.as_ref().unwrap().starts_with("game 3, "));
    }
}
