//! What is tuned: `KEY=MIN..MAX`, or the parameter lines of OpenBench and fishtest.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use plybench_engines::{Engine, SettingKind, Spec, quantity, settings};
use plybench_positions::text;
use plybench_reports::format;
use serde::{Deserialize, Serialize};

use super::parameter_line::{Header, Line};
use crate::experiments::sweep::{plain, set_value, value_of};
use crate::runner::indented;

const MOST_PARAMETERS: usize = 10_000;
/// Whole numbers are exact in a float up to here.
const LARGEST: f64 = 1e15;
/// With this, the two sides of a pair get neighbouring whole numbers.
const LEAST_WHOLE_STEP: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Parameter {
    pub(super) name: String,
    pub(super) is_whole: bool,
    pub(super) start: f64,
    pub(super) min: f64,
    pub(super) max: f64,
    /// How far each side of the last pair is from the value.
    pub(super) c_end: f64,
    /// The share of that by which the value then moves, for each game of lead.
    pub(super) r_end: f64,
}

impl Parameter {
    /// With gains that suit the length of the run: chance alone then moves a value by about a quarter of its range, so
    /// a real effect can carry it anywhere. OpenBench's usual twentieth and 0.002 are for fine, very long runs.
    /// Probes wider than an eighth would overshoot a margin whose best value lies near the end of its range.
    pub(super) fn usual(name: &str, is_whole: bool, start: f64, [min, max]: [f64; 2], pairs: usize) -> Self {
        let c_end = ((max - min) / 8.0).max(if is_whole { LEAST_WHOLE_STEP } else { 0.0 });
        Self { name: name.to_owned(), is_whole, start, min, max, c_end, r_end: 1.0 / (pairs as f64).sqrt() }
    }

    /// Reads `KEY=MIN..MAX`, or a `KEY` of our own engines for its whole range. It starts at the engine's value.
    pub(crate) fn parse(text: &str, engine: &Spec, pairs: usize) -> Result<Self> {
        let (key, range) = text.split_once('=').map_or((text.trim(), None), |(key, range)| (key.trim(), Some(range)));
        let ends = match range {
            Some(range) => {
                let (min, max) = range.split_once("..").context("expected KEY=MIN..MAX, as in `rfp.margin=0..300`")?;
                [number(min)?, number(max.trim_start_matches('='))?]
            }
            None => declared_range(engine, key)?,
        };
        let has_point = range.is_some_and(|range| range.replacen("..", " ", 1).contains('.'));
        let is_decimal = engine.is_outside() && (has_point || has_decimal_default(engine.build()?.as_mut(), key));
        let is_whole = ends.iter().all(|end| end.fract() == 0.0) && !is_decimal;
        let draft = Self::usual(key, is_whole, ends[0], ends, pairs);
        draft.check(engine)?;
        start(&engine_at(engine, [(&draft, draft.min)])?)?;
        let value = current_value(engine, key)?;
        let start = draft.clamp(value);
        if start != value {
            log::warn!("`{key}` is {value} in the engine, which is outside its range, so it starts at {start}");
        }
        Ok(Self::usual(key, is_whole && start.fract() == 0.0, start, ends, pairs))
    }

    /// Reads a file of `name, int or float, start, min, max, c_end, r_end`. fishtest's lines have no type.
    pub(crate) fn read_all(path: &Path, engine: &Spec) -> Result<Vec<Self>> {
        let source = text::read(path)?;
        let mut outside = engine.is_outside().then(|| engine.build()).transpose()?;
        let mut takes_decimals = |key: &str| outside.as_mut().is_some_and(|it| has_decimal_default(it.as_mut(), key));
        let mut header = Header::default();
        let read = |(line, number): (&str, usize)| {
            let parameter = Line::read(line, &mut header).transpose()?.map(|line| Self::of(line, &mut takes_decimals));
            let checked = parameter.and_then(|parameter| parameter.check(engine).map(|()| parameter));
            Some(checked.with_context(|| format!("{}:{number}", path.display())))
        };
        let all = source.lines().zip(1..).filter_map(read).take(MOST_PARAMETERS + 1).collect::<Result<Vec<_>>>()?;
        ensure!(!all.is_empty(), "{} has no parameter lines", path.display());
        let is_moved = |it: &&Self| set_value(engine, &it.name).is_some_and(|set| number(&set).ok() != Some(it.start));
        let moved: Vec<&str> = all.iter().filter(is_moved).map(|parameter| parameter.name.as_str()).collect();
        if !moved.is_empty() {
            log::warn!("the starting values of {} are the file's, not the engine's", format::list(&moved));
        }
        Ok(all)
    }

