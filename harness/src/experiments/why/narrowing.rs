//! From many suspects to a few, by leaving some out and trying again (delta debugging).

/// A part of `suspects` that `passes`, and no longer does without any one of its items; or `None` if not even all pass.
/// None at all are taken to fail. It is quickest if the likeliest come first. More items need not pass where fewer do.
pub(super) fn narrow<T: Clone, E>(
    suspects: &[T],
    mut passes: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Option<Vec<T>>, E> {
    let mut size = 0;
    let mut kept = loop {
        if size == suspects.len() {
            return Ok(None);
        }
        size = (2 * size).clamp(1, suspects.len());
        if passes(&suspects[..size])? {
            break suspects[..size].to_vec();
        }
    };
    let mut chunk = kept.len();
    loop {
        chunk = chunk.min(kept.len()).div_ceil(2);
        let before = kept.len();
        for start in (0..before).step_by(chunk).rev() {
            let rest = [&kept[..start], &kept[kept.len().min(start + chunk)..]].concat();
            if !rest.is_empty() && passes(&rest)? {
                kept = rest;
            }
        }
        if chunk == 1 && kept.len() == before {
            return Ok(Some(kept));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::narrow;

    #[test]
    fn a_few_needed_among_many_are_found_in_few_tries() {
        let (all, needed, mut tries) = (Vec::from_iter(0..5000), [3, 700, 4321], 0);
        let has_needed = |part: &[i32]| {
            tries += 1;
            Ok::<_, ()>(needed.iter().all(|it| part.contains(it)))
        };
        assert_eq!(narrow(&all, has_needed), Ok(Some(needed.to_vec())));
        assert!(tries < 100, "{tries}");
        assert_eq!(narrow(&all, |_| Ok::<_, ()>(false)), Ok(None));
    }

    #[test]
    fn whatever_passes_the_answer_does_and_has_no_item_to_spare() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..200 {
            let mut table: Vec<bool> = (0..256).map(|_| random.random_bool(0.2)).collect();
            (table[0], table[255]) = (false, true);
            let passes = |part: &[usize]| table[part.iter().map(|bit| 1 << bit).sum::<usize>()];
            let found = narrow(&Vec::from_iter(0..8), |part| Ok::<_, ()>(passes(part))).unwrap().unwrap();
            assert!(passes(&found) && (0..found.len()).all(|at| !passes(&[&found[..at], &found[at + 1..]].concat())));
        }
    }
}
