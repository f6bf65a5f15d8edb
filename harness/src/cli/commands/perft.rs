//! `plybench perft`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, anyhow, ensure};
use plybench_engines::Spec;
use plybench_positions::{GameKind, Position, Record};
use plybench_reports::format::{count, counted, one_line};
use rayon::prelude::*;

use crate::cli::options::{GameArgs, InputArgs, RunArgs};
use crate::experiments::perft::{Examiner, Fault, Finding, POSITIONS};
use crate::measure::{PositionSet, parse_spec};
use crate::runner::{EnginePool, RunOptions, Runner, Status, indented, values};

const USUAL_DEPTH: u32 = 4;
const FAULTS_SHOWN: usize = 10;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Positions with counts such as `;D1 20 ;D2 400` [default: print the counts of the start position]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Check this UCI engine's move generator against the rules, in the file's positions or a dozen tricky ones
    #[arg(long, short, value_name = "SPEC")]
    engine: Option<String>,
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
    if let Some(engine) = &args.engine {
        return check_engine(&parse_spec(engine, game)?, &args, &options);
    }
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
        .run(|| (), |(), job, stop| Ok(leaves(&claims[job].record.position, claims[job].depth, stop)))?;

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

/// The runner's idle threads take a share of a deep count's first moves.
fn leaves(position: &Position, depth: u32, stop: &AtomicBool) -> Option<u64> {
    let Some(moves) = position.legal_moves().filter(|_| depth > USUAL_DEPTH) else {
        return position.perft(depth, stop);
    };
    let below = |played| {
        let mut after = position.clone();
        after.play(played).ok().and_then(|()| after.perft(depth - 1, stop))
    };
    moves.into_par_iter().map(below).sum()
}

fn claims_of(record: &Record) -> impl Iterator<Item = Claim<'_>> {
    record.perft.iter().map(move |&(depth, leaves)| Claim { record, depth, leaves })
}

fn print_counts(position: &Position, depth: u32, options: &RunOptions) -> Result<Status> {
    let runner = Runner::unsaved(depth as usize, options).label("counting");
    let results = runner.run(|| (), |(), job, stop| Ok(leaves(position, job as u32 + 1, stop)))?;
    let counts = results.successes().filter_map(|(job, &leaves)| Some(format!(" ;D{} {}", job + 1, leaves?)));
    out!("{}{}", position.text(), counts.collect::<String>());
    Ok(results.status())
}

fn check_engine(spec: &Spec, args: &Args, options: &RunOptions) -> Result<Status> {
    let name = one_line(spec.name());
    ensure!(spec.game() == GameKind::Chess && spec.is_outside(), "--engine checks a chess program, such as uci:./mine");
    let (records, skipped) = if args.file.is_some() {
        let positions = PositionSet::load(args.file.as_slice(), GameKind::Chess, args.input.reading())?;
        (positions.records, positions.suites[0].skipped)
    } else {
        let own = POSITIONS.iter().map(|fen| Ok(Record::new(0, Position::parse(GameKind::Chess, fen)?)));
        (own.collect::<Result<_>>()?, 0)
    };
    let depth_of = |record: &Record| args.depth.unwrap_or(record.perft.first().map_or(0, |it| it.0).max(USUAL_DEPTH));
    // An engine that has no perft at all is a mistake in the command, and not a failure in each position.
    let can_count = spec.build().and_then(|mut engine| engine.learn_perft());
    can_count.map_err(|failure| anyhow!("engine `{name}`: {failure}{}", indented(&failure.transcript)))?;

    let runner = Runner::unsaved(records.len(), options).label("counting");
    let results = runner.name_jobs(|job| records[job].position.text()).run(
        || EnginePool::new(1),
        |pool, job, stop| {
            let position = records[job].position.as_chess().expect("chess positions were read");
            let mut engine = pool.take(0, || spec.build())?;
            let finding = Examiner { engine: &mut *engine, stop }.check(position, depth_of(&records[job]));
            pool.put_back(0, engine);
            Ok(finding?)
        },
    )?;

    let (mut right, mut total, mut wrong) = (0, 0, Vec::new());
    for (job, finding) in results.successes() {
        match finding {
            Finding::Right { leaves } => (right, total) = (right + 1, total + leaves),
            Finding::Wrong { depth, given, leaves, fault } => wrong.push((&records[job], depth, given, leaves, fault)),
        }
    }
    let (all, unchecked) = (counted(records.len(), "position"), records.len() - right - wrong.len());
    let depth = records.iter().map(depth_of).max().unwrap_or(0);
    match wrong.first() {
        Some((.., Fault { deed, fen, .. })) => {
            out!("{name} counts wrongly in {} of {all}: in {fen} it {deed}.", wrong.len())
        }
        None if unchecked > 0 => out!("{name} gave no count in {unchecked} of {all}, and the right ones in {right}."),
        None => out!("{name} counts rightly in {all} to depth {depth} ({} leaves).", count(total)),
    }
    for &(record, depth, &given, &leaves, Fault { deed, fen, commands }) in wrong.iter().take(FAULTS_SHOWN) {
        let place = args.file.as_ref().map_or(String::new(), |file| format!("{}:{}: ", file.display(), record.line));
        let (given, leaves, root) = (count(given), count(leaves), record.position.text());
        out!("\n{place}{root}\n  At depth {depth} it counts {given} leaves, and there are {leaves}.");
        out!("  In {fen} it {deed}.\n  To see it: {commands}.");
    }
    if wrong.len() > FAULTS_SHOWN {
        out!("\nAnd {} more.", wrong.len() - FAULTS_SHOWN);
    }
    if unchecked > 0 && !wrong.is_empty() {
        out!("Not checked: {} with no count from the engine.", counted(unchecked, "position"));
    }
    if skipped > 0 {
        out!("Not checked: {} that could not be read.", counted(skipped, "position"));
    }
    Ok(results.status().max(if wrong.is_empty() { Status::Done } else { Status::CheckFailed }))
}
