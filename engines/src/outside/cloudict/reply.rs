//! Telling an engine's answers from its chatter, which shares their stream and sometimes their line.

use plybench_positions::connect6::{Point, Position, Turn};

/// Whether this answers `name`. Cloudict's help text has a line that starts the same way.
pub(super) fn is_name(line: &str) -> bool {
    line.split_once("name ").is_some_and(|(_, name)| !name.contains("- print"))
}

/// The stones of a `move` reply. Lower case counts only on a line of its own, where it cannot be a word of chatter.
pub(super) fn stones(line: &str) -> Option<&str> {
    let (before, stones) = line.trim_end().rsplit_once("move ")?;
    let stones = stones.trim_start();
    ([2, 4].contains(&stones.len()) && (before.is_empty() || !stones.contains(char::is_lowercase))).then_some(stones)
}

/// The count in Cloudict's `Node : 12` or `VCF node : 34`.
pub(super) fn nodes(line: &str) -> Option<u64> {
    let (label, count) = line.split_once(':')?;
    ["Node", "VCF node"].contains(&label.trim()).then(|| count.trim().parse().ok())?
}

/// The turn that a reply means. After a winning stone the second may be anything, and Cloudict writes a lone stone
/// row first.
pub(super) fn legal_turn(position: &Position, reply: &str) -> Result<Turn, String> {
    position.parse_move(reply).or_else(|error| {
        let coordinate = |letter: u8| usize::from(letter.to_ascii_uppercase().wrapping_sub(b'A'));
        let stones = reply.as_bytes().as_chunks::<2>().0.iter().map(|letters| letters.map(coordinate));
        let swapped = stones.clone().filter(|_| reply.len() == 2).map(|[row, column]| [column, row]);
        let mut singles = stones.chain(swapped).filter_map(|[column, row]| Point::new(column, row).map(Turn::single));
        singles.find(|&turn| !position.turns().is_empty() && position.check(turn).is_ok()).ok_or(error.to_string())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_found_among_chatter() {
        let replies = ["move JILK", "Score :\t0.5move JJ ", "We loss!move AB", "move jilk\r"];
        assert_eq!(replies.map(stones), ["JILK", "JJ", "AB", "jilk"].map(Some));
        assert_eq!(["move XXXX   - tell the engine", "no move here", "move"].map(stones), [None; 3]);
        assert_eq!(["Node :\t12", "VCF node : 3", "VCF time : 0"].map(nodes), [Some(12), Some(3), None]);
    }

    #[test]
    fn only_a_winning_stone_excuses_an_odd_reply() {
        let five: Position = "j10 a1a3 k10l10 a5a7 m10n10 a9a11".parse().unwrap();
        for reply in ["OJ", "JO", "OJJJ", "OJ@@"] {
            assert_eq!(legal_turn(&five, reply).unwrap().to_string(), "o10", "{reply}");
        }
        assert!(["BB", "BBJJ", "ZZZZ", "éé"].iter().all(|reply| legal_turn(&five, reply).is_err()));
        assert!(legal_turn(&Position::default(), "JJKK").is_err());
    }
}
