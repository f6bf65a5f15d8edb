//! A position with its answers, as a baseline holds it.

use anyhow::Result;
use plybench_positions::{GameKind, Move, Position, Record};
use serde::{Deserialize, Serialize};

/// All of a record that a result depends on. Lists of moves have spaces between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StoredPosition {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<String>,
    /// Where it was set up, unless that is where the game begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    moves: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    bm: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    am: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    dm: Option<i32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    points: Vec<(String, u32)>,
}

impl StoredPosition {
    pub(super) fn of(record: &Record) -> Self {
        let (position, setup) = (&record.position, record.position.setup());
        let list =
            |moves: &[Move]| moves.iter().map(|&listed| position.move_text(listed)).collect::<Vec<_>>().join(" ");
        let mut replay = setup.clone();
        let played = position.moves().into_iter().map(|played| {
            let text = replay.move_text(played);
            replay.play(played).expect("these moves were played before");
            text
        });
        Self {
            id: record.id.clone(),
            moves: played.collect::<Vec<_>>().join(" "),
            from: (setup != Position::start(position.game())).then(|| setup.text()),
            bm: list(&record.bm),
            am: list(&record.am),
            dm: record.dm,
            points: record.points.iter().map(|&(listed, points)| (position.move_text(listed), points)).collect(),
        }
    }

    /// Names are left out, since no result depends on them.
    pub(super) fn is_same_as(&self, record: &Record) -> bool {
        *self == Self { id: self.id.clone(), ..Self::of(record) }
    }

    /// The record again. `number` stands for its line.
    pub(super) fn record(&self, number: usize, game: GameKind) -> Result<Record> {
        let mut position = self.from.as_ref().map_or(Ok(Position::start(game)), |text| Position::parse(game, text))?;
        for text in self.moves.split_whitespace() {
            position.play(position.parse_move(text)?)?;
        }
        let list =
            |moves: &str| moves.split_whitespace().map(|text| position.parse_move(text)).collect::<Result<_, _>>();
        let mut record = Record::new(number, position.clone());
        (record.id, record.dm, record.bm, record.am) = (self.id.clone(), self.dm, list(&self.bm)?, list(&self.am)?);
        for (text, points) in &self.points {
            record.points.push((position.parse_move(text)?, *points));
        }
        Ok(record)
    }
}

#[cfg(test)]
mod tests {
    use plybench_positions::Suite;

    use super::*;

    #[test]
    fn positions_answers_and_earlier_moves_survive() {
        let epd = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - bm O-O; am Kd1; dm 9; id \"a\";\n\
                   1r2k3/8/8/8/8/8/8/1R2K1R1 w GBb - c0 \"O-O-O=10, Kf1=3\";";
        let pgn = "[Event \"x\"]\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O O-O 5. Ne1 Ne8 6. Nf3 Nf6 *";
        let chess = [epd, pgn].map(|text| Suite::parse("test", text.as_bytes(), GameKind::Chess).unwrap());
        for record in chess.into_iter().chain([Suite::bundled(GameKind::Connect6)]).flat_map(|suite| suite.records) {
            let back = StoredPosition::of(&record).record(record.line, record.position.game()).unwrap();
            assert_eq!((&back.id, &back.position, back.dm), (&record.id, &record.position, record.dm));
            assert_eq!((back.bm, back.am, back.points), (record.bm, record.am, record.points));
        }
    }
}
