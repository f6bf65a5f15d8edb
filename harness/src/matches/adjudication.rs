//! Ending games whose result is no longer in doubt.

use plybench_engines::Score;
use plybench_positions::{GameKind, Outcome, Position, Side};
use serde::{Deserialize, Serialize};

use super::tablebases::TableSet;

/// A score that both engines must report for some moves each in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ScoreRule {
    pub(crate) score: u32,
    pub(crate) moves: u32,
}

/// When a game is ended early. Moves are counted for each side, from the end of the opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Adjudication {
    /// A win when both agree that the same side leads by at least this.
    pub(crate) resign: Option<ScoreRule>,
    /// A draw when both see a lead of at most this, but not before `draw_after` moves.
    pub(crate) draw: Option<ScoreRule>,
    pub(crate) draw_after: u32,
    /// In place of `draw_after`, fastchess's rule: not before the move of this number is over, and the count of level
    /// scores starts again with each capture or pawn move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) draw_move_number: Option<u32>,
    /// A draw after this many moves.
    pub(crate) max_moves: Option<u32>,
}

impl Adjudication {
    pub(crate) const RESIGN: ScoreRule = ScoreRule { score: 700, moves: 3 };
    pub(crate) const DRAW: ScoreRule = ScoreRule { score: 10, moves: 8 };
    pub(crate) const DRAW_AFTER: u32 = 34;

    /// The usual rules. Only chess has a unit of score that all engines share.
    pub(crate) fn usual(game: GameKind) -> Self {
        let by_score = game.facts().adjudicates_by_score;
        let (resign, draw) = (by_score.then_some(Self::RESIGN), by_score.then_some(Self::DRAW));
        Self { resign, draw, draw_after: Self::DRAW_AFTER, ..Self::default() }
    }

    /// Judges a game that has reached `position` from the score of each move so far, as [`white_lead`] gives it.
    pub(super) fn judge(&self, position: &Position, leads: &[Option<i64>]) -> Option<Outcome> {
        let has_lasted = |moves: u32| leads.len() / 2 >= moves as usize;
        let holds = |rule: Option<ScoreRule>, test: fn(i64, i64) -> bool| {
            rule.is_some_and(|rule| {
                let mut latest = leads.iter().rev().take((rule.moves as usize).saturating_mul(2));
                has_lasted(rule.moves) && latest.all(|lead| lead.is_some_and(|lead| test(lead, rule.score.into())))
            })
        };
        let may_draw = self.draw_move_number.map_or(has_lasted(self.draw_after), |number| {
            // The capture or pawn move is itself the first ply of the new count.
            let plies = self.draw.map_or(0, |rule| (rule.moves as usize).saturating_mul(2));
            position.move_number() > number as usize && position.quiet_plies().is_none_or(|quiet| quiet + 1 >= plies)
        });
        let (winner, reason) = if holds(self.resign, |lead, score| lead >= score) {
            (Some(Side::White), "adjudicated win")
        } else if holds(self.resign, |lead, score| lead <= -score) {
            (Some(Side::Black), "adjudicated win")
        } else if may_draw && holds(self.draw, |lead, score| lead.abs() <= score) {
            (None, "adjudicated draw")
        } else if self.max_moves.is_some_and(has_lasted) {
            (None, "move limit")
        } else {
            return None;
        };
        Some(Outcome { winner, reason })
    }

    /// The rules in words, for a report.
    pub(super) fn describe(&self, tablebases: Option<&TableSet>) -> String {
        let when = match self.draw_move_number {
            Some(number) => format!("after move {number}, counting anew from each capture or pawn move"),
            None => format!("once each has played {} moves beyond the opening", self.draw_after),
        };
        let rules = [
            tablebases.map(|set| format!("the result by {set}, under the fifty-move rule")),
            self.resign.map(|ScoreRule { score, moves }| {
                format!("a win when both engines score the same side {score} or more ahead for {moves} moves each")
            }),
            self.draw.map(|ScoreRule { score, moves }| {
                format!("a draw when both score within {score} of level for {moves} moves each, {when}")
            }),
            self.max_moves.map(|moves| format!("a draw once each has played {moves} moves beyond the opening")),
        ];
        let rules: Vec<String> = rules.into_iter().flatten().collect();
        if rules.is_empty() { "No game is adjudicated.".into() } else { format!("Adjudication: {}.", rules.join("; ")) }
    }
}

/// The score that `mover` reported, from White's side, with a forced win beyond any threshold.
pub(super) fn white_lead(score: Score, mover: Side) -> i64 {
    let lead = match score {
        Score::Cp(units) => units.into(),
        Score::Mate(moves) if moves > 0 => i64::MAX,
        Score::Mate(_) => -i64::MAX,
    };
    if mover == Side::White { lead } else { -lead }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(rules: Adjudication, leads: &[i64]) -> Option<Option<Side>> {
        judge_at(rules, "0 1", leads)
    }

    fn judge_at(rules: Adjudication, counters: &str, leads: &[i64]) -> Option<Option<Side>> {
        let position = Position::parse(GameKind::Chess, &format!("r3k3/8/8/8/8/8/8/R3K3 w - - {counters}")).unwrap();
        rules.judge(&position, &leads.iter().copied().map(Some).collect::<Vec<_>>()).map(|outcome| outcome.winner)
    }

    #[test]
    fn a_win_needs_both_engines_to_agree_for_long_enough() {
        let rules = Adjudication::usual(GameKind::Chess);
        assert_eq!(judge(rules, &[700; 6]), Some(Some(Side::White)));
        assert_eq!(judge(rules, &[white_lead(Score::Mate(3), Side::Black); 6]), Some(Some(Side::Black)));
        assert_eq!(judge(rules, &[700; 5]), None);
        assert_eq!(judge(rules, &[900, -900].repeat(9)), None);
        assert_eq!(rules.judge(&Position::start(GameKind::Chess), &[Some(900), None].repeat(9)), None);
        assert_eq!(judge(Adjudication::usual(GameKind::Connect6), &[9000; 80]), None);
    }

    #[test]
    fn the_draw_rule_of_fastchess_goes_by_the_move_number_and_starts_again_on_a_capture() {
        let rules = Adjudication { draw_move_number: Some(34), ..Adjudication::usual(GameKind::Chess) };
        assert_eq!(judge_at(rules, "15 35", &[0; 16]), Some(None));
        assert_eq!(judge_at(rules, "15 34", &[0; 99]), None);
        assert_eq!(judge_at(rules, "14 35", &[0; 99]), None);
        assert_eq!(judge_at(rules, "40 35", &[0; 15]), None);
    }

    #[test]
    fn a_draw_needs_a_long_game() {
        let rules = Adjudication::usual(GameKind::Chess);
        assert_eq!((judge(rules, &[-10; 67]), judge(rules, &[-10; 68])), (None, Some(None)));
        assert_eq!(judge(rules, &[11; 200]), None);
        assert_eq!(judge(Adjudication { max_moves: Some(5), ..rules }, &[300; 10]), Some(None));
    }
}
