//! Reading one `info` line, whatever an engine has put in it.

use crate::Score;

/// The words that end a list of moves.
const KEYWORDS: [&str; 18] = [
    "depth",
    "seldepth",
    "time",
    "nodes",
    "pv",
    "multipv",
    "score",
    "currmove",
    "currmovenumber",
    "hashfull",
    "nps",
    "tbhits",
    "sbhits",
    "cpuload",
    "string",
    "refutation",
    "currline",
    "wdl",
];

/// The fields of an `info` line that a measurement uses. Unknown words are skipped, as the protocol asks.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Info<'a> {
    pub(super) depth: Option<u32>,
    pub(super) selective_depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// A node count that cannot be one, such as a counter that has overflowed.
    pub(super) bad_nodes: Option<&'a str>,
    pub(super) score: Option<Score>,
    pub(super) line: Vec<&'a str>,
    pub(super) current_move: Option<&'a str>,
    /// It has a score or a variation, readable or not.
    pub(super) has_result: bool,
    /// The score is only a bound.
    pub(super) is_bound: bool,
    /// It is about the second best move or a worse one.
    pub(super) is_side_line: bool,
}

impl<'a> Info<'a> {
    /// `None` if `text` is not an `info` line.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let mut words = text.split_whitespace().take_while(|&word| word != "string").peekable();
        words.next_if_eq(&"info")?;
        let mut info = Self::default();
        while let Some(word) = words.next() {
            let mut value = || words.next_if(|next| !KEYWORDS.contains(next));
            match word {
                "depth" => info.depth = value().and_then(|text| text.parse().ok()),
                "seldepth" => info.selective_depth = value().and_then(|text| text.parse().ok()),
                "multipv" => info.is_side_line = value().and_then(|text| text.parse::<u32>().ok()) > Some(1),
                "currmove" => info.current_move = value(),
                "nodes" => {
                    let text = value();
                    // A negative count printed as unsigned is above `i64::MAX`, so it is refused too.
                    info.nodes = text.and_then(|text| text.parse::<i64>().ok()?.try_into().ok());
                    info.bad_nodes = text.filter(|_| info.nodes.is_none());
                }
                "score" => info.has_result = true,
                "cp" => info.score = value().and_then(|text| text.parse().ok()).map(Score::Cp),
                "mate" => info.score = value().and_then(|text| text.parse().ok()).map(Score::Mate),
                "lowerbound" | "upperbound" => info.is_bound = true,
                "pv" => {
                    info.has_result = true;
                    info.line = std::iter::from_fn(value).collect();
                    info.is_bound |= info.line.iter().any(|word| word.ends_with("bound"));
                }
                _ => {}
            }
        }
        Some(info)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn fields_come_in_any_order() {
        let info = Info::parse("info pv e2e4 e7e5 nodes 12 wdl 1 2 3 score mate -2 depth 3 multipv 1").unwrap();
        assert_eq!((info.depth, info.nodes, info.score), (Some(3), Some(12), Some(Score::Mate(-2))));
        assert_eq!(info.line, ["e2e4", "e7e5"]);
        assert!(!info.is_side_line && !info.is_bound);
    }

    #[test]
    fn an_overflowed_count_is_not_a_count() {
        for text in ["-5", "18446744071709551616", "1e9"] {
            let line = format!("info nodes {text}");
            assert_eq!(Info::parse(&line), Some(Info { bad_nodes: Some(text), ..Info::default() }));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nothing_after_string_is_read(head in "( (depth|nodes|pv|score|cp|-?[0-9]{1,22}|é)){0,9}", tail in ".*") {
            let (bare, longer) = (format!("info{head}"), format!("info{head} string depth 9 {tail}"));
            prop_assert_eq!(Info::parse(&bare), Info::parse(&longer));
        }
    }
}
