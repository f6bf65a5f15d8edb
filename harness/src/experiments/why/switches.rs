//! Switching an engine's techniques off, to see whether it then plays the move.

use anyhow::{Context, Result, ensure};
use plybench_engines::search::Technique;
use plybench_engines::{Analysis, Failure, Limits, Recording, Spec, spec_text};
use plybench_reports::why::{Suspect, TurnedOff};
use serde::{Deserialize, Serialize};

use super::Question;
use super::narrowing::narrow;
use super::proof::{WIDER, full_width_nodes};
use super::searcher::{LineSearcher, found_at, search_to_depth};

/// A trace without pruning soon grows large, and most techniques have acted by this depth.
const DEPTH_TO_UNMASK: u32 = 6;

/// The setting that turns a technique off.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Switch {
    technique: String,
    key: String,
    value: String,
}

impl Switch {
    /// Reads `TECHNIQUE:KEY[=VALUE]`, and checks that `engine` takes the setting.
    pub(crate) fn parse(text: &str, engine: &Spec) -> Result<Self> {
        let (technique, setting) = text.split_once(':').context("write it as TECHNIQUE:KEY=VALUE")?;
        let (key, value) = spec_text::read_setting(setting)?.unwrap_or((setting.trim(), "false".into()));
        engine.with(key, &value)?.identify()?;
        let (technique, keys) = (technique.trim(), Technique::ALL.iter().map(|known| known.key()).collect::<Vec<_>>());
        // An outside engine names its own techniques, and only as it searches.
        let is_known = engine.is_outside() || keys.contains(&technique);
        ensure!(is_known, "no technique is called `{technique}` (techniques: {})", keys.join(", "));
        Ok(Self { technique: technique.to_owned(), key: key.to_owned(), value })
    }

    /// The one of `given` for the technique with this `key`; or else the engine's own switch of that name, if it has one.
    fn of(key: &str, engine: &Spec, given: &[Self]) -> Option<Self> {
        given.iter().find(|switch| switch.technique == key).cloned().or_else(|| {
            let without = engine.with(key, "false").ok().filter(|without| without.resolved() != engine.resolved())?;
            without.identify().ok()?;
            Some(Self { technique: key.to_owned(), key: key.to_owned(), value: "false".to_owned() })
        })
    }

    pub(super) fn applied_to(&self, engine: &Spec) -> Spec {
        engine.with(&self.key, &self.value).unwrap_or_else(|_| engine.clone())
    }

    fn told(&self, technique: Technique) -> TurnedOff {
        TurnedOff { technique: technique.key().to_owned(), name: technique.name().to_owned(), switch: self.setting() }
    }

    /// As it is written in a SPEC.
    pub(super) fn setting(&self) -> String {
        spec_text::setting(&self.key, &self.value)
    }
}

