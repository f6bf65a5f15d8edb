//! `--worker` and `--affinity`. The workers here are processes of this machine, behind scripts that misbehave.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

use crate::revisions::{History, RECIPE};
use crate::support::{Output, Sandbox, column};

const PLYBENCH: &str = env!("CARGO_BIN_EXE_plybench");
const TEST: &str = "match -e lmr -e alphabeta --nodes 600 --sprt --elo0 0 --elo1 60 -j 1";

impl Sandbox {
    fn script(&self, name: &str, text: &str) {
        self.write(name, format!("#!/bin/sh\n{text}\n"));
        std::fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// A machine with a folder and a cache of its own, which `--worker ./NAME.sh` reaches.
    fn machine(&self, name: &str, engine: &str) {
        self.script(&format!("{name}/engine"), &format!("exec '{PLYBENCH}' uci -e {engine}"));
        self.script(&format!("{name}.sh"), &format!("echo Welcome; cd {name}; PLYBENCH_CACHE=$PWD/cache exec \"$@\""));
    }

    /// The games of a match without their times.
    fn untimed_games(&self, folder: &str) -> Vec<String> {
        let text = self.read(&format!("{folder}/games.pgn"));
        text.split_whitespace().filter(|word| !word.ends_with("s,")).map(str::to_owned).collect()
    }
}

/// A worker whose first life ends after its first `results` results, by `fate`.
fn short_lived(results: usize, fate: &str) -> String {
    format!(
        "mkdir lived 2>/dev/null || exec \"$@\"\nexec 3<&0\n\
         sh -c 'echo $$ >pid; exec \"$@\"' - \"$@\" <&3 | while read -r line; do\n\
         printf '%s\\n' \"$line\"\ncase $line in *done*) count=$((count + 1));; esac\n\
         if [ \"$count\" = {results} ]; then count=-9999; {fate}; fi\ndone"
    )
}

#[test]
fn a_test_ends_as_on_one_machine_though_a_worker_dies_or_garbles() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{TEST} -o alone")).exits(0);
    for (out, fate) in [("killed", "kill -9 $(cat pid)"), ("garbled", "echo '{\"done\":'")] {
        let _ = std::fs::remove_dir(sandbox.path("lived"));
        sandbox.script("frail", &short_lived(3, fate));
        sandbox.run(&format!("{TEST} -o {out} --worker ./frail")).exits(0).says("is started again");
        assert_eq!(sandbox.untimed_games(out), sandbox.untimed_games("alone"));
        assert_eq!(sandbox.read(&format!("{out}/sprt.csv")), sandbox.read("alone/sprt.csv"));
    }
}

#[test]
fn a_run_outlasts_an_outage_of_its_only_worker() {
    let sandbox = Sandbox::new();
    // Once it has been killed, six calls fail as `ssh` does. Each start makes two.
    let outage = "if [ -d lived ]; then echo >>calls; [ $(wc -l <calls) -gt 6 ] || exit 255; fi";
    sandbox.script("cut-off", &format!("{outage}\n{}", short_lived(1, "kill -9 $(cat pid)")));
    sandbox.run("match -e lmr -e nmp --nodes 600 --games 20 -j 1 -o m --worker ./cut-off").exits(0);
    assert_eq!(sandbox.read("calls").lines().count(), 7);
    assert_eq!(sandbox.read("m/games.pgn").matches("[Result ").count(), 20);
}

#[test]
fn the_games_of_a_worker_that_hangs_go_to_another() {
    let sandbox = Sandbox::new();
    sandbox.script("hanging", &short_lived(1, "while echo waiting >&2; do sleep 0.05; done"));
    sandbox.script("late", "until [ -d lived ]; do sleep 0.1; done; sleep 1; exec \"$@\"");
    let line = "match -e lmr -e nmp --nodes 600 --games 20 -j 1";
    sandbox.run(&format!("{line} -o alone")).exits(0);
    sandbox.run(&format!("{line} -o far --worker ./hanging --worker ./late")).exits(0);
    assert_eq!(sandbox.untimed_games("far"), sandbox.untimed_games("alone"));
    assert_eq!(sandbox.csv("far/workers.csv").len(), 2);
}

