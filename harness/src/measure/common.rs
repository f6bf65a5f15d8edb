//! Positions differ more than engines do, so engines are set side by side only on those that all of them finished.

/// The positions on which each of `engines` has a result. An engine with none at all does not hold the others back.
pub(crate) fn common_positions(
    engines: impl IntoIterator<Item = usize>,
    positions: usize,
    has_result: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let has_any = |&engine: &usize| (0..positions).any(|position| has_result(engine, position));
    let engines: Vec<_> = engines.into_iter().filter(has_any).collect();
    let is_common = |&position: &usize| engines.iter().all(|&engine| has_result(engine, position));
    (0..positions).filter(|position| !engines.is_empty() && is_common(position)).collect()
}
