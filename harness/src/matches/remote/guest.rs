//! A worker's side: it makes the engines ready, proves them, and plays.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use plybench_engines::{Building, FailureKind, Spec, change_spec_paths};
use plybench_reports::format::counted;

use super::signature::Signature;
use super::{Brief, Posted, folder};
use crate::matches::Tablebases;
use crate::matches::game::{Game, Host, Pair};
use crate::matches::hall::{Hall, Table};
use crate::measure::Hashes;
use crate::runner::workers::{Stage, Uplink};
use crate::runner::{JobError, STACK_BYTES, cores, indented};

/// A scheduler that ends a worker may reach its engines first. That must not be reported as their crash.
const DOUBT: Duration = Duration::from_secs(1);
/// Speeds that differ by less than this factor are the same, as far as so short a measurement can tell.
const SAME_SPEED: f64 = 1.05;

pub(super) struct Guest {
    hall: Hall,
    slots: usize,
    host: Host,
}

/// The engines that have been proved, by SPEC and limits, each with how many times slower it is here.
static PROVED: Mutex<BTreeMap<String, (Spec, Option<f64>)>> = Mutex::new(BTreeMap::new());
static TABLEBASES: Mutex<Option<Arc<Tablebases>>> = Mutex::new(None);

impl Stage for Guest {
    type Brief = Brief;
    type Job = Posted;
    type Outcome = Pair;
    type State = Table;

    fn prepare(brief: Brief, uplink: &Uplink) -> Result<Self> {
        folder::enter(&brief.folder, &brief.paths)?;
        let tablebases = brief.tablebases.as_deref().map(open_once).transpose()?;
        if let Some((own, wanted)) = tablebases.as_ref().map(|it| &it.set).zip(brief.plan.tablebases.as_ref()) {
            ensure!(own == wanted, "its tablebases are not the same: {own}, against {wanted}");
        }
        let threads = brief.plan.engines.iter().map(|it| plybench_engines::threads(&it.settings)).max().unwrap_or(1);
        let slots = brief.jobs.unwrap_or((cores() / threads).max(1));
        let (mut specs, mut slowness) = (Vec::new(), Vec::new());
        for (place, entrant) in brief.plan.engines.iter().enumerate() {
            let (spec, slower) =
                prove(&brief, place, slots, uplink).with_context(|| format!("engine `{}`", entrant.name))?;
            specs.push(spec);
            slowness.extend(slower);
        }

        // One factor for all engines, or it would give one of them more time than another.
        let mean = (slowness.iter().map(|it| it.ln()).sum::<f64>() / slowness.len().max(1) as f64).exp();
        let clock_factor = Some((100.0 * mean).round().max(1.0) / 100.0).filter(|it| it.max(it.recip()) > SAME_SPEED);
        let mut plan = brief.plan;
        plan.engines.iter_mut().for_each(|it| it.allowance = it.allowance.slowed_by(clock_factor.unwrap_or(1.0)));
        let hall = Hall::new(plan, specs, tablebases).pinning(brief.affinity.then_some(slots))?;
        Ok(Self { hall, slots, host: Host { name: uplink.name.clone(), clock_factor } })
    }

    fn capacity(&self) -> (usize, String) {
        let scaled = self.host.clock_factor.map(|factor| format!(", with {factor} times the time, for its speed"));
        (self.slots, format!("plays {} at once{}", counted(self.slots, "game"), scaled.unwrap_or_default()))
    }

    fn new_state(&self) -> Table {
        self.hall.table()
    }

    fn work(&self, table: &mut Table, posted: &Posted, stop: &AtomicBool) -> Result<Pair, JobError> {
        let opening = posted.opening(self.hall.plan.game).map_err(JobError::Fatal)?;
        let mut pair =
            self.hall.play(table, &posted.fixture, &opening, stop).map_err(|failure| match failure.kind {
                FailureKind::Unsupported => failure.into(),
                // The engine started where the command was given, so the fault is this machine's.
                _ => JobError::Fatal(anyhow!("{}{}", failure.message, indented(&failure.transcript))),
            })?;
        if pair.iter().any(Game::has_fault) {
            thread::sleep(DOUBT);
        }
        for game in &mut pair {
            game.host = Some(self.host.clone());
            game.forfeit.iter_mut().for_each(|forfeit| forfeit.message += &format!(" (worker {})", self.host.name));
        }
        Ok(pair)
    }
}

