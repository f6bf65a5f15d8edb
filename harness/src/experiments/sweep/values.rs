//! Lists and ranges of values: `2,3,5`, `1..4`, `0..200:50`, `1k..1M:x4`.

use anyhow::{Context, Result, ensure};
use plybench_engines::spec_text;

use super::grid::MAX_COMBINATIONS;

/// Whole numbers are exact in a float up to here.
const LARGEST: f64 = 1e15;

/// The values of a list whose items are values or ranges.
pub(super) fn expand(list: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    for item in spec_text::items(list).into_iter().map(str::trim) {
        ensure!(!item.is_empty(), "`{list}` has an empty value");
        // A path such as `../a.nnue` is no range.
        let is_range = item.contains("..") && item.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        values.extend(if is_range {
            range(item).with_context(|| format!("`{item}`"))?
        } else {
            vec![spec_text::unquoted(item)?]
        });
        ensure!(values.len() <= MAX_COMBINATIONS, "more than the limit of {MAX_COMBINATIONS} values");
    }
    Ok(values)
}

/// Both ends are included, the last if a step lands on it.
fn range(text: &str) -> Result<Vec<String>> {
    const FORMS: &str = "expected a range such as 1..4, 0..200:50 or 1k..1M:x4";
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (from, to) = ends.split_once("..").context(FORMS)?;
    let factor = step.trim().strip_prefix(['x', '*']);
    let [from, to, step] = [from, to.trim_start_matches('='), factor.unwrap_or(step)].map(number);
    let (from, to, step) = (from.context(FORMS)?, to.context(FORMS)?, step.context(FORMS)?);
    ensure!(from <= to, "a range runs from its lower end to its higher");
    match factor {
        Some(_) => ensure!(step > 1.0 && from > 0.0, "a factor must be above 1, and its range must start above 0"),
        None => ensure!(step > 0.0, "a step must be above 0"),
    }
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let decimals = decimals(from).max(decimals(if factor.is_some() { to } else { step }));
    let nth = |at: usize| if factor.is_some() { from * step.powi(at as i32) } else { from + step * at as f64 };
    let rounded = |at| format!("{:.decimals$}", nth(at)).parse::<f64>().unwrap_or(f64::NAN) + 0.0;
    let mut values: Vec<f64> = (0..=MAX_COMBINATIONS).map(rounded).take_while(|&value| value <= to).collect();
    ensure!(
        values.len() <= MAX_COMBINATIONS,
        "more than the limit of {MAX_COMBINATIONS} values; add a step, as in `:10`"
    );
    values.dedup();
    Ok(values.iter().map(f64::to_string).collect())
}

/// A number without its needless zeros, since an engine may declare as `3.000000` what the user calls `3`.
pub(super) fn plainest(value: &str) -> &str {
    let is_decimal = value.parse::<f64>().is_ok() && value.contains('.') && !value.contains(['e', 'E']);
    if is_decimal { value.trim_end_matches('0').trim_end_matches('.') } else { value }
}

fn number(text: &str) -> Option<f64> {
    plybench_engines::quantity::number(text).filter(|number| number.abs() <= LARGEST)
}

#[cfg(test)]
mod tests {
    use super::expand;

    #[test]
    fn lists_and_ranges_give_their_values() {
        for (text, values) in [
            ("2, 3,5", "2 3 5"),
            ("1..4", "1 2 3 4"),
            ("1..=2,9", "1 2 9"),
            ("-10..15:10", "-10 0 10"),
            ("0..0.3:0.1", "0 0.1 0.2 0.3"),
            ("-0.9..0:0.3", "-0.9 -0.6 -0.3 0"),
            ("1k..1M:x10", "1000 10000 100000 1000000"),
            ("1..4:x1.3", "1 2 3 4"),
            (r#""gpu=0,threads=2","1..2""#, "gpu=0,threads=2 1..2"),
            ("true,../a.nnue", "true ../a.nnue"),
        ] {
            assert_eq!(expand(text).unwrap().join(" "), values, "{text}");
        }
    }

    #[test]
    fn bad_ranges_say_why() {
        for (text, why) in [
            ("", "empty"),
            ("1,,2", "empty"),
            ("4..1", "lower end"),
            ("1..", "such as"),
            ("1..inf", "such as"),
            ("1..5:0", "above 0"),
            ("0..8:x2", "start above 0"),
            ("1..8:x1", "above 1"),
            ("1..999999999999", "limit"),
        ] {
            assert!(format!("{:#}", expand(text).unwrap_err()).contains(why), "{text}");
        }
    }
}
