"""Runs an exported network: NETWORK IMAGE OUTPUTS RUNS. Prints the median time in milliseconds.

IMAGE holds raw RGB rows. OUTPUTS gets every head's values, channels last.
"""

import statistics
import sys
import timeit

import numpy as np
import onnx
import onnxruntime

network, image, outputs, runs = sys.argv[1:]
onnx.checker.check_model(network, full_check=True)
session = onnxruntime.InferenceSession(network, providers=["CPUExecutionProvider"])
[port] = session.get_inputs()
assert port.shape == [1, 3, 640, 384], port.shape
pixels = np.fromfile(image, np.uint8).reshape(1, 640, 384, 3).transpose(0, 3, 1, 2)
feed = {port.name: np.ascontiguousarray(pixels / 255, np.float32)}
heads = session.run(None, feed)
np.concatenate([head.transpose(0, 2, 3, 1).ravel() for head in heads]).astype("<f4").tofile(outputs)
print(1000 * statistics.median(timeit.repeat(lambda: session.run(None, feed), number=1, repeat=int(runs))))
