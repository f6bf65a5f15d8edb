//! `plybench tree`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ValueEnum, value_parser};
use plybench_engines::{Anatomy, Limits, Trace};
use plybench_positions::{Position, Side};
use plybench_reports::format::{self, counted, one_line};
use plybench_reports::tree::SearchTree;

use crate::cli::options::LimitArgs;
use crate::cli::options::PaperArgs;
use crate::cli::position::PositionArgs;
use crate::cli::signals;
use crate::experiments::tree;
use crate::measure::parse_spec;
use crate::runner::{Status, new_folder, values};

const DEFAULT_DEPTH: u32 = 4;
/// Where a search ends that was given only a depth, which may be out of reach.
const DEFAULT_NODES: u64 = 50_000_000;

pub(super) const EXAMPLES: &str = "\
Examples:
  plybench tree -e nmp --depth 6
  plybench tree startpos --moves 'e4 e5 Nf3'
  plybench tree startpos -e alphabeta --depth 2 --order search --scores white
  plybench tree wacnew.epd --id WAC.001 --nodes 1M
  plybench tree -e uci:./my-engine --depth 6
  plybench tree --game connect6 'j10 i9k9' --depth 3";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The engine: PRESET[,key=value...], FILE.toml, or uci:PATH if it writes a trace
    #[arg(long, short, value_name = "SPEC", default_value = "lmr")]
    engine: String,
    /// Draw a search of a saved trace instead: the first, or the one that --index gives
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["source", "fen", "id", "moves", "engine", "LimitArgs"])]
    trace: Option<PathBuf>,
    /// The folder for the files [default: a new folder under runs/]
    #[arg(long, short, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Whose scores and windows to show
    #[arg(long, value_name = "SIDE", value_enum, ignore_case = true, default_value_t = Scores::Mover)]
    scores: Scores,
    /// The order of the moves in the picture
    #[arg(long, value_enum, ignore_case = true, default_value_t = Order::Best)]
    order: Order,
    #[command(flatten)]
    paper: PaperArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Moves to draw at each node
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..))]
    #[arg(help_heading = "Folding")]
    width: u8,
    /// Plies to draw [default: as many as stay readable]
    #[arg(long, value_name = "N", value_parser = values::depth, help_heading = "Folding")]
    plies: Option<u32>,
    /// Nodes to keep for the page and the JSON, at most 100k
    #[arg(long, value_name = "N", default_value = "5k", value_parser = nodes_to_keep, help_heading = "Folding")]
    keep: usize,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Scores {
    /// The side to move at each node, as in negamax
    Mover,
    /// White at every node, as in minimax
    White,
    /// Black at every node
    Black,
}

impl Scores {
    fn side(self) -> Option<Side> {
        match self {
            Self::Mover => None,
            Self::White => Some(Side::White),
            Self::Black => Some(Side::Black),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Order {
    /// The expected line on the left, and then as searched
    Best,
    /// As searched, with each move's place in that order
    Search,
}

fn nodes_to_keep(text: &str) -> Result<usize, String> {
    // The least holds the longest principal variation, and the most is what a browser opens without a wait.
    let is_sane = |nodes: &usize| (200..=100_000).contains(nodes);
    Some(values::size(text)?).filter(is_sane).ok_or_else(|| "must be from 200 to 100k".to_owned())
}

pub(super) fn execute(args: Args) -> Result<Status> {
    signals::catch();
    let (game, index) = (args.position.game.kind(), args.position.index.map_or(0, |index| index - 1));
    let (tree, kept, root) = match &args.trace {
        Some(path) => tree::of_trace_file(path, game, index, args.keep, &signals::STOP)?,
        None => search(&args)?,
    };
    let plies = args.plies.map(|plies| plies as usize);
    let outline = tree.outline(args.width.into(), plies).context("the search left no tree")?;
    let outline = outline.with_sides(tree::sides(&root), args.scores.side().map(Side::name));
    let outline = if args.order == Order::Search { outline.in_search_order() } else { outline };
    if plies > Some(outline.plies()) {
        warn!("the picture stops at ply {}: the tree ends there, or grows too wide", outline.plies());
    }
    let folder = args.out.clone().map_or_else(|| new_folder("tree"), Ok)?;
    let output = args.paper.output(&folder, "tree.html")?;
    outline.write(&output)?;

    out!("{}", one_line(&format!("{}: {}", tree.id, outline.summary())));
    let own_count = kept.analysis.nodes.filter(|&nodes| nodes != kept.entered);
    let own_count = own_count.map(|nodes| format!(" The engine itself reported {}.", format::count(nodes)));
    out!("All iterations together: {}.{}", counted(kept.entered as usize, "node"), own_count.unwrap_or_default());
    out!("Picture: {}", outline.folding());
    let more = if (tree.nodes.len() as u64) < tree.searched() { "; --keep raises that" } else { "" };
    out!("The page and the JSON hold {}{more}.", counted(tree.nodes.len(), "node"));
    out!("\nTree: {} (also .svg, .png, .dot and .json)", folder.join("tree.html").display());
    output.paper_summary().iter().for_each(|line| out!("{line}"));
    Ok(Status::Done)
}

fn search(args: &Args) -> Result<(SearchTree, Trace, Position)> {
    let spec = parse_spec(&args.engine, args.position.game.kind())?;
    let (record, id) = args.position.chosen()?;
    Anatomy::check(&spec)?;
    let mut limits = spec.limits_or(args.limits.given().unwrap_or(Limits::depth(DEFAULT_DEPTH)));
    // Some outside engines take only one limit at a time.
    let is_capped = limits.nodes.is_none() && limits.time.is_none() && limits.clock.is_none() && !spec.is_outside();
    if is_capped {
        limits.nodes = Some(DEFAULT_NODES);
    }
    let (tree, kept) = tree::of_search(&spec, &record.position, &id, &limits, args.keep, &signals::STOP)?;
    if is_capped && limits.depth > Some(tree.depth) && !signals::is_interrupted() {
        let nodes = format::compact(DEFAULT_NODES as f64);
        warn!("depth {} takes more than {nodes} nodes; give --nodes or --time to go further", tree.depth + 1);
    }
    Ok((tree, kept, record.position))
}
