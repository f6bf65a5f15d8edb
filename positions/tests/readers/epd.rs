//! EPD: each kind of mess, with its right value.

use plybench_positions::{GameKind, Move, Reader, Record, Remedy, Suite};

const MATE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -";
const OPEN: &str = "4k3/1P6/8/8/8/8/8/1N2K2R w K -";

fn read(text: &str) -> Suite {
    Suite::parse("f", text.as_bytes(), GameKind::Chess).unwrap()
}

/// The only record of `text`, which must come with exactly this many repairs.
#[track_caller]
fn only(text: &str, repairs: usize) -> Record {
    let mut suite = read(text);
    assert_eq!(
        (suite.records.len(), suite.warnings.skipped, suite.warnings.diagnostics.len()),
        (1, 0, repairs),
        "{text}\n{suite:#?}"
    );
    suite.records.remove(0)
}

fn spelt(record: &Record, moves: &[Move]) -> String {
    moves.iter().map(|&listed| record.position.move_text(listed)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_move_has_many_spellings() {
    for (written, meant) in [
        ("Nd2", "b1d2"),
        ("b1d2", "b1d2"),
        ("Nb1-d2", "b1d2"),
        ("♘d2!", "b1d2"),
        ("1.Nd2", "b1d2"),
        ("\"Nd2\"", "b1d2"),
        ("0-0", "e1g1"),
        ("e1h1", "e1g1"),
        ("b8N", "b7b8n"),
        ("b8 = Q + ?", "b7b8q"),
        ("b8/R+", "b7b8r"),
        ("Nd2, Nc3", "b1d2 b1c3"),
        ("Nd2 or Nc3", "b1d2 b1c3"),
        ("Nd2 # the quiet one", "b1d2"),
    ] {
        let record = only(&format!("{OPEN} BM {written};"), 0);
        assert_eq!(spelt(&record, &record.bm), meant, "{written}");
    }
}

#[test]
fn counters_may_be_fields_or_operations() {
    for rest in ["37 52", "37 52;", "37 52 bm Ra8#;", "hmvc 37; fmvn 52; bm Ra8#;"] {
        assert_eq!(only(&format!("{MATE} {rest}"), 0).position.text(), format!("{MATE} 37 52"));
    }
}

#[test]
fn punctuation_may_be_missing_or_stray() {
    for (rest, repairs) in [
        ("; bm Ra8#; id a b", 0),
        (" bm Ra8#; id\"a b\"; 00'40\" (Gustav); eval = draw", 0),
        (" bm Ra8#; id “a b”; # bm Ra2", 0),
        (" - bm Ra8#; id \"a b\";", 1),
        (" bm Ra8# id \"a b\"", 1),
        (" id \"a b\" bm Ra8#", 1),
        (" acd 5 bm Ra8#; id a b c0 remark", 2),
        (" Ra8#; id \"a b\"", 1),
        (" id \"a b; bm Ra8#; c0 \"x\";", 1),
        ("\nbm Ra8#; id \"a\nb\";", 2),
    ] {
        let record = only(&format!("{MATE}{rest}"), repairs);
        assert_eq!((spelt(&record, &record.bm).as_str(), record.id.as_deref()), ("a1a8", Some("a b")), "{rest}");
    }
}

#[test]
fn strings_keep_their_semicolons_and_quotes() {
    for (written, meant) in
        [("back rank; am Ra2", "back rank; am Ra2"), ("the \"Opera\" game", "the \"Opera\" game"), ("a\\\"b", "a\"b")]
    {
        let record = only(&format!("{MATE} c0 \"{written}\"; bm Ra8;"), 0);
        assert_eq!((record.comment.as_deref(), record.bm.len(), record.am.len()), (Some(meant), 1, 0));
    }
}

#[test]
fn a_square_is_told_from_the_opcode_of_the_same_name() {
    let record = only("startpos bm Nf3 c4 d4; c3; c4 \"remark\"; d1 20", 1);
    assert_eq!(spelt(&record, &record.bm), "g1f3 c2c4 d2d4 c2c3");
    assert_eq!(record.perft, [(1, 20)]);
}

#[test]
fn best_moves_are_a_set_and_a_variation_is_a_sequence() {
    let record = only(&format!("{OPEN} bm Nd2 Nc3; pv Nc3 Kd7 O-O;"), 0);
    assert_eq!((record.bm.len(), record.pv.len()), (2, 3));
    assert_eq!(only(&format!("{OPEN} bm Nc3; pv Nc3 Kd7 R"), 1).pv.len(), 2);
}

#[test]
fn mates_are_read_from_dm_and_from_bm() {
    for (rest, moves) in [("dm 3;", 3), ("dm -15;", -15), ("dm 0;", 0), ("bm #2; O-O-O; 00:00;", 2), ("bm #-5;", -5)] {
        let record = only(&format!("{MATE} {rest}"), 0);
        assert_eq!((record.dm, record.bm.len()), (Some(moves), 0));
    }
}

#[test]
fn points_come_from_pairs_or_lists() {
    for (rest, repairs) in [
        ("c0 \"b8=Q+=10, b8=R+=10, O-O=3\";", 0),
        ("c0 \"scores are: b8=Q = 10, b8R=10, O-O=3\";", 0),
        ("c7 \"b8=Q+ b8=R+ O-O\"; c8 \"10 10 3\"; c9 \"b7b8q b7b8r e1g1\";", 0),
        ("c0 \"b8=Q=10, b8=R=10, O-O=3, b8=Q=2, Qd1=5\";", 2),
    ] {
        let record = only(&format!("{OPEN} bm b8=Q+; {rest}"), repairs);
        let (moves, points): (Vec<_>, Vec<_>) = record.points.iter().copied().unzip();
        assert_eq!((spelt(&record, &moves).as_str(), &points[..]), ("b7b8q b7b8r e1g1", &[10, 10, 3][..]));
        assert_eq!(record.is_solved_by(Some(moves[1]), None), Some(false));
    }
}

#[test]
fn stale_flags_are_cleared_and_true_ones_kept() {
    assert!(only("4k3/8/8/8/8/8/4P3/4K3 w KQkq - bm Kd2;", 1).position.text().ends_with(" w - - 0 1"));
    assert!(only("4k3/8/8/1Pp5/8/8/8/4K3 w - c5 bm b6;", 1).position.text().ends_with(" w - - 0 1"));
    assert_eq!(only("4k3/8/8/1Pp5/8/8/8/4K3 w - c6\r\n", 0).position.as_chess().unwrap().legal_moves().len(), 7);
}

#[test]
fn the_rest_of_the_file_tells_chess960_from_a_stale_flag() {
    let doubtful = "4k3/8/8/8/8/8/8/6KR w K -";
    assert!(only(doubtful, 1).position.text().contains(" w - "));
    let suite = read(&format!("{doubtful}\nbqnb1rkr/pppppppp/8/8/8/8/PPPPPPPP/BQNB1RKR w KQkq -"));
    assert_eq!(suite.warnings.diagnostics, []);
    assert!(suite.records[0].position.text().contains(" w H "));
    assert!(suite.records[1].position.text().contains(" w HFhf "));
}

#[test]
fn what_surrounds_the_records_is_understood() {
    let text = format!(
        "My suite\n# note\n\n1. {MATE} bm Ra8;{OPEN} bm Nd2;\n\"{MATE} bm Ra8; id \"\"x\"\";\",,\n\
         position startpos moves e2e4; bm e5;\n"
    );
    let suite = read(&text);
    let found: Vec<_> = suite.records.iter().map(|record| (record.line, spelt(record, &record.bm))).collect();
    assert_eq!(found, [(4, "a1a8"), (4, "b1d2"), (5, "a1a8"), (6, "e7e5")].map(|(line, bm)| (line, bm.to_owned())));
    assert_eq!((suite.warnings.skipped, suite.warnings.diagnostics.len()), (0, 2));
}

#[test]
fn a_title_in_brackets_does_not_make_the_file_pgn() {
    assert!(only(&format!("[Part 1]\n{MATE} bm Ra8;"), 1).has_answer());
    for game in ["[Event x]\n1. e4 *", "[Event x]\ne2e4 *", &format!("[FEN {MATE}]\nRa8# *")] {
        assert_eq!(only(game, 1).id.as_deref(), Some("game 1, move 1."), "{game}");
    }
}

#[test]
fn a_bad_line_is_skipped_with_its_cause_and_the_rest_is_kept() {
    for (line, cause) in [
        ("4k3/8/8/8/8/8/8/K3R3 w - - bm Kb1;", "the side not to move is in check"),
        ("4k3/8/8/8/8/8/8/K7 x - -", "the side to move is `x`"),
        ("4k3/8/8/8/8/8/K7 w - -", "7 ranks"),
        ("4k3/8/8/8/8/8/8/8 w - -", "White has 0 kings"),
        ("hello", "`hello` is not a FEN"),
        ("startpos bm e5;", "`e5` is not legal here"),
        ("startpos bm e4 Sf3;", "`Sf3` is not a move"),
        ("startpos bm;", "`bm` has no move"),
        ("startpos bme4;", "lacks a space"),
        ("startpos bm e4; am e4;", "both `bm` and `am`"),
        ("startpos dm 2; dm 3;", "both 2 and 3"),
        ("startpos ;D1 twenty", "not a perft count"),
        (&format!("{OPEN} bm b8;"), "ambiguous"),
        (&format!("{OPEN} am b8;"), "ambiguous"),
        (&format!("{OPEN} 0 1{MATE}"), "runs into the first"),
        (&format!("{OPEN} c0 \"{}\";", "x".repeat(1 << 20)), "limit of 1 MiB"),
    ] {
        let suite = read(&format!("{MATE}\n{line}\n{MATE}\n"));
        assert_eq!((suite.records.len(), suite.warnings.skipped), (2, 1), "{cause}");
        let (message, remedy) = (suite.warnings.diagnostics[0].to_string(), suite.warnings.diagnostics[0].remedy);
        assert!(message.starts_with("f:2: ") && message.contains(cause) && remedy == Remedy::Skipped, "{message}");
    }
}

#[test]
fn a_misspelt_opcode_is_not_dropped_in_silence() {
    assert!(!only(&format!("{MATE} bn Ra8;"), 1).has_answer());
}

#[test]
fn a_file_with_no_position_is_an_error() {
    for text in ["", "# only a comment", "just words", "8/8/8/8/8/8/8/8 w - -"] {
        let error = Suite::parse("f", text.as_bytes(), GameKind::Chess).unwrap_err();
        assert!(error.to_string().starts_with("f: no usable position"), "{error}");
    }
}

fn castling_rights(suite: &Suite) -> Vec<String> {
    suite.records.iter().map(|record| record.position.text().split(' ').nth(2).unwrap().to_owned()).collect()
}

#[test]
fn double_chess960_needs_no_flag() {
    let starts = "bbrknnrq/pppppppp/8/8/8/8/PPPPPPPP/RKRNNBBQ w KQkq - 0 1\n\
                  nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/QNRBBKRN w KQkq - 0 1\n\
                  nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n";
    assert_eq!(castling_rights(&read(starts)), ["CAgc", "GCgb", "HAgb"]);
    let developed = "bbrk1nrq/pppppppp/5n2/8/8/2N5/PPPPPPPP/RKR1NBBQ w KQkq - 2 2\n";
    assert_eq!(castling_rights(&read(&developed.repeat(3))), ["CAgc"; 3]);
    let among_others = read(&format!("{MATE}\n{OPEN}\nstartpos\n{}", developed.repeat(3)));
    assert_eq!(castling_rights(&among_others), ["Q", "K", "KQkq", "-", "-", "-"]);
}

#[test]
fn a_late_chess960_book_is_known_by_its_consistent_flags() {
    let late = "4k3/8/8/8/8/8/8/6KR w K -\n4k3/8/8/8/8/8/8/4K3 w - -\n".repeat(10);
    assert_eq!(castling_rights(&read(&late))[..2], ["H", "-"]);
    let careless = read(&format!("{late}4k3/8/8/8/8/8/8/5RK1 w K -"));
    assert_eq!(castling_rights(&careless)[..2], ["-", "-"]);
}

#[test]
fn on_request_flags_mean_the_outermost_rooks() {
    let fen = "rk2r3/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq - 0 1";
    let reader = Reader::new(GameKind::Chess);
    assert!(reader.position(fen).unwrap().0.parse_move("f1g1").is_err());
    let (position, repairs) = reader.chess960(true).position(fen).unwrap();
    assert_eq!((position.move_name(position.parse_move("f1g1").unwrap()).as_str(), repairs.len()), ("O-O", 0));
    for text in [fen.to_owned(), format!("[FEN \"{fen}\"]\n*"), format!("id,fen\nx,{fen}")] {
        let book = reader.chess960(true).book(Some(&crate::file(text)), None, None).unwrap();
        assert_eq!(book.text(0), fen.replace("KQkq", "GBea"));
    }
}

#[test]
fn warnings_are_counted_past_those_that_are_kept() {
    let suite = read(&format!("{MATE} -\nbad\n").repeat(6000));
    assert_eq!(
        (suite.warnings.diagnostics.len(), suite.warnings.repaired, suite.warnings.skipped),
        (10_000, 6000, 6000)
    );
}
