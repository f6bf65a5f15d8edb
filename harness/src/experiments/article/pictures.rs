//! The article's three pictures of a tree, chosen from real searches.
//!
//! What they show is kept in the run folder, so that its report can be rebuilt without searching.

use std::fs;
use std::path::Path;

use anyhow::Result;
use plybench_engines::{Limits, Spec};
use plybench_reports::Output;
use plybench_reports::article::{PICTURE_PLIES, pictured};
use plybench_reports::tree::{NodeKind, SearchTree};
use serde::{Deserialize, Serialize};

use crate::experiments::tree::of_search;
use crate::measure::PositionSet;
use crate::runner::{RunOptions, output_in};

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
    let draw = |picture: usize, at: usize| -> Result<Option<SearchTree>> {
        let spec = Spec::parse(ENGINES[picture], positions.game)?;
        let (position, id) = (&positions.records[at].position, positions.subject(at).label());
        let traced = of_search(&spec, position, &id, &limits, NODES_KEPT, &options.stop);
        options.go_on()?;
        // A finished game has no tree, and another position will do.
        Ok(traced.ok().and_then(|(tree, _)| Some(pictured(&tree)?.to_tree())))
    };
    let mut candidates = Vec::new();
    for at in 0..positions.records.len().min(POSITIONS_TRIED) {
        candidates.extend(draw(0, at)?.map(|tree| (at, tree)));
    }
    candidates.sort_by_key(|(_, tree)| {
        let strays = tree.nodes.iter().filter(|node| node.kind == NodeKind::Pv && !node.principal).count();
        (tree.principal_variation().len() < PICTURE_PLIES, strays, tree.nodes.len())
    });

    let mut fallback = None;
    for (at, first) in candidates {
        let (Some(second), Some(third)) = (draw(1, at)?, draw(2, at)?) else { continue };
        let is_telling = pictured(&second).zip(pictured(&third)).is_some_and(|(second, third)| {
            second.null_move_cuts() > 1 && third.null_move_cuts() > 0 && third.reductions_at(NodeKind::All) > 0
        });
        if is_telling {
            return Ok(vec![first, second, third]);
        }
        fallback.get_or_insert(vec![first, second, third]);
    }
    Ok(fallback.unwrap_or_default())
}
