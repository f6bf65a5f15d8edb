//! Seeded random input: nothing panics, and what is written reads back the same.

use plybench_positions::{GameKind, GameRecord, Move, Position, Suite, parse_games};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const STARTS: [&str; 3] = [
    "startpos",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "1r4kr/P7/8/2pP4/8/8/p7/1R4KR w HBhb c6 0 9",
];
const PIECES: &str = "bm|am|dm|id|pv|c0|c8|c9|c4|D1|hmvc|fmvn|moves|e4|O-O|a8=Q|=|10|-1|99999999999999999999|#|+|;|;|\"|\"|“|”|\
                      \\|,|é|…|\n|\n|\r|\0|[|]|[FEN \"|[Event \"x\"]|\"]|{|}|(|)|(Q)|$|1.|1...|1-0|*|%|-|/|w|K|e6";

fn config() -> ProptestConfig {
    ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1950), failure_persistence: None, ..Default::default() }
}

fn random_game() -> impl Strategy<Value = GameRecord> {
    (select(&STARTS[..]), vec(any::<Index>(), 0..40)).prop_map(|(start, choices)| {
        let mut game = GameRecord::new(Position::parse(GameKind::Chess, start).unwrap());
        for choice in choices {
            let moves = game.end().as_chess().unwrap().legal_moves();
            if !moves.is_empty() {
                game.push(Move::Chess(*choice.get(&moves)), None).unwrap();
            }
        }
        game
    })
}

/// Reads the bytes in every way, and uses what was read, since an impossible board would only fail then.
fn survives(bytes: &[u8]) {
    let _ = parse_games("f", bytes, GameKind::Chess).map(|file| file.games.iter().map(GameRecord::text).count());
    for record in Suite::parse("f", bytes, GameKind::Chess).map(|suite| suite.records).unwrap_or_default() {
        let board = record.position.as_chess().unwrap().board();
        assert!(plybench_positions::chess::perft(board, 2, &false.into()).is_some());
        assert!(record.bm.iter().chain(&record.am).all(|&listed| record.position.clone().play(listed).is_ok()));
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_bytes_cause_a_panic(bytes in vec(any::<u8>(), 0..300)) {
        survives(&bytes);
    }

    #[test]
    fn no_jumble_of_real_words_causes_a_panic(
        words in vec((select(PIECES.split('|').chain(STARTS).collect::<Vec<_>>()), select(&["", " ", " "][..])), 0..40),
        start in select(&["", "[Event \"x\"]\n", "fen,moves\nstartpos,", "name;pgn\nx;e4", STARTS[0], STARTS[2]][..]),
    ) {
        survives(words.iter().fold(format!("{start} "), |text, (word, gap)| text + word + gap).as_bytes());
    }

    #[test]
    fn no_damage_to_a_good_file_causes_a_panic(
        game in random_game(),
        damage in vec((any::<Index>(), select(&b"kKqQrRbBnNpP1238/ wb-ah\"{(\xe9"[..])), 1..5),
    ) {
        for text in [game.text(), game.end().text()] {
            let mut bytes = text.into_bytes();
            damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
            survives(&bytes);
        }
    }

    #[test]
    fn a_books_short_cut_agrees_with_the_full_reader(
        game in random_game(),
        damage in vec((any::<Index>(), select(&b"kKqQrRbBnNpP01238/ wb-ahe6;"[..])), 0..3),
    ) {
        let mut line = game.end().text().into_bytes();
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut line) = *byte);
        line.extend(["\n", STARTS[1]].concat().bytes());
        crate::books::assert_is_the_suites_openings(&line, GameKind::Chess);
    }

    #[test]
    fn a_fen_is_written_as_cozy_chess_writes_it(game in random_game()) {
        let (text, board) = (game.end().text(), game.end().as_chess().unwrap().board());
        prop_assert!([format!("{board}"), format!("{board:#}")].contains(&text), "{text}");
    }

    #[test]
    fn a_written_game_reads_back(mut game in random_game(), name in "[ -~é]{0,12}", comment in "[ -~\n]{0,90}") {
        game.set_tag("White", name.trim());
        game.annotate(&comment);
        let file = parse_games("f", game.text().as_bytes(), GameKind::Chess).unwrap();
        prop_assert_eq!(&file.warnings.diagnostics, &[]);
        prop_assert_eq!(file.games[0].end(), game.end());
        prop_assert_eq!(file.games[0].tag("White"), Some(name.trim()));
    }

    #[test]
    fn every_legal_move_reads_back_from_epd(game in random_game()) {
        let end = game.end();
        let moves: Vec<_> = end.as_chess().unwrap().legal_moves().into_iter().map(Move::Chess).collect();
        for spell in [Position::move_name, Position::move_text].into_iter().filter(|_| !moves.is_empty()) {
            let words: Vec<_> = moves.iter().map(|&legal| spell(end, legal)).collect();
            let line = format!("{} bm {};", end.text(), words.join(" "));
            let suite = Suite::parse("f", line.as_bytes(), GameKind::Chess).unwrap();
            prop_assert_eq!(&suite.warnings.diagnostics, &[]);
            prop_assert_eq!((suite.records[0].position.text(), &suite.records[0].bm), (end.text(), &moves));
        }
    }
}
