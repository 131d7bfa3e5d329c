"""Renders screens of real UI kits in Chromium, with exact labels: kits.py NODE_MODULES GUI8 OUT COUNT [hard]"""

import base64
import io
import json
import random
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from faker import Faker
from icon_sets import icons
from PIL import Image
from playwright.sync_api import Browser, Page, Playwright, Route, sync_playwright
from training_set import Box, gui8_boxes, save_labels

LANGUAGES = ["en_US", "zh_CN", "ja_JP", "de_DE", "ru_RU", "fr_FR", "ar_AA", "pl_PL", "th_TH", "el_GR"]
# In CSS pixels.
PHONES = [(360, 640), (360, 740), (360, 800), (375, 667), (384, 640), (390, 844), (393, 851), (412, 915), (430, 932)]
KITS = ["ionic-md", "ionic-ios", "mdui", "vant", "tdesign", "quasar", "plain", "plain"]
# These are drawn more often, as they are in apps.
COMMONEST = ["more", "more", "more", "close", "add", "search", "share", "down", "forward", "favourite", "edit"]
# Levels by which a pixel changes when its ink is hidden.
MIN_INK = 14
# gui8's boxes leave about this many pixels around the ink.
MARGIN = 1.5
PHOTOS = 300
HARD_SEED = 100_000


def photos(gui8: Path) -> Iterator[bytes]:
    """The Images of the training screens that are photographs, and hold no other element."""
    for path in sorted((gui8 / "images/train").iterdir()):
        screen = Image.open(path).convert("RGB")
        boxes = gui8_boxes(gui8, "train", path)
        for box in boxes:
            x0, y0, x1, y1 = box.corners
            if box.name != "Image" or min(x1 - x0, y1 - y0) < 70 or sum(box.overlap(other) > 0 for other in boxes) > 1:
                continue
            crop = screen.crop((x0 + 2, y0 + 2, x1 - 2, y1 - 2))
            if max((crop.convert("L")).histogram()) < 0.06 * crop.width * crop.height:
                crop.save(file := io.BytesIO(), "JPEG", quality=90)
                yield file.getvalue()


def stock(node_modules: Path, photo_count: int) -> dict[str, Any]:
    named = defaultdict(list)
    for icon in icons(node_modules):
        named[icon.name].append(icon.svg)
    others = random.sample(named.pop(None), 3000)
    common = [random.choice(named[name]) for name in [*named, *COMMONEST * 3] * 25]
    Faker.seed(0)
    words = {language: Faker(language).words(600) for language in LANGUAGES}
    pictures = [f"/photos/{number}" for number in range(photo_count)]
    return {"words": words, "commonIcons": common, "icons": others, "named": named, "photos": pictures}


def launch(playwright: Playwright) -> Browser:
    flags = ["--disable-lcd-text", "--font-render-hinting=none", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


def open_kit(browser: Browser, node_modules: Path, pictures: list[bytes], kit: str, given: dict[str, Any]) -> Page:
    def serve(route: Route) -> None:
        path = route.request.url.split("/", 3)[3]
        if path.startswith("photos/"):
            route.fulfill(body=pictures[int(path.split("/")[1])], content_type="image/jpeg")
        elif (node_modules / path).is_file():
            route.fulfill(path=node_modules / path)
        else:
            route.fulfill(body="<!doctype html><meta charset=utf-8><body>", content_type="text/html")

    page = browser.new_page()
    page.route("**", serve)
    page.goto("http://kits.invalid/")
    bundle = [
        node_modules / ".bin/esbuild",
        Path(__file__).with_name("page") / "main.ts",
        "--bundle",
        "--log-level=error",
    ]
    page.add_script_tag(content=subprocess.check_output(bundle, text=True))
    page.evaluate("([kit, stock]) => recipe.load(kit, JSON.parse(stock))", [kit, json.dumps(given)])
    return page


def tightened(labels: list[dict[str, Any]], ink: np.ndarray, is_hard: bool) -> list[Box]:
    boxes = []
    for label in sorted(labels, key=lambda label: label["fit"] == "rest"):
        x0, y0, x1, y1 = label["box"]
        if label["fit"] in ("ink", "rest"):
            left, top = round(x0), round(y0)
            part = ink[top : round(y1), left : round(x1)]
            rows, columns = np.nonzero(part > MIN_INK)
            if rows.size < 4 or part.max() < 2 * MIN_INK:
                continue
            part[:] = 0
            x0, x1 = left + columns.min() - MARGIN, left + columns.max() + 1 + MARGIN
            y0, y1 = top + rows.min() - MARGIN, top + rows.max() + 1 + MARGIN
        box = Box(label["class"], (float(x0), float(y0), float(x1), float(y1)), label["on"])
        # A thin icon is first learnt by a thicker box, and the hard examples then teach its true one.
        boxes.append((box.thickened() if box.name == "Icon" and not is_hard else box, label["fit"]))
    fitted = [box for box, fit in boxes if fit != "content"]
    for group in (box for box, fit in boxes if fit == "content"):
        held = np.array([box.corners for box in fitted if group.overlap(box) > 0.7 * box.area()])
        if len(held) > 1:
            fitted.append(Box("Button", (*held[:, :2].min(0) - 2, *held[:, 2:].max(0) + 2)))
    return fitted


def render(page: Page, seeds: range, is_hard: bool, out: Path) -> Iterator[tuple[Path, list[Box]]]:
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 1000})

    def screenshot() -> Image.Image:
        reply = session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return Image.open(io.BytesIO(base64.b64decode(reply["data"]))).convert("RGB")

    for seed in seeds:
        choices = random.Random(seed)
        width, height = choices.choice(PHONES)
        page.set_viewport_size({"width": width, "height": height})
        labels = page.evaluate("([seed, isHard]) => recipe.draw(seed, isHard)", [seed, is_hard])
        screen = screenshot()
        page.evaluate("recipe.hideInk()")
        ink = np.abs(np.asarray(screen, np.int16) - np.asarray(screenshot())).max(axis=2)
        screen.save(path := out / f"kit-{seed}.jpg", quality=choices.randint(60, 95))
        yield path, tightened(labels, ink, is_hard)


def main(node_modules: Path, gui8: Path, out: Path, count: int, is_hard: bool) -> None:
    random.seed(0)
    out.mkdir(parents=True, exist_ok=True)
    pictures = [picture for picture, _ in zip(photos(gui8), range(PHOTOS))]
    given = stock(node_modules, len(pictures))
    screens = []
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for first, kit in enumerate(KITS):
            page = open_kit(browser, node_modules, pictures, kit, given)
            start = HARD_SEED if is_hard else 0
            screens += render(page, range(start + first, start + count, len(KITS)), is_hard, out)
            page.close()
            print(f"Rendered {kit}: {len(screens)} of {count} screens", flush=True)
    save_labels(out, screens)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]), "hard" in sys.argv[5:])
