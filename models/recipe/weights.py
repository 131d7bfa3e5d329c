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
KIT_SCREENS, HARD_SCREENS = 2400, 1600


def main(tapsight: Path, data: Path, work: Path) -> None:
    gui8, packages = data / "gui8", work / "node_modules"
    rendered, hard, labelled = work / "kits", work / "hard", work / "recent"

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
    for folder, count in (rendered, KIT_SCREENS), (hard, HARD_SCREENS):
        if not (folder / "labels.json").exists():
            kits.main(packages, gui8, folder, count, is_hard=folder == hard)
    teacher = train(
        "teacher", start, [rendered], "--images 8000 --made-up 0.1 --pasted 0.25 --photographed 0.08 --seed 11"
    )
    if not (labelled / "labels.json").exists():
        recent.main(tapsight, teacher, labelled, data / "recent/train", data / "recent/unlabelled")
    student = train(
        "student",
        teacher,
        [gui8, gui8, rendered, labelled, labelled],
        "--images 18000 --rate 0.35 --made-up 0.12 --pasted 0.25 --photographed 0.08 --seed 12",
    )
    final = train(
        "final",
        student,
        [gui8, gui8, hard, hard, labelled, labelled],
        "--images 21000 --rate 0.25 --made-up 0.1 --pasted 0.2 --photographed 0.07 --seed 13",
    )
    shutil.copyfile(final, MODELS / DETECTOR)
    icons.main(packages, MODELS / "icons.safetensors")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
