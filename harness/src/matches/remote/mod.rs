//! Games on workers: what they are told, and how they show that their games can be counted.

mod folder;
mod guest;
mod signature;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use plybench_engines::{SOURCE_HASH, Spec};
use plybench_positions::{GameKind, Position};
use serde::{Deserialize, Serialize};

use super::hall::{Fixture, Hall};
use super::{Plan, Tournament};
use crate::runner::workers::{self, Prefix, Shift, Workers};
use crate::runner::{RunOptions, fingerprint};
use signature::Signature;

/// Whatever beside the engines and the rules of the games decides a worker's results, or how it is understood.
const SOURCES: [&str; 12] = [
    include_str!("mod.rs"),
    include_str!("guest.rs"),
    include_str!("signature.rs"),
    include_str!("../adjudication.rs"),
    include_str!("../game.rs"),
    include_str!("../game_clock.rs"),
    include_str!("../hall.rs"),
    include_str!("../plan.rs"),
    include_str!("../player.rs"),
    include_str!("../tablebases/mod.rs"),
    include_str!("../tablebases/prober.rs"),
    include_str!("../../runner/workers/message.rs"),
];

/// Two builds of one release may come from different commits, so their sources are compared too.
fn version() -> String {
    let hash = fingerprint(SOURCES.iter().flat_map(|source| source.lines()).chain([SOURCE_HASH]));
    format!("{} (build {hash:.12})", env!("CARGO_PKG_VERSION"))
}

/// The workers that these commands start, each playing `jobs` games at once if that is given.
pub(crate) fn workers(prefixes: Vec<Prefix>, jobs: Option<usize>) -> Option<Arc<Workers>> {
    (!prefixes.is_empty()).then(|| Arc::new(Workers::new(prefixes, jobs, version())))
}

/// Is a worker.
pub(crate) fn serve() -> Result<()> {
    workers::serve::<guest::Guest>(version())
}

/// What a worker must know before the first game.
#[derive(Serialize, Deserialize)]
struct Brief {
    plan: Plan,
    /// For each of the plan's engines, its SPEC and how it must search.
    engines: Vec<(String, Signature)>,
    tablebases: Option<String>,
    /// Where the command was given, and the relative paths that it needs there.
    folder: PathBuf,
    paths: Vec<String>,
    jobs: Option<usize>,
    affinity: bool,
}

/// A pair, for a worker, which has no book.
#[derive(Serialize, Deserialize)]
pub(super) struct Posted {
    fixture: Fixture,
    /// Where the opening begins, unless at the usual start, and its moves.
    setup: Option<String>,
    moves: Vec<String>,
}

impl Posted {
    pub(super) fn new(fixture: Fixture, opening: &Position) -> Self {
        let setup = Some(opening.setup()).filter(|setup| *setup != Position::start(setup.game())).map(|it| it.text());
        Self { fixture, setup, moves: crate::measure::line_texts(&opening.setup(), &opening.moves()) }
    }

    fn opening(&self, game: GameKind) -> Result<Position> {
        let mut position = self.setup.as_ref().map_or(Ok(Position::start(game)), |text| Position::parse(game, text))?;
        for text in &self.moves {
            position.play(position.parse_move(text)?)?;
        }
        Ok(position)
    }
}

/// Has the workers prepare for the games of `hall`.
pub(super) fn begin<'a>(
    workers: &'a Workers,
    hall: &Hall,
    tournament: &Tournament,
    options: &RunOptions,
    stop: &AtomicBool,
) -> Result<Shift<'a>> {
    let brief = || {
        let describe =
            |(spec, entrant): (&Spec, _)| (spec.for_elsewhere(), Signature::of(spec, entrant, hall.specs.len(), stop));
        let tablebases = tournament.tablebases.as_ref().map(|tables| tables.folders.clone());
        Ok(Brief {
            plan: hall.plan.clone(),
            engines: hall.specs.iter().zip(&hall.plan.engines).map(describe).collect(),
            folder: std::env::current_dir()?,
            paths: folder::relative_paths(&hall.specs, tablebases.as_deref()),
            tablebases,
            jobs: workers.jobs,
            affinity: options.affinity,
        })
    };
    // A worker asks for an engine's source by its place.
    let specs = hall.specs.clone();
    let source_of = move |place: &str| {
        let spec = place.parse().ok().and_then(|place: usize| specs.get(place)).ok_or("there is no such engine")?;
        let packs = spec.source().map_err(|error| error.to_string())?;
        let packs =
            Vec::from_iter(packs.into_iter().map(|(path, commit, pack)| (path, commit, BASE64_STANDARD.encode(pack))));
        serde_json::to_string(&packs).map_err(|error| error.to_string())
    };
    workers.begin(brief, Arc::new(source_of))
}
