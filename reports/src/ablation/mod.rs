//! An engine with one technique off at a time.

mod figures;
mod findings;

use std::fmt;

use serde::Serialize;

use crate::attribution::Attribution;
use crate::check::Assessment;
use crate::kit::table::record;
use crate::page::{Page, Section};
use crate::paired::{Coverage, THREADS_NOTE, Verdicts};
use crate::run::RunReport;
use crate::{Cell, Interval, Output, Table, WriteError, format, row};

const FORMAT: u32 = 1;
const MISSES_SHOWN: usize = 30;

/// What each technique saves and costs. `Display` gives the terminal form.
#[derive(Serialize)]
pub struct Ablation {
    /// The whole engine.
    pub whole: Variant,
    /// The engine without each technique.
    pub without: Vec<Variant>,
    /// The engine without any technique that may overlook a move.
    pub lossless: Variant,
    /// The positions that every variant searched, on which all figures rest.
    pub positions: usize,
    /// Those of them that have an answer.
    pub solvable: usize,
    /// The positions that the whole engine misses, but for those that a variant without a result might explain.
    pub misses: Vec<Miss>,
    /// The games behind each Elo, in words, if any were played.
    pub games: Option<String>,
    /// The page of those games, if they have one together.
    #[serde(skip)]
    pub games_page: Option<String>,
    /// What is wrong with the games, in sentences.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What is missing, if anything is.
    #[serde(skip_serializing_if = "Coverage::is_whole")]
    pub coverage: Coverage,
    /// Whether an engine has several threads.
    #[serde(skip)]
    pub has_threads: bool,
    /// Each technique's share of the saving, if every combination was searched.
    #[serde(skip)]
    pub attribution: Option<Attribution>,
}

/// One form of the engine.
#[derive(Serialize)]
pub struct Variant {
    /// Its name in the run's other files.
    pub engine: String,
    /// The technique that it lacks, if it lacks just one.
    pub technique: Option<String>,
    /// Its nodes to the same depth over the whole engine's: the factor that the technique saves.
    pub nodes_ratio: Option<Interval>,
    /// Its effective branching factor.
    pub ebf: Option<f64>,
    /// The share of positions in which it chooses the lossless search's move at the same depth.
    pub agreement: Option<Interval>,
    /// The mean distance of its score from that search's.
    pub score_error: Option<f64>,
    /// The positions that it solves.
    pub solved: Option<usize>,
    /// Those that it solves and the whole engine misses.
    pub hidden: Option<usize>,
    /// Those that the whole engine solves and it misses.
    pub found: Option<usize>,
    /// The whole engine's lead over it in games: what the technique is worth.
    pub elo: Option<Interval>,
    /// Its verdict against the whole engine. An unfinished run has none.
    #[serde(skip)]
    pub assessment: Option<Assessment>,
}

record! {
    /// A position that the whole engine misses: a row of `blame.csv`.
    #[derive(Serialize)]
    pub struct Miss {
        /// The position's number in the run.
        pub index: usize,
        /// The position's name in its suite.
        pub id: String,
        /// The suite's answer.
        pub expected: String,
        /// The move that the whole engine chose.
        pub best_move: Option<String>,
        /// Each technique whose removal alone solves it, with `; ` between them.
        pub blame: String,
        /// Whether the lossless search solves it, if that has a result.
        pub lossless_solves: Option<bool>,
    }
}

impl Ablation {
    fn variants(&self) -> impl Iterator<Item = (String, &Variant)> {
        let without = self.without.iter().map(|variant| (format!("without {}", variant.technique()), variant));
        [("whole engine".into(), &self.whole)].into_iter().chain(without).chain([("lossless".into(), &self.lossless)])
    }

