//! Numbers and phrases as people read them.

use crate::Interval;

/// Stands for a number that is unknown.
pub const UNKNOWN: &str = "–";

/// A whole number with its thousands marked: `1,234,567`.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count and its noun, which takes an `s` unless there is one: `2 positions`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// `1 ply` or `3 plies`.
pub fn plies(count: i32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// A fixed number of decimals, with no minus sign on a zero, and `∞` for a number without bound.
pub fn fixed(number: f64, decimals: usize) -> String {
    if number.is_nan() {
        return UNKNOWN.into();
    } else if number.is_infinite() {
        return if number > 0.0 { "∞" } else { "-∞" }.into();
    }
    let text = format!("{number:.decimals$}");
    text.strip_prefix('-').filter(|rest| rest.chars().all(|c| c == '0' || c == '.')).map_or(text.clone(), str::to_owned)
}

/// Like [`fixed`], with a plus sign on a positive number: `+12.5`.
pub fn signed(number: f64, decimals: usize) -> String {
    format!("{}{}", if number > 0.0 { "+" } else { "" }, fixed(number, decimals))
}

/// About `digits` significant digits, never in exponent form: `5.52`, `11.5`, `1234`.
pub fn significant(number: f64, digits: usize) -> String {
    if number == 0.0 || !number.is_finite() {
        return fixed(number, 0);
    }
    let rounded = round_to(number, digits);
    fixed(number, (digits as f64 - 1.0 - rounded.abs().log10().floor()).clamp(0.0, 12.0) as usize)
}

/// Up to three significant digits and a unit prefix: `950`, `12.3k`, `4M`.
pub fn compact(number: f64) -> String {
    let number = round_to(number, 3);
    let units = [(1e15, "P"), (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    if number.is_finite() && number.abs() >= 1e18 {
        return format!("{number:e}");
    }
    let (size, unit) =
        units.into_iter().find(|(size, _)| number.is_finite() && number.abs() >= *size).unwrap_or((1.0, ""));
    trimmed(significant(number / size, 3)) + unit
}

/// A share, where 1 is all, as a percentage: `87.5%`.
pub fn percent(share: f64, decimals: usize) -> String {
    if share.is_nan() { UNKNOWN.into() } else { fixed(share * 100.0, decimals) + "%" }
}

/// A time given in milliseconds, in a unit that suits it: `250 µs`, `1.5 s`, `3 min`.
pub fn millis(milliseconds: f64) -> String {
    if !milliseconds.is_finite() {
        return UNKNOWN.into();
    }
    let (hour, day) = (3.6e6, 8.64e7);
    // Each entry is the least time shown in a unit, the unit's size, and its name.
    let units = [
        (730.5 * day, 365.25 * day, "years"),
        (2.0 * day, day, "days"),
        (2.0 * hour, hour, "h"),
        (1.2e5, 6e4, "min"),
        (999.5, 1e3, "s"),
        (0.9995, 1.0, "ms"),
        (f64::MIN_POSITIVE, 1e-3, "µs"),
    ];
    let (_, size, unit) = units.into_iter().find(|unit| milliseconds.abs() >= unit.0).unwrap_or((0.0, 1.0, "ms"));
    format!("{} {unit}", compact(milliseconds / size))
}

/// An estimate and its interval: `5.52 (5.21 to 5.83)`. An exact value stands alone.
pub fn interval(estimate: Interval, decimals: usize) -> String {
    let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(|number| fixed(number, decimals));
    if estimate.low == estimate.high { value } else { format!("{value} ({low} to {high})") }
}

/// Items in a sentence: `a, b and c`.
pub fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Text on one line, without the control characters that could steer a terminal or break XML.
pub fn one_line(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// Text that Markdown shows as it is, on one line, in a table or outside one.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        if "\\`*_[]<>|&~#$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// A decimal number without the zeros that end it.
pub(crate) fn trimmed(number: String) -> String {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.').to_owned() } else { number }
}

fn round_to(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits.saturating_sub(1)).parse().unwrap_or(number)
}

/// `text` with each character that is not to be kept spelt in ASCII.
pub(crate) fn transliterated(text: &str, is_kept: impl Fn(char) -> bool) -> String {
    let characters: Vec<char> = text.chars().collect();
    let runs =
        characters.chunk_by(|&a, &b| is_kept(a) == is_kept(b)).map(|run| (is_kept(run[0]), String::from_iter(run)));
    runs.map(|(is_kept, run)| if is_kept { run } else { deunicode::deunicode_with_tofu(&run, "?") }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_carries_into_the_next_unit() {
        assert_eq!([999.4, 999.6, 999_600.0, 12_345.0, -4e6].map(compact), ["999", "1k", "1M", "12.3k", "-4M"]);
        assert_eq!([9.996, 0.012_34, 1234.5].map(|number| significant(number, 3)), ["10.0", "0.0123", "1234"]);
        assert_eq!([0.25, 999.7, 1500.0, 180_000.0, 0.0].map(millis), ["250 µs", "1 s", "1.5 s", "3 min", "0 ms"]);
    }

    #[test]
    fn signs_and_separators() {
        assert_eq!([0, 999, 1000, 1_234_567].map(count), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([-0.001, -1.5, f64::NAN].map(|number| fixed(number, 1)), ["0.0", "-1.5", UNKNOWN]);
        assert_eq!(signed(2.0, 1), "+2.0");
        assert_eq!(interval(Interval::new(2.0, -1.0, 3.0), 0), "2 (-1 to 3)");
        assert_eq!(interval(Interval::new(0.0, f64::NEG_INFINITY, f64::INFINITY), 0), "0 (-∞ to ∞)");
        assert_eq!(list(&["a", "b", "c"]), "a, b and c");
    }
}
