//! The weights as the Rust source that the engine is built with.

use plybench_engines::tuning::TERMS;

const HEADER: &str =
    "//! The evaluation's weights, middlegame then endgame. Written by `scripts/examples/tune`; do not edit.

use super::terms::{Pair, Weights};

const fn p(middlegame: i16, endgame: i16) -> Pair {
    Pair::new(middlegame, endgame)
}

#[rustfmt::skip]
pub(crate) static FITTED: Weights = [
";
const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

pub(crate) fn text(weights: &[[i16; 2]]) -> String {
    let placements = PIECES.map(|piece| (format!("{}: {piece}, from a1 to h8", TERMS[0].0), 64));
    let others = TERMS[1..].iter().map(|&(name, size)| (name.to_owned(), size));
    let (mut text, mut rest) = (HEADER.to_owned(), weights);
    for (title, size) in placements.into_iter().chain(others) {
        text += &format!("    // {title}\n");
        for row in rest[..size].chunks(8) {
            let pairs: Vec<_> =
                row.iter().map(|[middlegame, endgame]| format!("p({middlegame}, {endgame}),")).collect();
            text += &format!("    {}\n", pairs.join(" "));
        }
        rest = &rest[size..];
    }
    text + "];\n"
}
