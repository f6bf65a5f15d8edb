//! Outside UCI engines: scripted ones that print odd things or misbehave, and Debian's.

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{Row, Sandbox, shared};

pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n";
const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
const ANSWER: &str = "echo info depth 1 score cp 5 nodes 20 pv g1f3; echo bestmove g1f3";

/// Writes an engine that runs shell code for some commands, and logs all to `NAME.log`. Returns its `-e` option.
pub(crate) fn script(sandbox: &Sandbox, name: &str, handlers: &[(&str, &str)]) -> String {
    let usual = [("uci", "echo uciok"), ("isready", "echo readyok"), ("go", ANSWER), ("quit", "exit")];
    let arms: String = handlers.iter().chain(&usual).flat_map(|(word, code)| [word, ") ", code, ";;\n"]).collect();
    let read = format!("while read -r word rest; do echo $word $rest >>{name}.log");
    sandbox.write(name, format!("{read}\n[ $word = position ] && position=$rest\ncase $word in\n{arms}esac\ndone\n"));
    format!(" -e uci:sh,args={name},name={name}")
}

fn cells(row: &Row, columns: &str) -> String {
    columns.split(' ').map(|column| row[column].as_str()).collect::<Vec<_>>().join(",")
}

pub(crate) fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn odd_output_gives_the_right_values() {
    let cases = [
        ("12-bound", "ok,d2d4,6,21,9000"),
        ("13-multipv", "ok,e2e4,5,30,700"),
        ("14a-none", "illegal-move,,,,"),
        ("14b-a1a1", "illegal-move,,,,"),
        ("14c-0000", "illegal-move,,,,"),
        ("15a-no-info", "ok,g1f3,,,"),
        ("15b-split-info", "ok,g1f3,4,14,80000"),
        ("16-node-overflow", "ok,e2e4,31,19,5000000000"),
        ("17-odd-info", "ok,g1f3,3,11,300"),
    ];
    for limit in ["--depth 31", "--time 100s"] {
        let sandbox = Sandbox::new();
        sandbox.write("start.epd", START);
        let engines = cases.map(|(case, _)| script(&sandbox, case, &[("go", &format!("cat '{CASES}/{case}.uci'"))]));
        sandbox.run(&format!("run start.epd {limit} -o out{}", engines.concat())).exits(3).says("`-2000000000`");
        let rows = sandbox.csv("out/positions.csv");
        let found: Vec<_> = rows.iter().map(|row| cells(row, "status best_move depth score nodes")).collect();
        assert_eq!(found, cases.map(|(_, expected)| expected), "{limit}");
    }
}

#[test]
fn a_finished_game_is_never_put_to_the_engine() {
    let sandbox = Sandbox::new();
    sandbox.write("over.epd", "R5k1/5ppp/8/8/8/8/8/4K3 b - -\n7k/5Q2/6K1/8/8/8/8/8 b - -\n");
    let engine = script(&sandbox, "e", &[("go", "exit 1")]);
    sandbox.run(&format!("run over.epd --depth 1 -o out{engine}")).exits(0);
    let found: Vec<_> = sandbox.csv("out/positions.csv").iter().map(|row| cells(row, "best_move score")).collect();
    assert_eq!(found, [",#0", ",0"]);
}

#[test]
fn an_untidy_handshake_declares_its_options_and_mistakes_stop_the_command() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START);
    let engine = script(&sandbox, "toy", &[("uci", &format!("cat '{CASES}/18-handshake.uci'"))]);
    let run = |rest: &str| sandbox.run(&format!("run start.epd --depth 1 -o out{engine}{rest}"));
    run(",Hash=65").exits(2).says("from 1 to 64");
    run(",Hsah=16").exits(2).says("did you mean `Hash`?");
    run(" -e uci:./absent").exits(2).says("`./absent` does not exist");
    assert!(!sandbox.path("out").exists());
    run(",hash=16").exits(0);
    assert_eq!(sandbox.json("out/run.json")["experiment"]["engines"][0]["identity"], "Toy 1");
    assert!(sandbox.read("toy.log").contains("setoption name Hash value 16\nisready\nucinewgame\n"));
}

