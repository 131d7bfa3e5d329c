"""Writes gui8 with its states, and any further labelled folders, as one COCO set: training_set.py GUI8 OUT [MORE...]"""

import csv
import json
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

CLASSES = ["Text", "Image", "Icon", "Button", "Radio Button", "Check Box", "Switch", "Others"]


class Box(NamedTuple):
    name: str
    corners: tuple[float, float, float, float]
    on: bool | None = None

    def area(self) -> float:
        return self.overlap(self)

    def overlap(self, other: "Box") -> float:
        (a0, b0, a1, b1), (x0, y0, x1, y1) = self.corners, other.corners
        return max(min(a1, x1) - max(a0, x0), 0) * max(min(b1, y1) - max(b0, y0), 0)

    def thickened(self) -> "Box":
        """At least half as thick as it is long: the ink of a dash or of three dots is too thin for any anchor."""
        x0, y0, x1, y1 = self.corners
        across, down = max((y1 - y0) / 2 - (x1 - x0), 0) / 2, max((x1 - x0) / 2 - (y1 - y0), 0) / 2
        return self._replace(corners=(x0 - across, y0 - down, x1 + across, y1 + down))


Screen = tuple[Path, list[Box]]


@cache
def states() -> dict[tuple[str, int], bool]:
    with Path(__file__).with_name("states.csv").open() as file:
        return {(row["image"], int(row["line"])): row["state"] == "on" for row in csv.DictReader(file)}


def gui8_boxes(gui8: Path, split: str, image: Path) -> list[Box]:
    width, height = Image.open(image).size
    boxes = []
    for line, text in enumerate((gui8 / "labels" / split / f"{image.stem}.txt").read_text().splitlines(), 1):
        index, x, y, across, down = map(float, text.split())
        corners = ((x - across / 2) * width, (y - down / 2) * height, (x + across / 2) * width, (y + down / 2) * height)
        boxes.append(Box(CLASSES[int(index)], corners, states().get((f"{split}/{image.stem}", line))))
    return boxes


def save_labels(folder: Path, screens: Iterable[Screen]) -> None:
    (folder / "labels.json").write_text(json.dumps({path.name: boxes for path, boxes in screens}))


def load_labels(folder: Path) -> list[Screen]:
    labels = json.loads((folder / "labels.json").read_text())
    return [(folder / name, [Box(*box) for box in boxes]) for name, boxes in labels.items()]


def write(out: Path, split: str, screens: list[Screen]) -> None:
    (out / "images" / split).mkdir(parents=True, exist_ok=True)
    images, annotations = [], []
    for number, (path, boxes) in enumerate(screens, 1):
        width, height = Image.open(path).size
        name = f"{number}-{path.name}"
        shutil.copyfile(path, out / "images" / split / name)
        images.append({"id": number, "file_name": name, "width": width, "height": height})
        for kind, (x0, y0, x1, y1), on in boxes:
            box, category = [x0, y0, x1 - x0, y1 - y0], CLASSES.index(kind) + 1
            annotations.append({"image_id": number, "category_id": category, "bbox": box, "attributes": {"on": on}})
    categories = [{"id": number, "name": name} for number, name in enumerate(CLASSES, 1)]
    (out / "annotations").mkdir(exist_ok=True)
    coco = {"categories": categories, "images": images, "annotations": annotations}
    (out / "annotations" / f"instances_{split}.json").write_text(json.dumps(coco))


def main(gui8: Path, out: Path, *more: Path) -> None:
    """A folder that is named twice counts twice, and so does gui8 if it is named again."""

    def own(split: str) -> list[Screen]:
        return [(path, gui8_boxes(gui8, split, path)) for path in sorted((gui8 / "images" / split).iterdir())]

    folders = [own("train") if folder == gui8 else load_labels(folder) for folder in (gui8, *more)]
    write(out, "train", [screen for folder in folders for screen in folder])
    write(out, "val", own("val"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
