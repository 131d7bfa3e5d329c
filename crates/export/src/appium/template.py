"""Exported from Tapsight, for Appium. Run it with pytest.

APPIUM_URL names the server, and ANDROID_SERIAL or IOS_UDID the phone. TAPSIGHT_VAR_NAME sets the variable `name`.
"""

import os
import re
import time
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from glob import escape, glob

import pytest
from appium import webdriver
from appium.options.android import UiAutomator2Options
from appium.options.ios import XCUITestOptions
from appium.webdriver.common.appiumby import AppiumBy
from selenium.common.exceptions import StaleElementReferenceException


def test_session(phone):
    __tracebackhide__ = False
    # The steps go here.


# The rest is the same in every export. A failure shows none of it, since its arguments may be secrets.
__tracebackhide__ = True

PLATFORM = "android"
IS_IOS = PLATFORM == "ios"
TIMEOUT = 10
PREFIX = "TAPSIGHT_VAR_"
KEYS = {"back": 4, "home": 3, "recents": 187, "enter": 66, "backspace": 67, "tab": 61, "escape": 111, "menu": 82}
KEYS |= {"up": 19, "down": 20, "left": 21, "right": 22, "select": 23, "volume_up": 24, "volume_down": 25}
KEYS |= {"play_pause": 85, "next_track": 87, "previous_track": 88, "power": 26}
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
CONTROLS = "//*[@checkable='true']"
KINDS = {
    **dict.fromkeys(["Switch", "Check Box", "Radio Button"], CONTROLS),
    **dict.fromkeys(["Icon", "Image"], "//*[contains(@class, 'Image')]"),
    "Button": "//*[@clickable='true']",
    "Others": "//*[contains(@class, 'EditText')]",
    "Text": "//*[@text!='']",
}
# The attributes that hold a view's words, its description, its hint and its id.
TEXT, DESCRIPTION, HINT, ID = "text", "content-desc", "hint", "resource-id"
if IS_IOS:
    TEXT, DESCRIPTION, HINT, ID = "value", "label", "placeholderValue", "name"
    CONTROLS = "//*[@type='XCUIElementTypeSwitch']"
    KINDS = {
        **dict.fromkeys(["Switch", "Check Box", "Radio Button"], CONTROLS),
        **dict.fromkeys(["Icon", "Image"], "//*[@type='XCUIElementTypeImage']"),
        "Button": "//*[@type='XCUIElementTypeButton']",
        "Others": "//*[contains(@type, 'Field')]",
        "Text": "//*[@type='XCUIElementTypeStaticText']",
    }


@pytest.fixture
def phone():
    options = XCUITestOptions() if IS_IOS else UiAutomator2Options()
    options.no_reset = True
    if not IS_IOS:
        options.set_capability("appium:settings[disableIdLocatorAutocompletion]", True)
    if serial := os.environ.get("IOS_UDID" if IS_IOS else "ANDROID_SERIAL"):
        options.udid = serial
    driver = webdriver.Remote(os.environ.get("APPIUM_URL", "http://127.0.0.1:4723"), options=options)
    yield Iphone(driver) if IS_IOS else Phone(driver)
    driver.quit()


class Missed(AssertionError):
    """A target did not come, or not as it should be. Only this makes an optional step skip."""


@dataclass
class Target:
    id: str | None = None
    id_matches: str | None = None
    description: str | None = None
    text: str | None = None
    contains: str | None = None
    matches: str | None = None
    kind: str | None = None
    enabled: bool | None = None
    selected: bool | None = None
    checked: bool | None = None
    near: "str | Target | None" = None
    above: "Target | None" = None
    below: "Target | None" = None
    left_of: "Target | None" = None
    right_of: "Target | None" = None
    within: "Target | None" = None
    around: "Target | None" = None
    index: int | None = None
    at: tuple | None = None  # In shares of the screen.

    def is_place(self):
        return self == Target(at=self.at)

    def __str__(self):
        return ", ".join(f"{key} “{value}”" for key, value in vars(self).items() if value is not None)


