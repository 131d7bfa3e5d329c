//! The network alone as ONNX: standard operators, f32, channels first, batch norm folded.

mod proto;

use candle_core::{Device, Result, Tensor};
use kernels::{Activation, Axis, Filter, Operator, Reduction};
use prost::Message;

use self::proto::{Attribute, ValueInfo};
use crate::graph::{Layer, Operation};
use crate::{Model, NetworkError, REFERENCE_INPUT};

const IR_VERSION: i64 = 8;
const OPSET: i64 = 17;

impl Model {
    pub fn to_onnx(&self) -> Result<Vec<u8>> {
        let (height, width) = (REFERENCE_INPUT.height as usize, REFERENCE_INPUT.width as usize);
        let mut graph = proto::Graph { name: "YOLOv5-MGC".into(), ..Default::default() };
        graph.input.push(ValueInfo::floats("image", [1, 3, height, width]));
        let heads = self.graph.run("image".to_owned(), |node, inputs| match node.operation {
            Operation::Convolve(ref layer) => graph.convolve(self, layer, &inputs[0]),
            Operation::Apply(operator) => {
                graph.apply(operator, &Vec::from_iter(inputs.iter().map(String::as_str)))
            }
        })?;
        let channels = self.heads.outputs();
        for (head, stride) in heads.into_iter().zip(self.heads.strides) {
            let name = format!("stride{stride}");
            graph.output.push(ValueInfo::floats(
                &name,
                [1, channels, height.div_ceil(*stride), width.div_ceil(*stride)],
            ));
            graph.node.push(proto::Node {
                input: vec![head],
                output: vec![name],
                op_type: "Identity".into(),
                attribute: vec![],
            });
        }
        let entry = |key: &str, json: serde_json::Result<String>| {
            json.map(|value| proto::Entry { key: key.into(), value })
        };
        let entries = [
            entry("classes", serde_json::to_string(&self.classes)),
            entry("anchors", serde_json::to_string(&self.heads.anchors)),
        ];
        let model = proto::Model {
            ir_version: IR_VERSION,
            producer_name: "tapsight".into(),
            graph: Some(graph),
            opset_import: vec![proto::OperatorSet { version: OPSET }],
            metadata_props: entries
                .into_iter()
                .collect::<serde_json::Result<_>>()
                .map_err(NetworkError::wrap)?,
        };
        Ok(model.encode_to_vec())
    }
}

fn window(size: usize, stride: usize) -> Vec<Attribute> {
    vec![
        Attribute::ints("kernel_shape", &[size; 2]),
        Attribute::ints("strides", &[stride; 2]),
        Attribute::ints("pads", &[size / 2; 4]),
    ]
}

/// Each of these returns the name of the value that it adds.
impl proto::Graph {
    fn convolve(&mut self, model: &Model, layer: &Layer, input: &str) -> Result<String> {
        let (weight, bias) = model.folded(layer)?;
        let weight = self.constant(layer.key("weight"), &weight.permute((3, 2, 0, 1))?)?;
        let bias = self.constant(layer.key("bias"), &bias)?;
        let mut attributes = window(layer.size, layer.convolution.stride);
        attributes.push(Attribute::int(
            "group",
            if layer.convolution.filter == Filter::Dense { 1 } else { layer.outputs },
        ));
        let x = self.push("Conv", &[input, &weight, &bias], attributes);
        Ok(match layer.convolution.activation {
            Activation::Identity => x,
            Activation::Relu => self.push("Relu", &[&x], vec![]),
            Activation::Sigmoid => self.push("Sigmoid", &[&x], vec![]),
            Activation::Silu => {
                let gate = self.push("Sigmoid", &[&x], vec![]);
                self.push("Mul", &[&x, &gate], vec![])
            }
            Activation::Gelu => candle_core::bail!("no detector has GELU"),
        })
    }

    fn apply(&mut self, operator: Operator, inputs: &[&str]) -> Result<String> {
        let across_channels = || vec![Attribute::ints("axes", &[1])];
        Ok(match operator {
            Operator::Add => self.push("Add", inputs, vec![]),
            Operator::Scale(_) => self.push("Mul", inputs, vec![]),
            Operator::Concat => self.push("Concat", inputs, vec![Attribute::int("axis", 1)]),
            Operator::Upsample => {
                let factors =
                    self.constant("doubling".into(), &Tensor::new(&[1f32, 1.0, 2.0, 2.0], &Device::Cpu)?)?;
                self.push("Resize", &[inputs[0], "", &factors], vec![])
            }
            Operator::MaxPool(size) => self.push("MaxPool", inputs, window(size, 1)),
            Operator::Reduce(Axis::Pixels, Reduction::Mean) => self.push("GlobalAveragePool", inputs, vec![]),
            Operator::Reduce(Axis::Pixels, Reduction::Max) => self.push("GlobalMaxPool", inputs, vec![]),
            Operator::Reduce(Axis::Channels, Reduction::Mean) => {
                self.push("ReduceMean", inputs, across_channels())
            }
            Operator::Reduce(Axis::Channels, Reduction::Max) => {
                self.push("ReduceMax", inputs, across_channels())
            }
        })
    }

    fn constant(&mut self, name: String, tensor: &Tensor) -> Result<String> {
        self.initializer.retain(|shared| shared.name != name);
        self.initializer.push(proto::Tensor {
            dims: tensor.dims().iter().map(|&size| size as i64).collect(),
            data_type: proto::FLOAT,
            float_data: tensor.flatten_all()?.to_vec1()?,
            name: name.clone(),
        });
        Ok(name)
    }

    fn push(&mut self, operator: &str, inputs: &[&str], attribute: Vec<Attribute>) -> String {
        let name = format!("{operator}{}", self.node.len());
        let input = inputs.iter().map(|&input| input.into()).collect();
        self.node.push(proto::Node {
            input,
            output: vec![name.clone()],
            op_type: operator.into(),
            attribute,
        });
        name
    }
}
