//! A tensor's values without a copy, and a kernel over them as a candle operator.

use std::cell::OnceCell;

use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Storage, Tensor, bail};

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

    pub(crate) fn shape(self) -> Shape {
        (self.batch, self.height, self.width, self.channels).into()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub values: &'a [f32],
    pub dims: Dims,
}

fn slice<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<&'a [f32]> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("expected a contiguous tensor") };
    Ok(&storage.as_slice()?[start..end])
}

fn on_cpu(storage: &Storage) -> Result<&CpuStorage> {
    let Storage::Cpu(storage) = storage else { bail!("expected a tensor on the CPU") };
    Ok(storage)
}

/// Lends a contiguous f32 tensor's values to `read`.
pub fn with_values<R>(tensor: &Tensor, read: impl FnOnce(&[f32]) -> R) -> Result<R> {
    let (storage, layout) = tensor.storage_and_layout();
    Ok(read(slice(on_cpu(&storage)?, layout)?))
}

pub(crate) fn with_views<R>(tensors: &[&Tensor], read: impl FnOnce(&[View]) -> R) -> Result<R> {
    let held = Vec::from_iter(tensors.iter().map(|tensor| tensor.storage_and_layout()));
    let views = held.iter().map(|(storage, layout)| {
        Ok(View { values: slice(on_cpu(storage)?, layout)?, dims: Dims::of(layout.shape())? })
    });
    Ok(read(&views.collect::<Result<Vec<_>>>()?))
}

/// Runs `kernel` on any number of `inputs`. It gives the values of a tensor of `dims`, and a by-product.
pub(crate) fn apply<R>(
    name: &'static str,
    inputs: &[&Tensor],
    dims: Dims,
    kernel: impl Fn(&[View]) -> (Vec<f32>, R),
) -> Result<(Tensor, R)> {
    let operator = Kernel { name, others: &inputs[1..], dims, kernel, by_product: OnceCell::new() };
    let output = inputs[0].apply_op1_no_bwd(&operator)?;
    let Some(by_product) = operator.by_product.into_inner() else { bail!("{name} did not run") };
    Ok((output, by_product))
}

struct Kernel<'a, K, R> {
    name: &'static str,
    others: &'a [&'a Tensor],
    dims: Dims,
    kernel: K,
    by_product: OnceCell<R>,
}

impl<K: Fn(&[View]) -> (Vec<f32>, R), R> CustomOp1 for Kernel<'_, K, R> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let first = View { values: slice(storage, layout)?, dims: Dims::of(layout.shape())? };
        let (values, by_product) =
            with_views(self.others, |others| (self.kernel)(&[&[first], others].concat()))?;
        self.by_product.get_or_init(|| by_product);
        Ok((CpuStorage::F32(values), self.dims.shape()))
    }
}
