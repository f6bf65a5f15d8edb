//! All that derives from a match's journal.

use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use plybench_reports::OutputFile;
use plybench_reports::format::counted;
use plybench_reports::matches::{Anchor, MatchReport};

use super::game::{GAMES, Game, Pair};
use super::standings::Standings;
use super::{Plan, place_of, rating, viewer};
use crate::runner::Status;
use crate::runner::{Experiment, Results, RunFolder};
use crate::stats::{Pentanomial, Prior};

/// About how many points the figure of Elo against games has.
const PATH_POINTS: usize = 400;

/// Writes a match's files, and returns what they show.
pub(crate) fn write_outputs(folder: &RunFolder) -> Result<(MatchReport, Status)> {
    let (plan, mut results) = (&folder.experiment::<Plan>()?, folder.results::<Pair>()?);
    let mut standings = Standings::new(plan);
    let mut elo_path = Vec::new();
    let stride = results.iter().count().div_ceil(PATH_POINTS).max(1) as u64;
    // A sequential test reads the pairs in order, and stops at its verdict, whatever else the journal holds.
    let mut counted_jobs = if plan.sprt.is_some() { results.unbroken() } else { usize::MAX };
    for (job, pair) in results.successes().take_while(|&(job, _)| job < counted_jobs) {
        standings.add(job, pair);
        let first = &standings.report.first;
        let elo = first.strength.elo().filter(|_| first.games.is_multiple_of(2 * stride));
        elo_path.extend(elo.map(|elo| (first.games, elo)));
        if standings.verdict().is_some() {
            counted_jobs = job + 1;
            break;
        }
    }
    if standings.verdict().is_some() {
        results.truncate(counted_jobs);
    }
    let pairs = || results.successes().take_while(|&(job, _)| job < counted_jobs);
    let games_file = format!("games.{}", plan.game.facts().record_extension);
    write_games(folder.output().create(&games_file)?, pairs().map(|(_, pair)| pair))?;

    standings.hosts.table().map(|table| folder.output().table("workers.csv", &table)).transpose()?;
    standings.report.failed_pairs = results.iter().filter(|(_, result)| result.is_err()).count();
    let status = results.status().max(if standings.report.faults > 0 { Status::JobsFailed } else { Status::Done });
    let mut report = MatchReport {
        partial: results.partial_note().is_some(),
        notes: notes(plan, &standings, &results),
        method: method(plan, folder),
        elo_path,
        viewer: viewer::section(plan, pairs(), games_file),
        ..standings.finish()
    };
    report.notes.extend(rating::notes(&report));
    report.write(folder.output())?;
    Ok((report, status))
}

/// Fixes the scale of the ratings in this and every later report of a match.
pub(crate) fn set_anchor(folder: &mut RunFolder, anchor: Anchor) -> Result<()> {
    ensure!(folder.kind() == Plan::KIND, "--anchor is for matches, and this run is a `{}`", folder.kind());
    let plan: Plan = folder.experiment()?;
    place_of("--anchor", &anchor.engine, &plan.engines.iter().map(|it| it.name.as_str()).collect::<Vec<_>>())?;
    folder.amend(&Plan { anchor: Some(anchor), ..plan })
}

/// The standings of a finished match, without writing anything.
pub(crate) fn results(folder: &RunFolder) -> Result<MatchReport> {
    let plan = folder.experiment::<Plan>()?;
    let mut standings = Standings::new(&plan);
    folder.results::<Pair>()?.successes().for_each(|(job, pair)| standings.add(job, pair));
    Ok(standings.finish())
}

/// Whether the match in a stage of `parent`, if it has begun, has games that `--retry-failed` would play again.
pub(crate) fn has_faults(parent: &RunFolder, stage: &str) -> Result<bool> {
    let Some(folder) = parent.stage(stage)? else { return Ok(false) };
    let is_faulty = |pair: &Pair| pair.iter().any(Game::has_fault);
    Ok(folder.results::<Pair>()?.iter().any(|(_, result)| result.as_ref().map_or(true, is_faulty)))
}

