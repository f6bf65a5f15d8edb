//! A check as JUnit XML: one test case for each engine.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{CheckReport, EngineCheck, Total, Verdict};
use crate::format::one_line;

pub(crate) struct JunitCase<'a> {
    pub(crate) name: &'a str,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) time: Duration,
    /// Why it fails, if it does.
    pub(crate) fault: Option<String>,
    pub(crate) details: String,
}

pub(crate) fn junit<'a>(suite: &str, cases: impl IntoIterator<Item = JunitCase<'a>>) -> String {
    let cases = Vec::from_iter(cases);
    let time = cases.iter().map(|case| case.time).fold(Duration::ZERO, Duration::saturating_add);
    let mut suite = TestSuite::new(one_line(suite));
    suite.set_time(time).add_test_cases(cases.into_iter().map(test_case));
    let mut report = Report::new("plybench check");
    report.set_time(time).add_test_suite(suite).to_string().expect("writing into a string cannot fail")
}

fn test_case(JunitCase { name, verdict, time, fault, details }: JunitCase<'_>) -> TestCase {
    let details: String = details.lines().map(|line| one_line(line) + "\n").collect();
    let mut case = TestCase::new(one_line(name), TestCaseStatus::success());
    case.set_classname("plybench.check").set_time(time);
    case.add_properties(verdict.map(|verdict| ("verdict", verdict.key())));
    if let Some(fault) = fault {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        case.status.set_type("regression").set_message(one_line(&fault)).set_description(details);
    } else {
        case.set_system_out(details);
    }
    case
}

impl CheckReport {
    pub(super) fn junit_case<'a>(&self, engine: &'a EngineCheck) -> JunitCase<'a> {
        let fault = (!engine.faults.is_empty()).then(|| engine.faults.join("; "));
        let advice = fault.as_ref().map(|_| format!("\n\nTo accept: {}", one_line(&self.accept)));
        let details = engine.to_string() + &advice.unwrap_or_default();
        JunitCase { name: &engine.name, verdict: engine.verdict(), time: time(engine), fault, details }
    }
}

fn time(engine: &EngineCheck) -> Duration {
    let millis = engine.measures.iter().find(|total| total.measure == Total::Time).and_then(|time| time.after);
    Duration::try_from_secs_f64(millis.unwrap_or(0.0) / 1000.0).unwrap_or_default()
}