    /// `takes_decimals` decides for a line that has no type.
    fn of(line: Line, takes_decimals: impl FnOnce(&str) -> bool) -> Self {
        let Line { name, is_whole, numbers: [start, min, max, c_end, r_end] } = line;
        let is_whole = is_whole.unwrap_or_else(|| !takes_decimals(&name));
        // Engines that work out the step in integers print 0 for a narrow range.
        let c_end = if is_whole && c_end == 0.0 { LEAST_WHOLE_STEP } else { c_end };
        Self { name, is_whole, start, min, max, c_end, r_end }
    }

    fn check(&self, engine: &Spec) -> Result<()> {
        let &Self { ref name, start, min, max, .. } = self;
        ensure!(min < max, "the range of `{name}` must run from a lower value to a higher");
        ensure!(self.clamp(start) == start, "`{name}` starts at {start}, outside its range of {min} to {max}");
        ensure!(self.c_end > 0.0 && self.r_end > 0.0, "the c_end and r_end of `{name}` must be above 0");
        ensure!(!self.is_whole || (min.fract(), max.fract()) == (0.0, 0.0), "the range of `{name}` must be whole");
        let [low, high] = [min, max].map(|end| engine_at(engine, [(self, end)]));
        ensure!(low?.resolved() != high?.resolved(), "`{name}` is not a setting of the engine");
        if !engine.is_outside() {
            declared_range(engine, name)?;
            ensure!(self.is_whole, "`{name}` takes whole numbers only");
        }
        Ok(())
    }

    pub(super) fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    /// The nearest value that the engine can be given.
    pub(super) fn rounded(&self, value: f64) -> f64 {
        let decimals = if self.is_whole { 0.0 } else { (4.0 - libm::log10(self.c_end)).ceil().clamp(1.0, 300.0) };
        self.clamp(format!("{value:.*}", decimals as usize).parse().unwrap_or(value)) + 0.0
    }
}

/// Refuses a set of parameters that would go wrong only once games had been played.
pub(super) fn check_together(parameters: &[Parameter], engine: &Spec) -> Result<()> {
    ensure!(parameters.len() <= MOST_PARAMETERS, "the limit is {MOST_PARAMETERS} parameters");
    let mut seen = std::collections::HashSet::new();
    for Parameter { name, .. } in parameters {
        ensure!(seen.insert(plain(name)), "`{name}` is tuned twice");
        ensure!(!engine.has_constant(name), "`{name}` needs a build for each value; `sweep --budget` can compare some");
    }
    let first_step = |it: &Parameter| it.clamp(it.start + it.c_end / 7.0);
    let probes: [fn(&Parameter) -> f64; 3] = [|it| it.min, |it| it.max, first_step];
    probes.iter().try_for_each(|value| start(&engine_at(engine, parameters.iter().map(|it| (it, value(it))))?))
}

pub(super) fn engine_at<'a>(engine: &Spec, values: impl IntoIterator<Item = (&'a Parameter, f64)>) -> Result<Spec> {
    let set = |spec: Spec, (it, value): (&Parameter, f64)| spec.with(&it.name, &it.rounded(value).to_string());
    Ok(values.into_iter().try_fold(engine.clone(), set)?)
}

/// An outside engine checks its options only as it starts.
fn start(engine: &Spec) -> Result<()> {
    engine.identify().map(drop).map_err(|failure| anyhow!("{}{}", failure.message, indented(&failure.transcript)))
}

