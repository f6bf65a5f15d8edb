//! The article's three pictures of a tree, chosen from real searches.
//!
//! What they show is kept in the run folder, so that its report can be rebuilt without searching.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use plybench_engines::{Limits, Spec};
use plybench_reports::Output;
use plybench_reports::article::{PICTURE_PLIES, pictured};
use plybench_reports::tree::{NodeKind, SearchTree};
use serde::{Deserialize, Serialize};

use crate::experiments::tree::of_search;
use crate::measure::PositionSet;
use crate::runner::{JobResult, RunOptions, Runner, output_in};

const FILE: &str = "trees.json";
const FORMAT: u32 = 1;
/// One more than is drawn, since moves next to the horizon are never reduced.
const DEPTH: u32 = 5;
const MOST_NODES: u64 = 500_000;
const NODES_KEPT: usize = 5000;
const POSITIONS_TRIED: usize = 24;

/// The table's cuts are off, as the article's pictures have none.
const ENGINES: [&str; 3] = ["ordered", "nmp,tt.cutoffs=false", "lmr,tt.cutoffs=false"];

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    trees: Vec<SearchTree>,
}

/// Searches for the pictures and saves them in `folder`, unless they are there.
pub(super) fn save(positions: &PositionSet, folder: &Path, options: &RunOptions) -> Result<()> {
    if read(folder).is_none() {
        output_in(folder).json(FILE, &Saved { format: FORMAT, trees: choose(positions, options)? })?;
    }
    Ok(())
}

/// The trees saved beside the report, if any.
pub(super) fn saved(output: &Output) -> Vec<SearchTree> {
    let folder = output.folder();
    read(folder).inspect(|_| output.mention(FILE)).unwrap_or_else(|| {
        if folder.join(FILE).exists() {
            log::warn!("{FILE} cannot be read, so the report has no trees; resuming the run draws them again");
        }
        Vec::new()
    })
}

fn read(folder: &Path) -> Option<Vec<SearchTree>> {
    let saved: Saved = serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()?;
    (saved.format == FORMAT).then_some(saved.trees)
}

/// The article draws a perfectly ordered tree, in which no PV node lies off the principal variation.
fn choose(positions: &PositionSet, options: &RunOptions) -> Result<Vec<SearchTree>> {
    let limits = Limits { nodes: Some(MOST_NODES), ..Limits::depth(DEPTH) };
    let specs = ENGINES.iter().map(|text| Spec::parse(text, positions.game)).collect::<Result<Vec<_>, _>>()?;
    let draw = |picture: usize, at: usize, stop: &AtomicBool| {
        let (position, id) = (&positions.records[at].position, positions.subject(at).label());
        // A finished game has no tree, and another position will do.
        let (tree, _) = of_search(&specs[picture], position, &id, &limits, NODES_KEPT, stop).ok()?;
        Some(pictured(&tree)?.to_tree())
    };
    let tried = Runner::unsaved(positions.records.len().min(POSITIONS_TRIED), options);
    let tried = tried.label("drawing").run(|| (), |(), at, stop| Ok(draw(0, at, stop)))?;
    options.go_on()?;
    let mut candidates: Vec<_> = tried.successes().filter_map(|(at, tree)| Some((at, tree.as_ref()?))).collect();
    candidates.sort_by_key(|(_, tree)| {
        let strays = tree.nodes.iter().filter(|node| node.kind == NodeKind::Pv && !node.principal).count();
        (tree.principal_variation().len() < PICTURE_PLIES, strays, tree.nodes.len())
    });

    let all_three = |(): &mut (), job: usize, stop: &AtomicBool| {
        let (at, first) = candidates[job];
        Ok(draw(1, at, stop).zip(draw(2, at, stop)).map(|(second, third)| vec![first.clone(), second, third]))
    };
    let until_telling = |_, trees: &JobResult<Option<Vec<SearchTree>>>| match trees {
        Ok(Some(trees)) if are_telling(trees) => Break(()),
        _ => Continue(()),
    };
    let drawn =
        Runner::unsaved(candidates.len(), options).label("drawing").watch(until_telling).run(|| (), all_three)?;
    options.go_on()?;
    let sets = || drawn.successes().filter_map(|(_, trees)| trees.as_ref());
    Ok(sets().find(|trees| are_telling(trees)).or(sets().next()).cloned().unwrap_or_default())
}

/// Whether the second and third pictures show the cuts and reductions that they are about.
fn are_telling(trees: &[SearchTree]) -> bool {
    pictured(&trees[1]).zip(pictured(&trees[2])).is_some_and(|(second, third)| {
        second.null_move_cuts() > 1 && third.null_move_cuts() > 0 && third.reductions_at(NodeKind::All) > 0
    })
}
