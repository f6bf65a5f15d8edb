//! An explanation in words.

use serde_json::Value;

use super::{Action, Cause, Explanation, SearchedNode, Suspect};
use crate::format::{self, plies};
use crate::tree::from_node;
use crate::{Table, row};

impl Explanation {
    /// The technique's key, or a word for another cause.
    pub(super) fn cause_key(&self) -> String {
        let word = || serde_json::json!(self.cause).as_str().unwrap_or_default().to_owned();
        self.technique.clone().unwrap_or_else(word)
    }

    /// The same for a person.
    pub(super) fn cause_words(&self) -> String {
        if let Some((key, name)) = self.blamed().first() {
            return format!("hidden by {name} ({key})");
        }
        match self.cause {
            Cause::Horizon => "too deep for the search",
            Cause::Refuted => "the move is no better",
            Cause::Untried => "a move is never tried",
            Cause::Unfinished => "dropped as the search ended",
            Cause::Plays => "the move is played",
            Cause::Unknown => "no cause is shown",
            Cause::Evaluation | Cause::Technique => "valued lower, rightly or not",
        }
        .to_owned()
    }

    /// What the marks on its list of moves mean.
    pub(super) fn legend(&self) -> String {
        let Some(point) = self.point() else { return String::new() };
        let refutation = self.overrates_choice.then_some("These moves refute the engine's own choice.");
        let side_line = self.is_side_line.then_some("These moves lead to where the search went wrong.");
        let place = if point == 0 { "at the start, framed in orange" } else { "after the move framed in orange" };
        let frame = match &self.culprit {
            Some(culprit) => format!("The engine used {} {place}.", culprit.name),
            None => format!("The engine's tree ends {place}."),
        };
        let dashes =
            self.steps.iter().any(|step| step.node.is_none()).then(|| "It never searched the dashed moves.".into());
        [refutation.or(side_line).map(String::from), Some(frame), dashes]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The answer and then the details.
    pub(super) fn sentences(&self, engine: &str) -> Vec<String> {
        [self.answer(engine), self.details()].concat()
    }

    /// The cause and its proof.
    pub(super) fn answer(&self, engine: &str) -> Vec<String> {
        let Self { wanted_name: wanted, best_move_name: chosen, depth, .. } = self;
        let score = shown(&self.score);
        if self.cause == Cause::Plays {
            let since = self.found_at.map(|depth| format!(", from depth {depth} on")).unwrap_or_default();
            let line = self.line_names.join(" ");
            let worth = match self.completed_with {
                Some(_) => {
                    "It turned to that move in an iteration that did not finish, so there is no exact score.".into()
                }
                None => format!("Its score is {score}, with the line {line}."),
            };
            return vec![format!("{engine} does play {wanted}{since}."), worth];
        }
        let (scored, verdict) = (format!("with a score of {score} at depth {depth}"), self.verdict());
        let answer = match &self.completed_with {
            Some(earlier) => format!(
                "{engine} plays {chosen} and not {wanted}: {verdict}. Its last completed iteration chose {earlier}, {scored}."
            ),
            None => format!("{engine} plays {chosen}, {scored}, and not {wanted}: {verdict}."),
        };
        [answer].into_iter().chain(self.proof()).collect()
    }

    pub(super) fn details(&self) -> Vec<String> {
        if self.cause == Cause::Plays {
            return Vec::new();
        }
        let wanted = &self.wanted_name;
        let longer = self.found_at.map(|depth| format!("In a longer search it plays {wanted} from depth {depth}."));
        let folded = self.is_folded.then(|| "The search was too large to keep the end of this line.".to_owned());
        let rest =
            [self.justification(), self.departure().filter(|_| self.undone.is_empty()), folded].into_iter().flatten();
        rest.chain(self.switch_results()).chain(longer).collect()
    }

    fn verdict(&self) -> String {
        let blamed = format::list(&Vec::from_iter(self.blamed().into_iter().map(|(_, name)| name)));
        match self.cause {
            Cause::Technique if self.confirmed => format!("the line is hidden by {blamed}"),
            Cause::Technique => format!("the suspect is {blamed}, but no search confirms that"),
            Cause::Horizon if self.lossless_solves.is_some() => "the point of that move lies beyond its horizon".into(),
            Cause::Horizon => "the suspect is its horizon, as the point of that move seems to lie deeper".into(),
            Cause::Refuted => "the reference does not rate that move clearly higher either".into(),
            Cause::Untried => "it never tries a move of the line, and does not say why".into(),
            Cause::Unfinished => "that was its best move until an iteration that did not finish".into(),
            Cause::Unknown => "no cause is shown".into(),
            _ if self.is_followed() && self.lossless_solves.is_none() => "the suspect is its evaluation".into(),
            _ if self.is_followed() => "its evaluation disagrees".into(),
            _ => "no search that was tried rates that move clearly higher. Either it is no better, or the evaluation \
                  or the depth hides its point (see --reference)"
                .into(),
        }
    }

    fn is_followed(&self) -> bool {
        self.steps.first().is_some_and(|root| root.node.is_some())
    }

    fn justification(&self) -> Option<String> {
        let (reference, wanted) = (self.reference.as_ref()?, &self.wanted_name);
        let chosen = self.completed_with.as_ref().unwrap_or(&self.best_move_name);
        let rival = reference.best_move_score.as_ref().map(|score| format!(" and {chosen} at {}", shown(score)));
        let scores = format!("The reference, {}, scores {wanted} at {}", reference.name, shown(&reference.score));
        let line = match self.overrates_choice {
            true => {
                format!("So the engine overrates {chosen}. Against that, the line is {}.", self.moves_to(usize::MAX))
            }
            false if self.is_followed() && !self.is_side_line => {
                format!("Against the replies that the engine expects, the line is {}.", self.line_names.join(" "))
            }
            false => format!("The line is {}.", self.line_names.join(" ")),
        };
        // The line has the engine's replies and further searches, and so can go where the score does not.
        let score = if self.overrates_choice { reference.best_move_score.as_ref() } else { Some(&reference.score) };
        let last = if self.overrates_choice { self.steps.last().map(|it| &it.name) } else { self.line_names.last() };
        let ends_in_mate = last.is_some_and(|last| last.ends_with('#'));
        let is_unproven = ends_in_mate && !score.is_some_and(Value::is_string);
        let caveat =
            if is_unproven { " That mate is not shown to be forced: there may be a better defence." } else { "" };
        Some(format!("{scores}{}. {line}{caveat}", rival.unwrap_or_default()))
    }

    fn moves_to(&self, ply: usize) -> String {
        self.steps.iter().skip(1).take(ply).map(|step| step.name.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// The step at which the engine left the line.
    pub(super) fn point(&self) -> Option<usize> {
        self.culprit.as_ref().map(|culprit| culprit.ply).or(self.steps.iter().rposition(|step| step.node.is_some()))
    }

    pub(super) fn departure(&self) -> Option<String> {
        let ply = self.point()?;
        let node = self.steps.get(ply)?.node.as_ref()?;
        let place = place_after(&self.moves_to(ply));
        let ends_the_line = |it: &&Suspect| it.ply == ply && matches!(it.action, Action::Cut | Action::Skipped);
        let event = match (self.culprit.as_ref().or(self.suspects.iter().find(ends_the_line)), self.steps.get(ply + 1))
        {
            (Some(suspect), _) => self.action_words(suspect),
            (None, Some(next)) if self.cause == Cause::Untried => format!("it never tried {}", next.name),
            _ => "the engine's tree ends".to_owned(),
        };
        let value = node.static_value.map(|value| format!(" and the static value {value}")).unwrap_or_default();
        Some(format!(
            "{place}, {event}. There the window was {}{value}, with {} left.",
            node.window(ply),
            plies(node.depth_left)
        ))
    }

    fn action_words(&self, suspect: &Suspect) -> String {
        let next = self.steps.get(suspect.ply + 1).map_or("the move", |step| &step.name);
        suspect.action.words(&suspect.name, suspect.plies, next)
    }

    /// What happened at a step.
    pub(super) fn remark(&self, ply: usize) -> String {
        let is_from_table = self.steps[ply].node.as_ref().is_some_and(|node| node.is_from_table);
        let table = is_from_table.then(|| "score recalled from the transposition table".to_owned());
        let actions =
            self.suspects.iter().filter(|suspect| suspect.ply == ply).map(|suspect| self.action_words(suspect));
        table.into_iter().chain(actions).collect::<Vec<_>>().join("; ")
    }

    pub(super) fn node_table(&self) -> Table {
        let rows = self.steps.iter().enumerate().filter_map(|(ply, step)| {
            let (node, name) = (step.node.as_ref()?, if ply == 0 { "(root)" } else { &step.name });
            Some(row![
                name,
                node.depth_left,
                node.window(ply),
                node.static_value,
                from_node(&node.score, ply, false),
                self.remark(ply)
            ])
        });
        Table::new(["after", "depth left", "window", "static value", "score", "what happened"]).rows(rows)
    }
}

pub(super) fn place_after(moves: &str) -> String {
    if moves.is_empty() { "At the root".to_owned() } else { format!("After {moves}") }
}

impl Action {
    /// What the technique with this `name` did, where `next` is the move concerned.
    pub(super) fn words(self, name: &str, taken: Option<i32>, next: &str) -> String {
        let taken = plies(taken.unwrap_or(0));
        match self {
            Self::Cut => format!("{name} cut the node"),
            Self::Skipped => format!("{name} skipped {next}"),
            Self::SkippedRest => format!("{name} skipped the last quiet moves"),
            Self::Reduced => format!("{name} took {taken} off {next}"),
            Self::Shortened => format!("{name} took {taken} off the node"),
        }
    }
}

impl SearchedNode {
    pub(super) fn window(&self, ply: usize) -> String {
        let end = |end: &Option<Value>, is_upper| end.as_ref().map(|end| from_node(end, ply, is_upper));
        format!("{} to {}", end(&self.alpha, false).unwrap_or("-∞".into()), end(&self.beta, true).unwrap_or("∞".into()))
    }
}

fn shown(score: &Value) -> String {
    score.as_str().map_or_else(|| score.to_string(), str::to_owned)
}
