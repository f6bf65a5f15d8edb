//! A generated move, and choosing the best of a list of them.

use std::hint::select_unpredictable;

use super::game::MoveCode;

const PLACE_SHIFT: u32 = 16;
const RANK_SHIFT: u32 = 32;
const PLACE: i64 = 0xffff << PLACE_SHIFT;
const BELOW_RANK: i64 = (1 << RANK_SHIFT) - 1;

/// A generated move, for [`Game::generate`](super::Game::generate).
// It is the rank, the distance from the end of its list, and the code, in one number.
// So the first of the highest-ranked moves is the list's plain maximum, which has no branch to mispredict.
#[derive(Clone, Copy)]
pub struct Candidate(i64);

impl Candidate {
    /// `rank` is the game's own guess at the move's merit: higher is tried earlier.
    #[inline(always)]
    pub fn new(played: impl Into<u16>, rank: i32) -> Self {
        Self(i64::from(rank) << RANK_SHIFT | i64::from(played.into()))
    }

    #[inline(always)]
    pub(crate) fn code(self) -> MoveCode {
        MoveCode(self.0 as u16)
    }
}

/// Readies a newly generated list for [`take_best`], and adds `bonus` to each rank.
#[inline(always)]
pub(super) fn prepare(list: &mut [Candidate], mut bonus: impl FnMut(MoveCode) -> i32) {
    let mut place = 0;
    for candidate in list.iter_mut().rev() {
        candidate.0 += (i64::from(bonus(candidate.code())) << RANK_SHIFT) + place;
        place += 1 << PLACE_SHIFT;
    }
}

/// [`take_best`] for a list that is too short to be worth preparing.
#[inline(always)]
pub(super) fn take_best_of_few(list: &mut [Candidate]) -> MoveCode {
    let (mut at, mut best) = (0, list[0]);
    for (place, candidate) in list.iter().enumerate().skip(1) {
        let ranks_higher = candidate.0 > best.0 | BELOW_RANK;
        (at, best) = select_unpredictable(ranks_higher, (place, *candidate), (at, best));
    }
    list[at] = list[0];
    best.code()
}

/// Returns the best move of a prepared list, and leaves all the others behind its first place.
#[inline(always)]
pub(super) fn take_best(list: &mut [Candidate]) -> MoveCode {
    let best = greatest(list);
    let at = list.len() - 1 - ((best & PLACE) >> PLACE_SHIFT) as usize;
    list[at].0 = list[0].0 & !PLACE | best & PLACE;
    Candidate(best).code()
}

/// Looking at a candidate twice does no harm, so there is no loop over a remainder, whose end would be mispredicted.
#[inline(always)]
fn greatest(list: &[Candidate]) -> i64 {
    const LANES: usize = 8;
    let Some(last) = list.last_chunk::<LANES>() else {
        return list.iter().fold(i64::MIN, |best, candidate| best.max(candidate.0));
    };
    let mut bests = last.map(|candidate| candidate.0);
    let mut take_in = |start: usize| {
        for (best, candidate) in bests.iter_mut().zip(&list[start..start + LANES]) {
            *best = candidate.0.max(*best);
        }
    };
    take_in(0);
    if list.len() > 2 * LANES {
        take_in(LANES);
        if list.len() > 3 * LANES {
            take_in(2 * LANES);
            for start in (3 * LANES..list.len() - LANES).step_by(LANES) {
                take_in(start);
            }
        }
    }
    bests.into_iter().fold(i64::MIN, i64::max)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn taking_the_best_in_turn_sorts_the_list(ranks in prop::collection::vec(-3..3, 1..60), bonus in -70_000..70_000) {
            let mut list: Vec<_> = (0..).zip(&ranks).map(|(at, &rank)| Candidate::new(MoveCode(at), rank)).collect();
            let bonus_of = |code: MoveCode| bonus * i32::from(code.0 % 2);
            let rank_of = |code: &MoveCode| ranks[usize::from(code.0)] + bonus_of(*code);
            let mut few: Vec<_> = list.iter().map(|it| Candidate::new(it.code(), rank_of(&it.code()))).collect();
            prepare(&mut list, bonus_of);
            let taken: Vec<_> = (0..list.len()).map(|cursor| take_best(&mut list[cursor..])).collect();
            let taken_of_few: Vec<_> = (0..few.len()).map(|cursor| take_best_of_few(&mut few[cursor..])).collect();
            prop_assert_eq!(&taken, &taken_of_few);
            prop_assert!(taken.iter().map(rank_of).rev().is_sorted());
            let mut codes: Vec<_> = taken.iter().map(|code| usize::from(code.0)).collect();
            codes.sort_unstable();
            prop_assert!(codes.into_iter().eq(0..ranks.len()));
        }
    }
}
