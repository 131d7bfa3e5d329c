"""Labels real screens by three teachers: recent.py TAPSIGHT MODEL OUT FOLDER...

The detector gives the boxes that it is sure of, on the whole screen and on each half enlarged. A text-line detector adds
missed text, and a screen's view hierarchy adds missed icons and fields. What stays doubtful is painted over, so that it
is not learnt as background.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime
from PIL import Image
from training_set import Box, Screen, save_labels

SURE, DOUBTFUL = 0.5, 0.2
# Fractions of the screen's height.
HALVES = [(0.0, 0.6), (0.4, 1.0)]
STATUS_BAR, NAVIGATION_BAR = 0.055, 0.06
# A fraction of the screen's width.
MAX_ICON = 0.15
# Text whose brightest pixel is darker lies behind a scrim, where gui8 mostly has no boxes.
UNDIMMED = 190
MIN_INK = 25
MARGIN = 2

Scored = tuple[Box, float]


def detections(tapsight: Path, model: Path, screen: Image.Image) -> list[Scored]:
    """The whole screen's first, since only there is nothing cut off."""
    spans = [(round(top * screen.height), round(bottom * screen.height)) for top, bottom in [(0, 1), *HALVES]]
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{folder}/{number}.png" for number in range(len(spans))]
        for file, (top, bottom) in zip(files, spans):
            screen.crop((0, top, screen.width, bottom)).save(file, compress_level=0)
        command = [tapsight, "detect", "--json", "--model", model, "--min-score", str(DOUBTFUL), *files]
        lines = subprocess.check_output(command, text=True).splitlines()
    found = []
    for line, (top, bottom) in zip(lines, spans):
        for element in json.loads(line)["elements"]:
            x0, y0, x1, y1 = element["box"]
            is_cut = (top > 0 and y0 < 30) or (bottom < screen.height and y1 + top > bottom - 30)
            if not is_cut:
                found.append((Box(element["class"], (x0, y0 + top, x1, y1 + top), element.get("on")), element["score"]))
    return found


def text_lines(session: onnxruntime.InferenceSession, pixels: np.ndarray) -> Iterator[Box]:
    height, width = pixels.shape[:2]
    padded = np.pad(pixels, ((0, -height % 32), (0, -width % 32), (0, 0)), mode="edge")
    batch = (padded[:, :, ::-1].transpose(2, 0, 1)[None] / 127.5 - 1).astype(np.float32)
    probability = session.run(None, {session.get_inputs()[0].name: batch})[0][0, 0]
    count, regions, statistics, _ = cv2.connectedComponentsWithStats((probability > 0.3).astype(np.uint8))
    for region in range(1, count):
        x, y, across, down, _ = map(int, statistics[region])
        own = probability[y : y + down, x : x + across][regions[y : y + down, x : x + across] == region]
        if own.mean() > 0.75 and across > 1.5 * down:
            # The network marks the core of a line, which its authors grow by this much.
            grow = 1.6 * across * down / (2 * (across + down))
            yield Box("Text", (x - grow, y - grow, x + across + grow, y + down + grow))


def crop(pixels: np.ndarray, box: Box) -> np.ndarray:
    x0, y0, x1, y1 = (max(round(side), 0) for side in box.corners)
    return pixels[y0:y1, x0:x1]


def ground(part: np.ndarray) -> np.ndarray | None:
    """The colour around its edge, if that is flat."""
    if min(part.shape[:2]) < 4:
        return None
    edge = np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]])
    colour = np.median(edge, axis=0)
    return colour if (np.abs(edge - colour).max(axis=1) < MIN_INK).mean() > 0.75 else None


def around_ink(pixels: np.ndarray, box: Box) -> Box | None:
    part = crop(pixels, box)
    if (colour := ground(part)) is None:
        return None
    rows, columns = np.nonzero(np.abs(part - colour).max(axis=2) > MIN_INK)
    if rows.size < 12:
        return None
    x, y = (max(round(side), 0) for side in box.corners[:2])
    corners = (x + columns.min() - MARGIN, y + rows.min() - MARGIN, x + columns.max() + MARGIN, y + rows.max() + MARGIN)
    return box._replace(corners=tuple(map(float, corners)))


