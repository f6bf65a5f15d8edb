//! Does the work of `run`, `match` or `suite` through the library, for `scripts/measure-commands.py` to time.

use std::path::Path;

use anyhow::{Result, bail};
use plybench::matches::{Player, duel};
use plybench::measure::{Bench, Contender, PositionSet};
use plybench::runner::RunOptions;
use plybench_engines::{Limits, Spec};
use plybench_positions::{GameKind, Suite};

const GAME: GameKind = GameKind::Chess;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let specs = [Spec::parse("modern", GAME)?, Spec::parse("lmr", GAME)?];
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["suite", file] => println!("{} positions", read(file)?.records.len()),
        ["run", file, nodes] => {
            let positions = PositionSet::of(vec![read(file)?], GAME, None);
            let bench = Bench::new(Contender::each(specs, Limits::nodes(nodes.parse()?)), &positions)?;
            println!("{:?}", bench.run(None, &RunOptions::default())?.engine_report(0).summary.mean_depth);
        }
        ["match", games, nodes, out] => {
            let limits = Limits::nodes(nodes.parse()?);
            let players = specs.map(|spec| Player::new(spec, limits));
            println!("{}", duel(players, games.parse()?, &RunOptions::default().in_folder(out))?.report);
        }
        _ => bail!("usage: library suite FILE | run FILE NODES | match GAMES NODES FOLDER"),
    }
    Ok(())
}

fn read(file: &str) -> Result<Suite> {
    Ok(Suite::parse(file, &std::fs::read(Path::new(file))?[..], GAME)?)
}
