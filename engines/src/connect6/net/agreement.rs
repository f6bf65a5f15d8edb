//! How often the network agrees with people. The games are for this test only: nothing is trained or chosen on them.

use std::path::Path;

use plybench_positions::connect6::{Point, Position, Turn};
use plybench_positions::{GameKind, parse_games};

use super::Network;
use crate::connect6::greedy::greedy_stone;
use crate::connect6::roads::Board;

/// In one game: the turns, and those in which the network's and the greedy stone were played.
#[derive(Clone, Copy, Default)]
struct GameHits {
    turns: f64,
    hits: [f64; 2],
}

impl GameHits {
    fn add(&mut self, played: Turn, guesses: [Option<Point>; 2]) {
        self.turns += 1.0;
        for (hits, guess) in self.hits.iter_mut().zip(guesses) {
            *hits += f64::from(played.points().any(|stone| Some(stone) == guess));
        }
    }
}

/// A percentage of all turns, and half its 95% interval. Turns of one game are alike, so the games are the sample.
fn percentage(games: &[GameHits], hits: fn(&GameHits) -> f64) -> (f64, f64) {
    let turns: f64 = games.iter().map(|game| game.turns).sum();
    let share = games.iter().map(hits).sum::<f64>() / turns;
    let squares: f64 = games.iter().map(|game| (hits(game) - share * game.turns).powi(2)).sum();
    (100.0 * share, 196.0 * squares.sqrt() / turns)
}

#[test]
#[ignore = "needs the games in $SHARED"]
fn the_network_agrees_with_people_more_often_than_the_greedy_choice() {
    let shared = std::env::var_os("SHARED").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared").into());
    let path = Path::new(&shared).join("games/connect6/little-golem.sgf");
    let (mut all, mut quiet) = (Vec::new(), Vec::new());
    for game in parse_games("games", &std::fs::read(path).unwrap(), GameKind::Connect6).unwrap().games {
        let (mut position, mut tallies) = (Position::default(), [GameHits::default(); 2]);
        for &played in game.end().as_connect6().unwrap().turns() {
            // Every game opens in the centre, which would be a free hit.
            if !position.turns().is_empty() {
                let guesses = [Network::bundled().stones(&position).map(|stones| stones.0), greedy_stone(&position)];
                let (board, mover) = (Board::new(&position), position.side_to_move());
                let is_quiet = !board.has_threat(mover) && !board.has_threat(mover.opponent());
                tallies[..=usize::from(is_quiet)].iter_mut().for_each(|tally| tally.add(played, guesses));
            }
            position.play(played).unwrap();
        }
        all.push(tallies[0]);
        quiet.push(tallies[1]);
    }

    for (name, games) in [("all", &all), ("quiet", &quiet)] {
        let turns: f64 = games.iter().map(|game| game.turns).sum();
        let measures: [fn(&GameHits) -> f64; 3] =
            [|game| game.hits[0], |game| game.hits[1], |game| game.hits[0] - game.hits[1]];
        let [net, greedy, lead] =
            measures.map(|hits| percentage(games, hits)).map(|(value, error)| format!("{value:.1} ± {error:.1}"));
        println!("{} games, {turns} {name} turns: net {net}%, greedy {greedy}%, lead {lead} points", games.len());
    }
    // The greedy choice's own lead is 0, so it would fail.
    let (lead, error) = percentage(&all, |game| game.hits[0] - game.hits[1]);
    assert!(lead - error > 0.0, "the lead is {lead:.1} ± {error:.1} points");
}
