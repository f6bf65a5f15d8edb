//! One position of a suite, and what counts as solving it.

use crate::{Move, Position};

/// A position with its expected answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line of the file on which it starts, from 1.
    pub line: usize,
    /// Its name in the file, if it has one. Names may repeat.
    pub id: Option<String>,
    /// The position.
    pub position: Position,
    /// The best moves: any of them solves it.
    pub bm: Vec<Move>,
    /// The moves to avoid.
    pub am: Vec<Move>,
    /// Moves to mate: negative if the side to move is mated, and 0 for a draw.
    pub dm: Option<i32>,
    /// Points for moves, as in STS and MEA suites. Other moves score 0.
    pub points: Vec<(Move, u32)>,
    /// Depths and their perft counts, shallowest first.
    pub perft: Vec<(u32, u64)>,
    /// The expected line of play.
    pub pv: Vec<Move>,
    /// The main comment (`c0`).
    pub comment: Option<String>,
}

impl Record {
    /// A position with no name and no answers.
    pub fn new(line: usize, position: Position) -> Self {
        let (bm, am, points, perft, pv) = Default::default();
        Self { line, id: None, position, bm, am, dm: None, points, perft, pv, comment: None }
    }

    /// Whether the record has an answer that a search can be judged by.
    pub fn has_answer(&self) -> bool {
        self.is_solved_by(None, None).is_some()
    }

    /// Whether a search that chose `chosen` and saw a mate in `mate` moves (negative if mated) solves the position.
    ///
    /// `bm` and `am` decide if there are any. Failing those, the move must have the most points; failing points, the
    /// mate must be for the same side as `dm` and no longer. `None` if the record has no answer, as with `dm 0` alone.
    pub fn is_solved_by(&self, chosen: Option<Move>, mate: Option<i32>) -> Option<bool> {
        if !self.bm.is_empty() || !self.am.is_empty() {
            let is_right = |chosen| (self.bm.is_empty() || self.bm.contains(&chosen)) && !self.am.contains(&chosen);
            return Some(chosen.is_some_and(is_right));
        }
        if let Some(most) = self.max_points() {
            return Some(chosen.is_some() && self.points_for(chosen) == Some(most));
        }
        let dm = self.dm.filter(|&dm| dm != 0)?;
        Some(mate.is_some_and(|mate| mate.signum() == dm.signum() && mate.unsigned_abs() <= dm.unsigned_abs()))
    }

    /// Its position, `bm`, `am`, name and comment as a line of a suite: EPD in chess, and its likeness in other games.
    pub fn text(&self) -> String {
        let text = self.position.text();
        let start = match text.split(' ').collect::<Vec<_>>()[..] {
            [board, side, castling, passing, clock, number] if self.position.as_chess().is_some() => {
                format!("{board} {side} {castling} {passing} hmvc {clock}; fmvn {number};")
            }
            _ => format!("{text};"),
        };
        let moves = [("bm", &self.bm), ("am", &self.am)].into_iter().filter(|(_, moves)| !moves.is_empty());
        let moves = moves.map(|(opcode, moves)| {
            let names: Vec<_> = moves.iter().map(|&listed| self.position.move_name(listed)).collect();
            format!(" {opcode} {};", names.join(" "))
        });
        // These strings have no escapes.
        let plain = |text: &str| {
            text.replace(['"', '“', '”', '„'], "'").replace(|c: char| c.is_control() || ";\\".contains(c), " ")
        };
        let strings = [("id", &self.id), ("c0", &self.comment)].into_iter();
        let strings = strings.filter_map(|(opcode, text)| Some(format!(" {opcode} \"{}\";", plain(text.as_ref()?))));
        [start].into_iter().chain(moves).chain(strings).collect()
    }

    /// Says why the answers cannot all be right, if a move is both best and to be avoided.
    pub(crate) fn check_answers_agree(&self) -> Result<(), String> {
        let both = self.bm.iter().find(|best| self.am.contains(best));
        both.map_or(Ok(()), |&both| Err(format!("`{}` is in both `bm` and `am`", self.position.move_name(both))))
    }

