//! What further searches showed of a cause, in words.

use super::words::place_after;
use super::{Cause, Explanation, Suspect, Undone};
use crate::format::counted;

const UNDONE_SHOWN: usize = 5;

impl Explanation {
    /// The key and name of each technique that is to blame, the chief one first.
    pub(super) fn blamed(&self) -> Vec<(&str, &str)> {
        let undone = self.undone.iter().map(|it| (&it.technique, &it.name));
        let turned_off = self.turned_off.iter().map(|it| (&it.technique, &it.name));
        let mut blamed = Vec::new();
        for (key, name) in undone.chain(turned_off).chain(self.culprit.iter().map(|it| (&it.technique, &it.name))) {
            if !blamed.contains(&(key.as_str(), name.as_str())) {
                blamed.push((key.as_str(), name.as_str()));
            }
        }
        blamed
    }

    /// The settings of the search that confirms the cause, if it has whole techniques off.
    fn switches(&self) -> String {
        let of_culprit = self.culprit.as_ref().filter(|it| it.found_without.is_some()).and_then(|it| it.switch.clone());
        let turned_off = Vec::from_iter(self.turned_off.iter().map(|it| it.switch.as_str())).join(",");
        if turned_off.is_empty() { of_culprit.unwrap_or_default() } else { turned_off }
    }

    /// The proof, for a cell of a table.
    pub(super) fn proof_words(&self) -> String {
        match self.cause {
            _ if !self.undone.is_empty() => format!("undoing {}", counted(self.undone.len(), "decision")),
            _ if self.confirmed => self.switches(),
            Cause::Horizon | Cause::Evaluation if self.lossless_solves.is_some() => String::new(),
            Cause::Technique | Cause::Horizon | Cause::Evaluation => "nothing: a suspect".into(),
            _ => String::new(),
        }
    }

    pub(super) fn proof(&self) -> Vec<String> {
        let Self { wanted_name: wanted, depth, undone, .. } = self;
        let lossless = format!("the search to depth {depth} without any pruning");
        let opening = match (undone.len(), self.lossless_solves) {
            (1, _) => format!("Confirmed: with only this undone, the search to depth {depth} plays {wanted}."),
            (count @ 2.., _) => format!(
                "Confirmed: with only these {count} undone, the search to depth {depth} plays {wanted}, and it needs each."
            ),
            (_, Some(false)) if self.confirmed => format!(
                "Confirmed: with {}, the same limit takes it to depth {}, where it plays {wanted}. At depth {depth}, even \
                 the search without any pruning misses it.",
                self.switches(),
                self.found_without.unwrap_or(*depth)
            ),
            _ if !self.turned_off.is_empty() => {
                format!("Confirmed: with {}, the search to depth {depth} plays {wanted}.", self.switches())
            }
            (_, Some(false)) => format!("Pruning is not to blame: {lossless} misses it too."),
            (_, Some(true)) if self.cause == Cause::Refuted => format!("Yet {lossless} does play it."),
            (_, None) if self.cause == Cause::Unknown => {
                format!("Pruning is not cleared, since {lossless} is too large. Ask again with a lower --depth.")
            }
            _ => return Vec::new(),
        };
        let more = undone.len().checked_sub(UNDONE_SHOWN + 1).map(|more| format!("why.json has {} more.", more + 1));
        let mut listed: Vec<_> = undone.iter().take(UNDONE_SHOWN).map(Undone::sentence).collect();
        listed.first_mut().zip(self.departure()).into_iter().for_each(|(chief, with_window)| *chief = with_window);
        [opening].into_iter().chain(listed).chain(more).collect()
    }

    /// What the search without each technique on the line gave, the culprit first. Beside a proof, only the finds.
    pub(super) fn switch_results(&self) -> Vec<String> {
        let (wanted, has_proof) = (&self.wanted_name, !self.undone.is_empty() || !self.turned_off.is_empty());
        let (mut told, mut sentences) = (Vec::new(), Vec::new());
        let tested = self.culprit.iter().chain(&self.suspects).filter(|_| self.lossless_solves != Some(false));
        for Suspect { technique, name, switch, found_without, .. } in tested {
            if told.contains(&technique) || (has_proof && found_without.is_none()) {
                continue;
            }
            told.push(technique);
            let is_named = self.technique.as_ref() == Some(technique);
            let opening = match found_without {
                _ if has_proof => "Turning a whole technique off helps too".to_owned(),
                _ if !is_named => format!("The line also meets {name}"),
                Some(_) => "Confirmed".to_owned(),
                None => "Not confirmed".to_owned(),
            };
            sentences.push(match (switch, found_without) {
                (Some(switch), Some(depth)) => {
                    format!("{opening}: with {switch} it plays {wanted} from depth {depth}.")
                }
                (Some(switch), None) => format!("{opening}: with {switch} alone it still misses {wanted}."),
                (None, _) if is_named => format!("Not tested: no option is known that turns {name} off (see --off)."),
                (None, _) => format!("{opening}: no option is known that turns {name} off (see --off)."),
            });
        }
        sentences
    }
}

impl Undone {
    fn sentence(&self) -> String {
        let deed = self.action.words(&self.name, self.plies, self.played_name.as_deref().unwrap_or_default());
        format!("{}, {deed}.", place_after(&self.line_names.join(" ")))
    }
}