fn open_once(folders: &str) -> Result<Arc<Tablebases>> {
    let mut open = TABLEBASES.lock().unwrap_or_else(PoisonError::into_inner);
    let tablebases = open.take().map_or_else(|| Tablebases::open(folders).map(Arc::new), Ok)?;
    Ok(open.insert(tablebases).clone())
}

fn prove(brief: &Brief, place: usize, slots: usize, uplink: &Uplink) -> Result<(Spec, Option<f64>)> {
    let ((text, signature), entrant) = (&brief.engines[place], &brief.plan.engines[place]);
    let (mut proved, key) =
        (PROVED.lock().unwrap_or_else(PoisonError::into_inner), format!("{text} {}", entrant.allowance));
    if let Some(known) = proved.get(&key) {
        return Ok(known.clone());
    }
    let spec = obtain(brief, place, uplink)?.pinned();
    if let Some(failure) = spec.build_failure() {
        bail!("{failure}{}", indented(&failure.transcript));
    }
    spec.identify().map_err(|failure| anyhow!("{}{}", failure.message, indented(&failure.transcript)))?;
    let mut hashes = Hashes::default();
    let program = hashes.program(&spec);
    let has_same_files = program == entrant.program && hashes.files(&spec) == entrant.files;
    signature.verify(&spec, has_same_files)?;
    // A change to the speed or the use of time leaves the signature as it was.
    if entrant.allowance.is_timed() && !has_same_files {
        let rival = brief.plan.engines.iter().find(|it| program != entrant.program && it.program == program);
        if let Some(rival) = rival {
            bail!("its copy there is the program of `{}`", rival.name);
        }
        log::warn!(
            "its files of `{}` differ. It searches alike, but on a clock it must also be built from the same source",
            entrant.name
        );
    }
    let slowness = signature.speed.map(|usual| slowness(&spec, signature, usual, slots)).transpose()?;
    Ok(proved.entry(key).or_insert((spec, slowness)).clone())
}

/// A `git:` engine is built from a repository here that has its commit, or else from source that the run sends.
fn obtain(brief: &Brief, place: usize, uplink: &Uplink) -> Result<Spec> {
    let (text, game, stop) = (&brief.engines[place].0, brief.plan.game, &AtomicBool::new(false));
    let spec = Spec::parse(text, game)?;
    let as_there = change_spec_paths(text, |path| Path::new(&brief.folder).join(path).display().to_string());
    for own in [spec.clone(), Spec::parse(&as_there, game)?] {
        if let Ok(built) = own.checked_out(Building::Retry, stop) {
            return Ok(built);
        }
    }
    let fetch = || -> Result<_> {
        let packs: Vec<(String, String, String)> = serde_json::from_str(&uplink.ask(&place.to_string())?)?;
        packs.into_iter().map(|(path, commit, pack)| Ok((path, commit, BASE64_STANDARD.decode(pack)?))).collect()
    };
    Ok(spec.with_source(|| fetch().map_err(|error| format!("{error:#}")))?.checked_out(Building::Retry, stop)?)
}

/// It is measured on all slots at once, since a busy machine is slower than an idle one.
fn slowness(spec: &Spec, signature: &Signature, usual: f64, slots: usize) -> Result<f64> {
    let measure = || signature.measure_speed(spec, &AtomicBool::new(false));
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, measure);
        let mut total = 0.0;
        for measuring in (0..slots).map(start).collect::<Result<Vec<_>, _>>()? {
            total += measuring.join().map_err(|_| anyhow!("measuring its speed panicked"))??.unwrap_or(usual);
        }
        Ok(usual * slots as f64 / total)
    })
}
