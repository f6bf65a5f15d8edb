//! The options that choose one position.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use plybench_positions::{Position, Reader, Record, Suite};
use plybench_reports::format::counted;

use super::options::GameArgs;
use crate::measure::{PositionSet, Reading};
use crate::runner::values;

#[derive(Debug, clap::Args)]
pub(crate) struct PositionArgs {
    /// A FEN, Connect6's turns, `startpos`, or a file of positions [default: the bundled suite]
    #[arg(value_name = "POSITION", value_hint = clap::ValueHint::FilePath)]
    source: Option<PathBuf>,
    /// Another way to give the position
    #[arg(long, visible_alias = "position", value_name = "TEXT", conflicts_with_all = ["source", "index", "id"])]
    fen: Option<String>,
    /// Which position of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    pub(crate) index: Option<usize>,
    /// The position of the file that has this name
    #[arg(long, value_name = "NAME", conflicts_with = "index")]
    id: Option<String>,
    /// Moves to play first, with spaces between them
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// Read the position as Chess960, where KQkq means castling with the outermost rooks
    #[arg(long)]
    chess960: bool,
    /// Stop with an error at any warning about the input
    #[arg(long)]
    strict: bool,
}

impl PositionArgs {
    /// The position to search, and what to call it.
    pub(crate) fn chosen(&self) -> Result<(Record, String)> {
        let (mut record, mut id) = match self.typed() {
            Some(text) => {
                ensure!(!self.picks_from_file(), "there is no file `{text}` to choose a position from");
                self.typed_position(text.trim()).map(|(position, id)| (Record::new(1, position), id))?
            }
            None => self.position_of_suite()?,
        };
        if let Some(moves) = self.moves.as_deref().filter(|moves| !moves.trim().is_empty()) {
            play(&mut record.position, moves)?;
            // The suite's answers were for the position before them.
            record = Record::new(record.line, record.position);
            id = format!("{id} after {}", ending_of(moves));
        }
        Ok((record, id))
    }

    /// Whether the options single a position out, or only name a file.
    pub(crate) fn is_single(&self) -> bool {
        self.typed().is_some() || self.picks_from_file() || self.moves.is_some()
    }

    /// The positions of the file, and of `more` files.
    pub(crate) fn all(&self, more: &[PathBuf], first: Option<usize>, sample: Option<usize>) -> Result<PositionSet> {
        let input = Reading { ids: Vec::new(), first, sample, chess960: self.chess960, strict: self.strict };
        PositionSet::load(&[self.source.as_slice(), more].concat(), self.game.kind(), input)
    }

    fn picks_from_file(&self) -> bool {
        self.index.is_some() || self.id.is_some()
    }

    /// The position, if it is given as text.
    fn typed(&self) -> Option<String> {
        let source = self.source.as_deref().filter(|source| !source.exists() && *source != Suite::LARGE);
        // Text with a dot that is no position is the name of a file that is missing.
        let is_typed = |text: &String| !text.contains('.') || Reader::new(self.game.kind()).position(text).is_ok();
        self.fen.clone().or(source.map(|text| text.to_string_lossy().into_owned()).filter(is_typed))
    }

    fn typed_position(&self, text: &str) -> Result<(Position, String)> {
        let game = self.game.kind();
        if text.eq_ignore_ascii_case("startpos") {
            return Ok((Position::start(game), "the start position".to_owned()));
        }
        let (position, repairs) = Reader::new(game)
            .chess960(self.chess960)
            .position(text)
            .with_context(|| format!("`{text}` is neither a file nor a {game} position"))?;
        repairs.iter().for_each(|repair| warn!("{repair}"));
        ensure!(!self.strict || repairs.is_empty(), "the position needs a repair, and --strict allows none");
        let id = if game.facts().writes_position_as_moves {
            format!("the game {}", ending_of(&position.text()))
        } else {
            position.text()
        };
        Ok((position, id))
    }

    fn position_of_suite(&self) -> Result<(Record, String)> {
        let (at, ids) = (self.index.map_or(0, |index| index - 1), self.id.iter().cloned().collect());
        let input = Reading { ids, first: Some(at + 1), sample: None, chess960: self.chess960, strict: self.strict };
        let mut set = PositionSet::load(self.source.as_slice(), self.game.kind(), input)?;
        let suite = set.suites.first().map_or("the file", |suite| &suite.name);
        ensure!(at < set.records.len(), "{suite} has only {}", counted(set.records.len(), "position"));
        let record = set.records.swap_remove(at);
        let id = record.id.clone().unwrap_or_else(|| format!("position {} of {suite}", at + 1));
        Ok((record, id))
    }
}

/// As many of the last moves as fit in a title.
fn ending_of(moves: &str) -> String {
    const MOST_WORDS: usize = 6;
    let words: Vec<&str> = moves.split_whitespace().collect();
    match words.len().saturating_sub(MOST_WORDS) {
        0 => words.join(" "),
        first => format!("… {}", words[first..].join(" ")),
    }
}

/// Plays moves as they are copied from a game, with or without their numbers.
fn play(position: &mut Position, moves: &str) -> Result<()> {
    let words = moves.split_whitespace().map(|word| match word.rsplit_once('.') {
        Some((number, rest)) if number.trim_end_matches('.').parse::<u32>().is_ok() => rest,
        _ => word,
    });
    for (word, number) in words.filter(|word| !word.is_empty()).zip(1..) {
        let played = position.parse_move(word).and_then(|played| position.play(played));
        played.with_context(|| format!("move {number} of --moves"))?;
    }
    Ok(())
}
