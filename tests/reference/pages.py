"""Renders each section of pages.html into tests/fixtures/pages. Needs playwright, pillow and Chromium."""

import io
import json
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

SCALE = 2
BOXES = """(section, scale) => {
  const { x, y } = section.getBoundingClientRect();
  const box = (rect) => [rect.left - x, rect.top - y, rect.right - x, rect.bottom - y].map((at) => Math.round(at * scale));
  return Object.fromEntries([...section.querySelectorAll("[id]")].map((part) => [part.id, [...part.getClientRects()].map(box)]));
}"""

here = Path(__file__).parent
out, boxes = here.parent / "fixtures/pages", {}
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
    page = browser.new_page(device_scale_factor=SCALE)
    page.set_content((here / "pages.html").read_text(encoding="utf-8"))
    for section in page.locator("section").all():
        name = section.get_attribute("id")
        Image.open(io.BytesIO(section.screenshot())).convert("RGB").save(out / f"{name}.webp", lossless=True, method=6)
        boxes[name] = section.evaluate(BOXES, SCALE)
lines = [f"  {json.dumps(name)}: {json.dumps(own)}" for name, own in boxes.items()]
(out / "boxes.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