#[test]
fn a_silent_handshake_is_a_timeout_that_is_not_waited_for_again_and_again() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START.repeat(5));
    let engine = script(&sandbox, "mute", &[("uci", &format!("cat '{CASES}/19a-handshake-silent.uci'"))]);
    sandbox.run(&format!("run start.epd --depth 1 -o out{engine},timeout=500ms")).exits(3).says("no `uciok`");
    let statuses: Vec<_> = sandbox.csv("out/positions.csv").iter().map(|row| cells(row, "status")).collect();
    assert_eq!(statuses, ["timeout"; 5]);
    assert!(sandbox.read("mute.log").matches("uci\n").count() <= 2);
}

/// Runs three positions, with `fault` as the answer to the second. Only that job may fail.
fn assert_costs_one_job(fault: &str, on_stop: &str, options: &str, status: &str, last_words: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("three.epd", format!("{START}6k1/5ppp/8/8/8/8/8/R3K3 w Q -\n{START}"));
    let go = format!("case $position in *6k1*) {fault};; *) {ANSWER};; esac");
    let engine = script(&sandbox, "e", &[("go", &go), ("stop", on_stop)]);
    sandbox.run(&format!("run three.epd -j 1 -o out{engine}{options}")).exits(3).says(last_words);
    let found: Vec<_> = sandbox.csv("out/positions.csv").iter().map(|row| cells(row, "status best_move")).collect();
    assert_eq!(found, ["ok,g1f3", &format!("{status},"), "ok,g1f3"]);
    assert!(sandbox.read("out/journal.jsonl").contains(last_words));
    let log = sandbox.read("e.log");
    assert!(log[log.find("6k1").unwrap()..].contains("\nuci\n"), "the engine was not restarted:\n{log}");
}

#[test]
fn a_crash_costs_one_job() {
    assert_costs_one_job("echo out of memory >&2; kill -9 $$", ":", " --depth 1", "crash", "! out of memory");
}

#[test]
fn a_hang_costs_one_job() {
    let hang = format!("cat '{CASES}/19b-no-bestmove.uci'");
    assert_costs_one_job(&hang, ":", " --time 3s", "timeout", "> stop");
}

#[test]
fn a_stall_without_a_time_limit_costs_one_job() {
    assert_costs_one_job(":", "echo bestmove a1a8", ",timeout=5s --depth 9", "timeout", "showed no progress");
}

#[test]
fn a_flood_costs_one_job() {
    assert_costs_one_job("yes info string $(printf %02000d 0)", ":", " --depth 1", "flood", "< info string 000");
}

#[test]
fn an_ignored_limit_costs_one_job() {
    let (on, stop) = ("echo info depth 30 score cp 1 nodes 9000000 pv a1a8", "echo bestmove a1a8");
    assert_costs_one_job(on, stop, " --nodes 1k", "ignored-limit", "ignored `go nodes 1000`");
    assert_costs_one_job(on, stop, " --depth 3", "ignored-limit", "ignored `go depth 3`");
}

#[test]
fn a_late_or_illegal_move_costs_one_job() {
    let late = format!("cat '{CASES}/20-late-bestmove.uci'");
    assert_costs_one_job(&late, ":", " --depth 1", "illegal-move", "< bestmove e2e4");
}

#[test]
fn a_fault_in_a_match_forfeits_that_game() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START);
    let engine = script(&sandbox, "parrot", &[]);
    sandbox.run(&format!("match --openings start.epd --games 2 --depth 1 -o out{engine} -e tt")).exits(3);
    let result = sandbox.json("out/match.json");
    assert_eq!((&result["losses"], &result["forfeits"][1]["status"]), (&2.into(), &"illegal-move".into()));
    assert_eq!(sandbox.read("out/games.pgn").matches("[Termination \"rules infraction\"]").count(), 2);
}

#[test]
fn an_overstepped_clock_loses_the_game_but_is_no_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START);
    let engine = script(
        &sandbox,
        "slow",
        &[("go", "sleep 0.2; case $position in *moves*) echo bestmove a7a6;; *) echo bestmove a2a3;; esac")],
    );
    sandbox.run(&format!("match --openings start.epd --games 2 -o out{engine},tc=0.05 -e tt,depth=1")).exits(0);
    assert_eq!(sandbox.json("out/match.json")["endings"]["loss on time"], 2);
}