    /// Sets `dm`, unless it already says otherwise.
    pub(crate) fn set_mate(&mut self, moves: i32) -> Result<(), String> {
        match self.dm.replace(moves) {
            Some(earlier) if earlier != moves => Err(format!("the mate is given as both {earlier} and {moves} moves")),
            _ => Ok(()),
        }
    }

    /// Adds a perft count, unless that depth already has another.
    pub(crate) fn add_perft(&mut self, depth: u32, count: u64) -> Result<(), String> {
        match self.perft.iter().find(|&&(earlier, _)| earlier == depth) {
            Some(&(_, earlier)) if earlier != count => return Err(format!("`D{depth}` is both {earlier} and {count}")),
            Some(_) => {}
            None => self.perft.push((depth, count)),
        }
        Ok(())
    }

    /// The points that `chosen` earns, or `None` if the record gives no points.
    pub fn points_for(&self, chosen: Option<Move>) -> Option<u32> {
        let earned = self.points.iter().find(|&&(listed, _)| Some(listed) == chosen);
        (!self.points.is_empty()).then(|| earned.map_or(0, |&(_, points)| points))
    }

    /// The most points that a move can earn, or `None` if the record gives no points.
    pub fn max_points(&self) -> Option<u32> {
        self.points.iter().map(|&(_, points)| points).max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GameKind;

    fn blank() -> (Record, [Move; 3]) {
        let position = Position::start(GameKind::Chess);
        let moves = ["e4", "d4", "a3"].map(|text| position.parse_move(text).unwrap());
        (Record::new(1, position), moves)
    }

    #[test]
    fn best_and_avoid_moves_decide_before_points_and_mates() {
        let (blank, [e4, d4, a3]) = blank();
        assert!(!blank.has_answer());
        let best = Record { bm: vec![e4], points: vec![(e4, 10), (d4, 10)], dm: Some(3), ..blank.clone() };
        assert_eq!([e4, d4].map(|chosen| best.is_solved_by(Some(chosen), None)), [Some(true), Some(false)]);
        assert_eq!([d4, a3].map(|chosen| best.points_for(Some(chosen))), [Some(10), Some(0)]);
        let avoid = Record { am: vec![a3], ..blank.clone() };
        let solved = [Some(e4), Some(a3), None].map(|chosen| avoid.is_solved_by(chosen, None));
        assert_eq!(solved, [Some(true), Some(false), Some(false)]);
        let scored = Record { points: vec![(e4, 7), (d4, 5)], ..blank };
        assert_eq!([e4, d4].map(|chosen| scored.is_solved_by(Some(chosen), None)), [Some(true), Some(false)]);
    }

    #[test]
    fn a_record_of_any_game_reads_back() {
        for &game in GameKind::ALL {
            for mut record in crate::Suite::bundled(game).records {
                (record.id, record.comment) = (Some("a \"b\"; c\n".into()), Some("d".into()));
                let read = crate::Suite::parse("written", record.text().as_bytes(), game).unwrap();
                let [again] = &read.records[..] else { panic!("{}", record.text()) };
                assert_eq!(
                    (again.position.text(), &again.bm, &again.am),
                    (record.position.text(), &record.bm, &record.am)
                );
                assert!(
                    read.warnings.diagnostics.is_empty() && again.id.as_ref().unwrap().starts_with("a 'b'  c"),
                    "{read:?}"
                );
            }
        }
    }

    #[test]
    fn a_mate_must_be_for_the_right_side_and_no_longer() {
        let (blank, [e4, ..]) = blank();
        let solved = |dm, mate| Record { dm: Some(dm), ..blank.clone() }.is_solved_by(Some(e4), mate);
        assert_eq!([solved(3, Some(3)), solved(3, Some(2)), solved(-3, Some(-3))], [Some(true); 3]);
        assert_eq!([solved(3, Some(4)), solved(3, Some(-3)), solved(3, None), solved(-3, Some(3))], [Some(false); 4]);
        assert_eq!(solved(0, None), None);
    }
}
