//! The text of a SPEC: where its parts end, and how a value that holds a comma is written.
//!
//! A value or path in double quotes may hold anything, with `""` for a quote. A backslash is itself, as in a Windows
//! path. The value of `args=` is shell words instead, so its quotes are the shell's.

use crate::SpecError;
use crate::outside::arguments;

/// The engine that `spec` names, and then each `key=value`, as they are written.
pub fn parts(spec: &str) -> Vec<&str> {
    let first = match spec.split_once(':') {
        Some((protocol, path)) if !protocol.contains([',', '"']) => protocol.len() + 1 + value_length(path),
        _ => value_length(spec),
    };
    // No setting lacks `=`, so the `b/x` of `uci:a,b/x` can only be more of the path.
    let (mut head, mut seen) = (first, first);
    for piece in spec[first..].split(',').skip(1).take_while(|piece| !piece.contains('=')) {
        seen += 1 + piece.len();
        if piece.contains(std::path::is_separator) || is_file(piece) {
            head = seen;
        }
    }
    [&spec[..head]].into_iter().chain(spec.get(head + 1..).into_iter().flat_map(items)).collect()
}

/// The items of a list with commas, as they are written. Each is a value or a `key=value`.
pub fn items(list: &str) -> Vec<&str> {
    let (mut items, mut rest) = (Vec::new(), Some(list));
    while let Some(text) = rest {
        let length = match text.find(['=', ',', '"']).map(|at| text.split_at(at)) {
            Some((key, value)) if value.starts_with('=') => {
                let length = if is_arguments(key) { arguments::length } else { value_length };
                key.len() + 1 + length(&value[1..])
            }
            _ => value_length(text),
        };
        items.push(&text[..length]);
        rest = text.get(length + 1..);
    }
    items
}

/// The key and the whole value of a part, if it has an `=`.
pub fn read_setting(part: &str) -> Result<Option<(&str, String)>, SpecError> {
    let Some((key, value)) = part.split_once('=') else { return Ok(None) };
    Ok(Some((key.trim(), if is_arguments(key) { value.trim().to_owned() } else { unquoted(value)? })))
}

/// The reverse of [`read_setting`].
pub fn setting(key: &str, value: &str) -> String {
    format!("{key}={}", if is_arguments(key) { arguments::written(value) } else { quoted(value) })
}

/// What a value or path stands for.
pub fn unquoted(text: &str) -> Result<String, SpecError> {
    let text = text.trim();
    match quoted_length(text) {
        Some(length) if length == text.len() => Ok(text[1..length - 1].replace("\"\"", "\"")),
        None if text.starts_with('"') => Err(SpecError::new(format!("the quote in `{text}` is never closed"))),
        _ => Ok(text.to_owned()),
    }
}

/// `value`, in quotes if it needs them.
pub fn quoted(value: &str) -> String {
    let is_plain = !value.contains(',') && !value.starts_with('"') && value.trim() == value;
    if is_plain { value.to_owned() } else { format!("\"{}\"", value.replace('"', "\"\"")) }
}

/// Rewrites the SPEC of a baseline that is not marked `quoted`. There every comma ends a value, every space an
/// argument, and `depth`, `nodes`, `time` and `tc` are a UCI engine's options.
pub fn from_unquoted(spec: &str) -> String {
    let part = |part: &str| match part.split_once('=') {
        Some((key, value)) if is_arguments(key) => setting(key, &arguments::from_unquoted(value)),
        Some((key, value)) if spec.starts_with("uci:") && crate::spec::LIMIT_KEYS.contains(&key) => {
            setting(&key.to_uppercase(), value)
        }
        Some((key, value)) => setting(key, value),
        None => part.to_owned(),
    };
    let mut parts = spec.split(',');
    parts.next().map(str::to_owned).into_iter().chain(parts.map(part)).collect::<Vec<_>>().join(",")
}

pub(crate) fn is_file(head: &str) -> bool {
    head.trim_end().to_ascii_lowercase().ends_with(".toml")
}

fn is_arguments(key: &str) -> bool {
    key.trim() == arguments::KEY
}

/// Up to the comma that ends the value at the start of `text`.
fn value_length(text: &str) -> usize {
    let blank = text.len() - text.trim_start().len();
    let skipped = quoted_length(&text[blank..]).map_or(0, |length| blank + length);
    text[skipped..].find(',').map_or(text.len(), |comma| skipped + comma)
}

/// Through the quote that closes the one at the start of `text`.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_pair) => rest = after_pair,
            None => return Some(text.len() - rest.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use plybench_positions::GameKind;
    use proptest::prelude::*;

    use super::*;
    use crate::Spec;

    #[test]
    fn only_a_comma_outside_quotes_and_paths_ends_a_part() {
        for expected in [
            &["lmr", "nmp=false", ""][..],
            &["uci:x", "Backend=\"gpu=0,threads=2\"", "Hash=1"],
            &["uci:x", "Say= \"a \"\",\"\" b\" ", "Inch=5\"", r#"Path="C:\a,b\""#],
            &["uci:x", "args=--on 'a,b' \"c,d\"", "args=O'Brien", "name=it's"],
            &["uci:\"a=1,b/x\"", "Hash=1"],
            &["\"a:1,b=2/e.toml\"", "tt=false"],
            &["uci:a,b c/x", "Hash", "dir=d"],
            &["a,b,c.TOML", "tt=false"],
        ] {
            assert_eq!(parts(&expected.join(",")), expected);
        }
        assert!(Spec::parse("uci:x,Path=\"a", GameKind::Chess).unwrap_err().to_string().contains("never closed"));
    }

    #[test]
    fn a_spec_from_before_quotes_keeps_its_meaning() {
        let plain = "uci:./my engine,args=-u  e.py,Skill Level=3,Net=C:\\a b";
        assert_eq!(from_unquoted(plain), plain);
        let spec = Spec::parse(&from_unquoted(r#"uci:x,args="a b" c\d,Say="hi",depth=3"#), GameKind::Chess).unwrap();
        assert_eq!(arguments::split(&spec.values()["args"]).unwrap(), ["\"a", "b\"", "c\\d"]);
        assert_eq!((spec.values()["Say"].as_str(), spec.values()["DEPTH"].as_str()), ("\"hi\"", "3"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_value_survives_being_written(texts in prop::collection::vec(r#"[aé,"' \\=#:/]{0,7}"#, 5)) {
            let head = format!("uci:{}", quoted(&format!("./{}x", texts[0])));
            let mut spec = Spec::parse(&head, GameKind::Chess).unwrap();
            let arguments = [arguments::join(&texts[1..3]), arguments::join(&texts[3..4])];
            for (key, value) in [("args", &arguments[0]), ("Text", &texts[4]), ("args", &arguments[1])] {
                spec = spec.with(key, value).unwrap();
            }
            for written in [spec.resolved(), spec.name().to_owned()] {
                let read = Spec::parse(&written, GameKind::Chess).unwrap();
                prop_assert_eq!(read.resolved(), spec.resolved());
                prop_assert_eq!(&read.values()["Text"], &texts[4]);
                prop_assert_eq!(&arguments::split(&read.values()["args"]).unwrap()[..], &texts[1..4]);
            }
        }
    }
}
