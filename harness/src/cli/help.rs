//! Arranges `--help` by task: the commands, and the options of each.

use std::fmt::Write;

use clap::{Arg, ArgAction, Command};

/// Each task and its commands, in the order shown.
const TASKS: [(&str, &[&str]); 7] = [
    ("Reproduce published results", &["reproduce", "history", "replay", "ensemble"]),
    ("Measure engines on positions", &["run", "compare", "sweep", "ablate", "judge"]),
    ("Look inside a search", &["tree", "why", "anatomy"]),
    ("Measure strength by games", &["match", "tune", "sprt"]),
    ("Catch regressions", &["baseline", "check", "trend"]),
    ("Be an engine for another program", &["uci", "cloudict", "bench"]),
    ("Work with files and settings", &["engines", "suite", "perft", "report", "merge", "completions"]),
];

/// Each heading in the order shown, with the options that stand under it unless they name another. An option that is
/// in none belongs to its command's own task, and stands first. Other headings stand at [`OTHERS`].
const HEADINGS: [(&str, &[&str]); 9] = [
    ("Engines", &["engine", "set", "params", "off", "scale-down", "trace"]),
    ("Building from Git", &["git", "build", "exe", "repo", "build-timeout", "tags", "every"]),
    (
        "Positions",
        &[
            "game", "suite", "fen", "position", "index", "id", "moves", "openings", "plies", "order", "first",
            "sample", "chess960", "strict",
        ],
    ),
    ("Limits", &[]),
    ("Judging the moves", &["judge", "reference", "no-cache"]),
    ("What counts as a change", &["threshold", "exact", "significant", "margin", "time-margin"]),
    (OTHERS, &[]),
    ("Running", &["jobs", "out", "seed"]),
    ("Help", &[]),
];
const OTHERS: &str = "";

const INTRODUCTION: &str = "\
To begin, try `plybench reproduce`. `plybench COMMAND --help` lists a command's options.

A SPEC names an engine: a preset with any settings (lmr,nmp=false), a TOML file, or a program (uci:stockfish).
A suite is a file of test positions. A ply is one move by one side, and a node is one position searched.";

pub(super) fn arrange(program: Command) -> Command {
    let (styles, mut list) = (program.get_styles(), String::new());
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    for (task, names) in TASKS {
        let _ = writeln!(list, "\n{header}{task}:{header:#}");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            let _ = writeln!(list, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{list}\n{header}Options:{header:#}\n{{options}}\n\n\
         {INTRODUCTION}{{after-help}}"
    );
    program.help_template(template).mut_subcommands(group_options)
}

fn group_options(command: Command) -> Command {
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help).help("Print help").help_heading("Help");
    let command = command.disable_help_flag(true).arg(help).mut_args(|option| {
        let usual = HEADINGS.iter().find(|(_, names)| option.get_long().is_some_and(|long| names.contains(&long)));
        match usual.filter(|_| option.get_help_heading().is_none()) {
            Some((heading, _)) => option.help_heading(*heading),
            None => option,
        }
    });
    let place = |heading: &str| HEADINGS.iter().position(|(name, _)| *name == heading);
    let options = command.get_arguments().filter(|option| !option.is_positional());
    let mut options: Vec<_> = options
        .map(|it| (it.get_help_heading().and_then(|it| place(it).or(place(OTHERS))), it.get_id().clone()))
        .collect();
    options.sort_by_key(|(place, _)| *place);
    // Clap shows headings in the order of their first options, and moves an option to the end when it is changed.
    options.into_iter().fold(command, |command, (_, id)| command.mut_arg(id, |option| option))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::commands::Cli;

    #[test]
    fn every_command_belongs_to_one_task() {
        let program = Cli::command();
        let mut commands: Vec<_> =
            program.get_subcommands().filter(|it| !it.is_hide_set()).map(Command::get_name).collect();
        let mut listed = TASKS.map(|(_, names)| names).concat();
        commands.sort_unstable();
        listed.sort_unstable();
        assert_eq!(commands, listed);
    }

    #[test]
    fn options_stand_under_their_headings_in_order() {
        let mut program = arrange(Cli::command());
        program.clone().debug_assert();
        let help = program.find_subcommand_mut("run").unwrap().render_help().to_string();
        let parts =
            ["Engines:", "--engine <SPEC>  ", "Positions:", "--first", "Limits:", "--nodes", "Running:", "--help"];
        assert!(parts.map(|part| help.find(part).expect(part)).is_sorted(), "{help}");
    }
}
