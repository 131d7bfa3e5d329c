"""Trains as `tapsight train` does, in batches of 32 on an NVIDIA GPU, which is what long runs need.

Every design learns from the same screens, and is written to OUT/NAME.safetensors.
"""

import argparse
import fcntl
import itertools
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import torch
from learner import Learner
from network import Network
from torch import Tensor

# As `feed` prints them.
PIXELS, LABELS = (32, 640, 384, 3), (2048, 7)
FEEDS = 6


def batches(feed: list[str], stack: ExitStack) -> Iterator[tuple[Tensor, Tensor]]:
    def read(process: subprocess.Popen) -> tuple[Tensor, Tensor]:
        batch = torch.empty(PIXELS, dtype=torch.uint8, pin_memory=True), torch.empty(LABELS, pin_memory=True)
        for part in batch:
            if process.stdout.readinto(part.numpy().data.cast("B")) < part.nbytes:
                raise EOFError("the feed has stopped")
        return batch

    readers = []
    for first in range(FEEDS):
        process = subprocess.Popen(["nice", *feed, "screens", str(first), str(FEEDS)], stdout=subprocess.PIPE)
        fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, 1 << 20)
        readers.append((stack.enter_context(ThreadPoolExecutor(1)), process))
        stack.callback(process.kill)
    turns = (thread.submit(read, process) for thread, process in itertools.cycle(readers))
    ahead = list(itertools.islice(turns, 3 * FEEDS))

    def following() -> tuple[Tensor, Tensor]:
        ahead.append(next(turns))
        return ahead.pop(0).result()

    return iter(following, None)


def recorded(learner: Learner) -> Callable[[], None]:
    """The step as one graph: launching its thousands of kernels one by one would take longer than they run."""
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        # At a rate of zero. It picks the kernels, and makes the optimiser's memory.
        learner.step()
    torch.cuda.synchronize()
    with torch.cuda.graph(graph, capture_error_mode="thread_local"):
        learner.step()
    return graph.replay


def train(arguments: argparse.Namespace, stack: ExitStack) -> None:
    torch.backends.cudnn.benchmark = torch.backends.cuda.matmul.allow_tf32 = True
    feed = [arguments.feed, arguments.data, arguments.mix]
    stream, files = batches([*feed, str(arguments.seed)], stack), []
    for name, design in json.loads(arguments.designs).items():
        files.append(arguments.out / f"{name}.safetensors")
        seed = design.pop("seed", arguments.seed)
        subprocess.run([*feed, str(seed), "model", json.dumps(design), files[-1]], check=True)
    held = [part.cuda() for part in next(stream)]
    learners = [Learner(Network(file, "cuda"), *held) for file in files]
    replays = [(recorded(learner), torch.cuda.Stream()) for learner in learners]

    steps, began = arguments.images // PIXELS[0], time.monotonic()
    for step, batch in zip(range(1, steps + 1), stream, strict=False):
        spent = max((step - 1) / steps, (time.monotonic() - began) / 60 / arguments.minutes)
        if spent >= 1:
            break
        arrived = [part.cuda(non_blocking=True) for part in batch]
        torch.cuda.synchronize()
        for room, part in zip(held, arrived, strict=True):
            room.copy_(part)
        for learner, (replay, queue) in zip(learners, replays, strict=True):
            learner.schedule(step, spent)
            queue.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(queue):
                replay()
        if step % 250 == 0:
            losses = [round(learner.loss.item(), 3) for learner in learners]
            print(f"{step * PIXELS[0]} images in {time.monotonic() - began:.0f} s, loss {losses}", flush=True)
    torch.cuda.synchronize()
    print(f"Ended at {step * PIXELS[0]} images in {time.monotonic() - began:.0f} s")
    for learner, file in zip(learners, files, strict=True):
        learner.network.save(learner.average, file)
        file.with_suffix(".onnx").unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feed", help="the built example `feed`")
    parser.add_argument("data")
    parser.add_argument("out", type=Path)
    parser.add_argument("--images", type=int, required=True)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="end sooner if this runs out first")
    parser.add_argument("--mix", default="{}", help='as {"made_up": 0.4, "pasted": 0.5, "photographed": 0.2}')
    parser.add_argument("--designs", default='{"model": {}}', help='by name, as {"plain": {"cbam": false}}')
    parser.add_argument("--seed", type=int, default=0)
    with ExitStack() as resources:
        train(parser.parse_args(), resources)
