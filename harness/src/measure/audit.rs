//! Holds the mates that an engine announces against its own lines and against the suite.

use plybench_engines::{Analysis, Iteration, Score};
use plybench_positions::{Move, Position, Record};

use super::search::MateAudit;

/// A mate this short is proved or refuted in under a second by trying every move.
const LONGEST_PROVED: u32 = 3;

/// The audit of a search, and a warning for each kind of fault in it.
pub(super) fn audit(record: &Record, analysis: &Analysis) -> (MateAudit, Vec<String>) {
    let reports = || analysis.iterations.iter().chain(&analysis.last_report);
    // The line that came with the final score, if it begins with the move that was played.
    let line = reports().rfind(|report| report.score == analysis.score).map(|report| &report.line[..]);
    let line = line.filter(|line| line.first() == analysis.best_move.as_ref()).unwrap_or(analysis.best_move.as_slice());
    let mut claims: Vec<_> = reports().map(|report| (report.score, &report.line[..])).collect();
    claims.push((analysis.score, line));
    claims.dedup();
    let wrong = claims.into_iter().rev().find_map(|(score, line)| refutation(record, score?.mate()?, line));
    let wrong = wrong.or_else(|| disproof(&record.position, analysis.score?.mate()?, analysis.best_move?));
    let illegal = reports().find_map(illegal_line);

    let claimed = analysis.score.and_then(Score::mate).filter(|_| wrong.is_none() && illegal.is_none());
    let known = record.dm.filter(|&known| known != 0);
    let audit = MateAudit {
        mate_found: known.map(|_| claimed.is_some()),
        best_mate: known.map(|known| claimed.is_some_and(|claimed| claimed.unsigned_abs() <= known.unsigned_abs())),
        wrong_mate: wrong.is_some(),
        illegal_line: illegal.is_some(),
    };
    let shorter = claimed.zip(known).filter(|(claimed, known)| claimed.unsigned_abs() < known.unsigned_abs());
    let shorter = shorter.filter(|_| record.position.game().facts().mates_are_proved);
    let shorter = shorter.map(|(claimed, known)| format!("its mate in {claimed} is shorter than the suite's {known}"));
    (audit, [wrong, illegal, shorter].into_iter().flatten().collect())
}

fn illegal_line(report: &Iteration) -> Option<String> {
    let (text, ply) = (report.illegal_move.as_ref()?, report.line.len() + 1);
    Some(format!("illegal line at depth {}: `{text}` cannot be played at ply {ply}", report.depth))
}

/// Why a mate in `moves`, negative for the side that is mated, cannot be right. A line may stop short of it.
fn refutation(record: &Record, moves: i32, line: &[Move]) -> Option<String> {
    let mover = record.position.side_to_move();
    let (winner, plies) =
        if moves > 0 { (mover, 2 * i64::from(moves) - 1) } else { (mover.opponent(), -2 * i64::from(moves)) };
    let (mut end, mut played) = (record.position.clone(), 0);
    for &step in line.iter().take(plies as usize) {
        // The loser would claim a draw on the way.
        if played > 0 && end.side_to_move() != winner && end.outcome().is_some() {
            break;
        }
        played += i64::from(end.play(step).is_ok());
    }
    let has_mated = end.outcome().is_some_and(|outcome| outcome.winner == Some(winner));
    let cause = match record.dm {
        _ if !has_mated && (played == plies || end.outcome().is_some()) => "its line does not end in mate".to_owned(),
        Some(0) => "the suite gives a draw".to_owned(),
        Some(known) if known.signum() != moves.signum() => "the suite gives the mate to the other side".to_owned(),
        // Suites hold the shortest mate that was known, so a shorter one may be right, but must be shown.
        Some(known) if moves.unsigned_abs() < known.unsigned_abs() && !is_shown(&record.position, moves, has_mated) => {
            format!("the suite's shortest is {known}, and the engine's line does not prove a shorter one")
        }
        _ => return None,
    };
    Some(format!("wrong mate in {moves}: {cause}"))
}

/// Why a short mate in `moves` does not follow the move that the engine chose, by trying every line.
fn disproof(position: &Position, moves: i32, chosen: Move) -> Option<String> {
    let mut after = position.clone();
    after.play(chosen).ok().filter(|()| position.game().facts().mates_are_proved)?;
    let (board, name) = (&after, position.move_name(chosen));
    let is_forced = match moves.unsigned_abs() {
        length @ 1..=LONGEST_PROVED if moves > 0 => is_mated_within(board, length - 1),
        length @ 1..=LONGEST_PROVED => mates_within(board, length),
        _ => true,
    };
    (!is_forced).then(|| format!("wrong mate in {moves}: after {name} it is not forced"))
}

