//! The matches of `--full`: who plays whom, how deep, and how often.

use anyhow::Result;
use plybench_engines::Limits;
use plybench_reports::history::Machine;

use super::Effort;
use super::rivals::{ARENAS, Challenge};
use super::stages::{NMP_BY_THREE, spec};
use crate::experiments::history::{self, Machines};
use crate::matches::Player;

/// The games at the usual size of `--full`, which come to about 15,000M nodes.
///
/// For claim 15, the deepest first; shallower matches have as many as the last.
const GAMES_FOR_A_PLY: [usize; 3] = [80, 120, 200];
/// For claim 16: at the same depth, and one ply deeper.
const GAMES_FOR_EQUALITY: [usize; 2] = [50, 40];
/// For each match of claims 19 and 20.
const GAMES_FOR_A_RIVAL: usize = 600;
/// For each match of claim 21.
const GAMES_FOR_MACHINES: usize = 40;

/// The same for claims 15 and 16 in a run without controls.
const UNCONTROLLED_GAMES_FOR_A_PLY: [usize; 3] = [100, 200, 300];
const UNCONTROLLED_GAMES_FOR_EQUALITY: [usize; 2] = [240, 100];

/// The machines whose ratings the article lists.
const RATED: [&str; 4] = ["Kaissa", "Belle", "Deep Thought", "Deep Blue"];

/// A match in a folder of its own.
pub(super) trait Fixture {
    fn folder(&self) -> String;
    fn title(&self) -> String;
    fn players(&self) -> Result<[Player; 2]>;
    fn games(&self) -> usize;
}

/// A match between two SPECs, each at a fixed depth.
#[derive(Clone, Copy)]
pub(super) struct DepthMatch {
    pub(super) sides: [(&'static str, u32); 2],
    games: usize,
}

impl Fixture for DepthMatch {
    fn folder(&self) -> String {
        let sides = self.sides.map(|(engine, depth)| format!("{}-{depth}", engine.replace(",nmp.reduction=", "-r")));
        format!("matches/{}", sides.join("-v-"))
    }

    fn title(&self) -> String {
        self.sides.map(|(engine, depth)| format!("{engine} at depth {depth}")).join(" against ")
    }

    fn players(&self) -> Result<[Player; 2]> {
        let [first, second] = self.sides.map(|(engine, depth)| -> Result<_> {
            let name = format!("{engine} at depth {depth}");
            Ok(Player { name, ..Player::new(spec(engine)?, Limits::depth(depth)) })
        });
        Ok([first?, second?])
    }

    fn games(&self) -> usize {
        self.games
    }
}

/// A match between a machine and the one before it, with both budgets over `divisor`.
pub(super) struct MachineMatch {
    pub(super) machines: [Machine; 2],
    pub(super) divisor: u64,
    games: usize,
}

impl Fixture for MachineMatch {
    fn folder(&self) -> String {
        let names = self.machines.each_ref().map(|machine| machine.name.to_lowercase().replace(' ', "-"));
        format!("matches/{}", names.join("-v-"))
    }

    fn title(&self) -> String {
        format!("The model of {} against that of {}", self.machines[0].name, self.machines[1].name)
    }

    fn players(&self) -> Result<[Player; 2]> {
        let [later, earlier] = self.machines.each_ref().map(|machine| history::player(machine, self.divisor));
        Ok([later?, earlier?])
    }

    fn games(&self) -> usize {
        self.games
    }
}

#[derive(Default)]
pub(super) struct Schedule {
    /// `tt` against itself one ply shallower, at each depth that the effort affords, the shallowest first.
    pub(super) plies: Vec<DepthMatch>,
    /// Null move against `tt` at the same depth, and one ply deeper.
    pub(super) equality: Vec<DepthMatch>,
    pub(super) bouts: Vec<MachineMatch>,
    pub(super) challenges: Vec<Challenge>,
}

impl Schedule {
    pub(super) fn new(effort: &Effort, positions: usize, has_controls: bool) -> Result<Self> {
        if !effort.full {
            return Ok(Self::default());
        }
        if !has_controls {
            let (deepest, games) = (effort.match_depth_without_controls(), |usual| effort.games(usual, positions));
            let plies = plies(deepest, UNCONTROLLED_GAMES_FOR_A_PLY.map(games));
            let equality = equality("nmp", deepest - 1, UNCONTROLLED_GAMES_FOR_EQUALITY.map(games));
            return Ok(Self { plies, equality, ..Self::default() });
        }
        let deepest = effort.match_depth();
        let (games, machines) = (|usual| effort.games_at_match_depth(usual, positions), Machines::bundled());
        let bouts = RATED.windows(2).map(|names| {
            let pair = [machines.find(names[1])?, machines.find(names[0])?];
            let divisor = history::divisor_for(&pair, effort.machine_nodes());
            Ok(MachineMatch {
                machines: pair.map(Machine::clone),
                divisor,
                games: effort.games(GAMES_FOR_MACHINES, positions),
            })
        });
        let rival_games = effort.games(GAMES_FOR_A_RIVAL, positions);
        Ok(Self {
            plies: plies(deepest, GAMES_FOR_A_PLY.map(games)),
            equality: equality(NMP_BY_THREE, deepest, GAMES_FOR_EQUALITY.map(games)),
            bouts: bouts.collect::<Result<_>>()?,
            challenges: ARENAS.iter().flat_map(|arena| arena.challenges(effort.rival_nodes(), rival_games)).collect(),
        })
    }

    pub(super) fn fixtures(&self) -> impl Iterator<Item = &dyn Fixture> {
        let pairings = self.plies.iter().chain(&self.equality).map(|pairing| pairing as &dyn Fixture);
        let bouts = self.bouts.iter().map(|bout| bout as &dyn Fixture);
        pairings.chain(bouts).chain(self.challenges.iter().map(|challenge| challenge as &dyn Fixture))
    }
}

fn plies(deepest: u32, games: [usize; 3]) -> Vec<DepthMatch> {
    let games = |depth: u32| games[((deepest - depth) as usize).min(games.len() - 1)];
    (2..=deepest).map(|depth| DepthMatch { sides: [("tt", depth), ("tt", depth - 1)], games: games(depth) }).collect()
}

fn equality(engine: &'static str, depth: u32, games: [usize; 2]) -> Vec<DepthMatch> {
    (depth..).zip(games).map(|(own, games)| DepthMatch { sides: [(engine, own), ("tt", depth)], games }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(nodes: Option<u64>, has_controls: bool) -> Vec<String> {
        let schedule = Schedule::new(&Effort::new(nodes.map(Limits::nodes), true), 32, has_controls).unwrap();
        schedule.fixtures().map(|it| format!("{} {}", it.folder().replace("matches/", ""), it.games())).collect()
    }

    #[test]
    fn more_nodes_buy_more_games_and_then_more_depth() {
        assert_eq!(listed(None, true)[5..8], ["tt-7-v-tt-6 80", "nmp-r3-7-v-tt-7 50", "nmp-r3-8-v-tt-7 40"]);
        assert_eq!(listed(Some(6_000_000), true)[5], "tt-7-v-tt-6 160");
        assert_eq!(listed(Some(15_000_000), true)[6..8], ["tt-8-v-tt-7 80", "nmp-r3-8-v-tt-8 50"]);
    }

    #[test]
    fn a_run_without_controls_keeps_its_matches() {
        let last = ["tt-5-v-tt-4 200", "tt-6-v-tt-5 100", "nmp-5-v-tt-5 240", "nmp-6-v-tt-5 100"];
        assert_eq!(listed(None, false)[3..], last);
    }
}
