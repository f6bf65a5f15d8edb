//! `plybench why`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plybench_engines::Limits;
use plybench_positions::{Suite, Warnings};

use super::finish;
use crate::cli::options::{LimitArgs, RunArgs, ShardArgs};
use crate::cli::position::PositionArgs;
use crate::experiments::why::{self, Switch};
use crate::measure::{Contender, PositionSet, parse_spec};
use crate::runner::{Status, values};

const REFERENCE_NODES: u64 = 500_000;

pub(super) const EXAMPLES: &str = "\
Examples:
  plybench why wacnew.epd --id WAC.002 -e modern
  plybench why '8/8/p1p5/1p5p/1P5p/8/PPP2K1p/4R1rk w - -' --move Rf1 -e nmp,nmp.verification=false --depth 10
  plybench why wacnew.epd -e modern --nodes 100k
  plybench why wacnew.epd -e uci:./my-engine --reference uci:stockfish";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// More files. All positions of the files are asked about, unless --index, --id or --move picks one
    #[arg(value_name = "SUITE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["index", "id", "moves", "wanted"])]
    suites: Vec<PathBuf>,
    /// The move that the engine should play [default: the best move that the file gives]
    #[arg(long = "move", value_name = "MOVE", conflicts_with_all = ["first", "sample"])]
    wanted: Option<String>,
    /// The engine: PRESET[,key=value...], FILE.toml, or uci:PATH if it writes a trace [default: modern, in chess]
    #[arg(long, short, value_name = "SPEC")]
    engine: Option<String>,
    /// The engine that shows why the move is good, at 500k nodes unless it has a limit [default: variants of the engine
    /// itself]
    #[arg(long, value_name = "SPEC")]
    reference: Option<String>,
    /// The option that turns off a technique of an outside engine, if its name is not the technique's
    #[arg(long, value_name = "TECHNIQUE:KEY=VALUE")]
    off: Vec<String>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// Use only the first N positions
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["index", "id"])]
    first: Option<usize>,
    /// Use only N positions, drawn at random; the same files always give the same ones
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["index", "id"])]
    sample: Option<usize>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    shard: ShardArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let game = args.position.game.kind();
    let spec = parse_spec(args.engine.as_deref().unwrap_or(game.facts().usual_engine), game)?;
    let switches = args.off.iter().map(|text| Switch::parse(text, &spec).with_context(|| format!("--off {text}")));
    let switches: Vec<_> = switches.collect::<Result<_>>()?;
    let engine = Contender::new(spec, args.limits.given().unwrap_or(Limits::depth(game.facts().usual_depth)));
    let reference = args.reference.as_deref().map(|text| parse_spec(text, game)).transpose()?;
    let reference = reference.map(|spec| Contender::new(spec, Limits::nodes(REFERENCE_NODES)));
    let options = args.shard.options(&args.run);
    let folder = why::ask(&engine, reference.as_ref(), &switches, &positions(&args)?, &options)?;
    if !args.json {
        return finish(&folder);
    }
    let (report, status) = why::write_outputs(&folder)?;
    out!("{}", report.to_json());
    Ok(status)
}

fn positions(args: &Args) -> Result<PositionSet> {
    if args.wanted.is_none() && !args.position.is_single() {
        return args.position.all(&args.suites, args.first, args.sample);
    }
    ensure!(args.suites.is_empty(), "give one position, or files; a FEN needs quotes around it");
    let (mut record, id) = args.position.chosen()?;
    ensure!(record.position.outcome().is_none(), "the game is over in {id}, so there is no move to ask about");
    if let Some(text) = &args.wanted {
        record.bm = vec![record.position.parse_move(text.trim()).context("--move")?];
    }
    record.id = Some(id);
    let suite = Suite::new("the command line", vec![record], Warnings::default());
    Ok(PositionSet::of(vec![suite], args.position.game.kind(), None))
}
