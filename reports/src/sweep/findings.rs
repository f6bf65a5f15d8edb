//! What a sweep shows, in sentences.

use super::{Sweep, SweepPoint};
use crate::format;
use crate::kit::extremes::Extreme;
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

    /// What games show, or else what positions do. Those make no setting the best.
    pub(super) fn answer(&self) -> String {
        self.recommendation().or_else(|| self.strongest()).unwrap_or_else(|| {
            let has_choice = self.contenders().next().is_some();
            self.extremes() + if has_choice { ", but only games can tell which is strongest." } else { "." }
        })
    }

    /// What follows the answer.
    pub(super) fn findings(&self) -> Vec<String> {
        let extremes = self.recommendation().or_else(|| self.strongest()).map(|_| self.extremes() + ".");
        let is_undecided = self.choice.is_none() && self.games.is_none() && self.deciding_commands().is_none();
        let advice = (is_undecided && !self.points.iter().any(|point| point.is_default))
            .then(|| "To compare with the engine as it was given, add --budget 10min.".into());
        let threads = self.has_threads.then(|| THREADS_NOTE.into());
        [self.race_method(), extremes, self.verdicts().finding(), self.basis(), threads, advice]
            .into_iter()
            .flatten()
            .collect()
    }

    /// How to play the settings that the answer puts forward: an introduction, and a command for each.
    pub(super) fn deciding_commands(&self) -> Option<(String, Vec<&str>)> {
        let (points, introduction) = match self.strongest() {
            _ if self.choice.is_some() => return None,
            Some(_) => (Vec::from_iter(self.clear_leader()), "To confirm it in other games:".to_owned()),
            None => {
                let base = if self.points.iter().any(|it| it.is_default) { "the default" } else { "the first setting" };
                (self.contenders().collect(), format!("To decide, add --budget 10min, or play against {base}:"))
            }
        };
        let mut commands: Vec<_> = points.iter().filter_map(|point| point.deciding_command.as_deref()).collect();
        commands.dedup();
        (!commands.is_empty()).then_some((introduction, commands))
    }

    /// The cheapest setting and the most accurate. If both search as the one they would play, those of the others.
    fn contenders(&self) -> impl Iterator<Item = &SweepPoint> {
        let ends = |among: fn(&SweepPoint) -> bool| {
            let points = || self.points.iter().enumerate().filter(|(_, point)| among(point));
            let ends = [best_by(points(), |point| point.work), best_by(points(), inaccuracy)].into_iter().flatten();
            Vec::from_iter(ends.map(|(at, _)| &self.points[at]).filter(|point| point.deciding_command.is_some()))
        };
        let of_all = ends(|_| true);
        if of_all.is_empty() { ends(|point| point.deciding_command.is_some()) } else { of_all }.into_iter()
    }

    fn extremes(&self) -> String {
        let each = |of: fn(&SweepPoint) -> Option<f64>| {
            self.points.iter().filter_map(move |point| Some((self.label(point), of(point)?)))
        };
        let Some([cheapest, _]) = Extreme::both(each(|point| point.work), |work| self.work.show(work)) else {
            return "No settings can be compared".into();
        };
        let accuracies = Extreme::both(each(|point| Some(point.accuracy?.value)), |share| {
            format!("{} {}", format::percent(share, 1), self.doubt().unwrap_or_default())
        });
        let measured = each(|point| point.work).count();
        if measured == 1 {
            return format!("Only {} has results, so no settings are compared", cheapest.who("setting"));
        }
        let tell = |end: &Extreme, verbs, what| match end.names.len() == measured {
            true if measured == 2 => format!("both settings tie in {what} ({})", end.shown),
            true => format!("all {measured} settings tie in {what} ({})", end.shown),
            false => format!("{} ({})", end.told("setting", verbs), end.shown),
        };
        let work = tell(&cheapest, ["needs the least work", "tie for the least work"], "work");
        let accuracy = accuracies.map(|[_, most]| match &most.names[..] {
            [_] if most.names == cheapest.names => format!(" and is the most accurate ({})", most.shown),
            _ => format!(", and {}", tell(&most, ["is the most accurate", "tie as most accurate"], "accuracy")),
        });
        let among = (measured < self.points.len()).then(|| format!(", and of the {measured} settings with results"));
        let (scope, among) = (format::counted(self.positions, "position"), among.unwrap_or_default());
        format!("On {scope}{among}, {work}{}", accuracy.unwrap_or_default())
    }

    fn basis(&self) -> Option<String> {
        self.most_accurate()?;
        let (work, accuracy) = (self.work.title().to_lowercase(), self.accuracy.title());
        let judge = self.judge.as_ref().map(|judge| format!(", as judged by {judge}")).unwrap_or_default();
        let accuracy = accuracy[..1].to_lowercase() + &accuracy[1..] + &judge;
        Some(format!("Work is measured as {work}, and accuracy as {accuracy}."))
    }

    /// Half the width of the 95% interval of the highest accuracy: `±16%`.
    fn doubt(&self) -> Option<String> {
        let best = self.points[self.most_accurate()?.0].accuracy?;
        let doubt = (best.high - best.low) / 2.0;
        Some(format!("±{}", format::percent(doubt, usize::from(doubt < 0.01))))
    }
}
