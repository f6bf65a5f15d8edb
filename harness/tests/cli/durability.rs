//! Runs that are killed, damaged, shared or split.

use std::fs::{self, File};
use std::process::{Child, Stdio};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Output, SMALL_SUITE, Sandbox, column};

const SHORT: &str = "run small.epd -e lmr -e tt --depth 3";

pub(crate) fn journaled(sandbox: &Sandbox, folder: &str) -> usize {
    let journal = fs::read(sandbox.path(&format!("{folder}/journal.jsonl"))).unwrap_or_default();
    journal.iter().filter(|&&byte| byte == b'\n').count()
}

/// Starts `line` with `--out out`, and returns once `jobs` are journaled or it has ended.
pub(crate) fn start_until(sandbox: &Sandbox, line: &str, jobs: usize) -> Child {
    start(sandbox, &format!("{line} --out out"), || journaled(sandbox, "out") >= jobs)
}

/// Starts `line`, and returns once it `is_far_enough` or has ended.
fn start(sandbox: &Sandbox, line: &str, is_far_enough: impl Fn() -> bool) -> Child {
    let mut child = sandbox.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !is_far_enough() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

#[cfg(unix)]
pub(crate) fn signal(child: &Child, name: &str) {
    Output::of(std::process::Command::new("sh").args(["-c", &format!("kill -s {name} {}", child.id())])).exits(0);
}

#[cfg(unix)]
pub(crate) fn interrupt(child: Child) -> Output {
    signal(&child, "INT");
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_run_killed_at_random_moments_resumes_to_the_same_rows() {
    const LINE: &str = "run long.epd -e lmr -e tt --nodes 10k --jobs 2";
    let sandbox = Sandbox::new();
    sandbox.write("long.epd", SMALL_SUITE.repeat(15));
    sandbox.run(&format!("{LINE} --out whole")).exits(0);
    let (mut random, mut kept) = (ChaCha8Rng::seed_from_u64(9), Vec::new());
    // The first kills fall while the folder is being made, and the last while the outputs are being written.
    for jobs in [0, 0, 1, 15, 30, 50, 70, 90, 120] {
        let mut child = start_until(&sandbox, LINE, jobs);
        std::thread::sleep(Duration::from_micros(random.random_range(0..15_000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let journal = fs::read(sandbox.path("out/journal.jsonl")).unwrap_or_default();
        assert!(journal.starts_with(&kept), "a finished job was lost");
        kept = journal[..journal.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)].to_vec();
    }
    sandbox.run(&format!("{LINE} --out out")).exits(0);
    sandbox.assert_same_rows("whole", "out");
    assert_eq!(journaled(&sandbox, "out"), 120, "a finished job was done again");
}

#[test]
fn torn_and_damaged_lines_are_done_again() {
    let sandbox = Sandbox::with_suite();
    sandbox.run(&format!("{SHORT} --out whole")).exits(0);
    let journal = sandbox.read("whole/journal.jsonl").replacen("\"iterations\"", "\0\0\0", 1);
    sandbox.write("out/journal.jsonl", &journal[..journal.len() - 20]);
    sandbox.write("out/run.json", sandbox.read("whole/run.json"));
    sandbox.run("report out").exits(0).prints("Partial results: 6 of 8").says("journal.jsonl:1:");
    sandbox.run(&format!("{SHORT} --out out")).exits(0).says("6 of 8");
    sandbox.assert_same_rows("whole", "out");
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_a_partial_report() {
    let sandbox = Sandbox::new();
    // The first position is stalemate, and the second would take an hour.
    sandbox.write("two.epd", format!("7k/5Q2/6K1/8/8/8/8/8 b - -\n{}\n", SMALL_SUITE.lines().last().unwrap()));
    let child = start_until(&sandbox, "run two.epd -e minimax --time 1h --jobs 1", 1);
    interrupt(child).exits(130).prints("Partial results: 1 of 2").says("resumes");
    assert_eq!(sandbox.csv("out/positions.csv").len(), 1);
    assert!(sandbox.read("out/report.html").to_lowercase().contains("partial"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_gives_every_command_its_status_and_the_folder_to_resume() {
    for (line, journal) in [
        ("ensemble --time 1h", "journal.jsonl"),
        ("anatomy -e lmr --time 1h", "journal.jsonl"),
        ("match -e lmr -e nmp --time 1h", "journal.jsonl"),
        ("ablate -e tt --off tt --depth 1 --first 1 --games 2 --game-time 1h", "games/1-tt/journal.jsonl"),
    ] {
        let sandbox = Sandbox::new();
        let folder = || sandbox.new_run_folder();
        let child = start(&sandbox, line, || folder().is_some_and(|folder| folder.join(journal).exists()));
        let advice = format!("add `--out runs/{}`", folder().unwrap().file_name().unwrap().display());
        interrupt(child).exits(130).says(&advice);
    }
}

#[test]
#[cfg(unix)]
fn a_signal_that_was_ignored_stays_ignored() {
    use crate::outside::{START, script, wait_until};
    for name in ["HUP", "INT", "TERM"] {
        let sandbox = Sandbox::new();
        sandbox.write("start.epd", START);
        let go = "touch asked; until test -e signalled; do sleep 0.02; done; echo bestmove e2e4";
        let engine = script(&sandbox, "e", &[("go", go)]);
        let line = format!("trap '' {name}; exec \"$0\" run start.epd --time 100s -o out{engine} >/dev/null");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_plybench")]).current_dir(sandbox.path(""));
        let mut child = shell.spawn().unwrap();
        wait_until("the engine searches", || sandbox.path("asked").exists());
        signal(&child, name);
        sandbox.write("signalled", "");
        assert_eq!(child.wait().unwrap().code(), Some(0), "{name}");
    }
}

#[test]
#[cfg(unix)]
fn a_run_that_runs_out_of_room_keeps_its_jobs() {
    const LINE: &str = "run long.epd -e lmr --depth 3";
    let sandbox = Sandbox::new();
    sandbox.write("long.epd", SMALL_SUITE.repeat(15));
    // A limit on file size fails a write midway, just as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {LINE} --out out");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_plybench")]).current_dir(sandbox.path(""));
    Output::of(&mut limited).exits(2).says("can be resumed");
    let saved = journaled(&sandbox, "out");
    sandbox.run(&format!("{LINE} --out out")).exits(0).says(&format!("{saved} of 60"));
    sandbox.run(&format!("{LINE} --out whole")).exits(0);
    sandbox.assert_same_rows("whole", "out");
}

#[test]
#[cfg(unix)]
fn failed_jobs_are_recorded_and_can_be_retried() {
    use std::os::unix::fs::PermissionsExt;
    const LINE: &str = "run small.epd -e uci:./engine.sh -e tt --depth 2 --first 2 --out out";
    let sandbox = Sandbox::with_suite();
    let engine = "#!/bin/sh\nwhile read -r word rest; do case $word in uci) test -e \"$MOVE\" || exit; echo id name Toy; echo uciok;; isready) echo readyok;;\n\
        position) case $rest in *6k1*) move=a1a8;; *) move=$(cat \"$MOVE\");; esac;;\n\
        go) echo bestmove $move;; quit) exit;; esac; done\n";
    sandbox.write("engine.sh", engine.replace("$MOVE", &sandbox.path("move").display().to_string()));
    fs::set_permissions(sandbox.path("engine.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.run(LINE).exits(3).says("crash");
    sandbox.write("move", "a1a8");
    sandbox.run(&format!("{LINE} --retry-failed")).exits(3).says("on queen failed");
    let rows = sandbox.csv("out/positions.csv");
    assert_eq!(column(&rows, "status"), ["ok", "illegal-move", "ok", "ok"]);
    assert_eq!([&rows[0]["nodes"], &rows[1]["id"]], ["", "queen"]);
    sandbox.write("move", "f3h4");
    sandbox.run(LINE).exits(3);
    sandbox.run(&format!("{LINE} --retry-failed")).exits(0);
    assert_eq!(column(&sandbox.csv("out/summary.csv"), "solved"), ["2", "2"]);

    sandbox.write("engine.sh", sandbox.read("engine.sh") + "# a new build\n");
    sandbox.run(LINE).exits(2).says("engines[0].program");
}

#[test]
fn a_folder_is_refused_to_all_but_its_own_experiment() {
    let sandbox = Sandbox::with_suite();
    let same = format!("{SHORT} --out out");
    sandbox.run(&same).exits(0);
    let (manifest, journal) = (sandbox.read("out/run.json"), sandbox.read("out/journal.jsonl"));

    sandbox.run(&same.replace("--depth 3", "--depth 2")).exits(2).says("limits.depth: 3 against 2");
    sandbox.run(&format!("{SHORT} --out .")).exits(2).says("not a run folder");
    let lock = File::options().write(true).open(sandbox.path("out/.lock")).unwrap();
    lock.lock().unwrap();
    sandbox.run(&same).exits(2).says("another plybench");
    lock.unlock().unwrap();
    sandbox.write("out/run.json", manifest.replace("\"build\": \"", "\"build\": \"0"));
    sandbox.run(&same).exits(2).says("build");
    sandbox.write("out/run.json", manifest.replace("\"format\": 1", "\"format\": 2"));
    sandbox.run(&same).exits(2).says("newer");
    sandbox.run("report out").exits(2).says("newer");
    sandbox.write("out/run.json", manifest);
    sandbox.write("small.epd", SMALL_SUITE.replace("am Nxh4", "am Nxe5"));
    sandbox.run(&same).exits(2).says("suites[0].hash");
    assert_eq!(sandbox.read("out/journal.jsonl"), journal);
}

#[test]
fn shards_merge_to_the_unsharded_rows() {
    let sandbox = Sandbox::with_suite();
    sandbox.run(&format!("{SHORT} --out whole")).exits(0);
    for index in 1..=3 {
        sandbox.run(&format!("{SHORT} --shard {index}/3 --out s{index}")).exits(0).prints(&format!("shard {index}/3"));
    }
    sandbox.run(&format!("{SHORT} --shard 1/2 --out half")).exits(0);
    sandbox.run(&format!("{SHORT} --nodes 99 --shard 2/3 --out other")).exits(0);
    for (shards, why) in [
        ("s1 s3", "shard 2/3 is missing"),
        ("s1 s2 s3 s2", "overlap"),
        ("half s2 s3", "overlap"),
        ("s1 other s3", "limits.nodes"),
    ] {
        sandbox.run(&format!("merge {shards} --out out")).exits(2).says(why);
    }
    sandbox.run("merge s1 s3 --partial --out out").exits(0).prints("Partial");
    sandbox.run("merge s3 s2 s1 --out out").exits(0);
    sandbox.assert_same_rows("whole", "out");
}

#[test]
fn a_merge_has_the_last_attempt_at_each_job() {
    let sandbox = Sandbox::new();
    sandbox.run("run -e tt --depth 1 --first 1 --out shard").exits(0);
    let attempt = |status| format!("{{\"job\":0,\"failure\":{{\"status\":\"{status}\",\"message\":\"\"}}}}\n");
    for attempts in [["crash", "timeout"], ["timeout", "flood"]] {
        sandbox.write("shard/journal.jsonl", attempts.map(attempt).concat());
        sandbox.run("merge shard --out out").exits(3);
        assert_eq!(column(&sandbox.csv("out/positions.csv"), "status"), [attempts[1]]);
    }
}

#[test]
fn a_comment_that_moves_a_suites_warnings_does_not_stop_a_resume() {
    let sandbox = Sandbox::new();
    for comment in ["", "# from the wiki\n"] {
        sandbox.write("small.epd", format!("{comment}{SMALL_SUITE}8/8/8/8/8/8/8/8 w - -\n"));
        sandbox.run(&format!("{SHORT} --out out")).exits(0);
    }
    assert_eq!(journaled(&sandbox, "out"), 8);
}
