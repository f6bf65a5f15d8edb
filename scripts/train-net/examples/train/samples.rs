//! From games to batches of tensors.

use std::sync::Arc;

use anyhow::Result;
use candle_core::{Device, Tensor};
use plybench_engines::connect6::net::{DILATIONS, Input, PLANES};
use plybench_positions::connect6::{Point, Position, Turn};
use rand::Rng;

/// Added to the logit of a padding cell, so that it gets no probability.
const MASKED: f32 = -1e4;

/// A turn that the teacher chose.
pub struct Lesson {
    pub position: Position,
    pub turn: Turn,
}

/// One stone to predict.
pub struct Sample {
    input: Input,
    /// The right answers, which share the target probability equally.
    answers: Vec<Point>,
}

impl Lesson {
    /// Half the time the first stone, for which either of the two is right; otherwise one stone given the other.
    pub fn sample(&self, rng: &mut impl Rng) -> Sample {
        let (one, other) = self.turn.pair();
        if self.turn.is_single() || rng.random() {
            return Sample { input: Input::new(&self.position, None), answers: self.turn.points().collect() };
        }
        let (placed, answer) = if rng.random() { (one, other) } else { (other, one) };
        Sample { input: Input::new(&self.position, Some(placed)), answers: vec![answer] }
    }
}

/// The rows of several samples, end to end.
pub struct Batch {
    /// Rows × planes.
    pub planes: Tensor,
    /// For each dilation, each row's neighbours.
    pub neighbours: Vec<Arc<Vec<[Option<usize>; 8]>>>,
    /// Each sample's legal rows, padded to one width.
    pub legal_rows: Tensor,
    /// Samples × width: 0 at a legal row, and `MASKED` at padding.
    pub mask: Tensor,
    /// Samples × width. An answer too far from the stones for the network to see has no cell.
    pub targets: Tensor,
}

impl Batch {
    pub fn new(samples: &[Sample]) -> Result<Self> {
        let width = samples.iter().map(|sample| sample.input.legal().count()).max().unwrap_or(0);
        let shape = (samples.len(), width);
        let cells = samples.len() * width;
        let (mut legal_rows, mut mask, mut targets) = (vec![0u32; cells], vec![MASKED; cells], vec![0.0f32; cells]);
        let mut planes = Vec::new();
        let mut neighbours = DILATIONS.map(|_| Vec::new());
        for (index, Sample { input, answers }) in samples.iter().enumerate() {
            let first_row = planes.len();
            planes.extend_from_slice(input.planes());
            for (all, dilation) in neighbours.iter_mut().zip(DILATIONS) {
                all.extend(input.neighbours(dilation).map(|rows| rows.map(|row| Some(first_row + row?))));
            }
            for (cell, (row, point)) in (index * width..).zip(input.legal()) {
                (legal_rows[cell], mask[cell]) = (u32::try_from(first_row + row)?, 0.0);
                if answers.contains(&point) {
                    targets[cell] = 1.0 / answers.len() as f32;
                }
            }
        }
        let rows = planes.len();
        Ok(Self {
            planes: Tensor::from_vec(planes.into_flattened(), (rows, PLANES), &Device::Cpu)?,
            neighbours: neighbours.map(Arc::new).into(),
            legal_rows: Tensor::from_vec(legal_rows, cells, &Device::Cpu)?,
            mask: Tensor::from_vec(mask, shape, &Device::Cpu)?,
            targets: Tensor::from_vec(targets, shape, &Device::Cpu)?,
        })
    }
}
