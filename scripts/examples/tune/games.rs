//! Self-play, and the training positions that it gives.

use std::ops::Range;

use anyhow::Result;
use cozy_chess::Color;
use plybench_engines::tuning::{self, Features};
use plybench_engines::{Engine, Limits, Spec};
use plybench_positions::chess::Position;
use plybench_positions::{GameKind, Side};
use plybench_scripts::self_play::{choose, game_rng};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::model::expected_score;

/// The settings that are often retuned are fixed here, so that the same seed goes on giving the same weights.
const PLAYER: &str = "modern,tt.entries=49152,lmr.base=80,lmr.growth=45,lmr.history=200,lmr.pv_relief=100,\
                      nmp.depth_divisor=4,ordering.checks=false,see.checks=true,\
                      quiescence.checks=false,check_extension.single_reply=false,rfp.danger=0,lmr.root=100,\
                      lmp.checks=true,check_extension.losing_plies=128,advances=false,futility.bound=false";
/// Random first moves make lopsided games too, from which the values of the pieces are learnt.
const RANDOM_PLIES: Range<u32> = 4..12;
const MOST_PLIES: usize = 300;
/// A lead of this much ends a game.
const DECISIVE: i32 = 1200;
/// The λ of TD(λ): how much a position's target rests on the next one's target, rather than on its own search.
const FORESIGHT: f32 = 0.93;

/// A quiet position, and the score that White went on to get from it.
pub(crate) struct Sample {
    pub(crate) features: Features,
    pub(crate) target: f32,
}

pub(crate) fn play(weights: &[[i16; 2]], seed: u64, games: Range<u64>, nodes: u64) -> Result<Vec<Sample>> {
    let spec = Spec::parse(PLAYER, GameKind::Chess)?;
    let by_game = games.into_par_iter().map(|game| {
        play_one(tuning::engine_with(&spec, weights)?.as_mut(), &mut game_rng(seed, game), &Limits::nodes(nodes))
    });
    Ok(by_game.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn play_one(engine: &mut dyn Engine, rng: &mut ChaCha8Rng, limits: &Limits) -> Result<Vec<Sample>> {
    let mut position = Position::default();
    for _ in 0..rng.random_range(RANDOM_PLIES) {
        if let Some(&random) = position.legal_moves().choose(rng) {
            position.play(random)?;
        }
    }
    let mut searched = Vec::new();
    let mut target = loop {
        if let Some(outcome) = position.outcome() {
            break outcome.winner.map_or(0.5, |winner| f32::from(winner == Side::White));
        }
        let choice = choose(engine, &position, limits).or_else(|_| choose(engine, &position, &Limits::depth(1)))?;
        let (board, us) = (position.board(), position.board().side_to_move());
        let for_white = expected_score(if us == Color::White { choice.value } else { -choice.value } as f32);
        if choice.value.abs() >= DECISIVE || searched.len() >= MOST_PLIES {
            break for_white;
        }
        let is_tactical = board.colors(!us).has(choice.best.to) || choice.best.promotion.is_some();
        let has_bare_king = Color::ALL.iter().any(|&color| board.colors(color).len() == 1);
        let is_usable = board.checkers().is_empty() && !is_tactical && !has_bare_king;
        searched.push((is_usable.then(|| Features::of(board)), for_white));
        position.play(choice.best)?;
    };
    let samples = searched.into_iter().rev().filter_map(|(features, for_white)| {
        target = FORESIGHT * target + (1.0 - FORESIGHT) * for_white;
        Some(Sample { features: features?, target })
    });
    Ok(samples.collect())
}
