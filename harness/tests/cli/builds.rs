//! A `git:` engine builds as it does in the user's own checkout, and again when that would differ.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::revisions::{History, RECIPE};
use crate::support::{Output, column};

const RUN: &str = "run small.epd --first 1 --depth 1";

fn write_script(history: &History, name: &str, code: &str) {
    history.0.write(name, format!("#!/bin/sh\nset -e\n{code}\n"));
    fs::set_permissions(history.0.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A repository whose `./probe` adds what `code` prints to the file `seen`, and then builds.
fn probing(code: &str) -> History {
    let history = History::new();
    write_script(&history, "repo/probe", &format!("({code}) >>'{}'\n./build", history.0.path("seen").display()));
    history.git("add probe");
    history.git("checkout build");
    history.commit("tt", "Start");
    history
}

fn probe(history: &History, revision: &str) -> Command {
    history.0.command(&format!("{RUN} -e git:{revision},{RECIPE},build=./probe"))
}

fn seen(history: &History, revision: &str) -> String {
    history.0.write("seen", "");
    Output::of(&mut probe(history, revision)).exits(0);
    history.0.read("seen")
}

#[test]
fn another_compiler_or_variable_gives_another_build() {
    let history = probing("echo $EVALFILE; tool");
    ["bin/cc", "bin/tool"].iter().for_each(|name| write_script(&history, name, "cat \"$0.version\" || true"));
    let path = format!("{}:{}", history.0.path("bin").display(), std::env::var("PATH").unwrap());
    let run = |line: &str, variables: &[(&str, &str)]| {
        Output::of(history.0.command(line).env("PATH", &path).envs(variables.iter().copied()))
    };
    let engine = format!("-e git:HEAD,{RECIPE},build=./probe");
    run(&format!("baseline small.epd --first 1 --depth 1 {engine}"), &[]).exits(0);
    let check = |variables: &[(&str, &str)]| {
        run("check", variables).exits(0);
        history.builds()
    };
    assert_eq!(check(&[("JOB_ID", "7")]), 1);
    assert_eq!([check(&[("CFLAGS", "-DX")]), check(&[("EVALFILE", "net")]), check(&[])], [2, 3, 3]);
    history.0.write("bin/cc.version", "2.0");
    assert_eq!(check(&[]), 4);
    write_script(&history, "bin/tool", "echo newer");
    assert_eq!(check(&[]), 5);

    run(&format!("{RUN} {engine} --out a"), &[]).exits(0);
    run(&format!("{RUN} {engine} --out a"), &[("CFLAGS", "-DX")]).exits(2).says("CFLAGS=-DX");
}

#[test]
fn a_variable_that_a_script_further_down_reads_gives_another_build() {
    let history = probing("cd tools && ./first");
    write_script(&history, "repo/tools/first", "sh second.sh; cat main.c");
    history.0.write("repo/tools/second.sh", "echo $NETWORK");
    history.0.write("repo/tools/main.c", "int JOB_ID;");
    history.git("add tools");
    history.commit("tt", "Add tools");
    let builds = [("NETWORK", "a"), ("NETWORK", "b"), ("JOB_ID", "1"), ("JOB_ID", "2")].map(|(name, value)| {
        Output::of(probe(&history, "HEAD").env(name, value)).exits(0);
        history.builds()
    });
    assert_eq!(builds, [1, 2, 3, 3]);
}

#[test]
fn the_working_tree_is_built_as_it_is_and_left_as_it_was() {
    let history = probing("cat spec; ls | xargs; git describe --dirty");
    let sandbox = &history.0;
    history.git("tag -am One v1");
    assert_eq!(seen(&history, "WORKTREE"), "ttbuild probe spec\nv1\n");
    assert_eq!(seen(&history, "HEAD"), "");

    for (file, text) in [("spec", "nmp"), ("new.c", ""), ("old.o", ""), ("engine", ""), (".git/info/exclude", "*.o")] {
        sandbox.write(&format!("repo/{file}"), text);
    }
    let state = || (fs::read(sandbox.path("repo/.git/index")).unwrap(), history.git("count-objects"));
    let before = (state(), history.git("for-each-ref"));
    Output::of(&mut probe(&history, "HEAD")).exits(0).says("uncommitted edits; `git:WORKTREE`");
    assert_eq!(seen(&history, "WORKTREE"), "nmpbuild new.c probe spec\nv1-dirty\n");
    for _ in 0..2 {
        Output::of(probe(&history, "WORKTREE").args(["--out", "repo/results"])).exits(0);
    }
    assert!(history.builds() == 2 && before == (state(), history.git("for-each-ref")));

    sandbox.run(&format!("baseline quiet.epd --depth 4 -e git:WORKTREE,{RECIPE},name=mine")).exits(0);
    sandbox.write("repo/spec", "lmr");
    sandbox.run("check").exits(0);
    sandbox.run(&format!("check -e git:WORKTREE,{RECIPE},name=mine")).exits(1);
    Output::of(probe(&history, "WORKTREE").args(["--out", "repo/results"])).exits(2).says("spec");
}

#[test]
fn submodules_are_the_users_own_or_come_from_beside_their_remote() {
    let history = probing("cat lib/data; git -c protocol.file.allow=always submodule update -q --init; cat other/data");
    for name in ["lib", "other"] {
        history.0.write(&format!("server/{name}/data"), format!("{name}\n"));
        for line in ["init -q", "add data", "commit -qm Data"] {
            history.git(&format!("-C ../server/{name} {line}"));
        }
    }
    history.git("clone -q --bare . ../server/engine");
    history.git("remote add origin ../server/engine");
    for name in ["lib", "other"] {
        history.git(&format!("-c protocol.file.allow=always submodule add -q ../{name}"));
    }
    history.commit("tt", "Add submodules");
    history.git("submodule deinit -q other");
    for gone in ["repo/.git/modules/other", "server/lib"] {
        fs::remove_dir_all(history.0.path(gone)).unwrap();
    }
    assert_eq!(seen(&history, "HEAD"), "lib\nother\n");
    history.0.write("repo/lib/data", "edited\n");
    assert_eq!(seen(&history, "WORKTREE"), "edited\nother\n");
}

#[test]
fn a_build_has_the_repositorys_filters_and_names() {
    let history = probing("cat net; git describe; git rev-list --count main");
    for line in ["config filter.up.smudge rev", "config filter.up.clean rev"] {
        history.git(line);
    }
    history.0.write("repo/.gitattributes", "net filter=up");
    history.0.write("repo/net", "weights\n");
    history.git("add net .gitattributes");
    history.commit("tt", "Add a network");
    history.git("tag -am Two v2");
    history.git("worktree add -q --detach ../linked");
    history.0.run(&format!("{RUN} -e git:HEAD,{RECIPE},build=./probe,repo=linked")).exits(0);
    assert_eq!(history.0.read("seen"), "weights\nv2\n2\n");
}

#[test]
#[ignore = "needs Git LFS"]
fn a_network_in_git_lfs_is_built_in() {
    for install in ["lfs install --local", "lfs install --local --skip-smudge"] {
        let history = probing("cat net");
        history.0.write("repo/net", "weights\n");
        for line in [install, "lfs track net", "add net .gitattributes"] {
            history.git(line);
        }
        history.commit("tt", "Add a network");
        history.0.write("repo/net", "newer\n");
        assert_eq!([seen(&history, "HEAD"), seen(&history, "WORKTREE")], ["weights\n", "newer\n"], "{install}");
    }
}

#[test]
fn another_users_repository_is_built_when_the_command_line_names_it() {
    let history = probing("git log --format=%s");
    history.0.write("repo/spec", "nmp");
    // Git's own switch for taking every repository for someone else's. The build's checkout is ours.
    let ours = history.0.path(".cache").canonicalize().unwrap_or_else(|_| history.0.path(".cache"));
    history.0.write("config", format!("[safe]\ndirectory = {}/*", ours.display()));
    let variables = [("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1".into()), ("GIT_CONFIG_GLOBAL", history.0.path("config"))];
    for revision in ["HEAD", "WORKTREE"] {
        Output::of(probe(&history, revision).envs(variables.clone())).exits(0);
    }
    assert_eq!(history.0.read("seen"), "Start\nStart\n");
}

#[test]
fn commands_that_want_a_commit_at_once_share_one_build() {
    let history = probing("sleep 0.2");
    let start = |_| probe(&history, "HEAD").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    for command in (0..6).map(start).collect::<Vec<_>>() {
        Output::from(command.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(history.builds(), 1);
}

#[test]
fn a_build_that_ran_out_of_time_is_made_under_a_longer_limit() {
    let history = probing("sleep 0.3");
    let trend =
        "trend small.epd --first 1 --depth 1 --git main --repo repo --build ./probe --exe engine --out a --budget 0";
    history.0.run(&format!("{trend} --build-timeout 50ms")).exits(3).says("time limit of 50ms");
    let again = history.0.run(&format!("{trend} --build-timeout 50ms")).exits(3);
    assert!(!again.stderr.contains("Building"), "{}", again.stderr);
    history.0.run(&format!("{trend} --build-timeout 5min")).exits(0);

    history.commit("nmp", "Add null move");
    for (limit, code) in [("50ms", 3), ("5min", 0)] {
        history.0.run(&format!("{RUN} -e git:HEAD,{RECIPE},build=./probe,build_timeout={limit} --out b")).exits(code);
    }
    assert_eq!(column(&history.0.csv("b/positions.csv"), "status"), ["ok"]);
}
