//! `plybench replay`.

use crate::support::{Output, Sandbox, column, shared};

const GAMES: &str = "[White \"=Fool</script>\"]\n[Black \"Wise\"]\n1. f3 e5 2. g4 Qh4# 0-1\n\n\
                     [White \"Broken\"]\n1. e5 *\n\n\
                     [White \"Wise\"]\n[Black \"Other\"]\n1. e4 e5 2. Nf3 *\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", GAMES);
    sandbox
}

#[test]
fn the_first_machine_to_find_a_move_is_named_and_a_broken_game_is_reported() {
    let sandbox = sandbox();
    let first = sandbox.run("replay g.pgn --nodes 2k --out r").exits(0).says("g.pgn:6:");
    let first = first.prints("2 games (1 more skipped), 7 moves replayed").prints("lower bounds");
    let rows = sandbox.csv("r/moves.csv");
    assert_eq!(rows.len(), 7 * 6);
    for row in rows.iter().filter(|row| row["played_name"] == "Qh4#") {
        let cells = ["best_move", "score", "same_move", "capped", "first_found_by"].map(|column| row[column].as_str());
        assert_eq!(cells, ["d8h4", "#1", "true", "false", "Kaissa"]);
    }
    assert_eq!([&rows[0]["same_move"], &rows[0]["capped"], &rows[0]["first_found_by"]], ["false", "true", ""]);
    assert!(!rows[0]["player"].starts_with('='));
    assert!(!sandbox.read("r/report.html").contains("Fool</script>"));

    std::fs::remove_file(sandbox.path("g.pgn")).unwrap();
    assert_eq!(sandbox.run("report r").exits(0).stdout, first.stdout);
}

#[test]
fn machines_that_a_limit_makes_the_same_are_shown_once() {
    let sandbox = sandbox();
    let machines = "replay g.pgn --games 3 -m belle -m deep-thought -m deep-blue --nodes 3k";
    let capped = sandbox.run(&format!("{machines} --out r")).exits(0).prints("1983 to 1997");
    assert!(!capped.stdout.lines().any(|line| line.starts_with("Deep")));
    let same = sandbox.csv("r/moves.csv").iter().filter(|row| row["same_move"] == "true").count() / 3;
    let lead = format!("Belle, Deep Thought and Deep Blue would have made the move that was played in {same} of 3 ");
    assert!(sandbox.read("r/report.html").contains(&lead));
    // Belle's budget is now 1k.
    sandbox.run(&format!("{machines} --move-time 10ms --out s")).exits(0).prints("1989 to 1997");
}

#[test]
fn a_machine_plays_the_same_whoever_shares_its_search() {
    let sandbox = sandbox();
    let belle = |others: &str, out: &str| {
        sandbox.run(&format!("replay g.pgn --games 3 --move-time 20ms -m belle {others} --out {out}")).exits(0);
        let mut rows = sandbox.csv(&format!("{out}/moves.csv"));
        rows.retain(|row| row["engine"] == "Belle");
        rows.iter().map(|row| ["depth", "nodes", "best_move", "capped"].map(|column| row[column].clone())).collect()
    };
    let alone: Vec<_> = belle("", "alone");
    assert!(alone.len() == 3 && alone.iter().all(|[.., capped]| capped == "false"));
    assert_eq!(belle("-m deep-thought -e tt --nodes 14k", "shared"), alone);
}

#[test]
fn moves_are_selected_by_game_number_player_and_side() {
    let sandbox = sandbox();
    for (index, (options, played)) in
        [("--player wise", "e5 Qh4# e4 Nf3"), ("--games 3 --side black", "e5"), ("--moves 2- --first 2", "g4 Qh4#")]
            .into_iter()
            .enumerate()
    {
        sandbox.run(&format!("replay g.pgn -e tt --depth 1 {options} --out r{index}")).exits(0);
        let rows = sandbox.csv(&format!("r{index}/moves.csv"));
        assert_eq!(rows.iter().map(|row| row["played_name"].as_str()).collect::<Vec<_>>().join(" "), played);
    }
}

