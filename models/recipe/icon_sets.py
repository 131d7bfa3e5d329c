"""Openly licensed icon sets, as SVG, and which of their icons have one of our names."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

STYLES = re.compile(
    r"(-(outline|rounded|sharp|filled|fill|line|solid|regular|bold|light|thin|duotone|1[026]|2[048]|32|48))+$"
)
# Ionicons still has its older names for each platform.
PLATFORM = re.compile(r"^(md|ios|android)-(?=.{3})")
# These would contradict the detector's other classes.
CONTROLS = re.compile(r"radio|check-?box|toggle|switch|^(circle|square|ellipse|stop|record)$|check-square|square-check")
# The sets, and where one means something else by a word than the others do.
RENAMED = {
    "bi": {"list": "menu"},
    "fluent": {
        "navigation": "menu",
        "arrow-forward": "redo",
        "group": "selection",
        "check": "cheque",
        "speaker": "box",
    },
    "heroicons": {"phone": "call"},
    "iconoir": {"phone": "call"},
    "ion": {"alert": "warning"},
    "lucide": {"phone": "call", "delete": "backspace", "group": "selection", "settings-2": "sliders"},
    "material-symbols": {
        "filter": "photos",
        "filter-2": "photos",
        "filter-3": "photos",
        "more": "tag",
        "camera": "lens",
    },
    "ph": {"list": "menu", "phone": "call", "subtract": "shapes", "person": "figure", "gps": "compass"},
    "ri": {"alert": "warning", "phone": "call", "notification": "badge", "speaker-2": "box", "scan": "radar"},
    "tabler": {"phone": "call"},
}
# A triangle is Play's, though some sets call it a caret. The rest skip by seconds.
AMBIGUOUS = re.compile(r"caret-(right|forward)|skip-(forward|back)-10")


class Icon(NamedTuple):
    # The set's own name, without its style.
    stem: str
    name: str | None
    svg: str


def names() -> dict[str, re.Pattern[str]]:
    lines = Path(__file__).with_name("icon_names.txt").read_text().splitlines()
    pairs = (line.split(": ") for line in lines if not line.startswith("#"))
    return {name: re.compile(pattern) for name, pattern in pairs}


def icons(node_modules: Path) -> Iterator[Icon]:
    patterns = names()
    for prefix, renamed in RENAMED.items():
        collection = json.loads((node_modules / "@iconify-json" / prefix / "icons.json").read_text())
        for own, icon in collection["icons"].items():
            stem = STYLES.sub("", PLATFORM.sub("", own) if prefix == "ion" else own)
            stem = renamed.get(stem, stem)
            if CONTROLS.search(stem) or AMBIGUOUS.search(own) or "color" in own:
                continue
            width, height = (icon.get(side, collection.get(side, 16)) for side in ("width", "height"))
            name = next((name for name, pattern in patterns.items() if pattern.fullmatch(stem)), None)
            yield Icon(stem, name, f'<svg viewBox="0 0 {width} {height}">{icon["body"]}</svg>')
