//! What a SPEC can say, in every command: quoted values, arguments, limits, and which program it stands for.

use std::os::unix::fs::PermissionsExt;

use crate::support::{OWN_UCI_ENGINE, Sandbox, column};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n";

/// Lets an engine make Black's first move too.
const EITHER_SIDE: &str = "if grep ^position heard | tail -n 1 | grep -q moves; then echo bestmove g8f6; continue; fi";

/// Writes an engine that adds its arguments and all that it hears to `heard`, and runs `on_go` before it moves.
fn write_engine(sandbox: &Sandbox, name: &str, on_go: &str) {
    let script = format!(
        "#!/bin/sh\nmain() {{ printf '<%s>' \"$@\" >>heard; while read -r line; do echo \"$line\" >>heard; case $line in\n\
         uci) echo option name Backend type string default; echo option name Threads type spin; \
         echo option name EvalFile type string; echo uciok;;\n\
         isready) echo readyok;;\nquit) exit;;\n\
         go*) {on_go}; echo info depth 1 score cp 5 nodes 20 pv g1f3; echo bestmove g1f3;;\nesac; done; exit; }}\nmain \"$@\"\n"
    );
    sandbox.write(name, script);
    std::fs::set_permissions(sandbox.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_suite();
    sandbox.write("start.epd", START);
    sandbox.write("three.epd", START.repeat(3));
    sandbox
}

/// What the engine has heard since the last call.
fn heard(sandbox: &Sandbox) -> String {
    let heard = sandbox.read("heard");
    sandbox.write("heard", "");
    heard
}

#[test]
fn whole_values_and_words_arrive_from_every_kind_of_file_in_any_folder() {
    let sandbox = sandbox();
    write_engine(&sandbox, "a,b c/e", ":");
    let settings = "Backend = 'gpu=0,threads=2'\nargs = ['a', 'net=my nets/a,b']";
    sandbox.write("a,b c/e.toml", format!("preset = 'uci:./e'\n{settings}"));
    sandbox.write("a,b c/sweep.TOML", "engine = 'e.toml'\ndepth = 1\n[set]\nBackend = ['x', 'gpu=0,threads=2']");
    sandbox.write("a,b c/machines.toml", "[[machine]]\nname = 'm'\nlike = 'kaissa'\nengine = 'e.toml'");
    let typed = r#"uci:"a,b c/e",Backend="gpu=0,threads=2",args=a,args="net=my nets/a,b",timeout=3m"#;
    for (line, more) in [
        ("run start.epd --depth 1 -e", &[typed][..]),
        ("run start.epd --depth 1 -e", &["a,b c/e.toml"]),
        ("baseline start.epd --depth 1 -e", &[typed, "-f", "a,b c/b.json"]),
        ("check -f", &["a,b c/b.json"]),
        ("sweep start.epd", &["a,b c/sweep.TOML"]),
        ("ablate start.epd --depth 1 --off Backend=\"x,y\" -e", &[typed]),
        ("history start.epd --nodes 100 -m m --machines", &["a,b c/machines.toml"]),
    ] {
        sandbox.run_with(line, more).exits(0);
        let heard = heard(&sandbox);
        assert!(heard.starts_with("<a><net=my nets/a,b>uci\n"), "{line}: {heard}");
        assert!(heard.contains("Backend value gpu=0,threads=2\n") && !heard.contains("Threads value 2"), "{line}");
    }
}

#[test]
fn a_baseline_from_before_quotes_takes_them_as_text() {
    let sandbox = sandbox();
    write_engine(&sandbox, "e", ":");
    sandbox.run("baseline start.epd --depth 1 -e uci:./e,args=WORDS,name=e").exits(0);
    sandbox.write("baseline.json", sandbox.read("baseline.json").replace("WORDS", r#"\"a b\\c\""#));
    for command in ["check --accept", "check"] {
        heard(&sandbox);
        sandbox.run(command).exits(0);
        assert!(heard(&sandbox).starts_with(r#"<"a><b\c">uci"#), "{command}");
    }
}

#[test]
fn limits_in_a_spec_are_that_engines_own_in_every_command() {
    let sandbox = sandbox();
    write_engine(&sandbox, "e", ":");
    sandbox.write("game.pgn", "1. Nf3 *\n");
    sandbox.write("e.toml", "preset = 'uci:./e'\ndepth = 7");
    for line in [
        "run start.epd --nodes 50 -e tt -e uci:./e,depth=7",
        "compare start.epd --nodes 50 -e tt -e e.toml",
        "sweep start.epd --nodes 50 -e tt --set pvs --reference e.toml",
        "ablate start.epd --nodes 50 -e tt --off pvs --reference e.toml",
        "replay game.pgn --nodes 50 -e e.toml",
        "baseline start.epd --nodes 50 -e tt,tt.entries=1.5M -e e.toml",
        "check --accept",
        "check",
    ] {
        sandbox.run(line).exits(0);
        let heard = heard(&sandbox);
        let mut asked: Vec<_> = heard.lines().filter(|line| line.starts_with("go")).collect();
        // `baseline` and `check` first try whether it repeats a search.
        asked.dedup_by(|one, other| one == other && (line.starts_with("baseline") || line.starts_with("check")));
        assert_eq!(asked, ["go depth 7"], "{line}");
    }
    sandbox.run("tree startpos -e minimax,depth=2 --depth 3").exits(0).prints("442 nodes");
    sandbox.run("sweep start.epd -e minimax --set depth=1..3 --reference tt,depth=1 -o depths").exits(0);
    assert_eq!(column(&sandbox.csv("depths/sweep.csv"), "nodes"), ["21", "442", "9765"]);
    sandbox.run("baseline start.epd -e tt -e nmp,time=5ms").exits(2).says("never repeats");
    sandbox.run("run start.epd --tc 1 -e tt,tc=inf").exits(2).says("needs a depth");
}

#[test]
fn a_clock_on_a_suite_is_full_for_each_position() {
    let sandbox = sandbox();
    write_engine(&sandbox, "e", ":");
    for options in ["-e uci:./e --tc 40/1:00+0.5", "-e uci:./e,tc=40/60+0.5"] {
        sandbox.run(&format!("run three.epd -j 1 {options}")).exits(0).prints("40/60+0.5 clock");
        let go = "go wtime 60000 btime 60000 winc 500 binc 500 movestogo 40\n";
        assert_eq!(heard(&sandbox).matches(go).count(), 3);
    }
    sandbox.run(&format!("run start.epd -e lmr -e {OWN_UCI_ENGINE} --tc 0.5")).exits(0);
}

/// Each engine does the damage itself, and then dies, so that it must be started again.
#[test]
fn a_program_that_changes_during_a_run_stops_it() {
    for (spec, damage, cause) in [
        ("uci:./e", "cp other new; mv new e", "e was changed"),
        ("uci:./e", "cat other >e", "e was changed"),
        ("uci:./e", "rm e", "e was removed"),
        ("uci:sh,args=e", "echo >>e", "e was changed"),
        ("uci:./e,args=--net=weights", "echo 2 >weights", "weights was changed"),
    ] {
        for command in ["run three.epd", "sweep three.epd --set Backend=a,b", "match --openings start.epd -e tt"] {
            let sandbox = sandbox();
            write_engine(&sandbox, "e", &format!("{damage}; exit 1"));
            write_engine(&sandbox, "other", "touch ran");
            sandbox.write("weights", "1\n");
            sandbox.run(&format!("{command} --depth 1 -j 1 -e {spec}")).exits(2).says(cause);
            assert!(!sandbox.path("ran").exists(), "{command}: {damage}");
        }
    }
}

#[test]
fn a_log_in_the_arguments_or_an_identical_rebuild_is_no_change() {
    let sandbox = sandbox();
    write_engine(&sandbox, "e", "cp e new; mv new e; echo more >>moves");
    ["heard", "moves"].iter().for_each(|log| sandbox.write(log, "earlier\n"));
    sandbox.run("sweep start.epd --depth 1 -j 1 --set Backend=a,b,c -e uci:./e,args=heard,args=moves").exits(0);
}

#[test]
fn a_changed_script_cannot_resume_a_run() {
    let sandbox = sandbox();
    for (on_go, code) in [(":", 0), (":", 0), ("true", 2)] {
        write_engine(&sandbox, "e", on_go);
        sandbox.run("run start.epd --depth 1 -e uci:sh,args=e -o out").exits(code);
    }
}

#[test]
fn a_changed_input_cannot_resume_a_run_or_a_match() {
    for spec in ["uci:./e,args=--net=weights", "uci:./e,EvalFile=weights", "uci:./e,args=heard,args=weights"] {
        for command in ["run start.epd", "match --openings start.epd --games 2 --max-moves 1 -e tt"] {
            let sandbox = sandbox();
            write_engine(&sandbox, "e", EITHER_SIDE);
            for (weights, code) in [("1", 0), ("1", 0), ("2", 2)] {
                sandbox.write("weights", weights);
                sandbox.run(&format!("{command} --depth 1 -e {spec} -o out")).exits(code);
            }
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_rebuilt_engine_behind_a_wrapper_cannot_extend_a_match() {
    for wrapper in ["exec ./real e", "./real e | cat"] {
        let sandbox = sandbox();
        write_engine(&sandbox, "e", EITHER_SIDE);
        sandbox.write("wrapper", wrapper);
        // A copy of the shell is a small executable that is not the system's.
        let mut real = std::fs::read("/bin/sh").unwrap();
        for (games, is_rebuilt, code) in [(2, false, 0), (4, false, 0), (6, true, 2)] {
            real.extend(is_rebuilt.then_some(0));
            sandbox.write("built", &real);
            // Another process makes it, since a file that a thread here has had open for writing may be busy.
            let mut install = std::process::Command::new("install");
            assert!(install.args([sandbox.path("built"), sandbox.path("real")]).status().unwrap().success());
            let line = format!("match -e uci:sh,args=wrapper -e tt --openings start.epd --depth 1 --games {games}");
            sandbox.run(&format!("{line} --max-moves 1 -o out")).exits(code);
        }
    }
}

#[test]
fn a_fault_in_a_sweep_file_has_its_place() {
    let sandbox = sandbox();
    for (text, message) in [
        ("# later\n", "s.toml:1: the file is empty"),
        ("depth = 1", "s.toml: no `engine`"),
        ("engine = 'lmr'", "s.toml: nothing varies"),
        ("depth = 1\nengine = 'lmrr'", "s.toml:2: engine `lmrr`"),
        ("engine = 'lmr'\n[set]\nlmr = [true]\nnmp.reduction = [2, 99]", "s.toml:4: `nmp.reduction` must be"),
    ] {
        sandbox.write("s.toml", text);
        sandbox.run("sweep s.toml").exits(2).says(message);
    }
}