#[test]
fn what_cannot_be_replayed_is_explained() {
    let sandbox = sandbox();
    sandbox.write("c6.sgf", "(;GM[511];B[j10])");
    sandbox.write("s.epd", "startpos bm e4;\n");
    for (options, cause) in [
        ("g.pgn --games 4", "the file has 3 games"),
        ("g.pgn --games 2", "was skipped"),
        ("g.pgn --player nobody", "`Wise`"),
        ("g.pgn --moves 90", "no move fits"),
        ("g.pgn --moves 5-2", "rising range"),
        ("g.pgn --strict", "--strict"),
        ("g.pgn -m deep-blue-branching-8-ways", "no search to replay with"),
        ("c6.sgf", "a Connect6 record"),
        ("s.epd", "a file of positions"),
    ] {
        sandbox.run(&format!("replay {options}")).exits(2).says(cause);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_public_game_replays() {
    for (file, game, count) in [
        ("kasparov-deep-blue-1997.pgn", "chess", 6),
        ("kasparov-computers-1989-1997.pgn", "chess", 14),
        ("kaissa-belle-deep-thought.pgn", "chess", 21),
        ("chessbase-empty-line.pgn", "chess", 1),
        ("uci-moves.pgn", "chess", 1),
        ("utf8-bom.pgn", "chess", 2),
        ("connect6/tournament-02.txt", "connect6", 1),
    ] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("replay -e lmr --depth 1 --game {game} --out r"));
        Output::of(command.arg(shared(&format!("games/{file}")))).exits(0);
        let games = sandbox.csv("r/games.csv");
        let plies: usize = games.iter().map(|game| game["plies"].parse::<usize>().unwrap()).sum();
        let answered = sandbox.csv("r/moves.csv").iter().filter(|row| !row["best_move"].is_empty()).count();
        assert_eq!((games.len(), answered), (count, plies), "{file}");
    }
}

/// Kaissa gave up a rook because it saw that 34...Kg7 loses to a queen sacrifice and mate.
#[test]
#[ignore = "needs ../shared"]
fn deep_searches_find_kaissas_rook_sacrifice_and_a_shallow_one_does_not() {
    let sandbox = Sandbox::new();
    let line = "replay --games 18 --moves 34 --side black -m belle -m today -e minimax --nodes 1M --out r";
    Output::of(sandbox.command(line).arg(shared("games/kaissa-belle-deep-thought.pgn"))).exits(0).prints("34...Re8");
    let chosen: Vec<_> = sandbox.csv("r/moves.csv").iter().map(|row| row["best_move_name"].clone()).collect();
    assert_eq!(chosen, ["Re8", "Re8", "Kg7"]);
}

#[test]
fn a_game_that_black_starts_has_one_result() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pdn", "[Result \"1-0\"]\n1. 11-15 23-19 1-0\n");
    let output = sandbox.run("replay --game checkers g.pdn --depth 1 --out r").exits(0).prints("Black won");
    let page = sandbox.read("r/report.html");
    assert!(page.contains("(Black won)") && page.contains(">Black won<"));
    assert!(!output.stdout.contains(" 0-1 ") && !page.contains("(1-0)") && !page.contains(">0-1<"));
}

#[test]
fn a_machine_is_not_first_while_an_earlier_one_has_no_answer() {
    let sandbox = sandbox();
    sandbox.run("replay g.pgn --games 1 --moves 2 --side black -m kaissa -m today --nodes 2k --out r").exits(0);
    assert_eq!(column(&sandbox.csv("r/moves.csv"), "first_found_by"), ["Kaissa"; 2]);
    sandbox.keep_jobs("r", |job| job == 1);
    sandbox.run("report r");
    assert_eq!(column(&sandbox.csv("r/moves.csv"), "first_found_by"), [""]);
    sandbox.keep_jobs("r", |_| false);
    sandbox.run("report r").prints("0 of 1 move replayed");
}

#[test]
#[cfg(unix)]
fn a_failure_leads_and_the_summary_covers_what_all_finished() {
    let sandbox = sandbox();
    let go = "case $position in *' b '*) exit 1;; esac; echo bestmove a2a3";
    let crashing = crate::outside::script(&sandbox, "crashing", &[("go", go)]);
    let output = sandbox.run(&format!("replay g.pgn --games 1 -e tt {crashing} --depth 2 --out r")).exits(3);
    assert!(output.stdout.starts_with("2 jobs failed: crashing on 2 of 4"), "{}", output.stdout);
    let page = sandbox.read("r/report.html");
    assert!(page.contains("2 jobs failed: crashing on 2 of 4") && page.contains(" of 2 positions; crashing in 0."));
}
