//! The chess engines, through the crate's public interface.

mod rules;
mod specs;
mod truth;

use plybench_engines::{Analysis, Control, Limits, Spec, presets};
use plybench_positions::{GameKind, Position};

fn position(fen: &str) -> Position {
    Position::parse(GameKind::Chess, fen).unwrap()
}

fn analyse(spec: &str, position: &Position, limits: Limits) -> Analysis {
    let mut engine = Spec::parse(spec, GameKind::Chess).unwrap().build().unwrap();
    engine.analyse(position, &limits, Control::default()).unwrap()
}

fn preset_names() -> impl Iterator<Item = &'static str> {
    presets(GameKind::Chess).into_iter().map(|preset| preset.name)
}