impl Question<'_> {
    /// The built-in engine's techniques that may overlook a move.
    pub(super) fn lossy_techniques(&self) -> impl Iterator<Item = Technique> {
        let in_use = self.engine.spec.techniques();
        Technique::ALL.iter().copied().filter(move |it| it.is_lossy() && in_use.contains(&it.key()))
    }

    /// Any engine's, each with its switch if it has one. An outside engine's are known only from its searches, and one may
    /// act only once another is off.
    pub(super) fn lossy_switches(&self, recording: &Recording) -> Result<Vec<(Technique, Option<Switch>)>, Failure> {
        let mut found: Vec<(Technique, Option<Switch>)> = Vec::new();
        let mut seen = Vec::from_iter(recording.techniques.iter().copied().chain(self.lossy_techniques()));
        loop {
            let known = found.len();
            for technique in seen.into_iter().filter(|technique| technique.is_lossy()) {
                if found.iter().all(|(other, _)| *other != technique) {
                    found.push((technique, Switch::of(technique.key(), &self.engine.spec, self.switches)));
                }
            }
            if !self.engine.spec.is_outside() || found[known..].iter().all(|(_, switch)| switch.is_none()) {
                return Ok(found);
            }
            let without = self.switched(&Vec::from_iter(found.iter().filter_map(|(_, switch)| switch.as_ref())));
            let limits = Limits::depth(recording.depth.min(DEPTH_TO_UNMASK));
            seen = Recording::of(&without, self.position, &limits, self.stop)?.techniques;
        }
    }

    /// The engine without all that may overlook a move, unless an outside engine cannot switch that off or names none.
    pub(super) fn lossless(&self, switches: &[(Technique, Option<Switch>)]) -> Option<Spec> {
        let engine = &self.engine.spec;
        if !engine.is_outside() {
            return Some(engine.lossless());
        }
        let without = |spec: Spec, (_, switch): &(_, Option<Switch>)| Some(switch.as_ref()?.applied_to(&spec));
        switches.iter().try_fold(engine.clone(), without).filter(|_| !switches.is_empty())
    }

    /// The search of `spec` to the depth of `recording`, unless that is too large.
    pub(super) fn full_width_search(&self, spec: &Spec, recording: &Recording) -> Result<Option<Analysis>, Failure> {
        search_to_depth(spec, self.position, (recording.depth, full_width_nodes(recording)), self.stop)
    }

    /// The depth from which the engine plays the move with these switches, under its own limits.
    fn found_with(&self, switches: &[&Switch]) -> Result<Option<u32>, Failure> {
        let mut searcher = LineSearcher::new(&self.switched(switches), self.engine.limits, self.stop)?;
        Ok(found_at(&searcher.search(self.position)?, self.wanted))
    }

    fn switched(&self, switches: &[&Switch]) -> Spec {
        switches.iter().fold(self.engine.spec.clone(), |spec, switch| switch.applied_to(&spec))
    }

    /// Gives each suspect what the search without its technique finds.
    pub(super) fn test(&self, suspects: &mut [Suspect]) -> Result<(), Failure> {
        for at in 0..suspects.len() {
            let (earlier, [suspect, ..]) = suspects.split_at_mut(at) else { continue };
            if let Some(known) = earlier.iter().find(|known| known.technique == suspect.technique) {
                (suspect.switch, suspect.found_without) = (known.switch.clone(), known.found_without);
            } else if let Some(switch) = Switch::of(&suspect.technique, &self.engine.spec, self.switches) {
                (suspect.switch, suspect.found_without) = (Some(switch.setting()), self.found_with(&[&switch])?);
            }
        }
        Ok(())
    }

    /// The fewest techniques without which the engine plays the move at the same depth: one, an outside engine's two, or
    /// any number if the lossless search `is_known_to_solve` it. The first of `switches` are tried first.
    pub(super) fn needed_switches(
        &self,
        recording: &Recording,
        switches: &[(Technique, Option<Switch>)],
        is_known_to_solve: bool,
    ) -> Result<Vec<TurnedOff>, Failure> {
        let all: Vec<_> =
            switches.iter().filter_map(|(technique, switch)| Some((*technique, switch.as_ref()?))).collect();
        let most_nodes = if is_known_to_solve { full_width_nodes(recording) } else { WIDER.after(recording) };
        let finds = |part: &[(Technique, &Switch)]| {
            let spec = self.switched(&Vec::from_iter(part.iter().map(|(_, switch)| *switch)));
            let search = search_to_depth(&spec, self.position, (recording.depth, most_nodes), self.stop)?;
            Ok::<_, Failure>(search.is_some_and(|analysis| self.is_found_in(&analysis)))
        };
        let singles = all.iter().map(|&one| vec![one]);
        let pairs = (0..all.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        let pairs = pairs.map(|pair| pair.map(|at| all[at]).to_vec()).filter(|_| self.engine.spec.is_outside());
        let mut tried = singles.chain(pairs).map(|part| Ok::<_, Failure>(finds(&part)?.then_some(part)));
        let needed = match tried.find_map(Result::transpose).transpose()? {
            None if is_known_to_solve => narrow(&all, finds)?,
            found => found,
        };
        Ok(needed.into_iter().flatten().map(|(technique, switch)| switch.told(technique)).collect())
    }

    /// A technique without which the engine's own limits take it deeper than in `recording`, and the depth from which it
    /// then plays the move. If the lossless search misses it at that depth too, the find is luck.
    pub(super) fn switch_that_finds_it_deeper(
        &self,
        recording: &Recording,
        switches: &[(Technique, Option<Switch>)],
    ) -> Result<Option<(TurnedOff, u32)>, Failure> {
        let could_go_deeper = self.engine.limits.depth.is_none_or(|limit| recording.depth < limit);
        let Some(lossless) = self.lossless(switches).filter(|_| could_go_deeper) else { return Ok(None) };
        for (technique, switch) in
            switches.iter().filter_map(|(technique, switch)| Some((*technique, switch.as_ref()?)))
        {
            let Some(depth) = self.found_with(&[switch])?.filter(|&depth| depth > recording.depth) else { continue };
            let as_deep = search_to_depth(&lossless, self.position, (depth, full_width_nodes(recording)), self.stop)?;
            if as_deep.is_none_or(|analysis| self.is_found_in(&analysis)) {
                return Ok(Some((switch.told(technique), depth)));
            }
        }
        Ok(None)
    }
}