    fn verdicts(&self) -> Verdicts<'_> {
        Verdicts::new("the whole engine", self.variants().map(|(name, variant)| (name, variant.assessment.as_ref())))
    }

    fn table(&self) -> Table {
        let header = [
            "variant",
            "Elo lost",
            "nodes ratio",
            "95% interval",
            "EBF",
            "same move",
            "score error",
            "solved",
            "newly solved",
            "newly missed",
        ];
        let line = |(name, variant): (String, &Variant)| {
            row![
                name,
                variant.elo.map(|elo| Cell::interval(elo, 0)),
                variant.nodes_ratio.map(|nodes| nodes.value),
                variant.nodes_ratio.and_then(|nodes| Cell::range(nodes, |end| format::significant(end, 3))),
                variant.ebf.map(|ebf| Cell::fixed(ebf, 2)),
                variant.agreement.map(|share| Cell::percent(share.value, 0)),
                variant.score_error.map(|error| Cell::fixed(error, 1)),
                variant.solved.map(|solved| Cell::number(solved as f64, format!("{solved}/{}", self.solvable))),
                variant.hidden,
                variant.found,
            ]
        };
        Table::new(header).rows(self.variants().map(line)).without_empty_columns()
    }

    fn legend(&self) -> Vec<String> {
        let mut lines = vec![
            "The nodes ratio is a variant's nodes divided by the whole engine's, to the same depth. Same move is how \
             often it chooses the move of the lossless search, and score error is the mean gap between their scores. \
             `plybench engines` explains each technique's name."
                .to_owned(),
        ];
        if self.solvable > 0 {
            lines.push(
                "Newly solved and newly missed count the positions on which a variant and the whole engine differ."
                    .into(),
            );
        }
        lines.extend(
            self.games
                .iter()
                .map(|games| format!("Elo lost is against the whole engine, with a 95% interval, from {games}.")),
        );
        lines.extend(self.has_threads.then(|| THREADS_NOTE.into()));
        lines
    }

    fn blame_table<'a>(misses: impl Iterator<Item = &'a Miss>) -> Table {
        let line = |miss: &Miss| {
            let cause = match (miss.blame.as_str(), miss.lossless_solves) {
                ("", Some(true)) => "none of these alone; the lossless search solves it".into(),
                ("", _) => "nothing: the lossless search misses it too".into(),
                (techniques, Some(true) | None) => techniques.into(),
                (techniques, Some(false)) => format!("{techniques} (the lossless search misses it)"),
            };
            row![miss.index, &miss.id, &miss.expected, miss.best_move.clone(), cause]
        };
        Table::new(["#", "missed position", "expected", "played", "solved by removing"]).rows(misses.map(line))
    }

    fn csv(&self) -> Table {
        let with_ends = |name: &str| [name.to_owned(), format!("{name}_low"), format!("{name}_high")];
        let plain = ["engine", "technique", "ebf", "score_error", "solved", "hidden", "found"].map(String::from);
        let header = plain.into_iter().chain(["nodes_ratio", "agreement", "elo"].into_iter().flat_map(with_ends));
        let header = header.chain(Verdicts::COLUMNS.map(String::from));
        let line = |(_, it): (String, &Variant)| {
            let mut cells =
                row![&it.engine, it.technique.as_ref(), it.ebf, it.score_error, it.solved, it.hidden, it.found];
            cells.extend([it.nodes_ratio, it.agreement, it.elo].into_iter().flat_map(Cell::with_ends));
            cells.extend(Verdicts::csv_cells(it.assessment.as_ref()));
            cells
        };
        Table::new(header).rows(self.variants().map(line))
    }

    /// Writes `ablation.csv`, `ablation.json`, `blame.csv`, `report.html` and its figures. `run` tells how the variants
    /// were measured.
    pub fn write(&self, output: &Output, run: &RunReport) -> Result<(), WriteError> {
        #[derive(Serialize)]
        struct File<'a> {
            #[serde(flatten)]
            ablation: &'a Ablation,
            verdicts: Verdicts<'a>,
        }
        self.attribution.iter().try_for_each(|attribution| attribution.write_tables(output))?;
        output.table("ablation.csv", &self.csv())?;
        let file = File { ablation: self, verdicts: self.verdicts() };
        output.versioned_json("ablation.json", FORMAT, &file)?;
        output.csv("blame.csv", &self.misses)?;
        let results = Section::new("What each technique saves and costs").figures(self.figures(&run.scope()));
        let results = results.table(self.table()).note(self.legend().join(" "));
        let results = self.games_page.iter().fold(results, |results, page| results.link("The games", page));
        let sections = [
            self.verdicts().section(),
            self.attribution.as_ref().map(|attribution| attribution.section(&run.scope())).unwrap_or_default(),
            Section::new("The positions that the engine misses, and which technique is to blame")
                .board_table(Self::blame_table(self.misses.iter())),
        ];
        let page = run.framed(format!("What each technique does for {}", self.whole.engine), sections);
        let page = self.coverage.gaps("variant").into_iter().chain(self.notes.clone()).fold(page, Page::notice);
        let page = page.answer(self.answer(), results);
        output.page("report.html", self.findings().into_iter().fold(page, Page::lead))
    }
}

impl Variant {
    fn technique(&self) -> &str {
        self.technique.as_deref().unwrap_or(&self.engine)
    }
}

impl fmt::Display for Ablation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().try_for_each(|note| writeln!(f, "{}", format::one_line(note)))?;
        writeln!(f, "{}{}\n\n{}\n", self.coverage.lines("variant"), format::one_line(&self.answer()), self.table())?;
        self.findings().iter().try_for_each(|finding| writeln!(f, "{}", format::one_line(finding)))?;
        let explained =
            || self.misses.iter().filter(|miss| miss.lossless_solves == Some(true) || !miss.blame.is_empty());
        let count = explained().count();
        if count > 0 {
            writeln!(f, "\n{}", Self::blame_table(explained().take(MISSES_SHOWN)))?;
        }
        if count > MISSES_SHOWN {
            writeln!(f, "and {} more in blame.csv", count - MISSES_SHOWN)?;
        }
        if count < self.misses.len() {
            let unexplained = format::counted(self.misses.len() - count, "position");
            writeln!(f, "\nEvery variant misses {unexplained}, the lossless search too.")?;
        }
        self.attribution.iter().try_for_each(|attribution| writeln!(f, "\n{attribution}"))?;
        write!(f, "\n{}", self.legend().join("\n"))
    }
}
