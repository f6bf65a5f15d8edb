//! `plybench perft`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plybench_positions::{Position, Record};
use plybench_reports::format::{count, counted};

use crate::cli::options::{GameArgs, InputArgs, RunArgs};
use crate::measure::PositionSet;
use crate::runner::{RunOptions, Runner, Status, values};

const USUAL_DEPTH: u32 = 4;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Positions with counts such as `;D1 20 ;D2 400` [default: print the counts of the start position]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Check the counts up to this depth [default: 4, or a position's shallowest count if that is deeper]
    #[arg(long, value_name = "N", value_parser = values::depth, allow_negative_numbers = true)]
    depth: Option<u32>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    input: InputArgs,
    /// Jobs to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = values::workers, allow_negative_numbers = true)]
    jobs: Option<usize>,
}

/// One count that the file states.
struct Claim<'a> {
    record: &'a Record,
    depth: u32,
    leaves: u64,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let (game, options) = (args.game.kind(), RunArgs { jobs: args.jobs, ..RunArgs::default() }.options());
    let start = Position::start(game);
    ensure!(start.perft(1, &false.into()).is_some(), "{} has no perft", game.facts().title);
    let depth = args.depth.unwrap_or(USUAL_DEPTH);
    let Some(path) = &args.file else { return print_counts(&start, depth, &options) };
    let file = path.display();
    let positions = PositionSet::load(args.file.as_slice(), game, args.input.reading())?;
    let mut claims: Vec<_> = positions.records.iter().flat_map(claims_of).collect();
    let shallowest = claims.iter().map(|claim| claim.depth).min();
    let shallowest =
        shallowest.with_context(|| format!("{file}: no perft counts, which look like `;D1 20 ;D2 400`"))?;
    claims.retain(|claim| claim.depth <= depth || (args.depth.is_none() && claim.depth == claim.record.perft[0].0));
    ensure!(!claims.is_empty(), "{file}: the shallowest count is at depth {shallowest}; raise --depth");

    let results = Runner::unsaved(claims.len(), &options)
        .label("counting")
        .run(|| (), |(), job, stop| Ok(claims[job].record.position.perft(claims[job].depth, stop)))?;

    let (mut right, mut wrong, mut total) = (0, 0, 0);
    for (job, &leaves) in results.successes() {
        let (Claim { record, depth, leaves: stated }, Some(leaves)) = (&claims[job], leaves) else { continue };
        total += leaves;
        if leaves == *stated {
            right += 1;
        } else {
            wrong += 1;
            out!("{file}:{}: depth {depth} has {leaves} leaves, not {stated}: {}", record.line, record.position.text());
        }
    }
    let checked = claims.chunk_by(|a, b| std::ptr::eq(a.record, b.record)).count();
    out!(
        "{right} of {} right, {wrong} wrong, in {} to depth {} ({} leaves).",
        counted(claims.len(), "count"),
        counted(checked, "position"),
        claims.iter().map(|claim| claim.depth).fold(depth, u32::max),
        count(total)
    );
    let (unchecked, skipped) = (positions.records.len() - checked, positions.suites[0].skipped);
    if unchecked + skipped > 0 {
        out!("Not checked: {} with no count that shallow, {skipped} skipped.", counted(unchecked, "position"));
    }
    Ok(results.status().max(if wrong > 0 { Status::CheckFailed } else { Status::Done }))
}

fn claims_of(record: &Record) -> impl Iterator<Item = Claim<'_>> {
    record.perft.iter().map(move |&(depth, leaves)| Claim { record, depth, leaves })
}

fn print_counts(position: &Position, depth: u32, options: &RunOptions) -> Result<Status> {
    let runner = Runner::unsaved(depth as usize, options).label("counting");
    let results = runner.run(|| (), |(), job, stop| Ok(position.perft(job as u32 + 1, stop)))?;
    let counts = results.successes().filter_map(|(job, &leaves)| Some(format!(" ;D{} {}", job + 1, leaves?)));
    out!("{}{}", position.text(), counts.collect::<String>());
    Ok(results.status())
}
