"""The loss of `crates/training/src/loss.rs`, in tensors of fixed shapes, so that a GPU can replay it."""

import math

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

BOX_GAIN, CLASS_GAIN, OBJECTNESS_GAIN, STATE_GAIN = 2.0, 0.6, 0.7, 2.0
MAX_MISFIT = 4.0
EPSILON = 1e-7


def loss(heads: list[Tensor], strides: list[int], anchors: Tensor, classes: int, labels: Tensor) -> Tensor:
    """`labels` are rows as `feed` prints them."""
    assigned = [assign(*level, labels) for level in zip(heads, strides, anchors, strict=True)]
    values, boxes, is_positive = (torch.cat(parts, 1) for parts in zip(*assigned, strict=True))
    truth, wanted, on = labels[:, None, 2:6], labels[:, None, 1:2], labels[:, None, 6]

    overlap = ciou(boxes, truth)
    is_class = (wanted == torch.arange(classes, device=labels.device)).float().expand(-1, values.shape[1], -1)
    named = CLASS_GAIN * cross_entropy(values[..., 5 : 5 + classes], is_class, reduction="none").sum(-1)
    if values.shape[-1] > 5 + classes:
        named = named + STATE_GAIN * (on >= 0) * cross_entropy(values[..., -1], on.expand_as(named), reduction="none")
    # Cross-entropy is linear in its target, so this corrects what `background` counts against zero.
    found = -overlap.detach().clamp(min=0) * values[..., 4]
    foreground = BOX_GAIN * (1 - overlap) + named + OBJECTNESS_GAIN * found

    objectness = [head[:, 4 :: values.shape[-1]].float() for head in heads]
    background = sum(torch.nn.functional.softplus(logits).sum() for logits in objectness)
    return ((foreground * is_positive).sum() + OBJECTNESS_GAIN * background) / is_positive.sum().clamp(min=1)


def assign(head: Tensor, stride: int, anchors: Tensor, labels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each label's three cells and three anchors: the values, their box, and whether it is theirs to learn."""
    _, channels, rows, columns = head.shape
    centre, size = (labels[:, 2:4] + labels[:, 4:6]) / 2 / stride, labels[:, 4:6] - labels[:, 2:4]
    nearer = torch.where(centre.frac() < 0.5, -1, 1)[:, None] * torch.eye(3, device=head.device)[:, 1:]
    cell = (centre[:, None] + nearer).floor()[:, :, None]
    x, y = cell.long().unbind(-1)
    ratios = size[:, None, None].clamp(min=EPSILON) / anchors
    misfit = torch.maximum(ratios, 1 / ratios).amax(-1)
    fits = (misfit < MAX_MISFIT) & (x >= 0) & (x < columns) & (y >= 0) & (y < rows)

    flat = head.permute(0, 2, 3, 1).reshape(-1, channels // 3)
    place = ((labels[:, 0, None, None].long() * rows + y) * columns + x) * 3 + torch.arange(3, device=head.device)
    # What does not fit is spread over the map, since a GPU is slow to add much into one place.
    spare = torch.arange(place.numel(), device=head.device).view_as(place) % len(flat)
    place = torch.where(fits, place, spare).flatten(1)
    # The better fit gets an anchor, and of equals the earlier label.
    order = torch.arange(len(labels), device=head.device)[:, None, None]
    rank = torch.where(fits, (misfit.clamp(max=MAX_MISFIT) * 1e6).long() * len(labels) + order, 2**62).flatten(1)
    best = rank.new_full((len(flat),), 2**62).scatter_reduce(0, place.flatten(), rank.flatten(), "amin")

    values = flat.index_select(0, place.flatten()).float().view(len(labels), 3, 3, -1)
    shares = 2 * values[..., :4].sigmoid()
    middle, half = (cell + shares[..., :2] - 0.5) * stride, shares[..., 2:] ** 2 * anchors / 2
    boxes = torch.cat([middle - half, middle + half], -1)
    return values.flatten(1, 2), boxes.flatten(1, 2), fits.flatten(1) & (best[place] == rank)


def ciou(boxes: Tensor, truth: Tensor) -> Tensor:
    (start, end), (true_start, true_end) = boxes.chunk(2, -1), truth.chunk(2, -1)
    (width, height), (true_width, true_height) = (end - start).unbind(-1), (true_end - true_start).unbind(-1)
    across, down = (torch.minimum(end, true_end) - torch.maximum(start, true_start)).clamp(min=0).unbind(-1)
    iou = across * down / (width * height + true_width * true_height - across * down + EPSILON)
    span = torch.maximum(end, true_end) - torch.minimum(start, true_start)
    distance = ((start + end - true_start - true_end) / 2).square().sum(-1) / (span.square().sum(-1) + EPSILON)
    turn = (true_width / (true_height + EPSILON)).atan() - (width / (height + EPSILON)).atan()
    aspect = (turn * 2 / math.pi).square()
    return iou - distance - (aspect / (1 - iou + aspect + EPSILON)).detach().nan_to_num() * aspect
