//! The network in candle.

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, D, Device, Layout, Result, Shape, Tensor, Var};
use plybench_engines::connect6::net::{CHANNELS, DILATIONS, Input, Network, PLANES};
use plybench_positions::connect6::{POINTS, SIZE};
use rand::Rng;

use crate::samples::Batch;

/// The trainable weights: the input layer, a kernel for each dilation, and the output layer.
pub struct Model {
    pub matrices: Vec<Var>,
}

impl Model {
    /// Random weights. candle cannot seed its own generator on the CPU, so they are drawn here.
    pub fn new(rng: &mut impl Rng) -> Result<Self> {
        // The kernels start small, so that the network starts near its shortcut from input to output.
        let kernels = DILATIONS.map(|_| (3 * CHANNELS, CHANNELS, 0.04));
        let shapes = [(PLANES, CHANNELS, 0.4)].into_iter().chain(kernels).chain([(CHANNELS, 1, 0.2)]);
        let matrices = shapes.map(|(inputs, outputs, bound)| {
            let weights: Vec<f32> = (0..inputs * outputs).map(|_| rng.random_range(-bound..bound)).collect();
            Var::from_vec(weights, (inputs, outputs), &Device::Cpu)
        });
        Ok(Self { matrices: matrices.collect::<Result<_>>()? })
    }

    /// A copy that further training leaves alone.
    pub fn snapshot(&self) -> Result<Self> {
        let matrices = self.matrices.iter().map(|matrix| Var::from_tensor(&matrix.detach().copy()?));
        Ok(Self { matrices: matrices.collect::<Result<_>>()? })
    }

    /// The same weights for play.
    pub fn export(&self) -> anyhow::Result<Network> {
        let matrices = self.matrices.iter().map(|matrix| matrix.flatten_all()?.to_vec1::<f32>());
        Ok(Network::from_weights(&matrices.collect::<Result<Vec<_>>>()?.concat())?)
    }

    /// The mean cross-entropy of the batch's targets under the policy, which is masked to the legal points.
    pub fn loss(&self, batch: &Batch) -> Result<Tensor> {
        let (stem, kernels, head) = self.layers();
        let mut state = batch.planes.matmul(stem)?;
        for (kernel, neighbours) in kernels.iter().zip(&batch.neighbours) {
            let taps = state.apply_op1(RectifiedTaps(neighbours.clone()))?;
            state = (state + taps.matmul(kernel)?)?;
        }
        let logits = state.relu()?.matmul(head)?.flatten_all()?;
        let masked = (logits.index_select(&batch.legal_rows, 0)?.reshape(batch.mask.shape())? + &batch.mask)?;
        (candle_nn::ops::log_softmax(&masked, D::Minus1)? * &batch.targets)?.sum(1)?.mean_all()?.neg()
    }

    /// The output at each row of `input`, by candle's own `conv2d` over the whole board. It shares no arithmetic with
    /// training or play, so it checks both.
    pub fn reference_logits(&self, input: &Input) -> Result<Vec<f32>> {
        let (mut board, mut near) = (vec![[0.0; PLANES]; POINTS], vec![0.0f32; POINTS]);
        for (point, planes) in input.points().iter().zip(input.planes()) {
            (board[point.index()], near[point.index()]) = (*planes, 1.0);
        }
        let board = Tensor::from_slice(board.as_flattened(), (1, SIZE, SIZE, PLANES), &Device::Cpu)?;
        let board = board.permute((0, 3, 1, 2))?.contiguous()?;
        let near = Tensor::from_vec(near, (1, 1, SIZE, SIZE), &Device::Cpu)?;
        let pointwise = |matrix: &Var| matrix.t()?.contiguous()?.unsqueeze(2)?.unsqueeze(3);
        let tap_at = Tensor::new(&[2u32, 1, 2, 1, 0, 1, 2, 1, 2], &Device::Cpu)?;

        let (stem, kernels, head) = self.layers();
        let mut state = board.conv2d(&pointwise(stem)?, 0, 1, 1, 1)?;
        for (kernel, dilation) in kernels.iter().zip(DILATIONS) {
            let kernel = kernel.reshape((3, CHANNELS, CHANNELS))?.index_select(&tap_at, 0)?;
            let kernel = kernel.permute((2, 1, 0))?.contiguous()?.reshape((CHANNELS, CHANNELS, 3, 3))?;
            state = (state.relu()?.broadcast_mul(&near)?.conv2d(&kernel, dilation, 1, dilation, 1)? + state)?;
        }
        let logits = state.relu()?.conv2d(&pointwise(head)?, 0, 1, 1, 1)?.flatten_all()?.to_vec1()?;
        Ok(input.points().iter().map(|point| logits[point.index()]).collect())
    }

    fn layers(&self) -> (&Var, &[Var], &Var) {
        let last = self.matrices.len() - 1;
        (&self.matrices[0], &self.matrices[1..last], &self.matrices[last])
    }
}

/// Rectifies each row, and puts beside it the sums over its four side and its four corner neighbours. A matrix product
/// then completes the convolution. Unlike `conv2d`, this spends nothing on the empty parts of the board.
struct RectifiedTaps(Arc<Vec<[Option<usize>; 8]>>);

type Channels = [f32; CHANNELS];

impl RectifiedTaps {
    /// Each tap of `row`, with the rows that it sums.
    fn sources(&self, row: usize) -> impl Iterator<Item = (usize, usize)> {
        let ring = self.0[row].iter().enumerate().filter_map(|(index, other)| Some((1 + index / 4, (*other)?)));
        [(0, row)].into_iter().chain(ring)
    }
}

impl CustomOp1 for RectifiedTaps {
    fn name(&self) -> &'static str {
        "rectified-taps"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let Some((start, end)) = layout.contiguous_offsets() else { candle_core::bail!("the rows are not contiguous") };
        let state: &[Channels] = storage.as_slice::<f32>()?[start..end].as_chunks().0;
        let mut taps = vec![[0.0; CHANNELS]; 3 * state.len()];
        for row in 0..state.len() {
            self.sources(row).for_each(|(tap, source)| {
                taps[3 * row + tap].iter_mut().zip(&state[source]).for_each(|(sum, value)| *sum += value.max(0.0));
            });
        }
        Ok((CpuStorage::F32(taps.into_flattened()), (state.len(), 3 * CHANNELS).into()))
    }

    fn bwd(&self, state: &Tensor, _taps: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let gradient = gradient.flatten_all()?.to_vec1::<f32>()?;
        let gradient: &[Channels] = gradient.as_chunks().0;
        let mut values = state.flatten_all()?.to_vec1::<f32>()?;
        for (row, values) in values.as_chunks_mut::<CHANNELS>().0.iter_mut().enumerate() {
            // Being neighbours is mutual, so the rows that a row feeds are the rows that feed it.
            let mut total = [0.0; CHANNELS];
            self.sources(row).for_each(|(tap, fed)| {
                total.iter_mut().zip(&gradient[3 * fed + tap]).for_each(|(sum, value)| *sum += value);
            });
            values.iter_mut().zip(total).for_each(|(value, total)| *value = if *value > 0.0 { total } else { 0.0 });
        }
        Tensor::from_vec(values, state.shape(), &Device::Cpu).map(Some)
    }
}
