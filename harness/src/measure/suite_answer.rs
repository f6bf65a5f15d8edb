//! What a suite expects of a search.

use std::fmt;

use plybench_positions::{Move, Record};
use serde::{Deserialize, Serialize};

/// A position's answer, with its moves as the journal spells them. Files hold it as `bm e2e4 d2d4; dm 3`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct SuiteAnswer {
    pub(crate) best: Vec<String>,
    pub(crate) avoid: Vec<String>,
    /// In moves: negative for the side that is mated, and 0 for a draw.
    pub(crate) mate: Option<i32>,
    pub(crate) points: Vec<(String, u32)>,
}

impl SuiteAnswer {
    pub(super) fn of(record: &Record) -> Self {
        let text = |&listed: &Move| record.position.move_text(listed);
        Self {
            best: record.bm.iter().map(text).collect(),
            avoid: record.am.iter().map(text).collect(),
            mate: record.dm,
            points: record.points.iter().map(|(listed, points)| (text(listed), *points)).collect(),
        }
    }

    /// As [`Record::points_for`].
    pub(crate) fn points_for(&self, chosen: Option<&str>) -> Option<u32> {
        let listed = self.points.iter().find(|(listed, _)| Some(listed.as_str()) == chosen);
        (!self.points.is_empty()).then(|| listed.map_or(0, |&(_, points)| points))
    }
}

impl fmt::Display for SuiteAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points: Vec<_> = self.points.iter().map(|(listed, points)| format!("{listed}={points}")).collect();
        let parts = [
            ("bm", self.best.join(" ")),
            ("am", self.avoid.join(" ")),
            ("dm", self.mate.iter().map(i32::to_string).collect()),
            ("points", points.join(" ")),
        ];
        let given = parts.iter().filter(|(_, operands)| !operands.is_empty());
        f.write_str(&given.map(|(opcode, operands)| format!("{opcode} {operands}")).collect::<Vec<_>>().join("; "))
    }
}

impl From<SuiteAnswer> for String {
    fn from(answer: SuiteAnswer) -> Self {
        answer.to_string()
    }
}

impl TryFrom<String> for SuiteAnswer {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (mut answer, unreadable) = (Self::default(), || format!("`{text}` is not a suite's answer"));
        let worth =
            |entry: &str| entry.rsplit_once('=').and_then(|(it, points)| Some((it.into(), points.parse().ok()?)));
        for part in text.split_terminator("; ") {
            match part.split_once(' ').ok_or_else(unreadable)? {
                ("bm", moves) => answer.best = moves.split(' ').map(str::to_owned).collect(),
                ("am", moves) => answer.avoid = moves.split(' ').map(str::to_owned).collect(),
                ("dm", moves) => answer.mate = Some(moves.parse().map_err(|_| unreadable())?),
                ("points", list) => {
                    answer.points = list.split(' ').map(worth).collect::<Option<_>>().ok_or_else(unreadable)?;
                }
                _ => return Err(unreadable()),
            }
        }
        Ok(answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_s_answer_is_read_whole_and_written_as_it_was() {
        let read = |text: &str| serde_json::from_value::<SuiteAnswer>(text.into());
        for text in ["", "dm 0", "am 11-15", "bm e2e4 a7a8q; am g1f3; dm -3; points e2e4=10 d2d4=3"] {
            assert_eq!(serde_json::to_value(read(text).unwrap()).unwrap(), text);
        }
        let answer = read("bm e2e4; dm -3; points e2e4=10 d2d4=3").unwrap();
        assert_eq!(
            (answer.mate, answer.points_for(Some("d2d4")), answer.points_for(None)),
            (Some(-3), Some(3), Some(0))
        );
        assert_eq!(read("bm e2e4").unwrap().points_for(Some("e2e4")), None);
        assert!(["bm", "dm x", "points e2e4", "pv e2e4"].into_iter().all(|text| read(text).is_err()));
    }
}
