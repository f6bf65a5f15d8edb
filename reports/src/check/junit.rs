//! A check as JUnit XML: one test case for each engine.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{CheckReport, EngineCheck, Total};
use crate::format::one_line;

impl CheckReport {
    /// The report for a CI service's list of tests.
    pub fn to_junit(&self) -> String {
        let time = self.engines.iter().map(time).fold(Duration::ZERO, Duration::saturating_add);
        let mut suite = TestSuite::new(one_line(&self.baseline));
        suite.set_time(time).add_test_cases(self.engines.iter().map(|engine| self.test_case(engine)));
        let mut report = Report::new("plybench check");
        report.set_time(time).add_test_suite(suite).to_string().expect("writing into a string cannot fail")
    }

    fn test_case(&self, engine: &EngineCheck) -> TestCase {
        let details: String = engine.to_string().lines().map(|line| one_line(line) + "\n").collect();
        let mut case = TestCase::new(one_line(&engine.name), TestCaseStatus::success());
        case.set_classname("plybench.check").set_time(time(engine));
        case.add_properties(engine.verdict().map(|verdict| ("verdict", verdict.key())));
        if engine.faults.is_empty() {
            case.set_system_out(details);
        } else {
            case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            case.status.set_type("regression").set_message(one_line(&engine.faults.join("; ")));
            case.status.set_description(format!("{details}\nTo accept: {}", one_line(&self.accept)));
        }
        case
    }
}

fn time(engine: &EngineCheck) -> Duration {
    let millis = engine.measures.iter().find(|total| total.measure == Total::Time).and_then(|time| time.after);
    Duration::try_from_secs_f64(millis.unwrap_or(0.0) / 1000.0).unwrap_or_default()
}
