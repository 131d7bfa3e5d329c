"""Writes crates/training/fixtures: the loss by PyTorch's autograd, and mAP by pycocotools.

Needs `torch` and `pycocotools`. The tests need neither, since the fixtures are committed.
"""

import json
import math
import random
from pathlib import Path

import torch
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

FOLDER = Path(__file__).parents[2] / "crates/training/fixtures"
CLASSES = 3


def wave(count, rate):
    """Values that Rust can make again, so that the fixture need not hold them."""
    return 2 * torch.sin(torch.arange(count, dtype=torch.float64) * rate)


def complete_iou(centre, size, box):
    true_centre, true_size = (box[:2] + box[2:]) / 2, box[2:] - box[:2]
    low, high = centre - size / 2, centre + size / 2
    shared = (high.minimum(box[2:]) - low.maximum(box[:2])).clamp(min=0).prod()
    iou = shared / (size.prod() + true_size.prod() - shared)
    diagonal = (high.maximum(box[2:]) - low.minimum(box[:2])).square().sum()
    aspect = 4 / math.pi**2 * (torch.atan2(*true_size) - torch.atan2(*size)) ** 2
    return iou - (centre - true_centre).square().sum() / diagonal - (aspect / (1 - iou + aspect)).detach() * aspect


def positives(targets, anchors, stride, rows, columns):
    claims = []
    for image, label, box in targets:
        x, y = (box[0] + box[2]) / 2 / stride, (box[1] + box[3]) / 2 / stride
        cells = [(x, y), (x + (1 if x % 1 >= 0.5 else -1), y), (x, y + (1 if y % 1 >= 0.5 else -1))]
        for anchor, (width, height) in enumerate(anchors):
            ratios = [(box[2] - box[0]) / width, (box[3] - box[1]) / height]
            misfit = max(*ratios, *(1 / ratio for ratio in ratios))
            for column, row in cells:
                if misfit < 4 and 0 <= column < columns and 0 <= row < rows:
                    claims.append((misfit, (image, int(row), int(column), anchor), (label, box)))
    return {slot: target for _, slot, target in sorted(claims, reverse=True)}


def loss_fixture():
    anchors = [[[3 * k, 4 * k], [6 * k, 5 * k], [9 * k, 3 * k]] for k in (1, 2, 4, 8)]
    # A button with its text, a box in a corner, and a tall one.
    targets = [(0, 0, [9, 20, 56, 41]), (0, 1, [16, 24, 48, 37]), (1, 2, [0, 0, 5, 3]), (1, 0, [40, 31, 63, 90])]
    heads, total, count = [], 0, 0
    for level, stride in enumerate((4, 8, 16, 32)):
        shape = (2, 96 // stride, 64 // stride, 3, 5 + CLASSES)
        head = wave(math.prod(shape), 0.7 + level).reshape(shape).requires_grad_()
        objectness = torch.zeros(shape[:-1], dtype=torch.float64)
        weights = torch.ones_like(objectness)
        for slot, (label, box) in positives(targets, anchors[level], stride, *shape[1:3]).items():
            doubled = 2 * head[slot][:4].sigmoid()
            centre = (doubled[:2] - 0.5 + torch.tensor([slot[2], slot[1]])) * stride
            size = doubled[2:] ** 2 * torch.tensor(anchors[level][slot[3]])
            overlap = complete_iou(centre, size, torch.tensor(box, dtype=torch.float64))
            objectness[slot] = overlap.detach().clamp(min=0)
            one_hot = torch.eye(CLASSES, dtype=torch.float64)[label]
            weights[slot] = weight = min(max(32 / max(box[2] - box[0], box[3] - box[1]), 1), 2.5)
            total += weight * (2 * (1 - overlap) + 0.6 * cross_entropy(head[slot][5:], one_hot, reduction="sum"))
            count += 1
        total += 0.7 * cross_entropy(head[..., 4], objectness, weights, reduction="sum")
        heads.append(head)
    (total / count).backward()
    mixed = [(head.grad * wave(head.numel(), 0.37).reshape(head.shape)).sum((0, 1, 2, 3)) for head in heads]
    return {
        "anchors": anchors,
        "targets": targets,
        "loss": (total / count).item(),
        "mixed": torch.stack(mixed).tolist(),
    }


def map_fixture():
    rng, labels, elements = random.Random(1), [], []

    def box():
        return [rng.randrange(200), rng.randrange(200), rng.randrange(20, 80), rng.randrange(20, 80)]

    for image in range(5):
        for _ in range(0 if image == 4 else 10):
            labels.append((image, rng.randrange(CLASSES), truth := box()))
            for _ in range(rng.choice([0, 1, 1, 1, 2])):
                elements.append((image, labels[-1][1], [round(v + rng.gauss(0, 3), 1) for v in truth], rng.random()))
        elements += [(image, rng.randrange(CLASSES), box(), 0.7 * rng.random()) for _ in range(4)]
    elements = [(*element[:3], round(element[3], 5)) for element in elements]

    def record(image, label, bbox):
        return {"image_id": image, "category_id": label, "bbox": bbox, "area": bbox[2] * bbox[3], "iscrowd": 0}

    truth = COCO()
    truth.dataset = {
        "info": {},
        "images": [{"id": image} for image in range(5)],
        "categories": [{"id": label} for label in range(CLASSES)],
        "annotations": [{"id": number, **record(*label)} for number, label in enumerate(labels, 1)],
    }
    truth.createIndex()
    scorer = COCOeval(truth, truth.loadRes([{**record(*e[:3]), "score": e[3]} for e in elements]), "bbox")
    scorer.evaluate()
    scorer.accumulate()
    precision = scorer.eval["precision"][:, :, :, 0, -1]
    ap50, ap50_95 = precision[0].mean(0).tolist(), precision.mean((0, 1)).tolist()
    return {"labels": labels, "elements": elements, "ap50": ap50, "ap50_95": ap50_95}


FOLDER.mkdir(exist_ok=True)
for name, fixture in {"loss": loss_fixture(), "map": map_fixture()}.items():
    (FOLDER / f"{name}.json").write_text(json.dumps(fixture) + "\n")
