//! Finding a reference search that justifies the move.

use plybench_engines::search::Technique;
use plybench_engines::{Analysis, Failure, Limits, Recording, Score, Spec};
use plybench_positions::{Move, Position};

use super::Question;
use super::searcher::{Goal, LineSearcher, ScoredLine, Worth, score, worth};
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
#[derive(Clone)]
pub(super) struct Justification {
    pub(super) candidate: Candidate,
    pub(super) wanted: ScoredLine,
    /// The engine's choice and its worth, unless the reference simply plays the wanted move.
    choice: Option<(Move, Worth)>,
}

impl Justification {
    pub(super) fn worth_of_choice(&self) -> Option<Worth> {
        self.choice.map(|(_, worth)| worth)
    }

    pub(super) fn weigh_choice(
        &mut self,
        root: &Position,
        chosen: Move,
        searcher: &mut LineSearcher<'_>,
    ) -> Result<(), Failure> {
        if self.choice.is_none_or(|(weighed, _)| weighed != chosen) {
            self.choice = Some((chosen, searcher.judge(root, chosen)?.worth));
        }
        Ok(())
    }

    pub(super) fn choice_mates(&self) -> bool {
        self.worth_of_choice().is_some_and(|chosen| matches!(score(chosen), Score::Mate(1..)))
    }

    /// What proves wrong an engine that scored its choice at `claim`, unless the move is not justified.
    pub(super) fn goal(&self, claim: Worth) -> Option<Goal> {
        let (truth, rival) = (self.wanted.worth, self.worth_of_choice());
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

    /// The references to try, the most telling first.
    fn candidates(
        &self,
        recording: &Recording,
        full_width: Option<Candidate>,
        switches: &[(Technique, Option<Switch>)],
    ) -> Vec<Candidate> {
        if let Some(given) = self.reference {
            let (name, spec, limits) = (given.name.clone(), given.spec.clone(), given.limits);
            return vec![Candidate { name, spec, limits, shares_evaluation: false }];
        }
        // These go deep, and each lacks one blind spot.
        let known = switches.iter().filter_map(|(_, switch)| switch.as_ref());
        let without_one = known.filter(|_| switches.len() > 1).map(|switch| Candidate {
            name: format!("the search with {}", switch.setting()),
            spec: switch.applied_to(&self.engine.spec),
            limits: self.engine.limits,
            shares_evaluation: true,
        });
        // A blind spot that cannot be switched off takes another engine to see.
        let game = self.engine.spec.game();
        let usual =
            Spec::parse(game.facts().usual_engine, game).ok().filter(|_| switches.iter().any(|it| it.1.is_none()));
        let ours = usual.map(|spec| Candidate {
            name: format!("plybench's {} without pruning", spec.name()),
            spec: spec.lossless(),
            limits: Limits::nodes(LEAST_NODES * u64::from(MORE_EFFORT)),
            shares_evaluation: false,
        });
        full_width.into_iter().chain([self.deeper(recording)]).chain(without_one).chain(ours).collect()
    }

    /// The first search that justifies the move, or else the first of all. `as_deep` is the lossless search of the
    /// engine's depth, and `claim` the engine's score for its choice.
    pub(super) fn justification(
        &self,
        recording: &Recording,
        (chosen, claim): (Move, Worth),
        switches: &[(Technique, Option<Switch>)],
        as_deep: Option<&Analysis>,
    ) -> Result<Justification, Failure> {
        let lossless = self.lossless(switches).filter(|spec| spec.resolved() != self.engine.spec.resolved());
        let name = "the search without pruning".to_owned();
        let full_width = lossless.map(|spec| Candidate { name, spec, ..self.deeper(recording) });
        let wanted = as_deep.and_then(|analysis| self.wanted_line(analysis)).filter(|_| self.reference.is_none());
        let mut fallback =
            wanted.zip(full_width.clone()).map(|(wanted, candidate)| Justification { candidate, wanted, choice: None });
        // Where the engine overrates its choice, a search that scores that choice too is better.
        if let Some(justification) = fallback.take_if(|justification| justification.wanted.worth > claim) {
            return Ok(justification);
        }
        for candidate in self.candidates(recording, full_width, switches) {
            let justification = self.consult(candidate, chosen)?;
            if justification.goal(claim).is_some() {
                return Ok(justification);
            }
            fallback.get_or_insert(justification);
        }
        Ok(fallback.expect("there is always a candidate"))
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
        Ok(Justification { wanted, choice: Some((chosen, searcher.judge(self.position, chosen)?.worth)), candidate })
    }
}
