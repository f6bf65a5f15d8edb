//! The figures of claims 19 and 20. A figure with nothing to show is `None`.

use crate::figure::{Axis, Category, CategoryChart, Figure, Heading, Key, Mark, Palette, Panel};
use crate::{Interval, format};

/// Claim 19, from each game, kind of null move, and share of its cuts that were wrong.
pub fn wrong_cuts(shares: &[(String, &str, Interval)]) -> Option<Figure> {
    shares.first()?;
    let palette = Palette::new(shares.iter().map(|(game, ..)| game.as_str()));
    let rows = shares.iter().map(|(game, kind, share)| {
        let mark = Mark::new(*share).label(format::percent(share.value, 2));
        Category::new(game, palette.style(game)).detail(*kind).mark(mark)
    });
    let heading = Heading::new("How often null move cuts wrongly")
        .note("A cut is wrong if the search that it skipped would have found no move that is good enough.")
        .note(
            "The two rows of a game differ in more than the safeguards: the tuned search also has shallower \
             probes, and late move reductions.",
        );
    let panel = Panel::bars(Axis::linear("Wrong cuts").percent());
    Some(CategoryChart::new(heading, [panel], rows).key(Key::interval("95% interval")).figure("claim-19-wrong-cuts"))
}

/// Claim 20, from each game and technique, with the share of the nodes that it saves and the Elo that it gains.
pub fn gains(gains: &[(String, &str, [Option<Interval>; 2])]) -> Option<Figure> {
    let has = |panel: usize| gains.iter().any(|(.., gains)| gains[panel].is_some());
    has(0).then_some(())?;
    let palette = Palette::new(gains.iter().map(|(game, ..)| game.as_str()));
    let rows = gains.iter().map(|(game, technique, [saving, elo])| {
        let bounded = elo.filter(|elo| elo.low.is_finite() && elo.high.is_finite());
        Category::new(*technique, palette.style(game)).detail(game).mark(*saving).mark(bounded)
    });
    let saving = Panel::bars(Axis::linear("Nodes saved at equal depth").percent());
    let elo = has(1).then(|| Panel::dots(Axis::linear("Elo gained at equal nodes").including(0.0)).rule(0.0));
    let heading = Heading::new("What null move, ProbCut and MultiCut gain in each game").note(
        "Each is added alone to a search that has none of them. Saving nodes need not add strength: only the games \
         show that.",
    );
    let chart = CategoryChart::new(heading, [saving].into_iter().chain(elo), rows);
    Some(chart.key(Key::interval("95% interval")).figure("claim-20-gains"))
}
