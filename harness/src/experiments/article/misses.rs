//! Rungs that miss the article, and the settings to try on them.

use anyhow::Result;
use plybench_engines::Spec;
use plybench_positions::GameKind;
use plybench_reports::article::Miss;
use plybench_reports::run::SummaryRow;

use super::rungs;
use crate::experiments::claim_rule::TOLERANCE;
use crate::measure::Measurement;

/// For each rung, the changes that widen its tree and those that narrow it, the likeliest cause first.
const LEVERS: [(&str, &[&str], &[&str]); 7] = [
    ("alphabeta", &["quiescence.exchange=false", "check_extension=true"], &["quiescence=false", "aspiration=true"]),
    (
        "ordered",
        &["ordering.killers=0", "ordering.killers=1", "aspiration=false"],
        &["check_extension=false", "ordering.history=true", "pvs=true", "quiescence=false"],
    ),
    (
        "tt",
        &["tt.cutoffs=false", "ordering.killers=0", "tt.entries=512", "pvs=false"],
        &["tt.entries=1048576", "check_extension=false", "ordering.history=true"],
    ),
    (
        "nmp",
        &["nmp.reduction=1", "nmp.verification_reduction=1", "nmp.recursive=false", "tt.entries=8192"],
        &["nmp.reduction=3", "nmp.verification=false", "check_extension=false", "ordering.history=true"],
    ),
    (
        "lmr-2005",
        &["lmr.full_moves=12", "nmp.reduction=2", "ordering.history=false"],
        &["lmr.base=200", "check_extension=false", "futility=true", "lmr.pv=true"],
    ),
    ("lmr", &["lmr.growth=20", "lmr.cut_node=0"], &["check_extension=false", "lmr.growth=80", "futility=true"]),
    ("modern", &[], &["check_extension=false", "lmr.growth=80"]),
];

/// The rungs that miss, the widest first, with what was `tried`. The presets are the ladder's first engines.
pub(super) fn find(ladder: &Measurement, tried: &[SummaryRow]) -> Vec<Miss> {
    let rungs = 0..rungs().len().min(ladder.plan.engines.len());
    rungs.filter_map(|rung| Miss::of(ladder.engine_report(rung), TOLERANCE, tried)).collect()
}

/// About `most` engines, each a rung with one setting changed towards the article. Every rung gets a turn.
pub(super) fn variants(misses: &[Miss], most: usize) -> Result<Vec<Spec>> {
    let each = (most / misses.len().max(1)).max(1);
    let mut variants = Vec::new();
    for (rung, is_too_narrow) in misses.iter().map(Miss::rung) {
        variants.extend(changed(rung, is_too_narrow)?.into_iter().take(each));
    }
    Ok(variants)
}

fn changed(rung: &str, is_too_narrow: bool) -> Result<Vec<Spec>> {
    let levers = LEVERS.iter().filter(|(name, ..)| *name == rung);
    let changes = levers.flat_map(|&(_, wider, narrower)| if is_too_narrow { wider } else { narrower });
    let specs = changes.map(|change| Spec::parse(&format!("{rung},{change}"), GameKind::Chess));
    let specs: Vec<Spec> = specs.collect::<Result<_, _>>()?;
    Ok(specs.into_iter().filter(|spec| spec.resolved() != rung).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rung_above_minimax_has_valid_settings_to_try() {
        for rung in &rungs()[1..] {
            assert!(!changed(rung.name, false).unwrap().is_empty(), "{}", rung.name);
            assert!(!changed(rung.name, true).unwrap().is_empty() || rung.name == "modern", "{}", rung.name);
        }
    }
}
