"""Renders the same pages on other phones, in other kits, themes and fonts, and with other content:
pairs.py NODE_MODULES GUI8 OUT APPS. `cases.jsonl` then says where each target of a first version is in the others.
"""

import base64
import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kits import KITS, PHONES, PHOTOS, launch, open_kit, photos, stock
from playwright.sync_api import Page, sync_playwright

LATER_VERSIONS = 3
TARGETS_PER_APP, TOUCHES_PER_AREA = 10, 2
# In CSS pixels. A touch this far outside a box still hits it.
SLACK = 5

Corners = list[float]
# For each id, the class and the box of each of its labels.
Targets = dict[str, list[tuple[str, Corners]]]


@dataclass(frozen=True)
class Shot:
    name: str
    kit: str
    # Seeds the theme, the font and the kit's style.
    style: int
    phone: tuple[int, int]
    density: float
    version: dict[str, Any]


def shots(app: int) -> Iterator[Shot]:
    """The first version, and then the later ones."""
    rng = random.Random(app)
    plain = {"app": app, "edition": 0, "churn": 0, "scroll": 0, "hasDialog": rng.random() < 0.1}
    first = Shot(f"{app}-0.jpg", rng.choice(KITS), app, rng.choice(PHONES), rng.choice([1.5, 2, 2]), plain)
    yield first
    for edition in range(1, LATER_VERSIONS + 1):
        is_restyled, is_rebuilt = rng.random() < 0.6, rng.random() < 0.5
        changes = {
            "edition": edition,
            "churn": rng.choice([0, 0, 0.06, 0.12, 0.25]),
            "isShuffled": rng.random() < 0.3,
            "hasNewIcons": is_restyled and rng.random() < 0.6,
            "isAnotherPage": rng.random() < 0.15,
            "hasDialog": rng.random() < (0.5 if plain["hasDialog"] else 0.04),
            "scroll": rng.choice([0, 0, 0, rng.randint(20, 160)]),
        }
        later = replace(first, name=f"{app}-{edition}.jpg", version=plain | changes)
        if is_restyled:
            later = replace(later, style=1000 * edition + app, kit=rng.choice(KITS) if is_rebuilt else first.kit)
        yield replace(later, phone=rng.choice(PHONES), density=rng.choice([1.5, 2])) if rng.random() < 0.5 else later


def render(page: Page, all_shots: list[Shot], out: Path) -> Iterator[tuple[str, Targets]]:
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 1000})
    for shot in all_shots:
        metrics = {"width": shot.phone[0], "height": shot.phone[1], "deviceScaleFactor": shot.density, "mobile": False}
        session.send("Emulation.setDeviceMetricsOverride", metrics)
        labels = page.evaluate("([seed, version]) => recipe.drawVersion(seed, version)", [shot.style, shot.version])
        picture = session.send("Page.captureScreenshot", {"format": "jpeg", "quality": 92, "optimizeForSpeed": True})
        (out / shot.name).write_bytes(base64.b64decode(picture["data"]))
        targets = defaultdict(list)
        for label in labels:
            if label["id"] and (label["class"] == "Others" or not label["id"].endswith(".field")):
                targets[label["id"]].append((label["class"], [shot.density * value for value in label["box"]]))
        yield shot.name, targets


def cases(app: int, targets: dict[str, Targets]) -> Iterator[dict[str, Any]]:
    rng, (first, *later) = random.Random(app), shots(app)
    touchable = [item for item in targets[first.name].items() if ".dialog" in item[0] or not first.version["hasDialog"]]
    # Plain texts are the commonest and the easiest, so they come last.
    ranked = sorted(touchable, key=lambda item: rng.random() + 0.3 * item[0].endswith(".title"))
    areas = [item for item in touchable if ".area" in item[0]]
    for name, labels in ranked[:TARGETS_PER_APP] + TOUCHES_PER_AREA * areas:
        _, (x0, y0, x1, y1) = rng.choice(labels)
        across, down = (rng.uniform(0.2, 0.8) if ".area" in name else rng.uniform(0.45, 0.55) for _ in range(2))
        at = [round(x0 + across * (x1 - x0)), round(y0 + down * (y1 - y0))]
        for shot in later:
            boxes, slack = [box for _, box in targets[shot.name].get(name, [])], SLACK * shot.density
            sides = list(zip(*boxes))
            expect = [min(side) - slack for side in sides[:2]] + [max(side) + slack for side in sides[2:]]
            pair = {"app": app, "id": name, "recorded": first.name, "replayed": shot.name}
            yield pair | {"at": at, "expect": expect or None, "is_value": name.endswith(".value")}


def main(node_modules: Path, gui8: Path, out: Path, apps: int) -> None:
    random.seed(0)
    out.mkdir(parents=True, exist_ok=True)
    pictures = [picture for picture, _ in zip(photos(gui8), range(PHOTOS))]
    given, every = stock(node_modules, len(pictures)), [shot for app in range(apps) for shot in shots(app)]
    targets: dict[str, Targets] = {}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for kit in sorted(set(KITS)):
            page = open_kit(browser, node_modules, pictures, kit, given)
            targets.update(render(page, [shot for shot in every if shot.kit == kit], out))
            page.close()
            print(f"Rendered {kit}: {len(targets)} of {len(every)} screens", flush=True)
    lines = [json.dumps(case) + "\n" for app in range(apps) for case in cases(app, targets)]
    (out / "cases.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]))
