//! Whatever the data, a chart is drawn and its text can be read.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Interval;
use crate::figure::*;

fn number() -> impl Strategy<Value = f64> {
    let odd =
        proptest::sample::select(vec![0.0, 1.0, -1.0, 1e-12, 1e-99, 1e19, 1e99, f64::MAX, f64::NAN, f64::INFINITY]);
    prop_oneof![4 => -5.0..50.0, 2 => (0.0..9.0).prop_map(|power| 10_f64.powf(power)), 1 => odd]
}

fn estimate() -> impl Strategy<Value = Interval> {
    prop_oneof![
        number().prop_map(Interval::exact),
        (number(), number(), number()).prop_map(|(value, low, high)| Interval::new(value, low, high)),
    ]
}

fn name() -> impl Strategy<Value = String> {
    prop_oneof![3 => "[a-z]{0,8}", 1 => "[a-zW=,<é象 ]{30,200}"]
}

fn axis() -> impl Strategy<Value = Axis> {
    (name(), any::<bool>(), 0..4).prop_map(|(label, log, unit)| {
        let axis = if log { Axis::log(label) } else { Axis::linear(label) };
        match unit {
            0 => axis.integers(),
            1 => axis.percent(),
            2 => axis.millis(),
            _ => axis,
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn charts(
        (title, x, y, level) in (name(), axis(), axis(), number()),
        series in vec((name(), vec((number(), estimate(), name()), 0..5)), 0..12),
    ) {
        let series = series.into_iter().enumerate().map(|(at, (name, points))| {
            let points = points.into_iter().map(|(x, y, label)| Point::new(x, y).label(label).hollow(x > 20.0));
            match at % 3 {
                0 => Series::line(name, Style::nth(at), points).band(),
                1 => Series::steps(name, Style::nth(at), points),
                _ => Series::scatter(name, Style::nth(at), points),
            }
        });
        let figure = Chart::new(title, x, y).all_series(series).rule(Rule::horizontal(level, "level")).figure("chart");
        figure.assert_legible();
        prop_assert!(!figure.to_svg().contains("NaN"));
    }

    #[test]
    fn categories((left, right) in (axis(), axis()), rows in vec((name(), name(), estimate(), number()), 0..12)) {
        let rows = rows.into_iter().map(|(name, detail, value, other)| {
            let reference = Reference { low: other, high: other, label: detail.clone() };
            Category::new(name, Style::nth(0)).detail(detail).mark(Mark::new(value).reference(reference)).mark(other)
        });
        CategoryChart::new("title", [Panel::dots(left), Panel::bars(right)], rows).figure("rows").assert_legible();
    }

    #[test]
    fn heat_maps(value in axis(), columns in vec(name(), 0..50), rows in vec(name(), 0..50), values in vec(number(), 0..40)) {
        let cells = values.into_iter().enumerate().map(|(at, value)| (at % 7, at / 7, value));
        HeatMap::new("title", value).columns("a", columns).rows("b", rows).cells(cells).figure("map").assert_legible();
    }
}

#[test]
fn a_figure_says_what_it_could_not_show() {
    let chart = |points: &[(f64, f64)]| {
        let series = Series::line("a", Style::nth(0), points.iter().copied());
        Chart::new("title", Axis::linear("x"), Axis::log("y")).series(series).figure("chart").to_svg()
    };
    assert!(chart(&[]).contains("No data"));
    let one_left = chart(&[(1.0, 0.0), (2.0, 5.0)]);
    assert!(one_left.contains("1 point cannot be shown") && !one_left.contains("No data"));
}

#[test]
fn a_huge_scatter_stays_a_small_file() {
    let points = (0..100_000_u32).map(|at| (f64::from(at), f64::from(at + at * 7919 % 5000)));
    let chart =
        Chart::new("title", Axis::linear("x"), Axis::linear("y")).series(Series::scatter("", Style::nth(0), points));
    assert!(chart.figure("chart").to_svg().len() < 1_000_000);
}

#[test]
fn any_range_gets_an_axis() {
    let ends = [-1e99, -1.0, 0.0, 1e-99, 1e-12, 1.0, 1.000_001, 1e19, 1e99];
    for (at, low) in ends.into_iter().enumerate() {
        for high in ends.into_iter().skip(at) {
            for axis in [Axis::log("").millis(), Axis::log(""), Axis::linear("").percent(), Axis::linear("").integers()]
            {
                let series = Series::line("a", Style::nth(0), [(low, high), (high, low)]);
                Chart::new("title", axis.clone(), axis).series(series).figure("chart").assert_legible();
            }
        }
    }
}
