//! A scratch folder in which to run plybench and read what it wrote.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Four lines of EPD: a mate, a free queen, a move to avoid, and the start position with no answer.
pub(crate) const SMALL_SUITE: &str = "\
6k1/5ppp/8/8/8/8/8/R3K3 w Q - bm Ra8#; id \"mate\";
rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - bm Nxh4; id \"queen\";
rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - am Nxh4; id \"refuse\";
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -
";

/// Quiet positions after common openings, whose trees pruning shrinks. They have no answers.
pub(crate) const QUIET_SUITE: &str = "\
r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - id \"two knights\";
rnbqkb1r/ppp2ppp/4pn2/3p4/2PP4/2N5/PP2PPPP/R1BQKBNR w KQkq - id \"queen's gambit\";
rnbqkb1r/pp2pppp/3p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R b KQkq - id \"sicilian\";
rnbqk2r/ppp1ppbp/3p1np1/8/2PPP3/2N5/PP3PPP/R1BQKBNR w KQkq - id \"king's indian\";
rnbqkbnr/pp3ppp/4p3/2ppP3/3P4/8/PPP2PPP/RNBQKBNR w KQkq - id \"french\";
rn1qkbnr/pp2pppp/2p5/5b2/3PN3/8/PPP2PPP/R1BQKBNR w KQkq - id \"caro-kann\";
";

/// The SPEC of the engine that is built beside plybench, as an outside engine.
pub(crate) const OWN_UCI_ENGINE: &str = concat!("uci:", env!("CARGO_BIN_EXE_plybench-engine"));

/// A CSV row, by column name.
pub(crate) type Row = BTreeMap<String, String>;

/// The working directory of a test. It is deleted when dropped.
pub(crate) struct Sandbox(tempfile::TempDir);

/// What a finished command left.
#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A sandbox that holds [`SMALL_SUITE`] as `small.epd`.
    pub(crate) fn with_suite() -> Self {
        let sandbox = Self::new();
        sandbox.write("small.epd", SMALL_SUITE);
        sandbox
    }

    /// A sandbox that holds [`SMALL_SUITE`] as `small.epd` and [`QUIET_SUITE`] as `quiet.epd`.
    pub(crate) fn with_both_suites() -> Self {
        let sandbox = Self::with_suite();
        sandbox.write("quiet.epd", QUIET_SUITE);
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// plybench with the words of `line` as its arguments. Add any that hold a space with `.arg`.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plybench"));
        command.current_dir(self.0.path()).args(line.split_whitespace()).env("PLYBENCH_CACHE", self.path(".cache"));
        // Tests that were started in the background would pass on an ignored Ctrl-C.
        #[cfg(unix)]
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        command
    }

    /// Runs [`Self::command`] to its end.
    pub(crate) fn run(&self, line: &str) -> Output {
        Output::of(&mut self.command(line))
    }

    /// Like [`Self::run`], with more arguments that may hold spaces.
    pub(crate) fn run_with(&self, line: &str, more: &[&str]) -> Output {
        Output::of(self.command(line).args(more))
    }

    /// The folder that a command has made under `runs/`, if it has.
    pub(crate) fn new_run_folder(&self) -> Option<PathBuf> {
        fs::read_dir(self.path("runs")).ok()?.flatten().map(|entry| entry.path()).find(|path| path.is_dir())
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub(crate) fn csv(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_reader(self.read(name).as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// Keeps only these jobs in the journal of `folder`, as if its run had been stopped.
    pub(crate) fn keep_jobs(&self, folder: &str, is_kept: impl Fn(u64) -> bool) {
        self.write(&format!("{folder}/.finished"), "0");
        let path = format!("{folder}/journal.jsonl");
        let job = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["job"].as_u64().unwrap();
        self.write(&path, self.read(&path).split_inclusive('\n').filter(|line| is_kept(job(line))).collect::<String>());
    }

    /// A CSV file without the columns that depend on the clock.
    pub(crate) fn untimed_csv(&self, name: &str) -> Vec<Row> {
        let timed = |column: &str| column.split('_').any(|word| matches!(word, "time" | "ms" | "nps"));
        let mut rows = self.csv(name);
        rows.iter_mut().for_each(|row| row.retain(|column, _| !timed(column)));
        rows
    }

    /// Asserts that two run folders hold the same results but for the times.
    #[track_caller]
    pub(crate) fn assert_same_rows(&self, left: &str, right: &str) {
        for file in ["positions.csv", "iterations.csv", "summary.csv", "depths.csv"] {
            let rows = self.untimed_csv(&format!("{left}/{file}"));
            assert!(!rows.is_empty(), "{left}/{file} is empty");
            assert_eq!(rows, self.untimed_csv(&format!("{right}/{file}")), "{file}");
        }
    }

    /// Asserts that `report` writes these files of `folder` again, byte for byte.
    #[track_caller]
    pub(crate) fn assert_rebuilds(&self, folder: &str, code: i32, files: &[&str]) {
        let paths = files.iter().map(|file| format!("{folder}/{file}"));
        let before: Vec<_> = paths.map(|path| (self.read(&path), path)).collect();
        before.iter().for_each(|(_, path)| fs::remove_file(self.path(path)).unwrap());
        self.run(&format!("report {folder}")).exits(code);
        before.iter().for_each(|(contents, path)| assert!(self.read(path) == *contents, "{path} differs"));
    }
}

impl Output {
    pub(crate) fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in stdout:\n{}", self.stdout);
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in stderr:\n{}", self.stderr);
        self
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

/// A file of the public data beside the checkout, for tests marked `#[ignore]`.
pub(crate) fn shared(name: &str) -> PathBuf {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let path = std::env::var_os("SHARED").map_or_else(beside_checkout, PathBuf::from).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// One column of CSV rows.
pub(crate) fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}
