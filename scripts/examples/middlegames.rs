//! Makes the bundled chess suite: from each self-play game, the first middlegame with one clearly best move.
//!
//! Nothing here looks at a branching factor. The committed suite was played and labelled by Stockfish 15.1:
//!
//! `cargo run --release -p plybench-scripts --example middlegames > positions/data/middlegames.epd`

use std::ops::Range;

use anyhow::Result;
use plybench_engines::{Engine, Limits};
use plybench_positions::chess::Position;
use plybench_scripts::generator::Generator;
use plybench_scripts::self_play::{Choice, choose, epd_fields, game_rng, value_of, varied_opening};
use rand::Rng;

const OPENING_PLIES: u32 = 8;
const OPENING_MARGIN: i32 = 40;
/// The ply from which a game is looked at is drawn from here, so that early and late middlegames both appear.
const FIRST_PLY: Range<usize> = 18..44;
const FEWEST_PIECES: u32 = 20;
/// In hundredths of a pawn, as is `CLEAR_LEAD`. A game with a larger advantage is decided.
const LARGEST_ADVANTAGE: i32 = 300;
const CLEAR_LEAD: i32 = 50;
const PLAYING_DEPTH: u32 = 8;
/// The best move must lead at each of these. The shallow ones reject most positions cheaply.
const LABELLING_DEPTHS: [u32; 2] = [7, 12];

fn main() -> Result<()> {
    let Generator { seed, positions, mut engine, credit } =
        Generator::from_arguments([("seed", "1"), ("positions", "32"), ("engine", "uci:stockfish")])?;
    println!("# Self-play middlegames, played and labelled by {credit}; seed {seed}.");
    println!("# Written by scripts/examples/middlegames.rs.");
    let (mut found, mut game) = (0, 0);
    while found < positions {
        game += 1;
        if let Some((position, best)) = first_clear_choice(engine.as_mut(), seed, game)? {
            found += 1;
            println!("{} bm {}; id \"middlegame {found:02}\";", epd_fields(&position), position.san(best));
        }
    }
    Ok(())
}

fn first_clear_choice(engine: &mut dyn Engine, seed: u64, game: u64) -> Result<Option<(Position, cozy_chess::Move)>> {
    let mut rng = game_rng(seed, game);
    let mut position = varied_opening(engine, &mut rng, OPENING_PLIES, OPENING_MARGIN)?;
    let first_ply = rng.random_range(FIRST_PLY);
    while position.outcome().is_none() && position.board().occupied().len() >= FEWEST_PIECES {
        let choice = choose(engine, &position, &Limits::depth(PLAYING_DEPTH))?;
        if choice.value.abs() > LARGEST_ADVANTAGE {
            break;
        }
        if position.moves().len() >= first_ply
            && !is_obvious(engine, &position, &choice)?
            && leads_clearly(engine, &position, choice.best)?
        {
            return Ok(Some((position, choice.best)));
        }
        position.play(choice.best)?;
    }
    Ok(None)
}

/// Answers to a check, recaptures and what one ply finds would be solved by every engine.
fn is_obvious(engine: &mut dyn Engine, position: &Position, choice: &Choice) -> Result<bool> {
    if !position.board().checkers().is_empty() || position.moves().last().is_some_and(|last| last.to == choice.best.to)
    {
        return Ok(true);
    }
    engine.reset()?;
    Ok(choose(engine, position, &Limits::depth(1))?.best == choice.best)
}

fn leads_clearly(engine: &mut dyn Engine, position: &Position, best: cozy_chess::Move) -> Result<bool> {
    for depth in LABELLING_DEPTHS {
        let bar = value_of(engine, position, best, depth)? - CLEAR_LEAD;
        for rival in position.legal_moves().into_iter().filter(|&rival| rival != best) {
            if value_of(engine, position, rival, depth)? > bar {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