/// Whether both games of each pair have the same moves and nodes, as they do between two copies of one search.
pub(crate) fn are_mirrored(folder: &RunFolder) -> Result<bool> {
    let course = |game: &Game| (game.moves_hash.clone(), game.effort.map(|effort| effort.nodes.value()));
    Ok(folder.results::<Pair>()?.successes().all(|(_, [first, second])| course(first) == course(second)))
}

fn write_games<'a>(mut file: OutputFile, pairs: impl Iterator<Item = &'a Pair>) -> Result<()> {
    let mut buffer = BufWriter::new(&mut file);
    let written = pairs.flatten().try_for_each(|game| buffer.write_all(game.record.as_bytes()));
    let written = written.and_then(|()| buffer.flush());
    drop(buffer);
    written.map_err(|cause| file.error(cause))?;
    Ok(file.commit()?)
}

fn notes(plan: &Plan, standings: &Standings<'_>, results: &Results<Pair>) -> Vec<String> {
    let failed = standings.report.failed_pairs;
    let (forfeits, repeats) = (standings.report.forfeits.len(), standings.report.repeated_pairs);
    let has_sweep = standings.report.pairings.iter().any(|it| Pentanomial(it.results.strength.pentanomial).is_sweep());
    let notes = [
        results.partial_note_in(GAMES),
        (failed > 0).then(|| format!("Not counted: {} of games that could not be played.", counted(failed, "pair"))),
        (forfeits > 0)
            .then(|| format!("Counted as lost: {}, listed in match.json.", counted(forfeits, "forfeited game"))),
        (standings.report.faults > 0)
            .then(|| "--retry-failed plays again the pairs in which an engine misbehaved.".into()),
        (plan.sprt.is_some() && standings.verdict().is_none() && results.partial_note().is_none())
            .then(|| "The test is undecided. To go on, repeat it with the same --out and a larger --games.".into()),
        (repeats > 0).then(|| {
            format!("The intervals are too narrow: {} repeated earlier games move for move.", counted(repeats, "pair"))
        }),
        has_sweep.then(|| {
            "One side won every game, which sets no upper limit to its lead. The Elo shown counts one game as drawn."
                .into()
        }),
        standings.verdict().map(|_| {
            "A sequential test tends to stop after a lucky or unlucky run, so its Elo is biased toward its verdict."
                .into()
        }),
    ];
    let warnings =
        standings.warnings.iter().map(|(engine, warning)| format!("{}: {warning}.", plan.engines[*engine].name));
    let of_book = plan.openings.warnings.iter().map(|warning| format!("Book: {warning}."));
    notes.into_iter().flatten().chain(standings.hosts.notes()).chain(warnings).chain(of_book).collect()
}

/// How the games were played, in sentences.
pub(crate) fn method(plan: &Plan, folder: &RunFolder) -> Vec<String> {
    let manifest = folder.manifest();
    let mut method = vec![
        format!(
            "Each opening is played twice, with the colours swapped, and the engines remember nothing from earlier \
             games. Book: {}.",
            plan.openings.describe()
        ),
        plan.adjudication.describe(plan.tablebases.as_ref()),
        "The 95% intervals come from how much the results vary between such pairs of games (the pentanomial model)."
            .into(),
    ];
    let identities = plan.engines.iter().filter_map(|engine| Some((&engine.name, engine.identity.as_ref()?)));
    method.extend(identities.map(|(name, identity)| format!("{name} calls itself {identity}.")));
    method.extend((plan.engines.len() > 2).then(|| rating::method(plan.anchor.as_ref(), Prior::EvenGame)));
    method.push(format!("plybench {} on {}: {}", manifest.version, manifest.machine, manifest.command_line()));
    method
}
