//! The setting that a sweep's games recommend.

use serde::Serialize;

use super::{Sweep, SweepPoint};
use crate::Interval;
use crate::figure::{Axis, Category, CategoryChart, Heading, Mark, Panel, Style};
use crate::format::{self, counted};
use crate::matches::{Results, elo_text};
use crate::page::Section;

/// A figure with more rows than this does not fit on a screen.
const MOST_DRAWN: usize = 16;
const METHOD: &str = "In the race the settings play each other, and one that falls clearly behind gets no more games. \
    Race Elo is against the default. The leader's is partly luck, so only the longer games show a gain.";

/// A race of the settings, and the match that tests its leader.
#[derive(Debug, Default, Serialize)]
pub struct Choice {
    /// The engine as it was given.
    pub default: String,
    /// Its limits in the race, in words.
    pub limits: String,
    /// The games of the race.
    pub games: usize,
    /// The point that leads it, unless the default does.
    pub leader: Option<usize>,
    /// The other points that the race does not show to be weaker than its leader.
    pub rivals: Vec<usize>,
    /// The leader against the default.
    pub confirmation: Option<Confirmation>,
    /// Whether games are still to be played.
    #[serde(rename = "partial")]
    pub is_partial: bool,
    /// Forfeits and failures, in sentences.
    pub notes: Vec<String>,
}

/// A match of longer games, on openings that the race did not use.
#[derive(Debug, Serialize)]
pub struct Confirmation {
    /// The leader's.
    #[serde(flatten)]
    pub results: Results,
    /// The default's limits, in words.
    pub limits: String,
    /// Its run folder, inside the sweep's.
    pub folder: String,
    /// The games that the default forfeited, if an engine misbehaved.
    #[serde(skip)]
    pub forfeits_of_default: usize,
    /// Whether every game was played, and the leader did not misbehave.
    #[serde(skip)]
    pub is_sound: bool,
    /// Whether it shows the leader to be stronger.
    #[serde(skip)]
    pub is_gain: bool,
}

impl Choice {
    fn tested(&self) -> Option<(&Confirmation, Interval)> {
        self.confirmation.as_ref().and_then(|it| Some((it, it.results.strength.elo()?)))
    }

    /// What a reader must know first.
    pub(super) fn notices(&self) -> impl Iterator<Item = String> {
        let partial = "Partial results: the games have not finished, so no setting is recommended.";
        self.is_partial.then(|| partial.to_owned()).into_iter().chain(self.notes.clone())
    }
}

impl Sweep {
    fn leader(&self) -> Option<&SweepPoint> {
        self.points.get(self.choice.as_ref()?.leader?)
    }

    pub(super) fn recommended(&self) -> Option<&SweepPoint> {
        self.leader().filter(|_| self.choice.as_ref().and_then(Choice::tested).is_some_and(|(it, _)| it.is_gain))
    }

    /// The most that each setting but the default may gain, at 95%. For the leader, the longer games say.
    fn possible_gains(&self, choice: &Choice) -> Vec<(&SweepPoint, f64)> {
        let raced =
            self.points.iter().enumerate().filter(|(_, it)| it.race_games.is_some() && it.engine != choice.default);
        let most = |at, point: &SweepPoint| {
            let tested = choice.tested().filter(|_| choice.leader == Some(at)).map(|(_, elo)| elo);
            tested.or(point.race_elo).map_or(f64::INFINITY, |elo| elo.high)
        };
        raced.map(|(at, point)| (point, most(at, point))).collect()
    }

