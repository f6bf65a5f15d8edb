//! `plybench tune`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::finish;
use super::matches::PlayArgs;
use crate::experiments::tune::{Parameter, Tuning};
use crate::matches::{Allowance, Player};
use crate::runner::{Status, values};

pub(super) const EXAMPLES: &str = "Without a limit, each move gets 20k nodes.

Examples:
  plybench tune -e modern --set rfp.margin=0..300 --set lmr.base=0..200 --games 10k
  plybench tune -e uci:./mine --params spsa.txt --games 60k --tc 10+0.1 --out runs/spsa
  plybench match -e runs/spsa/tuned.toml -e uci:./mine --sprt --tc 60+0.6";

#[derive(Debug, clap::Args)]
#[command(mut_arg("sample", |sample| sample.hide(true)))]
#[command(mut_arg("seed", |seed| seed.help("The seed of the random order, and of the random changes that are tried")))]
pub(super) struct Args {
    /// The engine to tune
    #[arg(long, short, value_name = "SPEC")]
    engine: String,
    /// A setting or UCI option to tune, starting from the engine's value; a built-in one needs no range
    #[arg(long = "set", short, value_name = "KEY=MIN..MAX", required_unless_present = "params")]
    sets: Vec<String>,
    /// Tune what this file lists, in OpenBench's lines: name, int or float, start, min, max, c_end, r_end
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    params: Option<PathBuf>,
    /// The number of games to play while tuning
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    games: usize,
    /// Games of the final match against the starting values, or 0 for none [default: a fifth as many, at least 100]
    #[arg(long, value_name = "N", value_parser = size_or_zero, allow_negative_numbers = true)]
    match_games: Option<usize>,
    /// How many times longer each move of that match is, since short games can reward what long ones punish
    #[arg(long, value_name = "N", default_value_t = Allowance::CONFIRMING_FACTOR)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    match_factor: u32,
    /// Let a pair start before the N pairs ahead of it have finished. More keeps more cores busy, but large steps then
    /// overshoot [default: the most that the steps allow]
    #[arg(long, value_name = "N", value_parser = size_or_zero, allow_negative_numbers = true, help_heading = "Running")]
    lag: Option<usize>,
    #[command(flatten)]
    play: PlayArgs,
}

fn size_or_zero(text: &str) -> Result<usize, String> {
    if text.trim() == "0" { Ok(0) } else { values::size(text) }
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let Args { play, games, match_games, match_factor, .. } = args;
    let player = Player::parse(&args.engine, play.search.game.kind(), play.allowance())?;
    let mut parameters = args.params.map_or(Ok(Vec::new()), |path| Parameter::read_all(&path, &player.spec))?;
    for text in &args.sets {
        parameters
            .push(Parameter::parse(text, &player.spec, games.div_ceil(2)).with_context(|| format!("--set {text}"))?);
    }
    let tournament = play.tournament(vec![player], |_| games)?;
    let tuning = Tuning { tournament, parameters, seed: play.seed, lag: args.lag, match_games, match_factor };
    let folder = tuning.play(&play.venue.add_to(play.search.run.options()))?;
    finish(&folder)
}
