//! A recogniser's network, from a line's pixels to the probability of each character in each column.

use std::error::Error;
use std::path::Path;

use candle_core::{Device, Tensor};
use detector::Engine;
use kernels::Precision;
use rten::{Model, ModelOptions, NodeId};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use super::backbone::Backbone;
use super::onnx::Graph;

pub(super) struct Network {
    model: Model,
    /// With the place in `model` where its result goes in.
    backbone: Option<(Backbone, NodeId)>,
}

impl Network {
    pub(super) fn open(path: &Path) -> Result<Self, Box<dyn Error>> {
        // A misread digit is a wrong verdict, so int8 is not used here.
        let precision = match Engine::chosen() {
            Ok(Engine::Processor(precision)) => precision.without_int8(),
            _ => Precision::F32,
        };
        let (model, backbone) = rayon::join(
            || ModelOptions::with_all_ops().prepack_weights(true).load_file(path),
            || Backbone::of(&Graph::open(path).ok()?, precision),
        );
        let model = model?;
        let backbone =
            backbone.and_then(|backbone| model.find_node(&backbone.output).map(|end| (backbone, end)));
        Ok(Self { model, backbone })
    }

    /// `pixels` are rows of grey. The result is `[1, columns, characters]`.
    pub(super) fn run(&self, pixels: &[u8], height: usize) -> Result<NdTensor<f32, 3>, Box<dyn Error>> {
        let (&[input], &[output]) = (self.model.input_ids(), self.model.output_ids()) else {
            return Err("it is no recogniser".into());
        };
        let width = pixels.len() / height;
        let grey = Vec::from_iter(pixels.iter().map(|&value| f32::from(value) / 127.5 - 1.0));
        let mut inputs = vec![(input, NdTensor::from_data([1, 3, height, width], grey.repeat(3)).into())];
        if let Some((backbone, end)) = &self.backbone {
            let colours = grey.iter().flat_map(|&value| [value; 3]).collect();
            let features = backbone.run(&Tensor::from_vec(colours, (1, height, width, 3), &Device::Cpu)?)?;
            let mut map =
                NdTensor::from_data(features.dims4()?.into(), features.flatten_all()?.to_vec1::<f32>()?);
            map.permute([0, 3, 1, 2]);
            inputs.push((*end, map.to_tensor().into()));
        }
        let [probabilities] = self.model.run_n(inputs, [output], None)?;
        Ok(probabilities.try_into()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Reader;
    use crate::text::scripts::NETWORK;

    #[test]
    fn our_kernels_run_the_backbone_and_agree_with_rten() {
        let file = Reader::folder().join(NETWORK);
        let (graph, mut network) = (Graph::open(&file).unwrap(), Network::open(&file).unwrap());
        let backbone = Backbone::of(&graph, Precision::F32).unwrap();
        let rest = graph.nodes.iter().skip_while(|node| node.output != backbone.output).nth(1);
        assert_eq!(rest.unwrap().kind, "AveragePool");

        let stripes =
            Vec::from_iter((0..48 * 104).map(|at| if at % 13 < 3 && at / 1040 % 4 != 0 { 0 } else { 255 }));
        let (_, end) = network.backbone.take().unwrap();
        let theirs = network.run(&stripes, 48).unwrap();
        network.backbone = Some((backbone, end));
        let ours = network.run(&stripes, 48).unwrap();
        let worst = ours.iter().zip(theirs.iter()).fold(0.0, |most, (a, b)| (a - b).abs().max(most));
        assert!(ours.shape() == theirs.shape() && worst < 2e-3, "{worst}");
    }
}
