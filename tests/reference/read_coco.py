"""Prints what pycocotools finds in a COCO file, and how its boxes score against themselves."""

import contextlib
import json
import sys

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

with contextlib.redirect_stdout(sys.stderr):
    truth = COCO(sys.argv[1])
    annotations = truth.loadAnns(truth.getAnnIds())
    found = [{key: one[key] for key in ("image_id", "category_id", "bbox")} | {"score": 1} for one in annotations]
    scorer = COCOeval(truth, truth.loadRes(found), "bbox")
    scorer.evaluate()
    scorer.accumulate()
    scorer.summarize()

images = [[image["file_name"], image["width"], image["height"]] for image in truth.loadImgs(truth.getImgIds())]
boxes = [
    [truth.imgs[one["image_id"]]["file_name"], truth.cats[one["category_id"]]["name"], one["bbox"], one["area"]]
    for one in annotations
]
print(json.dumps({"images": images, "boxes": boxes, "map": round(scorer.stats[0], 6)}))