    /// The largest of those, and whose it is, once the games are over without a recommendation.
    pub(super) fn possible_gain(&self) -> Option<(&SweepPoint, f64)> {
        let choice = self.choice.as_ref().filter(|choice| !choice.is_partial && self.recommended().is_none())?;
        self.possible_gains(choice).into_iter().max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// What to use and why, once the games are over.
    pub(super) fn recommendation(&self) -> Option<String> {
        let choice = self.choice.as_ref().filter(|choice| !choice.is_partial)?;
        let (leader, race) =
            (self.leader().map(|it| self.label(it)).unwrap_or_default(), counted(choice.games, "game"));
        let result = choice.tested().map(|(it, elo)| {
            (elo_text(elo), format!("in {} at {}", counted(it.results.games as usize, "fresh game"), it.limits), it)
        });
        let why = match result {
            Some((elo, games, it)) if it.is_gain => {
                let gain = match it.forfeits_of_default {
                    0 => format!("it gains {elo} Elo over the default, {games}"),
                    lost => format!("the default forfeited {lost} times {games}, and it never did"),
                };
                return Some(format!("Use {leader}: {gain}.{}", self.rivals(choice).unwrap_or_default()));
            }
            Some((_, _, it)) if !it.is_sound => format!("{leader} led the race, but faults spoilt its longer games"),
            Some((elo, games, _)) => format!("{leader} led the race, but then scored {elo} Elo against it {games}"),
            None if choice.games == 0 => "the budget was too short for a game".to_owned(),
            None if choice.leader.is_some() => format!("{leader} led the race, but no time was left to confirm it"),
            None => format!("no setting got ahead of it in a race of {race} at {}", choice.limits),
        };
        let own = self.points.iter().find(|point| point.engine == choice.default);
        let default = own.map(|point| format!(", {}", self.label(point))).unwrap_or_default();
        let possible = match self.possible_gain()? {
            _ if choice.confirmation.as_ref().is_some_and(|it| !it.is_sound) => "Mend those first.".to_owned(),
            (_, f64::INFINITY) => "The games are too few to rule out any gain; give a larger --budget.".to_owned(),
            (point, most) if most > 0.0 => {
                format!("A gain of up to {} Elo is still possible, for {}.", most.ceil(), self.label(point))
            }
            _ => "Every other setting in the race is weaker.".to_owned(),
        };
        Some(format!("Keep the default{default}: {why}. {possible}"))
    }

    fn rivals(&self, choice: &Choice) -> Option<String> {
        const MOST_NAMED: usize = 2;
        let names: Vec<_> = choice.rivals.iter().filter_map(|&at| Some(self.label(self.points.get(at)?))).collect();
        let who = if names.len() > MOST_NAMED { counted(names.len(), "other setting") } else { names.join(" and ") };
        (!names.is_empty()).then(|| format!(" The race could not tell it from {who}, which may be as good."))
    }

    pub(super) fn race_method(&self) -> Option<String> {
        let choice = self.choice.as_ref().filter(|choice| choice.games > 0)?;
        Some(format!("{METHOD} The race had {}, with the default at {}.", counted(choice.games, "game"), choice.limits))
    }

    pub(super) fn choice_section(&self) -> Option<Section> {
        let choice = self.choice.as_ref().filter(|choice| choice.games > 0)?;
        let mark = |elo: Interval| Mark::new(elo).label(format::signed(elo.value, 0));
        let confirmed = choice.tested().zip(self.leader()).map(|((_, elo), leader)| {
            Category::new(format!("longer games: {}", self.label(leader)), Style::nth(0)).mark(mark(elo))
        });
        let mut raced: Vec<_> = self.points.iter().filter_map(|point| Some((point, point.race_elo?))).collect();
        raced.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        let rows = raced.iter().take(MOST_DRAWN).map(|&(point, elo)| {
            let role = if point.engine == choice.default { "default" } else { "race" };
            Category::new(format!("{role}: {}", self.label(point)), Style::NEUTRAL).mark(mark(elo))
        });
        let part = if raced.len() > MOST_DRAWN { format!("The first {MOST_DRAWN} in a") } else { "A".to_owned() };
        let heading = Heading::new("Elo against the default")
            .subtitle(format!("{part} race of {} at {}", counted(choice.games, "game"), choice.limits))
            .note("Lines are 95% intervals. The race's leader is partly lucky, so only the longer games show a gain.");
        let panel = Panel::dots(Axis::linear("Elo").including(0.0)).rule(0.0);
        let chart = CategoryChart::new(heading, [panel], confirmed.into_iter().chain(rows));
        let section = Section::new("Strength in games").figure(chart.figure("race"));
        let link = |section: Section, it: &Confirmation| {
            section.link("The longer games", &format!("{}/report.html", it.folder))
        };
        Some(choice.confirmation.iter().fold(section, link))
    }
}
