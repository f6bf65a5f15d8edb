//! The player whose turns the network learns. It never consults the network, so training needs no earlier weights.

use anyhow::{Result, bail};
use plybench_engines::{Control, Engine, Limits, Spec};
use plybench_positions::connect6::{self, Turn};
use plybench_positions::{GameKind, Move, Position};

use crate::Options;

/// The road weights that taught the bundled network. They are fixed here so that tuning the engine changes no game.
const WEIGHTS: &str = "eval.road2=16,eval.road4=40,eval.road5=40,eval.threat=30";

/// Plays a win that `dfs` proves, and otherwise what the tree search chooses.
pub struct Teacher {
    threats: Box<dyn Engine>,
    tree: Box<dyn Engine>,
    limits: Limits,
}

impl Teacher {
    pub fn new(options: &Options) -> Result<Self> {
        let build = |spec: &str| {
            let (preset, changes) = spec.split_once(',').unwrap_or((spec, ""));
            anyhow::Ok(Spec::parse(&format!("{preset},{WEIGHTS},{changes}"), GameKind::Connect6)?.build()?)
        };
        Ok(Self { threats: build("dfs")?, tree: build(&options.teacher)?, limits: Limits::nodes(options.nodes) })
    }

    pub fn choose(&mut self, position: &connect6::Position) -> Result<Turn> {
        let position = Position::Connect6(position.clone());
        let mut analysis = self.threats.analyse(&position, &self.limits, Control::default())?;
        if analysis.score.is_none() {
            analysis = self.tree.analyse(&position, &self.limits, Control::default())?;
        }
        let Some(Move::Connect6(turn)) = analysis.best_move else { bail!("the teacher found no turn") };
        Ok(turn)
    }
}
