//! Paths in a baseline are relative to its folder, so that it works from any directory and in any checkout.

use std::path::{Component, Path, PathBuf};

/// `path`, which is relative to the working directory, as the baseline `file` stores it.
pub(super) fn stored(path: &Path, file: &Path) -> String {
    let (target, folder) = (absolute(path), absolute(file.parent().unwrap_or(file)));
    let shared = target.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    // A path that was given in full, and lies outside the project, such as a system's engine, does not move with it.
    let is_fixed = path.is_absolute() && !target.starts_with(&folder) && !target.starts_with(absolute(Path::new(".")));
    if is_fixed || shared == 0 {
        return target.display().to_string();
    }
    let up = folder.components().skip(shared).map(|_| "..".into());
    let down = target.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// The reverse of [`stored`].
pub(super) fn restored(path: &str, file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).join(path)
}

/// `spec` with the path of its program, if it has one, passed through `change`. A bare name is left to PATH.
pub(crate) fn with_program(spec: &str, change: impl Fn(&str) -> String) -> String {
    let (head, settings) = spec.split_at(spec.find(',').unwrap_or(spec.len()));
    match head.split_once(':').filter(|(_, program)| program.contains(std::path::is_separator)) {
        Some((protocol, program)) => {
            let changed = change(program);
            let here = if changed.contains(std::path::is_separator) { "" } else { "./" };
            format!("{protocol}:{here}{changed}{settings}")
        }
        None => spec.to_owned(),
    }
}

/// Resolves the folders on the way, whose links decide what `..` means, but not a link that the path ends in.
fn absolute(path: &Path) -> PathBuf {
    let full = std::env::current_dir().unwrap_or_default().join(path);
    let ends_in_file = matches!(full.components().next_back(), Some(Component::Normal(_))) && !full.is_dir();
    let resolve =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(full.strip_prefix(folder).ok()?).components().collect());
    full.ancestors().skip(usize::from(ends_in_file)).find_map(resolve).unwrap_or_else(|| full.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_stored_from_the_baselines_folder() {
        let store = |path, file| stored(Path::new(path), Path::new(file));
        assert_eq!(store("suites/a.epd", "b.json"), "suites/a.epd");
        assert_eq!(store("./suites/a.epd", "ci/deep/b.json"), "../../suites/a.epd");
        assert_eq!(store("ci/a.epd", "ci/b.json"), "a.epd");
        let spec = |text| with_program(text, |program| stored(Path::new(program), Path::new("ci/b.json")));
        assert_eq!(
            ["uci:ci/x,Hash=1", "uci:x", "lmr,nmp=false"].map(spec),
            ["uci:./x,Hash=1", "uci:x", "lmr,nmp=false"]
        );
    }
}
