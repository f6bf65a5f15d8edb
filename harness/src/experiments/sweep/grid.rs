//! Every combination of the values of some settings.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use plybench_engines::{Building, Limits, SettingKind, Spec, settings, spec_text};
use plybench_positions::GameKind;
use plybench_reports::sweep::Dimension;

use super::values;
use crate::measure::{Contender, check_out};

pub(super) const MAX_COMBINATIONS: usize = 10_000;
/// The dimension of several engines.
const BASE: &str = "base";

/// Reads `KEY=VALUES`. A switch or a choice of our own engines needs no values: it takes all.
pub(crate) fn parse_dimension(text: &str, game: GameKind) -> Result<Dimension> {
    let (key, list) = text.split_once('=').map_or((text.trim(), None), |(key, list)| (key.trim(), Some(list)));
    let kind =
        || settings(game).into_iter().find(|setting| setting.key.eq_ignore_ascii_case(key)).map(|found| found.kind);
    let values = match (list, kind()) {
        (Some(list), _) => values::expand(list).with_context(|| format!("the values of `{key}`"))?,
        (None, Some(SettingKind::Switch)) => vec!["false".into(), "true".into()],
        (None, Some(SettingKind::Choice(words))) => words.iter().map(|&word| word.into()).collect(),
        (None, Some(SettingKind::Subset(words))) => {
            let subset = |set: usize| (0..words.len()).filter(move |bit| set >> bit & 1 == 1).map(|bit| words[bit]);
            (1..1 << words.len()).map(|set| subset(set).collect::<Vec<_>>().join("+")).collect()
        }
        (None, _) => bail!("`{key}` needs values, as in `{key}=1,2,3` or `{key}=0..100:25`"),
    };
    Ok(Dimension { key: key.to_owned(), values })
}

/// The engines of a sweep, the last dimension changing fastest.
pub(crate) struct Grid {
    pub(crate) dimensions: Vec<Dimension>,
    pub(crate) contenders: Vec<Contender>,
}

impl Grid {
    pub(crate) fn new(bases: &[Spec], varied: Vec<Dimension>, limits: Limits) -> Result<Self> {
        ensure!(!bases.is_empty(), "a sweep needs an engine, as in `-e lmr`");
        ensure!(!varied.is_empty(), "a sweep needs a setting to vary, as in `--set nmp.reduction=1..4`");
        let mut keys = HashSet::new();
        for Dimension { key, values } in &varied {
            ensure!(key != "name", "`name` is a label, not a setting");
            ensure!(keys.insert(key.to_lowercase()), "`{key}` is swept twice; give all its values in one list");
            let mut seen = HashSet::new();
            if let Some(twice) = values.iter().find(|&value| !seen.insert(values::plainest(value))) {
                bail!("`{key}` has the value {twice} twice");
            }
        }
        let each = size(&varied);
        let count = each.saturating_mul(bases.len());
        ensure!(count <= MAX_COMBINATIONS, "this grid has {count} combinations, and the limit is {MAX_COMBINATIONS}");

        let mut contenders = Vec::new();
        for (base, index) in bases.iter().flat_map(|base| (0..each).map(move |index| (base, index))) {
            let (mut spec, mut name) = (base.clone(), base.name().to_owned());
            for (Dimension { key, .. }, value) in varied.iter().zip(combination(&varied, index)) {
                spec = spec.with(key, value).with_context(|| format!("engine `{}`", base.name()))?;
                name += &format!(",{}", spec_text::setting(key, value));
            }
            contenders.push(Contender { name, ..Contender::new(spec, limits) });
        }
        varied.iter().for_each(|dimension| warn_if_idle(&dimension.key, contenders.iter().map(|it| &it.spec)));
        let names = bases.iter().map(|base| base.name().to_owned()).collect();
        let of_bases = (bases.len() > 1).then(|| Dimension { key: BASE.into(), values: names });
        Ok(Self { dimensions: of_bases.into_iter().chain(varied).collect(), contenders })
    }

    /// The combinations that leave one of `bases` as it is. An outside engine is started, for the defaults of its options.
    pub(crate) fn defaults(&self, bases: &[Spec]) -> Vec<usize> {
        let varied = varied(&self.dimensions);
        let of_base = |(number, base): (usize, &Spec)| {
            let unchanged = |spec: Spec, Dimension { key, values }: &Dimension| {
                let own = value_of(base, key).ok()??;
                let listed = values.iter().find(|value| values::plainest(value) == values::plainest(&own));
                spec.with(key, listed.unwrap_or(&own)).ok()
            };
            let unchanged = varied.iter().try_fold(base.clone(), unchanged)?.resolved();
            let mut places = (0..size(varied)).map(|place| number * size(varied) + place);
            places.find(|&place| self.contenders[place].spec.resolved() == unchanged)
        };
        bases.iter().enumerate().filter_map(of_base).collect()
    }
}

