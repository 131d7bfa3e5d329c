"""Runs an exported network: ENGINE NETWORK IMAGE OUTPUTS RUNS. Prints the median time in milliseconds.

IMAGE holds raw RGB rows. OUTPUTS gets every head's values, channels last. Each engine has its defaults,
and as many threads as there are processors.
"""

import contextlib
import os
import statistics
import sys
import timeit
from collections.abc import Callable

import numpy as np
import onnx

Run = Callable[[np.ndarray], list[np.ndarray]]


def onnx_runtime(network: str) -> Run:
    import onnxruntime

    session = onnxruntime.InferenceSession(network, providers=["CPUExecutionProvider"])
    [port] = session.get_inputs()
    assert port.shape == [1, 3, 640, 384], port.shape
    return lambda image: session.run(None, {port.name: image})


def open_vino(network: str, sample: np.ndarray | None = None) -> Run:
    """With a sample of its input, it is quantised to int8."""
    # Its converter reports usage over the network as it is imported.
    sys.modules["openvino.tools.ovc"] = None
    import openvino

    settings = {"PERFORMANCE_HINT": "LATENCY", "INFERENCE_NUM_THREADS": len(os.sched_getaffinity(0))}
    if os.environ.get("ONEDNN_MAX_CPU_ISA") == "AVX2":
        # It would still choose bf16 where the processor has it, and then find no kernel.
        settings["INFERENCE_PRECISION_HINT"] = "f32"
    model = openvino.Core().read_model(network)
    if sample is not None:
        # This turns its reports of usage off.
        os.environ["NNCF_CI"] = "1"
        import nncf

        with contextlib.redirect_stdout(sys.stderr):
            model = nncf.quantize(model, nncf.Dataset([sample]), subset_size=1)
    request = openvino.Core().compile_model(model, "CPU", settings).create_infer_request()
    return lambda image: list(request.infer(image, share_inputs=True, share_outputs=True).values())


engine, network, image, outputs, runs = sys.argv[1:]
onnx.checker.check_model(network, full_check=True)
pixels = np.fromfile(image, np.uint8).reshape(1, 640, 384, 3).transpose(0, 3, 1, 2)
planes = np.ascontiguousarray(pixels / 255, np.float32)
run = onnx_runtime(network) if engine == "ONNX Runtime" else open_vino(network, planes if "int8" in engine else None)
np.concatenate([head.transpose(0, 2, 3, 1).ravel() for head in run(planes)]).astype("<f4").tofile(outputs)
print(1000 * statistics.median(timeit.repeat(lambda: run(planes), number=1, repeat=int(runs))))
