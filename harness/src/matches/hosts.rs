//! Each worker's share of a match, and whether its results stand out from the others'.

use std::collections::BTreeMap;

use plybench_positions::Side;
use plybench_reports::format::{counted, percent};
use plybench_reports::{Table, row};
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal};

use super::game::Pair;

/// The chance that some worker is named by one of the two tests although all are alike.
const FALSE_ALARM: f64 = 0.001;
/// The name for games that a resumed match played without workers.
const HERE: &str = "this machine";

/// The pairs of one pairing: how many, and the sums of the first engine's half points and of their squares.
#[derive(Clone, Copy, Default)]
struct Sums {
    pairs: f64,
    points: f64,
    squares: f64,
}

#[derive(Default)]
struct Share {
    by_pairing: BTreeMap<usize, Sums>,
    pairs: u64,
    half_points: usize,
    /// The pairs with a forfeit, on time or otherwise.
    forfeited: u64,
    clock_factor: Option<f64>,
}

#[derive(Default)]
pub(super) struct Hosts(BTreeMap<String, Share>);

impl Hosts {
    pub(super) fn add(&mut self, pairing: usize, [first, second]: &Pair) {
        let share = self.0.entry(first.host.as_ref().map_or(HERE, |host| &host.name).to_owned()).or_default();
        let earned = first.half_points(Side::White) + second.half_points(Side::Black);
        share.add(pairing, earned, first.forfeit.is_some() || second.forfeit.is_some());
        share.clock_factor = first.host.as_ref().and_then(|host| host.clock_factor);
    }

    /// `workers.csv`, if any played.
    pub(super) fn table(&self) -> Option<Table> {
        let rows = self.0.iter().map(|(name, it)| {
            row![name.as_str(), 2 * it.pairs, score([it]), it.forfeited, it.clock_factor.unwrap_or(1.0)]
        });
        let table = Table::new(["worker", "games", "score", "pairs_with_forfeit", "clock_factor"]).rows(rows);
        self.0.keys().any(|name| name != HERE).then_some(table)
    }

    /// A sentence for each that stands out. The oddest is set aside first, since it makes the others look odd too.
    pub(super) fn notes(&self) -> Vec<String> {
        let scores = self.outliers(chance_of_score, |own, others| {
            let [own, others] = [score([own]), score(others.iter().copied())].map(|score| percent(score, 1));
            format!("the first engine scores {own} there, and {others} on")
        });
        let forfeits = self.outliers(chance_of_forfeits, |own, others| {
            let (forfeited, pairs) = (total(others, |it| it.forfeited), total(others, |it| it.pairs));
            let own = format!("{} of its {}", own.forfeited, counted(own.pairs as usize, "pair"));
            format!("{own} have a forfeit or a loss on time, against {forfeited} of {pairs} on")
        });
        [scores, forfeits].concat()
    }

    fn outliers(
        &self,
        chance: fn(&Share, &[&Share]) -> f64,
        tell: impl Fn(&Share, &[&Share]) -> String,
    ) -> Vec<String> {
        let (mut left, mut notes) = (Vec::from_iter(&self.0), Vec::new());
        // Of two, each is as odd as the other, and the one with fewer games is named.
        left.sort_by_key(|(_, share)| share.pairs);
        while left.len() > 1 {
            let others = |at: usize| Vec::from_iter((0..left.len()).filter(|&it| it != at).map(|it| left[it].1));
            let chances = (0..left.len()).map(|at| (chance(left[at].1, &others(at)) as f32, at));
            let oddest = chances.min_by(|one, other| one.0.total_cmp(&other.0));
            let Some((_, at)) = oddest.filter(|&(chance, _)| f64::from(chance) * (self.0.len() as f64) < FALSE_ALARM)
            else {
                break;
            };
            let difference = tell(left[at].1, &others(at));
            let (name, _) = left.remove(at);
            let rest = if let [(only, _)] = left[..] { only } else { "the others" };
            notes.push(format!("Worker {name} stands out: {difference} {rest}. Its games are counted."));
        }
        notes
    }
}

impl Share {
    fn add(&mut self, pairing: usize, half_points: usize, has_forfeit: bool) {
        let (sums, earned) = (self.by_pairing.entry(pairing).or_default(), half_points as f64);
        *sums = sums.and(Sums { pairs: 1.0, points: earned, squares: earned * earned });
        self.pairs += 1;
        self.half_points += half_points;
        self.forfeited += u64::from(has_forfeit);
    }
}

impl Sums {
    fn and(self, more: Self) -> Self {
        Self { pairs: self.pairs + more.pairs, points: self.points + more.points, squares: self.squares + more.squares }
    }
}

fn total(shares: &[&Share], part: fn(&Share) -> u64) -> u64 {
    shares.iter().map(|share| part(share)).sum()
}

fn score<'a>(shares: impl IntoIterator<Item = &'a Share>) -> f64 {
    let shares = Vec::from_iter(shares);
    total(&shares, |it| it.half_points as u64) as f64 / total(&shares, |it| 4 * it.pairs) as f64
}

/// Of a score so far from the rest, if the pairs of each pairing had been dealt to the workers at random.
fn chance_of_score(own: &Share, others: &[&Share]) -> f64 {
    let (mut excess, mut variance) = (0.0, 0.0);
    for (pairing, own) in &own.by_pairing {
        let all =
            others.iter().filter_map(|other| other.by_pairing.get(pairing)).fold(*own, |all, more| all.and(*more));
        let mean = all.points / all.pairs;
        excess += own.points - own.pairs * mean;
        variance +=
            own.pairs * (all.pairs - own.pairs) / (all.pairs - 1.0).max(1.0) * (all.squares / all.pairs - mean * mean);
    }
    // A few pairs can be far out by their steps alone.
    let distance = (f64::abs(excess) - 1.0).max(0.0) / variance.sqrt();
    if variance > 0.0 { 2.0 * Normal::standard().sf(distance) } else { 1.0 }
}

fn chance_of_forfeits(own: &Share, others: &[&Share]) -> f64 {
    let share = own.pairs as f64 / (own.pairs + total(others, |it| it.pairs)) as f64;
    let spread = Binomial::new(share, own.forfeited + total(others, |it| it.forfeited));
    spread.ok().zip(own.forfeited.checked_sub(1)).map_or(1.0, |(spread, fewer)| spread.sf(fewer))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Workers of 200 pairs each, with these chances to win a half point and to forfeit.
    fn notes(workers: &[(f64, f64)], seed: u64) -> Vec<String> {
        let (mut hosts, mut random) = (Hosts::default(), ChaCha8Rng::seed_from_u64(seed));
        for (number, &(winning, forfeiting)) in workers.iter().enumerate() {
            let share = hosts.0.entry(format!("w{number}")).or_default();
            for _ in 0..200 {
                share.add(0, (0..4).filter(|_| random.random_bool(winning)).count(), random.random_bool(forfeiting));
            }
        }
        hosts.notes()
    }

    #[test]
    fn like_workers_are_seldom_named() {
        assert!((0..200).filter(|&seed| !notes(&[(0.55, 0.02); 8], seed).is_empty()).count() <= 2);
    }

    #[test]
    fn only_the_odd_worker_is_named() {
        for (odd, words) in [((0.7, 0.01), "scores"), ((0.5, 0.2), "forfeit")] {
            let found = notes(&[(0.5, 0.01), odd, (0.5, 0.01), (0.5, 0.01)], 1);
            assert!(
                matches!(&found[..], [only] if only.starts_with("Worker w1 ") && only.contains(words)),
                "{found:?}"
            );
        }
    }
}