#[test]
fn an_engine_that_leaves_its_nodes_unused_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START);
    let (engine, warning) = (script(&sandbox, "hasty", &[]), "stopped after 20 of its 1000 nodes");
    for command in ["run", "baseline", "compare -e tt"] {
        sandbox.run(&format!("{command} start.epd --nodes 1k{engine}")).exits(0).says(warning);
    }
    sandbox.run(&format!("match --openings start.epd --games 2 --nodes 1k -e tt{engine}")).prints(warning);
}

#[test]
fn an_engine_that_has_once_used_its_nodes_is_not_said_to_lack_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", format!("{START}\n4k3/8/8/8/8/8/8/4K1N1 w - -\n"));
    let go = "echo info depth 1 score cp 5 nodes ${nodes:-900} pv g1f3; nodes=20; echo bestmove g1f3";
    let output =
        sandbox.run(&format!("run start.epd --nodes 1k --jobs 1 -o out{}", script(&sandbox, "e", &[("go", go)])));
    assert!(!output.exits(0).stderr.contains("go nodes") && sandbox.read("out/journal.jsonl").contains(":20"));
}

#[test]
fn an_engine_that_reports_only_completed_iterations_is_taken_to_use_its_nodes() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START);
    let go = "case $position in *moves*) move=g8f6;; *) move=g1f3;; esac; \
              for n in 1,20 2,400; do echo info depth ${n%,*} score cp 5 nodes ${n#*,} pv $move; done; echo bestmove $move";
    let engine = script(&sandbox, "e", &[("go", go)]);
    let output =
        sandbox.run(&format!("match --openings start.epd --games 2 --max-moves 1 --nodes 8k{engine} -e tt -o out"));
    assert!(!output.exits(0).stdout.contains("go nodes"));
    let standings = sandbox.csv("out/standings.csv");
    let row = standings.iter().find(|row| row["engine"] == "e").unwrap();
    assert_eq!(row["mean_nodes"].parse(), Ok(8000.0), "{row:?}");
}

#[test]
fn an_iteration_that_was_only_begun_is_not_in_the_branching_factor() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START);
    sandbox.write("e", include_str!("../cases/stops-early.sh"));
    for (limit, out) in [("--time 200ms", "a"), ("--tc 10+0.1", "b"), ("--time 200ms --depth 9", "c")] {
        sandbox.run(&format!("run start.epd {limit} -e uci:sh,args=e -o {out}")).exits(0);
        let row = &sandbox.csv(&format!("{out}/positions.csv"))[0];
        assert_eq!((row["depth"].as_str(), row["ebf"].parse()), ("8", Ok(2.0)), "{limit}");
    }
}

#[test]
fn threads_under_any_name_are_counted_against_the_cores() {
    let sandbox = Sandbox::new();
    sandbox.write("start.epd", START);
    let engine = script(&sandbox, "e", &[("uci", "echo option name Max Cores type spin default 4; echo uciok")]);
    for command in ["run", "sweep --set depth=1,2", "baseline"] {
        sandbox.run(&format!("{command} start.epd --depth 1{engine},MaxCores=999")).says("999 threads will share");
    }
    sandbox.run(&format!("run start.epd --depth 1{engine}")).exits(0);
    assert!(sandbox.read("e.log").contains("setoption name Max Cores value 1\n"));
}

