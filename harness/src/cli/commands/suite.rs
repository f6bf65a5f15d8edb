//! `plybench suite`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use plybench_positions::{Move, Record, Suite};
use plybench_reports::format::counted;
use plybench_reports::{Table, row};
use serde::{Serialize, Serializer};

use crate::cli::options::{GameArgs, InputArgs};
use crate::measure::line_texts;
use crate::runner::Status;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A file of positions or games [default: the bundled suite]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Print a JSON object for each position, one to a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let suite = args.input.reading().suites(args.file.as_slice(), args.game.kind())?.remove(0);
    // Other commands show only the first warnings, and send the user here for the rest.
    suite.warnings.diagnostics.iter().for_each(|diagnostic| warn!("{diagnostic}"));
    let (count, listed) = (suite.warnings.count(), suite.warnings.diagnostics.len());
    if count > listed {
        warn!("{}: {} more, which are not listed", suite.name, count - listed);
    }
    let warnings = counted(count, "warning");
    ensure!(!args.input.strict || count == 0, "{}: {warnings}, and --strict allows none", suite.name);

    let shown = suite.records.iter();
    if args.json {
        for record in shown {
            out!("{}", serde_json::to_string(&Json::of(record))?);
        }
        if suite.warnings.skipped > 0 {
            note!("{}", tally(&suite));
        }
    } else {
        out!("{}\n\n{}", table(shown), tally(&suite));
    }
    Ok(Status::Done)
}

fn tally(suite: &Suite) -> String {
    let answered = suite.records.iter().filter(|record| record.has_answer()).count();
    let positions = counted(suite.records.len(), "position");
    let (repairs, skipped) = (counted(suite.warnings.repaired, "repair"), suite.warnings.skipped);
    format!("{positions}, {answered} with an answer; {repairs}, {skipped} skipped.")
}

fn table<'a>(records: impl Iterator<Item = &'a Record>) -> Table {
    let joined = |words: Vec<String>| (!words.is_empty()).then(|| words.join(" "));
    let rows = records.map(|record| {
        let name = |&listed: &Move| record.position.move_name(listed);
        row![
            record.line,
            record.id.clone(),
            record.position.text(),
            joined(record.bm.iter().map(name).collect()),
            joined(record.am.iter().map(name).collect()),
            record.dm,
            joined(record.points.iter().map(|(listed, points)| format!("{}={points}", name(listed))).collect()),
            joined(record.perft.iter().map(|(depth, leaves)| format!("D{depth}={leaves}")).collect())
        ]
    });
    Table::new(["line", "id", "position", "bm", "am", "dm", "points", "perft"]).rows(rows).without_empty_columns()
}

#[derive(Serialize)]
struct Json<'a> {
    line: usize,
    id: Option<&'a str>,
    fen: String,
    bm: Vec<String>,
    am: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dm: Option<i32>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "in_order")]
    points: Vec<(String, u32)>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "in_order")]
    perft: &'a [(u32, u64)],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pv: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    c0: Option<&'a str>,
}

impl<'a> Json<'a> {
    fn of(record: &'a Record) -> Self {
        let text = |&listed: &Move| record.position.move_text(listed);
        Self {
            line: record.line,
            id: record.id.as_deref(),
            fen: record.position.text(),
            bm: record.bm.iter().map(text).collect(),
            am: record.am.iter().map(text).collect(),
            dm: record.dm,
            points: record.points.iter().map(|(listed, points)| (text(listed), *points)).collect(),
            perft: &record.perft,
            pv: line_texts(&record.position, &record.pv),
            c0: record.comment.as_deref(),
        }
    }
}

/// Pairs as an object that keeps the file's order.
fn in_order<K: Serialize, V: Serialize, S: Serializer>(pairs: &[(K, V)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
