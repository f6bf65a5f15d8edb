//! What was found about one position. These records are the JSON too.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Why an engine does not play a move. Scores are numbers, or text such as `#3`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Explanation {
    /// The position's number, from 1.
    pub index: usize,
    /// Its name.
    pub id: String,
    /// As result files spell it.
    pub position: String,
    /// The move asked about, as result files spell it.
    #[serde(rename = "move")]
    pub wanted: String,
    /// As people write it.
    #[serde(rename = "move_name")]
    pub wanted_name: String,
    /// The engine's choice.
    pub best_move: String,
    /// As people write it.
    pub best_move_name: String,
    /// The engine's last completed iteration.
    pub depth: u32,
    /// Its score there.
    pub score: Value,
    /// That iteration's best move, as people write it, if an unfinished one changed it. The score is then this move's.
    pub completed_with: Option<String>,
    /// The kind of answer.
    pub cause: Cause,
    /// The key of the technique that lost the line, if one did.
    pub technique: Option<String>,
    /// Whether a search without the cause plays the move. If not, the cause is only a suspect.
    #[serde(default)]
    pub confirmed: bool,
    /// A smallest set of cuts, skips and reductions without which the search of that depth plays it, the chief one first.
    #[serde(default)]
    pub undone: Vec<Undone>,
    /// If there is no such set, the techniques without which it does.
    #[serde(default)]
    pub turned_off: Vec<TurnedOff>,
    /// Whether the lossless search of that depth plays it, unless that search is too large or cannot be made.
    pub lossless_solves: Option<bool>,
    /// The depth from which the engine plays the move without that technique, under the same limits.
    pub found_without: Option<u32>,
    /// The depth from which it plays the move as it is; after a miss, in a longer search.
    pub found_at: Option<u32>,
    /// The line that starts with the move.
    pub line: Vec<String>,
    /// As people write it, with move numbers.
    pub line_names: Vec<String>,
    /// The search that judged the move, unless the engine plays it.
    pub reference: Option<ReferenceScores>,
    /// Whether the engine overrates its own choice. The steps are then those of that choice's refutation.
    pub overrates_choice: bool,
    /// Whether the steps instead lead off to the chief one of `undone`.
    #[serde(default)]
    pub is_side_line: bool,
    /// Where and how the technique lost the line.
    pub culprit: Option<Suspect>,
    /// All that techniques did on the line, in order.
    pub suspects: Vec<Suspect>,
    /// The root, then the position after each move of the line that was followed.
    pub steps: Vec<LinePosition>,
    /// Whether the search was too large to keep the end of that line.
    pub is_folded: bool,
}

/// The kinds of answer.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The engine does play it.
    #[default]
    Plays,
    /// A technique cut, skipped or reduced the line.
    Technique,
    /// The point of the line lies deeper than the engine searched.
    Horizon,
    /// Depth would not help: the engine values the positions otherwise.
    Evaluation,
    /// The reference that the user gave rejects the move too, or the engine's choice mates as soon.
    Refuted,
    /// A move of the line was never tried, and no technique is said to have skipped it.
    Untried,
    /// It was the best move until an iteration that did not finish.
    Unfinished,
    /// No technique is suspected, but the lossless search is too large to clear them.
    Unknown,
}

/// A cut, skip or reduction that must be undone for the engine to play the move.
#[derive(Clone, Serialize, Deserialize)]
pub struct Undone {
    /// The technique's key.
    pub technique: String,
    /// Its name inside a sentence.
    pub name: String,
    /// What it does.
    pub action: Action,
    /// The depth that it takes away, if it reduces.
    pub plies: Option<i32>,
    /// The plies left at its node.
    pub depth_left: i32,
    /// The position there, as result files spell it.
    pub position: String,
    /// The moves that lead there, as result files spell them.
    pub line: Vec<String>,
    /// As people write them.
    pub line_names: Vec<String>,
    /// The move that it skips or reduces, as result files spell it.
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// As people write it.
    #[serde(rename = "move_name")]
    pub played_name: Option<String>,
}

/// A technique that must be off for the engine to play the move.
#[derive(Clone, Serialize, Deserialize)]
pub struct TurnedOff {
    /// Its key.
    pub technique: String,
    /// Its name inside a sentence.
    pub name: String,
    /// The setting that turns it off.
    pub switch: String,
}

/// The reference search's scores.
#[derive(Clone, Serialize, Deserialize)]
pub struct ReferenceScores {
    /// What it is, in words.
    pub name: String,
    /// Its score for the move.
    pub score: Value,
    /// Its score for the engine's choice, unless it simply plays the move.
    pub best_move_score: Option<Value>,
}

/// Something that a technique did on the line.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suspect {
    /// The technique's key.
    pub technique: String,
    /// Its name inside a sentence.
    pub name: String,
    /// What it did.
    pub action: Action,
    /// The step at which it did that.
    pub ply: usize,
    /// The depth that it took away, if it reduced.
    pub plies: Option<i32>,
    /// The setting that turns it off, if there is one.
    pub switch: Option<String>,
    /// The depth from which the engine then plays the move.
    pub found_without: Option<u32>,
}

/// What a technique does at a node.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// It ends the node.
    #[default]
    Cut,
    /// It skips the line's next move.
    Skipped,
    /// It skips all the quiet moves that are left.
    SkippedRest,
    /// It searches that move less deeply.
    Reduced,
    /// It lowers the node's own depth.
    Shortened,
}

/// A position on the line.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LinePosition {
    /// The move that leads here, as result files spell it. Empty at the root.
    #[serde(rename = "move")]
    pub played: String,
    /// As people write it, with its number.
    pub name: String,
    /// As result files spell it.
    pub position: String,
    /// What the engine did here, unless it never came.
    pub node: Option<SearchedNode>,
}

/// A node of the engine's tree. Its values are for its side to move.
#[derive(Clone, Serialize, Deserialize)]
pub struct SearchedNode {
    /// In plies.
    pub depth_left: i32,
    /// The lower end of its window, if there is one.
    pub alpha: Option<Value>,
    /// The upper end.
    pub beta: Option<Value>,
    /// Unless it is in check, or the engine does not say.
    pub static_value: Option<i32>,
    /// What it returned.
    pub score: Value,
    /// Whether the table answered, and this is the earlier search that stored the answer.
    pub is_from_table: bool,
}
