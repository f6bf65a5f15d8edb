//! `plybench replay`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use plybench_engines::Limits;
use plybench_positions::{GameKind, Suite, read_games};

use super::history::MachineArgs;
use crate::console::point_to_report;
use crate::history::{Findings, Machine, share_searches};
use crate::measure::{Bench, Contender, Measurement, PositionSet, show_diagnostics};
use crate::options::{GameArgs, InputArgs, LimitArgs, RunArgs, ShardArgs};
use crate::replay::{Replay, Replayed, Replayer, Selection};
use crate::runner::RunFolder;
use crate::status::Status;

/// A game then takes seconds, and Kaissa still gets its whole budget.
const DEFAULT_NODES: u64 = 250_000;
/// The engine for a game that has no machines.
const DEFAULT_ENGINE: &str = "lmr";
/// The terminal gets a row for each move of about one game, or else for each of this many games.
const ROWS_SHOWN: usize = 200;

pub(super) const EXAMPLES: &str = "\
Without -m or -e, all the historical machines take part. A machine stops at its budget or at the limits, whichever
comes first; the default limit is 250k nodes.

Examples:
  plybench replay games.pgn --player \"Deep Blue\"
  plybench replay games.pgn --games 3 --moves 34 --side black --nodes 126M
  plybench replay games.pgn -m kaissa -e modern -e uci:stockfish --depth 10";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A file of games: PGN, or for Connect6, SGF or a competition record
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// Replay as this engine: PRESET[,key=value...], FILE.toml or uci:PATH[,Option=value...]; repeat it for more
    #[arg(long = "engine", short, value_name = "SPEC")]
    engines: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    machines: MachineArgs,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    shard: ShardArgs,
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let (replayers, contenders) = args.replayers()?;
    let file = read_games(&args.file, args.game.kind())?;
    show_diagnostics(&file.diagnostics, args.input.strict)?;
    let games = args.selection.apply(&file.games, args.input.first)?;
    let wanted = |number, ply| {
        games.binary_search_by_key(&number, |game| game.number()).is_ok_and(|at| games[at].is_searched(ply))
    };
    let suite = Suite::of_turns(&args.file.display().to_string(), file, wanted)?;
    let positions = PositionSet::of(vec![suite], args.game.kind(), None);

    let bench = Bench::new(contenders, &positions)?;
    let replay = Replay { move_time: args.machines.move_time(), replayers, games, plan: bench.plan().clone() };
    let folder = RunFolder::open(&replay, args.run.out.as_deref(), args.shard.shard)?;
    present(&folder, &replay, &bench.run(Some(&folder), &args.run)?)
}

impl Args {
    /// Who replays, and the searches that they need.
    fn replayers(&self) -> Result<(Vec<Replayer>, Vec<Contender>)> {
        let limits = self.limits.given().unwrap_or(Limits::nodes(DEFAULT_NODES));
        let machines = self.machines(self.game.kind())?;
        let (models, mut contenders) = share_searches(&machines, self.machines.move_time(), limits, self.game.kind())?;
        let mut replayers: Vec<_> = models.into_iter().map(Replayer::Machine).collect();

        let default = [DEFAULT_ENGINE.to_owned()];
        let engines = if self.engines.is_empty() && machines.is_empty() { &default } else { &self.engines[..] };
        let specs = self.game.specs(engines)?;
        for shared in contenders.iter_mut().filter(|shared| specs.iter().any(|spec| spec.name() == shared.name)) {
            shared.name += " (machines)";
        }
        for spec in specs {
            replayers.push(Replayer::Engine(contenders.len()));
            contenders.push(Contender::new(spec, limits));
        }
        Ok((replayers, contenders))
    }

    fn machines(&self, game: GameKind) -> Result<Vec<Machine>> {
        let mut machines = self.machines.load(game)?.0;
        if self.machines.names.is_empty() {
            let wanted = self.engines.is_empty() || !self.machines.files.is_empty();
            machines.retain(|machine| wanted && !machine.what_if && machine.branching.is_none());
        }
        if let Some(machine) = machines.iter().find(|machine| machine.branching.is_some()) {
            bail!("`{}` assumes a branching factor, so it has no search to replay with", machine.name);
        }
        Ok(machines)
    }
}

pub(super) fn rebuild(folder: &RunFolder) -> Result<Status> {
    let replay: Replay = folder.experiment()?;
    present(folder, &replay, &Measurement::read(folder, replay.plan.clone())?)
}

fn present(folder: &RunFolder, replay: &Replay, measurement: &Measurement) -> Result<Status> {
    let replayed = Replayed::new(replay, measurement)?;
    replayed.write(folder)?;
    out!("{}\n", replayed.headline());
    if replay.games.len() <= ROWS_SHOWN {
        out!("{}\n", replayed.games());
    }
    if (1..=ROWS_SHOWN).contains(&replay.plan.positions()) {
        out!("{}\n", replayed.moves());
    }
    out!("{}\n", replayed.summary());
    replayed.cap_note().into_iter().chain(measurement.partial_note()).for_each(|note| out!("{note}"));
    if replay.replayers.iter().any(|replayer| matches!(replayer, Replayer::Machine(_))) {
        out!("{}", Findings::CAVEAT);
    }
    point_to_report(folder.path());
    Ok(measurement.status())
}
