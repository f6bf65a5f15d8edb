//! A sweep written as TOML.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use plybench_engines::{Limits, Spec, TimeControl, settings, spec_text};
use plybench_positions::{GameKind, text};
use plybench_reports::sweep::Dimension;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::parse_dimension;
use crate::experiments::{paths, toml_errors};
use crate::measure::parse_stored_spec;
use crate::runner::{refuse_newer, values};
use plybench_positions::Suite;

const FORMAT: u64 = 1;
const KEYS: &str = "format, game, engine, suites, reference, judge, depth, nodes, time, tc, first and the table [set]";

/// What an experiment file says. Its paths are relative to its own folder.
#[derive(Default)]
pub(crate) struct SweepFile {
    pub(crate) game: Option<GameKind>,
    engines: Vec<String>,
    reference: Option<String>,
    pub(crate) judge: bool,
    pub(crate) suites: Vec<PathBuf>,
    pub(crate) limits: Limits,
    pub(crate) first: Option<usize>,
    pub(crate) dimensions: Vec<Dimension>,
    /// The file's name, and `file:line` of each SPEC and swept key, for faults that show only once the game is known.
    name: String,
    places: HashMap<String, String>,
}

impl SweepFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let source = text::read(path)?;
        let place = |offset| toml_errors::place(path, &source, offset);
        let table = DeTable::parse(&source).map_err(|error| toml_errors::located(path, &source, &error))?;
        let mut entries = Vec::new();
        flatten("", table.get_ref(), &mut entries);
        // The version first, since a newer file may have keys that this one lacks.
        entries.sort_by_key(|(key, value)| (key != "format", value.span().start));
        let mut file = Self { name: path.display().to_string(), ..Self::default() };
        ensure!(!entries.is_empty(), "{}:1: the file is empty; a sweep needs `engine` and the table [set]", file.name);
        for (key, value) in entries {
            let items = items(value, &source).with_context(|| format!("`{key}` must be a value or a list of values"));
            let (is_list, place) = (value.get_ref().is_array(), place(value.span().start));
            items.and_then(|items| file.set(&key, items, is_list, path)).context(place.clone())?;
            let swept = file.dimensions.iter().map(|dimension| &dimension.key);
            for text in file.engines.iter().chain(&file.reference).chain(swept) {
                file.places.entry(text.clone()).or_insert_with(|| place.clone());
            }
        }
        Ok(file)
    }

    pub(crate) fn engines(&self, game: GameKind) -> Result<Vec<Spec>> {
        ensure!(!self.engines.is_empty(), "{}: no `engine`; add `engine = \"lmr\"` above [set], or give -e", self.name);
        self.engines.iter().map(|text| self.spec(text, game)).collect()
    }

    pub(crate) fn reference(&self, game: GameKind) -> Result<Option<Spec>> {
        self.reference.as_ref().map(|text| self.spec(text, game)).transpose()
    }

    fn spec(&self, text: &str, game: GameKind) -> Result<Spec> {
        parse_stored_spec(text, game).with_context(|| self.places[text].clone())
    }

    /// Its dimensions but those that are `given` instead. Every one of `bases` must take their values.
    pub(crate) fn dimensions_besides(&self, given: &[Dimension], bases: &[Spec]) -> Result<Vec<Dimension>> {
        let mut kept = self.dimensions.clone();
        ensure!(
            !kept.is_empty() || !given.is_empty(),
            "{}: nothing varies; add a table [set] with a line such as `nmp.reduction = [2, 3]`, or give --set",
            self.name
        );
        kept.retain(|written| given.iter().all(|given| !given.key.eq_ignore_ascii_case(&written.key)));
        for (Dimension { key, values }, base) in kept.iter().flat_map(|kept| bases.iter().map(move |base| (kept, base)))
        {
            values
                .iter()
                .try_for_each(|value| base.with(key, value).map(drop))
                .with_context(|| self.places[key].clone())?;
        }
        Ok(kept)
    }

    fn set(&mut self, key: &str, items: Vec<String>, is_list: bool, path: &Path) -> Result<()> {
        if let Some(setting) = key.strip_prefix("set.") {
            let setting = setting.strip_suffix(".enabled").unwrap_or(setting);
            // An item of a list is one value, unless the setting is ours, which no comma can be part of.
            let is_whole = is_list && !GameKind::ALL.iter().copied().flat_map(settings).any(|ours| ours.key == setting);
            let items: Vec<_> = items
                .into_iter()
                .map(|item| if is_whole && item.contains([',', '"']) { spec_text::quoted(&item) } else { item })
                .collect();
            self.dimensions.push(parse_dimension(&format!("{setting}={}", items.join(",")), GameKind::default())?);
            return Ok(());
        }
        let bad = |cause: String| anyhow!("`{key}`: {cause}");
        match (key, &items[..]) {
            ("engine" | "engines", _) => self.engines.extend(items.iter().map(|spec| paths::anchored(spec, path))),
            ("suite" | "suites", _) => self.suites.extend(
                items
                    .iter()
                    .map(|suite| if suite == Suite::LARGE { suite.into() } else { paths::restored(suite, path) }),
            ),
            ("reference", [spec]) => self.reference = Some(paths::anchored(spec, path)),
            ("judge", [judge]) => self.judge = judge.parse().map_err(|_| bad("expected true or false".into()))?,
            ("format", [format]) => {
                refuse_newer("it", Some(values::count(format).map_err(bad)?), FORMAT)?;
            }
            ("game", [game]) => self.game = Some(game.parse()?),
            ("depth", [depth]) => self.limits.depth = Some(values::depth(depth).map_err(bad)?),
            ("nodes", [nodes]) => self.limits.nodes = Some(values::count(nodes).map_err(bad)?),
            ("time", [time]) => self.limits.time = Some(values::duration(time).map_err(bad)?),
            ("tc", [tc]) => self.limits.clock = TimeControl::parse_optional(tc).map_err(bad)?.map(TimeControl::start),
            ("first", [first]) => self.first = Some(values::size(first).map_err(bad)?),
            ("reference" | "judge" | "format" | "game" | "depth" | "nodes" | "time" | "tc" | "first", _) => {
                bail!("`{key}` takes one value")
            }
            _ => bail!("there is no key `{key}`; there are {KEYS}"),
        }
        Ok(())
    }
}

/// Every value but tables, under its dotted key.
fn flatten<'a>(prefix: &str, table: &'a DeTable<'a>, found: &mut Vec<(String, &'a Spanned<DeValue<'a>>)>) {
    for (name, value) in table {
        match value.get_ref() {
            DeValue::Table(inner) => flatten(&format!("{prefix}{name}."), inner, found),
            _ => found.push((format!("{prefix}{name}"), value)),
        }
    }
}

fn items(value: &Spanned<DeValue<'_>>, source: &str) -> Option<Vec<String>> {
    let single = |value: &Spanned<DeValue<'_>>| match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Boolean(_) | DeValue::Integer(_) | DeValue::Float(_) => Some(source[value.span()].replace('_', "")),
        _ => None,
    };
    match value.get_ref() {
        DeValue::Array(list) => list.iter().map(single).collect(),
        _ => Some(vec![single(value)?]),
    }
}
