//! What a build depends on outside its commit: the programs that it runs, and the variables that those read.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use super::repository::{Repository, command_in};

/// A build may run these without naming them. Each may be a proxy, as with rustup or ccache, so it is asked its version.
const COMPILERS: [&str; 7] = ["cc", "c++", "gcc", "g++", "clang", "clang++", "rustc"];
/// What compilers and build tools read unasked, beside every name that ends in `FLAGS`.
const VARIABLES: [&str; 11] =
    ["CC", "CXX", "CPP", "LD", "AR", "LIBS", "LDLIBS", "CPATH", "LIBRARY_PATH", "RUSTC", "GOAMD64"];
const VARIABLE_PREFIXES: [&str; 4] = ["CARGO_PROFILE_", "CARGO_BUILD_TARGET", "CARGO_BUILD_RUSTC", "CMAKE_"];
/// These tell only how plybench was started. What PATH leads to counts, but not its spelling.
const PASSING_VARIABLES: [&str; 10] =
    ["_", "PWD", "OLDPWD", "SHLVL", "PATH", "TMPDIR", "MAKEFLAGS", "MFLAGS", "MAKELEVEL", "CARGO_MAKEFLAGS"];
const BUILD_FILES: [&str; 5] = ["*[Mm]akefile", "*.mk", "*CMakeLists.txt", "*meson.build", "*build.rs"];
/// The extensions of what a build file may run or include. Sources are left out: their words name nothing outside.
const SCRIPT_KINDS: [&str; 9] = ["sh", "bash", "bat", "cmd", "ps1", "py", "cmake", "mak", "make"];

/// The variables that any build may read, as `NAME=value`.
pub(crate) fn usual_variables() -> Vec<String> {
    variables(&BTreeSet::new())
}

/// A text that changes when a compiler does, or a program or variable that `command` or its build files name.
pub(super) fn describe(repository: &Repository, commit: &str, command: &str) -> String {
    static VERSIONS: LazyLock<String> = LazyLock::new(|| COMPILERS.map(version).concat());
    let build_files = repository.ask(&[&["grep", "--no-color", "-hI", "", commit, "--"][..], &BUILD_FILES].concat());
    let texts = with_scripts(repository, commit, command, build_files.unwrap_or_default());
    let mut named: BTreeSet<_> = texts.iter().flat_map(|text| words(text)).collect();
    // A variable's name may be part of a word, as in `$NETS/best.nnue`.
    let variables = variables(&named.iter().flat_map(|word| word.split(['.', '+', '/', '-'])).collect());
    named.extend(variables.iter().flat_map(|variable| words(variable)).chain(COMPILERS));
    let programs: Vec<_> = named.into_iter().filter_map(stamp).collect();
    [VERSIONS.clone(), programs.join("\n"), variables.join("\n")].join("\n")
}

/// The two texts, the files that `command` names, and the scripts that any of those name in turn. A file is known by
/// its name alone, since a build moves between folders.
fn with_scripts(repository: &Repository, commit: &str, command: &str, build_files: String) -> Vec<String> {
    let listing = repository.ask(&["ls-tree", "-r", "-z", commit]).unwrap_or_default();
    let mut unread: Vec<_> = listing.split('\0').filter_map(|entry| entry.split_once('\t')).collect();
    let (mut texts, mut next) = (vec![command.to_owned(), build_files], 0);
    while let Some(text) = texts.get(next) {
        let named: BTreeSet<_> = words(text).map(file_name).collect();
        let found = unread
            .extract_if(.., |(about, path)| named.contains(file_name(path)) && (next == 0 || is_script(about, path)));
        let found =
            found.filter_map(|(_, path)| repository.ask(&["cat-file", "blob", &format!("{commit}:{path}")]).ok());
        let found: Vec<_> = found.filter(|text| !text.contains('\0')).collect();
        texts.extend(found);
        next += 1;
    }
    texts
}

/// `about` is how Git lists the file, starting with its mode.
fn is_script(about: &str, path: &str) -> bool {
    Path::new(path).extension().map_or(about.starts_with("100755"), |kind| SCRIPT_KINDS.iter().any(|&it| kind == it))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_.+/-".contains(c)).filter(|word| !word.is_empty())
}

fn variables(named: &BTreeSet<&str>) -> Vec<String> {
    let is_read = |name: &str| {
        let is_usual = name.ends_with("FLAGS")
            || VARIABLES.contains(&name)
            || VARIABLE_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        (is_usual || named.contains(name)) && !PASSING_VARIABLES.contains(&name)
    };
    let read = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_read));
    let mut read: Vec<_> = read.map(|(name, value)| format!("{}={}", name.display(), value.display())).collect();
    read.sort();
    read
}

/// The place, size and time of the program that `word` names, if it names one outside the checkout.
fn stamp(word: &str) -> Option<String> {
    let is_outside = !word.contains('/') || Path::new(word).is_absolute();
    let path = is_outside.then(|| which::which(word))?.ok()?.canonicalize().ok()?;
    let metadata = fs::metadata(&path).ok()?;
    Some(format!("{} {} {:?}", path.display(), metadata.len(), metadata.modified().ok()?))
}

fn version(compiler: &str) -> String {
    let output = command_in(&env::temp_dir(), compiler).arg("--version").env("LC_ALL", "C").output();
    output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
}
