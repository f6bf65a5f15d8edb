//! Claims 1 to 6: the branching factor of each rung.

use plybench_engines::presets;
use plybench_positions::GameKind;
use plybench_reports::article::LadderStep;
use plybench_reports::claims::Notation::{Decimals, Percent};
use plybench_reports::claims::{Claim, ClaimMeasure};

use crate::experiments::article::controls::{ALPHA_BETA_STEP, NULL_MOVE_STEP, ORDERING_STEP, REDUCTIONS, TABLE_STEP};
use crate::experiments::article::evidence::Evidence;
use crate::experiments::claim_rule::{Target, context, judged};
use crate::stats::{self, Estimate};

const METHOD: &str = "The preset searches each position, and the branching factors are averaged by their geometric \
    mean.";

pub(super) fn full_width(evidence: &Evidence) -> Claim {
    on_ladder(
        "A search that tries every move has a branching factor of 30 to 40.",
        METHOD,
        vec![rung(evidence, "minimax")],
    )
}

pub(super) fn alpha_beta(evidence: &Evidence) -> Claim {
    let alone = step(evidence, ALPHA_BETA_STEP).and_then(|step| step.summary.ebf_interval());
    let alone = context("EBF of alpha-beta alone, without quiescence", alone, Decimals(2));
    on_ladder(
        "Alpha-beta alone lowers the branching factor to 11 to 14.",
        METHOD,
        vec![rung(evidence, "alphabeta"), alone],
    )
}

pub(super) fn ordering(evidence: &Evidence) -> Claim {
    let limit = ebf(evidence, "minimax").map(|ebf| ebf.map(f64::sqrt));
    let limit = context("the theoretical limit: the square root of minimax's EBF", limit, Decimals(2));
    let statement = "Good move ordering lowers the branching factor to about 6, near the theoretical limit.";
    let method = format!(
        "{METHOD} The theoretical limit is the square root of minimax's factor, but only on minimax's own tree, and \
         if every node has equally many moves. The preset ordered also has quiescence, a check extension and an \
         aspiration window, so it can come out below that limit. Claim 8 compares the two without quiescence and \
         extensions."
    );
    on_ladder(statement, &method, vec![rung(evidence, "ordered"), lowered_by(evidence, ORDERING_STEP), limit])
}

pub(super) fn table(evidence: &Evidence) -> Claim {
    let squared = ebf(evidence, "tt").map(|ebf| ebf.map(|ebf| ebf * ebf));
    let lowers = judged(
        "EBF with the table ÷ EBF without it",
        step(evidence, TABLE_STEP).and_then(|step| step.ratio),
        Decimals(2),
        ("under 1", Target::AtMost(1.0)),
    );
    let two_plies = context("how many times the work grows over two plies", squared, Decimals(1)).beside("about 30");
    let measures = vec![rung(evidence, "tt"), lowers, two_plies];
    on_ladder(
        "Hash tables lower the branching factor to 5.5, so two more plies cost about 30 times the work.",
        METHOD,
        measures,
    )
}

pub(super) fn null_move(evidence: &Evidence) -> Claim {
    let measures = vec![rung(evidence, "nmp"), lowered_by(evidence, NULL_MOVE_STEP)];
    on_ladder("Null move pruning lowers the branching factor to 3.5.", METHOD, measures)
        .remark("The size of nmp's transposition table was chosen after seeing its EBF, so this is not a blind test.")
}

pub(super) fn reductions(evidence: &Evidence) -> Claim {
    let share = evidence.controlled.attribution.as_ref().and_then(|attribution| attribution.share(REDUCTIONS));
    let measures = vec![
        rung(evidence, "lmr-2005"),
        judged("EBF of modern", ebf(evidence, "modern"), Decimals(2), ("under 1.5", Target::AtMost(1.5))),
        judged("the reductions' share of the nodes that lmr saves", share, Percent, ("most", Target::AtLeast(0.5))),
        context("EBF of lmr, for which the article has no figure of its own", ebf(evidence, "lmr"), Decimals(2)),
    ];
    on_ladder(
        "Late move reductions lower the branching factor to 2 at first. In today's programs it is under 1.5, mostly \
         thanks to them.",
        "In the article, the fall to 2 takes some years from the mid-2000s on. The preset lmr-2005 stands for that \
         time, and modern for today. The share is a Shapley share, from searches with every combination of the table, \
         better ordering, null move and reductions. Those go far less deep than today's programs do.",
        measures,
    )
    .remark(
        "The reductions of modern and lmr were chosen after seeing the EBF. So they show what such pruning can do, \
         and are no independent evidence of what other programs do. The EBF also falls as a search gets more nodes, \
         so the verdict is only for the nodes of this run.",
    )
}

fn on_ladder(statement: &str, method: &str, measures: Vec<ClaimMeasure>) -> Claim {
    Claim::new(statement, method, measures, None).shown_in("progression")
}

fn step<'a>(evidence: &'a Evidence, name: &str) -> Option<&'a LadderStep> {
    evidence.controlled.steps.iter().find(|step| step.name == name)
}

fn lowered_by(evidence: &Evidence, name: &str) -> ClaimMeasure {
    let ratio = step(evidence, name).and_then(|step| step.ratio);
    context(format!("EBF with {name} ÷ EBF without it"), ratio, Decimals(2))
}

fn rung(evidence: &Evidence, name: &str) -> ClaimMeasure {
    let (label, ebf) = (format!("EBF of {name}"), ebf(evidence, name));
    match presets(GameKind::Chess).iter().find(|preset| preset.name == name).and_then(|preset| preset.article) {
        Some(article) => judged(label, ebf, Decimals(2), (article.label, Target::Between(article.low, article.high))),
        None => context(label, ebf, Decimals(2)),
    }
}

fn ebf(evidence: &Evidence, engine: &str) -> Option<Estimate> {
    let each: Vec<f64> = evidence.searches(engine).into_iter().filter_map(|search| search?.ebf()).collect();
    stats::geometric_mean_interval(&each)
}
