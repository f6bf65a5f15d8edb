//! The results of tuning by games.

use std::fmt;

use serde::Serialize;

use crate::figure::{Axis, Chart, Figure, Heading, Series, Style};
use crate::matches::{Results, elo_text};
use crate::page::{Page, Section};
use crate::{Cell, Interval, Output, Table, WriteError, format, row};

const FORMAT: u32 = 1;
/// Of more parameters than this, those that moved furthest get a figure.
const MOST_FIGURES: usize = 60;

const CHANCE: &str = "Tuning moves every value, even one that has no effect on the games. A value has moved beyond \
    chance if such a useless one would get as far less than once in 20 runs. Where chance alone can cross most of the \
    range, only the final match can tell.";
/// The share of a range past which the band of chance leaves a value almost no room to stand out.
const WIDEST_USEFUL_BAND: f64 = 0.75;
const METHOD: &str = "The method is SPSA, as in fishtest and OpenBench. For each pair of games, every value is moved \
    up or down at random, and that engine plays one with the opposite changes. All values then take a step toward the \
    winner. The final match uses openings that the tuning did not; its own report is match/report.html.";

/// A tuning run. `Display` gives the terminal form.
#[derive(Serialize)]
pub struct TuneReport {
    /// The engine, as it was named.
    pub engine: String,
    /// Its limits, in words.
    pub limits: String,
    /// The tuned engine's SPEC.
    pub spec: String,
    /// The games that the values rest on.
    pub games: usize,
    /// Whether more are to be played, here or in the final match.
    pub partial: bool,
    /// What was tuned.
    pub parameters: Vec<Tuned>,
    /// The tuned values' results against the starting ones.
    #[serde(rename = "match")]
    pub check: Option<Results>,
    /// The limits of that match, in words.
    pub match_limits: Option<String>,
    /// The games that were forfeited or could not be played, in sentences.
    #[serde(skip)]
    pub failures: Vec<String>,
    /// Whether an engine misbehaved in the final match, whose result then says little of strength.
    #[serde(skip)]
    pub check_has_faults: bool,
    /// What a reader must know before trusting the numbers. In a partial run, the first says so.
    pub notes: Vec<String>,
    /// How the games were played, in sentences.
    #[serde(skip)]
    pub method: Vec<String>,
}

/// One tuned number.
#[derive(Serialize)]
pub struct Tuned {
    /// The setting or option.
    pub name: String,
    /// Where it began.
    pub start: f64,
    /// Where it ended, as the engine is given it.
    pub value: f64,
    /// The low end of its range.
    pub min: f64,
    /// The high end.
    pub max: f64,
    /// The last perturbation.
    pub c_end: f64,
    /// The last learning rate.
    pub r_end: f64,
    /// Whether it moved further than 95% of parameters without effect would.
    pub beyond_chance: bool,
    /// Some points on its way.
    #[serde(skip)]
    pub path: Vec<PathPoint>,
}

/// A point on a parameter's way.
#[derive(Clone, Copy)]
pub struct PathPoint {
    /// The games so far.
    pub games: usize,
    /// Its value, not rounded.
    pub value: f64,
    /// Its start, and where a parameter without effect would be 19 times in 20.
    pub chance: Interval,
}

impl TuneReport {
    /// Writes `tune.json`, `paths.csv`, the figures and `report.html` in `folder`.
    pub fn write(&self, output: &Output) -> Result<(), WriteError> {
        output.versioned_json("tune.json", FORMAT, self)?;
        let rows = self.parameters.iter().flat_map(|Tuned { name, path, .. }| {
            path.iter().map(move |step| row![name, step.games, step.value, step.chance.low, step.chance.high])
        });
        let paths = Table::new(["parameter", "games", "value", "chance_low", "chance_high"]).rows(rows);
        output.table("paths.csv", &paths)?;
        output.page("report.html", self.page())
    }

