//! What the road evaluation plays with no search: the baseline for the network.

use plybench_positions::connect6::{Point, Position};

use super::roads::{Board, Generator};
use super::settings::Connect6Settings;

/// The better stone of the turn that the default road weights value most. `None` if the game is over.
///
/// Like every generated turn it makes six if it can, and otherwise blocks the opponent's threats.
pub(super) fn greedy_stone(position: &Position) -> Option<Point> {
    if position.outcome().is_some() {
        return None;
    }
    let settings = Connect6Settings::default();
    let (mut board, mut generator, mut turns) = (Board::new(position), Generator::new(&settings.weights()), Vec::new());
    generator.turns(&mut board, &settings.widths(), &mut turns);
    turns.first()?.turn.points().max_by_key(|&point| generator.value_of(&board, point))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_opens_in_the_centre_and_blocks_a_four() {
        assert_eq!(greedy_stone(&Position::default()), Some(Point::CENTRE));
        let block = greedy_stone(&"j10 a1a3 k10l10 a5a7 m10s19".parse().unwrap()).unwrap();
        assert!(["h10", "i10", "n10", "o10"].contains(&block.to_string().as_str()), "{block}");
    }
}
