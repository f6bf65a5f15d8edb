//! `plybench match`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use plybench_engines::Limits;
use plybench_positions::{GameKind, Position};
use plybench_reports::matches::Anchor;

use super::finish;
use super::sprt::TestArgs;
use crate::cli::options::{SearchArgs, ShardArgs, VenueArgs};
use crate::experiments::history;
use crate::matches::{
    Adjudication, Allowance, Arrangement, Book, Player, ScoreRule, Tablebases, Tournament, parse_anchor, place_of,
    set_anchor,
};
use crate::runner::Status;
use crate::runner::values;

pub(super) const EXAMPLES: &str = "The first engine is the candidate: Elo and the sequential test are from its side.
(In `compare`, the candidate is the second.) Without a limit, each move gets 20k nodes.

Examples:
  plybench match -e lmr -e nmp --games 200
  plybench match -e uci:./new -e uci:./old --tc 10+0.1 --sprt --elo0 0 --elo1 5
  plybench match -e tt,depth=6 -e nmp,depth=6 -e uci:stockfish,nodes=500
  plybench match -e uci:./new -e uci:./v1 -e uci:./v2 --gauntlet --tc 1:00+0.6
  plybench match -e uci:./new -e uci:./old --tc 10+0.1 --sprt --worker local --worker 'ssh box'";

const DEFAULT_GAMES: usize = 100;

#[derive(Debug, clap::Args)]
#[command(mut_arg("sample", |sample| sample.hide(true)))]
pub(super) struct Args {
    /// An engine, the candidate first; more than two play a round robin. `depth=`, `nodes=`, `time=` or `tc=` gives it limits of its own
    #[arg(long = "engine", short, value_name = "SPEC", required = true)]
    engines: Vec<String>,
    /// Slow historical machines, such as `-e belle -e kaissa`, down N times [default: until the fastest has --nodes for
    /// a move, or 200k]
    #[arg(long, value_name = "N", value_parser = values::count)]
    scale_down: Option<u64>,
    /// Play the first engine against each of the others, and those not against each other
    #[arg(long)]
    gauntlet: bool,
    /// Games between each two engines that meet; a larger number extends the match in --out [default: 100; with --sprt, at most two for each opening]
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    games: Option<usize>,
    #[command(flatten)]
    anchor: AnchorArgs,
    #[command(flatten)]
    play: PlayArgs,
    /// Add every line to and from the outside engines to this file, with its time, game and engine
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, help_heading = "Running")]
    #[arg(conflicts_with = "workers")]
    log: Option<PathBuf>,
    #[command(flatten)]
    shard: ShardArgs,
    /// Stop as soon as the games show whether the first engine gains --elo0 or --elo1; exit 1 unless it passes
    #[arg(long, help_heading = "Sequential test")]
    sprt: bool,
    #[command(flatten)]
    test: TestArgs,
}

#[derive(Debug, clap::Args)]
pub(super) struct AnchorArgs {
    /// Give this engine this rating, and the others theirs from it [default: a mean of zero]
    #[arg(long, value_name = "NAME=ELO", value_parser = parse_anchor)]
    pub(super) anchor: Option<Anchor>,
}

/// How games are played, in every command whose jobs they are.
#[derive(Debug, clap::Args)]
pub(super) struct PlayArgs {
    /// Start from these positions or games [default: the bundled book]
    #[arg(long, visible_alias = "book", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    openings: Option<PathBuf>,
    /// Use only this many plies of each opening
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    plies: Option<usize>,
    /// The order of the openings
    #[arg(long, value_enum, ignore_case = true, default_value_t = Order::Random)]
    order: Order,
    /// The seed of the random order
    #[arg(long, value_name = "N", default_value_t = Book::SEED)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) search: SearchArgs,
    /// How far a clock may be overstepped without losing the game
    #[arg(long, value_name = "T", default_value = "50ms", value_parser = values::duration, help_heading = "Limits")]
    time_margin: Duration,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    #[command(flatten)]
    pub(super) venue: VenueArgs,
}

impl PlayArgs {
    /// The limits of an engine that has none of its own.
    pub(super) fn allowance(&self) -> Allowance {
        let limits = Limits { clock: None, ..self.search.limits.given().unwrap_or_default() };
        let shared = Allowance { limits, time_control: self.search.limits.tc.flatten() };
        if shared == Allowance::default() { Limits::nodes(Allowance::USUAL_NODES).into() } else { shared }
    }

