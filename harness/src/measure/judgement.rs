//! What a move gives away, in the opinion of a reference engine.

use plybench_engines::Score;
use plybench_positions::GameKind;
use serde::{Deserialize, Serialize};

/// The expected score of a side that leads by the game's decisive score. In chess that is 8 pawns, which makes the
/// curve the one that Lichess fitted to its players' games.
const DECISIVE_EXPECTATION: f64 = 0.95;
/// As a share of the decisive score, the most that any lead or mate counts for: 10 pawns.
const LARGEST_LEAD: f64 = 1.25;
/// A mistake loses this share of the decisive score, a pawn, and this much expected score. The second spares the moves
/// of a game that stays won or lost.
const MISTAKE: Loss = Loss { points: 0.125, expected: 0.05 };

/// The reference's opinion of one move. Its scores are for the side that moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Judgement {
    pub(crate) best_move: String,
    /// The line that it starts, with spaces between the moves. Empty if that move was played, or no line is known.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) best_line: String,
    pub(crate) depth: Option<u32>,
    /// Of the position. An engine may give none for a forced move.
    pub(crate) best_score: Option<Score>,
    /// Of the position after the move; `best_score` if that is the reference's own move.
    pub(crate) score: Option<Score>,
    /// Of the position after the reference's move, which is searched only if the move looks like a mistake.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) second_look: Option<Score>,
    /// Whether it is a mistake only after the moves that led there, as when it allows a third repetition.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) needs_history: bool,
}

/// What a move gives away. It is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Loss {
    /// In the unit of scores: centipawns in chess.
    pub(crate) points: f64,
    /// In expected score, where a win is 1.
    pub(crate) expected: f64,
}

impl Judgement {
    pub(crate) fn loss(&self, game: GameKind) -> Loss {
        self.loss_from(self.best_score, game)
    }

    pub(super) fn looks_like_mistake(&self, game: GameKind) -> bool {
        self.loss(game).is_mistake(game)
    }

    /// A search after the move sees a ply further than one before it, and may find trouble that no move avoids. So
    /// the reference's own move must hold up under the same search.
    pub(crate) fn is_mistake(&self, game: GameKind) -> bool {
        self.looks_like_mistake(game) && self.loss_from(self.second_look, game).is_mistake(game)
    }

    fn loss_from(&self, best: Option<Score>, game: GameKind) -> Loss {
        let Some((best, score)) = best.zip(self.score) else { return Loss::default() };
        let decisive = f64::from(game.facts().decisive_score);
        let largest = decisive * LARGEST_LEAD;
        let [best, score] = [best, score].map(|score| match score {
            Score::Cp(points) => f64::from(points).clamp(-largest, largest),
            Score::Mate(1..) => largest,
            Score::Mate(_) => -largest,
        });
        let odds = DECISIVE_EXPECTATION / (1.0 - DECISIVE_EXPECTATION);
        let expected = |lead: f64| 1.0 / (1.0 + libm::pow(odds, -lead / decisive));
        Loss { points: (best - score).max(0.0), expected: (expected(best) - expected(score)).max(0.0) }
    }
}

impl Loss {
    /// The least that a mistake loses.
    pub(crate) fn of_least_mistake(game: GameKind) -> Self {
        Self { points: MISTAKE.points * f64::from(game.facts().decisive_score), ..MISTAKE }
    }

    fn is_mistake(self, game: GameKind) -> bool {
        let least = Self::of_least_mistake(game);
        self.points >= least.points && self.expected >= least.expected
    }
}

#[cfg(test)]
mod tests {
    use plybench_engines::Score::{Cp, Mate};

    use super::*;

    fn judgement(best: Score, score: Score, second_look: Score) -> Judgement {
        let [best_score, score, second_look] = [best, score, second_look].map(Some);
        Judgement { best_score, score, second_look, ..Judgement::default() }
    }

    #[test]
    fn a_loss_is_bounded_and_follows_lichesss_curve() {
        let loss = |best, score| judgement(best, score, best).loss(GameKind::Chess);
        let pairs = [(Cp(30), Cp(-70)), (Cp(0), Cp(40)), (Mate(2), Cp(1500)), (Mate(2), Mate(-1)), (Cp(0), Mate(0))];
        assert_eq!(pairs.map(|(best, score)| loss(best, score).points), [100.0, 0.0, 0.0, 2000.0, 1000.0]);
        for lead in [50, 300, 1000] {
            let lichess = 1.0 / (1.0 + (-0.003_682_08 * f64::from(lead)).exp()) - 0.5;
            assert!((loss(Cp(lead), Cp(0)).expected - lichess).abs() < 2e-4, "{lead}");
        }
    }

    #[test]
    fn a_mistake_matters_to_the_result_and_could_be_avoided() {
        let cases = [(0, -100, 0), (0, -99, 0), (1000, 800, 1000), (0, -300, -280)];
        let found =
            cases.map(|(best, score, again)| judgement(Cp(best), Cp(score), Cp(again)).is_mistake(GameKind::Chess));
        assert_eq!(found, [true, false, false, false]);
    }
}
