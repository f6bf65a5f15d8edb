//! Tables: Lichess's, and what a spreadsheet makes of them.

use plybench_positions::{GameKind, Suite};

const FEN: &str = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 24";
const AFTER: &str = "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 1 25";

fn read(text: &str) -> Suite {
    Suite::parse("f", text.as_bytes(), GameKind::Chess).unwrap()
}

/// Each record as `line id position best-moves`.
fn summary(suite: &Suite) -> Vec<String> {
    let records = suite.records.iter().map(|record| {
        let best = record.bm.iter().map(|&best| record.position.move_text(best));
        let start = [record.line.to_string(), record.id.clone().unwrap_or_default(), record.position.text()];
        start.into_iter().chain(best).collect::<Vec<_>>().join(" ")
    });
    records.collect()
}

#[test]
fn a_puzzle_starts_after_its_first_move_however_the_table_was_saved() {
    for (text, line, repairs) in [
        (format!("PuzzleId,FEN,Moves,Rating,Themes\np,{FEN},a8a2 d1d8,612,mate short\n"), 2, 0),
        (format!("p,{FEN},a8a2 d1d8,612,mate short"), 1, 0),
        (format!("\u{feff}sep=;\r\nMoves;Rating;fen;Puzzle ID\r\na8a2 d1d8;6,5;{FEN};p\r\n;;;\r\n"), 3, 0),
        (format!("My puzzles,,\n,,\n\"PuzzleId\",\"FEN\",\"Moves\"\n\n\"p\",\"{FEN}\",\"a8a2 d1d8\""), 5, 1),
        (format!("\tPuzzleId\tFEN\tMoves\n0\tp\t{FEN}\ta8a2 d1d8\n\tPuzzleId\tFEN\tMoves\n"), 2, 0),
        (format!("PuzzleId, FEN, Moves\np, \"{FEN}\" , a8a2 d1d8 \n# a remark"), 2, 0),
        (format!("id,FEN,Moves\np,{FEN},Ra2 Rd8#"), 2, 1),
    ] {
        let suite = read(&text);
        assert_eq!(summary(&suite), [format!("{line} p {AFTER} d1d8")], "{text}");
        assert_eq!((suite.warnings.repaired, suite.warnings.skipped), (repairs, 0), "{text}");
    }
}

#[test]
fn any_mate_in_one_solves_a_puzzle() {
    let suite = read("PuzzleId,FEN,Moves\np,r5k1/5ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1,a8a2 d1d8");
    assert!(summary(&suite)[0].ends_with(" d1d8 c1c8"));
}

#[test]
fn a_list_of_openings_gives_where_each_ends() {
    let end = "rnbqkbnr/pppp1ppp/4p3/8/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2";
    for text in ["eco\tname\tpgn\nA40\tQP: 1. d4\t1. d4 e6", &format!("name,pgn,epd\nQP: 1. d4,1. d4 e6,{end}")] {
        let suite = read(text);
        assert_eq!((summary(&suite), suite.records[0].position.moves().len()), (vec![format!("2 QP: 1. d4 {end}")], 2));
    }
}

#[test]
fn a_fen_is_never_dropped_for_the_moves_beside_it() {
    for moves in ["1. d4 e6", "25. Rd8#"] {
        let suite = read(&format!("id,FEN,pgn\np,{AFTER},{moves}"));
        assert_eq!(
            (summary(&suite), suite.warnings.repaired, suite.warnings.skipped),
            (vec![format!("2 p {AFTER}")], 1, 0)
        );
    }
}

#[test]
fn a_column_gives_the_mate() {
    let suite = read(&format!("fen;dm\n{AFTER};1\n{AFTER};#1\n{AFTER};\n{AFTER};soon\n{AFTER};1.0\n{AFTER};-2,0"));
    assert_eq!(
        suite.records.iter().map(|record| record.dm).collect::<Vec<_>>(),
        [Some(1), Some(1), None, Some(1), Some(-2)]
    );
    assert!(suite.warnings.diagnostics[0].to_string().starts_with("f:5: `soon` is not a number of moves"));
}

#[test]
fn a_bad_row_is_skipped_with_its_cause() {
    for (row, cause) in [
        (format!("q,{AFTER},Ra1 Rb7"), "`Rb7` is not legal here"),
        ("q,,Ra1".to_owned(), "has no FEN"),
        (format!("q,{AFTER},Ra1,\"open\nr,{AFTER},Ra1,closed\""), "up to line 4"),
    ] {
        let suite = read(&format!("id,fen,bm,note\np,{AFTER},Rd8#,\n{row}\nz,{AFTER},,\"two\nlines\""));
        let message = suite.warnings.diagnostics[0].to_string();
        assert!(suite.records.len() == 2 && message.starts_with("f:3: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_title_that_names_a_column_does_not_make_a_table() {
    assert_eq!(summary(&read(&format!("Position, easy\n{AFTER} bm Rd8; id \"p\";"))), [format!("2 p {AFTER} d1d8")]);
}

#[test]
fn the_answers_column_has_many_names() {
    for (name, cell) in [("solution", "Rd8#"), ("Best", "d1d8"), ("move", "25. Rd8"), ("Answer", "Rd8")] {
        let suite = read(&format!("FEN,{name},id\n{AFTER},{cell},p"));
        assert_eq!((summary(&suite), suite.warnings.count()), (vec![format!("2 p {AFTER} d1d8")], 0), "{name}");
    }
    let suite = read("fen,solution\nstartpos,1. e4 e5 2. Nf3\nstartpos,e4 d4");
    assert_eq!(suite.records.iter().map(|it| (it.bm.len(), it.pv.len())).collect::<Vec<_>>(), [(1, 3), (2, 0)]);
    let numbered = read(&format!("move,fen\n25,{AFTER}"));
    assert!(!numbered.records[0].has_answer() && numbered.warnings.diagnostics[0].cause.contains("`move` is not used"));
}

#[test]
fn a_cell_past_the_header_is_reported_with_its_line() {
    let suite = read(&format!("FEN,id,bm\n{AFTER},p,Rd7,Rd8#\n{AFTER},q,Rd7,,"));
    let said: Vec<_> = suite.warnings.diagnostics.iter().map(ToString::to_string).collect();
    assert_eq!(said, ["f:2: the cell `Rd8#` has no column in the header; ignored"]);
}

#[test]
fn every_game_has_tables() {
    for (game, text, wanted) in [
        (GameKind::Checkers, "FEN,bm\n\"B:W32:B1,2\",1-5", "2  B:W32:B1,2 1-5"),
        (GameKind::Checkers, "id;position;solution\np;B:W32:B1,2;1-5 32-28", "2 p B:W32:B1,2 1-5"),
        (GameKind::Connect6, "id,moves,bm\np,j10,a1a2", "2 p j10 a1a2"),
    ] {
        let suite = Suite::parse("f", text.as_bytes(), game).unwrap();
        assert_eq!((summary(&suite), suite.warnings.count()), (vec![wanted.to_owned()], 0));
    }
}

#[test]
fn a_column_of_points_counts_as_in_epd() {
    let table = read(&format!("fen,bm,c0\n{AFTER},Rd8#,\"Rd8=10, Rd7=3\"\n{AFTER},Rd8#,a remark"));
    let epd = read(&format!("{AFTER} bm Rd8#; c0 \"Rd8=10, Rd7=3\";"));
    assert_eq!((&table.records[0].points, epd.records[0].points.len()), (&epd.records[0].points, 2));
    assert!(table.records[1].points.is_empty() && table.warnings.count() == 0);
}
