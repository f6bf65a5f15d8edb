//! Claims 15 and 16: what depth is worth in games.

use plybench_reports::Interval;
use plybench_reports::article::figures;
use plybench_reports::claims::Notation::{Decimals, Percent};
use plybench_reports::claims::{Claim, ClaimMeasure};
use plybench_reports::matches::MatchReport;

use crate::experiments::article::evidence::Evidence;
use crate::experiments::article::games::DepthMatch;
use crate::experiments::article::stages::NMP_BY_THREE;
use crate::experiments::claim_rule::{Target, context, judged};

/// The depths of the article's first and last machine.
const KAISSA_DEPTH: f64 = 5.0;
const DEEP_BLUE_DEPTH: f64 = 12.0;
/// The programs that equalled Deep Blue.
const EXTRA_DEPTH: Target = Target::Between(15.0 / DEEP_BLUE_DEPTH - 1.0, 16.0 / DEEP_BLUE_DEPTH - 1.0);
const LESS_SPEED: Target = Target::Between(125.0 / 4.0, 125.0 / 3.0);

pub(super) fn elo_per_ply(evidence: &Evidence) -> Claim {
    let gains = leads(&evidence.plies);
    let deepest = gains.last().map(|gain| gain.0);
    // A run that stops short of the machines' plies has its deepest to show.
    let from = deepest.map_or(KAISSA_DEPTH + 1.0, |deepest| deepest.min(KAISSA_DEPTH + 1.0));
    let to = deepest.map_or(DEEP_BLUE_DEPTH, |deepest| deepest.min(DEEP_BLUE_DEPTH));
    let within = |from, to| mean(gains.iter().filter(move |gain| (from..=to).contains(&gain.0)).map(|gain| gain.1));
    let name = if from < to {
        format!("Elo that one more ply gains, as a mean over plies {from} to {to}")
    } else {
        format!("Elo that ply {to} gains")
    };
    let fall = within(0.0, from - 1.0).zip(within(from, to)).map(|(low, high)| difference(low, high));
    let mut measures = vec![
        judged(name, within(from, to), Decimals(0), ("150 to 200", Target::Between(150.0, 200.0))),
        judged(
            "how much more Elo each earlier ply gains, on average",
            fall,
            Decimals(0),
            ("above 0", Target::Above(0.0)),
        ),
    ];
    measures.extend(evidence.plies.iter().map(match_measure));
    let method = "The preset tt plays itself at one ply less, and each opening is played with both colours. The \
                  article's figure is compared with plies 6 to 12, which its machines span. An engine tends to gain \
                  more against itself than against others.";
    let statement = "One more ply of depth is worth 150 to 200 Elo, and most at low depths.";
    let claim = Claim::new(statement, &method_of(evidence, method), measures, figures::elo_per_ply(&gains));
    match deepest.filter(|&deepest| deepest < DEEP_BLUE_DEPTH) {
        None => claim,
        Some(deepest) => claim.not_tested(&format!(
            "The article names no depths for its figure, but its machines span plies 6 to 12, and it says that \
             strength grows fastest at first. These matches stop at ply {deepest}; a larger --nodes goes deeper."
        )),
    }
}

pub(super) fn price_of_pruning(evidence: &Evidence) -> Claim {
    let leads = leads(&evidence.equality);
    let base = leads.first().map_or(f64::NAN, |lead| lead.0);
    let extra = match leads[..] {
        [(_, level), (_, deeper)] => plies_to_draw_level(level, deeper),
        _ => None,
    };
    let extra_share = extra.map(|extra| extra.map(|plies| plies / base));
    let saving = extra.and_then(|extra| saving_in_games(evidence, extra));
    let measures = [
        judged("extra depth that nmp needs to be as strong as tt", extra_share, Percent, ("25% to 33%", EXTRA_DEPTH)),
        judged("tt's nodes ÷ nmp's nodes, when they are equally strong", saving, Decimals(1), ("31 to 42", LESS_SPEED)),
        context(
            "depth at which nmp is as strong as tt",
            extra.map(|extra| extra.map(|plies| base + plies)),
            Decimals(2),
        ),
    ];
    let is_beyond = extra.is_some_and(|extra| !(0.0..=1.0).contains(&extra.value));
    let measures = measures.into_iter().map(|measure| measure.extrapolated(is_beyond));
    let measures = measures.chain(evidence.equality.iter().map(match_measure)).collect();
    let engine = evidence.equality.first().map_or(NMP_BY_THREE, |(pairing, _)| pairing.sides[0].0);
    let method = format!(
        "The engine {engine} has null move, and tt has not. It plays tt at the same depth, and again at one ply \
         deeper. They count as equally strong where the line through those two results crosses zero, which is \
         extrapolated if it lies outside them. The article's probes are 3 plies shallower. nmp also has a larger \
         transposition table than tt."
    );
    let statement = "A program whose pruning may overlook moves needs more depth for the same strength (15 or 16 \
                     plies against Deep Blue's 12), but far less speed (3 to 4 million positions a second against 125 \
                     million).";
    let figure = figures::equal_strength(engine, &leads);
    let claim = Claim::new(statement, &method_of(evidence, &method), measures, figure);
    if base < DEEP_BLUE_DEPTH {
        return claim.not_tested(&format!(
            "The article compares at depth 12, and these matches are at depth {base}. A shallower search has room for \
             fewer passes, so null move may both lose less and save less there."
        ));
    }
    claim
}

