//! An ONNX file's graph, as a list of nodes and a table of constants.

use std::collections::HashMap;
use std::path::Path;

use rten_onnx::onnx::{AttributeProto, DataType, ModelProto, NodeProto, TensorProto};

pub(super) struct Graph {
    /// In the order in which they run, without those that only rename or reshape a constant.
    pub nodes: Vec<Node>,
    pub constants: HashMap<String, Constant>,
}

pub(super) struct Node {
    pub kind: String,
    pub inputs: Vec<String>,
    pub output: String,
    attributes: Vec<AttributeProto>,
}

#[derive(Clone)]
pub(super) struct Constant {
    pub dims: Vec<usize>,
    pub values: Vec<f32>,
}

impl Graph {
    pub(super) fn open(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let graph = ModelProto::parse_file(std::fs::File::open(path)?)?.graph.ok_or("it has no graph")?;
        let named = |tensor: TensorProto| Some((tensor.name.clone()?, Constant::of(tensor)?));
        let mut constants = HashMap::from_iter(graph.initializer.into_iter().filter_map(named));
        let (mut nodes, mut renamed) = (vec![], HashMap::<String, String>::new());
        for NodeProto { op_type, input, output, attribute, .. } in graph.node {
            let inputs =
                Vec::from_iter(input.into_iter().map(|name| renamed.get(&name).cloned().unwrap_or(name)));
            let (kind, output) = (op_type.unwrap_or_default(), output.into_iter().next().unwrap_or_default());
            match (kind.as_str(), &inputs[..]) {
                ("Identity", [source]) => _ = renamed.insert(output, source.clone()),
                ("Constant", _) => {
                    let tensor = attribute.into_iter().find_map(|attribute| attribute.t);
                    constants.extend(tensor.and_then(Constant::of).map(|constant| (output, constant)));
                }
                ("Reshape", [source, shape]) if inputs.iter().all(|name| constants.contains_key(name)) => {
                    let dims = constants[shape].values.iter().map(|&side| side as usize).collect();
                    constants.insert(output, Constant { dims, ..constants[source].clone() });
                }
                _ => nodes.push(Node { kind, inputs, output, attributes: attribute }),
            }
        }
        Ok(Self { nodes, constants })
    }
}

impl Constant {
    fn of(tensor: TensorProto) -> Option<Self> {
        let raw = tensor.raw_data.map(|raw| raw.into_inner()).unwrap_or_default();
        let values = match tensor.data_type? {
            DataType::FLOAT => {
                raw.as_chunks().0.iter().copied().map(f32::from_le_bytes).chain(tensor.float_data).collect()
            }
            DataType::INT64 => {
                let whole =
                    raw.as_chunks().0.iter().copied().map(i64::from_le_bytes).chain(tensor.int64_data);
                whole.map(|value| value as f32).collect()
            }
            _ => return None,
        };
        Some(Self { dims: tensor.dims.iter().map(|&side| side as usize).collect(), values })
    }
}

impl Node {
    fn attribute(&self, name: &str) -> Option<&AttributeProto> {
        self.attributes.iter().find(|attribute| attribute.name.as_deref() == Some(name))
    }

    pub(super) fn int(&self, name: &str) -> Option<i64> {
        self.attribute(name)?.i
    }

    pub(super) fn float(&self, name: &str) -> Option<f32> {
        self.attribute(name)?.f
    }

    pub(super) fn ints(&self, name: &str) -> Option<&[i64]> {
        self.attribute(name).map(|attribute| &attribute.ints[..])
    }

    /// Whether a window of this size is padded so that stride 1 keeps the map's size, with any odd row at the end.
    pub(super) fn keeps_size(&self, size: usize) -> bool {
        let [before, after] = [(size as i64 - 1) / 2, size as i64 / 2];
        let is_padded = match self.attribute("auto_pad").and_then(|attribute| attribute.s.as_deref()) {
            Some("SAME_UPPER") => self.strides() == [1, 1],
            _ => self.ints("pads").unwrap_or(&[0; 4]) == [before, before, after, after],
        };
        is_padded && self.ints("dilations").is_none_or(|dilations| dilations == [1, 1])
    }

    pub(super) fn strides(&self) -> &[i64] {
        self.ints("strides").unwrap_or(&[1, 1])
    }
}
