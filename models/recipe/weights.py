"""Makes both built-in models: weights.py TAPSIGHT DATA WORK. `cargo xtask weights DATA` runs this.

Each stage leaves its result in WORK and is skipped the next time, and a training that was cut short is resumed.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import icons
import kits
import recent
import training_set

MODELS = Path(__file__).parents[1]
DETECTOR = "yolov5-mgc-nano.safetensors"
# The commit whose weights the training starts from.
START = "1e1201e"
KIT_SCREENS = 2400


def main(tapsight: Path, data: Path, work: Path) -> None:
    gui8, packages = data / "gui8", work / "node_modules"
    rendered, labelled = work / "kits", work / "recent"

    def train(name: str, start: Path, folders: list[Path], options: str) -> Path:
        screens, model = work / name, work / f"{name}.safetensors"
        if not model.exists():
            training_set.main(gui8, screens, *folders)
            is_begun = model.with_suffix(".safetensors.checkpoint").exists()
            plan = ["--resume"] if is_begun else ["--from", start, *options.split()]
            subprocess.run([tapsight, "train", screens, "--out", model, *plan], check=True)
        return model

    start = work / "start.safetensors"
    start.write_bytes(subprocess.check_output(["git", "show", f"{START}:./{DETECTOR}"], cwd=MODELS))
    if not (rendered / "labels.json").exists():
        kits.main(packages, gui8, rendered, KIT_SCREENS)
    teacher = train(
        "teacher", start, [rendered], "--images 8000 --made-up 0.1 --pasted 0.25 --photographed 0.08 --seed 11"
    )
    if not (labelled / "labels.json").exists():
        recent.main(tapsight, teacher, labelled, data / "recent/train", data / "recent/unlabelled")
    final = train(
        "final",
        teacher,
        [gui8, gui8, rendered, labelled, labelled],
        "--images 18000 --rate 0.35 --made-up 0.12 --pasted 0.25 --photographed 0.08 --seed 12",
    )
    shutil.copyfile(final, MODELS / DETECTOR)
    icons.main(packages, MODELS / "icons.safetensors")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
