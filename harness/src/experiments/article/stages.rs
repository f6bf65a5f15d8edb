//! The experiments after the ladder. Each has a run folder of its own inside the reproduction's.

use std::path::Path;

use anyhow::Result;
use plybench_engines::{Limits, Spec};
use plybench_positions::{GameKind, Suite};

use super::effort::{ANATOMY_PERCENT, AVOIDED_PERCENT, ENDINGS_PERCENT};
use super::games::Schedule;
use super::rivals::ARENAS;
use super::{Effort, misses, pictures};
use crate::experiments::anatomy;
use crate::matches::duel;
use crate::measure::{Bench, Contender, Measurement, Order, PositionSet};
use crate::runner::RunOptions;

/// The stages' folders.
pub(super) const CONTROLS: &str = "controls";
pub(super) const SETTINGS: &str = "settings";
pub(super) const ANATOMY: &str = "anatomy";
pub(super) const ENDINGS: &str = "endings";

/// These two search the same tree as `minimax`, which has neither quiescence nor extensions.
pub(super) const BARE_ALPHABETA: &str = "alphabeta,quiescence=false";
pub(super) const BARE_ORDERED: &str = "ordered,quiescence=false,check_extension=false";
pub(super) const NMP_BY_THREE: &str = "nmp,nmp.reduction=3";
pub(super) const NMP_UNGUARDED: &str = "nmp,nmp.pawn_guard=false,nmp.above_beta=false";

/// Middlegames seldom reach a pawn ending within a search, so they cannot test the guards against zugzwang.
const PAWN_ENDINGS: &str = "\
    8/6K1/8/3p4/3P4/8/k7/8 w - - id \"mutual zugzwang\";\n\
    8/8/4k3/8/8/4K3/4P3/8 w - - id \"opposition\";\n\
    8/2k5/2p5/2P1K3/1P6/8/8/8 w - - id \"outflanking\";\n\
    8/1p3k2/p5p1/P2p3p/3P3P/1P2K1P1/8/8 w - - id \"spare moves\";\n";

pub(super) struct Stages<'a> {
    pub(super) folder: &'a Path,
    pub(super) effort: Effort,
    pub(super) has_controls: bool,
    pub(super) schedule: Schedule,
    pub(super) positions: &'a PositionSet,
    pub(super) options: &'a RunOptions,
}

impl Stages<'_> {
    /// Runs what is not yet done. Being stopped is an error; failed jobs are not, as the report counts them.
    pub(super) fn run(&self, ladder: &Measurement) -> Result<()> {
        // The presets come first, and the first is minimax.
        let minimax_depth = ladder.searches(0).filter(|(_, search)| !search.found_mate());
        let minimax_depth = minimax_depth.filter_map(|(_, search)| search.depth()).max().unwrap_or(1);
        let beside_minimax = Limits { depth: Some(minimax_depth), ..self.effort.ladder };
        let mut controls = Contender::each([spec(BARE_ALPHABETA)?, spec(BARE_ORDERED)?], beside_minimax);
        // Without the stage of combinations, this one has the engine that lacks reductions.
        if !self.has_controls {
            controls.push(Contender::new(spec("lmr,lmr=false")?, self.effort.ladder));
        }
        self.options.announce("Alpha-beta against minimax, for claims 7 and 8");
        self.measure(CONTROLS, controls)?;

        let variants = misses::variants(&misses::find(ladder, &[]), self.effort.settings_tried())?;
        if !variants.is_empty() {
            self.options.announce("Other settings for the presets that differ from the article");
            self.measure(SETTINGS, Contender::each(variants, self.effort.ladder))?;
        }
        self.options.announce("Counting inside the trees, for claims 9 to 14");
        self.observe()?;
        pictures::save(self.positions, self.folder, self.options)?;
        for arena in ARENAS.iter().filter(|_| self.has_controls) {
            self.options.announce(&format!("Null move, ProbCut and MultiCut in {}, for claims 19 and 20", arena.game));
            arena.run(self.folder, &self.effort, self.positions, self.options)?;
        }
        self.play()
    }

    fn measure(&self, stage: &str, contenders: Vec<Contender>) -> Result<()> {
        let bench = Bench::in_order(contenders, self.positions, Order::ByEngine)?;
        let options = self.options.stage(self.folder, stage);
        bench.record(bench.plan(), &options)?;
        options.go_on()
    }

    fn observe(&self) -> Result<()> {
        let observed = |stage, positions: &PositionSet, engines: &[(&str, u64, bool)]| {
            let engines = engines.iter().map(|&(text, percent, with_avoided)| {
                Ok((Contender::new(spec(text)?, self.effort.share(percent)), with_avoided))
            });
            let options = self.options.stage(self.folder, stage);
            anatomy::observe(engines.collect::<Result<_>>()?, positions, &options)?;
            options.go_on()
        };
        let engines = [
            ("ordered", ANATOMY_PERCENT, false),
            ("nmp", AVOIDED_PERCENT, true),
            (NMP_BY_THREE, AVOIDED_PERCENT, true),
            ("lmr", ANATOMY_PERCENT, false),
        ];
        observed(ANATOMY, self.positions, &engines)?;
        let endings = Suite::parse("pawn endings", PAWN_ENDINGS.as_bytes(), GameKind::Chess)?;
        let endings = PositionSet::of(vec![endings], GameKind::Chess, None);
        observed(ENDINGS, &endings, &[("nmp", ENDINGS_PERCENT, false), (NMP_UNGUARDED, ENDINGS_PERCENT, false)])
    }

    fn play(&self) -> Result<()> {
        for fixture in self.schedule.fixtures() {
            let (games, folder) = (fixture.games(), fixture.folder());
            self.options.announce(&format!("{games} games in {folder}"));
            duel(fixture.players()?, games, &self.options.stage(self.folder, &folder))?;
        }
        Ok(())
    }
}

pub(super) fn spec(text: &str) -> Result<Spec> {
    Ok(Spec::parse(text, GameKind::Chess)?)
}
