"""Reads a flow as Maestro's parser would, and prints as JSON what its commands come to.

    maestro.py FLOW [TEXT...]

Each `${...}` is run by Node, with this environment's MAESTRO_ variables. Each `text` and `id` of a selector
becomes the list of the TEXTs that it matches, and `copyTextFrom` copies the first of those.

The tables hold the commands and fields that exports use, with the types that they have in the classes of
mobile-dev-inc/Maestro, maestro-orchestra/src/main/java/maestro/orchestra/yaml. The scripts follow
util/Env.kt and GraalJsEngine.kt, and the matching Filters.kt. Anything else is refused.
"""

import json
import os
import re
import subprocess
import sys

import yaml

EVALUATE = """
const { script, names } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const scope = new Proxy(names, { has: (_, name) => name in names || !(name in globalThis) });
const value = String(new Function("scope", `with (scope) return (${script})`)(scope));
console.log(JSON.stringify([value, names.output]));
"""
NAMES = {name: value for name, value in os.environ.items() if name.startswith("MAESTRO_")}
NAMES |= {"output": {}, "maestro": {}}


def of_type(kind):
    def check(value):
        assert type(value) is kind, f"{value!r} is no {kind.__name__}"
        return value

    return check


def one_of(*words):
    def check(value):
        assert value in words, f"{value!r} is none of {words}"
        return value

    return check


def fields(required, **optional):
    def check(value):
        known = required | optional
        assert set(required) <= set(of_type(dict)(value)) <= set(known), f"{value} does not fit {list(known)}"
        return {key: known[key](field) for key, field in value.items()}

    return check


def evaluate(match):
    request = json.dumps({"script": match[1], "names": NAMES})
    reply = subprocess.run(["node", "-e", EVALUATE], input=request, stdout=subprocess.PIPE, text=True, check=True)
    value, NAMES["output"] = json.loads(reply.stdout)
    return value


def text(value):
    result = re.sub(r"(?<!\\)\$\{([^$]*)}", evaluate, of_type(str)(value))
    return re.sub(r"\\(\$\{[^$]*})", r"\1", result)


def pattern(value):
    regex = re.compile(text(value), re.IGNORECASE | re.DOTALL | re.MULTILINE)
    return [shown for shown in sys.argv[2:] if regex.fullmatch(shown)]


def point(value):
    assert re.fullmatch(r"(100|\d\d?)%, *(100|\d\d?)%|\d+, *\d+", value), f"{value} is no point"
    return value


def selector(value, **more):
    """YamlElementSelector."""
    assert {"text", "id", "point", "childOf", "containsChild"} & set(value), f"{value} selects anything"
    known = {
        "text": pattern,
        "id": pattern,
        "checked": of_type(bool),
        "enabled": of_type(bool),
        "selected": of_type(bool),
    }
    known |= dict.fromkeys(["childOf", "containsChild", "above", "below", "leftOf", "rightOf"], selector)
    known |= {"index": of_type(int)}
    return fields({}, **known, **more)(value)


def tap(value):
    assert "point" not in value or set(value) == {"point", "retryTapIfNoChange"}, "a point would be in the element"
    return selector(value, point=point, retryTapIfNoChange=of_type(bool))


def swipe(value):
    """YamlSwipeDeserializer."""
    if "direction" in value:
        return fields({"direction": direction}, duration=of_type(int), **{"from": selector})(value)
    assert ("%" in value["start"]) == ("%" in value["end"]), "only one end is in percent"
    return fields({"start": point, "end": point}, duration=of_type(int))(value)


def wait(value):
    assert ("visible" in value) != ("notVisible" in value), f"{value} waits for nothing"
    return fields({}, visible=selector, notVisible=selector, timeout=of_type(int))(value)


def copy(value):
    found = selector(value)
    NAMES["maestro"]["copiedText"] = next(iter(found.get("text", found.get("id"))), "")
    return found


def permissions(value):
    return {of_type(str)(name): one_of("allow", "deny", "unset")(state) for name, state in value.items()}


def command(value):
    """YamlCommandDeserializer: one of a few words, or a map with one key."""
    if isinstance(value, str):
        return one_of("waitForAnimationToEnd", "hideKeyboard")(value)
    [(name, options)] = value.items()
    return {name: COMMANDS[name](options)}


def commands(value):
    assert of_type(list)(value), "there are no commands"
    return [command(one) for one in value]


direction = one_of("UP", "DOWN", "LEFT", "RIGHT")
condition = fields({}, platform=one_of("android", "ios"), visible=selector, notVisible=selector, true=text)
labelled_text = fields({"text": text}, label=text)
COMMANDS = {
    "tapOn": tap,
    "doubleTapOn": tap,
    "longPressOn": tap,
    "swipe": swipe,
    "scrollUntilVisible": fields({"element": selector}, direction=direction, timeout=of_type(int)),
    "inputText": lambda value: text(value) if isinstance(value, str) else labelled_text(value),
    "eraseText": of_type(int),
    "pressKey": lambda key: one_of("enter", "backspace", "back", "home", "tab")(key.lower()),
    "assertVisible": selector,
    "assertNotVisible": selector,
    "extendedWaitUntil": wait,
    "assertTrue": fields({"condition": text}, label=text),
    "copyTextFrom": copy,
    "evalScript": text,
    "takeScreenshot": text,
    "launchApp": fields({}, appId=text, permissions=permissions),
    "stopApp": fields({}, appId=text),
    "clearState": fields({}, appId=text),
    "setPermissions": fields({"permissions": permissions}, appId=text),
    "openLink": text,
    "repeat": fields({"commands": commands}, times=of_type(int), **{"while": condition}),
    "retry": fields({"commands": commands}, maxRetries=of_type(int)),
    "runFlow": fields({"commands": commands}, optional=of_type(bool), when=condition),
}

with open(sys.argv[1], encoding="utf-8") as file:
    header, steps = yaml.safe_load_all(file)
header = fields(
    {"appId": text}, name=text, onFlowComplete=commands, tags=lambda tags: [of_type(str)(tag) for tag in tags]
)(header)
print(json.dumps([header, *commands(steps)]))
