//! Perft: the standard check of a move generator.

use std::sync::atomic::{AtomicBool, Ordering};

use cozy_chess::Board;

/// The number of sequences of exactly `depth` legal moves, or `None` if `stop` was set first.
///
/// ```
/// use plybench_positions::chess::{Position, perft};
///
/// assert_eq!(perft(Position::default().board(), 3, &false.into()), Some(8902));
/// ```
pub fn perft(board: &Board, depth: u32, stop: &AtomicBool) -> Option<u64> {
    if depth == 0 {
        return Some(1);
    }
    let mut leaves = 0;
    let stopped = board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
            return false;
        }
        let below = moves.into_iter().map(|played| {
            let mut child = board.clone();
            child.play_unchecked(played);
            perft(&child, depth - 1, stop)
        });
        below.sum::<Option<u64>>().map(|count| leaves += count).is_none() || stop.load(Ordering::Relaxed)
    });
    (!stopped).then_some(leaves)
}
