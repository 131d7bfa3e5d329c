"""A Tapsight model in PyTorch. The layers come from its ONNX export, so the network has one definition."""

import json
import zlib
from pathlib import Path

import onnx
import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

NORM_EPSILON = 1e-3
STATISTICS_KEPT = 0.97
OPERATORS = {
    "Add": torch.add,
    "Mul": torch.mul,
    "Relu": torch.relu,
    "Sigmoid": torch.sigmoid,
    "Identity": lambda x: x,
    "Concat": lambda *parts: torch.cat(parts, 1),
    "Resize": lambda x: functional.interpolate(x, scale_factor=2),
    "MaxPool": lambda x: functional.max_pool2d(x, 5, 1, 2),
    "GlobalAveragePool": lambda x: x.mean((2, 3), keepdim=True),
    "GlobalMaxPool": lambda x: x.amax((2, 3), keepdim=True),
    "ReduceMean": lambda x: x.mean(1, keepdim=True),
    "ReduceMax": lambda x: x.amax(1, keepdim=True),
}


class Network:
    def __init__(self, file: Path, device: str) -> None:
        with safe_open(file, "pt", device) as stored:
            self.description = json.loads(stored.metadata()["tapsight"])
            self.tensors = {name: stored.get_tensor(name) for name in sorted(stored.keys())}
        for name, tensor in self.tensors.items():
            if name.endswith(".weight"):
                tensor = tensor.permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
            self.tensors[name] = tensor.requires_grad_(not name.endswith(".statistics"))
        graph = onnx.load(file.with_suffix(".onnx")).graph
        self.heads = [output.name for output in graph.output]
        self.strides = [int(head.removeprefix("stride")) for head in self.heads]
        self.steps = steps(graph)

    def __call__(self, image: Tensor) -> list[Tensor]:
        values = {"image": image}
        for operator, inputs, output, stride in self.steps:
            if operator == "Conv":
                values[output] = self.convolve(values[inputs[0]], inputs[1].removesuffix(".weight"), stride)
            elif operator == "Silu":
                values[output] = functional.silu(values[inputs[0]])
            else:
                values[output] = OPERATORS[operator](*[values[name] for name in inputs if name in values])
        return [values[head] for head in self.heads]

    def convolve(self, x: Tensor, layer: str, stride: int) -> Tensor:
        weight, bias, affine, statistics = (
            self.tensors.get(f"{layer}.{part}") for part in ("weight", "bias", "affine", "statistics")
        )
        bias = None if bias is None else bias.to(x.dtype)
        groups = x.shape[1] // weight.shape[1]
        x = functional.conv2d(x, weight.to(x.dtype), bias, stride, weight.shape[2] // 2, groups=groups)
        if affine is None:
            return x
        return functional.batch_norm(
            x, statistics[0], statistics[1], *affine.unbind(), True, 1 - STATISTICS_KEPT, NORM_EPSILON
        )

    def is_hidden(self, name: str) -> bool:
        """Whether it is the weights of a dense convolution between hidden maps."""
        layer = name.removesuffix(".weight")
        return f"{layer}.affine" in self.tensors and layer != "stem" and self.tensors[name].shape[1] > 1

    def save(self, values: list[Tensor], file: Path) -> None:
        """A model file with these values for the tensors."""
        tensors, checksum = {}, 0
        for name, value in zip(self.tensors, values, strict=True):
            tensors[name] = (value.permute(2, 3, 1, 0) if value.dim() == 4 else value).contiguous().cpu()
            checksum = zlib.crc32(tensors[name].numpy().tobytes(), checksum)
        save_file(tensors, file, {"tapsight": json.dumps(self.description | {"crc32": checksum})})


def steps(graph: onnx.GraphProto) -> list[tuple[str, list[str], str, int]]:
    """Each node's operator, inputs, output and stride, with a value times its own sigmoid as one step."""
    found = []
    for node in graph.node:
        stride = next((attribute.ints[0] for attribute in node.attribute if attribute.name == "strides"), 1)
        operator, inputs = node.op_type, list(node.input)
        if operator == "Mul" and found[-1][:2] == ("Sigmoid", inputs[:1]):
            operator, inputs = "Silu", found.pop()[1]
        found.append((operator, inputs, node.output[0], stride))
    return found
