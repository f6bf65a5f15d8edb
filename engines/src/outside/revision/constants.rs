//! `{NAME}` in a build command.

use crate::outside::options::same_name;

/// Which of the shell's quotes are open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quote {
    None,
    Single,
    Double,
}

/// The name of the `{NAME}` that starts at byte `at`, if one does. `${NAME}` is the shell's own.
fn name_at(command: &str, at: usize) -> Option<&str> {
    let (name, _) = command[at..].strip_prefix('{')?.split_once('}')?;
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (is_word && !command[..at].ends_with('$')).then_some(name)
}

pub(super) fn is_in(command: &str, key: &str) -> bool {
    command.match_indices('{').any(|(at, _)| name_at(command, at).is_some_and(|name| same_name(name, key)))
}

/// `command` with the `settings` that it names filled in. Other braces stay, since they may be `awk`'s or `find`'s.
///
/// A value that the shell could read as more than text goes into a variable, whose content the shell never runs.
pub(super) fn fill(command: &str, settings: &[(String, String)]) -> Result<String, String> {
    let (mut variables, mut filled) = (String::new(), String::new());
    let (mut quote, mut is_escaped, mut resume) = (Quote::None, false, 0);
    for (at, c) in command.char_indices() {
        if at < resume {
            continue;
        }
        let name = name_at(command, at).filter(|_| !is_escaped);
        if let Some((name, (_, value))) = name.zip(settings.iter().find(|it| name.is_some_and(|n| same_name(n, &it.0))))
        {
            resume = at + name.len() + 2;
            if !value.is_empty() && value.chars().all(|c| c.is_ascii_alphanumeric() || "_.+-".contains(c)) {
                filled += value;
                continue;
            }
            if cfg!(windows) {
                return Err(format!("on Windows, `{name}` must be a number or one word, not `{value}`"));
            }
            variables += &format!("plybench_{name}='{}'; ", value.replace('\'', r"'\''"));
            filled += &match quote {
                Quote::None => format!("\"${{plybench_{name}}}\""),
                Quote::Single => format!("'\"${{plybench_{name}}}\"'"),
                Quote::Double => format!("${{plybench_{name}}}"),
            };
            continue;
        }
        filled.push(c);
        quote = match (quote, c) {
            _ if is_escaped => quote,
            (Quote::None, '\'') => Quote::Single,
            (Quote::None, '"') => Quote::Double,
            (Quote::Single, '\'') | (Quote::Double, '"') => Quote::None,
            _ => quote,
        };
        is_escaped = c == '\\' && !is_escaped && quote != Quote::Single && !cfg!(windows);
    }
    Ok(variables + &filled)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_one_piece_of_text_within_any_quotes() {
        let command = r#"printf '%s|' {V} 'a"{V}b' "c'{v}d" \'{V} ${V}{other}"#;
        for value in ["12", "a b", "$(echo x)", "`echo x`;echo y", "it's \"q\" \\", "{V}"] {
            let filled = fill(command, &[("V".into(), value.into())]).unwrap();
            let printed =
                std::process::Command::new("sh").args(["-c", &filled]).env_remove("V").output().unwrap().stdout;
            let expected = format!("{value}|a\"{value}b|c'{value}d|'{value}|{{other}}|");
            assert!(String::from_utf8(printed).unwrap() == expected, "{filled}");
        }
        assert!(is_in("make M={Margin}", "MARGIN") && !is_in("make ${CC}", "CC"));
    }
}