    fn finding(&self) -> String {
        let Some((games, elo)) = self.check.as_ref().and_then(|check| Some((check.games, check.strength.elo()?)))
        else {
            let is_unchanged = self.parameters.iter().all(|parameter| parameter.value == parameter.start);
            let why = if is_unchanged { "No value has changed" } else { "No match has tested the tuned values" };
            return format!("{why}, so no gain is shown.");
        };
        let (text, games) = (elo_text(elo), format::count(games));
        if self.check_has_faults {
            return format!("With the forfeits as losses, the tuned values score {text} Elo in {games} games.");
        }
        let verdict = match () {
            () if elo.low > 0.0 => "are stronger than",
            () if elo.high < 0.0 => "are weaker than",
            () => "show no clear difference from",
        };
        let limits = self.match_limits.as_ref().map(|limits| format!(" at {limits}")).unwrap_or_default();
        format!("The tuned values {verdict} the starting ones: {text} Elo in {games} games on unused openings{limits}.")
    }

    fn scope(&self) -> String {
        format!("{}, tuned by {} at {}", self.engine, format::counted(self.games, "game"), self.limits)
    }

    fn table(&self) -> Table {
        let number = |value: f64| Cell::number(value, value.to_string());
        let line = |&Tuned { ref name, start, value, min, max, beyond_chance, ref path, .. }| {
            let by_chance = path.last().map_or(0.0, |step| step.chance.high - step.chance.low);
            let moved = match beyond_chance {
                true => "yes",
                false if by_chance > WIDEST_USEFUL_BAND * (max - min) => "cannot tell",
                false => "no",
            };
            row![name, number(start), number(value), format!("{min} to {max}"), moved]
        };
        Table::new(["parameter", "start", "tuned", "range", "moved beyond chance"])
            .rows(self.parameters.iter().map(line))
    }

    fn page(&self) -> Page {
        let page = Page::new(format!("Tuning of {}", self.engine)).partial(self.notes.first().filter(|_| self.partial));
        let page = self.failures.iter().cloned().chain([self.finding()]).fold(page, Page::lead);
        let mut drawn: Vec<&Tuned> = self.parameters.iter().collect();
        let mut paths = Section::new("How each value moved during the tuning");
        if drawn.len() > MOST_FIGURES {
            let distance = |it: &Tuned| (it.value - it.start).abs() / (it.c_end * it.r_end);
            drawn.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
            drawn.truncate(MOST_FIGURES);
            paths = paths.note(format!(
                "These are the {MOST_FIGURES} that moved furthest for the size of their steps. paths.csv has them all."
            ));
        }
        let values = Section::new("Values").prose(format!("{}.", self.scope())).table(self.table()).note(CHANCE);
        (self.notes.iter().skip(self.partial.into()).fold(page, Page::notice))
            .section(values.code(&self.spec))
            .section(paths.figures(drawn.into_iter().map(|parameter| self.figure(parameter))))
            .section(self.method.iter().fold(Section::new("Method").prose(METHOD), Section::prose))
    }

    fn figure(&self, &Tuned { ref name, start, value, ref path, .. }: &Tuned) -> Figure {
        let heading = Heading::new(format!("{name}: from {start} to {value}"))
            .subtitle(self.scope())
            .note("A value with no effect on the games would be inside the band 19 times in 20.");
        let chance = path.iter().map(|step| (step.games as f64, step.chance));
        Chart::new(heading, Axis::linear("Games").integers(), Axis::linear(name))
            .series(Series::curve("start", Style::NEUTRAL, chance).band().dashed())
            .series(Series::curve("value", Style::nth(0), path.iter().map(|step| (step.games as f64, step.value))))
            .height(240.0)
            .figure(&format!("path-{name}"))
    }
}

impl fmt::Display for TuneReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures.iter().try_for_each(|failure| writeln!(f, "{failure}"))?;
        write!(f, "{}\n\n{}\n\n{}", format::one_line(&self.scope()), self.table(), self.finding())
    }
}
