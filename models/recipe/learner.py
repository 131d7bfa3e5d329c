"""One step of the quick recipe of `crates/training/src/optimiser.rs`."""

from collections import defaultdict

import torch
from loss import loss
from network import Network
from torch import Tensor

WARM_UP_STEPS = 60
DECAY_FROM = 0.3
MUON_RATE, MUON_MOMENTUM, MUON_DECAY = 0.012, 0.95, 0.05
ADAM_RATE = 0.003
MAX_GRADIENT_NORM = 10.0
AVERAGE_KEPT = 0.995


class Learner:
    def __init__(self, network: Network, pixels: Tensor, labels: Tensor) -> None:
        """It learns from whatever `pixels` and `labels` hold at each step."""
        self.network, self.pixels, self.labels = network, pixels, labels
        self.anchors = labels.new_tensor(network.description["anchors"])
        self.average = [tensor.detach().clone() for tensor in network.tensors.values()]
        self.pace, self.adam_rate, self.forgotten, self.loss = (labels.new_zeros(()) for _ in range(4))
        self.learning = [tensor for tensor in network.tensors.values() if tensor.requires_grad]
        alike, rest = defaultdict(list), []
        for name, tensor in network.tensors.items():
            if tensor.requires_grad:
                (alike[tensor.shape] if network.is_hidden(name) else rest).append(tensor)
        self.hidden = [(group, torch.zeros_like(torch.stack(group).detach())) for group in alike.values()]
        self.adam = torch.optim.Adam(rest, self.adam_rate, (0.9, 0.99), capturable=labels.is_cuda, fused=True)

    def schedule(self, step: int, spent: float) -> None:
        pace = min(step / WARM_UP_STEPS, 1) * min((1 - spent) / (1 - DECAY_FROM), 1)
        self.pace.fill_(pace)
        self.adam_rate.fill_(pace * ADAM_RATE)
        self.forgotten.fill_(1 - min(AVERAGE_KEPT, step / (step + 9)))

    def judge(self) -> Tensor:
        precision = torch.bfloat16 if self.pixels.is_cuda else torch.float32
        heads = self.network(self.pixels.permute(0, 3, 1, 2).to(precision) / 255)
        return loss(heads, self.network.strides, self.anchors, len(self.network.description["classes"]), self.labels)

    def step(self) -> None:
        for tensor in self.learning:
            tensor.grad = None
        value = self.judge()
        value.backward()
        with torch.no_grad():
            self.loss.copy_(value)
            torch.nn.utils.clip_grad_norm_(self.learning, MAX_GRADIENT_NORM)
            self.adam.step()
            for group, velocity in self.hidden:
                muon(group, velocity, self.pace * MUON_RATE)
            gaps = torch._foreach_sub(list(self.network.tensors.values()), self.average)
            torch._foreach_add_(self.average, torch._foreach_mul(gaps, self.forgotten))


def muon(weights: list[Tensor], velocity: Tensor, rate: Tensor) -> None:
    """For weights of one shape at once."""
    gradient = torch.stack([weight.grad for weight in weights])
    velocity.mul_(MUON_MOMENTUM).add_(gradient)
    x = (MUON_MOMENTUM * velocity + gradient).flatten(2)
    outputs, inputs = x.shape[1:]
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    change = max(outputs / inputs, 1) ** 0.5 * x.view_as(velocity)
    moved = torch.stack(weights) * (1 - rate * MUON_DECAY) - rate * change
    torch._foreach_copy_(weights, list(moved))
