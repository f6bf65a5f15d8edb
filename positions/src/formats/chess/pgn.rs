//! Chess's PGN.

use std::sync::LazyLock;

use super::epd;
use crate::chess::{self, notation};
use crate::diagnostic::excerpt;
use crate::formats::pgn::{self, Dialect};
use crate::{Position, Side};

/// Building it takes as long as reading several moves.
static START: LazyLock<chess::Position> = LazyLock::new(chess::Position::default);

pub(crate) static PGN: Dialect = Dialect {
    first: Side::White,
    repeats_numbers: true,
    variant_tag: "Variant",
    variant_of: |setup| setup.as_chess()?.is_chess960().then_some("Chess960"),
    check_variant: |variant| is_chess960(variant).map(drop),
    set_up: |variant, fen, request| {
        let Some(fen) = fen else { return Ok((Position::Chess(START.clone()), Vec::new())) };
        let (position, repairs) = chess::Position::parse(fen, is_chess960(variant)? || request.chess960)?;
        Ok((Position::Chess(position), repairs))
    },
    resembles_move: notation::resembles_move,
    meanings: |_, _| Vec::new(),
    has_pdn_tokens: false,
    read_result: pgn::read_result,
};

fn is_chess960(variant: &str) -> Result<bool, String> {
    match variant.to_ascii_lowercase().replace([' ', '-'], "").as_str() {
        "" | "?" | "standard" | "normal" | "chess" | "classical" | "fromposition" => Ok(false),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "dfrc" | "freestyle" => Ok(true),
        _ => Err(format!("the variant {} is not chess or Chess960", excerpt(variant))),
    }
}

/// Whether a file holds games and not positions, by whichever comes first.
pub(super) fn is_pgn(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !epd::is_comment(line) && !line.starts_with('{'));
    let mut has_tag = false;
    let kind = lines.find_map(|line| {
        let first_move = || line.strip_prefix("1.")?.split_whitespace().next();
        if pgn::starts_with_tag(line) {
            has_tag = true;
            // Without quotes it may be the title of a suite, such as `[Part 1]`, so what follows decides.
            (line.contains('"') || epd::has_position(line)).then_some(true)
        } else if first_move().is_some_and(notation::resembles_move) {
            Some(true)
        } else {
            epd::has_position(line).then_some(false)
        }
    });
    kind.unwrap_or(has_tag)
}
