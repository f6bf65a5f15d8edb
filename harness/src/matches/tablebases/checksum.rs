//! The sum that ends a Syzygy table: CityHash 1.0.3 over the hashes of its blocks. No crate has that hash's CRC variant.

use std::io::{self, Read};

/// A table is a multiple of this long, and its sum follows.
pub(super) const ALIGNMENT: u64 = 64;
pub(super) const BYTES: u64 = 16;
const BLOCK: u64 = 1 << 24;
/// Up to this length, the 128-bit hash is the plain one.
const LONGEST_PLAIN: usize = 900;
const PRIME: u64 = 0xc3a5_c85c_97cb_3127;
/// The hash takes in five words at a step, and six steps in a round.
const STEP: usize = 40;
const ROUND: usize = 6 * STEP;

/// Whether the file, of this length, ends in its own sum.
pub(super) fn holds(file: impl Read, length: u64) -> io::Result<bool> {
    let (mut table, mut block, mut hashes) = (file.take(length - BYTES), Vec::new(), Vec::new());
    while table.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
        hashes.extend(wide_hash(&block).into_iter().flat_map(u64::to_le_bytes));
        block.clear();
    }
    let [low, high] = if hashes.len() > LONGEST_PLAIN {
        let [.., low, high] = wide_hash(&hashes);
        [low, high]
    } else {
        let hash = cityhash_rs::cityhash_103_128(&hashes);
        [(hash >> 64) as u64, hash as u64]
    };
    table.into_inner().read_to_end(&mut block)?;
    Ok(block == [low.to_le_bytes(), high.to_le_bytes()].concat())
}

fn wide_hash(bytes: &[u8]) -> [u64; 4] {
    if bytes.len() >= ROUND {
        return seeded_hash(bytes, 0);
    }
    let mut padded = bytes.to_vec();
    padded.resize(ROUND, 0);
    seeded_hash(&padded, !(bytes.len() as u32))
}

fn seeded_hash(bytes: &[u8], seed: u32) -> [u64; 4] {
    let word = |at: usize| bytes[at..].first_chunk().map_or(0, |word| u64::from_le_bytes(*word));
    let (length, start) = (bytes.len() as u64, [56, 96].map(|at| word(at).wrapping_add(PRIME)));
    let early = [join(start[1], length), word(120).wrapping_mul(PRIME).wrapping_add(length)];
    // Each step moves every lane down by one, and the first to the end.
    let mut lanes = [start[0], start[1], early[0], early[1], word(184).wrapping_add(seed.into()), sum(early)];
    let mut checks = [seed, 0, 0, 0, 0];
    let whole_rounds = bytes.len() / ROUND * ROUND;
    for at in (0..bytes.len()).step_by(STEP) {
        let is_light = at < whole_rounds && (at / STEP).is_multiple_of(2);
        let (factor, from) = (if is_light { 1 } else { PRIME }, at.min(bytes.len() - STEP));
        lanes.rotate_left(1);
        for (lane, turn) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let turned = lanes[lane].rotate_right(turn ^ u32::from(is_light));
            lanes[lane] = turned.wrapping_mul(factor).wrapping_add(word(from + 8 * lane));
            checks[lane] = !crc32c::crc32c_append(!checks[lane], &lanes[lane].to_le_bytes());
        }
    }
    fold(lanes, checks.map(u64::from), early)
}

fn fold(lanes: [u64; 6], checks: [u64; 5], early: [u64; 2]) -> [u64; 4] {
    let (upper, lower) = (checks[3] << 32 | checks[4], checks[1] << 32 | checks[2]);
    let first = join(lanes[0], upper);
    let second = sum([lanes[1], lower]);
    let third = sum([join(lanes[2], checks[0]), checks[3]]);
    let fourth = join(lanes[3], sum([lanes[4], early[0]]));
    let carried = sum([upper, lanes[4]]);
    let left = sum([join(first, fourth), carried]);
    let right = sum([join(carried, sum([checks[3], join(lower, lanes[5])])), third]);

    let scramble = |value: u64| fold_bits(value.wrapping_mul(PRIME)).wrapping_mul(PRIME);
    let one = sum([scramble(sum([first, right])), second]);
    let two = sum([scramble(one), third]);
    let terms =
        [sum([left, join(second, third), first, right, lower]), sum([early[1], one]), two, scramble(sum([two, left]))];
    let mut total = 0;
    terms.map(|term| {
        total = sum([total, term]);
        total
    })
}

fn sum<const N: usize>(terms: [u64; N]) -> u64 {
    terms.into_iter().fold(0, u64::wrapping_add)
}

fn fold_bits(value: u64) -> u64 {
    value ^ (value >> 47)
}

fn join(one: u64, other: u64) -> u64 {
    let stir = |value: u64| value.wrapping_mul(0x9ddf_ea08_eb38_2d69);
    stir(fold_bits(stir(other ^ fold_bits(stir(one ^ other)))))
}
