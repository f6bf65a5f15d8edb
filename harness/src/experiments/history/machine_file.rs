//! A TOML file of machines and what-ifs.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use plybench_engines::Spec;
use plybench_positions::GameKind;
use plybench_reports::format::one_line;
use plybench_reports::history::Machine;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::Machines;
use super::machines::same_name;
use crate::experiments::{paths, toml_errors};
use crate::runner::{refuse_newer, values};

const FORMAT: u64 = 1;
const MAX_ENTRIES: usize = 200;
const MAX_NAME_CHARS: usize = 60;

#[derive(Deserialize)]
struct Version {
    format: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u64>,
    #[serde(default)]
    machine: Vec<Spanned<Entry>>,
    #[serde(default)]
    what_if: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Spanned<String>,
    /// The machine that gives the year, speed and engine that this entry lacks.
    like: Option<Spanned<String>>,
    year: Option<Spanned<Value>>,
    speed: Option<Spanned<Value>>,
    #[serde(alias = "preset")]
    engine: Option<Spanned<String>>,
    branching: Option<Spanned<Value>>,
    article_depth: Option<Depths>,
    article_rating: Option<Spanned<Value>>,
    note: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`article_depth` is a depth, or two such as [15, 16]")]
enum Depths {
    One(u32),
    Range([u32; 2]),
}

/// The entries of a file. They may be `like` one another or any of `known`.
pub(super) fn read(path: &Path, text: &str, known: &Machines, game: GameKind) -> Result<Vec<Machine>> {
    let name = path.display();
    let place = |offset| toml_errors::place(path, text, offset);
    let damaged = |error| toml_errors::located(path, text, &error);
    // The version first, since a newer file may have keys that this one lacks.
    refuse_newer(&name, toml::from_str::<Version>(text).map_err(damaged)?.format, FORMAT)?;
    let file: File = toml::from_str(text).map_err(damaged)?;
    let count = file.machine.len() + file.what_if.len();
    ensure!(count > 0, "{name}: there is no [[machine]] or [[what_if]] in it");
    ensure!(count <= MAX_ENTRIES, "{name}: more than the limit of {MAX_ENTRIES} entries");

    let mut added = Machines::default();
    let machines = file.machine.into_iter().map(|entry| (entry, false));
    for (entry, what_if) in machines.chain(file.what_if.into_iter().map(|entry| (entry, true))) {
        let (start, entry) = (entry.span().start, entry.into_inner());
        let source = Source { path, text, start };
        let base = source.read(&entry.like, |like| added.find(like).or_else(|_| known.find(like)))?;
        let machine = entry.complete(base, what_if, &source, game)?;
        let repeated = added.0.iter().any(|earlier| same_name(&earlier.name, &machine.name));
        ensure!(!repeated, "{}: a second entry is called `{}`", place(start), machine.name);
        added.0.push(machine);
    }
    Ok(added.0)
}

struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    start: usize,
}

impl Source<'_> {
    /// A fault has the value's own line.
    fn read<V, T>(&self, value: &Option<Spanned<V>>, read: impl FnOnce(&V) -> Result<T>) -> Result<Option<T>> {
        value.as_ref().map(|value| read(value.get_ref()).with_context(|| self.place(value.span().start))).transpose()
    }

    fn place(&self, offset: usize) -> String {
        toml_errors::place(self.path, self.text, offset)
    }
}

impl Entry {
    fn complete(self, base: Option<&Machine>, what_if: bool, source: &Source<'_>, game: GameKind) -> Result<Machine> {
        let name = one_line(self.name.get_ref().trim());
        ensure!(
            (1..=MAX_NAME_CHARS).contains(&name.chars().count()),
            "{}: a name has 1 to {MAX_NAME_CHARS} characters",
            source.place(self.name.span().start)
        );
        let year = source.read(&self.year, |year| number(year).context("`year` is a whole number, such as 1997"))?;
        let speed = source.read(&self.speed, speed)?;
        let engine = source.read(&self.engine, |engine| {
            let engine = paths::anchored(engine, source.path);
            ensure!(
                !Spec::parse(&engine, game)?.has_limits(),
                "a machine's `engine` takes no limit: its `speed` sets that"
            );
            Ok(engine)
        })?;
        let branching = source.read(&self.branching, |factor| {
            number(factor).filter(|factor| (1.1..=1000.0).contains(factor)).context("`branching` is from 1.1 to 1000")
        })?;
        let article_rating = source.read(&self.article_rating, |rating| {
            number(rating).context("`article_rating` is a whole number, such as 2400")
        })?;
        let lacks = |key| {
            format!("{}: `{name}` needs `{key}`, or `like` to take it from another machine", source.place(source.start))
        };
        let year = year.or(base.map(|base| base.year)).with_context(|| lacks("year"))?;
        let speed = speed.or(base.map(|base| base.speed)).with_context(|| lacks("speed"))?;
        let engine = engine.or_else(|| base.map(|base| base.engine.clone())).with_context(|| lacks("engine"))?;
        let article_depth = self.article_depth.map(|depths| match depths {
            Depths::One(depth) => (depth, depth),
            Depths::Range([one, other]) => (one.min(other), one.max(other)),
        });
        Ok(Machine { name, year, speed, engine, what_if, branching, article_depth, article_rating, note: self.note })
    }
}

/// A number, also one in quotes.
fn number<T: std::str::FromStr>(value: &Value) -> Option<T> {
    text_of(value)?.trim().parse().ok()
}

fn speed(value: &Value) -> Result<u64> {
    let text = text_of(value).context("`speed` is a number of nodes a second, such as 200 or \"3.5M\"")?;
    values::count(&text).map_err(|cause| anyhow!("`speed`: {cause}"))
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        _ => None,
    }
}

#[test]
fn a_mistyped_value_is_reported_on_its_own_line() {
    for (line, cause) in [
        ("year = \"199O\"", "`year` is a whole number"),
        ("speed = \"fast\"", "`speed`: expected"),
        ("engine = \"lmrr\"", "did you mean `lmr`"),
        ("engine = \"lmr,depth=3\"", "takes no limit"),
        ("branching = 0.5", "`branching` is from"),
        ("like = \"nobody\"", "no machine `nobody`"),
        ("article_depth = \"x\"", "`article_depth` is a depth"),
        ("article_rating = -1", "`article_rating` is a whole number"),
        ("yaer = 1999", "unknown field `yaer`"),
    ] {
        let text = format!("[[machine]]\nname = \"a\"\n{line}\n");
        let error =
            format!("{:#}", read(Path::new("m.toml"), &text, &Machines::bundled(), GameKind::Chess).unwrap_err());
        assert!(error.starts_with("m.toml:3: ") && error.contains(cause), "{error}");
    }
}
