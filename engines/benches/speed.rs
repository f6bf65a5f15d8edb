//! `cargo bench -p plybench-engines`; add a word such as `search` or `checkers` to run only some.
//! `cargo test -p plybench-engines --bench speed` runs each once.

#![allow(missing_docs)] // criterion's macros make undocumented items.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use plybench_engines::{Control, Limits, Spec, presets, workloads};
use plybench_positions::{GameKind, Suite};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SEARCHED_POSITIONS: usize = 8;
const NODES: u64 = 50_000;

fn chess_parts(criterion: &mut Criterion) {
    let suite = Suite::bundled(GameKind::Chess);
    let positions = || suite.records.iter().filter_map(|record| record.position.as_chess());
    let mut group = criterion.benchmark_group("chess");
    group.throughput(Throughput::Elements(suite.records.len() as u64));
    let mut generators: Vec<_> = positions().map(workloads::move_generation).collect();
    group.bench_function("move generation", |bencher| {
        bencher.iter(|| black_box(&mut generators).iter_mut().map(|generate| generate()).sum::<usize>());
    });
    let mut evaluators: Vec<_> = positions().map(workloads::evaluation).collect();
    group.bench_function("evaluation", |bencher| {
        bencher.iter(|| black_box(&mut evaluators).iter_mut().map(|evaluate| evaluate()).sum::<i32>());
    });
}

fn checkers_parts(criterion: &mut Criterion) {
    let suite = Suite::bundled(GameKind::Checkers);
    let positions: Vec<_> = suite.records.iter().filter_map(|record| record.position.as_checkers()).collect();
    let mut group = criterion.benchmark_group("checkers");
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function("move generation", |bencher| {
        bencher.iter(|| black_box(&positions).iter().map(|position| position.board().moves().len()).sum::<usize>());
    });
    let mut evaluators: Vec<_> = positions.iter().copied().map(workloads::checkers_evaluation).collect();
    group.bench_function("evaluation", |bencher| {
        bencher.iter(|| black_box(&mut evaluators).iter_mut().map(|evaluate| evaluate()).sum::<i32>());
    });
}

fn table(criterion: &mut Criterion) {
    let (mut probe_and_store, mut rng) = (workloads::table().unwrap(), ChaCha8Rng::seed_from_u64(1));
    criterion.bench_function("table/probe and store", |bencher| bencher.iter(|| probe_and_store(rng.random())));
}

fn searches(criterion: &mut Criterion) {
    for &game in GameKind::ALL {
        let suite = Suite::bundled(game);
        let mut group = criterion.benchmark_group(format!("search/{game}"));
        group.sample_size(10);
        for preset in presets(game) {
            let mut engine = Spec::parse(preset.name, game).unwrap().build().unwrap();
            let mut search_all = || -> u64 {
                let nodes = suite.records.iter().take(SEARCHED_POSITIONS).map(|record| {
                    engine.reset().unwrap();
                    engine.analyse(&record.position, &Limits::nodes(NODES), Control::default()).unwrap().nodes
                });
                nodes.flatten().sum()
            };
            group.throughput(Throughput::Elements(search_all()));
            group.bench_function(preset.name, |bencher| bencher.iter(&mut search_all));
        }
    }
}

fn suite_reading(criterion: &mut Criterion) {
    const LINES: usize = 10_000;
    let suite = Suite::bundled(GameKind::Chess);
    let lines = suite.records.iter().cycle().take(LINES).enumerate().map(|(number, record)| {
        format!("{} bm {}; id \"{number}\";\n", record.position.text(), record.position.move_name(record.bm[0]))
    });
    let epd: String = lines.collect();
    let mut group = criterion.benchmark_group("suite");
    group.throughput(Throughput::Elements(LINES as u64));
    group.bench_function("read EPD", |bencher| bencher.iter(|| Suite::parse("bench", epd.as_bytes(), GameKind::Chess)));
}

criterion_group!(benches, chess_parts, checkers_parts, table, searches, suite_reading);
criterion_main!(benches);