#[test]
fn no_descendant_outlives_plybench_however_it_ends() {
    let is_alive = |pid: &str| {
        let state = match std::fs::read_to_string(format!("/proc/{pid}/stat")) {
            Ok(stat) => return !stat.contains(") Z"),
            Err(_) if cfg!(target_os = "linux") => return false,
            Err(_) => Command::new("ps").args(["-o", "state=", "-p", pid]).output().unwrap().stdout,
        };
        state.first().is_some_and(|&state| state != b'Z')
    };
    // These two move the engine to a process group of their own.
    let wrappers = if cfg!(target_os = "linux") { &["", "timeout,args=300", "setsid"][..] } else { &[""] };
    for (wrapper, signal) in wrappers.iter().flat_map(|&wrapper| ["INT", "TERM", "KILL"].map(|it| (wrapper, it))) {
        let sandbox = Sandbox::new();
        sandbox.write("start.epd", START);
        let stubborn = "trap '' HUP INT TERM; sleep 300 & echo $$ $! >pids.new; mv pids.new pids; wait";
        let mut engine = script(&sandbox, "e", &[("go", stubborn)]);
        if !wrapper.is_empty() {
            engine = engine.replace("uci:sh", &format!("uci:{wrapper},args=sh"));
        }
        let mut command = sandbox.command(&format!("run start.epd --time 200s -o out{engine}"));
        let mut plybench = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("the engine searches", || sandbox.path("pids").exists());
        let pids = sandbox.read("pids");
        assert!(pids.split_whitespace().all(is_alive));
        let kill = format!("kill -s {signal} {}", plybench.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(plybench.wait().unwrap().code(), (signal != "KILL").then_some(130));
        wait_until(&format!("SIG{signal} ends the engine {wrapper}"), || !pids.split_whitespace().any(is_alive));
    }
}

/// The expected values are those of the same searches driven by python-chess.
#[test]
#[ignore = "needs ../shared, Glaurung 2.2 and Stockfish 15.1"]
fn real_engines_have_the_branching_factors_that_python_chess_measured() {
    for (engine, depth, expected) in [("glaurung", 12, 1.87), ("stockfish", 18, 1.46)] {
        let sandbox = Sandbox::new();
        std::fs::copy(shared("suites/bratko-kopec.epd"), sandbox.path("bk.epd")).unwrap();
        sandbox.run(&format!("run bk.epd -e uci:{engine} --depth {depth} -o out")).exits(0);
        let ebf: f64 = sandbox.csv("out/summary.csv")[0]["ebf"].parse().unwrap();
        assert!((ebf - expected).abs() < 0.03, "{engine}: {ebf}");
    }
}

#[test]
#[ignore = "needs Glaurung, Toga II, Ethereal and Stockfish"]
fn real_engines_start_each_position_afresh() {
    let sandbox = Sandbox::new();
    sandbox.write("twice.epd", START.repeat(2));
    let engines = "-e uci:glaurung -e uci:toga2 -e uci:ethereal-chess -e uci:stockfish";
    sandbox.run(&format!("run twice.epd --depth 7 -j 1 -o out {engines}")).exits(0);
    let rows = sandbox.csv("out/positions.csv");
    assert_eq!(rows.len(), 8);
    for twice in rows.chunks(2) {
        assert_eq!(twice[0]["depth"], "7", "{twice:?}");
        assert_eq!(cells(&twice[0], "engine nodes best_move"), cells(&twice[1], "engine nodes best_move"));
    }
}

/// A game in which the knights go to and fro, between two copies of an engine that also runs `after` each move.
fn shuffling_match(limit: &str, after: &str, handlers: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("book.epd", (1..=4).map(|number| format!("{} 0 {number}\n", START.trim())).collect::<String>());
    let go = format!(
        "set -- $position; [ $# = 7 ] || shift; shift 7; set -- $(($# % 4 + 1)); \
         move=$(echo g1f3 g8f6 f3g1 f6g8 | cut -d' ' -f$1); echo bestmove $move; {after}"
    );
    let engines = ["a", "b"].map(|name| script(&sandbox, name, &[&[("go", go.as_str())], handlers].concat()));
    let line = format!("match --openings book.epd --games 12 -j 1 -o out {limit}{}", engines.concat());
    sandbox.run(&line).exits(0);
    assert_eq!(sandbox.read("out/games.pgn").matches("repetition").count(), 12);
    sandbox
}

#[test]
fn only_an_orderly_engine_without_a_clock_moves_with_no_isready() {
    let unsynchronised = |sandbox: Sandbox| {
        let log = sandbox.read("a.log");
        let words: Vec<_> = log.lines().filter_map(|line| line.split(' ').next()).collect();
        words.windows(2).filter(|pair| *pair == ["position", "go"]).count()
    };
    assert!(unsynchronised(shuffling_match("--depth 1", "", &[])) > 0);
    assert!(unsynchronised(shuffling_match("--depth 1", "", &[("isready", "(sleep 0.01; echo readyok) & :")])) > 0);
    assert_eq!(unsynchronised(shuffling_match("--depth 1", "sleep 0.01; echo bestmove $move", &[])), 0);
    assert_eq!(unsynchronised(shuffling_match("--tc 1000", "", &[])), 0);
}