def repeats(box: Box, other: Box) -> bool:
    shared = box.overlap(other)
    if box.name == other.name or {box.name, other.name} <= {"Text", "Icon", "Switch", "Check Box", "Radio Button"}:
        return shared > 0.3 * min(box.area(), other.area())
    return shared > 0.5 * (box.area() + other.area() - shared)


def from_hierarchy(pixels: np.ndarray, nodes: list[dict[str, Any]], boxes: list[Box]) -> Iterator[Box | None]:
    for node in nodes:
        view = Box("Others", tuple(node["box"]))
        x0, y0, x1, y1 = view.corners
        shows_a_picture = node["leaf"] and not node["text"] and (node["clickable"] or "Image" in node["class"])
        if node["editable"] and y1 - y0 < 2 * MAX_ICON * pixels.shape[1]:
            # One that the keyboard covers has keys in its place.
            if not any(box.name == "Button" and view.overlap(box) > 0.3 * box.area() for box in boxes):
                yield view
        elif shows_a_picture and not node["checkable"] and max(x1 - x0, y1 - y0) < MAX_ICON * pixels.shape[1]:
            icon = around_ink(pixels, view._replace(name="Icon"))
            yield icon and icon.thickened()


def label(pixels: np.ndarray, found: list[Scored], lines: list[Box], nodes: list[dict[str, Any]]) -> list[Box]:
    """Also paints over the doubtful boxes in `pixels`."""
    boxes: list[Box] = []

    def add(box: Box | None) -> None:
        is_in_app = (
            box and box.corners[3] > STATUS_BAR * len(pixels) and box.corners[1] + box.corners[3] < 2 * len(pixels)
        )
        if box and is_in_app and not any(repeats(box, other) for other in boxes):
            boxes.append(box)

    def is_lit(box: Box) -> bool:
        return crop(pixels, box).max(initial=0) >= UNDIMMED

    for box, score in found:
        if score >= SURE:
            add(box)
    for box in list(from_hierarchy(pixels, nodes, boxes)):
        add(box)
    for line in filter(is_lit, lines):
        keys = sum(box.name == "Button" and line.overlap(box) > 0 for box in boxes)
        if keys < 2 and not any(box.name == "Image" and line.overlap(box) > 0.5 * line.area() for box in boxes):
            add(around_ink(pixels, line))
    for box, score in found:
        seen = sum(other.name == box.name and repeats(box, other) for other, _ in found)
        if score > 1.5 * DOUBTFUL and seen > 1:
            add(box)
    for box, _ in found:
        x0, y0, x1, y1 = box.corners
        part = crop(pixels, box._replace(corners=(x0 - MARGIN, y0 - MARGIN, x1 + MARGIN, y1 + MARGIN)))
        is_alone = not any(box.overlap(other) > 0.1 * other.area() or repeats(box, other) for other in boxes)
        if is_alone and is_lit(box) and (colour := ground(part)) is not None:
            part[:] = colour
    return boxes


def screens(tapsight: Path, model: Path, out: Path, files: list[Path]) -> Iterator[Screen]:
    session = onnxruntime.InferenceSession(
        distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_det_small.onnx")
    )
    for number, file in enumerate(files):
        screen = Image.open(file).convert("RGB")
        # The navigation bar is cut off, as it is in most of gui8.
        screen = screen.crop((0, 0, screen.width, round((1 - NAVIGATION_BAR) * screen.height)))
        pixels, hierarchy = np.array(screen), file.with_suffix(".json")
        nodes = json.loads(hierarchy.read_text())["nodes"] if hierarchy.exists() else []
        boxes = label(pixels, detections(tapsight, model, screen), list(text_lines(session, pixels)), nodes)
        Image.fromarray(pixels).save(path := out / f"recent-{number}.jpg", quality=95)
        yield path, boxes


def main(tapsight: Path, model: Path, out: Path, *folders: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    files = sorted(file for folder in folders for file in folder.rglob("*.webp"))
    save_labels(out, screens(tapsight, model, out, files))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
