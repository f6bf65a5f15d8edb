//! The matches that follow a measurement. Each has a run folder of its own under `games/`, so that games can be added
//! to a finished run.

use std::path::Path;

use anyhow::Result;
use plybench_reports::{Interval, format};

use crate::matches::{self, Player};
use crate::runner::{Interrupted, RunFolder, RunOptions, Status};

fn match_folder(place: usize, subject: &str) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    format!("games/{}-{}", place + 1, subject.chars().map(safe).take(40).collect::<String>())
}

/// Plays, or resumes, a match for each subject that has players. The first player has the subject, and the second lacks it.
pub(super) fn play(
    subjects: Vec<(String, Option<[Player; 2]>)>,
    games: usize,
    parent: &Path,
    options: &RunOptions,
) -> Result<()> {
    let duels =
        subjects.into_iter().enumerate().filter_map(|(place, (subject, players))| Some((place, subject, players?)));
    let duels: Vec<_> = duels.collect();
    let all = duels.len();
    for ((place, subject, players), number) in duels.into_iter().zip(1..).take_while(|_| !options.is_stopped()) {
        let duel = match matches::duel(players, games, &options.stage(parent, &match_folder(place, &subject))) {
            Err(error) if error.is::<Interrupted>() => break,
            outcome => outcome?,
        };
        let (elo, played) = (format::interval(duel.elo, 0), duel.report.first.games);
        log::info!("Match {number} of {all}: {subject} is worth {elo} Elo in {played} games.");
    }
    Ok(())
}

/// What the matches so far show.
pub(super) struct Played {
    /// For each subject.
    pub(super) elo: Vec<Option<Interval>>,
    /// Their length and limits in words, if there are any.
    pub(super) games: Option<String>,
    /// The name of the first match's second player.
    pub(super) opponent: Option<String>,
    pub(super) status: Status,
}

impl Played {
    pub(super) fn read(parent: &RunFolder, subjects: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut played = Self { elo: Vec::new(), games: None, opponent: None, status: Status::Done };
        let (mut counts, mut limits) = (Vec::new(), String::new());
        for (place, subject) in subjects.into_iter().enumerate() {
            played.elo.push(None);
            if let Some(folder) = parent.stage(&match_folder(place, subject.as_ref()))? {
                let (report, status) = matches::write_outputs(&folder)?;
                played.elo[place] = report.first.strength.elo();
                played.status = played.status.max(status);
                counts.push(report.first.games);
                if let Some(opponent) = report.engines.get(1) {
                    played.opponent.get_or_insert_with(|| opponent.engine.clone());
                    limits.clone_from(&opponent.limits);
                }
            }
        }
        played.games = counts.iter().min().zip(counts.iter().max()).map(|(&fewest, &most)| {
            let range = if fewest < most { format!("{} to ", format::count(fewest)) } else { String::new() };
            format!("{range}{} games each at {limits}", format::count(most))
        });
        Ok(played)
    }
}
