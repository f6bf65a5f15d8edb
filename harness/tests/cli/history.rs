//! `plybench history`.

use crate::support::{Row, Sandbox};

/// Full-width search from the start position ends its iterations after 21, 442, 9,765 and 216,369 nodes.
const COUNTERS: &str = r#"
[[machine]]
name = "Just enough <b>"
year = 1950
speed = 9765
engine = "minimax"

[[machine]]
name = "One short"
like = "Just enough <b>"
speed = 9764

[[what_if]]
name = "Faster"
like = "One short"
speed = "1M"
"#;

fn named<'a>(rows: &'a [Row], name: &str) -> &'a Row {
    rows.iter().find(|row| row["machine"] == name).unwrap()
}

#[test]
fn a_depth_is_the_last_iteration_within_the_budget_and_is_labelled_if_extrapolated() {
    let sandbox = Sandbox::new();
    sandbox.write("m.toml", COUNTERS);
    sandbox.write("s.epd", "startpos\n");
    let line = "history s.epd --machines m.toml --move-time 1s --nodes 20k --out h";
    let first = sandbox.run(line).exits(0).prints("not copies of its program").prints("extrapolated from 20k");
    let rows = sandbox.csv("h/history.csv");
    for (name, depth, method) in
        [("Just enough <b>", 3.0, "run"), ("One short", 2.0, "run"), ("Faster", 4.0, "extrapolated")]
    {
        let row = named(&rows, name);
        assert_eq!((row["depth"].parse(), row["method"].as_str()), (Ok(depth), method), "{name}");
    }
    assert_eq!(named(&rows, "Deep Blue")["budget"], "125000000");
    assert!(!sandbox.read("h/report.html").contains("enough <b>"));
    assert!(sandbox.read("h/figures/timeline.svg").contains("Kaissa"));
    assert_eq!(sandbox.run("report h").exits(0).stdout, first.stdout);
}

#[test]
fn the_validation_is_measured_against_a_budget_that_was_run() {
    let sandbox = Sandbox::new();
    sandbox.write("s.epd", "startpos\n");
    sandbox.run("history s.epd -m deep-blue-with-minimax --nodes 220k --out h").exits(0);
    let row = &sandbox.csv("h/validation.csv")[0];
    assert_eq!([&row["from"], &row["predicted"], &row["measured"]].map(|cell| cell.parse()), [11e3, 4.0, 4.0].map(Ok));
}

#[test]
fn a_bad_machine_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    for (entry, cause) in [
        ("year = 1990\nengine = \"tt\"", "m.toml:2: `X` needs `speed`"),
        ("like = \"Belle\"\nspeed = -5", "m.toml:5: `speed`: expected a positive number"),
        ("like = \"Belle\"\nengine = \"lrm\"", "m.toml:5: no chess preset"),
        ("like = \"Bell\"", "m.toml:4: there is no machine `Bell`"),
        ("like = \"Belle\"\nsped = 5", "m.toml:5: unknown field `sped`"),
        ("like = \"Belle\"\nbranching = nan", "`branching` is from"),
    ] {
        sandbox.write("m.toml", format!("\n[[machine]]\nname = \"X\"\n{entry}\n"));
        sandbox.run("history --machines m.toml").exits(2).says(cause);
    }
    sandbox.write("m.toml", "format = 2\n[[cluster]]\n");
    sandbox.run("history --machines m.toml").exits(2).says("m.toml has format 2, newer");
    sandbox.run("history -m hal").exits(2).says("`Kaissa`");
}