pub(super) fn method_of(evidence: &Evidence, method: &str) -> String {
    if evidence.is_full {
        method.to_owned()
    } else {
        format!("This needs games, which only reproduce --full plays. {method}")
    }
}

/// The first side's depth and lead in each match.
fn leads(matches: &[(DepthMatch, MatchReport)]) -> Vec<(f64, Interval)> {
    let lead =
        |(pairing, report): &(DepthMatch, MatchReport)| Some((pairing.sides[0].1.into(), report.first.strength.elo()?));
    matches.iter().filter_map(lead).collect()
}

fn match_measure((pairing, report): &(DepthMatch, MatchReport)) -> ClaimMeasure {
    let ([(first, depth), (second, other_depth)], games) = (pairing.sides, report.first.games);
    let name = format!("Elo of {first} at depth {depth} against {second} at {other_depth}, in {games} games");
    context(name, report.first.strength.elo(), Decimals(0))
}

/// The mean of independent estimates.
fn mean(estimates: impl Iterator<Item = Interval> + Clone) -> Option<Interval> {
    let count = estimates.clone().count() as f64;
    let sum = estimates.reduce(|sum, next| difference(sum, falling(next, |elo| -elo)))?;
    Some(sum.map(|sum| sum / count))
}

/// The difference of two independent estimates.
pub(super) fn difference(left: Interval, right: Interval) -> Interval {
    let value = left.value - right.value;
    let below = libm::hypot(left.value - left.low, right.high - right.value);
    let above = libm::hypot(left.high - left.value, right.value - right.low);
    Interval::new(value, value - below, value + above)
}

/// Where the line through the leads at the same depth and one ply deeper crosses zero, in plies beyond the first.
///
/// Each end takes both leads at their own ends, which errs on the wide side.
fn plies_to_draw_level(level: Interval, deeper: Interval) -> Option<Interval> {
    let crossing =
        |level: f64, deeper: f64| Some(level / (level - deeper)).filter(|at| deeper > level && at.is_finite());
    let value = crossing(level.value, deeper.value)?;
    let low = crossing(level.high, deeper.high).map_or(f64::NEG_INFINITY, |low| low.min(value));
    Some(Interval::new(value, low, crossing(level.low, deeper.low).map_or(f64::INFINITY, |high| high.max(value))))
}

/// `tt`'s nodes a move over those of `nmp` with `extra` plies more, which lie on a logarithmic line between the matches.
fn saving_in_games(evidence: &Evidence, extra: Interval) -> Option<Interval> {
    let saving = |index: usize| {
        let engines = &evidence.equality.get(index)?.1.engines;
        Some(engines.get(1)?.mean_nodes? / engines.first()?.mean_nodes?)
    };
    let (level, deeper) = (saving(0)?, saving(1)?);
    Some(falling(extra, |plies| level * libm::pow(deeper / level, plies)))
}

/// The interval after a function that falls.
fn falling(interval: Interval, function: impl Fn(f64) -> f64) -> Interval {
    Interval::new(function(interval.value), function(interval.high), function(interval.low))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equality_lies_where_the_line_through_two_matches_crosses_zero() {
        let plies = plies_to_draw_level(Interval::new(-50.0, -100.0, 0.0), Interval::new(150.0, 100.0, 200.0));
        assert_eq!(plies, Some(Interval::new(0.25, 0.0, 0.5)));
        assert_eq!(plies_to_draw_level(20.0.into(), 10.0.into()), None);
        let unbounded =
            plies_to_draw_level(Interval::new(-50.0, -90.0, 0.0), Interval::new(50.0, -95.0, f64::INFINITY));
        assert_eq!(unbounded.map(|plies| (plies.value, plies.high)), Some((0.5, f64::INFINITY)));
    }

    #[test]
    fn the_errors_of_a_difference_add_in_quadrature() {
        let (left, right) = (Interval::new(300.0, 270.0, 330.0), Interval::new(200.0, 160.0, 240.0));
        assert_eq!(difference(left, right), Interval::new(100.0, 50.0, 150.0));
        assert_eq!(mean([left, right].into_iter()), Some(Interval::new(250.0, 225.0, 275.0)));
    }
}
