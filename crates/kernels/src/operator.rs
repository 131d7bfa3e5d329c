//! Turns a forward and a backward pass over slices into a candle operator.

use std::sync::OnceLock;

use candle_core::{
    CpuStorage, CustomOp1, CustomOp2, CustomOp3, Layout, Result, Shape, Storage, Tensor, bail,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dims {
    pub batch: usize,
    pub height: usize,
    pub width: usize,
    pub channels: usize,
}

impl Dims {
    pub(crate) fn of(shape: &Shape) -> Result<Self> {
        let (batch, height, width, channels) = shape.dims4()?;
        if shape.elem_count() == 0 {
            bail!("expected a tensor with values, got {shape:?}");
        }
        Ok(Self { batch, height, width, channels })
    }

    pub(crate) fn row(self) -> usize {
        self.width * self.channels
    }

    pub(crate) fn image(self) -> usize {
        self.height * self.row()
    }

    pub(crate) fn len(self) -> usize {
        self.batch * self.image()
    }

    fn shape(self) -> Shape {
        (self.batch, self.height, self.width, self.channels).into()
    }
}

/// A borrowed feature map.
#[derive(Clone, Copy)]
pub(crate) struct Map<'a> {
    pub values: &'a [f32],
    pub dims: Dims,
}

impl<'a> Map<'a> {
    fn of(storage: &'a CpuStorage, layout: &Layout) -> Result<Self> {
        Ok(Self { values: slice(storage, layout)?, dims: Dims::of(layout.shape())? })
    }
}

fn slice<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<&'a [f32]> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("expected a contiguous tensor") };
    Ok(&storage.as_slice()?[start..end])
}

fn on_cpu(storage: &Storage) -> Result<&CpuStorage> {
    let Storage::Cpu(storage) = storage else { bail!("expected a tensor on the CPU") };
    Ok(storage)
}

/// Lends a contiguous f32 tensor's values to `read`, without a copy.
pub fn with_values<R>(tensor: &Tensor, read: impl FnOnce(&[f32]) -> R) -> Result<R> {
    let (storage, layout) = tensor.storage_and_layout();
    Ok(read(slice(on_cpu(&storage)?, layout)?))
}

/// What a backward pass is given.
pub(crate) struct Pass<'a, const N: usize, Saved> {
    pub inputs: [Map<'a>; N],
    /// Which inputs need a gradient.
    pub wanted: [bool; N],
    pub output: Map<'a>,
    pub gradient: Map<'a>,
    pub saved: &'a Saved,
}

pub(crate) trait Operator<const N: usize>: Send + Sync + 'static {
    const NAME: &'static str;
    /// What the forward pass leaves for the backward pass.
    type Saved: Send + Sync;

    fn forward(&self, inputs: [Map; N]) -> Result<(Vec<f32>, Dims, Self::Saved)>;
    fn backward(&self, pass: Pass<N, Self::Saved>) -> [Option<Vec<f32>>; N];
}

/// One application of an operator, in candle's graph.
pub(crate) struct Node<const N: usize, O: Operator<N>> {
    operator: O,
    saved: OnceLock<O::Saved>,
}

impl<const N: usize, O: Operator<N>> Node<N, O> {
    pub(crate) fn new(operator: O) -> Self {
        Self { operator, saved: OnceLock::new() }
    }

    fn forward(&self, inputs: [Map; N]) -> Result<(CpuStorage, Shape)> {
        let (values, dims, saved) = self.operator.forward(inputs)?;
        self.saved.get_or_init(|| saved);
        Ok((CpuStorage::F32(values), dims.shape()))
    }

    fn backward(
        &self,
        inputs: [&Tensor; N],
        output: &Tensor,
        gradient: &Tensor,
    ) -> Result<[Option<Tensor>; N]> {
        let Some(saved) = self.saved.get() else { bail!("{}: backward before forward", O::NAME) };
        let gradient = gradient.contiguous()?;
        let held: Vec<_> =
            inputs.into_iter().chain([output, &gradient]).map(Tensor::storage_and_layout).collect();
        let maps = held.iter().map(|(storage, layout)| Map::of(on_cpu(storage)?, layout));
        let maps = maps.collect::<Result<Vec<_>>>()?;
        let gradients = self.operator.backward(Pass {
            inputs: std::array::from_fn(|index| maps[index]),
            wanted: inputs.map(Tensor::track_op),
            output: maps[N],
            gradient: maps[N + 1],
            saved,
        });
        let mut tensors = [const { None }; N];
        for ((tensor, values), input) in tensors.iter_mut().zip(gradients).zip(inputs) {
            *tensor =
                values.map(|values| Tensor::from_vec(values, input.shape(), input.device())).transpose()?;
        }
        Ok(tensors)
    }
}

type Gradient = Option<Tensor>;

impl<O: Operator<1>> CustomOp1 for Node<1, O> {
    fn name(&self) -> &'static str {
        O::NAME
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        self.forward([Map::of(storage, layout)?])
    }

    fn bwd(&self, input: &Tensor, output: &Tensor, gradient: &Tensor) -> Result<Gradient> {
        self.backward([input], output, gradient).map(|[gradient]| gradient)
    }
}

impl<O: Operator<2>> CustomOp2 for Node<2, O> {
    fn name(&self) -> &'static str {
        O::NAME
    }

    fn cpu_fwd(
        &self,
        a: &CpuStorage,
        la: &Layout,
        b: &CpuStorage,
        lb: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        self.forward([Map::of(a, la)?, Map::of(b, lb)?])
    }

    fn bwd(
        &self,
        a: &Tensor,
        b: &Tensor,
        output: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Gradient, Gradient)> {
        self.backward([a, b], output, gradient).map(Into::into)
    }
}

impl<O: Operator<3>> CustomOp3 for Node<3, O> {
    fn name(&self) -> &'static str {
        O::NAME
    }

    fn cpu_fwd(
        &self,
        a: &CpuStorage,
        la: &Layout,
        b: &CpuStorage,
        lb: &Layout,
        c: &CpuStorage,
        lc: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        self.forward([Map::of(a, la)?, Map::of(b, lb)?, Map::of(c, lc)?])
    }

    fn bwd(
        &self,
        a: &Tensor,
        b: &Tensor,
        c: &Tensor,
        output: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Gradient, Gradient, Gradient)> {
        self.backward([a, b, c], output, gradient).map(Into::into)
    }
}

/// A scalar that depends on `input` with the given `gradient`: how a loss that was differentiated
/// outside candle joins its graph.
pub fn with_gradient(input: &Tensor, value: f32, gradient: Vec<f32>) -> Result<Tensor> {
    input.apply_op1(Node::new(Differentiated { value, gradient }))?.reshape(())
}

struct Differentiated {
    value: f32,
    gradient: Vec<f32>,
}

impl Operator<1> for Differentiated {
    const NAME: &'static str = "with-gradient";
    type Saved = ();

    fn forward(&self, [input]: [Map; 1]) -> Result<(Vec<f32>, Dims, ())> {
        if input.values.len() != self.gradient.len() {
            bail!("{} gradients for {:?}", self.gradient.len(), input.dims);
        }
        Ok((vec![self.value], Dims { batch: 1, height: 1, width: 1, channels: 1 }, ()))
    }

    fn backward(&self, pass: Pass<1, ()>) -> [Option<Vec<f32>>; 1] {
        let factor = pass.gradient.values[0];
        [Some(self.gradient.iter().map(|value| value * factor).collect())]
    }
}