class View:
    def __init__(self, element):
        rect = element.rect
        self.element, self.x0, self.y0, self.height = element, rect["x"], rect["y"], max(rect["height"], 1)
        self.x1, self.y1 = self.x0 + rect["width"], self.y0 + self.height
        self.middle = ((self.x0 + self.x1) // 2, (self.y0 + self.y1) // 2)
        self.area = rect["width"] * self.height

    def holds(self, point):
        return self.x0 <= point[0] <= self.x1 and self.y0 <= point[1] <= self.y1

    def words(self):
        return self.element.text or self.element.get_attribute(DESCRIPTION) or ""

    def has(self, state):
        if IS_IOS and state == "checked":
            return self.element.get_attribute("value") == "1"
        if IS_IOS and state == "clickable":
            return self.element.get_attribute("type") == "XCUIElementTypeButton"
        return self.element.get_attribute(state) == "true"

    def remoteness(self, label, recorded):
        """What is in the label's row comes before what is just under or over it. Nothing else is near."""
        across = max(self.x0 - label.x1, label.x0 - self.x1, 0)
        down = max(self.y0 - label.y1, label.y0 - self.y1)
        if down < 0:
            return 0, abs(self.middle[0] - recorded[0]) if recorded else across
        reach = 6 if self.y0 > label.y0 else 1.5
        return (1, down) if across < label.height and down < reach * label.height else None

    def gap(self, side, other):
        """How far it is on that side of `other`, if it is there."""
        level = self.y0 < other.y1 and other.y0 < self.y1
        gaps = {"above": other.y0 - self.y1, "below": self.y0 - other.y1}
        gaps |= {"left_of": other.x0 - self.x1, "right_of": self.x0 - other.x1} if level else {}
        return (gaps[side],) if gaps.get(side, -1) >= 0 else None


class Phone:
    def __init__(self, driver):
        self.driver, self.values = driver, {}

    def value(self, name, default=None):
        value = self.values.get(name, os.environ.get(PREFIX + name.upper(), default))
        if value is None:
            pytest.fail(f"${{{name}}} has no value. Give it in {PREFIX}{name.upper()}")
        return value

    def set(self, name, value):
        self.values[name] = value

    def is_on(self, platform):
        return self.driver.capabilities["platformName"].lower() == platform

    def passes(self, check, *arguments):
        with suppress(Missed):
            check(*arguments)
            return True
        return False

    def tap(self, target, timeout=TIMEOUT):
        self.mobile("clickGesture", **dict(zip("xy", self.point(target, timeout))))

    def double_tap(self, target, timeout=TIMEOUT):
        self.mobile("doubleClickGesture", **dict(zip("xy", self.point(target, timeout))))

    def long_press(self, target, timeout=TIMEOUT):
        self.mobile("longClickGesture", duration=800, **dict(zip("xy", self.point(target, timeout))))

    def swipe(self, target, by, milliseconds, timeout=TIMEOUT):
        start = self.point(target, timeout)
        self.driver.swipe(*start, *self.pixels(by, start), milliseconds)

    def drag(self, target, to, timeout=TIMEOUT):
        (x0, y0), (x1, y1) = self.point(target, timeout), self.point(to, timeout)
        self.mobile("dragGesture", startX=x0, startY=y0, endX=x1, endY=y1)

    def scroll_to(self, target, direction, turn=None, timeout=TIMEOUT):
        if turn:
            with suppress(Missed):
                self.scroll_to(target, direction, timeout=timeout)
        x, y = DIRECTIONS[turn or direction]

        def attempt():
            if not self.find(target):
                self.swipe(Target(at=(0.5 + x / 6, 0.5 + y / 6)), (-x / 3, -y / 3), 600)
                self.miss(f"{target}: scrolling did not bring it")

        retry(attempt, timeout)

    def type(self, text):
        for piece in filter(None, re.split(r"\r*([\n\t])", text)):
            if piece in ("\n", "\t"):
                self.press("enter" if piece == "\n" else "tab")
            else:
                self.mobile("type", text=piece)

    def clear(self):
        self.driver.switch_to.active_element.clear()

    def press(self, key):
        self.mobile("pressKey", keycode=KEYS[key])

    def hide_keyboard(self):
        if self.driver.execute_script("mobile: isKeyboardShown", {}):
            self.press("back")

    def wait(self, seconds):
        time.sleep(seconds)

    def assert_true(self, value):
        if re.fullmatch(r"|false|no|off|undefined|null|0+\.?0*", value.strip().lower()):
            self.miss(f"“{value}” is not true")

    def assert_never(self, target, seconds, timeout=TIMEOUT):
        if self.passes(self.assert_visible, target, seconds):
            self.miss(f"{target}: it appeared")
        self.assert_absent(target, timeout)

    def assert_visible(self, target, timeout=TIMEOUT):
        retry(lambda: self.find(target) or self.miss(f"{target}: it is not on the screen"), timeout)

    def assert_absent(self, target, timeout=TIMEOUT):
        retry(lambda: self.find(target) and self.miss(f"{target}: it is on the screen"), timeout)

    def assert_text(self, target, expected, timeout=TIMEOUT):
        self.words(target, lambda words: "".join(words.split()) == "".join(expected.split()), timeout)

    def assert_matches(self, target, pattern, timeout=TIMEOUT):
        self.words(target, re.compile(pattern).fullmatch, timeout)

    def assert_state(self, target, wanted, timeout=TIMEOUT):
        def attempt():
            state = "on" if self.control(target).has("checked") else "off"
            if state != wanted:
                self.miss(f"{target}: it is {state}, not {wanted}")

        retry(attempt, timeout)

    def read(self, target, name, timeout=TIMEOUT):
        self.values[name] = self.words(target, bool, timeout)

    def screenshot(self, name):
        assert self.driver.save_screenshot(f"{name}.png"), f"cannot write {name}.png"

    def launch(self, app):
        self.stop(app)
        self.bring_up(app)

    def bring_up(self, app):
        self.mobile("activateApp", appId=app)

    def stop(self, app):
        self.mobile("terminateApp", appId=app, timeout=1000 * TIMEOUT)

    def clear_data(self, app):
        self.mobile("clearApp", appId=app)

    def grant(self, app, *permissions, action="grant"):
        named = "all" if "all" in permissions else list(permissions)
        self.mobile("changePermissions", appPackage=app, permissions=named, action=action)

    def revoke(self, app, *permissions):
        self.grant(app, *permissions, action="revoke")

    def rotate(self, quarter_turns):
        self.driver.orientation = "LANDSCAPE" if quarter_turns % 2 else "PORTRAIT"

    def locate(self, *place):
        self.mobile("setGeolocation" if place else "resetGeolocation", **dict(zip(("latitude", "longitude"), place)))

    def dark_theme(self, on):
        self.mobile("setUiMode", mode="night", value="yes" if on else "no")

    def airplane_mode(self, on):
        self.mobile("setConnectivity", airplaneMode=on)

    def open_link(self, url):
        self.mobile("deepLink", url=f"$'{escaped(url)}'")

    def install(self, apk, session_folder):
        path = os.path.abspath(apk) if is_given(apk) else os.path.join(session_folder, apk)
        if os.path.isdir(path):
            apks = sorted(glob(os.path.join(escape(path), "*.apk")))
            self.mobile("installMultipleApks", apks=apks, options={"allowTestPackages": True})
        else:
            self.mobile("installApp", appPath=path, allowTestPackages=True)

    def miss(self, why):
        raise Missed(discreet(why))

    def mobile(self, command, **arguments):
        try:
            self.driver.execute_script(f"mobile: {command}", arguments)
        except Exception as error:  # noqa: BLE001 - Any traceback from here would show the arguments.
            raise AssertionError(discreet(f"{command}: {error}")) from None

    def pixels(self, shares, start=(0, 0)):
        size = self.driver.get_window_size()
        sides = (size["width"], size["height"])
        return [min(max(round(at + share * side), 0), side - 1) for at, share, side in zip(start, shares, sides)]

    def point(self, target, timeout):
        return self.pixels(target.at) if target.is_place() else retry(lambda: self.only(target).middle, timeout)

    def words(self, target, are_wanted, timeout):
        def attempt():
            words = self.only(target).words()
            return words if are_wanted(words) else self.miss(f"{target}: it says “{words}”")

        return retry(attempt, timeout)

    def only(self, target):
        """The one view that is meant. Of those with one text, a button beats a label, and that a picture."""
        views = innermost(self.find(target))
        if len(views) > 1 and target.at:
            recorded = self.pixels(target.at)
            views = [view for view in views if view.holds(recorded)] or views
        if len(views) > 1:
            views = [view for view in views if view.has("clickable")] or views
        if len(views) > 1 and target.text:
            views = [view for view in views if view.element.text] or views
        if len({view.middle for view in views}) != 1:
            self.miss(f"{target}: " + (f"{len(views)} views match it" if views else "it is not on the screen"))
        return views[0]

    def control(self, target):
        """The target itself, or else the one control in its row. Any other view would pass for off."""
        found = self.find(target) or self.miss(f"{target}: it is not on the screen")
        controls = self.views(AppiumBy.XPATH, CONTROLS)
        own = [view for view in controls if any(view.element == o.element for o in found)]
        views = innermost(own or [view for view in controls if any(view.y0 < o.y1 and o.y0 < view.y1 for o in found)])
        if len(views) != 1:
            self.miss(f"{target}: " + (f"{len(views)} controls belong to it" if views else "no control belongs to it"))
        return views[0]

    def find(self, target):
        views = self.subjects(target)
        for state in ("enabled", "selected", "checked"):
            if (wanted := getattr(target, state)) is not None:
                views = [view for view in views if view.has(state) == wanted]
        if target.within:
            areas = [self.area(anchor, target.within) for anchor in self.find(target.within)]
            views = [view for view in views if any(area.holds(view.middle) for area in areas)]
        if target.around:
            views = [view for view in views if any(view.holds(inner.middle) for inner in self.find(target.around))]
        for side in ("near", "above", "below", "left_of", "right_of"):
            if getattr(target, side) is not None:
                views = self.related(views, side, target)
        if target.index is None:
            return views
        return sorted(innermost(views), key=lambda view: (view.y0, view.x0))[target.index : target.index + 1 or None]

    def subjects(self, target):
        if target.description is not None:
            return self.views(AppiumBy.ACCESSIBILITY_ID, target.description)
        if target.id is not None or target.id_matches is not None:
            views = self.identified(target)
            if target.text is not None:
                views = [view for view in views if squeezed(view.words()) == squeezed(target.text)]
        else:
            kind = KINDS.get(target.kind, KINDS["Text"])
            views = self.views(AppiumBy.XPATH, kind if target.text is None else saying(target.text))
        if target.contains is not None:
            views = [view for view in views if squeezed(target.contains) in squeezed(view.words())]
        if target.matches is not None:
            views = [view for view in views if re.fullmatch(target.matches, view.words())]
        return [view for view in views if not target.is_place() or view.holds(self.pixels(target.at))]

    def identified(self, target):
        """An id may leave out its package."""
        if target.id is not None:
            ending = f"//*[substring-after(@resource-id, ':id/')={literal(target.id)}]"
            return self.views(AppiumBy.ID, target.id) or self.views(AppiumBy.XPATH, ending)
        whole = re.compile(
            f"(?:.*:id/)?(?:{target.id_matches.removeprefix('(?i)')})",
            re.IGNORECASE * target.id_matches.startswith("(?i)"),
        )
        views = self.views(AppiumBy.XPATH, f"//*[@{ID}!='']")
        return [view for view in views if whole.fullmatch(view.element.get_attribute(ID))]

    def area(self, view, target):
        """A text stands for the smallest view that holds more than it."""
        around = [other for other in self.views(AppiumBy.XPATH, "//*[*]") if other.holds(view.middle)]
        larger = [other for other in around if other.area > view.area and target.id is None]
        return min(larger, key=lambda other: other.area, default=view)

    def related(self, views, side, target):
        """The nearest on that side, or all of them if they are to be counted."""
        other, recorded = getattr(target, side), target.at and self.pixels(target.at)
        ranked = [
            (gap, view)
            for anchor in self.find(Target(text=other) if isinstance(other, str) else other)
            for view in views
            # A switch may be its own label.
            if view.element != anchor.element or target.kind in KINDS.keys() - {"Text"}
            if (gap := view.remoteness(anchor, recorded) if side == "near" else view.gap(side, anchor))
        ]
        least = min((gap for gap, _ in ranked), default=None)
        return [
            view
            for view in views
            if any(own is view and (gap == least or target.index is not None) for gap, own in ranked)
        ]

    def views(self, by, value):
        return [View(element) for element in self.driver.find_elements(by, value)]


class Iphone(Phone):
    """What XCUITest does in another way. It clears data, installs and grants only on a simulator."""

    def tap(self, target, timeout=TIMEOUT):
        self.mobile("tap", **dict(zip("xy", self.point(target, timeout))))

    def double_tap(self, target, timeout=TIMEOUT):
        self.mobile("doubleTap", **dict(zip("xy", self.point(target, timeout))))

    def long_press(self, target, timeout=TIMEOUT):
        self.mobile("touchAndHold", duration=1, **dict(zip("xy", self.point(target, timeout))))

    def drag(self, target, to, timeout=TIMEOUT):
        (x0, y0), (x1, y1) = self.point(target, timeout), self.point(to, timeout)
        self.mobile("dragFromToForDuration", duration=1, fromX=x0, fromY=y0, toX=x1, toY=y1)

    def type(self, text):
        self.driver.switch_to.active_element.send_keys(text.replace("\r", ""))

    def press(self, key):
        if typed := {"enter": "\n", "tab": "\t", "backspace": "\b"}.get(key):
            self.type(typed)
        elif key != "back":
            self.mobile("pressButton", name=key.replace("_", ""))
        elif self.driver.execute_script("mobile: isKeyboardShown", {}):
            self.mobile("hideKeyboard", keys=["Done"])
        else:
            self.swipe(Target(at=(0, 0.5)), (0.7, 0), 300)

    def bring_up(self, app):
        self.mobile("activateApp", bundleId=app)

    def stop(self, app):
        self.mobile("terminateApp", bundleId=app)

    def clear_data(self, app):
        self.mobile("clearApp", bundleId=app)

    def grant(self, app, *permissions, action="grant"):
        access = dict.fromkeys(permissions, "yes" if action == "grant" else "no")
        self.mobile("setPermission", bundleId=app, access=access)

    def locate(self, *place):
        command = "setSimulatedLocation" if place else "resetSimulatedLocation"
        self.mobile(command, **dict(zip(("latitude", "longitude"), place)))

    def dark_theme(self, on):
        self.mobile("setAppearance", style="dark" if on else "light")

    def open_link(self, url):
        self.mobile("deepLink", url=url)

    def install(self, apk, session_folder):
        self.mobile("installApp", app=os.path.abspath(apk) if is_given(apk) else os.path.join(session_folder, apk))

    def views(self, by, value):
        """Its tree also holds what is scrolled away or covered."""
        return [view for view in super().views(by, value) if view.has("visible")]


def innermost(views):
    return [view for view in views if not any(view.holds(o.middle) and o.area < view.area for o in views)]


def retry(attempt, timeout):
    """Only a search is ever made again, never a tap."""
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        with suppress(Missed, StaleElementReferenceException):
            return attempt()
        time.sleep(0.2)
    return attempt()


def attempts(count):
    """Contexts to try steps in, until they pass in one. Only the last lets a failure through."""
    failures = []

    @contextmanager
    def forgiving():
        try:
            yield
        except AssertionError as failure:
            failures.append(failure)

    while len(failures) < count - 1:
        before = len(failures)
        yield forgiving()
        if len(failures) == before:
            return
    yield nullcontext()


def rounds(most, holds):
    for _ in range(most):
        if not holds():
            return
        yield
    if holds():
        pytest.fail(f"The condition still holds after {most} rounds")


def saying(text):
    """An XPath to the views that say just `text`, but for case and spaces."""
    wanted = "".join(lower(letter) for letter in text if not letter.isspace())
    capitals = sorted({c for letter in text for c in (letter, letter.upper()) if len(c) == 1 and lower(c) != c})
    spaces = sorted({*" \u00a0\u202f\n", *filter(str.isspace, text)})
    old, new = literal("".join(capitals + spaces)), literal("".join(map(lower, capitals)))
    tests = [f"translate(@{name}, {old}, {new})={literal(wanted)}" for name in (TEXT, DESCRIPTION, HINT)]
    return f"//*[{' or '.join(tests)}]" if wanted else "//*[@text!=@text]"


def squeezed(text):
    return "".join(text.casefold().split())


def lower(letter):
    return letter.lower()[0]


def literal(text):
    """XPath has no escapes, so an apostrophe needs a string of its own."""
    return "concat('" + text.replace("'", "', \"'\", '") + "')" if "'" in text else f"'{text}'"


def escaped(text):
    """For $'...' in the phone's shell, to which Appium passes a link with only its & escaped."""
    return re.sub(rb"[^\w:/.-]", lambda sign: b"\\%03o" % sign[0][0], text.encode()).decode()


def given():
    return {name: value for name, value in os.environ.items() if name.startswith(PREFIX) and value}


def is_given(value):
    return value in given().values()


def discreet(message):
    for name, value in sorted(given().items(), key=lambda item: -len(item[1])):
        message = message.replace(value, f"${{{name}}}").replace(escaped(value), f"${{{name}}}")
    return message
