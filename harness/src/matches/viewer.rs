//! A match's games for the board viewer. A page cannot hold the moves of a long match, so it takes the most telling.

use plybench_engines::Score;
use plybench_positions::{GameKind, Side, parse_games};
use plybench_reports::page::Section;
use plybench_reports::page::viewer::{GameList, SearchNumbers, ShownGame, ShownMove};

use super::Plan;
use super::adjudication::white_lead;
use super::game::{Game, Pair};
use crate::measure::{Lines, viewed_game};

const MOST_GAMES: usize = 100_000;
/// Enough for some 200 games, in under a megabyte.
const MOST_MOVES: u64 = 20_000;

/// The section for these jobs and their games, all of which are in `file`.
pub(super) fn section<'a>(plan: &Plan, pairs: impl Iterator<Item = (usize, &'a Pair)>, file: String) -> Section {
    let pairings = plan.pairings();
    let games = pairs.flat_map(|(job, pair)| {
        let [first, second] = pairings[plan.place_of(job).1];
        [(2 * job + 1, [first, second], &pair[0]), (2 * job + 2, [second, first], &pair[1])]
    });
    let mut games: Vec<_> = games.collect();
    let (all, mut moves) = (games.len(), 0);
    games.sort_by_key(|(.., game)| (game.forfeit.is_none(), game.winner.is_none()));
    let with_room = games.into_iter().take(MOST_GAMES).map(|(number, engines, game)| {
        let has_room = moves < MOST_MOVES;
        moves += plies(game);
        (number, engines, game, has_room)
    });
    let mut games: Vec<_> = with_room.collect();
    games.sort_unstable_by_key(|&(number, ..)| number);

    let names: Vec<_> = plan.engines.iter().map(|engine| engine.name.clone()).collect();
    let mut list = GameList::new(viewed_game(plan.game), &names, file);
    for (number, engines, game, has_room) in games {
        let mut shown = ShownGame {
            number,
            engines,
            winner: game.winner.map(|side| engines[usize::from(side == Side::Black)]),
            ending: game.reason.clone(),
            fault: game.forfeit.as_ref().map(|fault| fault.message.clone()),
            plies: plies(game),
            ..ShownGame::default()
        };
        if has_room {
            add_moves(&mut shown, &game.record, plan.game);
        }
        list.push(&shown);
    }
    list.section(all)
}

fn plies(game: &Game) -> u64 {
    game.effort.iter().map(|effort| effort.time_ms.terms()).sum()
}

fn add_moves(shown: &mut ShownGame, record: &str, game: GameKind) {
    let read = parse_games("the journal", record.as_bytes(), game).ok();
    let Some(record) = read.and_then(|read| read.games.into_iter().next()) else { return };
    let mut lines = Lines::new(record.setup());
    for (at, (position, turn)) in record.steps().enumerate() {
        let (mover, thought) = (position.side_to_move(), turn.comment.as_deref().and_then(|it| thought(it, game)));
        let lead = thought.as_ref().and_then(|(score, _)| *score).map(|score| white_lead(score, mover));
        let lead = lead.map(|lead| (lead as f64 / f64::from(game.facts().decisive_score)).clamp(-1.0, 1.0));
        let engine = shown.engines[usize::from(mover == Side::Black)];
        shown.moves.push(ShownMove { engine, numbers: thought.map(|(_, numbers)| numbers), lead });
        lines.play(at, turn.played);
    }
    shown.nodes = lines.nodes;
}

/// Reads back a move's comment, such as `+0.31/12 0.050s, n=48211`. The book's moves have none like it.
fn thought(comment: &str, game: GameKind) -> Option<(Option<Score>, SearchNumbers)> {
    // The last move's comment goes on with how the game ended.
    let words: Vec<&str> = comment.split('(').next()?.split([' ', ',']).collect();
    let seconds = words.iter().find_map(|word| word.strip_suffix('s')?.parse::<f64>().ok())?;
    let (score, depth) = words[0].split_once('/').unwrap_or((words[0], ""));
    let unit = if game.facts().score_unit.is_some() { 100.0 } else { 1.0 };
    let score = match score.split_once('M') {
        Some((sign, plies)) => {
            plies.parse().ok().map(|it: i32| Score::Mate(if sign == "+" { it / 2 + 1 } else { -it / 2 }))
        }
        None => score.parse().ok().map(|units: f64| Score::Cp((units * unit).round() as i32)),
    };
    let numbers = SearchNumbers {
        score: score.map(|score| score.to_string()),
        depth: depth.parse().ok(),
        nodes: words.iter().find_map(|word| word.strip_prefix("n=")?.parse().ok()),
        time_ms: Some(seconds * 1e3).filter(|&time| time > 0.0),
    };
    Some((score, numbers))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use plybench_engines::{Analysis, Iteration};

    use super::*;
    use crate::matches::game::comment;

    #[test]
    fn a_comment_reads_back_as_it_was_written() {
        let scores = [Score::Cp(-57), Score::Cp(0), Score::Mate(1), Score::Mate(3), Score::Mate(-2)];
        for (&game, score) in GameKind::ALL.iter().flat_map(|game| scores.map(|score| (game, score))) {
            let mut analysis = Analysis::default();
            analysis.time = Duration::from_millis(250);
            let silent = SearchNumbers { time_ms: Some(250.0), ..SearchNumbers::default() };
            assert_eq!(thought(&comment(&analysis, game), game), Some((None, silent.clone())));
            let mut iteration = Iteration::default();
            iteration.depth = 12;
            (analysis.score, analysis.nodes, analysis.iterations) = (Some(score), Some(48_211), vec![iteration]);
            let numbers =
                SearchNumbers { score: Some(score.to_string()), depth: Some(12), nodes: Some(48_211), ..silent };
            let written = comment(&analysis, game) + " (loss on time: 3.0s, n=1)";
            assert_eq!(thought(&written, game), Some((Some(score), numbers)));
        }
        assert_eq!(thought("(forfeit: no move in 3s)", GameKind::Chess), None);
    }
}
