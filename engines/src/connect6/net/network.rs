//! The network's weights, their file format, and the forward pass.

use std::sync::LazyLock;

use plybench_positions::connect6::{Point, Position, Turn};

use super::{Input, PLANES};

/// The number of values at a point between layers.
pub const CHANNELS: usize = 32;

/// The dilation of each 3 × 3 convolution. A dilated kernel still lies on the lines through its centre.
pub const DILATIONS: [usize; 5] = [1, 2, 3, 1, 2];

/// A kernel has three distinct taps: its centre, its four sides and its four corners.
const TAPS: usize = 3;
const WEIGHTS: usize = (PLANES + DILATIONS.len() * TAPS * CHANNELS + 1) * CHANNELS;

const MAGIC: &[u8; 8] = b"plyb-net";
/// Changes with the planes or the layers.
const FORMAT_VERSION: u32 = 1;

type Channels = [f32; CHANNELS];

/// Why weights cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not usable as network weights: {0}")]
pub struct WeightsError(String);

/// A residual convolutional network that gives each legal point its probability of being played next.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The 1 × 1 input layer, each convolution's taps, and the 1 × 1 output layer.
    rows: Vec<Channels>,
}

impl Network {
    /// The network that ships with this crate.
    pub fn bundled() -> &'static Self {
        static BUNDLED: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")).expect("a test loads these weights"));
        &BUNDLED
    }

    /// A network from its matrices, row by row, with a row for each input: `PLANES × CHANNELS`, then for each dilation
    /// the centre, side and corner taps of `CHANNELS × CHANNELS`, then `CHANNELS × 1`.
    pub fn from_weights(weights: &[f32]) -> Result<Self, WeightsError> {
        if weights.len() != WEIGHTS {
            Err(WeightsError(format!("there are {} weights, and the network has {WEIGHTS}", weights.len())))
        } else if !weights.iter().all(|weight| weight.is_finite()) {
            Err(WeightsError("a weight is not a finite number".to_owned()))
        } else {
            Ok(Self { rows: weights.as_chunks().0.to_vec() })
        }
    }

    /// The weights file: a mark, the format version, and the weights, all little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes());
        MAGIC.iter().copied().chain(FORMAT_VERSION.to_le_bytes()).chain(weights).collect()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let Some(([version, weights @ ..], [])) = bytes.strip_prefix(MAGIC).map(<[u8]>::as_chunks) else {
            return Err(WeightsError("this is another kind of file, or it is cut short".to_owned()));
        };
        match u32::from_le_bytes(*version) {
            FORMAT_VERSION => Self::from_weights(&weights.iter().copied().map(f32::from_le_bytes).collect::<Vec<_>>()),
            other => Err(WeightsError(format!("the format version is {other}, and this build reads {FORMAT_VERSION}"))),
        }
    }

    /// The legal points near the stones with their probabilities, likeliest first: for the mover's first stone, or
    /// for the second once the first is `placed`. There are none when the game is over.
    pub(crate) fn policy(&self, position: &Position, placed: Option<Point>) -> Vec<(Point, f32)> {
        if position.outcome().is_some() {
            return Vec::new();
        }
        let input = Input::new(position, placed);
        let logits = self.logits(&input);
        let mut policy: Vec<_> = input.legal().map(|(row, point)| (point, logits[row])).collect();
        policy.sort_by(|one, other| other.1.total_cmp(&one.1));

        let highest = policy.first().map_or(0.0, |&(_, logit)| logit);
        policy.iter_mut().for_each(|(_, value)| *value = libm::expf(*value - highest));
        let total: f32 = policy.iter().map(|(_, value)| value).sum();
        policy.iter_mut().for_each(|(_, value)| *value /= total);
        policy
    }

    /// The likeliest first stone, and the likeliest second stone given the first, unless the turn needs only one.
    /// `None` when the game is over.
    pub fn stones(&self, position: &Position) -> Option<(Point, Option<Point>)> {
        let likeliest = |placed| self.policy(position, placed).first().map(|&(point, _)| point);
        let first = likeliest(None)?;
        let is_whole_turn = position.check(Turn::single(first)).is_ok();
        Some((first, if is_whole_turn { None } else { likeliest(Some(first)) }))
    }

    /// The network's turn, or `None` when the game is over.
    pub fn turn(&self, position: &Position) -> Option<Turn> {
        self.stones(position).map(|(first, second)| Turn::new(first, second.unwrap_or(first)))
    }

    /// The output at each row. Sums run in a fixed order with no fused multiply-add, so every platform agrees.
    pub(super) fn logits(&self, input: &Input) -> Vec<f32> {
        let (stem, rest) = self.rows.split_at(PLANES);
        let (kernels, head) = rest.split_at(rest.len() - 1);

        let mut state: Vec<Channels> = input.planes().iter().map(|planes| product(planes, stem)).collect();
        for (kernel, dilation) in kernels.chunks(TAPS * CHANNELS).zip(DILATIONS) {
            let active: Vec<Channels> = state.iter().map(rectified).collect();
            for (row, neighbours) in input.neighbours(dilation).enumerate() {
                let mut taps = [active[row], [0.0; CHANNELS], [0.0; CHANNELS]];
                for (tap, ring) in taps[1..].iter_mut().zip(neighbours.chunks(4)) {
                    ring.iter().flatten().for_each(|&neighbour| add_scaled(tap, &active[neighbour], 1.0));
                }
                add_scaled(&mut state[row], &product(taps.as_flattened(), kernel), 1.0);
            }
        }
        state.iter().map(|values| rectified(values).iter().zip(&head[0]).map(|(x, w)| x * w).sum()).collect()
    }
}

fn rectified(values: &Channels) -> Channels {
    values.map(|value| value.max(0.0))
}

/// A vector times a matrix. Many inputs are zero, and their rows are skipped.
fn product(inputs: &[f32], matrix: &[Channels]) -> Channels {
    let mut sum = [0.0; CHANNELS];
    for (&input, row) in inputs.iter().zip(matrix) {
        if input != 0.0 {
            add_scaled(&mut sum, row, input);
        }
    }
    sum
}

#[inline(always)]
fn add_scaled(sum: &mut Channels, values: &Channels, factor: f32) {
    for channel in 0..CHANNELS {
        sum[channel] += values[channel] * factor;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bundled_file_is_small_and_survives_a_round_trip() {
        let bytes = Network::bundled().to_bytes();
        assert_eq!(bytes, include_bytes!("weights.bin"));
        assert!(bytes.len() < 1_000_000);
    }

    #[test]
    fn damaged_weights_are_refused_with_the_cause() {
        let good = Network::bundled().to_bytes();
        let patched = |at: usize, word: [u8; 4]| [&good[..at], &word, &good[at + 4..]].concat();
        for (bytes, cause) in [
            (Vec::new(), "another kind of file"),
            (good[..good.len() - 1].to_vec(), "cut short"),
            (good[..20].to_vec(), "there are 2 weights"),
            (patched(8, 2u32.to_le_bytes()), "format version is 2"),
            (patched(12, f32::NAN.to_le_bytes()), "not a finite number"),
        ] {
            assert!(Network::from_bytes(&bytes).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