#[test]
fn a_tuning_on_workers_resumes_after_a_kill_and_ends_as_on_one_machine() {
    let sandbox = Sandbox::new();
    let line = "tune -e lmr,tt.entries=1024 --set lmr.base=0..200 --nodes 300 --games 120 --match-games 4";
    sandbox.run(&format!("{line} -o alone")).exits(0);
    let far = format!("{line} -o far --worker local --worker env -j 2");
    let mut run = sandbox.command(&far).stderr(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    while std::fs::metadata(sandbox.path("far/journal.jsonl")).map_or(true, |journal| journal.len() == 0) {
        std::thread::sleep(Duration::from_millis(1));
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    sandbox.run(&far).exits(0).says("Resuming");
    assert_eq!(sandbox.read("far/paths.csv"), sandbox.read("alone/paths.csv"));
    assert_eq!(sandbox.untimed_games("far/match"), sandbox.untimed_games("alone/match"));
    // A finished run starts no worker.
    sandbox.run(&format!("{line} -o far --worker false")).exits(0);
}

#[test]
fn a_worker_that_differs_is_refused_by_name_and_the_others_go_on() {
    let sandbox = Sandbox::new();
    sandbox.script("engine", &format!("exec '{PLYBENCH}' uci -e lmr"));
    sandbox.machine("same", "lmr,name=copy");
    sandbox.machine("other", "lmr,nmp.reduction=4");
    sandbox.script("newer.sh", r#"echo 'plybench-worker {"version":"9.0.0","host":"attic","more":1}'; cat >/dev/null"#);
    let line = "match -e uci:./engine -e nmp --nodes 3k --games 2 -j 1 --worker ./other.sh --worker ./newer.sh";
    let refusals = |output: Output| {
        output
            .says("worker `./other.sh` on ")
            .says("its signature differs")
            .says("worker `./newer.sh` on attic is refused: it has another version of plybench, 9.0.0")
    };
    refusals(sandbox.run(&format!("{line} -o m")).exits(2)).says("no worker is left");
    refusals(sandbox.run(&format!("{line} -o m --worker ./same.sh")).exits(0));
    assert!(matches!(column(&sandbox.csv("m/workers.csv"), "worker")[..], [only] if only.starts_with("`./same.sh`")));
    sandbox.run("match -e lmr -e nmp --worker ./nowhere").exits(2).says("worker `./nowhere` cannot start");
}

#[test]
fn a_worker_builds_a_commit_of_a_repository_that_it_cannot_see() {
    let history = History::new();
    let sandbox = &history.0;
    history.commit("nmp", "First");
    sandbox.write("repo/spec", "lmr");
    std::fs::set_permissions(sandbox.path("repo/build"), PermissionsExt::from_mode(0o755)).unwrap();
    // The repository is away from when the worker starts until it asks for the source.
    sandbox.script(
        "far.sh",
        "mkdir far; cd far; mv ../repo ../away\nPLYBENCH_CACHE=$PWD/cache \"$@\" | while read -r line; do\n\
         case $line in *question*) mv ../away ../repo 2>/dev/null;; esac; printf '%s\\n' \"$line\"; done",
    );
    let line = format!("match -e git:WORKTREE,{RECIPE} -e nmp --nodes 600 --games 4 -j 1");
    sandbox.run(&format!("{line} -o alone")).exits(0);
    sandbox.run(&format!("{line} -o m --worker ./far.sh")).exits(0);
    assert!(sandbox.path("far/cache/sources").exists() && history.builds() == 2);
    assert_eq!(sandbox.untimed_games("m"), sandbox.untimed_games("alone"));
}

#[test]
fn a_slower_machine_gets_more_time() {
    let sandbox = Sandbox::new();
    // Both search alike, and `far` only delays each answer.
    let delayed = |seconds| {
        format!(
            "'{PLYBENCH}' uci -e lmr | while read -r it; do case $it in best*) sleep {seconds};; esac; echo \"$it\"; done"
        )
    };
    sandbox.machine("far", "lmr");
    sandbox.script("engine", &delayed(0.01));
    sandbox.script("far/engine", &delayed(0.6));
    let line = "match -e uci:./engine -e uci:./engine --tc 10+1 --depth 1 --games 2 --max-moves 1 -j 1 -o m";
    sandbox.run(&format!("{line} --worker ./far.sh")).exits(0).says("times the time");
    let factor: f64 = sandbox.csv("m/workers.csv")[0]["clock_factor"].parse().unwrap();
    let games = sandbox.read("m/games.pgn");
    let base: f64 = games.split("[TimeControl \"").nth(1).unwrap().split('+').next().unwrap().parse().unwrap();
    assert!(factor > 1.0 && (base - 10.0 * factor).abs() < 0.01, "{factor} {base}");
}

#[test]
fn on_a_clock_a_copy_that_only_searches_alike_is_named_or_refused() {
    let sandbox = Sandbox::new();
    let program =
        |name: &str, version: &str| sandbox.script(name, &format!("exec '{PLYBENCH}' uci -e lmr # {version}"));
    sandbox.machine("far", "lmr");
    [("new", "2"), ("old", "1"), ("far/new", "1"), ("far/old", "1")]
        .into_iter()
        .for_each(|(name, it)| program(name, it));
    let line =
        "match -e uci:./new -e uci:./old --tc 10+1 --depth 1 --games 2 --max-moves 1 -j 1 -o m --worker ./far.sh";
    sandbox.run(line).exits(2).says("its copy there is the program of `uci:./old`");
    program("far/new", "3");
    sandbox.run(line).exits(0).says("its files of `uci:./new` differ");
}

#[test]
fn games_under_a_budget_go_to_workers_in_every_game() {
    let sandbox = Sandbox::with_suite();
    sandbox.run("check -e alphabeta --base modern --nodes 1k -o check --worker local").exits(1);
    assert!(!sandbox.csv("check/games/workers.csv").is_empty());
    // The time that the worker takes to come is not the games'.
    sandbox.script("queued", "sleep 3; exec \"$@\"");
    let sweep = "sweep small.epd -e lmr --set nmp=true,false --depth 2 --game-nodes 500 --budget 2s -o sweep";
    sandbox.run(&format!("{sweep} --worker ./queued")).exits(0).says("Worker `./queued` on");
    assert!(!sandbox.read("sweep/race/journal.jsonl").is_empty());
    sandbox.run("sweep -e lmr --set nmp=true,false --worker local").exits(2).says("give --budget");
    for (game, extension) in [("--game connect6", "sgf"), ("--game checkers", "pdn"), ("--chess960", "pgn")] {
        let line = format!("match {game} -e alphabeta -e alphabeta --nodes 200 --games 2 --max-moves 9");
        let [here, far] = [("here", ""), ("far", "--worker local")].map(|(out, worker)| {
            sandbox.run(&format!("{line} -o {out}-{extension} {worker}")).exits(0);
            let pair = sandbox.json(&format!("{out}-{extension}/journal.jsonl"));
            pair["result"][0]["moves_hash"].as_str().unwrap().to_owned()
        });
        assert_eq!(here, far, "{game}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn both_engines_of_a_game_are_pinned_to_one_core() {
    let sandbox = Sandbox::new();
    sandbox.script("engine", &format!("grep Cpus_allowed_list /proc/$$/status >>cores; exec '{PLYBENCH}' uci -e lmr"));
    let line = "match -e uci:./engine -e uci:./engine --depth 1 --games 2 --affinity";
    sandbox.run(&format!("{line} -j 1")).exits(0);
    let cores = sandbox.read("cores");
    let last: Vec<_> = cores.lines().rev().take(2).collect();
    assert!(last[0] == last[1] && !last[0].contains(['-', ',']), "{cores}");
    sandbox.run(&format!("{line} -j 999")).exits(2).says("--affinity needs 999 cores");
}
