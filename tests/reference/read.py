"""Reads all text of some images with RapidOCR, whose default models are PP-OCRv6 small on ONNX Runtime: IMAGE..."""

import sys

from rapidocr import RapidOCR

# Screens are upright, so it is spared its check of each line's direction.
engine = RapidOCR(params={"Global.use_cls": False, "Global.log_level": "error"})
for image in sys.argv[1:]:
    print(engine(image).txts)
