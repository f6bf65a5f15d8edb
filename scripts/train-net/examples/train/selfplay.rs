//! The games that the network learns from.

use std::path::Path;
use std::{fs, io, thread};

use anyhow::{Context, Result, bail};
use plybench_engines::connect6::net::Input;
use plybench_positions::connect6::{Point, Position, Turn};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::Options;
use crate::samples::Lesson;
use crate::teacher::Teacher;

/// Later turns are mostly the filling-in of a drawn game.
const MAX_TURNS: usize = 40;
/// The turns, counted from 0, in which a stone may be random. The teacher alone would play one game over and over.
const VARIED_TURNS: std::ops::RangeInclusive<usize> = 2..=6;

/// Each turn as the teacher chose it, and as it was played.
pub struct Game(Vec<(Turn, Turn)>);

impl Game {
    fn play(teacher: &mut Teacher, rng: &mut impl Rng) -> Result<Self> {
        let (mut position, mut turns) = (Position::default(), Vec::new());
        while position.outcome().is_none() && turns.len() < MAX_TURNS {
            let taught = teacher.choose(&position)?;
            let played = vary(&position, taught, rng).unwrap_or(taught);
            position.play(played)?;
            turns.push((taught, played));
        }
        Ok(Self(turns))
    }

    /// The teacher's turns but the first two, whose positions every game shares.
    pub fn lessons(&self) -> Result<Vec<Lesson>> {
        let (mut position, mut lessons) = (Position::default(), Vec::new());
        for &(turn, played) in &self.0 {
            position.check(turn)?;
            lessons.push(Lesson { position: position.clone(), turn });
            position.play(played)?;
        }
        Ok(lessons.into_iter().skip(2).collect())
    }

    fn to_line(&self) -> String {
        self.0.iter().map(|(taught, played)| format!("{taught}/{played}")).collect::<Vec<_>>().join(" ")
    }

    fn from_line(line: &str) -> Result<Self> {
        let turn = |word: &str| {
            let (taught, played) = word.split_once('/').context("a turn has no '/'")?;
            Ok((taught.parse()?, played.parse()?))
        };
        line.split(' ').map(turn).collect::<Result<_>>().map(Self)
    }
}

/// White's first turn is random. In half of the varied turns, so is one of the two stones.
fn vary(position: &Position, taught: Turn, rng: &mut impl Rng) -> Option<Turn> {
    let number = position.turns().len();
    let kept = if number == 1 {
        random_stone(position, None, rng)?
    } else if VARIED_TURNS.contains(&number) && rng.random() {
        taught.points().choose(rng)?
    } else {
        return None;
    };
    Some(Turn::new(kept, random_stone(position, Some(kept), rng)?))
}

fn random_stone(position: &Position, other: Option<Point>, rng: &mut impl Rng) -> Option<Point> {
    Input::new(position, None).legal().map(|(_, point)| point).filter(|&point| Some(point) != other).choose(rng)
}

/// Plays the games, each from its own random stream so that the number of threads changes nothing.
fn play_all(options: &Options) -> Result<Vec<Game>> {
    let play = |index: usize| {
        let mut rng = ChaCha8Rng::seed_from_u64(options.seed);
        rng.set_stream(1 + index as u64);
        if index.is_multiple_of(500) {
            eprintln!("playing game {index} of {}", options.games);
        }
        Game::play(&mut Teacher::new(options)?, &mut rng)
    };
    let threads = options.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(16 << 20).build()?;
    pool.install(|| (0..options.games).into_par_iter().map(play).collect())
}

/// The games for these options. With `--games-file` they are played once, and read back by later runs.
pub fn games(options: &Options) -> Result<Vec<Game>> {
    let Some(path) = &options.games_file else { return play_all(options) };
    let Options { seed, games, teacher, nodes, .. } = options;
    let header = format!("plybench self-play 1: seed {seed}, {games} games, {teacher}, {nodes} nodes");
    match fs::read_to_string(path) {
        Ok(text) => read(path, &text, &header, *games),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let games = play_all(options)?;
            let lines: Vec<_> = [header].into_iter().chain(games.iter().map(Game::to_line)).collect();
            fs::write(path, lines.join("\n") + "\n").with_context(|| format!("cannot write {}", path.display()))?;
            Ok(games)
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn read(path: &Path, text: &str, header: &str, count: usize) -> Result<Vec<Game>> {
    let mut lines = text.lines();
    if lines.next() != Some(header) || lines.clone().count() != count {
        bail!("{} does not hold these games ({header}): delete it or name another file", path.display());
    }
    let game = |(line, number)| Game::from_line(line).with_context(|| format!("{}:{number}", path.display()));
    lines.zip(2..).map(game).collect()
}
