//! The options that an engine declares, and the commands that set them.

use crate::threads::is_thread_count;

/// The most options kept. Engines built for tuning declare some hundreds.
const MAX_OPTIONS: usize = 10_000;

/// What a measurement assumes, by lower-case name: the engine's own search, one line, and none on the opponent's time.
const ASSUMED: [(&str, &str); 5] =
    [("ownbook", "false"), ("use book", "false"), ("book", "false"), ("ponder", "false"), ("multipv", "1")];

/// An engine's options.
#[derive(Debug, Default)]
pub(super) struct Options(Vec<Declared>);

#[derive(Debug, Default)]
struct Declared {
    name: String,
    kind: String,
    default: String,
    min: String,
    max: String,
    choices: Vec<String>,
}

impl Options {
    /// Takes a line of the handshake, if it declares an option.
    pub(super) fn declare(&mut self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = words.as_slice() else { return };
        // A name may hold any word, so it ends only at a `type` that a real type follows.
        let is_type = |pair: &[&str]| matches!(pair, ["type", "check" | "spin" | "combo" | "button" | "string"]);
        let Some(end) = rest.windows(2).position(is_type).filter(|_| self.0.len() < MAX_OPTIONS) else { return };
        let mut option = Declared { name: rest[..end].join(" "), kind: rest[end + 1].into(), ..Declared::default() };
        for field in rest[end + 2..].chunk_by(|_, next| !matches!(*next, "default" | "min" | "max" | "var")) {
            let value = field[1..].join(" ");
            match field[0] {
                "default" => option.default = value,
                "min" => option.min = value,
                "max" => option.max = value,
                "var" => option.choices.push(value),
                _ => {}
            }
        }
        self.0.push(option);
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// A number has a point if the option takes decimals.
    pub(super) fn default_of(&self, name: &str) -> Option<String> {
        let option = self.find(name)?;
        let lacks_point = option.kind == "spin" && option.takes_decimals() && option.default.parse::<i64>().is_ok();
        Some(format!("{}{}", option.default, if lacks_point { ".0" } else { "" }))
    }

    /// The `setoption` commands for what a measurement assumes, then for the user's `chosen` values.
    pub(super) fn commands(&self, chosen: &[(String, String)]) -> Result<Vec<String>, String> {
        let threads = self.0.iter().filter(|option| option.kind != "check" && is_thread_count(&option.name));
        let assumed = ASSUMED.into_iter().chain(threads.map(|option| (option.name.as_str(), "1")));
        let mut commands: Vec<String> = assumed
            .filter(|(name, _)| !chosen.iter().any(|(key, _)| same_name(key, name)))
            .filter_map(|(name, value)| {
                let option = self.find(name).filter(|option| option.default != value && option.kind != "string")?;
                option.command(value).ok()
            })
            .collect();
        for (key, value) in chosen {
            commands.push(self.find(key).ok_or_else(|| self.unknown(key))?.command(value)?);
        }
        Ok(commands)
    }

    fn find(&self, name: &str) -> Option<&Declared> {
        let exact = self.0.iter().find(|option| option.name == name);
        exact.or_else(|| self.0.iter().find(|option| same_name(&option.name, name)))
    }

    fn unknown(&self, key: &str) -> String {
        let wanted = key.to_lowercase();
        let likeness = |option: &Declared| {
            let name = option.name.to_lowercase();
            strsim::jaro_winkler(&name, &wanted).max(if name.contains(&wanted) { 0.85 } else { 0.0 })
        };
        let nearest = self.0.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let hint = match nearest {
            Some(option) if likeness(option) >= 0.8 => format!("did you mean `{}`?", option.name),
            Some(_) => {
                let names: Vec<&str> = self.0.iter().take(40).map(|option| option.name.as_str()).collect();
                format!("it has {}{}", names.join(", "), if names.len() < self.0.len() { " and more" } else { "" })
            }
            None => "it has none".into(),
        };
        format!("the engine has no option `{key}`; {hint}")
    }
}

/// Option names are not case sensitive. Spaces may be left out too, which spares quoting in a shell.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name: &str| name.to_lowercase().replace(' ', "");
    letters(a) == letters(b)
}

