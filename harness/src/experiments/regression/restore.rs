//! A baseline's experiment, made ready to run again.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plybench_engines::{Spec, spec_text};
use plybench_reports::format::{self, counted};

use super::Baseline;
use super::baseline::{RecordedEngine, StoredSuite};
use crate::experiments::paths;
use crate::measure::{Contender, PositionSet, SuiteEntry, parse_spec, parse_stored_spec};

impl Baseline {
    /// The positions as they were recorded.
    pub(crate) fn position_set(&self, file: &Path) -> Result<PositionSet> {
        let records = self.positions.iter().zip(1..).map(|(stored, number)| {
            stored
                .record(number, self.game)
                .with_context(|| format!("{} is damaged: position {number}", file.display()))
        });
        let suite = |StoredSuite { name, positions, hash }| SuiteEntry {
            name,
            positions,
            hash,
            skipped: 0,
            skips: Vec::new(),
            repairs: Vec::new(),
        };
        let suites = self.suites.iter().cloned().map(suite).collect();
        Ok(PositionSet { game: self.game, suites, records: records.collect::<Result<_>>()? })
    }

    /// The suites as they are now, with a sentence on how they differ, if they do.
    pub(crate) fn changed_suites(&self, file: &Path) -> Result<Option<(PositionSet, String)>> {
        let files: Vec<PathBuf> = self.source.files.iter().map(|path| paths::restored(path, file)).collect();
        if let Some(missing) = files.iter().find(|path| !path.is_file()) {
            log::warn!("there is no {}; the baseline's own copy of the positions is used", missing.display());
            return Ok(None);
        }
        if files.is_empty() {
            return Ok(None);
        }
        let now = PositionSet::load(&files, self.game, self.source.reading()).context("the suite has changed")?;
        let (had, has) = (self.positions.len(), now.records.len());
        let differing = now.records.iter().zip(&self.positions).position(|(now, then)| !then.is_same_as(now));
        let how = match differing {
            _ if had != has => format!("{} then, and {has} now", counted(had, "position")),
            Some(position) => format!("the first difference is at {}", self.label(position)),
            None => return Ok(None),
        };
        let names: Vec<String> = files.iter().map(|path| path.display().to_string()).collect();
        Ok(Some((
            now,
            format!("the suite {} has changed since {} was recorded: {how}", format::list(&names), file.display()),
        )))
    }

    /// The recorded engines, with each of `swaps` in the place of the one that it stands for.
    pub(crate) fn contenders(&self, file: &Path, swaps: &[String]) -> Result<Vec<Contender>> {
        let mut swapped: Vec<Option<Spec>> = vec![None; self.engines.len()];
        for text in swaps {
            let spec = parse_spec(text, self.game)?;
            let place = self.place_of(&spec, text)?;
            ensure!(swapped[place].replace(spec).is_none(), "two engines would replace `{}`", self.engines[place].name);
        }
        let contender = |(engine, swap): (&RecordedEngine, Option<Spec>)| {
            let spec = swap.map_or_else(|| self.recorded_spec(engine, file), Ok)?;
            Ok(Contender { name: engine.name.clone(), ..Contender::new(spec, self.limits_of(engine)) })
        };
        self.engines.iter().zip(swapped).map(contender).collect()
    }

    /// By its name. One without `name=` stands for the only engine, or for the only one that begins as it does.
    fn place_of(&self, spec: &Spec, typed: &str) -> Result<usize> {
        let names: Vec<&str> = self.engines.iter().map(|engine| engine.name.as_str()).collect();
        let head = |text: &str| spec_text::parts(text)[0].to_owned();
        let alike = (0..names.len()).filter(|&at| names.len() == 1 || head(names[at]) == head(typed));
        match (names.iter().position(|&name| name == spec.name()), &alike.collect::<Vec<_>>()[..]) {
            (Some(place), _) => Ok(place),
            (None, &[place]) if spec.name() == typed => Ok(place),
            _ => bail!(
                "the baseline has no engine called `{}`; add `,name=...` with one of its names: {}",
                spec.name(),
                names.join("; ")
            ),
        }
    }

    fn recorded_spec(&self, engine: &RecordedEngine, file: &Path) -> Result<Spec> {
        let text = engine.spec_from(file);
        let spec = parse_stored_spec(&text, self.game).with_context(|| file.display().to_string())?;
        if let Some(commit) = spec.commit() {
            log::warn!("this checks the recorded commit {commit} against itself; give the one to check with -e");
        }
        let is_file = engine.name.to_lowercase().ends_with(".toml") && !spec.is_outside();
        if is_file && Spec::parse(&engine.name, self.game).is_ok_and(|now| now.resolved() != spec.resolved()) {
            log::warn!(
                "{0} no longer holds the recorded settings, which are the ones checked; `-e {0}` checks the file",
                engine.name
            );
        }
        Ok(spec)
    }
}
