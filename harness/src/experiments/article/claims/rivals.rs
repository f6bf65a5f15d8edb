//! Claims 19 and 20: null move against ProbCut and MultiCut, in chess and in checkers.

use plybench_positions::GameKind::{self, Checkers, Chess};
use plybench_reports::Interval;
use plybench_reports::article::rivals as figures;
use plybench_reports::claims::Notation::{Decimals, Percent};
use plybench_reports::claims::{Claim, ClaimMeasure};
use plybench_reports::format;

use super::strength::{difference, method_of};
use crate::experiments::article::evidence::{Evidence, Rivalry};
use crate::experiments::article::rivals::{BASE, SUCCESSOR, TECHNIQUES};
use crate::experiments::claim_rule::{Target, context, judged};
use crate::stats::{log_ratios, mean_difference};

const GAMES: [GameKind; 2] = [Checkers, Chess];
const NULL_MOVE: usize = 0;
const KINDS_OF_PASS: [&str; 2] = ["without safeguards", "with the tuned settings"];
/// No number of games can show a gain of exactly 0. This is the gain that the presets' own tests look for.
const NEGLIGIBLE_ELO: f64 = 15.0;
const GAINS: (&str, Target) = ("above 0", Target::Above(0.0));

pub(super) fn null_move_in_checkers(evidence: &Evidence) -> Claim {
    let no_use = ("no gain (read as at most 15)", Target::AtMost(NEGLIGIBLE_ELO));
    let mut measures = vec![
        judged(elo_name(evidence, Checkers, NULL_MOVE), elo(evidence, Checkers, NULL_MOVE), Decimals(0), no_use),
        elo_measure(evidence, Chess, NULL_MOVE),
    ];
    let mut bars = Vec::new();
    for Rivalry { game, trees, .. } in GAMES.into_iter().filter_map(|game| rivalry(evidence, game)) {
        for (trees, kind) in trees.iter().zip(KINDS_OF_PASS) {
            let wrong = trees.ratio(|tree| (tree.avoided.wrong_cuts, tree.avoided.cuts));
            measures.push(context(format!("null move cuts that are wrong in {game}, {kind}"), wrong, Percent));
            bars.extend(wrong.map(|wrong| (game.to_string(), kind, wrong.into())));
        }
    }
    measures.extend(GAMES.map(|game| saving_measure(evidence, game, NULL_MOVE)));
    let method = format!(
        "A search with null move plays the same search without it ({BASE}), with equal nodes for each move. Null move \
         was first tuned for each game, on other openings. A cut is wrong if the search that it skipped would have \
         stayed below beta. The safeguards are the verification search, and the ban on passing where zugzwang is \
         likely. Nodes are compared at the last depth that both searches completed."
    );
    let statement = "Null move is of no use where having the move is no advantage, as in checkers.";
    limited(Claim::new(statement, &method_of(evidence, &method), measures, figures::wrong_cuts(&bars)), evidence)
}

pub(super) fn successors(evidence: &Evidence) -> Claim {
    let lead = |game, first: usize, second: usize| {
        let name = format!("Elo gain of {} minus that of {}, in {game}", TECHNIQUES[first], TECHNIQUES[second]);
        let lead = elo(evidence, game, first).zip(elo(evidence, game, second));
        judged(name, lead.map(|(first, second)| difference(first, second)), Decimals(0), GAINS)
    };
    let mut measures = vec![
        judged(elo_name(evidence, Checkers, SUCCESSOR), elo(evidence, Checkers, SUCCESSOR), Decimals(0), GAINS),
        lead(Checkers, SUCCESSOR, NULL_MOVE),
        lead(Chess, NULL_MOVE, 1),
        lead(Chess, NULL_MOVE, 2),
    ];
    let each = || GAMES.into_iter().flat_map(|game| (0..TECHNIQUES.len()).map(move |technique| (game, technique)));
    let others = || each().filter(|&(_, technique)| technique != NULL_MOVE);
    let unjudged = others().filter(|&rival| rival != (Checkers, SUCCESSOR));
    measures.extend(unjudged.map(|(game, technique)| elo_measure(evidence, game, technique)));
    measures.extend(others().map(|(game, technique)| saving_measure(evidence, game, technique)));
    let rows = each().map(|(game, technique)| {
        (game.to_string(), TECHNIQUES[technique], [saving(evidence, game, technique), elo(evidence, game, technique)])
    });
    let method = format!(
        "ProbCut and MultiCut are each tuned, added to the same search and played against it, as null move is for \
         claim 19. For checkers the article needs only one of them to work, so the verdict uses {}, which gained more \
         while they were being tuned.",
        TECHNIQUES[SUCCESSOR]
    );
    let statement = "In checkers, MultiCut or ProbCut take the place of null move. In chess, those two matter less \
                     than null move.";
    let figure = figures::gains(&rows.collect::<Vec<_>>());
    limited(Claim::new(statement, &method_of(evidence, &method), measures, figure), evidence)
}

fn limited(claim: Claim, evidence: &Evidence) -> Claim {
    let Some((challenge, _)) = evidence.challenges.first() else { return claim };
    claim.remark(&format!(
        "The games are played at {} nodes a move, far fewer than tournament programs search, and the checkers engine \
         has no endgame database.",
        format::count(challenge.nodes)
    ))
}

fn rivalry(evidence: &Evidence, game: GameKind) -> Option<&Rivalry> {
    evidence.rivalries.iter().find(|rivalry| rivalry.game == game)
}

/// The lead and the games of a technique's match.
fn played(evidence: &Evidence, game: GameKind, technique: usize) -> Option<(Interval, u64)> {
    let (_, report) = evidence.challenges.iter().find(|(it, _)| it.arena.game == game && it.technique == technique)?;
    Some((report.first.strength.elo()?, report.first.games))
}

fn elo(evidence: &Evidence, game: GameKind, technique: usize) -> Option<Interval> {
    played(evidence, game, technique).map(|(elo, _)| elo)
}

fn elo_name(evidence: &Evidence, game: GameKind, technique: usize) -> String {
    let games = played(evidence, game, technique).map(|(_, games)| format!(", in {} games", format::count(games)));
    format!("Elo that {} gains in {game}{}", TECHNIQUES[technique], games.unwrap_or_default())
}

fn elo_measure(evidence: &Evidence, game: GameKind, technique: usize) -> ClaimMeasure {
    context(elo_name(evidence, game, technique), elo(evidence, game, technique), Decimals(0))
}

/// The share of the nodes that a technique saves, at the last depth that both searches of a position completed.
fn saving(evidence: &Evidence, game: GameKind, technique: usize) -> Option<Interval> {
    let run = rivalry(evidence, game)?.searches.as_ref()?;
    let pairs = run.searches(0).filter(|(_, base)| !base.found_mate()).filter_map(|(position, base)| {
        let rival = run.search(technique + 1, position)?;
        let depth = base.depth()?.min(rival.depth()?);
        Some((base.at_depth(depth)?.nodes? as f64, rival.at_depth(depth)?.nodes? as f64))
    });
    let kept: Interval = mean_difference(&log_ratios(pairs))?.map(libm::exp).into();
    Some(Interval::new(1.0 - kept.value, 1.0 - kept.high, 1.0 - kept.low))
}

fn saving_measure(evidence: &Evidence, game: GameKind, technique: usize) -> ClaimMeasure {
    context(format!("nodes that {} saves in {game}", TECHNIQUES[technique]), saving(evidence, game, technique), Percent)
}
