"""Reading a socket as a page does: each push patches the regions that it has."""

import json


def patched(texts, message):
    """The regions that a message changes, whole. `texts` is brought up to date."""
    changed = {}
    for id, steps in json.loads(message).get("regions", {}).items():
        before = texts.get(id, "").split("\n")
        lines = [[step] if isinstance(step, str) else before[step[0] : step[0] + step[1]] for step in steps]
        texts[id] = changed[id] = "\n".join(line for run in lines for line in run)
    return changed


def next_push(socket, timeout):
    """As markup. A heartbeat has none."""
    changed = patched(vars(socket).setdefault("texts", {}), socket.recv(timeout))
    return "".join(f'<div id="{id}">{html}</div>' for id, html in changed.items())
