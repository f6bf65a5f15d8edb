//! What the games show, in words that follow from the intervals.

use std::cmp::Ordering;

use plybench_engines::connect6::SEARCHERS;
use plybench_reports::four_searchers::{BEST_SEARCHER, Games, PAPER_JUDGE, REPLY_JUDGE, Stage};
use plybench_reports::matches::elo_text;
use plybench_reports::{Interval, format};

use super::lineup::{LOOKAHEAD, Reading, STATIC, four, pair, without};

const FALLBACK: &str = "This run is from an earlier version of the experiment. When its dfs found no forced win, it \
    proposed the first turn in the list, which the paper does not do. Run the experiment again for a fair test.";

/// A paragraph each, the answer to the paper's main question first. One that lacks its games is left out.
pub(super) fn findings(games: &Games) -> Vec<String> {
    let found = if games.lacks_controls {
        vec![Some(FALLBACK.to_owned()), with_fallback(games, PAPER_JUDGE), with_fallback(games, REPLY_JUDGE)]
    } else {
        let [answer, detail] = what_four_add(games).map_or([None, None], |paragraphs| paragraphs.map(Some));
        vec![answer, detail, what_each_adds(games), as_written(games, STATIC), as_written(games, LOOKAHEAD)]
    };
    found.into_iter().flatten().collect()
}

fn what_four_add(games: &Games) -> Option<[String; 2]> {
    let (four, pair) = (four().name, pair().name);
    let over_pair = games.lead(Stage::HeadToHead, &four, &pair)?;
    let [four_over_one, pair_over_one] = [four, pair].map(|name| games.lead(Stage::EqualCpu, &name, BEST_SEARCHER));
    let meaning = match side(over_pair) {
        Ordering::Greater => "So minimax, the network and the comparison of proposals add more than their time costs.",
        Ordering::Less => "So minimax, the network and the comparison of proposals cost more than they add.",
        Ordering::Equal => {
            "So these games do not show whether minimax, the network and the comparison of proposals repay their time."
        }
    };
    let [four_over_one, pair_over_one] = [four_over_one?, pair_over_one?];
    let answer = format!(
        "The four searchers together, in the reading of the paper that gives them most to work with, are {}, at {}. \
         They are {} just two of them: alpha-beta and a search for forced wins.",
        compared(four_over_one, "their alpha-beta searcher alone"),
        games.conditions(Stage::EqualCpu),
        relation(over_pair),
    );
    let detail = format!(
        "At equal CPU time, alpha-beta and the abstaining dfs together are {}. All four, with that dfs and the look \
         ahead, are {}. {meaning}",
        compared(pair_over_one, "alpha-beta alone"),
        compared(over_pair, "those two"),
    );
    Some([answer, detail])
}

fn what_each_adds(games: &Games) -> Option<String> {
    let effect = |member: &str| {
        let elo = games.lead(Stage::Members, &four().name, &without(member).name)?;
        let verb = match side(elo) {
            Ordering::Greater => "adds strength",
            Ordering::Less => "costs strength",
            Ordering::Equal => "has no clear effect",
        };
        Some(format!("{member} {verb}, {} Elo", elo_text(elo)))
    };
    let effects: Vec<_> = SEARCHERS.into_iter().map(effect).collect::<Option<_>>()?;
    Some(format!(
        "At {}, one more searcher takes nothing from the others. There, all four are {}. When added to the other \
         three, {}.",
        games.conditions(Stage::Members),
        compared(games.lead(Stage::Members, &four().name, &pair().name)?, "alpha-beta with dfs alone"),
        effects.join("; "),
    ))
}

fn as_written(games: &Games, reading: Reading) -> Option<String> {
    let [plain, abstaining] = [reading.plain(), reading.abstaining()];
    let [plain, abstaining] = [plain, abstaining].map(|it| games.lead(Stage::EqualTime, &it.name, BEST_SEARCHER));
    Some(format!(
        "If the paper's comparison is a {}, the ensemble with the paper's plain dfs is {}, at {}. With the abstaining \
         dfs it is {}.",
        reading.name,
        compared(plain?, "its alpha-beta alone"),
        games.conditions(Stage::EqualTime),
        compared(abstaining?, "alpha-beta"),
    ))
}

fn with_fallback(games: &Games, judge: &str) -> Option<String> {
    let score = |stage: Stage| {
        Some(format!("{} Elo at {}", elo_text(games.lead(stage, judge, BEST_SEARCHER)?), stage.equality()))
    };
    let scores = format::list(&[score(Stage::EqualTime)?, score(Stage::EqualCpu)?]);
    Some(format!("With the {judge}, the ensemble scores {scores} against its own alpha-beta."))
}

/// The side of zero on which the whole interval lies.
fn side(elo: Interval) -> Ordering {
    (elo.low > 0.0).cmp(&(elo.high < 0.0))
}

fn relation(elo: Interval) -> &'static str {
    match side(elo) {
        Ordering::Greater => "stronger than",
        Ordering::Less => "weaker than",
        Ordering::Equal => "not clearly stronger or weaker than",
    }
}

fn compared(elo: Interval, other: &str) -> String {
    let (value, low, high) = (format::signed(elo.value, 0), format::signed(elo.low, 0), format::signed(elo.high, 0));
    format!("{} {other} ({value} Elo, 95% interval {low} to {high})", relation(elo))
}

#[cfg(test)]
mod tests {
    use super::super::made_up::games;
    use super::*;

    #[test]
    fn the_words_follow_the_intervals() {
        for (low, high, relation, meaning, effect) in [
            (5.0, 80.0, "are stronger than their", "add more than", "net adds strength"),
            (-80.0, -5.0, "are weaker than their", "cost more than", "net costs strength"),
            (-5.0, 80.0, "not clearly stronger or weaker than their", "do not show", "net has no clear effect"),
        ] {
            let found = findings(&games(|_, _| (low, high)));
            assert!(found[0].contains(relation) && found[1].contains(meaning), "{found:?}");
            assert!(found.len() == 5 && found[2].contains(effect), "{found:?}");
        }
        assert!(findings(&Games::default()).is_empty());
    }
}
