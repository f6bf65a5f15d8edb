//! Checkers: its rules, FEN, PDN and lists.

use plybench_positions::{GameKind, GameRecord, GameResult, Position, Side, Suite, parse_games};
use proptest::prelude::*;

const GAME: GameKind = GameKind::Checkers;

fn position(text: &str) -> Position {
    Position::parse(GAME, text).unwrap()
}

fn moves(text: &str) -> Vec<String> {
    let board = *position(text).as_checkers().unwrap().board();
    let mut texts: Vec<_> = board.moves().into_iter().map(|legal| board.path_text(legal)).collect();
    texts.sort();
    texts
}

fn played(from: &str, moves: &str) -> Position {
    let mut position = position(from);
    moves.split_whitespace().for_each(|text| position.play(position.parse_move(text).unwrap()).unwrap());
    position
}

#[test]
fn perft_has_the_published_counts() {
    let counts = [1, 7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931, 3_963_680, 18_391_564];
    for (depth, count) in (0..).zip(counts) {
        assert_eq!(Position::start(GAME).perft(depth, &false.into()), Some(count));
    }
    assert_eq!(Position::start(GAME).perft(30, &true.into()), None);
}

#[test]
fn a_capture_is_forced_and_whole_but_need_not_be_the_longest() {
    assert_eq!(moves("B:W6,15,16:B1,4,12"), ["12x19", "1x10x19"]);
    // A man captures only forward, and its move ends where it is crowned.
    assert_eq!(moves("B:W10:B15"), ["15-18", "15-19"]);
    assert_eq!(played("B:W26,27:B22", "22x31").text(), "W:W27:BK31");
    assert_eq!(moves("B:W26,27:BK22"), ["22x31x24"]);
    let error = position("11-15 22-18").parse_move("9-13").unwrap_err().to_string();
    assert_eq!(error, "`9-13` is not legal here: 15x22 must be played");
}

#[test]
fn the_squares_between_are_needed_only_where_they_matter() {
    let fork = position("B:W6,7,14,15:B2");
    assert!(fork.parse_move("2x18").unwrap_err().to_string().contains("ambiguous: 2x9x18 or 2x11x18"));
    assert_eq!(fork.move_name(fork.parse_move("2-11-18").unwrap()), "2x11x18");
    assert_eq!(played("B:W6,7,14,15:BK2", "2x2").text(), "W:W:BK2");
    let long = position("B:W6,15:B1");
    assert_eq!(long.move_name(long.parse_move("01x10x19!").unwrap()), "1x19");
}

#[test]
fn games_end_by_the_rules() {
    let end = |position: Position| position.outcome().map(|outcome| (outcome.winner, outcome.reason));
    assert_eq!(end(position("B:W32:B28")), Some((Some(Side::White), "no move left")));
    assert_eq!(end(played("B:W6:B1", "1x10")), Some((Some(Side::Black), "no move left")));
    let shuffle = "1-5 32-28 5-1 28-32 1-5 32-28 5-1";
    assert_eq!(end(played("B:WK32:BK1", shuffle)), None);
    assert_eq!(end(played("B:WK32:BK1", &format!("{shuffle} 28-32"))), Some((None, "threefold repetition")));

    // Each king goes round a ring. Nobody claims the repetitions.
    let (rings, mut walk) = ([&[1, 5, 9, 6][..], &[32, 28, 24, 19, 23, 27]], position("B:WK32:BK1"));
    for ply in 0..80_usize {
        assert_ne!(end(walk.clone()), Some((None, "forty-move rule")));
        let [from, to] = [0, 1].map(|ahead| rings[ply % 2][(ply / 2 + ahead) % rings[ply % 2].len()]);
        walk.play(walk.parse_move(&format!("{from}-{to}")).unwrap()).unwrap();
    }
    assert_eq!(end(walk), Some((None, "forty-move rule")));
}

