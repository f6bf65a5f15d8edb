//! Junk that is put anywhere in a valid file leaves the result as it was, or is reported.

use plybench_positions::{GameKind, GameRecord, Record, Suite, parse_games};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Each file's game, and its text.
const FILES: [(GameKind, &str); 12] = [
    (
        GameKind::Chess,
        "4k3/1P6/8/8/8/8/8/1N2K2R w K - 3 9 bm O-O Nc3; am Nd2; dm 9; id \"one\"; pv Nc3 Kd7; c0 \"O-O=10, b8=N=2\";\n\
         startpos moves e2e4; hmvc 7; fmvn 5; D1 20; c8 \"10 3\"; c9 \"e7e5 c7c5\"; id two\n\
         6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm #1; 00:00; am Ra2;\n",
    ),
    (GameKind::Chess, "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 37 52\n4k3/8/8/1Pp5/8/8/8/4K3 w - c6\nstartpos\n"),
    (GameKind::Chess, "id,FEN,bm,am,dm\na,6k1/5ppp/8/8/8/8/8/R3K3 w Q - 4 9,Ra8# Ra7,Ra2,1\nb,startpos,e4,,\n"),
    (GameKind::Chess, "PuzzleId;FEN;Moves\np;r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 24;a8a2 d1d8\nq;startpos;e4 e5\n"),
    (GameKind::Chess, "name\tpgn\na\t1. d4 e6 2. c4 *\nb\t1. e4 c5\n"),
    (
        GameKind::Chess,
        "[White \"A\"]\n[Result \"1-0\"]\n\n1. e4 {x} e5 2. Nf3 Nc6 3. Bb5 1-0\n\n\
         [FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 23\"]\n[Result \"0-1\"]\n\n23. Ra7 h6 0-1\n",
    ),
    (GameKind::Chess, "1. e4 e5 2. Nf3\n1. d4 d5\n1.c4\n"),
    (
        GameKind::Checkers,
        "[Black \"A\"]\n1. 11-15 23-19 2. 8 - 11 {x} 22-17 1-0\n\n[Event \"B\"]\n/FEN \"B:W21-32:B1-11\"/ 1. 9-13 22-18 *\n",
    ),
    (GameKind::Checkers, "B:W21-32:B1-12; id \"a\"; bm 11-15 9-14; dm 30; D2 49\n11-15 22-18; pv 15x22 25x18\n"),
    (GameKind::Connect6, "(;FF[4]PB[Ann]RE[W+];B[j10];W[a6b5]C[x];B[s1s3])\n(;SZ[19];B[JJ];W[AF];W[BE])\n"),
    (GameKind::Connect6, "{[C6][A][B][平局][2025.12.27 X][Y];B(J,10)MARK[1];W(A,6);W(B,5)}\n{[C6][C][D];B(J,11)}\n"),
    (GameKind::Connect6, "j10 a1a2; bm k10l10 b1b2; id \"a\"; dm 3\nj10; am a1a2\n"),
];

/// None of these means anything in a format, and no file above has their letters.
const JUNK: [&str; 7] = ["z", "Zz", "@", "§", "&&", "z@z", "^"];

/// What a file says, or `None` if its reader has something to say about it. Names may take the junk in.
fn silent_result(game: GameKind, text: &str) -> Option<String> {
    let suite = Suite::parse("f", text.as_bytes(), game).ok().filter(|suite| suite.warnings.count() == 0)?;
    let games = parse_games("f", text.as_bytes(), game).map(|file| file.games).unwrap_or_default();
    let outcomes: Vec<_> = games.iter().map(|game: &GameRecord| (game.number, game.result)).collect();
    let has_ids = games.is_empty();
    let meaning = |record: Record| {
        let id = record.id.as_ref().filter(|_| has_ids).map(|id| id.replace(|c| "zZ@§&^ \"".contains(c), ""));
        Record { line: 0, id, comment: None, ..record }
    };
    Some(format!("{outcomes:?} {:?}", suite.records.into_iter().map(meaning).collect::<Vec<_>>()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..Default::default() })]

    #[test]
    fn junk_never_changes_a_result_in_silence(
        file in 0..FILES.len(),
        place: Index,
        junk in select(&JUNK[..]),
        gaps in [select(&["", " "][..]), select(&["", " "][..])],
    ) {
        let (game, clean) = FILES[file];
        let at = *place.get(&clean.char_indices().map(|(at, _)| at).collect::<Vec<_>>());
        let text = [&clean[..at], gaps[0], junk, gaps[1], &clean[at..]].concat();
        let wanted = silent_result(game, clean).expect("the clean file has no warning");
        prop_assert!(silent_result(game, &text).is_none_or(|found| found == wanted), "{text}");
    }
}

#[test]
fn what_is_not_used_is_named() {
    use GameKind::{Checkers, Chess, Connect6};
    for (game, text, said) in [
        (Chess, "startpos bm e4; dn 3;", "f:1: `dn 3` is not a known operation"),
        (Chess, "startpos bm e4; dm3;", "`dm3` is not a known operation"),
        (Chess, "startpos 0 1 7", "`0 1 7` is not a known operation"),
        (Chess, "startpos,first,e4", "is not a known operation"),
        (Chess, "startpos pv e4; pv d4;", "a second `pv`, `d4`"),
        (Chess, "startpos c0 \"e4=10\"; c0 \"d4=5\";", "a second comment"),
        (Chess, "startpos c0 \"e4=10, d4=five\";", "`d4=five` is not `move=points`"),
        (Chess, "startpos c8 \"10 5\";", "neither `c9` nor `c7`"),
        (Chess, "fen,bn\nstartpos,e4", "f:1: the column `bn` is not used"),
        (Chess, "fen,bm,bm\nstartpos,e4,d4", "the column `bm` is not used"),
        (Chess, "fen,bm,\nstartpos,e4,d4", "f:2: the cell `d4` has no column"),
        (Chess, "name,pgn\na,1. e4 * e5", "f:2: the cell goes on after"),
        (Chess, "1. e4 e5 17 2. Nf3 *", "`17` is neither a move nor its number"),
        (Chess, "1. e4 {best e5 2. Nf3 {good} *", "a comment holds a `{`"),
        (Chess, "1. e4 *\n{lost\n1. d4 *", "f:2: `{` is outside any game"),
        (Chess, "[Event \"a\"]\n1. e4 e5 * Nf3 *", "`Nf3` follows a result"),
        (Chess, "[Result \"White won\"]\n1. e4 *", "is not a result"),
        (Chess, "[SetUp \"1\"]\n[FNE \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n1. e4 *", "calls for a FEN tag"),
        (Checkers, "1. 11-15 23-19 2. 8 11 *", "`8` is neither a move nor its number"),
        (Checkers, "start\nstart; id \"a\" bm 11-15", "f:2: no `;` before `bm`"),
        (Checkers, "start; pv 11-15; pv 9-13", "a second `pv`"),
        (Connect6, "(;B[j10];WW[a1a2])", "`WW` is not a known property"),
        (Connect6, "(;B[j10])\nj10 a1a2\n", "f:2: `j10 a1a2` is outside any game"),
        (Connect6, "{[C6][a][b][][][][c];B(J,10)}", "`c` is past the header's six fields"),
    ] {
        let found = Suite::parse("f", text.as_bytes(), game).unwrap().warnings.diagnostics;
        assert!(found.first().is_some_and(|first| first.to_string().contains(said)), "{text}: {found:?}");
    }
}
