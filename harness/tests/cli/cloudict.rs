//! `plybench cloudict`, spoken to as the ConnectMore GUI speaks, and by our own driver.

use std::fs::File;
use std::process::Command;

use plybench_engines::{Control, Limits, Spec};
use plybench_positions::{GameKind, Position};

use crate::support::{Output, Sandbox};

fn talk(mut engine: Command, script: impl AsRef<[u8]>) -> Output {
    let sandbox = Sandbox::new();
    sandbox.write("script", script);
    Output::of(engine.stdin(File::open(sandbox.path("script")).unwrap())).exits(0)
}

/// The lines that answer `script`, without the chatter.
fn answers(options: &str, script: impl AsRef<[u8]>) -> Vec<String> {
    let sandbox = Sandbox::new();
    let output = talk(sandbox.command(&format!("cloudict {options}")), script);
    output.stdout.lines().filter(|line| !line.contains(" : ")).map(str::to_owned).collect()
}

#[test]
fn it_answers_the_gui() {
    let five = "black JJJJ\nwhite AAAC\nblack KJLJ\nwhite AEAG\nblack MJNJ\nwhite IJAK";
    let lines = answers("--nodes 500", format!("name\ndepth 4\nvcf\nnew xxx\nnext\nnew xxx\n{five}\nnext\nnext\n"));
    assert_eq!(lines[..2], ["name plybench.ensemble", "move JJ"]);
    assert!(lines[2].starts_with("move ") && lines[2].contains("OJ"), "{lines:?}");
    assert_eq!(lines[3..], ["error: the game is over: six in a line"]);
}

#[test]
fn it_keeps_the_game_between_moves() {
    let lines = answers("-e net", "\u{feff}NEW black\r\n\r\nmove aaba\r\nprint\r\nquit\r\nname\r\n");
    assert_eq!((lines[0].as_str(), lines[1].len(), lines.len()), ("move JJ", "move XXXX".len(), 22));
    assert!(lines[20].starts_with("A O O "), "{lines:?}");
    assert_eq!(lines[2..21].iter().map(|row| row.matches(" X").count()).sum::<usize>(), 3);
}

#[test]
fn depth_and_the_threat_search_reach_the_engine() {
    let nodes = |options: &str, commands: &str| {
        let sandbox = Sandbox::new();
        let script = format!("{commands}\nblack JJ\nwhite IIKI\nblack KJLJ\nwhite AASS\nnext");
        let output = talk(sandbox.command(&format!("cloudict -e alphabeta {options}")), script);
        output.stdout.lines().find_map(|line| line.strip_prefix("Node : ")?.parse::<u64>().ok()).unwrap()
    };
    let usual = nodes("--depth 2", "");
    assert_eq!(nodes("--depth 1", "depth 2\nunvcf\nvcf"), usual);
    assert_eq!(nodes("--depth 2 --ignore-depth", "depth 1"), usual);
    assert!(nodes("--depth 2", "depth 1") < usual && nodes("--depth 2", "unvcf") < usual);
}

#[test]
fn bad_commands_get_a_cause_and_never_a_move_for_the_wrong_board() {
    let long = "x".repeat(3 << 20);
    let script =
        format!("fly\ndepth deep\n{long}\nblack JJ\nwhite JJKK\nnext\nnew\nblack ZZ\nnew\nwhite AABB\nnext\nnew black");
    let lines = answers("-e net", [b"\xff\0\n", script.as_bytes()].concat());
    let causes = ["unknown", "`fly`", "deep", "longer", "JJ is taken", "send `new`", "zz", "2 white", "move JJ"];
    assert_eq!(lines.len(), causes.len(), "{lines:?}");
    lines.iter().zip(causes).for_each(|(line, cause)| assert!(line.contains(cause), "{line}"));
    Sandbox::new().run("cloudict -e modern").exits(2).says("no connect6 preset");
}

#[test]
fn an_engine_plays_the_same_game_through_the_protocol_as_directly() {
    let served = format!("cloudict:{},args=cloudict -e alphabeta --nodes 1M", env!("CARGO_BIN_EXE_plybench"));
    let mut engines =
        ["alphabeta", &served].map(|spec| Spec::parse(spec, GameKind::Connect6).unwrap().build().unwrap());
    let mut position = Position::start(GameKind::Connect6);
    while position.outcome().is_none() && position.moves().len() < 40 {
        let [direct, served] = engines.each_mut().map(|engine| {
            engine.reset().unwrap();
            engine.analyse(&position, &Limits::depth(2), Control::default()).unwrap()
        });
        assert_eq!((served.best_move, served.nodes), (direct.best_move, direct.nodes), "{}", position.text());
        position.play(direct.best_move.unwrap()).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn a_launcher_needs_no_arguments_and_replaces_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "preset = \"tt\"\nname = \"it's $(mine)\"");
    sandbox.run("cloudict -e mine.toml --depth 1 --time 1.5s --ignore-depth --launcher go").exits(0);
    talk(Command::new(sandbox.path("go")), "name\nnew black").prints("name plybench.it's_$(mine)").prints("move JJ");
    sandbox.run("cloudict --launcher mine.toml").exits(2).says("cannot create mine.toml");
}