#[test]
fn a_fen_is_read_as_people_write_it() {
    for text in
        ["W:W27,19,K13:BK30,12,5.", "w : b 5, 12, k30 : w K13, 19, 27", "[FEN \"W:WK13,19,27:R05,12,K30:H0:F9\"]"]
    {
        assert_eq!(position(text).text(), "W:WK13,19,27:B5,12,K30");
    }
    assert_eq!(position("B:W21-32:B1-12"), Position::start(GAME));
    let (crowned, repairs) = Position::parse_repairing(GAME, "B:W2:B9").unwrap();
    assert_eq!((crowned.text().as_str(), repairs.len()), ("B:WK2:B9", 1));
    for (text, cause) in [
        ("W:W31-50:B1-20", "from 1 to 32"),
        ("B:W21,21:B1", "listed twice"),
        ("B:W21:B21", "both sides"),
        ("B:W21", "each side"),
        ("B:W21:W22:B1", "listed twice"),
        ("B:W20-32:B1", "more than 12"),
        ("B:W:B1", "no pieces"),
        ("?:W21:B1", "side to move"),
        ("B:é:B1", "not a list"),
    ] {
        let error = Position::parse(GAME, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn pdn_has_blacks_score_first_and_may_be_untidy() {
    let pdn = "[Black \"Ann\"]\n[Result \"1-0\"]\n1. 11-15* 22-18 {a cut} (1... 23-19) 2.15x 22 25-18! 3.  8-11 1-0\n\n\
               [FEN \"W:W26:B22,14,6,4.\"]\n1. 26-17-10-1 4- 8 2. 1-5 0-2\n\n\
               [GameType \"20\"]\n1. 32-28 *\n\n\
               [Event \"x\"]\n1. 11-15 22-18\n2. 9-13 *\n";
    let file = parse_games("g.pdn", pdn.as_bytes(), GAME).unwrap();
    let found: Vec<_> = file.games.iter().map(|game| (game.turns().len(), game.result)).collect();
    assert_eq!(found, [(5, GameResult::Win(Side::Black)), (3, GameResult::Win(Side::White))]);
    assert_eq!(file.games[1].end().text(), "B:WK5:B8");
    let said: Vec<_> = file.warnings.diagnostics.iter().map(ToString::to_string).collect();
    assert!(said.len() == 2 && said[0].starts_with("g.pdn:8: the GameType `20` is not English draughts"), "{said:?}");
    assert!(said[1].starts_with("g.pdn:13: at move 2. `9-13` is not legal here"), "{said:?}");
    let written = file.games[0].text();
    assert!(
        written
            .ends_with("[Result \"1-0\"]\n[GameType \"21\"]\n\n1. 11-15 22-18 {a cut} 2. 15x22 25x18 3. 8-11 1-0\n\n"),
        "{written}"
    );
}

#[test]
fn a_list_has_boards_or_moves_with_their_answers() {
    let list = "# mine\nB:W21-32:B1-12 ;D2 49 ;D1 7; bm 11-15 9-14; id \"start\"\n11-15 22-18; am 15x22\n11-15 11-15\n";
    let suite = Suite::parse("s.txt", list.as_bytes(), GAME).unwrap();
    let [start, cut] = &suite.records[..] else { panic!("{suite:?}") };
    assert_eq!((&start.perft[..], start.bm.len(), start.id.as_deref()), (&[(1, 7), (2, 49)][..], 2, Some("start")));
    assert_eq!((cut.position.moves().len(), cut.am.len()), (2, 1));
    assert!(suite.warnings.diagnostics[0].to_string().starts_with("s.txt:4: at move 1... `11-15` is not legal"));
}

fn moves_of(pdn: &str) -> (Vec<String>, Vec<String>) {
    let file = parse_games("f", pdn.as_bytes(), GAME).unwrap();
    let line =
        |game: &GameRecord| game.steps().map(|(at, turn)| at.move_text(turn.played)).collect::<Vec<_>>().join(" ");
    (file.games.iter().map(line).collect(), file.warnings.diagnostics.iter().map(ToString::to_string).collect())
}

#[test]
fn pdn_3_may_space_its_moves_and_set_up_among_them() {
    let pdn = "% A comment line.\n[Black \"A\"]\n1. 11-15 23-19 2. 8 - 11 *\n\n\
               [Black \"C\"]\n/FEN \"B:W21-32:B1-12\"/ 1. 9-13 22-18 *\n";
    assert_eq!(moves_of(pdn), (vec!["11-15 23-19 8-11".into(), "9-13 22-18".into()], vec![]));
    for pdn in [
        "1. 11 -15 22- 18 2. 15 x 22 1 - 0",
        "1.11 - 15(!?) $7 % the usual\n1. ... 22 -\n18 2. 15:22 1/2 - 1/2",
        "/FEN \"B:W21-32:B1-12\"/ 11-15 ( /FEN \"B:W9:B1\"/ 1-6) /FEN \"W:W21-32:B1-10,12,15\"/ 22-18 15x22 *",
    ] {
        assert_eq!(moves_of(pdn), (vec!["11-15 22-18 15x22".into()], vec![]), "{pdn}");
    }
    let (games, said) = moves_of("1. 11-15 /FEN \"B:W32:B1\"/ 1-5 *\n/FEN \"W:W32:B1\"/ 32-28 *");
    assert_eq!(games, ["11-15", "32-28"]);
    assert_eq!(said, ["f:1: a setup changes the board; only the moves before it are kept"]);
}

#[test]
fn the_later_moves_show_which_capture_was_meant() {
    let pdn = |moves: &str| format!("[FEN \"B:W6,7,14,15,32:B2\"]\n1. 2x18 {moves} *\n[Event \"e\"] 1. 9-13 *");
    for (later, line) in [("7-3 2. 18-22", "2x9x18 7-3 18-22"), ("32-28 2. 18-22 6-1", "2x11x18 32-28 18-22 6-1")] {
        let (games, said) = moves_of(&pdn(later));
        assert!(games[0] == line && said[0].contains(&format!("read as {}", &line[..6])), "{games:?} {said:?}");
    }
    let (games, said) = moves_of(&pdn("32-28"));
    assert!(games == ["9-13"] && said[0].starts_with("f:2: at move 1. `2x18` is ambiguous"), "{said:?}");
}

#[test]
fn a_tag_that_is_written_twice_does_not_split_the_game() {
    for tags in ["[Event \"a\"]\n[Event \"b\"]\n[Date \"?\"]", "[Event \"a\"]\n[Date \"?\"]\n[Event \"b\"]"] {
        let (games, said) = moves_of(&format!("{tags}\n[Black \"A\"]\n1. 11-15 23-19 2. 8-11 22-17 *"));
        assert!(games == ["11-15 23-19 8-11 22-17"] && said.len() == 1 && said[0].contains("a second `Event`"));
    }
    let problems = "[Event \"a\"]\n[FEN \"B:W32:B1\"]\n[Event \"b\"]\n[FEN \"B:W31:B1\"]\n\n[Event \"c\"]\n1. 9-13 *";
    assert_eq!(moves_of(problems), (vec![String::new(), String::new(), "9-13".into()], vec![]));
}

#[test]
fn numbered_moves_may_have_an_answer() {
    assert_eq!(Suite::parse("f", b"1. 11-15 23-19; bm 8-11", GAME).unwrap().records[0].position.moves().len(), 2);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_random_game_reads_back(choices in prop::collection::vec(0..1000_usize, 0..150), from_start: bool) {
        let mut game = GameRecord::new(position(if from_start { "start" } else { "W:WK9,K10,25-30:B3-7,K21,K22" }));
        for choice in choices {
            let legal = game.end().as_checkers().unwrap().board().moves();
            let Some(&chosen) = legal.get(choice % legal.len().max(1)) else { break };
            game.push(plybench_positions::Move::Checkers(chosen), (choice % 7 == 0).then(|| "1-0".into())).unwrap();
        }
        game.result = GameResult::Win(Side::White);
        let read = parse_games("g.pdn", game.text().as_bytes(), GAME).unwrap();
        prop_assert_eq!((read.games[0].end(), read.games[0].result, read.warnings.repaired), (game.end(), game.result, 0));
        for (record, (whole, _)) in game.positions().iter().zip(game.steps()) {
            let facts = |it: &Position| (it.text(), it.outcome(), it.turn_label(), it.quiet_plies());
            prop_assert_eq!(facts(&record.position), facts(&whole));
            prop_assert_eq!(position(&whole.text()).text(), whole.text());
        }
    }
}