fn declared_range(engine: &Spec, key: &str) -> Result<[f64; 2]> {
    ensure!(!engine.is_outside(), "`{key}` needs a range, as in `{key}=0..200`");
    match settings(engine.game()).into_iter().find(|setting| setting.key.eq_ignore_ascii_case(key)).map(|it| it.kind) {
        Some(SettingKind::Integer { min, max }) => Ok([min as f64, max as f64]),
        Some(_) => bail!("`{key}` is not a number; `sweep --games` or `match` can try its values"),
        None => {
            Err(engine.with(key, "1").map_or_else(Into::into, |_| anyhow!("`{key}` is not a setting of the engine")))
        }
    }
}

fn has_decimal_default(engine: &mut dyn Engine, key: &str) -> bool {
    engine.default_of(key).is_some_and(|default| default.contains('.'))
}

fn current_value(engine: &Spec, key: &str) -> Result<f64> {
    let value = value_of(engine, key)?.and_then(|value| number(&value).ok());
    value.with_context(|| format!("the engine gives `{key}` no number to start from; add `,{key}=VALUE` to its SPEC"))
}

pub(super) fn number(text: &str) -> Result<f64> {
    let number = quantity::number(text).filter(|number| number.abs() <= LARGEST);
    number.with_context(|| format!("`{}` is not a number of at most 15 digits", text.trim()))
}

#[cfg(test)]
mod tests {
    use plybench_positions::GameKind;

    use super::*;

    fn from_line(text: &str) -> Result<Parameter> {
        Ok(Parameter::of(Line::read(text, &mut Header::default())?.unwrap(), |_| false))
    }

    fn modern() -> Spec {
        Spec::parse("modern,rfp.margin=500", GameKind::Chess).unwrap()
    }

    #[test]
    fn a_range_starts_at_the_engines_value() {
        for (text, expected) in [
            ("rfp.margin", [500.0, 0.0, 1000.0]),
            ("RFP.margin = 100..=0.6k", [500.0, 100.0, 600.0]),
            ("rfp.margin=0..200", [200.0, 0.0, 200.0]),
        ] {
            let Parameter { start, min, max, is_whole, .. } = Parameter::parse(text, &modern(), 100).unwrap();
            assert_eq!(([start, min, max], is_whole), (expected, true), "{text}");
        }
    }

    #[test]
    fn lines_of_openbench_and_of_fishtest_agree() {
        let read = |line| from_line(line).unwrap();
        let openbench = read("Futility Margin, int, 100.0, -50.0, 150.0, 2.25, 2e-3");
        assert_eq!(openbench, read("Futility Margin,100,-50,150,2.25,0.0020"));
        assert_eq!((openbench.min, openbench.c_end, openbench.r_end), (-50.0, 2.25, 0.002));
        assert_eq!(
            [openbench.rounded(-0.4), read("x, float, 1, 0, 2, 0.05, 1").rounded(1.234_567_89)],
            [0.0, 1.234_568]
        );
    }

    #[test]
    fn mistakes_say_why() {
        for (text, why) in [
            ("rfp.margn", "did you mean `rfp.margin`"),
            ("rfp=0..1", "not a number"),
            ("nodes=1..9", "not a setting"),
            ("rfp.margin=5", "MIN..MAX"),
            ("rfp.margin=9..1", "lower value"),
            ("rfp.margin=0..1001", "from 0 to 1000"),
            ("rfp.margin=0..inf", "not a number"),
        ] {
            let error = format!("{:#}", Parameter::parse(text, &modern(), 100).unwrap_err());
            assert!(error.contains(why), "{text}: {error}");
        }
        for (line, why) in [
            ("lmr.base, int, 5, 0, 9, 1", "expected `name"),
            ("lmr.base, bool, 5, 0, 9, 1, 1", "`int` or `float`"),
            ("lmr.base, float, 5, 0, 9, 1, 1", "whole numbers only"),
            ("lmr.base, int, 10, 0, 9, 1, 1", "outside its range"),
            ("lmr.base, int, 5, 0, 9, -1, 1", "above 0"),
        ] {
            let error = from_line(line).and_then(|it| it.check(&modern())).unwrap_err().to_string();
            assert!(error.contains(why), "{line}: {error}");
        }
    }
}
