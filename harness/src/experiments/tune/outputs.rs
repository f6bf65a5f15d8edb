//! All that derives from a tuning run's journal.

use anyhow::Result;
use plybench_engines::Spec;
use plybench_reports::Interval;
use plybench_reports::format::{counted, one_line};
use plybench_reports::tune::{PathPoint, TuneReport, Tuned};

use super::parameters::engine_at;
use super::spsa::Walk;
use super::{MATCH_FOLDER, Parameter, TunePlan};
use crate::experiments::{Report, Summary, engine_file};
use crate::matches::{self, Bout, GAMES};
use crate::runner::{RunFolder, Status};

const PATH_POINTS: usize = 250;
const Z_95: f64 = 1.96;

impl Report for TunePlan {
    fn report(self, folder: &RunFolder) -> Result<Summary> {
        let (mut results, parameters) = (folder.results::<Bout>()?, &self.spsa.parameters);
        let mut walk = Walk::new(&self.spsa);
        // A pair counts only once all before it have.
        let pairs = results.unbroken();
        let partial = (pairs < self.spsa.pairs)
            .then(|| format!("Partial: the values are those after {}.", GAMES.share(pairs, self.spsa.pairs)));
        results.truncate(pairs);

        let mut paths = vec![Vec::new(); parameters.len()];
        let mut mark = |walk: &Walk<'_>, pairs: usize| {
            for (at, (it, path)) in parameters.iter().zip(&mut paths).enumerate() {
                let [low, high] = [-Z_95, Z_95].map(|z| it.clamp(it.start + z * walk.noise(at)));
                path.push(PathPoint {
                    games: 2 * pairs,
                    value: walk.values()[at],
                    chance: Interval::new(it.start, low, high),
                });
            }
        };
        mark(&walk, 0);
        for (pair, result) in results.iter() {
            walk.advance(result.as_ref().map_or(0, |bout| bout.lead));
            if (pair + 1).is_multiple_of(pairs.div_ceil(PATH_POINTS)) || pair + 1 == pairs {
                mark(&walk, pair + 1);
            }
        }
        let tuned = |(at, (it, path)): (usize, (&Parameter, Vec<PathPoint>))| Tuned {
            name: it.name.clone(),
            start: it.rounded(it.start),
            value: it.rounded(walk.values()[at]),
            min: it.min,
            max: it.max,
            c_end: it.c_end,
            r_end: it.r_end,
            beyond_chance: (walk.values()[at] - it.start).abs() > Z_95 * walk.noise(at),
            path,
        };
        let engine = Spec::parse(&self.engine, self.games.game())?;
        let engine = engine_at(&engine, parameters.iter().zip(walk.values().iter().copied()))?;
        let file = folder.path().join("tuned.toml");
        folder.output().write("tuned.toml", engine_file::text(&engine, partial.as_deref())?)?;

        // A match is of the final values, and says nothing of those on the way.
        let played =
            folder.stage(MATCH_FOLDER)?.filter(|_| partial.is_none()).map(|games| matches::write_outputs(&games));
        let (check, of_match) = played.transpose()?.unzip();
        let forfeits: Vec<_> = results.successes().flat_map(|(_, bout)| &bout.forfeits).collect();
        let has_faults = results.successes().any(|(_, bout)| bout.has_fault());
        let forfeited = forfeits.first().map(|first| {
            format!(
                "Counted as lost while tuning: {}. The first: {}.",
                counted(forfeits.len(), "forfeited game"),
                first.message
            )
        });
        let of_check = |note: &String| format!("Final match: {note}");
        let mut notes_of_check = check.iter().flat_map(|check| &check.notes).map(of_check);
        let partial = partial.or_else(|| check.as_ref().filter(|it| it.partial).and_then(|_| notes_of_check.next()));
        let games = 2 * pairs;
        let while_tuning = format!("{} of the {games} games of the tuning were forfeited.", forfeits.len());
        let unplayed = results.iter().find_map(|(_, result)| result.as_ref().err()).map(|first| {
            let unplayed = 2 * (pairs - results.successes().count());
            format!("{unplayed} of the {games} games of the tuning could not be played. The first: {}.", first.message)
        });
        let in_check = check.as_ref().and_then(|check| check.failure_note().as_ref().map(of_check));
        let (name, limits) = self.games.player(0);
        let report = TuneReport {
            engine: name,
            limits,
            spec: engine.resolved(),
            games,
            partial: partial.is_some(),
            parameters: parameters.iter().zip(paths).enumerate().map(tuned).collect(),
            failures: [unplayed, forfeited.is_some().then_some(while_tuning), in_check].into_iter().flatten().collect(),
            check_has_faults: check.as_ref().is_some_and(|check| check.faults > 0),
            notes: partial.into_iter().chain(forfeited).chain(notes_of_check).collect(),
            match_limits: check.as_ref().and_then(|check| Some(check.engines.first()?.limits.clone())),
            check: check.map(|check| check.first),
            method: matches::method(&self.games, folder),
        };
        report.write(folder.output())?;
        let status = results.status().max(of_match.unwrap_or(Status::Done));
        let summary = Summary::new(if has_faults { status.max(Status::JobsFailed) } else { status });
        let summary = summary.line(&report).lines(report.notes.iter().map(|note| one_line(note)));
        Ok(summary.line(format!("Engine file: {}", file.display())).page(folder.path()))
    }
}
