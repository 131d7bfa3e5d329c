"""Trains the network that names icons, on icon sets drawn as apps draw them: icons.py NODE_MODULES OUT

`crates/detector/src/icons` runs it, and prepares its input as `contrast` does here.
"""

import io
import json
import random
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import torch
from icon_sets import Icon, icons, names
from PIL import Image
from playwright.sync_api import sync_playwright
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

SIDE = 24
# Icons are drawn and varied at twice the network's size.
DRAWN = 2 * SIDE
SHEET = 30
# Each convolution's outputs and stride.
LAYERS = [(16, 1), (32, 2), (64, 2), (64, 1), (96, 2)]
HIDDEN = 128
STEPS, BATCH = 4000, 128
# Icons that have none of our names teach it to say so.
OTHERS, OTHER_SHARE = 12_000, 0.35
# Words for a shape or a size, without which an icon may have one of our names after all.
SHAPES = re.compile(r"-?\b(circle|square|box|round|small|large|big|fat|thick|bold|alt|simple|long|short|compact|\d)\b")


def draw(all_icons: list[Icon]) -> Tensor:
    """Each one's ink from 0 to 1, in the middle of a square that its longer side fills."""
    masks, cell = [], DRAWN + 16
    style = f"<style>body{{margin:0;line-height:0;width:{SHEET * cell}px}}svg{{width:{cell}px;height:{cell}px}}</style>"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": SHEET * cell, "height": SHEET * cell})
        for first in range(0, len(all_icons), SHEET**2):
            some = all_icons[first : first + SHEET**2]
            page.set_content(style + "".join(icon.svg for icon in some))
            sheet = Image.open(io.BytesIO(page.screenshot())).convert("L").point(lambda level: 255 - level)
            for row, column in (divmod(number, SHEET) for number in range(len(some))):
                ink = sheet.crop((column * cell, row * cell, (column + 1) * cell, (row + 1) * cell))
                x0, y0, x1, y1 = ink.getbbox() or (0, 0, cell, cell)
                side = max(x1 - x0, y1 - y0)
                x, y = (x0 + x1 - side) // 2, (y0 + y1 - side) // 2
                masks.append(np.asarray(ink.crop((x, y, x + side, y + side)).resize((DRAWN, DRAWN))))
    return torch.from_numpy(np.stack(masks))[:, None]


def contrast(pictures: Tensor) -> Tensor:
    """Each pixel's distance from the colour of the edge, scaled so that the greatest is 1."""
    edge = torch.cat([pictures[..., 0, :], pictures[..., -1, :], pictures[..., 0], pictures[..., -1]], -1)
    distance = (pictures - edge.median(-1).values[..., None, None]).abs()
    return distance / distance.amax((2, 3), keepdim=True).clamp(min=1e-3)


