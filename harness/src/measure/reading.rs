//! Which positions of the files are used. Only those are kept in memory.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use plybench_positions::{Diagnostic, GameKind, Offer, Reader, Record, Suite, Warnings};
use plybench_reports::format::{self, counted};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const WARNINGS_SHOWN: usize = 50;
const SAMPLE_SEED: u64 = 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// The names of the positions that count, if not all do.
    pub(crate) ids: Vec<String>,
    /// How many of those are read, if not all.
    pub(crate) first: Option<usize>,
    /// How many of those are drawn, if not all.
    pub(crate) sample: Option<usize>,
    pub(crate) chess960: bool,
    /// Whether any warning is fatal.
    pub(crate) strict: bool,
}

impl Reading {
    pub(crate) fn reader(&self, game: GameKind) -> Reader {
        Reader::new(game).chess960(self.chess960)
    }

    /// The chosen positions of each file, or of the bundled suite if there are none. A suite may be left empty.
    pub(crate) fn suites(&self, paths: &[PathBuf], game: GameKind) -> Result<Vec<Suite>> {
        let random = ChaCha8Rng::seed_from_u64(SAMPLE_SEED);
        let mut choice = Choice { reading: self, offered: 0, kept: Vec::new(), numbers: Vec::new(), random };
        // Each suite, and how many positions were offered by its end.
        let mut suites = Vec::new();
        let offer_bundled = |Suite { name, records, .. }, choice: &mut Choice<'_>| {
            let _ = records.into_iter().try_for_each(|record| choice.offer(&mut || record.clone()));
            (Suite::new(&name, Vec::new(), Warnings::default()), choice.offered)
        };
        for path in paths {
            if path == Suite::LARGE {
                let large = Suite::large(game).with_context(|| format!("{game} has no {}", Suite::LARGE))?;
                suites.push(offer_bundled(large, &mut choice));
                continue;
            }
            let warnings = self.reader(game).offers(path, |make| choice.offer(make))?;
            let (name, limit) = (path.display().to_string(), Suite::MAX_POSITIONS);
            ensure!(
                choice.kept.len() <= limit,
                "{name}: more than the limit of {limit} positions; give --first or --sample"
            );
            suites.push((Suite::new(&name, Vec::new(), warnings), choice.offered));
        }
        if paths.is_empty() {
            suites.push(offer_bundled(Suite::bundled(game), &mut choice));
        }
        let is_missing = |id: &&String| choice.kept.iter().all(|record| record.id.as_ref() != Some(id));
        let is_cut = self.sample.is_some() || self.first == Some(choice.offered);
        if let Some(id) = self.ids.iter().find(is_missing).filter(|_| !is_cut || choice.kept.is_empty()) {
            let names: Vec<_> = suites.iter().map(|(suite, _)| suite.name.clone()).collect();
            bail!("{} has no position called `{id}`; `plybench suite` lists the names", format::list(&names));
        }
        Ok(choice.share_among(suites))
    }

    /// Logs the first of a file's `count` warnings. Under `--strict`, fails if there are any.
    pub(crate) fn report(&self, diagnostics: &[Diagnostic], count: usize) -> Result<()> {
        diagnostics.iter().take(WARNINGS_SHOWN).for_each(|diagnostic| log::warn!("{diagnostic}"));
        let Some(first) = diagnostics.first() else { return Ok(()) };
        if count > WARNINGS_SHOWN {
            log::warn!("{}: {} more; `plybench suite` lists them", first.file, count - WARNINGS_SHOWN);
        }
        ensure!(!self.strict, "{}: {}, and --strict allows none", first.file, counted(count, "warning"));
        Ok(())
    }
}

struct Choice<'a> {
    reading: &'a Reading,
    offered: usize,
    kept: Vec<Record>,
    /// For each of `kept`, how many were offered before it.
    numbers: Vec<usize>,
    random: ChaCha8Rng,
}

impl Choice<'_> {
    fn offer(&mut self, make: Offer<'_>) -> ControlFlow<()> {
        let Reading { ids, first, sample, .. } = self.reading;
        let is_named = ids.is_empty() || make().id.is_some_and(|id| ids.contains(&id));
        if is_named && *first != Some(self.offered) {
            if *sample != Some(self.kept.len()) {
                self.kept.push(make());
                self.numbers.push(self.offered);
            } else {
                // Reservoir sampling: each position so far is equally likely to be kept.
                let place = self.random.random_range(0..=self.offered as u64) as usize;
                if place < self.kept.len() {
                    (self.kept[place], self.numbers[place]) = (make(), self.offered);
                }
            }
            self.offered += 1;
        }
        let is_done = *first == Some(self.offered) || self.kept.len() > Suite::MAX_POSITIONS;
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Gives each suite its positions, in the order of its file.
    fn share_among(mut self, mut suites: Vec<(Suite, usize)>) -> Vec<Suite> {
        if !self.numbers.is_sorted() {
            let mut drawn: Vec<_> = self.numbers.into_iter().zip(self.kept).collect();
            drawn.sort_unstable_by_key(|&(number, _)| number);
            (self.numbers, self.kept) = drawn.into_iter().unzip();
        }
        for at in (1..suites.len()).rev() {
            suites[at].0.records =
                self.kept.split_off(self.numbers.partition_point(|&number| number < suites[at - 1].1));
        }
        suites[0].0.records = self.kept;
        suites.into_iter().map(|(suite, _)| suite).collect()
    }
}
