//! Points for moves: STS's lists in `c7` to `c9`, and the `move=points` pairs that STS and MEA put in `c0`.

use crate::chess::{fen, notation};
use crate::diagnostic::excerpt;
use crate::{Move, Position};

pub(super) type Comments = [Option<String>; 10];

pub(super) fn read(position: &Position, comments: &Comments, repairs: &mut Vec<String>) -> Vec<(Move, u32)> {
    let pairs =
        listed(comments, repairs).unwrap_or_else(|| paired(comments[0].as_deref().unwrap_or_default(), repairs));
    scored(position, pairs, repairs)
}

/// The points in a `c0` that stands alone.
pub(crate) fn read_pairs(position: &Position, comment: &str, repairs: &mut Vec<String>) -> Vec<(Move, u32)> {
    scored(position, paired(comment, repairs), repairs)
}

fn scored(position: &Position, pairs: Vec<(&str, &str)>, repairs: &mut Vec<String>) -> Vec<(Move, u32)> {
    let mut points: Vec<(Move, u32)> = Vec::new();
    for (word, value) in pairs {
        let Ok(value) = value.parse::<u32>() else {
            repairs.push(format!("{} is not a number of points; {} scores none", excerpt(value), excerpt(word)));
            continue;
        };
        match position.parse_move(word) {
            Err(cause) => repairs.push(format!("among the points, {cause}; it scores none")),
            Ok(scored) => match points.iter_mut().find(|(earlier, _)| *earlier == scored) {
                Some((_, earlier)) => {
                    *earlier = value.max(*earlier);
                    repairs.push(format!("{} is given points twice; the higher count", excerpt(word)));
                }
                None => points.push((scored, value)),
            },
        }
    }
    points
}

fn listed<'a>(comments: &'a Comments, repairs: &mut Vec<String>) -> Option<Vec<(&'a str, &'a str)>> {
    let list = |index: usize, fits: fn(&str) -> bool| {
        let words: Vec<_> = comments[index].as_deref()?.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        words.iter().any(|word| fits(word)).then_some(words)
    };
    let values = list(8, fen::is_number)?;
    let Some(moves) = list(9, notation::resembles_move).or_else(|| list(7, notation::resembles_move)) else {
        let has_list = values.len() > 1 && values.iter().all(|value| fen::is_number(value));
        repairs.extend(has_list.then(|| "`c8` has points, but neither `c9` nor `c7` has their moves; ignored".into()));
        return None;
    };
    if moves.len() != values.len() {
        repairs.push(format!("`c8` has {} points for {} moves; the list is ignored", values.len(), moves.len()));
        return None;
    }
    Some(moves.into_iter().zip(values).collect())
}

fn paired<'a>(comment: &'a str, repairs: &mut Vec<String>) -> Vec<(&'a str, &'a str)> {
    let mut pairs = Vec::new();
    // The text that is in no pair, and where the last pair ends.
    let (mut start, mut others, mut end) = (0, Vec::new(), 0);
    for (at, _) in comment.match_indices('=') {
        let after = comment[at + 1..].trim_start();
        // Otherwise this is the `=` of a promotion, or prose.
        if after.starts_with(|c: char| c.is_ascii_digit()) {
            let before = comment[start..at].trim_end();
            let word = before.rsplit([' ', ',', ';', ':']).next().unwrap_or_default();
            let value = after.split([' ', ',', ';', '=']).next().unwrap_or_default().trim_end_matches('.');
            if notation::resembles_move(word) && fen::is_number(value) {
                let gap = comment.get(end..start + before.len() - word.len()).unwrap_or_default();
                // Prose may lead up to the first pair.
                others.extend(Some(gap).filter(|gap| !pairs.is_empty() || gap.contains('=')));
                pairs.push((word, value));
                end = comment.len() - after.len() + value.len();
            }
            start = at + 1;
        }
    }
    others.push(&comment[end..]);
    let other = others.into_iter().map(|text| text.trim_matches([' ', ',', ';', '.'])).find(|text| !text.is_empty());
    if let Some(other) = other.filter(|_| !pairs.is_empty()) {
        repairs.push(format!("among the points, {} is not `move=points`; ignored", excerpt(other)));
    }
    pairs
}