def vary(masks: Tensor) -> Tensor:
    """With another weight, box and ground, a badge, a neighbour's edge, blur and noise."""
    count = len(masks)

    def between(least: float, most: float) -> Tensor:
        return torch.empty(count, 1, 1, 1).uniform_(least, most)

    def chance(share: float) -> Tensor:
        return (between(0, 1) < share).float()

    on_a_disc = chance(0.2)
    is_disc_boxed = on_a_disc * chance(0.4)
    size = between(0.56, 0.92) * (1 - is_disc_boxed * between(0.35, 0.55))
    line = torch.linspace(-1, 1, DRAWN)
    x, y = line[None, None, None, :] + between(-0.13, 0.13), line[None, None, :, None] + between(-0.13, 0.13)
    across, down = torch.broadcast_tensors(x / (size * between(0.85, 1.12)), y / (size * between(0.88, 1.1)))
    ink = functional.grid_sample(masks / 255, torch.stack([across[:, 0], down[:, 0]], -1), align_corners=False)
    blurred = functional.avg_pool2d(ink, 3, 1, 1)
    ink = ink.lerp(((blurred - between(0.15, 0.65)) * 3 + 0.5).clamp(0, 1) * (blurred > 0), chance(0.5))

    def disc(x: Tensor, y: Tensor, radius: Tensor, power: Tensor | int = 2) -> Tensor:
        return ((radius - (x.abs() ** power + y.abs() ** power) ** (1 / power)) * SIDE).clamp(0, 1)

    radius = between(1.1, 1.5).lerp(between(0.7, 0.92), is_disc_boxed)
    face = on_a_disc * between(0.1, 1) * (2 * chance(0.5) - 1)
    picture = face * (1 - disc(x, y, radius, 2 + 4 * chance(0.3)))
    picture = picture + chance(0.15) * (between(-0.2, 0.2) * x + between(-0.2, 0.2) * y)
    picture = picture.lerp(torch.ones(1), ink)
    picture = picture.lerp(between(0.5, 1.2), chance(0.06) * disc(x - 0.6, y + 0.6, between(0.12, 0.35)))
    neighbour = ink.roll(DRAWN // 3, 2).roll(DRAWN // 2, 3) * ((x > 0.9) | (y > 0.9))
    picture = functional.avg_pool2d(picture + chance(0.2) * neighbour, 2)
    picture = picture.lerp(
        functional.avg_pool2d(picture, 3, 1, 1, count_include_pad=False), between(0, 1) * chance(0.6)
    )
    return contrast(picture + between(0, 0.05) * chance(0.5) * torch.randn_like(picture))


def network(outputs: int) -> nn.Sequential:
    blocks, inputs, side = [], 1, SIDE
    for channels, stride in LAYERS:
        blocks.append((nn.Conv2d(inputs, channels, 3, stride, 1, bias=False), nn.BatchNorm2d(channels), nn.ReLU()))
        inputs, side = channels, side // stride
    blocks.append((nn.Conv2d(inputs, HIDDEN, side, bias=False), nn.BatchNorm2d(HIDDEN), nn.ReLU()))
    layers = nn.Sequential(*(nn.Sequential(*block) for block in blocks), nn.Conv2d(HIDDEN, outputs, 1), nn.Flatten())
    return layers.to(memory_format=torch.channels_last)


def train(masks: Tensor, classes: Tensor) -> nn.Sequential:
    """The last class is that of the icons with no name."""
    other = int(classes.max())
    weights = 1 / classes.bincount()[classes].sqrt()
    weights = torch.where(
        classes == other,
        OTHER_SHARE / (classes == other).sum(),
        weights / weights[classes < other].sum() * (1 - OTHER_SHARE),
    )
    model = network(other + 1)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=STEPS, pct_start=0.15)
    for step in range(STEPS):
        batch = weights.multinomial(BATCH, replacement=True)
        losses = functional.cross_entropy(
            model(vary(masks[batch].float())), classes[batch], reduction="none", label_smoothing=0.02
        )
        # The sets have many twins of our icons under other names, so the worst of the nameless is not learnt.
        if step > STEPS // 4:
            losses = losses.index_fill(0, (losses * (classes[batch] == other)).argmax(), 0)
        optimiser.zero_grad()
        losses.mean().backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"Step {step} of {STEPS}: loss {losses.mean():.3f}", flush=True)
    return model.eval()


def save(model: nn.Sequential, out: Path) -> None:
    """With the norms folded in, and weights as `[height, width, inputs, outputs]`."""
    layers = [nn.utils.fuse_conv_bn_eval(block[0], block[1]) for block in model[:-2]] + [model[-2]]
    tensors = {}
    for number, layer in enumerate(layers):
        tensors[f"{number}.weight"] = layer.weight.detach().permute(2, 3, 1, 0).contiguous()
        tensors[f"{number}.bias"] = layer.bias.detach()
    save_file(tensors, out, {"names": json.dumps(list(names()))})


def main(node_modules: Path, out: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    patterns, every = names(), list(icons(node_modules))

    def is_other(icon: Icon) -> bool:
        stem = SHAPES.sub("", icon.stem).strip("-")
        return not any(pattern.fullmatch(stem) for pattern in patterns.values())

    others = random.sample([icon for icon in every if not icon.name and is_other(icon)], OTHERS)
    chosen = [icon for icon in every if icon.name] + others
    classes = torch.tensor([[*patterns, None].index(icon.name) for icon in chosen])
    save(train(draw(chosen), classes), out)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
