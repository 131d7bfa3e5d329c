"""Writes gui8 as COCO, with the model-labelled states of `states.csv`: gui8.py GUI8 OUT"""

import csv
import json
import shutil
import sys
from pathlib import Path

from PIL import Image

CLASSES = ["Text", "Image", "Icon", "Button", "Radio Button", "Check Box", "Switch", "Others"]


def write(source: Path, out: Path, split: str) -> None:
    with Path(__file__).with_name("states.csv").open() as file:
        states = {(row["image"], int(row["line"])): row["state"] == "on" for row in csv.DictReader(file)}
    shutil.copytree(source / "images" / split, out / "images" / split)
    images, annotations = [], []
    for number, path in enumerate(sorted((source / "images" / split).iterdir()), 1):
        width, height = Image.open(path).size
        images.append({"id": number, "file_name": path.name, "width": width, "height": height})
        lines = (source / "labels" / split / f"{path.stem}.txt").read_text().splitlines()
        for line, text in enumerate(lines, 1):
            index, x, y, across, down = map(float, text.split())
            box = [(x - across / 2) * width, (y - down / 2) * height, across * width, down * height]
            state = {"on": states.get((f"{split}/{path.stem}", line))}
            annotations.append({"image_id": number, "category_id": int(index) + 1, "bbox": box, "attributes": state})
    categories = [{"id": number, "name": name} for number, name in enumerate(CLASSES, 1)]
    (out / "annotations").mkdir(exist_ok=True)
    coco = {"categories": categories, "images": images, "annotations": annotations}
    (out / "annotations" / f"instances_{split}.json").write_text(json.dumps(coco))


if __name__ == "__main__":
    for name in ("train", "val"):
        write(Path(sys.argv[1]), Path(sys.argv[2]), name)
