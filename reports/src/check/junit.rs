//! A check as JUnit XML: one test case for each engine.

use super::{CheckReport, EngineCheck, Measure};
use crate::format;

impl CheckReport {
    /// The report for a CI service's list of tests.
    pub fn to_junit(&self) -> String {
        let failures = self.engines.iter().filter(|engine| !engine.faults.is_empty()).count();
        let seconds: f64 = self.engines.iter().map(seconds).sum();
        let counts = format!(r#"tests="{}" failures="{failures}" errors="0" time="{seconds:.3}""#, self.engines.len());
        let cases: String = self.engines.iter().map(|engine| self.test_case(engine)).collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"plybench check\" {counts}>\n  \
             <testsuite name=\"{}\" {counts}>\n{cases}  </testsuite>\n</testsuites>\n",
            escaped(&self.baseline)
        )
    }

    fn test_case(&self, engine: &EngineCheck) -> String {
        let details: String = engine.to_string().lines().map(|line| escaped(line) + "\n").collect();
        let body = if engine.faults.is_empty() {
            format!("<system-out>{details}</system-out>")
        } else {
            let (message, accept) = (escaped(&engine.faults.join("; ")), escaped(&self.accept));
            format!("<failure type=\"regression\" message=\"{message}\">{details}\nTo accept: {accept}</failure>")
        };
        let (name, seconds) = (escaped(&engine.name), seconds(engine));
        format!("    <testcase classname=\"plybench.check\" name=\"{name}\" time=\"{seconds:.3}\">{body}</testcase>\n")
    }
}

fn seconds(engine: &EngineCheck) -> f64 {
    let time = engine.measures.iter().find(|total| total.measure == Measure::Time);
    time.and_then(|time| time.after).unwrap_or(0.0) / 1000.0
}

fn escaped(text: &str) -> String {
    format::one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