    /// A round robin of as many games as `games` asks of the book.
    pub(super) fn tournament(&self, players: Vec<Player>, games: impl Fn(&Book) -> usize) -> Result<Tournament> {
        let (game, reading) = (self.search.game.kind(), self.search.input.reading());
        ensure!(
            reading.sample.is_none(),
            "games take no --sample, since their openings are drawn at random; see --seed"
        );
        let arrangement = Arrangement { plies: self.plies, seed: (self.order == Order::Random).then_some(self.seed) };
        let book = Book::read(self.openings.as_deref(), game, &reading, arrangement)?;
        let games = games(&book);
        if !games.is_multiple_of(2) {
            warn!("games are played in pairs, so there will be {}", games + 1);
        }
        let tournament = Tournament::new(players, book, games, self.adjudication.rules(game));
        let tablebases = self.adjudication.tb.as_deref();
        ensure!(tablebases.is_none() || Position::start(game).as_chess().is_some(), "--tb is for chess");
        let tablebases = tablebases.map(Tablebases::open).transpose()?.map(Arc::new);
        Ok(Tournament { time_margin: self.time_margin, tablebases, ..tournament })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Order {
    Random,
    #[value(alias = "sequential")]
    File,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Ending games early")]
struct AdjudicationArgs {
    /// A win when both engines score one side this far ahead [default in chess: 700]
    #[arg(long, value_name = "SCORE", value_parser = clap::value_parser!(u32).range(1..))]
    resign_score: Option<u32>,
    /// ... for this many moves each
    #[arg(long, value_name = "N", default_value_t = Adjudication::RESIGN.moves, value_parser = clap::value_parser!(u32).range(1..))]
    resign_moves: u32,
    /// A draw when both engines score within this of zero [default in chess: 10]
    #[arg(long, value_name = "SCORE")]
    draw_score: Option<u32>,
    /// ... for this many moves each
    #[arg(long, value_name = "N", default_value_t = Adjudication::DRAW.moves, value_parser = clap::value_parser!(u32).range(1..))]
    draw_moves: u32,
    /// ... and have each played this many beyond the opening
    #[arg(long, value_name = "N", default_value_t = Adjudication::DRAW_AFTER)]
    draw_after: u32,
    /// ... or, as in fastchess, the game is past this move number; a capture or pawn move then restarts the count
    #[arg(long, value_name = "N", conflicts_with = "draw_after")]
    draw_move_number: Option<u32>,
    /// A draw when each engine has played this many moves beyond the opening
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
    /// The true result as soon as the Syzygy tables in this folder have it; divide several folders with `:`
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    tb: Option<String>,
    /// Never end a game early because of the engines' scores, except by a --resign-score or --draw-score that is given
    #[arg(long)]
    no_adjudication: bool,
}

impl AdjudicationArgs {
    fn rules(&self, game: GameKind) -> Adjudication {
        let usual = if self.no_adjudication { Adjudication::default() } else { Adjudication::usual(game) };
        let rule = |score: Option<u32>, usual: Option<ScoreRule>, moves| {
            score.or(usual.map(|rule| rule.score)).map(|score| ScoreRule { score, moves })
        };
        Adjudication {
            resign: rule(self.resign_score, usual.resign, self.resign_moves),
            draw: rule(self.draw_score, usual.draw, self.draw_moves),
            draw_after: self.draw_after,
            draw_move_number: self.draw_move_number,
            max_moves: self.max_moves,
        }
    }
}

pub(super) fn execute(args: Args) -> Result<Status> {
    let sprt = (args.sprt || args.test.is_given()).then(|| args.test.test()).transpose()?;
    ensure!(
        sprt.is_none() || args.shard.shard.is_none(),
        "a sequential test cannot be sharded; shard a match of fixed length, and give its counts to `plybench sprt`"
    );
    let search = &args.play.search;
    let scale = (args.scale_down, search.limits.given().and_then(|limits| limits.nodes));
    let mut players = history::players(&args.engines, search.game.kind(), args.play.allowance(), scale)?;
    let of_builds = leave_out_unbuilt(&mut players, args.gauntlet || sprt.is_some());
    if let Some(anchor) = &args.anchor.anchor {
        place_of("--anchor", &anchor.engine, &players.iter().map(|it| it.name.as_str()).collect::<Vec<_>>())?;
    }
    let games = |book: &Book| args.games.unwrap_or(if sprt.is_some() { 2 * book.len() } else { DEFAULT_GAMES });
    let tournament = args.play.tournament(players, games)?;
    let tournament = Tournament { sprt, gauntlet: args.gauntlet, log: args.log, ..tournament };
    let mut folder = tournament.play(&args.play.venue.add_to(args.shard.options(&search.run)))?;
    args.anchor.anchor.into_iter().try_for_each(|anchor| set_anchor(&mut folder, anchor))?;
    Ok(finish(&folder)?.max(of_builds))
}

/// A commit that did not build costs only its own games, as long as the rest still make the match that was asked for.
fn leave_out_unbuilt(players: &mut Vec<Player>, needs_first: bool) -> Status {
    let is_built = |player: &Player| player.spec.build_failure().is_none();
    let built = players.iter().filter(|player| is_built(player)).count();
    if built == players.len() || built < 2 || (needs_first && !is_built(&players[0])) {
        return Status::Done;
    }
    for unbuilt in players.extract_if(.., |player| !is_built(player)) {
        warn!("{} is left out of the match, since it did not build", unbuilt.name);
    }
    Status::JobsFailed
}
