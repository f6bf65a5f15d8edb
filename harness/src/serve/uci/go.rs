//! Reading the `go` command.

use std::time::Duration;

use plybench_engines::{Clock, Limits};
use plybench_positions::{Move, Position, Side};

/// Longer than any game, and short enough for arithmetic on times.
const MAX_MILLIS: u64 = 1 << 40;
/// How far past a mate's own depth `go mate` looks for it, since reductions can hide it for a while.
const MATE_SLACK: u32 = 12;
const KEYWORDS: [&str; 11] =
    ["ponder", "wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime", "infinite"];

pub(super) struct Go {
    pub(super) limits: Limits,
    /// Stop at a mate in this many moves.
    pub(super) mate: Option<u32>,
    /// Choose among these, if there are any.
    pub(super) moves: Vec<Move>,
    /// Answer only after `stop`.
    pub(super) infinite: bool,
    /// The limits apply only after `ponderhit`.
    pub(super) ponder: bool,
}

impl Go {
    /// Also held to the limits of the engine's SPEC.
    pub(super) fn within(self, own: Limits) -> Self {
        fn least<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
            one.into_iter().chain(other).min()
        }
        let Limits { depth, nodes, time, clock } = self.limits;
        let (depth, nodes, time) = (least(depth, own.depth), least(nodes, own.nodes), least(time, own.time));
        Self { limits: Limits { depth, nodes, time, clock }, ..self }
    }

    /// Skips words that it does not know, as the protocol asks. A limit with no number is an error.
    pub(super) fn parse(words: &[&str], position: &Position) -> Result<Self, String> {
        let number = |name: &str| -> Result<Option<u64>, String> {
            let Some(at) = words.iter().position(|&word| word == name) else { return Ok(None) };
            // Some interfaces send a negative time once the flag has fallen, and some send fractions.
            let value = words.get(at + 1).and_then(|text| text.parse::<f64>().ok()).filter(|value| value.is_finite());
            value.map(|value| Some(value as u64)).ok_or_else(|| format!("`go {name}` needs a number"))
        };
        let time = |name| number(name).map(|millis| millis.map(|millis| Duration::from_millis(millis.min(MAX_MILLIS))));
        let small = |name| number(name).map(|value| value.map(|value| value.min(1000) as u32));

        let mut sides = [(time("wtime")?, time("winc")?), (time("btime")?, time("binc")?)];
        if position.side_to_move() == Side::Black {
            sides.reverse();
        }
        let [(own, increment), (other, other_increment)] = sides;
        let moves_to_go = small("movestogo")?.filter(|&moves| moves > 0);
        let clock = own.or(other).map(|remaining| Clock {
            remaining,
            increment: increment.unwrap_or_default(),
            opponent_remaining: other.unwrap_or(remaining),
            opponent_increment: other_increment.unwrap_or_default(),
            moves_to_go,
        });
        let mate = small("mate")?;
        let depth = small("depth")?.map(|depth| depth.max(1)).or(mate.map(|moves| 2 * moves + MATE_SLACK));
        let limits =
            Limits { depth, nodes: number("nodes")?.map(|nodes| nodes.max(1)), time: time("movetime")?, clock };
        let (ponder, has_no_limit) = (words.contains(&"ponder"), limits == Limits::default());
        let listed = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
        let listed: Vec<&str> = listed.copied().take_while(|word| !KEYWORDS.contains(word)).collect();
        let moves: Vec<Move> = listed.iter().filter_map(|text| position.parse_move(text).ok()).collect();
        if moves.is_empty() && !listed.is_empty() {
            return Err(format!("no move of `searchmoves {}` is legal", listed.join(" ")));
        }
        Ok(Self { limits, mate, moves, infinite: words.contains(&"infinite") || has_no_limit, ponder })
    }
}

#[cfg(test)]
mod tests {
    use plybench_positions::GameKind;

    use super::*;

    fn parse(line: &str) -> Result<Go, String> {
        let mut position = Position::start(GameKind::Chess);
        position.play(position.parse_move("e2e4").unwrap()).unwrap();
        Go::parse(&line.split(' ').collect::<Vec<_>>(), &position)
    }

    #[test]
    fn the_clock_is_the_movers() {
        let clock = parse("wtime 9000 btime -5 winc 1 binc 20 movestogo 0").unwrap().limits.clock.unwrap();
        assert_eq!((clock.remaining.as_millis(), clock.increment.as_millis(), clock.moves_to_go), (0, 20, None));
        assert_eq!(parse("wtime 100").unwrap().limits.clock.unwrap().remaining.as_millis(), 100);
    }

    #[test]
    fn odd_commands_have_a_safe_meaning() {
        assert!(parse("faster please").unwrap().infinite);
        assert_eq!(parse("depth 0 nodes 1e30").unwrap().limits, Limits { nodes: Some(u64::MAX), ..Limits::depth(1) });
        assert_eq!(parse("searchmoves e7e5 e2e4 c7c5 depth 2").unwrap().moves.len(), 2);
        assert!(parse("searchmoves e2e4 a1a1 depth 2").is_err() && parse("searchmoves depth 2").is_ok());
        assert_eq!(parse("depth 9 nodes 5").unwrap().within(Limits::depth(3)).limits.depth, Some(3));
        assert!(parse("depth").is_err() && parse("movetime NaN").is_err());
    }
}
