//! Whether a change has made an engine weaker or stronger, from games that may end at any time.
//!
//! Equal engines are called different at most one time in 40 each way. A fifth of that risk is spent on stopping early,
//! and the rest on one look at the end, which keeps most of the power for losses that need the whole budget.

use std::cmp::Ordering;

use super::{EloModel, Pentanomial, Sprt};

const RISK_AT_THE_END: f64 = 0.018;
const RISK_OF_STOPPING: f64 = 0.005;
/// The size of change, in Elo, that the early stops are quickest to find.
const LARGE_CHANGE: f64 = 40.0;
/// A rout ends sooner than those stops allow. This is too small to add to the risk.
const DOUBT_OF_A_ROUT: f64 = 1e-6;
/// Games that rule out a loss of this many Elo need not go on.
const SLIGHT_LOSS: f64 = 10.0;

impl Pentanomial {
    /// How the first engine stands to the second, if these games show it.
    pub(crate) fn shown_change(self) -> Option<Ordering> {
        self.shown_change_at(RISK_AT_THE_END)
    }

    /// The same, if luck gives such games less often than `risk`.
    pub(crate) fn shown_change_at(self, risk: f64) -> Option<Ordering> {
        self.lead_and_doubt().filter(|&(_, doubt)| doubt < risk).map(|(lead, _)| lead)
    }

    /// Whether more games would tell nothing that matters.
    pub(crate) fn is_settled(self) -> bool {
        let favours = |truth: f64, other: f64| {
            let test = Sprt::new([truth.min(other), truth.max(other)], [RISK_OF_STOPPING; 2], EloModel::Logistic);
            let llr = test.expect("these bounds are in order").llr(self);
            llr * (truth - other).signum() > -RISK_OF_STOPPING.ln()
        };
        let is_rout = self.lead_and_doubt().is_some_and(|(_, doubt)| doubt < DOUBT_OF_A_ROUT);
        is_rout || favours(-LARGE_CHANGE, 0.0) || favours(LARGE_CHANGE, 0.0) || favours(0.0, -SLIGHT_LOSS)
    }

    /// The same for games that look for a gain, and so need not go on once they rule out a slight one.
    pub(crate) fn is_gain_settled(mut self) -> bool {
        self.0.reverse();
        self.is_settled()
    }

    /// Which way the games lean, and the chance that equals would lean so far.
    fn lead_and_doubt(self) -> Option<(Ordering, f64)> {
        let superiority = self.superiority().or_else(|| self.sweep_superiority())?;
        Some((superiority.total_cmp(&0.5), superiority.min(1.0 - superiority)))
    }

    /// Pairs that all scored alike have no spread to test by. Between equals, each would go that way half the time at most.
    fn sweep_superiority(self) -> Option<f64> {
        let (score, doubt) = (self.score().filter(|&score| score != 0.5)?, 0.5_f64.powf(self.pairs() as f64));
        Some(if score < 0.5 { doubt } else { 1.0 - doubt })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::super::{draw_pair, expected_score};
    use super::*;

    /// Ten minutes of a fast engine on two cores.
    const PAIRS: u64 = 725;
    const DRAWS: f64 = 0.25;

    /// The verdict and the length of each of many trials, in which the first engine leads by `elo`.
    fn trials(elo: f64, count: u64) -> Vec<(Option<Ordering>, u64)> {
        let win = expected_score(elo) - DRAWS / 2.0;
        let game = [1.0 - win - DRAWS, DRAWS, win];
        let mut chances = [0.0; 5];
        (0..9).for_each(|both| chances[both / 3 + both % 3] += game[both / 3] * game[both % 3]);
        let trial = |seed| {
            let (mut random, mut pairs) = (ChaCha8Rng::seed_from_u64(seed), Pentanomial::default());
            // The test is slow to compute, and a look after every pair could only stop a little sooner.
            while pairs.pairs() < PAIRS && !(pairs.pairs() % 25 == 0 && pairs.is_settled()) {
                pairs.0[draw_pair(&chances, &mut random)] += 1;
            }
            (pairs.shown_change(), pairs.pairs())
        };
        (0..count).map(trial).collect()
    }

    fn share(trials: &[(Option<Ordering>, u64)], verdict: Ordering) -> f64 {
        trials.iter().filter(|trial| trial.0 == Some(verdict)).count() as f64 / trials.len() as f64
    }

    #[test]
    fn equal_engines_seldom_differ() {
        let equal = trials(0.0, 600);
        assert!([Ordering::Less, Ordering::Greater].iter().all(|&verdict| share(&equal, verdict) <= 0.03));
    }

    #[test]
    fn a_loss_is_found_and_a_large_one_early() {
        let (small, large) = (trials(-30.0, 100), trials(-80.0, 100));
        assert!(share(&small, Ordering::Less) >= 0.9 && share(&small, Ordering::Greater) == 0.0);
        assert!(share(&large, Ordering::Less) == 1.0);
        assert!(large.iter().filter(|(_, pairs)| *pairs <= PAIRS * 3 / 10).count() >= 95);
    }

    #[test]
    fn a_rout_is_settled_in_twenty_pairs() {
        assert_eq!([19, 20].map(|lost| Pentanomial([lost, 0, 0, 0, 0]).is_settled()), [false, true]);
    }

    #[test]
    fn a_sweep_needs_six_pairs_and_level_pairs_show_nothing() {
        let shown = [[5, 0, 0, 0, 0], [6, 0, 0, 0, 0], [0, 0, 0, 0, 6], [0, 0, 900, 0, 0], [0; 5]];
        let expected = [None, Some(Ordering::Less), Some(Ordering::Greater), None, None];
        assert_eq!(shown.map(|counts| Pentanomial(counts).shown_change()), expected);
    }
}
