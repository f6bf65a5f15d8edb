//! Why an engine rejects moves. `Display` gives the terminal form.

mod explanation;
mod page;
mod proof;
mod words;

use std::cmp::Reverse;
use std::fmt;

pub use explanation::{
    Action, Cause, Explanation, LinePosition, ReferenceScores, SearchedNode, Suspect, TurnedOff, Undone,
};
use serde::Serialize;

use crate::format::{counted, one_line};
use crate::{Cell, Output, Table, WriteError, row};

const FORMAT: u32 = 1;

/// All that `plybench why` shows.
pub struct WhyReport {
    /// The game's name.
    pub game: String,
    /// The engine's name.
    pub engine: String,
    /// The positions of the run. With one, the report is of that position and not of a suite.
    pub positions: usize,
    /// Those that were finished, in words.
    pub scope: String,
    /// The engine's limits, in words.
    pub limits: String,
    /// In the suite's order.
    pub explanations: Vec<Explanation>,
    /// The positions that have no move to ask about.
    pub unasked: usize,
    /// Why positions failed.
    pub failures: Vec<String>,
    /// Further facts of the method, as name and value.
    pub method: Vec<(String, String)>,
    /// Input lines that were not used.
    pub skipped: Vec<String>,
    /// The warning for a run that has not finished.
    pub partial_note: Option<String>,
}

#[derive(Default, Serialize)]
struct CauseCount {
    cause: String,
    #[serde(skip)]
    words: String,
    misses: usize,
    /// Those where a search without it plays the move, if it is a technique.
    confirmed: Option<usize>,
}

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    game: &'a str,
    engine: &'a str,
    #[serde(flatten)]
    content: Content<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Position(&'a Explanation),
    Suite { causes: Vec<CauseCount>, positions: &'a [Explanation], failures: &'a [String] },
}

impl WhyReport {
    /// The explanation of a single position; or the causes and the explanations of a suite.
    pub fn to_json(&self) -> String {
        let suite =
            || Content::Suite { causes: self.cause_counts(), positions: &self.explanations, failures: &self.failures };
        let content = self.single().map_or_else(suite, Content::Position);
        let json = Json { format: FORMAT, game: &self.game, engine: &self.engine, content };
        serde_json::to_string_pretty(&json).expect("the records have a JSON form")
    }

    /// Writes `why.json`, `why.csv`, `causes.csv` and the page.
    pub fn write(&self, output: &Output) -> Result<(), WriteError> {
        output.write("why.json", self.to_json() + "\n")?;
        output.table("why.csv", &self.position_table())?;
        output.table("causes.csv", &self.cause_table(|count| &count.cause))?;
        output.page("report.html", self.page())
    }

    fn single(&self) -> Option<&Explanation> {
        self.explanations.first().filter(|_| self.positions == 1)
    }

    fn misses(&self) -> impl Iterator<Item = &Explanation> {
        self.explanations.iter().filter(|explanation| explanation.cause != Cause::Plays)
    }

    /// The commonest cause first.
    fn cause_counts(&self) -> Vec<CauseCount> {
        let mut cause_counts: Vec<CauseCount> = Vec::new();
        for miss in self.misses() {
            let cause = miss.cause_key();
            let at = cause_counts.iter().position(|count| count.cause == cause).unwrap_or_else(|| {
                cause_counts.push(CauseCount { cause, words: miss.cause_words(), ..CauseCount::default() });
                cause_counts.len() - 1
            });
            cause_counts[at].misses += 1;
            if miss.cause == Cause::Technique {
                *cause_counts[at].confirmed.get_or_insert(0) += usize::from(miss.confirmed);
            }
        }
        cause_counts.sort_by_key(|count| Reverse(count.misses));
        cause_counts
    }

    fn cause_table(&self, name: fn(&CauseCount) -> &str) -> Table {
        let rows = self.cause_counts().into_iter().map(|count| row![name(&count), count.misses, count.confirmed]);
        Table::new(["cause", "misses", "confirmed"]).rows(rows)
    }

    fn position_table(&self) -> Table {
        let rows = self.explanations.iter().map(|it| {
            let cause = serde_json::json!(it.cause);
            let asked = row![it.index, &it.id, &it.position, &it.wanted, &it.best_move, it.depth, cause.as_str()];
            let found = row![it.technique.as_ref(), it.found_without, it.found_at, it.line.join(" ")];
            [asked, found, row![it.confirmed, it.lossless_solves]].concat()
        });
        let header = "index id position move best_move depth cause technique found_without found_at line";
        Table::new(header.split(' ').chain(["confirmed", "lossless_solves"])).rows(rows)
    }

    fn miss_table(&self) -> Table {
        let rows = self.misses().zip(1..).map(|(it, line)| {
            row![
                Cell::from(it.index).leading_to(&format!("line={line}")),
                &it.id,
                &it.wanted_name,
                &it.best_move_name,
                it.depth,
                it.cause_words(),
                it.proof_words()
            ]
        });
        Table::new(["index", "id", "wanted", "played", "depth", "cause", "confirmed by"]).rows(rows)
    }

    fn sentences(&self) -> Vec<String> {
        let (asked, misses) = (counted(self.explanations.len(), "position"), self.misses().count());
        let count = |is_counted: fn(&Explanation) -> bool| self.misses().filter(|it| is_counted(it)).count();
        let (confirmed, blamed) = (count(|it| it.confirmed), count(|it| it.cause == Cause::Technique));
        let confirmed = (blamed > 0).then(|| {
            let named = counted(blamed, "position");
            let rest = if confirmed < blamed { " In the rest it is only a suspect." } else { "" };
            format!(
                "Pruning is named for {named}, and a search without it plays the move in {confirmed} of {blamed}.{rest}"
            )
        });
        let cleared =
            Some(count(|it| it.lossless_solves == Some(false) && !it.confirmed)).filter(|&cleared| cleared > 0);
        let cleared = cleared.map(|it| {
            format!("In {}, a search of the same depth without pruning misses it too.", counted(it, "position"))
        });
        let unasked =
            (self.unasked > 0).then(|| format!("Left out: {} with no best move.", counted(self.unasked, "position")));
        let finding = match self.explanations[..] {
            [] => "No position has an answer.".to_owned(),
            _ => format!("{} misses the move in {misses} of {asked}, at {}.", self.engine, self.limits),
        };
        [Some(finding), confirmed, cleared, unasked].into_iter().flatten().collect()
    }

    fn failure_note(&self) -> Option<String> {
        let (first, failed) = (self.failures.first()?, counted(self.failures.len(), "position"));
        Some(format!("Left out: {failed} that failed. The first is {first}"))
    }
}

impl fmt::Display for WhyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = |sentences: Vec<String>| sentences.iter().map(|it| one_line(it)).collect::<Vec<_>>().join("\n");
        let table = |table: Table| (!table.is_empty()).then(|| table.to_string());
        let blocks = match self.single() {
            Some(explanation) => {
                vec![Some(lines(explanation.sentences(&self.engine))), table(explanation.node_table())]
            }
            None => vec![
                Some(lines(self.sentences())),
                table(self.cause_table(|count| &count.words)),
                table(self.miss_table()),
            ],
        };
        let blocks = [self.failure_note().map(|note| one_line(&note))].into_iter().chain(blocks);
        f.write_str(&blocks.flatten().chain(self.partial_note.clone()).collect::<Vec<_>>().join("\n\n"))
    }
}
