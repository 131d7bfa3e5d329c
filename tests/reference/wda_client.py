"""Drives the demo app through WebDriverAgent with facebook-wda, a client that is not ours: URL BUNDLE."""

import sys

import wda

url, bundle = sys.argv[1:]
client = wda.Client(url)
assert client.status()["state"] == "success" and not client.locked()
session = client.session()
session.app_terminate(bundle)
assert session.app_state(bundle).value == 1 and client.app_current()["bundleId"] == "com.apple.springboard"
session.app_launch(bundle)
assert session.app_state(bundle).value == 4 and client.app_current()["bundleId"] == bundle
assert [side * session.scale for side in session.window_size()] == list(client.screenshot().size)
assert session.appium_settings({"screenshotQuality": 0})["screenshotQuality"] == 0
assert session.device_info()["model"] == "iPhone" and client.source(format="json")["type"] == "Application"
session.send_keys("a")
session.press("home")
assert client.app_current()["bundleId"] != bundle
session.close()