fn is_shown(position: &Position, moves: i32, line_mates: bool) -> bool {
    let is_forced = if moves > 0 { mates_within } else { is_mated_within };
    !position.game().facts().mates_are_proved
        || line_mates && (moves.unsigned_abs() > LONGEST_PROVED || is_forced(position, moves.unsigned_abs()))
}

fn mates_within(position: &Position, moves: u32) -> bool {
    moves > 0 && successors(position).any(|after| is_mated_within(&after, moves - 1))
}

fn is_mated_within(position: &Position, moves: u32) -> bool {
    match position.outcome() {
        Some(outcome) => outcome.winner.is_some(),
        None => moves > 0 && successors(position).all(|after| mates_within(&after, moves)),
    }
}

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().flatten().filter_map(|step| {
        let mut after = position.clone();
        after.play(step).ok().map(|()| after)
    })
}

#[cfg(test)]
mod tests {
    use plybench_positions::{GameKind, Suite};

    use super::*;

    /// Two rooks mate in two, by 1. Ra7 and 2. Rb8.
    const LADDER: &str = "7k/8/8/8/8/8/R7/1R4K1 w - -";

    fn audited(answer: &str, mate: i32, line: &str) -> (MateAudit, String) {
        let suite = Suite::parse("test", format!("{LADDER} {answer};").as_bytes(), GameKind::Chess).unwrap();
        let (record, mut report) = (&suite.records[0], Iteration::default());
        let mut position = record.position.clone();
        for text in line.split_whitespace() {
            report.line.push(position.parse_move(text).unwrap());
            position.play(*report.line.last().unwrap()).unwrap();
        }
        report.score = Some(Score::Mate(mate));
        let mut analysis = Analysis::default();
        (analysis.best_move, analysis.score, analysis.iterations) = (Some(report.line[0]), report.score, vec![report]);
        let (audit, warnings) = audit(record, &analysis);
        (audit, warnings.join("; "))
    }

    #[test]
    fn a_mate_counts_unless_it_is_refuted() {
        for (answer, mate, line, found, best, warning) in [
            ("dm 2", 2, "Ra7 Kg8 Rb8", true, true, ""),
            ("dm 2", 2, "Ra7", true, true, ""),
            ("dm 2", 4, "Kf1", true, false, ""),
            ("dm 5", 2, "Ra7 Kg8 Rb8", true, true, "shorter than the suite's 5"),
            ("dm 2", 1, "Ra7", false, false, "does not end in mate"),
            ("dm 2", 2, "Ra7 Kg8 Kf1 Kh8 Rb8", false, false, "does not end in mate"),
            ("dm 2", 2, "Kf1", false, false, "after Kf1 it is not forced"),
            ("dm 2", 3, "Rh2 Kg8", false, false, "after Rh2+ it is not forced"),
            ("dm 2", 6, "Rb7 Kg8 Raa7 Kh8 Rb6 Kg8 Rf6 Kh8 Rg6", false, false, "does not end in mate"),
            ("dm 2", 6, "Ra6 Kg8 Ra2 Kh8 Ra6 Kg8 Ra2 Kh8 Ra7 Kg8 Rb8", true, false, ""),
            ("dm 2", 7, "Ra6 Kg8 Ra2 Kh8 Ra6 Kg8 Ra2 Kh8 Ra6 Kg8 Ra7 Kh8 Rb8", false, false, "does not end in mate"),
            ("dm 2", -3, "Ra7", false, false, "the other side"),
            ("dm 2", i32::MIN, "Ra7", false, false, "the other side"),
            ("dm 5", 2, "Ra7", false, false, "does not prove"),
        ] {
            let (audit, warnings) = audited(answer, mate, line);
            assert_eq!((audit.mate_found, audit.best_mate), (Some(found), Some(best)), "{answer}: {mate} {line}");
            assert_eq!((audit.wrong_mate, warnings.is_empty()), (!found, warning.is_empty()), "{warnings}");
            assert!(warnings.contains(warning), "{warnings}");
        }
        assert!(audited("dm 0", 2, "Ra7").0.wrong_mate);
        assert!(audited("bm Ra7", 1, "Ra7").0.wrong_mate);
    }

    #[test]
    fn a_line_that_needs_the_loser_s_help_proves_nothing() {
        let start =
            Suite::parse("test", b"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - dm 9;", GameKind::Chess);
        let record = &start.unwrap().records[0];
        let mut position = record.position.clone();
        let line = ["e5", "f3", "a6", "g4", "Qh4"].map(|text| {
            let step = position.parse_move(text).unwrap();
            position.play(step).map(|()| step).unwrap()
        });
        assert!(refutation(record, 3, &line).unwrap().contains("does not prove"));
    }
}
