//! Opening books.

use std::collections::BTreeSet;

use plybench_positions::{Book, GameKind, GameRecord, Position, Reader, Suite, Warnings, parse_games};

fn read(text: &str, first: Option<usize>, plies: Option<usize>) -> Book {
    Reader::new(GameKind::Chess).book(Some(&crate::file(text)), first, plies).unwrap()
}

/// Where each game of a file ends, or else its positions.
fn ends(text: &[u8], game: GameKind) -> Option<(Vec<Position>, Warnings)> {
    if let Ok(file) = parse_games("f", text, game) {
        return Some((file.games.iter().map(|game| game.end().clone()).collect(), file.warnings));
    }
    let suite = Suite::parse("f", text, game).ok()?;
    Some((suite.records.into_iter().map(|record| record.position).collect(), suite.warnings))
}

/// Checks a book against its plain definition: a suite's distinct, unfinished positions, with the same warnings.
pub(crate) fn assert_is_the_suites_openings(text: &[u8], game: GameKind) {
    let path = crate::file(text);
    let (suite, book) = (ends(text, game), Reader::new(game).book(Some(&path), None, None));
    let mut wanted: Vec<Position> = Vec::new();
    for position in suite.iter().flat_map(|(positions, _)| positions) {
        if position.outcome().is_none() && wanted.iter().all(|seen| seen.text() != position.text()) {
            wanted.push(position.clone());
        }
    }
    let Ok(book) = book else { return assert_eq!(wanted, []) };
    assert_eq!((0..book.len()).map(|index| book.opening(index)).collect::<Vec<_>>(), wanted);
    assert!((0..book.len()).all(|index| book.text(index) == wanted[index].text()));
    let causes = |found: Warnings| found.diagnostics.into_iter().map(|it| (it.line, it.cause)).collect::<Vec<_>>();
    assert_eq!(causes(book.warnings), causes(suite.unwrap().1));
}

#[test]
fn a_book_has_the_distinct_unfinished_positions_of_its_file() {
    let epd = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3\n\
               rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b qkAH e3 0 1;\n\
               rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 0\n\
               rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq d3 0 2\n\
               rnbqkbnr/pppppppp/44/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1\n\
               bbrknnrq/pppppppp/8/8/8/8/PPPPPPPP/RKRNNBBQ w KQkq - 0 1\n\
               7k/8/8/8/8/p7/P1q5/K7 w - - 0 1\n\
               k7/8/8/8/8/8/KP5r/2r5 w - - 100 1\n\
               1r5k/8/8/8/p7/8/KP5r/2r5 w - - 0 1\n\
               4k3/8/8/8/8/8/4P3/4K3 w - -\n\
               hmvc 7;\n\
               4k3/8/8/8/8/8/4P3/4K3 w - - moves e3\n";
    assert_is_the_suites_openings(epd.as_bytes(), GameKind::Chess);
    assert_is_the_suites_openings(b"1. e4 e6 2. d4 d5\n1. d4 e6 2. e4 d5\n1. e5\n1. c4", GameKind::Chess);
    assert_is_the_suites_openings(b"j10 a1a2\nj10 a2a1\nstart\nj10 j10", GameKind::Connect6);
}

#[test]
fn lines_are_cut_before_repeats_are_left_out() {
    let pgn = "1. e4 e5 2. Nf3 *\n1. e4 e5 2. Bc4 *\n1. f3 e5 2. g4 Qh4# 0-1\n1. c4 *";
    let lengths = |book: Book| (0..book.len()).map(|index| book.opening(index).moves().len()).collect::<Vec<_>>();
    assert_eq!(lengths(read(pgn, None, None)), [3, 3, 1]);
    assert_eq!(lengths(read(pgn, None, Some(2))), [2, 2, 1]);
    assert_eq!((read(pgn, Some(2), Some(2)).len(), read(pgn, Some(2), Some(2)).left_out), (1, 1));
}

#[test]
fn whole_games_are_pointed_out_unless_they_are_cut() {
    let pgn = "1. d4 d5 1/2-1/2\n1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1";
    let warnings = read(pgn, None, None).warnings.diagnostics;
    assert!(warnings.len() == 1 && warnings[0].line == 2 && warnings[0].cause.contains("--plies"), "{warnings:?}");
    assert_eq!(read(pgn, None, Some(4)).warnings.count(), 0);
}

const POLYGLOT: &[u8] = include_bytes!("three-lines.bin");

fn polyglot(bytes: &[u8], seed: u64, plies: Option<usize>) -> Result<Vec<String>, String> {
    let book = Reader::new(GameKind::Chess).seed(seed).book(Some(&crate::file(bytes)), None, plies);
    let book = book.map_err(|error| error.to_string())?;
    let line = |index| {
        let game = GameRecord::new(book.opening(index));
        game.steps().map(|(position, turn)| position.move_name(turn.played)).collect::<Vec<_>>().join(" ")
    };
    Ok((0..book.len()).map(line).collect())
}

#[test]
fn a_polyglot_book_gives_each_of_its_lines_once() {
    let sorted = |plies| BTreeSet::from_iter(polyglot(POLYGLOT, 1, plies).unwrap()).into_iter().collect::<Vec<_>>();
    assert_eq!(sorted(None), ["d4 d5 c4 e6", "e4 c5 Nf3 d6", "e4 e5 Nf3 Nc6 Bc4 Nf6 O-O"]);
    assert_eq!(sorted(Some(1)), ["d4", "e4"]);
    assert!(polyglot(&POLYGLOT[..64], 1, None).unwrap_err().contains("no move in the start position"));
    assert!(polyglot(&POLYGLOT[..100], 1, None).is_err());
}

#[test]
fn polyglot_lines_are_drawn_by_their_weights() {
    // The fifth entry is 1. d4, and 1. e4 has the weight 2.
    let weighted = |weight: u8| [&POLYGLOT[..75], &[weight], &POLYGLOT[76..]].concat();
    let firsts =
        |weight| (0..100).filter(|&seed| polyglot(&weighted(weight), seed, Some(1)).unwrap()[0] == "d4").count();
    assert_eq!(firsts(0), 0);
    assert!((20..47).contains(&firsts(1)) && (80..99).contains(&firsts(18)));
}
