//! Finding the strongest of several engines in few games.
//!
//! They play each other, so that every game tells of two, and one fit rates them all. The next pair of games goes to
//! the two whose place is least sure: the least `(gap to the leader + INDIFFERENCE) × √games`. So an engine that is
//! clearly behind gets no more, unless the others become as sure. That is the rule of Locatelli, Gutzeit and Carpentier
//! (2016) for a threshold, with the leader's rating as the threshold.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use plybench_reports::Interval;

use super::{Prior, Tally, ratings};

/// Engines that are closer than this many Elo need not be told apart.
const INDIFFERENCE: f64 = 20.0;
/// A gap after this many pairs is mostly luck, and counts for half.
const FEW_PAIRS: f64 = 5.0;
/// The standard deviation of the Elo that one pair of games shows, if few are drawn.
const ELO_NOISE: f64 = 220.0;
/// The race is over when every place is this many standard deviations sure.
const DECISIVE: f64 = 4.5;
/// Of the engines within this factor of the least sure, the opponent is the one that has been met least.
const AS_DOUBTFUL: f64 = 1.05;
/// The ratings are fitted again when the games have grown by one part in this many.
const FITTED_EVERY: u64 = 24;

/// The games so far. Engine 0 is the one that the ratings are measured from.
pub(crate) struct Race {
    /// From the side of the lower number.
    pairings: BTreeMap<[usize; 2], Pairing>,
    /// For each engine, the pairs that have been handed out, finished or not.
    begun: Vec<u64>,
    ratings: Vec<Interval>,
    finished: u64,
    /// How many had finished at the last fit.
    fitted: u64,
}

#[derive(Default)]
struct Pairing {
    begun: usize,
    games: Tally,
}

impl Race {
    /// There must be two engines at least.
    pub(crate) fn new(engines: usize) -> Self {
        let (begun, ratings) = (vec![0; engines], vec![Interval::exact(0.0); engines]);
        Self { pairings: BTreeMap::new(), begun, ratings, finished: 0, fitted: 0 }
    }

    /// The two that should play next, the lower number first.
    pub(crate) fn next(&self) -> [usize; 2] {
        let mut by_doubt = Vec::from_iter(self.sureness().enumerate());
        // Every rating is only as sure as engine 0's, so that never has less than an even share.
        if self.begun[0] * (self.begun.len() as u64) < self.begun.iter().sum() {
            by_doubt[0].1 = f64::MIN;
        }
        by_doubt.sort_by(|a, b| a.1.total_cmp(&b.1));
        // Equals would otherwise keep meeting in the same twos, which links them to nobody else.
        let [(one, _), (second, least)] = [by_doubt[0], by_doubt[1]];
        let as_doubtful = by_doubt[1..].iter().take_while(|(_, sureness)| *sureness <= least * AS_DOUBTFUL);
        let met = |other: &usize| self.pairings.get(&[one.min(*other), one.max(*other)]).map_or(0, |it| it.begun);
        let other = as_doubtful.map(|&(engine, _)| engine).min_by_key(met).unwrap_or(second);
        [one.min(other), one.max(other)]
    }

    /// Notes that they begin a pair of games, and returns how many they had begun before.
    pub(crate) fn begin(&mut self, engines: [usize; 2]) -> usize {
        engines.iter().for_each(|&engine| self.begun[engine] += 1);
        let begun = &mut self.pairings.entry(engines).or_default().begun;
        std::mem::replace(begun, *begun + 1)
    }

    /// Counts a pair in which the first of them won `lead` more games than it lost.
    pub(crate) fn finish(&mut self, engines: [usize; 2], lead: i8) {
        self.pairings.entry(engines).or_default().games.pairs.0[(lead.clamp(-2, 2) + 2) as usize] += 1;
        self.finished += 1;
    }

    /// Fits the ratings if the games have grown enough to change them.
    pub(crate) fn keep_up(&mut self) {
        if self.finished > self.fitted + self.fitted / FITTED_EVERY {
            self.rate();
        }
    }

    pub(crate) fn rate(&mut self) {
        (self.ratings, self.fitted) = (self.ratings_against(0), self.finished);
    }

    /// A fit of all the games. Each engine also has a win and a loss against an average one, which links them.
    fn ratings_against(&self, origin: usize) -> Vec<Interval> {
        let average = self.begun.len();
        let links = (0..average).map(|engine| ([engine, average], Tally::of_games([1, 0, 1])));
        let games: Vec<_> = self.pairings.iter().map(|(&ends, pairing)| (ends, pairing.games)).chain(links).collect();
        let places = ratings(average + 1, &games, Prior::None, Some(origin));
        places[..average].iter().map(|place| place.rating.expect("all are linked")).collect()
    }

    /// The engines that the games do not show to be weaker than this one.
    pub(crate) fn rivals_of(&self, engine: usize) -> Vec<usize> {
        let ratings = self.ratings_against(engine);
        (0..ratings.len()).filter(|&other| other != engine && ratings[other].high > 0.0).collect()
    }

    /// The most pairs that any two engines have finished.
    pub(crate) fn longest_pairing(&self) -> usize {
        self.pairings.values().map(|it| it.games.pairs.pairs() as usize).max().unwrap_or(0)
    }

    pub(crate) fn games_of(&self, engine: usize) -> u64 {
        self.pairings.iter().filter(|(ends, _)| ends.contains(&engine)).map(|(_, it)| it.games.games()).sum()
    }

    /// An engine's Elo over engine 0 at the last fit, if it has played.
    pub(crate) fn elo(&self, engine: usize) -> Option<Interval> {
        (self.games_of(engine) > 0).then(|| self.ratings[engine])
    }

    /// Of those that have played. A tie, to a thousandth of an Elo, goes to the lower number.
    pub(crate) fn leader(&self) -> usize {
        let rated = (0..self.begun.len()).filter_map(|engine| Some((engine, self.elo(engine)?.value)));
        rated.reduce(|best, next| if next.1 > best.1 + 1e-3 { next } else { best }).map_or(0, |(engine, _)| engine)
    }

    /// Whether no other engine can be stronger than the leader by enough to matter.
    pub(crate) fn is_decided(&self) -> bool {
        self.sureness().all(|sureness| sureness > DECISIVE)
    }

    /// For each engine, the standard deviations by which it is behind the leader, or the leader ahead of the next.
    fn sureness(&self) -> impl Iterator<Item = f64> {
        let values = || self.ratings.iter().map(|rating| rating.value);
        let top_two = |[first, second]: [f64; 2], value: f64| [first.max(value), second.max(value.min(first))];
        let [first, second] = values().fold([f64::MIN; 2], top_two);
        let gaps = values().map(move |value| first - value.min(second));
        let pairs = self.begun.iter().map(|&pairs| pairs as f64);
        gaps.zip(pairs)
            .map(|(gap, pairs)| (gap * pairs / (pairs + FEW_PAIRS) + INDIFFERENCE) * pairs.sqrt() / ELO_NOISE)
    }
}