/// Reads a SPEC and builds it. A constant of its build that has no value gets the first of those that are swept.
pub(crate) fn parse_base(text: &str, game: GameKind, varied: &[&Dimension]) -> Result<Spec> {
    let read = || {
        let mut spec = Spec::parse(text, game)?;
        for (key, first) in varied.iter().filter_map(|it| Some((&it.key, it.values.first()?))) {
            if spec.has_constant(key) && set_value(&spec, key).is_none() {
                log::info!("The engine has no value for {{{key}}}, so the first, {first}, is its default.");
                spec = spec.with(key, first)?.with("name", spec.name())?;
            }
        }
        check_out(spec, Building::Retry, &AtomicBool::new(false))
    };
    read().with_context(|| format!("engine `{text}`"))
}

/// The value that a SPEC gives a setting or option. A UCI option's name ignores case and spaces.
pub(crate) fn set_value(engine: &Spec, key: &str) -> Option<String> {
    engine.values().into_iter().find(|(name, _)| plain(name) == plain(key)).map(|(_, value)| value)
}

/// That, or else the default that an outside engine declares.
pub(crate) fn value_of(engine: &Spec, key: &str) -> Result<Option<String>> {
    match set_value(engine, key) {
        None if engine.is_outside() => Ok(engine.build()?.default_of(key)),
        value => Ok(value),
    }
}

pub(crate) fn plain(name: &str) -> String {
    name.to_lowercase().replace(' ', "")
}

/// The dimensions that are settings, and not the choice of the engine.
pub(super) fn varied(dimensions: &[Dimension]) -> &[Dimension] {
    &dimensions[usize::from(dimensions.len() > 1 && dimensions[0].key == BASE)..]
}

pub(crate) fn warn_if_idle<'a>(key: &str, engines: impl IntoIterator<Item = &'a Spec>) {
    let Some((technique, _)) = key.split_once('.') else { return };
    let is_off = |engine: &Spec| engine.values().get(technique).is_some_and(|value| value == "false");
    if engines.into_iter().all(is_off) {
        log::warn!("`{key}` does nothing while `{technique}` is off; add `,{technique}=true` to the engine");
    }
}

pub(super) fn size(dimensions: &[Dimension]) -> usize {
    dimensions.iter().fold(1, |size, dimension| size.saturating_mul(dimension.values.len()))
}

pub(super) fn combination(dimensions: &[Dimension], index: usize) -> impl Iterator<Item = &str> {
    dimensions
        .iter()
        .enumerate()
        .map(move |(at, Dimension { values, .. })| values[index / size(&dimensions[at + 1..]) % values.len()].as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(base: &str, sets: &[&str]) -> Result<Grid> {
        let varied = sets.iter().map(|text| parse_dimension(text, GameKind::Chess)).collect::<Result<_>>()?;
        Grid::new(&[Spec::parse(base, GameKind::Chess)?], varied, Limits::depth(1))
    }

    #[test]
    fn the_last_setting_changes_fastest() {
        let contenders = grid("nmp,name=x", &["lmr", "nmp.reduction=1..2"]).unwrap().contenders;
        let names: Vec<_> = contenders.iter().map(|contender| contender.name.replace("nmp.reduction", "r")).collect();
        assert_eq!(names, ["x,lmr=false,r=1", "x,lmr=false,r=2", "x,lmr=true,r=1", "x,lmr=true,r=2"]);
        let settings = contenders[2].spec.values();
        assert_eq!((settings["lmr"].as_str(), settings["nmp.reduction"].as_str()), ("true", "1"));
    }

    #[test]
    fn bad_grids_are_refused_before_any_search() {
        for (sets, why) in [
            (&["nmp.reducton=1,2"][..], "did you mean `nmp.reduction`"),
            (&["nmp.reduction=1..99"], "whole number from"),
            (&["nmp.reduction"], "needs values"),
            (&["nmp.reduction=1..2,2"], "twice"),
            (&["lmr", "LMR"], "twice"),
            (&["name=a,b"], "label"),
            (&["lmr.base=0..400", "lmr.growth=0..200"], "80601 combinations"),
        ] {
            assert!(format!("{:#}", grid("lmr", sets).err().unwrap()).contains(why), "{sets:?}");
        }
    }
}
