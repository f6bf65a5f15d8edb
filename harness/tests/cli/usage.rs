//! What all commands share.

use crate::support::{Output, Sandbox};

#[test]
fn a_misspelt_command_gets_a_suggestion() {
    Sandbox::new().run("reprot").exits(2).says("report");
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Sandbox::new().run(&format!("completions {shell}")).exits(0).prints("merge");
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Output::of(Sandbox::new().command("completions bash").stdout(writer)).exits(0);
    assert_eq!(output.stderr, "");
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_cannot_be_written_are_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    Output::of(Sandbox::new().command("completions bash").stdout(full)).exits(2).says("standard output");
}
