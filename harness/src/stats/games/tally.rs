//! One side's games, in pairs or alone.

use std::ops::AddAssign;

use plybench_reports::matches::Results;

use super::{PAIR_SCORES, Pentanomial};

/// The counts from which all statistics of games derive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) pairs: Pentanomial,
    /// How many of the even pairs were a win and a loss.
    split_pairs: u64,
    /// The losses, draws and wins of the games that are in no pair.
    pub(crate) unpaired: [u64; 3],
}

impl From<Pentanomial> for Tally {
    fn from(pairs: Pentanomial) -> Self {
        Self { pairs, ..Self::default() }
    }
}

impl Tally {
    pub(super) fn of_games(unpaired: [u64; 3]) -> Self {
        Self { unpaired, ..Self::default() }
    }

    /// Adds a pair, from the half points won in each game.
    pub(crate) fn add_pair(&mut self, [first, second]: [usize; 2]) {
        self.pairs.0[first + second] += 1;
        self.split_pairs += u64::from(first.abs_diff(second) == 2);
    }

    /// The same games from the other side.
    #[must_use]
    pub(crate) fn reversed(mut self) -> Self {
        self.pairs.0.reverse();
        self.unpaired.reverse();
        self
    }

    pub(crate) fn games(self) -> u64 {
        2 * self.pairs.pairs() + self.unpaired.iter().sum::<u64>()
    }

    pub(crate) fn results(self) -> Results {
        let ([none, half, _, three_halves, two], games) = (self.pairs.0, self.games());
        let losses = 2 * none + half + self.split_pairs + self.unpaired[0];
        let wins = 2 * two + three_halves + self.split_pairs + self.unpaired[2];
        Results { games, wins, draws: games - wins - losses, losses, strength: self.strength() }
    }

    /// How many independent results there are: pairs, and games in none.
    pub(super) fn units(self) -> u64 {
        self.units_by_score().iter().sum()
    }

    pub(super) fn units_by_score(self) -> [u64; 5] {
        let ([none, half, one, three_halves, two], [lost, drawn, won]) = (self.pairs.0, self.unpaired);
        [none + lost, half, one + drawn, three_halves, two + won]
    }

    /// The games, counted in pairs.
    pub(super) fn size(self) -> f64 {
        self.games() as f64 / 2.0
    }

    /// How much of [`Self::size`] had each of [`PAIR_SCORES`].
    pub(super) fn weights(self) -> [f64; 5] {
        self.counting_a_game_as(0.5)
    }

    /// The variance of a pair's worth of games, if their true mean is `score`.
    pub(super) fn variance_about(self, score: f64) -> f64 {
        // A game moves the total half as far as a pair with the same score does.
        let squares = self.counting_a_game_as(0.25).into_iter().zip(PAIR_SCORES);
        squares.map(|(weight, own)| weight * (own - score).powi(2)).sum::<f64>() / self.size()
    }

    fn counting_a_game_as(self, share: f64) -> [f64; 5] {
        let mut weights = self.pairs.0.map(|count| count as f64);
        weights.iter_mut().step_by(2).zip(self.unpaired).for_each(|(weight, games)| *weight += share * games as f64);
        weights
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.pairs.0.iter_mut().zip(more.pairs.0).for_each(|(count, more)| *count += more);
        self.unpaired.iter_mut().zip(more.unpaired).for_each(|(count, more)| *count += more);
        self.split_pairs += more.split_pairs;
    }
}
