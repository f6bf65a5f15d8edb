//! The engine that an experiment ends with, as a file for its user.

use anyhow::Result;
use plybench_engines::{Spec, change_spec_paths, spec_text};
use plybench_reports::format::one_line;

/// Its SPEC with full paths, so that the file works wherever it is written.
pub(super) fn spec_in_full(engine: &Spec) -> String {
    let in_full = |path: &str| std::path::absolute(path).map_or(path.to_owned(), |it| it.display().to_string());
    change_spec_paths(&engine.resolved(), in_full)
}

/// `engine` as a file that `--engine` reads.
pub(super) fn text(engine: &Spec, remark: Option<&str>) -> Result<String> {
    let resolved = engine.resolved();
    let parts = spec_text::parts(&resolved);
    let mut text = remark.map(|remark| format!("# {}\n", one_line(remark))).unwrap_or_default();
    text += &format!("format = 1\npreset = {}\n", toml::Value::from(parts[0]));
    for part in &parts[1..] {
        let Some((key, value)) = spec_text::read_setting(part)? else { continue };
        let plain = value.parse::<toml::Value>().ok().filter(|plain| plain.to_string() == value);
        let plain = plain.filter(|plain| plain.is_integer() || plain.is_float() || plain.is_bool());
        text += &toml::Table::from_iter([(key.to_owned(), plain.unwrap_or(value.into()))]).to_string();
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use plybench_positions::GameKind;

    use super::*;

    #[test]
    fn an_engine_file_gives_the_same_engine() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("tuned.toml");
        for typed in ["tt,nmp=true,nmp.reduction=3", r#"uci:x,Z z=0.5,Net="a,""b",Id=007,Day=2020-01-01,args=-u 'c d'"#]
        {
            let engine = Spec::parse(typed, GameKind::Chess).unwrap();
            std::fs::write(&file, text(&engine, Some("Partial.")).unwrap()).unwrap();
            assert_eq!(Spec::parse(file.to_str().unwrap(), GameKind::Chess).unwrap().resolved(), engine.resolved());
        }
    }
}
