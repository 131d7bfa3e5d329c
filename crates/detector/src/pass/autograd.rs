//! A pass on a GPU, where candle finds the gradients.

use candle_core::{Device, Result, Tensor, Var};

use super::{Backward, Learning, Named, Pass};
use crate::graph::Operation;
use crate::{Model, Role};

pub(super) struct Autograd {
    model: Model,
    heads: Vec<Tensor>,
}

impl Autograd {
    pub(super) fn forward<'a>(
        model: &Model,
        input: &Tensor,
        learning: Learning,
        device: &Device,
    ) -> Result<Pass<'a>> {
        let roles = model.roles();
        let model = model.map_tensors(|name, tensor| {
            let (tensor, learns) =
                (tensor.to_device(device)?, roles[name] != Role::Statistics && learning.includes(name));
            Ok(if learns { Var::from_tensor(&tensor)?.into_inner() } else { tensor })
        })?;
        let mut measured = Vec::new();
        let heads = model.graph.run(input.to_device(device)?, |node, inputs| match &node.operation {
            Operation::Convolve(layer) if layer.normalised => {
                let (weight, affine) = (model.tensor(layer, "weight"), model.tensor(layer, "affine"));
                let (output, statistics) = layer.convolution.portable_normalised(
                    &inputs[0],
                    weight,
                    affine,
                    learning.given(&model, layer),
                )?;
                measured.push((layer.key("statistics"), statistics));
                Ok(output)
            }
            Operation::Convolve(layer) => {
                let (weight, bias) = model.padded(layer)?;
                layer.convolution.portable_biased(&inputs[0], &weight, &bias)
            }
            Operation::Apply(operator) => operator.portable(inputs),
        })?;
        Ok(Pass {
            outputs: heads.iter().map(fetched).collect::<Result<_>>()?,
            statistics: measured
                .into_iter()
                .map(|(name, tensor)| Ok((name, fetched(&tensor)?)))
                .collect::<Result<_>>()?,
            way_back: Backward::Autograd(Self { model, heads }),
        })
    }

    pub(super) fn backward(self, of_heads: Vec<Tensor>) -> Result<Named> {
        let weighted =
            |(head, gradient): (&Tensor, Tensor)| (head * gradient.to_device(head.device())?)?.flatten_all();
        let terms = self.heads.iter().zip(of_heads).map(weighted).collect::<Result<Vec<_>>>()?;
        let store = Tensor::cat(&terms, 0)?.backward()?;
        let variables = self.model.tensors().iter().filter(|(_, tensor)| tensor.is_variable());
        let gradients = variables.filter_map(|(name, tensor)| Some((name, store.get(tensor)?)));
        gradients.map(|(name, gradient)| Ok((name.clone(), fetched(gradient)?))).collect()
    }
}

fn fetched(tensor: &Tensor) -> Result<Tensor> {
    tensor.detach().contiguous()?.to_device(&Device::Cpu)
}
