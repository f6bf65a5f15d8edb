//! The Connect6 formats.

use plybench_positions::{GameKind, GameResult, Games, Side, Suite, Warnings, parse_games};
use proptest::prelude::*;

const WON: &str = "j10 b5a6 s1s3 d3c4 s5s7 f1e2";
const TURN_A_NODE: &str = "(;FF[4]PB[Ann]PW[Bo];B[j10];W[a6b5];B[s1s3];W[c4d3];B[s5s7];W[e2f1])";
const STONE_A_NODE: &str =
    "(;GM[511]PB[Ann]PW[Bo];B[JJ];W[AF];W[BE];B[SA];B[SC]\n;W[CD];W[DC];B[SE];B[SG];W[EB];W[FA])";
const COMPETITION: &str = "{[C6][Ann][Bo][后手胜][2025.12.27 14:55 北京][大赛];B(J,10)MARK[1];W(A,6)MARK[-2];W(B,5);\
    B(S,1);B(S,3);W(C,4);W(D,3);B(S,5);B(S,7);W(E,2);W(F,1)}";

fn games(bytes: impl AsRef<[u8]>) -> Games {
    parse_games("f", bytes.as_ref(), GameKind::Connect6).unwrap()
}

fn remarks(text: &str) -> Vec<String> {
    games(format!("{text}\n{}", if text.starts_with('{') { COMPETITION } else { TURN_A_NODE }))
        .warnings
        .diagnostics
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn the_three_formats_give_the_same_game() {
    let legacy = encoding_rs::GBK.encode(COMPETITION).0;
    for bytes in [TURN_A_NODE.as_bytes(), STONE_A_NODE.as_bytes(), COMPETITION.as_bytes(), &legacy] {
        let Games { games, warnings: Warnings { diagnostics, .. } } = games(bytes);
        assert_eq!((games[0].end().text(), games[0].result), (WON.to_owned(), GameResult::Win(Side::White)));
        assert_eq!((games[0].player(Side::Black), games[0].player(Side::White), diagnostics), ("Ann", "Bo", vec![]));
    }
    let game = &games(legacy).games[0];
    assert_eq!(["Date", "Site", "Event"].map(|tag| game.tag(tag).unwrap()), ["2025.12.27 14:55", "北京", "大赛"]);
}

#[test]
fn a_win_may_take_one_stone_or_be_followed_by_the_second() {
    let five = "(;B[j10];W[a1a3];B[k10l10];W[a5a7];B[m10n10];W[a9a11]";
    for (ending, last) in [(";B[o10])", "o10"), (";B[o10];B[s1])", "s1o10"), (";B[o10s1])", "s1o10")] {
        let Games { games, warnings: Warnings { diagnostics, .. } } = games(format!("{five}{ending}"));
        assert!(games[0].end().text().ends_with(&format!(" {last}")) && diagnostics.is_empty(), "{ending}");
        assert_eq!(games[0].result, GameResult::Win(Side::Black));
    }
}

#[test]
fn only_the_main_line_of_an_sgf_is_played() {
    let game = &games("(;B[j10](;W[a1a2]C[good (;really\\]](;B[b1b2];W[resign])(;B[c1c2]))(;W[d1d2]))").games[0];
    assert_eq!((game.end().text().as_str(), game.result), ("j10 a1a2 b1b2", GameResult::Win(Side::Black)));
    assert_eq!(game.turns()[1].comment.as_deref(), Some("good (;really]"));
}

#[test]
fn a_fault_names_its_line_and_spares_the_next_game() {
    for (text, remark) in [
        ("(;B[j10]\n;W[j10k10])", "f:2: j10k10 is not legal here: j10 is taken; skipped"),
        ("(;B[j10];W[a1];B[b1b2])", "f:1: a1 is not legal here: a turn is two stones; skipped"),
        ("(;W[j10])", "f:1: White plays j10 out of turn; skipped"),
        ("(;SZ[15];B[h8])", "f:1: the board's size is `15`, not 19; skipped"),
        ("(;AB[aa];B[j10])", "f:1: stones are set up with AB, not played; skipped"),
        ("(;B[j10];W[a1])", "f:1: the last turn has only the stone a1; that turn is left out"),
        ("(;B[j10];W[a1a2]", "f:1: the game lacks its closing `)`; it may be cut short"),
        ("{[GO][a][b];B(J,10)}", "f:1: the record is of the game `GO`, not of C6; skipped"),
        ("{[C6];B(J,10);\nW(T,1)}", "f:2: `W(T,1)` is not a stone such as B(J,10); skipped"),
        ("{[C6];B(J,10)W(A,1);W(A,2)}", "f:1: `B(J,10)W(A,1)` is not a stone such as B(J,10); skipped"),
        (&COMPETITION.replace('后', "先"), "f:1: the stated result is not that on the board; the board's is used"),
        (
            &TURN_A_NODE.replace(')', ";B[k1k2])"),
            "f:1: the record goes on after the game is over; the rest is left out",
        ),
    ] {
        assert_eq!(remarks(text), [remark]);
    }
}

#[test]
fn written_sgf_reads_back_whatever_the_names() {
    let mut game = games(COMPETITION).games.remove(0);
    game.set_tag("Black", "a];B[a1\\");
    game.set_tag("Date", "2025-12-27");
    game.annotate("+3 ]) (;");
    let twice = games(game.text().repeat(2));
    assert_eq!((&twice.games[0], twice.games.len()), (&game, 2));
}

#[test]
fn sgf_dates_have_dashes_and_lose_nothing() {
    for (date, written) in [
        ("2025.12.27", "DT[2025-12-27];"),
        ("2025/1/2", "DT[2025-01-02];"),
        ("2025.12.??", "DT[2025-12];"),
        ("????.??.??", ";"),
        ("2025.12.27 14:55", "DT[2025-12-27]GC[Date: 2025.12.27 14:55];"),
        ("27.12.2025", "GC[Date: 27.12.2025];"),
    ] {
        let mut game = games("(;B[j10])").games.remove(0);
        game.set_tag("Date", date);
        assert!(game.text().contains(&format!("SZ[19]{written}")), "{}", game.text());
    }
}

#[test]
fn a_list_gives_positions_with_their_answers() {
    let text = "# two\nj10 a1a2; BM k10l10 b1b2; dm 3; pv k10l10 a3a4; id \"a; b\";\nstart\nj10; bm j10k10\n";
    let suite = Suite::parse("f", text.as_bytes(), GameKind::Connect6).unwrap();
    let record = &suite.records[0];
    assert_eq!((record.line, record.id.as_deref(), record.dm), (2, Some("a; b"), Some(3)));
    assert_eq!((record.bm.len(), record.pv.len(), suite.records.len()), (2, 2, 2));
    assert_eq!(suite.warnings.diagnostics[0].to_string(), "f:4: bm: j10k10 is not legal here: j10 is taken; skipped");
}

#[test]
fn a_list_loses_no_answer_in_silence() {
    let text = "j10; bm a1a2; bm b1b2\nj10; id \"open; bm a1a2\nj10; bm a1a2; am a2a1\nj10; dm 2; dm 3\n";
    let suite = Suite::parse("f", text.as_bytes(), GameKind::Connect6).unwrap();
    let found: Vec<_> = suite.records.iter().map(|record| (record.bm.len(), record.id.as_deref())).collect();
    assert_eq!(found, [(2, None), (1, Some("open"))]);
    assert_eq!(
        suite.warnings.diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "f:2: a string lacks its closing quote; read up to the next semicolon",
            "f:3: `a1a2` is in both `bm` and `am`; skipped",
            "f:4: the mate is given as both 2 and 3 moves; skipped"
        ]
    );
}

#[test]
fn a_file_of_too_many_games_is_refused() {
    let error = parse_games("f", "(;)".repeat(500_001).as_bytes(), GameKind::Connect6).map(drop).unwrap_err();
    assert!(error.to_string().contains("limit of 500000 games"), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_record_is_read_or_refused_without_a_panic(
        original in prop::sample::select(vec![TURN_A_NODE, STONE_A_NODE, COMPETITION, WON]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"()[]{};\\\n\"1Bj\xe5".to_vec())), 1..5),
        end in any::<prop::sample::Index>(),
    ) {
        let mut bytes = original.repeat(2).into_bytes();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(end.index(bytes.len()) + 1);
        match parse_games("f", &bytes, GameKind::Connect6) {
            Ok(file) => prop_assert!(file.games.iter().all(|game| games(game.text()).games[0].end() == game.end())),
            Err(error) => prop_assert!(error.to_string().starts_with("f: ")),
        }
    }
}
