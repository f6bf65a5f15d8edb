//! What a sweep shows, in sentences.

use super::{Sweep, SweepPoint};
use crate::format;
use crate::paired::THREADS_NOTE;

/// The point that is lowest in `cost`, and how many are as low. A tie goes to the least work, and then to the most
/// accuracy, so that sentences and figures pick the same.
pub(super) fn best_by<'a>(
    points: impl Iterator<Item = (usize, &'a SweepPoint)>,
    cost: impl Fn(&SweepPoint) -> Option<f64>,
) -> Option<(usize, usize)> {
    let rank = |point: &SweepPoint| Some((cost(point)?, point.work, inaccuracy(point)));
    let ranked: Vec<_> = points.filter_map(|(at, point)| Some((rank(point)?, at))).collect();
    let (best, at) = ranked.iter().copied().reduce(|best, next| if next.0 < best.0 { next } else { best })?;
    Some((at, ranked.iter().filter(|(rank, _)| rank.0 == best.0).count()))
}

fn inaccuracy(point: &SweepPoint) -> Option<f64> {
    Some(-point.accuracy?.value)
}

impl Sweep {
    /// Its place, and how many are as accurate.
    pub(super) fn most_accurate(&self) -> Option<(usize, usize)> {
        best_by(self.points.iter().enumerate(), inaccuracy)
    }

    pub(super) fn findings(&self) -> Vec<String> {
        let threads = self.has_threads.then(|| THREADS_NOTE.into());
        [self.extremes(), self.verdicts().finding(), self.basis(), threads, self.strongest()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn extremes(&self) -> Option<String> {
        let (cheapest, as_cheap) = best_by(self.points.iter().enumerate(), |point| point.work)?;
        let (best, as_accurate) = self.most_accurate()?;
        let describe = |point: &SweepPoint| {
            let (work, accuracy) = (self.work.show(point.work?), format::percent(point.accuracy?.value, 1));
            Some(format!("{} ({work}, {accuracy})", self.label(point)))
        };
        let (cheap, good) = (describe(&self.points[cheapest])?, describe(&self.points[best])?);
        let (all, measured) = (self.points.len(), self.points.iter().filter(|point| point.work.is_some()).count());
        let least = if as_cheap > 1 { format!("{cheap}, in a tie of {as_cheap}") } else { cheap };
        let finding = match as_accurate {
            _ if measured == 1 && all > 1 => return Some(format!("Only one setting has results: {good}.")),
            1 if best == cheapest => format!("Least work and most accurate: {least}."),
            1 => format!("Least work: {least}. Most accurate: {good}."),
            _ if as_cheap.min(as_accurate) == all && self.coverage.is_whole() => {
                "No setting makes a difference.".into()
            }
            ties if best == cheapest => {
                format!("Least work: {least}. It is among the {ties} that tie as most accurate.")
            }
            ties => {
                format!("Least work: {least}. {ties} settings tie as most accurate; none needs less work than {good}.")
            }
        };
        Some(if measured < all {
            format!("Only {measured} of {all} settings have results. {finding}")
        } else {
            finding
        })
    }

    fn basis(&self) -> Option<String> {
        let best = self.points[self.most_accurate()?.0].accuracy?;
        let (work, accuracy) = (self.work.title().to_lowercase(), self.accuracy.title());
        let judge = self.judge.as_ref().map(|judge| format!(", as judged by {judge}")).unwrap_or_default();
        let accuracy = accuracy[..1].to_lowercase() + &accuracy[1..] + &judge;
        let doubt = (best.high - best.low) / 2.0;
        Some(format!(
            "This is over {}. Work is measured as {work}, and accuracy as {accuracy}, to within about ±{}.",
            format::counted(self.positions, "position"),
            format::percent(doubt, usize::from(doubt < 0.01))
        ))
    }
}