pub(super) fn is_on(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

impl Declared {
    /// UCI's spin options are whole numbers, but engines that are built for tuning also declare them with decimals.
    fn takes_decimals(&self) -> bool {
        [&self.default, &self.min, &self.max].iter().any(|number| number.contains('.'))
    }

    /// The command that sets this option. Engines ignore a bad value silently, so it is refused here.
    fn command(&self, value: &str) -> Result<String, String> {
        let name = &self.name;
        let refuse = |expected: String| format!("the engine's option `{name}` takes {expected}, not `{value}`");
        let value = match self.kind.as_str() {
            "button" => return Ok(format!("setoption name {name}")),
            "check" => is_on(value).ok_or_else(|| refuse("true or false".into()))?.to_string(),
            "spin" if self.takes_decimals() => {
                let range = self.min.parse().unwrap_or(f64::MIN)..=self.max.parse().unwrap_or(f64::MAX);
                let number = value.parse::<f64>().ok().filter(|number| range.contains(number));
                number
                    .ok_or_else(|| refuse(format!("a number from {:?} to {:?}", range.start(), range.end())))?
                    .to_string()
            }
            "spin" => {
                let range = self.min.parse().unwrap_or(i64::MIN)..=self.max.parse().unwrap_or(i64::MAX);
                let number = value.parse::<i64>().ok().filter(|number| range.contains(number));
                let expected = || format!("a whole number from {} to {}", range.start(), range.end());
                number.ok_or_else(|| refuse(expected()))?.to_string()
            }
            "combo" => {
                let choice = self.choices.iter().find(|choice| same_name(choice, value));
                choice.ok_or_else(|| refuse(format!("one of {}", self.choices.join(", "))))?.clone()
            }
            _ => value.to_owned(),
        };
        Ok(format!("setoption name {name} value {value}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(chosen: &[(&str, &str)]) -> Result<Vec<String>, String> {
        let mut options = Options::default();
        for line in [
            "option name Number of Threads type spin default 2 min 1 max 8",
            "option name OwnBook type check default true",
            "option name MultiPV type spin default 1 min 1 max 9",
            "option name Play type type combo default Very Solid var Very Solid var Risky",
            "option name Clear Hash type button",
            "option name",
        ] {
            options.declare(line);
        }
        let chosen: Vec<_> = chosen.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
        let commands = options.commands(&chosen)?;
        Ok(commands.iter().map(|command| command.replace("setoption name ", "")).collect())
    }

    #[test]
    fn the_default_is_one_thread_and_no_book_unless_the_user_chooses() {
        assert_eq!(commands(&[]).unwrap(), ["OwnBook value false", "Number of Threads value 1"]);
        assert_eq!(
            commands(&[("ownbook", "on"), ("NumberOfThreads", "4"), ("play type", "verysolid"), ("Clear Hash", "")])
                .unwrap(),
            ["OwnBook value true", "Number of Threads value 4", "Play type value Very Solid", "Clear Hash"]
        );
    }

    #[test]
    fn a_spin_option_takes_decimals_if_it_is_declared_with_any() {
        let mut options = Options::default();
        options.declare("option name Scale type spin default 1 min 0.25 max 1.50");
        let set = |value: &str| options.commands(&[("scale".into(), value.into())]);
        assert_eq!(set("0.5").unwrap(), ["setoption name Scale value 0.5"]);
        for value in ["0.2", "2", "nan"] {
            assert!(set(value).unwrap_err().contains("a number from 0.25 to 1.5"), "{value}");
        }
        assert_eq!(options.default_of("scale").unwrap(), "1.0");
    }

    #[test]
    fn wrong_names_and_values_are_refused_with_help() {
        for (key, value, help) in [
            ("MultiVP", "2", "did you mean `MultiPV`?"),
            ("Threads", "2", "did you mean `Number of Threads`?"),
            ("zzz", "2", "it has Number of Threads, OwnBook"),
            ("MultiPV", "10", "from 1 to 9"),
            ("OwnBook", "maybe", "true or false"),
            ("Play type", "Wild", "one of Very Solid, Risky"),
        ] {
            let message = commands(&[(key, value)]).unwrap_err();
            assert!(message.contains(help), "{message}");
        }
    }
}
