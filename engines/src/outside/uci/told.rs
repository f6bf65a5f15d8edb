//! The `position` command, which grows with the game.

use plybench_positions::chess::Position;

/// The game that an engine was last given. With its moves, the engine sees repetitions.
#[derive(Default)]
pub(super) struct Told {
    game: Option<Position>,
    pub(super) command: String,
}

impl Told {
    /// Makes the command that of `game`. Returns whether that continues the game before.
    pub(super) fn follow(&mut self, game: &Position) -> bool {
        let leads_on = |told: &Position| told.setup() == game.setup() && game.moves().starts_with(told.moves());
        let earlier = self.game.take().filter(leads_on);
        let continues = earlier.as_ref().is_some_and(|told| told.moves().len() < game.moves().len());
        let told = self.game.insert(earlier.unwrap_or_else(|| {
            let setup = Position::new(game.setup().clone());
            self.command = format!("position fen {}", setup.fen());
            setup
        }));
        for &played in &game.moves()[told.moves().len()..] {
            self.command.extend([if told.moves().is_empty() { " moves " } else { " " }, &told.uci(played)]);
            told.play(played).expect("a position holds only legal moves");
        }
        continues
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_is_right_whatever_game_came_before() {
        let mut told = Told::default();
        for (moves, continues) in
            [("e2e4", false), ("e2e4 e7e5 g1f3", true), ("e2e4 c7c5 g1f3 d7d6", false), ("", false)]
        {
            let mut game = Position::default();
            moves.split_whitespace().for_each(|text| game.play(game.parse_move(text).unwrap()).unwrap());
            assert_eq!(told.follow(&game), continues, "{moves}");
            let expected = format!("position fen {} moves {moves}", Position::default().fen());
            assert_eq!(told.command, expected.trim_end_matches(" moves "));
        }
    }
}
