use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::{Pentanomial, expected_score};
use super::Race;

const SETTINGS: usize = 16;
const DRAWS: f64 = 0.3;

/// The wins less the losses of a pair of games, for the side that is `elo` stronger.
fn play(elo: f64, random: &mut ChaCha8Rng) -> i8 {
    let score = expected_score(elo);
    let draws = 4.0 * DRAWS * score * (1.0 - score);
    let game = |roll: f64| i8::from(roll < score - draws / 2.0) - i8::from(roll > score + draws / 2.0);
    game(random.random()) + game(random.random())
}

fn raced(truth: &[f64], pairs: usize, random: &mut ChaCha8Rng) -> (usize, Race) {
    let mut race = Race::new(truth.len());
    for _ in 0..pairs {
        let [one, other] = race.next();
        race.begin([one, other]);
        race.finish([one, other], play(truth[one] - truth[other], random));
        race.keep_up();
        if race.is_decided() {
            break;
        }
    }
    race.rate();
    (race.leader(), race)
}

/// The leader when each setting plays the first as often, as in `sweep --games`.
fn against_the_default(truth: &[f64], pairs: usize, random: &mut ChaCha8Rng) -> usize {
    let mut lead = |elo: f64| (0..pairs / (truth.len() - 1)).map(|_| i32::from(play(elo - truth[0], random))).sum();
    let leads: Vec<i32> = [0].into_iter().chain(truth[1..].iter().map(|&elo| lead(elo))).collect();
    (0..truth.len()).max_by_key(|&setting| leads[setting]).unwrap()
}

/// The leader of a round robin.
fn all_against_all(truth: &[f64], pairs: usize, random: &mut ChaCha8Rng) -> usize {
    let pairings = Vec::from_iter((0..truth.len()).flat_map(|one| (0..one).map(move |other| [one, other])));
    let mut leads = vec![0; truth.len()];
    for &[one, other] in pairings.iter().cycle().take(pairs) {
        let lead = i32::from(play(truth[one] - truth[other], random));
        (leads[one], leads[other]) = (leads[one] + lead, leads[other] - lead);
    }
    (0..truth.len()).max_by_key(|&setting| leads[setting]).unwrap()
}

/// The Elo of each setting, of which any may be the default.
fn grid(shape: &str, random: &mut ChaCha8Rng) -> Vec<f64> {
    let peak = [(); 2].map(|()| random.random_range(0.0..3.0));
    let mut elo = |at: usize| match shape {
        "a hill in two settings" => -12.0 * (((at / 4) as f64 - peak[0]).powi(2) + ((at % 4) as f64 - peak[1]).powi(2)),
        "a cliff in one setting" => -400.0 * (-0.6 * at as f64).exp() - 4.0 * at as f64,
        "steps of 10 Elo" => -10.0 * at as f64 - f64::from(at > 0),
        "one 30 Elo above the rest" => 30.0 * f64::from(at == 0),
        _ => random.random_range(-100.0..0.0),
    };
    let mut truth: Vec<f64> = (0..SETTINGS).map(&mut elo).collect();
    truth.shuffle(random);
    truth
}

const SHAPES: [&str; 5] =
    ["a hill in two settings", "a cliff in one setting", "steps of 10 Elo", "one 30 Elo above the rest", "at random"];

/// How often the race, and each even spread with twice the games, ends within 10 Elo of the best.
fn hits(shape: &str, pairs: usize, seeds: std::ops::Range<u64>) -> [usize; 3] {
    let mut hits = [0; 3];
    for random in &mut seeds.map(ChaCha8Rng::seed_from_u64).collect::<Vec<_>>() {
        let truth = grid(shape, random);
        let best = truth.iter().copied().fold(f64::MIN, f64::max);
        let chosen = [
            raced(&truth, pairs, random).0,
            against_the_default(&truth, 2 * pairs, random),
            all_against_all(&truth, 2 * pairs, random),
        ];
        hits.iter_mut().zip(chosen).for_each(|(hits, chosen)| *hits += usize::from(truth[chosen] >= best - 10.0));
    }
    hits
}

#[test]
fn a_race_finds_the_best_as_often_as_an_even_spread_with_twice_the_games() {
    let of_shapes = SHAPES.map(|shape| hits(shape, 1200, 0..12));
    let [race, even] = [0, 1].map(|way| of_shapes.iter().map(|hits| hits[way]).sum::<usize>());
    assert!(race > even, "{of_shapes:?}");
}

/// `RACE_SEEDS=1000 cargo test --release --lib race::tests::table -- --ignored --nocapture` gives the manual's table.
#[test]
#[ignore = "slow"]
fn table_of_hits_by_shape_and_games() {
    let seeds: u64 = std::env::var("RACE_SEEDS").map_or(10, |seeds| seeds.parse().unwrap());
    let mut totals = [0; 3];
    for (shape, pairs) in SHAPES.into_iter().flat_map(|shape| [(shape, 600), (shape, 2400)]) {
        let hits = hits(shape, pairs, 2_000_000..2_000_000 + seeds);
        println!("{shape}, {} games: {:?}", 2 * pairs, hits.map(|hits| 100 * hits as u64 / seeds));
        totals.iter_mut().zip(hits).for_each(|(total, hits)| *total += hits);
    }
    assert!(totals[0] > totals[1], "{totals:?}");
}

#[test]
fn a_setting_that_is_far_behind_is_dropped_and_a_clear_race_ends() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let (_, race) = raced(&[0.0, -300.0, 5.0, -5.0], 1000, random);
    assert!(race.games_of(1) < 60 && race.elo(1).unwrap().high < -50.0);
    let (leader, race) = raced(&[0.0, 200.0, -100.0], 1000, random);
    assert!(leader == 1 && race.is_decided() && race.games_of(1) < 200);
}

/// The leader among equals is the luckiest, but that luck is not in the games that confirm it.
#[test]
fn the_leader_of_equals_is_seldom_confirmed() {
    let is_confirmed = |seed: &u64| {
        let (random, mut pairs) = (&mut ChaCha8Rng::seed_from_u64(*seed), Pentanomial::default());
        while pairs.pairs() < 300 && !(pairs.pairs() % 20 == 0 && pairs.is_gain_settled()) {
            pairs.0[(play(0.0, random) + 2) as usize] += 1;
        }
        pairs.shown_change().is_some_and(std::cmp::Ordering::is_gt)
    };
    assert!((0..400).filter(is_confirmed).count() <= 400 / 20);
}

#[test]
fn an_engine_without_games_has_no_rating_and_does_not_lead() {
    let mut race = Race::new(3);
    race.finish([0, 1], 0);
    race.rate();
    assert_eq!((race.leader(), race.elo(2)), (0, None));
}

#[test]
fn engines_that_tie_exactly_all_meet() {
    let mut race = Race::new(4);
    for _ in 0..200 {
        let engines = race.next();
        race.begin(engines);
        race.finish(engines, 0);
        race.keep_up();
    }
    assert!((1..4).all(|engine| race.elo(engine).unwrap().high < 30.0) && race.rivals_of(0) == [1, 2, 3]);
}
