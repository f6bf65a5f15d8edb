//! Finding a reference search that justifies the move.

use plybench_engines::{Analysis, Failure, Limits, Recording, Score, Spec};
use plybench_positions::Move;

use super::Question;
use super::searcher::{Goal, LineSearcher, ScoredLine, Worth, found_at, score, worth};
use super::switches::Switch;

/// Two searches of different positions differ by less than this by chance.
const CLEAR_LEAD: Worth = 30;
/// How many times the engine's effort a reference search gets.
const MORE_EFFORT: u32 = 4;
const MORE_PLIES: u32 = 2;
const LEAST_NODES: u64 = 250_000;

/// A search that may serve as the reference.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) name: String,
    pub(super) spec: Spec,
    pub(super) limits: Limits,
    /// Whether it has the engine's evaluation.
    pub(super) shares_evaluation: bool,
}

/// What a reference search makes of the wanted move, and of the engine's choice.
pub(super) struct Justification {
    pub(super) candidate: Candidate,
    pub(super) wanted: ScoredLine,
    pub(super) chosen: Option<Worth>,
}

impl Justification {
    pub(super) fn choice_mates(&self) -> bool {
        self.chosen.is_some_and(|chosen| matches!(score(chosen), Score::Mate(1..)))
    }

    /// What proves wrong an engine that scored its choice at `claim`, unless the move is not justified.
    pub(super) fn goal(&self, claim: Worth) -> Option<Goal> {
        let (truth, rival) = (self.wanted.worth, self.chosen);
        match rival {
            Some(rival) if truth - rival < CLEAR_LEAD => None,
            _ if truth > claim => Some(Goal::between(claim.max(rival.unwrap_or(claim)), truth)),
            _ => Some(Goal::between(truth, rival.unwrap_or(truth))),
        }
    }
}

impl Question<'_> {
    /// The engine with more effort than `recording` took.
    pub(super) fn deeper(&self, recording: &Recording) -> Candidate {
        let Limits { depth, nodes, time, clock } = self.engine.limits;
        let limits = match recording.analysis.nodes {
            Some(spent) if !self.engine.spec.is_outside() => {
                Limits::nodes(spent.saturating_mul(MORE_EFFORT.into()).max(LEAST_NODES))
            }
            // An outside engine is known to obey only the kinds of limit that it was given.
            _ => Limits {
                depth: depth.map(|depth| depth + MORE_PLIES),
                nodes: nodes.map(|nodes| nodes.saturating_mul(MORE_EFFORT.into())),
                time: time.map(|time| time.saturating_mul(MORE_EFFORT)),
                clock,
            },
        };
        Candidate {
            name: "a longer search".to_owned(),
            spec: self.engine.spec.clone(),
            limits,
            shares_evaluation: true,
        }
    }

    /// The engine without all that may overlook a move, unless it has nothing of the kind or cannot switch it off.
    fn full_width(&self, recording: &Recording, switches: &[Option<Switch>]) -> Option<Candidate> {
        let engine = &self.engine.spec;
        let spec =
            switches.iter().try_fold(engine.lossless(), |spec, switch| Some(switch.as_ref()?.applied_to(&spec)))?;
        let name = "the search without pruning".to_owned();
        (spec.resolved() != engine.resolved()).then(|| Candidate { name, spec, ..self.deeper(recording) })
    }

    /// The references to try, the most telling first.
    fn candidates(
        &self,
        recording: &Recording,
        full_width: Option<Candidate>,
        switches: &[Option<Switch>],
    ) -> Vec<Candidate> {
        if let Some(given) = self.reference {
            let (name, spec, limits) = (given.name.clone(), given.spec.clone(), given.limits);
            return vec![Candidate { name, spec, limits, shares_evaluation: false }];
        }
        // These go deep, and each lacks one blind spot.
        let without_one = switches.iter().flatten().filter(|_| switches.len() > 1).map(|switch| Candidate {
            name: format!("the search with {}", switch.setting()),
            spec: switch.applied_to(&self.engine.spec),
            limits: self.engine.limits,
            shares_evaluation: true,
        });
        // A blind spot that cannot be switched off takes another engine to see.
        let game = self.engine.spec.game();
        let usual = Spec::parse(game.facts().usual_engine, game).ok().filter(|_| switches.iter().any(Option::is_none));
        let ours = usual.map(|spec| Candidate {
            name: format!("plybench's {} without pruning", spec.name()),
            spec: spec.lossless(),
            limits: Limits::nodes(LEAST_NODES * u64::from(MORE_EFFORT)),
            shares_evaluation: false,
        });
        full_width.into_iter().chain([self.deeper(recording)]).chain(without_one).chain(ours).collect()
    }

    /// The first search that justifies the move, or else the first of all. Also whether pruning is cleared, because the
    /// engine misses the move at the same depth without it.
    pub(super) fn justification(
        &self,
        recording: &Recording,
        chosen: Move,
        claim: Worth,
    ) -> Result<(Justification, bool), Failure> {
        let lossy = recording.techniques.iter().filter(|technique| technique.is_lossy());
        let switches: Vec<_> = lossy.map(|it| Switch::of(it.key(), &self.engine.spec, self.switches)).collect();
        let full_width = self.full_width(recording, &switches);
        let (mut is_cleared, mut as_deep) = (false, None);
        if let Some(candidate) = full_width.clone() {
            let limits = Limits { depth: Some(recording.depth), ..candidate.limits };
            let analysis = LineSearcher::new(&candidate.spec, limits, self.stop)?.search(self.position)?;
            let is_as_deep = analysis.iterations.last().is_some_and(|last| last.depth >= recording.depth);
            is_cleared = is_as_deep && found_at(&analysis, self.wanted).is_none();
            let wanted = self.wanted_line(&analysis).filter(|_| self.reference.is_none());
            as_deep = wanted.map(|wanted| Justification { candidate, wanted, chosen: None });
        }
        // Where the engine overrates its choice, a search that scores that choice too is better.
        if let Some(justification) = as_deep.take_if(|justification| justification.wanted.worth > claim) {
            return Ok((justification, is_cleared));
        }
        let mut fallback = as_deep;
        for candidate in self.candidates(recording, full_width, &switches) {
            let justification = self.consult(candidate, chosen)?;
            if justification.goal(claim).is_some() {
                return Ok((justification, is_cleared));
            }
            fallback.get_or_insert(justification);
        }
        Ok((fallback.expect("there is always a candidate"), is_cleared))
    }

    /// The opinion of a search of the root, if it ends on a wanted move.
    fn wanted_line(&self, analysis: &Analysis) -> Option<ScoredLine> {
        let last =
            analysis.iterations.last().filter(|last| last.line.first().is_some_and(|it| self.wanted.contains(it)))?;
        Some(ScoredLine { worth: worth(last.score?, 0), line: last.line.clone(), needs: None })
    }

    fn consult(&self, candidate: Candidate, chosen: Move) -> Result<Justification, Failure> {
        let mut searcher = LineSearcher::new(&candidate.spec, candidate.limits, self.stop)?;
        let mut wanted = searcher.judge(self.position, self.wanted[0])?;
        for &other in &self.wanted[1..] {
            wanted = std::cmp::max_by_key(searcher.judge(self.position, other)?, wanted, |opinion| opinion.worth);
        }
        Ok(Justification { wanted, chosen: Some(searcher.judge(self.position, chosen)?.worth), candidate })
    }
}
