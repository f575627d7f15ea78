"""JSON as the journal's columns hold it."""

import json

from companion.script import to_json


def packed(value: object) -> str:
    return json.dumps(to_json(value), separators=(",", ":"))
