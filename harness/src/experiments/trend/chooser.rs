//! Which two commits should play next. A step is a commit that changed the search.
//!
//! The [`Belief`] only steers. A commit or a range is called worse by its own games, at the risk of [`risk`].

use std::cmp::Ordering;
use std::ops::Range;

use super::belief::{Belief, Reading};

/// The pairs of games between two choices.
pub(super) const BATCH: usize = 24;
/// The variance in Elo² of about a hundred games, by whose result a match is valued.
const MATCH_VARIANCE: f64 = 1000.0;
/// The search ends when a large loss is less likely than this to be still hidden.
const NEGLIGIBLE_CHANCE: f64 = 0.04;
/// Steps are suspected once they seem to lose more than this many Elo, by this many standard deviations.
const SLIGHT_LOSS: f64 = 10.0;
const SUSPICION: f64 = 0.5;
/// After this share of the budget, proving a range comes before narrowing it.
const LATE: f64 = 0.75;

/// The chance of luck below which a match shows a change. It allows for looking after each batch, and for choosing the
/// match among many.
pub(super) fn risk(steps: usize) -> f64 {
    0.02 / steps.max(25) as f64
}

/// The steps that the next batch should span, or `None` if more games would tell little. `spent` is a share of the budget.
pub(super) fn next_match(steps: usize, readings: &[Reading], spent: f64) -> Option<Range<usize>> {
    if readings.is_empty() {
        return (steps > 0).then_some(0..steps);
    }
    let (belief, spans) = (Belief::new(steps, readings), spans(steps));
    let holds_proof = |span: &Range<usize>| {
        let mut proofs = readings.iter().filter(|it| it.shown == Some(Ordering::Less));
        proofs.any(|it| span.start <= it.steps.start && it.steps.end <= span.end)
    };
    let suspicion = |span: &Range<usize>| {
        let total = belief.total(span);
        (-total.mean - SLIGHT_LOSS) / total.variance.sqrt()
    };
    let suspects: Vec<_> = spans.iter().filter(|span| suspicion(span) > SUSPICION && !holds_proof(span)).collect();
    let is_open = belief.chance_of_hidden_loss() > NEGLIGIBLE_CHANCE;
    let nearness_to_proof = |span: &Range<usize>| {
        let played = readings.iter().find(|it| it.steps == *span).map_or(0.0, |it| it.lead.variance.recip());
        -belief.total(span).mean * (played + 4.0 / MATCH_VARIANCE).sqrt()
    };
    best(suspects.iter().copied().filter(|span| span.len() == 1), nearness_to_proof)
        .or_else(|| best(suspects.iter().copied().filter(|_| spent > LATE || !is_open), nearness_to_proof))
        .or_else(|| best(spans.iter().filter(|_| is_open), |span| belief.use_of_match(span, MATCH_VARIANCE)))
}

fn best<'a>(
    spans: impl Iterator<Item = &'a Range<usize>>,
    value: impl Fn(&Range<usize>) -> f64,
) -> Option<Range<usize>> {
    spans.map(|span| (value(span), span)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, span)| span.clone())
}

/// The whole, its halves, their halves and so on. With so few to choose from, each gathers games enough to prove something.
fn spans(steps: usize) -> Vec<Range<usize>> {
    let (mut spans, mut next) = (Vec::from_iter(std::iter::once(0..steps)), 0);
    while let Some(Range { start, end }) = spans.get(next).cloned() {
        if end - start > 1 {
            spans.extend([start..start.midpoint(end), start.midpoint(end)..end]);
        }
        next += 1;
    }
    spans
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;
    use statrs::distribution::{ContinuousCDF, Normal};

    use super::super::belief::Estimate;
    use super::*;

    const STEPS: usize = 20;
    /// Twenty minutes of a fast engine on two cores.
    const BATCHES: usize = 2800 / (2 * BATCH);
    const GAME_DEVIATION: f64 = 310.0;
    const TRIALS: u64 = 60;

    /// The spans that are shown to be worse when the steps are worth these Elo, and the batches that it took.
    fn trial(truth: &[f64], random: &mut ChaCha8Rng) -> (Vec<Range<usize>>, usize) {
        let (normal, variance) = (Normal::standard(), GAME_DEVIATION.powi(2) / (2 * BATCH) as f64);
        let (mut readings, mut batches) = (Vec::<Reading>::new(), 0);
        while batches < BATCHES
            && let Some(steps) = next_match(truth.len(), &readings, batches as f64 / BATCHES as f64)
        {
            let luck = variance.sqrt() * normal.inverse_cdf(random.random());
            let mut lead = Estimate { mean: truth[steps.clone()].iter().sum::<f64>() + luck, variance };
            if let Some(at) = readings.iter().position(|it| it.steps == steps) {
                let earlier = readings.swap_remove(at).lead;
                let weight = variance / (variance + earlier.variance);
                lead = Estimate {
                    mean: lead.mean + weight * (earlier.mean - lead.mean),
                    variance: weight * earlier.variance,
                };
            }
            let is_shown = normal.sf(lead.mean.abs() / lead.variance.sqrt()) < risk(truth.len());
            readings.push(Reading { steps, lead, shown: is_shown.then(|| lead.mean.total_cmp(&0.0)) });
            batches += 1;
        }
        (readings.into_iter().filter(|it| it.shown == Some(Ordering::Less)).map(|it| it.steps).collect(), batches)
    }

    fn share(has_succeeded: impl Fn(&mut ChaCha8Rng) -> bool) -> f64 {
        (0..TRIALS).filter(|&seed| has_succeeded(&mut ChaCha8Rng::seed_from_u64(seed))).count() as f64 / TRIALS as f64
    }

    #[test]
    fn a_loss_of_50_elo_is_named_also_among_gains() {
        for most_gain in [0.0, 15.0] {
            let named = share(|random| {
                let mut truth = [(); STEPS].map(|()| most_gain * random.random::<f64>());
                let planted = random.random_range(0..STEPS);
                truth[planted] = -50.0;
                trial(&truth, random).0.contains(&(planted..planted + 1))
            });
            assert!(named >= 0.75, "{named} among gains of up to {most_gain}");
        }
    }

    #[test]
    fn a_range_without_loss_is_seldom_blamed() {
        assert!(share(|random| !trial(&[0.0; STEPS], random).0.is_empty()) <= 0.05);
    }

    #[test]
    fn small_losses_add_up() {
        assert!(share(|random| trial(&[-4.0; STEPS], random).0.iter().any(|span| span.len() > 1)) >= 0.9);
    }

    #[test]
    fn a_plain_answer_ends_the_games() {
        assert!(share(|random| matches!(trial(&[-200.0], random), (worse, ..=3) if worse.len() == 1)) >= 0.9);
        assert_eq!(next_match(0, &[], 0.0), None);
    }
}
