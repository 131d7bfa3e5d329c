"""What a user would write in place of `tapsight detect`: NETWORK IMAGE. Prints the elements as JSON.

IMAGE has the shape of the network's input.
"""

import json
import sys

import numpy as np
import onnxruntime
from PIL import Image

MIN_SCORE = 0.45
MAX_IOU = 0.45


def area(boxes: np.ndarray) -> np.ndarray:
    return (boxes[..., 2:] - boxes[..., :2]).clip(0).prod(-1)


session = onnxruntime.InferenceSession(sys.argv[1], providers=["CPUExecutionProvider"])
metadata = {key: json.loads(value) for key, value in session.get_modelmeta().custom_metadata_map.items()}
image = Image.open(sys.argv[2]).convert("RGB")
pixels = np.asarray(image.resize((384, 640), Image.Resampling.BICUBIC), np.float32) / 255
heads = session.run(None, {"image": pixels.transpose(2, 0, 1)[None]})

found = []
for head, anchors in zip(heads, metadata["anchors"], strict=True):
    values = 1 / (1 + np.exp(-head.reshape(3, -1, *head.shape[2:])))
    scores = values[:, 4:5] * values[:, 5 : 5 + len(metadata["classes"])]
    for anchor, kind, row, column in np.argwhere(scores >= MIN_SCORE):
        own = values[anchor, :, row, column]
        centre = (2 * own[:2] - 0.5 + [column, row]) * 640 / head.shape[2]
        half = 2 * own[2:4] ** 2 * anchors[anchor]
        box = np.concatenate([centre - half, centre + half]) * image.height / 640
        found.append((float(scores[anchor, kind, row, column]), metadata["classes"][kind], box))

kept = []
for score, name, box in sorted(found, key=lambda element: -element[0]):
    better = np.array([element["box"] for element in kept if element["class"] == name]).reshape(-1, 4)
    shared = area(np.concatenate([np.maximum(better[:, :2], box[:2]), np.minimum(better[:, 2:], box[2:])], 1))
    if not (shared > MAX_IOU * (area(better) + area(box) - shared)).any():
        kept.append({"class": name, "score": score, "box": box.tolist()})
print(json.dumps({"elements": kept}))
